\name{stable_garch}
\alias{stable_garch}
\alias{stable_garch_many}
\alias{stable_garch_roll}
\alias{stable_garch_sample}
\alias{predict.stable_garch}
\alias{plot.stable_garch}
\title{ARMA and GARCH with Stable Errors}
\description{
  Fits, forecasts, backtests and simulates a series whose mean and scale
  follow its past.
}
\usage{
stable_garch(x, ar = 0, ma = 0, scale = "symmetric", fixed = NULL,
             as_is = FALSE)
stable_garch_many(x, ..., as_is = FALSE)
stable_garch_roll(x, window, p = 0.01, step = 1, ..., lower.tail = TRUE,
                  as_is = FALSE)
stable_garch_sample(n, parameters, ...)
\method{predict}{stable_garch}(object, p = 0.01, horizon = 1, sum = FALSE,
        lower.tail = TRUE, paths = 0, ...)
\method{plot}{stable_garch}(x, p = 0.01, ...)
}
\arguments{
  \item{x}{a series, oldest first; for \code{stable_garch_many}, a list,
    matrix or data frame of them; for \code{plot}, a fit.}
  \item{ar, ma}{the numbers of terms in the mean equation.}
  \item{scale}{\code{"symmetric"}, \code{"asymmetric"} or \code{"constant"}.}
  \item{fixed}{parameters to hold, by name.}
  \item{as_is}{as for \code{\link{stable_fit}}.}
  \item{window, step}{each value is forecast from the \code{window} values
    before it, by a model that is refitted every \code{step} values.}
  \item{p, lower.tail}{the probabilities of the tail, and which it is.}
  \item{n}{the length of the series to draw.}
  \item{parameters}{a fit, or every parameter by name.}
  \item{object}{a fit.}
  \item{horizon, sum}{how many steps to forecast, and whether each forecast is
    of the sum of the values so far.}
  \item{paths}{how many paths to draw for the steps after the first, which is
    exact. 0 gives errors of about 1\%.}
  \item{...}{\code{ar}, \code{ma}, \code{scale} and \code{fixed}; for
    \code{plot}, graphical parameters.}
}
\details{
  The error at each time is its scale \eqn{s} times a standard stable value
  with \code{pm = 1} and \code{alpha} above 1. After an error \eqn{e}, the
  next scale is \eqn{\omega + a (|e| - \gamma e) + b s}. Here \code{gamma} is
  the asymmetry, and \code{mu} the mean.
}
\value{
  \code{stable_garch} gives a model with the methods of
  \code{\link{stable_fit}}. \code{fitted} gives its means, \code{residuals}
  the standardized residuals, and its element \code{scales} the scales.

  \code{predict} and \code{stable_garch_many} give data frames.
  \code{stable_garch_roll} gives three: the \code{forecasts}, of which the
  last is for the value after the data; the \code{fits}; and the
  \code{backtest}.
}
\examples{
stable_use(threads = 2)
dax <- 100 * diff(log(EuStockMarkets[, "DAX"]))
fit <- stable_garch(dax)
fit
predict(fit, p = 0.01)
stable_garch_roll(dax, window = 1000, step = 100)$backtest
}
