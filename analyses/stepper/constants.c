/* Finds the values of the constants that meet the axioms. */
#include "analyses/stepper/private.h"
#include "machine/variables.h"

/* A constant with no more members is listed once, and not at each use. */
static const double LISTED_SIZE = 4096;

static void add_terms(GPtrArray *terms, Terms more)
{
    for (size_t i = 0; i < more.count; i++) {
        if (more.items[i]) {
            g_ptr_array_add(terms, (void *)more.items[i]);
        }
    }
}

static Reach reach_of(Kernel *kernel, const StepperSetup *setup, Terms facts)
{
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    add_terms(terms, facts);
    add_terms(terms, setup->variables);
    add_terms(terms, setup->watched);
    for (size_t i = 0; i < setup->operation_count; i++) {
        const Operation *operation = setup->operations[i];
        add_terms(terms, operation->inputs);
        add_terms(terms, operation->outputs);
        add_terms(terms, TERMS(operation->body ? operation->precondition : operation->effect));
        if (operation->body) {
            action_add_terms(terms, operation->body);
        }
    }
    return theory_reach(kernel, terms_view(terms));
}

/* Whether `fact` is c = { … c … }, which is no definition that a query could follow. */
static bool is_recursion(Kernel *kernel, const Term *fact)
{
    const Term *constant = fact->kind == TERM_EQUAL ? fact->operands[0] : NULL;
    return constant && constant->kind == TERM_CALL && constant->symbol->kind == SYMBOL_CONSTANT &&
           fact->operands[1]->kind == TERM_COMPREHENSION &&
           reach_includes(theory_reach(kernel, TERMS(fact->operands[1])), constant);
}

/* Adds the equations for the memberships and applications of the constant in such a fact. */
static void add_unfoldings(Kernel *kernel, GPtrArray *equations, const Term *fact)
{
    const Term *constant = fact->operands[0];
    const Term *set = fact->operands[1];
    const Term *member = term_fresh(kernel, "z", set->bound);
    const Term *same = term_equation(kernel, term_binary(kernel, TERM_MEMBER, member, constant),
                                     term_open(kernel, set, TERMS(member)));
    add_terms(equations, TERMS(term_bind(kernel, TERM_FORALL, TERMS(member), same)));
    if (set->bound->kind == TYPE_PRODUCT && set->bound->count == 2) {
        const Term *argument = term_fresh(kernel, "x", set->bound->parts[0]);
        same = term_equation(kernel, term_binary(kernel, TERM_APPLY, constant, argument),
                             term_binary(kernel, TERM_APPLY, set, argument));
        add_terms(equations, TERMS(term_bind(kernel, TERM_FORALL, TERMS(argument), same)));
    }
}

/* Constants that equations specify. */

/* Whether `formula` consists of equations, perhaps quantified and conditional, for applications or
 * memberships of `constant`. */
static bool specifies(const Term *formula, const Term *constant)
{
    while (formula->kind == TERM_FORALL || formula->kind == TERM_IMPLIES) {
        formula = formula->operands[formula->count - 1];
    }
    if (formula->kind == TERM_AND) {
        return specifies(formula->operands[0], constant) &&
               specifies(formula->operands[1], constant);
    }
    const Term *subject = term_is_equation(formula) ? formula->operands[0] : formula;
    return subject != formula && (subject->kind == TERM_APPLY || subject->kind == TERM_MEMBER) &&
           subject->operands[subject->kind == TERM_MEMBER] == constant;
}

/* The S of c ∈ S, the ℙ S of c ⊆ S, or NULL. */
static const Term *declared_set(Kernel *kernel, const Term *formula, const Term *constant)
{
    if (formula->count != 2 || formula->operands[0] != constant) {
        return NULL;
    }
    if (formula->kind == TERM_CALL && formula->symbol == theory_symbol(kernel, "Z.⊆")) {
        return term_unary(kernel, TERM_POWER, formula->operands[1]);
    }
    return formula->kind == TERM_MEMBER ? formula->operands[1] : NULL;
}

/* Whether the members of `set` are sets, or functions, on too many values to tabulate. */
static bool has_endless_members(Evaluator *estimator, const Term *set)
{
    Value value = evaluator_run(estimator, evaluator_compile(estimator, set));
    if (value_is_stuck(value) && set->count == 2) {
        value = evaluator_run(estimator, evaluator_compile(estimator, set->operands[0]));
    } else if ((value_is(value, OBJECT_FUNCTIONS) || value_is(value, OBJECT_POWER)) &&
               !(value.object->flags & SET_FINITE)) {
        value = value.object->items[0];
    } else {
        return false;
    }
    return value_is_described(value) && set_estimate(estimator, value) > (double)SET_LIST_LIMIT;
}

