/* The files of a B development: those that the user named, and all that they name in turn. */
#ifndef ZETAC_NOTATION_B_PARSER_LOADER_H
#define ZETAC_NOTATION_B_PARSER_LOADER_H

#include "notation/b/parser/parser.h"

enum { B_MAX_COMPONENT_DEPTH = 100 }; /* components that each name the next */

typedef struct {
    /* The named one that no other names. NULL if there is none, or the components name each other
     * in a way that leaves nothing to read. */
    const BComponent *main;

    GPtrArray *all;      /* of BComponent, the named ones first */
    size_t named_count;  /* how many those are */
    GHashTable *by_name; /* each name that a component is known by; NULL if it has no file */
} BFiles;

/* The components live in the arena. */
BFiles b_files_read(Arena *arena, Diagnostics *diagnostics, const Source *const *sources,
                    size_t count);
void b_files_free(BFiles *files);

/* The one that a B_INSTANCE names; NULL if that has been reported missing. */
const BComponent *b_files_find(const BFiles *files, const BNode *instance);

/* The items of a clause that is a list; none if there is no such clause. */
BNodes b_clause_items(const BComponent *component, BClause clause);

/* What follows the renaming prefixes of a.b.name. */
const char *b_plain_name(const char *name);

#endif
