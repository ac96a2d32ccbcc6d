#include "tactics/counterexample/construction/construct.h"

#include "solvers/derive.h"
#include "tactics/counterexample/construction/options.h"
#include "tactics/counterexample/construction/unfolding.h"
#include "tactics/counterexample/values.h"
#include "tactics/forms.h"
#include "tactics/lists.h"

enum { STEPS_A_DEMAND = 4, STEPS_A_BLANK = 3, LARGEST_CONDITION = 60 };

/* One of the literals is to hold. An antecedent comes first. */
typedef struct {
    Literal items[2];
    size_t count;
    Reasons reasons;
    bool met; /* or replaced by others */
} Demand;

typedef struct {
    Trial *trial;
    Kernel *kernel;
    Order order;
    Sketch *sketch;
    GPtrArray *demands;
    GPtrArray *met;          /* demands, in order */
    GHashTable *clashes;     /* the first formulas of the demands that have failed */
    GHashTable *required[2]; /* for each side, from a formula to the demand that has only it */
    GHashTable *results;     /* from an application to the blank that stands for it */
    size_t decisions;
    Reasons clash; /* why the latest failure happened */
} Builder;

typedef enum { STATE_OPEN, STATE_MET, STATE_BROKEN } State;

static State state_if(bool met)
{
    return met ? STATE_MET : STATE_BROKEN;
}

static State demand(Builder *builder, Sequent items, const Reasons *reasons)
{
    budget_spend(builder->trial->budget, STEPS_A_DEMAND);
    if (items.count == 0 || !items.items[0].formula) {
        return STATE_BROKEN;
    }
    size_t place =
        items.items[0].side == CONSEQUENT && items.items[items.count - 1].side == ANTECEDENT;
    Literal first = items.items[place];
    if (items.count == 1 && g_hash_table_contains(builder->required[first.side], first.formula)) {
        return STATE_MET;
    }
    Demand *added = g_new(Demand, 1);
    *added = (Demand){{first, items.items[items.count - 1 - place]}, items.count, *reasons, false};
    list_add(builder->demands, added);
    if (items.count == 1) {
        g_hash_table_insert(builder->required[first.side], (gpointer)first.formula, added);
    }
    return STATE_MET;
}

static void withdraw_last(Builder *builder)
{
    g_autofree Demand *last = g_ptr_array_steal_index(builder->demands, builder->demands->len - 1);
    if (last->count == 1) {
        g_hash_table_remove(builder->required[last->items[0].side], last->items[0].formula);
    }
}

static State demand_that(Builder *builder, TermKind kind, const Term *left, const Term *right,
                         const Reasons *reasons)
{
    return demand(builder, SEQUENT(consequent(term_binary(builder->kernel, kind, left, right))),
                  reasons);
}

static void set_met(Builder *builder, Demand *met)
{
    met->met = true;
    list_add(builder->met, met);
}

/* Judging a literal without deciding anything. */

static bool outlines_differ(const Term *left, const Term *right)
{
    if (left->kind == TERM_DISPLAY && right->kind == TERM_DISPLAY) {
        return (left->count == 0) != (right->count == 0);
    }
    return value_constructor(left) && value_constructor(right) &&
           value_constructor(left) != value_constructor(right);
}

static State judge_atom(Builder *builder, Literal literal, Reasons *reasons)
{
    const Term *formula = literal.formula;
    const Demand *contrary =
        g_hash_table_lookup(builder->required[opposite(literal).side], formula);
    if (contrary) {
        reasons_add(reasons, &contrary->reasons);
        return STATE_BROKEN;
    }
    if (formula->kind == TERM_EQUAL) {
        Reasons seen = {0};
        const Term *left = sketch_outline(builder->sketch, formula->operands[0], &seen);
        const Term *right = sketch_outline(builder->sketch, formula->operands[1], &seen);
        bool holds = literal.side == CONSEQUENT;
        /* To prove that constructors differ takes their arguments' domains, so that has to wait. */
        if (left == right ||
            (outlines_differ(left, right) && (holds || left->kind == TERM_DISPLAY))) {
            reasons_add(reasons, &seen);
            return state_if((left == right) == holds);
        }
    }
    if (is_user_definition(formula) || sketch_gap(builder->sketch, formula)) {
        return STATE_OPEN;
    }
    Reasons used = {0};
    Glance glance = trial_glance(builder->trial, sketch_instance(builder->sketch, formula, &used));
    if (!glance.equation && !glance.unspecified) {
        return STATE_OPEN;
    }
    reasons_add(reasons, &used);
    const Term *wanted = term_truth(builder->kernel, literal.side == CONSEQUENT);
    return state_if(glance.equation && theorem_formula(glance.equation)->operands[1] == wanted);
}

