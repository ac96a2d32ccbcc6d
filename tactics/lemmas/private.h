/* What the parts of `recall` share. docs/scripts.md gives the overview. */
#ifndef ZETAC_TACTICS_LEMMAS_PRIVATE_H
#define ZETAC_TACTICS_LEMMAS_PRIVATE_H

#include "solvers/derive.h"
#include "tactics/decompose.h"
#include "tactics/forms.h"
#include "tactics/lemmas.h"
#include "tactics/lists.h"
#include "tactics/match.h"

/* survey.c: the terms of a goal, also inside its schemas and binders. A bound variable becomes a
 * free one that the goal does not have. */

typedef struct Survey Survey;

Survey *survey_new(Prover *prover, Sequent goal);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

/* From 100 for a part of a conclusion, through less for assumptions and for each definition on the
 * way, to 0 for a term that does not occur. */
unsigned survey_closeness(const Survey *survey, const Term *term);

/* Those with the operator of `pattern`, the closest first. */
Terms survey_like(const Survey *survey, const Term *pattern);

/* The assumption that states `formula`, through conjunctions and schemas; or NULL. */
const Term *survey_source(const Survey *survey, const Term *formula);

/* The variables of `term` that are not the goal's. */
Terms survey_strangers(const Survey *survey, const Term *term);

/* relevance.c */

/* An earlier theorem at values for its variables, which may have strangers in them. */
typedef struct {
    const Lemma *lemma;
    TypeSubstitution types;
    Terms values;
    unsigned score;
} Proposal;

/* Of Proposal: the most relevant first. */
GArray *propose_instances(Prover *prover, const Survey *survey);

#endif
