/* A sketch of some values: variables that are filled in a piece at a time, each piece for a reason,
 * and rubbed out again in the opposite order. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_CONSTRUCTION_SKETCH_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_CONSTRUCTION_SKETCH_H

#include "tactics/counterexample/trial.h"

enum { MAX_DECISIONS = 1024, DECISIONS_A_WORD = 64 };

/* The decisions of a search that something rests on, a bit for each. */
typedef struct {
    uint64_t words[MAX_DECISIONS / DECISIONS_A_WORD];
} Reasons;

void reasons_add(Reasons *reasons, const Reasons *more);
void reasons_set(Reasons *reasons, size_t decision, bool present);
bool reasons_have(const Reasons *reasons, size_t decision);

typedef struct Sketch Sketch;

Sketch *sketch_new(Trial *trial);
void sketch_free(Sketch *sketch);

/* A value of `type` with nothing filled in: a new variable, or a tuple of blanks. */
const Term *sketch_blank(Sketch *sketch, const Type *type);

/* Gives false, and does nothing, if `value` depends on `variable`. */
bool sketch_fill(Sketch *sketch, const Term *variable, const Term *value, const Reasons *reasons);

size_t sketch_mark(const Sketch *sketch);
void sketch_rub_out(Sketch *sketch, size_t mark);

/* A variable that `term` waits for, or NULL. */
const Term *sketch_gap(Sketch *sketch, const Term *term);
bool sketch_waits_for(Sketch *sketch, const Term *term, const Term *variable);

/* These add to `reasons` those of the pieces that they use. */

/* `term` with all that is filled in. The parts that have values are evaluated. */
const Term *sketch_instance(Sketch *sketch, const Term *term, Reasons *reasons);

/* `term`, filled in just enough to show its outermost operator. */
const Term *sketch_outline(Sketch *sketch, const Term *term, Reasons *reasons);

#endif
