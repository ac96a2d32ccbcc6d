/* A fact with type variables and no antecedents holds at every type, unless it is of one model. The
 * types that matter are those at which the problem uses the same operators. */
#include "tactics/auto/private.h"

#include "kernel/step.h"

enum { MAX_INSTANCES = 8 };

static bool have_same_operator(const Term *first, const Term *second)
{
    return first->kind == second->kind && first->count == second->count &&
           (first->kind != TERM_CALL || first->symbol == second->symbol);
}

static gboolean have_same_signature(gconstpointer one, gconstpointer other)
{
    const Term *first = one;
    const Term *second = other;
    bool same = have_same_operator(first, second) && first->type == second->type;
    for (size_t i = 0; same && i < first->count; i++) {
        same = first->operands[i]->type == second->operands[i]->type;
    }
    return same;
}

/* Calls come first, as they say more than a membership or an equation does. */
static gint by_specificity(gconstpointer first, gconstpointer second)
{
    const Term *left = *(const Term *const *)first;
    const Term *right = *(const Term *const *)second;
    int left_rank = left->kind == TERM_CALL ? TERM_KIND_COUNT : (int)left->kind;
    int right_rank = right->kind == TERM_CALL ? TERM_KIND_COUNT : (int)right->kind;
    return right_rank - left_rank;
}

/* One subterm for each operator and list of types. */
static GPtrArray *signatures_of(Terms terms)
{
    g_autoptr(GPtrArray) parts = subterms_of(terms);
    GPtrArray *signatures = g_ptr_array_new();
    for (guint i = 0; i < parts->len; i++) {
        const Term *part = parts->pdata[i];
        bool is_operator = part->kind == TERM_CALL || part->kind >= TERM_EQUAL;
        if (is_operator &&
            !g_ptr_array_find_with_equal_func(signatures, part, have_same_signature, NULL)) {
            list_add(signatures, part);
        }
    }
    g_ptr_array_sort(signatures, by_specificity);
    return signatures;
}

static bool match_signature(Kernel *kernel, const Term *pattern, const Term *term,
                            TypeSubstitution *types)
{
    bool matches =
        have_same_operator(pattern, term) && type_match(kernel, pattern->type, term->type, types);
    for (size_t i = 0; matches && i < term->count; i++) {
        matches = type_match(kernel, pattern->operands[i]->type, term->operands[i]->type, types);
    }
    return matches;
}

typedef struct {
    Kernel *kernel;
    const Theorem *fact;
    Terms patterns;
    Terms uses;
    GPtrArray *instances;
} Search;

/* Lets the first pattern from `next` on that can settle another type variable do so in each way. */
static void extend(Search *search, size_t next, TypeSubstitution types)
{
    bool extended = false;
    for (; !extended && next < search->patterns.count; next++) {
        for (size_t i = 0; i < search->uses.count && search->instances->len < MAX_INSTANCES; i++) {
            TypeSubstitution more = types;
            if (match_signature(search->kernel, search->patterns.items[next], search->uses.items[i],
                                &more) &&
                more.variables.count > types.variables.count) {
                extend(search, next + 1, more);
                extended = true;
            }
        }
    }
    if (!extended && types.variables.count > 0) {
        Substitution substitution = {.types = types};
        g_ptr_array_add(search->instances,
                        (gpointer)rule_instantiate(search->kernel, search->fact, substitution));
    }
}

bool is_generic_fact(const Theorem *fact)
{
    const Term *formula = theorem_formula(fact);
    return formula && formula->generic && formula->variables == 0 &&
           theorem_sequent(fact).count == 1 && !theorem_model(fact);
}

Theorems generic_instances(Kernel *kernel, const Theorem *fact, Terms terms)
{
    g_autoptr(GPtrArray) patterns = signatures_of(TERMS(theorem_formula(fact)));
    g_autoptr(GPtrArray) uses = signatures_of(terms);
    g_autoptr(GPtrArray) instances = g_ptr_array_new();
    Search search = {kernel, fact, terms_view(patterns), terms_view(uses), instances};
    extend(&search, 0, (TypeSubstitution){0});
    return LIST_KEPT(Theorems, kernel, instances);
}
