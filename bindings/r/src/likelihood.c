/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "glue.h"

static void destroy(SEXP pointer)
{
    stable_likelihood_destroy(R_ExternalPtrAddr(pointer));
}

SEXP r_likelihood(SEXP data, SEXP weights)
{
    SEXP pointer = PROTECT(R_MakeExternalPtr(NULL, R_NilValue, R_NilValue));
    R_RegisterCFinalizer(pointer, destroy);
    stable_likelihood *likelihood;
    check(stable_likelihood_create(context(), length_of(data), doubles(data), doubles(weights),
                                   &likelihood));
    R_SetExternalPtrAddr(pointer, likelihood);
    UNPROTECT(1);
    return pointer;
}

/* The log-likelihood, followed by its gradient if that is wanted. NULL if the pointer has been
 * saved and read back, which empties it. */
SEXP r_likelihood_at(SEXP pointer, SEXP law, SEXP gradient)
{
    if (!R_ExternalPtrAddr(pointer))
        return R_NilValue;
    const stable_params params = law_of(law);
    const bool wanted = Rf_asLogical(gradient);
    SEXP y = PROTECT(Rf_allocVector(REALSXP, wanted ? 5 : 1));
    check(stable_likelihood_eval(R_ExternalPtrAddr(pointer), &params, REAL(y),
                                 wanted ? REAL(y) + 1 : NULL));
    UNPROTECT(1);
    return y;
}
