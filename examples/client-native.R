# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# Calls the installed library from within R. R passes only pointers, so this first compiles
# r_glue.c, which needs a C compiler and pkg-config.
#
#   Rscript client-native.R [PATH/r_glue.c]

load_glue <- function(source) {
  folder <- tempfile()
  dir.create(folder)
  file.copy(source, file.path(folder, "r_glue.c"))
  previous <- setwd(folder)
  on.exit(setwd(previous))
  flags <- function(kind) system2("pkg-config", c(kind, "stable-cl"), stdout = TRUE)
  Sys.setenv(PKG_CPPFLAGS = flags("--cflags"), PKG_LIBS = flags("--libs"))
  stopifnot(system2(file.path(R.home("bin"), "R"), "CMD SHLIB r_glue.c", stdout = FALSE) == 0)
  invisible(dyn.load(paste0("r_glue", .Platform$dynlib.ext)))
}

# Each glue function takes a buffer for a message, a setting, and an array that it reads or fills.
glue <- function(name, law, setting, values) {
  stopifnot(length(law) == 4)
  result <- .C(name, message = raw(512), law = as.double(law), setting = as.double(setting),
               length(values), values = as.double(values), NAOK = TRUE)
  if (result$message[1] != 0) stop(readBin(result$message, "character"))
  result
}

functions <- c(pdf = 0, logpdf = 1, cdf = 2, logcdf = 3, sf = 4, logsf = 5, quantile = 6, isf = 7)
stable_eval <- function(law, fn, x) glue("r_eval", law, functions[[fn]], x)$values
stable_sample <- function(law, n, seed) glue("r_sample", law, seed, double(n))$values
stable_fit <- function(data) {
  result <- glue("r_fit", double(4), double(4), data)
  data.frame(estimate = result$law, error = result$setting,
             row.names = c("alpha", "beta", "scale", "loc"))
}

load_glue(c(commandArgs(trailingOnly = TRUE), "r_glue.c")[1])
law <- c(alpha = 1.5, beta = 0.5, scale = 1, loc = 0) # in S0
cat(sprintf("pdf(1) = %.12f\n", stable_eval(law, "pdf", 1)))
cat(sprintf("quantile(0.99) = %.10f\n", stable_eval(law, "quantile", 0.99)))
fit <- stable_fit(stable_sample(law, 10000, seed = 42))
cat(sprintf("alpha = %.3f +/- %.3f\n", fit["alpha", "estimate"], fit["alpha", "error"]))
