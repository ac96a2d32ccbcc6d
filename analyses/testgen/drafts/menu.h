/* The few calls that are worth trying in a state, where an operation has too many to try them all,
 * and the few states that are worth going on from. */
#ifndef ZETAC_ANALYSES_TESTGEN_DRAFTS_MENU_H
#define ZETAC_ANALYSES_TESTGEN_DRAFTS_MENU_H

#include "analyses/testgen/drafts/draft.h"

typedef struct Menu Menu;

Menu *menu_new(Simulator *simulator);
void menu_free(Menu *menu);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Menu, menu_free)

/* Remembers the calls of a test, which are likely to do something in other states too. */
void menu_learn(Menu *menu, const Draft *draft);

/* Remembers the fixed numbers in a condition of a test's body, which a total may be held below. */
void menu_learn_limits(Menu *menu, const Draft *draft, const Term *condition);

/* Inputs are drawn from a stock of values, the oldest first. Each of these adds the parts and
 * members of a value too. */
void menu_clear(Menu *menu);
void menu_stock(Menu *menu, Terms variables, const Vector *values);

/* Stocks what only one of two states has, and how far that is from their other numbers. */
void menu_stock_difference(Menu *menu, const Vector *state, const Vector *other);

/* An array of Invocation: those made from the stock, and last those that were learnt. `state` need
 * not allow them all. */
GArray *menu_calls(Menu *menu, size_t operation, const Vector *state);

/* Equal for moves from `before` by one operation that change the same variables in the same
 * direction. */
const Vector *move_sketch(Simulator *simulator, const Vector *before, Move move);

/* Equal for standpoints that differ only in large numbers, or in the members of sets. If `other`
 * is not NULL, they also differ from that in the same variables. */
const Vector *standpoint_sketch(Simulator *simulator, Standpoint standpoint, const Vector *other);

#endif
