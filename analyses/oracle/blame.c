#include "analyses/oracle/blame.h"

#include "analyses/subject.h"
#include "evaluator/set.h"
#include "machine/variables.h"

/* Past these a conjunct is left whole. */
enum { MAX_SUSPECTS = 20000, MAX_NESTING = 100 };

/* A term to show the value of or, for an equation, a variable and what it equals. */
typedef struct {
    const Term *term;
    Routine *value;
    size_t input; /* of an equation's variable */
} Probe;

/* The cases of an operation share many conjuncts, such as its declarations. */
typedef struct {
    Routine *routine;
    uint64_t epoch; /* in which `truth` was found */
    Truth truth;
} Memo;

/* A conjunct. A clause is a GArray of them. */
typedef struct {
    Conjunct conjunct;
    Place place;
    Memo *memo;
    bool is_guard;
    GArray *shown;     /* of Probe */
    GArray *equations; /* of Probe */

    /* Clauses, of which one must hold: the disjuncts, the body of an existential, or the
     * consequent of an implication, which counts only if `condition` is true. */
    GPtrArray *cases;
    Routine *condition;

    /* Of a universal conjunct: its variables, and values for which its body is false. */
    Terms variables;
    Routine *instance;
} Suspect;

struct Suspects {
    Slate *slate;
    const Specification *specification;
    const Operation *operation;
    Terms before;
    GPtrArray *taken; /* the variables in scope, while building */
    size_t count;
    GArray *clause;

    GHashTable *memos;    /* by formula */
    uint64_t epoch;       /* goes up whenever an input changes */
    GArray *forced;       /* the numbers of the inputs that equations have set */
    GArray *observations; /* that the misses of this run refer to */
};

/* Taking apart. */

static void clear_suspect(void *item)
{
    Suspect *suspect = item;
    g_array_unref(suspect->shown);
    g_array_unref(suspect->equations);
    g_ptr_array_unref(suspect->cases);
}

static void free_clause(void *clause)
{
    g_array_unref(clause);
}

static void add_probe(Suspects *suspects, GArray *probes, const Term *term, const Term *value)
{
    Probe probe = {term, .value = evaluator_compile(suspects->slate->evaluator, value)};
    if (term->kind == TERM_VARIABLE) {
        probe.input = slate_input(suspects->slate, term);
    }
    g_array_append_val(probes, probe);
}

static void add_shown(Suspects *suspects, Suspect *suspect)
{
    Kernel *kernel = suspects->slate->kernel;
    Terms formula = {&suspect->conjunct.formula, 1};
    Terms variables = term_variables(kernel, formula);
    suspect->is_guard = !variables_first_outside(variables, suspects->before);
    Terms shown =
        terms_append(kernel, variables, reach_constants(kernel, theory_reach(kernel, formula)));
    for (size_t i = 0; i < shown.count; i++) {
        add_probe(suspects, suspect->shown, shown.items[i], shown.items[i]);
    }
}

static void add_equations(Suspects *suspects, Suspect *suspect, const Term *side, const Term *other)
{
    if (side->kind == TERM_TUPLE) {
        for (size_t i = 0; i < side->count; i++) {
            add_equations(suspects, suspect, side->operands[i],
                          term_select(suspects->slate->kernel, other, i));
        }
    } else if (side->kind == TERM_VARIABLE && other && !term_occurs(side, other)) {
        add_probe(suspects, suspect->equations, side, other);
    }
}

static Conjunct open_quantifier(Suspects *suspects, Conjunct quantifier)
{
    return conjunct_open(suspects->slate->kernel, suspects->specification, quantifier,
                         suspects->taken);
}

static void add_instance(Suspects *suspects, Suspect *suspect)
{
    Kernel *kernel = suspects->slate->kernel;
    size_t first = suspects->taken->len;
    Conjunct body = suspect->conjunct;
    while (body.formula && body.written && body.formula->kind == TERM_FORALL) {
        body = open_quantifier(suspects, body);
    }
    size_t count = suspects->taken->len - first;
    suspect->variables =
        (Terms){kernel_copy(kernel, suspects->taken->pdata + first, count, sizeof(Term *)), count};
    suspect->instance = evaluator_compile_example(suspects->slate->evaluator, suspect->variables,
                                                  term_unary(kernel, TERM_NOT, body.formula));
}

static GArray *clause_new(Suspects *suspects, Conjunct whole, unsigned nesting);

static GArray *split(const Suspects *suspects, Conjunct whole, TermKind kind)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Conjunct));
    conjunct_split(suspects->slate->kernel, suspects->specification, whole, kind, parts);
    return parts;
}

