/* Test data for an operation: rows of values that the kernel has confirmed.
 *
 * The *given* variables are the before-state and the inputs, and the *results* are the after-state
 * and the outputs. A row depends only on its source, its request and the prover's seed, so classes
 * may be worked on in any order and in any process. */
#ifndef ZETAC_ANALYSES_DATA_H
#define ZETAC_ANALYSES_DATA_H

#include "analyses/situation.h"
#include "machine/machine.h"
#include "tactics/script.h"

/* How much the specification says of a result, once the given values and constants are fixed. */
typedef enum {
    LATITUDE_UNKNOWN,
    LATITUDE_NONE, /* evaluation or a proof has ruled out every other value */
    LATITUDE_OPEN, /* the kernel has confirmed another value */
} Latitude;

typedef struct {
    Values given;
    Values results;            /* none if the request was for given values alone */
    const Latitude *latitudes; /* one for each result */
    Values constants;          /* calls of the loose constants, and their values */
    Values sets;               /* the given sets that must be as small as they are here */
    Values named;              /* the elements that the user has named, as variables */

    /* The evidence: `verdict` refutes the denied `goal`, and holds the model. */
    const Conjecture *goal;
    const Verdict *verdict;

    /* That model's given sets are as small as they can be, and in a real system they are larger. So
     * they are in this one, as far as the row and the axioms have been seen to allow. */
    const Model *roomy;
} Row;

typedef LIST(const Row *) Rows;

/* What the user demands of every row. */
typedef struct {
    const Term *predicate; /* of the given variables and `elements`; or NULL for nothing */
    Terms elements;        /* variables, which stand for distinct elements of given sets */
} Demand;

/* Adds a predicate of the user's to `demand`, which starts as zeroes. A numeral, or a word that is
 * not declared, may name an element. Gives false after an error. */
bool demand_read(Kernel *kernel, const Specification *specification, const Operation *operation,
                 Fragment text, Demand *demand, Diagnostics *diagnostics);

/* What all data of one operation share. */
typedef struct DataSource DataSource;

/* Looks for values of the constants that leave room for most rows, and so may start the finders.
 * It lives in the prover's store. `tactic` is for proofs. The prover needs no conjecture. */
const DataSource *data_source_new(const Prover *prover, const Tactic *tactic,
                                  const Operation *operation, Demand demand);

typedef struct {
    const char *name;
    const Term *predicate; /* of the operation's variables */
    size_t count;          /* at most so many rows */

    /* The predicate speaks of the given variables alone, and the rows have no results. Otherwise
     * they meet the operation's effect as well as the predicate. */
    bool given_only;
} DataRequest;

typedef enum {
    DATA_UNKNOWN,
    DATA_FOUND,
    DATA_INFEASIBLE, /* it is proved that nothing meets the request */
    DATA_EXCLUDED,   /* it is proved that nothing meets both the request and the demand */
} DataStatus;

typedef struct {
    DataStatus status;
    Rows rows;

    /* For DATA_INFEASIBLE and DATA_EXCLUDED: `proof` proves the formula of the denied `goal`. */
    const Conjecture *goal;
    const Verdict *proof;

    const char *reason; /* for DATA_UNKNOWN */
} Data;

/* The result lives in the prover's store, which is the source's or a descendant. */
Data data_find(const DataSource *source, const Prover *prover, DataRequest request);

/* The denied goal that the request's rows refute under `demand`; or NULL if it is too deep. */
const Conjecture *data_goal(const DataSource *source, const Prover *prover, DataRequest request,
                            Demand demand);

/* The generic parameters, the before-state and the inputs. */
Terms data_given_variables(Kernel *kernel, const Operation *operation);

/* The row's model with its given values, and no results. For situation_close. */
Situation row_situation(Kernel *kernel, const Row *row, Budget *budget);

/* The same with its results. */
Situation row_outcome(Kernel *kernel, const Row *row, Budget *budget);

/* That the constants, the `sets` and the given variables have the row's values. */
const Term *row_description(Kernel *kernel, const Row *row);

/* Whether the two would be shown with the same constants and given values. */
bool rows_coincide(Kernel *kernel, const Row *one, const Row *other);

/* One of the row's values as it is to be printed: with the user's names for elements. */
const Term *row_shown(Kernel *kernel, const Row *row, const Term *value);

#endif
