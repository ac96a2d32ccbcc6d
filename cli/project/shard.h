/* --shard K/N: the parts into which a run's goals fall. They depend only on the goals' names, and
 * their sizes differ by one at most. `chosen` is always the whole run's array of Conjecture. */
#ifndef ZETAC_CLI_PROJECT_SHARD_H
#define ZETAC_CLI_PROJECT_SHARD_H

#include "cli/project/project.h"

/* For each of `chosen`, its shard, from 1 to `count`. For g_free. */
unsigned *shards_assign(const GPtrArray *chosen, unsigned count);

/* The goals of one shard, in their order; or all, if `shard` has no count. */
GPtrArray *shard_goals(const GPtrArray *chosen, Shard shard);

/* `goals`, which are some of `chosen`, and those others without which a proof of them does not
 * count: axioms/consistent, and that --invariant is inductive. */
GPtrArray *shard_with_foundations(const GPtrArray *chosen, const GPtrArray *goals);

#endif
