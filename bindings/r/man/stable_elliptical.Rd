\name{stable_elliptical}
\alias{stable_elliptical}
\alias{stable_elliptical_fit}
\alias{stable_elliptical_density}
\alias{stable_elliptical_gradient}
\alias{stable_elliptical_distance}
\alias{stable_elliptical_radius}
\alias{stable_elliptical_sample}
\alias{stable_elliptical_combine}
\alias{stable_elliptical_marginal}
\alias{stable_elliptical_box}
\title{Elliptical Stable Laws in Many Dimensions}
\description{
  The sub-Gaussian law whose characteristic function is
  \eqn{\exp(i t' loc - (t' shape\, t)^{\alpha / 2})}{exp(i t' loc - (t' shape t)^(alpha / 2))},
  and its fit by maximum likelihood.
}
\usage{
stable_elliptical(alpha, d = NULL, loc = NULL, shape = NULL)
stable_elliptical_fit(x, alpha = NULL, weights = NULL, na.rm = FALSE,
                      as_is = FALSE)
stable_elliptical_density(law, x, log = FALSE)
stable_elliptical_gradient(law, x)
stable_elliptical_distance(law, x)
stable_elliptical_radius(law, x, fn = "cdf")
stable_elliptical_sample(law, n)
stable_elliptical_combine(law, factors)
stable_elliptical_marginal(law, coordinates)
stable_elliptical_box(law, lower = -Inf, upper = Inf, tolerance = 1e-5)
}
\arguments{
  \item{alpha}{the index, from 0.1 to 2. A fit holds it, if it is given.}
  \item{d}{the dimension, up to 1000, unless \code{loc} or \code{shape} gives it.}
  \item{loc, shape}{the location and a positive definite matrix; by default 0
    and the identity, which make the law isotropic.}
  \item{x}{a matrix or data frame with a point in each row, or one point; for
    \code{stable_elliptical_radius}, radii or probabilities.}
  \item{weights, na.rm, as_is}{as for \code{\link{stable_fit}}, by rows.}
  \item{law}{a law or a fit.}
  \item{log}{whether to give the logarithm.}
  \item{fn}{\code{"pdf"}, \code{"logpdf"}, \code{"cdf"}, \code{"logcdf"},
    \code{"sf"}, \code{"logsf"}, \code{"quantile"} or \code{"isf"}.}
  \item{n}{the number of points to draw.}
  \item{factors}{the factor of each coordinate in a sum, such as a portfolio.}
  \item{coordinates}{those to keep, by name or place.}
  \item{lower, upper}{the box's limits. Up to 20 coordinates may have a finite one.}
  \item{tolerance}{the error wanted.}
}
\details{
  If the law's coordinates and an argument's both have names, they are matched
  by name.
}
\value{
  A law is a list of \code{alpha}, \code{loc} and \code{shape}. A fit adds
  their standard \code{errors}, and has methods for \code{logLik} and
  \code{plot}, which shows the radii against their law.

  The distance is the radius of each point, in the units of \code{shape}. The
  gradient has the log density, and its derivatives in \code{alpha} and the
  coordinates. A combination is a one-dimensional law, for
  \code{\link{stable_risk}}. A box has its \code{probability}, and an
  \code{error} that holds 99 times in 100.
}
\examples{
stable_use(threads = 2)
fit <- stable_elliptical_fit(100 * diff(log(EuStockMarkets)))
fit
stable_risk(stable_elliptical_combine(fit, rep(0.25, 4)), p = 0.01)
stable_elliptical_box(fit, upper = -2)
stable_elliptical_sample(stable_elliptical(1.5, d = 3), 2)
}
