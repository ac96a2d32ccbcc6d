#include "tactics/counterexample/construction/options.h"

#include "tactics/counterexample/construction/unfolding.h"
#include "tactics/counterexample/values.h"
#include "tactics/lists.h"

enum {
    MAX_NUMBERS = 24,
    MAX_COUNTED = 1000,
    MAX_NUMBER_DEPTH = 4,
    MAX_MEMBERS = 2,
    MAX_ELEMENTS = 3,
    LARGEST_REPEATED_TYPE = 4,
};

/* The values of the parts of `term` that have them, and their neighbours. */
static void add_nearby(const Vacancy *vacancy, const Term *term, unsigned depth, GPtrArray *options)
{
    Kernel *kernel = vacancy->trial->question->kernel;
    if (options->len >= MAX_NUMBERS || depth > MAX_NUMBER_DEPTH || term_is_binder(term)) {
        return;
    }
    const Term *outline = term->type == vacancy->variable->type
                              ? sketch_outline(vacancy->sketch, term, &(Reasons){0})
                              : term;
    if (outline->kind == TERM_NUMBER && outline->type == vacancy->variable->type) {
        list_add_once(options, outline);
        list_add_once(options, value_shifted(kernel, outline, 1));
        list_add_once(options, value_shifted(kernel, outline, -1));
    }
    for (size_t i = 0; i < outline->count && outline->kind != TERM_ELEMENT; i++) {
        add_nearby(vacancy, outline->operands[i], depth + 1, options);
    }
}

static void add_numbers(const Vacancy *vacancy, GPtrArray *options)
{
    Kernel *kernel = vacancy->trial->question->kernel;
    const Term *zero =
        term_number(kernel, vacancy->variable->type, term_integer(kernel, 0)->number);
    list_add_once(options, value_shifted(kernel, zero, vacancy->generosity));
    list_add_once(options, zero);
    list_add_once(options, value_shifted(kernel, zero, 1));
    for (size_t i = 0; i < vacancy->formulas.count; i++) {
        add_nearby(vacancy, vacancy->formulas.items[i], 0, options);
    }
    list_add_once(options, value_shifted(kernel, zero, 2));
}

/* How many elements the model gives a type: none if it is no given set. */
static long size_of(const Vacancy *vacancy, const Type *type)
{
    const Fixings *fixings = model_fixings(vacancy->trial->model);
    size_t place = types_find(fixings->types, type);
    if (place == fixings->types.count) {
        return 0;
    }
    long size = value_long(fixings->sizes.items[place]);
    return size == 0 ? LONG_MAX : size;
}

static bool is_vacant(const Vacancy *vacancy, const Term *term)
{
    return sketch_outline(vacancy->sketch, term, &(Reasons){0}) == vacancy->variable;
}

/* The set that `formula` declares the variable to be in, or NULL. */
static const Term *declared_set(const Vacancy *vacancy, const Term *formula)
{
    return formula->kind == TERM_MEMBER && is_vacant(vacancy, formula->operands[0])
               ? formula->operands[1]
               : NULL;
}

static void add_constant_function(const Vacancy *vacancy, const Term *from, GPtrArray *options)
{
    Kernel *kernel = vacancy->trial->question->kernel;
    const Term *result = sketch_blank(vacancy->sketch, vacancy->variable->type->parts[0]->parts[1]);
    list_add_once(
        options, term_binary(kernel, TERM_PRODUCT, from, term_unary(kernel, TERM_DISPLAY, result)));
}

/* For f ∈ A → B, dom f = A or A ⊆ dom f. */
static const Term *required_domain(const Vacancy *vacancy, const Term *formula)
{
    const Term *set = declared_set(vacancy, formula);
    if (set && term_is_call_of(set, "Z.→")) {
        return set->operands[0];
    }
    bool compares = formula->kind == TERM_EQUAL || term_is_call_of(formula, "Z.⊆");
    for (size_t side = formula->kind != TERM_EQUAL; compares && side < 2; side++) {
        const Term *domain = formula->operands[side];
        if (term_is_call_of(domain, "Z.dom") && is_vacant(vacancy, domain->operands[0]) &&
            !sketch_waits_for(vacancy->sketch, formula->operands[1 - side], vacancy->variable)) {
            return formula->operands[1 - side];
        }
    }
    return NULL;
}

static void add_full_sets(const Vacancy *vacancy, GPtrArray *options)
{
    const Type *member = vacancy->variable->type->parts[0];
    for (size_t i = 0; i < vacancy->formulas.count; i++) {
        const Term *set = declared_set(vacancy, vacancy->formulas.items[i]);
        list_add_once(options, set && set->kind == TERM_POWER ? set->operands[0] : NULL);
        if (set && term_is_call_of(set, "Z.⇸")) {
            add_constant_function(vacancy, set->operands[0], options);
        }
    }
    if (!type_is_tuple(member)) {
        list_add_once(options, term_carrier(vacancy->trial->question->kernel, member));
    }
}

