/* The command that asks whether a subgoal is true, apart from the goal that it came from. */
#include "cli/output/terminal.h"
#include "cli/results/entry.h"
#include "cli/results/witness.h"
#include "cli/shell/commands.h"
#include "cli/shell/draft.h"
#include "tactics/vacuity.h"

/* Each way to prove is tried alone, so that the user can be told which to write. The last
 * has all that `zetac prove` tries, so a longer timeout goes to it alone. */
static const struct {
    const char *tactic;
    const char *advice;
} attempts[] = {
    {"within 2% within 200000 steps auto alone", "auto"},
    {"intros ; within 30% within 500000 steps refute", NULL},
    {"within 5% within 500000 steps decompose", "decompose"},
    {"decide", "decide"},
};

static void tell(Kernel *kernel, const Conjecture *subgoal, Attempt attempt, const char *tactic)
{
    json_auto_t *entry = entry_new(kernel, subgoal, attempt, 0);
    Standing standing = entry_standing(entry);
    if (standing == STANDING_PROVED) {
        printf("The subgoal is true: '%s' proves it.\n", tactic);
    } else {
        printf("The subgoal has a counterexample, found by %s:\n", attempt.by);
        witness_print(stdout, entry, standing == STANDING_UNDEFINED);
    }
    terminal_basis(stdout, entry, standing == STANDING_PROVED);
}

/* The finders that the argument names, or NULL after an error. */
static Finders *choose_finders(const Session *session)
{
    g_auto(GStrv) words = g_strsplit(session->request.argument, ",", -1);
    Names only = {(const char *const *)words, g_strv_length(words)};
    for (size_t i = 0; i < only.count; i++) {
        if (!finders_has(session->decider->finders, g_strstrip(words[i]))) {
            session_complain(session, "this run has no finder named '%s'", words[i]);
            return NULL;
        }
    }
    FinderOptions options = {session->project->plugins, session->decider->options->plugins, &only};
    g_autofree char *error = NULL;
    Finders *finders = finders_new(options, &error);
    if (!finders) {
        session_complain(session, "%s", error);
    }
    return finders;
}

static void investigate(Session *session, Prover *prover)
{
    Project *project = session->project;
    for (size_t i = 0; i < G_N_ELEMENTS(attempts) && !budget_is_interrupted(); i++) {
        const Source *source = session_source(session, attempts[i].tactic);
        const Tactic *tactic = script_read_tactic(project->script, source, project->diagnostics);
        Attempt attempt =
            tactic ? vacuity_run(tactic, prover, NULL, project->diagnostics) : (Attempt){0};
        if (attempt.verdict) {
            tell(prover->kernel, prover->conjecture, attempt, attempts[i].advice);
            return;
        }
    }
    if (!budget_is_interrupted()) {
        puts("Neither a proof nor a counterexample was found.");
    }
}

static bool shell_ask(Session *session)
{
    Draft *draft = session->draft;
    Conjecture subgoal = workbench_conjecture(draft->workbench, draft->subgoal);
    if (!subgoal.formula) {
        return session_complain(session, "the subgoal is too large to stand as one formula");
    }
    Finders *chosen = NULL;
    if (*session->request.argument && !(chosen = choose_finders(session))) {
        return false;
    }
    Budget budget;
    Prover prover = draft_lend_prover(session, draft, &budget);
    prover.conjecture = &subgoal;
    prover.finders = chosen ? chosen : prover.finders;
    investigate(session, &prover);
    kernel_free(prover.kernel);
    g_clear_pointer(&chosen, finders_free);
    return true;
}

static const ShellCommand commands[] = {
    {"ask", "[FINDER, …]", shell_ask, NEEDS_SUBGOAL, WORDS_FINDERS,
     "ask the finders whether the subgoal is true"},
};

const ShellGroup shell_asking = {"Asking", commands, G_N_ELEMENTS(commands)};
