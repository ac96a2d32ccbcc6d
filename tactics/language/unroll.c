#include "tactics/language/unroll.h"

#include "notation/suggest.h"

#include <string.h>

/* Of loops and commands together. */
enum { MAX_TURNS = 100000 };

/* The value that a loop's variable has. */
typedef struct Turn Turn;

struct Turn {
    const char *variable;
    const char *value;
    bool is_computed; /* the user did not write it */
    const Turn *outer;
};

typedef struct {
    Program *program;
    const Inventory *inventory;
    Diagnostics *diagnostics;
    size_t turns;
} Unrolling;

static const char *keep_text(Unrolling *unrolling, char *taken)
{
    const char *kept = g_string_chunk_insert_const(unrolling->program->strings, taken);
    g_free(taken);
    return kept;
}

/* `text` with its value for each variable that stands alone or between slashes. */
static const char *substitute(Unrolling *unrolling, const char *text, const Turn *turns,
                              bool *is_computed)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    for (char **part = parts; *part; part++) {
        const Turn *turn = turns;
        while (turn && strcmp(turn->variable, *part) != 0) {
            turn = turn->outer;
        }
        if (turn) {
            g_free(*part);
            *part = g_strdup(turn->value);
            *is_computed |= turn->is_computed;
        }
    }
    return keep_text(unrolling, g_strjoinv("/", parts));
}

static Selector instantiate(Unrolling *unrolling, Selector selector, const Turn *turns,
                            bool *is_computed)
{
    if (!selector.is_quoted) {
        selector.text = substitute(unrolling, selector.text, turns, is_computed);
    }
    if (selector.function) {
        selector.function = substitute(unrolling, selector.function, turns, is_computed);
    }
    return selector;
}

static const char *advice_from(Unrolling *unrolling, const char *unknown, Names known)
{
    Suggestion suggestion = suggestion_for(unknown);
    for (size_t i = 0; i < known.count; i++) {
        if (glob_matches(unknown, known.items[i])) {
            return NULL;
        }
    }
    for (size_t i = 0; i < known.count; i++) {
        suggestion_consider(&suggestion, known.items[i]);
    }
    return suggestion.nearest ? keep_text(unrolling, suggestion_advice(&suggestion)) : NULL;
}

static Names names_of(const GPtrArray *array)
{
    return (Names){(const char *const *)array->pdata, array->len};
}

static bool is_for_obligations(Selector selector)
{
    return g_strcmp0(selector.function, "obligations") == 0;
}

static const char *glob_of(Unrolling *unrolling, Selector selector)
{
    const char *last = is_for_obligations(selector) ? "*" : selector.function;
    return last ? keep_text(unrolling, g_strconcat(selector.text, "/", last, NULL)) : selector.text;
}

/* Asks for the obligations that `selector` names by their kind. Gives advice in case none match. */
static const char *ask(Unrolling *unrolling, Selector selector, const char *glob)
{
    const Inventory *inventory = unrolling->inventory;
    const char *slash = strrchr(glob, '/');
    if (!inventory || !slash) {
        return NULL;
    }
    const char *kind = is_for_obligations(selector) ? "all" : NULL;
    for (size_t i = 0; !kind && i < inventory->kinds.count; i++) {
        kind = strcmp(inventory->kinds.items[i], slash + 1) == 0 ? slash + 1 : NULL;
    }
    if (!kind) {
        return advice_from(unrolling, slash + 1, inventory->kinds);
    }
    return advice_from(unrolling, glob, names_of(inventory->ask(inventory->context, kind, glob)));
}

static bool is_for_transitions(Selector selector)
{
    return g_strcmp0(selector.function, "operations") == 0 ||
           g_strcmp0(selector.function, "initialisations") == 0;
}

/* A loop's variables are parameters of the tactics in it, so those are called with the values. */
static const Tactic *bind(Program *program, const Tactic *body, const Turn *turns)
{
    if (!body || !turns) {
        return body;
    }
    size_t count = 0;
    for (const Turn *turn = turns; turn; turn = turn->outer) {
        count++;
    }
    Parameter *parameters = program_keep(program, NULL, count, sizeof *parameters);
    Argument *arguments = program_keep(program, NULL, count, sizeof *arguments);
    size_t place = count;
    for (const Turn *turn = turns; turn; turn = turn->outer) {
        parameters[--place] = (Parameter){turn->variable, KIND_NAME};
        arguments[place] = (Argument){ARGUMENT_NAME, body->place, .text = turn->value};
    }
    Definition definition = {"for", body->place, parameters, count, body, NULL};
    Tactic call = {
        .kind = TACTIC_CALL,
        .place = body->place,
        .definition = program_keep(program, &definition, 1, sizeof definition),
        .arguments = {arguments, count},
    };
    return program_keep(program, &call, 1, sizeof call);
}

static bool count_turn(Unrolling *unrolling, Place place)
{
    if (++unrolling->turns > MAX_TURNS) {
        diagnostics_error(unrolling->diagnostics, place,
                          "a script may have at most %d commands and turns of loops", MAX_TURNS);
        return false;
    }
    return true;
}

