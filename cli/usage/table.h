/* The tables of commands and options, which give the parser, the defaults and the help. */
#ifndef ZETAC_CLI_USAGE_TABLE_H
#define ZETAC_CLI_USAGE_TABLE_H

#include "cli/options.h"
#include "cli/status.h"

typedef struct {
    const char *name;
    CommandKind kind;
    Status (*run)(const Options *options);
    const char *operand; /* in square brackets if there need be none */
    const char *summary;
    const char *description;
    const char *examples;  /* a line for each */
    const char *fails;     /* what exit status 1 means, or NULL if there is none */
    const char *undecided; /* likewise for 3 */
} Subcommand;

/* The last has no name. */
extern const Subcommand usage_commands[];

typedef enum {
    VALUE_NONE,
    VALUE_TEXT,
    VALUE_CHOICE, /* one of the words of its placeholder, which bars part */
    VALUE_LIST,
    VALUE_SECONDS,
    VALUE_SEED,
    VALUE_JOBS,
    VALUE_SIZE,
    VALUE_SET_SIZE, /* a size, or one of `named_sizes` */
    VALUE_COUNT,
    VALUE_BYTES,
    VALUE_MINIMUM,
    VALUE_MAXIMUM,
    VALUE_SHARD,
} Value;

/* A name has a row for each meaning that it has. A row with only `help` is a heading. */
typedef struct {
    const char *name;
    char letter;
    unsigned commands; /* a set of CommandKind, perhaps with ACCEPTED_BY_ALL */
    Value value;
    size_t offset; /* of its field in Options */
    const char *placeholder;
    const char *fallback;
    const char *help;
} Option;

/* So that a script can give all commands the same flags, those that have no use for such an option
 * take it too, though their help does not list it. */
enum { ACCEPTED_BY_ALL = 1 << 30 };

/* The last has no help. */
extern const Option usage_options[];

/* Whether a row of that name is ACCEPTED_BY_ALL. */
bool option_is_common(const char *name);

#endif
