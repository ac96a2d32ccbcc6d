#include "solvers/host/problem.h"

#include <glib.h>

struct ZetacProblem {
    Kernel *kernel;
    Terms facts;
    Terms wanted;
    ModelReceiver *receive;
    void *context;
    GHashTable *functions; /* from a call of each function to its index */
    GPtrArray *hint_facts;
    GPtrArray *hint_values;
};

/* The kinds that a solver interprets. Any other is ZETAC_TERM_CALL, which is 0. */
static const ZetacTermKind INTERPRETED[TERM_KIND_COUNT] = {
    [TERM_BOUND] = ZETAC_TERM_VARIABLE,
    [TERM_NUMBER] = ZETAC_TERM_NUMBER,
    [TERM_TRUE] = ZETAC_TERM_TRUE,
    [TERM_FALSE] = ZETAC_TERM_FALSE,
    [TERM_NOT] = ZETAC_TERM_NOT,
    [TERM_AND] = ZETAC_TERM_AND,
    [TERM_OR] = ZETAC_TERM_OR,
    [TERM_IMPLIES] = ZETAC_TERM_IMPLIES,
    [TERM_IFF] = ZETAC_TERM_IFF,
    [TERM_EQUAL] = ZETAC_TERM_EQUAL,
    [TERM_LESS] = ZETAC_TERM_LESS,
    [TERM_LESS_EQUAL] = ZETAC_TERM_LESS_EQUAL,
    [TERM_GREATER] = ZETAC_TERM_GREATER,
    [TERM_GREATER_EQUAL] = ZETAC_TERM_GREATER_EQUAL,
    [TERM_ADD] = ZETAC_TERM_ADD,
    [TERM_SUBTRACT] = ZETAC_TERM_SUBTRACT,
    [TERM_MULTIPLY] = ZETAC_TERM_MULTIPLY,
    [TERM_NEGATE] = ZETAC_TERM_NEGATE,
    [TERM_TO_REAL] = ZETAC_TERM_TO_REAL,
    [TERM_DIV] = ZETAC_TERM_DIV,
    [TERM_MOD] = ZETAC_TERM_MOD,
    [TERM_DIVIDE] = ZETAC_TERM_DIVIDE,
    [TERM_TUPLE] = ZETAC_TERM_TUPLE,
    [TERM_SELECT] = ZETAC_TERM_SELECT,
};

/* A plugin's handles are the kernel's pointers under another name. */

static const Term *term_of(const ZetacTerm *handle)
{
    return (const Term *)handle;
}

static const Type *type_of(const ZetacType *handle)
{
    return (const Type *)handle;
}

static const ZetacTerm *term_handle(const Term *term)
{
    return (const ZetacTerm *)term;
}

static const ZetacType *type_handle(const Type *type)
{
    return (const ZetacType *)type;
}

static Terms terms_of(Kernel *kernel, const ZetacTerm *const *handles, size_t count)
{
    return (Terms){kernel_copy(kernel, handles, count, sizeof *handles), count};
}

size_t fact_variable_count(const Term *fact)
{
    size_t count = 0;
    for (; fact->kind == TERM_FORALL; fact = fact->operands[0]) {
        count++;
    }
    return count;
}

bool fact_accepts(const Term *fact, Terms values)
{
    if (values.count != fact_variable_count(fact)) {
        return false;
    }
    for (size_t i = 0; i < values.count; i++, fact = fact->operands[0]) {
        const Term *value = values.items[i];
        if (!value || value->type != fact->bound || value->loose > 0) {
            return false;
        }
    }
    return true;
}

static guint function_hash(gconstpointer key)
{
    const Term *call = key;
    guint hash = call->type->id * TERM_KIND_COUNT + call->kind;
    if (call->kind == TERM_CALL) {
        return hash * 31 + call->symbol->id;
    }
    return call->count == 0 ? call->id : hash;
}

static gboolean same_function(gconstpointer first, gconstpointer second)
{
    const Term *left = first;
    const Term *right = second;
    if (left->kind != right->kind || left->type != right->type || left->count != right->count) {
        return false;
    }
    if (left->count == 0 || term_is_binder(left)) {
        return left == right;
    }
    for (size_t i = 0; i < left->count; i++) {
        if (left->operands[i]->type != right->operands[i]->type) {
            return false;
        }
    }
    return left->kind != TERM_CALL || left->symbol == right->symbol;
}

