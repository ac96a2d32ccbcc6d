/* Traces for people, in JSON and in files. */
#ifndef ZETAC_CLI_TRACE_TRACE_H
#define ZETAC_CLI_TRACE_TRACE_H

#include "analyses/stepper.h"
#include "analyses/trace.h"
#include "cli/project/project.h"

enum { TRACE_VERSION = 1 };

/* An object with "sets", "constants", "initial" (the first step) and "trace" (the others). A step
 * has "operation", "inputs", "outputs" and "state". With a "version" it is a file that trace_read
 * takes, as the result of `explore --json` is. */
json_t *trace_to_json(Kernel *kernel, Trace trace);

/* Prints that object as details of an entry: a line for each step, with what it changes. */
void trace_print(FILE *stream, const json_t *trace);

/* Prints a detail with `heading`, and the members of `values` that `known`, or NULL, lacks. */
void trace_print_values(FILE *stream, const char *heading, const json_t *values,
                        const json_t *known);

/* An object from the variables' names to their values. It leaves out those that are NULL. */
json_t *trace_values_to_json(Kernel *kernel, Values values);

/* Texts for g_free: `x = 1, y = 2` with that separator, and `op(x = 1) gives r = 2`. */
char *trace_values_text(Kernel *kernel, Values values, const char *separator);
char *trace_call_text(Kernel *kernel, TraceStep step);

/* The latter, from a step in JSON. */
char *trace_step_text(const json_t *step);

/* A phrase for what happened, such as `f(x) is undefined`, for g_free. `term` may be NULL. */
char *trace_incident_text(Kernel *kernel, IncidentKind kind, const Term *term);

/* These give false after an error, which they have printed. Reading checks names and types, and not
 * that the steps are allowed. */
bool trace_write_json(json_t *trace, const char *path);
bool trace_write(Kernel *kernel, Trace trace, const char *path);
bool trace_read(Project *project, const Machine *machine, const char *path, Trace *trace);
bool trace_from_json(Project *project, const Machine *machine, const json_t *object,
                     const char *path, Trace *trace);

#endif
