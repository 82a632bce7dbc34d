#include "cli/layout.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 80, MEANING_COLUMN = 28 };

/* Prints from `indent`, where the line already stands, and breaks at spaces and newlines. */
static void wrap(const char *text, int indent) {
    int column = indent;
    while (*text != '\0') {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > WIDTH) {
            column = printf("\n%*s", indent, "") - 1;
        }
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n') {
            column = printf("\n%*s", indent, "") - 1;
        }
        text += *text != '\0';
    }
    putchar('\n');
}

static void terminal_heading(const char *title) {
    printf("\n%s:\n", title);
}

static void terminal_paragraph(const char *text) {
    putchar('\n');
    wrap(text, 0);
}

static void terminal_entry(const char *term, const char *meaning) {
    int column = printf("  %s", term);
    if (column + 2 > MEANING_COLUMN) {
        putchar('\n');
        column = 0;
    }
    printf("%*s", MEANING_COLUMN - column, "");
    wrap(meaning, MEANING_COLUMN);
}

static void terminal_commands(const char *lines) {
    while (*lines != '\0') {
        lines += strspn(lines, " ");
        int length = (int)strcspn(lines, "\n");
        printf("  %.*s\n", length, lines);
        lines += length + (lines[length] != '\0');
    }
}

const cli_layout cli_terminal_layout = {terminal_heading, terminal_paragraph, terminal_entry,
                                        terminal_commands};

/* Prints the request, and then the text so that roff takes none of it for markup. */
static void roff(const char *request, const char *text) {
    printf("%s\\&", request);
    for (text += strspn(text, " "); *text != '\0'; text++) {
        switch (*text) {
        case '\\':
            printf("\\e");
            break;
        case '-':
            printf("\\-");
            break;
        case '\'':
            printf("\\(aq");
            break;
        case '\n':
            printf("\n.br\n\\&");
            text += strspn(text + 1, " ");
            break;
        default:
            putchar(*text);
        }
    }
    putchar('\n');
}

static void roff_heading(const char *title) {
    roff(".SS ", title);
}

static void roff_paragraph(const char *text) {
    roff(".PP\n", text);
}

static void roff_entry(const char *term, const char *meaning) {
    roff(".TP\n.B ", term);
    roff("", meaning);
}

static void roff_commands(const char *lines) {
    roff(".IP\n.EX\n", lines);
    printf(".EE\n");
}

const cli_layout cli_roff_layout = {roff_heading, roff_paragraph, roff_entry, roff_commands};
