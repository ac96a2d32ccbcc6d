/* The possible states as a formula, which symbolic animation keeps short.
 *
 * Its variables are the machine's and a stand-in for each element that the run names, so that what
 * is proved holds whatever else the given sets contain. */
#include "analyses/tracking/description.h"
#include "analyses/tracking/transplant.h"
#include "machine/variables.h"

enum {
    BYTES_FOR_A_STORE = 1 << 27,
    CALLS_IN_A_STORE = 128,

    MOST_ELEMENTS = 32, /* to say that they differ takes the square of their number */
    MOST_SIZE = 4000,   /* of the formula, as a tree */
    MOST_DEPTH = TERM_MAX_DEPTH / 4,
    MOST_LOSSES = 8, /* formulas and questions that are given up, before no more are tried */
};

static const Term *both(Kernel *kernel, const Term *left, const Term *right)
{
    return term_binary(kernel, TERM_AND, left, right);
}

/* Stores. Each is dropped after some calls, so that memory does not grow with the run. */

static void open_store(Description *description)
{
    description->prover = description->ground->prover;
    description->prover.kernel = kernel_child(description->prover.kernel, BYTES_FOR_A_STORE);
    description->prover.budget = &description->budget;
    description->prover.normal_forms = NULL;
    description->prover.kernel_only = true;
    description->walker = walker_new(&description->prover);
    description->calls = 0;
}

static void renew_store(Description *description)
{
    Kernel *old = description->prover.kernel;
    walker_free(description->walker);
    open_store(description);
    Kernel *store = description->prover.kernel;
    description->formula = term_transplant(store, description->formula);
    for (guint i = 0; i < description->elements->len; i++) {
        description->elements->pdata[i] =
            (void *)term_transplant(store, description->elements->pdata[i]);
        description->stand_ins->pdata[i] =
            (void *)term_transplant(store, description->stand_ins->pdata[i]);
    }
    kernel_free(old);
}

/* Elements. */

static const Term *with_stand_ins(const Description *description, const Term *term)
{
    for (guint i = 0; term && i < description->elements->len; i++) {
        term = term_replace(description->prover.kernel, term, description->elements->pdata[i],
                            description->stand_ins->pdata[i]);
    }
    return term;
}

const Term *description_formula(const Description *description)
{
    return machine_rename(description->prover.kernel, description->formula,
                          terms_view(description->stand_ins), terms_view(description->elements));
}

const Term *description_term(const Description *description, Value value, const Type *type)
{
    return with_stand_ins(description, value_term(description->prover.kernel, value, type));
}

/* That `element` is none of the first `count` of `set`. */
static const Term *apart_from_first(const Description *description, const Population *set,
                                    const Term *element, uint32_t count)
{
    Kernel *store = description->prover.kernel;
    g_autoptr(GPtrArray) facts = g_ptr_array_new();
    for (uint32_t number = 1; number <= count; number++) {
        const Term *other = description_term(description, value_small(number), set->type);
        terms_add(facts, term_unary(store, TERM_NOT, term_equation(store, other, element)));
    }
    return term_join(store, TERM_AND, terms_view(facts));
}

static void add_element(Description *description, const Population *set, uint32_t number)
{
    Kernel *store = description->prover.kernel;
    if (!set->is_pinned) {
        g_autofree char *name = g_strdup_printf("%s%%%u", set->type->name, number);
        terms_add(description->elements, value_term(store, value_small(number), set->type));
        terms_add(description->stand_ins, term_variable(store, name, set->type));
    }
    const Term *element = description_term(description, value_small(number), set->type);
    if (number > 1) {
        description->formula = both(store, description->formula,
                                    apart_from_first(description, set, element, number - 1));
    }
}

/* Gives false if nothing more is to be tried. The axiom of a size sets its own elements apart. */
static bool add_elements(Description *description)
{
    const Ground *ground = description->ground;
    for (size_t i = 0; i < ground->set_count && description->losses < MOST_LOSSES; i++) {
        const Population *set = &ground->sets[i];
        uint32_t count = set->is_pinned && set->size == set->least ? 0
                         : set->size > 0                           ? set->size
                                                                   : MAX(set->named, set->least);
        description->losses = count > MOST_ELEMENTS ? MOST_LOSSES : description->losses;
        while (count <= MOST_ELEMENTS && description->known[i] < count) {
            add_element(description, set, ++description->known[i]);
        }
    }
    return description->losses < MOST_LOSSES;
}

