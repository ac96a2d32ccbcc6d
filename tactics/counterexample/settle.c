#include "tactics/counterexample/settle.h"

#include "solvers/derive.h"
#include "tactics/auto.h"
#include "tactics/counterexample/stock.h"
#include "tactics/counterexample/values.h"
#include "tactics/forms.h"
#include "tactics/library.h"
#include "tactics/lists.h"
#include "tactics/simplify.h"

enum {
    MAX_GUESSED_STEPS = 300,
    MAX_ELEMENTS_LISTED = 12,
    MAX_NUMBERED_PARTS = 2,
    STEPS_FOR_STOCK = 30000, /* for one search, as most values from the stock do not fit */
};

typedef struct {
    Trial *trial;
    Kernel *kernel;
    unsigned steps_left; /* bounds the work of guessing, and so its depth */
} Settler;

const Theorem *settle_by_value(Kernel *kernel, Literal literal, const Theorem *equation)
{
    Literal value = {theorem_formula(equation)->operands[1], literal.side};
    if (value.formula != term_truth(kernel, literal.side == CONSEQUENT)) {
        return NULL;
    }
    return rule_replace(kernel, rule_connective(kernel, value, (Theorems){0}), value, equation);
}

static const Theorem *settle(Settler *settler, Literal literal, bool may_search);

static const Theorem *settle_cases(Settler *settler, Literal literal, const Cases *cases,
                                   bool may_search)
{
    const Theorem *premises[2] = {0};
    for (size_t i = 0; i < cases->count; i++) {
        for (size_t j = 0; j < cases->cases[i].count && !premises[i]; j++) {
            premises[i] = settle(settler, cases->cases[i].items[j], may_search);
        }
        if (!premises[i]) {
            return NULL;
        }
    }
    return rule_connective(settler->kernel, literal, (Theorems){premises, cases->count});
}

static const Theorem *settle_by_witness(Settler *settler, Literal literal)
{
    Kernel *kernel = settler->kernel;
    g_autoptr(GPtrArray) guesses = g_ptr_array_new();
    values_add_guesses(kernel, literal.formula->bound, literal.formula, guesses);
    for (guint i = 0; i < guesses->len && settler->steps_left > 0; i++) {
        Terms value = TERMS(guesses->pdata[i]);
        Literal instance = {term_open(kernel, literal.formula, value), literal.side};
        const Theorem *premise = settle(settler, instance, false);
        if (premise) {
            return rule_witness(kernel, literal, value, premise);
        }
    }
    return NULL;
}

static const Theorem *settle_from_stock(Settler *settler, Literal literal)
{
    Kernel *kernel = settler->kernel;
    Terms stock = stock_witnesses(kernel, model_fixings(settler->trial->model), literal.formula);
    for (size_t i = 0; i < stock.count; i++) {
        Terms value = TERMS(stock.items[i]);
        Literal instance = {term_open(kernel, literal.formula, value), literal.side};
        const Theorem *premise = settle(settler, instance, true);
        if (premise) {
            return rule_witness(kernel, literal, value, premise);
        }
    }
    return NULL;
}

/* Whether a value from the stock could tell two sets apart. */
static bool is_stocked_difference(const Trial *trial, Literal literal)
{
    const Term *formula = literal.formula;
    const Type *type = formula->kind == TERM_EQUAL ? formula->operands[0]->type : NULL;
    return trial->uses_stock && literal.side == ANTECEDENT && type && type->kind == TYPE_POWER &&
           stock_has(model_fixings(trial->model), type->parts[0]);
}

/* That the elements of a small given set differ and are all that it has. A solver makes more of
 * this than of the model's own words, which quantify over the elements' numbers. */
