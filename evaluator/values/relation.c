/* Listed relations and sequences. A relation is sorted by its pairs' first parts, so what one
 * argument maps to is a run. */
#include "evaluator/private.h"

typedef struct {
    const Value *pairs;
    size_t count;
} Run;

static Run run_of(Value relation, Value argument)
{
    size_t count = value_count(relation);
    if (count == 0) {
        return (Run){NULL, 0};
    }
    const Value *pairs = relation.object->items;
    size_t low = 0;
    size_t high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (value_compare(first_of(pairs[middle]), argument) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    while (high < count && value_compare(first_of(pairs[high]), argument) == 0) {
        high++;
    }
    return (Run){pairs + low, high - low};
}

static Value column_of(Evaluator *evaluator, Run run, size_t index)
{
    uint64_t bits = 0;
    size_t row = 0;
    for (; row < run.count && value_is_bit(run.pairs[row].object->items[index]); row++) {
        bits |= UINT64_C(1) << small_of(run.pairs[row].object->items[index]);
    }
    if (row == run.count) {
        burn(evaluator, FUEL_AN_OBJECT + run.count);
        return value_bits(bits);
    }
    Object *column = object_new(evaluator, OBJECT_SET, run.count);
    if (!column) {
        return UNKNOWN;
    }
    for (row = 0; row < run.count; row++) {
        object_add(column, run.pairs[row].object->items[index]);
    }
    return object_finish(evaluator, column);
}

Value relation_column(Evaluator *evaluator, Value relation, size_t index)
{
    if (!value_is_object(relation)) {
        return relation;
    }
    return column_of(evaluator, (Run){relation.object->items, relation.object->count}, index);
}

Value relation_image(Evaluator *evaluator, Value relation, Value argument)
{
    if (value_is(relation, OBJECT_CLOSURE)) {
        return closure_image(evaluator, relation, argument);
    }
    if (value_is(relation, OBJECT_PRODUCT)) {
        Truth related = set_contains(evaluator, first_of(relation), argument);
        if (related == TRUTH_TRUE || related == TRUTH_FALSE) {
            return related == TRUTH_TRUE ? second_of(relation) : EMPTY_SET;
        }
        return related == TRUTH_UNSPECIFIED ? UNSPECIFIED : UNKNOWN;
    }
    relation = set_list(evaluator, relation);
    argument = set_list(evaluator, argument);
    if (value_is_stuck(relation) || value_is_stuck(argument)) {
        return value_is_stuck(relation) ? relation : argument;
    }
    return column_of(evaluator, run_of(relation, argument), 1);
}

static inline bool starts_with(const Object *relation, size_t index, Value argument)
{
    return index < relation->count && first_of(relation->items[index]).word == argument.word;
}

Value relation_apply(Evaluator *evaluator, Value relation, Value argument)
{
    if (!value_is(relation, OBJECT_SET) || value_is_stuck(argument) ||
        value_is_described(argument)) {
        return set_only_member(evaluator, relation_image(evaluator, relation, argument));
    }
    /* Where it would be if the arguments had no gaps, as in a sequence or an array. */
    const Object *pairs = relation.object;
    size_t index = (argument.word - first_of(pairs->items[0]).word) >> 1;
    if (value_is_small(argument) && starts_with(pairs, index, argument) &&
        !starts_with(pairs, index - 1, argument) && !starts_with(pairs, index + 1, argument)) {
        return second_of(pairs->items[index]);
    }
    burn(evaluator, 2 * (size_t)g_bit_storage(pairs->count));
    Run run = run_of(relation, argument);
    return run.count == 1 ? second_of(run.pairs[0]) : UNSPECIFIED;
}

Value relation_override(Evaluator *evaluator, Value old, Value new)
{
    if (!value_is_object(old) || !value_is_object(new)) {
        return value_is_object(old) ? old : new;
    }
    Object *both = object_new(evaluator, OBJECT_SET, (size_t)old.object->count + new.object->count);
    if (!both) {
        return UNKNOWN;
    }
    const Value *next = old.object->items;
    const Value *end = next + old.object->count;
    for (size_t index = 0; index < new.object->count; index++) {
        Value pair = new.object->items[index];
        int order = 0;
        for (; next < end && (order = value_compare(first_of(*next), first_of(pair))) <= 0;
             next++) {
            if (order < 0) {
                object_add(both, *next);
            }
        }
        object_add(both, pair);
    }
    while (next < end) {
        object_add(both, *next++);
    }
    return set_finish_ordered(evaluator, both);
}

Value relation_identity(Evaluator *evaluator, Value set)
{
    if (value_is_stuck(set)) {
        return set;
    }
    Members members;
    members_of(set, &members);
    Object *identity = object_new(evaluator, OBJECT_SET, members.count);
    for (size_t index = 0; identity && index < members.count; index++) {
        object_add(identity, value_pair(evaluator, members.items[index], members.items[index]));
    }
    return identity ? object_finish(evaluator, identity) : UNKNOWN;
}

Value relation_compose(Evaluator *evaluator, Value left, Value right)
{
    if (value_is_stuck(left) || value_is_stuck(right)) {
        return value_is_stuck(left) ? left : right;
    }
    size_t count = 0;
    for (size_t index = 0; index < value_count(left); index++) {
        count += run_of(right, second_of(value_item(left, index))).count;
    }
    Object *composed = object_new(evaluator, OBJECT_SET, count);
    if (!composed || !burn(evaluator, 8 * value_count(left))) {
        return UNKNOWN;
    }
    for (size_t index = 0; index < value_count(left); index++) {
        Value pair = value_item(left, index);
        Run run = run_of(right, second_of(pair));
        for (size_t next = 0; next < run.count; next++) {
            object_add(composed, value_pair(evaluator, first_of(pair), second_of(run.pairs[next])));
        }
    }
    return object_finish(evaluator, composed);
}

bool relation_is_function(Value relation)
{
    for (size_t index = 1, count = value_count(relation); index < count; index++) {
        const Value *pairs = relation.object->items;
        if (value_compare(first_of(pairs[index - 1]), first_of(pairs[index])) == 0) {
            return false;
        }
    }
    return true;
}

bool relation_is_sequence(Value relation)
{
    for (size_t index = 0, count = value_count(relation); index < count; index++) {
        if (first_of(relation.object->items[index]).word != value_small((int64_t)index + 1).word) {
            return false;
        }
    }
    return true;
}

Value sequence_renumber(Evaluator *evaluator, Value pairs, size_t start, int step, size_t count,
                        size_t after)
{
    Object *sequence = object_new(evaluator, OBJECT_SET, count);
    for (size_t index = 0; sequence && index < count; index++) {
        Value item = second_of(value_item(pairs, step > 0 ? start + index : start - index));
        Value pair = value_pair(evaluator, value_small((int64_t)(after + index + 1)), item);
        if (value_is_stuck(pair)) {
            return pair;
        }
        object_add(sequence, pair);
    }
    return sequence ? set_finish_ordered(evaluator, sequence) : UNKNOWN;
}
