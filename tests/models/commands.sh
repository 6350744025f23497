#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# The commands regress and garch.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"
cp "$STABLE_TEST_DATA/eu-stocks.csv" eu.csv

# The reference fits are of returns in percent, whose log L is 1859 log 100 lower.
cl regress --returns --column DAX --on CAC --json --plot r.svg eu.csv >r.json
near "$(json r.json n loglik alpha)" "1859 6634.381706 1.828665" 1e-6
holds r.json '"slope": 0.65732'
holds r.svg 'fitted value'
cl garch --returns --column DAX --json --risk 0.01 --plot g.svg eu.csv >g.json
near "$(json g.json n loglik)" "1859 6069.689249" 1e-9
holds g.svg 'standardized residual'

refuses 1 --returns cl garch --column DAX eu.csv
refuses 1 --returns cl garch --column DAX --ar 1 eu.csv
refuses 1 'in the residuals' cl regress --column DAX --on CAC eu.csv
refuses 2 --on cl regress --column DAX eu.csv
refuses 2 'b is 2' cl garch --fix b=2 dax.txt
refuses 2 omega cl garch --fix scale=2 dax.txt

awk -F, -v OFS=, 'NR == 1 { print "y,x,twice,flat"; next }
    { print (NR == 9 ? "NA" : $1 * 2 + NR % 7), (NR == 20 ? "" : $1), sprintf("%.17g", 2 * $1), 5 }' dax.txt >rows.csv
cl regress --column y --on x --no-intercept --fix beta=0 --json rows.csv >r.json 2>err
same "$(json r.json n skipped fixed loc)" '1856
2
"beta loc"
0'
refuses 1 'twice is collinear' cl regress --column y --on x --on twice rows.csv
refuses 1 'flat is constant' cl regress --column y --on x --on flat rows.csv

# A prediction's quantile is the error's, moved by the fit.
cl regress --returns --column DAX --on CAC --fix CAC=1 --fix loc=0 --risk 0.05 --csv eu.csv >a.csv
cl regress --returns --column DAX --on CAC --fix CAC=1 --fix loc=0 --risk 0.05 --csv --at 3 eu.csv >b.csv
near "$(csv b.csv quantile_0.05)" "$(csv a.csv quantile_0.05 | awk '{ printf "%.12f", $1 + 3 }')" 1e-9

# A window's forecast is that of its own values, and the next scale follows from the residuals.
head -n 503 dax.txt >first.txt
cl garch --window 500 --risk 0.01 --csv first.txt >w.csv 2>err
sed -n 3,502p dax.txt >window.txt
cl garch --risk 0.01 --csv window.txt >one.csv
same "$(csv w.csv quantile_0.01 | sed -n 3p)" "$(csv one.csv quantile_0.01)"
cl garch --residuals window.txt >z.csv
near "$(tail -n 1 z.csv | awk -F, -v w="$(csv one.csv omega)" -v a="$(csv one.csv a)" \
    -v b="$(csv one.csv b)" '{ printf "%.12g", w + a * $3 * sqrt($4 ^ 2) + b * $3 }')" \
    "$(csv one.csv next_scale)" 1e-9

# Under a constant scale, a sum's simulated quantile is that of fit's law.
cl garch --constant-scale --risk 0.01 --horizon 3 --csv dax.txt >a.csv
cl fit --risk 0.01 --horizon 3 --csv dax.txt >b.csv
near "$(csv a.csv quantile_0.01)" "$(csv b.csv quantile_0.01)" 0.02
