#include "cli/shell/commands.h"

#include "cli/shell/display.h"
#include "cli/shell/draft.h"
#include "tactics/glossary.h"

#include <string.h>

static bool shell_help(Session *session);

static bool shell_quit(Session *session)
{
    session->is_over = true;
    return true;
}

static const ShellCommand commands[] = {
    {"help", "[WORD]", shell_help, NEEDS_NOTHING, WORDS_TOPICS, "explain a command or a tactic"},
    {"quit", NULL, shell_quit, NEEDS_NOTHING, WORDS_NONE, "leave, as Ctrl-D does"},
    {"exit", NULL, shell_quit, NEEDS_NOTHING, WORDS_NONE, "the same"},
};

static const ShellGroup shell_itself = {"The shell", commands, G_N_ELEMENTS(commands)};

/* In the order of the help. */
static const ShellGroup *const groups[] = {
    &shell_choosing, &shell_looking,   &shell_asking, &shell_stepping,
    &shell_saving,   &shell_animating, &shell_itself,
};

/* The commands of all groups are numbered from 0. NULL is past the last. */
static const ShellCommand *command_at(size_t index)
{
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        if (index < groups[i]->count) {
            return &groups[i]->commands[index];
        }
        index -= groups[i]->count;
    }
    return NULL;
}

const ShellCommand *shell_command_of(const char *text)
{
    const char *word = skip_blanks(text);
    size_t length = strcspn(word, " \t");
    for (size_t i = 0; command_at(i); i++) {
        const ShellCommand *command = command_at(i);
        if (strlen(command->name) == length && strncmp(command->name, word, length) == 0) {
            return command;
        }
    }
    return NULL;
}

char *shell_without_comment(const char *text)
{
    const char *quote = NULL;
    const char *end = text;
    for (; *end; end++) {
        if (quote) {
            quote = *end == *quote ? NULL : quote;
        } else if (*end == '"' || *end == '$') {
            quote = end;
        } else if (end[0] == '-' && end[1] == '-' &&
                   (end == text || strchr(" \t;|,({>", end[-1]))) {
            break;
        }
    }
    return g_strstrip(g_strndup(text, (gsize)(end - text)));
}

void shell_opening_words(const Session *session, GPtrArray *words)
{
    for (size_t i = 0; command_at(i); i++) {
        g_ptr_array_add(words, (void *)command_at(i)->name);
    }
    glossary_tactics(session->project->script, words);
}

/* Help. */

static void describe(const ShellCommand *command)
{
    enum { USAGE_WIDTH = 24 };
    g_autofree char *usage = g_strjoin(" ", command->name, command->operand, NULL);
    printf("  %s%*s%s\n", usage, USAGE_WIDTH - (int)g_utf8_strlen(usage, -1), "", command->summary);
}

static void print_overview(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        printf("%s:\n", groups[i]->title);
        for (size_t j = 0; j < groups[i]->count; j++) {
            describe(&groups[i]->commands[j]);
        }
    }
    puts("Anything else is a tactic for the subgoal in hand; 'help tactics' lists them.\n"
         "  intros ; induction n\n"
         "  split at assumption 2\n"
         "  unfold at conclusion 1 part 3\n"
         "Tab completes a word, and Ctrl-C stops a search.");
}

static bool shell_help(Session *session)
{
    const char *word = session->request.argument;
    g_autofree char *explanation = glossary_explain(session->project->script, word);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    if (!*word) {
        print_overview();
    } else if (shell_command_of(word)) {
        describe(shell_command_of(word));
    } else if (explanation) {
        fputs(explanation, stdout);
    } else if (strcmp(word, "tactics") == 0) {
        glossary_tactics(session->project->script, words);
        display_words(words);
        puts(
            "'help NAME' explains one. A ; B is A and then B, and A | B has the outcomes of both.");
    } else {
        shell_opening_words(session, words);
        return session_complain_of_name(session, "command or tactic", words);
    }
    return true;
}

/* Requests. */

bool shell_has_in_hand(const Session *session, Needs needs)
{
    if (needs >= NEEDS_GOAL && !session->draft) {
        return session_complain(session, "no goal is in hand; 'goals' lists them, and 'goal NAME' "
                                         "takes one up");
    }
    return needs < NEEDS_SUBGOAL || !draft_is_finished(session->draft) ||
           session_complain(session, "%s has no subgoal left", session->draft->goal->name);
}

/* A name may stand in quotes, as it does in a script. */
static char *unquoted(char *text)
{
    size_t length = strlen(text);
    if (length <= 2 || text[0] != '"' || text[length - 1] != '"') {
        return text;
    }
    text[length - 1] = '\0';
    return text + 1;
}

static bool run_command(Session *session, const ShellCommand *command)
{
    Request *request = &session->request;
    const char *after = skip_blanks(request->text) + strlen(command->name);
    g_autofree char *argument = shell_without_comment(after);
    request->argument = unquoted(argument);
    if (!shell_has_in_hand(session, command->needs)) {
        return false;
    }
    request->column = (unsigned)(skip_blanks(after) - request->text) + 1;
    if (*argument ? !command->operand : command->operand && command->operand[0] != '[') {
        g_autofree char *usage = g_strjoin(" ", command->name, command->operand, NULL);
        return session_complain(session, "'%s' is written: %s", command->name, usage);
    }
    return command->run(session);
}

/* A word that stands for no tactic may be a slip for a command, which the parser cannot know. */
static bool starts_with_known_word(Session *session)
{
    const char *start = skip_blanks(session->request.text);
    size_t length = 0;
    while (g_ascii_islower(start[length])) {
        length++;
    }
    g_autofree char *word = g_strndup(start, length);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    shell_opening_words(session, words);
    if (length == 0 || !strchr(" \t", start[length]) ||
        g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL)) {
        return true;
    }
    session->request.argument = word;
    return session_complain_of_name(session, "command or tactic", words);
}

bool shell_obey(Session *session, const char *text, unsigned line)
{
    const char *start = skip_blanks(text);
    if (!*start || g_str_has_prefix(start, "--")) {
        return true;
    }
    session->request = (Request){text, line, "", (unsigned)(start - text) + 1};
    const ShellCommand *command = shell_command_of(text);
    bool is_good = command ? run_command(session, command)
                           : starts_with_known_word(session) &&
                                 shell_has_in_hand(session, NEEDS_SUBGOAL) && shell_tactic(session);
    is_good &= session_report(session);
    session->request = (Request){0};
    return is_good;
}
