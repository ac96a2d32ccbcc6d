#include "tactics/counterexample/search/shape.h"

#include "tactics/forms.h"

#include <glib.h>

typedef bool Sought(const Term *term, const Term *unknown);

static bool has_part(const Term *term, Sought *sought, const Term *unknown, GHashTable *seen)
{
    if (!g_hash_table_add(seen, (gpointer)term)) {
        return false;
    }
    bool found = sought(term, unknown);
    for (size_t i = 0; i < term->count && !found; i++) {
        found = has_part(term->operands[i], sought, unknown, seen);
    }
    return found;
}

static bool mentions(const Question *question, Sought *sought, const Term *unknown)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    bool found = false;
    for (size_t i = 0; i < question->constraints.count && !found; i++) {
        found = has_part(question->constraints.items[i], sought, unknown, seen);
    }
    return found;
}

static bool is_nonlinear(const Term *term, const Term *unknown G_GNUC_UNUSED)
{
    if (term->kind == TERM_MULTIPLY) {
        return term->operands[0]->variables && term->operands[1]->variables;
    }
    bool divides = term->kind == TERM_DIV || term->kind == TERM_MOD || term->kind == TERM_DIVIDE;
    return divides && term->operands[1]->variables;
}

static bool applies(const Term *term, const Term *unknown)
{
    return term->kind == TERM_APPLY && term->operands[0] == unknown;
}

/* A range with no unknown in it, or a set of functions or sequences that is built of those. */
static bool is_of_ranges(const Term *set)
{
    if (set->kind == TERM_RANGE) {
        return !set->variables;
    }
    if (is_definition(set) && set->count == 0) {
        return is_of_ranges(set->symbol->body);
    }
    bool is_built =
        set->kind == TERM_CALL || set->kind == TERM_SEQUENCES || set->kind == TERM_PRODUCT;
    for (size_t i = 0; is_built && i < set->count; i++) {
        is_built = is_of_ranges(set->operands[i]);
    }
    return is_built && set->count > 0;
}

static bool confines(const Term *term, const Term *unknown)
{
    return term->kind == TERM_MEMBER && term->operands[0] == unknown &&
           is_of_ranges(term->operands[1]);
}

/* One that is never applied is the subject of a law, and no table of numbers to be searched. */
static bool is_table(const Question *question, const Term *unknown)
{
    return mentions(question, applies, unknown) && mentions(question, confines, unknown);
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
    return mentions(question, is_nonlinear, NULL) ? SHAPE_NONLINEAR : SHAPE_LINEAR;
}
