/* A clause is worked on one disjunct at a time, until each is an atom or has no quantifier and no
 * universal. The solver takes such ground formulas whole, so a goal without quantifiers costs
 * nothing here. */
#include "solvers/derive.h"
#include "tactics/auto/private.h"

enum {
    STEPS_PER_MOVE = 4,

    /* Distribution multiplies clauses. Past this many copies a formula is given a name instead. */
    MAX_COPIES = 24,

    /* A name would hide an equation from the one-point rule, which is worth far more copies. */
    MAX_COPIES_FOR_EQUATIONS = 1000,
    MAX_SEARCHED_SIZE = 20000,

    /* Ground formulas are taken apart, to meet known facts, only while that is cheap. */
    MAX_GROUND_DISJUNCTS = 8,
};

/* What to do with a disjunct. The last that applies to any disjunct is done first. */
typedef enum {
    MOVE_NONE,
    MOVE_SPLIT,
    MOVE_EXTEND, /* an equation of sets becomes one of their memberships */
    MOVE_SKOLEMISE,
    MOVE_ONE_POINT,
    MOVE_OPEN,
    MOVE_FLATTEN,
    MOVE_REFLEXIVE,
    MOVE_RESOLVE, /* it, or its opposite, is a fact */
} Move;

/* Building clauses. */

/* `clause` with `parts` for one disjunct, given a lemma that has them and its opposite. */
static Clause replace(Kernel *kernel, Clause clause, size_t index, Sequent parts,
                      const Theorem *lemma)
{
    Disjunct *disjuncts = kernel_allocate(kernel, clause.count + parts.count, sizeof *disjuncts);
    size_t count = 0;
    for (size_t i = 0; i < clause.count; i++) {
        if (i != index) {
            disjuncts[count++] = clause.disjuncts[i];
            continue;
        }
        for (size_t part = 0; part < parts.count; part++) {
            disjuncts[count++] = (Disjunct){.literal = parts.items[part]};
        }
    }
    clause.theorem =
        derive_cut_literal(kernel, clause.disjuncts[index].literal, clause.theorem, lemma);
    clause.disjuncts = disjuncts;
    clause.count = count;
    return clause;
}

/* Rewrites a disjunct in place, by an equivalence of which its formula is either side. */
static void rewrite(Kernel *kernel, Clause *clause, Disjunct *disjunct, const Theorem *equivalence)
{
    const Term *sides = theorem_formula(equivalence);
    if (!sides) {
        clause->theorem = NULL;
    } else if (sides->operands[0] != sides->operands[1]) {
        clause->theorem = rule_replace(kernel, clause->theorem, disjunct->literal, equivalence);
        disjunct->literal.formula =
            sides->operands[sides->operands[0] == disjunct->literal.formula];
    }
}

/* Gives the clause disjuncts of its own, which the caller may change. */
static Disjunct *own_disjuncts(Kernel *kernel, Clause *clause)
{
    Disjunct *disjuncts = kernel_copy(kernel, clause->disjuncts, clause->count, sizeof *disjuncts);
    clause->disjuncts = disjuncts;
    return disjuncts;
}

/* A disjunct that is a consequent is something that we may assume. */
static void simplify(Normaliser *normaliser, Clause *clause, Disjunct *disjunct)
{
    if (clause->theorem && !disjunct->settled) {
        rewrite(normaliser->kernel, clause, disjunct,
                simplifier_literal(normaliser->simplifier, opposite(disjunct->literal)));
    }
}

static void queue(Normaliser *normaliser, Clause clause)
{
    if (clause.theorem) {
        g_array_append_val(normaliser->clauses, clause);
    }
}

static void queue_new(Normaliser *normaliser, const Theorem *theorem, const Disjunct *disjuncts,
                      size_t count)
{
    Clause clause = {theorem, disjuncts, count, 1, normaliser->distance};
    Disjunct *own = own_disjuncts(normaliser->kernel, &clause);
    for (size_t i = 0; i < count; i++) {
        simplify(normaliser, &clause, &own[i]);
    }
    queue(normaliser, clause);
}

void clauses_assume(Normaliser *normaliser, const Theorem *fact)
{
    const Term *formula = theorem_formula(fact);
    if (formula && g_hash_table_add(normaliser->assumed, (gpointer)formula)) {
        queue_new(normaliser, fact, &(Disjunct){.literal = consequent(formula)}, 1);
    }
}

