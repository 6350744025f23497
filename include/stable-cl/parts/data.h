/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Part of stable.h: include that. */

/*** Checking data
 *
 * A fit takes any numbers for independent draws from one law. This call looks for the usual signs
 * that they are something else, so that a program can refuse them or warn. */

/** A sign that numbers are not a sample. */
typedef enum {
    STABLE_DATA_PRICES = 1,       /* neighbours follow each other; sorted data does not count */
    STABLE_DATA_MISSING_CODE = 2, /* an extreme, such as -99.99, seems to mark missing values */
    STABLE_DATA_CLIPPED = 4,      /* values pile up on an extreme, as at an instrument's limit */
    STABLE_DATA_SIGN_MAX_ENUM = 0x7fffffff
} stable_data_sign;

/** What stable_data_check() found. It needs no initialization. */
typedef struct {
    double low, high;               /* each extreme that looks like a code or a limit; else NaN */
    uint64_t low_count, high_count; /* how often it occurs; else 0 */
    uint32_t signs;                 /* stable_data_sign bits; 0 if the numbers pass as a sample */
    char message[316];              /* what was seen, without a remedy; else empty */
    uint64_t reserved[8];
} stable_data_finding;

/** Looks at n finite values, in their order. Finding a sign is no failure. Fewer than 1 in 1,000
 * stable, one-sided, rounded or GARCH series show one. The time is that of a few passes over the
 * data, and nothing is allocated. */
STABLE_API stable_status stable_data_check(size_t n, const double *data,
                                           stable_data_finding *finding);
