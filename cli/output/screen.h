/* What a terminal can do, and the line of progress that long work shows on one. zetac-audit has
 * these too, so they use only the C library. One thread at a time may call them. */
#ifndef ZETAC_CLI_OUTPUT_SCREEN_H
#define ZETAC_CLI_OUTPUT_SCREEN_H

#include <stdbool.h>
#include <stdio.h>

/* Whether `stream` is standard output or error, and a terminal that is not dumb. */
bool screen_takes_escapes(FILE *stream);

/* In columns; or 0 if it is no terminal, or one of unknown width. */
long screen_width(FILE *stream);

/* These draw on standard error, if that takes escapes. They may be called for every small step: a
 * line that is on the screen is redrawn only a few times a second. The text is ASCII. */
void progress_show(size_t done, size_t total, const char *things);
void progress_say(const char *format, ...) __attribute__((format(printf, 1, 2))); /* no total */

/* Whatever else writes to the terminal must call this first. */
void progress_erase(void);

#endif
