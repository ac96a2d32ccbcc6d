/* A theorem about variables holds of any terms, and one about type variables of any types. */
#include "tactics/decompose/private.h"

enum { LARGEST_LIGHT_TERM = 200 };

struct Mask {
    Prover *prover;
    Detail detail;
    GHashTable *results;
    GPtrArray *terms;
    GPtrArray *variables; /* for the terms */
    GPtrArray *types;
    GPtrArray *type_variables; /* for the types */
};

Mask *mask_new(Prover *prover, Detail detail)
{
    Mask *mask = g_new(Mask, 1);
    *mask = (Mask){.prover = prover,
                   .detail = detail,
                   .results = g_hash_table_new(NULL, NULL),
                   .terms = g_ptr_array_new(),
                   .variables = g_ptr_array_new(),
                   .types = g_ptr_array_new(),
                   .type_variables = g_ptr_array_new()};
    return mask;
}

void mask_free(Mask *mask)
{
    g_hash_table_unref(mask->results);
    g_ptr_array_unref(mask->terms);
    g_ptr_array_unref(mask->variables);
    g_ptr_array_unref(mask->types);
    g_ptr_array_unref(mask->type_variables);
    g_free(mask);
}

static const Type *masked_type(Mask *mask, const Type *type)
{
    Kernel *kernel = mask->prover->kernel;
    if (mask->detail != DETAIL_NONE || type->count == 0 || type->size > LARGEST_LIGHT_TERM) {
        return type;
    }
    if (type->kind == TYPE_BINDING) {
        guint index = mask->types->len;
        if (!g_ptr_array_find(mask->types, type, &index)) {
            g_autofree char *name = g_strdup_printf("%%%u", index);
            g_ptr_array_add(mask->types, (gpointer)type);
            g_ptr_array_add(mask->type_variables, (gpointer)type_variable(kernel, name));
        }
        return mask->type_variables->pdata[index];
    }
    g_autofree const Type **parts = g_new(const Type *, type->count);
    for (size_t i = 0; i < type->count; i++) {
        parts[i] = masked_type(mask, type->parts[i]);
    }
    return type->kind == TYPE_POWER ? type_power(kernel, parts[0])
                                    : type_product(kernel, (Types){parts, type->count});
}

static bool has_binding(const Type *type)
{
    bool found = type->kind == TYPE_BINDING || type->size > LARGEST_LIGHT_TERM;
    for (size_t i = 0; !found && i < type->count; i++) {
        found = has_binding(type->parts[i]);
    }
    return found;
}

static bool is_heavy(const Term *term)
{
    bool heavy = term->size > LARGEST_LIGHT_TERM || is_schema_call(term) || has_binding(term->type);
    for (size_t i = 0; !heavy && i < term->count; i++) {
        heavy = is_heavy(term->operands[i]);
    }
    return heavy;
}

/* Whether the term is a schema as a set, or a constructor on one. */
static bool is_schema_set(const Term *term)
{
    return term->variables == 0 && term->loose == 0 &&
           ((term->kind == TERM_COMPREHENSION && is_schema_call(term->operands[0])) ||
            (term_is_constructor(term) && term->symbol->domain && has_binding(term->type)));
}

static const Term *masked_operands(Mask *mask, const Term *term)
{
    g_autofree const Term **items = g_new(const Term *, term->count);
    bool same = true;
    for (size_t i = 0; i < term->count; i++) {
        items[i] = mask_apply(mask, term->operands[i]);
        same = same && items[i] == term->operands[i];
    }
    return same ? term : term_rebuild(mask->prover->kernel, term, (Terms){items, term->count});
}

/* The same operator on masked operands, or NULL if the term is to be masked whole. */
static const Term *masked_inside(Mask *mask, const Term *term)
{
    Kernel *kernel = mask->prover->kernel;
    if (mask->detail == DETAIL_SHALLOW) {
        return is_schema_set(term) ? NULL : masked_operands(mask, term);
    }
    bool light = mask->detail == DETAIL_LIGHT;
    if (term_is_binder(term) || is_schema_call(term)) {
        return light && !is_heavy(term) ? term : NULL;
    }
    if (term->kind == TERM_APPLY && (!light || has_binding(term->operands[0]->type))) {
        return NULL;
    }
    const Type *type = masked_type(mask, term->type);
    if (term_is_carrier(term)) {
        return term_carrier(kernel, type->parts[0]);
    }
    g_autofree const Term **items = g_new(const Term *, term->count);
    bool same = type == term->type;
    for (size_t i = 0; i < term->count; i++) {
        items[i] = mask_apply(mask, term->operands[i]);
        same = same && items[i] == term->operands[i];
    }
    Terms operands = {items, term->count};
    switch (term->kind) {
    case TERM_VARIABLE:
    case TERM_NUMBER:
        return same ? term : NULL;
    case TERM_CALL:
        return same ? term : term_call(kernel, term->symbol, type, operands);
    case TERM_SELECT:
        return same ? term : term_select(kernel, items[0], term->index);
    default:
        return same ? term : term_make(kernel, term->kind, type, operands);
    }
}

const Term *mask_apply(Mask *mask, const Term *term)
{
    if (mask->detail == DETAIL_FULL) {
        return term;
    }
    const Term *result = g_hash_table_lookup(mask->results, term);
    if (result) {
        return result;
    }
    budget_spend(mask->prover->budget, 1);
    result = masked_inside(mask, term);
    if (!result) {
        result = term_fresh(mask->prover->kernel, "masked", masked_type(mask, term->type));
        g_ptr_array_add(mask->terms, (gpointer)term);
        g_ptr_array_add(mask->variables, (gpointer)result);
    }
    g_hash_table_insert(mask->results, (gpointer)term, (gpointer)result);
    return result;
}

static Types types_of(const GPtrArray *array)
{
    return (Types){(const Type *const *)array->pdata, array->len};
}

const Theorem *mask_remove(const Mask *mask, const Theorem *theorem)
{
    if (!theorem || mask->terms->len + mask->types->len == 0) {
        return theorem;
    }
    Substitution substitution = {{types_of(mask->type_variables), types_of(mask->types)},
                                 terms_view(mask->variables),
                                 terms_view(mask->terms)};
    return rule_instantiate(mask->prover->kernel, theorem, substitution);
}
