/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "timeline.h"

#include "chart.h"
#include "tools/common/fail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SPANS = 2048 /* so at least one to a pixel */, LABEL_SIZE = 32, DATES = 6 };

typedef struct {
    double low[TIMELINE_LINES], high[TIMELINE_LINES]; /* NaN if the line has nothing here */
    uint64_t label_time;
    char label[LABEL_SIZE];
} span;

struct timeline {
    uint64_t length, last; /* of a span; the latest time */
    span spans[SPANS];
};

static void clear(span *s)
{
    *s = (span){0};
    for (size_t line = 0; line < TIMELINE_LINES; line++)
        s->low[line] = s->high[line] = NAN;
}

timeline *timeline_create(void)
{
    timeline *t = allocate(1, sizeof *t);
    t->length = 1;
    for (size_t k = 0; k < SPANS; k++)
        clear(&t->spans[k]);
    return t;
}

static void widen(span *s, size_t line, double low, double high)
{
    s->low[line] = fmin(s->low[line], low);
    s->high[line] = fmax(s->high[line], high);
}

static span *span_at(timeline *t, uint64_t time)
{
    for (; time / t->length >= SPANS; t->length *= 2)
        for (size_t k = 1; k < SPANS; k++) {
            span *from = &t->spans[k], *into = &t->spans[k / 2];
            for (size_t line = 0; line < TIMELINE_LINES; line++)
                widen(into, line, from->low[line], from->high[line]);
            if (!*into->label) {
                memcpy(into->label, from->label, LABEL_SIZE);
                into->label_time = from->label_time;
            }
            clear(from);
        }
    t->last = time > t->last ? time : t->last;
    return &t->spans[time / t->length];
}

void timeline_add(timeline *t, size_t line, uint64_t time, double y)
{
    if (isfinite(y))
        widen(span_at(t, time), line, y, y);
}

void timeline_label(timeline *t, uint64_t time, const char *label)
{
    span *s = span_at(t, time);
    snprintf(s->label, LABEL_SIZE, "%s", label);
    s->label_time = time;
}

/* A line's points, in order of time. Times are drawn as counts from 1. */
typedef struct {
    size_t count;
    double x[2 * SPANS], y[2 * SPANS];
} path;

static void trace(const timeline *t, size_t line, path *p)
{
    p->count = 0;
    for (size_t k = 0; k < SPANS; k++) {
        const double low = t->spans[k].low[line], high = t->spans[k].high[line];
        const bool falls = p->count && p->y[p->count - 1] > low / 2 + high / 2;
        for (int end = 0; !isnan(low) && end <= (low < high); end++) {
            p->x[p->count] = (double)t->length * ((double)k + 0.5) + 0.5;
            p->y[p->count++] = end == falls ? low : high;
        }
    }
}

static int by_size(const void *a, const void *b)
{
    const double x = fabs(*(const double *)a), y = fabs(*(const double *)b);
    return (x > y) - (x < y);
}

/* An axis for some lines. It is logarithmic if the first has extremes that would flatten it. */
static axis axis_for(const timeline *t, size_t first, size_t end, const char *title)
{
    axis a = {.least = NAN, .most = NAN, .title = title};
    path p = {0};
    for (size_t line = end; line-- > first;) {
        trace(t, line, &p);
        for (size_t i = 0; i < p.count; i++) {
            a.least = fmin(a.least, p.y[i]);
            a.most = fmax(a.most, p.y[i]);
        }
    }
    qsort(p.y, p.count, sizeof *p.y, by_size);
    a.unit = p.count ? fabs(p.y[p.count / 2]) : 0;
    if (first == TIMELINE_VALUES && a.unit > 0 && a.most - a.least > 100 * a.unit)
        a.kind = AXIS_SIGNED_LOG;
    return axis_padded(a);
}

/* A few dates, well apart. Returns how many. */
static size_t choose_dates(const timeline *t, tick dates[DATES])
{
    size_t count = 0;
    const double gap = (double)t->last / DATES;
    for (const span *s = t->spans; s < t->spans + SPANS && count < DATES; s++) {
        const double at = (double)s->label_time + 1;
        if (*s->label && (count == 0 || at >= dates[count - 1].at + gap) &&
            at < (double)t->last - gap / 3)
            dates[count++] = (tick){at, s->label};
    }
    return count;
}

static void draw_line(const chart *c, const timeline *t, size_t line, const char *style)
{
    path p;
    trace(t, line, &p);
    if (line == TIMELINE_HITS || p.count == 1)
        for (size_t i = 0; i < p.count; i++)
            chart_dot(c, line == TIMELINE_HITS ? "hit" : "dot", p.x[i], p.y[i]);
    else
        chart_curve(c, style, p.count, p.x, p.y);
}

void timeline_draw(FILE *out, double top, const timeline *t, const options *given,
                   const char *const *tracks)
{
    static const char *const styles[MAX_QUANTILES] = {"line", "line2", "line3"};
    const size_t quantiles = given->risk_count < MAX_QUANTILES ? given->risk_count : MAX_QUANTILES;
    char text[64] = "value";
    if (given->horizon > 1)
        snprintf(text, sizeof text, "sum of %zu values", given->horizon);
    tick dates[DATES];
    const size_t dated = choose_dates(t, dates);
    const double margin = 0.005 * (double)t->last;
    chart c = {out,
               SVG_LEFT,
               top + 25,
               SVG_WIDTH - SVG_LEFT - SVG_RIGHT,
               TIMELINE_HEIGHT - 60,
               {AXIS_LINEAR, -margin, (double)(t->last + t->length) + margin, 0, "",
                dated ? dates : NULL, dated},
               axis_for(t, TIMELINE_VALUES, TIMELINE_TRACKS, text),
               quantiles ? "Forecast quantiles" : "Data"};
    chart_begin(&c);
    draw_line(&c, t, TIMELINE_VALUES, "series");
    for (size_t k = 0; k < quantiles; k++)
        draw_line(&c, t, TIMELINE_QUANTILES + k, styles[k]);
    draw_line(&c, t, TIMELINE_HITS, "hit");
    chart_end(&c);
    double x = SVG_LEFT + 165;
    for (size_t k = 0; k < quantiles; k++) {
        snprintf(text, sizeof text, "%s %g%%", end_names[options_tail(given)],
                 100 * given->risks[k]);
        x = svg_key(out, x, c.top - 8, styles[k], text);
    }
    if (quantiles) {
        snprintf(text, sizeof text, "hit at %g%%", 100 * given->risks[0]);
        svg_key(out, x, c.top - 8, "hit", text);
    }

    c.height = TRACK_HEIGHT - 55;
    for (size_t k = 0; tracks && k < MAX_TRACKS && tracks[k]; k++) {
        c.top = top + 25 + TIMELINE_HEIGHT + TRACK_HEIGHT * (double)k;
        c.y = axis_for(t, TIMELINE_TRACKS + k, TIMELINE_TRACKS + k + 1, "");
        c.title = tracks[k];
        chart_begin(&c);
        draw_line(&c, t, TIMELINE_TRACKS + k, "line");
        chart_end(&c);
    }
}
