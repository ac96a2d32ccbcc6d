/* Turns statements into commands: runs the loops, and asks for the obligations that are named. */
#ifndef ZETAC_TACTICS_LANGUAGE_UNROLL_H
#define ZETAC_TACTICS_LANGUAGE_UNROLL_H

#include "tactics/language/program.h"

/* Adds to the program's commands those of `statements`, which are Statements. `inventory` may be
 * NULL, and then has nothing. */
bool unroll(Program *program, const GPtrArray *statements, const Inventory *inventory,
            Diagnostics *diagnostics);

#endif
