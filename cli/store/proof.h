/* A verdict in the form that is stored: the text of its transcript, and the names that it cites. */
#ifndef ZETAC_CLI_STORE_PROOF_H
#define ZETAC_CLI_STORE_PROOF_H

#include "kernel/verdict.h"
#include "notation/specification.h"

#include <jansson.h>

/* For g_free. */
char *proof_transcript(Kernel *kernel, const Conjecture *goal, const Verdict *verdict);

/* An array of the names of laws and lemmas. */
json_t *proof_cites(const Verdict *verdict);

/* An object with those two as "transcript" and "cites", and the goal's "name". */
json_t *proof_new(Kernel *kernel, const Conjecture *goal, const Verdict *verdict);

#endif