static State judge(Builder *builder, Literal literal, Reasons *reasons)
{
    if (g_hash_table_contains(builder->required[literal.side], literal.formula)) {
        return STATE_MET;
    }
    Cases cases;
    if (!connective_cases(literal, &cases)) {
        return judge_atom(builder, literal, reasons);
    }
    State whole = STATE_MET;
    for (size_t i = 0; i < cases.count && builder->trial->budget->steps > 0; i++) {
        Reasons against = {0};
        State best = STATE_BROKEN;
        for (size_t j = 0; j < cases.cases[i].count && best != STATE_MET; j++) {
            State state = judge(builder, cases.cases[i].items[j], &against);
            best = state == STATE_BROKEN ? best : state;
        }
        if (best == STATE_BROKEN) {
            reasons_add(reasons, &against);
            return STATE_BROKEN;
        }
        whole = best == STATE_OPEN ? STATE_OPEN : whole;
    }
    return whole;
}

/* What a literal forces. Each of these gives STATE_OPEN if it does not apply. */

static State force_cases(Builder *builder, const Cases *cases, const Reasons *reasons)
{
    State state = STATE_MET;
    for (size_t i = 0; i < cases->count && state == STATE_MET; i++) {
        state = demand(builder, case_literals(cases, i), reasons);
    }
    return state;
}

static State force_witness(Builder *builder, Literal literal, const Reasons *reasons)
{
    g_autoptr(GPtrArray) blanks = g_ptr_array_new();
    const Term *formula = literal.formula;
    for (const Term *inner = formula; inner->kind == formula->kind; inner = inner->operands[0]) {
        list_add(blanks, sketch_blank(builder->sketch, inner->bound));
        budget_spend(builder->trial->budget, (uint64_t)STEPS_A_BLANK * inner->bound->size);
    }
    literal.formula = term_open(builder->kernel, formula, terms_keep(builder->kernel, blanks));
    return demand(builder, SEQUENT(literal), reasons);
}

/* A function is easier to choose from its domain than the other way round. */
static bool is_open_domain(Builder *builder, const Term *term)
{
    return term_is_call_of(term, "Z.dom") &&
           sketch_outline(builder->sketch, term->operands[0], &(Reasons){0})->kind == TERM_VARIABLE;
}

static State force_equation(Builder *builder, const Term *equation, Reasons *reasons)
{
    Sketch *sketch = builder->sketch;
    const Term *left = sketch_outline(sketch, equation->operands[0], reasons);
    const Term *right = sketch_outline(sketch, equation->operands[1], reasons);
    if (is_open_domain(builder, left) || is_open_domain(builder, right)) {
        return STATE_OPEN;
    }
    if ((left->kind == TERM_VARIABLE && sketch_fill(sketch, left, right, reasons)) ||
        (right->kind == TERM_VARIABLE && sketch_fill(sketch, right, left, reasons))) {
        return STATE_MET;
    }
    if (left->kind == TERM_TUPLE || right->kind == TERM_TUPLE) {
        const Term *whole = term_equation(builder->kernel, left, right);
        return demand(builder, SEQUENT(consequent(theory_unfold(builder->kernel, whole))), reasons);
    }
    bool singletons = left->kind == TERM_DISPLAY && right->kind == TERM_DISPLAY &&
                      left->count == 1 && right->count == 1;
    bool alike = left->kind == TERM_APPLY && value_constructor(left) &&
                 value_constructor(left) == value_constructor(right);
    return singletons || alike ? demand_that(builder, TERM_EQUAL, left->operands[alike],
                                             right->operands[alike], reasons)
                               : STATE_OPEN;
}

