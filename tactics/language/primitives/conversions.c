/* The primitives that replace formulas or their parts by equal ones. */
#include "notation/suggest.h"
#include "notation/toolkit.h"
#include "solvers/evaluate.h"
#include "tactics/conversion.h"
#include "tactics/forms.h"
#include "tactics/language/primitives/primitive.h"
#include "tactics/lists.h"
#include "tactics/simplify.h"

#include <string.h>

enum { STEPS_TO_EVALUATE = 500 };

/* Replaces a formula of `*goal`, and takes true and false away. It leaves NULL if that proves the
 * goal. */
static void replace(Call *call, Goal **goal, Literal literal, const Theorem *equivalence)
{
    Literal result = {equation_result(equivalence), literal.side};
    *goal = goal_replace(&call->proof, *goal, literal, equivalence);
    if (result.formula->kind == TERM_TRUE || result.formula->kind == TERM_FALSE) {
        Goal *cases[2] = {0};
        goal_split(&call->proof, *goal, result, cases);
        *goal = cases[0];
    }
}

static bool leave_if_open(Call *call, Goal *goal)
{
    return !goal || call_leave(call, goal);
}

/* Γ ⊢ term = result for a part of `literal`, or for all of it; or NULL. */
typedef const Theorem *Converter(Call *call, const Goal *goal, Literal literal, const Term *term);

typedef struct {
    Call *call;
    Converter *converter;
    const Literal *literal; /* that which is being walked */
} Part;

static const Theorem *convert_part(const void *data, const Term *term)
{
    const Part *part = data;
    const Theorem *equation = part->converter(part->call, part->call->goal, *part->literal, term);
    return equation_result(equation) == term ? NULL : equation;
}

/* Converts the next part that matches the call's pattern or, with no pattern, each whole formula.
 * `idle` is the reason if nothing changes, or NULL if that is no failure. */
static bool convert_target(Call *call, Converter *converter, const char *idle)
{
    Goal *goal = call->goal;
    if (call->target.pattern_count > 0) {
        Literal literal;
        Part part = {call, converter, &literal};
        Walk walk = call_walk(call, goal, (Conversion){convert_part, &part});
        const Theorem *equation = target_walk(&call->target, walk, call->cursor, &literal);
        if (!equation) {
            return call_refuse(call, "nothing that matches the pattern would change", NULL);
        }
        replace(call, &goal, literal, equation);
        return leave_if_open(call, goal);
    }
    /* The assumptions go first, oldest first, so that later formulas profit from them. */
    for (size_t i = call->target.formulas.count; goal && i-- > 0;) {
        Literal literal = call->target.formulas.items[i];
        const Theorem *equation = converter(call, goal, literal, literal.formula);
        if (equation) {
            replace(call, &goal, literal, equation);
        }
    }
    return goal == call->goal && idle ? call_refuse(call, idle, NULL) : leave_if_open(call, goal);
}

bool fits_extensionality(const Call *call G_GNUC_UNUSED, Literal literal)
{
    const Term *formula = literal.formula;
    return formula->kind == TERM_EQUAL && (formula->operands[0]->type->kind == TYPE_POWER ||
                                           type_is_tuple(formula->operands[0]->type));
}

bool primitive_extensionality(Call *call)
{
    const Theorem *unfolded = rule_unfold(call->kernel, call->literal.formula);
    return call_leave(call, goal_replace(&call->proof, call->goal, call->literal, unfolded));
}

bool fits_substitute(const Call *call G_GNUC_UNUSED, Literal literal)
{
    const Term *const *sides = literal.formula->operands;
    return literal.side == ANTECEDENT && literal.formula->kind == TERM_EQUAL &&
           (is_defined_by(sides[0], sides[1]) || is_defined_by(sides[1], sides[0]));
}

static const Theorem *convert_by_equation(const void *data, const Term *term)
{
    return theorem_formula(data)->operands[0] == term ? data : NULL;
}

