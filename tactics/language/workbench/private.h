/* The tree of an interactive proof. */
#ifndef ZETAC_TACTICS_LANGUAGE_WORKBENCH_PRIVATE_H
#define ZETAC_TACTICS_LANGUAGE_WORKBENCH_PRIVATE_H

#include "tactics/language/primitives/goal.h"
#include "tactics/language/syntax.h"
#include "tactics/workbench.h"

typedef struct Advance Advance;

/* Nodes and advances live in the prover's store. */
typedef struct {
    Goal *goal;
    const Advance *advance; /* NULL while it is open */
    unsigned depth;         /* how many advances above it branch */
} Node;

/* A step that has been made. */
struct Advance {
    Move move;
    Node *from;
    Node *to;
    size_t count;
    uint64_t cost;
    bool refutes;
};

struct Workbench {
    Prover *prover;
    Node *root;
    GPtrArray *open;     /* of Node */
    GPtrArray *advances; /* oldest first */
    GPtrArray *undone;   /* the next to redo last */
    GPtrArray *shelved;  /* `undone` as it was before the latest advance */
};

/* Whether following `tactic` makes several steps of it. */
bool tactic_comes_apart(const Tactic *tactic);

#endif
