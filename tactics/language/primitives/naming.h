/* Readable names for new variables. */
#ifndef ZETAC_TACTICS_LANGUAGE_PRIMITIVES_NAMING_H
#define ZETAC_TACTICS_LANGUAGE_PRIMITIVES_NAMING_H

#include "tactics/language/primitives/goal.h"

/* The variables whose names are taken. */
typedef struct Namer Namer;

Namer *namer_new(Kernel *kernel, const Goal *goal);
void namer_free(Namer *namer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Namer, namer_free)

/* Takes the name of `variable`; false if it was taken already. */
bool namer_take(Namer *namer, const Term *variable);
void namer_release(Namer *namer, const Term *variable);

/* Takes a variable called `hint`, or x1, x2 and so on for a hint x that is taken or that names
 * something in the specification. */
const Term *namer_invent(Namer *namer, const char *hint, const Type *type);

#endif
