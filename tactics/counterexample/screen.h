/* A quick look at many assignments by the compiled evaluator, which spares the kernel's. */
#ifndef ZETAC_TACTICS_COUNTEREXAMPLE_SCREEN_H
#define ZETAC_TACTICS_COUNTEREXAMPLE_SCREEN_H

#include "tactics/counterexample/question.h"

typedef struct Screen Screen;

typedef enum {
    SCREEN_FAILS,  /* the first constraint that is not true is false, and is no equation to mend */
    SCREEN_PASSES, /* every constraint is true */
    SCREEN_UNSURE,
} Screening;

Screen *screen_new(const Question *question);
void screen_free(Screen *screen);

Screening screen_judge(Screen *screen, Assignment assignment, Budget *budget);

#endif
