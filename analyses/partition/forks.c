/* The steps towards a disjunctive normal form, each with its equivalence. */
#include "analyses/partition/private.h"
#include "tactics/lists.h"
#include "tactics/simplify.h"

static const Term *negation(Kernel *kernel, const Term *formula)
{
    return term_unary(kernel, TERM_NOT, formula);
}

static const Term *both(Kernel *kernel, const Term *left, const Term *right)
{
    return term_binary(kernel, TERM_AND, left, right);
}

/* ⊢ left ⇔ right, for a tautology over `atoms` and what the facts ⊢ P say. */
static const Theorem *equivalent(Kernel *kernel, const Term *left, const Term *right,
                                 Theorems facts, Terms atoms)
{
    const Term **bare = kernel_copy(kernel, atoms.items, atoms.count, sizeof *bare);
    for (size_t i = 0; i < atoms.count; i++) {
        while (bare[i]->kind == TERM_NOT) {
            bare[i] = bare[i]->operands[0];
        }
    }
    return derive_consequence(kernel, term_equation(kernel, left, right), facts,
                              (Terms){bare, atoms.count});
}

const Term *complement(Kernel *kernel, const Term *formula)
{
    static const TermKind opposites[] = {
        [TERM_LESS] = TERM_GREATER_EQUAL,
        [TERM_LESS_EQUAL] = TERM_GREATER,
        [TERM_GREATER] = TERM_LESS_EQUAL,
        [TERM_GREATER_EQUAL] = TERM_LESS,
    };
    if (term_is_comparison(formula)) {
        return term_make(kernel, opposites[formula->kind], NULL, term_operands(formula));
    }
    return formula_negation(kernel, formula);
}

const Term *schema_body(const Splitter *splitter, const Term *term)
{
    bool is_schema = specification_passage_of(splitter->prover->specification, term) != NULL;
    return is_schema && term->loose == 0 ? theory_unfold(splitter->kernel, term) : NULL;
}

/* ⊢ ¬ a < b ⇔ a ≥ b */
static const Theorem *reverse_comparison(Kernel *kernel, const Term *comparison)
{
    const Term *reversed = complement(kernel, comparison);
    const Term *denied = negation(kernel, comparison);
    Terms weights = TERMS(term_integer(kernel, 1), term_integer(kernel, 1));
    const Theorem *some =
        rule_farkas(kernel, SEQUENT(consequent(comparison), consequent(reversed)), weights);
    const Theorem *not_both =
        rule_farkas(kernel, SEQUENT(antecedent(comparison), antecedent(reversed)), weights);
    return rule_connective(
        kernel, consequent(term_equation(kernel, denied, reversed)),
        THEOREMS(rule_connective(kernel, antecedent(denied), THEOREMS(some)),
                 rule_connective(kernel, consequent(denied), THEOREMS(not_both))));
}

/* ¬ formula with the negation one level further in, or NULL. */
static const Term *negated_inside(Kernel *kernel, const Term *formula)
{
    const Term *const *parts = formula->operands;
    switch (formula->kind) {
    case TERM_TRUE:
    case TERM_FALSE:
        return term_truth(kernel, formula->kind == TERM_FALSE);
    case TERM_NOT:
        return parts[0];
    case TERM_AND:
    case TERM_OR:
        return term_binary(kernel, formula->kind == TERM_AND ? TERM_OR : TERM_AND,
                           negation(kernel, parts[0]), negation(kernel, parts[1]));
    case TERM_IMPLIES:
        return both(kernel, parts[0], negation(kernel, parts[1]));
    case TERM_IFF:
        return term_equation(kernel, parts[0], negation(kernel, parts[1]));
    default:
        return NULL;
    }
}

static const Theorem *reshape_negation(Splitter *splitter, const Term *formula)
{
    Kernel *kernel = splitter->kernel;
    const Term *inner = formula->operands[0];
    if (term_is_comparison(inner)) {
        return reverse_comparison(kernel, inner);
    }
    const Term *moved = negated_inside(kernel, inner);
    if (moved) {
        return equivalent(kernel, formula, moved, (Theorems){0}, term_operands(inner));
    }
    const Theorem *reshaped = reshape(splitter, inner);
    return reshaped ? rule_congruence(kernel, formula, THEOREMS(reshaped)) : NULL;
}

/* The names of the schemas that are no part of the invariant. */
static Names schemas_beyond_state(const Splitter *splitter)
{
    Kernel *kernel = splitter->kernel;
    const Specification *specification = splitter->prover->specification;
    Reach state = theory_reach(kernel, TERMS(splitter->operation->machine->state.predicate));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < specification_schema_count(specification); i++) {
        g_ptr_array_add(names, (void *)specification_schema(specification, i)->symbol->name);
    }
    for (size_t i = 0; i < state.symbol_count; i++) {
        g_ptr_array_remove(names, (void *)state.symbols[i]->name);
    }
    return LIST_KEPT(Names, kernel, names);
}

