/* The search for an equation that fixes a quantified variable.
 *
 * The body of ∃ is read as an antecedent and that of ∀ as a consequent. Its spine is then all that
 * the sequent calculus takes it apart into without branching: for ∃ the conjuncts, for ∀ the
 * hypotheses, and so on through nested quantifiers. A point is an antecedent equation on it. */
#include "tactics/simplifier/private.h"

enum {
    MAX_VISITS = 4000,        /* a spine may be a DAG */
    MAX_CASES = 12,           /* that one choice is split into */
    LARGEST_COPIED_BODY = 500 /* as a tree, since each case gets a copy */
};

typedef struct {
    Terms variables;
    bool by_arithmetic; /* also solve equations such as x + 1 = t */
    size_t visits;
    const Term *variable; /* of the latest point that was found */
} Search;

static bool is_additive(const Term *term)
{
    return term->kind == TERM_ADD || term->kind == TERM_SUBTRACT || term->kind == TERM_NEGATE;
}

/* A variable of the block that `side` = `other` can be solved for, or NULL. */
static const Term *solvable(Search *search, const Term *side, const Term *other)
{
    if (side->kind == TERM_VARIABLE) {
        return terms_have(search->variables, side) && !term_occurs(side, other) ? side : NULL;
    }
    bool adds = search->by_arithmetic && is_additive(side);
    bool selects = side->kind == TERM_TUPLE && other->kind != TERM_TUPLE;
    for (size_t i = 0; (adds || selects) && i < side->count && search->visits < MAX_VISITS; i++) {
        search->visits++;
        const Term *variable = solvable(search, side->operands[i], other);
        for (size_t j = 0; variable && j < side->count; j++) {
            variable = j != i && term_occurs(variable, side->operands[j]) ? NULL : variable;
        }
        if (variable) {
            return variable;
        }
    }
    return NULL;
}

/* To trade x + y = t for t - y in the place of x would make nothing simpler. */
static bool has_other_unknown(const Search *search, const Term *equation)
{
    for (size_t i = 0; i < search->variables.count; i++) {
        const Term *variable = search->variables.items[i];
        if (variable != search->variable && term_occurs(variable, equation)) {
            return true;
        }
    }
    return false;
}

static bool is_point(Search *search, const Term *equation)
{
    const Term *left = equation->operands[0];
    const Term *right = equation->operands[1];
    search->variable = solvable(search, left, right);
    if (!search->variable) {
        search->variable = solvable(search, right, left);
    }
    return search->variable && !(search->by_arithmetic && has_other_unknown(search, equation));
}

/* The literals next below `literal` on a spine. A quantifier's body keeps its indices. */
static size_t spine_parts(Literal literal, Literal parts[static 2])
{
    if (literal_is_arbitrary(literal)) {
        parts[0] = (Literal){literal.formula->operands[0], literal.side};
        return 1;
    }
    Cases cases;
    if (!connective_cases(literal, &cases) || cases.count != 1) {
        return 0;
    }
    for (size_t i = 0; i < cases.cases[0].count; i++) {
        parts[i] = cases.cases[0].items[i];
    }
    return cases.cases[0].count;
}

static const Term *find_equation(Search *search, Literal literal)
{
    const Term *formula = literal.formula;
    if (search->visits++ >= MAX_VISITS) {
        return NULL;
    }
    if (formula->kind == TERM_EQUAL && literal.side == ANTECEDENT) {
        return formula->loose == 0 && is_point(search, formula) ? formula : NULL;
    }
    Literal parts[2];
    size_t count = spine_parts(literal, parts);
    const Term *equation = NULL;
    for (size_t i = 0; i < count && !equation; i++) {
        equation = find_equation(search, parts[i]);
    }
    return equation;
}

