#include "core/map/csv.h"

#include <string.h>

#include "core/map/numeral.h"

/* Blanks round a value are padding, except for tabs that separate. */
static const char *skip_padding(const char *next, const char *end, char separator) {
    while (next < end && pf_is_blank(*next) && *next != separator) next++;
    return next;
}

/* The quote that closes the one at `open`, or NULL. Two in a row stand for one. */
static const char *closing_quote(const char *open, const char *end) {
    for (const char *next = open + 1; next < end; next++) {
        if (*next != '"') continue;
        if (next + 1 == end || next[1] != '"') return next;
        next++;
    }
    return NULL;
}

bool pf_csv_next_value(pf_csv_row *row, pf_csv_value *value) {
    if (row->ended) return false;
    const char *end = row->rest.bytes + row->rest.size;
    const char *first = skip_padding(row->rest.bytes, end, row->separator);
    const char *last = first < end && *first == '"' ? closing_quote(first, end) : NULL;
    const char *stop = last ? skip_padding(last + 1, end, row->separator) : end;
    value->quoted = last && (stop == end || *stop == row->separator);
    if (value->quoted) {
        first++;
    } else {
        for (stop = first; stop < end && *stop != row->separator;) stop++;
        for (last = stop; last > first && pf_is_blank(last[-1]);) last--;
    }
    value->text = (pf_text){first, (size_t)(last - first)};
    row->ended = stop == end;
    if (!row->ended) row->rest = (pf_text){stop + 1, (size_t)(end - stop) - 1};
    return true;
}

pf_csv_row pf_csv_next_row(pf_csv *csv) {
    return (pf_csv_row){.rest = pf_next_row(&csv->rows), .separator = csv->separator};
}

size_t pf_csv_filled_width(pf_csv_row row) {
    size_t count = 0, filled = 0;
    for (pf_csv_value value; pf_csv_next_value(&row, &value);) {
        count++;
        if (value.text.size > 0) filled = count;
    }
    return filled;
}

/* In order of precedence: between semicolons or tabs, a comma may be a decimal one. */
static const char SEPARATORS[] = {';', '\t', ','};
enum { SEPARATOR_COUNT = sizeof SEPARATORS };

/* A bit for each of SEPARATORS. */
static unsigned separator_bit(char c) {
    const char *found = memchr(SEPARATORS, c, SEPARATOR_COUNT);
    return found ? 1U << (found - SEPARATORS) : 0;
}

/* The bits of the separators between the values of a row, or else of those that end it. */
static unsigned separators_in(pf_text line, unsigned possible) {
    unsigned seen = 0, between = 0;
    bool quoted = false, after_value = false;
    for (size_t i = 0; i < line.size; i++) {
        char c = line.bytes[i];
        unsigned bit = quoted ? 0 : separator_bit(c) & possible;
        if (c == '"') quoted = !quoted;
        /* A tab that follows no value is indentation, or lines up a row like "0,\t1". */
        if (c != '\t' || after_value) seen |= bit;
        if (pf_is_blank(c)) continue;
        after_value = !bit;
        if (after_value) between = seen;
    }
    return between ? between : seen;
}

/* That of the first row that has one, or 0. */
static char find_separator(pf_rows rows, pf_csv_hints hints) {
    const bool is_tile[] = {hints.semicolon_is_tile, hints.tab_is_tile, hints.comma_is_tile};
    unsigned possible = 0, found = 0;
    for (int i = 0; i < SEPARATOR_COUNT; i++)
        if (!is_tile[i] && memchr(rows.rest.bytes, SEPARATORS[i], rows.rest.size))
            possible |= 1U << i;
    for (size_t y = 0; possible && !found && y < rows.count; y++)
        found = separators_in(pf_next_row(&rows), possible);
    for (int i = 0; i < SEPARATOR_COUNT; i++)
        if (found >> i & 1) return SEPARATORS[i];
    /* Where values may be empty, every tab can come before the first value of its row. */
    return hints.empty_is_tile && possible & separator_bit('\t') ? '\t' : 0;
}

