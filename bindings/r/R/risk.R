# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# nolint start: object_name_linter.

stable_shortfall <- function(law, p, lower.tail = TRUE) {
  .Call(C_shortfall, as_law(law), as_flag(lower.tail, "lower.tail"), as_numbers(p, "p"))
}

stable_risk <- function(law, p = 0.01, horizon = 1, lower.tail = TRUE, level = 0.95) {
  fit <- if (inherits(law, "stable_fit")) law
  p <- as_numbers(p, "p")
  horizon <- as_count(horizon, "horizon")
  lower <- as_flag(lower.tail, "lower.tail")
  data <- if (is.null(fit$options$upper)) fit$data
  risk <- as.data.frame(.Call(C_risk, as_law(law), lower, horizon, data, fit$options$weights, p))
  if (is.null(data)) risk <- risk[c("p", "quantile", "shortfall")]
  if (is.null(fit) || is.null(level) || length(p) == 0 || !by_likelihood(fit)) return(risk)
  found <- profile_fit(fit, level, rep(c(quantile = 4, shortfall = 5), each = length(p)), p, lower,
                       horizon)
  risk[c("quantile_lower", "shortfall_lower")] <- found$lower
  risk[c("quantile_upper", "shortfall_upper")] <- found$upper
  risk[order(match(sub("_(lower|upper)$", "", names(risk)), names(risk)))]
}

stable_backtest <- function(x, quantiles, p, lower.tail = TRUE) {
  x <- as_series(x)
  quantiles <- as_companion(quantiles, "quantiles", length(x))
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
