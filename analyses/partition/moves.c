/* Reading a list of strategies:
 *
 *     list = move { "," move }
 *     move = NAME [ "{" numbers "}" ] [ "at" predicate or expression ]
 *
 * A comma inside brackets belongs to the Z text. */
#include "analyses/partition/private.h"
#include "machine/variables.h"
#include "notation/notation.h"
#include "notation/suggest.h"
#include "tactics/library.h"

#include <string.h>

/* The strategies that are not the name of some theorems. */
static const struct {
    const char *name;
    MoveKind kind;
} BUILT_IN[] = {
    {"behaviours", MOVE_BEHAVIOURS},   {"decision", MOVE_DECISION}, {"predicate", MOVE_REWRITING},
    {"constructors", MOVE_FREE_TYPES}, {"ranges", MOVE_RANGES},     {"members", MOVE_MEMBERS},
    {"subsets", MOVE_SUBSETS},         {"invalid", MOVE_INVALID},
};

/* `predicate` has the cases of this law, and leaves the last untested. */
#define PREDICATE_LAW LAW_PREFIX "EveryCombination"

typedef struct {
    Splitter *splitter;
    const Source *source;
    const Term *step;
    Diagnostics *diagnostics;
} Reader;

static Place place_of(const Reader *reader, const char *position)
{
    const char *text = reader->source->text;
    return (Place){reader->source->name, 1, (unsigned)g_utf8_strlen(text, position - text) + 1};
}

static const char *after_spaces(const char *position)
{
    return position + strspn(position, " \t\r\n");
}

/* The first comma outside brackets, or the end of the text. */
static const char *end_of_move(const char *position)
{
    long depth = 0;
    for (; *position && (*position != ',' || depth > 0); position = g_utf8_next_char(position)) {
        gunichar character = g_utf8_get_char(position);
        GUnicodeType type = g_unichar_type(character);
        depth += type == G_UNICODE_OPEN_PUNCTUATION || g_str_has_prefix(position, "\\langle");
        depth -= type == G_UNICODE_CLOSE_PUNCTUATION || g_str_has_prefix(position, "\\rangle");
    }
    return position;
}

/* The behaviours of B are the ways through its branches, so a condition stays whole. */
const char *moves_of_recipe(const Kernel *kernel, Recipe recipe)
{
    if (recipe.strategies || recipe.written_count > 0) {
        return recipe.strategies;
    }
    return notation_of(kernel) == NOTATION_B ? "decision" : "behaviours";
}

Names partition_list_strategies(Kernel *kernel, Recipe recipe)
{
    const char *strategies = moves_of_recipe(kernel, recipe);
    if (!strategies) {
        return (Names){0};
    }
    g_autofree char *text = g_utf8_make_valid(strategies, -1);
    const char **moves = kernel_allocate(kernel, strlen(text) + 1, sizeof *moves);
    size_t count = 0;
    const char *end = NULL;
    for (const char *start = text; !end || *end; start = end + 1) {
        end = end_of_move(start);
        g_autofree char *move = g_strndup(start, (size_t)(end - start));
        moves[count++] = kernel_name(kernel, g_strstrip(move));
    }
    return (Names){moves, count};
}

static const Term *read_z(const Reader *reader, const char *start, const char *end)
{
    Splitter *splitter = reader->splitter;
    Kernel *kernel = splitter->kernel;
    Terms variables = variables_union(kernel, splitter->givens, splitter->results);
    variables = variables_union(kernel, splitter->operation->generics, variables);
    g_autofree const char **names = g_new(const char *, variables.count);
    for (size_t i = 0; i < variables.count; i++) {
        names[i] = variables.items[i]->name;
    }
    g_autofree char *text = g_strndup(start, (size_t)(end - start));
    Fragment fragment = {text, place_of(reader, start), {names, variables.count}, variables, false};
    return fragment_read(splitter->prover->specification, kernel, fragment, NULL,
                         reader->diagnostics);
}

