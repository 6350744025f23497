# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# shellcheck shell=sh
# What the tests of both commands share. They run in a folder of their own.
set -eu
: "${top_builddir:?}" "${STABLE_TEST_DATA:?}"
LC_ALL=C
export LC_ALL
scratch=$(mktemp -d)
trap 'cd /; rm -rf "$scratch"' EXIT
cd "$scratch"
cat "$STABLE_TEST_DATA/dax.txt" >dax.txt # a copy would stay read-only

cl() {
    ${STABLE_TEST_RUNNER-} "$top_builddir/tools/stable-cl" "$@"
}

die() {
    echo "FAIL: $*" >&2
    exit 1
}

# same GOT WANTED
same() {
    [ "$1" = "$2" ] || die "got '$1', wanted '$2'"
}

# near GOT WANTED RELATIVE_ERROR, on lists of numbers
near() {
    printf '%s\n' "$1" | tr '\n' ' ' | awk -v wanted="$2" -v error="$3" '
        { good = NF == split(wanted, w, " ")
          for (i = 1; i <= NF; i++)
              if ($i !~ /^-?[0-9]/ || ($i - w[i]) ^ 2 > (error * w[i]) ^ 2) good = 0 }
        END { exit !good }' || die "got '$1', wanted '$2' to $3"
}

# holds FILE TEXT
holds() {
    grep -qF -e "$2" "$1" || die "$1 lacks '$2': $(head -c 2000 "$1")"
}

# refuses STATUS MESSAGE COMMAND...
refuses() {
    wanted=$1 message=$2 status=0
    shift 2
    "$@" >out 2>err || status=$?
    [ "$status" = "$wanted" ] || die "$* ended with $status, not $wanted: $(cat err)"
    holds err "$message"
}

# json FILE KEY...: members of a single fit
json() {
    file=$1
    shift
    for key; do
        sed -n "s/^  \"$key\": \\(.*\\),\$/\\1/p" "$file"
    done
}

# lacks FILE TEXT
lacks() {
    ! grep -qF -e "$2" "$1" || die "$1 has '$2': $(head -c 2000 "$1")"
}

# csv FILE NAME: a column with no commas in or ahead of it
csv() {
    awk -F, -v name="$2" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) k = i; next }
        { print $k }' "$1"
}
