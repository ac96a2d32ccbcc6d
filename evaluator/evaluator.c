#include "evaluator/code_private.h"
#include "evaluator/memo.h"
#include "evaluator/query.h"

/* Tidying waits until there is this much to free, and at least as much as it would copy. */
enum { TIDY_BYTES = 256 << 10 };

typedef struct {
    uint32_t count;
    bool is_open; /* there may be more */
} Size;

Evaluator *evaluator_new(Kernel *kernel, Terms equations)
{
    Evaluator *evaluator = g_new(Evaluator, 1);
    *evaluator = (Evaluator){
        .kernel = kernel,
        .core.fuel = INT64_MAX,
        .stack = (uintptr_t)__builtin_frame_address(0),
        .heap = g_malloc(HEAP_BYTES),
        .inputs = g_array_new(false, false, sizeof(Value)),
        .input_terms = g_ptr_array_new(),
        .numbers = g_hash_table_new(NULL, NULL),
        .sizes = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .routines = g_hash_table_new(NULL, NULL),
        .memos = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .sites = g_hash_table_new(NULL, NULL),
        .specifications = {kernel_copy(kernel, equations.items, equations.count, sizeof(Term *)),
                           equations.count},
        .equations = g_array_new(false, false, sizeof(Equation)),
        .owned = g_ptr_array_new_with_free_func(g_free),
    };
    mpq_init(evaluator->scratch);
    equations_read(evaluator, equations);
    return evaluator;
}

void evaluator_free(Evaluator *evaluator)
{
    g_free(evaluator->heap);
    g_free(evaluator->spare_heap);
    g_array_unref(evaluator->inputs);
    g_ptr_array_unref(evaluator->input_terms);
    g_clear_pointer(&evaluator->watch, mentions_free);
    g_hash_table_unref(evaluator->numbers);
    g_hash_table_unref(evaluator->sizes);
    g_hash_table_unref(evaluator->routines);
    g_hash_table_unref(evaluator->sites);
    g_hash_table_unref(evaluator->memos);
    g_clear_pointer(&evaluator->remembered, pool_free);
    g_array_unref(evaluator->equations);
    g_ptr_array_unref(evaluator->owned);
    mpq_clear(evaluator->scratch);
    g_free(evaluator);
}

/* Inputs and sizes. */

size_t evaluator_add_input(Evaluator *evaluator, const Term *input)
{
    Value unknown = UNKNOWN;
    g_array_append_val(evaluator->inputs, unknown);
    evaluator->core.inputs = (void *)evaluator->inputs->data;
    g_ptr_array_add(evaluator->input_terms, (void *)input);
    if (input && !g_hash_table_contains(evaluator->numbers, input)) {
        g_hash_table_insert(evaluator->numbers, (void *)input,
                            GUINT_TO_POINTER(evaluator->inputs->len));
    }
    return evaluator->inputs->len - 1;
}

void evaluator_reserve(Evaluator *evaluator, size_t count)
{
    while (evaluator->inputs->len < count) {
        evaluator_add_input(evaluator, NULL);
    }
}

bool evaluator_find_input(const Evaluator *evaluator, const Term *term, size_t *input)
{
    size_t number = GPOINTER_TO_UINT(g_hash_table_lookup(evaluator->numbers, term));
    *input = number > 0 ? number - 1 : 0;
    return number > 0;
}

size_t evaluator_ensure_input(Evaluator *evaluator, const Term *input)
{
    size_t found = 0;
    return evaluator_find_input(evaluator, input, &found) ? found
                                                          : evaluator_add_input(evaluator, input);
}

Mentions *evaluator_watch(Evaluator *evaluator)
{
    if (!evaluator->watch) {
        evaluator->watch = mentions_new(evaluator, terms_view(evaluator->input_terms));
    }
    return evaluator->watch;
}

void evaluator_set_size(Evaluator *evaluator, const Type *type, uint32_t size)
{
    g_hash_table_insert(evaluator->sizes, (void *)type,
                        g_memdup2(&(Size){size, false}, sizeof(Size)));
}

void evaluator_set_least_size(Evaluator *evaluator, const Type *type, uint32_t size)
{
    g_hash_table_insert(evaluator->sizes, (void *)type,
                        g_memdup2(&(Size){size, true}, sizeof(Size)));
}

bool evaluator_size_is_open(const Evaluator *evaluator, const Type *type)
{
    const Size *size = g_hash_table_lookup(evaluator->sizes, type);
    return size && size->is_open;
}

/* Routines. */

void evaluator_allow_guesses(Evaluator *evaluator)
{
    evaluator->guesses = true;
}

static void *own(Evaluator *evaluator, const void *object, size_t size)
{
    void *copy = g_memdup2(object, size);
    g_ptr_array_add(evaluator->owned, copy);
    return copy;
}

