#include "solvers/smtlib.h"

#include "solvers/host/problem.h"

#include <glib.h>
#include <string.h>

/* A subterm that occurs twice in the problem is defined once if it is larger than this. */
enum { LARGEST_REPEATED = 6 };

typedef struct {
    char *call;           /* what stands for the subterm */
    GPtrArray *variables; /* the Terms that are its parameters */
} Definition;

typedef struct {
    ZetacProblem *problem;
    GString *declarations;
    GHashTable *sorts;     /* from a type to its sort's symbol */
    GPtrArray *functions;  /* symbols, by the host's index */
    GHashTable *distinct;  /* from a type to its distinct constants, a GPtrArray of symbols */
    GPtrArray *enumerated; /* those types, in order */
    GHashTable *shared;    /* from a subterm to its Definition */
} Writer;

static const char *const OPERATORS[] = {
    [ZETAC_TERM_TRUE] = "true",       [ZETAC_TERM_FALSE] = "false",
    [ZETAC_TERM_NOT] = "not",         [ZETAC_TERM_AND] = "and",
    [ZETAC_TERM_OR] = "or",           [ZETAC_TERM_IMPLIES] = "=>",
    [ZETAC_TERM_IFF] = "=",           [ZETAC_TERM_EQUAL] = "=",
    [ZETAC_TERM_LESS] = "<",          [ZETAC_TERM_LESS_EQUAL] = "<=",
    [ZETAC_TERM_GREATER] = ">",       [ZETAC_TERM_GREATER_EQUAL] = ">=",
    [ZETAC_TERM_ADD] = "+",           [ZETAC_TERM_SUBTRACT] = "-",
    [ZETAC_TERM_MULTIPLY] = "*",      [ZETAC_TERM_NEGATE] = "-",
    [ZETAC_TERM_TO_REAL] = "to_real",
};

/* Of a and b, where b is not 0. SMT-LIB's remainder is never negative, which agrees with rounding
 * down only for a positive divisor. */
static const char *const QUOTIENTS[] = {
    [ZETAC_TERM_DIV] = "(ite (< b 0) (div (- a) (- b)) (div a b))",
    [ZETAC_TERM_MOD] = "(ite (< b 0) (- (mod (- a) (- b))) (mod a b))",
    [ZETAC_TERM_DIVIDE] = "(/ a b)",
};

/* The number keeps a name apart from every other, SMT-LIB's own included. */
static char *symbol_new(const char *name, size_t number)
{
    g_autofree char *safe = g_strdup(name);
    for (char *at = safe; *at; at++) {
        if (g_ascii_iscntrl(*at) || strchr(at == safe ? "|\\.@" : "|\\", *at)) {
            *at = '_';
        }
    }
    return g_strdup_printf("|%s:%zu|", safe, number);
}

static const char *sort_of(Writer *writer, const Type *type);

/* Its constructor is make-SORT, and its selectors are SORT-0, SORT-1, … */
static char *declare_tuple(Writer *writer, const Type *type)
{
    for (size_t i = 0; i < type->count; i++) {
        sort_of(writer, type->parts[i]);
    }
    char *sort = g_strdup_printf("Tuple%u", g_hash_table_size(writer->sorts));
    g_string_append_printf(writer->declarations, "(declare-datatypes ((%s 0)) (((make-%s", sort,
                           sort);
    for (size_t i = 0; i < type->count; i++) {
        g_string_append_printf(writer->declarations, " (%s-%zu %s)", sort, i,
                               sort_of(writer, type->parts[i]));
    }
    g_string_append(writer->declarations, "))))\n");
    return sort;
}

static char *sort_new(Writer *writer, const Type *type)
{
    switch (host_problem_functions.view_type((const ZetacType *)type).kind) {
    case ZETAC_TYPE_FORMULA:
        return g_strdup("Bool");
    case ZETAC_TYPE_INTEGER:
        return g_strdup("Int");
    case ZETAC_TYPE_REAL:
        return g_strdup("Real");
    case ZETAC_TYPE_TUPLE:
        return declare_tuple(writer, type);
    case ZETAC_TYPE_SORT:
        break;
    }
    char *sort = symbol_new(type->name ? type->name : "Set", g_hash_table_size(writer->sorts));
    g_string_append_printf(writer->declarations, "(declare-sort %s 0)\n", sort);
    return sort;
}

static const char *sort_of(Writer *writer, const Type *type)
{
    char *sort = g_hash_table_lookup(writer->sorts, type);
    if (!sort) {
        sort = sort_new(writer, type);
        g_hash_table_insert(writer->sorts, (void *)type, sort);
    }
    return sort;
}

static void declare_function(Writer *writer, const char *symbol, const Term *call)
{
    g_autoptr(GString) domain = g_string_new(NULL);
    for (size_t i = 0; i < call->count; i++) {
        g_string_append_printf(domain, "%s%s", i > 0 ? " " : "",
                               sort_of(writer, call->operands[i]->type));
    }
    const char *range = sort_of(writer, call->type);
    g_string_append_printf(writer->declarations, "(declare-fun %s (%s) %s)\n", symbol, domain->str,
                           range);
}

