\name{stable_cf}
\alias{stable_cf}
\alias{stable_entropy}
\title{Characteristic Function and Entropy}
\description{The characteristic function and the differential entropy of one law.}
\usage{
stable_cf(law, t)
stable_entropy(law)
}
\arguments{
  \item{law}{a fit, or parameters by name, as for \code{\link{stable_risk}}.}
  \item{t}{values.}
}
\value{A complex vector, and a number in nats.}
\examples{
stable_cf(c(alpha = 1.5, beta = 0.5), 0:3)
stable_entropy(c(alpha = 1.5, beta = 0.5))
}
