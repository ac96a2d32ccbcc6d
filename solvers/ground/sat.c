#include "solvers/ground/sat.h"

#include "solvers/ground/activity.h"

enum {
    CONFLICTS_PER_RESTART = 64, /* times the Luby sequence */
    FIRST_LEARNT_LIMIT = 2000,
    LEARNT_LIMIT_GROWTH = 300,
    LASTING_GLUE = 2,
    TICKS_PER_ASSIGNMENT = 8,
};

typedef struct {
    Clause *watches[2]; /* of the variable and of its negation */
    Clause *reason;     /* NULL for a decision, and until the theory has explained */
    SatLiteral cause;
    uint32_t level;
    uint32_t position;
    int8_t value; /* a Truth */
    bool phase;
    bool implied; /* by the theory */
    bool seen;
} Variable;

struct Sat {
    Workspace *workspace;
    SatTheory theory;
    GArray *variables;
    Activity activity;
    GArray *trail; /* has room for every variable */
    uint32_t assigned;
    GArray *levels;    /* the place in the trail of each decision */
    size_t propagated; /* how much of the trail the clauses have seen */
    size_t told;       /* and the theory */
    Clause *conflict;
    uint32_t clause_count;

    const Clause *lead; /* or NULL */

    GPtrArray *learnt;
    size_t learnt_limit;
    uint64_t restarts;
    uint64_t conflicts_since_restart;

    /* The analysis of one conflict. */
    GArray *lesson;   /* the literals of the clause to be learnt */
    GArray *resolved; /* the positions of the variables that are resolved away */
};

static Variable *variable_of(const Sat *sat, SatLiteral literal)
{
    return &g_array_index(sat->variables, Variable, sat_variable(literal));
}

static SatLiteral trail_at(const Sat *sat, size_t position)
{
    return g_array_index(sat->trail, SatLiteral, position);
}

static Clause **watches_of(const Sat *sat, SatLiteral literal)
{
    return &variable_of(sat, literal)->watches[literal % 2];
}

Sat *sat_new(Workspace *workspace, SatTheory theory)
{
    Sat *sat = g_new(Sat, 1);
    *sat = (Sat){
        .workspace = workspace,
        .theory = theory,
        .variables = g_array_new(FALSE, TRUE, sizeof(Variable)),
        .activity = activity_new(),
        .trail = g_array_new(FALSE, FALSE, sizeof(SatLiteral)),
        .levels = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .learnt = g_ptr_array_new(),
        .learnt_limit = FIRST_LEARNT_LIMIT,
        .lesson = g_array_new(FALSE, FALSE, sizeof(SatLiteral)),
        .resolved = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
    };
    return sat;
}

void sat_free(Sat *sat)
{
    g_array_unref(sat->variables);
    activity_free(&sat->activity);
    g_array_unref(sat->trail);
    g_array_unref(sat->levels);
    g_ptr_array_unref(sat->learnt);
    g_array_unref(sat->lesson);
    g_array_unref(sat->resolved);
    g_free(sat);
}

uint32_t sat_add_variable(Sat *sat)
{
    uint32_t variable = sat->variables->len;
    g_array_set_size(sat->variables, variable + 1);
    g_array_set_size(sat->trail, variable + 1);
    activity_queue(&sat->activity, variable);
    return variable;
}

void sat_suggest(Sat *sat, SatLiteral literal)
{
    variable_of(sat, literal)->phase = sat_is_positive(literal);
}

void sat_lead(Sat *sat, const Clause *clause)
{
    sat->lead = clause;
}

Truth sat_value(const Sat *sat, SatLiteral literal)
{
    int8_t value = variable_of(sat, literal)->value;
    return (Truth)(sat_is_positive(literal) ? value : -value);
}

uint32_t sat_position(const Sat *sat, uint32_t variable)
{
    return g_array_index(sat->variables, Variable, variable).position;
}

Clause *sat_clause(Sat *sat, SatLiterals literals, const Source *source)
{
    size_t size = sizeof(Clause) + literals.count * sizeof(SatLiteral);
    Clause *clause = workspace_allocate(sat->workspace, 1, size);
    clause->source = source;
    clause->id = sat->clause_count++;
    clause->count = (uint32_t)literals.count;
    for (size_t i = 0; i < literals.count; i++) {
        clause->literals[i] = literals.items[i];
    }
    return clause;
}

/* `clause` without its false literals, when there are no decisions. The reason for a value is then
 * always a unit clause. */