static bool is_specified(Kernel *kernel, Evaluator *estimator, Terms facts, const Term *constant)
{
    bool has_equation = false;
    for (size_t i = 0; i < facts.count; i++) {
        const Term *fact = facts.items[i];
        has_equation |= fact->kind == TERM_FORALL && specifies(fact, constant);
    }
    for (size_t i = 0; has_equation && i < facts.count; i++) {
        const Term *fact = facts.items[i];
        const Term *left = fact->kind == TERM_EQUAL ? fact->operands[0] : NULL;
        bool is_confined =
            left && (left->kind == TERM_CALL || left->kind == TERM_SIZE) &&
            (left == constant || (left->count == 1 && left->operands[0] == constant));
        const Term *set = declared_set(kernel, fact, constant);
        if (is_confined || (set && !has_endless_members(estimator, set))) {
            return false;
        }
    }
    return has_equation;
}

/* Solving. */

typedef struct {
    Run run;
    Terms presumed; /* what is asked of constants that may turn out to be infinite */
} Solver;

/* Whether `fact` only says in which set a constant lies whose value cannot be listed. */
static bool is_presumed(const Stepper *stepper, const Term *fact)
{
    const Valuations *valuations = &stepper->valuations;
    size_t place = terms_find(valuations->constants, fact->operands[0]);
    return value_is(evaluator_input(stepper->evaluator, valuations->slots.items[place]),
                    OBJECT_CLOSURE);
}

static void presume(Stepper *stepper, const Term *fact)
{
    Terms *presumed = &stepper->valuations.presumed;
    *presumed = variables_union(stepper->kernel, *presumed, TERMS(fact));
}

static bool take_valuation(void *context, Solution solution)
{
    Solver *solver = context;
    Stepper *stepper = solver->run.stepper;
    Evaluator *evaluator = stepper->evaluator;
    Valuations *valuations = &stepper->valuations;
    for (size_t i = 0; i < solver->presumed.count; i++) {
        const Term *fact = solver->presumed.items[i];
        Truth truth = truth_of(evaluator_run(evaluator, stepper_compile(stepper, fact).routine));
        if (truth == TRUTH_FALSE) {
            return true;
        }
        if (truth != TRUTH_TRUE && !solution.doubt &&
            (truth == TRUTH_LIKELY_FALSE || !is_presumed(stepper, fact))) {
            solution = (Solution){fact, truth == TRUTH_UNSPECIFIED, solution.may_repeat};
        } else if (truth != TRUTH_TRUE && !solution.doubt) {
            presume(stepper, fact);
        }
    }
    if (solution.doubt &&
        !run_report_stuck(&solver->run, (Place){0}, solution.doubt, solution.is_unspecified)) {
        return false;
    }
    size_t count = valuations->slots.count;
    g_autofree Value *row = g_new(Value, count + 1);
    for (size_t i = 0; i < count; i++) {
        row[i] = evaluator_input(evaluator, valuations->slots.items[i]);
        if (value_is_stuck(row[i])) {
            return true;
        }
        Value listed =
            set_estimate(evaluator, row[i]) <= LISTED_SIZE ? set_list(evaluator, row[i]) : row[i];
        row[i] = pool_keep(valuations->pool, value_is_stuck(listed) ? row[i] : listed);
    }
    if (solution.is_unspecified ||
        (solution.may_repeat && !pool_row_is_new(valuations->pool, row, count, true))) {
        return true;
    }
    if (valuations->count == stepper->choices.limit) {
        const Value *last =
            &g_array_index(valuations->values, Value, valuations->values->len - count);
        size_t place = 0;
        while (place + 1 < count && last[place].word == row[place].word) {
            place++;
        }
        run_report(&solver->run, INCIDENT_CUT, (Place){0}, valuations->constants.items[place]);
        return false;
    }
    g_array_append_vals(valuations->values, row, (guint)count);
    valuations->count++;
    evaluator_set_fuel(evaluator, STEPPER_FUEL);
    return true;
}

static bool fall_short(void *context, Shortfall shortfall, const Term *term)
{
    return run_report_shortfall(&((Solver *)context)->run, (Place){0}, shortfall, term);
}

static bool has_comprehension(const Term *set)
{
    bool found = set->kind == TERM_COMPREHENSION;
    for (size_t i = 0; !found && set->kind == TERM_CALL && i < set->count; i++) {
        found = has_comprehension(set->operands[i]);
    }
    return found;
}

