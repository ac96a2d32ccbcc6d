/* Substitutions to actions, for the routine that is being read.
 *
 * As for formulas there are two passes, since a local variable or an output has its type from what
 * is assigned to it. After an error an action may be NULL or incomplete, and is not to be used. */
#ifndef ZETAC_NOTATION_B_ACTIONS_ACTIONS_H
#define ZETAC_NOTATION_B_ACTIONS_ACTIONS_H

#include "notation/b/assembly/assembly.h"

/* check.c */

void substitution_check(Assembly *assembly, const Instance *instance, const BNode *node);

/* What checking noted: the BName of a name that is declared or assigned to; the Offer of a call;
 * and for x, y : (P) an array of the BNames x$0, x, y$0 and y. */
void *substitution_note(const Assembly *assembly, const BNode *node);

/* substitutions.c */

const Action *substitution_translate(Assembly *assembly, const Instance *instance,
                                     const BNode *node);

/* Each target is a variable or a part of one, such as f(x) or r'a. */
const Action *assignment_translate(Assembly *assembly, Place place, BNodes targets, Terms values);

/* calls.c */

/* The body of the operation that `node` calls, under its precondition. */
const Action *call_translate(Assembly *assembly, const Instance *caller, const BNode *node);

/* The routine with `to` for its variables `from`, and new names for those that its body binds. Its
 * origins are pushed. */
Routine routine_instantiate(Assembly *assembly, const Routine *routine, Terms from, Terms to);

/* actions.c */

/* A copy in the store, lists included. It is an error if a term is NULL or a limit is passed. */
const Action *action_keep(Assembly *assembly, Action action);

const Action *action_skip(Assembly *assembly, Place place);
const Action *action_with_tags(Assembly *assembly, const Action *action, Tags tags);

/* An action of one part. */
const Action *action_around(Assembly *assembly, Action action, const Action *part);

/* A sequence, parallel or choice of `parts`; or the only one. */
const Action *action_join(Assembly *assembly, ActionKind kind, Place place, const GPtrArray *parts);

/* Appends each of its terms, and of its parts'. */
void action_list_terms(const Action *action, GPtrArray *terms);

/* flow.c */

/* Reports each of `results` that `action` never sets, and each that it reads when it cannot have a
 * value yet. They are the variables if it `initialises`, and otherwise the outputs. */
void flow_check(Assembly *assembly, const Action *action, Place place, Terms results,
                bool initialises);

/* Reports a variable that two of the parallel `parts` set. */
void flow_check_parallel(Assembly *assembly, const Instance *instance, const GPtrArray *parts);

#endif
