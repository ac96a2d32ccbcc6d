#include "analyses/oracle/slate.h"

#include "evaluator/set.h"
#include "tactics/forms.h"

enum { FUEL_A_ROUTINE = 20000000 };

static Evaluator *new_evaluator(Kernel *kernel)
{
    Axioms axioms = theory_axioms(kernel);
    const Term **equations = kernel_allocate(kernel, axioms.count, sizeof *equations);
    for (size_t i = 0; i < axioms.count; i++) {
        equations[i] = axioms.items[i]->formula;
    }
    Evaluator *evaluator = evaluator_new(kernel, (Terms){equations, axioms.count});
    evaluator_allow_guesses(evaluator);
    return evaluator;
}

static Sort *find_sort(const Slate *slate, const Type *type)
{
    for (guint i = 0; i < slate->sorts->len; i++) {
        if (g_array_index(slate->sorts, Sort, i).type == type) {
            return &g_array_index(slate->sorts, Sort, i);
        }
    }
    return NULL;
}

static void add_sorts(Slate *slate, Types types, uint32_t size)
{
    for (size_t i = 0; i < types.count; i++) {
        if (!types.items[i]->free && !find_sort(slate, types.items[i])) {
            Sort sort = {types.items[i], .size = size};
            g_array_append_val(slate->sorts, sort);
        }
    }
}

static void add_sorts_of(Slate *slate, Terms terms)
{
    add_sorts(slate, theory_reach(slate->kernel, terms).given, 0);
    add_sorts(slate, term_type_variables(slate->kernel, terms), 0);
}

static void add_inputs(Slate *slate, Terms inputs)
{
    for (size_t i = 0; i < inputs.count; i++) {
        slate_input(slate, inputs.items[i]);
    }
    add_sorts_of(slate, inputs);
}

/* Calls `visit` with the sort and the number of each element in `term`. */
static void visit_elements(Slate *slate, const Term *term,
                           void (*visit)(Sort *sort, uint32_t number))
{
    Terms elements = term_elements(slate->kernel, term);
    for (size_t i = 0; i < elements.count; i++) {
        Sort *sort = find_sort(slate, elements.items[i]->type);
        if (sort) {
            visit(sort, (uint32_t)mpz_get_ui(mpq_numref(elements.items[i]->operands[0]->number)));
        }
    }
}

static void note_pinned(Sort *sort, uint32_t number)
{
    sort->pinned = MAX(sort->pinned, number);
}

static void note_named(Sort *sort, uint32_t number)
{
    sort->named = MAX(sort->named, number);
}

Slate slate_open(Kernel *kernel, const Hearing *hearing, const Questions *questions)
{
    Slate slate = {
        .kernel = kernel,
        .evaluator = new_evaluator(kernel),
        .columns = hearing->columns,
        .inputs = g_ptr_array_new(),
        .sorts = g_array_new(FALSE, FALSE, sizeof(Sort)),
    };
    for (size_t i = 0; i < hearing->sizes.sets.count; i++) {
        add_sorts(&slate, TYPES(hearing->sizes.sets.items[i]), hearing->sizes.counts[i]);
    }
    add_inputs(&slate, hearing->columns);
    add_inputs(&slate, questions->before);
    add_inputs(&slate, questions->after);
    add_sorts_of(&slate, (Terms){&questions->effect, questions->effect ? 1 : 0});
    Axioms axioms = theory_axioms(kernel);
    for (size_t i = 0; i < axioms.count; i++) {
        visit_elements(&slate, axioms.items[i]->formula, note_pinned);
    }
    return slate;
}

void slate_close(Slate *slate)
{
    evaluator_free(slate->evaluator);
    g_ptr_array_unref(slate->inputs);
    g_array_unref(slate->sorts);
}

size_t slate_input(Slate *slate, const Term *term)
{
    guint input = 0;
    if (g_ptr_array_find(slate->inputs, term, &input)) {
        return input;
    }
    g_ptr_array_add(slate->inputs, (void *)term);
    return evaluator_add_input(slate->evaluator, term);
}

void slate_note_elements(Slate *slate, Value value, const Type *type)
{
    if (type_is_number(type) || value_is_stuck(value)) {
        return;
    }
    if (type->kind == TYPE_GIVEN && type->free) {
        if (!value_is_small(value)) {
            const Symbol *constructor = type->free->constructors[small_of(value_item(value, 0))];
            slate_note_elements(slate, value_item(value, 1), constructor->domain->type->parts[0]);
        }
    } else if (type->kind == TYPE_GIVEN || type->kind == TYPE_VARIABLE) {
        note_named(find_sort(slate, type), (uint32_t)small_of(value));
    } else {
        size_t count = value_count(value);
        for (size_t i = 0; i < count; i++) {
            const Type *part = type->parts[type->kind == TYPE_POWER ? 0 : i];
            slate_note_elements(slate, value_item(value, i), part);
        }
    }
}