static void report_unknown(const Reader *reader, const Move *move)
{
    Splitter *splitter = reader->splitter;
    Names others = strategy_names(splitter->prover->library, splitter->kernel);
    size_t built_in = G_N_ELEMENTS(BUILT_IN);
    g_autoptr(GString) known = g_string_new("; choose from ");
    Suggestion suggestion = suggestion_for(move->name);
    for (size_t i = 0; i < built_in + others.count; i++) {
        const char *name = i < built_in ? BUILT_IN[i].name : others.items[i - built_in];
        g_string_append_printf(known, "%s, ", name);
        suggestion_consider_abbreviated(&suggestion, name);
    }
    g_string_append(known, "or name a theorem of your own");
    g_autofree char *advice = suggestion_advice(&suggestion);
    diagnostics_error(reader->diagnostics, move->place, "there is no strategy '%s'%s", move->name,
                      *advice ? advice : known->str);
}

static MoveKind kind_of(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(BUILT_IN); i++) {
        if (g_str_equal(name, BUILT_IN[i].name)) {
            return BUILT_IN[i].kind;
        }
    }
    return MOVE_THEOREM;
}

static bool look_up(const Reader *reader, Move *move)
{
    move->kind = kind_of(move->name);
    move->has_remainder = move->kind == MOVE_REWRITING;
    if (move->kind != MOVE_THEOREM && !move->has_remainder) {
        return true;
    }
    g_autofree char *complaint = NULL;
    Place place = move->place;
    const char *name = move->has_remainder ? PREDICATE_LAW : move->name;
    move->strategy =
        strategy_find(reader->splitter->prover, name, reader->step, &complaint, &place);
    if (complaint) {
        diagnostics_error(reader->diagnostics, place, "%s", complaint);
    } else if (!move->strategy) {
        report_unknown(reader, move);
    } else if (strategy_rewrites_disjunctions(move->strategy)) {
        move->kind = MOVE_REWRITING;
    }
    return move->strategy != NULL;
}

/* Gives the position after the closing brace, or NULL after an error. */
static const char *read_points(const Reader *reader, const char *start, const char *end, Move *move)
{
    const char *brace = memchr(start, '}', (size_t)(end - start));
    const char *after = brace ? brace + 1 : end;
    const Term *set = read_z(reader, start, after);
    if (!set) {
        return NULL;
    }
    bool fits = set->kind == TERM_DISPLAY && set->count > 0;
    for (size_t i = 0; fits && i < set->count; i++) {
        fits = numeral_of(reader->splitter, set->operands[i]) != NULL;
    }
    if (!fits) {
        diagnostics_error(reader->diagnostics, place_of(reader, start),
                          "expected some numbers, as in 'ranges {0, 10}'");
        return NULL;
    }
    move->points = term_operands(set);
    return after_spaces(after);
}

static bool read_move(const Reader *reader, const char *start, const char *end, Move *move)
{
    start = after_spaces(start);
    g_autofree char *name = g_strndup(start, strcspn(start, " \t\r\n,{"));
    move->name = kernel_name(reader->splitter->kernel, name);
    move->place = place_of(reader, start);
    if (!*name) {
        diagnostics_error(reader->diagnostics, move->place, "expected the name of a strategy");
        return false;
    }
    if (!look_up(reader, move)) {
        return false;
    }
    const char *rest = after_spaces(start + strlen(name));
    if (*rest == '{' && move->kind == MOVE_RANGES) {
        rest = read_points(reader, rest, end, move);
    }
    if (!rest || rest == end) {
        return rest != NULL;
    }
    if (!g_str_has_prefix(rest, "at") || !g_ascii_isspace(rest[2])) {
        diagnostics_error(reader->diagnostics, place_of(reader, rest),
                          "expected a comma, or 'at' and what %s is to divide", name);
        return false;
    }
    move->aim = read_z(reader, rest + 2, end);
    return move->aim != NULL;
}

bool moves_read(Splitter *splitter, const char *text, const Term *step, GArray *moves,
                Diagnostics *diagnostics)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_strdelimit(valid, "\r\n", ' ');
    Reader reader = {splitter, diagnostics_add_text(diagnostics, "--strategy", valid), step,
                     diagnostics};
    const char *end = NULL;
    for (const char *start = reader.source->text; !end || *end; start = end + 1) {
        end = end_of_move(start);
        Move move = {.number = moves->len + 1};
        if (!read_move(&reader, start, end, &move)) {
            return false;
        }
        g_array_append_val(moves, move);
    }
    return true;
}
