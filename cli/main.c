/* zetac: finds the command, reads its options and runs it. */
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "notation/suggest.h"

#include <signal.h>
#include <string.h>

typedef struct {
    const char *name;
    CommandKind kind;
    Status (*run)(const Options *options);
    const char *operand;
    const char *summary;
    const char *examples;
} Command;

static const Command commands[] = {
    {"check", COMMAND_CHECK, command_check, "FILE", "Parse and type-check a specification",
     "  zetac check examples/seats.tex\n"},
    {"print", COMMAND_PRINT, command_print, "FILE", "Write a specification as Unicode or LaTeX",
     "  zetac print examples/seats.tex\n"
     "  zetac print examples/seats.tex --expand Book --latex\n"},
    {"eval", COMMAND_EVAL, command_eval, "[FILE]", "Calculate expressions and predicates",
     "  zetac eval -e 'rev ⟨1, 2⟩' -e '\\{ n : 1 \\upto 9 | n \\mod 4 = 0 \\}'\n"},
    {"prove", COMMAND_PROVE, command_prove, "FILE", "Prove or refute conjectures and refinements",
     "  zetac prove examples/partitions.tex --out proofs\n"
     "  zetac prove examples/seats.tex --refine Retrieve --pair Book=Book1\n"},
    {"shell", COMMAND_SHELL, command_shell, "FILE", "Prove goals step by step, and save the script",
     "  zetac shell examples/partitions.tex --goal Disjunction\n"
     "  zetac shell examples/bank.tex --obligations all\n"},
    {"pre", COMMAND_PRE, command_pre, "FILE", "Calculate an operation's precondition",
     "  zetac pre examples/bank.tex --op Withdraw\n"
     "  zetac pre spec.tex --op Withdraw --expect MyGuess\n"},
    {"partition", COMMAND_PARTITION, command_partition, "FILE",
     "Split operations into test classes, with data",
     "  zetac partition examples/bank.tex --op Withdraw --strategy behaviours,boundary\n"
     "  zetac partition examples/bank.tex --op Withdraw --harden --format csv\n"},
    {"oracle", COMMAND_ORACLE, command_oracle, "FILE",
     "Judge observed runs of an operation, or a log of calls",
     "  zetac oracle examples/bank.tex --op Withdraw --runs runs.csv\n"
     "  zetac oracle examples/Turnstile.mch --trace log.csv\n"},
    {"explore", COMMAND_EXPLORE, command_explore, "FILE",
     "Visit every reachable state of a machine",
     "  zetac explore examples/Jugs.mch --reach 'large = 4'\n"
     "  zetac explore examples/seats.tex --init InitHall --op Book --op Cancel --dot\n"},
    {"testgen", COMMAND_TESTGEN, command_testgen, "FILE",
     "Generate test sequences for an implementation",
     "  zetac testgen examples/Pin.mch --observe isAuthenticated\n"
     "  zetac testgen examples/Pin.mch --coverage multiple --data boundary --out suite\n"},
    {"laws", COMMAND_LAWS, command_laws, "[PATTERN]", "Search the library of proved laws",
     "  zetac laws 'dom (?f ⊕ ?g)'\n"
     "  zetac laws '#' '\\cup'\n"
     "  zetac laws closure\n"},
    {"audit", COMMAND_AUDIT, command_audit, "PATH", "Replay transcripts, or folders of them",
     "  zetac audit proofs --against examples/partitions.tex\n"
     "  zetac audit proofs/Disjunction.proof --print text\n"},
};

static const char statuses[] = "Exit status: 0 everything holds, 1 something does not,\n"
                               "             2 bad usage or input, 3 something is undecided.\n";

static void print_overview(FILE *stream)
{
    fputs("Usage: zetac COMMAND [OPTION]... FILE...\n"
          "Decide the conjectures of a Z or B specification, with proofs that can be audited.\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        fprintf(stream, "  %-10s %s\n", commands[i].name, commands[i].summary);
    }
    fprintf(stream,
            "\nExample:\n  zetac prove examples/partitions.tex\n\n"
            "'zetac COMMAND --help' lists a command's options, and 'zetac --version' the version.\n"
            "\n%s",
            statuses);
}

static void print_help(const Command *command)
{
    printf("Usage: zetac %s [OPTION]... %s...\n%s.\n\nOptions:\n", command->name, command->operand,
           command->summary);
    options_describe(command->kind);
    printf("\nFor example:\n%s\n%s", command->examples, statuses);
}

static Status run_command(const Command *command, int count, char **arguments)
{
    Options options;
    Status status = STATUS_BAD_INPUT;
    if (options_parse(&options, command->kind, count, arguments)) {
        if (options.help) {
            print_help(command);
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

static Status run(int count, char **arguments)
{
    if (count < 2) {
        print_overview(stderr);
        return STATUS_BAD_INPUT;
    }
    bool wants_help = g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, arguments[1]);
    const char *word = arguments[wants_help ? 2 : 1];
    if (!word) {
        print_overview(stdout);
        return STATUS_HOLDS;
    }
    if (strcmp(word, "--version") == 0) {
        puts("zetac " ZETAC_VERSION);
        return STATUS_HOLDS;
    }
    Suggestion suggestion = suggestion_for(word);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(word, commands[i].name) == 0 && wants_help) {
            print_help(&commands[i]);
            return STATUS_HOLDS;
        }
        if (strcmp(word, commands[i].name) == 0) {
            return run_command(&commands[i], count - 1, arguments + 1);
        }
        suggestion_consider(&suggestion, commands[i].name);
    }
    g_autofree char *advice = suggestion_advice(&suggestion);
    complain("there is no command '%s'%s", word, *advice ? advice : "; see 'zetac --help'");
    return STATUS_BAD_INPUT;
}

int main(int count, char **arguments)
{
    /* A limit on the size of files is then an error like that of a full disk. */
    signal(SIGXFSZ, SIG_IGN);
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
