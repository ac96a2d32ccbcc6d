/* Every command, in the order of the help. The tests run the examples. */
#include "cli/command.h"
#include "cli/usage/table.h"

const Subcommand usage_commands[] = {
    {"check", COMMAND_CHECK, command_check, "FILE", "Parse and type-check a specification",
     "Reports every error that it can, with its place. The files are read in order, as one "
     "specification. Those named .mch, .ref or .imp are B; the others are Z, in LaTeX or Unicode.",
     "zetac check examples/seats.tex\n"
     "zetac check examples/Pin.mch --types",
     NULL, NULL},
    {"print", COMMAND_PRINT, command_print, "FILE", "Print a specification as Unicode or LaTeX",
     "The result means the same, and has no prose or comments. B is printed in ASCII.",
     "zetac print examples/seats.tex\n"
     "zetac print examples/seats.tex --expand Book --latex",
     NULL, NULL},
    {"eval", COMMAND_EVAL, command_eval, "[FILE]", "Calculate expressions and predicates",
     "Each -e is evaluated exactly, in the kernel, and may use the names of the files. It is Z in "
     "either markup, or B if the files are.",
     "zetac eval -e 'rev ⟨1, 2⟩' -e '\\{ n : 1 \\upto 9 | n \\mod 4 = 0 \\}'\n"
     "zetac eval examples/Pin.mch -e 'card(POW(BOOL))'",
     "a predicate is false, or an expression has no value", "a value could not be calculated"},
    {"prove", COMMAND_PROVE, command_prove, "FILE", "Prove or refute conjectures and obligations",
     "The goals are the conjectures of the files, and the obligations that are asked for. Each is "
     "proved, refuted with a counterexample, undefined or unknown.",
     "zetac prove examples/partitions.tex --out proofs\n"
     "zetac prove examples/bank.tex --obligations feasible --op Withdraw\n"
     "zetac prove examples/seats.tex --refine Retrieve --pair Book=Book1\n"
     "zetac prove examples/Pin.mch",
     "a goal is refuted or undefined", "a goal is unknown"},
    {"shell", COMMAND_SHELL, command_shell, "FILE", "Prove goals and run a machine, step by step",
     "It reads requests from the terminal or a pipe. There, 'help' lists them, and 'save' writes a "
     "script for 'zetac prove'.",
     "zetac shell examples/partitions.tex --goal Disjunction\n"
     "zetac shell examples/Pin.mch",
     "a goal is refuted or undefined, or a step breaks the invariant", "a proof is unfinished"},
    {"pre", COMMAND_PRE, command_pre, "FILE", "Calculate the preconditions of operations",
     "Each is simplified, and proved equivalent to the true precondition. With --expect, your own "
     "is checked instead.",
     "zetac pre examples/bank.tex --op Withdraw\n"
     "zetac pre examples/Turnstile.mch --op push --expect 'locked = FALSE'",
     "what --expect says is not the precondition", "a precondition is unknown"},
    {"partition", COMMAND_PARTITION, command_partition, "FILE",
     "Split operations into test classes, with data",
     "It proves that the classes together are the operation, and gives each one data or a proof "
     "that it has none.",
     "zetac partition examples/bank.tex --op Withdraw --strategy behaviours,boundary\n"
     "zetac partition examples/bank.tex --op Withdraw --harden --format csv",
     "a partition is incomplete", "a class or a claim is unknown"},
    {"oracle", COMMAND_ORACLE, command_oracle, "FILE",
     "Judge observed runs of an operation, or a log of calls",
     "Give --op and --runs for a table whose rows each hold the states, inputs and outputs of one "
     "run. Give --trace for a sequence of calls whose states were not recorded.",
     "zetac oracle examples/bank.tex --op SafeTransfer --runs examples/transfers.csv\n"
     "zetac oracle examples/Turnstile.mch --trace examples/turnstile-log.csv",
     "a run fails or is undefined", "a run is unknown, or all are outside the precondition"},
    {"explore", COMMAND_EXPLORE, command_explore, "FILE",
     "Visit every reachable state of a machine",
     "It stops at the first broken invariant or deadlock, with a shortest trace. By default a "
     "given set has 2 elements, and B's INT is -1..3.",
     "zetac explore examples/Jugs.mch --reach 'large = 4'\n"
     "zetac explore examples/seats.tex --init InitHall --op Book --op Cancel --dot",
     "it found a fault, or no state meets --reach", "the search was cut short"},
    {"testgen", COMMAND_TESTGEN, command_testgen, "FILE",
     "Generate test sequences for an implementation",
     "Each test leads from an initial state to one behaviour of an operation, calls it, and "
     "identifies the state that follows. A behaviour with no test is proved unreachable, or "
     "unknown.",
     "zetac testgen examples/Pin.mch --observe isAuthenticated\n"
     "zetac testgen examples/Pin.mch --coverage multiple --data boundary --out suite",
     "the targets do not cover an operation", "a target is unknown"},
    {"laws", COMMAND_LAWS, command_laws, "[PATTERN]", "Search the library of proved laws",
     "A pattern is a part of a law's name, an operator, or Z in which ?x stands for any term. The "
     "laws that fit every pattern are listed.",
     "zetac laws 'dom (?f ⊕ ?g)'\n"
     "zetac laws '#' '\\cup'\n"
     "zetac laws closure",
     NULL, NULL},
    {"audit", COMMAND_AUDIT, command_audit, "PATH", "Replay transcripts, or folders of them",
     "The kernel checks each step, with no search and no solver. With --against, also give the "
     "options that chose the goals when they were proved.",
     "zetac prove examples/partitions.tex --out proofs\n"
     "zetac audit proofs --against examples/partitions.tex\n"
     "zetac audit proofs/Disjunction.proof --print text",
     "a transcript is rejected, or with --complete a goal is refuted",
     "with --complete, a goal has no transcript"},
    {"report", COMMAND_REPORT, command_report, "DIR", "Write one HTML page from stored results",
     "Each DIR is one that a command wrote with --out, or holds such folders, as of a batch's "
     "shards. Every transcript is replayed, and compared with the text that was run. The page "
     "needs --out.",
     "zetac prove examples/partitions.tex --out proofs\n"
     "zetac report proofs --out report",
     "a goal is refuted or undefined, or a transcript is rejected",
     "a goal is unknown, or a result or a shard is missing"},
    {0},
};
