/* A specification, or one schema of it, as a document that reads back. Results are for g_free. */
#ifndef ZETAC_NOTATION_REWRITE_H
#define ZETAC_NOTATION_REWRITE_H

#include "notation/print.h"
#include "notation/specification.h"

/* The Z of `sources`, which were read as `specification` with no error, and of the files that they
 * name: the same boxes, words and lines, with no prose. */
char *rewrite_sources(const Specification *specification, const Source *const *sources,
                      size_t count, Markup markup);

/* The B of `sources`, which were read with no error: each component in one layout, with its
 * definitions expanded and no comments. */
char *rewrite_components(const Source *const *sources, size_t count, Markup markup);

/* Takes a paragraph, with the place where it starts. The text is only borrowed. */
typedef void ParagraphSink(void *context, Place place, const char *text);

/* Gives `sink` each box that rewrite_sources would write in Unicode. `diagnostics` finds the files.
 */
void rewrite_boxes(const Specification *specification, const Source *const *sources, size_t count,
                   Diagnostics *diagnostics, ParagraphSink *sink, void *context);

/* Gives `sink` the text of a B component as it stands, cut before each clause and operation. */
void rewrite_clauses(const Source *source, Diagnostics *diagnostics, ParagraphSink *sink,
                     void *context);

enum { EXPANSION_MAX_SUBTERMS = 1000000 };

/* A box that declares the schema's components at their types, and has one conjunct a line with no
 * other schema as a predicate. NULL if that has too many subterms, or is too deep; or if a name
 * that it needs is hidden there, which is then `hidden`. */
char *rewrite_expanded(Kernel *kernel, const Schema *schema, Markup markup, const char **hidden);

/* A schema that is in no text yet. */
typedef struct {
    const char *name;
    Terms generics;
    Terms components;
    Terms inclusions;        /* calls of schemas */
    Terms declared;          /* the components that those do not declare */
    const Term *const *sets; /* for each of them: the set that it is in, or NULL for its type */
    const Term *predicate;
} Draft;

/* Its box, to stand after the whole specification, with one conjunct a line. It fails as
 * rewrite_expanded does. */
char *rewrite_draft(Kernel *kernel, const Draft *draft, Markup markup, const char **hidden);

#endif
