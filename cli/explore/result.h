/* An exploration as one JSON object, from which its report and its exit status are made. */
#ifndef ZETAC_CLI_EXPLORE_RESULT_H
#define ZETAC_CLI_EXPLORE_RESULT_H

#include "analyses/explore.h"
#include "cli/project/project.h"
#include "cli/status.h"

/* In the order of a report: what is wrong comes before what was asked for. */
typedef enum {
    FINDING_VIOLATED,
    FINDING_UNDEFINED,
    FINDING_ASSERTION,
    FINDING_DEADLOCK,
    FINDING_REACHED,
    FINDING_KINDS,
} FindingKind;

extern const char *const finding_kinds[FINDING_KINDS];
extern const char *const confirmation_names[CONFIRMATION_REFUSED + 1];

json_t *exploration_to_json(const Project *project, const Expedition *expedition,
                            const Exploration *exploration, double seconds);

Status exploration_status(const json_t *result);

/* Whether a member of the result, or of a finding, is that string, or is true. */
bool result_says(const json_t *object, const char *key, const char *value);
bool result_has(const json_t *object, const char *key);

#endif
