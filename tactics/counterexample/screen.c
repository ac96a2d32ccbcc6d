#include "tactics/counterexample/screen.h"

#include "evaluator/evaluator.h"
#include "tactics/counterexample/values.h"

enum { FUEL_FOR_A_LOOK = 200000, FUEL_A_STEP = 100, STEPS_A_LOOK = 4 };

struct Screen {
    const Question *question;
    Evaluator *evaluator; /* made for `sizes`; NULL at first */
    Terms sizes;
    GHashTable *routines; /* from a constraint or a value */
};

Screen *screen_new(const Question *question)
{
    Screen *screen = g_new(Screen, 1);
    *screen = (Screen){question, .routines = g_hash_table_new(NULL, NULL)};
    return screen;
}

void screen_free(Screen *screen)
{
    g_clear_pointer(&screen->evaluator, evaluator_free);
    g_hash_table_unref(screen->routines);
    g_free(screen);
}

static void prepare(Screen *screen, Terms sizes)
{
    const Question *question = screen->question;
    g_clear_pointer(&screen->evaluator, evaluator_free);
    g_hash_table_remove_all(screen->routines);
    screen->evaluator = evaluator_new(question->kernel, question->constants.equations);
    screen->sizes = sizes;
    for (size_t i = 0; i < question->unknowns.count; i++) {
        evaluator_add_input(screen->evaluator, question->unknowns.items[i]);
    }
    for (size_t i = 0; i < sizes.count; i++) {
        evaluator_set_size(screen->evaluator, question->constants.types.items[i],
                           (uint32_t)value_long(sizes.items[i]));
    }
}

static Value run(Screen *screen, const Term *term)
{
    Routine *routine = g_hash_table_lookup(screen->routines, term);
    if (!routine) {
        routine = evaluator_compile(screen->evaluator, term);
        g_hash_table_insert(screen->routines, (gpointer)term, routine);
    }
    return evaluator_run(screen->evaluator, routine);
}

static Screening judge(Screen *screen, Terms values)
{
    for (size_t i = 0; i < values.count; i++) {
        evaluator_set_input(screen->evaluator, i, run(screen, values.items[i]));
    }
    Terms constraints = screen->question->constraints;
    for (size_t i = 0; i < constraints.count; i++) {
        Truth truth = truth_of(run(screen, constraints.items[i]));
        if (truth != TRUTH_TRUE) {
            bool fails = truth == TRUTH_FALSE && constraints.items[i]->kind != TERM_EQUAL;
            return fails ? SCREEN_FAILS : SCREEN_UNSURE;
        }
    }
    return SCREEN_PASSES;
}

Screening screen_judge(Screen *screen, Assignment assignment, Budget *budget)
{
    if (!screen->evaluator || screen->sizes.items != assignment.sizes.items) {
        prepare(screen, assignment.sizes);
    }
    evaluator_set_fuel(screen->evaluator, FUEL_FOR_A_LOOK);
    Screening screening = judge(screen, assignment.values);
    int64_t burnt = FUEL_FOR_A_LOOK - MAX(evaluator_fuel(screen->evaluator), 0);
    budget_spend(budget, STEPS_A_LOOK + (uint64_t)burnt / FUEL_A_STEP);
    evaluator_tidy(screen->evaluator);
    return screening;
}
