# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
library(stablecl)
invisible(stable_use(threads = 2))
set.seed(1)
grDevices::pdf(NULL)

# Each value, and not only their mean, is within a relative error.
near <- function(got, wanted, error = 1e-12) {
  if (length(got) != length(wanted) ||
        !isTRUE(all(got == wanted | abs(got - wanted) <= error * abs(wanted)))) {
    stop("got ", toString(format(got, digits = 15)), ", wanted ", toString(wanted))
  }
}

fails <- function(call, message) {
  error <- tryCatch(call, error = identity)
  if (!inherits(error, "error") || !grepl(message, conditionMessage(error), fixed = TRUE)) {
    stop("wanted the error '", message, "', got ", toString(error))
  }
}

# Returns the call's value.
warns <- function(call, message) {
  seen <- character()
  value <- withCallingHandlers(call, warning = function(warning) {
    seen <<- c(seen, conditionMessage(warning))
    invokeRestart("muffleWarning")
  })
  if (!any(grepl(message, seen, fixed = TRUE))) {
    stop("wanted the warning '", message, "', got ", toString(seen))
  }
  invisible(value)
}

returns <- diff(log(EuStockMarkets))
dax <- as.vector(returns[, "DAX"])