static Clause *strengthen(Sat *sat, const Clause *clause, SatLiterals rest)
{
    const Clause **hints = workspace_allocate(sat->workspace, clause->count + 1, sizeof *hints);
    Clause *derived = sat_clause(sat, rest, NULL);
    for (size_t i = 0; i < clause->count; i++) {
        if (sat_value(sat, clause->literals[i]) == TRUTH_FALSE) {
            hints[derived->hint_count++] = variable_of(sat, clause->literals[i])->reason;
        }
    }
    hints[derived->hint_count++] = clause;
    derived->hints = hints;
    return derived;
}

static void assign(Sat *sat, SatLiteral literal, Clause *reason)
{
    if (sat->levels->len == 0 && reason && reason->count > 1) {
        reason = strengthen(sat, reason, (SatLiterals){&literal, 1});
    }
    Variable *variable = variable_of(sat, literal);
    variable->reason = reason;
    variable->level = sat->levels->len;
    variable->position = sat->assigned;
    variable->phase = sat_is_positive(literal);
    variable->value = variable->phase ? TRUTH_TRUE : TRUTH_FALSE;
    variable->implied = false;
    g_array_index(sat->trail, SatLiteral, sat->assigned++) = literal;
    workspace_tick(sat->workspace, TICKS_PER_ASSIGNMENT);
}

void sat_conflict(Sat *sat, Clause *lemma)
{
    if (!sat->conflict) {
        sat->conflict = lemma;
    }
}

void sat_imply(Sat *sat, SatLiteral literal, SatLiteral cause)
{
    Truth value = sat_value(sat, literal);
    if (value == TRUTH_TRUE || sat->conflict) {
        return;
    }
    if (value == TRUTH_FALSE) {
        sat->conflict = sat->theory.explain(sat->theory.context, literal, cause);
    } else if (sat->levels->len == 0) {
        assign(sat, literal, sat->theory.explain(sat->theory.context, literal, cause));
    } else {
        assign(sat, literal, NULL);
        variable_of(sat, literal)->implied = true;
        variable_of(sat, literal)->cause = cause;
    }
}

static void swap_literals(SatLiteral *literals, size_t first, size_t second)
{
    SatLiteral literal = literals[first];
    literals[first] = literals[second];
    literals[second] = literal;
}

static void watch(Sat *sat, Clause *clause, size_t place)
{
    Clause **watches = watches_of(sat, clause->literals[place]);
    clause->next[place] = *watches;
    *watches = clause;
}

void sat_add_clause(Sat *sat, Clause *clause)
{
    size_t open = 0;
    for (size_t i = 0; i < clause->count; i++) {
        Truth value = sat_value(sat, clause->literals[i]);
        if (value == TRUTH_TRUE) {
            return;
        }
        if (value == TRUTH_UNKNOWN) {
            swap_literals(clause->literals, open++, i);
        }
    }
    if (open == 0) {
        sat_conflict(sat, clause);
    } else if (open == 1) {
        assign(sat, clause->literals[0], clause);
    } else {
        watch(sat, clause, 0);
        watch(sat, clause, 1);
    }
}

/* Moves the watch at `place` to a literal that is not false, if there is one. */
static bool move_watch(Sat *sat, Clause *clause, size_t place)
{
    for (size_t i = 2; i < clause->count; i++) {
        if (sat_value(sat, clause->literals[i]) != TRUTH_FALSE) {
            swap_literals(clause->literals, place, i);
            watch(sat, clause, place);
            return true;
        }
    }
    return false;
}

static void visit_watches(Sat *sat, SatLiteral falsified)
{
    uint64_t ticks = 0;
    Clause **link = watches_of(sat, falsified);
    while (*link && !sat->conflict) {
        Clause *clause = *link;
        size_t place = clause->literals[0] == falsified ? 0 : 1;
        Clause *next = clause->next[place];
        SatLiteral other = clause->literals[1 - place];
        Truth value = sat_value(sat, other);
        ticks += 1 + clause->count / 16;
        if (clause->forgotten || (value != TRUTH_TRUE && move_watch(sat, clause, place))) {
            *link = next;
            continue;
        }
        if (value == TRUTH_FALSE) {
            sat->conflict = clause;
        } else if (value == TRUTH_UNKNOWN) {
            assign(sat, other, clause);
        }
        link = &clause->next[place];
    }
    workspace_tick(sat->workspace, ticks);
}

/* Draws consequences, the cheapest first, until there are no more or there is a conflict. */
static void propagate(Sat *sat)
{
    while (!sat->conflict && !sat->workspace->stopped) {
        if (sat->propagated < sat->assigned) {
            visit_watches(sat, sat_negate(trail_at(sat, sat->propagated++)));
        } else if (sat->told < sat->assigned) {
            sat->theory.assign(sat->theory.context, trail_at(sat, sat->told++));
        } else {
            sat->theory.check(sat->theory.context);
            if (sat->told == sat->assigned) {
                return;
            }
        }
    }
}

