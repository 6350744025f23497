/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The studies of regression and GARCH that docs/models.md reports, on one thread.
 *
 *   model-study [times|regressions|garch|coverage|forecasts [SERIES [FIRST]]] */
#include "config.h"

#include "common.h"
#include "model-cases.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

static stable_ctx *ctx;
static gsl_rng *rng;
static int series = 500, first;

static double cpu(void)
{
    return seconds(CLOCK_THREAD_CPUTIME_ID);
}

static double between(double low, double high)
{
    return gsl_ran_flat(rng, low, high);
}

static size_t below(size_t count)
{
    return gsl_rng_uniform_int(rng, count);
}

/*** Many starts */

static void any_regression(model_case *c)
{
    const size_t n = (size_t)exp(between(log(100), log(2000))), regressors = 1 + below(5);
    const double alpha = between(0.6, 2), beta = between(-1, 1);
    regression_case(c, ctx, rng, n, regressors, alpha, beta, true);
    /* In every fourth, up to a tenth of the rows are wrong, and lie far out. */
    const size_t wrong = below(4) ? 0 : 1 + below(n / 10);
    const double far = exp(between(1, 6));
    for (size_t t = 0; t < wrong; t++)
        c->x[t * regressors] = far + between(-1, 1);
}

static void any_garch(model_case *c)
{
    static const size_t orders[][2] = {{0, 0}, {0, 0}, {0, 0}, {1, 0}, {0, 1}, {1, 1}, {2, 0}};
    const size_t *order = orders[below(7)], a = 4 + order[0] + order[1];
    const size_t n = (size_t)exp(between(log(250), log(3000)));
    double truth[MOST_PARAMS] = {0};
    truth[0] = between(1.2, 2), truth[1] = between(-0.9, 0.9), truth[3] = between(-0.2, 0.2);
    for (size_t i = 4; i < a; i++)
        truth[i] = between(-0.9, 0.9) / (order[0] > 1 ? 2 : 1);
    const double forgetting = exp(between(log(0.04), log(0.6))), share = between(0.1, 0.9);
    const double mean_size = M_2_PI * tgamma(1 - 1 / truth[0]); /* of z, if beta is 0 */
    truth[a] = share * forgetting / mean_size, truth[a + 1] = 1 - forgetting;
    truth[a + 2] = between(-1, 1);
    const size_t kind = below(a > 4 ? 3 : 2);
    truth[2] = kind == STABLE_GARCH_CONSTANT ? 1 : (1 - share) * forgetting;
    garch_case(c, ctx, rng, n, order[0], order[1], (stable_garch_kind)kind, truth);
}

static void print_values(const char *label, const model_case *c, const double *v)
{
    printf("    %-6s", label);
    for (size_t i = 0; i < c->size; i++)
        printf(" %s %.4g", stable_model_name(c->model, i), v[i]);
    printf("\n");
}

static void many_starts(const char *name, void (*make)(model_case *))
{
    int failed = 0, beaten = 0;
    double time = 0;
    for (int k = first; k < first + series; k++) {
        gsl_rng_set(rng, 1 + (unsigned long)k);
        model_case c;
        make(&c);
        time -= cpu();
        const stable_status status = fit_case(&c);
        time += cpu();
        double best[MOST_PARAMS];
        const double gap = rival_search(&c, rng, 24, best) - c.fit.loglik;
        failed += status != STABLE_OK;
        beaten += gap > 1e-4;
        if (status != STABLE_OK || gap > 1e-4) {
            printf("  series %d, n = %zu: beaten by %.2g %s\n", k, c.n, gap, c.fit.message);
            print_values("truth", &c, c.truth);
            print_values("ours", &c, c.values);
            print_values("rival", &c, best);
        }
        free_case(&c);
    }
    printf("%s: of %d, %d failed and %d were beaten by over 1e-4; %.1f ms a fit\n", name, series,
           failed, beaten, 1e3 * time / series);
}

