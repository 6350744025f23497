# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
source("support/expect.R")

# Known values, and the three laws with closed forms.
near(dstable(1, 1.5, 0.5), 0.198573023913399)
near(qstable(0.99, 1.5, 0.5), 10.2915843388, 1e-11)
x <- c(-30, -2, 0.3, 5)
p <- c(1e-200, 0.01, 0.3, 0.9)
near(dstable(x, 2, 0, 1.1, 2, pm = 2, log = TRUE), dnorm(x, 2, 1.1, log = TRUE))
for (lower in c(TRUE, FALSE)) {
  for (logs in c(TRUE, FALSE)) {
    near(pstable(x, 1, 0, 2, 1, 0, lower, logs), pcauchy(x, 1, 2, lower, logs))
    given <- if (logs) log(p) else p
    near(qstable(given, 1, 0, 2, 1, 0, lower, logs), qcauchy(given, 1, 2, lower, logs))
  }
}
near(pstable(c(0.1, 3), 0.5, 1, pm = 1), 2 * pnorm(-1 / sqrt(c(0.1, 3))))

# A log probability keeps the digits that exp() would lose.
far <- c(-1e4, -1e-30)
near(pnorm(qstable(far, 2, 0, log.p = TRUE), sd = sqrt(2), log.p = TRUE), far, 1e-11)

# With pm = 2, delta is the mode.
near(stableMode(0.75, -0.5, tol = 1e-14), 0.35810298366, 1e-7)
stopifnot(which.max(dstable(3 + c(-1e-4, 0, 1e-4), 0.8, 0.6, 2, 3, pm = 2)) == 2)

# Every argument is recycled, in every form, and attributes are kept.
for (pm in 0:2) {
  arguments <- list(1:6, c(0.7, 1, 1.9), c(-1, 0.4), c(1, 2, 3, 4), c(0, 1, 2, 3, 4), pm = pm)
  near(do.call(pstable, arguments), suppressWarnings(do.call(mapply, c(pstable, arguments))), 1e-11)
}
stopifnot(
  identical(names(dstable(c(a = 1, b = 2), 1.5, 0)), c("a", "b")),
  identical(dim(dstable(1, matrix(1.5, 2, 3), 0)), 2:3),
  identical(dstable(numeric(), 1:2, 0), numeric()),
  identical(qstable(0.5, numeric(), 0), numeric()),
  identical(dstable(c(NA, NaN, Inf), 1.5, 0), c(NA, NaN, 0)),
  identical(pstable(1, c(NA, NaN), 0), c(NA, NaN)),
  identical(dstable(NA, 1.5, 0), NA_real_),
  identical(qstable(0:1, 1.5, 0), c(-Inf, Inf)),
  pstable(7, 1.3, 0, 2, 7) == 0.5
)

near(stable_cf(c(alpha = 1, beta = 0, gamma = 2, delta = 3), -1:1), exp(3i * -1:1 - 2 * abs(-1:1)))
near(stable_entropy(c(alpha = 1, beta = 0, gamma = 2)), log(8 * pi))

# Long vectors go in pieces.
long <- seq(-5, 5, length.out = 2^20 + 3)
ends <- c(1, 2^20 + 0:3)
near(dstable(long, 1.5, 0, delta = long / 2)[ends], dstable(long[ends] / 2, 1.5, 0))
stopifnot(!anyDuplicated(rstable(length(long), 1.5, 0)[c(1:3, 2^20 + 1:3)]))

# Bad input.
stopifnot(identical(is.nan(warns(dstable(1, c(1.5, 2.5), 0), "alpha")), c(FALSE, TRUE)))
warns(qstable(1.5, 1.5, 0), "NaNs produced")
warns(qstable(0.1, 1.5, 0, log.p = TRUE), "NaNs produced")
warns(rstable(2, 1.5, 2), "beta")
warns(dstable(1, 1.5, 2, pm = 2), "beta")
warns(stableMode(3, 0), "alpha")
fails(dstable("1", 1.5, 0), "must be numeric")
fails(dstable(factor(1), 1.5, 0), "must be numeric")
fails(dstable(1, list(1.5), 0), "'alpha' must be numeric")
fails(dstable(1, 1.5, 0, scale = 2), "unused argument (scale)")
fails(dstable(1, 1.5, 0, pm = 3), "'pm' must be")
fails(pstable(1, 1.5, 0, lower.tail = NA), "TRUE or FALSE")
fails(rstable(-1, 1.5, 0), "number of draws")
stopifnot(dstable(1, 1.5, 0, tol = 1e-3, subdiv = 10) == dstable(1, 1.5, 0))

# Samples follow set.seed() and their laws.
set.seed(3)
first <- rstable(4, 1.5, 0.5)
second <- rstable(1:4, 1.5, 0.5)
set.seed(3)
stopifnot(identical(rstable(4, 1.5, 0.5), first), length(second) == 4, all(first != second),
          identical(rstable(0, 1.5, 0), numeric()), length(rstable(2, c(1, 1.5, 2), 0)) == 2)
for (pm in 0:2) {
  law <- list(alpha = c(0.6, 1.7), beta = 0.8, gamma = 1:5, delta = 1, pm = pm)
  uniform <- do.call(pstable, c(list(do.call(rstable, c(5000, law))), law))
  stopifnot(ks.test(uniform, "punif")$p.value > 1e-4)
}

# A device that is refused leaves the last one in use.
stopifnot(stable_use("cpu:generic") == "cpu:generic")
fails(stable_use("cpu:abacus"), "abacus")
stopifnot(stable_use() == "cpu:generic", "cpu:generic" %in% stable_devices()$id)
