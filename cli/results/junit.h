/* --junit: a run's entries in the XML that CI servers read. Each function that gives false has said
 * why. */
#ifndef ZETAC_CLI_RESULTS_JUNIT_H
#define ZETAC_CLI_RESULTS_JUNIT_H

#include <jansson.h>
#include <stdbool.h>

/* Before a run: makes the file's folder, and refuses to replace anything but a report. */
bool junit_prepare(const char *path);

/* `entries` is an array: see entry.h. */
bool junit_write(const char *path, const json_t *entries);

#endif