static void regressions(void)
{
    many_starts("regressions", any_regression);
}

static void garch(void)
{
    many_starts("GARCH", any_garch);
}

/*** Coverage and forecasts */

static const double usual[] = {1.75, -0.3, 0.04, 0.05, 0.5, -0.2, 0.08, 0.85, 0.4};

static void coverage(void)
{
    for (int kind = 0; kind < 5; kind++) {
        int covered[MOST_PARAMS] = {0};
        model_case c = {0};
        for (int k = 0; k < 2 * series; k++) {
            free_case(&c);
            if (kind < 3)
                regression_case(&c, ctx, rng, 2000, 3, kind ? 0.9 : 1.6, 0.3, kind == 2);
            else
                garch_case(&c, ctx, rng, 2000, 1, 1,
                           kind == 3 ? STABLE_GARCH_ASYMMETRIC : STABLE_GARCH_CONSTANT, usual);
            check(fit_case(&c));
            for (size_t i = 0; i < c.size; i++)
                covered[i] += fabs(c.values[i] - c.truth[i]) < 1.96 * c.errors[i];
        }
        printf("95%% intervals at alpha %g%s cover:", c.truth[0],
               kind == 2 ? ", with far regressors," : "");
        for (size_t i = 0; c.model && i < c.size; i++)
            printf(" %s %.1f", stable_model_name(c.model, i), 50.0 * covered[i] / series);
        printf("\n");
        free_case(&c);
    }
}

/* From fitted models, on what follows their data: each next value, and sums of 10. */
static void forecasts(void)
{
    enum { WINDOW = 2000, AFTER = 1000, HORIZON = 10, EVERY = 25 };
    const double p = 0.01;
    stable_backtest next, sums;
    check(stable_backtest_start(&next, STABLE_LOWER, p));
    check(stable_backtest_start(&sums, STABLE_LOWER, p));
    for (int k = 0; k < series; k++) {
        model_case c;
        garch_case(&c, ctx, rng, WINDOW + AFTER, 1, 1, STABLE_GARCH_ASYMMETRIC, usual);
        double quantiles[AFTER + 1], values[2 * MOST_PARAMS];
        check(stable_garch_roll(c.model, c.n, c.y, WINDOW, AFTER, STABLE_LOWER, 1, &p, NULL, values,
                                quantiles, NULL));
        check(stable_backtest_add(&next, AFTER, c.y + WINDOW, quantiles));
        for (size_t t = WINDOW; t < c.n; t += EVERY) {
            check(stable_garch_forecast(c.model, values, t, c.y, STABLE_FORECAST_SUM, HORIZON,
                                        10000, gsl_rng_get(rng), STABLE_LOWER, 1, &p, quantiles,
                                        NULL));
            double sum = 0;
            for (size_t h = 0; h < HORIZON; h++)
                sum += c.y[t + h];
            check(stable_backtest_add(&sums, 1, &sum, &quantiles[HORIZON - 1]));
        }
        free_case(&c);
    }
    printf("the 1%% quantile is exceeded by %.3f%% of %.0f next values, and %.2f%% of %.0f sums\n",
           (double)next.hits / next.expected, (double)next.forecasts,
           (double)sums.hits / sums.expected, (double)sums.forecasts);
}

/*** Times */

static double gaussian_time(void)
{
    double sum = 0;
    const double start = cpu();
    for (int i = 0; i < 200000; i++)
        sum += gsl_ran_gaussian_pdf(i * 1e-5, 1);
    return sum > 0 ? (cpu() - start) / 200000 : 0;
}

