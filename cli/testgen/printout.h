/* A suite for a person: its tests, and then what they cover. */
#ifndef ZETAC_CLI_TESTGEN_PRINTOUT_H
#define ZETAC_CLI_TESTGEN_PRINTOUT_H

#include <jansson.h>
#include <stdio.h>

/* `suite` is as suite_to_json gives it. */
void suite_print_tests(FILE *stream, const json_t *suite);
void suite_print_coverage(FILE *stream, const json_t *suite);

#endif
