# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# Reads lines of "function form alpha beta", each followed by a line of arguments. Writes a line for
# each pair: the CPU seconds that stabledist took, then its values.
library(stabledist)
lines <- readLines("stdin")
for (i in seq(1, length(lines), 2)) {
  head <- strsplit(lines[i], " ")[[1]]
  law <- as.numeric(head[-1])
  x <- as.numeric(strsplit(lines[i + 1], " ")[[1]])
  f <- switch(head[1], pdf = dstable, cdf = pstable, quantile = qstable, sample = rstable)
  time <- system.time(gcFirst = FALSE, y <- tryCatch(
    suppressWarnings(f(x, law[2], law[3], pm = law[1])),
    error = function(e) rep(NaN, length(x))
  ))
  if (head[1] == "sample") y <- NULL
  cat(sprintf("%.17g", c(time[[1]] + time[[2]], ifelse(is.na(y), NaN, y))), "\n")
}