static void add_cases(Suspects *suspects, Suspect *suspect, unsigned nesting)
{
    Conjunct whole = suspect->conjunct;
    if (whole.formula->kind == TERM_OR) {
        g_autoptr(GArray) cases = split(suspects, whole, TERM_OR);
        for (guint i = 0; i < cases->len; i++) {
            g_ptr_array_add(suspect->cases,
                            clause_new(suspects, g_array_index(cases, Conjunct, i), nesting));
        }
    } else if (whole.formula->kind == TERM_EXISTS) {
        g_ptr_array_add(suspect->cases,
                        clause_new(suspects, open_quantifier(suspects, whole), nesting));
    } else if (whole.formula->kind == TERM_IMPLIES) {
        suspect->condition =
            evaluator_compile(suspects->slate->evaluator, whole.formula->operands[0]);
        g_ptr_array_add(suspect->cases, clause_new(suspects, conjunct_operand(whole, 1), nesting));
    }
}

static Memo *memo_of(Suspects *suspects, const Term *formula)
{
    Memo *memo = g_hash_table_lookup(suspects->memos, formula);
    if (!memo) {
        memo = g_new0(Memo, 1);
        memo->routine = evaluator_compile(suspects->slate->evaluator, formula);
        g_hash_table_insert(suspects->memos, (void *)formula, memo);
    }
    return memo;
}

static Suspect suspect_new(Suspects *suspects, Conjunct conjunct, unsigned nesting)
{
    const Term *formula = conjunct.formula;
    Suspect suspect = {
        .conjunct = conjunct,
        .place = conjunct.origin ? conjunct.origin->place
                                 : subject_place(suspects->slate->kernel, suspects->specification,
                                                 suspects->operation, formula),
        .memo = memo_of(suspects, formula),
        .shown = g_array_new(FALSE, FALSE, sizeof(Probe)),
        .equations = g_array_new(FALSE, FALSE, sizeof(Probe)),
        .cases = g_ptr_array_new_with_free_func(free_clause),
    };
    add_shown(suspects, &suspect);
    guint scope = suspects->taken->len;
    if (formula->kind == TERM_EQUAL) {
        add_equations(suspects, &suspect, formula->operands[0], formula->operands[1]);
        add_equations(suspects, &suspect, formula->operands[1], formula->operands[0]);
    } else if (formula->kind == TERM_FORALL) {
        add_instance(suspects, &suspect);
    } else if (nesting < MAX_NESTING && suspects->count < MAX_SUSPECTS) {
        add_cases(suspects, &suspect, nesting + 1);
    }
    g_ptr_array_set_size(suspects->taken, (int)scope);
    suspects->count++;
    return suspect;
}

static GArray *clause_new(Suspects *suspects, Conjunct whole, unsigned nesting)
{
    GArray *clause = g_array_new(FALSE, FALSE, sizeof(Suspect));
    g_array_set_clear_func(clause, clear_suspect);
    g_autoptr(GArray) parts = split(suspects, whole, TERM_AND);
    for (guint i = 0; i < parts->len; i++) {
        Suspect suspect = suspect_new(suspects, g_array_index(parts, Conjunct, i), nesting);
        g_array_append_val(clause, suspect);
    }
    return clause;
}

Suspects *suspects_new(Slate *slate, const Hearing *hearing, Conjunct whole, Terms before)
{
    Terms variables = term_variables(slate->kernel, (Terms){&whole.formula, whole.formula ? 1 : 0});
    g_autoptr(GPtrArray) taken =
        terms_array(variables_union(slate->kernel, variables, slate->columns));
    Suspects *suspects = g_new(Suspects, 1);
    *suspects = (Suspects){
        .slate = slate,
        .specification = hearing->prover.specification,
        .operation = hearing->operation,
        .before = before,
        .taken = taken,
        .memos = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .forced = g_array_new(FALSE, FALSE, sizeof(size_t)),
        .observations = g_array_new(FALSE, FALSE, sizeof(Observation)),
    };
    suspects->clause = clause_new(suspects, whole, 0);
    suspects->taken = NULL;
    return suspects;
}

void suspects_free(Suspects *suspects)
{
    g_array_unref(suspects->clause);
    g_hash_table_unref(suspects->memos);
    g_array_unref(suspects->forced);
    g_array_unref(suspects->observations);
    g_free(suspects);
}

/* Searching. */

/* How a clause is false. */
typedef struct {
    const Suspect *culprit; /* NULL if it is not known to be */

    /* Places among the observations: the culprit's values, and then what it expects. */
    bool observed;
    guint values;
    guint expected;
    guint end;

    unsigned guards; /* how many are false */
    unsigned conjuncts;
} Miss;

/* A clause, and those that it is a case within. */
typedef struct Scope Scope;

struct Scope {
    const GArray *clause;
    const Scope *outer;
};

