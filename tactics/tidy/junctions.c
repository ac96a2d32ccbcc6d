/* Conjunctions and disjunctions as lists. */
#include "tactics/tidy/private.h"

static void gather(TermKind kind, const Term *formula, GHashTable *seen, GPtrArray *parts)
{
    TermKind unit = kind == TERM_AND ? TERM_TRUE : TERM_FALSE;
    if (!formula || formula->kind == unit || !g_hash_table_add(seen, (void *)formula)) {
        return;
    }
    if (formula->kind == kind) {
        gather(kind, formula->operands[0], seen, parts);
        gather(kind, formula->operands[1], seen, parts);
    } else {
        g_ptr_array_add(parts, (void *)formula);
    }
}

Terms junction_parts(Kernel *kernel, TermKind kind, const Term *formula)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    gather(kind, formula, seen, parts);
    return terms_keep(kernel, parts);
}

const Term *junction_without(Kernel *kernel, TermKind kind, Terms parts, size_t index)
{
    const Term **others = kernel_copy(kernel, parts.items, parts.count, sizeof *others);
    for (size_t i = index; i + 1 < parts.count; i++) {
        others[i] = others[i + 1];
    }
    return term_join(kernel, kind, (Terms){others, parts.count - 1});
}

static void add_conjuncts(Kernel *kernel, const Theorem *fact, GHashTable *by_formula,
                          GPtrArray *facts)
{
    const Term *formula = theorem_formula(fact);
    if (!formula || g_hash_table_contains(by_formula, formula)) {
        return;
    }
    g_hash_table_insert(by_formula, (void *)formula, (void *)fact);
    if (formula->kind == TERM_AND) {
        add_conjuncts(kernel, derive_conjunct(kernel, fact, 0), by_formula, facts);
        add_conjuncts(kernel, derive_conjunct(kernel, fact, 1), by_formula, facts);
    } else if (facts && formula->kind != TERM_TRUE) {
        g_ptr_array_add(facts, (void *)fact);
    }
}

Theorems known_with(Kernel *kernel, Theorems known, const Theorem *fact)
{
    g_autoptr(GHashTable) by_formula = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) facts = g_ptr_array_new();
    for (size_t i = 0; i < known.count; i++) {
        add_conjuncts(kernel, known.items[i], by_formula, facts);
    }
    add_conjuncts(kernel, fact, by_formula, facts);
    return LIST_KEPT(Theorems, kernel, facts);
}

static const Theorem *assemble(Kernel *kernel, GHashTable *by_formula, const Term *formula)
{
    const Theorem *fact = g_hash_table_lookup(by_formula, formula);
    if (fact) {
        return fact;
    }
    if (formula->kind != TERM_AND) {
        return rule_connective(kernel, consequent(formula), (Theorems){0});
    }
    return derive_conjunction(kernel, assemble(kernel, by_formula, formula->operands[0]),
                              assemble(kernel, by_formula, formula->operands[1]));
}

/* A tableau would take cubic time over the hundreds of conjuncts of a real operation. */
static const Theorem *conjunction_gives(Kernel *kernel, const Term *given, const Term *wanted)
{
    g_autoptr(GHashTable) by_formula = g_hash_table_new(NULL, NULL);
    add_conjuncts(kernel, rule_assume(kernel, given), by_formula, NULL);
    return assemble(kernel, by_formula, wanted);
}

const Theorem *regroup(Kernel *kernel, TermKind kind, const Term *left, const Term *right)
{
    if (!left || !right || left == right) {
        return rule_reflexive(kernel, right ? left : NULL);
    }
    if (kind == TERM_AND) {
        return prove_equivalent(kernel, left, right, conjunction_gives(kernel, left, right),
                                conjunction_gives(kernel, right, left));
    }
    return derive_tautology(kernel, SEQUENT(consequent(term_equation(kernel, left, right))),
                            junction_parts(kernel, kind, left));
}
