/* Talking to a person: messages, colour and the entries of a report. */
#ifndef ZETAC_CLI_OUTPUT_TERMINAL_H
#define ZETAC_CLI_OUTPUT_TERMINAL_H

#include "cli/output/screen.h"
#include "kernel/kernel.h"
#include "notation/diagnostics.h"

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* Prints `zetac: error: …` on standard error, and gives false. */
bool complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints `file:line:column: error: …` there, after what is waiting on standard output. */
void complain_at(Place place, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints `zetac: warning: …` on standard error. */
void caution(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints what has gathered in `diagnostics` on standard error. */
void terminal_report(const Diagnostics *diagnostics);

/* The errors and diagnostics of this run, as the array that --json gives. Borrowed. */
json_t *terminal_diagnostics(void);

/* The values are ANSI's. */
typedef enum { COLOUR_NONE = 0, COLOUR_RED = 31, COLOUR_GREEN = 32, COLOUR_YELLOW = 33 } Colour;

/* Prints the word that opens an entry of a report, padded so that what follows lines up. It has
 * its colour only on a terminal, and not if NO_COLOR is set. */
void terminal_tag(FILE *stream, Colour colour, const char *word);

/* Prints a line under an entry, lined up with the entry's name. */
void terminal_detail(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints the first few names of an entry's array `key` as a detail, if it has any. */
void terminal_list(FILE *stream, const json_t *entry, const char *key, const char *heading);

/* Prints what an entry's verdict rests on besides the kernel: its "trusts" and "assumes". */
void terminal_basis(FILE *stream, const json_t *entry, bool is_proof);

/* Prints how many of `items` have each of these as their "status", as in `: 2 killed, 1 unknown`.
 * Those that none has are left out. */
void terminal_census(FILE *stream, const json_t *items, Names statuses);

/* Prints `label` and then `text`, broken at spaces into lines that are shorter than `width`, unless
 * that is 0. The further lines stand under the first. */
void terminal_wrap(FILE *stream, const char *label, const char *text, long width);

/* "s", unless `count` is 1. */
const char *plural(size_t count);

#endif
