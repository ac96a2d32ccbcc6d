/* zetac shell: reads requests from a terminal or a pipe, and obeys each in turn. */
#include "cli/command.h"
#include "cli/output/terminal.h"
#include "cli/project/goals.h"
#include "cli/results/tally.h"
#include "cli/shell/commands.h"
#include "cli/shell/draft.h"
#include "cli/shell/requests.h"

#include <signal.h>
#include <unistd.h>

static bool obey(Session *session, const GString *request, unsigned line)
{
    Place place = {SESSION_INPUT, line, 1};
    if (request->len > REQUEST_MAX_BYTES) {
        complain_at(place, "a request may have at most %d bytes", REQUEST_MAX_BYTES);
        session->is_over = !session->is_interactive;
        return false;
    }
    if (!g_utf8_validate_len(request->str, request->len, NULL)) {
        complain_at(place, "the input must be text in UTF-8");
        return false;
    }
    bool is_good = shell_obey(session, request->str, line);
    if (budget_is_interrupted()) {
        puts("\nInterrupted.");
    }
    shell_rescue(session);
    return is_good;
}

/* False if a request was bad. */
static bool converse(Session *session)
{
    Requests *requests = requests_new(session);
    bool is_good = true;
    while (!session->is_over && !ferror(stdout)) {
        budget_set_interrupted(false);
        g_autoptr(GString) request = g_string_new(NULL);
        unsigned line = 0;
        if (requests_read(requests, request, &line)) {
            is_good &= obey(session, request, line);
        } else if (!budget_is_interrupted()) {
            break;
        }
    }
    if (requests_failure(requests)) {
        is_good = complain("cannot read standard input: %s", requests_failure(requests));
    }
    requests_free(requests);
    return is_good;
}

/* How the goals stand on which steps have been made. */
static Status status_of(Session *session)
{
    Status status = session->animation_status;
    g_autoptr(GList) drafts = g_hash_table_get_values(session->drafts);
    for (const GList *link = drafts; link; link = link->next) {
        const Draft *draft = link->data;
        const json_t *entry =
            draft_is_finished(draft) ? session_verdict(session, draft->goal) : NULL;
        if (workbench_step_count(draft->workbench) > 0) {
            status = status_worse(status, entry ? tally_judge(entry) : STATUS_UNDECIDED);
        }
    }
    return status;
}

static void interrupt(int number G_GNUC_UNUSED)
{
    budget_set_interrupted(true);
}

static Status run_session(Decider *decider, const GPtrArray *goals)
{
    Session session = session_new(decider, goals, isatty(STDIN_FILENO));

    /* Messages keep their place among the output. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (session.is_interactive) {
        sigaction(SIGINT, &(struct sigaction){.sa_handler = interrupt, .sa_flags = SA_RESTART},
                  NULL);
        printf("zetac " ZETAC_VERSION ", with %u goal%s. 'help' lists the commands.\n", goals->len,
               plural(goals->len));
    }
    if (goals->len == 1) {
        shell_take_up(&session, goals->pdata[0]);
    }
    bool is_good = converse(&session);
    shell_leave_unsaved(&session);
    Status status = is_good || session.is_interactive ? status_of(&session) : STATUS_BAD_INPUT;
    session_clear(&session);
    return status;
}

/* Unlike `prove`, the shell is of use with no goal. */
static bool choose_goals(const Project *project, Names globs, GPtrArray *goals)
{
    bool has_goal = globs.count > 0;
    for (guint i = 0; i < project->goals->len; i++) {
        has_goal |= !g_array_index(project->goals, Conjecture, i).inherited;
    }
    return !has_goal || goals_choose(project, globs, goals);
}

Status command_shell(const Options *options)
{
    const Options completed = goals_with_default(options, options->paths);
    Project project;
    Decider decider = {0};
    g_autoptr(GPtrArray) goals = g_ptr_array_new();
    Status status = STATUS_BAD_INPUT;
    if (project_open(&project, options->paths, &completed) &&
        choose_goals(&project, options->goals, goals) &&
        decider_open(&decider, &project, &completed)) {
        status = run_session(&decider, goals);
    }
    decider_close(&decider);
    project_close(&project);
    return status;
}
