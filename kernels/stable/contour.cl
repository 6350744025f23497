/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Integrals of exp(E(z)) along the legs of a path: a ray from 0, and a curve from a saddle.
 *
 * With z = i t, the inversion of the characteristic function reads
 *     pdf = Im Int exp(E) dz / pi,   sf = (arg z at 0 + Im Int exp(E) dz / z) / pi,
 * along any path from 0 into the valley of E. The derivatives of E in x, alpha and beta are sums of
 * Z, B and dB/d eps, so three more moments give a whole gradient. */

/* Order j is the integral with the factor z^j / z: the tail, the density, and then the density's
 * derivatives in -x. A caller sets the bit of each order whose derivatives in alpha and beta it
 * needs, and gets the next order's value with them. Orders 0 and 1 always come. */
enum {
    WANT_VALUES = 0,
    WANT_TAIL_GRADIENT = 1 << 0,
    WANT_GRADIENT = 1 << 1,
    WANT_SLOPE_GRADIENT = 1 << 2,
    WANT_CURVATURE_GRADIENT = 1 << 3,
    ORDERS = 4,
    ANY_GRADIENT = (1 << ORDERS) - 1,
    WANT_SLOPE = 1 << ORDERS, /* the value of order 2 alone */
    WANT_CURVATURE = 3 << ORDERS
};

FUNCTION int wants_gradient(int want, int order)
{
    return want >> order & 1;
}

FUNCTION int wants_value(int want, int order)
{
    return order < 2 || wants_gradient(want, order - 1) || want >> (ORDERS + order - 2) & 1;
}

/* Int exp(E) Z^j dZ / Z times Z, B and dB/d eps, for each order j. */
typedef struct {
    real tail; /* Im Int exp(E) dZ / Z */
    cplx linear[ORDERS], bend[ORDERS], rate[ORDERS];
} moments;

FUNCTION moments no_moments(void)
{
    moments m;
    m.tail = splat(0);
    UNROLL
    for (int j = 0; j < ORDERS; j++)
        m.linear[j] = m.bend[j] = m.rate[j] = c_real(splat(0));
    return m;
}

typedef struct {
    real z, bend, rate;
} ray_node;

/* bend_at() for the real w = -s / max(alpha, 1). The lesser of Z and Z^alpha is then `decay`,
 * which is exp(-s). */
FUNCTION ray_node ray_node_at(const exponent *e, real inverse_eps, real w, real decay)
{
    const mask above = e->alpha > 1;
    const real other = exp(w * fmin(e->alpha, 1)), x = e->eps * w;
    const real z = pick(above, other, decay), power = pick(above, decay, other);
    const real square = x * x;
    const mask near = needs_series(e->eps, square);
    ray_node node = {z, (power - z) * inverse_eps, splat(0)};
    node.rate = (power * w - node.bend) * inverse_eps;
    if (any_lane(near)) {
        real even = splat(exp_series[SERIES_TERMS - 1]), odd = splat(exp_series[SERIES_TERMS - 2]);
        UNROLL
        for (int k = SERIES_TERMS - 3; k > 0; k -= 2) {
            even = MAD(even, square, splat(exp_series[k]));
            odd = MAD(odd, square, splat(exp_series[k - 1]));
        }
        const real second = MAD(MAD(even, x, odd), x, splat(exp_series[0]));
        const real first = MAD(x, second, splat(1));
        node.bend = pick(near, z * w * first, node.bend);
        node.rate = pick(near, z * w * w * (first - second), node.rate);
    }
    return node;
}

/* A number for each lane at each of LANES nodes. If the lanes share alpha they share these too, and
 * at[0] has them all. */
typedef struct {
    real at[LANES];
} per_node;

#define VECTORS_IN_USE (1 + !shared * (LANES - 1))
#define AT_NODE(numbers, i) (shared ? lane_of((numbers).at[0], i) : (numbers).at[i])

FUNCTION per_node product(int shared, const per_node *a, const per_node *b)
{
    per_node c;
    for (int i = 0; i < VECTORS_IN_USE; i++)
        c.at[i] = a->at[i] * b->at[i];
    return c;
}

