#include "solvers/ground/instances/triggers.h"

enum {
    MAX_PATTERN_SIZE = 100,
    MAX_PARTS = 24,
    MAX_COMBINATIONS = 12,
    MAX_ATTEMPTS = 400,

    PENALTY_NONE = 0,
    PENALTY_SPARE_COMBINATION = 1,       /* of patterns, where one alone would do */
    PENALTY_PARTIAL = 2,                 /* some variables range over all known terms */
    PENALTY_BLIND = TRIGGER_MAX_PENALTY, /* all do */
};

typedef struct {
    GArray *triggers;
    GPtrArray *parts; /* the patterns that lack some variable */
    VariableSet wanted;
    size_t combinations;
    size_t attempts;
} Chooser;

static VariableSet covered_without(const Trigger *trigger, size_t left_out)
{
    VariableSet covered = 0;
    for (size_t i = 0; i < trigger->count; i++) {
        covered |= i == left_out ? 0 : trigger->patterns[i]->matchable;
    }
    return covered;
}

static bool is_minimal(const Trigger *trigger)
{
    for (size_t i = 0; i < trigger->count; i++) {
        if (variables_within(trigger->patterns[i]->matchable, covered_without(trigger, i))) {
            return false;
        }
    }
    return true;
}

/* Puts next, each time, the pattern with the most variables that are bound already. */
static void order_for_joining(Trigger *trigger)
{
    VariableSet bound = 0;
    for (size_t i = 0; i < trigger->count; i++) {
        for (size_t j = i + 1; j < trigger->count; j++) {
            const Pattern *later = trigger->patterns[j];
            if (__builtin_popcountll(later->matchable & bound) >
                __builtin_popcountll(trigger->patterns[i]->matchable & bound)) {
                trigger->patterns[j] = trigger->patterns[i];
                trigger->patterns[i] = later;
            }
        }
        bound |= trigger->patterns[i]->matchable;
    }
}

/* Completes `trigger` in each minimal way by `missing` more parts, from `start` on. */
static void combine(Chooser *chooser, Trigger trigger, guint start, size_t missing)
{
    if (missing == 0) {
        if (covered_without(&trigger, SIZE_MAX) == chooser->wanted) {
            order_for_joining(&trigger);
            g_array_append_val(chooser->triggers, trigger);
            chooser->combinations++;
        }
        return;
    }
    trigger.count++;
    for (guint i = start; i < chooser->parts->len && chooser->combinations < MAX_COMBINATIONS &&
                          chooser->attempts < MAX_ATTEMPTS;
         i++) {
        chooser->attempts++;
        trigger.patterns[trigger.count - 1] = g_ptr_array_index(chooser->parts, i);
        if (is_minimal(&trigger)) {
            combine(chooser, trigger, i + 1, missing - 1);
        }
    }
}

static void add_single(Chooser *chooser, const Pattern *pattern, uint32_t penalty)
{
    Trigger trigger = {{pattern}, 1, penalty};
    g_array_append_val(chooser->triggers, trigger);
}

/* The solver makes every selection from every tuple, so finding one says nothing. */
static bool is_field(const Pattern *pattern)
{
    return pattern->term->kind == TERM_SELECT &&
           (pattern->operands[0]->kind == PATTERN_VARIABLE || is_field(pattern->operands[0]));
}

static bool is_usable(const Pattern *pattern)
{
    return pattern->matchable != 0 && pattern->size <= MAX_PATTERN_SIZE && !is_field(pattern);
}

/* A predicate of a record's fields, as its schema is. It holds of most records of the type. */
static bool is_guard(const Pattern *pattern)
{
    bool guard = pattern->term->kind == TERM_CALL && pattern->term->type->kind == TYPE_FORMULA;
    for (size_t i = 0; guard && i < pattern->count; i++) {
        guard = pattern->operands[i]->variables == 0 || is_field(pattern->operands[i]);
    }
    return guard;
}

/* Makes a trigger of each pattern that will do alone, and a part of each other. */
static void sort_patterns(Chooser *chooser, const GPtrArray *applications)
{
    VariableSet unguarded = 0;
    for (guint i = 0; i < applications->len; i++) {
        const Pattern *pattern = g_ptr_array_index(applications, i);
        chooser->wanted |= is_usable(pattern) ? pattern->matchable : 0;
        unguarded |= is_usable(pattern) && !is_guard(pattern) ? pattern->matchable : 0;
    }
    for (guint i = 0; i < applications->len; i++) {
        const Pattern *pattern = g_ptr_array_index(applications, i);
        if (!is_usable(pattern)) {
            continue;
        }
        if (is_guard(pattern) && variables_within(pattern->matchable, unguarded)) {
            add_single(chooser, pattern, PENALTY_PARTIAL);
        } else if (pattern->matchable == chooser->wanted) {
            add_single(chooser, pattern, PENALTY_NONE);
        } else if (chooser->parts->len < MAX_PARTS) {
            g_ptr_array_add(chooser->parts, (gpointer)pattern);
        }
    }
}

static bool has_prompt_trigger(const GArray *triggers)
{
    bool found = false;
    for (guint i = 0; i < triggers->len; i++) {
        found = found || g_array_index(triggers, Trigger, i).penalty == PENALTY_NONE;
    }
    return found;
}

void triggers_choose(Workspace *workspace, Quantifier *quantifier, const GPtrArray *applications)
{
    g_autoptr(GArray) triggers = g_array_new(FALSE, FALSE, sizeof(Trigger));
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    Chooser chooser = {.triggers = triggers, .parts = parts};
    sort_patterns(&chooser, applications);
    Trigger empty = {.penalty =
                         has_prompt_trigger(triggers) ? PENALTY_SPARE_COMBINATION : PENALTY_NONE};
    for (size_t size = 2; size <= MIN(TRIGGER_MAX_PATTERNS, parts->len); size++) {
        chooser.attempts = 0;
        combine(&chooser, empty, 0, size);
        workspace_tick(workspace, chooser.attempts);
    }
    for (guint i = 0; i < parts->len; i++) {
        add_single(&chooser, g_ptr_array_index(parts, i), PENALTY_PARTIAL);
    }
    empty.penalty = triggers->len > 0 ? PENALTY_BLIND : PENALTY_NONE;
    g_array_append_val(triggers, empty);
    quantifier->triggers =
        workspace_copy(workspace, triggers->data, triggers->len, sizeof(Trigger));
    quantifier->trigger_count = triggers->len;
}
