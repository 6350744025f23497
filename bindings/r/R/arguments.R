# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# Checks of arguments. Ranges of parameters are the library's to check.

refuse <- function(...) stop(..., call. = FALSE)

as_numbers <- function(x, name) {
  if (!is.numeric(x) && !is.logical(x)) refuse("'", name, "' must be numeric")
  storage.mode(x) <- "double"
  x
}

as_number <- function(x, name) {
  if (!is.numeric(x) || length(x) != 1 || is.na(x)) refuse("'", name, "' must be one number")
  as.double(x)
}

as_count <- function(x, name, least = 1, most = .Machine$integer.max) {
  x <- as_number(x, name)
  if (x < least || x > most || x != trunc(x)) {
    refuse("'", name, "' must be a whole number from ", least, " to ", most)
  }
  x
}

as_flag <- function(x, name) {
  flag <- if (length(x) == 1) as.logical(x) else NA
  if (is.na(flag)) refuse("'", name, "' must be TRUE or FALSE")
  flag
}

label <- function(names, place) if (is.null(names)) place else names[place]

require_finite <- function(x, name, remedy = "") {
  if (!all(is.finite(x))) {
    at <- which(!is.finite(x))[1]
    where <- at
    if (is.matrix(x)) where <- c(label(rownames(x), row(x)[at]), label(colnames(x), col(x)[at]))
    refuse(name, "[", toString(where), "] is ", x[at], ": all values must be finite",
           if (is.na(x[at])) remedy)
  }
  x
}

# One series, from a vector, a time series, or a matrix or data frame with one column.
as_series <- function(x, name = "x") {
  if (NCOL(x) != 1) refuse("'", name, "' must be one series, but has ", NCOL(x), " columns")
  as.vector(unclass(as_numbers(if (is.data.frame(x)) x[[1]] else x, name)))
}

# A series with a value for each of n observations.
as_companion <- function(x, name, n) {
  x <- as_series(x, name)
  if (length(x) != n) refuse("'", name, "' must have ", n, " values, one for each observation")
  x
}

as_weights <- function(weights, n) {
  if (!is.null(weights)) require_finite(as_companion(weights, "weights", n), "weights")
}

# A named list or vector, as a value for each of `names`: NaN for those that it leaves out.
as_parameters <- function(given, name, names = law_names) {
  values <- stats::setNames(rep(NaN, length(names)), names)
  if (length(given) == 0) return(values)
  if (is.null(names(given)) || !all(names(given) %in% names) || anyDuplicated(names(given))) {
    refuse("'", name, "' must name each value once, as one of ", toString(names))
  }
  for (parameter in names(given)) values[parameter] <- as_number(given[[parameter]], parameter)
  values
}

law_names <- c("alpha", "beta", "gamma", "delta")

# c(alpha, beta, gamma, delta, pm) for the C code, from a fit, or from a named list or vector.
as_law <- function(law, name = "law") {
  if (inherits(law, "stable_fit")) return(c(law$coefficients, pm = law$options$pm))
  values <- as_parameters(law, name, c(law_names, "pm"))
  if (anyNA(values[1:2])) refuse("'", name, "' must name alpha and beta")
  as_count(if (is.na(values[5])) 0 else values[5], "pm", 0, 1)
  ifelse(is.na(values), c(NA, NA, 1, 0, 0), values)
}
