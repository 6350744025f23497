/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "glue.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Where R was going when interrupted() held it back. */
static SEXP held_jump;

/* The library's message, with any index counted from 1, as R counts. */
static const char *for_r(const char *message)
{
    static const char before[] = "at index ";
    const char *digits = strstr(message, before);
    if (!digits)
        return message;
    digits += strlen(before);
    char *rest;
    const unsigned long long index = strtoull(digits, &rest, 10);
    const size_t size = strlen(message) + 2;
    char *changed = R_alloc(size, 1);
    (void)snprintf(changed, size, "%.*s%llu%s", (int)(digits - message), message, index + 1, rest);
    return changed;
}

void check(stable_status status)
{
    if (status == STABLE_ERR_CANCELLED)
        R_ContinueUnwind(held_jump);
    if (status != STABLE_OK)
        Rf_errorcall(R_NilValue, "%s", for_r(stable_last_error()));
}

static SEXP look_for_interrupt(void *unused)
{
    (void)unused;
    R_CheckUserInterrupt();
    return R_NilValue;
}

static void hold_jump(void *back, Rboolean jumping)
{
    if (jumping)
        longjmp(*(jmp_buf *)back, 1);
}

int interrupted(const stable_progress *progress, void *user)
{
    (void)progress;
    (void)user;
    if (!held_jump)
        R_PreserveObject(held_jump = R_MakeUnwindCont());
    jmp_buf back;
    if (setjmp(back))
        return 1;
    R_UnwindProtect(look_for_interrupt, NULL, hold_jump, &back, held_jump);
    return 0;
}

uint64_t draw_seed(void)
{
    GetRNGstate();
    const uint64_t high = (uint64_t)R_unif_index(0x1p32), low = (uint64_t)R_unif_index(0x1p32);
    PutRNGstate();
    return high << 32 | low;
}

stable_params law_of(SEXP law)
{
    const double *v = REAL(law);
    return (stable_params){
        .alpha = v[0], .beta = v[1], .scale = v[2], .loc = v[3], .form = (int32_t)v[4]};
}

SEXP element(SEXP list, const char *name)
{
    SEXP names = Rf_getAttrib(list, R_NamesSymbol);
    for (R_xlen_t i = 0; i < Rf_xlength(names); i++)
        if (strcmp(CHAR(STRING_ELT(names, i)), name) == 0)
            return VECTOR_ELT(list, i);
    return R_NilValue;
}

const double *doubles(SEXP vector)
{
    return Rf_isNull(vector) ? NULL : REAL_RO(vector);
}

size_t length_of(SEXP vector)
{
    return (size_t)Rf_xlength(vector);
}

size_t count_of(SEXP number)
{
    return (size_t)Rf_asReal(number);
}

stable_tail tail_of(SEXP lower)
{
    return Rf_asLogical(lower) ? STABLE_LOWER : STABLE_UPPER;
}

const size_t *starts_of(SEXP ends)
{
    size_t *starts = (void *)R_alloc(length_of(ends) + 1, sizeof *starts);
    starts[0] = 0;
    for (size_t k = 0; k < length_of(ends); k++)
        starts[k + 1] = (size_t)doubles(ends)[k];
    return starts;
}

double *put_doubles(SEXP list, R_xlen_t place, size_t n)
{
    return REAL(SET_VECTOR_ELT(list, place, Rf_allocVector(REALSXP, (R_xlen_t)n)));
}

static SEXP column(const member *m, const char *structs, size_t size, size_t n)
{
    const size_t count = m->type == TEXT ? 1 : m->size / (m->type == INT32S ? 4 : 8);
    SEXP values =
        PROTECT(Rf_allocVector(m->type == TEXT ? STRSXP : REALSXP, (R_xlen_t)(n * count)));
    for (size_t i = 0; i < n * count; i++) {
        const void *at = structs + i / count * size + m->offset;
        if (m->type == TEXT)
            SET_STRING_ELT(values, (R_xlen_t)i, Rf_mkChar(for_r(at)));
        else
            REAL(values)
        [i] = m->type == DOUBLES  ? ((const double *)at)[i % count]
              : m->type == INT32S ? ((const int32_t *)at)[i % count]
                                  : (double)((const uint64_t *)at)[i % count];
    }
    UNPROTECT(1);
    return values;
}

SEXP columns(const member *members, const void *structs, size_t size, size_t n)
{
    R_xlen_t count = 0;
    while (members[count].name)
        count++;
    SEXP list = PROTECT(Rf_allocVector(VECSXP, count));
    SEXP names = PROTECT(Rf_allocVector(STRSXP, count));
    for (R_xlen_t k = 0; k < count; k++) {
        SET_VECTOR_ELT(list, k, column(&members[k], structs, size, n));
        SET_STRING_ELT(names, k, Rf_mkChar(members[k].name));
    }
    Rf_setAttrib(list, R_NamesSymbol, names);
    UNPROTECT(2);
    return list;
}

SEXP law_columns(const stable_params *law)
{
    static const member members[] = {MEMBER("alpha", stable_params, alpha, DOUBLES),
                                     MEMBER("beta", stable_params, beta, DOUBLES),
                                     MEMBER("gamma", stable_params, scale, DOUBLES),
                                     MEMBER("delta", stable_params, loc, DOUBLES),
                                     {0}};
    return columns(members, law, sizeof *law, 1);
}
