/* From a list of states to a formula, and back. */
#include "analyses/tracking/description.h"
#include "evaluator/query.h"
#include "evaluator/set.h"
#include "machine/variables.h"

enum {
    MOST_CASES = 64, /* states, or values of a variable, that are written out */
    FUEL_TO_LIST = 2000000,
};

/* From a listing. */

static const Term *one_of_rows(const Description *description, Terms subjects, const Rows *rows)
{
    Kernel *store = description->prover.kernel;
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    for (size_t i = 0; i < rows->count; i++) {
        g_autoptr(GPtrArray) equations = g_ptr_array_new();
        for (size_t j = 0; j < subjects.count; j++) {
            const Term *value =
                description_term(description, rows_at(rows, i)[j], subjects.items[j]->type);
            terms_add(equations, term_equation(store, subjects.items[j], value));
        }
        terms_add(cases, term_join(store, TERM_AND, terms_view(equations)));
    }
    return term_join(store, TERM_OR, terms_view(cases));
}

/* That `subject` has one of `values`; or, setting `is_wider`, something that follows from that. */
static const Term *one_of_values(const Description *description, const Term *subject,
                                 const Rows *values, bool *is_wider)
{
    Kernel *store = description->prover.kernel;
    if (values->count <= MOST_CASES) {
        return one_of_rows(description, TERMS(subject), values);
    }
    Value least = *rows_at(values, 0);
    Value most = least;
    for (size_t i = 1; i < values->count; i++) {
        Value value = *rows_at(values, i);
        least = value_compare(value, least) < 0 ? value : least;
        most = value_compare(value, most) > 0 ? value : most;
    }
    if (subject->type->kind != TYPE_INTEGER || !value_is_small(least) || !value_is_small(most)) {
        *is_wider = true;
        return term_truth(store, true);
    }
    *is_wider |= (size_t)(small_of(most) - small_of(least)) >= values->count;
    const Term *range = term_binary(store, TERM_RANGE, term_integer(store, small_of(least)),
                                    term_integer(store, small_of(most)));
    return term_binary(store, TERM_MEMBER, subject, range);
}

/* The values of `subjects`, the variables and then constants, in each state. False if one of those
 * cannot be listed. */
static bool tabulate(Listing *listing, Terms subjects, Rows *table)
{
    g_autofree Value *row = g_new(Value, subjects.count + 1);
    for (size_t i = 0; i < listing->states.count; i++) {
        State state = state_at(&listing->states, i);
        for (size_t j = 0; j < subjects.count; j++) {
            row[j] = j + 1 < listing->states.width
                         ? state.values[j]
                         : stepper_evaluate(listing->stepper, state, subjects.items[j]);
            if (value_is_stuck(row[j]) || value_is_described(row[j])) {
                return false;
            }
        }
        rows_add(table, row);
    }
    return true;
}

/* Each variable is described by itself, which is exact if the states have all the combinations. */
const Term *description_of_listing(Description *description, Listing *listing)
{
    Kernel *store = description->prover.kernel;
    Terms variables = listing->machine->state.variables;
    Terms loose = listing->origins.count > 1 ? stepper_constants(listing->stepper) : (Terms){0};
    Terms subjects = variables_union(store, variables, loose);
    g_auto(Rows) table = rows_open(subjects.count);
    if (!tabulate(listing, subjects, &table)) {
        return NULL;
    }
    g_autoptr(GPtrArray) facts = g_ptr_array_new();
    size_t combinations = 1;
    bool is_wider = false;
    for (size_t j = 0; j < subjects.count; j++) {
        g_auto(Rows) values = rows_open(1);
        for (size_t i = 0; i < table.count; i++) {
            rows_add(&values, &rows_at(&table, i)[j]);
        }
        terms_add(facts, one_of_values(description, subjects.items[j], &values, &is_wider));
        combinations = MIN(combinations * values.count, table.count + 1);
    }
    is_wider |= combinations > table.count;
    if (is_wider && table.count <= MOST_CASES) {
        return one_of_rows(description, subjects, &table);
    }
    description->is_exact &= !is_wider;
    return term_join(store, TERM_AND, terms_view(facts));
}

/* Back to a listing. */

typedef struct {
    Evaluator *evaluator;
    Rows *states;
    Value *row;
    bool wants_samples;
    bool is_whole;
} Lister;

static bool list_solution(void *context, Solution solution)
{
    Lister *lister = context;
    bool is_listed = !solution.doubt;
    for (size_t i = 1; is_listed && i < lister->states->width; i++) {
        lister->row[i] = set_list(lister->evaluator, evaluator_input(lister->evaluator, i - 1));
        is_listed = !value_is_stuck(lister->row[i]);
    }
    if (is_listed) {
        rows_add(lister->states, lister->row);
    }
    bool has_room = lister->states->count <= MOST_SAMPLES;
    lister->is_whole &= is_listed && has_room;
    return is_listed && has_room;
}

static bool fall_short(void *context, Shortfall shortfall, const Term *term)
{
    (void)shortfall;
    (void)term;
    Lister *lister = context;
    lister->is_whole = false;
    return lister->wants_samples;
}

/* Its first inputs are the variables. */
static Evaluator *evaluator_for(const Description *description)
{
    const Ground *ground = description->ground;
    Evaluator *evaluator = evaluator_new(description->prover.kernel, (Terms){0});
    evaluator_set_fuel(evaluator, FUEL_TO_LIST);
    for (size_t i = 0; i < ground->set_count; i++) {
        const Population *set = &ground->sets[i];
        (set->size > 0 ? evaluator_set_size : evaluator_set_least_size)(evaluator, set->type,
                                                                        population_known(set));
    }
    for (size_t i = 0; i < ground->machine->state.variables.count; i++) {
        evaluator_add_input(evaluator, ground->machine->state.variables.items[i]);
    }
    return evaluator;
}

static void load_constants(Evaluator *evaluator, Terms constants, Listing *listing,
                           size_t valuation)
{
    for (size_t i = 0; i < constants.count; i++) {
        Value value =
            stepper_evaluate(listing->stepper, (State){valuation, NULL}, constants.items[i]);
        evaluator_set_input(evaluator, evaluator_ensure_input(evaluator, constants.items[i]),
                            value_is_described(value) ? UNKNOWN : value);
    }
}

bool description_list(Description *description, Listing *listing)
{
    Lister lister = {.states = &listing->next,
                     .wants_samples = listing->states.count == 0,
                     .is_whole =
                         !listing->origin_cut.term && listing->origins.count <= MOST_SAMPLES};
    rows_clear(&listing->next);
    if (!description->is_exact || !(lister.is_whole || lister.wants_samples)) {
        return false;
    }
    const Term *formula = description_formula(description);
    Terms constants = stepper_constants(listing->stepper);
    Evaluator *evaluator = evaluator_for(description);
    for (size_t i = 0; i < constants.count; i++) {
        evaluator_add_input(evaluator, constants.items[i]);
    }
    Query *query = query_new(evaluator, listing->machine->state.variables, TERMS(formula),
                             (Choices){.limit = MOST_SAMPLES});
    g_autofree Value *row = g_new(Value, listing->next.width);
    lister.evaluator = evaluator;
    lister.row = row;
    bool goes_on = true;
    for (size_t valuation = 0; goes_on && valuation < MIN(listing->origins.count, MOST_SAMPLES);
         valuation++) {
        row[0] = value_small((int64_t)valuation);
        load_constants(evaluator, constants, listing, valuation);
        goes_on = query_run(query, (Recipient){list_solution, fall_short, &lister});
    }
    query_free(query);
    evaluator_free(evaluator);
    return lister.is_whole;
}
