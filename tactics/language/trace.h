/* The account of a run that --trace shows. */
#ifndef ZETAC_TACTICS_LANGUAGE_TRACE_H
#define ZETAC_TACTICS_LANGUAGE_TRACE_H

#include "tactics/language/primitives/primitive.h"

/* A trace stops growing at about this size. */
enum { TRACE_MAX_BYTES = 1 << 20 };

/* These add to `trace`, unless it is NULL. */
void trace_conjecture(GString *trace, const Prover *prover);
void trace_outcome(GString *trace, const Call *call);
void trace_match(GString *trace, Kernel *kernel, const Tactic *match, const Term *matched);
void trace_failure(GString *trace, Kernel *kernel, const Tactic *tactic, Refusal refusal);

/* The reason, with the term that it concerns. For g_free. */
char *refusal_text(Kernel *kernel, Refusal refusal);

#endif
