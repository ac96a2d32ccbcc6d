/* The helpers for terms and their lists that every layer shares. */
#include "machine/variables.h"
#include "tests/support/test.h"

/* The variables for each `step`th number from `first`, below `end`. */
static Terms numbered(Kernel *kernel, unsigned first, unsigned end, unsigned step)
{
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    for (unsigned number = first; number < end; number += step) {
        g_autofree char *name = g_strdup_printf("x%u", number);
        g_ptr_array_add(variables, (void *)term_variable(kernel, name, type_integer(kernel)));
    }
    return terms_keep(kernel, variables);
}

TEST(lists_keep_their_order_whether_short_or_long)
{
    Kernel *kernel = kernel_new();
    for (unsigned end = 0; end < 200; end += 9) {
        Terms all = numbered(kernel, 0, end, 1);
        Terms even = numbered(kernel, 0, end, 2);
        Terms odd = numbered(kernel, 1, end, 2);
        CU_ASSERT(terms_identical(terms_without(kernel, all, even), odd));
        CU_ASSERT(
            terms_identical(variables_union(kernel, odd, all), terms_append(kernel, odd, even)));
    }
    kernel_free(kernel);
}

TEST(parts_are_in_order_and_leave_out_what_changes_nothing)
{
    Kernel *kernel = kernel_new();
    const Term *p = term_variable(kernel, "p", type_formula(kernel));
    const Term *yes = term_truth(kernel, true);
    const Term *no = term_truth(kernel, false);
    const Term *either = term_join(kernel, TERM_OR, TERMS(no, p, yes));
    const Term *both = term_join(kernel, TERM_AND, TERMS(either, yes));

    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    formula_add_parts(conjuncts, TERM_AND, term_join(kernel, TERM_AND, TERMS(both, no, p)));
    CU_ASSERT(terms_identical(terms_view(conjuncts), TERMS(either, no, p)));

    g_autoptr(GPtrArray) disjuncts = g_ptr_array_new();
    formula_add_parts(disjuncts, TERM_OR, either);
    CU_ASSERT(terms_identical(terms_view(disjuncts), TERMS(p, yes)));
    kernel_free(kernel);
}

TEST(a_formula_that_was_refused_is_not_lost_among_the_parts)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    formula_add_parts(parts, TERM_AND, NULL);
    CU_ASSERT(terms_identical(terms_view(parts), TERMS(NULL)));
}
