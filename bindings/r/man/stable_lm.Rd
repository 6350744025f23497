\name{stable_lm}
\alias{stable_lm}
\alias{predict.stable_lm}
\alias{plot.stable_lm}
\title{Linear Regression with Stable Errors}
\description{Fits a linear model and the law of its errors by maximum likelihood.}
\usage{
stable_lm(formula, data, subset, weights, na.action, pm = 0, fixed = NULL)
\method{predict}{stable_lm}(object, newdata = NULL, p = NULL, ...)
\method{plot}{stable_lm}(x, ...)
}
\arguments{
  \item{formula, data, subset, na.action}{as for \code{\link{lm}}. By default a
    row with a missing value is left out, and counted in the printed fit.}
  \item{weights}{how many times each row counts. These are not the inverse
    variances that \code{lm} takes.}
  \item{pm}{the errors' parameterization. With 1, and \code{alpha} above 1,
    the line is the mean of the response; with 0 it is near the mode.}
  \item{fixed}{coefficients to hold, by name.}
  \item{object, x}{a fit.}
  \item{newdata}{the rows to predict; by default those fitted.}
  \item{p}{probabilities, for the response's quantiles in place of the line.
    The coefficients are taken as exact.}
  \item{...}{for \code{plot}, graphical parameters.}
}
\value{
  A model with the methods of \code{\link{stable_fit}}, and \code{fitted} and
  \code{residuals}. Its coefficients are \code{lm}'s, then the errors'
  \code{alpha}, \code{beta} and \code{gamma}. \code{predict} gives a vector,
  or a matrix with a column for each \code{p}.
}
\examples{
returns <- as.data.frame(100 * diff(log(EuStockMarkets)))
fit <- stable_lm(DAX ~ CAC, returns)
fit
predict(fit, data.frame(CAC = -2), p = c(0.01, 0.5))
}
