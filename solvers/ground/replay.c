#include "solvers/ground/replay.h"

#include "solvers/derive.h"
#include "solvers/ground/equality.h"

enum { TICKS_PER_RULE = 48, TICKS_PER_LITERAL = 4 };

/* The theorem of a clause has some of its literals, and `context`: antecedents of facts, and denied
 * literals. */
typedef struct {
    const Clause *clause; /* NULL unless the refutation needs it */
    const Theorem *theorem;
    Sequent context;
} Proved;

typedef struct {
    const Ground *ground;
    Workspace *workspace;
    Kernel *kernel;
    Proved *proved;        /* by clause */
    GHashTable *flattened; /* literal_key → what prove_flattening gave */
    GArray *literals;      /* of the sequent being built */
    GPtrArray *hints;
} Replay;

static Sequent built_sequent(const Replay *replay)
{
    return (Sequent){(const Literal *)replay->literals->data, replay->literals->len};
}

static void start_sequent(Replay *replay, const Clause *clause)
{
    g_array_set_size(replay->literals, clause->count);
    for (size_t i = 0; i < clause->count; i++) {
        g_array_index(replay->literals, Literal, i) =
            ground_literal(replay->ground, clause->literals[i]);
    }
}

/* The sequent being built, from the hints. */
static const Theorem *resolve(Replay *replay)
{
    Theorems hints = {(const Theorem *const *)replay->hints->pdata, replay->hints->len};
    for (size_t i = 0; i < hints.count && hints.items[i]; i++) {
        workspace_tick(replay->workspace,
                       TICKS_PER_LITERAL * theorem_sequent(hints.items[i]).count);
    }
    const Theorem *theorem = rule_resolve(replay->kernel, built_sequent(replay), hints);
    g_ptr_array_set_size(replay->hints, 0);
    return theorem;
}

static bool is_disjunction(Literal literal)
{
    Cases cases;
    return literal.formula && connective_cases(literal, &cases) && cases.count == 1;
}

/* The sequent of the opposite of `literal`, and its disjuncts. */
static const Theorem *prove_flattening(Replay *replay, Literal literal)
{
    const Theorem *theorem = g_hash_table_lookup(replay->flattened, literal_key(literal));
    if (theorem || !workspace_tick(replay->workspace, TICKS_PER_RULE)) {
        return theorem;
    }
    Cases cases;
    if (connective_cases(literal, &cases) && cases.count == 1) {
        const Theorem *premises[G_N_ELEMENTS(cases.cases[0].items)];
        for (size_t i = 0; i < cases.cases[0].count; i++) {
            premises[i] = prove_flattening(replay, cases.cases[0].items[i]);
        }
        theorem = rule_connective(replay->kernel, opposite(literal),
                                  (Theorems){premises, cases.cases[0].count});
    } else {
        theorem = rule_assume(replay->kernel, literal.formula);
    }
    g_hash_table_insert(replay->flattened, literal_key(literal), (gpointer)theorem);
    return theorem;
}

/* `theorem` with the disjuncts of `literal` in its place. */
static const Theorem *flatten(Replay *replay, const Theorem *theorem, Literal literal)
{
    if (!is_disjunction(literal)) {
        return theorem;
    }
    return derive_cut_literal(replay->kernel, literal, theorem, prove_flattening(replay, literal));
}

static const Theorem *prove_whole(Replay *replay, const Theorem *theorem)
{
    Sequent sequent = theorem ? theorem_sequent(theorem) : (Sequent){0};
    for (size_t i = 0; i < sequent.count; i++) {
        theorem = flatten(replay, theorem, sequent.items[i]);
    }
    return theorem;
}

static Sequent antecedents_of(Replay *replay, const Theorem *theorem)
{
    Sequent sequent = theorem_sequent(theorem);
    Literal *items = workspace_allocate(replay->workspace, sequent.count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < sequent.count; i++) {
        if (sequent.items[i].side == ANTECEDENT) {
            items[count++] = sequent.items[i];
        }
    }
    return (Sequent){items, count};
}

static const Theorem *prove_instance(Replay *replay, Proved *proved)
{
    const Source *source = proved->clause->source;
    const Theorem *theorem = source->instance.fact;
    proved->context = antecedents_of(replay, theorem);
    if (source->instance.values.count > 0) {
        theorem = rule_specialise(replay->kernel, theorem, source->instance.values);
    }
    return flatten(replay, theorem, consequent(theorem_formula(theorem)));
}

static const Theorem *prove_definition(Replay *replay, const Source *source)
{
    Cases cases;
    connective_cases(source->definition.literal, &cases);
    Sequent parts = case_literals(&cases, source->definition.index);
    const Theorem *proofs[G_N_ELEMENTS(cases.cases[0].items)] = {NULL};
    for (size_t i = 0; i < parts.count; i++) {
        proofs[i] = prove_flattening(replay, parts.items[i]);
    }
    workspace_tick(replay->workspace, TICKS_PER_RULE);
    return derive_case(replay->kernel, source->definition.literal, parts, proofs);
}

