#include "core/map/maptext.h"

#include <string.h>

static bool is_continuation(char c) { return (c & 0xC0) == 0x80; }

static pf_text after(pf_text text, size_t bytes) {
    return (pf_text){text.bytes + bytes, text.size - bytes};
}

static pf_text without_mark(pf_text text) {
    return text.size >= 3 && memcmp(text.bytes, "\xEF\xBB\xBF", 3) == 0 ? after(text, 3) : text;
}

static pf_text without_line_end(pf_text line) {
    if (line.size > 0 && line.bytes[line.size - 1] == '\n') line.size--;
    while (line.size > 0 && line.bytes[line.size - 1] == '\r') line.size--;
    return line;
}

static pf_text without_last_blanks(pf_text line) {
    while (line.size > 0 && pf_is_blank(line.bytes[line.size - 1])) line.size--;
    return line;
}

static size_t first_blanks(pf_text line) {
    size_t count = 0;
    while (count < line.size && pf_is_blank(line.bytes[count])) count++;
    return count;
}

static pf_text take_line(pf_text *rest, char newline) {
    const char *end = memchr(rest->bytes, newline, rest->size);
    pf_text line = {rest->bytes, end ? (size_t)(end - rest->bytes) + 1 : rest->size};
    *rest = after(*rest, line.size);
    return without_line_end(line);
}

/* The width of the first line that is not blank, or else of the first that is not empty. */
static size_t usual_width(pf_text rest, char newline) {
    size_t blank_width = 0;
    while (rest.size > 0) {
        pf_text line = take_line(&rest, newline);
        if (first_blanks(line) < line.size) return pf_row_width(line);
        if (blank_width == 0) blank_width = line.size;
    }
    return blank_width;
}

pf_rows pf_lines_of(pf_text text) {
    text = without_mark(text);
    return (pf_rows){.rest = text, .newline = memchr(text.bytes, '\n', text.size) ? '\n' : '\r'};
}

pf_rows pf_rows_of(pf_text text, bool space_is_tile) {
    const pf_rows all = pf_lines_of(text);
    const char newline = all.newline;
    text = all.rest;
    pf_rows rows = {.rest = {text.bytes, 0}, .newline = newline, .trim = !space_is_tile};

    /* A line of spaces is a row if spaces are tiles and it is as wide as the map. */
    size_t space_row_width = space_is_tile ? usual_width(text, newline) : 0;
    for (size_t lines = 0; text.size > 0; lines += rows.count > 0) {
        pf_text line = take_line(&text, newline);
        size_t blanks = first_blanks(line);
        if (blanks == line.size && (blanks == 0 || blanks != space_row_width)) continue;
        if (rows.count == 0) {
            rows.rest.bytes = line.bytes;
            rows.indent = space_is_tile ? 0 : blanks;
        }
        size_t shared = 0;
        while (shared < rows.indent && shared < blanks &&
               line.bytes[shared] == rows.rest.bytes[shared])
            shared++;
        rows.indent = shared;
        rows.count = lines + 1;
        rows.rest.size = (size_t)(text.bytes - rows.rest.bytes);
    }
    return rows;
}

pf_text pf_next_row(pf_rows *rows) {
    pf_text line = take_line(&rows->rest, rows->newline);
    if (rows->trim) line = without_last_blanks(line);
    return after(line, line.size < rows->indent ? line.size : rows->indent);
}

bool pf_rows_are_even(pf_rows rows) {
    size_t width = 0;
    for (size_t y = 0; y < rows.count; y++) {
        size_t own = pf_row_width(pf_next_row(&rows));
        if (y > 0 && own != width) return false;
        width = own;
    }
    return rows.count > 0;
}

bool pf_rows_are_solid(pf_rows rows) {
    pf_rows rest = rows;
    for (size_t y = 0; y < rows.count; y++) {
        pf_text row = pf_next_row(&rest);
        if (memchr(row.bytes, ' ', row.size)) return false;
    }
    return pf_rows_are_even(rows);
}

pf_text pf_bare_row(pf_text line) { return without_line_end(without_mark(line)); }

size_t pf_row_width(pf_text row) {
    size_t width = 0;
    for (; row.size > 0; width++) pf_read_character(&row);
    return width;
}

uint32_t pf_read_character(pf_text *text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)text->bytes[0];
    *text = after(*text, 1);
    if (lead < 0x80) return lead;

    size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    if (lead < 0xC0 || lead > 0xF4 || text->size < more) return PF_NOT_UTF8;
    uint32_t character = lead & (0x3FU >> more);
    for (size_t i = 0; i < more; i++) {
        if (!is_continuation(text->bytes[i])) return PF_NOT_UTF8;
        character = character << 6 | ((unsigned char)text->bytes[i] & 0x3FU);
    }
    bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < smallest[more] || character > 0x10FFFF || is_surrogate) return PF_NOT_UTF8;
    *text = after(*text, more);
    return character;
}

bool pf_is_combining(uint32_t character) {
    return (character >= 0x0300 && character <= 0x036F) || character == 0x200D ||
           (character >= 0xFE00 && character <= 0xFE0F);
}

bool pf_is_invisible(uint32_t character) {
    static const uint32_t ranges[][2] = {
        {0x0000, 0x001F}, {0x007F, 0x00A0}, /* control codes, and the no-break space */
        {0x2000, 0x200F}, {0x2028, 0x202F}, {0x205F, 0x206F}, {0x3000, 0x3000}, /* other spaces */
        {0xFEFF, 0xFEFF}, /* the byte-order mark */
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (character >= ranges[i][0] && character <= ranges[i][1]) return true;
    return pf_is_combining(character);
}

bool pf_is_symbol(uint32_t character) {
    if (character >= 0x80) return character >= 0x2190 && character <= 0x2BFF; /* boxes, shapes */
    uint32_t small = character | 0x20;
    return !pf_is_digit((char)character) && (small < 'a' || small > 'z');
}
