/* All that the search for one goal's verdict works with. */
#ifndef ZETAC_TACTICS_PROVER_H
#define ZETAC_TACTICS_PROVER_H

#include "notation/specification.h"
#include "solvers/finders.h"
#include "tactics/axioms.h"

typedef struct Library Library;
typedef struct NormalForm NormalForm;

/* Another goal, which a script names or has made a lemma; or a theorem of another run. */
typedef struct {
    const char *name;
    const Lemma *lemma; /* of the goal's store, or NULL if it cannot be cited */
    const char *defect; /* then why not, as in "is not proved"; NULL if it is not an earlier goal */
    bool is_given;      /* `auto` uses it without being told to */
    bool is_rule;       /* so does the simplifier */
} Precedent;

typedef struct {
    const Precedent *items;
    size_t count;
} Precedents;

typedef LIST(const Conjecture *) Conjectures;

/* The theorems that the text states before the goal, proved or not: see lemmas.h. */
typedef struct {
    Conjectures theorems;
    Conjectures rules; /* those of them that the text marks as rewrite rules */
    bool may_presume;  /* if not, only those that are precedents can be used */
    bool is_repeated;  /* the search has run before, and what it presumed is now decided */
    GHashTable *used;  /* gains a copy of the name of each presumption that a step uses; or NULL */
} Earlier;

typedef struct {
    Kernel *kernel; /* the goal's own store */
    const Specification *specification;
    const Conjecture *conjecture;
    Precedents precedents;
    Earlier earlier;
    Library *library;   /* the proved laws */
    AxiomIndex *axioms; /* or NULL, and then each search makes its own */
    Finders *finders;   /* or NULL */
    Budget *budget;
    uint64_t seed;
    bool kernel_only; /* take no solver's word */
    bool drops_proof; /* no transcript will be written, so a proof need not be short */
    Axioms shunned;   /* not to be used, as each contradicts others: see vacuity.h */

    NormalForm *normal_forms; /* what tactics/auto.h remembers of its goals; NULL at first */
} Prover;

/* The axioms that a search may use, in order of declaration. */
Axioms prover_axioms(const Prover *prover);

/* Whether it shuns any of `axioms`. */
bool prover_shuns(const Prover *prover, Axioms axioms);

/* Its own index, or else a new one. For axiom_index_release. */
AxiomIndex *prover_axiom_index(const Prover *prover);

#endif