/* Leaves only what holds of any state. */
static void forget(Description *description)
{
    const Ground *ground = description->ground;
    Kernel *store = description->prover.kernel;
    description->formula = term_truth(store, true);
    g_ptr_array_set_size(description->elements, 0);
    g_ptr_array_set_size(description->stand_ins, 0);
    for (size_t i = 0; i < ground->set_count; i++) {
        description->known[i] = 0;
    }
    add_elements(description);
    for (size_t i = 0; i < ground->assumptions.count; i++) {
        const Term *more = both(store, description->formula,
                                with_stand_ins(description, ground->assumptions.items[i]));
        description->is_exact &= more != NULL;
        description->formula = more ? more : description->formula;
    }
}

static bool is_manageable(const Term *term)
{
    return term && term->size <= MOST_SIZE && term->depth <= MOST_DEPTH;
}

static void set_formula(Description *description, const Term *formula)
{
    if (is_manageable(formula)) {
        description->formula = formula;
        return;
    }
    description->losses++;
    description->is_exact = false;
    forget(description);
}

Description *description_new(const Ground *ground, Listing *listing)
{
    Description *description = g_new(Description, 1);
    *description = (Description){
        .ground = ground,
        .is_exact = true,
        .known = g_new(uint32_t, ground->set_count),
        .elements = g_ptr_array_new(),
        .stand_ins = g_ptr_array_new(),
    };
    open_store(description);
    forget(description);
    if (listing && add_elements(description)) {
        const Term *listed = description_of_listing(description, listing);
        set_formula(description, both(description->prover.kernel, description->formula, listed));
    }
    return description;
}

void description_free(Description *description)
{
    walker_free(description->walker);
    kernel_free(description->prover.kernel);
    g_ptr_array_unref(description->elements);
    g_ptr_array_unref(description->stand_ins);
    g_free(description->known);
    g_free(description);
}

/* Questions. */

static const Operation *operation_of(const Description *description, Call call)
{
    return description->ground->machine->operations[call.operation];
}

/* `formula` with the `values` that were seen for `variables`, and for some values of the others. */
static const Term *at_values(const Description *description, const Term *formula, Terms variables,
                             const Value *values)
{
    Kernel *store = description->prover.kernel;
    for (size_t i = 0; formula && i < variables.count; i++) {
        Terms variable = {&variables.items[i], 1};
        const Term *value = values && !value_is_stuck(values[i])
                                ? description_term(description, values[i], variables.items[i]->type)
                                : NULL;
        formula = value ? machine_rename(store, formula, variable, TERMS(value))
                        : term_bind(store, TERM_EXISTS, variable, formula);
    }
    return formula;
}

static const Term *with_equations(const Description *description, const Term *formula,
                                  const Term *subject, Value value)
{
    Kernel *store = description->prover.kernel;
    return value_is_stuck(value)
               ? formula
               : both(store, formula,
                      term_equation(store, subject,
                                    description_term(description, value, subject->type)));
}

/* The states before `call` in which `condition`, of those and the inputs, holds. */
static const Term *before(const Description *description, Call call, const Term *condition)
{
    Kernel *store = description->prover.kernel;
    const Term *formula = both(
        store, description->formula,
        at_values(description, condition, operation_of(description, call)->inputs, call.inputs));
    for (size_t i = 0; i < call.constants.count; i++) {
        Observation seen = call.constants.items[i];
        formula = with_equations(description, formula, seen.term, seen.value);
    }
    return formula;
}

static Budget budget_for_a_question(const Description *description)
{
    double seconds = description->ground->seconds;
    Budget budget = seconds > 0 ? budget_for_seconds(seconds) : budget_for_steps(STEPS_PER_SECOND);
    budget.deadline = MIN(budget.deadline, description->ground->deadline);
    return budget;
}

/* Whether `formula` holds of a possible state, unless that `is_known`. `path` may be NULL. */
static Prospect ask(Description *description, const Term *formula, bool is_known, const Path **path)
{
    Kernel *store = description->prover.kernel;
    if (!formula || formula->depth > 2 * MOST_DEPTH) {
        return PROSPECT_UNKNOWN;
    }
    Machine *machine = kernel_copy(store, description->ground->machine, 1, sizeof *machine);
    machine->state.variables =
        variables_union(store, machine->state.variables, terms_view(description->stand_ins));
    description->budget = budget_for_a_question(description);
    const Path *start = path_from(description->walker, machine, formula);
    if (path) {
        *path = start;
    }
    Prospect prospect = is_known ? PROSPECT_POSSIBLE : path_prospect(description->walker, start);
    description->losses += prospect == PROSPECT_UNKNOWN;
    return prospect == PROSPECT_POSSIBLE && !description->is_exact ? PROSPECT_UNKNOWN : prospect;
}

static Terms after_of(const Description *description, const Operation *operation)
{
    Terms variables = description->ground->machine->state.variables;
    return operation_after(description->prover.kernel, operation, variables);
}

