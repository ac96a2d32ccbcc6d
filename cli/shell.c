/* zetac shell: reads requests from a terminal or a pipe, and obeys each in turn. */
#include "cli/command.h"
#include "cli/input/lines.h"
#include "cli/output/terminal.h"
#include "cli/project/goals.h"
#include "cli/results/tally.h"
#include "cli/shell/commands.h"
#include "cli/shell/draft.h"
#include "cli/shell/editor.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { REQUEST_MAX_BYTES = 1 << 20 };

typedef struct {
    Session *session;
    Editor *editor; /* at a terminal; otherwise NULL */
    Lines *piped;   /* the reverse */
    unsigned line;  /* how many have been read */
} Reader;

static bool read_piped(const Reader *reader, GString *line)
{
    Line next;
    return lines_next(reader->piped, &next) &&
           g_string_append_len(line, next.text, (gssize)next.length);
}

/* Appends a line with no end. A piped one is shown as if typed, so the output reads the same. */
static bool read_line(Reader *reader, const char *prompt, GString *request)
{
    g_autoptr(GString) line = g_string_new(NULL);
    if (reader->editor ? !editor_read(reader->editor, prompt, line) : !read_piped(reader, line)) {
        return false;
    }
    reader->line++;
    g_string_replace(line, "\u00A0", " ", 0);
    while (line->len > 0 && line->len <= REQUEST_MAX_BYTES &&
           g_ascii_isspace(line->str[line->len - 1])) {
        g_string_truncate(line, line->len - 1);
    }
    if (!reader->editor && line->len > 0 && line->len <= REQUEST_MAX_BYTES &&
        g_utf8_validate_len(line->str, line->len, NULL)) {
        printf("%s%s\n", prompt, line->str);
    }
    g_string_append_len(request, line->str, (gssize)line->len);
    return true;
}

/* A tactic goes on if it ends, but for comments, with a mark that something must follow. */
static bool goes_on(const GString *request)
{
    const char *newline = strrchr(request->str, '\n');
    const char *last = newline ? newline + 1 : request->str;
    if (!*last || request->len > REQUEST_MAX_BYTES || shell_command_of(request->str)) {
        return false;
    }
    g_autofree char *code = shell_without_comment(last);
    return *code ? strchr(";|,({", code[strlen(code) - 1]) || g_str_has_suffix(code, "=>")
                 : newline != NULL;
}

/* False if there is no more, or after Ctrl-C. */
static bool read_request(Reader *reader, GString *request)
{
    const Draft *draft = reader->session->draft;
    g_autofree char *prompt = g_strconcat(draft ? draft->goal->name : "zetac", "> ", NULL);
    if (!read_line(reader, prompt, request)) {
        return false;
    }
    g_autofree char *further = g_strdup_printf("%*s", (int)g_utf8_strlen(prompt, -1), "> ");
    while (goes_on(request)) {
        if (!read_line(reader, further, g_string_append_c(request, '\n'))) {
            g_string_truncate(request, request->len - 1);
            return !budget_is_interrupted();
        }
    }
    return true;
}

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
static bool converse(Reader *reader)
{
    bool is_good = true;
    while (!reader->session->is_over && !ferror(stdout)) {
        budget_set_interrupted(false);
        g_autoptr(GString) request = g_string_new(NULL);
        unsigned line = reader->line + 1;
        if (read_request(reader, request)) {
            is_good &= obey(reader->session, request, line);
        } else if (!budget_is_interrupted()) {
            break;
        }
    }
    const char *failure = reader->piped ? lines_failure(reader->piped) : NULL;
    return failure ? complain("cannot read standard input: %s", failure) : is_good;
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
    Reader reader = {.session = &session};

    /* Messages keep their place among the output. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (session.is_interactive) {
        sigaction(SIGINT, &(struct sigaction){.sa_handler = interrupt, .sa_flags = SA_RESTART},
                  NULL);
        reader.editor = editor_new(&session);
        printf("zetac " ZETAC_VERSION ", with %u goal%s. 'help' lists the commands.\n", goals->len,
               plural(goals->len));
    } else {
        reader.piped = lines_new(STDIN_FILENO, "plain text in UTF-8");
    }
    if (goals->len == 1) {
        shell_take_up(&session, goals->pdata[0]);
    }
    bool is_good = converse(&reader);
    shell_leave_unsaved(&session);
    Status status = is_good || session.is_interactive ? status_of(&session) : STATUS_BAD_INPUT;
    g_clear_pointer(&reader.editor, editor_free);
    g_clear_pointer(&reader.piped, lines_free);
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

Status command_shell(const Options *given)
{
    const Options completed = goals_with_default(given, given->paths);
    const Options *options = &completed;
    Project project;
    Decider decider = {0};
    g_autoptr(GPtrArray) goals = g_ptr_array_new();
    Status status = STATUS_BAD_INPUT;
    if (project_open(&project, options->paths, options) &&
        choose_goals(&project, options->goals, goals) &&
        decider_open(&decider, &project, options)) {
        status = run_session(&decider, goals);
    }
    decider_close(&decider);
    project_close(&project);
    return status;
}
