/* The lines of a file or a pipe, as they arrive, in memory that does not grow with their number.
 *
 * The text is UTF-8, with or without a byte-order mark. A line ends in LF, CR LF or CR. */
#ifndef ZETAC_CLI_INPUT_LINES_H
#define ZETAC_CLI_INPUT_LINES_H

#include <stdbool.h>
#include <stddef.h>

enum { LINE_MAX_MEGABYTES = 8, LINE_MAX_BYTES = LINE_MAX_MEGABYTES << 20 };

typedef struct Lines Lines;

/* `text` lasts until the next line is asked for, and has no line end and no final NUL. */
typedef struct {
    const char *text;
    size_t length;
    size_t number; /* from 1 */
} Line;

/* Borrows `descriptor`. Standard output is flushed before each read, which may wait. `format` is
 * what to advise saving it as, if it is not plain text. */
Lines *lines_new(int descriptor, const char *format);
void lines_free(Lines *lines);

/* False at the end, or after a failure. A line over LINE_MAX_BYTES is one, since it may never end.
 */
bool lines_next(Lines *lines, Line *line);

/* Why the lines ended early, or NULL. */
const char *lines_failure(const Lines *lines);

/* Keeps the lines that follow until `lines_resume`, which may go back to the first of them. */
void lines_hold(Lines *lines);
void lines_resume(Lines *lines, bool goes_back);

#endif
