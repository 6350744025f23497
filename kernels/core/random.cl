/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Random bits: Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011). */

/* Each 32-bit value is the low half of a word, whose high half is ignored. */
FUNCTION void philox(word counter[4], word key0, word key1)
{
    UNROLL
    for (int i = 0; i < 10; i++) {
        const word first = mul_wide(counter[0], 0xD2511F53U);
        const word second = mul_wide(counter[2], 0xCD9E8D57U);
        counter[0] = (second >> 32) ^ counter[1] ^ key0;
        counter[1] = second;
        counter[2] = (first >> 32) ^ counter[3] ^ key1;
        counter[3] = first;
        key0 += 0x9E3779B9U;
        key1 += 0xBB67AE85U;
    }
}

/* The 128 bits at place `index` of stream `seed`. The counter is (index, 0) and the key is `seed`,
 * low words first. */
FUNCTION void random_words(word seed, word index, word words[2])
{
    word counter[4] = {index, index >> 32, index & 0, index & 0};
    philox(counter, seed, seed >> 32);
    words[0] = (counter[0] << 32) | (counter[1] & 0xffffffffU);
    words[1] = (counter[2] << 32) | (counter[3] & 0xffffffffU);
}
