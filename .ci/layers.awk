# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# Usage: nm -A -P OBJECT... | awk -f layers.awk layers.txt -
# Prints each use of a symbol that layers.txt forbids, and fails if there is one.

function layer_of(source,    path, best) {
    for (path in layer)
        if (index(source, path) == 1 && length(path) > length(best))
            best = path
    return layer[best]
}

NR == FNR && !/^#/ {
    for (i = 2; $i != ":" && i <= NF; i++)
        layer[$i] = $1
    for (may[$1, $1] = 1; ++i <= NF; )
        may[$1, $i] = 1
}

NR != FNR {
    source = $1
    sub(/\.libs\//, "", source)
    sub(/[a-z0-9_]*_la-/, "", source)
    sub(/\.o:$/, ".c", source)
    if ($3 == "U")
        uses[source, $2] = 1
    else if ($3 ~ /[A-Z]/)
        home[$2] = source
}

END {
    for (use in uses) {
        split(use, part, SUBSEP)
        if (!(part[2] in home))
            continue
        checked++
        from = layer_of(part[1])
        to = layer_of(home[part[2]])
        if (!((from, to) in may) && !((from, "exports") in may && part[2] ~ /^stable_/)) {
            print part[1] " (" from ") uses " part[2] " of " home[part[2]] " (" to ")"
            wrong++
        }
    }
    exit wrong || !checked
}