Routine *routine_new(Evaluator *evaluator, RoutineKind kind, Terms parameters, const Term *body)
{
    Routine routine = {.kind = kind, .parameters = parameters, .body = body};
    return own(evaluator, &routine, sizeof routine);
}

Routine *routine_for_source(Evaluator *evaluator, const Source *source)
{
    Routine *routine = routine_new(evaluator, ROUTINE_SOURCE, (Terms){0}, NULL);
    routine->source = source;
    routine->is_resident = evaluator->remembered != NULL;
    return routine;
}

Routine *evaluator_compile(Evaluator *evaluator, const Term *term)
{
    Routine *routine = routine_new(evaluator, ROUTINE_VALUE, (Terms){0}, term);
    routine->is_resident = evaluator->remembered != NULL;
    return routine;
}

Routine *evaluator_compile_in_order(Evaluator *evaluator, const Term *term)
{
    Routine *routine = evaluator_compile(evaluator, term);
    routine->kind = term ? ROUTINE_IN_ORDER : ROUTINE_VALUE;
    return routine;
}

Routine *evaluator_compile_row(Evaluator *evaluator, Terms terms, bool is_in_order)
{
    Routine *routine = evaluator_compile(evaluator, NULL);
    routine->kind = is_in_order ? ROUTINE_ROW_IN_ORDER : ROUTINE_ROW;
    routine->sought.items =
        kernel_copy(evaluator->kernel, terms.items, terms.count, sizeof(Term *));
    routine->sought.count = terms.count;
    return routine;
}

Routine *evaluator_compile_example(Evaluator *evaluator, Terms variables, const Term *formula)
{
    Routine *routine = routine_new(evaluator, ROUTINE_EXAMPLE, (Terms){0}, formula);
    routine->sought = variables;
    return routine;
}

Routine *evaluator_compile_distance(Evaluator *evaluator, const Term *formula)
{
    return routine_new(evaluator, ROUTINE_DISTANCE, (Terms){0}, formula);
}

const Blame *evaluator_blame(const Evaluator *evaluator)
{
    return &evaluator->blame;
}

/* The heap. */

void evaluator_tidy(Evaluator *evaluator)
{
    if (evaluator->core.top < MIN(2 * evaluator->tidied + TIDY_BYTES, HEAP_BYTES / 2)) {
        return;
    }
    char *old = evaluator->heap;
    evaluator->heap = evaluator->spare_heap ? evaluator->spare_heap : g_malloc(HEAP_BYTES);
    evaluator->spare_heap = old;
    evaluator->core.top = 0;
    for (size_t input = 0; input < evaluator->inputs->len; input++) {
        evaluator_set_input(evaluator, input,
                            value_copy(evaluator, evaluator_input(evaluator, input)));
    }
    evaluator->tidied = evaluator->core.top;
}

/* Described sets that need code. */

Site *evaluator_site(Evaluator *evaluator, const Term *term)
{
    Site *site = g_hash_table_lookup(evaluator->sites, term);
    if (!site) {
        site = own(evaluator, &(Site){.term = term}, sizeof(Site));
        if (term->kind == TERM_COMPREHENSION) {
            site->captured = term_variables(evaluator->kernel, TERMS(term));
            site->list = routine_new(evaluator, ROUTINE_LIST, site->captured, term);
        }
        g_hash_table_insert(evaluator->sites, (void *)term, site);
    }
    return site;
}

Value free_domain(Evaluator *evaluator, const Symbol *constructor)
{
    Routine *routine = g_hash_table_lookup(evaluator->routines, constructor);
    if (!routine) {
        routine = routine_new(evaluator, ROUTINE_VALUE, (Terms){0}, constructor->domain);
        g_hash_table_insert(evaluator->routines, (void *)constructor, routine);
    }
    return evaluator_run(evaluator, routine);
}

/* A routine of a site's variables and then `last`. */
static Routine *closure_routine(Evaluator *evaluator, const Site *site, const Term *last,
                                const Term *body)
{
    Terms parameters = terms_append(evaluator->kernel, site->captured, TERMS(last));
    return routine_new(evaluator, ROUTINE_VALUE, parameters, body);
}

static Value closure_run(Evaluator *evaluator, Value closure, Routine *routine, Value last)
{
    size_t count = closure.object->count;
    Value *arguments = heap_allocate(evaluator, count + 1, sizeof(Value));
    if (!arguments) {
        return UNKNOWN;
    }
    memcpy(arguments, closure.object->items, count * sizeof(Value));
    arguments[count] = last;
    return routine_run(evaluator, routine, arguments, count + 1);
}

Truth closure_contains(Evaluator *evaluator, Value closure, Value member)
{
    Site *site = closure.object->site;
    if (!site->contains) {
        const Term *variable = term_fresh(evaluator->kernel, "z", site->term->bound);
        const Term *body = term_open(evaluator->kernel, site->term, TERMS(variable));
        site->contains = closure_routine(evaluator, site, variable, body);
    }
    return truth_of(closure_run(evaluator, closure, site->contains, member));
}