static size_t function_index(ZetacProblem *problem, const Term *call)
{
    size_t *index = g_hash_table_lookup(problem->functions, call);
    if (!index) {
        index = kernel_allocate(problem->kernel, 1, sizeof *index);
        *index = g_hash_table_size(problem->functions);
        g_hash_table_insert(problem->functions, (gpointer)call, index);
    }
    return *index;
}

static bool has_binder(const Term *term, GHashTable *seen)
{
    if (!g_hash_table_add(seen, (gpointer)term)) {
        return false;
    }
    bool found = term_is_binder(term);
    for (size_t i = 0; i < term->count && !found; i++) {
        found = has_binder(term->operands[i], seen);
    }
    return found;
}

static size_t fact_count(const ZetacProblem *problem)
{
    return problem->facts.count;
}

static ZetacFact fact(ZetacProblem *problem, size_t index)
{
    const Term *body = problem->facts.items[index];
    size_t count = fact_variable_count(body);
    const ZetacType **types = kernel_allocate(problem->kernel, count, sizeof *types);
    for (size_t i = 0; i < count; i++, body = body->operands[0]) {
        types[i] = type_handle(body->bound);
    }
    /* An inner binder has no first-order reading, and to leave a fact out is always sound. */
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (has_binder(body, seen)) {
        body = term_truth(problem->kernel, true);
    }
    return (ZetacFact){term_handle(body), count, types};
}

static ZetacTypeView view_type(const ZetacType *handle)
{
    const Type *type = type_of(handle);
    switch (type->kind) {
    case TYPE_FORMULA:
        return (ZetacTypeView){.kind = ZETAC_TYPE_FORMULA};
    case TYPE_INTEGER:
        return (ZetacTypeView){.kind = ZETAC_TYPE_INTEGER};
    case TYPE_REAL:
        return (ZetacTypeView){.kind = ZETAC_TYPE_REAL};
    case TYPE_PRODUCT:
    case TYPE_BINDING:
        return (ZetacTypeView){.kind = ZETAC_TYPE_TUPLE, .count = type->count};
    default:
        return (ZetacTypeView){.kind = ZETAC_TYPE_SORT};
    }
}

static const ZetacType *part(const ZetacType *type, size_t index)
{
    return type_handle(type_of(type)->parts[index]);
}

/* Where a free type has a condition its constructors differ only by that axiom, which the trusted
 * step would then use without saying so. */
static bool is_distinct_constant(const Term *term)
{
    return term->kind == TERM_CALL && term->symbol->kind == SYMBOL_CONSTRUCTOR &&
           !term->symbol->domain && !term->symbol->owner->free->condition;
}

static const char *write_numeral(Kernel *kernel, mpq_srcptr number)
{
    size_t digits = mpz_sizeinbase(mpq_numref(number), 10) + mpz_sizeinbase(mpq_denref(number), 10);
    return mpq_get_str(kernel_allocate(kernel, digits + sizeof "-/", 1), 10, number);
}

static ZetacTermView view(ZetacProblem *problem, const ZetacTerm *handle)
{
    const Term *term = term_of(handle);
    ZetacTermView result = {
        .kind = is_distinct_constant(term) ? ZETAC_TERM_DISTINCT : INTERPRETED[term->kind],
        .type = type_handle(term->type),
        .count = term->count,
    };
    switch (result.kind) {
    case ZETAC_TERM_NUMBER:
        result.numeral = write_numeral(problem->kernel, term->number);
        break;
    case ZETAC_TERM_VARIABLE:
    case ZETAC_TERM_SELECT:
        result.index = term->index;
        break;
    case ZETAC_TERM_CALL:
    case ZETAC_TERM_DISTINCT:
    case ZETAC_TERM_DIV:
    case ZETAC_TERM_MOD:
    case ZETAC_TERM_DIVIDE:
        result.index = function_index(problem, term);
        break;
    default:
        break;
    }
    return result;
}

static const ZetacTerm *operand(const ZetacTerm *term, size_t index)
{
    return term_handle(term_of(term)->operands[index]);
}

static const Term *read_numeral(Kernel *kernel, const Type *type, const char *numeral)
{
    const Term *term = NULL;
    mpq_t value;
    mpq_init(value);
    if (type && numeral && mpq_set_str(value, numeral, 10) == 0 &&
        mpz_sgn(mpq_denref(value)) != 0) {
        mpq_canonicalize(value);
        term = type->kind == TYPE_FORMULA ? term_truth(kernel, mpq_sgn(value) != 0)
                                          : term_number(kernel, type, value);
    }
    mpq_clear(value);
    return term;
}

