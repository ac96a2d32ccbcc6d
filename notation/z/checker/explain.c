#include "notation/z/checker/explain.h"

#include "notation/plain_text.h"
#include "notation/print.h"
#include "notation/suggest.h"
#include "notation/z/checker/check.h"
#include "notation/z/document/directives.h"

#include <string.h>

enum {
    SHOWN_MAX_COMPONENTS = 6,
    SHOWN_MAX_PARTS = 60,

    /* Advice searches the whole specification, so it is given only for the first errors. */
    ADVISED_MAX_ERRORS = 100,
};

static bool is_advised(const Reading *reading)
{
    return reading->kind != READING_TRIAL &&
           diagnostics_error_count(reading->diagnostics) < ADVISED_MAX_ERRORS;
}

/* The first schema whose bindings have this type, or NULL. */
static const char *schema_named(Reading *reading, const Type *binding)
{
    const GPtrArray *schemas = reading->specification->schemas;
    for (size_t i = 0; binding->count > 0 && is_advised(reading) && i < schemas->len; i++) {
        const Schema *schema = schemas->pdata[i];
        const Global *global = reading_global(reading, schema->name);
        if (global && global->formals.count == 0 && global->type->kind == TYPE_POWER &&
            global->type->parts[0] == binding) {
            return schema->name;
        }
    }
    return NULL;
}

/* The type with names in place of its bindings, and … for what `room` parts cannot hold. */
static const Type *abridge(Reading *reading, const Type *type, size_t *room)
{
    Kernel *kernel = reading->kernel;
    if (type->count == 0) {
        return type;
    }
    if (*room == 0) {
        return type_variable(kernel, "…");
    }
    --*room;
    const char *name = type->kind == TYPE_BINDING ? schema_named(reading, type) : NULL;
    if (!name && type->kind == TYPE_BINDING && type->count > SHOWN_MAX_COMPONENTS) {
        name = arena_printf(reading->arena, "[%s,%s,%s,…]", type->fields[0], type->fields[1],
                            type->fields[2]);
    }
    if (name) {
        return type_variable(kernel, name);
    }
    const Type **parts = ARENA_NEW(reading->arena, const Type *, type->count);
    for (size_t i = 0; i < type->count; i++) {
        parts[i] = abridge(reading, type->parts[i], room);
    }
    Types list = {parts, type->count};
    if (type->kind == TYPE_BINDING) {
        return type_binding(kernel, (Names){type->fields, type->count}, list);
    }
    return type->kind == TYPE_POWER ? type_power(kernel, parts[0]) : type_product(kernel, list);
}

static const char *show(Reading *reading, const Type *type)
{
    size_t room = SHOWN_MAX_PARTS;
    g_autofree char *text =
        print_type(reading->kernel, abridge(reading, type, &room), MARKUP_UNICODE);
    return arena_copy(reading->arena, text);
}

const char *explain_type(Reading *reading, Inferred *type)
{
    return show(reading, inferred_sketch(&reading->inference, type));
}

/* A component of `binding` that `other` lacks, or NULL. */
static const char *extra_field(const Type *binding, const Type *other)
{
    for (size_t i = 0; binding->kind == TYPE_BINDING && i < binding->count; i++) {
        if (field_index(other->fields, other->count, binding->fields[i]) == other->count) {
            return binding->fields[i];
        }
    }
    return NULL;
}

/* Whether two sketches could be of one type. */
static bool agree(const Type *first, const Type *second)
{
    if (first == second || sketch_is_gap(first) || sketch_is_gap(second)) {
        return true;
    }
    bool same = first->kind == second->kind && first->count == second->count && first->count > 0 &&
                !extra_field(first, second);
    for (size_t i = 0; same && i < first->count; i++) {
        same = agree(first->parts[i], second->parts[i]);
    }
    return same;
}

static const char *difference(Reading *reading, const Type *first, const Type *second)
{
    if (first->kind != second->kind) {
        return "";
    }
    const char *only_first = extra_field(first, second);
    const char *only_second = extra_field(second, first);
    if (only_first && only_second) {
        return arena_printf(reading->arena, "; only the first has `%s`, and only the second `%s`",
                            only_first, only_second);
    }
    if (only_first || only_second) {
        return arena_printf(reading->arena, "; only the %s has `%s`",
                            only_first ? "first" : "second", only_first ? only_first : only_second);
    }
    for (size_t i = 0; first->count == second->count && i < first->count; i++) {
        if (agree(first->parts[i], second->parts[i])) {
            continue;
        }
        const char *inner = difference(reading, first->parts[i], second->parts[i]);
        return *inner || first->kind != TYPE_BINDING
                   ? inner
                   : arena_printf(reading->arena,
                                  "; `%s` has type %s in the first, and %s in the second",
                                  first->fields[i], show(reading, first->parts[i]),
                                  show(reading, second->parts[i]));
    }
    return "";
}

