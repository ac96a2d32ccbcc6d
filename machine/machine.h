/* The one model of a state machine, which every notation becomes and every analysis works on.
 *
 * A machine's given sets, constants and axioms are the theory of its store. Its variables are free
 * variables under the user's names, so two machines share a variable if they share its name. */
#ifndef ZETAC_MACHINE_MACHINE_H
#define ZETAC_MACHINE_MACHINE_H

#include "kernel/term.h"
#include "machine/action.h"

/* A predicate of the user's, with the variables that it may speak of. */
typedef struct {
    const char *name;
    Place place;
    Terms generics; /* the sets that it is generic in */
    Terms variables;
    const Term *predicate;
} Constraint;

/* One conjunct of a clause, where the notation lists them. */
typedef struct {
    const Term *formula;
    Place place;
    const char *owner; /* the name of the machine that states it */

    /* It is that of an included or seen machine, whose own obligations establish it. */
    bool borrowed;
} Provision;

typedef LIST(Provision) Provisions;

typedef struct Machine Machine;
typedef struct Operation Operation;

struct Machine {
    Constraint state; /* the variables, and the invariant */
    const Operation *const *operations;
    size_t operation_count; /* initialisations included */

    /* The rest is empty for Z. A B machine has exactly one initialisation, which comes first, and
     * its state includes those of the machines that it includes or sees. */

    Terms constants;       /* calls of those that it can depend on, scalar parameters included */
    Terms seen;            /* the variables of seen machines: only the initialisation sets them */
    Provisions invariant;  /* the conjuncts of state.predicate, borrowed ones first */
    Provisions assertions; /* what should follow from the invariants, in order */

    /* What included machines ask of the arguments for their parameters. These speak of no variable,
     * and a borrowed invariant rests on them. */
    Provisions demands;

    /* What a refinement refines, or NULL. A variable that both have is one variable, with equal
     * values. Conjuncts that speak of a variable that is only in some abstraction are the `gluing`
     * invariant, and no part of `invariant`. Assertions may speak of such variables too. */
    const Machine *abstraction;
    Provisions gluing;

    bool is_implementation;

    /* Those of LOCAL_OPERATIONS, which only its own operations call. The `abstract` of each is its
     * specification, on this same machine. Neither has a guard or an effect. */
    const Operation *local_operations;
    size_t local_count;
};

struct Operation {
    const char *name;
    Place place;
    const Machine *machine;
    bool initialises; /* it has no before-state */
    Terms generics;
    Terms inputs;
    Terms outputs;

    /* Of the before-state and inputs: where the operation promises anything. True for an
     * initialisation. */
    const Term *precondition;

    /* That each input is in the set that it was declared in. This and the guard are NULL until
     * the notation is asked for them. */
    const Term *declared_inputs;

    /* Of the before-state and inputs: the precondition, calculated as if the after-state and the
     * outputs could take any values of their types. */
    const Term *guard;

    /* The before-after predicate, of both states, inputs and outputs. That of an initialisation
     * speaks of the state that it makes as the machine's variables, with no primes. */
    const Term *effect;

    /* NULL for Z. It is what stands inside the outermost PRE, which is `precondition`, with the
     * bodies of the operations that it calls in their places. It assigns to state variables and
     * `outputs`, with no primes. */
    const Action *body;

    /* The operation of the machine's abstraction that it refines, or NULL. It has the same inputs
     * and outputs, and `precondition` includes each conjunct of the abstract one that speaks of no
     * variable but this machine's and the inputs. */
    const Operation *abstract;
};

/* The variables of a machine and of all that it refines. */
Terms machine_scope(Kernel *kernel, const Machine *machine);

/* The place of the operation of that name, or else the number of operations. */
size_t machine_find(const Machine *machine, const char *name);

/* The variables that stand for `variables` after an operation: each name with a prime. */
Terms machine_after(Kernel *kernel, Terms variables);

/* A copy of `variables`, each with as many more primes as set it apart from those `taken`. */
Terms machine_apart(Kernel *kernel, Terms variables, Terms taken);

/* How the effect names `state` afterwards: with primes, unless the operation initialises. */
Terms operation_after(Kernel *kernel, const Operation *operation, Terms state);

/* The before-state and the inputs; the after-state and the outputs. */
Terms operation_givens(Kernel *kernel, const Operation *operation);
Terms operation_results(Kernel *kernel, const Operation *operation);

/* The givens, and then the results. */
Terms operation_variables(Kernel *kernel, const Operation *operation);

/* `term` with `to` in the place of the variables `from`. */
const Term *machine_rename(Kernel *kernel, const Term *term, Terms from, Terms to);

#endif
