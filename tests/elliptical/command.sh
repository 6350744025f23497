#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# fit --joint and sample --dimension.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"
cp "$STABLE_TEST_DATA/eu-stocks.csv" stocks.csv

# The reference is for percent: each of the 4 n values adds log 100.
cl fit --joint --returns --json stocks.csv >fit.json
near "$(json fit.json n dimension alpha)" '1859 4 1.77421' 3e-6
near "$(json fit.json loglik)" 26332.490513 1e-10
cl fit --joint --returns --plot radii.svg stocks.csv >report
holds report 'FTSE'
holds report '1.774208'
holds radii.svg 'of the radius'

# One holding is that column's own law.
cl fit --joint --returns --column CAC --column DAX --portfolio 0,2 --risk 0.01 --csv stocks.csv \
    >fit.csv 2>err
scale=$(csv fit.csv '"shape_DAX_DAX"' | awk '{ printf "%.17g", 2 * sqrt($1) }')
near "$(csv fit.csv portfolio_scale)" "$scale" 1e-12
near "$(csv fit.csv shortfall_0.01)" "$(cl shortfall --alpha "$(csv fit.csv alpha)" --beta 0 \
    --scale "$scale" --loc "$(csv fit.csv portfolio_loc)" 0.01)" 1e-11

# Samples fit back, and a row with a missing cell is left out whole.
cl sample --dimension 3 --alpha 1.2 --scale 2 --loc 5 -n 30000 --seed 4 >points.tsv
same "$(cl sample --dimension 3 --alpha 1.2 --scale 2 --loc 5 -n 1 --seed 4 --offset 29999)" \
    "$(tail -n 1 points.tsv)"
printf '1\tNA\t2\n1\t2\t3\n' >>points.tsv
cl fit --joint --csv points.tsv >fit.csv 2>err
near "$(for name in n skipped alpha '"loc_column 3"' '"shape_column 2_column 2"'; do
    csv fit.csv "$name"
done)" '30001 1 1.2 5 4' 0.04
cl fit --joint --fix alpha=1.5 --json points.tsv >fit.json 2>err
same "$(json fit.json alpha alpha_se | tr '\n' ' ')" '1.5 null '
same "$(cl sample --dimension 1 --alpha 0.7 -n 5 --seed 1)" "$(cl sample --alpha 0.7 --beta 0 -n 5 --seed 1)"

awk 'NR == 1 { print "a,b,sum" } NR < 500 { printf "%s,%s,%.17g\n", $1, $2, $1 + $2 }' points.tsv >sum.csv
refuses 1 'sum: among the fitted columns, column 3 (counting from 1) is collinear' cl fit --joint sum.csv
head -n 4 points.tsv >few.tsv
refuses 1 'too few rows' cl fit --joint few.tsv
refuses 1 '--returns' cl fit --joint stocks.csv
refuses 2 '--portfolio has 2 weights, but 3' cl fit --joint --portfolio 1,1 few.tsv
refuses 2 '--risk needs --portfolio' cl fit --joint --risk 0.01 few.tsv
refuses 2 'alpha=A' cl fit --joint --fix beta=0 few.tsv
refuses 2 'no skewness' cl sample --dimension 2 --alpha 1 --beta 0.5 -n 1
refuses 2 '0.1 to 2' cl sample --dimension 2 --alpha 0.05 -n 1
refuses 2 '1000' cl sample --dimension 1001 --alpha 1 -n 1
