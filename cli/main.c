/* zetac: finds the command, reads its options and runs it. */
#include "cli/memory.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/usage/help.h"
#include "notation/suggest.h"

#include <signal.h>
#include <string.h>

static void complain_of_command(const char *word)
{
    Suggestion suggestion = suggestion_for(word);
    for (const Subcommand *command = usage_commands; command->name; command++) {
        suggestion_consider_abbreviated(&suggestion, command->name);
    }
    suggestion_consider(&suggestion, "--help");
    suggestion_consider(&suggestion, "--version");
    g_autofree char *advice = suggestion_advice(&suggestion);
    if (*advice) {
        complain("there is no command '%s'%s", word, advice);
    } else if (*word == '-' || strpbrk(word, "./")) {
        complain("a command must come before '%s', as in 'zetac check FILE'; see 'zetac --help'",
                 word);
    } else {
        complain("there is no command '%s'; see 'zetac --help'", word);
    }
}

/* Or NULL, having said that there is none. */
static const Subcommand *find_command(const char *word)
{
    for (const Subcommand *command = usage_commands; command->name; command++) {
        if (strcmp(word, command->name) == 0) {
            return command;
        }
    }
    complain_of_command(word);
    return NULL;
}

static Status run_command(const Subcommand *command, int count, char **arguments)
{
    Options options;
    Status status = STATUS_BAD_INPUT;
    if (options_parse(&options, command->kind, count, arguments)) {
        if (options.help) {
            help_command(command);
            status = STATUS_HOLDS;
        } else if (options.paths.count == 0 && command->operand[0] != '[') {
            complain("%s needs a %s; see 'zetac %s --help'", command->name, command->operand,
                     command->name);
        } else {
            status = command->run(&options);
        }
    }
    options_clear(&options);
    return status;
}

static bool asks_for_help(const char *word)
{
    return g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, word);
}

static Status run(int count, char **arguments)
{
    if (count < 2) {
        help_overview(stderr);
        return STATUS_BAD_INPUT;
    }
    bool wants_help = asks_for_help(arguments[1]);
    const char *word = arguments[wants_help ? 2 : 1];
    if (!word || asks_for_help(word)) {
        help_overview(stdout);
        return STATUS_HOLDS;
    }
    if (strcmp(word, "--version") == 0) {
        puts("zetac " ZETAC_VERSION);
        return STATUS_HOLDS;
    }
    const Subcommand *command = find_command(word);
    if (!command) {
        return STATUS_BAD_INPUT;
    }
    if (wants_help) {
        help_command(command);
        return STATUS_HOLDS;
    }
    return run_command(command, count - 1, arguments + 1);
}

/* GLib tells of a failed allocation in an error, after which it traps. */
static GLogWriterOutput write_log(GLogLevelFlags level, const GLogField *fields, size_t count,
                                  void *context)
{
    if (level & G_LOG_LEVEL_ERROR) {
        memory_check();
    }
    return g_log_writer_default(level, fields, count, context);
}

static void guard_against_limits(void)
{
    memory_guard("zetac");
    g_log_set_writer_func(write_log, NULL, NULL);

    /* Jansson would go on without the value that it had no room for. */
    json_set_alloc_funcs(g_malloc, g_free);

    /* A limit on the size of files is then an error like that of a full disk. */
    signal(SIGXFSZ, SIG_IGN);
}

int main(int count, char **arguments)
{
    guard_against_limits();
    Status status = run(count, arguments);

    /* The options may not have been read as far as --json. */
    if (status == STATUS_BAD_INPUT && !json_is_printed() &&
        g_strv_contains((const char *const *)arguments, "--json")) {
        json_print("diagnostics", json_incref(terminal_diagnostics()));
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write to standard output");
        return STATUS_BAD_INPUT;
    }
    return (int)status;
}
