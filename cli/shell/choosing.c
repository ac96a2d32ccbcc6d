/* The commands that list goals and choose what to work on. */
#include "cli/output/terminal.h"
#include "cli/results/entry.h"
#include "cli/shell/commands.h"
#include "cli/shell/display.h"

#include <string.h>

static bool complain_of_goal(const Session *session)
{
    if (session->project->goals->len == 0) {
        return session_complain(session, "there is no goal: the text has no conjecture, and there "
                                         "is no --obligations or --refine");
    }
    const char *name = session->request.argument;
    if (strchr(name, '/') && session->decider->options->obligations.count == 0) {
        return session_complain(session,
                                "there is no goal '%s'; --obligations all generates "
                                "the routine ones",
                                name);
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    session_goal_names(session, names);
    return session_complain_of_name(session, "goal", names);
}

static bool is_named(const Session *session, const Conjecture *goal)
{
    const char *glob = session->request.argument;
    return !*glob || glob_matches(glob, goal->name);
}

/* How a goal stands, for g_free. */
static char *remark_on(const Session *session, const Conjecture *goal)
{
    const Draft *draft = g_hash_table_lookup(session->drafts, goal);
    const json_t *entry = session_entry(session, goal);
    if (draft && workbench_step_count(draft->workbench) > 0 &&
        !(entry && draft_is_finished(draft))) {
        return g_strdup_printf("%zu open", workbench_open_count(draft->workbench));
    }
    return g_strdup(entry ? standing_name(entry_standing(entry)) : "-");
}

static bool shell_goals(Session *session)
{
    bool found = false;
    for (guint i = 0; i < session->goals->len; i++) {
        const Conjecture *goal = session->goals->pdata[i];
        if (is_named(session, goal)) {
            g_autofree char *remark = remark_on(session, goal);
            printf("%c %2u. ", session->draft && session->draft->goal == goal ? '*' : ' ', i + 1);
            terminal_tag(stdout, COLOUR_NONE, remark);
            puts(goal->name);
            found = true;
        }
    }
    return found || complain_of_goal(session);
}

static bool shell_prove(Session *session)
{
    g_autoptr(GPtrArray) goals = g_ptr_array_new();
    for (guint i = 0; i < session->goals->len; i++) {
        if (is_named(session, session->goals->pdata[i])) {
            g_ptr_array_add(goals, session->goals->pdata[i]);
        }
    }
    if (goals->len == 0) {
        return complain_of_goal(session);
    }
    session_decide(session, goals, true);
    return true;
}

void shell_take_up(Session *session, const Conjecture *goal)
{
    session->draft = g_hash_table_lookup(session->drafts, goal);
    if (!session->draft) {
        session->draft = draft_new(session, goal, decider_directions(session->decider, goal));
        g_hash_table_insert(session->drafts, (void *)goal, session->draft);
    }
    const Draft *draft = session->draft;
    if (goal->denied) {
        puts("This goal asks for a model, so it is stated as its denial: 'refute' proves it.");
    }
    display_draft(session);
    if (workbench_step_count(draft->workbench) == 0 &&
        draft->directions.tactic != session->decider->fallback) {
        puts("The script has a tactic for it, which 'replay' steps through.");
    }
}

static bool shell_goal(Session *session)
{
    const char *name = session->request.argument;
    const Conjecture *goal = project_find_goal(session->project, name);
    size_t number = 0;
    if (!goal && session->goals->len > 0 && strspn(name, "0123456789") == strlen(name)) {
        if (!session_read_number(session, session->goals->len, &number)) {
            return false;
        }
        goal = session->goals->pdata[number - 1];
    }
    if (!goal) {
        return complain_of_goal(session);
    }
    shell_take_up(session, goal);
    return true;
}

static bool shell_subgoal(Session *session)
{
    size_t number = 0;
    if (!session_read_number(session, workbench_open_count(session->draft->workbench), &number)) {
        return false;
    }
    session->draft->subgoal = number - 1;
    display_draft(session);
    return true;
}

static bool shell_timeout(Session *session)
{
    const char *text = session->request.argument;
    return options_read_seconds(text, &session->seconds) ||
           session_complain(session,
                            "expected a number of seconds above 0 and up to %d, found '%s'",
                            OPTIONS_MAX_SECONDS, text);
}

static const ShellCommand commands[] = {
    {"goals", "[GLOB]", shell_goals, NEEDS_NOTHING, WORDS_GOALS,
     "list the goals, and how each stands"},
    {"prove", "[GLOB]", shell_prove, NEEDS_NOTHING, WORDS_GOALS,
     "decide goals as 'zetac prove' does"},
    {"goal", "NAME|N", shell_goal, NEEDS_NOTHING, WORDS_GOALS, "work on this goal"},
    {"subgoal", "N", shell_subgoal, NEEDS_SUBGOAL, WORDS_NONE, "work on this subgoal"},
    {"timeout", "SECONDS", shell_timeout, NEEDS_NOTHING, WORDS_NONE, "set the time for each step"},
};

const ShellGroup shell_choosing = {"Choosing a goal", commands, G_N_ELEMENTS(commands)};