const char *explain_difference(Reading *reading, Inferred *first, Inferred *second)
{
    return difference(reading, inferred_sketch(&reading->inference, first),
                      inferred_sketch(&reading->inference, second));
}

const char *explain_mismatch(Reading *reading, Inferred *given, Inferred *wanted)
{
    const Type *has = inferred_sketch(&reading->inference, given);
    const Type *needs = inferred_sketch(&reading->inference, wanted);
    if (agree(has, needs)) {
        return "; no type contains itself";
    }
    if (needs->kind == TYPE_POWER && agree(has, needs->parts[0])) {
        return "; for the set of just this, put it in braces";
    }
    if (has->kind == TYPE_POWER && agree(has->parts[0], needs)) {
        return "; this is a set, where one member is needed";
    }
    if (needs->kind == TYPE_POWER &&
        type_product(reading->kernel, TYPES(type_integer(reading->kernel), has)) ==
            needs->parts[0]) {
        return "; for the sequence of just this, put it in ⟨ ⟩";
    }
    return difference(reading, has, needs);
}

static size_t stem_length(const char *name)
{
    size_t length = strlen(name);
    while (length > 1 && strchr("'?!", name[length - 1])) {
        length--;
    }
    return length;
}

/* A name that differs only in ', ? or ! is nearer than any misspelling. */
static void consider(Suggestion *suggestion, const char *known)
{
    size_t stem = stem_length(known);
    if (stem == stem_length(suggestion->unknown) &&
        strncmp(known, suggestion->unknown, stem) == 0) {
        bool wins = !suggestion->nearest || suggestion->distance > 0 ||
                    strcmp(known, suggestion->nearest) < 0;
        *suggestion = (Suggestion){suggestion->unknown, wins ? known : suggestion->nearest, 0};
    } else {
        suggestion_consider(suggestion, known);
    }
}

static const char *advise(Reading *reading, Suggestion suggestion)
{
    return suggestion.nearest
               ? arena_printf(reading->arena, "; did you mean `%s`?", suggestion.nearest)
               : "";
}

const char *explain_field(Reading *reading, const char *name, Names fields)
{
    Suggestion suggestion = suggestion_for(name);
    for (size_t i = 0; i < fields.count; i++) {
        consider(&suggestion, fields.items[i]);
    }
    return advise(reading, suggestion);
}

static bool is_declared(const Reading *reading, const char *name)
{
    const Local *local = reading_local(reading, name);
    return local ? inferred_find(local->type)->kind != INFERRED_ERROR
                 : reading_global(reading, name) != NULL;
}

const char *explain_name(Reading *reading, const char *name)
{
    static const char *const words[][2] = {
        {"and", "\\land"}, {"or", "\\lor"},        {"not", "\\lnot"},      {"implies", "\\implies"},
        {"iff", "\\iff"},  {"forall", "\\forall"}, {"exists", "\\exists"}, {"union", "\\cup"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (strcmp(name, words[i][0]) == 0) {
            return advise(reading, (Suggestion){.nearest = words[i][1]});
        }
    }
    const char *typography = plain_text_advice(g_utf8_get_char(name));
    if (*typography) {
        return typography;
    }
    if (directive_is_oz_command(name)) {
        return "; for the commands of oz.sty, start the file with `%% \\usepackage{oz}`";
    }
    if (g_str_has_suffix(name, "'")) {
        const char *before = arena_text(reading->arena, name, strlen(name) - 1);
        if (reading_local(reading, before) && is_declared(reading, before)) {
            return arena_printf(reading->arena, ", although `%s` is; is a Δ missing?", before);
        }
    }
    const char *state = after_convention(name);
    Suggestion suggestion = suggestion_for(state && *state ? state : name);
    GHashTable *tables[] = {reading->scope, reading->specification->globals,
                            reading->specification->toolkit};
    for (size_t i = 0; is_advised(reading) && i < G_N_ELEMENTS(tables); i++) {
        GHashTableIter names;
        g_hash_table_iter_init(&names, tables[i]);
        for (void *known; g_hash_table_iter_next(&names, &known, NULL);) {
            if (g_ascii_isalpha(*(const char *)known) == g_ascii_isalpha(*suggestion.unknown) &&
                strcmp(known, suggestion.unknown) != 0 && is_declared(reading, known)) {
                consider(&suggestion, known);
            }
        }
    }
    return advise(reading, suggestion);
}