static const Theorem *list_type(Trial *trial, const Type *type, long size)
{
    Kernel *kernel = trial->question->kernel;
    const Term *any = term_variable(kernel, "x", type);
    const Term *covers = NULL;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (long number = 1; number <= size; number++) {
        const Term *element = value_element(kernel, type, number);
        const Term *is = term_equation(kernel, any, element);
        covers = covers ? term_binary(kernel, TERM_OR, covers, is) : is;
        for (long other = 1; other < number; other++) {
            const Term *same = term_equation(kernel, element, value_element(kernel, type, other));
            list_add(parts, term_unary(kernel, TERM_NOT, same));
        }
    }
    list_add(parts, term_bind(kernel, TERM_FORALL, TERMS(any), covers));
    const Term *formula = term_join(kernel, TERM_AND, terms_keep(kernel, parts));
    const Theorem *equation = trial_evaluate(trial, formula);
    return equation ? settle_by_value(kernel, consequent(formula), equation) : NULL;
}

/* That a finite set lacks the values whose numbers, or whose parts' numbers, are far enough out.
 * If `set` depends on a bound variable, this is said of every set of its type. */
static void add_bounds(const Trial *trial, const Term *set, GPtrArray *facts)
{
    const Type *type = set->type->parts[0];
    Types parts = type_is_tuple(type) ? (Types){type->parts, type->count} : TYPES(type);
    for (size_t i = 0; i < MIN(parts.count, MAX_NUMBERED_PARTS); i++) {
        if (stock_is_numbered(model_fixings(trial->model), parts.items[i])) {
            const Term *numbering = stock_numbering(trial->question->kernel, type, i);
            Terms values = set->loose == 0 ? TERMS(numbering, set) : TERMS(numbering);
            list_add_once(facts, law_instance(trial->question->prover, "FiniteNumbered", values));
        }
    }
}

/* That `set` is finite if it has no value but the first, as the range of a constant function. */
static void add_smallness(const Trial *trial, const Term *set, GPtrArray *facts)
{
    Kernel *kernel = trial->question->kernel;
    const Type *type = set->type->parts[0];
    if (trial->uses_stock && set->loose == 0 &&
        stock_is_numbered(model_fixings(trial->model), type)) {
        const Term *first =
            term_make(kernel, TERM_DISPLAY, set->type, TERMS(stock_first(kernel, type)));
        list_add_once(facts,
                      law_instance(trial->question->prover, "FiniteSubset", TERMS(set, first)));
    }
}

/* That the closure of a relation on a numbered type goes the same way as the relation does. */
static void add_orders(const Trial *trial, const Term *relation, GPtrArray *facts)
{
    static const TermKind COMPARISONS[] = {TERM_LESS, TERM_GREATER};
    const Type *type = relation->type->parts[0]->parts[0];
    if (relation->loose > 0 || !stock_is_numbered(model_fixings(trial->model), type)) {
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(COMPARISONS); i++) {
        const Term *order = stock_order(trial->question->kernel, type, COMPARISONS[i]);
        list_add_once(facts, law_instance(trial->question->prover, "ClosureInduction",
                                          TERMS(relation, order)));
    }
}

/* Adds the laws by which the numbering of a type bears on the parts of `term`. */
static void add_numbering_laws(const Trial *trial, const Term *term, GHashTable *seen,
                               GPtrArray *facts)
{
    if (!g_hash_table_add(seen, (gpointer)term)) {
        return;
    }
    for (size_t i = 0; i < term->count; i++) {
        add_numbering_laws(trial, term->operands[i], seen, facts);
    }
    if (claims_finiteness(term)) {
        add_bounds(trial, term->operands[0], facts);
        add_smallness(trial, term->operands[0], facts);
    } else if (term->kind == TERM_CLOSURE) {
        add_orders(trial, term->operands[0], facts);
    }
}

