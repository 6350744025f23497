/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Gathers fits into batches of bounded size, and hands over their results in order. */
#ifndef STABLE_TOOLS_QUEUE_H
#define STABLE_TOOLS_QUEUE_H

#include "model.h"

typedef struct queue queue;

typedef void job_sink(const job *done, const void *tag, void *user);

/* `total` is the number of jobs to come, or 0 if that is not known. Each job may carry a tag of
 * `tag_size` bytes to the sink. */
queue *queue_create(const model *m, uint64_t total, size_t tag_size, job_sink *sink, void *user);

/* Copies the values, weights, label and tag, or else is done with them when it returns. */
void queue_add(queue *q, const subject *of, size_t count, const double *values,
               const double *weights, const void *tag);

/* Adds a whole series, which fails unless it passes as a sample. */
void queue_add_series(queue *q, const data_file *file, const series *s);

void queue_flush(queue *q);

/* Flushes it first. */
void queue_destroy(queue *q);

#endif
