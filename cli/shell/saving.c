/* The commands that turn proofs into scripts, and the copy that is kept of what is unsaved. */
#include "cli/output/terminal.h"
#include "cli/shell/commands.h"
#include "cli/shell/draft.h"
#include "tactics/amend.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool shell_script(Session *session)
{
    g_autofree char *command = draft_command(session->draft);
    fputs(command, stdout);
    return true;
}

static bool is_saved(const Draft *draft)
{
    g_autofree char *command = draft_command(draft);
    return g_strcmp0(command, draft->saved) == 0;
}

/* The Drafts that have steps, in the order of their goals. What has only been replayed is left out:
 * its script has it, as its author wrote it. */
static GPtrArray *drafts_to_save(const Session *session)
{
    GPtrArray *drafts = g_ptr_array_new();
    const GArray *goals = session->project->goals;
    for (guint i = 0; i < goals->len; i++) {
        Draft *draft = g_hash_table_lookup(session->drafts, &g_array_index(goals, Conjecture, i));
        if (draft && workbench_step_count(draft->workbench) > 0 &&
            !(draft->is_replayed && is_saved(draft))) {
            g_ptr_array_add(drafts, draft);
        }
    }
    return drafts;
}

/* How a script at `path` names the file `imported`, for g_free. */
static char *path_from(const char *path, const char *imported)
{
    g_autofree char *written = g_path_get_dirname(path);
    g_autofree char *folder = realpath(written, NULL);
    g_autofree char *target = realpath(imported, NULL);
    if (!folder || !target) {
        return g_canonicalize_filename(imported, NULL);
    }
    g_auto(GStrv) from = g_strsplit(folder + 1, "/", -1);
    g_auto(GStrv) to = g_strsplit(target + 1, "/", -1);
    size_t shared = 0;
    while (from[shared] && g_strcmp0(from[shared], to[shared]) == 0) {
        shared++;
    }
    GString *relative = g_string_new(NULL);
    for (size_t i = shared; from[i]; i++) {
        g_string_append(relative, "../");
    }
    g_autofree char *rest = g_strjoinv("/", to + shared);
    return g_string_free(g_string_append(relative, rest), FALSE);
}

/* `text` with the drafts' commands, for g_free; or NULL after an error. It imports the session's
 * scripts, whose tactics and lemmas the steps may need, unless it is one of them. */
static char *compose(const Session *session, const char *path, const char *text,
                     const GPtrArray *drafts, Diagnostics *diagnostics)
{
    char *result = g_strdup(text);
    for (guint i = 0; result && i < drafts->len; i++) {
        const Draft *draft = drafts->pdata[i];
        g_autofree char *command = draft_command(draft);
        g_autofree char *earlier = result;
        result = amend_command(&(Source){path, earlier, strlen(earlier)}, draft->goal->name,
                               command, draft->saved, diagnostics);
    }
    Names scripts = session->decider->options->scripts;
    bool is_read = script_has_read(session->project->script, path);
    for (size_t i = 0; result && !is_read && i < scripts.count; i++) {
        g_autofree char *imported = path_from(path, scripts.items[i]);
        g_autofree char *earlier = result;
        result = amend_import(&(Source){path, earlier, strlen(earlier)}, imported, diagnostics);
    }
    return result;
}

/* Writes through a link, rather than over it. */
static bool write_script(const char *path, const char *text)
{
    g_autofree char *real_path = realpath(path, NULL);
    return file_replace(real_path ? real_path : path, text, strlen(text));
}

static bool save_to(Session *session, const char *path, const GPtrArray *drafts)
{
    Diagnostics *diagnostics = session->project->diagnostics;
    GStatBuf status;
    bool exists = g_stat(path, &status) == 0;
    if (exists ? !S_ISREG(status.st_mode) : g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        return session_complain(session, "%s is not a file", path);
    }
    if (exists && !(status.st_mode & S_IWUSR)) {
        return session_complain(session, "%s is read-only, and is left as it is", path);
    }
    const Source *old = exists ? diagnostics_read_file(diagnostics, path) : &(Source){path, "", 0};
    bool is_text = old && strlen(old->text) == old->length;
    g_autofree char *text = is_text ? compose(session, path, old->text, drafts, diagnostics) : NULL;
    if (!text) {
        session_report(session);
        return session_complain(session, "%s cannot be read as a script, and is left as it is",
                                path);
    }
    if (!write_script(path, text)) {
        return false;
    }
    if (exists && g_chmod(path, status.st_mode & ALLPERMS) != 0) {
        caution("cannot give %s its permissions back: %s", path, g_strerror(errno));
    }
    return true;
}

