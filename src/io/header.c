#include "io/header.h"

#include "base/number.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_TITLES = 10, LONGEST_NAME = 64, FEWEST_TO_COMPARE = 4 };

static int count_names(const tw_table_row *row, const char *names) {
    int count = 0;
    for (int column = 0; column < TW_MIN(row->count, 1000); column++) {
        count += row->cells[column].length <= LONGEST_NAME && tw_cell_is(row->cells[column], names);
    }
    return count;
}

static bool holds_number(const tw_table_row *row) {
    for (int column = 0; column < row->count; column++) {
        if (tw_cell_is_number(row->cells[column])) {
            return true;
        }
    }
    return false;
}

static int filled_cells(const tw_table_row *row) {
    int count = 0;
    for (int column = 0; column < row->count; column++) {
        count += row->cells[column].length > 0;
    }
    return count;
}

/* Whether one of a row's first two cells is among those of a later row: then it is an id. */
static bool recurs(const tw_sample *sample, int place) {
    for (int other = place + 1; other < sample->count; other++) {
        int matches = 0;
        for (int pair = 0; pair < 4; pair++) {
            tw_cell cell = tw_row_cell(&sample->rows[place], pair / 2);
            matches += cell.length > 0 &&
                       strcmp(cell.text, tw_row_cell(&sample->rows[other], pair % 2).text) == 0;
        }
        if (matches == 1) {
            return true;
        }
    }
    return false;
}

static bool is_named(const tw_sample *sample, int place, const tw_table_hints *hints) {
    const tw_table_row *row = &sample->rows[place];
    int asked_for = count_names(row, hints->asked_for);
    int known = count_names(row, hints->names) + 2 * asked_for;
    if (known < 2 || (asked_for > 0 && row->count < 2)) {
        return false;
    }
    /* Split at its spaces, any sentence may hold a known name or two. */
    bool prose = sample->separator == ' ' && !row->cells[0].quoted &&
                 (2 * known < row->count || (!tw_cell_is(row->cells[0], hints->names) &&
                                             !tw_cell_is(row->cells[0], hints->asked_for) &&
                                             (asked_for == 0 || hints->free_text)));
    if (place == 0 && sample->separator != ' ' && !hints->exact) {
        return true;
    }
    return !prose && !holds_number(row) && (place == 0 || !recurs(sample, place));
}

int tw_named_header(const tw_sample *sample, const tw_table_hints *hints) {
    for (int place = 0; place < TW_MIN(sample->count, hints->exact ? 1 : MOST_TITLES); place++) {
        if (is_named(sample, place, hints)) {
            return place;
        }
    }
    return -1;
}

int tw_first_full_row(const tw_sample *sample) {
    for (int place = 0; place < TW_MIN(sample->count, MOST_TITLES); place++) {
        if (filled_cells(&sample->rows[place]) > 1) {
            return place;
        }
    }
    return 0;
}

/* A lone cell could also be a node by itself, so a title must be unlike the ids below it. */
int tw_count_titles(const tw_sample *sample, const tw_table_hints *hints) {
    int count = hints->ids_only ? 0 : tw_first_full_row(sample);
    bool numbers = true;
    bool one_word = true;
    for (int row = count; row < sample->count; row++) {
        numbers &= tw_cell_is_number(sample->rows[row].cells[0]);
        one_word &= !strchr(sample->rows[row].cells[0].text, ' ');
    }
    for (int row = 0; row < count; row++) {
        tw_cell title = sample->rows[row].cells[0];
        if (!(numbers && !tw_cell_is_number(title)) && !(one_word && strchr(title.text, ' '))) {
            return 0;
        }
    }
    return count;
}

static bool tops_a_column_of_numbers(const tw_sample *sample, int place) {
    const tw_table_row *row = &sample->rows[place];
    for (int column = 0; column < row->count && place + 2 < sample->count; column++) {
        bool numbers = row->cells[column].length > 0;
        for (int below = place + 1; numbers && below < sample->count; below++) {
            numbers = tw_cell_is_number(tw_row_cell(&sample->rows[below], column));
        }
        if (numbers) {
            return true;
        }
    }
    return false;
}

/* Such as "gene1 gene2" or "user_a user_b", above rows that are not like that. */
static bool is_numbered_pair(const tw_table_row *row, const tw_table_row *below) {
    tw_cell a = tw_row_cell(row, 0);
    tw_cell b = tw_row_cell(row, 1);
    if (a.length < 2 || a.length != b.length) {
        return false;
    }
    size_t stem = a.length - 1;
    const char ends[] = {a.text[stem], b.text[stem], '\0'};
    bool paired = strcmp(ends, "12") == 0 || strcmp(ends, "AB") == 0 ||
                  (strcmp(ends, "ab") == 0 && strchr("_ .", a.text[stem - 1]));
    return paired && (stem > 1 || strchr("VX", a.text[0])) && memcmp(a.text, b.text, stem) == 0 &&
           strncmp(tw_row_cell(below, 0).text, a.text, stem) != 0 &&
           strncmp(tw_row_cell(below, 1).text, a.text, stem) != 0;
}

static bool has_digit(tw_cell cell) {
    return strpbrk(cell.text, "0123456789") != NULL;
}