/* The clause's first two literals may have moved, so its predicates are found by their terms. */
static const Theorem *prove_congruence(Replay *replay, const Source *source)
{
    Sequent clause = built_sequent(replay);
    const Term *left = source->equal.left;
    const Theorem *equation = equality_prove(replay->workspace, clause, left, source->equal.right);
    workspace_tick(replay->workspace, 3 * (uint64_t)TICKS_PER_RULE * clause.count);
    if (source->kind == SOURCE_CLASH) {
        return equality_refute(replay->kernel, equation);
    }
    if (left->type->kind != TYPE_FORMULA) {
        return equation;
    }
    Literal replaced = consequent(left);
    for (size_t i = 0; i < clause.count; i++) {
        if (clause.items[i].formula == left) {
            replaced = opposite(clause.items[i]);
        }
    }
    return rule_replace(replay->kernel, rule_assume(replay->kernel, left), replaced, equation);
}

static const Theorem *prove_farkas(Replay *replay, const Clause *clause)
{
    g_autofree const Term **weights = g_new(const Term *, clause->count);
    for (size_t i = 0; i < clause->count; i++) {
        Weighted weighted = clause->source->weighted[i];
        const Type *type = fraction_is_integer(weighted.weight) ? type_integer(replay->kernel)
                                                                : type_real(replay->kernel);
        weights[i] = fraction_term(replay->kernel, type, weighted.weight);
        g_array_index(replay->literals, Literal, i) =
            ground_literal(replay->ground, weighted.literal);
    }
    workspace_tick(replay->workspace, 4 * (uint64_t)TICKS_PER_RULE * clause->count);
    return rule_farkas(replay->kernel, built_sequent(replay), (Terms){weights, clause->count});
}

static const Theorem *prove_given(Replay *replay, Proved *proved)
{
    const Source *source = proved->clause->source;
    switch (source->kind) {
    case SOURCE_INSTANCE:
        return prove_instance(replay, proved);
    case SOURCE_THEOREM:
        return prove_whole(replay, source->theorem);
    case SOURCE_DENIAL:
        proved->context = (Sequent){&source->denied, 1};
        return prove_flattening(replay, opposite(source->denied));
    case SOURCE_DEFINITION:
        return prove_definition(replay, source);
    case SOURCE_ETA:
        return derive_eta(replay->kernel, source->equation);
    case SOURCE_ANTISYMMETRY:
        return prove_whole(replay, rule_specify(replay->kernel, source->equation));
    case SOURCE_CONGRUENCE:
    case SOURCE_CLASH:
        return prove_congruence(replay, source);
    case SOURCE_FARKAS:
        return prove_farkas(replay, proved->clause);
    }
    return NULL;
}

/* Adds to the sequent being built those of `context` that it lacks from `start` on. */
static void add_context(Replay *replay, size_t start, Sequent context)
{
    for (size_t i = 0; i < context.count; i++) {
        Sequent sequent = built_sequent(replay);
        size_t place = start;
        while (place < sequent.count && !literal_equal(sequent.items[place], context.items[i])) {
            place++;
        }
        if (place == sequent.count) {
            g_array_append_val(replay->literals, context.items[i]);
        }
        workspace_tick(replay->workspace, 1 + (place - start) / 16);
    }
}

static const Theorem *prove_derived(Replay *replay, Proved *proved)
{
    const Clause *clause = proved->clause;
    for (size_t i = 0; i < clause->hint_count; i++) {
        const Proved *hint = &replay->proved[clause->hints[i]->id];
        g_ptr_array_add(replay->hints, (gpointer)hint->theorem);
        add_context(replay, clause->count, hint->context);
    }
    Sequent sequent = built_sequent(replay);
    size_t count = sequent.count - clause->count;
    if (count > 0) {
        proved->context = (Sequent){workspace_copy(replay->workspace, sequent.items + clause->count,
                                                   count, sizeof(Literal)),
                                    count};
    }
    return resolve(replay);
}

static bool prove_needed(Replay *replay, size_t count)
{
    for (size_t id = 0; id < count; id++) {
        Proved *proved = &replay->proved[id];
        if (!proved->clause) {
            continue;
        }
        start_sequent(replay, proved->clause);
        proved->theorem =
            proved->clause->source ? prove_given(replay, proved) : prove_derived(replay, proved);
        if (!proved->theorem || !workspace_tick(replay->workspace, TICKS_PER_RULE)) {
            return false;
        }
    }
    return true;
}

const Theorem *replay_refutation(const Ground *ground, const Clause *empty)
{
    size_t count = (size_t)empty->id + 1;
    Proved *proved = workspace_allocate(ground->workspace, count, sizeof *proved);
    proved[empty->id].clause = empty;
    for (size_t id = count; id-- > 0;) {
        for (size_t i = 0; proved[id].clause && i < proved[id].clause->hint_count; i++) {
            const Clause *hint = proved[id].clause->hints[i];
            proved[hint->id].clause = hint;
        }
    }
    g_autoptr(GHashTable) flattened = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) literals = g_array_new(FALSE, FALSE, sizeof(Literal));
    g_autoptr(GPtrArray) hints = g_ptr_array_new();
    Replay replay = {
        ground, ground->workspace, ground->workspace->kernel, proved, flattened, literals, hints};
    return prove_needed(&replay, count) ? proved[empty->id].theorem : NULL;
}
