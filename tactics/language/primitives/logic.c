/* The primitives that are rules of the sequent calculus. */
#include "solvers/derive.h"
#include "tactics/conversion.h"
#include "tactics/forms.h"
#include "tactics/language/primitives/naming.h"
#include "tactics/language/primitives/primitive.h"

bool primitive_skip(Call *call)
{
    return call_leave(call, call->goal);
}

bool primitive_fail(Call *call)
{
    Arguments reason = call->tactic->arguments;
    return call_refuse(
        call, reason.count > 0 ? scope_name(&call->scope, reason.items) : "'fail' is reached",
        NULL);
}

/* The literal with no ¬ in front that says the same. */
static Literal unnegated(Literal literal)
{
    while (literal.formula->kind == TERM_NOT) {
        literal = opposite((Literal){literal.formula->operands[0], literal.side});
    }
    return literal;
}

/* A proof of just `literal`, if that is true as it stands. */
static const Theorem *truism(Kernel *kernel, Literal literal)
{
    Literal plain = unnegated(literal);
    const Term *formula = plain.formula;
    if (formula->kind == (plain.side == CONSEQUENT ? TERM_TRUE : TERM_FALSE)) {
        return derive_tautology(kernel, SEQUENT(literal), (Terms){0});
    }
    if (plain.side == ANTECEDENT || !term_is_equation(formula) ||
        formula->operands[0] != formula->operands[1]) {
        return NULL;
    }
    const Theorem *reflexive = rule_reflexive(kernel, formula->operands[0]);
    if (formula == literal.formula) {
        return reflexive;
    }
    Sequent follows = SEQUENT(antecedent(formula), literal);
    return rule_cut(kernel, formula, reflexive, derive_tautology(kernel, follows, TERMS(formula)));
}

bool primitive_assumption(Call *call)
{
    Sequent sequent = call->goal->sequent;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL); /* from a formula to its literal */
    for (size_t i = 0; i < sequent.count; i++) {
        Literal literal = sequent.items[i];
        Literal plain = unnegated(literal);
        const Literal *other = g_hash_table_lookup(seen, plain.formula);
        const Theorem *theorem =
            other && unnegated(*other).side != plain.side
                ? derive_tautology(call->kernel, SEQUENT(*other, literal), TERMS(plain.formula))
                : truism(call->kernel, literal);
        if (theorem) {
            return goal_close(&call->proof, call->goal, theorem);
        }
        g_hash_table_insert(seen, (gpointer)plain.formula, (gpointer)&sequent.items[i]);
    }
    return call_refuse(call, "no conclusion is among the assumptions", NULL);
}

bool fits_intro(const Call *call, Literal literal)
{
    TermKind kind = literal.side == CONSEQUENT ? TERM_FORALL : TERM_EXISTS;
    return count_binders(literal.formula, kind) >= MAX(call->tactic->arguments.count, 1);
}

/* Takes the conjecture's own variable for `binder`, if that is one of its leading binders. The hint
 * tells which, also after the formula has been rewritten. */
static const Term *take_conjecture_variable(const Call *call, Namer *namer, const Term *binder)
{
    const Conjecture *conjecture = call->prover->conjecture;
    const Term *leading = conjecture->formula;
    for (size_t i = 0; binder->kind == TERM_FORALL && i < conjecture->variables.count; i++) {
        const Term *variable = conjecture->variables.items[i];
        if (leading->name == binder->name && leading->bound == binder->bound &&
            namer_take(namer, variable)) {
            return variable;
        }
        leading = leading->operands[0];
    }
    return NULL;
}

static bool intro_unnamed(Call *call, Namer *namer)
{
    const Term *binder = call->literal.formula;
    size_t count = count_binders(binder, binder->kind);
    const Term **variables = kernel_allocate(call->kernel, count, sizeof *variables);
    for (size_t i = 0; i < count; i++, binder = binder->operands[0]) {
        variables[i] = take_conjecture_variable(call, namer, binder);
        if (!variables[i]) {
            variables[i] = namer_invent(namer, binder->name, binder->bound);
        }
    }
    Terms all = {variables, count};
    return call_leave(call, goal_generalise(&call->proof, call->goal, call->literal, all));
}

static bool intro_named(Call *call, Namer *namer, Arguments names)
{
    Kernel *kernel = call->kernel;
    const Term **variables = kernel_allocate(kernel, names.count, sizeof *variables);
    const Term *binder = call->literal.formula;
    for (size_t i = 0; i < names.count; i++, binder = binder->operands[0]) {
        const char *name = scope_name(&call->scope, &names.items[i]);
        if (!g_unichar_isalpha(g_utf8_get_char(name))) {
            return call_refuse(call, "the name of a variable must start with a letter", NULL);
        }
        variables[i] = term_variable(kernel, name, binder->bound);
        if (!namer_take(namer, variables[i])) {
            return call_refuse(call, "the goal already has a variable of this name", variables[i]);
        }
    }
    Goal *goal =
        goal_generalise(&call->proof, call->goal, call->literal, (Terms){variables, names.count});
    binder = call->literal.formula;
    for (size_t i = 0; goal && i < names.count; i++, binder = binder->operands[0]) {
        const Term *renamed = take_conjecture_variable(call, namer, binder);
        if (renamed) {
            const Term *equation = term_equation(kernel, renamed, variables[i]);
            goal->eliminated = terms_append(kernel, goal->eliminated, TERMS(equation));
        }
    }
    return call_leave(call, goal);
}

