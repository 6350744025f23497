#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# stable-cl-mpi on 1, 2 and 4 ranks of this machine, against stable-cl.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"

# Open MPI would refuse root, and more ranks than cores.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe

if [ -n "${STABLE_TEST_RUNNER-}" ] || ! "${MPIEXEC:=mpiexec}" -n 1 true; then
    echo 'MPI programs cannot be started here.'
    exit 77
fi

on() {
    count=$1
    shift
    "$MPIEXEC" -n "$count" "$top_builddir/tools/stable-cl-mpi" "$@" </dev/null
}

cl sample -n 140001 --alpha 1.3 --beta 0.4 --seed 9 --offset 2 >stream
cl fit dax.txt --json >whole
for ranks in 1 2 4; do
    on $ranks sample -n 140001 --alpha 1.3 --beta 0.4 --seed 9 --offset 2 >out
    cmp out stream
    on $ranks fit dax.txt --json >out
    near "$(json out loglik n)" "$(json whole loglik n)" 1e-12
    near "$(json out alpha beta scale loc)" "$(json whole alpha beta scale loc)" 1e-5
done

# Parts in files of their own, and shares of one binary file.
cl sample -n 1001 --alpha 1.3 --beta 0.4 --seed 9 --raw >stream.raw
cl fit --raw stream.raw --json >whole.raw
on 4 sample -n 1001 --alpha 1.3 --beta 0.4 --seed 9 --raw -o 'part{rank}.raw'
cat part0.raw part1.raw part2.raw part3.raw | cmp - stream.raw
on 4 fit --raw 'part{rank}.raw' --json >out
near "$(json out loglik n)" "$(json whole.raw loglik n)" 1e-12
on 2 fit --raw stream.raw --json --verbose --device cpu --device cpu:generic >out 2>err
near "$(json out loglik n)" "$(json whole.raw loglik n)" 1e-12
holds err 'rank 1 holds 500 values'
holds err 'rank 1 runs on cpu:generic'

split -l 700 dax.txt dax.
on 2 fit dax.aa dax.ab dax.ac --json >out
near "$(json out loglik n)" "$(json whole loglik n)" 1e-12

# No part may be missed, and one may be empty.
refuses 1 'part2.raw is a part of part{rank}.raw, but there are only 2' on 2 fit --raw 'part{rank}.raw'
echo DAX | cat - dax.txt >text1.txt
: >text0.txt
on 2 fit 'text{rank}.txt' --json >out
same "$(json out name)" '"DAX"'
near "$(json out loglik n)" "$(json whole loglik n)" 1e-12

# Returns, weights and risk.
cp "$STABLE_TEST_DATA/eu-stocks.csv" stocks.csv
on 2 fit stocks.csv --column DAX --returns --risk 0.01 --csv >out
near "$(csv out loglik) $(csv out quantile_0.01)" '5970.712493932 -0.02937489855' 1e-5
refuses 1 --returns on 2 fit stocks.csv --column DAX
awk 'BEGIN { print "x,w" } { print $1 "," NR % 3 }' dax.txt >weighted.csv
cl fit weighted.csv --column x --weights w --json >each
on 2 fit weighted.csv --column x --weights w --json >out
near "$(json out loglik)" "$(json each loglik)" 1e-12

# Series dealt out by file and by column.
on 2 fit-each dax.aa dax.ab dax.ac --csv >out
cl fit dax.aa dax.ab dax.ac --csv >each
same "$(csv out file)" "$(csv each file)"
near "$(csv out loglik)" "$(csv each loglik | tr '\n' ' ')" 1e-12
paste dax.aa dax.ab >two.tsv
on 4 fit-each two.tsv --all-columns --csv >out
near "$(csv out loglik)" "$(csv each loglik | head -n 2 | tr '\n' ' ')" 1e-12

for format in --json --csv --verbose; do
    on 4 fit-each stocks.csv --column DAX --column CAC --returns --risk 0.01 $format >out 2>err
    cl fit stocks.csv --column DAX --column CAC --returns --risk 0.01 ${format%--verbose} >each 2>err
    cmp out each
done

# Trouble on one rank ends all, with its message, once.
echo 0.5x >>dax.ab
refuses 1 "rank 1: dax.ab: line 701: '0.5x'" on 2 fit dax.aa dax.ab
refuses 1 'rank 1: ' on 2 fit-each dax.aa dax.ac --device cpu --device cpu:none
refuses 2 'needs --alpha' on 2 sample -n 1
same "$(grep -c 'needs --alpha' err)" 1
if [ -w /dev/full ]; then
    refuses 1 'No space left' on 2 sample -n 1e12 --alpha 1 --beta 0 -o /dev/full
fi
