/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* From the top of a GARCH likelihood with |e| rounded to the top of the true one. */
#ifndef STABLE_LIB_FIT_MODELS_KINKS_H
#define STABLE_LIB_FIT_MODELS_KINKS_H

#include "search.h"

/* A search's `finish`. Its `user` is an scl_garch_likelihood. */
stable_status scl_kinks_finish(scl_model_search *search, scl_model_optimum *optimum);

#endif