/* A table that is to be total on S, or on a .. n, fixes S or n. */
static void fill_source(Builder *builder, const Term *table, const Term *space, Reasons *reasons)
{
    Kernel *kernel = builder->kernel;
    bool is_total = term_is_call_of(space, "Z.→") || term_is_call_of(space, "Z.↣") ||
                    term_is_call_of(space, "Z.↠") || term_is_call_of(space, "Z.⤖");
    if (!is_total || table->kind != TERM_DISPLAY || table->count == 0) {
        return;
    }
    const Term *open = sketch_outline(builder->sketch, space->operands[0], reasons);
    const Term *value = toolkit_call(kernel, "Z.dom", TERMS(table));
    if (open->kind == TERM_RANGE) {
        open = sketch_outline(builder->sketch, open->operands[1], reasons);
        value = toolkit_call(kernel, "Z.max", TERMS(value));
    }
    if (value && open->kind == TERM_VARIABLE) {
        sketch_fill(builder->sketch, open, value, reasons);
    }
}

static State force_membership(Builder *builder, const Term *formula, Reasons *reasons)
{
    Kernel *kernel = builder->kernel;
    const Term *member = sketch_outline(builder->sketch, formula->operands[0], reasons);
    const Term *set = formula->operands[1];
    if (term_is_call_of(set, "Z.∩")) {
        demand_that(builder, TERM_MEMBER, member, set->operands[0], reasons);
        return demand_that(builder, TERM_MEMBER, member, set->operands[1], reasons);
    }
    const Term *listed =
        set->kind == TERM_VARIABLE ? sketch_outline(builder->sketch, set, reasons) : set;
    if (listed->kind == TERM_DISPLAY) {
        return demand_that(builder, TERM_MEMBER, member, listed, reasons);
    }
    if (member->kind == TERM_DISPLAY &&
        (set->kind == TERM_POWER || set->kind == TERM_FINITE_SUBSETS)) {
        for (size_t i = 0; i < member->count; i++) {
            demand_that(builder, TERM_MEMBER, member->operands[i], set->operands[0], reasons);
        }
        return STATE_MET;
    }
    fill_source(builder, member, set, reasons);
    const Term *result = unfolding_constant_function(kernel, member, set);
    return result ? demand(builder, SEQUENT(consequent(result)), reasons) : STATE_OPEN;
}

/* S ∩ T ≠ ∅ */
static State force_overlap(Builder *builder, const Term *equation, const Reasons *reasons)
{
    const Term *set = equation->operands[0];
    const Term *other = equation->operands[1];
    if (!term_is_call_of(set, "Z.∩") || other->kind != TERM_DISPLAY || other->count > 0) {
        return STATE_OPEN;
    }
    const Term *member = sketch_blank(builder->sketch, set->type->parts[0]);
    return demand_that(builder, TERM_MEMBER, member, set, reasons);
}

/* P(f a) holds if (a, v) ∈ f and P(v), as long as f is a function. */
static State force_application(Builder *builder, Literal literal, const Reasons *reasons)
{
    Kernel *kernel = builder->kernel;
    const Term *application = unfolding_application(literal.formula);
    if (!application) {
        return STATE_OPEN;
    }
    const Term *result = g_hash_table_lookup(builder->results, application);
    if (!result) {
        result = sketch_blank(builder->sketch, application->type);
        g_hash_table_insert(builder->results, (gpointer)application, (gpointer)result);
    }
    const Term *pair = term_binary(kernel, TERM_TUPLE, application->operands[1], result);
    demand_that(builder, TERM_MEMBER, pair, application->operands[0], reasons);
    literal.formula = term_replace(kernel, literal.formula, application, result);
    return demand(builder, SEQUENT(literal), reasons);
}

static State force_stuck(Builder *builder, Literal literal, Reasons *reasons)
{
    if (sketch_gap(builder->sketch, literal.formula)) {
        return STATE_OPEN;
    }
    literal.formula = sketch_instance(builder->sketch, literal.formula, reasons);
    if (!literal.formula) {
        return STATE_BROKEN;
    }
    State state = force_application(builder, literal, reasons);
    return state != STATE_OPEN
               ? state
               : state_if(builder->order.prove && builder->order.prove(builder->trial, literal));
}

