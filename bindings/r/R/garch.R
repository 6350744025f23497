# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# In the order of the library's stable_garch_kind.
garch_kinds <- c(symmetric = "GARCH", asymmetric = "asymmetric GARCH",
                 constant = "a constant scale")

garch_options <- function(ar = 0, ma = 0, scale = "symmetric", fixed = NULL) {
  list(ar = as_count(ar, "ar", 0), ma = as_count(ma, "ma", 0),
       scale = match.arg(scale, names(garch_kinds)), fixed = fixed)
}

garch_model <- function(options) {
  model <- .Call(C_garch, options$ar, options$ma, match(options$scale, names(garch_kinds)) - 1)
  .Call(C_hold, model, as_parameters(options$fixed, "fixed", attr(model, "parameters")))
}

# A mean equation is there to explain neighbours that follow each other.
garch_expects <- function(options) if (options$ar + options$ma > 0) "prices"

stable_garch <- function(x, ar = 0, ma = 0, scale = "symmetric", fixed = NULL, as_is = FALSE) {
  x <- require_finite(as_series(x), "x")
  options <- garch_options(ar, ma, scale, fixed)
  if (!as_flag(as_is, "as_is")) warn_unless_sample(x, expected = garch_expects(options))
  model <- garch_model(options)
  names <- attr(model, "parameters")
  fit <- .Call(C_garch_fit, model, x, NULL)
  path <- .Call(C_garch_filter, model, fit$values, x)
  new_model("stable_garch",
            sprintf("ARMA(%d, %d) with %s and stable errors", ar, ma, garch_kinds[options$scale]),
            stats::setNames(fit$values, names), fit$covariance, fit$fits$loglik, nobs = length(x),
            held = names %in% names(fixed), at_bound = bits(fit$fits$at_bound, length(names)),
            fitted.values = path$means[seq_along(x)], scales = path$scales[seq_along(x)],
            residuals = path$residuals, data = x, options = options)
}

stable_garch_many <- function(x, ..., as_is = FALSE) {
  options <- garch_options(...)
  series <- as_many_series(x, NULL, as_is, garch_expects(options))
  model <- garch_model(options)
  names <- attr(model, "parameters")
  fit <- .Call(C_garch_fit, model, concatenate(series), ends_of(series))
  warn_of_failures(data.frame(n = lengths(series), by_row(fit$values, names),
                              loglik = fit$fits$loglik, by_row(fit$errors, paste0(names, "_error")),
                              message = fit$fits$message, row.names = names(series)))
}

# nolint start: object_name_linter.

stable_garch_roll <- function(x, window, p = 0.01, step = 1, ..., lower.tail = TRUE,
                              as_is = FALSE) {
  x <- require_finite(as_series(x), "x")
  window <- as_count(window, "window", 1, length(x))
  options <- garch_options(...)
  if (!as_flag(as_is, "as_is")) warn_unless_sample(x, expected = garch_expects(options))
  model <- garch_model(options)
  roll <- .Call(C_garch_roll, model, x, window, as_count(step, "step"),
                as_flag(lower.tail, "lower.tail"), as_numbers(p, "p"))
  at <- (window + 1):(length(x) + 1)
  quantiles <- matrix(roll$quantiles, length(at))
  list(forecasts = data.frame(at, value = x[at], p = rep(p, each = length(at)),
                              quantile = roll$quantiles, shortfall = roll$shortfalls),
       fits = warn_of_failures(data.frame(last = seq(window, length(x), by = step),
                                          by_row(roll$values, attr(model, "parameters")),
                                          roll$fits[c("loglik", "message")])),
       backtest = do.call(rbind, lapply(seq_along(p), function(k) {
         stable_backtest(x[at], quantiles[, k], p[k], lower.tail)
       })))
}

predict.stable_garch <- function(object, p = 0.01, horizon = 1, sum = FALSE, lower.tail = TRUE,
                                 paths = 0, ...) {
  chkDots(...)
  options <- list(p = as_numbers(p, "p"), horizon = as_count(horizon, "horizon"),
                  sum = as_flag(sum, "sum"), lower = as_flag(lower.tail, "lower.tail"),
                  paths = as_count(paths, "paths", 0))
  data.frame(step = rep(seq_len(horizon), each = length(p)), p,
             .Call(C_garch_forecast, garch_model(object$options), object$coefficients, object$data,
                   options))
}

# nolint end

stable_garch_sample <- function(n, parameters, ...) {
  fitted <- inherits(parameters, "stable_garch")
  model <- garch_model(if (fitted) parameters$options else garch_options(...))
  names <- attr(model, "parameters")
  values <- as_parameters(if (fitted) parameters$coefficients else parameters, "parameters", names)
  if (anyNA(values)) refuse("'parameters' must name each of ", toString(names))
  .Call(C_garch_sample, model, values, as_count(n, "n", 0))
}

plot.stable_garch <- function(x, p = 0.01, ...) {
  law <- c(x$coefficients[c("alpha", "beta")], pm = 1)
  of_law <- function(p) qstable(p, law[["alpha"]], law[["beta"]], pm = 1)
  limit <- x$fitted.values + x$scales * of_law(as_number(p, "p"))
  previous <- graphics::par(mfrow = c(1, 2))
  on.exit(graphics::par(previous))
  plot(x$data, type = "l", col = "grey50", ylim = range(x$data, limit), xlab = "Time",
       ylab = paste("Data, and its quantile at", p), ...)
  graphics::lines(limit, col = "firebrick")
  plot_quantiles(of_law(stats::ppoints(x$nobs, 0.5)), sort(x$residuals), "Residual", ...)
  invisible(x)
}
