#include "solvers/ground/instances/matcher.h"

#include "solvers/ground/instances/catalogue.h"
#include "solvers/ground/instances/triggers.h"
#include "solvers/ground/instances/valuation.h"

enum {
    TICKS_PER_TRY = 2,
    TICKS_PER_SOLUTION = 200,
    MAX_TICKS_PER_TRIGGER = 500000,      /* in one round, so that one wide join cannot take all */
    MAX_TICKS_PER_SPARE_TRIGGER = 20000, /* for one with a penalty, once there is other work */
};

typedef struct {
    Workspace *workspace;
    const Picture *picture;
    const Catalogue *catalogue;
    Agenda *agenda;
    const Quantifier *quantifier;
    const Trigger *trigger;
    uint64_t last_tick; /* for this trigger */
    Valuation valuation;
} Matcher;

/* How far the search has come along one path. */
typedef struct {
    Prospect prospect;
    size_t step;        /* the next pattern of the trigger */
    VariableSet judged; /* the disjuncts that have no other variables have been evaluated */
} Progress;

/* A list of patterns that are still to be matched, each with the class of a node. */
typedef struct Task Task;

struct Task {
    const Pattern *pattern;
    const Node *node;
    const Task *next;
};

static void perform(Matcher *matcher, const Task *task, Progress progress);

static bool may_continue(Matcher *matcher)
{
    return workspace_tick(matcher->workspace, TICKS_PER_TRY) &&
           matcher->workspace->ticks < matcher->last_tick;
}

static VariableSet unbound_in(const Matcher *matcher, const Pattern *pattern)
{
    return pattern->variables & ~matcher->valuation.bound;
}

static Progress passing(Progress progress, uint32_t generation)
{
    progress.prospect.generation = MAX(progress.prospect.generation, generation);
    return progress;
}

static void bind(Matcher *matcher, size_t variable, const Term *term, Meaning meaning,
                 const Task *rest, Progress progress)
{
    Valuation *valuation = &matcher->valuation;
    valuation->terms[variable] = term;
    valuation->meanings[variable] = meaning;
    valuation->bound |= variable_bit(variable);
    perform(matcher, rest, progress);
    valuation->bound &= ~variable_bit(variable);
}

static void bind_class(Matcher *matcher, size_t variable, const Node *node, const Task *rest,
                       Progress progress)
{
    const Class *class = picture_class(matcher->picture, node);
    if (class) {
        bind(matcher, variable, class->representative->term, meaning_of(class), rest,
             passing(progress, class->generation));
    }
}

static bool agrees(Matcher *matcher, const Pattern *pattern, const Node *node)
{
    if (pattern->kind == PATTERN_GROUND && pattern->node && !type_is_number(pattern->term->type)) {
        return pattern->node->root == node->root;
    }
    Meaning expected = valuation_term(&matcher->valuation, pattern);
    Meaning found = meaning_of(picture_class(matcher->picture, node));
    return meanings_equal(&expected, &found) == TRUTH_TRUE;
}

/* Arithmetic goes last, by when more of its variables are bound. */
static void queue_operands(Matcher *matcher, const Pattern *pattern, const Node *node,
                           const Task *rest, Progress progress)
{
    Task tasks[TRIGGER_MAX_OPERANDS];
    size_t count = 0;
    for (int linear = 1; linear >= 0; linear--) {
        for (size_t i = 0; i < pattern->count; i++) {
            const Pattern *operand = pattern->operands[i];
            if (unbound_in(matcher, operand) && (operand->kind == PATTERN_LINEAR) == linear) {
                tasks[count] = (Task){operand, node->operands[i].node, rest};
                rest = &tasks[count++];
            }
        }
    }
    perform(matcher, rest, progress);
}

/* Matches `pattern` with `node` itself, as opposed to its class. */
static void descend(Matcher *matcher, const Pattern *pattern, const Node *node, const Task *rest,
                    Progress progress)
{
    if (!egraph_same_function(pattern->term, node->term) || node->count > TRIGGER_MAX_OPERANDS) {
        return;
    }
    for (size_t i = node->count; i-- > 0;) {
        const Pattern *operand = pattern->operands[i];
        if (operand->term->type != node->term->operands[i]->type ||
            (!unbound_in(matcher, operand) && !agrees(matcher, operand, node->operands[i].node))) {
            return;
        }
    }
    queue_operands(matcher, pattern, node, rest, progress);
}