static State force(Builder *builder, Literal literal, Reasons *reasons)
{
    Cases cases;
    if (connective_cases(literal, &cases)) {
        return force_cases(builder, &cases, reasons);
    }
    State state = judge_atom(builder, literal, reasons);
    if (state != STATE_OPEN) {
        return state;
    }
    if (literal_wants_witness(literal)) {
        return force_witness(builder, literal, reasons);
    }
    const Theorem *unfolding = unfolding_of(builder->kernel, literal);
    if (unfolding) {
        literal.formula = theorem_formula(unfolding)->operands[1];
        return demand(builder, SEQUENT(literal), reasons);
    }
    state = force_application(builder, literal, reasons);
    if (state == STATE_OPEN && literal.side == CONSEQUENT) {
        if (literal.formula->kind == TERM_EQUAL) {
            state = force_equation(builder, literal.formula, reasons);
        } else if (literal.formula->kind == TERM_MEMBER) {
            state = force_membership(builder, literal.formula, reasons);
        }
    } else if (state == STATE_OPEN && literal.formula->kind == TERM_EQUAL) {
        state = force_overlap(builder, literal.formula, reasons);
    }
    return state == STATE_OPEN ? force_stuck(builder, literal, reasons) : state;
}

static State force_either(Builder *builder, const Demand *either, Reasons *reasons)
{
    for (size_t i = 0; i < 2; i++) {
        State state = judge(builder, either->items[i], reasons);
        if (state != STATE_OPEN) {
            return state == STATE_MET ? state
                                      : demand(builder, SEQUENT(either->items[1 - i]), reasons);
        }
    }
    return STATE_OPEN;
}

/* Draws every conclusion that takes no decision. False after a clash. */
static bool propagate(Builder *builder)
{
    for (size_t filled = SIZE_MAX; filled != sketch_mark(builder->sketch);) {
        filled = sketch_mark(builder->sketch);
        for (guint i = 0; i < builder->demands->len; i++) {
            Demand *next = builder->demands->pdata[i];
            if (next->met) {
                continue;
            }
            builder->clash = next->reasons;
            State state = next->count == 1 ? force(builder, next->items[0], &builder->clash)
                                           : force_either(builder, next, &builder->clash);
            if (state == STATE_BROKEN || !budget_spend(builder->trial->budget, 1)) {
                g_hash_table_add(builder->clashes, (gpointer)next->items[0].formula);
                return false;
            }
            if (state == STATE_MET) {
                set_met(builder, next);
            }
        }
    }
    return true;
}

/* Deciding. */

static bool search(Builder *builder);

/* Whether it says P ⇒ Q, for a P that only waits for values. The simplest values then settle it
 * better than a choice between ¬ P and Q would. */
static bool is_conditional(const Builder *builder, const Demand *either)
{
    const Term *condition = either->items[0].formula;
    return either->items[0].side == ANTECEDENT && condition->size <= LARGEST_CONDITION &&
           !is_user_definition(condition) && !term_is_binder(condition) &&
           sketch_gap(builder->sketch, condition);
}

static unsigned urgency_of(const Builder *builder, const Demand *demand)
{
    if (demand->met) {
        return 0;
    }
    unsigned kind = demand->count == 1 ? 1 : is_conditional(builder, demand) ? 2 : 3;
    return 2 * kind + (g_hash_table_contains(builder->clashes, demand->items[0].formula) ? 1 : 0);
}

/* The demand to decide on next, or NULL if all are met. Disjunctions come first, since their
 * equations give better values than guesses do. */
static Demand *most_urgent(const Builder *builder)
{
    Demand *best = NULL;
    unsigned highest = 0;
    for (guint i = 0; i < builder->demands->len; i++) {
        Demand *next = builder->demands->pdata[i];
        unsigned urgency = urgency_of(builder, next);
        if (urgency > highest) {
            highest = urgency;
            best = next;
        }
    }
    return best;
}

