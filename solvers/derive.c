#include "solvers/derive.h"

#include "machine/terms.h"

#include <glib.h>

/* The most connectives that one branch of a tableau takes apart, which bounds the stack. */
enum { TABLEAU_MAX_DEPTH = 5000 };

/* P, for Γ ⊢ P; otherwise a refusal. */
static const Term *proved_formula(Kernel *kernel, const Theorem *theorem)
{
    const Term *formula = theorem_formula(theorem);
    if (theorem && !formula) {
        return kernel_refuse(kernel, "expected a theorem with one consequent", NULL);
    }
    return formula;
}

const Theorem *derive_truth(Kernel *kernel)
{
    return rule_connective(kernel, consequent(term_truth(kernel, true)), (Theorems){0});
}

const Theorem *derive_cut_literal(Kernel *kernel, Literal literal, const Theorem *has,
                                  const Theorem *has_opposite)
{
    if (literal.side == CONSEQUENT) {
        return rule_cut(kernel, literal.formula, has, has_opposite);
    }
    return rule_cut(kernel, literal.formula, has_opposite, has);
}

/* Each case of the literal's opposite clashes with one of the parts. */
const Theorem *derive_case(Kernel *kernel, Literal literal, Sequent parts,
                           const Theorem *const *proofs)
{
    Cases opposing;
    connective_cases(opposite(literal), &opposing);
    const Theorem *premises[G_N_ELEMENTS(opposing.cases)] = {NULL};
    for (size_t i = 0; i < opposing.count; i++) {
        Sequent others = case_literals(&opposing, i);
        for (size_t j = 0; j < parts.count && !premises[i]; j++) {
            premises[i] = sequent_has(others, opposite(parts.items[j])) ? proofs[j] : NULL;
        }
    }
    return rule_connective(kernel, opposite(literal), (Theorems){premises, opposing.count});
}

const Theorem *derive_detach(Kernel *kernel, const Theorem *implication, const Theorem *premise)
{
    const Term *formula = proved_formula(kernel, implication);
    const Term *condition = proved_formula(kernel, premise);
    if (!formula || !condition) {
        return NULL;
    }
    if (formula->kind != TERM_IMPLIES || formula->operands[0] != condition) {
        return kernel_refuse(kernel, "expected an implication from the premise", formula);
    }
    const Theorem *conclusion = rule_assume(kernel, formula->operands[1]);
    return rule_cut(kernel, formula, implication,
                    rule_connective(kernel, antecedent(formula), THEOREMS(premise, conclusion)));
}

const Theorem *derive_conjunct(Kernel *kernel, const Theorem *conjunction, size_t index)
{
    const Term *formula = proved_formula(kernel, conjunction);
    if (!formula) {
        return NULL;
    }
    if (formula->kind != TERM_AND || index >= formula->count) {
        return kernel_refuse(kernel, "expected a conjunction with such a part", formula);
    }
    const Theorem *part = rule_assume(kernel, formula->operands[index]);
    return rule_cut(kernel, formula, conjunction,
                    rule_connective(kernel, antecedent(formula), THEOREMS(part)));
}

const Theorem *derive_conjunction(Kernel *kernel, const Theorem *left, const Theorem *right)
{
    const Term *formula =
        term_binary(kernel, TERM_AND, proved_formula(kernel, left), proved_formula(kernel, right));
    return rule_connective(kernel, consequent(formula), THEOREMS(left, right));
}

const Theorem *derive_transport(Kernel *kernel, const Theorem *theorem, const Theorem *equivalence)
{
    return rule_replace(kernel, theorem, consequent(proved_formula(kernel, theorem)), equivalence);
}

const Theorem *derive_forall(Kernel *kernel, Terms variables, const Theorem *theorem)
{
    if (variables.count == 0) {
        return theorem;
    }
    const Term *body = proved_formula(kernel, theorem);
    const Term *formula = term_bind(kernel, TERM_FORALL, variables, body);
    return rule_generalise(kernel, consequent(formula), variables, theorem);
}

