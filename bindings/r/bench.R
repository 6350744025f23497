# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# Usage: Rscript bench.R, with the package installed. Prints CPU times on one thread.
library(stablecl)
invisible(stable_use(threads = 1))
set.seed(1)

seconds <- function(call) {
  repeats <- 1
  repeat {
    time <- sum(system.time(for (i in seq_len(repeats)) call())[1:2])
    if (time > 0.3) return(time / repeats)
    repeats <- 4 * repeats
  }
}

cat("| Call | n | ns a point | R's Gaussian | Ratio |\n|---|--:|--:|--:|--:|\n")
for (n in c(1, 100, 1e4, 1e7)) {
  x <- rstable(n, 1.5, 0.5)
  p <- runif(n)
  pairs <- list(
    dstable = c(function() dstable(x, 1.5, 0.5), function() dnorm(x)),
    pstable = c(function() pstable(x, 1.5, 0.5), function() pnorm(x)),
    qstable = c(function() qstable(p, 1.5, 0.5), function() qnorm(p)),
    rstable = c(function() rstable(n, 1.5, 0.5), function() rnorm(n))
  )
  for (name in names(pairs)) {
    times <- vapply(pairs[[name]], seconds, 0) * 1e9 / n
    cat(sprintf("| `%s` | %.0f | %.1f | %.1f | %.2f |\n", name, n, times[1], times[2],
                times[1] / times[2]))
  }
}

x <- rstable(1000, 1.5, 0.5)
cat(sprintf("\nA fit of 1,000 values: %.2f ms\n", 1e3 * seconds(function() stable_fit(x))))
