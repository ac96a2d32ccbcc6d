#include "cli/shell/draft.h"

#include "cli/batch/briefing.h"
#include "cli/batch/decide.h"
#include "cli/results/entry.h"
#include "tactics/amend.h"
#include "tactics/lemmas.h"

#include <math.h>
#include <string.h>

static Prover prover_in(const Session *session, const Draft *draft, Kernel *parent, Budget *budget)
{
    Kernel *kernel = kernel_child(parent, BYTES_FOR_A_GOAL);
    Prover prover = decider_prover(session->decider, kernel, draft->goal->name, budget);
    prover.conjecture = draft->goal;
    prover.finders = decider_finders(session->decider, draft->directions);
    return prover;
}

Draft *draft_new(const Session *session, const Conjecture *goal, Directions directions)
{
    Draft *draft = g_new(Draft, 1);
    *draft = (Draft){.goal = goal, .directions = directions};
    draft->prover = prover_in(session, draft, session->project->kernel, &draft->budget);
    draft->workbench = workbench_new(&draft->prover);
    return draft;
}

void draft_free(Draft *draft)
{
    workbench_free(draft->workbench);
    kernel_free(draft->prover.kernel);
    g_free(draft->saved);
    g_free(draft);
}

bool draft_is_finished(const Draft *draft)
{
    return workbench_open_count(draft->workbench) == 0;
}

/* Lemmas. An earlier goal counts as one until it has been decided otherwise. */

static void brief(const Session *session, Prover *prover)
{
    briefing_presume(session->decider, prover);
    Precedents presumed = prover->precedents;
    Precedent *items = kernel_copy(prover->kernel, presumed.items, presumed.count, sizeof *items);
    for (size_t i = session->decider->loans->len; i < presumed.count; i++) {
        const json_t *entry =
            session_entry(session, project_find_goal(session->project, items[i].name));
        if (items[i].lemma && entry && briefing_defect_of(entry)) {
            items[i] = (Precedent){items[i].name, .defect = briefing_defect_of(entry)};
        }
    }
    prover->precedents.items = items;
}

/* Decides the goals among `cites`, and tells whether all are proved. */
static bool are_proved(Session *session, Kernel *kernel, Lemmas cites)
{
    Names names = lemmas_presumed(kernel, cites);
    bool all = true;
    for (size_t i = 0; i < names.count; i++) {
        const Conjecture *goal = project_find_goal(session->project, names.items[i]);
        const json_t *entry = session_verdict(session, goal);
        all &= entry && entry_standing(entry) == STANDING_PROVED;
    }
    return all;
}

/* Steps. */

static double seconds_for_a_step(const Session *session, const Draft *draft)
{
    return session->seconds > 0 ? session->seconds : draft->directions.seconds;
}

Prover draft_lend_prover(const Session *session, const Draft *draft, Budget *budget)
{
    *budget = budget_for_seconds(seconds_for_a_step(session, draft));
    return prover_in(session, draft, draft->prover.kernel, budget);
}

Effect draft_make(Session *session, Draft *draft, Move move)
{
    double seconds = seconds_for_a_step(session, draft);
    for (;;) {
        brief(session, &draft->prover);
        draft->budget = budget_for_seconds(seconds);
        Effect effect = workbench_make(draft->workbench, move, session->project->diagnostics);
        if (effect.kind != EFFECT_MADE) {
            return effect;
        }
        /* A tactic that is cut short may still have an outcome, but not one that comes again. */
        if (!budget_is_interrupted() && are_proved(session, draft->prover.kernel, effect.cites)) {
            draft->seconds = MAX(draft->seconds, seconds);
            return effect;
        }
        workbench_retract(draft->workbench);
        if (budget_is_interrupted()) {
            return (Effect){.kind = EFFECT_FAILED};
        }
    }
}

/* The script. */

/* Each step has had a budget of its own, and under `prove` they share one. Unless they are cheap,
 * that is made so large that the last still has what it had here. 0 leaves it to --timeout. */
static unsigned seconds_for_all(const Draft *draft)
{
    double cost = (double)workbench_cost(draft->workbench) / (double)STEPS_PER_SECOND;
    return cost < 1 ? 0 : (unsigned)MIN(ceil(draft->seconds + cost), (double)OPTIONS_MAX_SECONDS);
}

char *draft_command(const Draft *draft)
{
    GString *text = g_string_new(NULL);
    amend_heading(text, draft->goal->name, seconds_for_all(draft));
    g_string_append_c(text, '\n');
    workbench_write(draft->workbench, text);
    return g_string_free(text, FALSE);
}

const Tactic *draft_tactic(const Session *session, const Draft *draft)
{
    /* Its lines keep their numbers in the command. */
    g_autofree char *command = draft_command(draft);
    Diagnostics *diagnostics = session->project->diagnostics;
    const Source *source = diagnostics_add_text(diagnostics, "script", strchr(command, '\n'));
    return script_read_tactic(session->project->script, source, diagnostics);
}

void draft_publish(const Session *session, const Draft *draft)
{
    Directions directions = {0};
    if (draft_is_finished(draft)) {
        directions.tactic = draft_tactic(session, draft);
        directions.seconds = seconds_for_all(draft);
    }
    script_override(session->project->script, draft->goal->name, directions);
}
