/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Likelihoods of many fits' bins. The bins stay on the device until they change, so a round sends
 * laws and fetches sums.
 *
 * New bins are added at the end of a store. When that is full a new epoch starts with it empty, and
 * each fit sends its bins again as it next needs them. */
#include "config.h"

#include "bins.h"

#include "../error.h"
#include "queue.h"

#include <stdlib.h>
#include <string.h>

enum {
    PIECE_BYTES = 16 << 20, /* the most in any buffer but the store */
    STORE_PIECES = 4,       /* and the store's size, in those */
    PAIR_BYTES = sizeof(scl_placed_trial) + sizeof(scl_sums) + sizeof(double) + sizeof(scl_bin)
};
_Static_assert(PAIR_BYTES >= SCL_NODES * sizeof(scl_node_value), "it bounds every buffer");

static const scl_cl_program program = {.file = "opencl/bins.cl"};
static const scl_cl_kernel evaluate_nodes = {&program, "evaluate_nodes", 128, 0};
static const scl_cl_kernel evaluate_intervals = {&program, "evaluate_intervals", 64, 0};
static const scl_cl_kernel sum_pairs = {&program, "sum_pairs", 64, 0};
static const scl_cl_kernel sum_trials = {&program, "sum_trials", 64, 0};
#define PAIR_COST 3e3

/* Counts within a piece: of all of it, or of what comes before a request. */
typedef struct {
    size_t trials, pairs, sent;
} tally;

typedef struct {
    scl_cl_queue *queue;
    stable_status status;
    size_t epoch, stored;
    size_t wanted;  /* bytes for the store */
    tally before[]; /* for each request of a piece, and for its end */
} session;

/* As many requests as the buffers hold. The queue's memory has the trials, their sums, the pairs'
 * errors and, on the host alone, the bins that are sent. */
typedef struct {
    session *state;
    const scl_request *requests;
    size_t count;
    scl_placed_trial *trials;
    scl_sums *sums;
    double *errors;
    scl_bin *sent;
    bool coarse;
} piece;

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t piece_bytes(const scl_cl_device *device)
{
    const uint64_t share = device->memory / 32;
    return least(share < PIECE_BYTES ? (size_t)share : PIECE_BYTES, device->max_buffer);
}

/* A trial with no bins still takes room. */
static size_t bytes_of(const scl_request *request)
{
    return request->trial_count * (request->bin_count + 1) * PAIR_BYTES;
}

static int must_send(const session *state, const scl_request *request)
{
    return request->trial_count > 0 && request->home->epoch != state->epoch;
}

/* Starts an epoch unless the store has room for the bins that it lacks. */
static stable_status make_room(const piece *p)
{
    session *state = p->state;
    size_t all = 1, lacking = 1;
    for (const scl_request *r = p->requests; r < p->requests + p->count; r++) {
        all += r->bin_count;
        lacking += must_send(state, r) ? r->bin_count : 0;
    }
    scl_cl_queue *queue = state->queue;
    if ((state->stored + lacking) * sizeof(scl_bin) <= queue->store.bytes)
        return STABLE_OK;
    state->epoch++;
    state->stored = 0;
    const size_t needed = all * sizeof(scl_bin);
    return scl_cl_room_reserve(queue->stream.device, &queue->store,
                               needed > state->wanted ? needed : state->wanted);
}

/* Gives each request its places, and its bins a home. */
static tally place(piece *p)
{
    session *state = p->state;
    tally at = {0};
    for (size_t i = 0; i < p->count; i++) {
        const scl_request *r = &p->requests[i];
        state->before[i] = at;
        p->coarse |= r->coarse;
        at.trials += r->trial_count;
        at.pairs += r->trial_count * r->bin_count;
        if (must_send(state, r)) {
            *r->home = (scl_home){state->epoch, state->stored + at.sent};
            at.sent += r->bin_count;
        }
    }
    return state->before[p->count] = at;
}

static void pack(const piece *p, const scl_request *r, const tally at[2])
{
    for (size_t k = 0; k < r->trial_count; k++)
        p->trials[at->trials + k] =
            (scl_placed_trial){r->trials[k], (unsigned)(at->pairs + k * r->bin_count),
                               (unsigned)r->home->first, (unsigned)r->bin_count, 0};
    if (at[1].sent > at->sent)
        memcpy(p->sent + at->sent, r->bins, r->bin_count * sizeof *r->bins);
}

static void unpack(const piece *p, const scl_request *r, const tally at[2])
{
    for (size_t k = 0; k < r->trial_count; k++)
        r->sums[k] = p->sums[at->trials + k];
    if (at[1].pairs > at->pairs)
        memcpy(r->errors, p->errors + at->pairs, (at[1].pairs - at->pairs) * sizeof *r->errors);
}