/* What the trial assumes, and what its model says of the given sets that `formula` depends on. */
static Theorems facts_for(Trial *trial, const Term *formula)
{
    Kernel *kernel = trial->question->kernel;
    const Fixings *fixings = model_fixings(trial->model);
    Types reached = theory_reach(kernel, TERMS(formula)).given;
    g_autoptr(GPtrArray) facts = g_ptr_array_new();
    list_add_theorems(facts, trial->facts);
    for (size_t i = 0; i < fixings->types.count; i++) {
        const Type *type = fixings->types.items[i];
        long size = value_long(fixings->sizes.items[i]);
        if (type->kind == TYPE_VARIABLE || types_have(reached, type)) {
            list_add_once(facts,
                          size > 0 && size <= MAX_ELEMENTS_LISTED
                              ? list_type(trial, type, size)
                              : rule_model(kernel, trial->model, term_carrier(kernel, type)));
        }
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    add_numbering_laws(trial, formula, seen, facts);
    return LIST_KEPT(Theorems, kernel, facts);
}

/* ⊢ formula ⇔ the same with values for the model's constants, and simplified. */
static const Theorem *fill_in(const Trial *trial, Prover *prover, const Term *formula)
{
    Terms constants = model_fixings(trial->model)->constants;
    const Theorem **values = kernel_allocate(prover->kernel, constants.count, sizeof *values);
    for (size_t i = 0; i < constants.count; i++) {
        values[i] = rule_model(prover->kernel, trial->model, constants.items[i]);
    }
    SimplifyOptions options = {.rules = {values, constants.count}, .expand = true};
    return simplify_term(prover, formula, options);
}

const Theorem *settle_by_search(Trial *trial, Literal literal, bool hinted)
{
    Kernel *kernel = trial->question->kernel;
    if (budget_is_spent(trial->budget)) {
        return NULL;
    }
    Prover prover = *trial->question->prover;
    Budget first =
        budget_part(trial->budget, trial->uses_stock ? STEPS_FOR_STOCK : trial->budget->steps / 2);
    prover.budget = &first;
    prover.kernel_only = true;
    const Theorem *equation = fill_in(trial, &prover, literal.formula);
    if (!equation) {
        return NULL;
    }
    Literal simpler = {theorem_formula(equation)->operands[1], literal.side};
    AutoOptions options = {.facts = facts_for(trial, simpler.formula), .without_axioms = true};
    const Theorem *proof = auto_prove(&prover, SEQUENT(simpler), options);
    if (!proof && hinted) {
        prover.budget = trial->budget;
        options.effort = EFFORT_HINTED;
        proof = auto_prove(&prover, SEQUENT(simpler), options);
    }
    return rule_replace(kernel, proof, simpler, equation);
}

/* The theorem that has just `literal`, or NULL. Where evaluation is stuck it takes the formula
 * apart and guesses witnesses, since the part that is stuck may not matter. */
static const Theorem *settle(Settler *settler, Literal literal, bool may_search)
{
    Kernel *kernel = settler->kernel;
    const Term *formula = literal.formula;
    const Theorem *equation = trial_evaluate(settler->trial, formula);
    if (equation || !formula) {
        return equation ? settle_by_value(kernel, literal, equation) : NULL;
    }
    const Theorem *proof = NULL;
    Cases cases;
    if (settler->steps_left > 0 && !budget_is_spent(settler->trial->budget)) {
        settler->steps_left--;
        if (connective_cases(literal, &cases)) {
            if (cases.cases[0].count == 1) {
                return settle_cases(settler, literal, &cases, may_search);
            }
            proof = settle_cases(settler, literal, &cases, false);
        } else if (literal_wants_witness(literal)) {
            proof = settle_by_witness(settler, literal);
            proof =
                proof || !settler->trial->uses_stock ? proof : settle_from_stock(settler, literal);
        } else if (is_definition(formula) || is_stocked_difference(settler->trial, literal)) {
            Literal meaning = {theory_unfold(kernel, formula), literal.side};
            proof = rule_replace(kernel, settle(settler, meaning, false), meaning,
                                 rule_unfold(kernel, formula));
        }
    }
    return proof || !may_search
               ? proof
               : settle_by_search(settler->trial, literal, !settler->trial->uses_stock);
}

const Theorem *settle_literal(Trial *trial, Literal literal)
{
    Settler settler = {trial, trial->question->kernel, MAX_GUESSED_STEPS};
    return settle(&settler, literal, true);
}
