/* An exploration as one JSON object, from which its printout and its exit status are made. */
#ifndef ZETAC_CLI_EXPLORE_RESULT_H
#define ZETAC_CLI_EXPLORE_RESULT_H

#include "analyses/explore.h"
#include "cli/project/project.h"
#include "cli/status.h"

/* In the order of the printout: what is wrong comes before what was asked for. */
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

#endif
