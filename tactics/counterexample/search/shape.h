/* What kind of search a question calls for. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_SEARCH_SHAPE_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_SEARCH_SHAPE_H

#include "tactics/counterexample/question.h"

typedef enum {
    SHAPE_STRUCTURED,
    SHAPE_LINEAR,    /* every unknown is a number */
    SHAPE_NONLINEAR, /* the same, and some are multiplied or divided by others */
    SHAPE_TABULAR,   /* some are instead functions or sequences over fixed ranges of integers */
} Shape;

enum { SHAPE_COUNT = SHAPE_TABULAR + 1 };

Shape question_shape(const Question *question);

#endif