/* From Γ ⊢ side = other, where `side` adds, subtracts or negates, to Γ ⊢ its operand = … */
static const Theorem *move_across(Kernel *kernel, const Theorem *equation, size_t index)
{
    const Term *side = theorem_formula(equation)->operands[0];
    const Term *undone = NULL;
    size_t place = 0;
    if (side->kind == TERM_NEGATE) {
        undone = term_unary(kernel, TERM_NEGATE, side);
    } else if (side->kind == TERM_ADD) {
        undone = term_binary(kernel, TERM_SUBTRACT, side, side->operands[1 - index]);
    } else if (index == 0) {
        undone = term_binary(kernel, TERM_ADD, side, side->operands[1]);
    } else {
        undone = term_binary(kernel, TERM_SUBTRACT, side->operands[0], side);
        place = 1;
    }
    return rule_transitive(kernel, rule_polynomial(kernel, side->operands[index], undone),
                           convert_operand(kernel, undone, place, equation));
}

/* From Γ ⊢ side = other to Γ ⊢ variable = …, where the variable is solvable in `side`. */
static const Theorem *isolate(Kernel *kernel, const Theorem *equation, const Term *variable)
{
    while (equation && theorem_formula(equation)->operands[0] != variable) {
        const Term *side = theorem_formula(equation)->operands[0];
        size_t index = 0;
        while (!term_occurs(variable, side->operands[index])) {
            index++;
        }
        if (side->kind == TERM_TUPLE) {
            const Term *part = term_select(kernel, converted(side, equation), index);
            equation = rule_symmetric(
                kernel, convert_operand(kernel, part, 0, rule_symmetric(kernel, equation)));
        } else {
            equation = move_across(kernel, equation, index);
        }
    }
    return equation;
}

bool point_find(Simplifier *simplifier, Block block, Point *point)
{
    Kernel *kernel = simplifier->kernel;
    Literal body = block_literal(block.body, block.formula->kind);
    Search search = {.variables = block.variables};
    const Term *equation = find_equation(&search, body);
    if (!equation) {
        search = (Search){.variables = block.variables, .by_arithmetic = true};
        equation = find_equation(&search, body);
    }
    budget_spend(simplifier->prover->budget, search.visits / 8);
    if (!equation) {
        return false;
    }
    const Theorem *oriented = rule_assume(kernel, equation);
    if (!term_occurs(search.variable, equation->operands[0])) {
        oriented = rule_symmetric(kernel, oriented);
    }
    *point = (Point){search.variable, equation, isolate(kernel, oriented, search.variable)};
    return true;
}

static bool spine_has(Literal literal, Literal wanted, size_t *visits)
{
    if (literal_equal(literal, wanted)) {
        return true;
    }
    Literal parts[2];
    size_t count = (*visits)++ < MAX_VISITS ? spine_parts(literal, parts) : 0;
    for (size_t i = 0; i < count; i++) {
        if (spine_has(parts[i], wanted, visits)) {
            return true;
        }
    }
    return false;
}

/* Puts `literal` in the place of `wanted`, or gives NULL if that is not on its spine. */
static const Theorem *introduce(Kernel *kernel, Literal literal, Literal wanted,
                                const Theorem *theorem, size_t *visits)
{
    const Term *formula = literal.formula;
    if (!formula || literal_equal(literal, wanted)) {
        return formula ? theorem : NULL;
    }
    if (literal_is_arbitrary(literal)) {
        size_t looked_ahead = 0;
        if (!spine_has(literal, wanted, &looked_ahead)) {
            *visits += looked_ahead;
            return NULL;
        }
        Terms variables = TERMS(term_fresh(kernel, formula->name, formula->bound));
        Literal body = {term_open(kernel, formula, variables), literal.side};
        return rule_generalise(kernel, literal, variables,
                               introduce(kernel, body, wanted, theorem, visits));
    }
    Literal parts[2];
    size_t count = (*visits)++ < MAX_VISITS ? spine_parts(literal, parts) : 0;
    for (size_t i = 0; i < count; i++) {
        const Theorem *premise = introduce(kernel, parts[i], wanted, theorem, visits);
        if (premise) {
            return rule_connective(kernel, literal, THEOREMS(premise));
        }
    }
    return NULL;
}