static const ZetacTerm *number(ZetacProblem *problem, const ZetacType *type, const char *numeral)
{
    return term_handle(read_numeral(problem->kernel, type_of(type), numeral));
}

static const ZetacTerm *make(ZetacProblem *problem, ZetacTermKind kind, const ZetacType *type,
                             const ZetacTerm *const *operands, size_t count)
{
    if (kind < ZETAC_TERM_TRUE || kind > ZETAC_TERM_TUPLE || !type) {
        return NULL;
    }
    TermKind own = TERM_TRUE;
    while (INTERPRETED[own] != kind) {
        own++;
    }
    Kernel *kernel = problem->kernel;
    return term_handle(term_make(kernel, own, type_of(type), terms_of(kernel, operands, count)));
}

static const ZetacTerm *select_part(ZetacProblem *problem, const ZetacTerm *tuple, size_t index)
{
    return term_handle(term_select(problem->kernel, term_of(tuple), index));
}

static const ZetacTerm *rebuild(ZetacProblem *problem, const ZetacTerm *term,
                                const ZetacTerm *const *operands, size_t count)
{
    Kernel *kernel = problem->kernel;
    if (!term || term_of(term)->count != count) {
        return NULL;
    }
    return term_handle(term_rebuild(kernel, term_of(term), terms_of(kernel, operands, count)));
}

static const ZetacTerm *arbitrary(ZetacProblem *problem, const ZetacType *type)
{
    return term_handle(term_variable(problem->kernel, "any%0", type_of(type)));
}

static void hint(ZetacProblem *problem, size_t index, const ZetacTerm *const *handles)
{
    if (index >= problem->facts.count) {
        return;
    }
    const Term *formula = problem->facts.items[index];
    Terms values = terms_of(problem->kernel, handles, fact_variable_count(formula));
    if (fact_accepts(formula, values)) {
        g_ptr_array_add(problem->hint_facts, (gpointer)term_integer(problem->kernel, (long)index));
        for (size_t i = 0; i < values.count; i++) {
            g_ptr_array_add(problem->hint_values, (gpointer)values.items[i]);
        }
    }
}

static size_t wanted_count(const ZetacProblem *problem)
{
    return problem->wanted.count;
}

static const ZetacTerm *wanted(const ZetacProblem *problem, size_t index)
{
    return term_handle(problem->wanted.items[index]);
}

static bool offer(ZetacProblem *problem, const char *const *numerals)
{
    size_t count = problem->wanted.count;
    const Term **values = kernel_allocate(problem->kernel, count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = read_numeral(problem->kernel, problem->wanted.items[i]->type, numerals[i]);
        if (!values[i]) {
            return false;
        }
    }
    return problem->receive(problem->context, (Terms){values, count});
}

const ZetacProblemFunctions host_problem_functions = {
    .fact_count = fact_count,
    .fact = fact,
    .view_type = view_type,
    .part = part,
    .view = view,
    .operand = operand,
    .number = number,
    .make = make,
    .select = select_part,
    .rebuild = rebuild,
    .arbitrary = arbitrary,
    .hint = hint,
    .wanted_count = wanted_count,
    .wanted = wanted,
    .offer = offer,
};

ZetacProblem *host_problem_new(Kernel *kernel, Terms facts, Terms wanted, ModelReceiver *receive,
                               void *context)
{
    ZetacProblem *problem = g_new(ZetacProblem, 1);
    *problem = (ZetacProblem){
        .kernel = kernel,
        .facts = facts,
        .wanted = wanted,
        .receive = receive,
        .context = context,
        .functions = g_hash_table_new(function_hash, same_function),
        .hint_facts = g_ptr_array_new(),
        .hint_values = g_ptr_array_new(),
    };
    return problem;
}

void host_problem_free(ZetacProblem *problem)
{
    g_hash_table_unref(problem->functions);
    g_ptr_array_unref(problem->hint_facts);
    g_ptr_array_unref(problem->hint_values);
    g_free(problem);
}

void host_problem_hints(const ZetacProblem *problem, Terms *facts, Terms *values)
{
    *facts = (Terms){(const Term **)problem->hint_facts->pdata, problem->hint_facts->len};
    *values = (Terms){(const Term **)problem->hint_values->pdata, problem->hint_values->len};
}

Terms problem_formulas(Kernel *kernel, const Problem *problem)
{
    const Term **formulas = kernel_allocate(kernel, problem->facts.count, sizeof *formulas);
    for (size_t i = 0; i < problem->facts.count; i++) {
        formulas[i] = theorem_formula(problem->facts.items[i]);
    }
    return (Terms){formulas, problem->facts.count};
}
