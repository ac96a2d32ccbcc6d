/* The finders' turns at one question: rounds of growing length, in which each finder has a share
 * that suits the question's shape. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_SEARCH_PORTFOLIO_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_SEARCH_PORTFOLIO_H

#include "tactics/counterexample/hunt.h"

typedef struct Portfolio Portfolio;

/* `subgoal` and `finders` are as for counterexample_find. It lives in the question's store. */
Portfolio *portfolio_new(Hunt *hunt, Sequent subgoal, Names finders);

/* Plays the next round, within `budget`. False if another could not help. */
bool portfolio_play(Portfolio *portfolio, Budget *budget);

#endif
