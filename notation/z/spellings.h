/* A map from spellings to words. It is asked about every token of a file, and GLib's table, with
 * its three calls and a division for each question, would be a tenth of the time of reading. */
#ifndef ZETAC_NOTATION_Z_SPELLINGS_H
#define ZETAC_NOTATION_Z_SPELLINGS_H

#include "notation/z/vocabulary.h"

/* Zeroed, it is empty. */
typedef struct {
    struct Spelling *slots;
    size_t capacity; /* 0 or a power of two */
    size_t count;
} Spellings;

/* NULL if there is none. */
Word *spellings_find(const Spellings *spellings, const char *text);

/* `text` must outlive the map. A NULL `word` takes the spelling away. */
void spellings_put(Spellings *spellings, const char *text, Word *word);

/* Frees it; it can be used again. */
void spellings_clear(Spellings *spellings);

#endif
