/* The errors and warnings of one run, from every reader, with the sources that they point into. */
#ifndef ZETAC_NOTATION_DIAGNOSTICS_H
#define ZETAC_NOTATION_DIAGNOSTICS_H

#include "machine/place.h"

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

enum {
    SOURCE_MAX_BYTES = 64 << 20,
    DIAGNOSTICS_MAX_KEPT = 1000, /* of each severity; later ones are only counted */
};

typedef struct Diagnostics Diagnostics;

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING } Severity;

typedef struct {
    Severity severity;
    Place place; /* line 0 if it concerns the whole file */
    const char *message;
} Diagnostic;

/* A text that places can point into. It lives as long as its Diagnostics, and ends with its only
 * NUL. A file's byte-order mark is not part of it, and a line that ends in a lone CR ends in LF. */
typedef struct {
    const char *name;
    const char *text;
    size_t length;
} Source;

Diagnostics *diagnostics_new(void);
void diagnostics_free(Diagnostics *diagnostics);

/* Forgets the messages, and keeps the sources. */
void diagnostics_clear(Diagnostics *diagnostics);

/* Reads a file, or reports why not and gives NULL. */
const Source *diagnostics_read_file(Diagnostics *diagnostics, const char *path);

/* Whether there is a regular file at `path`. */
bool diagnostics_has_file(const Diagnostics *diagnostics, const char *path);

/* The same text for every path to a file, for g_free; or NULL, with errno set, if there is none. */
char *diagnostics_identify_file(const Diagnostics *diagnostics, const char *path);

/* The Sources that diagnostics_read_file has given, in order. */
const GPtrArray *diagnostics_files(const Diagnostics *diagnostics);

/* From now on the only files are `texts`, which maps canonical paths to strings, and those on disk
 * under the canonical folder `exempt`. Both are borrowed. */
void diagnostics_confine(Diagnostics *diagnostics, GHashTable *texts, const char *exempt);

/* Copies text that came from elsewhere, such as a flag. */
const Source *diagnostics_add_text(Diagnostics *diagnostics, const char *name, const char *text);

void diagnostics_error(Diagnostics *diagnostics, Place place, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void diagnostics_warning(Diagnostics *diagnostics, Place place, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

void diagnostics_report(Diagnostics *diagnostics, Severity severity, Place place,
                        const char *format, va_list arguments) G_GNUC_PRINTF(4, 0);

/* Every error so far, kept or not. */
size_t diagnostics_error_count(const Diagnostics *diagnostics);

/* Those that are kept, in the order of their reports. */
size_t diagnostics_count(const Diagnostics *diagnostics);
const Diagnostic *diagnostics_get(const Diagnostics *diagnostics, size_t index);

/* For each that is kept, the column after the word or symbol at its place; or 0. For g_free. */
unsigned *diagnostics_end_columns(const Diagnostics *diagnostics);

/* Appends each as `file:line:column: error: message`, with the source line and a caret. */
void diagnostics_format(const Diagnostics *diagnostics, GString *out);

#endif
