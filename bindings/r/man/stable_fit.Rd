\name{stable_fit}
\alias{stable_fit}
\alias{stable_fit_many}
\alias{stable_fit_windows}
\alias{stable_test}
\alias{confint.stable_fit}
\alias{plot.stable_fit}
\title{Fit a Stable Law}
\description{
  Fits one series, many series, or the moving windows of one, and tests a fit
  by a parametric bootstrap.
}
\usage{
stable_fit(x, method = "mle", pm = 0, fixed = NULL, start = NULL,
           weights = NULL, tick = 0, clip = c(-Inf, Inf),
           truncate = c(-Inf, Inf), upper = NULL, na.rm = FALSE, as_is = FALSE)
stable_fit_many(x, ..., na.rm = FALSE, as_is = FALSE)
stable_fit_windows(x, window, step = 1, ..., as_is = FALSE)
stable_test(fit, replicates = 999, level = 0.95)
\method{confint}{stable_fit}(object, parm = c("alpha", "beta", "gamma", "delta"),
        level = 0.95, ...)
\method{plot}{stable_fit}(x, ...)
}
\arguments{
  \item{x}{a series; for \code{stable_fit_many}, a list, matrix or data frame
    of them; for \code{plot}, a fit.}
  \item{method}{\code{"mle"}, \code{"mcculloch"}, \code{"koutrouvelis"},
    \code{"mle2d"} or \code{"grid"}. Maximum likelihood has the least error,
    and alone has standard errors.}
  \item{pm}{0 or 1: the parameterization, as in \code{\link{dstable}}.}
  \item{fixed}{parameters to hold, by name: \code{c(beta = 0)}.}
  \item{start}{one more start for the search: a fit, or parameters by name.}
  \item{weights}{how many times each value counts.}
  \item{tick}{the rounding: a value stands for all within half a tick of it.}
  \item{clip}{limits at or beyond which a value stands for all that lies
    beyond them.}
  \item{truncate}{limits outside which values were never recorded.}
  \item{upper}{the upper ends of intervals whose lower ends are \code{x}.
    Equal ends give an exact value, and an infinite one a censored value.}
  \item{na.rm}{whether to leave out missing values, which are otherwise an
    error.}
  \item{as_is}{whether to omit the warning about data that look like prices,
    hold a code for missing values, or are clipped.}
  \item{window, step}{the length of a window, and how far each is from the
    last.}
  \item{fit, object}{a result of \code{stable_fit}.}
  \item{parm}{the parameters, by name or place.}
  \item{replicates}{how many series to draw from the fitted law and refit.}
  \item{level}{the confidence level.}
  \item{...}{\code{stable_fit}'s options, but for \code{weights} and
    \code{upper}; for \code{plot}, graphical parameters.}
}
\details{
  Errors, intervals and tests assume independent values. A parameter that is
  held, or that ends on a bound, has no standard error. \code{confint} gives
  profile-likelihood intervals, which serve there too.
}
\value{
  \code{stable_fit} gives a model with methods for \code{print},
  \code{summary}, \code{coef}, \code{vcov}, \code{confint}, \code{logLik},
  \code{nobs} and \code{plot}. Its coefficients are \code{alpha},
  \code{beta}, \code{gamma} and \code{delta}. A failure is an error.

  \code{stable_fit_many} and \code{stable_fit_windows} give a data frame with
  a row for each fit. A failure there has \code{NaN} and a \code{message}.

  \code{stable_test} gives a list of \code{tests}, \code{intervals}
  (profiles for maximum likelihood, else percentiles), the \code{replicates}
  that could be refitted, and the \code{tick} that it was told or found.
}
\seealso{\code{\link{stable_risk}}}
\examples{
stable_use(threads = 2)
returns <- diff(log(EuStockMarkets))
fit <- stable_fit(returns[, "DAX"])
fit
confint(fit)
plot(fit)
stable_test(fit, replicates = 99)
stable_fit_many(returns, fixed = c(beta = 0))
}
