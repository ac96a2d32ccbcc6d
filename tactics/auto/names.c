/* A comprehension that stands in many places would be taken apart in each, and so would those that
 * it is built from. Under a name it is taken apart once. */
#include "tactics/auto/private.h"

enum { SMALLEST_NAMED_SET = 10 };

typedef struct {
    Kernel *kernel;
    GHashTable *seen;
    GHashTable *shared;
    GHashTable *results;
    GPtrArray *variables;
    GPtrArray *sets;
    GArray *literals;
} Namer;

/* A λ that is applied is worth more where it stands. */
static bool is_applied(const Term *term, size_t operand)
{
    return term->kind == TERM_APPLY && operand == 0;
}

static void find_shared(Namer *namer, const Term *term)
{
    if (term->size < SMALLEST_NAMED_SET) {
        return;
    }
    if (g_hash_table_add(namer->seen, (gpointer)term)) {
        for (size_t i = 0; i < term->count; i++) {
            if (!is_applied(term, i)) {
                find_shared(namer, term->operands[i]);
            }
        }
    } else if (term->kind == TERM_COMPREHENSION && term->loose == 0) {
        g_hash_table_add(namer->shared, (gpointer)term);
    }
}

static const Term *give_name(Namer *namer, const Term *set, const Term *definition)
{
    const Term *variable = term_fresh(namer->kernel, "set", set->type);
    Literal equation = antecedent(term_equation(namer->kernel, variable, definition));
    if (!equation.formula) {
        return set;
    }
    g_array_append_val(namer->literals, equation);
    g_ptr_array_add(namer->variables, (gpointer)variable);
    g_ptr_array_add(namer->sets, (gpointer)set);
    return variable;
}

static const Term *with_names(Namer *namer, const Term *term)
{
    const Term *result =
        term->size < SMALLEST_NAMED_SET ? term : g_hash_table_lookup(namer->results, term);
    if (result) {
        return result;
    }
    g_autofree const Term **operands = g_new(const Term *, term->count);
    for (size_t i = 0; i < term->count; i++) {
        const Term *operand = term->operands[i];
        bool stays = is_applied(term, i) && operand->kind == TERM_COMPREHENSION;
        operands[i] = stays ? operand : with_names(namer, operand);
    }
    result = term_rebuild(namer->kernel, term, (Terms){operands, term->count});
    result = result ? result : term;
    if (g_hash_table_contains(namer->shared, term)) {
        result = give_name(namer, term, result);
    }
    g_hash_table_insert(namer->results, (gpointer)term, (gpointer)result);
    return result;
}

Naming naming_new(Kernel *kernel, Sequent goal)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) results = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    g_autoptr(GPtrArray) sets = g_ptr_array_new();
    g_autoptr(GArray) literals = g_array_new(false, false, sizeof(Literal));
    Namer namer = {kernel, seen, shared, results, variables, sets, literals};
    for (size_t i = 0; i < goal.count; i++) {
        find_shared(&namer, goal.items[i].formula);
    }
    for (size_t i = 0; i < goal.count; i++) {
        Literal literal = {with_names(&namer, goal.items[i].formula), goal.items[i].side};
        g_array_append_val(literals, literal);
    }
    return (Naming){
        .goal = {kernel_copy(kernel, literals->data, literals->len, sizeof(Literal)),
                 literals->len},
        .variables = terms_keep(kernel, variables),
        .sets = terms_keep(kernel, sets),
    };
}

const Theorem *naming_undo(Kernel *kernel, const Naming *naming, const Theorem *theorem)
{
    if (!theorem || naming->sets.count == 0) {
        return theorem;
    }
    theorem = rule_instantiate(
        kernel, theorem, (Substitution){.variables = naming->variables, .values = naming->sets});
    for (size_t i = 0; theorem && i < naming->sets.count; i++) {
        const Theorem *same = rule_reflexive(kernel, naming->sets.items[i]);
        if (same && sequent_has(theorem_sequent(theorem), antecedent(theorem_formula(same)))) {
            theorem = rule_cut(kernel, theorem_formula(same), same, theorem);
        }
    }
    return theorem;
}