static Truth test(Suspects *suspects, const Suspect *suspect)
{
    Memo *memo = suspect->memo;
    if (memo->epoch != suspects->epoch) {
        memo->epoch = suspects->epoch;
        memo->truth = slate_test(suspects->slate, memo->routine);
    }
    return memo->truth;
}

static void observe(Suspects *suspects, const Term *term, Value value)
{
    if (!value_is_stuck(value)) {
        Observation observation = {term, .value = value};
        g_array_append_val(suspects->observations, observation);
    }
}

static void observe_expected(Suspects *suspects, const Suspect *suspect)
{
    Slate *slate = suspects->slate;
    for (guint i = 0; i < suspect->equations->len; i++) {
        const Probe *equation = &g_array_index(suspect->equations, Probe, i);
        if (terms_have(suspects->before, equation->term)) {
            continue;
        }
        Value seen = set_list(slate->evaluator, evaluator_input(slate->evaluator, equation->input));
        Value wanted = slate_run(slate, equation->value);
        if (!value_is_stuck(seen) && !value_is_stuck(wanted) && value_compare(seen, wanted) != 0) {
            observe(suspects, equation->term, wanted);
        }
    }
}

static Miss with_observations(Suspects *suspects, Miss miss)
{
    const Suspect *suspect = miss.culprit;
    miss.observed = true;
    miss.values = suspects->observations->len;
    Value instance = suspect->instance ? slate_run(suspects->slate, suspect->instance) : UNKNOWN;
    for (size_t i = 0; i < value_count(instance); i++) {
        observe(suspects, suspect->variables.items[i], value_item(instance, i));
    }
    for (guint i = 0; i < suspect->shown->len; i++) {
        const Probe *probe = &g_array_index(suspect->shown, Probe, i);
        observe(suspects, probe->term, slate_run(suspects->slate, probe->value));
    }
    miss.expected = suspects->observations->len;
    observe_expected(suspects, suspect);
    miss.end = suspects->observations->len;
    return miss;
}

/* Most misses are never reported, so values are read only if they are about to be forgotten. */
static Miss accuse(Suspects *suspects, const Suspect *suspect)
{
    Miss miss = {suspect, .guards = suspect->is_guard, .conjuncts = 1};
    return suspects->forced->len > 0 ? with_observations(suspects, miss) : miss;
}

static bool force(Suspects *suspects, const Probe *equation)
{
    Slate *slate = suspects->slate;
    if (slate_knows(slate, equation->input)) {
        return false;
    }
    Value value = slate_run(slate, equation->value);
    if (value_is_stuck(value)) {
        return false;
    }
    evaluator_set_input(slate->evaluator, equation->input, value);
    g_array_append_val(suspects->forced, equation->input);
    suspects->epoch++;
    return true;
}

/* Gives whether any variable got a value. */
static bool force_equations(Suspects *suspects, const Scope *scope)
{
    bool forced = false;
    for (; scope; scope = scope->outer) {
        for (guint i = 0; i < scope->clause->len; i++) {
            const GArray *equations = g_array_index(scope->clause, Suspect, i).equations;
            for (guint j = 0; j < equations->len; j++) {
                forced |= force(suspects, &g_array_index(equations, Probe, j));
            }
        }
    }
    return forced;
}

static void forget_forced(Suspects *suspects, guint mark)
{
    for (guint i = mark; i < suspects->forced->len; i++) {
        evaluator_set_input(suspects->slate->evaluator, g_array_index(suspects->forced, size_t, i),
                            UNKNOWN);
    }
    if (suspects->forced->len > mark) {
        g_array_set_size(suspects->forced, mark);
        suspects->epoch++;
    }
}

static bool is_nearer(Miss miss, Miss other)
{
    return miss.guards != other.guards ? miss.guards < other.guards
                                       : miss.conjuncts < other.conjuncts;
}

static Miss refute(Suspects *suspects, const Scope *scope);

/* The nearest case, if all are false. */
static Miss refute_cases(Suspects *suspects, const Suspect *suspect, const Scope *outer)
{
    Miss nearest = {0};
    if (suspect->condition && slate_test(suspects->slate, suspect->condition) != TRUTH_TRUE) {
        return nearest;
    }
    for (guint i = 0; i < suspect->cases->len; i++) {
        Miss miss = refute(suspects, &(Scope){suspect->cases->pdata[i], outer});
        if (!miss.culprit) {
            return miss;
        }
        nearest = !nearest.culprit || is_nearer(miss, nearest) ? miss : nearest;
    }
    return nearest;
}

/* Counts the conjuncts that are false as things stand, and blames the first guard among them, or
 * else the first of them. */
