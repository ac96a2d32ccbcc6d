/* The questions about a run, compiled for the variables that it has values for. */
#ifndef ZETAC_ANALYSES_ORACLE_VIEW_H
#define ZETAC_ANALYSES_ORACLE_VIEW_H

#include "analyses/oracle/questions.h"
#include "analyses/oracle/slate.h"

/* Each pattern of hidden values takes code of its own. */
enum { MAX_VIEWS = 1024 };

typedef struct {
    Question question;
    Routine *truth;
    Routine *example; /* NULL if nothing is hidden */
} Test;

typedef struct {
    Test invariant;
    Test precondition;
    Test effect; /* its first hidden variables are the hidden results, in order */

    /* For runs with no results, or else NULL. For each result: whether the effect allows it another
     * value than the one that the slate has for it. */
    Test *alternatives;
} View;

typedef struct Views Views;

Views *views_new(Slate *slate, const Questions *questions);
void views_free(Views *views);

/* For the slate's run. NULL if that would be one too many. */
const View *views_find(Views *views);

#endif
