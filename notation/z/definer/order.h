/* Paragraphs in any order: they wait in a backlog, and each is defined after those that it uses. */
#ifndef ZETAC_NOTATION_Z_DEFINER_ORDER_H
#define ZETAC_NOTATION_Z_DEFINER_ORDER_H

#include "notation/specification.h"
#include "notation/z/document/document.h"

typedef struct Backlog Backlog;

Backlog *backlog_new(Specification *specification, Kernel *kernel, ReadOptions options,
                     Diagnostics *diagnostics);
void backlog_free(Backlog *backlog);

/* Adds the paragraphs of the box, and reports their syntax errors. */
void backlog_add(Backlog *backlog, const Box *read);

/* Defines all that wait, in their own order as far as it can, and reports each cycle. */
void backlog_define(Backlog *backlog);

#endif
