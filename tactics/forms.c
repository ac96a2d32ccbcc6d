#include "tactics/forms.h"

#include "notation/toolkit.h"
#include "tactics/lists.h"

bool is_definition(const Term *term)
{
    return term->kind == TERM_CALL && term->symbol->kind == SYMBOL_DEFINITION;
}

bool is_user_symbol(const Symbol *symbol)
{
    return !g_str_has_prefix(symbol->name, TOOLKIT_PREFIX);
}

bool is_user_definition(const Term *term)
{
    return is_definition(term) && is_user_symbol(term->symbol);
}

bool is_schema_call(const Term *formula)
{
    return formula->type->kind == TYPE_FORMULA && is_user_definition(formula);
}

bool is_set_equation(const Term *formula)
{
    return formula->kind == TERM_EQUAL && formula->operands[0]->type->kind == TYPE_POWER;
}

bool is_typing(const Term *formula)
{
    return formula->kind == TERM_MEMBER && term_is_carrier(formula->operands[1]);
}

bool claims_finiteness(const Term *claim)
{
    if (claim->kind != TERM_MEMBER) {
        return claim->kind == TERM_FINITE;
    }
    const Term *kind = claim->operands[1];
    return kind->kind == TERM_FINITE_SUBSETS || term_is_call_of(kind, "Z.𝔽₁") ||
           term_is_call_of(kind, "Z.⇻") || term_is_call_of(kind, "Z.⤕");
}

bool is_generic_parameter(const Term *variable)
{
    const Type *type = variable->type;
    return type->kind == TYPE_POWER && type->parts[0]->kind == TYPE_VARIABLE &&
           type->parts[0]->name == variable->name;
}

bool is_defined_by(const Term *variable, const Term *value)
{
    return variable->kind == TERM_VARIABLE && !term_occurs(variable, value);
}

bool is_enumeration(const FreeType *type)
{
    for (size_t i = 0; i < type->count; i++) {
        if (type->constructors[i]->domain) {
            return false;
        }
    }
    return true;
}

bool literal_is_arbitrary(Literal literal)
{
    return literal.formula->kind == (literal.side == CONSEQUENT ? TERM_FORALL : TERM_EXISTS);
}

bool literal_wants_witness(Literal literal)
{
    return literal_is_arbitrary(opposite(literal));
}

const Term *first_conjunct(const Term *formula)
{
    while (formula && formula->kind == TERM_AND) {
        formula = formula->operands[0];
    }
    return formula;
}

const Term *selected_from(const Term *term)
{
    while (term->kind == TERM_SELECT) {
        term = term->operands[0];
    }
    return term;
}

static void add_subterms(const Term *term, GHashTable *seen, GPtrArray *subterms)
{
    if (!term || !g_hash_table_add(seen, (gpointer)term)) {
        return;
    }
    g_ptr_array_add(subterms, (gpointer)term);
    for (size_t i = 0; i < term->count; i++) {
        add_subterms(term->operands[i], seen, subterms);
    }
}

GPtrArray *subterms_of(Terms terms)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *subterms = g_ptr_array_new();
    for (size_t i = 0; i < terms.count; i++) {
        add_subterms(terms.items[i], seen, subterms);
    }
    return subterms;
}

Terms term_elements(Kernel *kernel, const Term *term)
{
    g_autoptr(GPtrArray) parts = subterms_of(TERMS(term));
    g_autoptr(GPtrArray) elements = g_ptr_array_new();
    for (guint i = 0; i < parts->len; i++) {
        const Term *part = parts->pdata[i];
        if (part->kind == TERM_ELEMENT && part->operands[0]->kind == TERM_NUMBER) {
            g_ptr_array_add(elements, (gpointer)part);
        }
    }
    return terms_keep(kernel, elements);
}

Terms variables_occurring(Kernel *kernel, Terms variables, const Term *term)
{
    Terms absent = terms_without(kernel, variables, term_variables(kernel, TERMS(term)));
    return absent.count > 0 ? terms_without(kernel, variables, absent) : variables;
}

int terms_smallest_first(const void *left, const void *right)
{
    uint32_t first = (*(const Term *const *)left)->size;
    uint32_t second = (*(const Term *const *)right)->size;
    return (first > second) - (first < second);
}

int terms_largest_first(const void *left, const void *right)
{
    return -terms_smallest_first(left, right);
}

size_t count_binders(const Term *formula, TermKind kind)
{
    size_t count = 0;
    for (; formula->kind == kind; formula = formula->operands[0]) {
        count++;
    }
    return count;
}

Terms fresh_variables(Kernel *kernel, const Term *binder)
{
    size_t count = count_binders(binder, binder->kind);
    const Term **variables = kernel_allocate(kernel, count, sizeof *variables);
    for (size_t i = 0; i < count; i++, binder = binder->operands[0]) {
        variables[i] = term_fresh(kernel, binder->name, binder->bound);
    }
    return (Terms){variables, count};
}

Terms natural_variables(Kernel *kernel, const Term *binder)
{
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    for (const Term *term = binder; term->kind == binder->kind; term = term->operands[0]) {
        const Term *variable = term_variable(kernel, term->name, term->bound);
        bool is_taken = !variable || term_occurs(variable, binder) ||
                        g_ptr_array_find(variables, variable, NULL);
        variable = is_taken ? term_fresh(kernel, term->name, term->bound) : variable;
        g_ptr_array_add(variables, (gpointer)variable);
    }
    return LIST_KEPT(Terms, kernel, variables);
}

const Term *candidacy(Kernel *kernel, const Term *term, const Term *value)
{
    if (term->kind == TERM_APPLY) {
        value = term_binary(kernel, TERM_TUPLE, term->operands[1], value);
    }
    return term_binary(kernel, TERM_MEMBER, value, term->operands[0]);
}

const Term *toolkit_call(Kernel *kernel, const char *name, Terms operands)
{
    return term_call(kernel, theory_symbol(kernel, name), NULL, operands);
}