/* Hiding, composition and promotion leave an ∃ whose variables equations nearly always give. */
static const Theorem *reshape_exists(const Splitter *splitter, const Term *formula)
{
    Names schemas = schemas_beyond_state(splitter);
    SimplifyOptions options = {
        .level = SIMPLIFY_QUANTIFIERS, .expand = schemas.count > 0, .expanded = schemas};
    const Theorem *theorem = simplify_term(splitter->prover, formula, options);
    return equation_result(theorem) == formula ? NULL : theorem;
}

const Theorem *reshape(Splitter *splitter, const Term *formula)
{
    if (!g_hash_table_contains(splitter->reshaped, formula)) {
        const Theorem *theorem = NULL;
        if (formula->kind == TERM_NOT) {
            theorem = reshape_negation(splitter, formula);
        } else if (formula->kind == TERM_EXISTS) {
            theorem = reshape_exists(splitter, formula);
        } else if (schema_body(splitter, formula)) {
            theorem = rule_unfold(splitter->kernel, formula);
        }
        g_hash_table_insert(splitter->reshaped, (void *)formula, (void *)theorem);
    }
    return g_hash_table_lookup(splitter->reshaped, formula);
}

/* ⊢ formula ⇔ left ∨ right */
static const Theorem *either(Kernel *kernel, const Term *formula, const Term *left,
                             const Term *right, Theorems facts, Terms atoms)
{
    return equivalent(kernel, formula, term_binary(kernel, TERM_OR, left, right), facts, atoms);
}

/* The outermost `if` that uses no bound variable. */
static const Term *find_conditional(const Term *term, GHashTable *seen)
{
    if (term->kind == TERM_IF && term->loose == 0) {
        return term;
    }
    const Term *found = NULL;
    bool is_new = g_hash_table_add(seen, (void *)term);
    for (size_t i = 0; is_new && !found && i < term->count; i++) {
        found = find_conditional(term->operands[i], seen);
    }
    return found;
}

/* ⊢ C ⇒ (formula ⇔ formula with a), from ⊢ C ⇒ conditional = a. */
static const Theorem *in_branch(const Splitter *splitter, const Term *formula, const Theorem *law)
{
    Kernel *kernel = splitter->kernel;
    const Term *condition = law ? theorem_formula(law)->operands[0] : NULL;
    const Theorem *equation = derive_detach(kernel, law, rule_assume(kernel, condition));
    if (!equation) {
        return NULL;
    }
    const Theorem *rewritten =
        simplify_term(splitter->prover, formula,
                      (SimplifyOptions){.level = SIMPLIFY_NOTHING, .rules = THEOREMS(equation)});
    const Term *claim = term_binary(kernel, TERM_IMPLIES, condition, theorem_formula(rewritten));
    return equation_result(rewritten) == formula
               ? NULL
               : rule_connective(kernel, consequent(claim), THEOREMS(rewritten));
}

static const Theorem *fork_conditional(const Splitter *splitter, const Term *formula)
{
    Kernel *kernel = splitter->kernel;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const Term *conditional = find_conditional(formula, seen);
    if (!conditional) {
        return NULL;
    }
    const Theorem *laws = rule_specify(kernel, conditional);
    const Theorem *when = in_branch(splitter, formula, derive_conjunct(kernel, laws, 0));
    const Theorem *otherwise = in_branch(splitter, formula, derive_conjunct(kernel, laws, 1));
    if (!when || !otherwise) {
        return NULL;
    }
    const Term *condition = conditional->operands[0];
    const Term *first = equation_result(when)->operands[1];
    const Term *second = equation_result(otherwise)->operands[1];
    return either(kernel, formula, both(kernel, condition, first),
                  both(kernel, negation(kernel, condition), second), THEOREMS(when, otherwise),
                  TERMS(condition, formula, first, second));
}

static const Theorem *fork_in_two(Splitter *splitter, const Term *formula, GHashTable *tried);

/* Only under ∃ is there a conjunction to fork: elsewhere each conjunct is a fact of its own. */
static const Theorem *fork_conjunction(Splitter *splitter, const Term *formula, GHashTable *tried)
{
    Kernel *kernel = splitter->kernel;
    for (size_t i = 0; i < 2; i++) {
        const Theorem *forked = fork_in_two(splitter, formula->operands[i], tried);
        if (forked) {
            const Term *const *sides = equation_result(forked)->operands;
            const Term *other = formula->operands[1 - i];
            const Theorem *parts[] = {rule_reflexive(kernel, other), rule_reflexive(kernel, other)};
            parts[i] = forked;
            const Theorem *inside = rule_congruence(kernel, formula, (Theorems){parts, 2});
            const Theorem *outside =
                either(kernel, equation_result(inside),
                       i == 0 ? both(kernel, sides[0], other) : both(kernel, other, sides[0]),
                       i == 0 ? both(kernel, sides[1], other) : both(kernel, other, sides[1]),
                       (Theorems){0}, TERMS(other, sides[0], sides[1]));
            return rule_transitive(kernel, inside, outside);
        }
    }
    return NULL;
}

