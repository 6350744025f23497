/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The caller's side of stable_opencl.h, for tests and the benchmark. These exit on failure. */
#ifndef STABLE_TESTS_OPENCL_QUEUE_H
#define STABLE_TESTS_OPENCL_QUEUE_H

#include <stable-cl/stable_opencl.h>

void must_cl(cl_int error);
void must(stable_status status);

/* The device that stable_ctx_choose_device() takes `name` for. */
cl_device_id find_device(const char *name);

/* A queue in a context of its own, or NULL if the device refuses the properties. */
cl_command_queue new_queue(cl_device_id device, cl_command_queue_properties properties);

/* Releases that queue and its context. */
void free_queue(cl_command_queue queue);

cl_context context_of(cl_command_queue queue);

/* `contents` may be NULL. */
cl_mem new_buffer(cl_command_queue queue, size_t bytes, const void *contents);

/* Reads from the buffer's start, after `event`, which it releases; that may be NULL. */
void read_buffer(cl_command_queue queue, cl_mem buffer, size_t bytes, void *host, cl_event event);

#endif
