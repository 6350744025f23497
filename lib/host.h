/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Living inside any program: its floating-point state, its memory and its environment variables.
 *
 * The mathematics needs the default floating-point mode: rounding to nearest, subnormals, and no
 * traps. So a public call that computes, or even compares doubles, begins with a guard. Until its
 * block is left, in whatever way, the thread is in that mode, and the threads that it starts
 * inherit it. Then the caller's mode is back, with its invalid, divide-by-zero and overflow flags.
 * Guards may nest. */
#ifndef STABLE_LIB_HOST_H
#define STABLE_LIB_HOST_H

#include <fenv.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/*** The guard for any call. It takes 0.2 microseconds, or next to nothing inside another. */

typedef struct {
    bool outermost;
    fenv_t callers;
} scl_guard;

void scl_guard_enter(scl_guard *guard);
void scl_guard_leave(scl_guard *guard);

#define SCL_GUARD()                                                                                \
    scl_guard guard_ __attribute__((cleanup(scl_guard_leave)));                                    \
    scl_guard_enter(&guard_)

/* Runs a statement that calls the application back, in the mode that SCL_GUARD() found. What the
 * callback does to the mode and the flags is the application's own, and is kept. */
#define SCL_CALL_BACK(statement)                                                                   \
    do {                                                                                           \
        scl_guard *const paused_ = scl_guard_pause();                                              \
        statement;                                                                                 \
        scl_guard_resume(paused_);                                                                 \
    } while (0)

scl_guard *scl_guard_pause(void);
void scl_guard_resume(scl_guard *guard);

/*** The guard for calls that may take only nanoseconds. It touches the vector unit's control
 * register alone. Below it there may be no callback, and long doubles or a driver only under
 * an SCL_GUARD() of their own. */

#if defined __x86_64__

/* MXCSR: all traps masked and nothing else; the six flags; one of them. */
enum { SCL_MXCSR_DEFAULT = 0x1f80, SCL_MXCSR_FLAGS = 0x3f, SCL_MXCSR_INEXACT = 0x20 };

static inline uint32_t scl_mxcsr(void)
{
    uint32_t state;
    __asm__ volatile("stmxcsr %0" : "=m"(state) : : "memory");
    return state;
}

static inline void scl_set_mxcsr(uint32_t state)
{
    __asm__ volatile("ldmxcsr %0" : : "m"(state) : "memory");
}

typedef uint32_t scl_quick_guard;

static inline scl_quick_guard scl_quick_guard_enter(void)
{
    const uint32_t callers = scl_mxcsr();
    if (__builtin_expect((callers & ~(uint32_t)SCL_MXCSR_FLAGS) != SCL_MXCSR_DEFAULT, 0))
        scl_set_mxcsr(SCL_MXCSR_DEFAULT);
    return callers;
}

/* Reading the flags would wait for all arithmetic to end. Writing what is already there costs
 * next to nothing, and "inexact" is left raised so that it usually is. */
static inline void scl_quick_guard_leave(const scl_quick_guard *callers)
{
    scl_set_mxcsr(*callers | SCL_MXCSR_INEXACT);
}

#elif defined __aarch64__

typedef struct {
    uint64_t control, status; /* FPCR, which is 0 by default, and FPSR */
} scl_quick_guard;

static inline scl_quick_guard scl_quick_guard_enter(void)
{
    scl_quick_guard callers;
    __asm__ volatile("mrs %0, fpcr" : "=r"(callers.control) : : "memory");
    __asm__ volatile("mrs %0, fpsr" : "=r"(callers.status) : : "memory");
    if (__builtin_expect(callers.control != 0, 0))
        __asm__ volatile("msr fpcr, xzr" : : : "memory");
    return callers;
}

static inline void scl_quick_guard_leave(const scl_quick_guard *callers)
{
    uint64_t status;
    __asm__ volatile("mrs %0, fpsr" : "=r"(status) : : "memory");
    if (__builtin_expect(((status ^ callers->status) & 7) != 0, 0)) /* the three flags */
        __asm__ volatile("msr fpsr, %0" : : "r"(callers->status) : "memory");
    if (__builtin_expect(callers->control != 0, 0))
        __asm__ volatile("msr fpcr, %0" : : "r"(callers->control) : "memory");
}

#endif

#if defined __x86_64__ || defined __aarch64__
#define SCL_QUICK_GUARD()                                                                          \
    const scl_quick_guard quick_guard_ __attribute__((cleanup(scl_quick_guard_leave), unused)) =   \
        scl_quick_guard_enter()
#else
#define SCL_QUICK_GUARD SCL_GUARD
#endif

/*** Memory and the environment */

/* For a block from malloc(), or NULL, that is about to be filled. */
void scl_ask_for_huge_pages(void *block, size_t bytes);

/* A variable's value. NULL if it is unset or empty, or if the program has raised privileges. */
const char *scl_getenv(const char *name);

#endif