static Miss sift(Suspects *suspects, const GArray *clause)
{
    Miss total = {0};
    for (guint i = 0; i < clause->len; i++) {
        const Suspect *suspect = &g_array_index(clause, Suspect, i);
        if (test(suspects, suspect) != TRUTH_FALSE) {
            continue;
        }
        Miss miss = refute_cases(suspects, suspect, NULL);
        miss = miss.culprit ? miss : accuse(suspects, suspect);
        Miss chosen = !total.culprit || (total.guards == 0 && miss.guards > 0) ? miss : total;
        chosen.guards = total.guards + miss.guards;
        chosen.conjuncts = total.conjuncts + miss.conjuncts;
        total = chosen;
    }
    return total;
}

/* A conjunct that the run's own values break is blamed before any that needs forced ones. */
static Miss refute(Suspects *suspects, const Scope *scope)
{
    guint mark = suspects->forced->len;
    Miss miss = sift(suspects, scope->clause);
    while (!miss.culprit && force_equations(suspects, scope)) {
        for (const Scope *outer = scope; !miss.culprit && outer; outer = outer->outer) {
            miss = sift(suspects, outer->clause);
        }
    }
    for (guint i = 0; !miss.culprit && i < scope->clause->len; i++) {
        const Suspect *suspect = &g_array_index(scope->clause, Suspect, i);
        if (suspect->cases->len > 0 && test(suspects, suspect) != TRUTH_TRUE) {
            miss = refute_cases(suspects, suspect, scope);
        }
    }
    forget_forced(suspects, mark);
    return miss;
}

static void force_all(Suspects *suspects, const GArray *clause)
{
    bool forcing = true;
    while (forcing) {
        forcing = force_equations(suspects, &(Scope){.clause = clause});
    }
}

/* In a clause that cannot hold: the one conjunct that is not plainly true, if there is just one. */
static Miss eliminate(Suspects *suspects, const GArray *clause)
{
    guint mark = suspects->forced->len;
    force_all(suspects, clause);
    const Suspect *left = NULL;
    size_t count = 0;
    for (guint i = 0; i < clause->len; i++) {
        if (test(suspects, &g_array_index(clause, Suspect, i)) != TRUTH_TRUE) {
            left = &g_array_index(clause, Suspect, i);
            count++;
        }
    }
    Miss miss = count == 1 ? accuse(suspects, left) : (Miss){0};
    forget_forced(suspects, mark);
    return miss;
}

static Miss find_unspecified(Suspects *suspects, const GArray *clause)
{
    guint mark = suspects->forced->len;
    force_all(suspects, clause);
    Miss miss = {0};
    for (guint i = 0; i < clause->len; i++) {
        const Suspect *suspect = &g_array_index(clause, Suspect, i);
        Truth truth = test(suspects, suspect);
        if (truth == TRUTH_FALSE) {
            miss = (Miss){0};
            break;
        }
        if (miss.culprit || truth != TRUTH_UNSPECIFIED) {
            continue;
        }
        for (guint j = 0; !miss.culprit && j < suspect->cases->len; j++) {
            miss = find_unspecified(suspects, suspect->cases->pdata[j]);
        }
        miss = miss.culprit ? miss : accuse(suspects, suspect);
    }
    forget_forced(suspects, mark);
    return miss;
}

static Observations observations_between(const Suspects *suspects, guint start, guint end)
{
    const Observation *first =
        start < end ? &g_array_index(suspects->observations, Observation, start) : NULL;
    return (Observations){first, end - start};
}

static bool report(Suspects *suspects, Miss miss, Ruling *ruling)
{
    if (!miss.culprit) {
        return false;
    }
    miss = miss.observed ? miss : with_observations(suspects, miss);
    ruling->broken = &miss.culprit->conjunct;
    ruling->place = miss.culprit->place;
    ruling->values = observations_between(suspects, miss.values, miss.expected);
    if (ruling->outcome == RUN_FAIL) {
        ruling->expected = observations_between(suspects, miss.expected, miss.end);
    }
    return true;
}

static void begin(Suspects *suspects)
{
    g_array_set_size(suspects->observations, 0);
    suspects->epoch++;
}

bool suspects_find_false(Suspects *suspects, Ruling *ruling)
{
    begin(suspects);
    return report(suspects, refute(suspects, &(Scope){.clause = suspects->clause}), ruling);
}

bool suspects_explain_false(Suspects *suspects, Ruling *ruling)
{
    return suspects_find_false(suspects, ruling) ||
           report(suspects, eliminate(suspects, suspects->clause), ruling);
}

bool suspects_find_unspecified(Suspects *suspects, Ruling *ruling)
{
    begin(suspects);
    return report(suspects, find_unspecified(suspects, suspects->clause), ruling);
}
