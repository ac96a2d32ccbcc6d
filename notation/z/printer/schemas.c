/* Boxes written from terms: a schema in normal form, or one that has been calculated. */
#include "machine/terms.h"
#include "notation/rewrite.h"
#include "notation/z/printer/boxes.h"

typedef struct {
    Kernel *kernel;
    size_t allowance; /* of subterms to visit */
} Expansion;

static bool is_schema_call(const Term *term)
{
    return term && term->kind == TERM_CALL && is_schema_symbol(term->symbol);
}

/* Unfolds the schemas among the connectives and quantifiers of `formula`. */
static const Term *expand(Expansion *expansion, const Term *formula, unsigned depth)
{
    Kernel *kernel = expansion->kernel;
    while (is_schema_call(formula)) {
        formula = theory_unfold(kernel, formula);
    }
    if (!formula || depth > TERM_MAX_DEPTH || expansion->allowance == 0) {
        return NULL;
    }
    expansion->allowance--;
    if (formula->kind == TERM_FORALL || formula->kind == TERM_EXISTS) {
        const Term *variable = term_fresh(kernel, formula->name, formula->bound);
        const Term *body =
            expand(expansion, term_open(kernel, formula, TERMS(variable)), depth + 1);
        return term_bind(kernel, formula->kind, TERMS(variable), body);
    }
    if (!term_is_connective(formula)) {
        return formula;
    }
    const Term *operands[2] = {0};
    for (size_t i = 0; i < formula->count; i++) {
        operands[i] = expand(expansion, formula->operands[i], depth + 1);
        if (!operands[i]) {
            return NULL;
        }
    }
    return term_rebuild(kernel, formula, (Terms){operands, formula->count});
}

static void add_conjuncts(GPtrArray *conjuncts, GHashTable *seen, const Term *formula)
{
    if (formula->kind == TERM_TRUE || !g_hash_table_add(seen, (void *)formula)) {
        return;
    }
    if (formula->kind == TERM_AND) {
        add_conjuncts(conjuncts, seen, formula->operands[0]);
        add_conjuncts(conjuncts, seen, formula->operands[1]);
    } else {
        g_ptr_array_add(conjuncts, (void *)formula);
    }
}

static void put_declaration(Printer *printer, const Term *variable, const Term *set)
{
    put_name(printer, variable->name);
    put_text(printer, " : ");
    if (set) {
        put_term(printer, set, LEVEL_LOWEST, false);
    } else {
        put_type(printer, variable->type, LEVEL_LOWEST);
    }
}

static void put_signature(Printer *printer, const Draft *schema)
{
    put_box_open(printer, BOX_SCHEMA, schema->generics.count > 0);
    put_title_open(printer);
    put_name(printer, schema->name);
    put_title_close(printer);
    for (size_t i = 0; i < schema->generics.count; i++) {
        put_text(printer, i == 0 ? "[" : ", ");
        put_name(printer, schema->generics.items[i]->name);
    }
    put_text(printer, schema->generics.count > 0 ? "]" : "");
    size_t included = schema->inclusions.count;
    for (size_t i = 0; i < included + schema->declared.count; i++) {
        if (i == 0) {
            put_text(printer, "\n  ");
        } else {
            put_line_break(printer, 2);
        }
        if (i < included) {
            put_term(printer, schema->inclusions.items[i], LEVEL_LOWEST, true);
        } else {
            put_declaration(printer, schema->declared.items[i - included],
                            schema->sets[i - included]);
        }
    }
}

/* A name of the surveyed formula that would mean something else in the schema's box, or NULL: a
 * component hides a global, and an earlier global hides the toolkit's. */
static const char *hidden_name(const Printer *printer, const Draft *schema, uint32_t position)
{
    for (size_t i = 0; i < schema->components.count; i++) {
        if (g_hash_table_contains(printer->globals, schema->components.items[i]->name)) {
            return schema->components.items[i]->name;
        }
    }
    GHashTableIter globals;
    g_hash_table_iter_init(&globals, printer->globals);
    for (void *name, *toolkit; g_hash_table_iter_next(&globals, &name, &toolkit);) {
        const Symbol *own = toolkit ? theory_symbol(printer->kernel, name) : NULL;
        if (own && own->id < position) {
            return own->name;
        }
    }
    return NULL;
}

/* `position` is where the box stands among the declarations. */
static char *write_box(Kernel *kernel, const Draft *schema, uint32_t position, Markup markup,
                       const char **hidden)
{
    *hidden = NULL;
    const Term *formula = schema->predicate;
    if (!formula || formula->size > EXPANSION_MAX_SUBTERMS) {
        return NULL;
    }
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    add_conjuncts(conjuncts, seen, formula);

    Printer printer = printer_open(kernel, markup);
    printer_survey(&printer, SEQUENT(consequent(formula)));
    *hidden = hidden_name(&printer, schema, position);
    if (*hidden) {
        g_free(printer_close(&printer));
        return NULL;
    }
    printer.allowance = SIZE_MAX;
    put_signature(&printer, schema);
    for (guint i = 0; i < conjuncts->len; i++) {
        size_t line_end = printer.out->len;
        if (i == 0) {
            put_where(&printer);
        } else {
            put_line_break(&printer, 2);
        }
        size_t start = printer.out->len;
        put_term(&printer, conjuncts->pdata[i], LEVEL_LOWEST, true);

        /* A mere break before a minus sign would make a subtraction. */
        if (i > 0 && printer.out->str[start] == '-') {
            g_string_insert_c(printer.out, (gssize)line_end, ';');
        }
    }
    put_box_close(&printer, BOX_SCHEMA);
    return printer_close(&printer);
}

char *rewrite_expanded(Kernel *kernel, const Schema *schema, Markup markup, const char **hidden)
{
    Expansion expansion = {kernel, EXPANSION_MAX_SUBTERMS};
    Draft draft = {
        .name = schema->name,
        .generics = schema->generics,
        .components = schema->components,
        .declared = schema->components,
        .sets = kernel_allocate(kernel, schema->components.count, sizeof(const Term *)),
        .predicate = expand(&expansion, schema->symbol->body, 0),
    };
    return write_box(kernel, &draft, schema->symbol->id, markup, hidden);
}

char *rewrite_draft(Kernel *kernel, const Draft *draft, Markup markup, const char **hidden)
{
    return write_box(kernel, draft, UINT32_MAX, markup, hidden);
}