static stable_status reserve(piece *p, tally all)
{
    scl_cl_queue *queue = p->state->queue;
    const scl_cl_device *device = queue->stream.device;
    SCL_TRY(scl_cl_queue_stage(queue, all.trials * (sizeof *p->trials + sizeof *p->sums) +
                                          all.pairs * sizeof *p->errors +
                                          all.sent * sizeof *p->sent));
    p->trials = (scl_placed_trial *)queue->host;
    p->sums = (scl_sums *)(p->trials + all.trials);
    p->errors = (double *)(p->sums + all.trials);
    p->sent = (scl_bin *)(p->errors + all.pairs);
    SCL_TRY(scl_cl_room_reserve(device, &queue->sums, all.pairs * sizeof(scl_sums)));
    return scl_cl_room_reserve(device, &queue->values,
                               all.pairs * SCL_NODES * sizeof(scl_node_value));
}

static stable_status compute(const piece *p, tally all)
{
    scl_cl_queue *queue = p->state->queue;
    scl_cl_stream *stream = &queue->stream;
    const size_t sums_at = all.trials * sizeof *p->trials;
    SCL_TRY(scl_cl_send(stream, queue->data.buffer, 0, sums_at, p->trials));
    if (all.sent > 0)
        SCL_TRY(scl_cl_send(stream, queue->store.buffer, p->state->stored * sizeof *p->sent,
                            all.sent * sizeof *p->sent, p->sent));
    p->state->stored += all.sent;

    const cl_uint count = (cl_uint)all.trials;
    const scl_cl_arg args[] = {SCL_CL_ARG(count), SCL_CL_ARG(queue->data.buffer),
                               SCL_CL_ARG(queue->store.buffer), SCL_CL_ARG(queue->values.buffer),
                               SCL_CL_ARG(queue->sums.buffer)};
    const size_t n = SCL_CL_COUNT(args);
    SCL_TRY(
        scl_cl_launch(stream, &evaluate_nodes, all.pairs * SCL_NODES, SCL_GRADIENT_COST, args, n));
    if (p->coarse) /* up to three densities, then two tails */
        SCL_TRY(scl_cl_launch(stream, &evaluate_intervals, all.pairs * SCL_NODES,
                              5 * SCL_GRADIENT_COST, args, n));
    SCL_TRY(scl_cl_launch(stream, &sum_pairs, all.pairs, PAIR_COST, args, n));
    SCL_TRY(scl_cl_launch(stream, &sum_trials, all.trials * SCL_SUMS_ITEMS,
                          1 + (double)all.pairs / (double)all.trials, args, n));
    return scl_cl_read(stream, queue->data.buffer, sums_at,
                       all.trials * sizeof *p->sums + all.pairs * sizeof *p->errors, p->sums);
}

static stable_status sum_piece(session *state, size_t count, const scl_request *requests)
{
    piece p = {.state = state, .requests = requests, .count = count};
    SCL_TRY(make_room(&p));
    const tally all = place(&p);
    if (all.trials == 0)
        return STABLE_OK;
    SCL_TRY(reserve(&p, all));
    for (size_t i = 0; i < count; i++)
        pack(&p, &requests[i], &state->before[i]);
    SCL_TRY(compute(&p, all));
    for (size_t i = 0; i < count; i++)
        unpack(&p, &requests[i], &state->before[i]);
    return STABLE_OK;
}

/* For a request that is too large for a piece. */
static stable_status sum_by_trial(session *state, const scl_request *request)
{
    for (size_t k = 0; k < request->trial_count; k++) {
        scl_request one = *request;
        one.trial_count = 1, one.trials += k, one.sums += k, one.errors += k * one.bin_count;
        SCL_TRY(sum_piece(state, 1, &one));
    }
    return STABLE_OK;
}

static stable_status sum_round(scl_cl_device *device, const scl_round *round)
{
    session *state = round->state;
    if (!state->queue)
        SCL_TRY(scl_cl_queue_take(device, 0, &state->queue));
    const scl_request *requests = round->requests;
    const size_t most = piece_bytes(device);
    size_t bins = 0;
    for (size_t i = 0; i < round->count; i++)
        bins += requests[i].bin_count;
    /* With room for the bins that will take their place. */
    state->wanted =
        least(least(4 * bins * sizeof(scl_bin), STORE_PIECES * most), device->max_buffer);
    for (size_t first = 0, end; first < round->count; first = end) {
        size_t bytes = bytes_of(&requests[first]);
        for (end = first + 1; end < round->count && bytes + bytes_of(&requests[end]) <= most; end++)
            bytes += bytes_of(&requests[end]);
        SCL_TRY(bytes > most ? sum_by_trial(state, &requests[first])
                             : sum_piece(state, end - first, requests + first));
    }
    return STABLE_OK;
}

stable_status scl_cl_sum_bins(scl_backend *backend, unsigned threads, scl_round *round)
{
    (void)threads;
    SCL_TRY(scl_cl_enter());
    session *state = round->state;
    if (!state) {
        round->state = state = malloc(sizeof *state + (round->count + 1) * sizeof *state->before);
        if (!state)
            return scl_fail_memory("a batch of fits");
        *state = (session){.epoch = 1};
    }
    return state->status = sum_round((scl_cl_device *)backend, round);
}

void scl_cl_end_rounds(scl_round *round)
{
    session *state = round->state;
    if (state && !scl_cl_forked())
        scl_cl_queue_give(state->queue, state->status);
    free(state);
}
