/* Reads a command's arguments by the table of options. */
#include "cli/options.h"

#include "cli/output/terminal.h"
#include "cli/usage/table.h"
#include "notation/suggest.h"

#include <getopt.h>
#include <string.h>

enum { MAX_JOBS = 512, MAX_SHARDS = 100000, FIRST_LONG_CODE = 256 };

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
    bool is_valid = *end == '\0' && value > 0 && value <= (double)OPTIONS_MAX_SECONDS;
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

/* In any case of letters. `choice` is set to the table's spelling. */
static bool read_choice(const Option *option, const char *text, const char **choice)
{
    g_auto(GStrv) words = g_strsplit(option->placeholder, "|", -1);
    g_autoptr(GString) all = g_string_new(NULL);
    Suggestion suggestion = suggestion_for(text);
    for (char **word = words; *word; word++) {
        if (g_ascii_strcasecmp(*word, text) == 0) {
            *choice = g_intern_string(*word);
            return true;
        }
        suggestion_consider_abbreviated(&suggestion, *word);
        g_string_append_printf(all, "%s%s", word == words ? "" : word[1] ? ", " : " or ", *word);
    }
    g_autofree char *advice = suggestion_advice(&suggestion);
    return complain("--%s needs %s, not '%s'%s", option->name, all->str, text, advice);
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
        *(const char **)field = text;
        return true;
    case VALUE_CHOICE:
        return read_choice(option, text, field);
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

/* The first row of that name that has any of `commands`, or NULL. */
static const Option *find_option(unsigned commands, const char *name)
{
    for (const Option *option = usage_options; option->help; option++) {
        if ((option->commands & commands) && strcmp(option->name, name) == 0) {
            return option;
        }
    }
    return NULL;
}

/* The row that gives `name` its meaning for `command`, or NULL. */
static const Option *option_named(CommandKind command, const char *name)
{
    const Option *own = find_option(command, name);
    return own ? own : find_option(ACCEPTED_BY_ALL, name);
}

bool option_is_common(const char *name)
{
    return find_option(ACCEPTED_BY_ALL, name) != NULL;
}

static bool is_accepted(const Option *option, CommandKind command)
{
    return option->name && option_named(command, option->name) == option;
}

/* What getopt_long gives for an option. */
static int code_of(const Option *option)
{
    return option->letter ? option->letter : FIRST_LONG_CODE + (int)(option - usage_options);
}

static const Option *option_with_code(CommandKind command, int code)
{
    for (const Option *option = usage_options; option->help; option++) {
        if (code_of(option) == code && is_accepted(option, command)) {
            return option;
        }
    }
    return NULL;
}

/* Without a value, and without its dashes, which a word processor may have made one long one. For
 * g_free. */
static char *name_in(const char *word)
{
    bool is_long_dash = g_str_has_prefix(word, "–") || g_str_has_prefix(word, "—");
    const char *bare = is_long_dash ? g_utf8_next_char(word) : word;
    bare += strspn(bare, "-");
    return g_strndup(bare, strcspn(bare, "="));
}

/* ", which is for prove and shell", or "". For g_free. */
static char *owners_of(const char *name)
{
    GString *text = g_string_new(NULL);
    const char *held = NULL;
    for (const Subcommand *command = usage_commands; command->name; command++) {
        if (option_named(command->kind, name) && held) {
            g_string_append_printf(text, "%s%s", text->len ? ", " : ", which is for ", held);
        }
        held = option_named(command->kind, name) ? command->name : held;
    }
    if (held) {
        g_string_append_printf(text, "%s%s", text->len ? " and " : ", which is for ", held);
    }
    return g_string_free(text, FALSE);
}

static bool complain_of_option(CommandKind kind, const char *command, const char *word)
{
    g_autofree char *name = name_in(word);
    Suggestion suggestion = suggestion_for(name);
    for (const Option *option = usage_options; option->help; option++) {
        if (is_accepted(option, kind)) {
            suggestion_consider_abbreviated(&suggestion, option->name);
        }
    }
    g_autofree char *owners = option_named(kind, name) ? g_strdup("") : owners_of(name);
    g_autofree char *advice = suggestion.nearest
                                  ? g_strdup_printf("did you mean --%s?", suggestion.nearest)
                                  : g_strdup_printf("see 'zetac %s --help'", command);
    return complain("%s has no option %s%s; %s", command, word, owners, advice);
}

/* getopt_long would take --out for --outputs, so that a new option could change what a script
 * means; -json for -j son; and –json for a file. */
static bool is_misspelt(CommandKind command, const char *word)
{
    g_autofree char *name = name_in(word);
    bool is_known = option_named(command, name) != NULL;
    return g_str_has_prefix(word, "--") ? word[2] && (!is_known || word[2] == '-')
                                        : is_known && !g_str_has_prefix(word, name);
}

static bool is_option(CommandKind command, const char *word)
{
    return g_str_has_prefix(word, "--") && option_named(command, word + 2);
}

static bool was_given(const Options *options, const Option *option)
{
    for (size_t i = 0; i < options->flags.count; i++) {
        if (strcmp(options->flags.items[i].name, option->name) == 0) {
            return true;
        }
    }
    return false;
}

/* Deals with what getopt_long has just found in `word`. */
static bool take(Options *options, int code, const char *command, const char *word)
{
    if (code == 1) {
        append(&options->paths, optarg);
        return *optarg || complain("an argument is empty");
    }
    const Option *option =
        option_with_code(options->command, code == '?' || code == ':' ? optopt : code);
    if (!option) {
        return complain_of_option(options->command, command, word);
    }
    if (code == '?') {
        return complain("--%s takes no value", option->name);
    }
    if (code == ':' || (optarg && (!*optarg || is_option(options->command, optarg)))) {
        return complain("--%s needs %s", option->name, option->placeholder);
    }
    /* A later number overrides, so that one can be added to a script's own flags. */
    bool is_single = option->value == VALUE_TEXT || option->value == VALUE_CHOICE ||
                     option->value == VALUE_SHARD;
    if (is_single && was_given(options, option)) {
        return complain("--%s is given twice", option->name);
    }
    Flag *flags = g_renew(Flag, (void *)options->flags.items, options->flags.count + 1);
    flags[options->flags.count++] = (Flag){option->name, optarg};
    options->flags.items = flags;
    return set(options, option, optarg);
}

static bool check_output(const Options *options)
{
    const char *form = options->format  ? "format"
                       : options->print ? "print"
                       : options->dot   ? "dot"
                                        : NULL;
    return !form || !options->json ||
           complain("--%s and --json cannot share standard output; give one", form);
}

const char *options_command_name(CommandKind kind)
{
    const Subcommand *command = usage_commands;
    while (command->name && command->kind != kind) {
        command++;
    }
    return command->name;
}

CommandKind options_command_named(const char *name)
{
    const Subcommand *command = usage_commands;
    while (command->name && strcmp(command->name, name) != 0) {
        command++;
    }
    return command->kind;
}

bool options_parse(Options *options, CommandKind command, int count, char **arguments)
{
    *options = (Options){.command = command};
    g_autoptr(GArray) accepted = g_array_new(TRUE, TRUE, sizeof(struct option));
    g_autoptr(GString) letters = g_string_new("-:");
    for (const Option *option = usage_options; option->help; option++) {
        if (!is_accepted(option, command)) {
            continue;
        }
        bool has_value = option->value != VALUE_NONE;
        struct option entry = {option->name, has_value, NULL, code_of(option)};
        g_array_append_val(accepted, entry);
        if (option->letter) {
            g_string_append_printf(letters, "%c%s", option->letter, has_value ? ":" : "");
        }
        if (option->fallback) {
            set(options, option, option->fallback);
        }
    }
    optind = 0; /* which starts getopt_long afresh */
    for (int code = 0, next = 1; code != -1; next = optind) {
        if (next < count && is_misspelt(command, arguments[next])) {
            return complain_of_option(command, arguments[0], arguments[next]);
        }
        code = getopt_long(count, arguments, letters->str, (struct option *)accepted->data, NULL);
        if (code != -1 && !take(options, code, arguments[0], arguments[next])) {
            return false;
        }
    }
    for (int i = optind; i < count; i++) {
        append(&options->paths, arguments[i]);
    }
    return check_output(options);
}

void options_clear(Options *options)
{
    g_free((void *)options->flags.items);
    g_free((void *)options->paths.items);
    g_free((void *)options->named_sizes.items);
    for (const Option *option = usage_options; option->help; option++) {
        if (option->value == VALUE_LIST) {
            /* Rows for different commands may share a field. */
            Names *list = field_of(options, option);
            g_free((void *)g_steal_pointer(&list->items));
        }
    }
}