/* Some `count` members: the first numbers or elements, or a sequence of copies. */
static void add_counted_set(const Vacancy *vacancy, long count, GPtrArray *options)
{
    Kernel *kernel = vacancy->trial->question->kernel;
    const Type *member = vacancy->variable->type->parts[0];
    const Term *numbers =
        term_binary(kernel, TERM_RANGE, term_integer(kernel, 1), term_integer(kernel, count));
    if (member->kind == TYPE_INTEGER) {
        list_add_once(options, numbers);
    } else if (member->kind == TYPE_PRODUCT && member->count == 2 &&
               member->parts[0]->kind == TYPE_INTEGER) {
        add_constant_function(vacancy, numbers, options);
    } else if (size_of(vacancy, member) >= count) {
        list_add_once(options, value_elements(kernel, member, count));
    }
}

/* Where `formula` compares the variable's size with a number. */
static void add_counted_sets(const Vacancy *vacancy, const Term *formula, GPtrArray *options)
{
    for (size_t side = 0; formula->count == 2 && side < 2; side++) {
        const Term *size = formula->operands[side];
        if (size->kind == TERM_SIZE && is_vacant(vacancy, size->operands[0])) {
            const Term *bound =
                sketch_outline(vacancy->sketch, formula->operands[1 - side], &(Reasons){0});
            long count = bound->kind == TERM_NUMBER ? value_long(bound) : 0;
            if (count >= MAX_MEMBERS && count <= MAX_COUNTED) {
                add_counted_set(vacancy, count, options);
                add_counted_set(vacancy, count + 1, options);
            }
        }
    }
}

static void add_sets(const Vacancy *vacancy, GPtrArray *options)
{
    Kernel *kernel = vacancy->trial->question->kernel;
    const Type *type = vacancy->variable->type;
    for (size_t i = 0; i < vacancy->formulas.count; i++) {
        const Term *from = required_domain(vacancy, vacancy->formulas.items[i]);
        if (from && options->len == 0) {
            add_constant_function(vacancy, from, options);
        }
        if (from && vacancy->formulas.items[i]->kind == TERM_MEMBER) {
            return;
        }
    }
    if (vacancy->generosity) {
        add_full_sets(vacancy, options);
    }
    const Term *members[MAX_MEMBERS];
    size_t most = type->parts[0]->size > LARGEST_REPEATED_TYPE ? 1 : MAX_MEMBERS;
    for (size_t count = 0; count <= most; count++) {
        if (count > 0) {
            members[count - 1] = sketch_blank(vacancy->sketch, type->parts[0]);
        }
        list_add_once(options, term_make(kernel, TERM_DISPLAY, type, (Terms){members, count}));
    }
    for (size_t i = 0; i < vacancy->formulas.count; i++) {
        add_counted_sets(vacancy, vacancy->formulas.items[i], options);
    }
    add_full_sets(vacancy, options);
}

static void add_constructions(const Vacancy *vacancy, bool with_argument, GPtrArray *options)
{
    const FreeType *free_type = vacancy->variable->type->free;
    for (size_t i = 0; i < free_type->count; i++) {
        const Symbol *constructor = free_type->constructors[i];
        if (with_argument == (constructor->domain != NULL)) {
            const Term *argument =
                with_argument ? sketch_blank(vacancy->sketch, constructor_argument(constructor))
                              : NULL;
            list_add_once(options, value_constructed(vacancy->trial->question->kernel, constructor,
                                                     argument));
        }
    }
}

static void add_elements(const Vacancy *vacancy, GPtrArray *options)
{
    const Type *type = vacancy->variable->type;
    long size = MIN(size_of(vacancy, type), MAX_ELEMENTS);
    for (long number = 1; number <= size; number++) {
        list_add_once(options, value_element(vacancy->trial->question->kernel, type, number));
    }
}

void options_add(const Vacancy *vacancy, GPtrArray *options)
{
    const Type *type = vacancy->variable->type;
    if (type_is_number(type)) {
        add_numbers(vacancy, options);
    } else if (type->kind == TYPE_POWER) {
        add_sets(vacancy, options);
    } else if (type_is_tuple(type)) {
        list_add_once(options, sketch_blank(vacancy->sketch, type));
    } else if (type->free) {
        add_constructions(vacancy, false, options);
        add_constructions(vacancy, true, options);
    } else {
        add_elements(vacancy, options);
    }
}
