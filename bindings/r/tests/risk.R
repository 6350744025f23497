# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
source("support/expect.R")

fit <- stable_fit(dax)
risk <- stable_risk(fit, c(0.01, 0.001))
near(risk$quantile, c(-0.02937489855, -0.09908545254), 1e-5)
near(risk$shortfall, c(-0.06357157208, -0.2313048258), 1e-5)
near(risk$beyond, c(sum(dax < risk$quantile[1]), sum(dax < risk$quantile[2])))
near(stable_shortfall(fit, risk$p), risk$shortfall)
stopifnot(with(risk, quantile_lower < quantile & quantile < quantile_upper &
                 shortfall_lower < shortfall & shortfall < shortfall_upper),
          with(stable_risk(fit, horizon = 10, lower.tail = FALSE),
               quantile_lower < quantile & quantile < quantile_upper))

gaussian <- c(alpha = 2, beta = 0, gamma = sqrt(0.5), delta = 1)
near(stable_shortfall(gaussian, 0.05, lower.tail = FALSE), 1 + dnorm(qnorm(0.05)) / 0.05)
near(stable_risk(gaussian, 0.05, horizon = 4, lower.tail = FALSE)$quantile, qnorm(0.95, 4, 2))
near(stable_sum(c(alpha = 0.5, beta = 1, pm = 1), 3), c(0.5, 1, 9, 0, 1))
near(stable_combine(list(gaussian, gaussian), c(3, -4)), c(2, 0, 5 * sqrt(0.5), -1, 0))
fails(stable_risk(fit, 2), "p is 2")
fails(stable_risk(c(1.5, 0)), "must name")

backtest <- stable_backtest(c(rep(c(-1, 1, 1, 1), 25), 0), c(rep(0, 100), NA), 0.1)
near(unlist(backtest[c("forecasts", "hits", "kupiec")]),
     c(100, 25, 2 * (25 * log(0.25 / 0.1) + 75 * log(0.75 / 0.9))))
fails(stable_backtest(1:3, 1:2, 0.1), "must have 3 values")
