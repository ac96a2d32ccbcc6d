#include "tactics/counterexample/search/searching.h"

#include "tactics/counterexample/construction/unfolding.h"
#include "tactics/forms.h"
#include "tactics/lists.h"

static bool is_plainly_infinite(const Term *set)
{
    if (set->kind == TERM_POWER || set->kind == TERM_PRODUCT) {
        bool infinite = false;
        for (size_t i = 0; i < set->count && !infinite; i++) {
            infinite = is_plainly_infinite(set->operands[i]);
        }
        return infinite;
    }
    return set->kind == TERM_CARRIER ? !type_is_tabular(set->type)
                                     : set->kind == TERM_SEQUENCES || term_is_call_of(set, "Z.ℕ") ||
                                           term_is_call_of(set, "Z.ℕ₁");
}

static bool has_equation(const Question *question, const Term *unknown)
{
    bool found = false;
    for (size_t i = 0; i < question->constraints.count && !found; i++) {
        const Term *constraint = question->constraints.items[i];
        found = constraint->kind == TERM_EQUAL && constraint->operands[0] == unknown;
    }
    return found;
}

/* Whether `constraint` is f ∈ A → B, where f is an unknown and A is infinite. */
static bool demands_infinite_function(const Question *question, const Term *constraint)
{
    return constraint->kind == TERM_MEMBER && term_is_call_of(constraint->operands[1], "Z.→") &&
           is_plainly_infinite(constraint->operands[1]->operands[0]) &&
           terms_have(question->unknowns, constraint->operands[0]);
}

/* A search lists the members of its sets, so it can neither find such a function nor check one. It
 * can find a value d and a finite function t, with f = (λ x : A • d) ⊕ t. */
static void shape_function(Kernel *kernel, const Term *constraint, GPtrArray *constraints)
{
    const Term *function = constraint->operands[0];
    const Term *from = constraint->operands[1]->operands[0];
    const Term *to = constraint->operands[1]->operands[1];
    const Term *usual = term_fresh(kernel, "usual", to->type->parts[0]);
    const Term *table = term_fresh(kernel, "table", function->type);
    const Term *argument = term_variable(kernel, "x", from->type->parts[0]);
    const Term *pair = term_variable(kernel, "pair", function->type->parts[0]);
    const Term *maps =
        term_equation(kernel, pair, term_binary(kernel, TERM_TUPLE, argument, usual));
    if (!term_is_carrier(from)) {
        maps =
            term_binary(kernel, TERM_AND, term_binary(kernel, TERM_MEMBER, argument, from), maps);
    }
    const Term *constant = term_bind(kernel, TERM_COMPREHENSION, TERMS(pair),
                                     term_bind(kernel, TERM_EXISTS, TERMS(argument), maps));
    list_add_once(constraints, term_binary(kernel, TERM_MEMBER, usual, to));
    list_add_once(constraints, term_binary(kernel, TERM_MEMBER, table,
                                           toolkit_call(kernel, "Z.⇸", TERMS(from, to))));
    list_add_once(constraints, term_equation(kernel, function,
                                             toolkit_call(kernel, "Z.⊕", TERMS(constant, table))));
}

SearchProblem searching_problem(const Question *question, Sequent guide)
{
    Kernel *kernel = question->kernel;
    g_autoptr(GPtrArray) constraints = g_ptr_array_new();
    for (size_t i = 0; i < question->constraints.count; i++) {
        const Term *constraint = question->constraints.items[i];
        if (!demands_infinite_function(question, constraint)) {
            list_add(constraints, constraint);
        } else if (!has_equation(question, constraint->operands[0])) {
            shape_function(kernel, constraint, constraints);
        }
    }
    for (size_t i = 0; i < guide.count; i++) {
        list_add_once(constraints, literal_denial(kernel, guide.items[i]));
    }
    Terms all = terms_keep(kernel, constraints);

    g_autoptr(GPtrArray) unknowns = g_ptr_array_new();
    terms_extend(unknowns, question->unknowns);
    Terms variables = term_variables(kernel, all);
    for (size_t i = 0; i < variables.count; i++) {
        list_add_once(unknowns, variables.items[i]);
    }
    return (SearchProblem){terms_keep(kernel, unknowns), all, question->constants.equations};
}

/* f ⊕ ∅ is f. */
static const Term *without_empty_tables(Kernel *kernel, const Term *value)
{
    if (!term_is_call_of(value, "Z.⊕")) {
        return value;
    }
    const Term *base = without_empty_tables(kernel, value->operands[0]);
    const Term *table = value->operands[1];
    return table->kind == TERM_DISPLAY && table->count == 0
               ? base
               : term_rebuild(kernel, value, TERMS(base, table));
}

Assignment searching_assignment(const Question *question, const Candidate *candidate)
{
    Kernel *kernel = question->kernel;
    Types types = question->constants.types;
    const Term **sizes = kernel_allocate(kernel, types.count, sizeof *sizes);
    for (size_t i = 0; i < types.count; i++) {
        size_t place = types_find(candidate->types, types.items[i]);
        sizes[i] = place < candidate->types.count ? candidate->sizes.items[place]
                                                  : term_integer(kernel, 1);
    }
    size_t count = question->unknowns.count;
    const Term **values = kernel_allocate(kernel, count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] = without_empty_tables(kernel, candidate->values.items[i]);
    }
    return (Assignment){{sizes, types.count}, {values, count}};
}