size_t slate_element_count(const Slate *slate)
{
    size_t count = 0;
    for (guint i = 0; i < slate->sorts->len; i++) {
        count += sort_known(&g_array_index(slate->sorts, Sort, i));
    }
    return count;
}

/* A column for a whole set gives its size, as an axiom does. */
static bool load_size(Slate *slate, Sort *sort, const Value *values)
{
    uint32_t size = sort->size;
    for (size_t i = 0; i < slate->columns.count; i++) {
        const Term *column = slate->columns.items[i];
        if (column->kind == TERM_CARRIER && column->type->parts[0] == sort->type &&
            !value_is_stuck(values[i])) {
            size = (uint32_t)value_count(values[i]);
            if (size == 0 || (sort->size > 0 && size != sort->size)) {
                return false;
            }
        }
    }
    sort->is_open = size == 0;
    if (size > 0) {
        evaluator_set_size(slate->evaluator, sort->type, size);
    } else {
        evaluator_set_least_size(slate->evaluator, sort->type, MAX(sort_known(sort), 1));
    }
    return size == 0 || sort_known(sort) <= size;
}

bool slate_load(Slate *slate, const Value *values, const Term *const *descriptions)
{
    slate->descriptions = descriptions;
    for (guint i = 0; i < slate->sorts->len; i++) {
        g_array_index(slate->sorts, Sort, i).named = 0;
    }
    for (size_t i = 0; i < slate->inputs->len; i++) {
        evaluator_set_input(slate->evaluator, i, i < slate->columns.count ? values[i] : UNKNOWN);
    }
    for (size_t i = 0; slate->sorts->len > 0 && i < slate->columns.count; i++) {
        slate_note_elements(slate, values[i], slate->columns.items[i]->type);
        if (slate_description(slate, i)) {
            visit_elements(slate, descriptions[i], note_named);
        }
    }
    bool fits = true;
    for (guint i = 0; fits && i < slate->sorts->len; i++) {
        fits = load_size(slate, &g_array_index(slate->sorts, Sort, i), values);
    }
    for (size_t i = 0; fits && i < slate->columns.count; i++) {
        if (slate_description(slate, i)) {
            evaluator_set_fuel(slate->evaluator, FUEL_A_ROUTINE);
            Routine *routine = evaluator_compile(slate->evaluator, descriptions[i]);
            evaluator_set_input(slate->evaluator, i, evaluator_run(slate->evaluator, routine));
        }
    }
    return fits;
}

const Term *slate_description(const Slate *slate, size_t input)
{
    return slate->descriptions && input < slate->columns.count ? slate->descriptions[input] : NULL;
}

bool slate_knows(const Slate *slate, size_t input)
{
    return !value_is_stuck(evaluator_input(slate->evaluator, input)) ||
           slate_description(slate, input);
}

Value slate_run(Slate *slate, Routine *routine)
{
    evaluator_set_fuel(slate->evaluator, FUEL_A_ROUTINE);
    return set_list(slate->evaluator, evaluator_run(slate->evaluator, routine));
}

Truth slate_test(Slate *slate, Routine *routine)
{
    return truth_of(slate_run(slate, routine));
}

static bool size_decides(Slate *slate, const Sort *sort, Routine *routine)
{
    uint32_t least = MAX(sort_known(sort), 1);
    evaluator_set_size(slate->evaluator, sort->type, least);
    Truth tight = slate_test(slate, routine);
    evaluator_set_size(slate->evaluator, sort->type, least + 1);
    Truth roomy = slate_test(slate, routine);
    evaluator_set_least_size(slate->evaluator, sort->type, least);
    return (tight == TRUTH_TRUE && roomy == TRUTH_FALSE) ||
           (tight == TRUTH_FALSE && roomy == TRUTH_TRUE);
}

const Sort *slate_deciding_sort(Slate *slate, Routine *routine)
{
    for (guint i = 0; i < slate->sorts->len; i++) {
        const Sort *sort = &g_array_index(slate->sorts, Sort, i);
        if (sort->is_open && size_decides(slate, sort, routine)) {
            return sort;
        }
    }
    return NULL;
}

void slate_assign(Slate *slate, Terms variables, Value tuple)
{
    for (size_t i = 0; i < variables.count; i++) {
        evaluator_set_input(slate->evaluator, slate_input(slate, variables.items[i]),
                            value_is_stuck(tuple) ? UNKNOWN : value_item(tuple, i));
    }
}