/* Tries each of `options` in turn as a further demand. */
static bool decide(Builder *builder, Sequent options, Reasons reasons)
{
    size_t decision = builder->decisions++;
    size_t filled = sketch_mark(builder->sketch);
    guint demanded = builder->demands->len;
    guint met = builder->met->len;
    Reasons because = {0};
    reasons_set(&because, decision, true);
    for (size_t i = 0; i < options.count && builder->trial->budget->steps > 0; i++) {
        demand(builder, SEQUENT(options.items[i]), &because);
        if (search(builder)) {
            return true;
        }
        sketch_rub_out(builder->sketch, filled);
        while (builder->met->len > met) {
            Demand *undone = g_ptr_array_remove_index(builder->met, builder->met->len - 1);
            undone->met = false;
        }
        while (builder->demands->len > demanded) {
            withdraw_last(builder);
        }
        if (!reasons_have(&builder->clash, decision)) {
            reasons = builder->clash;
            break;
        }
        reasons_add(&reasons, &builder->clash);
    }
    reasons_set(&reasons, decision, false);
    builder->clash = reasons;
    builder->decisions = decision;
    return false;
}

static bool decide_value(Builder *builder, const Term *variable, Reasons reasons)
{
    Kernel *kernel = builder->kernel;
    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    for (guint i = 0; i < builder->demands->len; i++) {
        const Demand *next = builder->demands->pdata[i];
        if (!next->met && sketch_waits_for(builder->sketch, next->items[0].formula, variable)) {
            list_add(formulas, next->items[0].formula);
        }
    }
    Vacancy vacancy = {builder->trial, builder->sketch, variable, terms_keep(kernel, formulas),
                       builder->order.generosity};
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    options_add(&vacancy, values);
    Literal *options = kernel_allocate(kernel, values->len, sizeof *options);
    for (guint i = 0; i < values->len; i++) {
        const Term *value = values->pdata[i];
        const Term *option = term_equation(kernel, variable, value);
        if (value->kind == TERM_APPLY && value_constructor(value)) {
            const Term *inside = term_binary(kernel, TERM_MEMBER, value->operands[1],
                                             value_constructor(value)->domain);
            option = term_binary(kernel, TERM_AND, option, inside);
        }
        options[i] = consequent(option);
    }
    return decide(builder, (Sequent){options, values->len}, reasons);
}

static bool search(Builder *builder)
{
    if (!propagate(builder)) {
        return false;
    }
    Demand *next = most_urgent(builder);
    const Term *gap = next ? sketch_gap(builder->sketch, next->items[0].formula) : NULL;
    for (size_t i = 0; !next && !gap && i < builder->order.variables.count; i++) {
        gap = sketch_gap(builder->sketch, builder->order.variables.items[i]);
    }
    if (builder->decisions == MAX_DECISIONS || builder->trial->budget->steps == 0 ||
        kernel_exhausted(builder->kernel)) {
        builder->clash = (Reasons){0};
        return false;
    }
    if (next && next->count == 2 && !is_conditional(builder, next)) {
        set_met(builder, next);
        return decide(builder, (Sequent){next->items, next->count}, next->reasons);
    }
    return gap ? decide_value(builder, gap, next ? next->reasons : (Reasons){0}) : !next;
}

bool construct(Trial *trial, Order order, Terms *values)
{
    Kernel *kernel = trial->question->kernel;
    g_autoptr(GPtrArray) demands = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) met = g_ptr_array_new();
    g_autoptr(GHashTable) clashes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) denied = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) affirmed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) results = g_hash_table_new(NULL, NULL);
    Builder builder = {
        trial,
        kernel,
        order,
        sketch_new(trial),
        demands,
        met,
        clashes,
        {[ANTECEDENT] = denied, [CONSEQUENT] = affirmed},
        .results = results,
    };
    Reasons none = {0};
    for (size_t i = 0; i < order.variables.count; i++) {
        const Term *variable = order.variables.items[i];
        if (type_is_tuple(variable->type)) {
            sketch_fill(builder.sketch, variable, sketch_blank(builder.sketch, variable->type),
                        &none);
        }
    }
    bool found = true;
    for (size_t i = 0; i < order.literals.count && found; i++) {
        found = demand(&builder, SEQUENT(order.literals.items[i]), &none) == STATE_MET;
    }
    found = found && search(&builder);
    const Term **items = kernel_allocate(kernel, order.variables.count, sizeof *items);
    for (size_t i = 0; i < order.variables.count && found; i++) {
        items[i] = sketch_instance(builder.sketch, order.variables.items[i], &none);
        found = items[i] && !items[i]->variables;
    }
    *values = (Terms){items, order.variables.count};
    sketch_free(builder.sketch);
    return found;
}