void clauses_define(Normaliser *normaliser, const Theorem *equivalence, Side side)
{
    Kernel *kernel = normaliser->kernel;
    const Term *sides = theorem_formula(equivalence);
    if (!sides || sides->operands[0] == sides->operands[1]) {
        return;
    }
    Literal atom = {sides->operands[0], side};
    const Disjunct disjuncts[] = {{opposite(atom), true}, {{sides->operands[1], side}, false}};
    const Theorem *theorem =
        rule_replace(kernel, rule_assume(kernel, atom.formula), atom, equivalence);
    queue_new(normaliser, theorem, disjuncts, G_N_ELEMENTS(disjuncts));
}

/* The moves. */

static Clause take_case(Kernel *kernel, Clause clause, size_t index, Sequent parts)
{
    const Theorem *proofs[2] = {NULL, NULL};
    for (size_t i = 0; i < parts.count; i++) {
        proofs[i] = rule_assume(kernel, parts.items[i].formula);
    }
    return replace(kernel, clause, index, parts,
                   derive_case(kernel, clause.disjuncts[index].literal, parts, proofs));
}

static void take_cases(Normaliser *normaliser, Clause clause, size_t index)
{
    Cases cases;
    connective_cases(clause.disjuncts[index].literal, &cases);
    for (size_t i = cases.count; i > 0; i--) {
        Sequent parts = case_literals(&cases, i - 1);
        queue(normaliser, take_case(normaliser->kernel, clause, index, parts));
    }
}

static void open_quantifier(Normaliser *normaliser, Clause clause, size_t index)
{
    Kernel *kernel = normaliser->kernel;
    Literal literal = clause.disjuncts[index].literal;
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (const Term *term = literal.formula; term->kind == literal.formula->kind;
         term = term->operands[0]) {
        g_ptr_array_add(values, (gpointer)arbitrary_value(normaliser, term->name, term->bound));
    }
    Literal body = {term_open(kernel, literal.formula, terms_view(values)), literal.side};
    const Theorem *lemma = rule_witness(kernel, opposite(literal), terms_view(values),
                                        rule_assume(kernel, body.formula));
    queue(normaliser, replace(kernel, clause, index, SEQUENT(body), lemma));
}

/* From the disjunct ¬ ∀ x • P to ∃ x • ¬ P */
static Clause push_negation(Kernel *kernel, Clause clause, size_t index)
{
    const Term *universal = clause.disjuncts[index].literal.formula;
    const Term *variable = term_fresh(kernel, universal->name, universal->bound);
    const Term *body = term_open(kernel, universal, TERMS(variable));
    const Term *negation = term_unary(kernel, TERM_NOT, body);
    Literal existential = consequent(term_bind(kernel, TERM_EXISTS, TERMS(variable), negation));
    const Theorem *lemma =
        rule_connective(kernel, consequent(negation), THEOREMS(rule_assume(kernel, body)));
    lemma = rule_witness(kernel, existential, TERMS(variable), lemma);
    lemma = rule_generalise(kernel, consequent(universal), TERMS(variable), lemma);
    return replace(kernel, clause, index, SEQUENT(existential), lemma);
}

static void skolemise(Normaliser *normaliser, Clause clause, size_t index)
{
    Kernel *kernel = normaliser->kernel;
    Literal literal = clause.disjuncts[index].literal;
    if (literal.side == ANTECEDENT) {
        queue(normaliser, push_negation(kernel, clause, index));
        return;
    }
    const Theorem *lemma = locals_witness(normaliser, literal.formula).theorem;
    Literal body = consequent(theorem_formula(lemma));
    queue(normaliser, replace(kernel, clause, index, SEQUENT(body), lemma));
}

static void drop_equation(Normaliser *normaliser, Clause clause, size_t index)
{
    Kernel *kernel = normaliser->kernel;
    const Term *equation = clause.disjuncts[index].literal.formula;
    const Term *left = equation->operands[0];
    const Term *right = equation->operands[1];
    const Theorem *lemma =
        left == right ? rule_reflexive(kernel, left) : rule_polynomial(kernel, left, right);
    queue(normaliser, replace(kernel, clause, index, (Sequent){0}, lemma));
}

/* From x ≠ t ∨ P[x] to P[t] */
static void apply_one_point(Normaliser *normaliser, Clause clause, size_t index)
{
    Kernel *kernel = normaliser->kernel;
    Solution solution = equation_solve(normaliser, clause.disjuncts[index].literal.formula);
    Substitution substitution = {.variables = TERMS(solution.variable),
                                 .values = TERMS(solution.value)};
    clause.theorem = rule_instantiate(kernel, clause.theorem, substitution);
    Disjunct *disjuncts = own_disjuncts(kernel, &clause);
    for (size_t i = 0; i < clause.count; i++) {
        const Term *before = disjuncts[i].literal.formula;
        disjuncts[i].literal.formula = term_substitute(kernel, before, substitution);
        if (!disjuncts[i].literal.formula) {
            return;
        }
        bool may_unfold = solution.variable->type->count > 0;
        if (may_unfold && i != index && disjuncts[i].literal.formula != before) {
            simplify(normaliser, &clause, &disjuncts[i]);
        }
    }
    drop_equation(normaliser, clause, index);
}