bool primitive_substitute(Call *call)
{
    Kernel *kernel = call->kernel;
    const Term *formula = call->literal.formula;
    const Theorem *equation = rule_assume(kernel, formula);
    equation = is_defined_by(formula->operands[0], formula->operands[1])
                   ? equation
                   : rule_symmetric(kernel, equation);
    if (!equation) {
        return false;
    }
    const Term *variable = theorem_formula(equation)->operands[0];
    Walk walk = call_walk(call, call->goal, (Conversion){convert_by_equation, equation});
    Goal *goal = call->goal;
    for (size_t i = 0; i < call->goal->sequent.count; i++) {
        Literal literal = call->goal->sequent.items[i];
        if (!literal_equal(literal, call->literal) && term_occurs(variable, literal.formula)) {
            const Theorem *replaced = walk_everywhere(walk, literal.formula);
            goal = goal_replace(&call->proof, goal, literal, replaced);
        }
    }
    goal = goal_drop(&call->proof, goal, call->literal);
    if (goal) {
        goal->eliminated = terms_append(kernel, goal->eliminated, TERMS(formula));
    }
    return call_leave(call, goal);
}

/* The built-in sets, whose membership `unfold` knows by these names. */
static const char *const set_names[TERM_KIND_COUNT] = {
    [TERM_COMPREHENSION] = "{}", [TERM_DISPLAY] = "{}",      [TERM_POWER] = "ℙ",
    [TERM_PRODUCT] = "×",        [TERM_RANGE] = "..",        [TERM_FINITE_SUBSETS] = "𝔽",
    [TERM_SEQUENCES] = "seq",    [TERM_ITERATE] = "iterate", [TERM_CLOSURE] = "⁺",
};

/* The specification's symbol of that name, or else the toolkit's. */
static const Symbol *find_symbol(const Kernel *kernel, const char *name)
{
    g_autofree char *in_toolkit = g_strconcat(TOOLKIT_PREFIX, name, NULL);
    const Symbol *symbol = theory_symbol(kernel, name);
    return symbol ? symbol : theory_symbol(kernel, in_toolkit);
}

bool unfold_knows(const Prover *prover, const char *name, char **complaint)
{
    const Symbol *symbol = find_symbol(prover->kernel, name);
    if (symbol && symbol->kind != SYMBOL_DEFINITION) {
        *complaint =
            g_strdup_printf("'%s' has no definition to unfold; its axioms are facts", name);
        return false;
    }
    bool known = symbol != NULL;
    Suggestion suggestion = suggestion_for(name);
    for (size_t kind = 0; kind < TERM_KIND_COUNT; kind++) {
        known |= g_strcmp0(set_names[kind], name) == 0;
    }
    for (size_t i = 0; !known && i < specification_schema_count(prover->specification); i++) {
        suggestion_consider(&suggestion, specification_schema(prover->specification, i)->name);
    }
    if (!known) {
        g_autofree char *advice = suggestion_advice(&suggestion);
        *complaint = g_strdup_printf("unknown definition '%s'%s", name, advice);
    }
    return known;
}

static bool is_named(const Call *call, const Term *term)
{
    const char *own = term->kind == TERM_CALL ? term->symbol->name : set_names[term->kind];
    Arguments names = call->tactic->arguments;
    for (size_t i = 0; own && i < names.count; i++) {
        const char *name = scope_name(&call->scope, &names.items[i]);
        if (strcmp(own, name) == 0 || (g_str_has_prefix(own, TOOLKIT_PREFIX) &&
                                       strcmp(own + strlen(TOOLKIT_PREFIX), name) == 0)) {
            return true;
        }
    }
    return names.count == 0;
}

/* Unfolds `term` if the call names it, or names nothing. The membership of a defined set is
 * unfolded along with it, where the definition is a comprehension. */
static const Theorem *unfold_term(const void *data, const Term *term)
{
    const Call *call = data;
    Kernel *kernel = call->kernel;
    if (term->kind != TERM_MEMBER) {
        bool unfolds = (term->kind == TERM_CALL || call->tactic->arguments.count == 0);
        return unfolds && is_named(call, term) ? rule_unfold(kernel, term) : NULL;
    }
    const Term *set = term->operands[1];
    if (!is_named(call, set)) {
        return NULL;
    }
    if (set->kind != TERM_CALL) {
        return rule_unfold(kernel, term);
    }
    const Theorem *definition = rule_unfold(kernel, set);
    const Theorem *same = rule_reflexive(kernel, term->operands[0]);
    const Theorem *member = rule_congruence(kernel, term, THEOREMS(same, definition));
    if (!member || equation_result(definition)->kind != TERM_COMPREHENSION) {
        return member;
    }
    return rule_transitive(kernel, member, rule_unfold(kernel, equation_result(member)));
}

