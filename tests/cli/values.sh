#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# The commands that take a law, and the manners of the program.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"

cauchy() {
    cl "$@" --alpha 1 --beta 0
}

dax_law() {
    cl "$@" --alpha 1.741237138 --beta -0.116507236 --scale 0.006036398237 --loc 0.000939102744
}

near "$(cl pdf --alpha 1.5 --beta 0.5 1)" 0.1985730239133993 1e-13
near "$(cauchy pdf -1 0 -.5e0)" '0.15915494309189535 0.3183098861837907 0.25464790894703254' 1e-13
near "$(cauchy pdf --log 1)" -1.8378770664093453 1e-13
near "$(cauchy cdf 3 --scale 2 --loc 1)" 0.75 1e-13
near "$(cauchy cdf --log 1) $(cauchy sf --log 1)" '-0.2876820724517809 -1.3862943611198906' 1e-13
near "$(cauchy sf 1) $(cauchy quantile 0.25) $(cauchy isf 0.25)" '0.25 -1 1' 1e-13
same "$(cauchy cdf -inf inf nan | tr '\n' ' ')" '0 1 nan '
near "$(cl pdf --alpha 0.5 --beta 1 --form S1 1)" 0.24197072451914337 1e-13
near "$(cl mode --alpha 0.5 --beta 1 --form S1)" 0.33333333333333333 1e-9
near "$(dax_law shortfall 0.01 0.001)" '-0.06357157208 -0.2313048258' 1e-8
near "$(cl shortfall --upper --alpha 2 --beta 0 0.5)" 1.1283791670955126 1e-10
near "$(cauchy gradient 2 | cut -f 1,4-)" '-2.7541677982835004 0.6 0.8 -0.8' 1e-9

# Standard input.
same "$(printf '\357\273\277-1\r\n\n 0\t1' | cauchy cdf)" "$(cauchy cdf -1 0 1)"
printf '1\n1,5\n' | refuses 1 "line 2: '1,5' is not a number" cauchy cdf
near "$(cat out)" 0.75 1e-13
echo 95 | refuses 1 'not a probability' cauchy quantile
head -c 5000 /dev/zero | tr '\0' 1 | refuses 1 'limit' cauchy pdf

# One stream, however it is cut or written.
cauchy sample -n 7e4 --seed 5 >all
same "$(($(wc -l <all)))" 70000
same "$(cauchy sample -n 3 --seed 5 --offset 65535 --threads 1)" "$(sed -n 65536,65538p all)"
cauchy sample -n 70000 --seed 5 --raw >all.raw
cauchy cdf --raw <all.raw >from.raw
same "$(($(wc -c <from.raw)))" 560000
cauchy cdf <all >from.text
near "$(awk '$1 < 0.25 { below++ } END { print below / NR }' from.text)" 0.25 0.03
same "$(cl fit --method mcculloch --raw <all.raw)" "$(cl fit --method mcculloch <all)"
head -c 12 all.raw | refuses 1 'middle of a double' cauchy pdf --raw
[ "$(cauchy sample -n 2)" != "$(cauchy sample -n 2)" ] || die 'runs without a seed are alike'

# Mistakes.
refuses 2 'a command is needed' cl
refuses 2 "'pmf' is not a command" cl pmf
refuses 2 'needs --beta' cl pdf --alpha 1 1
refuses 2 alpha cl pdf --alpha 2.5 --beta 0 1
refuses 2 "not '1,5'" cl pdf --alpha 1,5 --beta 0 1
refuses 2 '--beta needs a value' cl pdf --alpha 1 --beta
refuses 2 "no option '--log'" cauchy quantile --log 0.5
refuses 2 "'x' is not a number" cauchy pdf x
refuses 2 'whole number' cauchy sample -n -1
refuses 2 'whole number' cauchy sample -n 1.000
refuses 1 cpu:none cauchy pdf --device cpu:none 1

# Manners.
cl --version | grep -qx 'stable-cl [0-9.]*' || die 'no version'
same "$(cauchy sample -n 1e15 2>err | head -n 1 | wc -l | tr -d ' ')$(cat err)" 1
same "$( (trap '' PIPE && cauchy sample -n 1e15) 2>err | head -n 1 | wc -l | tr -d ' ')$(cat err)" 1
if [ -w /dev/full ]; then
    onto_full_disk() {
        "$@" >/dev/full
    }
    refuses 1 'No space left' onto_full_disk cauchy sample -n 1e15
    refuses 1 'No space left' onto_full_disk cl fit dax.txt
    refuses 1 'No space left' onto_full_disk cl --help
    refuses 1 'cannot write /dev/full' cl fit dax.txt --plot /dev/full
fi

# The manual has every command and option.
sed 's/\\-/-/g' "$top_srcdir/tools/stable-cl.1" >manual
for command in $(cl --help | awk '/^  [a-z]/ { print $1 }'); do
    holds manual "$command"
    for option in $(cl "$command" --help | grep -o -e '--[a-z-]*' | sort -u); do
        holds manual "$option"
    done
done

cl devices >out
holds out cpu:generic
cl bench --device cpu --threads 1 -n 1 >out
grep -q '^  shortfall  *[0-9][0-9.]*$' out || die "no timing in $(cat out)"
cl check "$STABLE_TEST_DATA/reported-values.tsv" >out
holds out Passed
printf 'off 0 1 0 0 -1.144729885848 -0.6931471805599453 -0.6931471805599453 0\n' >off.tsv
if cl check off.tsv >out; then
    die 'a value that is off by 1e-12 passes'
fi
holds out '0 of 1 rows within 1e-13'
refuses 1 'line 1 is not a row' cl check dax.txt
