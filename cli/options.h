/* The command line, once read. cli/usage/ has the tables that define it. */
#ifndef ZETAC_CLI_OPTIONS_H
#define ZETAC_CLI_OPTIONS_H

#include "notation/specification.h"

typedef enum {
    COMMAND_CHECK = 1,
    COMMAND_PROVE = 2,
    COMMAND_AUDIT = 4,
    COMMAND_EVAL = 8,
    COMMAND_PRINT = 16,
    COMMAND_PRE = 32,
    COMMAND_PARTITION = 64,
    COMMAND_ORACLE = 128,
    COMMAND_SHELL = 256,
    COMMAND_LAWS = 512,
    COMMAND_EXPLORE = 1024,
    COMMAND_TESTGEN = 2048,
    COMMAND_REPORT = 4096,
} CommandKind;

/* An option as it was given. */
typedef struct {
    const char *name;  /* in full, with no dashes */
    const char *value; /* or NULL */
} Flag;

/* The part that --shard asks for, from 1. Without that flag both are 0. */
typedef struct {
    unsigned index;
    unsigned count;
} Shard;

/* Text is borrowed from the arguments. What was not given is NULL, empty or its default. */
typedef struct {
    CommandKind command;
    LIST(Flag) flags;
    GHashTable *texts; /* no flag: if not NULL, it replaces the disk, as diagnostics_confine says */

    Names paths;
    Names lets;
    Names expand;
    Names expressions;

    Names goals;
    Shard shard;
    Names obligations;
    Names operations;
    Names states;
    Names initialisations;
    const char *refine;
    Names pairs;
    Names inputs;
    Names outputs;
    Names finals;
    const char *expect;

    Names strategies;
    const char *step;
    Names classes;
    Names givens;
    unsigned samples;
    unsigned max_classes;
    const char *format;
    const char *runs;
    const char *retrieve;
    const char *log; /* of oracle --trace */

    const char *coverage;
    const char *data;
    Names observers;
    Names helpers;
    const char *start;
    unsigned depth;
    bool postamble;
    bool no_probes;
    const char *emit;
    const char *template;
    const char *mapping;

    Names invariants;
    const char *reach;
    uint64_t max_states;
    uint64_t max_memory; /* in bytes */
    bool keep_going;
    bool no_deadlock;
    bool dot;

    const char *by;
    Names scripts;
    const char *finders;
    Names plugins;
    double timeout;
    uint64_t seed;
    const char *out;
    const char *junit;
    const char *export;

    Names against;
    const char *print;

    IntegerBounds integers;
    Names named_sizes; /* each is SET=N */
    unsigned set_size; /* of the other sets; 0 for any */
    unsigned jobs;     /* 0 for one on each core */
    bool help;
    bool backward;
    bool json;
    bool any_order;
    bool no_analyses; /* no flag: the command needs only what the text says */
    bool types;
    bool list;
    bool latex;
    bool trace;
    bool kernel_only;
    bool no_lemmas;
    bool unfold;
    bool complete;
    bool mutants;
    bool harden;
    bool reachable;
} Options;

/* Reads the arguments of a command, the first of which is its name. Says what is wrong and gives
 * false for bad usage. `options` must be cleared in either case. */
bool options_parse(Options *options, CommandKind command, int count, char **arguments);
void options_clear(Options *options);

/* A command's name, and back. The second gives 0 for a name that no command has. */
const char *options_command_name(CommandKind kind);
CommandKind options_command_named(const char *name);

enum { OPTIONS_MAX_SECONDS = 1000000 };

/* Sets `seconds` if `text` is a number above 0 and up to that. */
bool options_read_seconds(const char *text, double *seconds);

#endif
