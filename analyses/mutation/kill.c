/* Whether a row kills a mutant: by evaluation, and by a search where that is stuck. */
#include "analyses/mutation/private.h"
#include "machine/variables.h"

enum { BYTES_FOR_SCRATCH = 512 << 20, STEPS_A_TRIAL = 100000, MAX_CHOICES = 2 };

/* ∃ results • effect ∧ extra. The effect's own hidden variables are bound first: the results
 * usually follow from them, and evaluation would otherwise try every declared value. */
static const Term *some_result(Kernel *kernel, Terms results, const Term *effect, const Term *extra)
{
    if (effect && effect->kind == TERM_EXISTS) {
        const Term *hidden = term_fresh(kernel, effect->name, effect->bound);
        const Term *body = term_open(kernel, effect, TERMS(hidden));
        return term_bind(kernel, TERM_EXISTS, TERMS(hidden),
                         some_result(kernel, results, body, extra));
    }
    return term_bind(kernel, TERM_EXISTS, results,
                     extra ? term_binary(kernel, TERM_AND, effect, extra) : effect);
}

Symptoms symptoms_of(Kernel *kernel, const Operation *operation, const Mutant *mutant)
{
    Terms results = operation_results(kernel, operation);
    const Term *forbidden = term_unary(kernel, TERM_NOT, operation->effect);
    return (Symptoms){
        .errs = forbidden ? some_result(kernel, results, mutant->effect, forbidden) : NULL,
        .refuses = term_unary(kernel, TERM_NOT, some_result(kernel, results, mutant->effect, NULL)),
        .misses = term_unary(kernel, TERM_NOT, mutant->effect),
        .wrong = term_binary(kernel, TERM_AND, mutant->effect, forbidden),
    };
}

const Term *mutation_claim(Kernel *kernel, const Operation *operation, const Mutant *mutant,
                           const char *claim)
{
    Symptoms symptoms = symptoms_of(kernel, operation, mutant);
    return g_str_equal(claim, "correct")      ? symptoms.errs
           : g_str_equal(claim, "applicable") ? symptoms.refuses
           : g_str_equal(claim, "permissive") ? symptoms.misses
                                              : NULL;
}

Data mutation_search(const Mutation *mutation, Kernel *kernel, const char *name,
                     const Term *predicate, uint64_t steps)
{
    Budget budget = budget_part(mutation->prover->budget, steps);
    if (!predicate || budget_is_spent(&budget)) {
        return (Data){.status = DATA_UNKNOWN};
    }
    Prover prover = *mutation->prover;
    prover.kernel = kernel;
    prover.budget = &budget;
    DataRequest request = {.name = kernel_name(kernel, name), .predicate = predicate, .count = 1};
    return data_find(mutation->source, &prover, request);
}

Kernel *mutation_scratch(const Mutation *mutation)
{
    return kernel_child(mutation->prover->kernel, BYTES_FOR_SCRATCH);
}

/* The first or the second of two plain values of `type`, which differ where they can. */
static const Term *plain_value(Kernel *kernel, const Type *type, bool second)
{
    if (type_is_number(type)) {
        return term_numeral(kernel, type, second);
    }
    if (type->kind == TYPE_POWER) {
        const Term *member = plain_value(kernel, type->parts[0], false);
        return term_make(kernel, TERM_DISPLAY, type, (Terms){&member, second});
    }
    if (type_is_tuple(type)) {
        const Term **parts = kernel_allocate(kernel, type->count, sizeof *parts);
        for (size_t i = 0; i < type->count; i++) {
            parts[i] = plain_value(kernel, type->parts[i], second);
        }
        return term_make(kernel, TERM_TUPLE, type, (Terms){parts, type->count});
    }
    if (!type->free) {
        return term_make(kernel, TERM_ELEMENT, type, TERMS(term_integer(kernel, 1 + second)));
    }
    const Symbol *constructor = type->free->constructors[second ? type->free->count - 1 : 0];
    return constructor->domain ? NULL : term_call(kernel, constructor, NULL, (Terms){0});
}