/* ⊢ a conjunction of equations t = t. */
static const Theorem *prove_reflexive(Kernel *kernel, const Term *formula)
{
    if (formula->kind == TERM_TRUE) {
        return derive_truth(kernel);
    }
    if (formula->kind == TERM_AND) {
        const Theorem *first = prove_reflexive(kernel, formula->operands[0]);
        return derive_conjunction(kernel, first, prove_reflexive(kernel, formula->operands[1]));
    }
    return rule_reflexive(kernel, formula->operands[0]);
}

const Theorem *derive_eta(Kernel *kernel, const Term *equation)
{
    const Theorem *unfolding = rule_unfold(kernel, equation);
    if (!unfolding) {
        return NULL;
    }
    const Term *parts = theorem_formula(unfolding)->operands[1];
    return derive_transport(kernel, prove_reflexive(kernel, parts), unfolding);
}

/* One branch of a tableau: a sequent to be proved, which grows as its literals are taken apart. */
typedef struct {
    Kernel *kernel;
    Terms atoms;
    GArray *literals;
} Tableau;

static Sequent tableau_sequent(const Tableau *tableau)
{
    return (Sequent){(const Literal *)tableau->literals->data, tableau->literals->len};
}

static bool tableau_has(const Tableau *tableau, Literal literal)
{
    return sequent_has(tableau_sequent(tableau), literal);
}

static bool tableau_cases(const Tableau *tableau, Literal literal, Cases *cases)
{
    return !terms_have(tableau->atoms, literal.formula) && connective_cases(literal, cases);
}

/* How many of the cases would stay open, or SIZE_MAX if one of them adds nothing to the branch. */
static size_t count_open_cases(const Tableau *tableau, const Cases *cases)
{
    size_t open = 0;
    for (size_t i = 0; i < cases->count; i++) {
        bool adds = false;
        bool closes = false;
        for (size_t j = 0; j < cases->cases[i].count; j++) {
            adds = adds || !tableau_has(tableau, cases->cases[i].items[j]);
            closes = closes || tableau_has(tableau, opposite(cases->cases[i].items[j]));
        }
        if (!adds) {
            return SIZE_MAX;
        }
        open += closes ? 0 : 1;
    }
    return open;
}

/* The literal that branches least, if any is worth taking apart. */
static bool choose_literal(const Tableau *tableau, Literal *chosen, Cases *chosen_cases)
{
    Sequent sequent = tableau_sequent(tableau);
    size_t fewest = SIZE_MAX;
    for (size_t i = sequent.count; i-- > 0 && fewest > 0;) {
        Cases cases;
        if (!tableau_cases(tableau, sequent.items[i], &cases)) {
            continue;
        }
        size_t open = count_open_cases(tableau, &cases);
        if (open < fewest) {
            fewest = open;
            *chosen = sequent.items[i];
            *chosen_cases = cases;
        }
    }
    return fewest != SIZE_MAX;
}

static bool uses_any(const Theorem *theorem, Sequent literals)
{
    for (size_t i = 0; i < literals.count; i++) {
        if (sequent_has(theorem_sequent(theorem), literals.items[i])) {
            return true;
        }
    }
    return false;
}

static const Theorem *prove_with(Tableau *tableau, Sequent added, size_t depth);

static const Theorem *prove_by_cases(Tableau *tableau, size_t depth)
{
    Literal literal;
    Cases cases;
    if (!choose_literal(tableau, &literal, &cases)) {
        return kernel_refuse(tableau->kernel, "expected a tautology", NULL);
    }
    if (depth == TABLEAU_MAX_DEPTH) {
        return kernel_refuse(tableau->kernel, "too many connectives for a tableau", NULL);
    }
    const Theorem *premises[G_N_ELEMENTS(cases.cases)] = {NULL};
    for (size_t i = 0; i < cases.count; i++) {
        Sequent added = case_literals(&cases, i);
        premises[i] = prove_with(tableau, added, depth + 1);
        if (!premises[i] || !uses_any(premises[i], added)) {
            return premises[i];
        }
    }
    return rule_connective(tableau->kernel, literal, (Theorems){premises, cases.count});
}