static void descend_each(Matcher *matcher, const Pattern *pattern, const Listing *list,
                         const Task *rest, Progress progress)
{
    for (; list && may_continue(matcher); list = list->next) {
        uint32_t generation = ground_notes(matcher->picture->ground, list->node)->generation;
        Progress next = passing(progress, generation);
        if (agenda_wants(matcher->agenda, next.prospect)) {
            descend(matcher, pattern, list->node, rest, next);
        }
    }
}

/* The term of `pattern`, with zero for `variable` and their terms for the other variables. */
static const Term *instantiate_at_zero(Matcher *matcher, const Pattern *pattern, size_t variable)
{
    Kernel *kernel = matcher->workspace->kernel;
    const Term *variables[QUANTIFIER_MAX_VARIABLES];
    const Term *values[QUANTIFIER_MAX_VARIABLES];
    size_t count = 0;
    for (size_t i = 0; i < matcher->quantifier->variables.count; i++) {
        if (pattern->variables & variable_bit(i)) {
            variables[count] = matcher->quantifier->variables.items[i];
            values[count++] = i == variable ? term_integer(kernel, 0) : matcher->valuation.terms[i];
        }
    }
    Substitution substitution = {.variables = {variables, count}, .values = {values, count}};
    return term_substitute(kernel, pattern->term, substitution);
}

/* 1 or -1 if `pattern` is that times `variable`, plus terms without it; otherwise 0. */
static int unit_coefficient(const Pattern *pattern, size_t variable)
{
    if (pattern->kind == PATTERN_VARIABLE) {
        return 1;
    }
    if (pattern->term->kind == TERM_NEGATE) {
        return -unit_coefficient(pattern->operands[0], variable);
    }
    if (pattern->term->kind != TERM_ADD && pattern->term->kind != TERM_SUBTRACT) {
        return 0;
    }
    if (!(pattern->operands[1]->variables & variable_bit(variable))) {
        return unit_coefficient(pattern->operands[0], variable);
    }
    if (pattern->operands[0]->variables & variable_bit(variable)) {
        return 0;
    }
    int coefficient = unit_coefficient(pattern->operands[1], variable);
    return pattern->term->kind == TERM_ADD ? coefficient : -coefficient;
}

/* The solution of `pattern` = `target` for `variable`, in normal form so that (n + 1) - 1 is n. */
static const Term *solve_for(Matcher *matcher, const Pattern *pattern, size_t variable,
                             const Term *target, int coefficient)
{
    Algebra *algebra = matcher->picture->ground->algebra;
    const Term *rest = instantiate_at_zero(matcher, pattern, variable);
    const Linear *offset = rest ? algebra_expand(algebra, rest) : NULL;
    const Linear *whole = algebra_expand(algebra, target);
    if (!offset || !whole) {
        return NULL;
    }
    Linear solution = {NULL, 0};
    linear_add(matcher->workspace, &solution, fraction_of(coefficient), *whole);
    linear_add(matcher->workspace, &solution, fraction_of(-coefficient), *offset);
    const Term *term = algebra_integer_term(algebra, solution);
    g_free(solution.items);
    workspace_tick(matcher->workspace, TICKS_PER_SOLUTION);
    return term;
}

static void bind_number(Matcher *matcher, size_t variable, const Term *term, const Task *rest,
                        Progress progress)
{
    const Ground *ground = matcher->picture->ground;
    Meaning meaning = {.class = picture_class(matcher->picture, egraph_find(ground->egraph, term))};
    meaning.has_number = term && arithmetic_value(ground->arithmetic, term, &meaning.number);
    if (meaning.has_number) {
        progress.prospect.invents |= !meaning.class;
        bind(matcher, variable, term, meaning, rest, progress);
    }
}

/* Matches i + c with any integer t, by taking t - c for i. False if the task is not like that. */
static bool perform_by_solving(Matcher *matcher, const Task *task, Progress progress)
{
    VariableSet unbound = unbound_in(matcher, task->pattern);
    size_t variable = (size_t)__builtin_ctzll(unbound);
    const Class *target = picture_class(matcher->picture, task->node);
    if (unbound != variable_bit(variable) || task->pattern->term->type->kind != TYPE_INTEGER ||
        !target) {
        return false;
    }
    int coefficient = unit_coefficient(task->pattern, variable);
    if (coefficient == 0) {
        return false;
    }
    const Term *term =
        solve_for(matcher, task->pattern, variable, target->representative->term, coefficient);
    bind_number(matcher, variable, term, task->next, passing(progress, target->generation));
    return true;
}

