/* Whether a path's constraints can be met, and by what. */
#include "analyses/ask_private.h"
#include "analyses/obligation.h"
#include "analyses/symbolic/private.h"
#include "machine/terms.h"
#include "tactics/auto.h"
#include "tactics/counterexample.h"

enum {
    BYTES_FOR_A_QUESTION = 1 << 28,
    STEPS_TO_PEEK = 8000,
    STEPS_TO_GLANCE = 30000,
    STEPS_TO_SEARCH = 400000,
    STEPS_TO_CONSTRUCT = 1000000,
};

typedef enum { WAY_SEARCH, WAY_CONSTRUCT, WAY_PROVE, WAY_PROVE_WITH_HINTS } Way;

/* The cheap ones first, whichever answer they seek. */
static const struct {
    Way way;
    uint64_t steps;
} attempts[] = {
    {WAY_SEARCH, STEPS_TO_PEEK},         {WAY_PROVE, STEPS_TO_GLANCE},
    {WAY_SEARCH, STEPS_TO_GLANCE},       {WAY_PROVE_WITH_HINTS, STEPS_TO_GLANCE},
    {WAY_SEARCH, STEPS_TO_SEARCH},       {WAY_PROVE_WITH_HINTS, STEPS_TO_SEARCH},
    {WAY_CONSTRUCT, STEPS_TO_CONSTRUCT},
};

static const Verdict *attempt(Prover prover, Way way, uint64_t steps, const Term *wish)
{
    Budget budget = budget_part(prover.budget, steps);
    prover.budget = &budget;
    if (way == WAY_SEARCH || way == WAY_CONSTRUCT) {
        return ask_for_refutation(&prover, way == WAY_SEARCH ? METHOD_SEARCH : METHOD_CONSTRUCT,
                                  wish);
    }
    return ask_for_proof(&prover, way == WAY_PROVE ? EFFORT_ALONE : EFFORT_HINTED);
}

/* A prover of the goal that no values of `unknowns` meet all of `constraints`. */
static Prover denying(const Prover *prover, const Machine *machine, Terms unknowns,
                      Terms constraints)
{
    const Constraint *state = &machine->state;
    const Conjecture *denial =
        denial_of(prover->kernel, &(Conjecture){.name = state->name, .place = state->place},
                  unknowns, term_join(prover->kernel, TERM_AND, constraints));
    return prover_for(prover, denial, prover->budget);
}

static const Verdict *settle(Prover prover, const Term *wish)
{
    const Verdict *verdict = NULL;
    for (size_t i = 0; prover.conjecture && !verdict && i < G_N_ELEMENTS(attempts) &&
                       !budget_is_spent(prover.budget);
         i++) {
        verdict = attempt(prover, attempts[i].way, attempts[i].steps, wish);
    }
    return verdict;
}

/* It leaves nothing in the walker's store. */
static Prospect decide(const Walker *walker, const Machine *machine, Terms constraints)
{
    Prover own = *walker->prover;
    own.kernel = kernel_child(walker->kernel, BYTES_FOR_A_QUESTION);
    Terms unknowns = term_variables(own.kernel, constraints);
    const Verdict *verdict = settle(denying(&own, machine, unknowns, constraints), NULL);
    Prospect prospect = PROSPECT_UNKNOWN;
    if (verdict) {
        prospect = verdict->kind == VERDICT_PROVED ? PROSPECT_IMPOSSIBLE : PROSPECT_POSSIBLE;
    }
    kernel_free(own.kernel);
    return prospect;
}

/* The key binds the unknowns, so that the same constraints at another step are known too. */
Prospect group_prospect(Walker *walker, const Machine *machine, Terms group)
{
    Kernel *kernel = walker->kernel;
    const Term *key = term_bind(kernel, TERM_EXISTS, term_variables(kernel, group),
                                term_join(kernel, TERM_AND, group));
    Prospect prospect = GPOINTER_TO_UINT(g_hash_table_lookup(walker->prospects, key));
    if (key && prospect == PROSPECT_UNKNOWN) {
        Budget budget = budget_for_steps(STEPS_TO_CONSTRUCT);
        g_auto(Situation) situation = situation_open(kernel, NULL, (Axioms){0}, &budget);
        prospect = cases_solve(walker, term_variables(kernel, group), group, &situation);
        prospect = prospect == PROSPECT_UNKNOWN ? decide(walker, machine, group) : prospect;
        g_hash_table_insert(walker->prospects, (void *)key, GUINT_TO_POINTER(prospect));
    }
    return prospect;
}

Prospect path_prospect(Walker *walker, const Path *path)
{
    if (!path) {
        return kernel_exhausted(walker->kernel) ? PROSPECT_UNKNOWN : PROSPECT_IMPOSSIBLE;
    }
    g_autoptr(GPtrArray) groups = walker_group(walker, path->constraints);
    Prospect all = PROSPECT_POSSIBLE;
    for (guint i = 0; i < groups->len && all != PROSPECT_IMPOSSIBLE; i++) {
        Prospect prospect =
            group_prospect(walker, path->trace.machine, terms_view(groups->pdata[i]));
        all = prospect == PROSPECT_POSSIBLE ? all : prospect;
    }
    return all;
}

/* Tidying. */

