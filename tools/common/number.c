/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Both directions take one product with a power of ten in long double, whose 11 or more spare bits
 * settle nearly every case. The C library takes the rest. */
#include "config.h"

#include "number.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPARE_BITS (LDBL_MANT_DIG >= 64)
#define TEN_TO_16 UINT64_C(10000000000000000)

enum { MAX_POWER = 280, MAX_DIGITS = 19 }; /* no product leaves the normal doubles */

/* Correctly rounded. */
static long double power_of_ten(int exponent)
{
    static long double table[2 * MAX_POWER + 1];
    long double *entry = &table[exponent + MAX_POWER];
    if (*entry == 0) {
        char text[16];
        snprintf(text, sizeof text, "1e%d", exponent);
        *entry = strtold(text, NULL);
    }
    return *entry;
}

/* Rounds digits * 10^exponent. The product is off by at most 2^-63 of itself, so the result is
 * sure if both ends of twice that range round alike. */
static bool compose(uint64_t digits, int exponent, double *value)
{
    if (!SPARE_BITS || abs(exponent) > MAX_POWER)
        return false;
    const long double product = (long double)digits * power_of_ten(exponent);
    const long double doubt = product * 0x1p-62L;
    *value = (double)(product - doubt);
    return *value == (double)(product + doubt);
}

static const char *add_digits(const char *text, uint64_t *digits)
{
    uint64_t sum = *digits;
    for (; *text >= '0' && *text <= '9'; text++)
        sum = sum * 10 + (uint64_t)(*text - '0');
    *digits = sum;
    return text;
}

static bool parse_short_decimal(const char *text, double *value)
{
    const bool negative = *text == '-';
    const char *start = text + (negative || *text == '+');
    uint64_t digits = 0;
    const char *end = add_digits(start, &digits);
    long count = end - start, exponent = 0;
    if (*end == '.') {
        const char *fraction = end + 1;
        end = add_digits(fraction, &digits);
        count += end - fraction;
        exponent = fraction - end;
    }
    if (count == 0 || count > MAX_POWER)
        return false;
    for (; count > MAX_DIGITS && (*start == '0' || *start == '.'); start++)
        count -= *start == '0';
    if (*end == 'e' || *end == 'E') {
        const char *first = end + 1 + (end[1] == '-' || end[1] == '+');
        uint64_t power = 0;
        end = add_digits(first, &power);
        if (end == first || end - first > 3)
            return false;
        exponent += first[-1] == '-' ? -(long)power : (long)power;
    }
    if (*end || count > MAX_DIGITS || !compose(digits, (int)exponent, value))
        return false;
    *value *= 1 - 2 * negative; /* signs are random, so a branch would be costly */
    return true;
}

bool number_parse(const char *text, double *value)
{
    if (parse_short_decimal(text, value))
        return true;
    char *end;
    *value = strtod(text, &end);
    return end != text && !*end;
}

static void write_eight_digits(char *out, uint32_t digits)
{
#define TENS(t) t "0" t "1" t "2" t "3" t "4" t "5" t "6" t "7" t "8" t "9"
    static const char pairs[] = TENS("0") TENS("1") TENS("2") TENS("3") TENS("4") TENS("5")
        TENS("6") TENS("7") TENS("8") TENS("9");
    const uint32_t high = digits / 10000, low = digits % 10000;
    memcpy(out, pairs + 2 * (high / 100), 2);
    memcpy(out + 2, pairs + 2 * (high % 100), 2);
    memcpy(out + 4, pairs + 2 * (low / 100), 2);
    memcpy(out + 6, pairs + 2 * (low % 100), 2);
}

/* Writes 17 digits, of which the first has the weight 10^exponent. */
static char *write_digits(char *out, uint64_t digits, int exponent)
{
    char text[2 * 17] = {(char)('0' + digits / TEN_TO_16)};
    write_eight_digits(text + 1, (uint32_t)(digits % TEN_TO_16 / 100000000));
    write_eight_digits(text + 9, (uint32_t)(digits % 100000000));

    const bool scientific = exponent < -4 || exponent >= 17;
    if (!scientific && exponent < 0) {
        memset(out, '0', 5);
        out[1] = '.';
        memcpy(out + 1 - exponent, text, 17);
        out += 18 - exponent;
    } else {
        const int whole = scientific ? 1 : exponent + 1;
        memcpy(out, text, 17);
        out[whole] = '.';
        memcpy(out + whole + 1, text + whole, 17);
        out += 18;
    }
    while (out[-1] == '0')
        out--;
    out -= out[-1] == '.';
    if (scientific) {
        const int size = abs(exponent);
        *out++ = 'e';
        *out++ = exponent < 0 ? '-' : '+';
        if (size >= 100)
            *out++ = (char)('0' + size / 100);
        *out++ = (char)('0' + size / 10 % 10);
        *out++ = (char)('0' + size % 10);
    }
    *out = '\0';
    return out;
}

char *number_format(char *out, double value)
{
    const double size = fabs(value);
    if (isnan(value))
        return stpcpy(out, "nan");
    if (size == 0)
        return stpcpy(out, signbit(value) ? "-0" : "0");
    if (!SPARE_BITS || size < 1e-260 || size > 1e260) {
        int length = snprintf(out, NUMBER_SIZE, "%.15g", value);
        if (strtod(out, NULL) != value)
            length = snprintf(out, NUMBER_SIZE, "%.17g", value);
        return out + length;
    }

    /* 78913 / 2^18 is log10(2). */
    int exponent = (ilogb(size) * 78913 + (400 << 18)) / (1 << 18) - 400;
    exponent += size >= power_of_ten(exponent + 1);
    /* Off by under 0.52 in the last place, where the next double is at least 1.11 away. */
    uint64_t digits = (uint64_t)llrintl(size * power_of_ten(16 - exponent));

    /* Half the gap between doubles is at most 11.2 in that place. */
    const uint64_t shorter = (digits + 12) / 100;
    double back;
    if ((digits + 12) % 100 <= 24 && compose(shorter, exponent - 14, &back) && back == size)
        digits = shorter * 100;
    if (digits >= 10 * TEN_TO_16) {
        digits /= 10;
        exponent++;
    }
    *out = '-';
    return write_digits(out + (value < 0), digits, exponent);
}
