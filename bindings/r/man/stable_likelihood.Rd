\name{stable_likelihood}
\alias{stable_likelihood}
\title{A Likelihood for Optimizers and Samplers}
\description{
  Prepares data once, so that its log-likelihood under a new law costs the
  same however many values it has.
}
\usage{
stable_likelihood(x, weights = NULL, pm = 0)
}
\arguments{
  \item{x, weights, pm}{as for \code{\link{stable_fit}}.}
}
\value{
  A \code{function(parameters, gradient = FALSE)} of
  \code{c(alpha, beta, gamma, delta)}. It gives the log-likelihood, with an
  attribute \code{"gradient"} if that is asked for. A parameter out of range
  is an error.
}
\examples{
loglik <- stable_likelihood(100 * diff(log(EuStockMarkets[, "DAX"])))
loglik(c(1.7, 0, 0.6, 0.1), gradient = TRUE)
}
