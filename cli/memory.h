/* Running out of memory. The kernel, GMP and GLib then abort, and a stack that cannot grow is a
 * fault; this turns each of those into one message. It uses only the C library. */
#ifndef ZETAC_CLI_MEMORY_H
#define ZETAC_CLI_MEMORY_H

/* From now on the process then says so in the name of `program`, and exits with STATUS_BAD_INPUT.
 * Its forks say nothing, and exit with ENOMEM. Any other crash is left as it is. */
void memory_guard(const char *program);

/* Ends the process in that way, if lack of memory may be why something has just failed. Call it
 * before a failure is held against a file. */
void memory_check(void);

#endif
