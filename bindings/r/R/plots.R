# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# The values that count, sorted, with the share of each and the probability at its middle.
in_order <- function(x, weights) {
  if (is.null(weights)) weights <- rep(1, length(x))
  sorted <- order(x)
  sorted <- sorted[weights[sorted] > 0]
  share <- weights[sorted] / sum(weights)
  list(x = x[sorted], share = share, p = cumsum(share) - share / 2)
}

# A histogram of the body under the density, and all the data against the law's quantiles.
plot_against_law <- function(x, law, label, weights = NULL, clip = c(-Inf, Inf),
                             truncate = c(-Inf, Inf), ...) {
  of_law <- function(fn, at) do.call(fn, c(list(at), as.list(law)))
  previous <- graphics::par(mfrow = c(1, 2))
  on.exit(graphics::par(previous))
  data <- in_order(x, weights)
  seen <- of_law(pstable, truncate)
  plot_histogram(data, function(at) of_law(dstable, at) / diff(seen), law[["gamma"]], label, ...)
  expected <- of_law(qstable, seen[1] + diff(seen) * data$p)
  plot_quantiles(pmin(pmax(expected, clip[1]), clip[2]), data$x, label, ...)
}

plot_histogram <- function(data, density, scale, label, ...) {
  # Eight scales to a side hold the body of any law, and leave its far tails to the other panel.
  centre <- data$x[which.max(data$p >= 0.5)]
  limits <- pmin(pmax(centre + c(-8, 8) * scale, min(data$x)), max(data$x))
  breaks <- seq(limits[1], limits[2], length.out = 1 + min(60, ceiling(sqrt(length(data$x)))))
  bins <- cut(data$x, breaks, include.lowest = TRUE)
  heights <- tapply(data$share, bins, sum, default = 0) / diff(breaks)
  grid <- seq(limits[1], limits[2], length.out = 400)
  curve <- density(grid)
  plot(limits, c(0, max(heights, curve)), type = "n", xlab = label, ylab = "Density", ...)
  graphics::rect(breaks[-length(breaks)], 0, breaks[-1], heights, col = "grey85", border = "white")
  graphics::lines(grid, curve, col = "firebrick", lwd = 2)
}

plot_quantiles <- function(expected, sorted, label, ...) {
  plot(expected, sorted, xlab = "Quantile of the fitted law", ylab = label, ...)
  graphics::abline(0, 1, col = "firebrick")
}
