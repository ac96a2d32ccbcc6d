/* The kernel's own operators on sets, and those that plans need. */
#include "evaluator/operators_private.h"

Value describe_set(const Call *call)
{
    return value_described(call->evaluator, (ObjectKind)(call->flags >> 8), call->flags & 0xff,
                           call->operands, call->count, NULL);
}

static Value tuple(const Call *call)
{
    return value_tuple(call->evaluator, call->operands, call->count);
}

static Value display(const Call *call)
{
    return value_set(call->evaluator, call->operands, call->count);
}

static Value range(const Call *call)
{
    return set_range(call->evaluator, FIRST, SECOND);
}

static Value finiteness(const Call *call)
{
    return value_truth(set_is_finite(call->evaluator, FIRST));
}

static Value size(const Call *call)
{
    return set_size(call->evaluator, FIRST);
}

static Value the(const Call *call)
{
    return set_only_member(call->evaluator, FIRST);
}

/* The number, and the whole type. */
static Value element(const Call *call)
{
    if (value_is(SECOND, OBJECT_FREE) ||
        set_contains(call->evaluator, SECOND, FIRST) != TRUTH_TRUE) {
        return UNSPECIFIED;
    }
    return FIRST;
}

/* The relation, the count, and the whole type. */
static Value iterate(const Call *call)
{
    Evaluator *evaluator = call->evaluator;
    if (number_compare(SECOND, value_small(0)) <= 0) {
        return relation_identity(evaluator, set_list(evaluator, call->operands[2]));
    }
    if (!value_is_small(SECOND)) {
        return UNKNOWN;
    }
    Value relation = set_list(evaluator, FIRST);
    Value power = relation;
    for (guint bit = g_bit_storage((gulong)small_of(SECOND)) - 1; bit > 0; bit--) {
        power = relation_compose(evaluator, power, power);
        if (small_of(SECOND) >> (bit - 1) & 1) {
            power = relation_compose(evaluator, power, relation);
        }
    }
    return power;
}

static Value closure(const Call *call)
{
    Value paths = FIRST;
    size_t count = 0;
    while (!value_is_stuck(paths) && value_count(paths) > count) {
        count = value_count(paths);
        paths = set_union(call->evaluator, paths, relation_compose(call->evaluator, paths, paths));
    }
    return paths;
}

const Operator *term_operator(TermKind kind)
{
    static const Operator operators[TERM_KIND_COUNT] = {
        [TERM_FINITE] = {.compute = finiteness},
        [TERM_TUPLE] = {.compute = tuple},
        [TERM_DISPLAY] = {.compute = display},
        [TERM_POWER] = {.compute = describe_set, .flags = DESCRIBING(OBJECT_POWER, 0)},
        [TERM_PRODUCT] = {.compute = describe_set, .flags = DESCRIBING(OBJECT_PRODUCT, 0)},
        [TERM_RANGE] = {.compute = range},
        [TERM_FINITE_SUBSETS] = {.compute = describe_set,
                                 .flags = DESCRIBING(OBJECT_POWER, SET_FINITE)},
        [TERM_SEQUENCES] = {.compute = describe_set, .flags = DESCRIBING(OBJECT_SEQUENCES, 0)},
        [TERM_ITERATE] = {.compute = iterate},
        [TERM_CLOSURE] = {.compute = closure, .lists = LISTS_FIRST},
        [TERM_THE] = {.compute = the},
        [TERM_SIZE] = {.compute = size},
        [TERM_ELEMENT] = {.compute = element},
    };
    return operators[kind].compute ? &operators[kind] : NULL;
}

/* Sources. */

static Value meet(const Call *call)
{
    return set_meet(call->evaluator, FIRST, SECOND);
}

static Value join(const Call *call)
{
    return set_union(call->evaluator, FIRST, SECOND);
}

static Value single(const Call *call)
{
    return value_is_described(FIRST) ? describe_set(call) : display(call);
}

static Value at_least(const Call *call)
{
    return set_range(call->evaluator, FIRST, NO_BOUND);
}

static Value at_most(const Call *call)
{
    return set_range(call->evaluator, NO_BOUND, FIRST);
}

static Value column(const Call *call)
{
    size_t index = (size_t)small_of(SECOND);
    if (value_is(FIRST, OBJECT_PRODUCT)) {
        return FIRST.object->items[index];
    }
    return relation_column(call->evaluator, set_list(call->evaluator, FIRST), index);
}

static Value image(const Call *call)
{
    return relation_image(call->evaluator, FIRST, SECOND);
}

/* The set of values of a free type, and a branch. */
static Value arguments(const Call *call)
{
    Members members;
    members_of(FIRST, &members);
    Object *found = object_new(call->evaluator, OBJECT_SET, members.count);
    for (size_t index = 0; found && index < members.count; index++) {
        Value member = members.items[index];
        if (value_is_object(member) && first_of(member).word == SECOND.word) {
            object_add(found, second_of(member));
        }
    }
    return found ? object_finish(call->evaluator, found) : UNKNOWN;
}

const Operator *source_operator(SourceKind kind)
{
    static const Operator operators[] = {
        [SOURCE_SINGLE] = {.compute = single, .flags = DESCRIBING(OBJECT_SINGLE, 0)},
        [SOURCE_AT_LEAST] = {.compute = at_least},
        [SOURCE_AT_MOST] = {.compute = at_most},
        [SOURCE_MEET] = {.compute = meet, .lenient = true},
        [SOURCE_JOIN] = {.compute = join, .lists = LISTS_BOTH},
        [SOURCE_COLUMN] = {.compute = column},
        [SOURCE_IMAGE] = {.compute = image},
        [SOURCE_ARGUMENTS] = {.compute = arguments, .lists = LISTS_FIRST},
        [SOURCE_EITHER] = {.compute = guess_either, .lists = LISTS_BOTH, .lenient = true},
        [SOURCE_OPERANDS] = {.compute = guess_operands, .lists = LISTS_FIRST},
    };
    return operators[kind].compute ? &operators[kind] : NULL;
}