static void define_division(Writer *writer, const char *symbol, const Term *call,
                            ZetacTermView view)
{
    g_autofree char *by_zero = symbol_new("by zero", view.index);
    declare_function(writer, by_zero, call);
    const char *sort = sort_of(writer, call->type);
    g_string_append_printf(writer->declarations,
                           "(define-fun %s ((a %s) (b %s)) %s\n  (ite (= b %s) (%s a b) %s))\n",
                           symbol, sort, sort, sort, view.kind == ZETAC_TERM_DIVIDE ? "0.0" : "0",
                           by_zero, QUOTIENTS[view.kind]);
}

static void note_distinct(Writer *writer, const Type *type, char *symbol)
{
    GPtrArray *constants = g_hash_table_lookup(writer->distinct, type);
    if (!constants) {
        constants = g_ptr_array_new();
        g_hash_table_insert(writer->distinct, (void *)type, constants);
        g_ptr_array_add(writer->enumerated, constants);
    }
    g_ptr_array_add(constants, symbol);
}

static const char *name_of(const Term *call)
{
    if (call->kind == TERM_CALL) {
        return call->symbol->name;
    }
    return call->kind == TERM_VARIABLE ? call->name : term_kind_name(call->kind);
}

static const char *function_of(Writer *writer, const Term *call, ZetacTermView view)
{
    if (view.index >= writer->functions->len) {
        g_ptr_array_set_size(writer->functions, (int)view.index + 1);
    }
    if (writer->functions->pdata[view.index]) {
        return writer->functions->pdata[view.index];
    }
    char *symbol = symbol_new(name_of(call), view.index);
    writer->functions->pdata[view.index] = symbol;
    if (view.kind == ZETAC_TERM_CALL || view.kind == ZETAC_TERM_DISTINCT) {
        declare_function(writer, symbol, call);
    } else {
        define_division(writer, symbol, call, view);
    }
    if (view.kind == ZETAC_TERM_DISTINCT) {
        note_distinct(writer, call->type, symbol);
    }
    return symbol;
}

/* SMT-LIB's numerals have no sign, and a real one has a point. */
static char *numeral_new(const char *numeral, bool is_real)
{
    if (*numeral == '-') {
        g_autofree char *magnitude = numeral_new(numeral + 1, is_real);
        return g_strdup_printf("(- %s)", magnitude);
    }
    const char *slash = strchr(numeral, '/');
    if (slash) {
        return g_strdup_printf("(/ %.*s.0 %s.0)", (int)(slash - numeral), numeral, slash + 1);
    }
    return g_strconcat(numeral, is_real ? ".0" : "", NULL);
}

/* What is applied to the term's operands, or the whole of a term that has none. For g_free. */
static char *head_new(Writer *writer, const Term *term)
{
    ZetacTermView view = host_problem_functions.view(writer->problem, (const ZetacTerm *)term);
    switch (view.kind) {
    case ZETAC_TERM_CALL:
    case ZETAC_TERM_DISTINCT:
    case ZETAC_TERM_DIV:
    case ZETAC_TERM_MOD:
    case ZETAC_TERM_DIVIDE:
        return g_strdup(function_of(writer, term, view));
    case ZETAC_TERM_VARIABLE:
        return g_strdup_printf("x%zu", view.index);
    case ZETAC_TERM_NUMBER:
        return numeral_new(view.numeral, term->type->kind == TYPE_REAL);
    case ZETAC_TERM_TUPLE:
        return g_strconcat("make-", sort_of(writer, term->type), NULL);
    case ZETAC_TERM_SELECT:
        return g_strdup_printf("%s-%zu", sort_of(writer, term->operands[0]->type), view.index);
    default:
        return g_strdup(OPERATORS[view.kind]);
    }
}

static void note_variable(GPtrArray *variables, const Term *variable)
{
    if (!g_ptr_array_find(variables, variable, NULL)) {
        g_ptr_array_add(variables, (void *)variable);
    }
}

/* Adds the term's bound variables to `variables`. */
static void write_term(Writer *writer, GString *text, const Term *term, GPtrArray *variables)
{
    const Definition *definition = g_hash_table_lookup(writer->shared, term);
    if (definition) {
        g_string_append(text, definition->call);
        for (guint i = 0; i < definition->variables->len; i++) {
            note_variable(variables, definition->variables->pdata[i]);
        }
        return;
    }
    if (term->kind == TERM_BOUND) {
        note_variable(variables, term);
    }
    g_autofree char *head = head_new(writer, term);
    if (term->count == 0) {
        g_string_append(text, head);
        return;
    }
    g_string_append_printf(text, "(%s", head);
    for (size_t i = 0; i < term->count; i++) {
        g_string_append_c(text, ' ');
        write_term(writer, text, term->operands[i], variables);
    }
    g_string_append_c(text, ')');
}

