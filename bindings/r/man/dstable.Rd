\name{dstable}
\alias{dstable}
\alias{pstable}
\alias{qstable}
\alias{rstable}
\alias{stableMode}
\title{The Stable Distribution}
\description{
  Density, distribution function, quantiles, random numbers and the mode of
  stable laws, with the arguments of the package \pkg{stabledist}.
}
\usage{
dstable(x, alpha, beta, gamma = 1, delta = 0, pm = 0, log = FALSE, ...)
pstable(q, alpha, beta, gamma = 1, delta = 0, pm = 0, lower.tail = TRUE,
        log.p = FALSE, ...)
qstable(p, alpha, beta, gamma = 1, delta = 0, pm = 0, lower.tail = TRUE,
        log.p = FALSE, ...)
rstable(n, alpha, beta, gamma = 1, delta = 0, pm = 0)
stableMode(alpha, beta, ...)
}
\arguments{
  \item{x, q}{values.}
  \item{p}{probabilities.}
  \item{n}{the number of draws, or a vector of that length.}
  \item{alpha}{the index, from 0.02 to 2.}
  \item{beta}{the skewness, from -1 to 1.}
  \item{gamma}{the scale, above 0.}
  \item{delta}{the location.}
  \item{pm}{Nolan's parameterization. 0 is S0, which is continuous in
    \code{alpha}. 1 is S1, in which \code{delta} is the mean if there is one.
    With 2, \code{delta} is the mode, and \code{gamma} is the standard
    deviation at \code{alpha = 2}.}
  \item{log, log.p}{whether densities and probabilities are logarithms.}
  \item{lower.tail}{whether probabilities are those below the value.}
  \item{...}{\pkg{stabledist}'s tolerances and limits, such as \code{tol} and
    \code{subdivisions}. They are ignored; any other name is an error.}
}
\details{
  Values have 13 digits, in the far tails too. All four parameters are
  recycled. \code{NA} gives \code{NA}. A parameter or probability out of range
  gives \code{NaN} and a warning, as in \code{\link{dnorm}}.

  \code{rstable} takes a seed from R's generator at each call, so
  \code{\link{set.seed}} repeats its draws. They are not \pkg{stabledist}'s.
}
\value{
  A numeric vector, with the attributes of the longest argument.
  \code{stableMode} gives the mode of the S0 law with \code{gamma = 1} and
  \code{delta = 0}.
}
\seealso{\code{\link{stable_fit}}}
\examples{
dstable(1, alpha = 1.5, beta = 0.5)
pstable(1e6, 1.5, 0.5, lower.tail = FALSE)
qstable(0.99, alpha = c(1.2, 1.5, 1.8), beta = 0)
rstable(5, 1.5, 0.5, pm = 1)
}
