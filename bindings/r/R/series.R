# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# Checks of data, and batches of series.

missing_remedy <- "; na.rm = TRUE leaves out the missing ones"

# The library's stable_data_sign bits, in order.
remedies <- c(
  prices = "If these are prices, fit their returns: diff(log(x)).",
  code = "If that marks missing values, leave them out. If it is a limit, give 'clip'.",
  clipped = "If that is a limit, give 'clip'. If it marks missing values, leave them out."
)

warn_unless_sample <- function(x, name = "x", expected = character()) {
  finding <- .Call(C_check_data, x)
  signs <- bits(finding$signs, length(remedies)) & !names(remedies) %in% expected
  if (any(signs)) {
    warning(name, " may not be a sample: ", finding$message, ". ",
            paste(remedies[signs], collapse = " "), " as_is = TRUE silences this.", call. = FALSE)
  }
}

# A checked list of series. `drop` is the caller's na.rm, or NULL if it has none.
as_many_series <- function(x, drop, as_is, expected = character()) {
  if (is.matrix(x)) x <- as.data.frame(x)
  if (!is.list(x)) refuse("'x' must be a list, matrix or data frame of series")
  if (!is.null(names(x))) names(x) <- make.unique(names(x))
  Map(function(values, name) {
    values <- as_series(values, name)
    if (!is.null(drop) && as_flag(drop, "na.rm")) values <- values[!is.na(values)]
    require_finite(values, name, if (!is.null(drop)) missing_remedy)
    if (!as_flag(as_is, "as_is")) warn_unless_sample(values, name, expected)
    values
  }, x, if (is.null(names(x))) sprintf("x[[%d]]", seq_along(x)) else names(x))
}

concatenate <- function(series) as.double(unlist(series, use.names = FALSE))

ends_of <- function(series) cumsum(as.double(lengths(series)))

warn_of_failures <- function(fits) {
  failed <- which(fits$message != "")
  if (length(failed)) {
    warning(length(failed), " of ", nrow(fits), " fits failed, first that of row ", failed[1], ": ",
            fits$message[failed[1]], call. = FALSE)
  }
  fits
}
