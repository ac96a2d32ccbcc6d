/* A reading of B's formulas: its errors, and the names that are in scope. */
#include "notation/b/formulas/private.h"
#include "notation/b/words.h"
#include "notation/print.h"
#include "notation/suggest.h"

#include "kernel/theory.h"

#include <string.h>

BReading *b_reading_new(Kernel *kernel, Arena *arena, Diagnostics *diagnostics)
{
    struct BState *state = g_new(struct BState, 1);
    *state = (struct BState){
        .scope = g_hash_table_new(g_str_hash, g_str_equal),
        .declared = g_ptr_array_new(),
        .checked = g_hash_table_new(NULL, NULL),
        .postponed = g_ptr_array_new(),
        .reported = g_hash_table_new(g_str_hash, g_str_equal),
        .named = g_hash_table_new(g_str_hash, g_str_equal),
        .live = g_hash_table_new(g_str_hash, g_str_equal),
    };
    BReading *reading = g_new(BReading, 1);
    *reading = (BReading){
        .kernel = kernel,
        .arena = arena,
        .diagnostics = diagnostics,
        .inference = {.kernel = kernel, .arena = arena},
        .state = state,
    };
    return reading;
}

void b_reading_free(BReading *reading)
{
    struct BState *state = reading->state;
    g_hash_table_unref(state->scope);
    g_ptr_array_unref(state->declared);
    g_hash_table_unref(state->checked);
    g_ptr_array_unref(state->postponed);
    g_hash_table_unref(state->reported);
    g_hash_table_unref(state->named);
    g_hash_table_unref(state->live);
    g_free(state);
    g_free(reading);
}

Inferred *b_error(BReading *reading, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnostics_report(reading->diagnostics, SEVERITY_ERROR, place, format, arguments);
    va_end(arguments);
    reading->failed = true;
    return inferred_new(&reading->inference, INFERRED_ERROR);
}

const char *b_advice(BReading *reading, const char *meant)
{
    return meant ? arena_printf(reading->arena, "; did you mean `%s`?", meant) : "";
}

bool b_is_sound(BReading *reading, Place place)
{
    if (reading->inference.too_large && !reading->failed) {
        b_error(reading, place, "a type here is past the limits of %d levels and %d parts",
                TYPE_MAX_DEPTH, TYPE_MAX_SIZE);
    }
    return !reading->failed && !reading->inference.tainted;
}

Checked *b_checked(BReading *reading, const BNode *node)
{
    Checked *checked = g_hash_table_lookup(reading->state->checked, node);
    if (!checked) {
        checked = ARENA_NEW(reading->arena, Checked, 1);
        g_hash_table_insert(reading->state->checked, (void *)node, checked);
    }
    return checked;
}

const char *b_type_text(BReading *reading, Inferred *type)
{
    g_autofree char *text =
        print_type(reading->kernel, inferred_sketch(&reading->inference, type), MARKUP_UNICODE);
    return arena_copy(reading->arena, text);
}

/* Scopes. */

static BName *new_name(BReading *reading, const char *spelling, Place place, Inferred *type)
{
    BName *name = ARENA_NEW(reading->arena, BName, 1);
    *name = (BName){
        .name = arena_copy(reading->arena, spelling),
        .place = place,
        .type = type ? type : inferred_new(&reading->inference, INFERRED_UNKNOWN),
    };
    return name;
}

BName *b_declare(BReading *reading, const char *name, Place place, Inferred *type)
{
    BName *declared = new_name(reading, name, place, type);
    declared->hidden = b_lookup(reading, name);
    g_hash_table_insert(reading->state->scope, (char *)declared->name, declared);
    g_ptr_array_add(reading->state->declared, declared);
    return declared;
}

BName *b_declare_term(BReading *reading, const char *name, Place place, const Term *term)
{
    Inference *inference = &reading->inference;
    BName *declared = b_declare(reading, name, place,
                                term ? inferred_known(inference, term->type)
                                     : inferred_new(inference, INFERRED_ERROR));
    declared->value = term;
    return declared;
}

BName *b_lookup(const BReading *reading, const char *name)
{
    return g_hash_table_lookup(reading->state->scope, name);
}

size_t b_scope_mark(const BReading *reading)
{
    return reading->state->declared->len;
}

void b_scope_leave(BReading *reading, size_t mark)
{
    GPtrArray *declared = reading->state->declared;
    while (declared->len > mark) {
        const BName *name = g_ptr_array_steal_index(declared, declared->len - 1);
        g_hash_table_insert(reading->state->scope, (char *)name->name, name->hidden);
    }
}

/* Resolving. */

