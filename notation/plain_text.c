#include "notation/plain_text.h"

#include <string.h>

const char *plain_text_fault(const char *bytes, size_t length)
{
    static const char office[] = "it is a word processor's document, a workbook or an archive";
    static const struct {
        const char *start;
        const char *fault;
    } kinds[] = {
        {"\xFF\xFE", "it is in UTF-16"}, {"\xFE\xFF", "it is in UTF-16"}, {"PK\3\4", office},
        {"\xD0\xCF\x11\xE0", office},    {"{\\rtf1", "it is rich text"},  {"%PDF-", "it is a PDF"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        size_t needed = strlen(kinds[i].start);
        if (length >= needed && memcmp(bytes, kinds[i].start, needed) == 0) {
            return kinds[i].fault;
        }
    }
    return memchr(bytes, '\0', length) ? "it has NUL bytes, so it is binary or in UTF-16" : NULL;
}

#define PUT_FOR(typed) "; a word processor may have put it in place of `" typed "`"

const char *plain_text_advice(gunichar character)
{
    switch (character) {
    case U'–':
    case U'—':
        return PUT_FOR("-");
    case U'…':
        return PUT_FOR("..");
    case U'‘':
    case U'’':
        return PUT_FOR("'");
    case U'“':
    case U'”':
    case U'„':
        return PUT_FOR("\"");
    default:
        return "";
    }
}