/* For g_free; or NULL if no file has been named. */
static char *chosen_path(const Session *session)
{
    const char *named = session->request.argument;
    Names scripts = session->decider->options->scripts;
    if (g_str_has_prefix(named, "~/")) {
        return g_build_filename(g_get_home_dir(), named + 2, NULL);
    }
    if (*named || session->script_path) {
        return g_strdup(*named ? named : session->script_path);
    }
    return scripts.count == 1 ? g_strdup(scripts.items[0]) : NULL;
}

static bool shell_save(Session *session)
{
    g_autofree char *path = chosen_path(session);
    if (!path) {
        return session_complain(session, "name a file, as in 'save proofs.zt'");
    }
    g_autoptr(GPtrArray) drafts = drafts_to_save(session);
    if (drafts->len == 0) {
        puts("There is nothing to save.");
        return true;
    }
    if (!save_to(session, path, drafts)) {
        return false;
    }
    size_t unfinished = 0;
    for (guint i = 0; i < drafts->len; i++) {
        Draft *draft = drafts->pdata[i];
        g_free(draft->saved);
        draft->saved = draft_command(draft);
        draft->is_replayed = false;
        unfinished += !draft_is_finished(draft);
    }
    g_autofree char *remark = g_strdup_printf(" (%zu unfinished)", unfinished);
    printf("Saved %u proof%s%s, for --script %s.\n", drafts->len, plural(drafts->len),
           unfinished > 0 ? remark : "", path);
    g_free(session->script_path);
    session->script_path = g_steal_pointer(&path);
    return true;
}

/* What is unsaved. */

static char *new_rescue_path(void)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%Y%m%d-%H%M%S");
    g_autofree char *file = g_strdup_printf("unsaved-%s-%d.zt", time, getpid());
    return session_state_path(file);
}

/* For g_free; or NULL if all is saved. Saved proofs are in it too, as the others may cite them. */
static char *unsaved_script(const Session *session, const char *path)
{
    g_autoptr(GPtrArray) drafts = drafts_to_save(session);
    for (guint i = 0; i < drafts->len; i++) {
        if (!is_saved(drafts->pdata[i])) {
            return compose(session, path, "", drafts, session->project->diagnostics);
        }
    }
    return NULL;
}

void shell_rescue(Session *session)
{
    if (!session->is_interactive) {
        return;
    }
    session->rescue_path = session->rescue_path ? session->rescue_path : new_rescue_path();
    g_autofree char *text = unsaved_script(session, session->rescue_path);
    if (g_strcmp0(text, session->rescued) == 0) {
        return;
    }
    if (!text) {
        g_remove(session->rescue_path);
    } else if (!g_file_set_contents(session->rescue_path, text, -1, NULL)) {
        return;
    }
    g_free(session->rescued);
    session->rescued = g_steal_pointer(&text);
}

void shell_leave_unsaved(const Session *session)
{
    if (!session->rescue_path) {
        return;
    }
    g_autofree char *text = unsaved_script(session, session->rescue_path);
    if (text && g_strcmp0(text, session->rescued) == 0) {
        printf("What you have not saved is kept in %s.\n", session->rescue_path);
    } else if (text) {
        printf("This is not saved, and %s cannot be written:\n%s", session->rescue_path, text);
    }
}

static const ShellCommand commands[] = {
    {"script", NULL, shell_script, NEEDS_GOAL, WORDS_NONE, "show the steps as a script"},
    {"save", "[FILE]", shell_save, NEEDS_NOTHING, WORDS_FILES,
     "write all proofs to a script, new or old"},
};

const ShellGroup shell_saving = {"Saving", commands, G_N_ELEMENTS(commands)};
