#include "cli/shell/session.h"

#include "cli/batch/batch.h"
#include "cli/batch/messages.h"
#include "cli/output/terminal.h"
#include "cli/project/invariant.h"
#include "cli/results/tally.h"
#include "cli/shell/animation/animation.h"
#include "cli/shell/draft.h"
#include "notation/suggest.h"

#include <string.h>

static void free_draft(void *draft)
{
    draft_free(draft);
}

static void free_entry(void *entry)
{
    json_decref(entry);
}

Session session_new(Decider *decider, const GPtrArray *goals, bool is_interactive)
{
    return (Session){
        .project = decider->project,
        .decider = decider,
        .goals = goals,
        .is_interactive = is_interactive,
        .drafts = g_hash_table_new_full(NULL, NULL, NULL, free_draft),
        .entries = g_hash_table_new_full(NULL, NULL, NULL, free_entry),
    };
}

void session_clear(Session *session)
{
    g_hash_table_unref(session->drafts);
    g_hash_table_unref(session->entries);
    g_clear_pointer(&session->animation, animation_free);
    g_free(session->script_path);
    g_free(session->rescue_path);
    g_free(session->rescued);
}

char *session_state_path(const char *file)
{
    return g_build_filename(g_get_user_state_dir(), "zetac", file, NULL);
}

/* Messages. */

bool session_complain(const Session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Request request = session->request;
    complain_at((Place){SESSION_INPUT, request.line, request.column}, "%s", message);
    return false;
}

bool session_complain_of_name(const Session *session, const char *what, const GPtrArray *known)
{
    Suggestion suggestion = suggestion_for(session->request.argument);
    for (guint i = 0; i < known->len; i++) {
        suggestion_consider(&suggestion, known->pdata[i]);
    }
    g_autofree char *advice = suggestion_advice(&suggestion);
    return session_complain(session, "there is no %s '%s'%s", what, suggestion.unknown, advice);
}

bool session_read_number(const Session *session, size_t most, size_t *number)
{
    const char *text = session->request.argument;
    guint64 value = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 1, most, &value, NULL)) {
        return session_complain(session, "expected a number from 1 to %zu, found '%s'", most, text);
    }
    *number = value;
    return true;
}

const Source *session_source(const Session *session, const char *text)
{
    return diagnostics_add_text(session->project->diagnostics, SESSION_INPUT, text);
}

/* Each request is a source of its own, whose lines count from 1. */
static void print_renumbered(const char *line, unsigned first_line)
{
    char *rest = NULL;
    guint64 number = g_str_has_prefix(line, SESSION_INPUT ":")
                         ? g_ascii_strtoull(line + strlen(SESSION_INPUT ":"), &rest, 10)
                         : 0;
    if (number > 0) {
        fprintf(stderr, SESSION_INPUT ":%u%s\n", (unsigned)number + first_line - 1, rest);
    } else if (*line) {
        fprintf(stderr, "%s\n", line);
    }
}

bool session_report(const Session *session)
{
    Finders *finders = session->draft ? session->draft->prover.finders : session->decider->finders;
    messages_say_warnings(finders);
    Diagnostics *diagnostics = session->project->diagnostics;
    g_autoptr(GString) text = g_string_new(NULL);
    diagnostics_format(diagnostics, text);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        print_renumbered(*line, session->request.line);
    }
    bool is_clean = diagnostics_error_count(diagnostics) == 0;
    diagnostics_clear(diagnostics);
    return is_clean;
}

/* Verdicts. */

typedef struct {
    Session *session;
    Tally tally;
} Hearing;

static void hear(void *context, const Conjecture *goal, json_t *entry)
{
    Hearing *hearing = context;
    if (!budget_is_interrupted()) {
        tally_add(&hearing->tally, goal, entry);
        g_hash_table_insert(hearing->session->entries, (void *)goal, json_incref(entry));
    }
}

/* Whether `goals` assume --invariant, and a goal that it is inductive, which they leave out, is not
 * proved. */
static bool lacks_foundation(Session *session, const GPtrArray *goals)
{
    bool assumes = false;
    for (guint i = 0; i < goals->len; i++) {
        assumes |= invariant_is_assumed(goals->pdata[i]);
    }
    const GArray *all = session->project->goals;
    for (guint i = 0; assumes && i < all->len; i++) {
        const Conjecture *goal = &g_array_index(all, Conjecture, i);
        if (goal->kind == GOAL_INDUCTIVE && !g_ptr_array_find((GPtrArray *)goals, goal, NULL)) {
            const json_t *entry = session_verdict(session, goal);
            if (!entry || entry_standing(entry) != STANDING_PROVED) {
                return true;
            }
        }
    }
    return false;
}

void session_decide(Session *session, const GPtrArray *goals, bool prints)
{
    json_auto_t *entries = json_array();
    Hearing hearing = {session, {.prints = prints, .entries = entries}};
    hearing.tally.is_unfounded = lacks_foundation(session, goals);
    batch_run(&(Batch){session->decider, .goals = goals, .report = hear, .context = &hearing});
    if (prints && goals->len > 1 && !budget_is_interrupted()) {
        tally_print_summary(&hearing.tally);
    }
}

const json_t *session_entry(const Session *session, const Conjecture *goal)
{
    return g_hash_table_lookup(session->entries, goal);
}

const json_t *session_verdict(Session *session, const Conjecture *goal)
{
    if (!session_entry(session, goal)) {
        g_autoptr(GPtrArray) goals = g_ptr_array_new();
        g_ptr_array_add(goals, (void *)goal);
        session_decide(session, goals, false);
    }
    return session_entry(session, goal);
}

void session_revise(Session *session, bool is_finished)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, session->entries);
    for (void *goal, *entry; g_hash_table_iter_next(&iterator, &goal, &entry);) {
        const Conjecture *changed = session->draft->goal;
        bool may_change =
            entry_standing(entry) == (is_finished ? STANDING_UNKNOWN : STANDING_PROVED);
        if (goal == changed || (project_precedes(session->project, changed, goal) && may_change)) {
            g_hash_table_iter_remove(&iterator);
        }
    }
}

/* Names. */

void session_goal_names(const Session *session, GPtrArray *names)
{
    const GArray *goals = session->project->goals;
    for (guint i = 0; i < goals->len; i++) {
        g_ptr_array_add(names, (void *)g_array_index(goals, Conjecture, i).name);
    }
}

void session_fact_names(const Session *session, GPtrArray *names)
{
    session_goal_names(session, names);
    Axioms axioms = theory_axioms(session->project->kernel);
    for (size_t i = 0; i < axioms.count; i++) {
        g_ptr_array_add(names, (void *)axioms.items[i]->name);
    }
    Names laws = library_names(session->decider->library);
    for (size_t i = 0; i < laws.count; i++) {
        g_ptr_array_add(names, (void *)laws.items[i]);
    }
}

void session_global_names(const Session *session, GPtrArray *names)
{
    const Specification *specification = session->project->specification;
    for (size_t i = 0; i < specification_name_count(specification); i++) {
        g_ptr_array_add(names, (void *)specification_name(specification, i).name);
    }
}

const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}
