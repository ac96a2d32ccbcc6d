/* The wrong states in which a faulty implementation of a step might end. */
#ifndef ZETAC_ANALYSES_TESTGEN_IDENTIFICATION_FAULTS_H
#define ZETAC_ANALYSES_TESTGEN_IDENTIFICATION_FAULTS_H

#include "analyses/targets.h"
#include "analyses/testgen/drafts/simulator.h"

/* The likeliest first. */
typedef enum {
    FAULT_IDLE,      /* the step changed nothing */
    FAULT_MISSED,    /* it did not update the variable */
    FAULT_DIVERTED,  /* it updated all as another behaviour of the operation does */
    FAULT_BORROWED,  /* it updated the variable so */
    FAULT_FORGOTTEN, /* it took the variable to have its first value */
    FAULT_NEAR,      /* the variable is one off, or another constant, or has a wrong member */
} FaultKind;

typedef struct {
    FaultKind kind;
    size_t variable; /* its place; 0 for a fault of the whole state */
    size_t variant;
    const Vector *state;
} Fault;

/* The same for one fault in any two steps of an operation, and never 0. */
guint fault_identity(Fault fault);

/* What the behaviours of an operation write. It lives in the prover's store. */
typedef struct {
    LIST(const Term *const *) states; /* as Behaviour has them */
} Updates;

Updates updates_of(Prover *prover, Targets targets);

/* An array of Fault, each with a state that is not the move's own. `first` is the run's first. */
GArray *faults_of(Simulator *simulator, Updates updates, const Vector *first, const Vector *before,
                  Move move);

#endif
