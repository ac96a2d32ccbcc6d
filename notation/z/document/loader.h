/* The boxes of several files in reading order: each file's, with those of the files that it inputs
 * and of its sections' parents in their places. No file is read twice. */
#ifndef ZETAC_NOTATION_Z_DOCUMENT_LOADER_H
#define ZETAC_NOTATION_Z_DOCUMENT_LOADER_H

#include "notation/z/document/document.h"
#include "notation/z/sections.h"

enum { LOADER_MAX_DEPTH = 200 }; /* files that are open at once */

typedef struct Loader Loader;

/* The sections, and the names of files in places, live as long as `kernel`. */
Loader *loader_new(Kernel *kernel, Vocabulary *vocabulary, const Source *const *sources,
                   size_t count, Diagnostics *diagnostics);

/* Leaves the operators of every section in the vocabulary. */
void loader_free(Loader *loader);

/* Where the requirement tags of the files go. It is NULL at first. */
void loader_note_tags(Loader *loader, struct Anchors *anchors);

/* Gives false at the end, or after a fault without which the rest would only give more errors. */
bool loader_next(Loader *loader, Box *box);

/* That of the latest box. */
const Section *loader_section(const Loader *loader);

/* Whether there has been a box or a section's header. */
bool loader_found_z(const Loader *loader);

#endif
