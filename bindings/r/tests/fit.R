# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
source("support/expect.R")

fit <- stable_fit(returns[, "DAX"])
near(coef(fit), c(1.741237138, -0.116507236, 0.006036398237, 0.000939102744), 1e-5)
near(sqrt(diag(vcov(fit))), c(0.03861, 0.10639, 0.00014457, 0.00024352), 1e-3)
near(c(logLik(fit), BIC(fit)), c(5970.712493932, -2 * 5970.712493932 + 4 * log(1859)), 1e-10)
near(sum(do.call(dstable, c(list(dax, log = TRUE), coef(fit)))), fit$loglik)
stopifnot(any(grepl("^alpha +1.741", capture.output(print(fit)))),
          identical(unserialize(serialize(fit, NULL)), fit))
plot(fit)

# Each option reaches the library.
near(stable_fit(dax, pm = 1)$loglik, fit$loglik, 1e-10)
stopifnot(coef(stable_fit(dax, pm = 1))[["delta"]] < coef(fit)[["delta"]] - 1e-4)
near(stable_fit(dax, start = c(alpha = 1.2, beta = 0, gamma = 0.01))$loglik, fit$loglik, 1e-10)
fails(stable_fit(dax, start = c(alpha = 3, beta = 0)), "alpha")
held <- stable_fit(dax, fixed = list(beta = 0))
stopifnot(coef(held)[["beta"]] == 0, attr(logLik(held), "df") == 3, is.na(vcov(held)[2, 2]),
          stable_fit(dax, "mcculloch")$loglik < fit$loglik - 1,
          identical(stable_fit(qnorm(ppoints(200)))$at_bound[1], "alpha"))
weighted <- stable_fit(c(NA, dax), weights = c(5, rep(2, 1859)), na.rm = TRUE)
near(c(weighted$loglik, nobs(weighted)), 2 * c(fit$loglik, 1859), 1e-10)

# Holding a parameter at the end of its interval costs what the level says.
ends <- confint(fit, "beta", level = 0.9)
near(2 * (fit$loglik - stable_fit(dax, fixed = c(beta = ends[2]))$loglik), qchisq(0.9, 1), 1e-2)
stopifnot(summary(stable_fit(qnorm(ppoints(200))))["alpha", "97.5 %"] == 2)
fails(confint(stable_fit(dax, "mcculloch")), "stable_test()")

# Coarse data are fitted by the probabilities of their intervals.
of_fit <- function(fit, q) do.call(pstable, c(list(q), coef(fit)))
coarse <- pmin(round(rstable(500, 1.2, 0.3, gamma = 2)), 6)
high <- ifelse(coarse == 6, Inf, coarse + 0.5)
rounded <- stable_fit(coarse, tick = 1, clip = c(-Inf, 6))
near(rounded$loglik, sum(log(of_fit(rounded, high) - of_fit(rounded, coarse - 0.5))), 1e-9)
near(stable_fit(coarse - 0.5, upper = high)$loglik, rounded$loglik, 1e-9)
seen <- dax[dax > -0.01]
cut <- stable_fit(seen, truncate = c(-0.01, Inf))
near(cut$loglik, sum(log(do.call(dstable, c(list(seen), coef(cut))) / (1 - of_fit(cut, -0.01)))),
     1e-9)
plot(cut)
fails(stable_fit(dax, clip = 1), "a low and a high limit")

loglik <- stable_likelihood(dax, weights = rep(2, 1859), pm = 1)
direct <- function(alpha) 2 * sum(dstable(dax, alpha, 0.3, 0.01, 0, pm = 1, log = TRUE))
value <- loglik(c(1.5, 0.3, 0.01, 0), gradient = TRUE)
near(c(value, attr(value, "gradient")[["alpha"]]),
     c(direct(1.5), (direct(1.5 + 1e-5) - direct(1.5 - 1e-5)) / 2e-5), 1e-6)
near(unserialize(serialize(loglik, NULL))(c(beta = 0.3, alpha = 1.5, gamma = 0.01, delta = 0)),
     direct(1.5), 1e-11)
fails(loglik(c(3, 0, 1, 0)), "alpha")

# Bad input.
fails(stable_fit(c(dax, NA)), "x[1860] is NA")
fails(stable_fit(as.character(dax)), "must be numeric")
fails(stable_fit(returns), "4 columns")
fails(stable_fit(dax, fixed = c(scale = 1)), "one of alpha, beta, gamma, delta")
fails(stable_fit(dax, fixed = c(alpha = 3)), "alpha")
fails(stable_fit(dax, weights = 1:3), "1859 values")
fails(stable_fit(numeric()), "5")
fails(stable_fit(dax, weights = replace(dax^2, 10, -1)), "at index 10 is -1")
warns(stable_fit(EuStockMarkets[, "DAX"]), "diff(log(x))")
warns(stable_fit(replace(dax, 1:20 * 50, -99.99)), "missing values")

# Batches agree with single fits, and mark their failures.
many <- warns(stable_fit_many(list(a = dax, b = 1:2)), "1 of 2 fits failed")
near(unlist(many["a", c("alpha", "beta_error")]), c(coef(fit)[1], sqrt(vcov(fit)[2, 2])))
stopifnot(is.nan(many["b", "alpha"]),
          identical(rownames(stable_fit_many(returns)), colnames(returns)))
windows <- stable_fit_windows(dax, 1000, step = 400, fixed = c(beta = 0))
near(windows$last, c(1000, 1400, 1800))
near(windows$loglik[2], stable_fit(dax[401:1400], fixed = c(beta = 0))$loglik)

test <- stable_test(fit, replicates = 39)
stopifnot(test$replicates == 39, test$tests$p_value < 0.1,
          test$intervals[, 1] < coef(fit), coef(fit) < test$intervals[, 2])

# An interrupt stops the library and reaches R's handlers.
interrupted <- tryCatch({
  system(paste("(sleep 1; kill -INT", Sys.getpid(), ")"), wait = FALSE)
  stable_test(fit, replicates = 1e6)
}, interrupt = function(condition) TRUE)
stopifnot(isTRUE(interrupted), identical(stable_fit(dax), fit))

if (requireNamespace("fitdistrplus", quietly = TRUE)) {
  other <- withCallingHandlers(
    fitdistrplus::fitdist(100 * dax, "stable", fix.arg = list(pm = 0),
                          start = list(alpha = 1.9, beta = 0.9, gamma = 1, delta = 0)),
    warning = function(warning) stop(conditionMessage(warning))
  )
  near(other$loglik + 1859 * log(100), fit$loglik, 1e-6)
}
