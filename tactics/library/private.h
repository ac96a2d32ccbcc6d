/* What the parts of the library share: the records that its index is made of. */
#ifndef ZETAC_TACTICS_LIBRARY_PRIVATE_H
#define ZETAC_TACTICS_LIBRARY_PRIVATE_H

#include "tactics/library.h"

enum { LAW_MAX_PATTERNS = 2 };

/* Whether laws for this use are found by patterns of their own, and not by their left sides. */
static inline bool has_patterns(LawUse use)
{
    return use == LAW_FACT || use == LAW_HINT;
}

/* A law as it is read from theories/. */
typedef struct {
    const char *name;
    LawUse use;
    const char *strategy; /* LAW_STRATEGY */
    const Term *formula;
    Terms patterns; /* a rule's left side, or what a fact waits for */
    Terms
        variables; /* the formula's first quantifiers as the patterns name them; if has_patterns */
} Statement;

/* A law in the index. All that it points to belongs to its library. */
typedef struct {
    const Library *library;
    size_t number; /* of its record */
    const char *lemma;
    LawUse use;

    /* For each pattern, its operator and then each operand's, with "" for any: enough to leave
     * most statements unread. */
    Names shapes[LAW_MAX_PATTERNS];
    size_t pattern_count;

    Names citations; /* read when first asked for */
} Law;

/* index.c */

Library *library_new(void);
void library_add(Library *library, Kernel *kernel, const Statement *statement, Lemmas cites,
                 const char *transcript);
bool library_save(const Library *library, const char *path, GError **error);

/* The laws whose first pattern has the operator of `term`, in order; or NULL. */
const GPtrArray *library_laws_for(const Library *library, const Term *term);

bool shape_fits(Names shape, const Term *term);

/* Reads a law's terms into `kernel`. False if its record is damaged. */
bool law_read(const Law *law, Kernel *kernel, Statement *statement);

/* marks.c */

/* A conjecture of `source` with the use that the line above it marks it for. False after an error.
 */
bool statement_read(const Specification *specification, Kernel *kernel, const Source *source,
                    const Conjecture *conjecture, Statement *statement, Diagnostics *diagnostics);

#endif