/* One mutant on one row. */
typedef struct {
    Kernel *kernel;
    const Operation *operation;
    const Mutant *mutant;
    Symptoms symptoms;
    const Row *row;
    Budget budget;
    Situation situation; /* the row's given values */
} Trial;

/* Whether the mutant errs with the result at `index` near the row's own. That is for a result
 * which it leaves so open that evaluation cannot list its values. */
static bool errs_nearby(Trial *trial, size_t index)
{
    Kernel *kernel = trial->kernel;
    Values results = trial->row->results;
    const Term *variable = results.variables.items[index];
    const Term *one = plain_value(kernel, variable->type, true);
    const Term *guesses[] = {
        one,
        plain_value(kernel, variable->type, false),
        term_binary(kernel, TERM_ADD, results.values.items[index], one),
        term_binary(kernel, TERM_SUBTRACT, results.values.items[index], one),
    };
    const Term *wrong = trial->symptoms.wrong;
    const Term **values =
        kernel_copy(kernel, results.values.items, results.values.count, sizeof *values);
    for (size_t i = 0; i < G_N_ELEMENTS(guesses); i++) {
        /* An element that the model lacks has no value. */
        values[index] = guesses[i] ? situation_value(&trial->situation, guesses[i]) : NULL;
        Terms guess = {values, results.values.count};
        if (values[index] &&
            situation_affirms(&trial->situation,
                              machine_rename(kernel, wrong, results.variables, guess))) {
            return true;
        }
    }
    return false;
}

/* Whether the mutant fails in `chosen`, with a result that is forbidden whatever is chosen. */
static bool fails_in(Trial *trial, Situation *chosen)
{
    if (situation_affirms(chosen, trial->symptoms.refuses)) {
        return true;
    }
    Terms results = trial->row->results.variables;
    size_t mark = situation_mark(chosen);
    if (!situation_satisfy(chosen, results, trial->symptoms.wrong)) {
        return false;
    }
    const Term *allowed = situation_instance(chosen, trial->operation->effect);
    situation_release(chosen, mark);
    return situation_denies(&trial->situation, allowed);
}

/* A mutant may apply a function outside its domain, and a program may then compute anything. So
 * this tries a few values for what is unspecified, in addition to `choices`. */
static bool fails_by_choice(Trial *trial, Terms choices)
{
    Kernel *kernel = trial->kernel;
    Fixings fixings = *model_fixings(trial->situation.model);
    fixings.choices = choices;
    const Model *model = model_new(kernel, fixings);
    if (!model) {
        return false;
    }
    g_auto(Situation) chosen = situation_open(kernel, model, (Axioms){0}, &trial->budget);
    situation_set_all(&chosen, trial->row->given);
    const Term *own = machine_rename(kernel, trial->mutant->effect, trial->row->results.variables,
                                     trial->row->results.values);
    if (situation_value(&chosen, own)) {
        return choices.count > 0 && fails_in(trial, &chosen) && situation_meets_axioms(&chosen);
    }
    Refusal refusal = kernel_refusal(kernel);
    if (!refusal.term || refusal.reason == EVALUATION_LACKS_EQUATION ||
        choices.count == MAX_CHOICES) {
        return false;
    }
    for (int second = 0; second < 2; second++) {
        const Term *choice = plain_value(kernel, refusal.term->type, second);
        if (choice && terms_have(choices, choice)) {
            return false;
        }
        if (choice && fails_by_choice(trial, variables_union(kernel, choices, TERMS(choice)))) {
            return true;
        }
    }
    return false;
}

typedef enum { ORDEAL_STUCK, ORDEAL_SPARED, ORDEAL_KILLED } Ordeal;

