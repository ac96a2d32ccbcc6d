/* That an implementation's arithmetic stays within INT, as a program's must. */
#ifndef ZETAC_ANALYSES_OBLIGATIONS_B_OVERFLOW_H
#define ZETAC_ANALYSES_OBLIGATIONS_B_OVERFLOW_H

#include "analyses/obligation.h"

/* Adds OPERATION/overflow, if the implementation's own text for it calculates anything. */
void b_overflow_obligation(Obligations obligations, const Operation *operation);

#endif
