#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# stable-cl fit --window: forecasts, their backtest, and pipes.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"
head -n 300 dax.txt >x.txt

windows() {
    cl fit --method mcculloch --window 100 --risk 0.1 "$@"
}

# count_hits HORIZON EVERY: the forecasts and the hits among every so many rows of `out`
count_hits() {
    csv out quantile_0.1 >quantiles
    csv out end_line | paste - quantiles | awk -v horizon="$1" -v every="$2" '
        BEGIN { while ((getline value <"x.txt") > 0) x[++n] = value }
        (NR - 1) % every == 0 && $1 + horizon <= n {
            for (k = sum = 0; k < horizon; ) sum += x[$1 + ++k]
            forecasts++
            hits += sum < $2 }
        END { print forecasts, hits }'
}

summary() {
    awk '$1 == "@1" && $2 == 0.1 { print $3, $4 }' "$1"
}

windows x.txt --csv >out 2>err
same "$(summary err)" "$(count_hits 1 1)"
same "$(csv out backtest_forecasts_0.1 | tail -n 1) $(csv out backtest_hits_0.1 | tail -n 1)" \
    "$(summary err)"
cp out all
windows x.txt >table
same "$(summary table)" "$(summary err)"

# Each forecast is that of the window alone, and no row depends on what follows it.
sed -n 151,250p x.txt | cl fit --method mcculloch --risk 0.1 --csv >out
near "$(csv all shortfall_0.1 | sed -n 151p)" "$(csv out shortfall_0.1)" 1e-12
head -n 200 x.txt >start.txt
windows start.txt --csv 2>err | cut -d , -f 2- >out
same "$(cat out)" "$(head -n 102 all | cut -d , -f 2-)"

# Only sums that do not overlap are tested.
windows x.txt --csv --step 2 --horizon 5 >out 2>err
same "$(summary err)" "$(count_hits 5 3)"
windows x.txt --csv --step 7 --horizon 3 >out 2>err
same "$(summary err)" "$(count_hits 3 1)"

# Rows that run newest first are turned round.
awk '{ row[NR] = 1700 + NR "-01-02," $1 } END { while (NR) print row[NR--] }' x.txt >newest.csv
windows newest.csv --csv >out 2>err
same "$(csv out quantile_0.1)" "$(csv all quantile_0.1)"
holds err 'newest first'

# A pipe gives the same rows, and each before the next value is written.
mkfifo values rows
windows --csv <values >rows 2>err &
exec 3>values 4<rows
head -n 100 x.txt >&3
read -r heading <&4
read -r row <&4
printf '%s\n' "$heading" "$row" >out
sed -n 101p x.txt >&3
read -r row <&4
printf '%s\n' "$row" >>out
tail -n +102 x.txt >&3
exec 3>&-
cat <&4 >>out
wait $!
same "$(cut -d , -f 2- out)" "$(cut -d , -f 2- all)"
same "$(summary err)" "$(summary table)"

# Trouble on a pipe comes after the rows that were due.
{ head -n 102 x.txt && echo 0.5oops && tail -n 1 x.txt; } | refuses 1 'line 103' windows --json
same "$(grep -c '^{.*}$' out) $(tail -n 1 out)" '3 ]'
head -n 99 x.txt | refuses 1 'too few for a window' windows
cut -d , -f 1 "$STABLE_TEST_DATA/eu-stocks.csv" | head -n 200 | refuses 1 --returns windows
same "$(cat out)" ''
