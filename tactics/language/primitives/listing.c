/* Listing a comprehension of integers whose bounds take reasoning, as in { a, b : ℕ | a + b = 3 }.
 * The kernel lists its part within a box around 0, and `auto` proves that there is no more. */
#include "solvers/evaluate.h"
#include "tactics/conversion.h"
#include "tactics/language/primitives/primitive.h"

enum { FIRST_RADIUS = 2, GROWTH = 3, MOST_POINTS = 20000, STEPS_A_PROOF = 30000 };

/* The number of integers that make up a value of `type`, or 0 if anything else is part of it. */
static size_t dimension(const Type *type)
{
    if (!type_is_tuple(type)) {
        return type->kind == TYPE_INTEGER;
    }
    for (size_t i = 0; i < type->count; i++) {
        if (type->parts[i]->kind != TYPE_INTEGER) {
            return 0;
        }
    }
    return type->count;
}

static bool is_small_box(size_t dimensions, long radius)
{
    long points = 1;
    for (size_t i = 0; i < dimensions && points <= MOST_POINTS; i++) {
        points *= 2 * radius + 1;
    }
    return points <= MOST_POINTS;
}

static const Term *within_box(Kernel *kernel, const Term *set, long radius)
{
    const Term *side = term_binary(kernel, TERM_RANGE, term_integer(kernel, -radius),
                                   term_integer(kernel, radius));
    const Term *point = term_variable(kernel, "x", set->bound);
    const Term *body = term_open(kernel, set, TERMS(point));
    for (size_t i = 0; i < dimension(set->bound); i++) {
        const Term *part = type_is_tuple(set->bound) ? term_select(kernel, point, i) : point;
        body = term_binary(kernel, TERM_AND, term_binary(kernel, TERM_MEMBER, part, side), body);
    }
    return term_bind(kernel, TERM_COMPREHENSION, TERMS(point), body);
}

static const Theorem *value_of(const Call *call, const Term *term)
{
    return evaluate_with_equations(call->kernel, term, NULL, (Theorems){0}, call->prover->budget);
}

/* A proof is tried only when a larger box has brought no new member. */
static const Theorem *convert_to_list(const void *data, const Term *set)
{
    Call *call = *(Call *const *)data;
    Kernel *kernel = call->kernel;
    size_t dimensions = set->kind == TERM_COMPREHENSION ? dimension(set->bound) : 0;
    if (dimensions == 0 || set->variables || value_of(call, set)) {
        return NULL;
    }
    const Term *members = NULL;
    for (long radius = FIRST_RADIUS; is_small_box(dimensions, radius); radius *= GROWTH) {
        const Term *part = within_box(kernel, set, radius);
        const Theorem *listed = value_of(call, part);
        if (!listed) {
            return NULL;
        }
        if (equation_result(listed) == members) {
            Sequent claim = SEQUENT(consequent(term_equation(kernel, set, part)));
            AutoOptions options = {.effort = EFFORT_ALONE, .without_axioms = true};
            const Theorem *whole = auto_within(call->prover, claim, options, STEPS_A_PROOF);
            if (whole) {
                return rule_transitive(kernel, whole, listed);
            }
        }
        members = equation_result(listed);
    }
    return NULL;
}

bool primitive_list(Call *call)
{
    Walk walk = call_walk(call, call->goal, (Conversion){convert_to_list, &call});
    Goal *goal = call->goal;
    for (size_t i = 0; i < call->goal->sequent.count; i++) {
        Literal literal = call->goal->sequent.items[i];
        const Theorem *listed = walk_everywhere(walk, literal.formula);
        goal = listed ? goal_replace(&call->proof, goal, literal, listed) : goal;
    }
    return goal == call->goal ? call_refuse(call, "no comprehension needs and has a list", NULL)
                              : call_leave(call, goal);
}
