/* Keeps listed values outside any evaluator's heap, each once, under dense numbers. Values share
 * their equal parts, so two that are kept in one pool are equal exactly if their words are. */
#ifndef ZETAC_EVALUATOR_POOL_H
#define ZETAC_EVALUATOR_POOL_H

#include "evaluator/value.h"

typedef struct ValuePool ValuePool;

ValuePool *pool_new(void);
void pool_free(ValuePool *pool);

/* Forgets every value. It is cheap if there are few. */
void pool_clear(ValuePool *pool);

/* The pool's own form of `value`. Any evaluator can compute with a listed one for as long as the
 * pool keeps it. A described set is kept by its form, and is only for its own evaluator. */
Value pool_keep(ValuePool *pool, Value value);

/* Keeps an object, and gives its number: they count from 0, in the order of first asking. This is
 * for a pool that may outgrow the memory, and is false if it has. */
bool pool_number(ValuePool *pool, Value value, uint32_t *number);

/* From now on pool_number fails rather than take the pool above that size, and no addresses are
 * reserved beyond it. A limit may only fall. */
void pool_limit(ValuePool *pool, size_t bytes);

/* Another thread may be adding to the pool meanwhile. */
Value pool_value(const ValuePool *pool, uint32_t number);

/* From now on `pool` does not copy what `lender` keeps at present, and so may have a value in two
 * forms. It never looks into `lender` again, which must not be cleared. */
void pool_borrow(ValuePool *pool, const ValuePool *lender);

/* Keeps a list of values, and says whether it is new. With `add` false it only asks. */
bool pool_row_is_new(ValuePool *pool, const Value *row, size_t count, bool add);

/* How much memory it holds. */
size_t pool_bytes(const ValuePool *pool);

#endif
