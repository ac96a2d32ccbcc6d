#include "cli/partition/mutants.h"

#include "analyses/mutation.h"
#include "cli/batch/decide.h"
#include "cli/output/json.h"
#include "cli/output/screen.h"
#include "cli/partition/result.h"

/* The mutants get this many times --timeout, and the scores of single strategies as much again. */
enum { TIMEOUTS_FOR_MUTANTS = 10 };

typedef struct {
    const Plan *plan;
    Kernel *kernel;
    json_t *proofs;
    const DataSource *source;
    Mutation mutation;
    Hardening hardening;
    json_t *mutants;
    json_t *classes;    /* one for each leaf, with the rows that were scored */
    GHashTable *places; /* from a Row to its "class" and its "row" there */
    const AwaitedPlan *awaited;
} Scorer;

double mutants_searches(const Plan *plan)
{
    return (double)plan->partition->leaves.count + 2 * TIMEOUTS_FOR_MUTANTS + 2;
}

static json_t *mutants_json(Mutants mutants)
{
    json_t *array = json_array();
    for (size_t i = 0; i < mutants.count; i++) {
        const Mutant *mutant = &mutants.items[i];
        json_array_append_new(array, json_pack("{so si si so so ss}", "file",
                                               json_of_text(mutant->place.file), "line",
                                               mutant->place.line, "column", mutant->place.column,
                                               "change", json_of_text(mutant->change), "within",
                                               json_of_text(mutant->within), "status", "unknown"));
    }
    return array;
}

/* Takes `names`. */
static void add_names(json_t *mutant, const char *key, json_t *names)
{
    json_unite(names, json_object_get(mutant, key));
    json_object_set_new(mutant, key, names);
}

static void take_proof(void *context, size_t index, Kernel *kernel, Data data)
{
    const Scorer *scorer = context;
    json_t *mutant = json_array_get(scorer->mutants, index);
    add_names(mutant, "trusts", json_of_names(data.proof->trusts));
    add_names(mutant, "assumes", json_of_axioms(data.proof->assumes));
    Conjecture goal = *data.goal;
    goal.denied = false;
    proofs_add(scorer->proofs, scorer->plan, kernel, &goal, data.proof);
}

static void show_progress(void *context, size_t decided)
{
    const Scorer *scorer = context;
    if (scorer->awaited && *scorer->awaited == scorer->plan) {
        progress_show(decided, scorer->mutation.mutants.count, "mutants");
    }
}

static Rows rows_of(const Scorer *scorer, Kernel *kernel, const TestClass *leaf)
{
    return class_is_tested(leaf) ? plan_find_data(scorer->plan, kernel, scorer->source, leaf).rows
                                 : (Rows){0};
}

static json_t *enter_row(Scorer *scorer, json_t *class, const Row *row)
{
    json_t *notes = class_add_row(class, scorer->plan, scorer->kernel, row);
    json_t *place = json_pack("{sO sI}", "class", json_object_get(class, "name"), "row",
                              (json_int_t)json_length(class, "data"));
    g_hash_table_insert(scorer->places, (void *)row, place);
    return notes;
}

/* Rows cannot pass between processes, so those of the classes' own jobs are found again. */
static void find_rows(Scorer *scorer, GPtrArray *rows)
{
    TestClasses leaves = scorer->plan->partition->leaves;
    for (size_t i = 0; i < leaves.count; i++) {
        json_t *class = class_new(scorer->kernel, scorer->plan->operation, leaves.items[i]);
        json_array_append_new(scorer->classes, class);
        Rows own = rows_of(scorer, scorer->kernel, leaves.items[i]);
        for (size_t j = 0; j < own.count; j++) {
            enter_row(scorer, class, own.items[j]);
            g_ptr_array_add(rows, (void *)own.items[j]);
        }
    }
}

