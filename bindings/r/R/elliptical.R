# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
stable_elliptical <- function(alpha, d = NULL, loc = NULL, shape = NULL) {
  if (is.null(d)) d <- if (is.null(shape)) length(loc) else NROW(shape)
  d <- as_count(d, "d", 1, 1000)
  names <- if (is.null(names(loc))) colnames(shape) else names(loc)
  loc <- if (is.null(loc)) rep(0, d) else as_coordinates(loc, "loc", d, names)
  shape <- if (is.null(shape)) diag(d) else as_numbers(as.matrix(shape), "shape")
  if (any(dim(shape) != d)) refuse("'shape' must be a ", d, " by ", d, " matrix")
  if (!is.null(colnames(shape)) && !identical(colnames(shape), names)) {
    refuse("'loc' and 'shape' must name the same coordinates, in one order")
  }
  dimnames(shape) <- list(names, names)
  law <- structure(list(alpha = as_number(alpha, "alpha"), loc = stats::setNames(loc, names),
                        shape = shape), class = "stable_elliptical")
  .Call(C_elliptical_radius, law, 0, numeric()) # which checks it
  law
}

as_elliptical <- function(law) {
  if (!inherits(law, "stable_elliptical")) {
    refuse("'law' must come from stable_elliptical() or stable_elliptical_fit()")
  }
  if (length(law$shape) != length(law$loc)^2) refuse("the law's loc and shape do not match")
  law
}

# Where each of a law's coordinates is among those given. Names count if both have them.
match_coordinates <- function(given, count, name, d, names) {
  if (count != d) refuse("'", name, "' must have ", d, " coordinates, but has ", count)
  if (is.null(given) || is.null(names) || identical(given, names)) return(seq_len(d))
  if (anyDuplicated(names) || !setequal(given, names)) {
    refuse("'", name, "' must name the coordinates ", toString(names), ", or none")
  }
  match(names, given)
}

as_coordinates <- function(x, name, d, names) {
  as.vector(as_numbers(x, name))[match_coordinates(names(x), length(x), name, d, names)]
}

as_rows <- function(x) {
  if (is.data.frame(x)) x[] <- Map(as_numbers, x, names(x))
  x <- as_numbers(as.matrix(x), "x")
  matrix(x, nrow(x), ncol(x), dimnames = dimnames(x))
}

at_points <- function(law, x, which) {
  d <- length(as_elliptical(law)$loc)
  x <- as_rows(if (is.null(dim(x)) && d > 1) t(x) else x)
  order <- match_coordinates(colnames(x), ncol(x), "x", d, names(law$loc))
  .Call(C_elliptical_at, law, match(which, c("logpdf", "distance", "gradient")) - 1,
        t(x)[order, , drop = FALSE])
}

coordinate_names <- function(law) label(names(law$loc), seq_along(law$loc))

stable_elliptical_density <- function(law, x, log = FALSE) {
  logs <- at_points(law, x, "logpdf")
  if (as_flag(log, "log")) logs else exp(logs)
}

stable_elliptical_distance <- function(law, x) at_points(law, x, "distance")

stable_elliptical_gradient <- function(law, x) {
  by_row(at_points(law, x, "gradient"), c("logpdf", "alpha", coordinate_names(law)))
}

stable_elliptical_sample <- function(law, n) {
  points <- .Call(C_elliptical_sample, as_elliptical(law), as_count(n, "n", 0))
  matrix(points, n, length(law$loc), byrow = TRUE, dimnames = list(NULL, names(law$loc)))
}

stable_elliptical_radius <- function(law, x, fn = "cdf") {
  # In the order of the library's stable_fn.
  functions <- c("pdf", "logpdf", "cdf", "logcdf", "sf", "logsf", "quantile", "isf")
  .Call(C_elliptical_radius, as_elliptical(law), match(match.arg(fn, functions), functions) - 1,
        as_numbers(x, "x"))
}

