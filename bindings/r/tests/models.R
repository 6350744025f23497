# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
source("support/expect.R")
percents <- as.data.frame(100 * returns)

line <- stable_lm(DAX ~ CAC, percents)
near(logLik(line), -1926.629670, 1e-8)
near(coef(line)[c("(Intercept)", "CAC", "alpha", "gamma")],
     c(0.035454, 0.657322, 1.828665, 0.441963), 1e-4)
near(stable_lm(DAX ~ ., percents)$loglik, -1669.581510, 1e-8)
near(fitted(line) + residuals(line), percents$DAX, 1e-9)
near(predict(line), fitted(line))
near(predict(line, data.frame(CAC = 1:2), p = c(0.01, 0.9))[2, ],
     do.call(qstable, c(list(c(0.01, 0.9), delta = sum(coef(line)[1:2] * 1:2)), coef(line)[3:5])))
stopifnot(confint(line)["CAC", ] > 0.6, confint(line)["CAC", ] < 0.7,
          is.na(predict(line, data.frame(CAC = NA_real_))))
plot(line)

# Formulas mean what they do to lm().
through_zero <- stable_lm(DAX ~ CAC - 1, percents)
stopifnot(identical(names(coef(through_zero)), c("CAC", "alpha", "beta", "gamma")))
near(stable_lm(DAX ~ CAC, percents, fixed = c("(Intercept)" = 0))$loglik, through_zero$loglik)
near(stable_lm(DAX ~ 1, percents)$loglik, stable_fit(percents$DAX)$loglik, 1e-9)
shifted <- stable_lm(DAX ~ CAC + offset(2 * CAC), percents)
near(coef(shifted)[["CAC"]] + 2, coef(line)[["CAC"]], 1e-5)
near(predict(shifted, data.frame(CAC = 3)), predict(line, data.frame(CAC = 3)), 1e-5)
near(stable_lm(DAX ~ CAC, percents, weights = rep(2, 1859))$loglik, 2 * line$loglik, 1e-9)
days <- cbind(percents, day = gl(5, 1, 1859, letters[1:5]))
days$CAC[3] <- NA
grouped <- stable_lm(DAX ~ CAC + day, days, subset = day != "e", na.action = na.exclude)
near(predict(grouped, data.frame(CAC = 0, day = "b")), sum(coef(grouped)[c(1, 3)]))
stopifnot(nobs(grouped) == 1487, is.na(residuals(grouped)[3]),
          any(grepl("1 observation deleted", capture.output(print(grouped)))))
fails(stable_lm(DAX ~ CAC + I(2 * CAC), percents), "CAC")
days$CAC[7] <- Inf
fails(stable_lm(DAX ~ CAC, days), "data[7, CAC] is Inf")
fails(stable_lm(day ~ DAX, days), "'day' must be numeric")

fit <- stable_garch(percents$DAX)
near(logLik(fit), -2491.322127, 1e-8)
near(coef(fit)[c("mu", "a", "b", "alpha")], c(0.064303, 0.042949, 0.941076, 1.863853), 1e-3)
near(fitted(fit)[1:9] + (fit$scales * residuals(fit))[1:9], percents$DAX[1:9])
near(sum(dstable(percents$DAX, coef(fit)[["alpha"]], coef(fit)[["beta"]], fit$scales, fitted(fit),
                 pm = 1, log = TRUE)), fit$loglik, 1e-10)
near(stable_garch(percents$DAX, ar = 1, scale = "asymmetric")$loglik, -2486.9057, 1e-6)
stopifnot(coef(stable_garch(percents$DAX, fixed = c(beta = 0)))[["beta"]] == 0)
near(stable_garch_many(percents[1:2])["DAX", "loglik"], fit$loglik)
warns(try(stable_garch(EuStockMarkets[, "DAX"]), silent = TRUE), "diff(log(x))")
plot(fit)

forecast <- predict(fit, p = c(0.05, 0.01), horizon = 3, sum = TRUE, paths = 20000)
stopifnot(diff(forecast$quantile[forecast$p == 0.05]) < 0, forecast$shortfall < forecast$quantile,
          predict(fit, lower.tail = FALSE)$quantile > 0)
roll <- stable_garch_roll(percents$DAX, 1700, p = c(0.05, 0.01), step = 100)
near(subset(roll$forecasts, at == 1801)$quantile,
     predict(stable_garch(percents$DAX[101:1800]), p = c(0.05, 0.01))$quantile, 1e-5)
near(roll$backtest$hits[1], nrow(subset(roll$forecasts, p == 0.05 & value < quantile)))

set.seed(2)
drawn <- stable_garch_sample(3000, fit)
set.seed(2)
stopifnot(identical(stable_garch_sample(3000, coef(fit)), drawn))
near(coef(stable_garch(drawn))[["b"]], coef(fit)[["b"]], 0.05)
fails(stable_garch_sample(10, c(alpha = 1.5)), "must name each")
