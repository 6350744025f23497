/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Made by data/make_elementary.py. The constant comes first. */
/* clang-format off */
/* (exp(r) - 1 - r) / r^2, to 1e-16 from -0.347 to 0.347 */
static const double exp_terms[10] = {
    0x1.0000000000001p-1, 0x1.5555555555556p-3, 0x1.5555555553d68p-5,
    0x1.11111111109b5p-7, 0x1.6c16c17889ef1p-10, 0x1.a01a01a7c2efep-13,
    0x1.a019b9149a41cp-16, 0x1.71de0db2f6b19p-19, 0x1.28917c89a43a7p-22,
    0x1.af389ecfc4b9cp-26,
};
/* (sin(r) - r) / r^3, of r^2, to 2e-17 from 0.000 to 0.617 */
static const double sin_terms[6] = {
    -0x1.5555555555555p-3, 0x1.1111111110bb2p-7, -0x1.a01a019e83aaep-13,
    0x1.71de37968a100p-19, -0x1.ae600b02b6262p-26, 0x1.5e0b19f8b1451p-33,
};
/* (cos(r) - 1 + r^2 / 2) / r^4, of r^2, to 1e-18 from 0.000 to 0.617 */
static const double cos_terms[6] = {
    0x1.5555555555555p-5, -0x1.6c16c16c16967p-10, 0x1.a01a019f4eb01p-16,
    -0x1.27e4fa17da09ep-22, 0x1.1eeb68e93b64cp-29, -0x1.907da367a37cbp-37,
};
/* (2 atanh(r) - 2 r) / r^3, of r^2, to 3e-17 from 0.000 to 0.040 */
static const double log_terms[8] = {
    0x1.5555555555555p-1, 0x1.9999999999f17p-2, 0x1.24924923de6edp-2,
    0x1.c71c72df580fcp-3, 0x1.745cac43cc003p-3, 0x1.3b29d0452d426p-3,
    0x1.0e8c55b42945fp-3, 0x1.169c38cc826bep-3,
};
/* (atan(r) - r) / r^3, of r^2, to 1e-18 from 0.000 to 0.172 */
static const double atan_terms[12] = {
    -0x1.5555555555555p-2, 0x1.9999999999953p-3, -0x1.249249248d7eep-3,
    0x1.c71c71c304b68p-4, -0x1.745d165df3f95p-4, 0x1.3b1392d9e785cp-4,
    -0x1.110e880a7a521p-4, 0x1.e19a13b9fc6dfp-5, -0x1.ac7a938b69c93p-5,
    0x1.74ddd408bb4c1p-5, -0x1.1b33b923aa954p-5, 0x1.0ad36a455cafbp-6,
};
/* clang-format on */
