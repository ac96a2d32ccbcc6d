#include "cli/shell/editor.h"

#include "cli/output/terminal.h"
#include "cli/shell/completion.h"
#include "cli/shell/display.h"

#include <errno.h>
#include <histedit.h>
#include <locale.h>
#include <string.h>

enum { HISTORY_LINES = 1000, MOST_COMPLETIONS_SHOWN = 200, PRIVATE_FOLDER = 0700 };

struct Editor {
    const Session *session;
    EditLine *line;
    History *history;
    char *history_path;
    const char *prompt;
    bool is_abandoned; /* the line in hand, by Ctrl-C */
};

static Editor *editor_of(EditLine *line)
{
    Editor *editor = NULL;
    el_get(line, EL_CLIENTDATA, &editor);
    return editor;
}

static char *give_prompt(EditLine *line)
{
    return (char *)editor_of(line)->prompt;
}

/* How many bytes of whole characters all start with. `words` are in order. */
static size_t shared_length(const GPtrArray *words)
{
    const char *first = words->pdata[0];
    const char *last = words->pdata[words->len - 1];
    const char *end = first;
    while (*end && g_utf8_get_char(end) == g_utf8_get_char(last + (end - first))) {
        end = g_utf8_next_char(end);
    }
    return (size_t)(end - first);
}

static unsigned char complete(EditLine *line, int key G_GNUC_UNUSED)
{
    const LineInfo *state = el_line(line);
    g_autofree char *typed = g_utf8_make_valid(state->buffer, state->cursor - state->buffer);
    size_t length = 0;
    g_autoptr(GPtrArray) words = completions_of(editor_of(line)->session, typed, &length);
    if (words->len == 0) {
        return CC_ERROR;
    }
    const char *first = words->pdata[0];
    g_autoptr(GString) rest =
        g_string_new_len(first + length, (gssize)(shared_length(words) - length));
    g_string_append(rest, words->len == 1 && !g_str_has_suffix(first, "/") ? " " : "");
    if (rest->len > 0) {
        return el_insertstr(line, rest->str) == 0 ? CC_REFRESH : CC_ERROR;
    }
    putchar('\n');
    if (words->len > MOST_COMPLETIONS_SHOWN) {
        printf("%u words can stand here; type the start of one.\n", words->len);
    } else {
        display_words(words);
    }
    return CC_REDISPLAY;
}

/* libedit misses a signal that comes between two reads, so while a line is edited Ctrl-C is a key.
 */
static unsigned char abandon(EditLine *line, int key G_GNUC_UNUSED)
{
    editor_of(line)->is_abandoned = true;
    return CC_EOF;
}

static void open_history(Editor *editor)
{
    HistEvent event;
    editor->history = history_init();
    history(editor->history, &event, H_SETSIZE, HISTORY_LINES);
    history(editor->history, &event, H_SETUNIQUE, 1);
    editor->history_path = session_state_path("history");
    g_autofree char *folder = g_path_get_dirname(editor->history_path);
    if (g_mkdir_with_parents(folder, PRIVATE_FOLDER) != 0) {
        caution("cannot make %s, so history and unsaved proofs are not kept: %s", folder,
                g_strerror(errno));
    }
    history(editor->history, &event, H_LOAD, editor->history_path);
}

Editor *editor_new(const Session *session)
{
    /* libedit decodes by the locale, and zetac's text is UTF-8 in any locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    Editor *editor = g_new(Editor, 1);
    *editor = (Editor){session, el_init("zetac", stdin, stdout, stderr), .prompt = ""};
    open_history(editor);
    el_set(editor->line, EL_CLIENTDATA, editor);
    el_set(editor->line, EL_PROMPT, give_prompt);
    el_set(editor->line, EL_EDITOR, "emacs");
    el_set(editor->line, EL_SIGNAL, 1);
    el_set(editor->line, EL_HIST, history, editor->history);
    /* The narrow form leaks its copies of the two strings. */
    el_wset(editor->line, EL_ADDFN, L"zetac-complete", L"Complete a word", complete);
    el_set(editor->line, EL_BIND, "^I", "zetac-complete", NULL);
    el_set(editor->line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor->line, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(editor->line, EL_BIND, "\033[3~", "ed-delete-next-char", NULL);
    el_source(editor->line, NULL);

    /* This comes last, since `bind -v` there would undo it, and is for both of vi's modes. */
    el_wset(editor->line, EL_ADDFN, L"zetac-abandon", L"Abandon the line", abandon);
    el_set(editor->line, EL_SETTY, "-d", "-intr", NULL);
    el_set(editor->line, EL_BIND, "^C", "zetac-abandon", NULL);
    el_set(editor->line, EL_BIND, "-a", "^C", "zetac-abandon", NULL);
    return editor;
}

void editor_free(Editor *editor)
{
    el_end(editor->line);
    history_end(editor->history);
    g_free(editor->history_path);
    g_free(editor);
}

bool editor_read(Editor *editor, const char *prompt, GString *line)
{
    int count = 0;
    editor->prompt = prompt;
    editor->is_abandoned = false;
    const char *text = el_gets(editor->line, &count);
    if (editor->is_abandoned) {
        budget_set_interrupted(true);
    }
    if (!text || count <= 0 || editor->is_abandoned) {
        putchar('\n');
        return false;
    }
    g_string_append(line, text);
    g_autofree char *entry = g_strstrip(g_strdup(text));
    if (*entry) {
        HistEvent event;
        history(editor->history, &event, H_ENTER, entry);
        history(editor->history, &event, H_SAVE, editor->history_path);
    }
    return true;
}
