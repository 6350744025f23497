/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Chebyshev polynomials at the 8 zeros of T_8, t_j = cos(pi (2 j + 1) / 16). It follows real.cl. */

CONSTANT double quarter_turn[9] = {1,
                                   0.98078528040323044913,
                                   0.92387953251128675613,
                                   0.83146961230254523708,
                                   0.70710678118654752440,
                                   0.55557023301960222474,
                                   0.38268343236508977173,
                                   0.19509032201612826785,
                                   0};

/* cos(pi i / 16). */
FUNCTION double cos16(unsigned i)
{
    const unsigned turn = i % 32, angle = turn > 16 ? 32 - turn : turn;
    return angle > 8 ? -quarter_turn[16 - angle] : quarter_turn[angle];
}

/* T_k(t_j). */
FUNCTION double chebyshev(unsigned k, unsigned j)
{
    return cos16(k * (2 * j + 1));
}

/* T_k'(t_j) = k sin(k angle) / sin(angle). */
FUNCTION double chebyshev_slope(unsigned k, unsigned j)
{
    return k * cos16(k * (2 * j + 1) + 24) / cos16(2 * j + 25);
}

/* The share of the value at t_j in the coefficient of T_k in the interpolating polynomial. */
FUNCTION double chebyshev_share(unsigned k, unsigned j)
{
    return chebyshev(k, j) * (k == 0 ? 0.125 : 0.25);
}
