/* What a name refers to. */
#include "notation/z/checker/check.h"
#include "notation/z/checker/explain.h"

#include <string.h>

/* No longer run of strokes is taken for a decoration. */
enum { DECORATION_MAX_BYTES = 100 };

static Inferred *check_global(Reading *reading, Node *node, const Global *global)
{
    Inference *inference = &reading->inference;
    size_t count = global->formals.count;
    if (node->operands.count > 0 && node->operands.count != count) {
        return reading_error(reading, node->place, "`%s` takes %zu generic parameter%s, not %zu",
                             node->text, count, count == 1 ? "" : "s", node->operands.count);
    }
    node->global = global;
    node->actuals = ARENA_NEW(reading->arena, Inferred *, count);
    for (size_t i = 0; i < count; i++) {
        node->actuals[i] = node->operands.count > 0 ? check_set(reading, node_operand(node, i))
                                                    : inferred_new(inference, INFERRED_UNKNOWN);
    }
    inference->tainted |= global->schema ? !global->schema->symbol : !global->term;
    return inferred_instance(inference, global->type, global->formals, node->actuals);
}

static bool is_schema_type(Reading *reading, Inferred *type)
{
    return inferred_is(type, TYPE_POWER) &&
           inferred_is(inferred_part(&reading->inference, type, 0), TYPE_BINDING);
}

/* Whether the name with a stroke is a decorated schema. It is not for a variable, nor where it
 * could be a free variable itself, unless the name was defined as a schema. */
static bool takes_strokes(const Reading *reading, const char *name)
{
    const Global *global = reading_global(reading, name);
    if (!global || global->schema) {
        return global;
    }
    return !reading->open && !reading_local(reading, name) && global->type->kind == TYPE_POWER &&
           global->type->parts[0]->kind == TYPE_BINDING;
}

static bool takes_delta(Reading *reading, const char *name)
{
    const Local *local = reading_local(reading, name);
    return local ? is_schema_type(reading, local->type) : takes_strokes(reading, name);
}

const char *after_convention(const char *name)
{
    return g_str_has_prefix(name, "Δ") || g_str_has_prefix(name, "Ξ") ? g_utf8_next_char(name)
                                                                      : NULL;
}

/* Rewrites a name that is not declared, if it is a schema's with a decoration, Δ or Ξ. */
static bool expand_schema_name(Reading *reading, Node *node)
{
    const char *name = node->text;
    size_t whole = strlen(name);
    g_autofree char *stem = g_strdup(name);
    for (size_t length = whole;;) {
        const char *state = after_convention(stem);
        bool implicit = state && takes_delta(reading, state);
        if (length == whole && implicit) {
            node->text = after_convention(name);
            for (size_t i = 0; i < node->operands.count; i++) {
                node_operand(node, i)->shared = true;
            }
            node_wrap(reading->arena, node, g_str_has_prefix(name, "Δ") ? NODE_DELTA : NODE_XI);
            return true;
        }
        if (length < whole && (implicit || takes_strokes(reading, stem))) {
            node->text = arena_text(reading->arena, name, length);
            node_wrap(reading->arena, node, NODE_DECORATE);
            node->text = name + length;
            return true;
        }
        size_t shorter = name_without_stroke(name, length);
        if (shorter == length || whole - shorter > DECORATION_MAX_BYTES) {
            return false;
        }
        length = shorter;
        stem[length] = '\0';
    }
}

/* The type that `name` is the whole of, if that is a given set or a type variable. */
static const Type *basic_type(const Reading *reading, const char *name)
{
    const Local *local = reading_local(reading, name);
    const Global *global = reading_global(reading, name);
    const Term *set = local ? local->value : global ? global->term : NULL;
    if (!set || set->type->kind != TYPE_POWER) {
        return NULL;
    }
    const Type *type = set->type->parts[0];
    return type->name && !type->free && strcmp(type->name, name) == 0 ? type : NULL;
}

/* The element that the printer calls ACCT12, or ACCT₁₂ where that would be ambiguous; or NULL. */
static const Term *element_named(Reading *reading, const char *name)
{
    enum { MAX_DIGITS = 9, BASE = 10 };
    const char *end = name + strlen(name);
    gunichar zero = g_ascii_isdigit(end[-1]) ? '0' : U'₀';
    long number = 0;
    for (long digits = 0, weight = 1; digits < MAX_DIGITS; digits++, weight *= BASE) {
        end = g_utf8_find_prev_char(name, end);
        if (!end || g_utf8_get_char(end) - zero >= BASE) {
            return NULL;
        }
        number += weight * (g_utf8_get_char(end) - zero);
        const Type *type =
            basic_type(reading, arena_text(reading->arena, name, (size_t)(end - name)));
        if (type && g_utf8_get_char(end) != zero) {
            Kernel *kernel = reading->kernel;
            return term_make(kernel, TERM_ELEMENT, type, TERMS(term_integer(kernel, number)));
        }
    }
    return NULL;
}

