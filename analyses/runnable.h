/* The one machine that a specification runs as, for exploration and animation. */
#ifndef ZETAC_ANALYSES_RUNNABLE_H
#define ZETAC_ANALYSES_RUNNABLE_H

#include "notation/machine.h"

/* A machine whose first operation is its only initialisation, and whose others all have guards.
 *
 * For B it is the last component of the files named. For Z it has the operations that no other
 * includes, except as a step of a composition, and the outermost initialisation; state that an
 * operation omits stays unchanged, with a warning. `chosen`, unless it is empty, names the
 * operations instead: each is one of `machines`, and no initialisation.
 *
 * Gives NULL after an error. The result lives in `kernel`, the specification's store. */
const Machine *runnable_machine(Kernel *kernel, const Specification *specification,
                                Machines machines, Names chosen, Diagnostics *diagnostics);

/* A copy in which an output that a way through a body leaves unset takes any value, as the effect
 * has it. To exploration that is a fault of the model; to a caller it is just an open output. */
const Machine *runnable_freeing_outputs(Kernel *kernel, const Machine *machine);

/* As runnable_machine, with the operations `wanted` as well as the usual ones, less any of a state
 * that the initialisation does not set, such as those of a refinement in the same file. Its outputs
 * are freed. */
const Machine *runnable_machine_with(Kernel *kernel, const Specification *specification,
                                     Machines machines, Names wanted, Diagnostics *diagnostics);

#endif
