/* Takes formulas apart into the conjuncts that a plan orders. */
#include "evaluator/operators_private.h"

/* Past this many formulas, the rest are left whole. */
enum { GATHERING_LIMIT = 20000 };

typedef struct {
    Kernel *kernel;
    GPtrArray *pending; /* the last is next */
    GPtrArray *variables;
} Gathering;

static bool is_plain_definition(const Term *term)
{
    return term->kind == TERM_CALL && term->symbol->kind == SYMBOL_DEFINITION &&
           !toolkit_operator(term->symbol);
}

const Term *formula_expand(Kernel *kernel, const Term *formula)
{
    if (formula->loose > 0) {
        return NULL;
    }
    if (is_plain_definition(formula)) {
        return theory_unfold(kernel, formula);
    }
    if (formula->kind != TERM_MEMBER) {
        return NULL;
    }
    const Term *member = formula->operands[0];
    const Term *set = formula->operands[1];
    if (is_plain_definition(set)) {
        return term_binary(kernel, TERM_MEMBER, member, theory_unfold(kernel, set));
    }
    bool apart = set->kind == TERM_PRODUCT && member->kind == TERM_TUPLE;
    return apart || set->kind == TERM_COMPREHENSION ? theory_unfold(kernel, formula) : NULL;
}

static const Term *signed_formula(Kernel *kernel, const Term *formula, bool positive)
{
    return positive ? formula : term_unary(kernel, TERM_NOT, formula);
}

/* Makes `formulas` pending, unless one could not be built. */
static bool put_back(Gathering *gathering, Terms formulas)
{
    for (size_t index = 0; index < formulas.count; index++) {
        if (!formulas.items[index]) {
            return false;
        }
    }
    for (size_t index = formulas.count; index > 0; index--) {
        g_ptr_array_add(gathering->pending, (void *)formulas.items[index - 1]);
    }
    return true;
}

static bool open_quantifiers(Gathering *gathering, const Term *formula, bool positive)
{
    Kernel *kernel = gathering->kernel;
    guint first = gathering->variables->len;
    for (const Term *inner = formula; inner->kind == formula->kind; inner = inner->operands[0]) {
        g_ptr_array_add(gathering->variables, (void *)term_fresh(kernel, "v", inner->bound));
    }
    Terms all = terms_view(gathering->variables);
    const Term *body = term_open(kernel, formula, (Terms){all.items + first, all.count - first});
    bool opened = put_back(gathering, TERMS(signed_formula(kernel, body, positive)));
    if (!opened) {
        g_ptr_array_set_size(gathering->variables, (gint)first);
    }
    return opened;
}

/* Replaces a formula by pending ones whose conjunction means the same, if it can. */
static bool take_apart(Gathering *gathering, const Term *formula, bool positive)
{
    Kernel *kernel = gathering->kernel;
    const Term *const *operands = formula->operands;
    if (formula->kind == TERM_NOT) {
        return positive ? take_apart(gathering, operands[0], false)
                        : put_back(gathering, TERMS(operands[0]));
    }
    if (formula->kind == (positive ? TERM_TRUE : TERM_FALSE) ||
        (positive && formula->kind == TERM_MEMBER && term_is_carrier(operands[1]))) {
        return true;
    }
    if (positive ? formula->kind == TERM_AND
                 : formula->kind == TERM_OR || formula->kind == TERM_IMPLIES) {
        return put_back(gathering,
                        TERMS(signed_formula(kernel, operands[0], formula->kind != TERM_OR),
                              signed_formula(kernel, operands[1], positive)));
    }
    if (formula->kind == (positive ? TERM_EXISTS : TERM_FORALL)) {
        return open_quantifiers(gathering, formula, positive);
    }
    if (positive && formula->kind == TERM_EQUAL && operands[0]->kind == TERM_TUPLE &&
        operands[1]->kind == TERM_TUPLE) {
        return put_back(gathering, TERMS(theory_unfold(kernel, formula)));
    }
    const Term *expanded = formula_expand(kernel, formula);
    return expanded && put_back(gathering, TERMS(signed_formula(kernel, expanded, positive)));
}

void conjuncts_gather(Kernel *kernel, Terms formulas, GPtrArray *variables, GPtrArray *conjuncts)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Gathering gathering = {kernel, pending, variables};
    put_back(&gathering, formulas);
    while (pending->len > 0) {
        const Term *formula = g_ptr_array_remove_index(pending, pending->len - 1);
        if (g_hash_table_add(seen, (void *)formula) &&
            (g_hash_table_size(seen) > GATHERING_LIMIT || !take_apart(&gathering, formula, true))) {
            g_ptr_array_add(conjuncts, (void *)formula);
        }
    }
}
