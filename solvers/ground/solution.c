#include "solvers/ground/solution.h"

typedef struct {
    Ground *ground;
    Kernel *kernel;
    Fraction slack;
    GHashTable *elements; /* from the root of a class to its element */
    GHashTable *sizes;    /* from a type to the number of its elements so far */
} Reader;

static const Term *read_number(const Reader *reader, const Term *term)
{
    Arithmetic *arithmetic = reader->ground->arithmetic;
    Quantity value = quantity_of(fraction_of(0));
    if (egraph_find(reader->ground->egraph, term) && !arithmetic_value(arithmetic, term, &value)) {
        return NULL;
    }
    Workspace *workspace = reader->ground->workspace;
    Fraction excess = fraction_multiply(workspace, value.infinitesimal, reader->slack);
    return fraction_term(reader->kernel, term->type, fraction_add(workspace, value.real, excess));
}

static const Term *read_element(const Reader *reader, const Type *type, const Node *node)
{
    const Term *element = node ? g_hash_table_lookup(reader->elements, node->root) : NULL;
    if (element) {
        return element;
    }
    int number = node ? GPOINTER_TO_INT(g_hash_table_lookup(reader->sizes, type)) + 1 : 1;
    element =
        term_make(reader->kernel, TERM_ELEMENT, type, TERMS(term_integer(reader->kernel, number)));
    if (node) {
        g_hash_table_insert(reader->sizes, (gpointer)type, GINT_TO_POINTER(number));
        g_hash_table_insert(reader->elements, node->root, (gpointer)element);
    }
    return element;
}

static const Term *read_value(const Reader *reader, const Term *term)
{
    Kernel *kernel = reader->kernel;
    const Type *type = term->type;
    const Node *node = egraph_find(reader->ground->egraph, term);
    if (type_is_number(type)) {
        return read_number(reader, term);
    }
    if (type->kind == TYPE_POWER) {
        return term_make(kernel, TERM_DISPLAY, type, (Terms){0});
    }
    if (type_is_tuple(type)) {
        const Term **parts = kernel_allocate(kernel, type->count, sizeof *parts);
        for (size_t i = 0; i < type->count; i++) {
            const Term *part = term_select(kernel, term, i);
            parts[i] = part ? read_value(reader, part) : NULL;
        }
        return term_make(kernel, TERM_TUPLE, type, (Terms){parts, type->count});
    }
    if (!type->free) {
        return read_element(reader, type, node);
    }
    if (node && node->root->constructor) {
        return node->root->constructor->term;
    }
    const Symbol *first = type->free->constructors[0];
    return first->domain ? NULL : term_call(kernel, first, NULL, (Terms){0});
}

Terms solution_values(Ground *ground, Terms terms)
{
    g_autoptr(GHashTable) elements = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    Reader reader = {ground, ground->workspace->kernel, arithmetic_slack(ground->arithmetic),
                     elements, sizes};
    const Term **values = kernel_allocate(reader.kernel, terms.count, sizeof *values);
    for (size_t i = 0; i < terms.count; i++) {
        values[i] = read_value(&reader, terms.items[i]);
    }
    return (Terms){values, terms.count};
}
