# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
stable_likelihood <- function(x, weights = NULL, pm = 0) {
  x <- require_finite(as_series(x), "x")
  weights <- as_weights(weights, length(x))
  pm <- as_count(pm, "pm", 0, 1)
  prepared <- .Call(C_likelihood, x, weights)

  function(parameters, gradient = FALSE) {
    if (length(parameters) != 4) refuse("'parameters' must be ", toString(law_names))
    if (!is.null(names(parameters)) && !identical(names(parameters), law_names)) {
      parameters <- as_parameters(parameters, "parameters")
    }
    law <- c(as_numbers(parameters, "parameters"), pm)
    value <- .Call(C_likelihood_at, prepared, law, as_flag(gradient, "gradient"))
    if (is.null(value)) {
      prepared <<- .Call(C_likelihood, x, weights)
      return(Recall(parameters, gradient))
    }
    if (gradient) structure(value[1], gradient = stats::setNames(value[-1], law_names)) else value
  }
}