/* body ⊢ ∃ variable • body */
static const Theorem *witnessed(Kernel *kernel, const Term *variable, const Term *body,
                                const Theorem *theorem)
{
    const Term *exists = term_bind(kernel, TERM_EXISTS, TERMS(variable), body);
    return rule_witness(kernel, consequent(exists), TERMS(variable), theorem);
}

/* ⊢ (∃ x • P) ⇔ (∃ x • A) ∨ (∃ x • B), from ⊢ P ⇔ A ∨ B. */
static const Theorem *distribute(Kernel *kernel, const Term *formula, const Term *variable,
                                 const Theorem *forked)
{
    const Term *body = theorem_formula(forked)->operands[0];
    Terms sides = term_operands(equation_result(forked));
    const Theorem *forward =
        cases_apart(kernel, derive_transport(kernel, rule_assume(kernel, body), forked), sides);
    const Term *cases[2];
    const Theorem *backward[2];
    for (size_t i = 0; i < 2; i++) {
        cases[i] = term_bind(kernel, TERM_EXISTS, TERMS(variable), sides.items[i]);
        forward = witnessed(kernel, variable, sides.items[i], forward);
        const Theorem *implied = case_restores(kernel, forked, sides.items[i], sides);
        backward[i] = rule_generalise(kernel, antecedent(cases[i]), TERMS(variable),
                                      witnessed(kernel, variable, body, implied));
    }
    const Term *disjunction = term_binary(kernel, TERM_OR, cases[0], cases[1]);
    forward = rule_generalise(kernel, antecedent(formula), TERMS(variable), forward);
    return rule_connective(
        kernel, consequent(term_equation(kernel, formula, disjunction)),
        THEOREMS(rule_connective(kernel, consequent(disjunction), THEOREMS(forward)),
                 rule_connective(kernel, antecedent(disjunction), (Theorems){backward, 2})));
}

static const Theorem *fork_exists(Splitter *splitter, const Term *formula, GHashTable *tried)
{
    Kernel *kernel = splitter->kernel;
    const Term *variable = term_fresh(kernel, formula->name, formula->bound);
    const Theorem *forked =
        fork_in_two(splitter, term_open(kernel, formula, TERMS(variable)), tried);
    return forked ? distribute(kernel, formula, variable, forked) : NULL;
}

static const Theorem *fork_other(Splitter *splitter, const Term *formula, GHashTable *tried)
{
    const Theorem *reshaped = reshape(splitter, formula);
    if (!reshaped) {
        return fork_conditional(splitter, formula);
    }
    return rule_transitive(splitter->kernel, reshaped,
                           fork_in_two(splitter, equation_result(reshaped), tried));
}

/* ⊢ formula ⇔ A ∨ B, or NULL. `tried` holds the formulas that have no such form. */
static const Theorem *fork_in_two(Splitter *splitter, const Term *formula, GHashTable *tried)
{
    Kernel *kernel = splitter->kernel;
    if (!formula || !g_hash_table_add(tried, (void *)formula)) {
        return NULL;
    }
    Terms parts = term_operands(formula);
    switch (formula->kind) {
    case TERM_OR:
        return rule_reflexive(kernel, formula);
    case TERM_IMPLIES:
        return either(kernel, formula, both(kernel, parts.items[0], parts.items[1]),
                      negation(kernel, parts.items[0]), (Theorems){0}, parts);
    case TERM_IFF:
        return either(
            kernel, formula, both(kernel, parts.items[0], parts.items[1]),
            both(kernel, negation(kernel, parts.items[0]), negation(kernel, parts.items[1])),
            (Theorems){0}, parts);
    case TERM_AND:
        return fork_conjunction(splitter, formula, tried);
    case TERM_EXISTS:
        return fork_exists(splitter, formula, tried);
    default:
        return fork_other(splitter, formula, tried);
    }
}

bool fork_formula(Splitter *splitter, const Term *formula, Split *split)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    const Theorem *forked = fork_in_two(splitter, formula, tried);
    if (forked) {
        *split = (Split){term_operands(equation_result(forked)), forked, .is_fork = true,
                         .continues = true};
    }
    return forked != NULL;
}

const Theorem *as_disjunction(Kernel *kernel, const Term *formula)
{
    if (formula->kind != TERM_IMPLIES) {
        return formula->kind == TERM_OR ? rule_reflexive(kernel, formula) : NULL;
    }
    return either(kernel, formula, negation(kernel, formula->operands[0]), formula->operands[1],
                  (Theorems){0}, term_operands(formula));
}
