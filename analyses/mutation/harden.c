/* The fate of each mutant, and the rows that are added to kill those that survive. */
#include "analyses/mutation/private.h"

enum { MAX_MERGES = 3, STEPS_FOR_A_MUTANT = 2000000 };

/* A row that hardening adds. */
typedef struct {
    const Row *row;
    const TestClass *class;
    const Term *demand; /* what it was found for */
} Addition;

typedef struct {
    const Mutation *mutation;
    const Partition *partition;
    Kernel *kernel;
    Rows rows; /* those that there were */
    MutantFate *fates;
    GArray *additions;
} Hardener;

bool class_is_tested(const TestClass *class)
{
    return class->role == CLASS_VALID && !class->emptiness;
}

static bool is_proof(Data data)
{
    return data.status == DATA_INFEASIBLE || data.status == DATA_EXCLUDED;
}

static const char *claim_name(const Hardener *hardener, Kernel *kernel, size_t mutant,
                              const char *claim)
{
    g_autofree char *name =
        g_strdup_printf("%s/mutant.%zu/%s", hardener->mutation->operation->name, mutant + 1, claim);
    return kernel_name(kernel, name);
}

/* Most searches fail, so each is made in a scratch store, and repeated if it finds a row. */
static Data search_and_keep(const Hardener *hardener, const Term *demand, uint64_t steps)
{
    const Mutation *mutation = hardener->mutation;
    const char *name = mutation->operation->name;
    Kernel *scratch = mutation_scratch(mutation);
    DataStatus status = mutation_search(mutation, scratch, name, demand, steps).status;
    kernel_free(scratch);
    return status == DATA_FOUND ? mutation_search(mutation, hardener->kernel, name, demand, steps)
                                : (Data){.status = status};
}

static const TestClass *class_of(const Hardener *hardener, const Row *row)
{
    Kernel *scratch = mutation_scratch(hardener->mutation);
    TestClasses leaves = hardener->partition->leaves;
    const TestClass *class = NULL;
    for (size_t i = 0; !class && i < leaves.count; i++) {
        Budget budget = budget_for_steps(STEPS_FOR_A_GLANCE);
        g_auto(Situation) outcome = row_outcome(scratch, row, &budget);
        if (class_is_tested(leaves.items[i]) &&
            situation_affirms(&outcome, leaves.items[i]->summary)) {
            class = leaves.items[i];
        }
    }
    kernel_free(scratch);
    return class;
}

/* Puts `addition`, whose row is in no class that evaluation can tell, in one by asking each in
 * turn. Otherwise it gives the fate of the mutant, as far as this demand goes. */
static MutantStatus find_in_classes(const Hardener *hardener, Addition *addition, uint64_t steps)
{
    TestClasses leaves = hardener->partition->leaves;
    MutantStatus fate = MUTANT_SHELTERED;
    for (size_t i = 0; i < leaves.count; i++) {
        if (!class_is_tested(leaves.items[i])) {
            continue;
        }
        const Term *demand =
            term_binary(hardener->kernel, TERM_AND, leaves.items[i]->summary, addition->demand);
        Data data = search_and_keep(hardener, demand, steps);
        if (data.status == DATA_FOUND) {
            *addition = (Addition){data.rows.items[0], leaves.items[i], demand};
            return MUTANT_HARDENED;
        }
        fate = is_proof(data) ? fate : MUTANT_UNKNOWN;
    }
    return fate;
}

static bool kills(const Hardener *hardener, const Row *row, size_t mutant)
{
    const Mutation *mutation = hardener->mutation;
    return mutation_killer(mutation, &mutation->mutants.items[mutant], (Rows){&row, 1});
}

