#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# stable-cl fit, from the file to each kind of report.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"

cl fit dax.txt --json >clean
near "$(json clean alpha beta scale loc)" '1.741237138 -0.116507236 0.006036398237 0.000939102744' 1e-4
near "$(json clean alpha_se beta_se scale_se loc_se)" '0.03861 0.10639 0.00014457 0.00024352' 1e-2
near "$(json clean loglik n)" '5970.712493932 1859' 1e-10
same "$(json clean form)" '"S0"'
cl fit <dax.txt >out
near "$(awk '$1 == "alpha" { print $2, $3 }' out)" '1.741237 0.03861' 1e-2

cl fit dax.txt --json --form S1 >out
same "$(json out form)" '"S1"'
near "$(json out loc)" 0.00063637 1e-3
cl fit dax.txt --json --fix beta=0 --fix alpha=2 >out
same "$(json out alpha beta beta_se | tr '\n' ' ')" '2 0 null '
near "$(json out loc)" "$(awk '{ sum += $1 } END { printf "%.17g", sum / NR }' dax.txt)" 1e-5
for method in mcculloch koutrouvelis mle2d grid; do
    cl fit dax.txt --json --method $method >out
    same "$(json out method)" "\"$method\""
    near "$(json out alpha scale)" '1.7 0.006' 0.1
done

# As a German spreadsheet saves it.
{
    printf '\357\273\277DAX;\r\n;\r\nDatum;"Rendite"\r\n'
    awk '{ sub(/\./, ","); printf "%02d.01.%d;%s\r\n", NR % 28 + 1, 1900 + NR / 28, $0 }' dax.txt
} >german.csv
cl fit german.csv --json >out
same "$(json out alpha beta scale loc loglik)" "$(json clean alpha beta scale loc loglik)"
printf '02.01.1999;n/a\r\n' >>german.csv
cl fit german.csv --json >out 2>err
same "$(json out loglik skipped)" "$(json clean loglik && echo 1)"
holds err 'skipped 1'

# Each window is the fit of its own values, across batches too.
cl fit german.csv --skip-missing --window 1000 --step 12 --method mcculloch --csv >windows 2>err
same "$(csv windows end_line | sed -n '1p;$p' | tr '\n' ' ')" '1003 1855 '
same "$(csv windows end_label | head -n 1)" '"21.01.1935"'
sed -n 853,1852p dax.txt | cl fit --method mcculloch --csv >out
near "$(csv windows loglik | tail -n 1)" "$(csv out loglik)" 1e-12
refuses 1 'too few for a window' cl fit dax.txt --window 2000

# Several columns, of which one fails.
awk 'BEGIN { print "r,double,flat" } { printf "%s,%.17g,0.5\n", $1, 2 * $1 }' dax.txt >three.csv
refuses 1 '@2  double' cl fit three.csv
refuses 1 '1 of 3 fits failed' cl fit three.csv --all-columns --csv
near "$(csv out scale | head -n 2)" '0.006036398 0.012072796' 1e-5
same "$(csv out scale | tail -n 1)" ''
cl fit three.csv --column r --column 2 --json >out
same "$(cut -c 1-9 out | tr '\n' ' ')" '[ {"file":" {"file":" ] '
refuses 1 three.csv cl fit three.csv --column flat --json
same "$(cat out)" ''

cl fit dax.txt --test --replicates 19 --seed 3 --json >tested
near "$(json tested ks ad)" '0.02555 1.584' 1e-3
near "$(json tested ks_p_value ad_p_value)" '0.05 0.05' 0.1
near "$(json tested alpha_lower alpha_upper)" '1.67 1.81' 0.05
same "$(cl fit dax.txt --test --replicates 19 --seed 3 --json --threads 1)" "$(cat tested)"

# A name stays text.
printf '"=A1&<b>""\\\033\377\303\251"\n' | cat - dax.txt >named.csv
unknown=$(printf '\357\277\275\357\277\275')
cl fit named.csv --json --plot named.svg >out
holds out "\"name\": \"=A1&<b>\\\"\\\\$unknown"
holds named.svg "=A1&amp;&lt;b&gt;\"\\$unknown"
cl fit named.csv --csv >out
holds out "\"'=A1&<b>\"\"\\$unknown"
if locale -a | grep -qi '^C\.utf'; then
    holds out "$(printf '\303\251"')"
fi

refuses 1 'absent.csv: No such file' cl fit absent.csv
refuses 1 'Is a directory' cl fit .
refuses 2 'alpha, beta, scale or loc' cl fit dax.txt --fix gamma=1
refuses 2 --fix cl fit dax.txt --fix beta=2
refuses 2 '--step needs --window' cl fit dax.txt --step 2
