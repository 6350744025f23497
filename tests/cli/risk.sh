#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# stable-cl fit, from prices to their risk.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"
cp "$STABLE_TEST_DATA/eu-stocks.csv" stocks.csv

# first NAME...: cells of the first row of `out`
first() {
    for name; do
        csv out "$name" | head -n 1
    done
}

# Prices are refused, with the options. Their returns are the DAX series.
refuses 1 'give --returns to fit their changes, or --as-is' cl fit stocks.csv --column DAX
refuses 1 --returns cl fit stocks.csv --column DAX --window 100
cl fit stocks.csv --column DAX --as-is --method mcculloch --csv >out
same "$(first n)" 1860
cl fit stocks.csv --column DAX --returns --risk 0.01 --risk 0.001 --csv >out
near "$(first n loglik)" '1859 5970.712493932' 1e-9
near "$(first quantile_0.01 shortfall_0.01 quantile_0.001 shortfall_0.001)" \
    '-0.02937489855 -0.06357157208 -0.09908545254 -0.2313048258' 1e-5
near "$(first data_quantile_0.01 data_shortfall_0.01 beyond_0.01 expected_0.01)" "$(
    awk '{ printf "%.17f\n", $1 }' dax.txt | sort -n | awk '
        NR < 19 { sum += $1 } NR == 19 { edge = $1 } $1 < -0.029375 { beyond++ }
        END { printf "%.17g %.17g %d 18.59", edge, (sum + 0.59 * edge) / 18.59, beyond }')" 1e-9
cl fit stocks.csv --column DAX --returns=diff --fix alpha=2 --csv >out
near "$(first loc)" "$(awk -F, 'NR == 2 { a = $1 } END { print ($1 - a) / 1859 }' stocks.csv)" 1e-4
refuses 2 'log, simple or diff' cl fit stocks.csv --returns=percent

# Among several series, one that is no sample fails alone.
tail -n 1859 stocks.csv | cut -d , -f 2 | paste dax.txt - >mixed.tsv
refuses 1 '1 of 2 fits failed' cl fit mixed.tsv --all-columns --csv
near "$(first loglik)" 5970.712493932 1e-9
holds out --returns

# The report names what was left out, in each format.
cl fit stocks.csv --column DAX --returns --risk 0.01 >out
holds out 'left out columns 2 (SMI), 3 (CAC), 4 (FTSE)'
holds out '1859 log returns'
near "$(awk '$1 == "shortfall" { print $2, $3 }' out)" '-0.063572 -0.037237' 1e-4
cl fit stocks.csv --column DAX --returns --risk 0.01 --json >out
holds out '{"what": "columns 2 (SMI), 3 (CAC), 4 (FTSE)", "why": "'
holds out '{"p": 0.01, "quantile": -0.02937'
cl fit stocks.csv --column DAX --column SMI --returns --csv >out
holds out '"columns 3 (CAC), 4 (FTSE): '
cl fit stocks.csv --column DAX --column SMI --returns >out 2>err
holds err 'left out columns 3 (CAC), 4 (FTSE)'

# A repeated extreme.
awk '{ print NR % 100 ? $1 : -99.99 }' dax.txt >coded.txt
refuses 1 'give --missing -99.99' cl fit coded.txt
cl fit coded.txt --missing -99.99 --csv >out 2>err
same "$(first n skipped | tr '\n' ' ')" '1841 18 '
holds err 'skipped 18 missing'

awk -F , 'NR > 1 { print NR % 100 ? $1 : 99999 }' stocks.csv >coded.txt
refuses 1 'the price 99999 lies far from the rest' cl fit coded.txt --returns
cl fit coded.txt --returns --missing 99999 --csv >out 2>err
same "$(first n)" 1841

# The sum of H values: in S1 its location is H times the law's, and S0 must describe the same.
cl fit dax.txt --risk 0.05 --horizon 10 --upper --form S1 --csv >out
sum=$(first alpha beta scale loc | tr '\n' ' ' | awk '{
    printf "--alpha %s --beta %s --scale %.17g --loc %.17g", $1, $2, $3 * 10 ^ (1 / $1), 10 * $4 }')
cl fit dax.txt --risk 0.05 --horizon 10 --upper --csv >out
# shellcheck disable=SC2086
near "$(first quantile_0.05 shortfall_0.05 expected_0.05)" \
    "$(cl isf --form S1 $sum 0.05) $(cl shortfall --upper --form S1 $sum 0.05) 9.25" 1e-6
cl fit dax.txt --risk 0.99 >out 2>err
holds err 'give --risk 0.01'
refuses 2 'between 0 and 1' cl fit dax.txt --risk 1
refuses 2 '--horizon needs --risk' cl fit dax.txt --horizon 5

# A weight counts a row that many times.
awk 'BEGIN { print "x,w" } { print $1 "," NR % 3 }' dax.txt >weighted.csv
awk '{ for (k = 0; k < NR % 3; k++) print }' dax.txt | cl fit --as-is --risk 0.01 --csv >out
repeated=$(first loglik data_shortfall_0.01 beyond_0.01 | tr '\n' ' ')
cl fit weighted.csv --column x --weights w --risk 0.01 --csv >out
near "$(first loglik data_shortfall_0.01 beyond_0.01)" "$repeated" 1e-9
cl fit weighted.csv weighted.csv --column x --weights w --risk 0.01 --csv >out
near "$(first loglik data_shortfall_0.01 beyond_0.01)" "$repeated" 1e-9
