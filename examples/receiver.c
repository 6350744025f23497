/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A receiver's log-likelihood ratios for QPSK in impulsive complex noise.
 *
 *     cc receiver.c $(pkg-config --cflags --libs stable-cl) -lm -o receiver
 *
 * The noise is the isotropic law with d = 2: a complex double is one point. Each bit is sent three
 * times, and decided by the sum of its ratios. A receiver that takes the noise for Gaussian trusts
 * a large value most, just when it is likely an impulse. */
#include <complex.h>
#include <math.h>
#include <stable-cl/stable.h>
#include <stdio.h>
#include <stdlib.h>

enum { SYMBOLS = 20000, COPIES = 3, N = SYMBOLS * COPIES };

/* Bit 0 of the index is the sign of the real part, and bit 1 that of the imaginary part. */
static const double complex qpsk[4] = {1 + I, -1 + I, 1 - I, -1 - I};

static void check(stable_status status)
{
    if (status != STABLE_OK) {
        (void)fprintf(stderr, "%s\n", stable_last_error());
        exit(1);
    }
}

static stable_elliptical *noise_law(stable_ctx *ctx, double alpha, double scale)
{
    const double shape[4] = {scale * scale, 0, 0, scale * scale};
    stable_elliptical *law;
    check(stable_elliptical_create(ctx, alpha, 2, NULL, shape, &law));
    return law;
}

static double log_sum(double a, double b)
{
    return fmax(a, b) + log1p(exp(-fabs(a - b)));
}

/* ratios[i][b] = log P(received[i] | bit b is 0) - log P(received[i] | bit b is 1) */
static void find_ratios(const stable_elliptical *noise, const double complex *received,
                        double ratios[N][2])
{
    static double complex residuals[N];
    static double logpdf[4][N];
    for (int s = 0; s < 4; s++) {
        for (int i = 0; i < N; i++)
            residuals[i] = received[i] - qpsk[s];
        check(stable_elliptical_logpdf(noise, N, (const double *)residuals, logpdf[s]));
    }
    for (int i = 0; i < N; i++) {
        ratios[i][0] = log_sum(logpdf[0][i], logpdf[2][i]) - log_sum(logpdf[1][i], logpdf[3][i]);
        ratios[i][1] = log_sum(logpdf[0][i], logpdf[1][i]) - log_sum(logpdf[2][i], logpdf[3][i]);
    }
}

/* The kth symbol sent is k % 4. */
static void decode(const char *name, const stable_elliptical *noise, const double complex *received)
{
    static double ratios[N][2];
    find_ratios(noise, received, ratios);
    int errors = 0;
    for (int k = 0; k < SYMBOLS; k++) {
        for (int b = 0; b < 2; b++) {
            double sum = 0;
            for (int copy = 0; copy < COPIES; copy++)
                sum += ratios[k * COPIES + copy][b];
            errors += (sum < 0) != (k % 4 >> b & 1);
        }
    }
    printf("%-8s receiver: bit error rate %.5f; first ratios %8.3f %8.3f\n", name,
           errors / (2.0 * SYMBOLS), ratios[0][0], ratios[0][1]);
}

int main(void)
{
    static double complex received[N];
    stable_ctx *ctx;
    check(stable_ctx_create(&ctx));
    stable_elliptical *impulsive = noise_law(ctx, 1.3, 0.25), *gaussian = noise_law(ctx, 2, 0.25);
    check(stable_elliptical_sample(impulsive, 1, 0, N, (double *)received));
    for (int i = 0; i < N; i++)
        received[i] += qpsk[i / COPIES % 4];

    decode("stable", impulsive, received);
    decode("Gaussian", gaussian, received);
    stable_elliptical_destroy(impulsive);
    stable_elliptical_destroy(gaussian);
    stable_ctx_destroy(ctx);
    return 0;
}
