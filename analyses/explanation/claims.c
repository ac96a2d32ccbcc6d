#include "analyses/explanation/claims.h"

#include "analyses/conjunct.h"
#include "machine/course.h"
#include "machine/machine.h"
#include "machine/variables.h"

#include <string.h>

/* Finding the claim. */

typedef struct {
    Situation *situation;
    const Course *broken;  /* a claim that is false, on a way that is taken for certain */
    const Course *suspect; /* one that may be */
    size_t suspects;
} Hunt;

static bool is_certain(Hunt *hunt, const Term *formula, bool wanted, bool *is_open)
{
    const Term *value = situation_value(hunt->situation, formula);
    *is_open = !value || (value->kind == TERM_TRUE) == wanted;
    return value;
}

static void hunt_along(Hunt *hunt, const Course *course, bool certain)
{
    bool is_open = true;
    for (; course && is_open && !hunt->broken; course = course->next) {
        if (course->kind == COURSE_ASSUME) {
            certain &= is_certain(hunt, course->formula, true, &is_open);
        } else if (course->kind == COURSE_CLAIM) {
            bool may_fail = false;
            if (is_certain(hunt, course->formula, false, &may_fail) && may_fail && certain) {
                hunt->broken = course;
            }
            hunt->suspect = may_fail ? course : hunt->suspect;
            hunt->suspects += may_fail;
        }
        for (size_t i = 0; i < course->count; i++) {
            bool may_enter = true;
            bool known = course->kind != COURSE_TEST ||
                         is_certain(hunt, course->formula, i == 0, &may_enter);
            if (may_enter) {
                hunt_along(hunt, course->branches[i], certain && known);
            }
        }
    }
}

/* The goal is false, so a claim is to blame if evaluation clears all the others. */
static const Course *broken_claim(Situation *situation, const Course *course)
{
    Hunt hunt = {.situation = situation};
    hunt_along(&hunt, course, true);
    return hunt.broken ? hunt.broken : hunt.suspects == 1 ? hunt.suspect : NULL;
}

/* Placing it. */

/* Lowers `*best` to the first place of `term` from `from` on. */
static void find_place(const Origin *origin, const Term *term, Place from, Place *best)
{
    Place place = origin->place;
    if (origin->term == term && origin->variable_count == 0 && place.file &&
        strcmp(place.file, from.file) == 0 && !place_is_before(place, from) &&
        (!best->file || place_is_before(place, *best))) {
        *best = place;
    }
    for (size_t i = 0; i < origin->count; i++) {
        find_place(&origin->parts[i], term, from, best);
    }
}

/* A claim has the place of its construct. The passage that this is in may have that of the term. */
static void place_culprit(Culprit *culprit, const Specification *specification, Claim claim)
{
    culprit->place = claim.place;
    for (size_t i = 0; claim.place.file && i < specification_passage_count(specification); i++) {
        const Passage *passage = specification_passage(specification, i);
        Place start = passage->origin.place;
        if (start.file && strcmp(start.file, claim.place.file) == 0 &&
            !place_is_before(claim.place, start) &&
            (!culprit->passage || place_is_before(culprit->passage->origin.place, start))) {
            culprit->passage = passage;
        }
    }
    if (culprit->passage && claim.kind != CLAIM_AGREEMENT) {
        Place exact = {0};
        find_place(&culprit->passage->origin, claim.subject ? claim.subject : claim.written,
                   claim.place, &exact);
        culprit->place = exact.file ? exact : claim.place;
    }
}

/* Describing it. */

static const char *const faults[] = {
    [CLAIM_RESULT] = "this part of the invariant does not hold afterwards",
    [CLAIM_ASSERTION] = "this assertion does not follow from the invariant",
    [CLAIM_PRECONDITION] = "this is required, and does not hold",
    [CLAIM_WEAKER] = "this does not follow from the abstract precondition",
    [CLAIM_DOMAIN] = NULL,
    [CLAIM_OVERFLOW] = "this arithmetic overflows",
    [CLAIM_LOOP_ENTRY] = "this part of the loop's invariant does not hold on entry",
    [CLAIM_LOOP_INVARIANT] = "a round of the loop breaks this part of its invariant",
    [CLAIM_VARIANT_NATURAL] = "the loop's variant can be negative",
    [CLAIM_VARIANT_DECREASE] = "a round of the loop does not decrease its variant",
    [CLAIM_ABSTRACT_GUARD] = "the operation can happen, though this abstract guard does not hold",
    [CLAIM_ABSTRACT_CHOICE] = "no choice of the abstract operation matches, as that needs",
    [CLAIM_AGREEMENT] = "the abstract operation has another result",
};

/* The values that `variables` have at a point of the course, under `names`. */
static Values values_at(Situation *situation, const Course *point, Terms variables, Terms names)
{
    Values values = {0};
    Terms terms = course_values(situation->kernel, point->values, variables);
    for (size_t i = 0; i < variables.count; i++) {
        const Term *value = situation_value(situation, terms.items[i]);
        if (value) {
            values_add(situation->kernel, &values, names.items[i], value);
        }
    }
    return values;
}

/* Adds values of the leading bound variables that make a universal claim false, if it finds any.
 * A domain condition's are those of its claim, and only those that `names` renames are shown. */
