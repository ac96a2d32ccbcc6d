/* A printer's state, and the names that it must keep apart. */
#include "notation/z/printer/printer.h"

#include <string.h>

Printer printer_open(const Kernel *kernel, Markup markup)
{
    return (Printer){
        .kernel = kernel,
        .markup = markup,
        .out = g_string_new(NULL),
        .allowance = PRINT_MIN_SUBTERMS,
        .bound = g_ptr_array_new(),
        .taken = g_hash_table_new(g_str_hash, g_str_equal),
        .globals = g_hash_table_new(g_str_hash, g_str_equal),
        .fresh = g_hash_table_new(g_str_hash, g_str_equal),
        .schemas = g_ptr_array_new(),
        .hints = g_hash_table_new(NULL, NULL),
    };
}

char *printer_close(Printer *printer)
{
    g_ptr_array_unref(printer->bound);
    g_hash_table_unref(printer->taken);
    g_hash_table_unref(printer->globals);
    g_hash_table_unref(printer->fresh);
    g_ptr_array_unref(printer->schemas);
    g_hash_table_unref(printer->hints);
    arena_clear(&printer->arena);
    return g_string_free(printer->out, FALSE);
}

/* A survey of the names that some terms use. */
typedef struct {
    Printer *printer;
    GHashTable *seen; /* terms, types and symbols */
    GPtrArray *fresh; /* the names of fresh variables, in order of occurrence */
} Survey;

static void survey_global(Survey *survey, const char *name, const Symbol *toolkit)
{
    g_hash_table_add(survey->printer->taken, (char *)name);
    if (!g_hash_table_lookup(survey->printer->globals, name)) {
        g_hash_table_insert(survey->printer->globals, (char *)name, (Symbol *)toolkit);
    }
}

static void survey_type(Survey *survey, const Type *type)
{
    if (!g_hash_table_add(survey->seen, (Type *)type)) {
        return;
    }
    if (type->name) {
        survey_global(survey, type->name, NULL);
    }
    for (size_t i = 0; i < type->count; i++) {
        survey_type(survey, type->parts[i]);
    }
}

static void survey_term(Survey *survey, const Term *term)
{
    Printer *printer = survey->printer;
    if (!g_hash_table_add(survey->seen, (Term *)term)) {
        return;
    }
    printer->allowance += PRINT_SHARING * term->count;
    survey_type(survey, term_is_binder(term) ? term->bound : term->type);
    if (term->kind == TERM_VARIABLE && strchr(term->name, '%')) {
        g_ptr_array_add(survey->fresh, (char *)term->name);
    } else if (term->kind == TERM_VARIABLE) {
        g_hash_table_add(printer->taken, (char *)term->name);
    } else if (term->kind == TERM_CALL && !is_bag_display(term) &&
               g_hash_table_add(survey->seen, (Symbol *)term->symbol)) {
        const char *name = term->symbol->name;
        const Symbol *toolkit = g_str_has_prefix(name, TOOLKIT_PREFIX) ? term->symbol : NULL;
        name += toolkit ? strlen(TOOLKIT_PREFIX) : 0;
        survey_global(survey, readable_name(&printer->arena, name), toolkit);
        if (is_schema_symbol(term->symbol)) {
            g_ptr_array_add(printer->schemas, (Symbol *)term->symbol);
        }
    }
    for (size_t i = 0; i < term->count; i++) {
        survey_term(survey, term->operands[i]);
    }
}

void printer_survey(Printer *printer, Sequent sequent)
{
    Survey survey = {printer, g_hash_table_new(NULL, NULL), g_ptr_array_new()};
    for (size_t i = 0; i < sequent.count; i++) {
        survey_term(&survey, sequent.items[i].formula);
    }
    for (guint i = 0; i < survey.fresh->len; i++) {
        const char *shown = readable_name(&printer->arena, survey.fresh->pdata[i]);
        while (!g_hash_table_add(printer->taken, (char *)shown)) {
            shown = arena_concatenate(&printer->arena, shown, "'");
        }
        g_hash_table_insert(printer->fresh, survey.fresh->pdata[i], (char *)shown);
    }
    g_hash_table_unref(survey.seen);
    g_ptr_array_unref(survey.fresh);
}