bool primitive_intro(Call *call)
{
    g_autoptr(Namer) namer = namer_new(call->kernel, call->goal);
    Arguments names = call->tactic->arguments;
    return names.count > 0 ? intro_named(call, namer, names) : intro_unnamed(call, namer);
}

/* An assumption such as x ∉ S reads better than a further conclusion x ∈ S. */
static bool is_negated_atom(Literal literal)
{
    Cases cases;
    return literal.side == ANTECEDENT && literal.formula->kind == TERM_NOT &&
           !connective_cases(consequent(literal.formula->operands[0]), &cases) &&
           !term_is_binder(literal.formula->operands[0]);
}

bool fits_split(const Call *call, Literal literal)
{
    Cases cases;
    return connective_cases(literal, &cases) && (call->target.aimed || !is_negated_atom(literal));
}

bool primitive_split(Call *call)
{
    Goal *cases[2];
    size_t count = goal_split(&call->proof, call->goal, call->literal, cases);
    for (size_t i = 0; i < count; i++) {
        call_leave(call, cases[i]);
    }
    return true;
}

bool primitive_flatten(Call *call)
{
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(Literal));
    for (size_t i = 0; i < call->target.formulas.count; i++) {
        if (target_matches(&call->target, call->target.formulas.items[i].formula, NULL)) {
            g_array_append_val(waiting, call->target.formulas.items[i]);
        }
    }
    Goal *goal = call->goal;
    for (guint i = 0; i < waiting->len; i++) {
        Literal literal = g_array_index(waiting, Literal, i);
        Cases table;
        if (!connective_cases(literal, &table) || table.count > 1 || is_negated_atom(literal) ||
            !sequent_has(goal->sequent, literal)) {
            continue;
        }
        if (!budget_spend(call->prover->budget, 1 + goal->sequent.count)) {
            return call_refuse(call, "the budget ran out", NULL);
        }
        Goal *cases[2];
        if (goal_split(&call->proof, goal, literal, cases) == 0) {
            return true;
        }
        goal = cases[0];
        g_array_append_vals(waiting, table.cases[0].items, (guint)table.cases[0].count);
    }
    return goal == call->goal ? call_refuse(call, "there is nothing to flatten", NULL)
                              : call_leave(call, goal);
}

bool fits_witness(const Call *call, Literal literal)
{
    return literal.side == CONSEQUENT &&
           count_binders(literal.formula, TERM_EXISTS) >= call->tactic->arguments.count;
}

bool fits_instantiate(const Call *call, Literal literal)
{
    return literal.side == ANTECEDENT &&
           count_binders(literal.formula, TERM_FORALL) >= call->tactic->arguments.count;
}

bool primitive_witness(Call *call)
{
    Arguments arguments = call->tactic->arguments;
    const Term **values = kernel_allocate(call->kernel, arguments.count, sizeof *values);
    const Term *binder = call->literal.formula;
    for (size_t i = 0; i < arguments.count; i++, binder = binder->operands[0]) {
        values[i] = scope_term(&call->scope, &arguments.items[i], binder->bound);
        if (!values[i]) {
            return false;
        }
    }
    Terms all = {values, arguments.count};
    return call_leave(call, goal_witness(&call->proof, call->goal, call->literal, all));
}

bool primitive_have(Call *call)
{
    const Term *formula =
        scope_term(&call->scope, call->tactic->arguments.items, type_formula(call->kernel));
    Goal *claim = NULL;
    Goal *assuming = goal_cut(&call->proof, call->goal, formula, &claim);
    return call_leave(call, claim) && call_leave(call, assuming);
}

bool primitive_drop(Call *call)
{
    return call_leave(call, goal_drop(&call->proof, call->goal, call->literal));
}

bool primitive_specify(Call *call)
{
    Kernel *kernel = call->kernel;
    const Term *term = scope_term(&call->scope, call->tactic->arguments.items, NULL);

    /* A partial operator of the toolkit is an application by definition. */
    const Theorem *definition = term && term->kind == TERM_CALL ? rule_unfold(kernel, term) : NULL;
    Goal *goal = definition ? goal_assume(&call->proof, call->goal, definition) : call->goal;
    const Theorem *specified =
        rule_specify(kernel, definition ? equation_result(definition) : term);
    return specified && call_leave(call, goal_assume(&call->proof, goal, specified));
}