/* An equation that we may assume also stays as it is, for the congruence closure. */
static void extend(Normaliser *normaliser, Clause clause, size_t index)
{
    Kernel *kernel = normaliser->kernel;
    Literal literal = clause.disjuncts[index].literal;
    if (literal.side == CONSEQUENT) {
        Clause whole = clause;
        own_disjuncts(kernel, &whole)[index].settled = true;
        queue(normaliser, whole);
    }
    Disjunct *disjunct = &own_disjuncts(kernel, &clause)[index];
    rewrite(kernel, &clause, disjunct, rule_unfold(kernel, literal.formula));
    simplify(normaliser, &clause, disjunct);
    queue(normaliser, clause);
}

static Move move_for_equation(Normaliser *normaliser, Literal literal)
{
    const Term *left = literal.formula->operands[0];
    const Term *right = literal.formula->operands[1];
    if (left == right) {
        return MOVE_REFLEXIVE;
    }
    if (!has_trait(normaliser, literal.formula, TRAIT_UNIVERSAL)) {
        return MOVE_NONE;
    }
    if (literal.side == ANTECEDENT && equation_solve(normaliser, literal.formula).variable) {
        return MOVE_ONE_POINT;
    }
    if (is_set_equation(literal.formula) &&
        (literal.side == ANTECEDENT || has_known_members(left) || has_known_members(right))) {
        return MOVE_EXTEND;
    }
    return MOVE_NONE;
}

static const Theorem *unit_for(const Normaliser *normaliser, Literal literal)
{
    return g_hash_table_lookup(normaliser->units[literal.side], literal.formula);
}

/* A clause that has a known fact as a disjunct says nothing new. */
static void resolve(Normaliser *normaliser, Clause clause, size_t index)
{
    const Theorem *unit = unit_for(normaliser, opposite(clause.disjuncts[index].literal));
    if (unit) {
        queue(normaliser, replace(normaliser->kernel, clause, index, (Sequent){0}, unit));
    }
}

static Move move_for(Normaliser *normaliser, Clause clause, size_t index)
{
    Literal literal = clause.disjuncts[index].literal;
    const Term *formula = literal.formula;
    if (unit_for(normaliser, literal) || unit_for(normaliser, opposite(literal))) {
        return MOVE_RESOLVE;
    }
    if (clause.disjuncts[index].settled) {
        return MOVE_NONE;
    }
    if (formula->kind == TERM_EQUAL) {
        return move_for_equation(normaliser, literal);
    }
    if (term_is_binder(formula)) {
        return literal_is_arbitrary(literal) ? MOVE_OPEN : MOVE_SKOLEMISE;
    }
    Cases cases;
    if (!connective_cases(literal, &cases)) {
        return MOVE_NONE;
    }
    bool is_cheap = cases.count == 2 ? clause.count == 1 : clause.count < MAX_GROUND_DISJUNCTS;
    if (formula->count == 2 && !is_cheap && !has_trait(normaliser, formula, TRAIT_UNIVERSAL) &&
        !has_trait(normaliser, formula, TRAIT_QUANTIFIER)) {
        return MOVE_NONE;
    }
    return cases.count == 2 ? MOVE_SPLIT : MOVE_FLATTEN;
}

/* Splitting. */

/* Whether taking the literal apart could bring out an equation for the one-point rule. */
static bool leads_to_equation(Normaliser *normaliser, Literal literal)
{
    if (literal.formula->size > MAX_SEARCHED_SIZE ||
        !has_trait(normaliser, literal.formula, TRAIT_UNIVERSAL)) {
        return false;
    }
    Cases cases;
    if (literal.formula->kind == TERM_IFF || !connective_cases(literal, &cases)) {
        return literal.side == ANTECEDENT && equation_solve(normaliser, literal.formula).variable;
    }
    for (size_t i = 0; i < cases.count; i++) {
        for (size_t part = 0; part < cases.cases[i].count; part++) {
            if (leads_to_equation(normaliser, cases.cases[i].items[part])) {
                return true;
            }
        }
    }
    return false;
}

