# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# Uses stable-cl from R with no compiler, through the stable-cl command on the PATH.
# For many small calls, see client-native.R.
#
#   Rscript client.R

stable_cl <- function(arguments, numbers = NULL) {
  input <- if (!is.null(numbers)) sprintf("%.17g", numbers)
  output <- suppressWarnings(system2("stable-cl", shQuote(arguments), input = input, stdout = TRUE))
  if (!is.null(attr(output, "status"))) stop("stable-cl failed")
  output
}

law_options <- function(law) sprintf("--%s=%.17g", names(law), law)

# `fn` is pdf, cdf, sf, quantile, isf or shortfall.
stable_eval <- function(law, fn, x) as.numeric(stable_cl(c(fn, law_options(law)), x))

stable_sample <- function(law, n, seed) {
  as.numeric(stable_cl(c("sample", law_options(law), sprintf("--%s=%.0f", c("count", "seed"), c(n, seed)))))
}

stable_fit <- function(data) read.csv(text = stable_cl(c("fit", "--csv", "-"), data))

law <- c(alpha = 1.5, beta = 0.5, scale = 1, loc = 0)
cat(sprintf("pdf(1) = %.12f\n", stable_eval(law, "pdf", 1)))
cat(sprintf("quantile(0.99) = %.10f\n", stable_eval(law, "quantile", 0.99)))
fit <- stable_fit(stable_sample(law, 10000, seed = 42))
cat(sprintf("alpha = %.3f +/- %.3f\n", fit$alpha, fit$alpha_se))