FUNCTION cplx add_nodes(int shared, const cplx height[LANES], per_node weight, cplx sum)
{
    UNROLL
    for (int i = 0; i < LANES; i++)
        sum = c_scale_add(height[i], AT_NODE(weight, i), sum);
    return sum;
}

/* Adds the ray Z = exp(-s), s > 0, by one of the rules in rules.cl. Nodes go through each step
 * LANES at a time, so that their chains of work overlap. */
FUNCTION void add_ray(const exponent *e, const frame *f, int first, int last, real use, int shared,
                      int want, moments *m)
{
    const real stretch = 1 / fmax(e->alpha, 1), inverse_eps = 1 / e->eps;
    for (int k = first; k < last; k += LANES) {
        per_node z, bend, rate, weight;
        for (int i = 0; i < VECTORS_IN_USE; i++) {
#define RULE(column) (shared ? lanes_from((column) + k) : splat((column)[k + i]))
            const ray_node node =
                ray_node_at(e, inverse_eps, -RULE(ray_nodes) * stretch, RULE(ray_decays));
            z.at[i] = node.z, bend.at[i] = node.bend, rate.at[i] = node.rate;
            weight.at[i] = RULE(ray_weights) * (stretch * use);
        }
        real size[LANES];
        for (int i = 0; i < LANES; i++)
            size[i] = exp(MAD(f->p.re, AT_NODE(z, i), f->q.re * AT_NODE(bend, i)));
        cplx height[LANES];
        for (int i = 0; i < LANES; i++) {
            const real angle = MAD(f->p.im, AT_NODE(z, i), f->q.im * AT_NODE(bend, i));
            height[i] = c_scale(c_turn(angle), size[i]);
            m->tail = MAD(height[i].im, AT_NODE(weight, i), m->tail);
        }
        UNROLL
        for (int j = 0; j < ORDERS; j++) {
            if (wants_gradient(want, j)) {
                m->bend[j] = add_nodes(shared, height, product(shared, &weight, &bend), m->bend[j]);
                m->rate[j] = add_nodes(shared, height, product(shared, &weight, &rate), m->rate[j]);
            }
            if (wants_value(want, j + 1)) {
                weight = product(shared, &weight, &z);
                m->linear[j] = add_nodes(shared, height, weight, m->linear[j]);
            }
        }
    }
}

/* Whether a lane takes the rules of this class. */
FUNCTION mask in_class(const exponent *e, int rule)
{
    return (e->alpha < rule_alpha[rule]) & (e->alpha >= rule_alpha[rule + 1]);
}

/* The straight path from 0 to z_r. */
FUNCTION moments along_ray(const exponent *e, const frame *f, int want)
{
    moments m = no_moments();
    for (int rule = 0; rule < RULE_CLASSES; rule++) {
        const mask use = in_class(e, rule);
        if (!any_lane(use))
            continue;
        const int first = ray_first[rule], last = ray_first[rule + 1];
        if (LANES > 1 && !any_lane(e->alpha != lane_of(e->alpha, 0)))
            add_ray(e, f, first, last, splat(1), 1, want, &m);
        else
            add_ray(e, f, first, last, pick(use, 1, 0), 0, want, &m);
    }
    m.tail += f->w.im;
    return m;
}

/* A node of the path past a saddle: log Z, and dZ / Z with its weight. */
typedef struct {
    cplx w, step, z, bend, rate;
} saddle_node;

/* How many of them go through each step together. Every rule's count is a multiple of 4. */
enum { SADDLE_BATCH = LANES > 1 ? 4 : 1 };

FUNCTION void add_saddle_node(const saddle_node *node, cplx height, int want, moments *m)
{
    cplx term = c_mul(height, node->step);
    m->tail += term.im;
    UNROLL
    for (int j = 0; j < ORDERS; j++) {
        if (wants_gradient(want, j)) {
            m->bend[j] = c_mul_add(term, node->bend, m->bend[j]);
            m->rate[j] = c_mul_add(term, node->rate, m->rate[j]);
        }
        if (wants_value(want, j + 1)) {
            term = c_mul(term, node->z);
            m->linear[j] = c_add(m->linear[j], term);
        }
    }
}