stable_elliptical_combine <- function(law, factors) {
  factors <- as_coordinates(factors, "factors", length(as_elliptical(law)$loc), names(law$loc))
  unlist(.Call(C_elliptical_combine, law, factors))
}

stable_elliptical_marginal <- function(law, coordinates) {
  shape <- as_elliptical(law)$shape[coordinates, coordinates, drop = FALSE]
  stable_elliptical(law$alpha, loc = law$loc[coordinates], shape = shape)
}

stable_elliptical_box <- function(law, lower = -Inf, upper = Inf, tolerance = 1e-5) {
  d <- length(as_elliptical(law)$loc)
  limits <- function(x, name) {
    as_coordinates(if (length(x) == 1 && is.null(names(x))) rep(x, d) else x, name, d,
                   names(law$loc))
  }
  unlist(.Call(C_elliptical_box, law, limits(lower, "lower"), limits(upper, "upper"),
               as_number(tolerance, "tolerance")))
}

stable_elliptical_fit <- function(x, alpha = NULL, weights = NULL,
                                  na.rm = FALSE, as_is = FALSE) { # nolint: object_name_linter.
  x <- as_rows(x)
  kept <- if (as_flag(na.rm, "na.rm")) stats::complete.cases(x) else seq_len(nrow(x))
  weights <- as_weights(weights, nrow(x))[kept]
  x <- require_finite(x[kept, , drop = FALSE], "x", missing_remedy)
  as_many_series(x, NULL, as_is) # which warns
  if (!is.null(alpha)) stable_elliptical(alpha, 1) # to the fit, 0 would mean a free alpha
  fit <- .Call(C_elliptical_fit, t(x), if (is.null(alpha)) NaN else alpha, weights)
  shaped <- function(values) matrix(values, ncol(x), dimnames = list(colnames(x), colnames(x)))
  named <- function(values) stats::setNames(values, colnames(x))
  structure(list(alpha = fit$estimate$alpha, loc = named(fit$loc), shape = shaped(fit$shape),
                 errors = list(alpha = fit$estimate$alpha_std_error, loc = named(fit$loc_error),
                               shape = shaped(fit$shape_error)),
                 loglik = fit$estimate$loglik, held = !is.null(alpha),
                 at_bound = fit$estimate$at_bound == 1, data = x, weights = weights,
                 nobs = if (is.null(weights)) nrow(x) else sum(weights)),
            class = c("stable_elliptical_fit", "stable_elliptical"))
}

coef.stable_elliptical <- function(object, ...) unclass(object)[c("alpha", "loc", "shape")]

logLik.stable_elliptical_fit <- function(object, ...) {
  d <- length(object$loc)
  structure(object$loglik, df = d * (d + 3) / 2 + !object$held, nobs = object$nobs,
            class = "logLik")
}

print.stable_elliptical <- function(x, digits = max(3, getOption("digits") - 2), ...) {
  cat("Elliptical stable law in", length(x$loc), "dimensions, with alpha =",
      format(x$alpha, digits = digits), "\n\n")
  print(cbind(loc = x$loc, shape = x$shape), digits = digits)
  invisible(x)
}

print.stable_elliptical_fit <- function(x, digits = max(3, getOption("digits") - 2), ...) {
  NextMethod()
  cat("\nStandard errors: alpha",
      if (x$held) "is held" else if (x$at_bound) "is on a bound" else signif(x$errors$alpha, 2),
      "\n")
  print(cbind(loc = x$errors$loc, shape = x$errors$shape), digits = 2)
  cat("\n", describe_likelihood(x), "\n", sep = "")
  invisible(x)
}

plot.stable_elliptical_fit <- function(x, ...) {
  radii <- in_order(stable_elliptical_distance(x, x$data), x$weights)
  plot_quantiles(stable_elliptical_radius(x, radii$p, "quantile"), radii$x, "Radius", ...)
  invisible(x)
}
