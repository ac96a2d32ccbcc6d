#include "cli/shell/completion.h"

#include "cli/shell/animation/animation.h"
#include "cli/shell/commands.h"
#include "cli/shell/display.h"
#include "tactics/glossary.h"

#include <string.h>

static bool is_within_name(gunichar character)
{
    return g_unichar_isalnum(character) || (character < 0x80 && strchr("_/'?!", (int)character));
}

static const char *last_word(const char *typed)
{
    const char *word = typed + strlen(typed);
    while (word > typed && is_within_name(g_utf8_get_char(g_utf8_prev_char(word)))) {
        word = g_utf8_prev_char(word);
    }
    return word;
}

static void add_terms(const Session *session, GPtrArray *words)
{
    const Draft *draft = session->draft;
    session_global_names(session, words);
    if (draft && !draft_is_finished(draft)) {
        Terms variables = workbench_variables(draft->workbench, draft->subgoal);
        for (size_t i = 0; i < variables.count; i++) {
            g_ptr_array_add(words, (void *)variables.items[i]->name);
        }
    }
}

static bool is_within_z(const char *before)
{
    bool is_within = false;
    for (; *before; before++) {
        is_within ^= *before == '$';
    }
    return is_within;
}

static bool ends_as(const char *before, const char *pattern)
{
    g_autofree char *anchored = g_strdup_printf("(%s)\\s*$", pattern);
    return g_regex_match_simple(anchored, before, 0, 0);
}

/* The words that can follow `before` in a tactic. */
static void add_tactic_words(const Session *session, const char *before, GPtrArray *words)
{
    if (is_within_z(before)) {
        add_terms(session, words);
    } else if (ends_as(before, "^")) {
        shell_opening_words(session, words);
    } else if (ends_as(before, "[;|({]|=>|\\b(else|of|once|repeat|solve|steps|times|try)|%")) {
        glossary_tactics(session->project->script, words);
    } else if (ends_as(before, "\\bat")) {
        g_ptr_array_add(words, "assumption");
        g_ptr_array_add(words, "conclusion");
    } else if (ends_as(before, "\\b(apply|backwards|rewrite|use)|"
                               "\\b(auto|evaluate|simplify)\\b[^;|]*(\\bwith|,)")) {
        session_fact_names(session, words);
        g_ptr_array_add(words, "assumption");
        g_ptr_array_add(words, "backwards");
    } else if (ends_as(before, "\\b(cases|induction|instantiate|unfold|with|witness)|,")) {
        add_terms(session, words);
        g_ptr_array_add(words, "at");
    } else {
        glossary_keywords(words);
    }
}

static void add_machine_words(const Session *session, Words sort, GPtrArray *words)
{
    const Machine *machine = session->animation->machine;
    if (sort == WORDS_OPERATIONS) {
        for (size_t i = 0; i < machine->operation_count; i++) {
            g_ptr_array_add(words, (void *)machine->operations[i]->name);
        }
        return;
    }
    session_global_names(session, words);
    for (size_t i = 0; i < machine->state.variables.count; i++) {
        g_ptr_array_add(words, (void *)machine->state.variables.items[i]->name);
    }
}

static void add_argument_words(const Session *session, Words sort, GPtrArray *words)
{
    if (sort == WORDS_GOALS) {
        session_goal_names(session, words);
    } else if (sort == WORDS_NAMES) {
        session_fact_names(session, words);
        add_terms(session, words);
    } else if (sort == WORDS_PLACES) {
        g_ptr_array_add(words, "assumption");
        g_ptr_array_add(words, "conclusion");
        g_ptr_array_add(words, "part");
    } else if (sort == WORDS_FINDERS) {
        const Finders *finders = session->decider->finders;
        for (size_t i = 0; i < finders_count(finders); i++) {
            g_ptr_array_add(words, (void *)finders_profile(finders, i).name);
        }
    } else if (sort == WORDS_TOPICS) {
        shell_opening_words(session, words);
        g_ptr_array_add(words, "tactics");
    } else if (sort == WORDS_MANNERS) {
        g_ptr_array_add(words, "symbolically");
    } else if ((sort == WORDS_OPERATIONS || sort == WORDS_VARIABLES) && session->animation) {
        add_machine_words(session, sort, words);
    }
}

/* Folders, and the files that have `suffix`. */
static void add_paths(const char *start, const char *suffix, GPtrArray *paths)
{
    const char *slash = strrchr(start, '/');
    g_autofree char *folder = g_strndup(start, slash ? (gsize)(slash + 1 - start) : 0);
    g_autoptr(GDir) listing = g_dir_open(*folder ? folder : ".", 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_strconcat(folder, name, NULL);
        bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
        if (g_str_has_prefix(path, start) && g_utf8_validate(path, -1, NULL) &&
            (is_folder || g_str_has_suffix(path, suffix))) {
            g_ptr_array_add(paths, g_strconcat(path, is_folder ? "/" : "", NULL));
        }
    }
}

GPtrArray *completions_of(const Session *session, const char *typed, size_t *length)
{
    const ShellCommand *command = shell_command_of(typed);
    const char *argument = command ? strstr(typed, command->name) + strlen(command->name) : "";
    command = *argument ? command : NULL;
    const char *start = command && command->words != WORDS_PLACES &&
                                command->words != WORDS_FINDERS && command->words != WORDS_VARIABLES
                            ? argument + strspn(argument, " \t")
                            : last_word(typed);
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    if (!command) {
        g_autofree char *before = g_strndup(typed, (gsize)(start - typed));
        add_tactic_words(session, before, words);
    } else if (command->words == WORDS_FILES || command->words == WORDS_TRACES) {
        add_paths(start, command->words == WORDS_FILES ? ".zt" : ".json", found);
    } else {
        add_argument_words(session, command->words, words);
    }
    for (guint i = 0; i < words->len; i++) {
        if (g_str_has_prefix(words->pdata[i], start)) {
            g_ptr_array_add(found, g_strdup(words->pdata[i]));
        }
    }
    words_order(found);
    *length = strlen(start);
    return found;
}
