/* Which line of which box each requirement tag of a file of Z belongs to. */
#ifndef ZETAC_NOTATION_Z_DOCUMENT_ANCHORS_H
#define ZETAC_NOTATION_Z_DOCUMENT_ANCHORS_H

#include "notation/z/document/document.h"

/* The tags of a specification, as its files are read. */
typedef struct Anchors Anchors;

Anchors *anchors_new(void);
void anchors_free(Anchors *anchors);

/* Notes the comment that starts at `text`, if it is a tag and is new. `anchors` may be NULL. */
void anchors_read_comment(Anchors *anchors, const char *text, Place place);

/* Gives the box the tags in it and before it. */
void anchors_read_box(Anchors *anchors, const Box *box);

Tags anchors_tags(const Anchors *anchors);
LineTags anchors_line_tags(const Anchors *anchors);

#endif
