#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# stable-cl fit on coarse data and near the bounds.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"
cp "$STABLE_TEST_DATA"/fits/*.txt .

# fits 'ALPHA BETA SCALE LOC' LOGLIK ARGUMENT...
fits() {
    law=$1 loglik=$2
    shift 2
    cl fit --json "$@" >out
    near "$(json out alpha beta scale loc)" "$law" 1e-3
    near "$(json out loglik)" "$loglik" 1e-8
}

fits '0.920131 0.98713 1.520195 0.271694' -2805.379216 two-clusters.txt
fits '1.374806 -0.071842 0.969507 -0.02223' -3846.433424 clipped.txt --clip -4,4
same "$(json out clip_lower clip_upper truncate_lower | tr '\n' ' ')" '-4 4 null '
fits '0.78149 0.143117 0.776171 0.025878' -5145.360556 converter.txt --tick 1 --clip -128,127
fits '1.167611 0.28975 1.04641 0.051259' -3420.961735 truncated.txt --truncate -1.5,inf --plot t.svg
holds t.svg truncated

refuses 1 'give --clip -4,4' cl fit clipped.txt
lacks err --missing
refuses 1 'give --clip -4,4' cl fit clipped.txt --clip -4,inf
refuses 1 'give --tick' cl fit converter.txt --clip -128,127
refuses 1 'outside the truncation' cl fit truncated.txt --truncate -1,inf
refuses 2 'LOW below HIGH' cl fit clipped.txt --clip 4,-4
refuses 2 'LOW below HIGH' cl fit clipped.txt --clip 4
refuses 2 '--method mle' cl fit clipped.txt --clip -4,4 --method mcculloch

# A clipped tail has no shortfall of its own.
cl fit clipped.txt --clip -4,4 --risk 0.1 --json >out
holds out '"data_shortfall": null'

cl fit ticks.txt --test --replicates 19 --json >out
same "$(json out tick)" 0.25

# On a bound, the interval stands in for the standard error. Far from one, there is none.
cl fit beta-interval.txt --json >out
same "$(json out beta beta_se beta_upper alpha_lower | tr '\n' ' ')" '1 null 1 null '
lower=$(json out beta_lower)
near "$lower" 0.864 1e-2
best=$(json out loglik)
cl fit beta-interval.txt --json --fix beta="$lower" >out
near "$(json out loglik | awk -v best="$best" '{ print 2 * (best - $1) }')" 3.84 0.3
cl fit beta-interval.txt >out
same "$(awk '$1 == "beta" { print $3, $5, $6 }' out)" '- 1 at'
cl fit short-series.txt beta-interval.txt >out
holds out '..2.00'
holds out '0.86..1.00'

# The risk's intervals hold the estimates, and narrow with the level.
cl fit dax.txt --risk 0.01 --horizon 10 --level 0.5 --csv >half
cl fit dax.txt --risk 0.01 --horizon 10 --csv >most
for name in quantile shortfall; do
    for cell in "most ${name}_lower" "half ${name}_lower" "half $name" "half ${name}_upper" \
        "most ${name}_upper"; do
        csv "${cell% *}" "${cell#* }_0.01"
    done | sort -c -n -u
done