static void solve(Stepper *stepper, Terms facts, Listener listener)
{
    Valuations *valuations = &stepper->valuations;
    Terms constants = valuations->constants;
    const Term **definitions = kernel_allocate(stepper->kernel, constants.count, sizeof(Term *));
    for (size_t i = 0; i < constants.count; i++) {
        definitions[i] = facts_equate(facts, constants.items[i]);
    }
    valuations->definitions = (Terms){definitions, constants.count};
    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    g_autoptr(GPtrArray) presumed = g_ptr_array_new();
    for (size_t i = 0; i < facts.count; i++) {
        const Term *fact = facts.items[i];
        size_t place =
            fact->kind == TERM_MEMBER ? terms_find(constants, fact->operands[0]) : constants.count;
        bool is_symbolic = place < constants.count && definitions[place] &&
                           definitions[place]->type->kind == TYPE_POWER &&
                           has_comprehension(definitions[place]);
        g_ptr_array_add(is_symbolic ? presumed : formulas, (void *)fact);
    }
    Solver solver = {{stepper, .listener = listener}, terms_view(presumed)};
    evaluator_set_fuel(stepper->evaluator, STEPPER_FUEL);
    query_run(stepper_query(stepper, constants, terms_view(formulas)),
              (Recipient){take_valuation, fall_short, &solver});
}

/* A declaration of a constant that equations specify counts as one, and is presumed. */
static bool take_as_equation(Stepper *stepper, const Term *fact, Terms specified)
{
    bool found = fact->generic;
    for (size_t i = 0; !found && i < specified.count; i++) {
        const Term *set = declared_set(stepper->kernel, fact, specified.items[i]);
        if (set && !term_is_carrier(set)) {
            presume(stepper, fact);
        }
        found = set || specifies(fact, specified.items[i]);
    }
    return found;
}

/* Whether `fact` says that a given set is finite. That asks nothing of the constants, and where the
 * set's size is open the evaluator could not decide it. */
static bool is_finiteness(const Term *fact)
{
    return fact->kind == TERM_FINITE && term_is_carrier(fact->operands[0]) &&
           fact->operands[0]->type->parts[0]->kind == TYPE_GIVEN;
}

void valuations_solve(Stepper *stepper, const StepperSetup *setup, Listener listener)
{
    Kernel *kernel = stepper->kernel;
    Valuations *valuations = &stepper->valuations;
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (size_t i = 0; i < setup->assumptions.count; i++) {
        formula_add_parts(all, TERM_AND, setup->assumptions.items[i]);
    }
    Axioms axioms = theory_axioms(kernel);
    for (size_t i = 0; i < axioms.count; i++) {
        if (!axioms.items[i]->owner) {
            formula_add_parts(all, TERM_AND, axioms.items[i]->formula);
        }
    }
    Terms facts = terms_view(all);
    Reach reach = reach_of(kernel, setup, facts);
    Terms constants = constants_in(kernel, reach);

    Evaluator *estimator = estimator_new(kernel, facts, constants);
    sizes_choose(stepper, estimator, facts, reach.given, setup->set_size);
    g_autoptr(GPtrArray) specified = g_ptr_array_new();
    for (size_t i = 0; i < constants.count; i++) {
        if (is_specified(kernel, estimator, facts, constants.items[i])) {
            g_ptr_array_add(specified, (void *)constants.items[i]);
        }
    }
    evaluator_free(estimator);

    g_autoptr(GPtrArray) equations = g_ptr_array_new();
    for (size_t i = 0; i < facts.count; i++) {
        if (is_recursion(kernel, facts.items[i])) {
            g_ptr_array_add(specified, (void *)facts.items[i]->operands[0]);
            add_unfoldings(kernel, equations, facts.items[i]);
        }
    }
    g_autoptr(GPtrArray) constraints = g_ptr_array_new();
    for (size_t i = 0; i < facts.count; i++) {
        if (is_finiteness(facts.items[i])) {
            continue;
        }
        bool is_equation = is_recursion(kernel, facts.items[i]) ||
                           take_as_equation(stepper, facts.items[i], terms_view(specified));
        g_ptr_array_add(is_equation ? equations : constraints, (void *)facts.items[i]);
    }
    stepper->evaluator = evaluator_new(kernel, terms_view(equations));
    for (size_t i = 0; i < valuations->sets.count; i++) {
        if (stepper_set_size(stepper, i) > 0) {
            evaluator_set_size(stepper->evaluator, valuations->sets.items[i],
                               stepper_set_size(stepper, i));
        } else {
            stepper_make_room(stepper, valuations->sets.items[i], 1);
        }
    }
    stepper->state = stepper_slots(stepper, stepper->variables);
    valuations->constants = terms_without(kernel, constants, terms_view(specified));
    valuations->slots = stepper_slots(stepper, valuations->constants);
    valuations->values = g_array_new(FALSE, FALSE, sizeof(Value));
    valuations->pool = pool_new();
    solve(stepper, terms_view(constraints), listener);
}

void valuations_clear(Valuations *valuations)
{
    g_array_unref(valuations->values);
    pool_free(valuations->pool);
}
