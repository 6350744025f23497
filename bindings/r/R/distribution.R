# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# stabledist's functions, under its names. Their arguments are checked in C, to keep short calls
# quick.
# nolint start: object_name_linter.

dstable <- function(x, alpha, beta, gamma = 1, delta = 0, pm = 0, log = FALSE, ...) {
  if (...length()) ignore_tuning(list(...), c("tol", "zeta.tol", "subdivisions"))
  .Call(C_density, x, list(alpha, beta, gamma, delta, pm), log)
}

pstable <- function(q, alpha, beta, gamma = 1, delta = 0, pm = 0, lower.tail = TRUE,
                    log.p = FALSE, ...) {
  if (...length()) ignore_tuning(list(...), c("silent", "tol", "subdivisions"))
  .Call(C_probability, q, list(alpha, beta, gamma, delta, pm), lower.tail, log.p)
}

qstable <- function(p, alpha, beta, gamma = 1, delta = 0, pm = 0, lower.tail = TRUE,
                    log.p = FALSE, ...) {
  if (...length()) {
    ignore_tuning(list(...), c("tol", "maxiter", "trace", "integ.tol", "subdivisions"))
  }
  .Call(C_quantile, p, list(alpha, beta, gamma, delta, pm), lower.tail, log.p)
}

rstable <- function(n, alpha, beta, gamma = 1, delta = 0, pm = 0) {
  .Call(C_sample, n, list(alpha, beta, gamma, delta, pm))
}

stableMode <- function(alpha, beta, ...) {
  if (...length()) ignore_tuning(list(...), c("beta.max", "tol"))
  .Call(C_mode, list(alpha, beta, 1, 0, 0))
}

# nolint end

# stabledist's arguments for its integrals and searches have no meaning here.
ignore_tuning <- function(given, known) {
  named <- setdiff(names(given), "")
  unknown <- named[is.na(pmatch(named, known))]
  if (length(unknown)) refuse("unused argument (", toString(unknown), ")")
  if (length(given) > length(known)) refuse("too many arguments")
}

stable_cf <- function(law, t) .Call(C_cf, as_law(law), as_numbers(t, "t"))

stable_entropy <- function(law) .Call(C_entropy, as_law(law))
