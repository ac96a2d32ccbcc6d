#include "tactics/counterexample/shape.h"

#include "tactics/match.h"

#include <glib.h>

static bool is_nonlinear(const Term *term, GHashTable *seen)
{
    if (!g_hash_table_add(seen, (gpointer)term)) {
        return false;
    }
    bool found = false;
    if (term->kind == TERM_MULTIPLY) {
        found = term->operands[0]->variables && term->operands[1]->variables;
    } else if (term->kind == TERM_DIV || term->kind == TERM_MOD || term->kind == TERM_DIVIDE) {
        found = term->operands[1]->variables;
    }
    for (size_t i = 0; i < term->count && !found; i++) {
        found = is_nonlinear(term->operands[i], seen);
    }
    return found;
}

/* A range with no unknown in it, or a set of functions or sequences that is built of those. */
static bool is_of_ranges(const Term *set)
{
    if (set->kind == TERM_RANGE) {
        return !set->variables;
    }
    if (set->kind == TERM_CALL && set->count == 0 && set->symbol->kind == SYMBOL_DEFINITION) {
        return is_of_ranges(set->symbol->body);
    }
    bool is_built =
        set->kind == TERM_CALL || set->kind == TERM_SEQUENCES || set->kind == TERM_PRODUCT;
    for (size_t i = 0; is_built && i < set->count; i++) {
        is_built = is_of_ranges(set->operands[i]);
    }
    return is_built && set->count > 0;
}

static bool is_table(const Question *question, const Term *unknown)
{
    const Type *type = unknown->type;
    bool is_relation = type->kind == TYPE_POWER && type->parts[0]->kind == TYPE_PRODUCT;
    for (size_t i = 0; is_relation && i < question->constraints.count; i++) {
        const Term *constraint = question->constraints.items[i];
        if (constraint->kind == TERM_MEMBER && constraint->operands[0] == unknown &&
            !is_call_of(constraint->operands[1], "Z.↔") && is_of_ranges(constraint->operands[1])) {
            return true;
        }
    }
    return false;
}

Shape question_shape(const Question *question)
{
    if (question->constants.types.count > 0) {
        return SHAPE_STRUCTURED;
    }
    bool has_table = false;
    for (size_t i = 0; i < question->unknowns.count; i++) {
        const Term *unknown = question->unknowns.items[i];
        if (!type_is_number(unknown->type) && !is_table(question, unknown)) {
            return SHAPE_STRUCTURED;
        }
        has_table |= !type_is_number(unknown->type);
    }
    if (has_table) {
        return SHAPE_TABULAR;
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < question->constraints.count; i++) {
        if (is_nonlinear(question->constraints.items[i], seen)) {
            return SHAPE_NONLINEAR;
        }
    }
    return SHAPE_LINEAR;
}
