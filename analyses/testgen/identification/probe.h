/* Calls that tell the state that a run should be in from a wrong one. */
#ifndef ZETAC_ANALYSES_TESTGEN_IDENTIFICATION_PROBE_H
#define ZETAC_ANALYSES_TESTGEN_IDENTIFICATION_PROBE_H

#include "analyses/testgen/drafts/menu.h"

typedef enum {
    SYMPTOM_SHOWN,  /* an output that the test asserts would differ */
    SYMPTOM_LATENT, /* the state is still wrong */
    SYMPTOM_LOST,   /* it is now right, or the model cannot say */
} Symptom;

/* What the call of `response` does in the state `wrong`, which it moves on. */
Symptom symptom_of(Simulator *simulator, const Response *response, const Vector **wrong);

typedef struct {
    size_t states; /* the most to go on from */
    size_t calls;  /* the most in the result */
} ProbeLimits;

typedef struct {
    /* A short array of Invocation, each of which every right implementation accepts, whose last
     * shows that the state was wrong; or NULL. It is for g_array_unref. */
    GArray *calls;
    size_t states; /* that the search came upon */
} ProbeResult;

ProbeResult probe_find(Simulator *simulator, Menu *menu, Standpoint from, const Vector *wrong,
                       ProbeLimits limits);

#endif