/* The least of several times, in G. Each fit has a new context, and so finds no table. */
static double time_fit(const char *name, model_case *c, stable_garch_kind kind)
{
    double least = HUGE_VAL, gaussian = HUGE_VAL;
    const double end = cpu() + 0.3;
    for (int k = 0; k < 2 || cpu() < end; k++) {
        stable_ctx *fresh;
        check(stable_ctx_create(&fresh));
        check(stable_ctx_set_threads(fresh, 1));
        stable_model_destroy(c->model);
        check(c->is_regression
                  ? stable_regression_create(fresh, c->regressors, NULL, STABLE_S0, &c->model)
                  : stable_garch_create(fresh, c->ar, c->ma, kind, &c->model));
        stable_ctx_destroy(fresh);
        gaussian = fmin(gaussian, gaussian_time());
        const double start = cpu();
        check(fit_case(c));
        least = fmin(least, cpu() - start);
    }
    printf("%-36s n = %7zu %9.2f ms %11.0f G %4d steps  log L %.6f\n", name, c->n, 1e3 * least,
           least / gaussian, c->fit.steps, c->fit.loglik);
    return least;
}

static void times(void)
{
    enum { DAYS = 1859 };
    static double dax[DAYS], cac[DAYS];
    char line[512];
    const char *folder = getenv("STABLE_TEST_DATA");
    snprintf(line, sizeof line, "%s/eu-stocks.csv", folder ? folder : "data");
    FILE *file = fopen(line, "r");
    check(file && fgets(line, sizeof line, file) ? STABLE_OK : STABLE_ERR_DATA);
    double now[4], before[4] = {0};
    for (int t = -1; t < DAYS && fgets(line, sizeof line, file); t++) {
        char *next = line;
        for (int j = 0; j < 4; j++)
            now[j] = 100 * log(strtod(next + (j > 0), &next));
        if (t >= 0)
            dax[t] = now[0] - before[0], cac[t] = now[2] - before[2];
        memcpy(before, now, sizeof now);
    }
    fclose(file);
    model_case c = {.is_regression = true, .n = DAYS, .regressors = 1, .x = cac, .y = dax};
    time_fit("regression, DAX on CAC", &c, 0);
    c.is_regression = false;
    time_fit("GARCH, DAX", &c, STABLE_GARCH_SYMMETRIC);
    c.ar = 1;
    time_fit("asymmetric GARCH with AR(1), DAX", &c, STABLE_GARCH_ASYMMETRIC);
    stable_model_destroy(c.model);
    for (size_t n = 1000; n <= 1000000; n *= 10) {
        gsl_rng_set(rng, 1);
        regression_case(&c, ctx, rng, n, 3, 1.6, 0.3, false);
        time_fit("regression on 3", &c, 0);
        free_case(&c);
    }
    for (size_t n = 2000; n <= 20000; n *= 10) {
        gsl_rng_set(rng, 1);
        regression_case(&c, ctx, rng, n, 200, 1.6, 0.3, false);
        time_fit("regression on 200", &c, 0);
        free_case(&c);
    }
    for (size_t n = 1000; n <= 1000000; n *= 10) {
        garch_case(&c, ctx, rng, n, 0, 0, STABLE_GARCH_SYMMETRIC,
                   (double[]){1.75, -0.3, 0.04, 0.05, 0.08, 0.85});
        time_fit("GARCH", &c, STABLE_GARCH_SYMMETRIC);
        free_case(&c);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } studies[] = {{"times", times},
                   {"regressions", regressions},
                   {"garch", garch},
                   {"coverage", coverage},
                   {"forecasts", forecasts}};
    series = argc > 2 ? (int)strtol(argv[2], NULL, 10) : series;
    first = argc > 3 ? (int)strtol(argv[3], NULL, 10) : 0;
    setvbuf(stdout, NULL, _IOLBF, 0);
    check(stable_ctx_create(&ctx));
    check(stable_ctx_set_threads(ctx, 1));
    rng = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t k = 0; k < sizeof studies / sizeof *studies; k++) {
        gsl_rng_set(rng, 1);
        if (argc < 2 || strcmp(argv[1], studies[k].name) == 0)
            studies[k].run();
    }
    gsl_rng_free(rng);
    stable_ctx_destroy(ctx);
    return 0;
}