/* Evaluates the disjuncts whose variables have just become bound. False if one is true. */
static bool judge(Matcher *matcher, Progress *progress)
{
    Valuation *valuation = &matcher->valuation;
    valuation->invents = false;
    for (size_t i = 0; i < matcher->quantifier->disjunct_count; i++) {
        Disjunct disjunct = matcher->quantifier->disjuncts[i];
        VariableSet variables = disjunct.pattern->variables;
        if (variables_within(variables, valuation->bound) &&
            !variables_within(variables, progress->judged)) {
            Truth truth = valuation_formula(valuation, disjunct.pattern);
            if (truth == (disjunct.positive ? TRUTH_TRUE : TRUTH_FALSE)) {
                return false;
            }
            progress->prospect.open += truth == TRUTH_UNKNOWN ? 1 : 0;
        }
    }
    progress->judged = valuation->bound;
    progress->prospect.invents |= valuation->invents;
    return true;
}

/* The shortest list that has all the applications that can match `pattern`. */
static const Listing *candidates_for(Matcher *matcher, const Pattern *pattern)
{
    const Listing *shortest = catalogue_applications(matcher->catalogue, pattern->term);
    for (size_t i = 0; shortest && i < pattern->count; i++) {
        const Pattern *operand = pattern->operands[i];
        if (unbound_in(matcher, operand)) {
            continue;
        }
        Meaning meaning = valuation_term(&matcher->valuation, operand);
        const Class *class = meaning_as_operand(matcher->picture, operand->term->type, &meaning);
        const Listing *parents =
            class ? catalogue_parents(matcher->catalogue, class->representative) : NULL;
        if (!parents || parents->length < shortest->length) {
            shortest = parents;
        }
    }
    return shortest;
}

/* Every type has a value, so a variable that is named nowhere else can stand for one. */
static const Term *arbitrary_term(Kernel *kernel, const Type *type)
{
    return type->kind == TYPE_INTEGER ? term_integer(kernel, 0)
                                      : term_variable(kernel, "any%", type);
}

/* Binds `variable` to the integer that only just makes a comparison false, as a - 1 does a ≤ b. */
static void try_edge(Matcher *matcher, Disjunct disjunct, size_t variable, Progress progress)
{
    const Pattern *comparison = disjunct.pattern;
    size_t side = comparison->operands[1]->variables & variable_bit(variable) ? 1 : 0;
    const Pattern *near = comparison->operands[side];
    const Pattern *far = comparison->operands[1 - side];
    int coefficient = unbound_in(matcher, far) || near->term->type->kind != TYPE_INTEGER
                          ? 0
                          : unit_coefficient(near, variable);
    if (coefficient == 0) {
        return;
    }
    TermKind kind = comparison->term->kind;
    bool holds_when_equal =
        (kind == TERM_LESS_EQUAL || kind == TERM_GREATER_EQUAL) == disjunct.positive;
    bool holds_below =
        ((kind == TERM_LESS || kind == TERM_LESS_EQUAL) == (side == 0)) == disjunct.positive;
    long step = holds_below ? 1 : -1;
    Kernel *kernel = matcher->workspace->kernel;
    const Term *edge = term_binary(kernel, TERM_ADD, instantiate_at_zero(matcher, far, variable),
                                   term_integer(kernel, holds_when_equal ? step : 0));
    if (edge) {
        bind_number(matcher, variable, solve_for(matcher, near, variable, edge, coefficient), NULL,
                    progress);
    }
}

/* A variable that only arithmetic speaks of may need a value that the problem does not mention. */
static void try_edges(Matcher *matcher, size_t variable, Progress progress)
{
    const Quantifier *quantifier = matcher->quantifier;
    for (size_t i = 0; i < quantifier->disjunct_count; i++) {
        const Pattern *pattern = quantifier->disjuncts[i].pattern;
        if (pattern->kind != PATTERN_COMPARISON && (pattern->variables & variable_bit(variable))) {
            return;
        }
    }
    for (size_t i = 0; i < quantifier->disjunct_count && may_continue(matcher); i++) {
        Disjunct disjunct = quantifier->disjuncts[i];
        if (unbound_in(matcher, disjunct.pattern) == variable_bit(variable)) {
            try_edge(matcher, disjunct, variable, progress);
        }
    }
}