static void add_instance(Situation *situation, const Specification *specification,
                         const Course *point, Substitution names, Values *values)
{
    const Term *formula = point->formula;
    g_autoptr(GPtrArray) taken = g_ptr_array_copy(situation->variables, NULL, NULL);
    guint first = taken->len;
    Kernel *kernel = situation->kernel;
    const Term *reached = term_truth(kernel, true);
    while (formula->kind == TERM_FORALL || formula->kind == TERM_IMPLIES) {
        if (formula->kind == TERM_IMPLIES) {
            reached = term_binary(kernel, TERM_AND, reached, formula->operands[0]);
            formula = formula->operands[1];
        } else {
            formula =
                conjunct_open(kernel, specification, conjunct_generated(formula), taken).formula;
        }
    }
    if (taken->len == first) {
        return;
    }
    size_t mark = situation_mark(situation);
    Terms bound = {(const Term *const *)taken->pdata + first, taken->len - first};
    situation_satisfy(
        situation, bound,
        term_binary(kernel, TERM_AND, reached, term_unary(kernel, TERM_NOT, formula)));
    Values found = situation_since(situation, mark);
    situation_release(situation, mark);
    for (size_t i = 0; i < found.variables.count; i++) {
        const Term *name = found.variables.items[i];
        if (point->claim.kind == CLAIM_DOMAIN) {
            Terms own = point->claim.bound;
            size_t index = terms_find(bound, name);
            index = terms_find(names.variables, index < own.count ? own.items[index] : NULL);
            name = index < names.values.count ? names.values.items[index] : NULL;
        }
        if (name) {
            values_add(kernel, values, name, found.values.items[i]);
        }
    }
}

/* The bound variables that the claim mentions, to the names of the text unless those would be
 * ambiguous. `free` are its other variables. */
static Substitution plain_names(Kernel *kernel, Claim claim, Terms free)
{
    const Term **variables = kernel_allocate(kernel, claim.bound.count, sizeof *variables);
    const Term **names = kernel_allocate(kernel, claim.bound.count, sizeof *names);
    size_t count = 0;
    for (size_t i = 0; i < claim.bound.count; i++) {
        const Term *variable = claim.bound.items[i];
        if (!term_occurs(variable, claim.subject)) {
            continue;
        }
        g_autofree char *stem = g_strndup(variable->name, strcspn(variable->name, "%"));
        bool is_taken = variables_find(free, kernel_name(kernel, stem)) ||
                        variables_find((Terms){names, count}, kernel_name(kernel, stem));
        variables[count] = variable;
        names[count++] = is_taken ? variable : term_variable(kernel, stem, variable->type);
    }
    return (Substitution){.variables = {variables, count}, .values = {names, count}};
}

static bool is_at_end(ClaimKind kind)
{
    return kind == CLAIM_RESULT || kind == CLAIM_ABSTRACT_GUARD || kind == CLAIM_ABSTRACT_CHOICE ||
           kind == CLAIM_AGREEMENT;
}

static Culprit culprit_of(Situation *situation, const Specification *specification,
                          const Conjecture *goal, const Course *point)
{
    Kernel *kernel = situation->kernel;
    Claim claim = point->claim;
    Culprit culprit = {.formula = claim.written, .fault = faults[claim.kind]};
    place_culprit(&culprit, specification, claim);
    if (claim.kind == CLAIM_AGREEMENT) {
        const Term *result = claim.subject;
        if (!goal->operation->initialises && !terms_have(goal->operation->outputs, result)) {
            result = machine_after(kernel, TERMS(result)).items[0];
        }
        culprit.formula = term_equation(kernel, result, claim.written);
        return culprit;
    }
    Terms mentioned = term_variables(kernel, TERMS(claim.written));
    Terms free = terms_without(kernel, mentioned, claim.bound);
    Substitution names = plain_names(kernel, claim, free);
    if (claim.kind == CLAIM_DOMAIN) {
        culprit.formula = term_substitute(kernel, claim.written, names);
        culprit.application = term_substitute(kernel, claim.subject, names);
    }
    if (!is_at_end(claim.kind)) {
        Terms changed = terms_among(kernel, free, point->values.variables);
        culprit.values = values_at(situation, point, changed, changed);
    }
    add_instance(situation, specification, point, names, &culprit.values);
    return culprit;
}

static void tabulate(Situation *situation, const Conjecture *goal, const Course *point,
                     Explanation *table)
{
    Kernel *kernel = situation->kernel;
    const Operation *operation = goal->operation;
    const Machine *machine = operation->machine;
    Terms scope = machine_scope(kernel, machine);
    if (!operation->initialises) {
        table->state = values_at(situation, goal->course, scope, scope);
        table->inputs = values_at(situation, goal->course, operation->inputs, operation->inputs);
    }
    if (!point || !is_at_end(point->claim.kind)) {
        return;
    }
    Terms state =
        variables_union(kernel, machine->state.variables,
                        terms_without(kernel, point->values.variables, operation->outputs));
    Terms names = operation_after(kernel, operation, state);
    table->outcomes[0] =
        values_at(situation, point, variables_union(kernel, state, operation->outputs),
                  variables_union(kernel, names, operation->outputs));
    table->outcome_count = 1;
}

Explanation claims_explain(Situation *situation, const Specification *specification,
                           const Conjecture *goal, bool is_refuted)
{
    Explanation explanation = {0};
    const Course *point = is_refuted ? broken_claim(situation, goal->course) : NULL;
    if (point) {
        Culprit culprit = culprit_of(situation, specification, goal, point);
        explanation.cause = point->claim.kind == CLAIM_DOMAIN ? CAUSE_OUTSIDE : CAUSE_BROKEN;
        explanation.culprits = kernel_copy(situation->kernel, &culprit, 1, sizeof culprit);
        explanation.culprit_count = 1;
    }
    if (goal->operation) {
        tabulate(situation, goal, point, &explanation);
    }
    return explanation;
}
