/* Numbers as programs and spreadsheets write them: -3, 0.25, 1/3, 1.5E-7. */
#ifndef ZETAC_CLI_ORACLE_CELLS_NUMERALS_H
#define ZETAC_CLI_ORACLE_CELLS_NUMERALS_H

#include "evaluator/value.h"

#include <glib.h>

typedef enum {
    NUMERAL_NONE,
    NUMERAL_WHOLE,     /* 12, or 12.0 */
    NUMERAL_THOUSANDS, /* 12.000, which some read as twelve thousand */
    NUMERAL_FRACTION,
    NUMERAL_EXPONENT, /* the form in which a spreadsheet rounds a long number */
} NumeralForm;

/* `value` gets the exact number, or UNKNOWN if that is too large. */
NumeralForm numeral_read(Evaluator *evaluator, const char *text, Value *value);

/* As "%ld" would, but several times faster. */
void numeral_append(GString *out, int64_t number);

/* Whether `text` is a number with a decimal comma or with its digits in groups. */
bool numeral_is_local(const char *text);

/* Whether `text` is like 1/3/2020 or 2020-03-01, which Z would take for arithmetic. */
bool numeral_is_date(const char *text);

/* The digits of a whole number, without leading zeros or a final .0, within `text`, which may be
 * cut short. Any other text comes back as it is. */
char *numeral_trim(char *text);

#endif