/* Proves part of the branch extended by `added`, and leaves the branch as it was. */
static const Theorem *prove_with(Tableau *tableau, Sequent added, size_t depth)
{
    guint length = tableau->literals->len;
    const Term *on_both_sides = NULL;
    for (size_t i = 0; i < added.count && !on_both_sides; i++) {
        if (tableau_has(tableau, opposite(added.items[i]))) {
            on_both_sides = added.items[i].formula;
        }
        g_array_append_val(tableau->literals, added.items[i]);
    }
    const Theorem *theorem = on_both_sides ? rule_assume(tableau->kernel, on_both_sides)
                                           : prove_by_cases(tableau, depth);
    g_array_set_size(tableau->literals, length);
    return theorem;
}

const Theorem *derive_tautology(Kernel *kernel, Sequent sequent, Terms atoms)
{
    for (size_t i = 0; i < sequent.count; i++) {
        if (!sequent.items[i].formula) {
            return NULL;
        }
    }
    g_autoptr(GArray) literals = g_array_new(FALSE, FALSE, sizeof(Literal));
    Tableau tableau = {kernel, atoms, literals};
    const Theorem *part = prove_with(&tableau, sequent, 0);
    if (part && theorem_sequent(part).count == sequent.count) {
        return part;
    }
    return rule_resolve(kernel, sequent, THEOREMS(part));
}

const Theorem *derive_consequence(Kernel *kernel, const Term *formula, Theorems facts, Terms atoms)
{
    Literal *literals = g_new(Literal, facts.count + 1);
    for (size_t i = 0; i < facts.count; i++) {
        literals[i] = antecedent(proved_formula(kernel, facts.items[i]));
    }
    literals[facts.count] = consequent(formula);
    const Theorem *theorem = derive_tautology(kernel, (Sequent){literals, facts.count + 1}, atoms);
    for (size_t i = 0; i < facts.count; i++) {
        theorem = rule_cut(kernel, literals[i].formula, facts.items[i], theorem);
    }
    g_free(literals);
    return theorem;
}

const Theorem *derive_free_law(Kernel *kernel, FreeLaw law, const Symbol *first,
                               const Symbol *second)
{
    if (!first || first->kind != SYMBOL_CONSTRUCTOR) {
        return kernel_refuse(kernel, "expected a constructor", NULL);
    }
    const Axiom *condition = first->owner->free->condition;
    return rule_free_type(kernel, law, first, second,
                          condition ? rule_axiom(kernel, condition) : NULL);
}

typedef struct {
    Kernel *kernel;
    const Term *wanted;
    GHashTable *tried; /* from a formula to what `states` gave */
} Search;

static const Theorem *states(const Search *search, const Term *formula);

static const Theorem *states_in_parts(const Search *search, const Term *formula)
{
    Kernel *kernel = search->kernel;
    Literal given = antecedent(formula);
    if (formula->kind == TERM_EXISTS) {
        const Term *variable = term_fresh(kernel, formula->name, formula->bound);
        const Theorem *body = states(search, term_open(kernel, formula, TERMS(variable)));
        return rule_generalise(kernel, given, TERMS(variable), body);
    }
    if (formula->kind == TERM_CALL && formula->symbol->kind == SYMBOL_DEFINITION) {
        const Term *body = theory_unfold(kernel, formula);
        const Theorem *theorem = states(search, body);
        return theorem
                   ? rule_replace(kernel, theorem, antecedent(body), rule_unfold(kernel, formula))
                   : NULL;
    }
    if (formula->kind != TERM_AND && formula->kind != TERM_OR) {
        return NULL;
    }
    const Theorem *left = states(search, formula->operands[0]);
    if (formula->kind == TERM_OR) {
        return left ? rule_connective(kernel, given,
                                      THEOREMS(left, states(search, formula->operands[1])))
                    : NULL;
    }
    return rule_connective(kernel, given,
                           THEOREMS(left ? left : states(search, formula->operands[1])));
}

static const Theorem *states(const Search *search, const Term *formula)
{
    if (formula && !g_hash_table_contains(search->tried, formula)) {
        const Theorem *theorem = formula == search->wanted ? rule_assume(search->kernel, formula)
                                                           : states_in_parts(search, formula);
        g_hash_table_insert(search->tried, (void *)formula, (void *)theorem);
    }
    return g_hash_table_lookup(search->tried, formula);
}

const Theorem *derive_stated(Kernel *kernel, const Term *formula, const Term *wanted)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    return states(&(Search){kernel, wanted, tried}, formula);
}