Prospect description_refuses(Description *description, Call call, bool or_blocked)
{
    const Operation *operation = operation_of(description, call);
    Kernel *store = description->prover.kernel;
    const Term *accepted = operation->precondition;
    if (or_blocked && operation->body) {
        accepted = operation->guard;
    }
    if (accepted && accepted->kind == TERM_TRUE) {
        return PROSPECT_IMPOSSIBLE;
    }
    if (!add_elements(description)) {
        return PROSPECT_UNKNOWN;
    }
    return ask(description, before(description, call, term_unary(store, TERM_NOT, accepted)), false,
               NULL);
}

/* That `set` has an element besides those that are known. */
static const Term *has_room(const Description *description, const Population *set, uint32_t known)
{
    Kernel *store = description->prover.kernel;
    const Term *spare = term_variable(store, "%spare", set->type);
    return term_bind(store, TERM_EXISTS, TERMS(spare),
                     apart_from_first(description, set, spare, known));
}

Prospect description_refuses_with_room(Description *description, Call call)
{
    const Ground *ground = description->ground;
    Kernel *store = description->prover.kernel;
    const Term *refusal =
        term_unary(store, TERM_NOT, operation_of(description, call)->precondition);
    const Term *question = refusal;
    for (size_t i = 0; i < ground->set_count; i++) {
        if (ground->sets[i].size == 0) {
            question = both(store, question,
                            has_room(description, &ground->sets[i], description->known[i]));
        }
    }
    return ask(description, before(description, call, question), question == refusal, NULL);
}

Prospect description_varies(Description *description, Call call, size_t index, Value value)
{
    const Operation *operation = operation_of(description, call);
    Kernel *store = description->prover.kernel;
    if (!add_elements(description)) {
        return PROSPECT_UNKNOWN;
    }
    const Term *output = operation->outputs.items[index];
    const Term *same =
        term_equation(store, output, description_term(description, value, output->type));
    const Term *step = both(store, operation->effect, term_unary(store, TERM_NOT, same));
    Terms results = variables_union(store, operation->outputs, after_of(description, operation));
    return ask(description, before(description, call, at_values(description, step, results, NULL)),
               false, NULL);
}

/* The states after `call`. */
static const Term *image(const Description *description, Call call)
{
    const Operation *operation = operation_of(description, call);
    Kernel *store = description->prover.kernel;
    Terms variables = description->ground->machine->state.variables;
    Terms after = after_of(description, operation);
    const Term *effect = call.is_placed ? operation->machine->state.predicate : operation->effect;
    const Term *step = at_values(description, effect, operation->outputs, call.outputs);
    const Term *formula = before(description, call, step);
    for (size_t i = 0; i < after.count; i++) {
        formula = with_equations(description, formula, after.items[i], call.state[i]);
    }
    if (operation->initialises || !formula) {
        return formula;
    }
    formula = term_bind(store, TERM_EXISTS, variables, formula);
    return formula ? machine_rename(store, formula, after, variables) : NULL;
}

Prospect description_step(Description *description, Call call, bool is_explained)
{
    Prospect doubt = is_explained ? PROSPECT_POSSIBLE : PROSPECT_UNKNOWN;
    if (description->calls++ == CALLS_IN_A_STORE || kernel_exhausted(description->prover.kernel)) {
        renew_store(description);
    }
    if (!add_elements(description)) {
        description->is_exact = false;
        forget(description);
        return doubt;
    }
    const Path *path = NULL;
    Prospect prospect = ask(description, image(description, call), is_explained, &path);
    if (prospect == PROSPECT_IMPOSSIBLE) {
        return prospect;
    }

    /* An outlook leaves out what is undecided and has no bearing on the state. */
    description->is_exact &= prospect == PROSPECT_POSSIBLE;
    description->budget = budget_for_a_question(description);
    const Outlook *outlook = path_outlook(description->walker, path);
    set_formula(description,
                outlook ? term_join(description->prover.kernel, TERM_AND, outlook->parts) : NULL);
    return prospect == PROSPECT_POSSIBLE ? prospect : doubt;
}

static bool sets_elements_apart(const Term *formula)
{
    const Term *same = formula_unnegated(formula);
    return same->kind == TERM_EQUAL && same->operands[0]->kind == TERM_ELEMENT &&
           same->operands[1]->kind == TERM_ELEMENT;
}

void description_tell(Description *description, Knowledge *knowledge)
{
    Kernel *store = description->prover.kernel;
    g_autoptr(GPtrArray) facts = g_ptr_array_new();
    formula_add_parts(facts, TERM_AND, description_formula(description));
    for (guint i = facts->len; i-- > 0;) {
        if (sets_elements_apart(facts->pdata[i])) {
            g_ptr_array_remove_index(facts, i);
        }
    }
    knowledge->store = store;
    knowledge->facts = terms_keep(store, facts);
}