/* The element of a deferred set that the printer calls PERSON12; or NULL. */
static const Term *numbered_element(BReading *reading, const char *spelling)
{
    enum { MAX_DIGITS = 9, BASE = 10 };
    Kernel *kernel = reading->kernel;
    size_t length = strlen(spelling);
    for (size_t stem = length - 1;
         stem > 0 && length - stem <= MAX_DIGITS && g_ascii_isdigit(spelling[stem]); stem--) {
        size_t underscore = spelling[stem - 1] == '_';
        const Type *type = theory_type(kernel, arena_text(reading->arena, spelling, stem));
        if (!type && underscore) {
            type = theory_type(kernel, arena_text(reading->arena, spelling, stem - 1));
        }
        if (type && !type->free && spelling[stem] != '0') {
            long number = strtol(spelling + stem, NULL, BASE);
            return term_make(kernel, TERM_ELEMENT, type, TERMS(term_integer(kernel, number)));
        }
    }
    return NULL;
}

/* What a fragment may use without a declaration. It belongs to no scope. */
static BName *element_name(BReading *reading, const BNode *node)
{
    BName *name = g_hash_table_lookup(reading->state->named, node->text);
    const Term *element = name ? NULL : numbered_element(reading, node->text);
    if (!name && (element || reading->naming)) {
        name = new_name(reading, node->text, node->place,
                        element ? inferred_known(&reading->inference, element->type) : NULL);
        name->value = element;
        g_hash_table_insert(reading->state->named, (char *)name->name, name);
    }
    return name;
}

void b_report_unknown(BReading *reading, const BNode *node)
{
    /* Each suggestion looks at every name in scope. */
    enum { MAX_SUGGESTIONS = 100 };
    struct BState *state = reading->state;
    if (reading->lenient || !g_hash_table_add(state->reported, (char *)node->text)) {
        reading->failed = true;
        return;
    }
    if (b_unsupported(node->text)) {
        b_error(reading, node->place, "`%s` is not declared, and B's %s are not supported",
                node->text, b_unsupported(node->text));
        return;
    }
    if (b_word_advice(node->text)) {
        b_error(reading, node->place, "`%s` is not declared; %s", node->text,
                b_word_advice(node->text));
        return;
    }
    const char *dot = strrchr(node->text, '.');
    const BName *plain = dot ? b_lookup(reading, dot + 1) : NULL;
    if (plain && plain->value && !plain->value->variables) {
        b_error(reading, node->place,
                "`%s` is not declared; instances share their sets and constants, so write `%s`",
                node->text, plain->name);
        return;
    }
    Suggestion suggestion = suggestion_for(node->text);
    if (g_hash_table_size(state->reported) <= MAX_SUGGESTIONS) {
        for (size_t i = 0; i < state->declared->len; i++) {
            const BName *name = state->declared->pdata[i];
            if (!name->forbidden) {
                suggestion_consider(&suggestion, name->name);
            }
        }
        for (BKind kind = B_TRUE; kind <= B_CONC; kind++) {
            const char *word = b_kind_text(kind);
            if (word && g_ascii_isalpha(word[0])) {
                suggestion_consider(&suggestion, word);
            }
        }
    }
    b_error(reading, node->place, "`%s` is not declared%s", node->text,
            b_advice(reading, suggestion.nearest));
}

BName *b_resolve(BReading *reading, const BNode *node)
{
    bool before = node->kind == B_BEFORE;
    const char *spelling =
        before ? arena_concatenate(reading->arena, node->text, "$0") : node->text;
    BName *name = b_lookup(reading, spelling);
    if (!name && !before && reading->fragment) {
        name = element_name(reading, node);
    }
    if (name && name->forbidden) {
        b_error(reading, node->place, "`%s` %s", spelling, name->forbidden);
    } else if (!name && before && b_lookup(reading, node->text)) {
        b_error(
            reading, node->place,
            "`%s` has no meaning here: it is the value before `%s : (…)` or a loop changes `%s`",
            spelling, node->text, node->text);
    } else if (!name) {
        b_report_unknown(reading, node);
    }
    return name;
}

const Type *b_settle(BReading *reading, BName *name)
{
    b_check_postponed(reading);
    const Type *type = inferred_settle(&reading->inference, name->type);
    if (type || !b_is_sound(reading, name->place)) {
        return type;
    }
    if (inferred_find(name->type)->kind == INFERRED_UNKNOWN) {
        b_error(reading, name->place,
                "nothing determines the type of `%s`: say what it is in, as in `%s : INTEGER`",
                name->name, name->name);
    } else {
        b_error(reading, name->place, "the type of `%s` is known only as far as %s", name->name,
                b_type_text(reading, name->type));
    }
    return NULL;
}

const Term *b_variable(BReading *reading, BName *name)
{
    if (!name->value) {
        name->value = term_variable(reading->kernel, name->name, b_settle(reading, name));
    }
    return name->value;
}
