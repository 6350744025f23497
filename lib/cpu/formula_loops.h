/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Tasks that need no table and no integral. Part of loops.h. */

#include "kernels/stable/characteristic.cl"
#include "kernels/stable/sample.cl"

/* The stream's places for a vector of the task's points, from the ith on. */
FUNCTION word places_from(const scl_task *task, size_t i)
{
    static const uint64_t lanes[] = {0, 1, 2, 3, 4, 5, 6, 7};
    _Static_assert(sizeof lanes >= sizeof(word), "there is one for each lane");
    word places;
    memcpy(&places, lanes, sizeof places);
    return places + (task->offset + i);
}

FUNCTION word seed_of(const scl_task *task)
{
    return (word){0} + task->seed;
}

static NOINLINE void draw_blocks(const scl_task *task)
{
    const law l = law_from_constants(&task->law->constants);
    const word seed = seed_of(task);
    word places = places_from(task, 0);
    for (size_t first = 0; first < task->n; first += BLOCK) {
        const size_t end = task->n - first < BLOCK ? task->n : first + BLOCK;
        sample_inputs in[BLOCK_VECTORS];
        variate r[BLOCK_VECTORS];
        for (size_t v = 0, i = first; i < end; v++, i += LANES, places += LANES)
            in[v] = inputs_at(seed, places);
        for (size_t v = 0, i = first; i < end; v++, i += LANES)
            r[v] = variate_of(&l, &in[v]);
        for (size_t v = 0, i = first; i < end; v++, i += LANES)
            store(task->y + i, end - i, place_variate(&l, in[v].sign, &r[v]));
    }
}

/* One sample takes as long as a vector of them, and callers who ask for one at a time go on to the
 * next. So each thread keeps the rest of the vector, for a few streams and laws. */
typedef struct {
    uint64_t seed, offset;
    stable_params law;
    double y[LANES];
} drawn_ahead;

enum { AHEAD_BITS = 2 };

FUNCTION void draw_one(const scl_task *task)
{
    static _Thread_local drawn_ahead kept[1 << AHEAD_BITS];
    const uint64_t golden = 0x9e3779b97f4a7c15U; /* Knuth's multiplicative hash */
    drawn_ahead *ahead = &kept[task->seed * golden >> (64 - AHEAD_BITS)];
    const law_constants *c = &task->law->constants;
    const stable_params *p = &ahead->law;
    if (task->offset - ahead->offset >= LANES || task->seed != ahead->seed ||
        c->alpha != p->alpha || c->beta != p->beta || c->scale != p->scale || c->loc != p->loc ||
        c->form != p->form) {
        ahead->seed = task->seed, ahead->offset = task->offset;
        ahead->law = (stable_params){c->alpha, c->beta, c->scale, c->loc, (int32_t)c->form, 0};
        const law l = law_from_constants(c);
        store(ahead->y, LANES, sample(&l, seed_of(task), places_from(task, 0)));
    }
    *task->y = ahead->y[task->offset - ahead->offset];
}

static NOINLINE void draw_each(const scl_task *task)
{
    for (size_t i = 0; i < task->n; i += LANES) {
        mask valid;
        const law l = load_laws(task, i, &valid);
        const real y = sample(&l, seed_of(task), places_from(task, i));
        store(task->y + i, task->n - i, pick(valid, y, NOT_A_NUMBER));
    }
}

static NOINLINE void run_characteristic(const scl_task *task)
{
    for (size_t i = 0; i < task->n; i += LANES) {
        mask valid = all_lanes();
        const law l =
            task->params ? load_laws(task, i, &valid) : law_from_constants(&task->law->constants);
        const cplx value = characteristic(&l, valid, load(task->x + i, task->n - i));
        double re[LANES], im[LANES];
        store(re, LANES, value.re);
        store(im, LANES, value.im);
        for (size_t lane = 0; lane < LANES && i + lane < task->n; lane++)
            task->y[2 * (i + lane)] = re[lane], task->y[2 * (i + lane) + 1] = im[lane];
    }
}

static NOINLINE int run_formula(const scl_task *task)
{
    if (scl_row_of(task)->base == SCL_CF)
        run_characteristic(task);
    else if (task->params)
        draw_each(task);
    else if (task->n == 1)
        draw_one(task);
    else
        draw_blocks(task);
    return 1;
}
