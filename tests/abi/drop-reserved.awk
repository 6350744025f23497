# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# Usage: awk -f drop-reserved.awk BASELINE DUMP
# Prints abidw's DUMP without the members that lie in what BASELINE reserves at the end of a struct.
# A struct keeps its size there, so new members may use that room and no more.
BEGIN { FS = "'" }

FNR == 1 { file++ }

/<class-decl / { structure = $2 }

/<data-member / { offset = $4 + 0 }

file == 1 {
    if (/<var-decl name='reserved'/)
        room[structure] = offset
    next
}

/<data-member / { dropping = (structure in room) && offset >= room[structure] }

!dropping { print }

/<\/data-member>/ { dropping = 0 }
