\name{stable_risk}
\alias{stable_risk}
\alias{stable_shortfall}
\alias{stable_backtest}
\alias{stable_sum}
\alias{stable_combine}
\title{Tail Risk and Sums}
\description{
  Quantiles and expected shortfalls beside the data's own, the backtest of
  forecast quantiles, and the law of a sum of independent values.
}
\usage{
stable_risk(law, p = 0.01, horizon = 1, lower.tail = TRUE, level = 0.95)
stable_shortfall(law, p, lower.tail = TRUE)
stable_backtest(x, quantiles, p, lower.tail = TRUE)
stable_sum(law, count)
stable_combine(laws, factors = rep(1, length(laws)))
}
\arguments{
  \item{law}{a fit, or a list or vector that names \code{alpha} and
    \code{beta}, and may name \code{gamma}, \code{delta} and \code{pm} (0 or
    1).}
  \item{p}{the probabilities of the tail.}
  \item{horizon, count}{how many values are summed.}
  \item{lower.tail}{whether the tail is the lower one.}
  \item{level}{that of a likelihood fit's profile intervals; \code{NULL} for
    none.}
  \item{x, quantiles}{outcomes in order of time, and the quantile that was
    forecast for each. \code{NA} in either makes a gap.}
  \item{laws, factors}{a list of laws with one \code{alpha}, and the factor
    of each in the sum.}
}
\value{
  Quantiles and shortfalls keep their signs. The shortfall is the mean of the
  tail, and is infinite if that has none.

  \code{stable_risk} gives a data frame with a row for each \code{p}. For a
  fit it adds the data's own quantile and shortfall, and the count of values
  \code{beyond} the law's quantile beside the \code{expected} one.

  \code{stable_backtest} gives the count of hits, with Kupiec's test of their
  share, the test of their independence, and Christoffersen's of both.

  \code{stable_sum} and \code{stable_combine} give a law.
}
\examples{
fit <- stable_fit(diff(log(EuStockMarkets[, "DAX"])))
stable_risk(fit, p = c(0.05, 0.01))
stable_sum(fit, 10)
stable_shortfall(c(alpha = 1.5, beta = 0), 0.01)
}
