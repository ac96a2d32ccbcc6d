/* What a document says about its own markup: the %% directives of fuzz and of ISO Z, and the style
 * that it uses. Each extends the vocabulary. */
#ifndef ZETAC_NOTATION_Z_DOCUMENT_DIRECTIVES_H
#define ZETAC_NOTATION_Z_DOCUMENT_DIRECTIVES_H

#include "notation/z/document/document.h"

/* Obeys the rest of a line that starts with %%, at `place`. Any other word there is a comment.
 * Gives whether it ends the section, which is left to the caller. */
bool directive_read(Document *document, Place place);

/* Obeys what follows \usepackage or \documentstyle. */
void directive_read_packages(Document *document);

/* Whether \usepackage{oz} would give `name` a meaning. */
bool directive_is_oz_command(const char *name);

#endif
