#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# Files like real downloads, with invented or DAX numbers, from the file to the fit.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"
cp "$top_srcdir"/tests/read/files/* .

# fits COUNTS LOGLIKS FILE OPTION...
fits() {
    counts=$1 logliks=$2
    shift 2
    cl fit "$@" --csv >out 2>err || die "$*: $(cat err)"
    near "$(csv out n)" "$counts" 0
    near "$(csv out loglik)" "$logliks" 1e-7
}

fits 200 706.085546 r-write-table.tsv --column SMI
fits 120 -1231.340202 accounting-sorted.csv
fits '1040 40' '-2038.565471 -95.055782' late-column.csv --all-columns
fits 120 426.521065 missing-first.txt
fits 47 -113.267052 dot-holiday.csv
fits 48 -115.182302 packed.csv.gz
fits 48 -115.182302 - <packed.csv.gz
fits 48 -115.182302 footer.csv
holds err 'line 51: words after the table'
for file in total-desk.csv total-undated.csv; do
    fits 30 -282.311581 $file
    holds err 'line 32: a total'
done
fits 48 -115.182302 two-tables.csv --column Fund
fits 48 -115.182302 two-tables.csv --column Fund --skip-missing
holds err 'lines 53-58: a second table'
fits 30 -69.139320 missing-code.csv --missing -99.99
fits 59 146.275457 prices.csv --returns
fits 60 -209.690773 prices.csv --as-is
fits 59 138.255829 newest-first.csv --returns --fix beta=0.7
fits 29 74.237716 three-line-header.csv --column Close --returns

refuses 1 "line 2: '<500'" cl fit censored-top.txt
refuses 1 NumPy cl fit array.npy --raw
refuses 1 population cl fit sorted-first-column.csv
refuses 1 'line 1002, column 3 (new)' cl fit late-column.csv
refuses 1 -99.99 cl fit missing-code.csv
refuses 1 --returns cl fit prices.csv
head -c 100 packed.csv.gz >cut.gz
refuses 1 'cut short' cl fit cut.gz
