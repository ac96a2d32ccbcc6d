/* The few values that a construction tries for a variable. They may have blanks of their own. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_CONSTRUCTION_OPTIONS_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_CONSTRUCTION_OPTIONS_H

#include "tactics/counterexample/construction/sketch.h"

#include <glib.h>

typedef struct {
    Trial *trial;
    Sketch *sketch;
    const Term *variable;
    Terms formulas; /* those that wait for it */

    /* 0 puts the simplest values first. Otherwise full sets and this number come before them. */
    long generosity;
} Vacancy;

void options_add(const Vacancy *vacancy, GPtrArray *options);

#endif
