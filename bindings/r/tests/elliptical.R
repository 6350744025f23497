# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
source("support/expect.R")

# At alpha = 1 the law is Cauchy's, and at 2 Gauss's.
cauchy <- stable_elliptical(1, loc = c(a = 1, b = 2), shape = diag(c(4, 1)))
points <- cbind(a = c(3, 1), b = c(2, 5))
near(stable_elliptical_distance(cauchy, points), c(1, 3))
near(stable_elliptical_density(cauchy, points), (1 + c(1, 9))^-1.5 / (4 * pi))
near(stable_elliptical_density(cauchy, c(b = 5, a = 1), log = TRUE), log(10^-1.5 / (4 * pi)))
near(stable_elliptical_gradient(cauchy, as.data.frame(points))[2, "b"], -0.9, 1e-9)
near(stable_elliptical_radius(stable_elliptical(2, 3), 0.9, "quantile"), sqrt(2 * qchisq(0.9, 3)))
near(stable_elliptical_combine(cauchy, c(b = 3, a = 2)), c(1, 0, 5, 8))
near(stable_elliptical_density(stable_elliptical_marginal(cauchy, "a"), 1:3), dcauchy(1:3, 1, 2))
near(stable_elliptical_box(stable_elliptical(1.7, shape = 0.5 + diag(0.5, 4)), -2, 2)[[1]],
     0.57012104, 5e-5)
drawn <- stable_elliptical_sample(cauchy, 2000)
stopifnot(ks.test(drawn[, "b"], "pcauchy", 2)$p.value > 1e-4)

fit <- stable_elliptical_fit(100 * returns)
near(c(logLik(fit), attr(logLik(fit), "df")), c(-7911.554990, 15), 1e-8)
near(c(fit$alpha, fit$loc[["SMI"]], fit$shape["CAC", "CAC"]), c(1.77421, 0.095472, 0.484585), 1e-4)
near(stable_elliptical_fit(rbind(NA, 100 * returns), weights = rep(2, 1860), na.rm = TRUE)$loglik,
     2 * fit$loglik, 1e-9)
stopifnot(stable_elliptical_fit(returns, alpha = 1.5)$alpha == 1.5,
          any(grepl("alpha = 1.774", capture.output(print(fit)))))
plot(fit)

fails(stable_elliptical(1.5, shape = matrix(1, 2, 2)), "positive")
fails(stable_elliptical(1.5, 3, loc = 1:2), "3 coordinates")
fails(stable_elliptical_density(cauchy, c(a = 1, c = 2)), "a, b")
fails(stable_elliptical_fit(returns, alpha = 0), "alpha")
fails(stable_elliptical_fit(iris), "'Species' must be numeric")
fails(stable_elliptical_fit(rbind(returns, NA)), "x[1860, DAX] is NA")