static const Theorem *unfold(Call *call, const Goal *goal, Literal literal G_GNUC_UNUSED,
                             const Term *term)
{
    if (call->target.pattern_count > 0 || call->tactic->arguments.count == 0) {
        return unfold_term(call, term);
    }
    return walk_everywhere(call_walk(call, goal, (Conversion){unfold_term, call}), term);
}

bool primitive_unfold(Call *call)
{
    Arguments names = call->tactic->arguments;
    for (size_t i = 0; i < names.count; i++) {
        g_autofree char *complaint = NULL;
        if (!unfold_knows(call->prover, scope_name(&call->scope, &names.items[i]), &complaint)) {
            return scope_fault(&call->scope, &names.items[i], complaint);
        }
    }
    return convert_target(call, unfold, "there is nothing of that name to unfold");
}

static const Theorem *expand(Call *call, const Goal *goal G_GNUC_UNUSED,
                             Literal literal G_GNUC_UNUSED, const Term *term)
{
    SimplifyOptions options = {.level = SIMPLIFY_NOTHING, .expand = true};
    return simplify_term(call->prover, term, options);
}

bool primitive_expand(Call *call)
{
    return convert_target(call, expand, NULL);
}

static const Theorem *onepoint(Call *call, const Goal *goal G_GNUC_UNUSED,
                               Literal literal G_GNUC_UNUSED, const Term *term)
{
    return simplify_term(call->prover, term, (SimplifyOptions){.level = SIMPLIFY_QUANTIFIERS});
}

bool primitive_onepoint(Call *call)
{
    return convert_target(call, onepoint, "no equation fixes a bound variable");
}

/* The call's facts, and the goal's assumptions but `literal`. */
static GPtrArray *rules_for(const Call *call, const Goal *goal, Literal literal)
{
    GPtrArray *rules = g_ptr_array_new();
    for (size_t i = 0; i < call->facts.count; i++) {
        if (conditions_of(call->kernel, call->facts.items[i], goal).count == 0 &&
            !sequent_has(theorem_sequent(call->facts.items[i]), literal)) {
            g_ptr_array_add(rules, (gpointer)call->facts.items[i]);
        }
    }
    for (size_t i = 0, count = goal_assumption_count(goal); i < count; i++) {
        Literal other = goal->sequent.items[i];
        const Theorem *rule = rule_assume(call->kernel, other.formula);
        if (rule && !literal_equal(other, literal)) {
            g_ptr_array_add(rules, (gpointer)rule);
        }
    }
    return rules;
}

static const Theorem *simplify(Call *call, const Goal *goal, Literal literal, const Term *term)
{
    if (!budget_spend(call->prover->budget, goal->sequent.count)) {
        return NULL;
    }
    g_autoptr(GPtrArray) rules = rules_for(call, goal, literal);
    simplifier_use(call->simplifier, theorems_view(rules));
    return term == literal.formula ? simplifier_literal(call->simplifier, literal)
                                   : simplifier_term(call->simplifier, term);
}

bool primitive_simplify(Call *call)
{
    bool pointwise = call_has(call, MODIFIER_POINTWISE);
    SimplifyOptions options = {.thorough = true, .expand = pointwise, .pointwise = pointwise};
    call->simplifier = simplifier_new(call->prover, options);
    bool succeeded = convert_target(call, simplify, NULL);
    g_clear_pointer(&call->simplifier, simplifier_free);
    return succeeded;
}

static Theorems all_axioms(const Prover *prover)
{
    Kernel *kernel = prover->kernel;
    Axioms axioms = prover_axioms(prover);
    const Theorem **facts = kernel_allocate(kernel, axioms.count, sizeof *facts);
    for (size_t i = 0; i < axioms.count; i++) {
        facts[i] = rule_axiom(kernel, axioms.items[i]);
    }
    return (Theorems){facts, axioms.count};
}

static const Theorem *evaluate(Call *call, const Goal *goal G_GNUC_UNUSED,
                               Literal literal G_GNUC_UNUSED, const Term *term)
{
    Budget *budget = call->prover->budget;
    if (term->variables != 0) {
        return NULL;
    }
    Theorems facts = call->facts.count > 0 ? call->facts : all_axioms(call->prover);
    const Theorem *value = evaluate_with_equations(call->kernel, term, NULL, facts, budget);
    budget_spend(budget, STEPS_TO_EVALUATE + facts.count);
    return value;
}

bool primitive_evaluate(Call *call)
{
    return convert_target(call, evaluate, "no formula can be evaluated");
}