/* Adds a clause for each conjunct of a disjunct, however they are nested. */
static void distribute(Normaliser *normaliser, Clause clause, size_t index, GArray *results)
{
    Cases cases;
    connective_cases(clause.disjuncts[index].literal, &cases);
    for (size_t i = cases.count; i > 0; i--) {
        Sequent parts = case_literals(&cases, i - 1);
        Clause next = take_case(normaliser->kernel, clause, index, parts);
        if (parts.count == 1 && results->len < MAX_COPIES_FOR_EQUATIONS &&
            move_for(normaliser, next, index) == MOVE_SPLIT) {
            distribute(normaliser, next, index, results);
        } else {
            g_array_append_val(results, next);
        }
    }
}

static void give_name(Normaliser *normaliser, Clause clause, size_t index)
{
    Disjunct *disjunct = &own_disjuncts(normaliser->kernel, &clause)[index];
    rewrite(normaliser->kernel, &clause, disjunct,
            locals_name(normaliser, disjunct->literal.formula));
    queue(normaliser, clause);
}

static void split(Normaliser *normaliser, Clause clause, size_t index)
{
    size_t choices = 0;
    for (size_t i = index; i < clause.count; i++) {
        choices += move_for(normaliser, clause, i) == MOVE_SPLIT;
    }
    size_t limit = MAX_COPIES;
    for (size_t i = index; choices > 1 && limit == MAX_COPIES && i < clause.count; i++) {
        if (move_for(normaliser, clause, i) == MOVE_SPLIT &&
            leads_to_equation(normaliser, clause.disjuncts[i].literal)) {
            index = i;
            limit = MAX_COPIES_FOR_EQUATIONS;
        }
    }
    g_autoptr(GArray) results = g_array_new(false, false, sizeof(Clause));
    distribute(normaliser, clause, index, results);
    size_t copies = choices > 1 ? clause.copies * results->len : clause.copies;
    if (choices > 1 && copies > limit) {
        give_name(normaliser, clause, index);
        return;
    }
    for (guint i = 0; i < results->len; i++) {
        Clause result = g_array_index(results, Clause, i);
        result.copies = copies;
        queue(normaliser, result);
    }
}

/* Whether a quantified disjunct shares no universal with others that have or will have some. Left
 * in the clause, its instances would be multiplied by theirs. */
static bool is_independent(Normaliser *normaliser, Clause clause, size_t index)
{
    const Term *formula = clause.disjuncts[index].literal.formula;
    if (has_trait(normaliser, formula, TRAIT_UNIVERSAL)) {
        return false;
    }
    for (size_t i = 0; i < clause.count; i++) {
        const Term *other = clause.disjuncts[i].literal.formula;
        if (i != index && has_trait(normaliser, other, TRAIT_UNIVERSAL | TRAIT_QUANTIFIER)) {
            return true;
        }
    }
    return false;
}

static void advance(Normaliser *normaliser, Clause clause)
{
    Move move = MOVE_NONE;
    size_t index = 0;
    for (size_t i = 0; i < clause.count; i++) {
        Move candidate = move_for(normaliser, clause, i);
        if (candidate > move) {
            move = candidate;
            index = i;
        }
    }
    if ((move == MOVE_OPEN || move == MOVE_SPLIT) && is_independent(normaliser, clause, index)) {
        give_name(normaliser, clause, index);
        return;
    }
    switch (move) {
    case MOVE_NONE:
        facts_add_clause(normaliser, clause);
        break;
    case MOVE_SPLIT:
        split(normaliser, clause, index);
        break;
    case MOVE_EXTEND:
        extend(normaliser, clause, index);
        break;
    case MOVE_SKOLEMISE:
        skolemise(normaliser, clause, index);
        break;
    case MOVE_ONE_POINT:
        apply_one_point(normaliser, clause, index);
        break;
    case MOVE_OPEN:
        open_quantifier(normaliser, clause, index);
        break;
    case MOVE_FLATTEN:
        take_cases(normaliser, clause, index);
        break;
    case MOVE_RESOLVE:
        resolve(normaliser, clause, index);
        break;
    case MOVE_REFLEXIVE:
        if (clause.disjuncts[index].literal.side == ANTECEDENT) {
            drop_equation(normaliser, clause, index);
        }
        break;
    }
}

bool clauses_finish(Normaliser *normaliser)
{
    GArray *clauses = normaliser->clauses;
    while (clauses->len > 0) {
        Clause clause = g_array_index(clauses, Clause, clauses->len - 1);
        g_array_set_size(clauses, clauses->len - 1);
        if (!budget_spend(normaliser->prover->budget, STEPS_PER_MOVE + clause.count) ||
            kernel_exhausted(normaliser->kernel)) {
            return false;
        }
        advance(normaliser, clause);
    }
    return true;
}
