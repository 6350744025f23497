# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# In the order of the library's stable_method.
estimators <- c(mle = "maximum likelihood", mcculloch = "McCulloch's quantiles",
                koutrouvelis = "Koutrouvelis's regression", mle2d = "likelihood in alpha and beta",
                grid = "likelihood on a grid")

fit_options <- function(method = "mle", pm = 0, fixed = NULL, start = NULL, tick = 0,
                        clip = c(-Inf, Inf), truncate = c(-Inf, Inf)) {
  pm <- as_count(pm, "pm", 0, 1)
  if (!is.null(start) && !inherits(start, "stable_fit") && !"pm" %in% names(start)) {
    start <- c(as.list(start), pm = pm)
  }
  list(method = match(match.arg(method, names(estimators)), names(estimators)) - 1, pm = pm,
       fixed = as_parameters(fixed, "fixed"), start = if (!is.null(start)) as_law(start, "start"),
       tick = as_number(tick, "tick"), clip = as_limits(clip, "clip"),
       truncate = as_limits(truncate, "truncate"))
}

as_limits <- function(x, name) {
  if (!is.numeric(x) || length(x) != 2 || anyNA(x)) {
    refuse("'", name, "' must be a low and a high limit, which may be infinite")
  }
  as.double(x)
}

# The signs in data that the options account for.
fit_expects <- function(options) if (any(is.finite(options$clip))) c("code", "clipped")

by_likelihood <- function(fit) names(estimators)[fit$options$method + 1] == "mle"

stable_fit <- function(x, method = "mle", pm = 0, fixed = NULL, start = NULL, weights = NULL,
                       tick = 0, clip = c(-Inf, Inf), truncate = c(-Inf, Inf), upper = NULL,
                       na.rm = FALSE, as_is = FALSE) { # nolint: object_name_linter.
  x <- as_series(x)
  options <- fit_options(method, pm, fixed, start, tick, clip, truncate)
  if (!is.null(upper)) upper <- as_companion(upper, "upper", length(x))
  kept <- if (as_flag(na.rm, "na.rm")) stats::complete.cases(x, upper) else seq_along(x)
  options$weights <- as_weights(weights, length(x))[kept]
  options$upper <- upper[kept]
  x <- x[kept]
  if (is.null(upper)) {
    require_finite(x, "x", missing_remedy)
    if (!as_flag(as_is, "as_is")) warn_unless_sample(x, expected = fit_expects(options))
  }
  fit <- .Call(C_fit, options, x, NULL)
  new_model("stable_fit",
            paste0("Stable law (pm = ", options$pm, "), by ", estimators[options$method + 1]),
            unlist(fit[law_names]), fit$covariance, fit$loglik,
            nobs = if (is.null(weights)) length(x) else sum(options$weights),
            held = !is.na(options$fixed), at_bound = bits(fit$at_bound, 4),
            data = x, options = options)
}

fit_series <- function(series, options) {
  fits <- .Call(C_fit, options, concatenate(series), ends_of(series))
  data.frame(n = lengths(series), fits[c(law_names, "loglik")],
             by_row(fits$std_error, paste0(law_names, "_error")), message = fits$message,
             row.names = names(series))
}

stable_fit_many <- function(x, ..., na.rm = FALSE, as_is = FALSE) { # nolint: object_name_linter.
  options <- fit_options(...)
  warn_of_failures(fit_series(as_many_series(x, na.rm, as_is, fit_expects(options)), options))
}

stable_fit_windows <- function(x, window, step = 1, ..., as_is = FALSE) {
  x <- require_finite(as_series(x), "x")
  window <- as_count(window, "window", 1, length(x))
  last <- seq(window, length(x), by = as_count(step, "step"))
  options <- fit_options(...)
  if (!as_flag(as_is, "as_is")) warn_unless_sample(x, expected = fit_expects(options))
  # The windows are copied, 32 MB of them at a time.
  batches <- split(last, (seq_along(last) * window) %/% 2^22)
  fits <- lapply(unname(batches), function(ends) {
    fit_series(lapply(ends, function(end) x[(end - window + 1):end]), options)
  })
  warn_of_failures(cbind(first = last - window + 1, last, do.call(rbind, fits)))
}

stable_test <- function(fit, replicates = 999, level = 0.95) {
  if (!inherits(fit, "stable_fit")) refuse("'fit' must be a result of stable_fit()")
  test <- .Call(C_test, fit$options, fit$data, as_count(replicates, "replicates"),
                as_number(level, "level"))
  list(tests = data.frame(statistic = c(test$ks, test$ad),
                          p_value = c(test$ks_p_value, test$ad_p_value),
                          row.names = c("Kolmogorov-Smirnov", "Anderson-Darling")),
       intervals = interval_matrix(test$lower, test$upper, law_names, level),
       replicates = test$replicates, tick = test$tick)
}

interval_matrix <- function(lower, upper, names, level) {
  percents <- format(50 + c(-50, 50) * level, trim = TRUE, scientific = FALSE, digits = 3)
  matrix(c(lower, upper), ncol = 2, dimnames = list(names, paste(percents, "%")))
}

# `quantity` is the library's stable_quantity.
profile_fit <- function(fit, level, quantity, p = 0, lower = TRUE, horizon = 1) {
  if (!by_likelihood(fit)) {
    refuse("profile intervals need method = \"mle\"; stable_test() has intervals for the others")
  }
  .Call(C_profile, fit$options, fit$data, as_number(level, "level"),
        list(quantity = quantity, p = rep_len(p, length(quantity)), lower = lower,
             horizon = horizon))
}

confint.stable_fit <- function(object, parm = c("alpha", "beta", "gamma", "delta"),
                               level = 0.95, ...) {
  chkDots(...)
  places <- if (is.numeric(parm)) seq_along(law_names)[parm] else match(parm, law_names)
  if (anyNA(places)) refuse("'parm' must be among ", toString(law_names))
  found <- profile_fit(object, level, places - 1)
  interval_matrix(found$lower, found$upper, law_names[places], level)
}

# Beside a parameter on its bound, even the others' standard errors mislead.
summary.stable_fit <- function(object, ...) {
  table <- NextMethod()
  if (length(object$at_bound) == 0 || !by_likelihood(object)) return(table)
  cbind(table["estimate"], confint(object), table["note"])
}

plot.stable_fit <- function(x, ...) {
  if (!is.null(x$options$upper)) refuse("a fit to intervals has no values to plot")
  plot_against_law(x$data, as_law(x), "Data", x$options$weights, x$options$clip,
                   x$options$truncate, ...)
  invisible(x)
}
