# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# The regressors as the library takes them: without the intercept, and each row's together.
regressor_rows <- function(design) t(design[, attr(design, "assign") != 0, drop = FALSE])

stable_lm <- function(formula, data, subset, weights, na.action, # nolint: object_name_linter.
                      pm = 0, fixed = NULL) {
  call <- match.call()
  framing <- call[c(1, match(c("formula", "data", "subset", "weights", "na.action"),
                             names(call), 0))]
  framing[[1]] <- quote(stats::model.frame)
  framing$drop.unused.levels <- TRUE
  frame <- eval(framing, parent.frame())
  terms <- attr(frame, "terms")
  if (attr(terms, "response") == 0) refuse("the formula needs a response, as in y ~ x")
  y <- as_series(stats::model.response(frame), names(frame)[1])
  design <- stats::model.matrix(terms, frame)
  values <- cbind(y, design, offset = offset_of(frame))
  dimnames(values) <- list(rownames(frame), c(names(frame)[1], colnames(values)[-1]))
  require_finite(values, "data")
  weights <- as_weights(stats::model.weights(frame), length(y))
  rows <- regressor_rows(design)

  # The library's order is the error's law, the intercept, then the slopes; R's is that of lm().
  regressors <- as.character(rownames(rows))
  names <- make.unique(c(law_names[1:3], "(Intercept)", regressors))
  shown <- c(if (attr(terms, "intercept")) 4, 4 + seq_along(regressors), 1:3)
  held <- replace(rep(0, length(names)), shown, as_parameters(fixed, "fixed", names[shown]))
  pm <- as_count(pm, "pm", 0, 1)
  model <- .Call(C_hold, .Call(C_regression, regressors, pm), held)
  fit <- .Call(C_regression_fit, model, rows, y - offset_of(frame), weights)
  fitted <- .Call(C_regression_predict, model, fit$values, rows, NULL)$fitted + offset_of(frame)
  names(fitted) <- rownames(frame)

  left_out <- stats::naprint(attr(frame, "na.action"))
  new_model("stable_lm",
            paste0(deparse1(stats::formula(terms)), ", with stable errors (pm = ", pm, ")",
                   if (nzchar(left_out)) "\n", left_out),
            stats::setNames(fit$values, names)[shown],
            matrix(fit$covariance, length(names))[shown, shown], fit$fits$loglik,
            nobs = if (is.null(weights)) length(y) else sum(weights), held = !is.na(held[shown]),
            at_bound = bits(fit$fits$at_bound, length(names))[shown],
            fitted.values = fitted, residuals = y - fitted, weights = weights, values = fit$values,
            pm = pm, call = call, terms = terms, model = frame,
            na.action = attr(frame, "na.action"), contrasts = attr(design, "contrasts"),
            xlevels = stats::.getXlevels(terms, frame))
}

offset_of <- function(frame) {
  offset <- stats::model.offset(frame)
  if (is.null(offset)) rep(0, nrow(frame)) else as.vector(offset)
}

predict.stable_lm <- function(object, newdata = NULL, p = NULL, ...) {
  chkDots(...)
  terms <- stats::delete.response(object$terms)
  frame <- object$model
  if (!is.null(newdata)) {
    frame <- stats::model.frame(terms, newdata, na.action = stats::na.pass, xlev = object$xlevels)
    stats::.checkMFClasses(attr(terms, "dataClasses"), frame)
  }
  rows <- regressor_rows(stats::model.matrix(terms, frame, object$contrasts))
  model <- .Call(C_regression, as.character(rownames(rows)), object$pm)
  found <- .Call(C_regression_predict, model, object$values, rows,
                 if (!is.null(p)) as_numbers(p, "p"))
  values <- if (is.null(p)) {
    stats::setNames(found$fitted, rownames(frame))
  } else {
    matrix(found$quantiles, ncol = length(p), byrow = TRUE, dimnames = list(rownames(frame), p))
  }
  stats::napredict(if (is.null(newdata)) object$na.action, values + offset_of(frame))
}

plot.stable_lm <- function(x, ...) {
  law <- c(stats::setNames(x$values[1:3], law_names[1:3]), pm = x$pm)
  plot_against_law(x$residuals, law, "Residual", x$weights, ...)
  invisible(x)
}
