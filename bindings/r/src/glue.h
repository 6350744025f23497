/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What the routines that R calls share.
 *
 * R leaves C by longjmp on an error or an interrupt. So a routine allocates R's objects before it
 * creates a handle or after it destroys one, and calls check() last. */
#ifndef STABLECL_GLUE_H
#define STABLECL_GLUE_H

#define R_NO_REMAP
#include <R.h>
#include <Rinternals.h>
#include <stable-cl/stable.h>
#include <stdbool.h>

/* The package's one context. */
stable_ctx *context(void);

/* Turns a failure into R's error, or goes on with the interrupt that cancelled the call. */
void check(stable_status status);

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const stable_status tried = (call);                                                        \
        if (tried != STABLE_OK)                                                                    \
            return tried;                                                                          \
    } while (0)

/* A stable_progress_fn that cancels if the user interrupts. */
int interrupted(const stable_progress *progress, void *user);

/* A seed from R's generator, so that set.seed() repeats it. */
uint64_t draw_seed(void);

/* The law in c(alpha, beta, gamma, delta, pm). */
stable_params law_of(SEXP law);

/* A list's element by name, or NULL. */
SEXP element(SEXP list, const char *name);

/* A vector's doubles; NULL for R's NULL. */
const double *doubles(SEXP vector);

size_t length_of(SEXP vector);

size_t count_of(SEXP number);

stable_tail tail_of(SEXP lower);

/* The library's `starts`, from the last place of each series. */
const size_t *starts_of(SEXP ends);

/* A new list with these names. */
#define NAMED_LIST(...) Rf_mkNamed(VECSXP, (const char *[]){__VA_ARGS__, ""})

/* Puts a new vector of n doubles at a place in a protected list, and returns them. */
double *put_doubles(SEXP list, R_xlen_t place, size_t n);

/* A member of a struct, or an array of numbers in one. */
typedef struct {
    const char *name;
    size_t offset, size;
    enum { DOUBLES, INT32S, UINT64S, TEXT } type;
} member;

#define MEMBER(name, structure, path, type)                                                        \
    {                                                                                              \
        name, offsetof(structure, path), sizeof(((structure *)0)->path), type                      \
    }

/* A named list with a vector for each member, which has its values from each of n structs in turn.
 * `members` ends with a NULL name. */
SEXP columns(const member *members, const void *structs, size_t size, size_t n);

/* list(alpha, beta, gamma, delta) */
SEXP law_columns(const stable_params *law);

/* Each routine, with its number of arguments. R calls it as C_name. */
/* clang-format off */
#define ROUTINES(X) \
    X(devices, 0) X(use, 2) \
    X(density, 3) X(probability, 4) X(quantile, 4) X(sample, 2) X(mode, 1) \
    X(cf, 2) X(entropy, 1) X(shortfall, 3) X(sum, 2) X(combine, 2) X(risk, 6) X(backtest, 4) \
    X(fit, 3) X(profile, 4) X(test, 4) X(check_data, 1) X(likelihood, 2) X(likelihood_at, 3) \
    X(regression, 2) X(garch, 3) X(hold, 2) X(regression_fit, 4) X(regression_predict, 4) \
    X(garch_fit, 3) X(garch_roll, 6) X(garch_filter, 3) X(garch_forecast, 4) X(garch_sample, 3) \
    X(elliptical_at, 3) X(elliptical_sample, 2) X(elliptical_radius, 3) X(elliptical_combine, 2) \
    X(elliptical_box, 4) X(elliptical_fit, 3)
/* clang-format on */

#define ARGUMENTS_0 void
#define ARGUMENTS_1 SEXP
#define ARGUMENTS_2 ARGUMENTS_1, SEXP
#define ARGUMENTS_3 ARGUMENTS_2, SEXP
#define ARGUMENTS_4 ARGUMENTS_3, SEXP
#define ARGUMENTS_5 ARGUMENTS_4, SEXP
#define ARGUMENTS_6 ARGUMENTS_5, SEXP
#define DECLARE(name, count) SEXP r_##name(ARGUMENTS_##count);
ROUTINES(DECLARE)

#endif