/* Hands the victims of `old` over to `rows`, if those kill them all. */
static bool hand_over(Hardener *hardener, const Row *old, Rows rows)
{
    const Mutation *mutation = hardener->mutation;
    size_t count = mutation->mutants.count;
    g_autofree const Row **heirs = g_new0(const Row *, count);
    for (size_t i = 0; i < count; i++) {
        if (hardener->fates[i].killer == old) {
            heirs[i] = mutation_killer(mutation, &mutation->mutants.items[i], rows);
            if (!heirs[i]) {
                return false;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        hardener->fates[i].killer = heirs[i] ? heirs[i] : hardener->fates[i].killer;
    }
    return true;
}

/* Replaces one of the latest additions by a row that meets `demand` too and kills `mutant`, and
 * gives that row; or NULL. */
static const Row *merge(Hardener *hardener, size_t mutant, const Term *demand)
{
    GArray *additions = hardener->additions;
    for (guint i = 0; i < MIN(additions->len, MAX_MERGES); i++) {
        Addition *old = &g_array_index(additions, Addition, additions->len - 1 - i);
        const Term *both = term_binary(hardener->kernel, TERM_AND, old->demand, demand);
        Data data = search_and_keep(hardener, both, STEPS_FOR_A_GLANCE);
        const Row *row = data.status == DATA_FOUND ? data.rows.items[0] : NULL;
        const TestClass *class = row ? class_of(hardener, row) : NULL;
        if (class && kills(hardener, row, mutant) && hand_over(hardener, old->row, data.rows)) {
            *old = (Addition){row, class, both};
            return row;
        }
    }
    return NULL;
}

/* A search can show that a row kills where evaluation could not, and so find one that is there
 * already. This gives the fate by that one, which is unknown if there is none. */
static MutantFate fate_by_twin(const Hardener *hardener, const Row *row)
{
    for (size_t i = 0; i < hardener->rows.count; i++) {
        if (rows_coincide(hardener->kernel, row, hardener->rows.items[i])) {
            return (MutantFate){MUTANT_KILLED, hardener->rows.items[i]};
        }
    }
    for (guint i = 0; i < hardener->additions->len; i++) {
        const Row *added = g_array_index(hardener->additions, Addition, i).row;
        if (rows_coincide(hardener->kernel, row, added)) {
            return (MutantFate){MUTANT_HARDENED, added};
        }
    }
    return (MutantFate){MUTANT_UNKNOWN, NULL};
}

/* Adds a row that meets `demand`, which some row is known to. Unless `is_fatal`, that need not be
 * enough to kill the mutant. */
static MutantFate add_row(Hardener *hardener, size_t mutant, const Term *demand, bool is_fatal,
                          uint64_t steps)
{
    const Row *merged = merge(hardener, mutant, demand);
    if (merged) {
        return (MutantFate){MUTANT_HARDENED, merged};
    }
    const Mutation *mutation = hardener->mutation;
    Data data =
        mutation_search(mutation, hardener->kernel, mutation->operation->name, demand, steps);
    if (data.status != DATA_FOUND) {
        return (MutantFate){MUTANT_UNKNOWN, NULL};
    }
    Addition addition = {data.rows.items[0], class_of(hardener, data.rows.items[0]), demand};
    MutantStatus kind =
        addition.class ? MUTANT_HARDENED : find_in_classes(hardener, &addition, steps);
    if (kind != MUTANT_HARDENED) {
        return (MutantFate){kind, NULL};
    }
    if (!is_fatal && !kills(hardener, addition.row, mutant)) {
        return (MutantFate){MUTANT_UNKNOWN, NULL};
    }
    MutantFate fate = fate_by_twin(hardener, addition.row);
    if (fate.killer) {
        return fate;
    }
    g_array_append_val(hardener->additions, addition);
    return (MutantFate){MUTANT_HARDENED, addition.row};
}

/* What searches make of a mutant's symptoms. */
typedef struct {
    DataStatus errs;
    DataStatus misses;
    DataStatus refuses;
} Diagnosis;

/* A mutant that misses no result refuses nowhere. One search that finds a row is enough. */
static Diagnosis diagnose(const Hardener *hardener, size_t mutant, Symptoms symptoms,
                          uint64_t steps)
{
    const Mutation *mutation = hardener->mutation;
    Kernel *scratch = mutation_scratch(mutation);
    const char *correct = claim_name(hardener, scratch, mutant, "correct");
    const char *applicable = claim_name(hardener, scratch, mutant, "applicable");
    Data errs = mutation_search(mutation, scratch, correct, symptoms.errs, steps);
    Data misses = {0};
    if (errs.status != DATA_FOUND) {
        misses =
            mutation_search(mutation, scratch, claim_name(hardener, scratch, mutant, "permissive"),
                            symptoms.misses, steps);
    }
    Data refuses = misses;
    if (errs.status != DATA_FOUND && !is_proof(misses)) {
        refuses = mutation_search(mutation, scratch, applicable, symptoms.refuses, steps);
    }
    if (errs.status == DATA_INFEASIBLE && refuses.status == DATA_INFEASIBLE && mutation->on_proof) {
        mutation->on_proof(mutation->context, mutant, scratch, errs);
        mutation->on_proof(mutation->context, mutant, scratch, refuses);
    }
    kernel_free(scratch);
    return (Diagnosis){errs.status, misses.status, refuses.status};
}

/* The fate, as far as one symptom goes. */
static MutantFate pursue(Hardener *hardener, size_t mutant, DataStatus status, const Term *symptom,
                         uint64_t steps)
{
    if (status == DATA_FOUND) {
        return add_row(hardener, mutant, symptom, true, steps);
    }
    return (MutantFate){status == DATA_UNKNOWN ? MUTANT_UNKNOWN : MUTANT_SHELTERED, NULL};
}

static MutantFate decide(Hardener *hardener, size_t mutant, uint64_t steps)
{
    const Mutation *mutation = hardener->mutation;
    Symptoms symptoms =
        symptoms_of(hardener->kernel, mutation->operation, &mutation->mutants.items[mutant]);
    Diagnosis diagnosis = diagnose(hardener, mutant, symptoms, steps);
    if (diagnosis.errs == DATA_INFEASIBLE && diagnosis.refuses == DATA_INFEASIBLE) {
        return (MutantFate){MUTANT_EQUIVALENT, NULL};
    }
    MutantFate erring = pursue(hardener, mutant, diagnosis.errs, symptoms.errs, steps);
    if (erring.killer) {
        return erring;
    }
    if (diagnosis.errs == DATA_FOUND) {
        diagnosis.refuses = search_and_keep(hardener, symptoms.refuses, steps).status;
    }
    MutantFate refusing = pursue(hardener, mutant, diagnosis.refuses, symptoms.refuses, steps);
    if (refusing.status == MUTANT_UNKNOWN && diagnosis.misses == DATA_FOUND) {
        refusing = add_row(hardener, mutant, symptoms.misses, false, steps);
    }
    return refusing.killer || erring.status == MUTANT_SHELTERED ? refusing : erring;
}

/* The added rows, but for the one at `except`. For g_ptr_array_unref. */
static GPtrArray *added_rows(const Hardener *hardener, guint except)
{
    GPtrArray *rows = g_ptr_array_new();
    for (guint i = 0; i < hardener->additions->len; i++) {
        if (i != except) {
            g_ptr_array_add(rows, (void *)g_array_index(hardener->additions, Addition, i).row);
        }
    }
    return rows;
}

static size_t count_undecided(const Hardener *hardener)
{
    size_t count = 0;
    for (size_t i = 0; i < hardener->mutation->mutants.count; i++) {
        count += hardener->fates[i].status == MUTANT_UNKNOWN;
    }
    return count;
}

static void tell_progress(const Hardener *hardener)
{
    const Mutation *mutation = hardener->mutation;
    if (mutation->on_progress) {
        mutation->on_progress(mutation->context,
                              mutation->mutants.count - count_undecided(hardener));
    }
}

/* Gives each undecided mutant up to `steps` a search, and with none just tries the added rows. */
static void play_round(Hardener *hardener, uint64_t steps)
{
    const Mutation *mutation = hardener->mutation;
    for (size_t i = 0; i < mutation->mutants.count; i++) {
        if (hardener->fates[i].status != MUTANT_UNKNOWN) {
            continue;
        }
        g_autoptr(GPtrArray) added = added_rows(hardener, G_MAXUINT);
        const Row *killer =
            mutation_killer(mutation, &mutation->mutants.items[i], rows_view(added));
        if (killer) {
            hardener->fates[i] = (MutantFate){MUTANT_HARDENED, killer};
        } else if (steps > 0) {
            hardener->fates[i] = decide(hardener, i, steps);
        }
        tell_progress(hardener);
    }
}

static void drop_needless(Hardener *hardener)
{
    for (guint i = 0; i < hardener->additions->len;) {
        g_autoptr(GPtrArray) others = added_rows(hardener, i);
        const Row *row = g_array_index(hardener->additions, Addition, i).row;
        if (hand_over(hardener, row, rows_view(others))) {
            g_array_remove_index(hardener->additions, i);
        } else {
            i++;
        }
    }
}

static Hardening conclude(const Hardener *hardener)
{
    size_t count = hardener->additions->len;
    const Row **rows = kernel_allocate(hardener->kernel, count, sizeof *rows);
    const TestClass **classes = kernel_allocate(hardener->kernel, count, sizeof *classes);
    for (size_t i = 0; i < count; i++) {
        rows[i] = g_array_index(hardener->additions, Addition, i).row;
        classes[i] = g_array_index(hardener->additions, Addition, i).class;
    }
    return (Hardening){hardener->fates, {rows, count}, {classes, count}};
}

Hardening mutation_harden(const Mutation *mutation, const Partition *partition, Rows rows)
{
    Kernel *kernel = mutation->prover->kernel;
    g_autoptr(GArray) additions = g_array_new(FALSE, FALSE, sizeof(Addition));
    MutantFate *fates = kernel_allocate(kernel, mutation->mutants.count, sizeof *fates);
    Hardener hardener = {mutation, partition, kernel, rows, fates, additions};
    for (size_t i = 0; i < mutation->mutants.count; i++) {
        fates[i].killer = mutation_killer(mutation, &mutation->mutants.items[i], rows);
        fates[i].status = fates[i].killer ? MUTANT_KILLED : MUTANT_UNKNOWN;
        tell_progress(&hardener);
    }
    /* The easy mutants go first, since their rows often kill the hard ones. The hard ones then
     * share most of what is left, for three searches each. */
    play_round(&hardener, STEPS_FOR_A_GLANCE);
    uint64_t share = mutation->prover->budget->steps / (4 * count_undecided(&hardener) + 1);
    play_round(&hardener, share > STEPS_FOR_A_GLANCE ? MIN(share, STEPS_FOR_A_MUTANT) : 0);
    play_round(&hardener, 0);
    drop_needless(&hardener);
    return conclude(&hardener);
}