static void backtrack(Sat *sat, uint32_t level)
{
    if (level >= sat->levels->len) {
        return;
    }
    uint32_t kept = g_array_index(sat->levels, uint32_t, level);
    while (sat->assigned > kept) {
        SatLiteral literal = trail_at(sat, --sat->assigned);
        variable_of(sat, literal)->value = TRUTH_UNKNOWN;
        activity_queue(&sat->activity, sat_variable(literal));
    }
    sat->levels->len = level;
    sat->propagated = MIN(sat->propagated, kept);
    sat->told = MIN(sat->told, kept);
    sat->theory.pop(sat->theory.context, level);
}

void sat_restart(Sat *sat)
{
    backtrack(sat, 0);
}

static Clause *reason_for(Sat *sat, Variable *variable)
{
    if (variable->implied && !variable->reason) {
        SatLiteral literal = trail_at(sat, variable->position);
        variable->reason = sat->theory.explain(sat->theory.context, literal, variable->cause);
    }
    return variable->reason;
}

/* Takes the literals of `clause` into the analysis, and counts the new ones of the last level. */
static size_t absorb(Sat *sat, const Clause *clause)
{
    size_t latest = 0;
    for (size_t i = 0; i < clause->count; i++) {
        Variable *variable = variable_of(sat, clause->literals[i]);
        if (variable->seen) {
            continue;
        }
        variable->seen = true;
        activity_bump(&sat->activity, sat_variable(clause->literals[i]));
        if (variable->level == 0) {
            g_array_append_val(sat->resolved, variable->position);
        } else if (variable->level == sat->levels->len) {
            latest++;
        } else {
            g_array_append_val(sat->lesson, clause->literals[i]);
        }
    }
    workspace_tick(sat->workspace, 2 * (uint64_t)clause->count);
    return latest;
}

/* Resolves the conflict back to the first unique implication point, which it puts first. */
static void analyse(Sat *sat)
{
    g_array_set_size(sat->lesson, 1);
    g_array_set_size(sat->resolved, 0);
    size_t pending = absorb(sat, sat->conflict);
    for (uint32_t position = sat->assigned - 1;; position--) {
        Variable *variable = variable_of(sat, trail_at(sat, position));
        if (!variable->seen) {
            continue;
        }
        if (--pending == 0) {
            g_array_index(sat->lesson, SatLiteral, 0) = sat_negate(trail_at(sat, position));
            return;
        }
        g_array_append_val(sat->resolved, position);
        pending += absorb(sat, reason_for(sat, variable));
    }
}

static bool follows_from_seen(const Sat *sat, const Clause *reason)
{
    for (size_t i = 0; i < reason->count; i++) {
        const Variable *variable = variable_of(sat, reason->literals[i]);
        if (!variable->seen && variable->level > 0) {
            return false;
        }
    }
    return true;
}

/* Drops each literal that the others imply in one step. */
static void minimise(Sat *sat)
{
    for (guint i = sat->lesson->len; i-- > 1;) {
        Variable *variable = variable_of(sat, g_array_index(sat->lesson, SatLiteral, i));
        const Clause *reason = reason_for(sat, variable);
        if (reason && follows_from_seen(sat, reason)) {
            absorb(sat, reason);
            g_array_append_val(sat->resolved, variable->position);
            g_array_remove_index_fast(sat->lesson, i);
        }
    }
}

static int compare_positions(gconstpointer left, gconstpointer right)
{
    uint32_t first = *(const uint32_t *)left;
    uint32_t second = *(const uint32_t *)right;
    return (first > second) - (first < second);
}

static int compare_latest_first(gconstpointer left, gconstpointer right, gpointer sat)
{
    return compare_positions(&variable_of(sat, *(const SatLiteral *)right)->position,
                             &variable_of(sat, *(const SatLiteral *)left)->position);
}

/* Ends the analysis with its clause, whose latest literals come first. */
static Clause *conclude(Sat *sat)
{
    g_array_sort_with_data(sat->lesson, compare_latest_first, sat);
    g_array_sort(sat->resolved, compare_positions);
    SatLiterals literals = {(const SatLiteral *)sat->lesson->data, sat->lesson->len};
    Clause *clause = sat_clause(sat, literals, NULL);
    uint32_t level = 0;
    for (size_t i = 0; i < literals.count; i++) {
        Variable *variable = variable_of(sat, literals.items[i]);
        variable->seen = false;
        clause->glue += variable->level != level ? 1 : 0;
        level = variable->level;
    }
    const Clause **hints =
        workspace_allocate(sat->workspace, sat->resolved->len + 1, sizeof *hints);
    for (size_t i = 0; i < sat->resolved->len; i++) {
        uint32_t position = g_array_index(sat->resolved, uint32_t, i);
        Variable *variable = variable_of(sat, trail_at(sat, position));
        variable->seen = false;
        hints[clause->hint_count++] = variable->reason;
    }
    hints[clause->hint_count++] = sat->conflict;
    clause->hints = hints;
    workspace_tick(sat->workspace, 6 * (literals.count + clause->hint_count));
    return clause;
}

