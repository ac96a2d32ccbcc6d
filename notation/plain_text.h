/* Every reader takes plain text in UTF-8. These say what else it has been given. */
#ifndef ZETAC_NOTATION_PLAIN_TEXT_H
#define ZETAC_NOTATION_PLAIN_TEXT_H

#include <glib.h>

/* Editors put this before the text. */
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Why a file that starts with these bytes is not plain text, as "it is …"; or NULL. */
const char *plain_text_fault(const char *bytes, size_t length);

/* For a character that word processors put in place of what was typed, words that say so and can
 * end a message; otherwise "". */
const char *plain_text_advice(gunichar character);

#endif