static void enter_added_rows(Scorer *scorer)
{
    TestClasses leaves = scorer->plan->partition->leaves;
    Hardening hardening = scorer->hardening;
    for (size_t i = 0; i < leaves.count; i++) {
        json_t *class = json_array_get(scorer->classes, i);
        for (size_t j = 0; j < hardening.added.count; j++) {
            const Row *row = hardening.added.items[j];
            if (hardening.classes.items[j] != leaves.items[i]) {
                continue;
            }
            json_object_set_new(enter_row(scorer, class, row), "added", json_true());
        }
    }
}

/* Without --harden an added row is not shown, so what only it kills has survived. */
static void enter_fates(const Scorer *scorer)
{
    for (size_t i = 0; i < scorer->mutation.mutants.count; i++) {
        MutantFate fate = scorer->hardening.fates[i];
        json_t *mutant = json_array_get(scorer->mutants, i);
        json_t *place = g_hash_table_lookup(scorer->places, fate.killer);
        const char *status = place                              ? "killed"
                             : fate.status == MUTANT_EQUIVALENT ? "equivalent"
                             : fate.status == MUTANT_UNKNOWN    ? "unknown"
                                                                : "survived";
        json_object_set_new(mutant, "status", json_string(status));
        if (place) {
            json_object_update(mutant, place);
        }
    }
}

static size_t count_fates(const Scorer *scorer, MutantStatus status)
{
    size_t count = 0;
    for (size_t i = 0; i < scorer->mutation.mutants.count; i++) {
        count += scorer->hardening.fates[i].status == status;
    }
    return count;
}

static json_t *score_new(const Scorer *scorer, const char *strategy, bool is_hardened, size_t rows,
                         size_t killed)
{
    size_t killable = scorer->mutation.mutants.count - count_fates(scorer, MUTANT_EQUIVALENT);
    return json_pack("{so sb sI sI sI}", "strategy", json_of_text(strategy), "hardened",
                     is_hardened, "rows", (json_int_t)rows, "killed", (json_int_t)killed, "of",
                     (json_int_t)killable);
}

static size_t count_kills(const Scorer *scorer, const Prover *prover, Rows rows)
{
    Mutation mutation = scorer->mutation;
    mutation.prover = prover;
    size_t killed = 0;
    for (size_t i = 0; i < mutation.mutants.count; i++) {
        killed += scorer->hardening.fates[i].status != MUTANT_EQUIVALENT &&
                  mutation_killer(&mutation, &mutation.mutants.items[i], rows);
    }
    return killed;
}

/* The score of the data that `recipe` would give. */
static json_t *score_recipe(const Scorer *scorer, const char *name, Recipe recipe, Budget *budget)
{
    Plan plan = *scorer->plan;
    plan.kernel = kernel_child(scorer->kernel, BYTES_FOR_A_GOAL);
    Prover prover = decider_prover(plan.decider, plan.kernel, plan.operation->name, budget);
    Diagnostics *ignored = diagnostics_new();
    plan.partition = partition_new(&prover, plan.operation, recipe, ignored);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (size_t i = 0;
         plan.partition && i < plan.partition->leaves.count && !budget_is_spent(budget); i++) {
        Rows own = rows_of(scorer, plan.kernel, plan.partition->leaves.items[i]);
        for (size_t j = 0; j < own.count; j++) {
            g_ptr_array_add(rows, (void *)own.items[j]);
        }
    }
    size_t killed = count_kills(scorer, &prover, rows_view(rows));
    const char *reason = !plan.partition           ? "it cannot be used alone"
                         : budget_is_spent(budget) ? "the time ran out"
                                                   : NULL;
    diagnostics_free(ignored);
    kernel_free(plan.kernel);
    return reason ? json_pack("{so sb ss}", "strategy", json_of_text(name), "hardened", false,
                              "reason", reason)
                  : score_new(scorer, name, false, rows->len, killed);
}