typedef struct {
    GPtrArray *large; /* each once, operands first */
    GHashTable *seen;
    GHashTable *repeated;
} Census;

static void take_census(Census *census, const Term *term)
{
    if (term->size <= LARGEST_REPEATED) {
        return;
    }
    if (!g_hash_table_add(census->seen, (void *)term)) {
        g_hash_table_add(census->repeated, (void *)term);
        return;
    }
    for (size_t i = 0; i < term->count; i++) {
        take_census(census, term->operands[i]);
    }
    g_ptr_array_add(census->large, (void *)term);
}

static void free_definition(void *pointer)
{
    Definition *definition = pointer;
    g_free(definition->call);
    g_ptr_array_unref(definition->variables);
    g_free(definition);
}

static void write_definition(Writer *writer, GString *text, const Term *term)
{
    GPtrArray *variables = g_ptr_array_new();
    g_autoptr(GString) body = g_string_new(NULL);
    write_term(writer, body, term, variables);
    guint number = g_hash_table_size(writer->shared) + 1;
    g_autoptr(GString) arguments = g_string_new(NULL);
    g_string_append_printf(text, "(define-fun t%u (", number);
    for (guint i = 0; i < variables->len; i++) {
        const Term *variable = variables->pdata[i];
        g_autofree char *name = head_new(writer, variable);
        g_string_append_printf(text, "%s(%s %s)", i > 0 ? " " : "", name,
                               sort_of(writer, variable->type));
        g_string_append_printf(arguments, " %s", name);
    }
    g_string_append_printf(text, ") %s %s)\n", sort_of(writer, term->type), body->str);
    char *call = variables->len > 0 ? g_strdup_printf("(t%u%s)", number, arguments->str)
                                    : g_strdup_printf("t%u", number);
    Definition definition = {call, variables};
    g_hash_table_insert(writer->shared, (void *)term, g_memdup2(&definition, sizeof definition));
}

/* Terms share their parts, within a fact and between facts, so without definitions the text could
 * be exponentially long. */
static void write_definitions(Writer *writer, GString *text, size_t fact_count)
{
    g_autoptr(GPtrArray) large = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) repeated = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < fact_count; i++) {
        ZetacFact fact = host_problem_functions.fact(writer->problem, i);
        take_census(&(Census){large, seen, repeated}, (const Term *)fact.body);
    }
    for (guint i = 0; i < large->len; i++) {
        if (g_hash_table_contains(repeated, large->pdata[i])) {
            write_definition(writer, text, large->pdata[i]);
        }
    }
}

static void write_fact(Writer *writer, GString *text, size_t index)
{
    ZetacFact fact = host_problem_functions.fact(writer->problem, index);
    g_string_append(text, "(assert ");
    for (size_t i = 0; i < fact.count; i++) {
        g_string_append_printf(text, "%s(x%zu %s)%s", i == 0 ? "(forall (" : "", fact.count - 1 - i,
                               sort_of(writer, (const Type *)fact.types[i]),
                               i + 1 == fact.count ? ")\n  " : " ");
    }
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    write_term(writer, text, (const Term *)fact.body, variables);
    g_string_append(text, fact.count > 0 ? "))\n" : ")\n");
}

static void write_distinct(GString *text, const GPtrArray *constants)
{
    if (constants->len < 2) {
        return;
    }
    g_string_append(text, "(assert (distinct");
    for (guint i = 0; i < constants->len; i++) {
        g_string_append_printf(text, " %s", (const char *)constants->pdata[i]);
    }
    g_string_append(text, "))\n");
}

char *smtlib_script(Kernel *kernel, const Problem *problem)
{
    size_t count = problem->facts.count;

    g_autoptr(GHashTable) sorts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) shared = g_hash_table_new_full(NULL, NULL, NULL, free_definition);
    g_autoptr(GHashTable) distinct = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) functions = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) enumerated =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    Writer writer = {
        .problem =
            host_problem_new(kernel, problem_formulas(kernel, problem), (Terms){0}, NULL, NULL),
        .declarations = g_string_new("(set-info :smt-lib-version 2.6)\n(set-logic ALL)\n"),
        .sorts = sorts,
        .functions = functions,
        .distinct = distinct,
        .enumerated = enumerated,
        .shared = shared,
    };
    g_autoptr(GString) assertions = g_string_new(NULL);
    write_definitions(&writer, assertions, count);
    for (size_t i = 0; i < count; i++) {
        write_fact(&writer, assertions, i);
    }
    for (guint i = 0; i < enumerated->len; i++) {
        write_distinct(assertions, enumerated->pdata[i]);
    }
    host_problem_free(writer.problem);
    g_string_append_printf(writer.declarations, "%s(check-sat)\n", assertions->str);
    return g_string_free(writer.declarations, FALSE);
}
