/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The values of options. `option` is the name, without its dashes. A bad value ends the program. */
#ifndef STABLE_TOOLS_ARGUMENT_H
#define STABLE_TOOLS_ARGUMENT_H

#include <stddef.h>
#include <stdint.h>

/* Says that the option takes `wanted`, not `text`. */
_Noreturn void argument_refuse(const char *option, const char *wanted, const char *text);

/* A finite number. */
double argument_real(const char *option, const char *text);

/* Above 0 and below 1. */
double argument_fraction(const char *option, const char *text, const char *example);

/* Digits, or a form such as 1e6. */
uint64_t argument_whole(const char *option, const char *text, uint64_t least, uint64_t most);

/* The place of a word among the choices. A letter of `signs` may stand for its choice. */
size_t argument_choice(const char *option, const char *text, const char *const *words, size_t count,
                       const char *signs);

/* Numbers between commas, infinite ones too, in an array that the caller frees. */
double *argument_list(const char *option, const char *text, const char *wanted, size_t *count);

#endif
