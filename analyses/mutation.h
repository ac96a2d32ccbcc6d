/* How well test data tells an operation from its mutants, and rows that make it better.
 *
 * A mutant stands for every program that meets it. A row kills it if one of those programs would
 * fail on the row's given values: the mutant has no result there, or has one that the operation
 * forbids. It is equivalent if no row could, which is to say that it refines the operation. */
#ifndef ZETAC_ANALYSES_MUTATION_H
#define ZETAC_ANALYSES_MUTATION_H

#include "analyses/data.h"
#include "analyses/mutant.h"
#include "analyses/partition.h"

typedef struct {
    const Prover *prover; /* its budget is for all the mutants together */
    const DataSource *source;
    const Operation *operation;
    Mutants mutants;

    /* Is given both halves of each proof of equivalence, whose store is then dropped. It may be
     * NULL. */
    void (*on_proof)(void *context, size_t mutant, Kernel *kernel, Data proof);
    void *context;

    /* Is told how many mutants mutation_harden has decided so far. It may be NULL. */
    void (*on_progress)(void *context, size_t decided);
} Mutation;

/* Good until the array changes. */
static inline Rows rows_view(const GPtrArray *rows)
{
    return (Rows){(const Row *const *)rows->pdata, rows->len};
}

/* One of `rows`, which have results, of which the kernel confirms that it kills `mutant`; or NULL.
 */
const Row *mutation_killer(const Mutation *mutation, const Mutant *mutant, Rows rows);

/* The predicate that no row meets, by the goal OPERATION/mutant.N/CLAIM; or NULL for no such claim.
 */
const Term *mutation_claim(Kernel *kernel, const Operation *operation, const Mutant *mutant,
                           const char *claim);

/* Whether its rows have results, and so can kill. */
bool class_is_tested(const TestClass *class);

typedef enum {
    MUTANT_UNKNOWN,
    MUTANT_KILLED,     /* by one of the rows that there were */
    MUTANT_HARDENED,   /* by an added row */
    MUTANT_EQUIVALENT, /* proved */
    MUTANT_SHELTERED, /* it is proved that no row in the classes, and within the demand, kills it */
} MutantStatus;

typedef struct {
    MutantStatus status;
    const Row *killer; /* or NULL */
} MutantFate;

typedef struct {
    const MutantFate *fates; /* one for each mutant */
    Rows added;
    TestClasses classes; /* one for each added row, which is in it */
} Hardening;

/* Decides each mutant, and adds to `rows` a few that kill what they do not. None of those can be
 * left out. The result lives in the prover's store. */
Hardening mutation_harden(const Mutation *mutation, const Partition *partition, Rows rows);

#endif