static void enumerate(Matcher *matcher, size_t variable, Progress progress)
{
    const Type *type = matcher->quantifier->variables.items[variable]->type;
    const Listing *list = catalogue_classes(matcher->catalogue, type);
    try_edges(matcher, variable, progress);
    if (!list || !(matcher->quantifier->used & variable_bit(variable))) {
        bind(matcher, variable, arbitrary_term(matcher->workspace->kernel, type), (Meaning){0},
             NULL, progress);
        return;
    }
    for (; list && may_continue(matcher); list = list->next) {
        bind_class(matcher, variable, list->node, NULL, progress);
    }
}

/* Goes on when no task is left: to the next pattern, the next free variable, or the agenda. */
static void advance(Matcher *matcher, Progress progress)
{
    if (!agenda_wants(matcher->agenda, progress.prospect) || !judge(matcher, &progress) ||
        !agenda_wants(matcher->agenda, progress.prospect)) {
        return;
    }
    if (progress.step < matcher->trigger->count) {
        const Pattern *pattern = matcher->trigger->patterns[progress.step++];
        descend_each(matcher, pattern, candidates_for(matcher, pattern), NULL, progress);
        return;
    }
    for (size_t i = 0; i < matcher->quantifier->variables.count; i++) {
        if (!(matcher->valuation.bound & variable_bit(i))) {
            enumerate(matcher, i, progress);
            return;
        }
    }
    agenda_offer(matcher->agenda, matcher->quantifier, matcher->valuation.terms, progress.prospect);
}

static void perform(Matcher *matcher, const Task *task, Progress progress)
{
    if (!task) {
        advance(matcher, progress);
        return;
    }
    const Pattern *pattern = task->pattern;
    if (!unbound_in(matcher, pattern)) {
        if (agrees(matcher, pattern, task->node)) {
            perform(matcher, task->next, progress);
        }
    } else if (pattern->kind == PATTERN_VARIABLE) {
        bind_class(matcher, pattern->variable, task->node, task->next, progress);
    } else if (pattern->kind == PATTERN_TUPLE) {
        const Node *tuple = ground_notes(matcher->picture->ground, task->node)->tuple;
        if (tuple) {
            descend(matcher, pattern, tuple, task->next, progress);
        }
    } else if (pattern->kind == PATTERN_APPLICATION ||
               (pattern->kind == PATTERN_LINEAR && !perform_by_solving(matcher, task, progress))) {
        descend_each(matcher, pattern, catalogue_members(matcher->catalogue, task->node),
                     task->next, progress);
    }
}

static bool holds_anyway(Matcher *matcher)
{
    for (size_t i = 0; i < matcher->quantifier->disjunct_count; i++) {
        Disjunct disjunct = matcher->quantifier->disjuncts[i];
        if (disjunct.pattern->variables == 0 &&
            valuation_formula(&matcher->valuation, disjunct.pattern) ==
                (disjunct.positive ? TRUTH_TRUE : TRUTH_FALSE)) {
            return true;
        }
    }
    return false;
}

static void try_triggers(Matcher *matcher, uint32_t penalty)
{
    Progress start = {.prospect.penalty = penalty};
    if (!agenda_wants(matcher->agenda, start.prospect) || holds_anyway(matcher)) {
        return;
    }
    for (size_t i = 0; i < matcher->quantifier->trigger_count; i++) {
        matcher->trigger = &matcher->quantifier->triggers[i];
        bool is_spare = penalty > 0 && !agenda_is_empty(matcher->agenda);
        matcher->last_tick = matcher->workspace->ticks +
                             (is_spare ? MAX_TICKS_PER_SPARE_TRIGGER : MAX_TICKS_PER_TRIGGER);
        if (matcher->trigger->penalty == penalty && may_continue(matcher)) {
            advance(matcher, start);
        }
    }
}

void matcher_search(const Picture *picture, const GPtrArray *quantifiers, Agenda *agenda)
{
    Catalogue *catalogue = catalogue_new(picture);
    Matcher matcher = {
        .workspace = picture->ground->workspace,
        .picture = picture,
        .catalogue = catalogue,
        .agenda = agenda,
        .valuation.picture = picture,
    };
    for (uint32_t penalty = 0; penalty <= TRIGGER_MAX_PENALTY; penalty++) {
        for (guint i = 0; i < quantifiers->len; i++) {
            matcher.quantifier = g_ptr_array_index(quantifiers, i);
            try_triggers(&matcher, penalty);
        }
    }
    catalogue_free(catalogue);
}