/* The path Z = (1 + i sinh t)^k from a saddle on the real axis, where E = -depth. It is the
 * steepest path for alpha = 2 and 1/2, and osculates it between. Along it E falls by at least depth
 * min(alpha / (1 - alpha), 1) sinh^2 t, and it ends once that is 42, which leaves 6e-19. The
 * moments are divided by exp(-depth). */
FUNCTION moments past_saddle(const exponent *e, cplx p, cplx q, mask active, int want)
{
    const real k = fmin(3 / (1 + e->alpha), 2), depth = -p.re;
    const real reach = sqrt(42 / (depth * fmin(e->alpha / fmax(-e->eps, 0.01), 1)));
    const real length = quick_log(reach + sqrt(MAD(reach, reach, splat(1))));
    moments m = no_moments();
    for (int rule = 0; rule < RULE_CLASSES; rule++) {
        const mask use = active & in_class(e, rule);
        if (!any_lane(use))
            continue;
        for (int first = saddle_first[rule]; first < saddle_first[rule + 1];
             first += SADDLE_BATCH) {
            saddle_node node[SADDLE_BATCH];
            for (int i = 0; i < SADDLE_BATCH; i++) {
                const real grow = exp(length * saddle_nodes[first + i]), shrink = 0.5 / grow;
                const real y = 0.5 * grow - shrink, modulus = 0.5 * grow + shrink;
                const real weight = pick(use, saddle_weights[first + i] * length * k / modulus, 0);
                node[i].w = c_make(modulus, y);
                node[i].step = c_make(y * weight, weight);
            }
            for (int i = 0; i < SADDLE_BATCH; i++)
                node[i].w.re = k * quick_log(node[i].w.re);
            for (int i = 0; i < SADDLE_BATCH; i++)
                node[i].w.im = k * atan(node[i].w.im);
            for (int i = 0; i < SADDLE_BATCH; i++) {
                const cplx w = node[i].w, z = node[i].z = c_exp(w);
                const mask far = invert(needs_series(e->eps, c_norm(c_scale(w, e->eps))));
                const cplx power = any_lane(far) ? c_exp(c_scale(w, e->alpha)) : z;
                bend_at(e->eps, w, z, power, &node[i].bend, &node[i].rate);
            }
            cplx height[SADDLE_BATCH];
            for (int i = 0; i < SADDLE_BATCH; i++)
                height[i] =
                    c_exp(c_mul_add(p, node[i].z, c_mul_add(q, node[i].bend, c_real(depth))));
            for (int i = 0; i < SADDLE_BATCH; i++)
                add_saddle_node(&node[i], height[i], want, &m);
        }
    }
    return m;
}

FUNCTION cplx changed_integral(const change *by, const moments *m, int order)
{
    return c_mul_add(by->p, m->linear[order],
                     c_mul_add(by->q, m->bend[order], c_mul(by->r, m->rate[order])));
}

/* A leg of the path's share of pi times each order j, and of its derivatives, over |z_r|^j. */
typedef struct {
    real value[ORDERS + 1], d_alpha[ORDERS], d_beta[ORDERS];
} leg;

FUNCTION leg no_leg(void)
{
    leg s;
    s.value[0] = splat(0);
    UNROLL
    for (int j = 0; j < ORDERS; j++)
        s.value[j + 1] = s.d_alpha[j] = s.d_beta[j] = splat(0);
    return s;
}

OUTLINED leg finish_leg(const exponent *e, const frame *f, const moments *m, int want)
{
    leg s = no_leg();
    cplx turn[ORDERS + 1]; /* the direction of z_r^j */
    turn[0] = c_real(splat(1));
    s.value[0] = m->tail;
    UNROLL
    for (int j = 0; j < ORDERS; j++) {
        turn[j + 1] = c_mul(turn[j], f->turn);
        s.value[j + 1] = c_mul(turn[j + 1], m->linear[j]).im;
    }
    if (want & ANY_GRADIENT) {
        const change alpha = change_with_alpha(e, f), beta = change_with_beta(e, f);
        UNROLL
        for (int j = 0; j < ORDERS; j++) {
            if (wants_gradient(want, j)) {
                s.d_alpha[j] = c_mul(turn[j], changed_integral(&alpha, m, j)).im;
                s.d_beta[j] = c_mul(turn[j], changed_integral(&beta, m, j)).im;
            }
        }
    }
    return s;
}
