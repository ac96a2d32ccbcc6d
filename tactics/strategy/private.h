/* What the parts of a strategy share: a theorem, taken apart for matching. */
#ifndef ZETAC_TACTICS_STRATEGY_PRIVATE_H
#define ZETAC_TACTICS_STRATEGY_PRIVATE_H

#include "tactics/strategy.h"

#include <glib.h>

typedef struct {
    const char *name;
    bool is_law;

    /* ⊢ condition ⇒ (left ⇔ right), with free variables. A conjecture that is not proved is its
     * own antecedent. */
    const Theorem *theorem;

    const Term *right;
    const Term *pattern; /* the left side, or t where that is t = t */
    Terms unknowns;      /* of the pattern */
    const Term *step;    /* a variable that the pattern does not have, or NULL */

    /* Where each i ∈ A stands for a predicate: the i. The pattern then has a formula variable in
     * the place of each, and `memberships` has what each of the unknowns replaced. */
    const Term *element;
    Terms memberships;
} Table;

struct Strategy {
    const Table *tables;
    size_t count;
    const Term *step; /* or NULL */
};

/* Takes apart `theorem`, which is `conjecture`, or a law if that is NULL. Gives NULL if it is of a
 * usable form, and otherwise what is wrong with it, for g_free. */
char *table_read(Kernel *kernel, const Theorem *theorem, const Conjecture *conjecture,
                 Table *table);

/* The cases of an instance of a right side, in order. A disjunction that stands for one case of
 * `written` stays one. The list lives in `kernel`. */
Terms table_cases(Kernel *kernel, const Term *written, const Term *instance);

#endif