Inferred *report_undeclared(Reading *reading, const Node *name)
{
    GHashTable *missed = reading->specification->missed;
    const char *state = after_convention(name->text);
    const char *stem = state && *state ? state : name->text;
    if (reading->kind == READING_PARAGRAPH && !g_hash_table_contains(missed, stem)) {
        g_hash_table_insert(
            missed, (char *)kernel_name(reading->kernel, stem),
            (void *)kernel_copy(reading->kernel, &name->place, 1, sizeof name->place));
    }
    return reading_error(reading, name->place, "`%s` is not declared%s", name->text,
                         explain_name(reading, name->text));
}

Inferred *report_undetermined(Reading *reading, const Node *node, const char *wanted)
{
    if (reading->open && node->kind == NODE_NAME && node->local && !node->local->text) {
        return report_undeclared(reading, node);
    }
    return reading_error(reading, node->place, "nothing determines what type of %s this is",
                         wanted);
}

/* An operator, a command or ΔS is never meant as a variable. */
static bool can_be_free(const Reading *reading, const Node *node)
{
    return reading->open && !reading->lenient && node->text[0] != '\\' &&
           !strchr(node->text, ' ') && !after_convention(node->text) && node->operands.count == 0;
}

/* An unknown name stays in scope from here on, so that it is reported once. */
static Local *declare_unknown(Reading *reading, const Node *node)
{
    Inference *inference = &reading->inference;
    const char *name = node->text;
    if (reading->kind == READING_PATTERN && name[0] == '?') {
        return reading_declare(reading, name, inferred_new(inference, INFERRED_UNKNOWN));
    }
    const Term *element = reading->kind >= READING_FRAGMENT ? element_named(reading, name) : NULL;
    if (element) {
        Local *local = reading_declare(reading, name, inferred_known(inference, element->type));
        local->value = element;
        return local;
    }
    if (can_be_free(reading, node)) {
        Local *local = reading_declare(reading, name, inferred_new(inference, INFERRED_UNKNOWN));
        local->place = node->place;
        ARENA_APPEND(reading->arena, Local *, reading->frees.items, reading->frees.count, local);
        return local;
    }
    if (!reading->lenient) {
        report_undeclared(reading, node);
    }
    return reading_declare(reading, name, inferred_new(inference, INFERRED_ERROR));
}

/* Outside LaTeX, `id(x)` was read as an operator, but a declared `id` hides that. */
static bool unread_operator(Reading *reading, Node *node)
{
    const char *slot = !node->command && node->operands.count == 1 ? strchr(node->text, ' ') : NULL;
    if (!slot || strcmp(slot, " _") != 0) {
        return false;
    }
    const char *word = arena_text(reading->arena, node->text, (size_t)(slot - node->text));
    if (!reading_local(reading, word) && !reading_global(reading, word)) {
        return false;
    }
    Node *argument = node_operand(node, 0);
    node->text = word;
    node->operands = (Nodes){0};
    node_wrap(reading->arena, node, NODE_APPLY);
    node_add(reading->arena, node, argument);
    return true;
}

Inferred *check_name(Reading *reading, Node *node)
{
    if (unread_operator(reading, node)) {
        return check_expression(reading, node);
    }
    node->local = reading_local(reading, node->text);

    /* \dom is not hidden by a variable called dom. */
    bool reserved = node->command && g_ascii_isalpha(node->text[0]);
    const Global *global = !node->local || reserved ? reading_global(reading, node->text) : NULL;
    if (global) {
        node->local = NULL;
        return check_global(reading, node, global);
    }
    if (!node->local && expand_schema_name(reading, node)) {
        return check_expression(reading, node);
    }
    if (!node->local) {
        node->local = declare_unknown(reading, node);
    }
    if (node->operands.count > 0 && inferred_find(node->local->type)->kind != INFERRED_ERROR) {
        return reading_error(reading, node->place, "`%s` takes no generic parameters here",
                             node->text);
    }
    return node->local->type;
}

Node *check_component(Reading *reading, const char *name, Place place)
{
    Node *node = node_new(reading->arena, NODE_NAME, place, name);
    if (!reading->lenient && !reading->open && !reading_local(reading, name) &&
        !reading_global(reading, name)) {
        reading_declare(reading, name,
                        reading_error(reading, place,
                                      "the schema's component `%s` is not in scope here", name));
    }
    check_expression(reading, node);
    return node;
}

bool is_schema_reference(const Node *node)
{
    if (node->kind == NODE_DECORATE || node->kind == NODE_RENAME) {
        return is_schema_reference(node_operand(node, 0));
    }
    return node->kind == NODE_DELTA || node->kind == NODE_XI ||
           (node->kind == NODE_NAME && node->global && node->global->schema);
}

bool is_schema_expression(const Node *node)
{
    return node->kind >= NODE_FORALL || is_schema_reference(node);
}

bool names_formula(const Reading *reading, const Node *node)
{
    const Local *local = node->kind == NODE_NAME ? reading_local(reading, node->text) : NULL;
    return local && inferred_is(local->type, TYPE_FORMULA);
}
