/* The words that one run uses for the elements of given sets, and their numbers.
 *
 * Different words name different elements. They are numbered afresh in each run, from 1, so that
 * sets of them stay small and nothing builds up. */
#ifndef ZETAC_CLI_ORACLE_CELLS_ELEMENTS_H
#define ZETAC_CLI_ORACLE_CELLS_ELEMENTS_H

#include "evaluator/value.h"
#include "kernel/theory.h"

#include <glib.h>

typedef struct Elements Elements;

/* An element that --let names, as in root=ACCT2, has that name and number in every run. */
Elements *elements_new(Kernel *kernel);
void elements_free(Elements *elements);

/* Forgets the words of the run. */
void elements_reset(Elements *elements);

/* The number of the element of `set` that `word` names. Only `elements_find` gives 0 for a word
 * that is new. */
unsigned elements_number(Elements *elements, const Type *set, const char *word);
unsigned elements_find(const Elements *elements, const Type *set, const char *word);

/* The greatest number that has a word, or 0. */
unsigned elements_greatest(const Elements *elements, const Type *set);

/* Appends a listed value, as a cell that reads back. An element with no word yet gets a new one. */
void elements_write(Elements *elements, GString *out, Value value, const Type *type);

#endif