/* Each strategy alone if there are several, then all together, and then with the added rows. */
static json_t *scores_json(const Scorer *scorer, size_t row_count)
{
    const Options *options = scorer->plan->decider->options;
    Recipe recipe = scorer->plan->recipe;
    Names strategies = partition_list_strategies(scorer->kernel, recipe);
    bool has_written = recipe.written_count > 0;
    bool are_several = strategies.count + has_written > 1;
    Budget budget = budget_for_seconds((double)TIMEOUTS_FOR_MUTANTS * options->timeout);
    json_t *scores = json_array();
    g_autoptr(GString) all = g_string_new(has_written ? "--classes" : "");
    if (has_written && are_several) {
        Recipe written = recipe;
        written.strategies = NULL;
        json_array_append_new(scores, score_recipe(scorer, all->str, written, &budget));
    }
    for (size_t i = 0; i < strategies.count; i++) {
        Recipe alone = {strategies.items[i], recipe.step, .max_classes = recipe.max_classes};
        g_string_append_printf(all, "%s%s", all->len > 0 ? ", " : "", alone.strategies);
        if (are_several) {
            json_array_append_new(scores, score_recipe(scorer, alone.strategies, alone, &budget));
        }
    }
    size_t killed = count_fates(scorer, MUTANT_KILLED);
    json_array_append_new(scores, score_new(scorer, all->str, false, row_count, killed));
    if (options->harden) {
        json_array_append_new(scores, score_new(scorer, all->str, true,
                                                row_count + scorer->hardening.added.count,
                                                killed + count_fates(scorer, MUTANT_HARDENED)));
    }
    return scores;
}

static void release(void *value)
{
    json_decref(value);
}

json_t *mutants_work(const Plan *plan, Kernel *kernel, json_t *proofs, const AwaitedPlan *awaited)
{
    const Decider *decider = plan->decider;
    g_autoptr(GHashTable) places = g_hash_table_new_full(NULL, NULL, NULL, release);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    Scorer scorer = {plan,
                     kernel,
                     proofs,
                     plan_source(plan, kernel),
                     .classes = json_array(),
                     .places = places,
                     .awaited = awaited};
    find_rows(&scorer, rows);

    Budget budget = budget_for_seconds((double)TIMEOUTS_FOR_MUTANTS * decider->options->timeout);
    Prover prover = decider_prover(decider, kernel, plan->operation->name, &budget);
    Mutants mutants = mutants_of(kernel, prover.specification, plan->operation, MAX_MUTANTS);
    scorer.mutants = mutants_json(mutants);
    scorer.mutation = (Mutation){&prover,    scorer.source, plan->operation, mutants,
                                 take_proof, &scorer,       show_progress};
    scorer.hardening = mutation_harden(&scorer.mutation, plan->partition, rows_view(rows));
    if (decider->options->harden) {
        enter_added_rows(&scorer);
    }
    enter_fates(&scorer);
    return json_pack("{so sI so so}", "mutants", scorer.mutants, "possible_mutants",
                     (json_int_t)mutants.possible, "scores", scores_json(&scorer, rows->len),
                     "classes", scorer.classes);
}

json_t *mutants_failure(const char *reason)
{
    return json_pack("{s[] s[] so}", "mutants", "scores", "mutation_failure", json_of_text(reason));
}

/* The job's first rows are the class's own, unless a clock has stopped one of the two searches.
 * Even then the rows that are shown must be those that were scored. */
static void merge_class(json_t *class, const json_t *scored)
{
    if (json_length(scored, "data") > 0) {
        json_object_set(class, "data", json_object_get(scored, "data"));
        json_object_set(class, "rows", json_object_get(scored, "rows"));
        json_object_del(class, "reason");
        class_set_fate(class, FATE_FEASIBLE);
    }
}

void mutants_merge(json_t *result, json_t *answer)
{
    const json_t *scored = json_object_get(answer, "classes");
    for (size_t i = 0; i < json_array_size(scored); i++) {
        merge_class(json_array_get(json_object_get(result, "classes"), i),
                    json_array_get(scored, i));
    }
    json_object_update_missing(result, answer);
}
