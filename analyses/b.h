/* The obligations of a B machine or refinement.
 *
 * With I for the invariants of the machine and of all that it refines, and [S] for the weakest
 * precondition of a body:
 *
 *   invariant    I ∧ PRE ⇒ [S] I
 *   assertions   I ⇒ each assertion, given those before it
 *   parameters   the arguments of each included machine meet its CONSTRAINTS
 *   values       VALUES meets the PROPERTIES of the machine and of all that it refines
 *   refines      I ∧ the abstract operation terminates ⇒ PRE ∧ [S] ¬ [abstract S] ¬ (I ∧ the
 *                outputs, and the variables that both have, agree)
 *   overflow     each result of an implementation's arithmetic is in INT
 *   domain       each partial operator is applied inside its domain, wherever it is reached
 *
 * An operation assumes the assertions too, and an initialisation assumes nothing. Those of health.h
 * that mean something in B are stated of the guard. */
#ifndef ZETAC_ANALYSES_B_H
#define ZETAC_ANALYSES_B_H

#include "analyses/obligation.h"

/* Each adds those of `kinds` that apply. An operation of a refinement has `refines` in the place of
 * `invariant`. */
void b_machine_obligations(Obligations obligations, const Machine *machine, GoalKinds kinds);
void b_operation_obligations(Obligations obligations, const Operation *operation, GoalKinds kinds);

/* As `invariant`, for a further one that is assumed beside I. */
void b_inductive_obligation(Obligations obligations, const Operation *operation,
                            const Term *invariant);

/* The operation with no need of its abstractions. Its machine's invariant says that some abstract
 * state is glued to the state, and its precondition that some such state meets theirs. */
const Operation *b_standing_alone(Kernel *kernel, const Operation *operation);

#endif
