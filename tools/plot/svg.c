/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "svg.h"

#include "tools/common/fail.h"
#include "tools/common/output.h"
#include "tools/common/text.h"

#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Whether the first element, after any declarations and comments, is <svg>. */
static bool holds_svg(const char *path)
{
    char head[4096] = "";
    FILE *in = fopen(path, "rb");
    if (!in)
        return false;
    head[fread(head, 1, sizeof head - 1, in)] = '\0';
    fclose(in);
    for (const char *at = head + (strncmp(head, "\xEF\xBB\xBF", 3) ? 0 : 3);; at++) {
        at += strspn(at, " \t\r\n");
        if (strncmp(at, "<?", 2) != 0 && strncmp(at, "<!", 2) != 0)
            return strncmp(at, "<svg", 4) == 0 && strchr(" \t\r\n/>", at[4]);
        at = strncmp(at, "<!--", 4) == 0 ? strstr(at, "-->") : at;
        if (!at || !(at = strchr(at, '>')))
            return false;
    }
}

static bool is_standard_output(const struct stat *about)
{
    struct stat own;
    return fstat(STDOUT_FILENO, &own) == 0 && own.st_dev == about->st_dev &&
           own.st_ino == about->st_ino;
}

static _Noreturn void fail_to_write(const char *path, int error)
{
    fail(EXIT_FAILURE, "cannot write %s: %s", path, strerror(error));
}

void svg_require_replaceable(const char *path)
{
    struct stat about;
    if (stat(path, &about) != 0) {
        char *copy = copy_text(path);
        const int error = access(dirname(copy), W_OK) == 0 ? 0 : errno;
        free(copy);
        if (error)
            fail_to_write(path, error);
    } else if (S_ISDIR(about.st_mode) || access(path, W_OK) != 0) {
        fail_to_write(path, S_ISDIR(about.st_mode) ? EISDIR : errno);
    } else if (S_ISBLK(about.st_mode) || (S_ISREG(about.st_mode) && about.st_size &&
                                          !is_standard_output(&about) && !holds_svg(path))) {
        fail(EXIT_USAGE, "--plot %s would overwrite the data in a file that is not an SVG", path);
    }
}

/* Writes a new file beside the target, and renames it. Returns 0 or an error number. */
static int replace(const svg *page, const char *target, mode_t mode)
{
    const size_t size = strlen(target) + sizeof ".XXXXXX";
    char *draft = allocate(size, 1);
    snprintf(draft, size, "%s.XXXXXX", target);
    const int descriptor = mkstemp(draft);
    FILE *out = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    int error = 0;
    if (!out || fwrite(page->text, 1, page->size, out) != page->size || fflush(out) != 0)
        error = errno;
    if (out)
        (void)fchmod(descriptor, mode); /* some file systems have no modes */
    if (out && fclose(out) != 0 && !error)
        error = errno;
    if (!error && rename(draft, target) != 0)
        error = errno;
    if (error && descriptor >= 0)
        unlink(draft);
    free(draft);
    return error;
}

void svg_save(svg *page, const char *path)
{
    fputs("</svg>\n", page->out);
    text_close(page->out);
    svg_require_replaceable(path);
    struct stat about;
    const bool exists = stat(path, &about) == 0;
    if (exists && is_standard_output(&about)) {
        output_bytes(stdout, STANDARD_OUTPUT, page->text, page->size);
    } else if (exists ? !S_ISREG(about.st_mode) : lstat(path, &about) == 0) {
        FILE *out = output_open(path); /* a pipe, a device, or a link to a new file */
        output_bytes(out, path, page->text, page->size);
        output_close(out, path);
    } else {
        const mode_t mask = umask(0);
        umask(mask);
        signal(SIGXFSZ, SIG_IGN); /* so that the draft is removed */
        char *target = realpath(path, NULL);
        const int error =
            replace(page, target ? target : path, exists ? about.st_mode & 0777 : 0666 & ~mask);
        free(target);
        if (error)
            fail_to_write(path, error);
    }
    free(page->text);
}

void svg_begin(svg *page, int height)
{
    page->out = text_open(&page->text, &page->size);
    fprintf(page->out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\">\n"
            "<style>\n"
            ".heading { font-size: 16px; font-weight: bold }\n"
            ".title { font-size: 13px; font-weight: bold }\n"
            ".middle { text-anchor: middle }\n"
            ".end { text-anchor: end }\n"
            ".grid { stroke: #e6e6e6 }\n"
            ".frame { fill: none; stroke: #777 }\n"
            ".bar { fill: #a9c8e4; stroke: white; stroke-width: 0.5 }\n"
            ".dot { fill: #2b6ca3 }\n"
            ".hit { fill: #111 }\n"
            ".law, .line, .line2, .line3, .series { fill: none; stroke-linejoin: round }\n"
            ".law { stroke: #d1491f; stroke-width: 2 }\n"
            ".line { stroke: #d1491f; stroke-width: 1.3 }\n"
            ".line2 { stroke: #7b3294; stroke-width: 1.3 }\n"
            ".line3 { stroke: #1b7837; stroke-width: 1.3 }\n"
            ".series { stroke: #6d9fcb; stroke-width: 0.8 }\n"
            "</style>\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            SVG_WIDTH, height, SVG_WIDTH, height);
}

void svg_text(FILE *out, double x, double y, const char *style, const char *text)
{
    fprintf(out, "<text x=\"%.1f\" y=\"%.1f\" class=\"%s\">", x, y, style);
    text_write(out, text, TEXT_XML);
    fputs("</text>\n", out);
}

double svg_key(FILE *out, double x, double y, const char *style, const char *text)
{
    if (strcmp(style, "dot") == 0 || strcmp(style, "hit") == 0)
        fprintf(out, "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"2.5\"/>\n", style, x + 14,
                y - 4);
    else
        fprintf(out, "<path class=\"%s\" d=\"M%.1f %.1fh20\"/>\n", style, x, y - 4);
    svg_text(out, x + 25, y, "", text);
    return x + 45 + 6.5 * text_width(text); /* about a letter's width */
}
