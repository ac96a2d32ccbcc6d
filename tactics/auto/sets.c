/* Sets that the simplifier left as operands: their members, their equality, and the values that
 * application and μ pick from them. */
#include "tactics/auto/private.h"

/* Each comparison brings a new element for the solver to try in every fact about its type. */
enum { MAX_COMPARED_SETS = 6 };

bool has_known_members(const Term *set)
{
    if (set->kind == TERM_CALL) {
        /* A partial operator is defined as the application of a λ. */
        return set->symbol->kind == SYMBOL_DEFINITION && !is_local_call(set) &&
               set->symbol->body->kind != TERM_APPLY;
    }
    return set->kind == TERM_COMPREHENSION ||
           (set->kind >= TERM_CARRIER && set->kind <= TERM_SEQUENCES);
}

static void compare(Normaliser *normaliser, const Term *left, const Term *right)
{
    const Term *equation = term_equation(normaliser->kernel, left, right);
    const Term *reversed = term_equation(normaliser->kernel, right, left);
    if (equation && !g_hash_table_contains(normaliser->visited[ANTECEDENT], reversed)) {
        mentions_record(normaliser, (Disjunct){.literal = antecedent(equation)});
    }
}

/* Compares a set with the like ones in `compared`, and adds it, unless there are too many. */
static void compare_with_earlier(Normaliser *normaliser, GArray *compared, SetUse use)
{
    const Term *others[MAX_COMPARED_SETS];
    size_t count = 0;
    for (guint i = 0; i < compared->len; i++) {
        SetUse other = g_array_index(compared, SetUse, i);
        if (other.context != use.context || other.set->type != use.set->type) {
            continue;
        }
        others[count++] = other.set;
        if (other.set == use.set || count == MAX_COMPARED_SETS) {
            return;
        }
    }
    if (count > 0 && use.distance > 0 && omit_if_narrow(normaliser)) {
        return;
    }
    g_array_append_val(compared, use);
    normaliser->distance = use.distance + 1;
    for (size_t i = 0; i < count; i++) {
        compare(normaliser, others[i], use.set);
    }
}

void sets_compare(Normaliser *normaliser)
{
    g_autoptr(GArray) compared = g_array_new(false, false, sizeof(SetUse));
    guint count = normaliser->uses->len;
    for (guint i = 0; i < count && budget_spend(normaliser->prover->budget, 1 + compared->len / 32);
         i++) {
        compare_with_earlier(normaliser, compared, g_array_index(normaliser->uses, SetUse, i));
    }
}

static void characterise(Normaliser *normaliser, const Term *set)
{
    const Term *element = arbitrary_value(normaliser, "x", set->type->parts[0]);
    const Term *member = term_binary(normaliser->kernel, TERM_MEMBER, element, set);
    if (!member) {
        return;
    }
    for (Side side = ANTECEDENT; side <= CONSEQUENT; side++) {
        Literal literal = opposite((Literal){member, side});
        clauses_define(normaliser, simplifier_literal(normaliser->simplifier, literal), side);
    }
}

/* Only through a universal can the solver come to ask for a member of an operand. */
void sets_characterise(Normaliser *normaliser)
{
    GArray *sets = normaliser->sets;
    guint kept = 0;
    for (guint i = 0; i < sets->len; i++) {
        Mention mention = g_array_index(sets, Mention, i);
        if (g_hash_table_contains(normaliser->quantified_types, mention.term->type)) {
            normaliser->distance = mention.distance;
            characterise(normaliser, mention.term);
        } else {
            g_array_index(sets, Mention, kept++) = mention;
        }
    }
    g_array_set_size(sets, kept);
}

/* Whether a conjunct of `formula` gives `value`, or each of its parts, by an equation. */
static bool determines(const Term *formula, const Term *value)
{
    if (value->kind == TERM_TUPLE) {
        for (size_t i = 0; i < value->count; i++) {
            if (!determines(formula, value->operands[i])) {
                return false;
            }
        }
        return true;
    }
    if (formula->kind == TERM_AND) {
        return term_occurs(value, formula) &&
               (determines(formula->operands[0], value) || determines(formula->operands[1], value));
    }
    return formula->kind == TERM_EQUAL &&
           (formula->operands[0] == value || formula->operands[1] == value);
}

/* Whether an equation gives the value, as it does for a λ. */
static bool has_equation(Normaliser *normaliser, const Term *term)
{
    const Term *value = arbitrary_value(normaliser, "y", term->type);
    const Term *fits = candidacy(normaliser->kernel, term, value);
    const Term *sides =
        fits ? theorem_formula(simplifier_term(normaliser->simplifier, fits)) : NULL;
    return sides && determines(sides->operands[1], value);
}

/* The kernel's law speaks of any candidate and so, once skolemised, of a rival that depends on it,
 * which is a candidate in turn. To end that, we use it at just one, which is chosen. */
static void explain_by_choosing(Normaliser *normaliser, const Term *term)
{
    Kernel *kernel = normaliser->kernel;
    const Term *variable = term_fresh(kernel, "y", term->type);
    const Term *exists =
        term_bind(kernel, TERM_EXISTS, TERMS(variable), candidacy(kernel, term, variable));
    if (!exists) {
        return;
    }
    Witness witness = locals_witness(normaliser, exists);
    const Term *chosen =
        term_binary(kernel, TERM_IMPLIES, exists, theorem_formula(witness.theorem));
    clauses_assume(normaliser,
                   rule_connective(kernel, consequent(chosen), THEOREMS(witness.theorem)));
    clauses_assume(normaliser,
                   rule_specialise(kernel, rule_specify(kernel, term), TERMS(witness.value)));
}

void sets_explain_choice(Normaliser *normaliser, const Term *term)
{
    Kernel *kernel = normaliser->kernel;
    const Term *set = term->operands[0];
    bool applies = term->kind == TERM_APPLY;
    if (applies && (term_is_constructor(set) || is_destructor(normaliser, set) ||
                    g_hash_table_contains(normaliser->functions, set))) {
        return;
    }
    if (has_equation(normaliser, term)) {
        clauses_assume(normaliser, rule_specify(kernel, term));
        return;
    }
    if (applies && g_hash_table_contains(normaliser->evaluated, set) &&
        omit_if_narrow(normaliser)) {
        return;
    }
    if (applies) {
        g_hash_table_add(normaliser->functions, (gpointer)set);
        const Term *argument = arbitrary_value(normaliser, "x", term->operands[1]->type);
        term = term_binary(kernel, TERM_APPLY, set, argument);
    }
    if (term) {
        explain_by_choosing(normaliser, term);
    }
}
