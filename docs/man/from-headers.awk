# SPDX-License-Identifier: GPL-3.0-or-later
# Copyright (C) 2027 stable-cl maintainers
# Usage: awk -v version=VERSION -v folder=FOLDER -f from-headers.awk HEADER...
# Writes the section 3 manual from the public headers' comments: a page for each "/*** Title" block,
# an index, and in "links" the page of each function and type that has a "/** ... */" comment.

function escape(text) {
    gsub(/\\/, "\\e", text)
    return text ~ /^[.']/ ? "\\&" text : text
}

function code(text) {
    text = escape(text)
    gsub(/-/, "\\-", text)
    return text
}

# Sets `arguments` in italics and functions() in bold, and keeps names from being hyphenated.
function prose(text,    done, word) {
    text = escape(text)
    gsub(/ -1/, " \\-1", text)
    for (done = ""; match(text, /`[^`]*`|(stable|STABLE)_[A-Za-z0-9_]*(\(\))?/); ) {
        word = substr(text, RSTART, RLENGTH)
        done = done substr(text, 1, RSTART - 1)
        text = substr(text, RSTART + RLENGTH)
        if (gsub(/`/, "", word))
            done = done "\\%\\fI" word "\\fP"
        else
            done = done "\\%\\fB" word "\\fP"
    }
    return done text
}

function heading(name, file) {
    printf ".TH %s 3 \"\" \"stable-cl %s\" \"stable-cl manual\"\n.ad l\n", toupper(name), version >file
}

function usage(header, file) {
    print ".SH SYNOPSIS\n.nf\n.B #include <stable\\-cl/" header ">\n.fi\n.PP" >file
    print "Compile and link with\n.BR \"pkg\\-config \\-\\-cflags \\-\\-libs stable\\-cl\" ." >file
}

function start_page(    parts, words) {
    title[++pages] = substr($0, 6)
    header[pages] = FILENAME ~ /\/parts\/[^\/]*$/ ? "stable.h" : parts[split(FILENAME, parts, "/")]
    split(header[pages] == "stable.h" ? title[pages] : substr(header[pages], 8), words, /[ .]/)
    page[pages] = "stable-cl-" tolower(words[1])
}

function add_entry(    name) {
    if (declaration ~ /^typedef/ && match(declaration, /[a-z_]+;\n$|\(\*[a-z_]+\)/))
        name = substr(declaration, RSTART, RLENGTH)
    else if (match(declaration, /STABLE_[A-Z_]+ |stable_[a-z_]+\(/))
        name = substr(declaration, RSTART, RLENGTH)
    gsub(/[^A-Za-z_]/, "", name)
    names[pages] = names[pages] (names[pages] ? ", " : "") name
    entries[pages] = entries[pages] ".SS " name "\n.EX\n" declaration ".EE\n.PP\n" comment
    if (name ~ /^stable_/)
        print page[pages] ".3", name ".3" >(folder "/links")
}

# Adds a line to a declaration. Prototypes are wrapped afresh, and comments that would pass the
# edge of a terminal go above their member.
function declare(line,    member, n, i, parts, row) {
    if (declaration == "" && line !~ /^(typedef (enum|struct)|#)/ || prototype != "") {
        sub(/^(STABLE_API)? */, "", line)
        prototype = prototype (prototype != "" ? " " : "") line
        if (line !~ /;$/)
            return
        n = split(prototype, parts, ", ")
        for (row = parts[i = 1]; ++i <= n; ) {
            if (length(row parts[i]) < 68) {
                row = row ", " parts[i]
            } else {
                declaration = declaration code(row) ",\n"
                row = "        " parts[i]
            }
        }
        line = row
        prototype = ""
    } else if (line ~ /^typedef enum .*;$/) {
        gsub(/, /, ",\n    ", line)
        sub(/[{] /, "{\n    ", line)
        sub(/ [}]/, "\n}", line)
    } else if (length(line) > 71 && match(line, / *\/\*.*/)) {
        member = substr(line, 1, RSTART - 1)
        line = substr(line, RSTART)
        sub(/^ */, "    ", line)
        line = line "\n" member
    }
    declaration = declaration code(line) "\n"
}

/^\/\*\*\* / {
    start_page()
    state = "introduction"
    next
}

/^\/\*\* / {
    state = "comment"
    comment = declaration = ""
}

state == "introduction" || state == "comment" {
    line = $0
    sub(/ *\*\/$/, "", line)
    sub(/^[ \/]\*+ */, "", line)
    if (state == "comment")
        comment = comment prose(line) "\n"
    else if (line != "" || introduction[pages] != "")
        introduction[pages] = introduction[pages] (line != "" ? prose(line) : ".PP") "\n"
    if (/\*\/$/)
        state = state == "comment" ? "declaration" : ""
    next
}

state == "declaration" && NF > 0 {
    declare($0)
    next
}

state == "declaration" {
    add_entry()
    state = ""
}

END {
    index_file = folder "/libstable-cl.3"
    heading("libstable-cl", index_file)
    print ".SH NAME\nlibstable-cl \\- alpha-stable distributions on CPUs and OpenCL devices" >index_file
    usage("stable.h", index_file)
    print ".SH DESCRIPTION" >index_file
    for (p = 1; p <= pages; p++) {
        print ".TP\n.BR " page[p] " (3)\n" title[p] ":\n" prose(names[p]) "." >index_file
        file = folder "/" page[p] ".3"
        heading(page[p], file)
        print ".SH NAME\n.nh\n" page[p] ", " names[p] " \\- " title[p] >file
        usage(header[p], file)
        printf ".SH DESCRIPTION\n%s%s", introduction[p], entries[p] >file
        print ".SH SEE ALSO\n.BR libstable-cl (3)" (p > 1 ? ",\n.BR " page[1] " (3)" : "") >file
        close(file)
    }
    print ".SH SEE ALSO\n.BR stable-cl (1)" >index_file
}
