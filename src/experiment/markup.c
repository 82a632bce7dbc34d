/* The tables in Markdown and in LaTeX. */
#include "experiment/study.h"

#include "io/output.h"

#include <string.h>

typedef struct dialect {
    const char *file;
    const char *preamble;
    void (*escape)(tw_output *output, char character);
    /* What stands before and after each of these. */
    const char *title[2];
    const char *alignments[3]; /* and, in the middle, for each column */
    const char *row[2];
    const char *bold[2];
    const char *notes[2];
    bool aligns_first; /* the alignments precede the headings */
    const char *between_cells;
    const char *below_headings;
    const char *plus_minus;
    const char *dagger[2]; /* its absence and its presence */
} dialect;

static void escape_markdown(tw_output *output, char character) {
    const char *entity = character == '<' ? "&lt;" : character == '&' ? "&amp;" : NULL;
    if (entity) {
        tw_output_text(output, entity);
    } else {
        tw_output_printf(output, strchr("\\`*_[]|~$#", character) ? "\\%c" : "%c", character);
    }
}

static void escape_latex(tw_output *output, char character) {
    static const char named[] = "\\^~<>|\"";
    static const char *const names[] = {"\\textbackslash{}",
                                        "\\textasciicircum{}",
                                        "\\textasciitilde{}",
                                        "\\textless{}",
                                        "\\textgreater{}",
                                        "\\textbar{}",
                                        "''"};
    const char *place = strchr(named, character);
    if (place) {
        tw_output_text(output, names[place - named]);
    } else if (strchr("[]*", character)) {
        /* At the start of a row, these would be taken as part of the \\ before it. */
        tw_output_printf(output, "{%c}", character);
    } else {
        tw_output_printf(output, strchr("#$%&_{}", character) ? "\\%c" : "%c", character);
    }
}

static const dialect dialects[] = {
    {.file = "tables.md",
     .preamble = "# Results\n",
     .escape = escape_markdown,
     .title = {"\n## ", "\n\n"},
     .alignments = {"|:--|", "--:|", "\n"},
     .row = {"| ", " |\n"},
     .bold = {"**", "**"},
     .notes = {"\n", "\n"},
     .between_cells = " | ",
     .below_headings = "",
     .plus_minus = " ± ",
     .dagger = {"", "†"}},
    {.file = "tables.tex",
     .preamble = "% Needs \\usepackage{booktabs}.\n",
     .escape = escape_latex,
     .title = {"\n\\begin{table}[htbp]\n\\centering\\small\n\\caption{", "}\n"},
     .alignments = {"\\begin{tabular}{l", "c", "}\n\\toprule\n"},
     .row = {"", " \\\\\n"},
     .bold = {"\\textbf{", "}"},
     .notes = {"\\bottomrule\n\\end{tabular}\n\\par\\smallskip\\footnotesize\n",
               "\n\\end{table}\n"},
     .aligns_first = true,
     .between_cells = " & ",
     .below_headings = "\\midrule\n",
     .plus_minus = "\\,$\\pm$\\,",
     .dagger = {"", "\\rlap{$^\\dagger$}"}}};

static void write_escaped(tw_output *output, const dialect *style, const char *text) {
    for (; *text != '\0'; text++) {
        style->escape(output, *text);
    }
}

static void write_alignments(tw_output *output, const dialect *style, int columns) {
    tw_output_text(output, style->alignments[0]);
    for (int column = 0; column < columns; column++) {
        tw_output_text(output, style->alignments[1]);
    }
    tw_output_text(output, style->alignments[2]);
}

static void write_head(tw_output *output, const dialect *style, const tw_result_table *table) {
    tw_output_text(output, style->title[0]);
    write_escaped(output, style, table->title);
    tw_output_text(output, style->title[1]);
    if (style->aligns_first) {
        write_alignments(output, style, table->column_count);
    }
    tw_output_printf(output, "%sMethod", style->row[0]);
    for (int column = 0; column < table->column_count; column++) {
        tw_output_text(output, style->between_cells);
        write_escaped(output, style, table->columns[column].heading);
    }
    tw_output_printf(output, "%s%s", style->row[1], style->below_headings);
    if (!style->aligns_first) {
        write_alignments(output, style, table->column_count);
    }
}

static void write_row(tw_output *output, const dialect *style, const tw_result_table *table,
                      int row) {
    tw_output_text(output, style->row[0]);
    write_escaped(output, style, table->rows[row]);
    for (int column = 0; column < table->column_count; column++) {
        const tw_result *result = &table->columns[column].results[row];
        tw_output_printf(output, "%s%s%.3f%s", style->between_cells,
                         result->best ? style->bold[0] : "", result->mean,
                         result->best ? style->bold[1] : "");
        if (result->samples > 1) {
            tw_output_printf(output, "%s%.3f%s", style->plus_minus, result->spread,
                             style->dagger[result->differs]);
        }
    }
    tw_output_text(output, style->row[1]);
}

static void write_notes(tw_output *output, const dialect *style, const tw_result_table *table,
                        const char *reference) {
    int samples = table->columns->results->samples;
    tw_output_printf(output, "%sThe best of each column is bold.", style->notes[0]);
    if (samples > 1) {
        bool named = reference && strcmp(table->rows[table->columns->reference], reference) == 0;
        tw_output_printf(output,
                         " Mean and standard deviation of %d samples; a dagger marks a difference "
                         "from ",
                         samples);
        write_escaped(output, style, named ? reference : "the best");
        write_escaped(output, style, " (paired t-test, 5% level).");
    }
    tw_output_text(output, style->notes[1]);
}

tw_status tw_write_markup(tw_context *context, const tw_study *study, const tw_results *results) {
    for (const dialect *style = dialects; style < dialects + TW_LENGTH(dialects); style++) {
        TW_OUTPUT(output);
        TW_TRY(tw_study_create(context, study, style->file, &output));
        tw_output_text(&output, style->preamble);
        for (int i = 0; i < results->table_count; i++) {
            const tw_result_table *table = &results->tables[i];
            write_head(&output, style, table);
            for (int row = 0; row < table->row_count; row++) {
                write_row(&output, style, table, row);
            }
            write_notes(&output, style, table, study->plan->reference);
        }
        TW_TRY(tw_output_commit(context, &output));
    }
    return TW_OK;
}