/* Leaves out the rows before and after the map: blank lines, and a spreadsheet's ",,,". */
static pf_rows table_rows(pf_text text, char separator, bool empty_is_tile) {
    pf_csv all = {.rows = pf_lines_of(text), .separator = separator};
    pf_rows rows = all.rows;
    rows.count = 0;
    for (size_t lines = 0; all.rows.rest.size > 0; lines += rows.count > 0) {
        pf_text from = all.rows.rest;
        pf_csv_row row = pf_csv_next_row(&all);
        pf_csv_value value = {0};
        bool filled = empty_is_tile && memchr(row.rest.bytes, separator, row.rest.size);
        while (!filled && pf_csv_next_value(&row, &value)) filled = value.text.size > 0;
        if (!filled) continue;
        if (rows.count == 0) rows.rest = from;
        rows.count = lines + 1;
    }
    return rows;
}

/* What the values of some rows are like. */
typedef struct {
    size_t values, numbers, empties;
    size_t shortest, longest; /* in bytes */
    bool has_symbols;         /* a value looks like a stretch of a drawing: "#.." */
    bool ends_empty;
} value_stats;

static bool starts_with_symbols(pf_text text) {
    for (int i = 0; i < 2; i++) {
        if (text.size == 0 || !pf_is_symbol(pf_read_character(&text))) return false;
    }
    return true;
}

static void add_row(value_stats *stats, pf_csv_row row) {
    for (pf_csv_value value; pf_csv_next_value(&row, &value); stats->values++) {
        size_t size = value.text.size;
        bool is_number = pf_numeral_form(value.text) != PF_NOT_NUMERAL;
        stats->numbers += is_number;
        stats->empties += size == 0;
        stats->ends_empty = size == 0;
        if (stats->values == 0 || size < stats->shortest) stats->shortest = size;
        if (size > stats->longest) stats->longest = size;
        if (!is_number && !value.quoted && starts_with_symbols(value.text))
            stats->has_symbols = true;
    }
}

typedef struct {
    value_stats first, all;
    size_t separated_rows;
    bool even;          /* the rows have equally many values */
    bool last_is_short; /* as in LDtk's export, where a comma ends every other row */
} table_stats;

static table_stats measure(pf_csv csv) {
    table_stats stats = {.even = true};
    for (size_t y = 1; y <= csv.rows.count; y++) {
        size_t before = stats.all.values;
        add_row(&stats.all, pf_csv_next_row(&csv));
        if (y == 1) stats.first = stats.all;
        size_t count = stats.all.values - before;
        stats.separated_rows += count > 1;
        stats.last_is_short =
            y == csv.rows.count && stats.first.ends_empty && count + 1 == stats.first.values;
        if (count != stats.first.values && !stats.last_is_short) stats.even = false;
    }
    return stats;
}

/* Commas and semicolons are tiles in some drawings, such as a roguelike's grass. */
static bool is_table(const table_stats *stats, size_t height, pf_text text, pf_csv_hints hints) {
    if (2 * stats->separated_rows < height) return false;
    if (2 * stats->all.numbers > stats->all.values - stats->all.empties) return true;
    bool looks_drawn = stats->all.has_symbols && stats->all.shortest != stats->all.longest;
    if (looks_drawn && hints.any_may_be_tile) return false;
    return stats->even ||
           !(pf_rows_are_even(pf_rows_of(text, false)) || pf_rows_are_even(pf_rows_of(text, true)));
}

bool pf_csv_detect(pf_text text, pf_csv_hints hints, pf_csv *csv) {
    const pf_rows drawn = pf_rows_of(text, false);
    csv->separator = find_separator(drawn, hints);
    if (!csv->separator) return false;
    csv->rows = table_rows(text, csv->separator, hints.empty_is_tile);
    if (csv->rows.count == 0) return false;
    /* Tabs before every row are indentation, unless they can stand for empty values. */
    if (!hints.empty_is_tile) csv->rows.indent = drawn.indent;

    const table_stats stats = measure(*csv);
    if (!is_table(&stats, csv->rows.count, text, hints)) return false;
    pf_csv first = *csv;
    csv->width = hints.empty_is_tile ? stats.first.values - stats.last_is_short
                                     : pf_csv_filled_width(pf_csv_next_row(&first));
    size_t texts = stats.all.values - stats.all.numbers - stats.all.empties;
    csv->has_heading = stats.first.numbers == 0 && stats.all.numbers > 0 && texts > 0 &&
                       texts == stats.first.values - stats.first.empties;
    return true;
}
