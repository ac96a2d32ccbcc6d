/* A suite as the JSON object that docs/testgen.md describes. The printout is made from that. */
#ifndef ZETAC_CLI_TESTGEN_RESULT_H
#define ZETAC_CLI_TESTGEN_RESULT_H

#include "analyses/testgen.h"
#include "cli/options.h"
#include "cli/status.h"

#include <jansson.h>

json_t *suite_to_json(Kernel *kernel, const Suite *suite, const Options *options);

/* The transcripts of its proofs, as archive_store_suite takes them. */
json_t *suite_proofs(Kernel *kernel, const Suite *suite);

enum { TARGET_STATUSES = TARGET_UNKNOWN + 1 };

/* Of an element of a suite's "targets". */
TargetStatus target_status(const json_t *target);

/* From how many of its targets have each TargetStatus. */
const char *requirement_status(const size_t *counts);

Status suite_status(const json_t *suite);

#endif
