#include "cli/usage/help.h"

#include "cli/output/terminal.h"

#include <string.h>

enum { WIDTH = 81, OPTION_COLUMN = 26, COMMAND_COLUMN = 13, STATUS_COLUMN = 5, LEAST_GAP = 2 };

/* `text` starts at `column`: on the next line, if `name` reaches that far. */
static void print_entry(FILE *stream, const char *name, int column, const char *text)
{
    g_autofree char *label = g_strdup_printf("  %-*s", column - 2, name);
    if (2 + (int)strlen(name) + LEAST_GAP > column) {
        fprintf(stream, "  %s\n", name);
        g_free(label);
        label = g_strnfill((gsize)column, ' ');
    }
    terminal_wrap(stream, label, text, WIDTH);
}

static void print_examples(FILE *stream, const char *examples)
{
    fputs("\nExamples:\n", stream);
    g_auto(GStrv) lines = g_strsplit(examples, "\n", -1);
    for (char **line = lines; *line; line++) {
        fprintf(stream, "  %s\n", *line);
    }
}

static void print_statuses(FILE *stream, const char *fails, const char *undecided)
{
    fputs("\nExit status:\n", stream);
    print_entry(stream, "0", STATUS_COLUMN, fails ? "everything asked for holds" : "success");
    if (fails) {
        print_entry(stream, "1", STATUS_COLUMN, fails);
    }
    print_entry(stream, "2", STATUS_COLUMN, "bad usage or bad input");
    if (undecided) {
        print_entry(stream, "3", STATUS_COLUMN, undecided);
    }
}

void help_overview(FILE *stream)
{
    fputs("Usage: zetac COMMAND [OPTION]... FILE...\n", stream);
    terminal_wrap(
        stream, "",
        "Prove, refute and test a Z specification or a B machine, with proofs that can be "
        "audited. 'zetac COMMAND --help' describes a command and its options.",
        WIDTH);
    fputs("\nCommands:\n", stream);
    for (const Subcommand *command = usage_commands; command->name; command++) {
        print_entry(stream, command->name, COMMAND_COLUMN, command->summary);
    }
    fputs("\nOptions:\n", stream);
    print_entry(stream, "--version", COMMAND_COLUMN + 1, "show the version");
    print_entry(stream, "-h, --help", COMMAND_COLUMN + 1, "show this help");
    print_examples(stream, "zetac prove examples/partitions.tex\nzetac testgen examples/Pin.mch");
    print_statuses(stream, "something does not",
                   "nothing was found wrong, but something is undecided");
}

static void print_option(const Option *option)
{
    g_autoptr(GString) name = g_string_new(NULL);
    if (option->letter) {
        g_string_append_printf(name, "-%c, ", option->letter);
    }
    g_string_append_printf(name, "--%s", option->name);
    if (option->placeholder) {
        g_string_append_printf(name, " %s", option->placeholder);
    }
    g_autoptr(GString) text = g_string_new(option->help);
    if (option->fallback) {
        g_string_append_printf(text, " (default: %s)", option->fallback);
    }
    if (option->value == VALUE_LIST || option->value == VALUE_SET_SIZE) {
        g_string_append(text, " (repeatable)");
    }
    print_entry(stdout, name->str, OPTION_COLUMN, text->str);
}

void help_command(const Subcommand *command)
{
    printf("Usage: zetac %s [OPTION]... %s...\n%s.\n\n", command->name, command->operand,
           command->summary);
    terminal_wrap(stdout, "", command->description, WIDTH);
    const char *heading = NULL;
    for (const Option *option = usage_options; option->help; option++) {
        if (!option->name) {
            heading = option->help;
        } else if (option->commands & command->kind) {
            if (heading) {
                printf("\n%s:\n", g_steal_pointer(&heading));
            }
            print_option(option);
        }
    }
    print_examples(stdout, command->examples);
    print_statuses(stdout, command->fails, command->undecided);
}