Value closure_image(Evaluator *evaluator, Value closure, Value argument)
{
    Kernel *kernel = evaluator->kernel;
    Site *site = closure.object->site;
    if (!site->image) {
        const Type *type = site->term->bound;
        const Term *first = term_fresh(kernel, "x", type->parts[0]);
        const Term *second = term_fresh(kernel, "y", type->parts[1]);
        const Term *pair = term_make(kernel, TERM_TUPLE, type, TERMS(first, second));
        const Term *related = term_open(kernel, site->term, TERMS(pair));
        const Term *images = term_bind(kernel, TERM_COMPREHENSION, TERMS(second), related);
        site->image = closure_routine(evaluator, site, first, images);
    }
    return closure_run(evaluator, closure, site->image, argument);
}

/* Types. */

static Value given_carrier(Evaluator *evaluator, const Type *type)
{
    if (!type->free) {
        const Size *size = g_hash_table_lookup(evaluator->sizes, type);
        if (!size) {
            return UNKNOWN;
        }
        Value count = value_small(size->count);
        return size->is_open ? value_described(evaluator, OBJECT_GIVEN, 0, &count, 1, NULL)
                             : set_range(evaluator, value_small(1), size->count ? count : NO_BOUND);
    }
    for (size_t index = 0; index < type->free->count; index++) {
        if (type->free->constructors[index]->domain) {
            Site *site = evaluator_site(evaluator, term_carrier(evaluator->kernel, type));
            return value_described(evaluator, OBJECT_FREE, 0, NULL, 0, site);
        }
    }
    return set_range(evaluator, value_small(0), value_small((int64_t)type->free->count - 1));
}

Value evaluator_carrier(Evaluator *evaluator, const Type *type)
{
    if (type->kind == TYPE_INTEGER) {
        return set_range(evaluator, NO_BOUND, NO_BOUND);
    }
    if (type->kind == TYPE_REAL) {
        return value_described(evaluator, OBJECT_REALS, 0, NULL, 0, NULL);
    }
    if (type->kind == TYPE_GIVEN || type->kind == TYPE_VARIABLE) {
        return given_carrier(evaluator, type);
    }
    Value *parts = heap_allocate(evaluator, type->count, sizeof(Value));
    for (size_t index = 0; parts && index < type->count; index++) {
        parts[index] = evaluator_carrier(evaluator, type->parts[index]);
        if (value_is_stuck(parts[index])) {
            return UNKNOWN;
        }
    }
    ObjectKind kind = type->kind == TYPE_POWER ? OBJECT_POWER : OBJECT_PRODUCT;
    return parts ? value_described(evaluator, kind, 0, parts, type->count, NULL) : UNKNOWN;
}

static const Term *free_term(Kernel *kernel, Value value, const Type *type)
{
    Value branch = value_is_small(value) ? value : first_of(value);
    const Symbol *constructor = type->free->constructors[small_of(branch)];
    const Term *call = term_call(kernel, constructor, NULL, (Terms){0});
    if (!constructor->domain) {
        return call;
    }
    const Type *domain = constructor->domain->type->parts[0];
    return term_binary(kernel, TERM_APPLY, call, value_term(kernel, second_of(value), domain));
}

const Term *evaluator_term(Evaluator *evaluator, Value value, const Type *type)
{
    Kernel *kernel = evaluator->kernel;
    if (type->kind == TYPE_FORMULA) {
        bool decided = truth_of(value) == TRUTH_TRUE || truth_of(value) == TRUTH_FALSE;
        return decided ? term_truth(kernel, truth_of(value) == TRUTH_TRUE) : NULL;
    }
    value = set_list(evaluator, value);
    return value_is_stuck(value) ? NULL : value_term(kernel, value, type);
}

const Term *value_term(Kernel *kernel, Value value, const Type *type)
{
    if (type_is_number(type)) {
        NumberView view;
        return term_number(kernel, type, number_view(value, &view));
    }
    if (type->kind == TYPE_GIVEN && type->free) {
        return free_term(kernel, value, type);
    }
    if (type->kind == TYPE_GIVEN || type->kind == TYPE_VARIABLE) {
        const Term *number = value_term(kernel, value, type_integer(kernel));
        return term_make(kernel, TERM_ELEMENT, type, TERMS(number));
    }
    bool is_set = type->kind == TYPE_POWER;
    size_t count = value_count(value);
    g_autofree const Term **items = g_new(const Term *, count + 1);
    for (size_t index = 0; index < count; index++) {
        const Type *part = type->parts[is_set ? 0 : index];
        items[index] = value_term(kernel, value_item(value, index), part);
    }
    return term_make(kernel, is_set ? TERM_DISPLAY : TERM_TUPLE, type, (Terms){items, count});
}
