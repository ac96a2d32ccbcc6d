/* The commands that make steps and take them back. */
#include "cli/output/terminal.h"
#include "cli/shell/commands.h"
#include "cli/shell/display.h"

#include <string.h>

/* After any change of the steps. The subgoal in hand is the one that now stands at `subgoal`. */
static void conclude(Session *session, bool was_finished, size_t subgoal)
{
    Draft *draft = session->draft;
    draft->subgoal = subgoal < workbench_open_count(draft->workbench) ? subgoal : 0;
    if (was_finished) {
        session_revise(session, false);
    }
    if (draft_is_finished(draft)) {
        session_revise(session, true);
    }
    if (was_finished || draft_is_finished(draft)) {
        draft_publish(session, draft);
        shell_rescue(session);
    }
    display_draft(session);
}

static void explain_failure(const Draft *draft, const char *opening, Effect effect)
{
    const char *advice = "";
    if (budget_is_interrupted()) {
        return;
    }
    if (kernel_exhausted(draft->prover.kernel)) {
        advice = "; 'replay' frees what earlier attempts have used";
    } else if (effect.is_spent) {
        advice = "; 'timeout SECONDS' gives more";
    }
    printf("%s: %s%s.\n", opening, effect.reason, advice);
}

static void announce(Session *session, Move move, Effect effect)
{
    if (effect.subgoals == 0 && !draft_is_finished(session->draft)) {
        printf("Subgoal %zu is proved.\n", move.subgoal + 1);
    }
    conclude(session, false, move.subgoal);
}

bool shell_tactic(Session *session)
{
    Project *project = session->project;
    Draft *draft = session->draft;
    const Source *source = session_source(session, session->request.text);
    Move move = {draft->subgoal, script_read_tactic(project->script, source, project->diagnostics),
                 1};
    if (!move.tactic) {
        return false;
    }
    Effect effect = draft_make(session, draft, move);
    if (effect.kind == EFFECT_MADE) {
        announce(session, move, effect);
    } else if (effect.kind == EFFECT_IDLE) {
        puts("That changes nothing.");
    } else if (diagnostics_error_count(project->diagnostics) == 0) {
        explain_failure(draft, "That fails", effect);
    }
    return true;
}

static bool shell_next(Session *session)
{
    Draft *draft = session->draft;
    if (workbench_step_count(draft->workbench) == 0) {
        return session_complain(session, "no step has been made");
    }
    if (draft_is_finished(draft)) {
        return session_complain(session, "%s has no subgoal left", draft->goal->name);
    }
    Move move = workbench_undo(draft->workbench);
    move.outcome++;
    Effect effect = draft_make(session, draft, move);
    if (effect.kind != EFFECT_MADE) {
        workbench_redo(draft->workbench);
        explain_failure(draft, "The step stays as it is", effect);
        return true;
    }
    printf("Outcome %u.\n", move.outcome);
    announce(session, move, effect);
    return true;
}

static bool read_count(const Session *session, size_t *count)
{
    const char *text = session->request.argument;
    *count = *text ? G_MAXINT32 : 1;
    return !*text || strcmp(text, "all") == 0 || session_read_number(session, G_MAXINT32, count);
}

static bool shell_undo(Session *session)
{
    Workbench *workbench = session->draft->workbench;
    bool was_finished = draft_is_finished(session->draft);
    size_t count = 0;
    if (!read_count(session, &count)) {
        return false;
    }
    if (workbench_step_count(workbench) == 0) {
        return session_complain(session, "there is no step to take back");
    }
    Move move = {0};
    for (; count > 0 && workbench_step_count(workbench) > 0; count--) {
        move = workbench_undo(workbench);
    }
    conclude(session, was_finished, move.subgoal);
    return true;
}

static bool shell_redo(Session *session)
{
    Workbench *workbench = session->draft->workbench;
    size_t count = 0;
    if (!read_count(session, &count)) {
        return false;
    }
    if (!workbench_redo(workbench)) {
        return session_complain(session, "there is no step to restore");
    }
    while (--count > 0 && workbench_redo(workbench)) {
    }
    conclude(session, false, workbench_latest(workbench).subgoal);
    return true;
}

/* Replay. */

typedef struct {
    Session *session;
    Draft *draft;
    bool is_whole; /* no step has failed */
} Replay;

static bool replay_move(void *context, Move move)
{
    Replay *replay = context;
    Effect effect = budget_is_interrupted() ? (Effect){.kind = EFFECT_FAILED}
                                            : draft_make(replay->session, replay->draft, move);
    if (effect.kind != EFFECT_FAILED) {
        return true;
    }
    g_autofree char *step = move_text(move);
    g_autofree char *opening = g_strdup_printf("The step '%s' fails", step);
    explain_failure(replay->draft, opening, effect);

    /* The reason has told of any fault, which lies in no line of the input. */
    diagnostics_clear(replay->session->project->diagnostics);
    replay->is_whole = false;
    return false;
}

static bool replay_into(Session *session, Draft *draft, const Tactic *tactic)
{
    Replay replay = {session, draft, true};
    workbench_follow(draft->workbench, tactic, replay_move, &replay);
    size_t count = workbench_step_count(draft->workbench);
    printf("%zu step%s replayed.\n", count, plural(count));
    return replay.is_whole;
}

static bool replay_script(Session *session)
{
    Draft *draft = session->draft;
    const Tactic *tactic = draft->directions.tactic;
    if (tactic == session->decider->fallback) {
        return session_complain(session, "no --script gives %s a tactic", draft->goal->name);
    }
    g_autofree char *text = move_text((Move){.tactic = tactic});
    if (!text) {
        return session_complain(session, "the tactic of %s is in a loop, and cannot stand alone",
                                draft->goal->name);
    }
    if (replay_into(session, draft, tactic) && !draft->saved) {
        draft->saved = draft_command(draft);
        draft->is_replayed = true;
    }
    conclude(session, false, 0);
    return true;
}

/* The steps are made in a new store, as `zetac prove` will make them. */
static bool replay_afresh(Session *session)
{
    Draft *old = session->draft;
    const Tactic *tactic = draft_tactic(session, old);
    if (!tactic) {
        return false;
    }
    Draft *draft = draft_new(session, old->goal, old->directions);
    if (!replay_into(session, draft, tactic)) {
        puts("The proof stays as it was.");
        draft_free(draft);
        return true;
    }
    bool was_finished = draft_is_finished(old);
    draft->saved = g_steal_pointer(&old->saved);
    draft->is_replayed = old->is_replayed;
    session->draft = draft;
    g_hash_table_insert(session->drafts, (void *)draft->goal, draft);
    conclude(session, was_finished, 0);
    return true;
}

static bool shell_replay(Session *session)
{
    const Draft *draft = session->draft;
    return workbench_step_count(draft->workbench) > 0 || kernel_exhausted(draft->prover.kernel)
               ? replay_afresh(session)
               : replay_script(session);
}

static const ShellCommand commands[] = {
    {"next", NULL, shell_next, NEEDS_GOAL, WORDS_NONE, "take the latest step's next outcome"},
    {"undo", "[N|all]", shell_undo, NEEDS_GOAL, WORDS_NONE, "take steps back"},
    {"redo", "[N|all]", shell_redo, NEEDS_GOAL, WORDS_NONE, "restore steps that were taken back"},
    {"replay", NULL, shell_replay, NEEDS_GOAL, WORDS_NONE,
     "step through the goal's script, or your steps afresh"},
};

const ShellGroup shell_stepping = {"Stepping", commands, G_N_ELEMENTS(commands)};
