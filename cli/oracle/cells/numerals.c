#include "cli/oracle/cells/numerals.h"

#include "kernel/term.h"

#include <string.h>

enum {
    BASE = 10,
    SMALL_DIGITS = 18,
    GROUP_DIGITS = 3,
    EXPONENT_MAX_DIGITS = 4,
    NUMERAL_MAX_DIGITS = NUMBER_MAX_BITS / 3,
};

static size_t digit_count(const char *text)
{
    size_t count = 0;
    while (g_ascii_isdigit(text[count])) {
        count++;
    }
    return count;
}

static const char *after_sign(const char *text, bool *is_negative)
{
    *is_negative = *text == '-' || (!g_ascii_isdigit(*text) && g_str_has_prefix(text, "−"));
    return *is_negative || *text == '+' ? g_utf8_next_char(text) : text;
}

/* Each piece is all digits, and may be empty. */
typedef struct {
    bool is_negative;
    const char *whole;
    size_t whole_length;
    const char *decimals;
    size_t decimal_length;
    long exponent;
    const char *denominator; /* or NULL */
} Pieces;

static Value exact(Evaluator *evaluator, Pieces pieces)
{
    g_autoptr(GString) digits = g_string_new(pieces.is_negative ? "-" : "");
    g_string_append_len(digits, pieces.whole, (gssize)pieces.whole_length);
    g_string_append_len(digits, pieces.decimals, (gssize)pieces.decimal_length);
    long shift = pieces.exponent - (long)pieces.decimal_length;
    g_autofree char *zeros = g_strnfill((gsize)labs(shift), '0');
    if (pieces.denominator) {
        g_string_append_printf(digits, "/%s", pieces.denominator);
    } else {
        g_string_append_printf(digits, "%s%s", shift < 0 ? "/1" : "", zeros);
    }
    if (digits->len > NUMERAL_MAX_DIGITS) {
        return UNKNOWN;
    }
    mpq_t number;
    mpq_init(number);
    mpq_set_str(number, digits->str, BASE);
    mpq_canonicalize(number);
    Value value = number_from(evaluator, number);
    mpq_clear(number);
    return value;
}

/* Reads what follows the whole part. */
static NumeralForm read_tail(const char *at, Pieces *pieces)
{
    if (*at == '/') {
        pieces->denominator = ++at;
        bool is_sound = at[digit_count(at)] == '\0' && at[strspn(at, "0")] != '\0';
        return is_sound ? NUMERAL_FRACTION : NUMERAL_NONE;
    }
    if (*at == '.' && g_ascii_isdigit(at[1])) {
        pieces->decimals = ++at;
        pieces->decimal_length = digit_count(at);
        at += pieces->decimal_length;
    }
    if (*at == 'e' || *at == 'E') {
        bool is_negative = false;
        at = after_sign(at + 1, &is_negative);
        size_t count = digit_count(at);
        if (count == 0 || count > EXPONENT_MAX_DIGITS || at[count] != '\0') {
            return NUMERAL_NONE;
        }
        pieces->exponent = strtol(at, NULL, BASE) * (is_negative ? -1 : 1);
        return NUMERAL_EXPONENT;
    }
    if (*at != '\0') {
        return NUMERAL_NONE;
    }
    if (strspn(pieces->decimals, "0") < pieces->decimal_length) {
        return NUMERAL_FRACTION;
    }
    return pieces->decimal_length == GROUP_DIGITS ? NUMERAL_THOUSANDS : NUMERAL_WHOLE;
}

NumeralForm numeral_read(Evaluator *evaluator, const char *text, Value *value)
{
    Pieces pieces = {.decimals = ""};
    pieces.whole = after_sign(text, &pieces.is_negative);
    pieces.whole_length = digit_count(pieces.whole);
    const char *tail = pieces.whole + pieces.whole_length;
    if (pieces.whole_length == 0) {
        return NUMERAL_NONE;
    }
    if (*tail == '\0' && pieces.whole_length <= SMALL_DIGITS) {
        int64_t size = 0;
        for (const char *at = pieces.whole; at < tail; at++) {
            size = size * BASE + (*at - '0');
        }
        *value = value_small(pieces.is_negative ? -size : size);
        return NUMERAL_WHOLE;
    }
    NumeralForm form = read_tail(tail, &pieces);
    if (form != NUMERAL_NONE) {
        *value = exact(evaluator, pieces);
    }
    return form;
}

void numeral_append(GString *out, int64_t number)
{
    char digits[sizeof "-9223372036854775808"];
    char *end = digits + sizeof digits;
    char *at = end;
    for (int64_t rest = number; rest != 0 || at == end; rest /= BASE) {
        *--at = (char)('0' + labs(rest % BASE));
    }
    if (number < 0) {
        *--at = '-';
    }
    g_string_append_len(out, at, end - at);
}

bool numeral_is_local(const char *text)
{
    return g_regex_match_simple(
        "^[-+]?\\d++((\\.\\d++)*+[,'’\\h]\\d++)++(\\.\\d++|[eE][-+]?\\d++)?$", text, 0, 0);
}

bool numeral_is_date(const char *text)
{
    return g_regex_match_simple("^\\d{1,4}([-/])\\d\\d?\\1\\d{1,4}$", text, 0, 0);
}

char *numeral_trim(char *text)
{
    char *tail = text + digit_count(text);
    if (tail > text && strcmp(tail, ".0") == 0) {
        *tail = '\0';
    }
    while (*tail == '\0' && text[0] == '0' && text[1] != '\0') {
        text++;
    }
    return text;
}