static void learn(Sat *sat)
{
    analyse(sat);
    minimise(sat);
    Clause *clause = conclude(sat);
    sat->conflict = NULL;
    backtrack(sat, clause->count > 1 ? variable_of(sat, clause->literals[1])->level : 0);
    if (clause->count > 1) {
        watch(sat, clause, 0);
        watch(sat, clause, 1);
    }
    if (clause->glue > LASTING_GLUE) {
        g_ptr_array_add(sat->learnt, clause);
    }
    assign(sat, clause->literals[0], clause);
    activity_decay(&sat->activity);
    sat->conflicts_since_restart++;
}

static int compare_worth(gconstpointer left, gconstpointer right)
{
    const Clause *first = *(const Clause *const *)left;
    const Clause *second = *(const Clause *const *)right;
    int order = compare_positions(&first->glue, &second->glue);
    return order != 0 ? order : compare_positions(&second->id, &first->id);
}

static void forget_worse_half(Sat *sat)
{
    g_ptr_array_sort(sat->learnt, compare_worth);
    guint kept = sat->learnt->len / 2;
    for (guint i = kept; i < sat->learnt->len; i++) {
        Clause *clause = g_ptr_array_index(sat->learnt, i);
        clause->forgotten = true;
    }
    g_ptr_array_set_size(sat->learnt, (gint)kept);
    sat->learnt_limit += LEARNT_LIMIT_GROWTH;
}

/* 1, 1, 2, 1, 1, 2, 4, 1, …, for `index` from 1. */
static uint64_t luby(uint64_t index)
{
    uint64_t period = 1;
    while (period < index) {
        period = 2 * period + 1;
    }
    return period == index ? (period + 1) / 2 : luby(index - period / 2);
}

static void tidy(Sat *sat)
{
    if (sat->conflicts_since_restart >= CONFLICTS_PER_RESTART * luby(sat->restarts + 1)) {
        sat->restarts++;
        sat->conflicts_since_restart = 0;
        sat_restart(sat);
    }
    if (sat->learnt->len >= sat->learnt_limit) {
        forget_worse_half(sat);
    }
}

/* The first open literal of the lead, if there are no decisions and none of its literals is true.
 */
static bool follow_lead(Sat *sat, SatLiteral *choice)
{
    bool found = false;
    for (size_t i = sat->lead && sat->levels->len == 0 ? sat->lead->count : 0; i-- > 0;) {
        Truth value = sat_value(sat, sat->lead->literals[i]);
        if (value == TRUTH_TRUE) {
            return false;
        }
        found |= value == TRUTH_UNKNOWN;
        *choice = value == TRUTH_UNKNOWN ? sat->lead->literals[i] : *choice;
    }
    return found;
}

static bool follow_activity(Sat *sat, SatLiteral *choice)
{
    uint32_t variable;
    do {
        if (!activity_take(&sat->activity, &variable)) {
            return false;
        }
    } while (sat_value(sat, sat_literal(variable, true)) != TRUTH_UNKNOWN);
    Truth preferred = sat->theory.prefer(sat->theory.context, variable);
    bool phase = g_array_index(sat->variables, Variable, variable).phase;
    *choice = sat_literal(variable, preferred == TRUTH_UNKNOWN ? phase : preferred == TRUTH_TRUE);
    return true;
}

static bool decide(Sat *sat)
{
    SatLiteral choice = 0;
    if (!follow_lead(sat, &choice) && !follow_activity(sat, &choice)) {
        return false;
    }
    g_array_append_val(sat->levels, sat->assigned);
    sat->theory.push(sat->theory.context);
    assign(sat, choice, NULL);
    return true;
}

static uint32_t latest_level(const Sat *sat, const Clause *clause)
{
    uint32_t level = 0;
    for (size_t i = 0; i < clause->count; i++) {
        level = MAX(level, variable_of(sat, clause->literals[i])->level);
    }
    return level;
}

const Clause *sat_solve(Sat *sat)
{
    for (propagate(sat); !sat->workspace->stopped; propagate(sat)) {
        if (!sat->conflict) {
            if (!decide(sat)) {
                return NULL;
            }
            continue;
        }
        backtrack(sat, latest_level(sat, sat->conflict));
        if (sat->levels->len == 0) {
            return strengthen(sat, sat->conflict, (SatLiterals){NULL, 0});
        }
        learn(sat);
        tidy(sat);
    }
    return NULL;
}
