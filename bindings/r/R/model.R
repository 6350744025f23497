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

describe_likelihood <- function(fit) {
  paste0("n = ", format(fit$nobs, scientific = FALSE), ", log-likelihood = ",
         format(fit$loglik, nsmall = 2))
}

print.stable_model <- function(x, digits = max(3, getOption("digits") - 2), ...) {
  cat(x$title, "\n", describe_likelihood(x), "\n\n", sep = "")
  table <- summary(x)
  print(if (all(table$note == "")) table[names(table) != "note"] else table, digits = digits)
  invisible(x)
}