static bool is_implied(const Prover *prover, const Path *path, const GPtrArray *constraints,
                       guint place)
{
    Prover own = *prover;
    own.kernel = kernel_child(prover->kernel, BYTES_FOR_A_QUESTION);
    const Term **denial =
        kernel_copy(own.kernel, constraints->pdata, constraints->len, sizeof *denial);
    denial[place] = term_unary(own.kernel, TERM_NOT, denial[place]);
    own = denying(&own, path->trace.machine, path->unknowns, (Terms){denial, constraints->len});
    bool is_proved = own.conjecture && attempt(own, WAY_PROVE, STEPS_TO_GLANCE, NULL);
    kernel_free(own.kernel);
    return is_proved;
}

/* The domains of integers come last among the constraints, and so are the last to go. */
void constraints_prune(Walker *walker, const Path *path, GPtrArray *constraints)
{
    for (guint i = 0; i < constraints->len && !budget_is_spent(walker->prover->budget);) {
        if (is_implied(walker->prover, path, constraints, i)) {
            g_ptr_array_remove_index(constraints, i);
        } else {
            i++;
        }
    }
}

/* Instances. */

static void mention(Kernel *kernel, Terms terms, GPtrArray *formulas)
{
    for (size_t i = 0; i < terms.count; i++) {
        g_ptr_array_add(formulas, (void *)term_equation(kernel, terms.items[i], terms.items[i]));
    }
}

/* A counterexample fixes only the constants and given sets that its goal mentions. */
static void mention_machine(Kernel *kernel, const Machine *machine, GPtrArray *formulas)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_ptr_array_add(parts, (void *)machine->state.predicate);
    for (size_t i = 0; i < machine->operation_count; i++) {
        if (machine->operations[i]->effect) {
            g_ptr_array_add(parts, (void *)machine->operations[i]->effect);
        }
    }
    const Term *whole = term_join(kernel, TERM_AND, terms_view(parts));
    mention(kernel, counterexample_constants(kernel, whole), formulas);
    Types given = theory_reach(kernel, terms_view(parts)).given;
    for (size_t i = 0; i < given.count; i++) {
        if (!given.items[i]->free) {
            const Term *element = term_fresh(kernel, "x", given.items[i]);
            const Term *same = term_equation(kernel, element, element);
            g_ptr_array_add(formulas, (void *)term_bind(kernel, TERM_EXISTS, TERMS(element), same));
        }
    }
}

static bool evaluate_all(Situation *situation, Terms *terms)
{
    const Term **values = kernel_allocate(situation->kernel, terms->count, sizeof *values);
    for (size_t i = 0; i < terms->count; i++) {
        values[i] = situation_value(situation, terms->items[i]);
        if (!values[i]) {
            return false;
        }
    }
    terms->items = values;
    return true;
}

/* Sets values for the groups that need no finder, and appends the other constraints to `rest`. */
static void solve_simple_groups(Walker *walker, const Path *path, Situation *situation,
                                GPtrArray *rest)
{
    Kernel *kernel = walker->kernel;
    g_autoptr(GPtrArray) groups = walker_group(walker, path->constraints);
    for (guint i = 0; i < groups->len; i++) {
        Terms group = terms_view(groups->pdata[i]);
        Terms own = terms_among(kernel, path->unknowns, term_variables(kernel, group));
        if (cases_solve(walker, own, group, situation) != PROSPECT_POSSIBLE) {
            g_ptr_array_extend(rest, groups->pdata[i], NULL, NULL);
        }
    }
    Terms free = terms_without(kernel, path->unknowns, term_variables(kernel, path->constraints));
    for (size_t i = 0; i < free.count; i++) {
        cases_solve(walker, TERMS(free.items[i]), (Terms){0}, situation);
    }
}

static bool evaluate_path(Situation *situation, const Path *path, Trace *trace)
{
    TraceStep *steps = kernel_allocate(situation->kernel, path->trace.count, sizeof *steps);
    for (size_t i = 0; i < path->trace.count; i++) {
        steps[i] = path->trace.steps[i];
        if (!evaluate_all(situation, &steps[i].inputs) ||
            !evaluate_all(situation, &steps[i].outputs) ||
            !evaluate_all(situation, &steps[i].state)) {
            return false;
        }
    }
    *trace =
        (Trace){path->trace.machine, *model_fixings(situation->model), steps, path->trace.count};
    return true;
}

bool path_instance(Walker *walker, const Path *path, Trace *trace)
{
    Kernel *kernel = walker->kernel;
    Budget budget = budget_for_steps(STEPS_TO_CONSTRUCT);
    g_auto(Situation) simple = situation_open(kernel, NULL, (Axioms){0}, &budget);
    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    solve_simple_groups(walker, path, &simple, formulas);
    Values solved = situation_since(&simple, 0);
    Terms open = terms_without(kernel, path->unknowns, solved.variables);
    if (walker->is_fixed && open.count == 0 && formulas->len == 0) {
        g_auto(Situation) situation =
            trace_situation(kernel, (Trace){.fixings = walker->fixings}, &budget);
        situation_set_all(&situation, solved);
        return situation.model && evaluate_path(&situation, path, trace);
    }
    mention_machine(kernel, path->trace.machine, formulas);
    const Verdict *verdict =
        settle(denying(walker->prover, path->trace.machine, open, terms_view(formulas)),
               term_join(kernel, TERM_AND, fixings_assumptions(kernel, walker->fixings)));
    if (!verdict || verdict->kind != VERDICT_REFUTED) {
        return false;
    }
    g_auto(Situation) situation =
        situation_open(kernel, verdict->falsifying.model, verdict->assumes, &budget);
    situation_set_all(&situation, (Values){open, verdict->witness});
    situation_set_all(&situation, solved);
    return evaluate_path(&situation, path, trace);
}
