#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# stable-cl fit --plot: what is drawn, and which files may be replaced.
# shellcheck source=tests/cli/common.sh
. "${top_srcdir:?}/tests/cli/common.sh"

# panel FILE N: the marks inside the Nth frame
panel() {
    awk -v wanted="$2" '/^<svg x=/ { inside = ++n == wanted } /^<\/svg>/ { inside = 0 } inside' "$1"
}

plot() {
    cl fit --method mcculloch --plot "$@" >out
}

# The worst values all show, even when they lie close together.
printf '%s\n' -0.2001 -0.2002 -0.2003 | cat dax.txt - >crash.txt
plot a.svg crash.txt --as-is
same "$(grep -c '^<path class="law" d="M[0-9.]* [0-9.]*L' a.svg)" 3
[ "$(panel a.svg 1 | grep -c 'class="bar"')" -gt 20 ] || die 'no histogram'
[ "$(panel a.svg 2 | grep -c 'class="dot"')" -gt 200 ] || die 'no QQ panel'
near "$(panel a.svg 3 | awk -F '"' '/class="dot"/ && ++k <= 4 && $4 < 347 {
    print 0.4 * (1862 / 0.4) ^ (1 - $6 / 265) }')" '1 2 3 4' 0.01

# Windows over time: the data, two forecasts, the first one's hits, and four estimates.
plot w.svg dax.txt --window 250 --step 20 --risk 0.1 --risk 0.05
panel w.svg 1 >top
same "$(grep -c 'class="hit"' top)" "$(awk '$1 == "@1" && $2 == 0.1 { print $4 }' out)"
same "$(grep -c '^<path .*L' top) $(grep -c '^<svg x=' w.svg)" '3 5'

# A long series keeps its extremes: two values, far off, that share a pixel.
cl sample -n 1e5 --alpha 2 --beta 0 --seed 1 |
    awk '{ print (NR == 777 ? 50 : NR == 778 ? -50 : $1) }' | plot w.svg --window 1000 --step 9000
near "$(panel w.svg 1 | awk -F '[ L"]' '/series/ { for (i = 7; i < NF; i += 2) print $i }' |
    sort -n | sed -n '1p;$p')" '9.3 240.7' 0.01

# Only an SVG or an empty file is replaced.
cat dax.txt >other.txt
echo '<html><svg></svg></html>' >page.svg
for file in other.txt ./dax.txt page.svg; do
    cat $file >before
    refuses 2 'would overwrite the data' plot $file dax.txt
    cmp $file before
done
: >empty
printf '<?xml version="1.0"?>\n<!-- a > b -->\n<!DOCTYPE svg>\n<svg/>' >foreign.svg
chmod 600 foreign.svg
ln -s foreign.svg link.svg
plot empty dax.txt
plot link.svg dax.txt
cmp empty foreign.svg
[ -h link.svg ] || die 'the link is gone'
same "$(find foreign.svg -perm 600)" foreign.svg

# A failed write leaves the old plot whole, and nothing else.
cp a.svg before
(
    ulimit -f 32
    refuses 1 'cannot write a.svg' plot a.svg dax.txt
)
cmp a.svg before
same "$(echo a.svg*)" a.svg
refuses 1 'cannot write absent/a.svg' plot absent/a.svg dax.txt
refuses 2 'one series' plot b.svg dax.txt dax.txt
