/* Laying out help, for a terminal or as the source of a man page. */
#ifndef TW_CLI_LAYOUT_H
#define TW_CLI_LAYOUT_H

typedef struct cli_layout {
    void (*heading)(const char *title);
    void (*paragraph)(const char *text);
    void (*entry)(const char *term, const char *meaning);
    void (*commands)(const char *lines);
} cli_layout;

/* Both print to standard output. */
extern const cli_layout cli_terminal_layout;
extern const cli_layout cli_roff_layout;

#endif
