#include "core/map/numeral.h"

#include <string.h>

static bool is_sign(char c) { return c == '-' || c == '+'; }

static const char *skip_digits(const char *next, const char *end) {
    while (next < end && pf_is_digit(*next)) next++;
    return next;
}

static const char *skip_blanks(const char *next, const char *end) {
    while (next < end && pf_is_blank(*next)) next++;
    return next;
}

/* Programs write an exponent with its sign. Without one, "1e5" is more likely a tile's code. */
static bool is_exponent(const char *next, const char *end) {
    return end - next >= 3 && end - next <= 4 && (*next == 'e' || *next == 'E') &&
           is_sign(next[1]) && skip_digits(next + 2, end) == end;
}

pf_numeral pf_numeral_form(pf_text text) {
    enum { MAX_WHOLE_DIGITS = 15 };
    if (text.size == 0 || text.size > PF_MAX_NUMERAL_SIZE) return PF_NOT_NUMERAL;
    const char *end = text.bytes + text.size, *whole = text.bytes + is_sign(text.bytes[0]);
    const char *point = skip_digits(whole, end), *next = point;
    if (point - whole > MAX_WHOLE_DIGITS) return PF_NOT_NUMERAL;
    if (point < end && (*point == '.' || *point == ',')) next = skip_digits(point + 1, end);
    /* "1." and ".1" are pairs of tiles as often as they are numbers. */
    if (point == whole || next == point + 1) return PF_NOT_NUMERAL;
    if (next < end) return is_exponent(next, end) ? PF_NUMERAL : PF_NOT_NUMERAL;
    bool may_be_thousands =
        end - point == 4 && *point == ',' && point - whole <= 3 && *whole != '0';
    return may_be_thousands ? PF_AMBIGUOUS_NUMERAL : PF_NUMERAL;
}

bool pf_is_typeset_numeral(pf_text text) {
    uint32_t first = text.size > 0 ? pf_read_character(&text) : 0;
    if (first == 0x2212) return text.size > 0 && pf_is_digit(text.bytes[0]);
    return (first == 0xFF0D && text.size > 0) || (first >= 0xFF10 && first <= 0xFF19);
}

char pf_numerals_separator(pf_text row) {
    static const char separators[] = {',', ';', '|', ' ', '\t'};
    const char *end = row.bytes + row.size, *next = skip_blanks(row.bytes, end);
    char separator = 0;
    while (next < end) {
        const char *digits = next + (*next == '-');
        next = skip_digits(digits, end);
        if (next == digits) return 0;
        if (end - next >= 2 && *next == '.' && pf_is_digit(next[1]))
            next = skip_digits(next + 1, end);
        if (next == end) break;
        if (separator ? *next != separator : !memchr(separators, *next, sizeof separators))
            return 0;
        separator = *next;
        next = skip_blanks(next + 1, end);
    }
    return separator;
}

double pf_without_flip_flags(double number) {
    /* The flags are the top four of 32 bits. No tileset is large enough to use the next eight. */
    const uint32_t flags = 0xF0000000, unused = 0x0FF00000;
    if (number < INT32_MIN || number > UINT32_MAX || number != (double)(int64_t)number)
        return number;
    uint32_t bits = (uint32_t)(int64_t)number;
    return bits & unused ? number : bits & ~flags;
}
