#include "tactics/language/primitives/target.h"

#include "tactics/match.h"

/* The conclusions in order, and then the assumptions from the last to the first. */
static Sequent select_formulas(Kernel *kernel, const Goal *goal, const Aim *aim, uint64_t number)
{
    Sequent all = goal->sequent;
    size_t assumptions = goal_assumption_count(goal);
    Literal *selected = kernel_allocate(kernel, all.count, sizeof *selected);
    size_t count = 0;
    for (size_t turn = 0; turn < all.count; turn++) {
        bool is_conclusion = turn < all.count - assumptions;
        size_t index = is_conclusion ? assumptions + turn : all.count - 1 - turn;
        bool excluded = is_conclusion ? aim->only_assumptions : aim->only_conclusions;
        bool numbered = number == (is_conclusion ? turn : index) + 1;
        if (!excluded && (numbered || aim->number.form == ARGUMENT_BLANK)) {
            selected[count++] = all.items[index];
        }
    }
    return (Sequent){selected, count};
}

static Pattern pattern_of(Kernel *kernel, const Term *reading)
{
    Terms variables = term_variables(kernel, TERMS(reading));
    const Term **unknowns = kernel_allocate(kernel, variables.count, sizeof *unknowns);
    Pattern pattern = {.term = reading, .unknowns = {unknowns, 0}};
    for (size_t i = 0; i < variables.count; i++) {
        if (variables.items[i]->name[0] == '?') {
            unknowns[pattern.unknowns.count++] = variables.items[i];
        }
    }
    Types types = term_type_variables(kernel, TERMS(reading));
    for (size_t i = 0; i < types.count; i++) {
        if (types.items[i]->name[0] != '?') {
            type_match(kernel, types.items[i], types.items[i], &pattern.fixed);
        }
    }
    return pattern;
}

typedef struct {
    GPtrArray *parts;
} Listing;

static const Theorem *list_part(const void *data, const Term *term)
{
    const Listing *listing = data;
    g_ptr_array_add(listing->parts, (gpointer)term);
    return NULL;
}

Terms target_parts(const Scope *scope, const Term *formula)
{
    Kernel *kernel = scope->prover->kernel;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    Walk walk = {kernel, scope->prover->budget, scope->goal, {list_part, &(Listing){parts}}};
    walk_everywhere(walk, formula);
    return terms_keep(kernel, parts);
}

/* The part is its own pattern, which has no unknowns. */
static bool aim_at_part(const Scope *scope, const Argument *part, Target *target)
{
    uint64_t number = 0;
    if (!scope_number(scope, part, &number)) {
        return false;
    }
    Terms parts = target_parts(scope, target->formulas.items[0].formula);
    if (number == 0 || number > parts.count) {
        return kernel_refuse(target->kernel, "the formula has no part of that number", NULL);
    }
    Pattern pattern = pattern_of(target->kernel, parts.items[number - 1]);
    target->patterns = kernel_copy(target->kernel, &pattern, 1, sizeof pattern);
    target->pattern_count = 1;
    return true;
}

bool target_read(const Scope *scope, const Aim *aim, Target *target)
{
    Kernel *kernel = scope->prover->kernel;
    uint64_t number = 0;
    if (aim->number.form != ARGUMENT_BLANK && !scope_number(scope, &aim->number, &number)) {
        return false;
    }
    bool has_pattern = aim->pattern.form != ARGUMENT_BLANK;
    *target = (Target){
        .kernel = kernel,
        .formulas = select_formulas(kernel, scope->goal, aim, number),
        .aimed = has_pattern || aim->only_assumptions || aim->only_conclusions,
    };
    if (aim->number.form != ARGUMENT_BLANK && target->formulas.count == 0) {
        return kernel_refuse(kernel, "the goal has no formula of that number", NULL);
    }
    if (aim->part.form != ARGUMENT_BLANK) {
        return aim_at_part(scope, &aim->part, target);
    }
    if (!has_pattern) {
        return true;
    }
    Terms readings = scope_pattern(scope, &aim->pattern);
    Pattern *patterns = kernel_allocate(kernel, readings.count, sizeof *patterns);
    for (size_t i = 0; i < readings.count; i++) {
        patterns[i] = pattern_of(kernel, readings.items[i]);
    }
    target->patterns = patterns;
    target->pattern_count = readings.count;
    return readings.count > 0;
}

bool target_matches(const Target *target, const Term *term, Substitution *found)
{
    for (size_t i = 0; i < target->pattern_count; i++) {
        const Pattern *pattern = &target->patterns[i];
        Substitution substitution = {.types = pattern->fixed};
        if (term_match_capturing(target->kernel, pattern->term, pattern->unknowns, term,
                                 &substitution)) {
            if (found) {
                *found = substitution;
            }
            return true;
        }
    }
    return target->pattern_count == 0;
}

typedef struct {
    const Target *target;
    Conversion conversion;
} Aimed;

static const Theorem *convert_matching(const void *data, const Term *term)
{
    const Aimed *aimed = data;
    return target_matches(aimed->target, term, NULL)
               ? aimed->conversion.convert(aimed->conversion.data, term)
               : NULL;
}

const Theorem *target_walk(const Target *target, Walk walk, size_t skip, Literal *literal)
{
    Aimed aimed = {target, walk.conversion};
    walk.conversion = (Conversion){convert_matching, &aimed};
    for (size_t i = 0; i < target->formulas.count; i++) {
        *literal = target->formulas.items[i];
        const Theorem *equation = walk_once(walk, literal->formula, &skip);
        if (equation) {
            return equation;
        }
    }
    return NULL;
}

typedef struct {
    Kernel *kernel;
    const Term **latest;
} Sighting;

static const Theorem *sight(const void *data, const Term *term)
{
    const Sighting *sighting = data;
    *sighting->latest = term;
    return rule_reflexive(sighting->kernel, term);
}

const Term *target_find(const Target *target, const Scope *scope, bool anywhere, size_t *cursor)
{
    if (anywhere) {
        const Term *latest = NULL;
        Sighting sighting = {target->kernel, &latest};
        Walk walk = {target->kernel, scope->prover->budget, scope->goal, {sight, &sighting}};
        Literal literal;
        return target_walk(target, walk, (*cursor)++, &literal) ? latest : NULL;
    }
    while (*cursor < target->formulas.count) {
        const Term *formula = target->formulas.items[(*cursor)++].formula;
        if (target_matches(target, formula, NULL)) {
            return formula;
        }
    }
    return NULL;
}
