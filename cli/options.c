#include "cli/options.h"

#include "cli/output/terminal.h"
#include "notation/suggest.h"

#include <getopt.h>
#include <string.h>

enum { MAX_JOBS = 512, MAX_SHARDS = 100000, FIRST_LONG_CODE = 256 };

typedef enum {
    VALUE_NONE,
    VALUE_TEXT,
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

typedef struct {
    const char *name;
    char letter;
    unsigned commands;
    Value value;
    size_t offset; /* of its field in Options */
    const char *placeholder;
    const char *fallback;
    const char *help;
} Option;

enum {
    PROVE = COMMAND_PROVE,
    AUDIT = COMMAND_AUDIT,
    CHECK = COMMAND_CHECK,
    EVAL = COMMAND_EVAL,
    PRINT = COMMAND_PRINT,
    PRE = COMMAND_PRE,
    PARTITION = COMMAND_PARTITION,
    ORACLE = COMMAND_ORACLE,
    LAWS = COMMAND_LAWS,
    SHELL = COMMAND_SHELL,
    EXPLORE = COMMAND_EXPLORE,
    TESTGEN = COMMAND_TESTGEN,
    PROVING = PROVE | SHELL,
    TESTING = PARTITION | ORACLE | TESTGEN,
    BOUNDED = EVAL | PROVING | AUDIT | PRE | TESTING | EXPLORE,
    ALL = CHECK | PRINT | EVAL | PROVE | AUDIT | PRE | TESTING | EXPLORE,
};

#define FIELD(name) offsetof(Options, name)

static const Option table[] = {
    {"types", 0, CHECK, VALUE_NONE, FIELD(types), NULL, NULL, "print the type of each global name"},
    {"any-order", 0, ALL | SHELL, VALUE_NONE, FIELD(any_order), NULL, NULL,
     "let a name be used before its definition"},
    {"latex", 0, PRINT | PRE | LAWS, VALUE_NONE, FIELD(latex), NULL, NULL,
     "write LaTeX, not Unicode"},
    {"expand", 0, PRINT, VALUE_LIST, FIELD(expand), "SCHEMA", NULL,
     "write only this schema, in normal form"},
    {"expression", 'e', EVAL, VALUE_LIST, FIELD(expressions), "TEXT", NULL,
     "an expression or a predicate"},
    {"goal", 0, PROVING | AUDIT, VALUE_LIST, FIELD(goals), "GLOB", NULL, "only these goals"},
    {"shard", 0, PROVE | AUDIT, VALUE_SHARD, FIELD(shard), "K/N", NULL,
     "only the K-th of N parts of the goals"},
    {"against", 0, AUDIT, VALUE_LIST, FIELD(against), "FILE", NULL,
     "check that each goal is still this specification's"},
    {"complete", 0, AUDIT, VALUE_NONE, FIELD(complete), NULL, NULL,
     "with --against, demand a proof of every goal"},
    {"obligations", 0, PROVING | AUDIT, VALUE_LIST, FIELD(obligations), "LIST", NULL,
     "add these kinds of routine goal, or all"},
    {"op", 0, PROVING | AUDIT | PRE | TESTING | EXPLORE, VALUE_LIST, FIELD(operations), "NAME",
     NULL, "only this operation"},
    {"state", 0, PROVING | AUDIT | PRE | TESTING | EXPLORE, VALUE_LIST, FIELD(states), "SCHEMA",
     NULL, "take only this schema as a state"},
    {"init", 0, PROVING | AUDIT | TESTING | EXPLORE, VALUE_LIST, FIELD(initialisations), "SCHEMA",
     NULL, "take only this schema as an initialisation"},
    {"invariant", 0, PROVING | AUDIT, VALUE_LIST, FIELD(invariants), "PREDICATE", NULL,
     "prove this inductive, and then assume it"},
    {"reachable", 0, PROVING, VALUE_NONE, FIELD(reachable), NULL, NULL,
     "say whether a refuted obligation fails on some run"},
    {"list", 0, PROVE, VALUE_NONE, FIELD(list), NULL, NULL,
     "print the obligations as conjectures, and decide none"},
    {"refine", 0, PROVING | AUDIT, VALUE_TEXT, FIELD(refine), "RETRIEVE", NULL,
     "add the goals of a refinement under this schema"},
    {"pair", 0, PROVING | AUDIT, VALUE_LIST, FIELD(pairs), "ABSTRACT=CONCRETE", NULL,
     "two operations to compare (default: by name)"},
    {"backward", 0, PROVING | AUDIT, VALUE_NONE, FIELD(backward), NULL, NULL,
     "use the rules of backward simulation"},
    {"inputs", 0, PROVING | AUDIT, VALUE_LIST, FIELD(inputs), "SCHEMA", NULL,
     "relate abstract and concrete inputs"},
    {"outputs", 0, PROVING | AUDIT, VALUE_LIST, FIELD(outputs), "SCHEMA", NULL,
     "relate abstract and concrete outputs"},
    {"final", 0, PROVING | AUDIT, VALUE_LIST, FIELD(finals), "ABSTRACT=CONCRETE", NULL,
     "two finalisations to compare"},
    {"expect", 0, PRE | AUDIT, VALUE_TEXT, FIELD(expect), "SCHEMA", NULL,
     "check that this is the precondition of --op; in B, a predicate"},
    {"strategy", 0, PARTITION | AUDIT, VALUE_LIST, FIELD(strategies), "LIST", NULL,
     "split by each in turn (default: behaviours; in B, decision)"},
    {"step", 0, PARTITION | AUDIT, VALUE_TEXT, FIELD(step), "NUMBER", NULL,
     "how far from a boundary is still near it"},
    {"classes", 0, PARTITION | AUDIT, VALUE_LIST, FIELD(classes), "SCHEMA,...", NULL,
     "take these as the classes of --op; in B, a predicate each time"},
    {"max-classes", 0, PARTITION | AUDIT, VALUE_SIZE, FIELD(max_classes), "N", "500",
     "stop past this many classes"},
    {"samples", 0, PARTITION, VALUE_SIZE, FIELD(samples), "N", "1", "rows of data for each class"},
    {"given", 0, PARTITION | AUDIT, VALUE_LIST, FIELD(givens), "PREDICATE", NULL,
     "fix the state or some inputs in the data"},
    {"mutants", 0, PARTITION, VALUE_NONE, FIELD(mutants), NULL, NULL,
     "score the data against mutants of the operation"},
    {"harden", 0, PARTITION, VALUE_NONE, FIELD(harden), NULL, NULL,
     "add rows that kill the mutants that are left"},
    {"format", 0, PARTITION, VALUE_TEXT, FIELD(format), "NAME", NULL,
     "text, markdown, latex or csv tables; z or z-latex"},
    {"runs", 0, ORACLE, VALUE_TEXT, FIELD(runs), "FILE", NULL,
     "the runs, as CSV or JSON Lines; - for standard input"},
    {"format", 0, ORACLE, VALUE_TEXT, FIELD(format), "csv|jsonl", NULL,
     "write the runs back, with verdicts and predicted results"},
    {"retrieve", 0, ORACLE, VALUE_TEXT, FIELD(retrieve), "SCHEMA", NULL,
     "take concrete states to abstract ones"},
    {"trace", 0, ORACLE, VALUE_TEXT, FIELD(log), "FILE", NULL,
     "judge a log of calls and outputs, with the state hidden"},
    {"coverage", 0, TESTGEN, VALUE_TEXT, FIELD(coverage), "NAME", NULL,
     "decision (the default), condition, predicate or multiple"},
    {"data", 0, TESTGEN, VALUE_TEXT, FIELD(data), "NAME", NULL,
     "one (the default), boundary or all"},
    {"observe", 0, TESTGEN, VALUE_LIST, FIELD(observers), "[TESTED=]NAME", NULL,
     "call this operation to identify the state"},
    {"depth", 0, TESTGEN, VALUE_SIZE, FIELD(depth), "N", NULL,
     "the most steps in a preamble or a postamble"},
    {"postamble", 0, TESTGEN, VALUE_NONE, FIELD(postamble), NULL, NULL,
     "end each test in an initial state"},
    {"no-probes", 0, TESTGEN, VALUE_NONE, FIELD(no_probes), NULL, NULL,
     "identify the state by the observers alone"},
    {"helper", 0, TESTGEN, VALUE_LIST, FIELD(helpers), "TRACE", NULL,
     "let preambles begin with this trace from the shell"},
    {"start", 0, TESTGEN, VALUE_TEXT, FIELD(start), "PREDICATE", NULL,
     "begin each test in such a state, not an initial one"},
    {"emit", 0, TESTGEN, VALUE_TEXT, FIELD(emit), "NAME", NULL,
     "write the tests for cunit, junit or pytest"},
    {"template", 0, TESTGEN, VALUE_TEXT, FIELD(template), "FILE", NULL,
     "write the tests from a template of your own"},
    {"mapping", 0, TESTGEN, VALUE_TEXT, FIELD(mapping), "FILE", NULL,
     "the code for each operation and value"},
    {"invariant", 0, EXPLORE, VALUE_LIST, FIELD(invariants), "PREDICATE", NULL,
     "check this too in every state"},
    {"reach", 0, EXPLORE, VALUE_TEXT, FIELD(reach), "PREDICATE", NULL,
     "find a shortest way to such a state"},
    {"keep-going", 0, EXPLORE, VALUE_NONE, FIELD(keep_going), NULL, NULL,
     "do not stop at the first finding"},
    {"no-deadlock", 0, EXPLORE, VALUE_NONE, FIELD(no_deadlock), NULL, NULL, "ignore deadlocks"},
    {"max-states", 0, EXPLORE, VALUE_COUNT, FIELD(max_states), "N", NULL,
     "keep no more states than this"},
    {"max-memory", 0, EXPLORE, VALUE_BYTES, FIELD(max_memory), "SIZE", NULL,
     "for states, as 500M or 2G (default: half of all)"},
    {"timeout", 0, EXPLORE, VALUE_SECONDS, FIELD(timeout), "SECONDS", NULL,
     "stop searching after this long"},
    {"jobs", 'j', EXPLORE, VALUE_JOBS, FIELD(jobs), "N", NULL,
     "threads to search with (default: all cores, up to 8)"},
    {"dot", 0, EXPLORE, VALUE_NONE, FIELD(dot), NULL, NULL, "print the state graph for Graphviz"},
    {"out", 0, EXPLORE, VALUE_TEXT, FIELD(out), "DIR", NULL,
     "write the result, and a trace for each finding"},
    {"let", 0, BOUNDED, VALUE_LIST, FIELD(lets), "NAME=VALUE", NULL, "fix a loose constant"},
    {"set-size", 0, BOUNDED, VALUE_SET_SIZE, FIELD(set_size), "[SET=]N", NULL,
     "give that set, or each given set, N elements"},
    {"minint", 0, BOUNDED, VALUE_MINIMUM, FIELD(integers.minimum), "N", NULL,
     "the least member of B's INT"},
    {"maxint", 0, BOUNDED, VALUE_MAXIMUM, FIELD(integers.maximum), "N", NULL,
     "the greatest member of B's INT and NAT"},
    {"by", 0, PROVE | PRE, VALUE_TEXT, FIELD(by), "TACTIC", NULL,
     "use this in place of the default"},
    {"script", 0, AUDIT | PROVING | PRE, VALUE_LIST, FIELD(scripts), "FILE", NULL,
     "read tactics and batch commands"},
    {"trace", 0, PROVE, VALUE_NONE, FIELD(trace), NULL, NULL, "show each step that tactics take"},
    {"finders", 0, PROVING | PRE | TESTING, VALUE_TEXT, FIELD(finders), "LIST", NULL,
     "use only these of z3,anneal,enumerate; or none"},
    {"plugin", 0, PROVING | PARTITION, VALUE_LIST, FIELD(plugins), "FILE", NULL,
     "load a finder of your own"},
    {"kernel-only", 0, PROVING | AUDIT | PRE | TESTING, VALUE_NONE, FIELD(kernel_only), NULL, NULL,
     "accept no step on a solver's word"},
    {"no-lemmas", 0, PROVE, VALUE_NONE, FIELD(no_lemmas), NULL, NULL,
     "use no earlier theorem unless a script says so"},
    {"timeout", 0, EVAL | PROVING | PRE | TESTING, VALUE_SECONDS, FIELD(timeout), "SECONDS", "10",
     "time for each answer"},
    {"seed", 0, PROVING | PRE | TESTING, VALUE_SEED, FIELD(seed), "N", "0",
     "vary the random choices"},
    {"jobs", 'j', PROVING | PARTITION, VALUE_JOBS, FIELD(jobs), "N", NULL,
     "goals to work on at once (default: all cores)"},
    {"out", 0, PROVE | PRE | TESTING, VALUE_TEXT, FIELD(out), "DIR", NULL,
     "write the results and transcripts"},
    {"junit", 0, PROVE, VALUE_TEXT, FIELD(junit), "FILE", NULL, "write a report for a CI server"},
    {"export", 0, PROVE, VALUE_TEXT, FIELD(export), "smt2", NULL,
     "write the goals in SMT-LIB, and decide nothing"},
    {"print", 0, AUDIT, VALUE_TEXT, FIELD(print), "text|latex", NULL,
     "show the steps, one for each tactic"},
    {"unfold", 0, AUDIT, VALUE_NONE, FIELD(unfold), NULL, NULL,
     "with --print, show every kernel rule"},
    {"json", 0, ALL | LAWS, VALUE_NONE, FIELD(json), NULL, NULL, "print one JSON object"},
    {"help", 'h', ALL | SHELL | LAWS, VALUE_NONE, FIELD(help), NULL, NULL, "show this help"},
};

enum { OPTION_COUNT = G_N_ELEMENTS(table) };

static void *field_of(Options *options, const Option *option)
{
    return (char *)options + option->offset;
}

static void append(Names *names, const char *name)
{
    const char **items = g_renew(const char *, (void *)names->items, names->count + 1);
    items[names->count] = name;
    *names = (Names){items, names->count + 1};
}

static bool read_number(const Option *option, const char *text, guint64 least, guint64 most,
                        guint64 *number)
{
    return g_ascii_string_to_unsigned(text, 10, least, most, number, NULL) ||
           complain("--%s needs a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT
                    ", not '%s'",
                    option->name, least, most, text);
}

static bool read_set_size(const Option *option, const char *text, Options *options)
{
    const char *sign = strchr(text, '=');
    guint64 size = 0;
    if (!read_number(option, sign ? sign + 1 : text, 1, SET_MAX_SIZE, &size)) {
        return false;
    }
    if (sign) {
        append(&options->named_sizes, text);
    } else {
        options->set_size = (unsigned)size;
    }
    return true;
}

bool options_read_seconds(const char *text, double *seconds)
{
    char *end = NULL;
    double value = g_ascii_strtod(text, &end);
    bool is_valid = *end == '\0' && value > 0 && value <= OPTIONS_MAX_SECONDS;
    *seconds = is_valid ? value : *seconds;
    return is_valid;
}

static bool read_seconds(const Option *option, const char *text, double *seconds)
{
    return options_read_seconds(text, seconds) ||
           complain("--%s needs a number of seconds above 0 and up to %d, not '%s'", option->name,
                    OPTIONS_MAX_SECONDS, text);
}

static bool read_bound(const Option *option, const char *text, IntegerBound *bound)
{
    bool is_maximum = option->value == VALUE_MAXIMUM;
    gint64 value = 0;
    if (!g_ascii_string_to_signed(text, 10, is_maximum ? 0 : G_MININT64,
                                  is_maximum ? G_MAXINT64 : 0, &value, NULL)) {
        return complain("--%s needs an integer of 64 bits that is 0 or %s, not '%s'", option->name,
                        is_maximum ? "more" : "less", text);
    }
    *bound = (IntegerBound){true, value};
    return true;
}

/* A number with no unit counts megabytes. */
static bool read_bytes(const Option *option, const char *text, uint64_t *bytes)
{
    static const char units[] = "KMGT";
    enum { BITS_A_UNIT = 10, LARGEST = 1000000 };
    size_t digits = strspn(text, "0123456789");
    g_autofree char *numeral = g_strndup(text, digits);
    const char *rest = text + digits;
    const char *unit = strchr(units, *rest ? g_ascii_toupper(*rest++) : 'M');
    guint64 number = 0;
    if (!unit || (*rest && g_ascii_strcasecmp(rest, "B") != 0) ||
        !g_ascii_string_to_unsigned(numeral, 10, 1, LARGEST, &number, NULL)) {
        return complain("--%s needs a size such as 500M or 2G, not '%s'", option->name, text);
    }
    *bytes = number << (BITS_A_UNIT * (unit - units + 1));
    return true;
}

static bool read_shard(const Option *option, const char *text, Shard *shard)
{
    if (shard->count > 0) {
        return complain("--%s is given twice", option->name);
    }
    g_auto(GStrv) numerals = g_strsplit(text, "/", -1);
    guint64 index = 0;
    guint64 count = 0;
    if (g_strv_length(numerals) != 2 ||
        !g_ascii_string_to_unsigned(numerals[1], 10, 1, MAX_SHARDS, &count, NULL) ||
        !g_ascii_string_to_unsigned(numerals[0], 10, 1, count, &index, NULL)) {
        return complain("--%s needs K/N, such as 2/8, with K from 1 to N and N up to %d, not '%s'",
                        option->name, MAX_SHARDS, text);
    }
    *shard = (Shard){(unsigned)index, (unsigned)count};
    return true;
}

static bool set(Options *options, const Option *option, const char *text)
{
    void *field = field_of(options, option);
    guint64 number = 0;
    switch (option->value) {
    case VALUE_NONE:
        *(bool *)field = true;
        return true;
    case VALUE_TEXT:
        if (*(const char **)field) {
            return complain("--%s is given twice", option->name);
        }
        *(const char **)field = text;
        return true;
    case VALUE_LIST:
        append(field, text);
        return true;
    case VALUE_SECONDS:
        return read_seconds(option, text, field);
    case VALUE_SEED:
        return read_number(option, text, 0, G_MAXUINT64, field);
    case VALUE_COUNT:
        return read_number(option, text, 1, G_MAXUINT32 - 1, field);
    case VALUE_BYTES:
        return read_bytes(option, text, field);
    case VALUE_MINIMUM:
    case VALUE_MAXIMUM:
        return read_bound(option, text, field);
    case VALUE_SHARD:
        return read_shard(option, text, field);
    case VALUE_SET_SIZE:
        return read_set_size(option, text, options);
    case VALUE_JOBS:
    case VALUE_SIZE:
        if (!read_number(option, text, 1, option->value == VALUE_JOBS ? MAX_JOBS : SET_MAX_SIZE,
                         &number)) {
            return false;
        }
        *(unsigned *)field = (unsigned)number;
        return true;
    }
    return false;
}

/* What getopt_long gives for an option. */
static int code_of(const Option *option)
{
    return option->letter ? option->letter : FIRST_LONG_CODE + (int)(option - table);
}

static const Option *option_with_code(int code)
{
    for (const Option *option = table; option < table + OPTION_COUNT; option++) {
        if (code_of(option) == code) {
            return option;
        }
    }
    return NULL;
}

static bool complain_of_option(CommandKind kind, const char *command, const char *word)
{
    const char *bare = word + strspn(word, "-");
    g_autofree char *name = g_strndup(bare, strcspn(bare, "="));
    Suggestion suggestion = suggestion_for(name);
    for (const Option *option = table; option < table + OPTION_COUNT; option++) {
        if (option->commands & kind) {
            suggestion_consider(&suggestion, option->name);
        }
    }
    return suggestion.nearest
               ? complain("%s has no option %s; did you mean --%s?", command, word,
                          suggestion.nearest)
               : complain("%s has no option %s; see 'zetac %s --help'", command, word, command);
}

/* Deals with what getopt_long has just given. */
static bool take(Options *options, CommandKind command, int code, char **arguments)
{
    if (code == 1) {
        append(&options->paths, optarg);
        return true;
    }
    const Option *option = option_with_code(code == '?' || code == ':' ? optopt : code);
    if (code == ':' || (code != '?' && optarg && *optarg == '\0')) {
        return complain("--%s needs %s", option->name, option->placeholder);
    }
    if (code != '?') {
        Flag *flags = g_renew(Flag, (void *)options->flags.items, options->flags.count + 1);
        flags[options->flags.count++] = (Flag){option->name, optarg};
        options->flags.items = flags;
        return set(options, option, optarg);
    }
    if (optopt >= FIRST_LONG_CODE) {
        return complain("--%s takes no value", option->name);
    }
    char letter[] = {'-', (char)optopt, '\0'};
    return complain_of_option(command, arguments[0], optopt ? letter : arguments[optind - 1]);
}

bool options_parse(Options *options, CommandKind command, int count, char **arguments)
{
    *options = (Options){.command = command};
    optind = 0; /* which starts getopt_long afresh */
    struct option accepted[OPTION_COUNT + 1] = {0};
    size_t accepted_count = 0;
    g_autoptr(GString) letters = g_string_new("-:");
    for (const Option *option = table; option < table + OPTION_COUNT; option++) {
        if (!(option->commands & command)) {
            continue;
        }
        bool has_value = option->value != VALUE_NONE;
        accepted[accepted_count++] =
            (struct option){option->name, has_value, NULL, code_of(option)};
        if (option->letter) {
            g_string_append_printf(letters, "%c%s", option->letter, has_value ? ":" : "");
        }
        if (option->fallback) {
            set(options, option, option->fallback);
        }
    }
    int code = 0;
    while ((code = getopt_long(count, arguments, letters->str, accepted, NULL)) != -1) {
        if (!take(options, command, code, arguments)) {
            return false;
        }
    }
    for (int i = optind; i < count; i++) {
        append(&options->paths, arguments[i]);
    }
    return true;
}

void options_clear(Options *options)
{
    g_free((void *)options->flags.items);
    g_free((void *)options->paths.items);
    g_free((void *)options->named_sizes.items);
    for (const Option *option = table; option < table + OPTION_COUNT; option++) {
        if (option->value == VALUE_LIST) {
            /* Rows for different commands may share a field. */
            Names *list = field_of(options, option);
            g_free((void *)g_steal_pointer(&list->items));
        }
    }
}

void options_describe(CommandKind command)
{
    for (const Option *option = table; option < table + OPTION_COUNT; option++) {
        if (!(option->commands & command)) {
            continue;
        }
        g_autoptr(GString) usage = g_string_new(NULL);
        if (option->letter) {
            g_string_append_printf(usage, "-%c, ", option->letter);
        }
        g_string_append_printf(usage, "--%s %s", option->name,
                               option->placeholder ? option->placeholder : "");
        printf("  %-25s %s", usage->str, option->help);
        if (option->fallback) {
            printf(" (default: %s)", option->fallback);
        }
        puts(option->value == VALUE_LIST || option->value == VALUE_SET_SIZE ? " (repeatable)" : "");
    }
}
