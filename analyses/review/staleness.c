#include "analyses/staleness.h"

#include "kernel/audit.h"
#include "notation/plain.h"

#include <glib.h>
#include <string.h>

enum { BYTES_FOR_A_COMPARISON = 1 << 28 };

/* An axiom's name says where it stands, so one that has only moved is found by what it says. */
const Axiom *axiom_counterpart(const Axiom *axiom, Kernel *store)
{
    const Axiom *namesake = theory_axiom(store, axiom->name);
    if (namesake && terms_correspond(axiom->formula, namesake->formula)) {
        return namesake;
    }
    Axioms axioms = theory_axioms(store);
    for (size_t i = 0; i < axioms.count; i++) {
        if (terms_correspond(axiom->formula, axioms.items[i]->formula)) {
            return axioms.items[i];
        }
    }
    return NULL;
}

static const Axiom *first_missing(Axioms axioms, Kernel *store, AxiomFilter *is_ignored)
{
    for (size_t i = 0; i < axioms.count; i++) {
        const Axiom *axiom = axioms.items[i];
        if (!(is_ignored && is_ignored(axiom)) && !axiom_counterpart(axiom, store)) {
            return axiom;
        }
    }
    return NULL;
}

/* A store refuses to read a term that declares one of its names in another way. */
static bool has_same_definitions(Kernel *replayed, const Term *term, Kernel *specified)
{
    g_autofree char *text = plain_terms(replayed, TERMS(term));
    Kernel *scratch = kernel_child(specified, BYTES_FOR_A_COMPARISON);
    bool same = transcript_read_terms(scratch, text, strlen(text)) != NULL;
    kernel_free(scratch);
    return same;
}

char *staleness(Kernel *replayed, const Verdict *verdict, Kernel *specified, const Term *goal,
                AxiomFilter *is_ignored)
{
    if (goal ? !terms_correspond(verdict->goal, goal)
             : !has_same_definitions(replayed, verdict->goal, specified)) {
        return g_strdup("its goal, or a definition that the goal uses, is not the specification's");
    }
    const Axiom *lost = first_missing(verdict->assumes, specified, is_ignored);
    if (lost) {
        return g_strdup_printf("its axiom %s is not one of the specification's", lost->name);
    }
    /* More axioms leave a proof standing, but may rule a counterexample out. */
    const Axiom *added = verdict->kind == VERDICT_PROVED
                             ? NULL
                             : first_missing(theory_axioms(specified), replayed, is_ignored);
    return added
               ? g_strdup_printf("its counterexample does not allow for the axiom %s", added->name)
               : NULL;
}
