#include "cli/shell/requests.h"

#include "cli/input/lines.h"
#include "cli/shell/commands.h"
#include "cli/shell/draft.h"
#include "cli/shell/editor.h"

#include <string.h>
#include <unistd.h>

struct Requests {
    const Session *session;
    Editor *editor; /* at a terminal; otherwise NULL */
    Lines *piped;   /* the reverse */
    unsigned line;  /* how many have been read */
};

Requests *requests_new(const Session *session)
{
    Requests *requests = g_new(Requests, 1);
    *requests = (Requests){
        .session = session,
        .editor = session->is_interactive ? editor_new(session) : NULL,
        .piped = session->is_interactive ? NULL : lines_new(STDIN_FILENO, "plain text in UTF-8"),
    };
    return requests;
}

void requests_free(Requests *requests)
{
    g_clear_pointer(&requests->editor, editor_free);
    g_clear_pointer(&requests->piped, lines_free);
    g_free(requests);
}

const char *requests_failure(const Requests *requests)
{
    return requests->piped ? lines_failure(requests->piped) : NULL;
}

static bool read_piped(const Requests *requests, GString *line)
{
    Line next;
    return lines_next(requests->piped, &next) &&
           g_string_append_len(line, next.text, (gssize)next.length);
}

/* Appends a line with no end. A piped one is shown as if typed, so the output reads the same. */
static bool read_line(Requests *requests, const char *prompt, GString *request)
{
    g_autoptr(GString) line = g_string_new(NULL);
    if (requests->editor ? !editor_read(requests->editor, prompt, line)
                         : !read_piped(requests, line)) {
        return false;
    }
    requests->line++;
    g_string_replace(line, "\u00A0", " ", 0);
    while (line->len > 0 && line->len <= REQUEST_MAX_BYTES &&
           g_ascii_isspace(line->str[line->len - 1])) {
        g_string_truncate(line, line->len - 1);
    }
    if (!requests->editor && line->len > 0 && line->len <= REQUEST_MAX_BYTES &&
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

bool requests_read(Requests *requests, GString *request, unsigned *line)
{
    *line = requests->line + 1;
    const Draft *draft = requests->session->draft;
    g_autofree char *prompt = g_strconcat(draft ? draft->goal->name : "zetac", "> ", NULL);
    if (!read_line(requests, prompt, request)) {
        return false;
    }
    g_autofree char *further = g_strdup_printf("%*s", (int)g_utf8_strlen(prompt, -1), "> ");
    while (goes_on(request)) {
        if (!read_line(requests, further, g_string_append_c(request, '\n'))) {
            g_string_truncate(request, request->len - 1);
            return !budget_is_interrupted();
        }
    }
    return true;
}