static bool has_capital(tw_cell cell) {
    return strpbrk(cell.text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != NULL;
}

static bool is_beyond_ascii(tw_cell cell) {
    for (size_t i = 0; i < cell.length; i++) {
        if ((unsigned char)cell.text[i] > 0x7f) {
            return true;
        }
    }
    return false;
}

static bool is_word(tw_cell cell) {
    return cell.length > 0 && !tw_cell_is_number(cell);
}

static bool is_past_nine(tw_cell cell) {
    return strtol(cell.text, NULL, 10) > 9;
}

/* Whether a column's cell in that row lacks a trait that all those below it have. */
static bool stands_out(const tw_sample *sample, int place, int column, bool (*trait)(tw_cell)) {
    for (int row = place; row < sample->count; row++) {
        if (trait(tw_row_cell(&sample->rows[row], column)) == (row == place)) {
            return false;
        }
    }
    return place + 1 < sample->count;
}

/* Such as "work, reference" above W12 and W7, or "person, knows" above Ann and Bo. */
static bool is_unlike_the_ids(const tw_sample *sample, int place) {
    const tw_table_row *row = &sample->rows[place];
    for (int column = 0; column < row->count; column++) {
        const char *text = row->cells[column].text;
        if (!*text || has_digit(row->cells[column]) || strchr(text, ' ') != strrchr(text, ' ')) {
            return false;
        }
    }
    bool (*const traits[])(tw_cell) = {has_capital, is_beyond_ascii};
    bool unlike = stands_out(sample, place, 0, has_digit);
    for (size_t i = 0; i < TW_LENGTH(traits); i++) {
        unlike |=
            stands_out(sample, place, 0, traits[i]) && stands_out(sample, place, 1, traits[i]);
    }
    return unlike && sample->count - place > FEWEST_TO_COMPARE;
}

static bool names_two_kinds(const tw_table_row *row) {
    static const char kinds[] =
        "paper|article|cites|citation|reference|references|author|coauthor|user|friend|item|"
        "product|person|actor|movie|gene|protein|drug|disease|page|link|neighbor|neighbour|ego|"
        "alter|subject|object|venue|field|u|v";
    return tw_cell_is(tw_row_cell(row, 0), kinds) && tw_cell_is(tw_row_cell(row, 1), kinds);
}

/* pandas heads nameless columns 0, 1 and so on. Many edge lists begin so too, but those go on with
 * small numbers. */
static bool numbers_its_columns(const tw_sample *sample, int place) {
    const tw_table_row *row = &sample->rows[place];
    bool words = false;
    for (int column = 0; column < row->count; column++) {
        char number[16];
        tw_format(number, sizeof number, "%d", column);
        if (strcmp(row->cells[column].text, number) != 0) {
            return false;
        }
        words |= stands_out(sample, place, column, is_word);
    }
    bool large = sample->separator != ' ' && sample->count - place > FEWEST_TO_COMPARE &&
                 stands_out(sample, place, 0, is_past_nine) &&
                 stands_out(sample, place, 1, is_past_nine);
    return row->count > 1 && (words || large);
}

static bool names_an_id(tw_cell cell) {
    const char *end = cell.text + cell.length;
    return cell.length > 3 && (strcasecmp(end - 3, "_id") == 0 || strcasecmp(end - 3, " id") == 0 ||
                               strcmp(end - 2, "Id") == 0);
}

static bool names_two_ids(const tw_table_row *row) {
    return names_an_id(tw_row_cell(row, 0)) && names_an_id(tw_row_cell(row, 1));
}

/* pandas and R leave the cell above their index empty, and pandas numbers nameless columns. */
static bool tops_an_index(const tw_table_row *row, const tw_table_hints *hints) {
    bool numbered =
        strcmp(tw_row_cell(row, 1).text, "0") == 0 && strcmp(tw_row_cell(row, 2).text, "1") == 0;
    return row->cells[0].length == 0
               ? filled_cells(row) == row->count - 1
               : numbered && hints->exact && tw_cell_is(row->cells[0], hints->names);
}

int tw_likely_header(const tw_sample *sample, const tw_table_hints *hints) {
    int place = tw_named_header(sample, hints);
    if (place >= 0 || sample->count == 0 || hints->ids_only) {
        return place;
    }
    place = tw_first_full_row(sample);
    const tw_table_row *row = &sample->rows[place];
    const tw_table_row *below = place + 1 < sample->count ? row + 1 : NULL;
    if (tops_an_index(row, hints) || (!hints->exact && numbers_its_columns(sample, place))) {
        return place;
    }
    bool prose =
        sample->separator == ' ' && hints->free_text && row->count > 2 && !row->cells[0].quoted;
    if (prose || holds_number(row) || recurs(sample, place)) {
        return -1;
    }
    bool one_name =
        (sample->separator != ' ' || hints->free_text) && count_names(row, hints->names) > 0;
    bool shifted = below && row->cells[0].quoted && tw_has_row_names(sample, place, hints);
    bool unfamiliar = !hints->exact && (is_unlike_the_ids(sample, place) ||
                                        (sample->separator != ' ' && names_two_kinds(row)));
    return one_name || shifted || unfamiliar || names_two_ids(row) ||
                   tops_a_column_of_numbers(sample, place) ||
                   (below && is_numbered_pair(row, below))
               ? place
               : -1;
}

bool tw_has_row_names(const tw_sample *sample, int header, const tw_table_hints *hints) {
    const tw_table_row *rows = sample->rows + header + 1;
    int count = sample->count - header - 1;
    bool quoted = true;
    bool words = false;
    for (int row = 0; row < count; row++) {
        if (tw_row_width(&rows[row]) != sample->rows[header].count + 1) {
            return false;
        }
        quoted &= rows[row].cells[0].quoted;
        /* Numbers alone could as well be edges with a weight that the header leaves out. */
        tw_cell last = rows[row].cells[rows[row].count - 1];
        words |= !tw_cell_is_number(rows[row].cells[1]) || !tw_cell_is_number(last);
    }
    bool prose = hints->free_text && sample->separator != '\t';
    return count > 0 && !hints->ids_only &&
           (quoted || (words && !prose && tw_rows_count_up(rows, count, 0)));
}