const Theorem *point_discharge(Simplifier *simplifier, Block block, Point point,
                               const Theorem *theorem)
{
    size_t visits = 0;
    return introduce(simplifier->kernel, block_literal(block.body, block.formula->kind),
                     antecedent(point.equation), theorem, &visits);
}

/* An antecedent ∨ or a consequent ∧. */
static bool is_choice(Literal literal)
{
    return literal.formula->kind == (literal.side == ANTECEDENT ? TERM_OR : TERM_AND);
}

/* How many cases `literal` must be split into for each to have a point, or 0 if no split will do.
 * `choice` becomes the outermost choice that is split. */
static size_t count_cases(Search *search, Literal literal, const Term **choice)
{
    if (find_equation(search, literal)) {
        return 1;
    }
    if (search->visits >= MAX_VISITS || literal_is_arbitrary(literal)) {
        return 0;
    }
    if (is_choice(literal)) {
        const Term *const *cases = literal.formula->operands;
        size_t left = count_cases(search, (Literal){cases[0], literal.side}, choice);
        size_t right = left ? count_cases(search, (Literal){cases[1], literal.side}, choice) : 0;
        *choice = literal.formula;
        return right ? left + right : 0;
    }
    Literal parts[2];
    size_t count = spine_parts(literal, parts);
    size_t cases = 0;
    for (size_t i = 0; i < count && cases == 0; i++) {
        cases = count_cases(search, parts[i], choice);
    }
    return cases;
}

/* `literal`'s formula with `part` in the place of `choice`, or NULL if that is not on its spine.
 * What it leaves untouched beside the spine goes into `atoms`. */
static const Term *with_case(Kernel *kernel, Literal literal, const Term *choice, const Term *part,
                             GPtrArray *atoms)
{
    const Term *formula = literal.formula;
    if (formula == choice) {
        return is_choice(literal) ? part : NULL;
    }
    Literal parts[2];
    size_t count = literal_is_arbitrary(literal) ? 0 : spine_parts(literal, parts);
    for (size_t i = 0; i < count; i++) {
        const Term *operands[] = {formula->operands[0], formula->operands[count - 1]};
        operands[i] = with_case(kernel, parts[i], choice, part, atoms);
        if (operands[i]) {
            if (count == 2) {
                g_ptr_array_add(atoms, (gpointer)operands[1 - i]);
            }
            return term_rebuild(kernel, formula, (Terms){operands, count});
        }
    }
    return NULL;
}

const Theorem *point_split(Simplifier *simplifier, Block block)
{
    Kernel *kernel = simplifier->kernel;
    Literal body = block_literal(block.body, block.formula->kind);
    Search search = {.variables = block.variables};
    const Term *choice = NULL;
    size_t count = count_cases(&search, body, &choice);
    budget_spend(simplifier->prover->budget, search.visits / 8);
    if (count < 2) {
        return NULL;
    }
    if (choice == block.body) {
        return rule_reflexive(kernel, choice);
    }
    if (count > MAX_CASES || block.body->size > LARGEST_COPIED_BODY) {
        return NULL;
    }
    g_autoptr(GPtrArray) atoms = g_ptr_array_new();
    const Term *cases[2];
    for (size_t i = 0; i < 2; i++) {
        g_ptr_array_add(atoms, (gpointer)choice->operands[i]);
        cases[i] = with_case(kernel, body, choice, choice->operands[i], atoms);
    }
    TermKind kind = body.side == ANTECEDENT ? TERM_OR : TERM_AND;
    const Term *split = term_binary(kernel, kind, cases[0], cases[1]);
    return derive_tautology(kernel, SEQUENT(consequent(term_equation(kernel, block.body, split))),
                            terms_view(atoms));
}