static Ordeal evaluate(Trial *trial)
{
    Situation *situation = &trial->situation;
    if (situation_affirms(situation, trial->symptoms.refuses)) {
        return ORDEAL_KILLED;
    }
    const Term *errs = situation_value(situation, trial->symptoms.errs);
    if (errs && errs->kind == TERM_TRUE) {
        return ORDEAL_KILLED;
    }
    if (errs && situation_denies(situation, trial->symptoms.refuses)) {
        return ORDEAL_SPARED;
    }
    for (size_t i = 0; i < trial->row->results.variables.count; i++) {
        if (errs_nearby(trial, i)) {
            return ORDEAL_KILLED;
        }
    }
    return fails_by_choice(trial, (Terms){0}) ? ORDEAL_KILLED : ORDEAL_STUCK;
}

/* A search settles what evaluation cannot, such as an equation to be solved in the reals. It has a
 * model of its own, so this is only for rows that have no given set. */
static const Row *killer_by_search(const Mutation *mutation, Kernel *kernel, Symptoms symptoms,
                                   const GPtrArray *rows)
{
    g_autofree const Term **descriptions = g_new(const Term *, rows->len);
    for (guint i = 0; i < rows->len; i++) {
        descriptions[i] = row_description(kernel, rows->pdata[i]);
    }
    const Term *any = term_join(kernel, TERM_OR, (Terms){descriptions, rows->len});
    const Term *kills[] = {symptoms.errs, symptoms.refuses};
    for (size_t i = 0; i < G_N_ELEMENTS(kills); i++) {
        Data data =
            mutation_search(mutation, kernel, mutation->operation->name,
                            term_binary(kernel, TERM_AND, any, kills[i]), STEPS_FOR_A_GLANCE);
        if (data.status != DATA_FOUND) {
            continue;
        }
        Budget budget = budget_for_steps(STEPS_A_TRIAL);
        g_auto(Situation) found = row_situation(kernel, data.rows.items[0], &budget);
        for (guint j = 0; j < rows->len; j++) {
            if (situation_affirms(&found, descriptions[j])) {
                return rows->pdata[j];
            }
        }
    }
    return NULL;
}

/* Where the row's result is the only one allowed, a mutant that lacks it has a forbidden one or
 * none. That is far quicker to see, as nothing has to be solved for. */
static const Row *plain_killer(const Mutation *mutation, Kernel *kernel, const Mutant *mutant,
                               Rows rows)
{
    for (size_t i = 0; i < rows.count; i++) {
        const Row *row = rows.items[i];
        bool is_fixed = true;
        for (size_t j = 0; j < row->results.variables.count; j++) {
            is_fixed = is_fixed && row->latitudes[j] == LATITUDE_NONE;
        }
        Budget budget = budget_part(mutation->prover->budget, STEPS_A_TRIAL);
        g_auto(Situation) outcome = row_outcome(kernel, row, &budget);
        if (is_fixed && situation_denies(&outcome, mutant->effect)) {
            return row;
        }
    }
    return NULL;
}

const Row *mutation_killer(const Mutation *mutation, const Mutant *mutant, Rows rows)
{
    Kernel *kernel = mutation_scratch(mutation);
    Trial trial = {
        .kernel = kernel,
        .operation = mutation->operation,
        .mutant = mutant,
        .symptoms = symptoms_of(kernel, mutation->operation, mutant),
    };
    g_autoptr(GPtrArray) stuck = g_ptr_array_new();
    const Row *killer = plain_killer(mutation, kernel, mutant, rows);
    for (size_t i = 0; !killer && i < rows.count && !budget_is_spent(mutation->prover->budget);
         i++) {
        trial.row = rows.items[i];
        trial.budget = budget_part(mutation->prover->budget, STEPS_A_TRIAL);
        trial.situation = row_situation(kernel, trial.row, &trial.budget);
        trial.situation.model = trial.row->roomy;
        Ordeal ordeal = evaluate(&trial);
        if (ordeal == ORDEAL_STUCK && model_fixings(trial.situation.model)->types.count == 0) {
            g_ptr_array_add(stuck, (void *)trial.row);
        }
        killer = ordeal == ORDEAL_KILLED ? trial.row : NULL;
        situation_close(&trial.situation);
    }
    if (!killer && stuck->len > 0) {
        killer = killer_by_search(mutation, kernel, trial.symptoms, stuck);
    }
    kernel_free(kernel);
    return killer;
}
