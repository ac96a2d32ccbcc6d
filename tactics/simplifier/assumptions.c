/* Local assumptions: Q in P ∧ Q is simplified knowing P, and likewise for each guarded operand.
 * Most are never used, so one is proved from its guard only when it is. */
#include "tactics/simplifier/private.h"

enum { MAX_FACTS_A_GUARD = 500 };

typedef struct {
    const Term *guard;
    Literal follows; /* guard ⊢ it, as a consequent, or guard, it ⊢, as an antecedent */
} Assumption;

bool term_is_plain_value(const Term *term)
{
    return term_is_literal(term) || (term->kind == TERM_DISPLAY && term->count == 0);
}

static bool record(Simplifier *simplifier, const Term *term, Literal follows)
{
    if (g_hash_table_contains(simplifier->assumed, term)) {
        return false;
    }
    Assumption assumption = {simplifier->scope->guard, follows};
    g_hash_table_insert(simplifier->assumed, (gpointer)term,
                        g_memdup2(&assumption, sizeof assumption));
    g_ptr_array_add(simplifier->scope->known, (gpointer)term);
    return true;
}

/* `given` is a literal of the sequent `guard ⊢`, once that is taken apart. */
static void assume(Simplifier *simplifier, Literal given)
{
    const Term *formula = given.formula;
    if (simplifier->scope->known->len >= MAX_FACTS_A_GUARD ||
        !record(simplifier, formula, opposite(given))) {
        return;
    }
    if (given.side == ANTECEDENT && simplifier->options.thorough &&
        (formula->kind == TERM_FORALL || looks_into(simplifier, formula))) {
        rules_of_assumption(simplifier, formula);
    }
    Cases cases;
    if (connective_cases(given, &cases) && cases.count == 1) {
        for (size_t i = 0; i < cases.cases[0].count; i++) {
            assume(simplifier, cases.cases[0].items[i]);
        }
    } else if (formula->kind == TERM_EQUAL && given.side == ANTECEDENT) {
        bool left_is_value = term_is_plain_value(formula->operands[0]);
        if (left_is_value != term_is_plain_value(formula->operands[1])) {
            record(simplifier, formula->operands[left_is_value ? 1 : 0], opposite(given));
        }
    }
}

void scope_enter(Simplifier *simplifier, const Term *guard)
{
    Scope *scope = kernel_allocate(simplifier->kernel, 1, sizeof *scope);
    *scope = (Scope){simplifier->scope, guard, g_ptr_array_new()};
    simplifier->scope = scope;
    if (guard) {
        assume(simplifier, antecedent(guard));
    }
    budget_spend(simplifier->prover->budget, scope->known->len / 4);
}

void scope_leave(Simplifier *simplifier)
{
    Scope *scope = simplifier->scope;
    for (guint i = 0; i < scope->known->len; i++) {
        g_hash_table_remove(simplifier->assumed, scope->known->pdata[i]);
    }
    g_clear_pointer(&scope->known, g_ptr_array_unref);
    simplifier->scope = scope->outer;
}

static const Theorem *prove_assumption(Simplifier *simplifier, const Assumption *assumption)
{
    simplifier->assumptions_used++;
    Literal follows = assumption->follows;
    return derive_tautology(simplifier->kernel, SEQUENT(antecedent(assumption->guard), follows),
                            TERMS(follows.formula));
}

bool scope_assumes(const Simplifier *simplifier, const Term *formula)
{
    const Assumption *assumption = g_hash_table_lookup(simplifier->assumed, formula);
    return assumption && literal_equal(assumption->follows, consequent(formula));
}

const Theorem *scope_recall(Simplifier *simplifier, const Term *formula)
{
    return prove_assumption(simplifier, g_hash_table_lookup(simplifier->assumed, formula));
}

GPtrArray *known_facts(Simplifier *simplifier)
{
    GPtrArray *facts = g_ptr_array_new();
    for (const Scope *scope = simplifier->scope; scope; scope = scope->outer) {
        for (guint i = 0; i < scope->known->len; i++) {
            const Term *formula = scope->known->pdata[i];
            const RuleSource *source = g_hash_table_lookup(simplifier->sources, formula);
            if (scope_assumes(simplifier, formula)) {
                g_ptr_array_add(facts, (gpointer)formula);
                if (source) {
                    g_ptr_array_extend(facts, source->facts, NULL, NULL);
                }
            }
        }
    }
    for (guint i = 0; i < simplifier->given->len; i++) {
        const RuleSource *source = simplifier->given->pdata[i];
        g_ptr_array_extend(facts, source->facts, NULL, NULL);
    }
    return facts;
}

const Theorem *convert_assumed(Simplifier *simplifier, const Term *term)
{
    Kernel *kernel = simplifier->kernel;
    const Assumption *assumption = g_hash_table_lookup(simplifier->assumed, term);
    if (!assumption) {
        return NULL;
    }
    Literal follows = assumption->follows;
    const Theorem *theorem = prove_assumption(simplifier, assumption);
    if (follows.formula == term) {
        return convert_decided(kernel, follows, theorem);
    }
    return follows.formula->operands[0] == term ? theorem : rule_symmetric(kernel, theorem);
}
