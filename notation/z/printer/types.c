/* Which types the reader will infer from the text, so that the printer states only the others. */
#include "notation/z/printer/printer.h"

/* How far down a term is searched for something that fixes its type. */
enum { EVIDENCE_DEPTH = 4, EVIDENCE_WIDTH = 4, MAX_TYPE_VARIABLES = 32 };

typedef struct {
    const Type *items[MAX_TYPE_VARIABLES];
    size_t count;
} TypeVariables;

/* A bit for each type variable in `type`, numbered as they are met. */
static unsigned variables_in(TypeVariables *seen, const Type *type)
{
    if (type->kind == TYPE_VARIABLE) {
        size_t index = 0;
        while (index < seen->count && seen->items[index] != type) {
            index++;
        }
        if (index == MAX_TYPE_VARIABLES) {
            return 0;
        }
        seen->items[index] = type;
        seen->count += index == seen->count;
        return 1U << index;
    }
    unsigned bits = 0;
    for (size_t i = 0; type->generic && i < type->count; i++) {
        bits |= variables_in(seen, type->parts[i]);
    }
    return bits;
}

static bool evident(const Term *term, unsigned depth);

static bool call_is_evident(const Term *call, unsigned depth)
{
    if (!g_str_has_prefix(call->symbol->name, TOOLKIT_PREFIX)) {
        return true;
    }
    TypeVariables seen = {0};
    unsigned open = variables_in(&seen, call->symbol->type);
    for (size_t i = 0; open && i < call->count; i++) {
        if (evident(call->operands[i], depth + 1)) {
            open &= ~variables_in(&seen, call->symbol->parameters.items[i]->type);
        }
    }
    return open == 0;
}

static bool evident(const Term *term, unsigned depth)
{
    if (depth > EVIDENCE_DEPTH) {
        return false;
    }
    size_t found = 0;
    size_t tried = MIN(term->count, (size_t)EVIDENCE_WIDTH);
    switch (term->kind) {
    case TERM_NUMBER:
        return term->type->kind == TYPE_INTEGER || mpz_cmp_ui(mpq_denref(term->number), 1) != 0;
    case TERM_CALL:
        return call_is_evident(term, depth);
    case TERM_DISPLAY:
    case TERM_TUPLE:
    case TERM_POWER:
    case TERM_PRODUCT:
    case TERM_ADD:
    case TERM_SUBTRACT:
    case TERM_MULTIPLY:
    case TERM_NEGATE:
        for (size_t i = 0; i < tried; i++) {
            found += evident(term->operands[i], depth + 1);
        }
        return term->kind == TERM_TUPLE || term->kind == TERM_PRODUCT ? found == tried : found > 0;
    default:
        return true;
    }
}

/* Whether the term's text fixes its type with nothing added. It may err towards false. */
static bool type_is_evident(const Term *term)
{
    return evident(term, 0);
}

size_t anchor_of(Terms operands)
{
    for (size_t i = 0; i < operands.count; i++) {
        if (type_is_evident(operands.items[i])) {
            return i;
        }
    }
    return 0;
}

unsigned typed_operands(const Term *call, bool typed)
{
    TypeVariables seen = {0};
    unsigned fixed = typed ? variables_in(&seen, call->symbol->type) : 0;
    unsigned operands = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < MIN(call->count, sizeof operands * CHAR_BIT); i++) {
            if (type_is_evident(call->operands[i]) == (pass == 0)) {
                unsigned own = variables_in(&seen, call->symbol->parameters.items[i]->type);
                operands |= (own & ~fixed) == 0 ? 1U << i : 0;
                fixed |= own;
            }
        }
    }
    return operands;
}

/* Whether the text of an integer term could not be taken for a real's, as a numeral could. */
static bool is_plainly_integer(const Term *term, unsigned depth)
{
    switch (term->kind) {
    case TERM_VARIABLE:
    case TERM_BOUND:
    case TERM_SIZE:
    case TERM_DIV:
    case TERM_MOD:
        return true;
    case TERM_CALL:
        return !term->symbol->type->generic;
    case TERM_APPLY:
    case TERM_SELECT:
        return term->operands[0]->kind == TERM_VARIABLE ||
               (term->operands[0]->kind == TERM_CALL && term->operands[0]->count == 0);
    case TERM_ADD:
    case TERM_SUBTRACT:
    case TERM_MULTIPLY:
    case TERM_NEGATE:
        return depth < EVIDENCE_DEPTH &&
               (is_plainly_integer(term->operands[0], depth + 1) ||
                is_plainly_integer(term->operands[term->count - 1], depth + 1));
    default:
        return false;
    }
}

bool embedding_is_implied(const Term *term)
{
    return term->kind == TERM_TO_REAL && is_plainly_integer(term->operands[0], 0);
}
