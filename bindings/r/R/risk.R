# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# nolint start: object_name_linter.

stable_shortfall <- function(law, p, lower.tail = TRUE) {
  .Call(C_shortfall, as_law(law), as_flag(lower.tail, "lower.tail"), as_numbers(p, "p"))
}

stable_risk <- function(law, p = 0.01, horizon = 1, lower.tail = TRUE) {
  fit <- if (inherits(law, "stable_fit")) law
  risk <- .Call(C_risk, as_law(law), as_flag(lower.tail, "lower.tail"),
                as_count(horizon, "horizon"), fit$data, fit$options$weights, as_numbers(p, "p"))
  as.data.frame(if (is.null(fit)) risk[c("p", "quantile", "shortfall")] else risk)
}

stable_backtest <- function(x, quantiles, p, lower.tail = TRUE) {
  x <- as_series(x)
  quantiles <- as_series(quantiles, "quantiles")
  if (length(quantiles) != length(x)) refuse("'x' and 'quantiles' must have the same length")
  as.data.frame(.Call(C_backtest, x, quantiles, as_number(p, "p"),
                      as_flag(lower.tail, "lower.tail")))
}

# nolint end

stable_sum <- function(law, count) {
  law <- as_law(law)
  c(unlist(.Call(C_sum, law, as_number(count, "count"))), law["pm"])
}

stable_combine <- function(laws, factors = rep(1, length(laws))) {
  if (!is.list(laws) || length(laws) == 0 || length(factors) != length(laws)) {
    refuse("'laws' must be a list of laws, with one of 'factors' for each")
  }
  laws <- lapply(laws, as_law)
  c(unlist(.Call(C_combine, laws, as_numbers(factors, "factors"))), laws[[1]]["pm"])
}
