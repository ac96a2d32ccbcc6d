#include "analyses/tracking/transplant.h"

#include "machine/terms.h"

#include <glib.h>

static const Type *type_transplant(Kernel *store, const Type *type)
{
    if (type->kind != TYPE_POWER && !type_is_tuple(type)) {
        return type;
    }
    g_autofree const Type **parts = g_new0(const Type *, type->count + 1);
    for (size_t i = 0; i < type->count; i++) {
        parts[i] = type_transplant(store, type->parts[i]);
    }
    Types moved = {parts, type->count};
    return type->kind == TYPE_POWER ? type_power(store, parts[0])
           : type->kind == TYPE_PRODUCT
               ? type_product(store, moved)
               : type_binding(store, (Names){type->fields, type->count}, moved);
}

const Term *term_transplant(Kernel *store, const Term *term)
{
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    for (size_t i = 0; i < term->count; i++) {
        g_ptr_array_add(operands, (void *)term_transplant(store, term->operands[i]));
    }
    Terms moved = terms_view(operands);
    const Type *type = type_transplant(store, term->type);
    switch (term->kind) {
    case TERM_VARIABLE:
        return term_variable(store, term->name, type);
    case TERM_BOUND:
        return term_bound(store, term->index, type);
    case TERM_NUMBER:
        return term_number(store, type, term->number);
    case TERM_CALL:
        return term_call(store, term->symbol, type, moved);
    case TERM_SELECT:
        return term_select(store, operands->pdata[0], term->index);
    default:
        return term_is_binder(term)
                   ? term_binder(store, term->kind, term->name, type_transplant(store, term->bound),
                                 operands->pdata[0])
                   : term_make(store, term->kind, type, moved);
    }
}
