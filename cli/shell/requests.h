/* The shell's requests, from a terminal or a pipe. A tactic may go on over several lines. */
#ifndef ZETAC_CLI_SHELL_REQUESTS_H
#define ZETAC_CLI_SHELL_REQUESTS_H

#include "cli/shell/session.h"

/* A request that is past this takes in no further line. */
enum { REQUEST_MAX_BYTES = 1 << 20 };

typedef struct Requests Requests;

/* The session is borrowed, for prompts and completion. */
Requests *requests_new(const Session *session);
void requests_free(Requests *requests);

/* Appends the next request, and sets the line on which it starts. False if there is no more, or
 * after Ctrl-C. */
bool requests_read(Requests *requests, GString *request, unsigned *line);

/* Why a pipe ended early, or NULL. */
const char *requests_failure(const Requests *requests);

#endif
