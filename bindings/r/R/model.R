# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# What all fitted models share. stats' own methods read `coefficients`, `residuals` and `nobs`.

# `held` and `at_bound` say which of the named `coefficients` were fixed, and which met a bound.
new_model <- function(class, title, coefficients, covariance, loglik, nobs, held, at_bound, ...) {
  names <- names(coefficients)
  covariance <- matrix(covariance, length(names), dimnames = list(names, names))
  covariance[is.nan(covariance)] <- NA
  structure(list(title = title, coefficients = coefficients, covariance = covariance,
                 loglik = loglik, nobs = nobs, held = names[held], at_bound = names[at_bound], ...),
            class = c(class, "stable_model"))
}

bits <- function(mask, count) (mask %/% 2^(seq_len(count) - 1)) %% 2 == 1

by_row <- function(values, names) {
  matrix(values, ncol = length(names), byrow = TRUE, dimnames = list(NULL, names))
}

vcov.stable_model <- function(object, ...) object$covariance

nobs.stable_model <- function(object, ...) object$nobs

logLik.stable_model <- function(object, ...) {
  structure(object$loglik, df = length(object$coefficients) - length(object$held),
            nobs = object$nobs, class = "logLik")
}

summary.stable_model <- function(object, ...) {
  names <- names(object$coefficients)
  note <- ifelse(names %in% object$held, "held",
                 ifelse(names %in% object$at_bound, "on a bound", ""))
  data.frame(estimate = object$coefficients, std_error = sqrt(diag(object$covariance)), note)
}

print.stable_model <- function(x, digits = max(3, getOption("digits") - 2), ...) {
  cat(x$title, "\n", sep = "")
  cat("n = ", format(x$nobs, scientific = FALSE), ", log-likelihood = ",
      format(x$loglik, nsmall = 2), "\n\n", sep = "")
  table <- summary(x)
  print(if (all(table$note == "")) table[names(table) != "note"] else table, digits = digits)
  invisible(x)
}

# A histogram of the body under the density, and all the data against the law's quantiles.
plot_against_law <- function(x, law, label, weights = NULL, clip = c(-Inf, Inf),
                             truncate = c(-Inf, Inf), ...) {
  of_law <- function(fn, at) do.call(fn, c(list(at), as.list(law)))
  previous <- graphics::par(mfrow = c(1, 2))
  on.exit(graphics::par(previous))
  if (is.null(weights)) weights <- rep(1, length(x))
  sorted <- order(x)
  sorted <- sorted[weights[sorted] > 0]
  x <- x[sorted]
  share <- weights[sorted] / sum(weights)
  seen <- of_law(pstable, truncate)
  plot_histogram(x, share, function(at) of_law(dstable, at) / diff(seen), law, label, ...)
  expected <- of_law(qstable, seen[1] + diff(seen) * (cumsum(share) - share / 2))
  plot_quantiles(pmin(pmax(expected, clip[1]), clip[2]), x, label, ...)
}

plot_histogram <- function(x, share, density, law, label, ...) {
  # Eight scales to a side hold the body of any law, and leave its far tails to the other panel.
  centre <- x[which.max(cumsum(share) >= 0.5)]
  limits <- pmin(pmax(centre + c(-8, 8) * law[["gamma"]], x[1]), x[length(x)])
  breaks <- seq(limits[1], limits[2], length.out = 1 + min(60, ceiling(sqrt(length(x)))))
  heights <- tapply(share, cut(x, breaks, include.lowest = TRUE), sum, default = 0) / diff(breaks)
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
