/* The remembered values of terms that have no free variables. */
#include "evaluator/memo.h"

#include "evaluator/code_private.h"

/* A product with no more members is listed once, and not at each use. */
static const double LISTED_PRODUCT = 256;

void evaluator_remember(Evaluator *evaluator)
{
    if (!evaluator->remembered) {
        evaluator->remembered = pool_new();
        evaluator->epoch = 1;
    }
}

void evaluator_forget(Evaluator *evaluator)
{
    evaluator->epoch++;
}

Memo *memo_for(Evaluator *evaluator, const Term *term)
{
    size_t input = 0;
    if (!evaluator->remembered || term->variables != 0 || term->loose != 0 ||
        (term->count == 0 && term->kind != TERM_CARRIER &&
         (term->kind != TERM_CALL || term->symbol->kind != SYMBOL_DEFINITION)) ||
        evaluator_find_input(evaluator, term, &input)) {
        return NULL;
    }
    Memo *memo = g_hash_table_lookup(evaluator->memos, term);
    if (!memo) {
        memo = g_new(Memo, 1);
        *memo = (Memo){.routine = routine_new(evaluator, ROUTINE_MEMO, (Terms){0}, term)};
        Reach reach = theory_reach(evaluator->kernel, TERMS(term));
        for (size_t index = 0; index < reach.symbol_count; index++) {
            memo->may_change |= reach.symbols[index]->kind == SYMBOL_CONSTANT;
        }
        for (size_t index = 0; index < reach.given.count; index++) {
            memo->may_change |= evaluator_size_is_open(evaluator, reach.given.items[index]);
        }
        g_hash_table_insert(evaluator->memos, (void *)term, memo);
    }
    return memo;
}

Value memo_compute(Evaluator *evaluator, Memo *memo)
{
    Value value = routine_run(evaluator, memo->routine, NULL, 0);
    if (value_is(value, OBJECT_PRODUCT) && set_estimate(evaluator, value) <= LISTED_PRODUCT) {
        value = set_list(evaluator, value);
    }
    /* With more fuel, heap or stack, it might have come out better. */
    if (evaluator->core.fuel > 0 && value.word != UNKNOWN.word) {
        memo->value = pool_keep(evaluator->remembered, value);
        memo->until = memo->may_change ? evaluator->epoch : UINT64_MAX;
        return memo->value;
    }
    return value;
}