static bool add_command(Unrolling *unrolling, const Statement *statement, Selector written,
                        const Turn *turns)
{
    Command command = {
        .place = written.place,
        .directions = statement->directions,
        .folder = statement->folder,
    };
    Selector selector = instantiate(unrolling, written, turns, &command.is_optional);
    if (is_for_transitions(selector)) {
        diagnostics_error(unrolling->diagnostics, selector.place,
                          "%s are not goals; write: for op in %s(%s) prove obligations(op)",
                          selector.function, selector.function, selector.text);
        return false;
    }
    command.glob = glob_of(unrolling, selector);
    command.advice = command.folder ? NULL : ask(unrolling, selector, command.glob);
    if (selector.stray) {
        command.advice =
            keep_text(unrolling, g_strdup_printf("; the loop over '%s' has ended, as it has no { }",
                                                 selector.stray));
    }
    command.directions.tactic = bind(unrolling->program, command.directions.tactic, turns);
    g_array_append_val(unrolling->program->commands, command);
    return count_turn(unrolling, selector.place);
}

static bool list_transitions(Unrolling *unrolling, Selector selector, GPtrArray *values)
{
    const Inventory *inventory = unrolling->inventory;
    const GArray *all = inventory ? inventory->transitions(inventory->context) : NULL;
    bool initialises = strcmp(selector.function, "initialisations") == 0;
    g_autoptr(GPtrArray) states = g_ptr_array_new();
    for (guint i = 0; all && i < all->len; i++) {
        const NamedOperation *transition = &g_array_index(all, NamedOperation, i);
        g_ptr_array_add(states, (gpointer)transition->state);
        if (transition->initialises == initialises &&
            glob_matches(selector.text, transition->state)) {
            g_ptr_array_add(values, (gpointer)transition->name);
        }
    }
    if (values->len == 0) {
        const char *advice = advice_from(unrolling, selector.text, names_of(states));
        diagnostics_error(unrolling->diagnostics, selector.place,
                          "no state that matches '%s' has %s%s", selector.text, selector.function,
                          advice ? advice : "");
    }
    return values->len > 0;
}

static bool list_goals(Unrolling *unrolling, Selector selector, bool is_optional, GPtrArray *values)
{
    Command command = {.glob = glob_of(unrolling, selector), .place = selector.place};
    command.advice = ask(unrolling, selector, command.glob);
    Names goals = unrolling->inventory ? names_of(unrolling->inventory->goals) : (Names){0};
    for (size_t i = 0; i < goals.count; i++) {
        if (glob_matches(command.glob, goals.items[i])) {
            g_ptr_array_add(values, (gpointer)goals.items[i]);
        }
    }
    if (is_optional) {
        /* It directs nothing, but is checked with those of the other turns. */
        command.is_optional = true;
        g_array_append_val(unrolling->program->commands, command);
        return count_turn(unrolling, selector.place);
    }
    return commands_check((Commands){&command, 1}, goals, unrolling->diagnostics);
}

static bool unroll_statement(Unrolling *unrolling, const Statement *statement, const Turn *turns);

static bool run_loop(Unrolling *unrolling, const Statement *loop, Selector written,
                     const Turn *turns)
{
    Turn turn = {.variable = loop->variable, .outer = turns};
    Selector selector = instantiate(unrolling, written, turns, &turn.is_computed);
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    bool sound = true;
    if (!selector.function && (selector.is_quoted || glob_is_plain(selector.text))) {
        g_ptr_array_add(values, (gpointer)selector.text);
    } else {
        sound = is_for_transitions(selector)
                    ? list_transitions(unrolling, selector, values)
                    : list_goals(unrolling, selector, turn.is_computed, values);
        turn.is_computed = true;
    }
    for (guint i = 0; sound && i < values->len; i++) {
        turn.value = values->pdata[i];
        sound = count_turn(unrolling, selector.place);
        for (const Statement *inner = loop->body; sound && inner; inner = inner->next) {
            sound = unroll_statement(unrolling, inner, &turn);
        }
    }
    return sound;
}

static bool unroll_statement(Unrolling *unrolling, const Statement *statement, const Turn *turns)
{
    bool sound = true;
    for (size_t i = 0; sound && i < statement->selector_count; i++) {
        sound = statement->variable
                    ? run_loop(unrolling, statement, statement->selectors[i], turns)
                    : add_command(unrolling, statement, statement->selectors[i], turns);
    }
    return sound;
}

bool unroll(Program *program, const GPtrArray *statements, const Inventory *inventory,
            Diagnostics *diagnostics)
{
    Unrolling unrolling = {program, inventory, diagnostics, 0};
    bool sound = true;
    for (guint i = 0; i < statements->len && unrolling.turns <= MAX_TURNS; i++) {
        sound &= unroll_statement(&unrolling, statements->pdata[i], NULL);
    }
    return sound;
}
