#include "solvers/evaluate.h"
#include "tests/kernel/fixture.h"

#define VALUE(term) right_side(EVALUATE(term))

TEST(arithmetic_is_exact_and_rounds_down)
{
    g_autoptr(Kernel) kernel = kernel_new();
    const Term *large = TIMES(INTEGER(4294967296), INTEGER(4294967296));
    CU_ASSERT_PTR_EQUAL(VALUE(MEMBER(PLUS(large, INTEGER(1)), RANGE(0, 5))), TRUTH(false));
    CU_ASSERT_PTR_EQUAL(VALUE(term_binary(kernel, TERM_DIV, INTEGER(7), INTEGER(-2))), INTEGER(-4));
    CU_ASSERT_PTR_EQUAL(VALUE(term_binary(kernel, TERM_MOD, INTEGER(-7), INTEGER(2))), INTEGER(1));
    CU_ASSERT_PTR_EQUAL(VALUE(PLUS(fraction(kernel, 1, 10), fraction(kernel, 2, 10))),
                        fraction(kernel, 3, 10));
    CU_ASSERT_PTR_EQUAL(VALUE(SIZE(RANGE(1, 1000000000))), INTEGER(1000000000));
    for (int i = 0; i < 30; i++) {
        large = TIMES(large, large);
    }
    REFUSED(EVALUATE(large), "stuck");
}

TEST(an_unspecified_value_decides_nothing)
{
    g_autoptr(Kernel) kernel = kernel_new();
    const Term *one = INTEGER(1);
    const Term *outside = APPLY(DISPLAY(PAIR(one, one)), INTEGER(3));
    const Term *stuck = EQUAL(outside, one);
    REFUSED(EVALUATE(stuck), "unspecified");
    CU_ASSERT_PTR_EQUAL(kernel_refusal(kernel).term, outside);
    REFUSED(EVALUATE(APPLY(DISPLAY(PAIR(one, one), PAIR(one, INTEGER(2))), one)), "unspecified");
    REFUSED(EVALUATE(term_binary(kernel, TERM_MOD, one, INTEGER(0))), "unspecified");
    REFUSED(EVALUATE(SIZE(DISPLAY(one, outside))), "unspecified");
    REFUSED(EVALUATE(SUCH_THAT(NUMBER("x"), AND(EQUAL(NUMBER("x"), one), stuck))), "unspecified");
    CU_ASSERT_PTR_EQUAL(VALUE(OR(stuck, TRUTH(true))), TRUTH(true));
    CU_ASSERT_PTR_EQUAL(VALUE(AND(stuck, TRUTH(false))), TRUTH(false));
    CU_ASSERT_PTR_EQUAL(VALUE(EQUAL(outside, outside)), TRUTH(true));
}

TEST(infinite_sets_have_members_but_no_list)
{
    g_autoptr(Kernel) kernel = kernel_new();
    const Term *n = NUMBER("n");
    const Term *naturals = SUCH_THAT(n, AT_MOST(INTEGER(0), n));
    const Term *p = term_variable(kernel, "p", PAIR(n, n)->type);
    const Term *square =
        SUCH_THAT(p, EXISTS(TERMS(n), AND(MEMBER(n, naturals), EQUAL(p, PAIR(n, TIMES(n, n))))));
    CU_ASSERT_PTR_EQUAL(VALUE(APPLY(square, INTEGER(12))), INTEGER(144));
    CU_ASSERT_PTR_EQUAL(
        VALUE(MEMBER(RANGE(0, 3), term_unary(kernel, TERM_FINITE_SUBSETS, naturals))), TRUTH(true));
    CU_ASSERT_PTR_EQUAL(VALUE(EQUAL(DISPLAY(INTEGER(-1)), naturals)), TRUTH(false));
    REFUSED(EVALUATE(APPLY(square, INTEGER(-1))), "unspecified");
    REFUSED(EVALUATE(SIZE(naturals)), "stuck");
    REFUSED(EVALUATE(FINITE(naturals)), "stuck");
    REFUSED(EVALUATE(FORALL(TERMS(n), LESS(TIMES(n, n), INTEGER(1000)))), "stuck");
    REFUSED(EVALUATE(LESS(n, n)), "free variables");
}

TEST(a_variable_is_confined_through_sums_and_negations)
{
    g_autoptr(Kernel) kernel = kernel_new();
    const Term *n = NUMBER("n");
    const Term *m = NUMBER("m");
    const Term *natural = AT_MOST(INTEGER(0), n);
    const Term *opposite = term_unary(kernel, TERM_NEGATE, n);
    CU_ASSERT_PTR_EQUAL(VALUE(SUCH_THAT(n, EQUAL(INTEGER(4), MINUS(INTEGER(10), n)))),
                        DISPLAY(INTEGER(6)));
    CU_ASSERT_PTR_EQUAL(VALUE(SUCH_THAT(n, AND(natural, LESS(PLUS(INTEGER(1), n), INTEGER(3))))),
                        VALUE(RANGE(0, 1)));
    CU_ASSERT_PTR_EQUAL(VALUE(SUCH_THAT(n, MEMBER(opposite, RANGE(1, 3)))), VALUE(RANGE(-3, -1)));
    REFUSED(EVALUATE(SUCH_THAT(n, AND(natural, LESS(opposite, INTEGER(3))))), "stuck");
    REFUSED(EVALUATE(SUCH_THAT(n, EXISTS(TERMS(m), EQUAL(PLUS(n, m), INTEGER(3))))), "stuck");
}

TEST(a_set_is_confined_by_an_inclusion_that_holds)
{
    g_autoptr(Kernel) kernel = kernel_new();
    const Term *n = NUMBER("n");
    const Term *set = NUMBERS("S");
    const Term *inside = MEMBER(n, set);
    const Term *small = MEMBER(n, RANGE(1, 3));
    const Term *included = FORALL(TERMS(n), IMPLIES(inside, small));
    CU_ASSERT_PTR_EQUAL(VALUE(SIZE(SUCH_THAT(set, included))), INTEGER(8));
    REFUSED(EVALUATE(SUCH_THAT(set, NOT(included))), "stuck");
    REFUSED(EVALUATE(SUCH_THAT(set, FORALL(TERMS(n), IMPLIES(small, inside)))), "stuck");
    REFUSED(EVALUATE(SUCH_THAT(set, EXISTS(TERMS(n), IMPLIES(inside, small)))), "stuck");
    REFUSED(EVALUATE(SUCH_THAT(set, FORALL(TERMS(n), IMPLIES(inside, OR(small, inside))))),
            "stuck");
}

TEST(relations_iterate_and_close)
{
    g_autoptr(Kernel) kernel = kernel_new();
    const Term *a = INTEGER(1);
    const Term *b = INTEGER(2);
    const Term *c = INTEGER(3);
    const Term *chain = DISPLAY(PAIR(b, c), PAIR(a, b));
    const Term *swap = DISPLAY(PAIR(a, b), PAIR(b, a));
    CU_ASSERT_PTR_EQUAL(VALUE(term_unary(kernel, TERM_CLOSURE, chain)),
                        DISPLAY(PAIR(a, b), PAIR(a, c), PAIR(b, c)));
    CU_ASSERT_PTR_EQUAL(VALUE(term_binary(kernel, TERM_ITERATE, chain, b)), DISPLAY(PAIR(a, c)));
    CU_ASSERT_PTR_EQUAL(VALUE(term_binary(kernel, TERM_ITERATE, swap, INTEGER(61))), swap);
    CU_ASSERT_PTR_EQUAL(
        VALUE(MEMBER(PAIR(c, c), term_binary(kernel, TERM_ITERATE, swap, INTEGER(0)))),
        TRUTH(true));
    const Term *sequences = term_unary(kernel, TERM_SEQUENCES, RANGE(1, 3));
    CU_ASSERT_PTR_EQUAL(VALUE(MEMBER(chain, sequences)), TRUTH(true));
    CU_ASSERT_PTR_EQUAL(VALUE(MEMBER(DISPLAY(PAIR(b, c)), sequences)), TRUTH(false));
    CU_ASSERT_PTR_EQUAL(VALUE(MEMBER(DISPLAY(PAIR(a, b), PAIR(a, c)), sequences)), TRUTH(false));
    CU_ASSERT_PTR_EQUAL(VALUE(MEMBER(DISPLAY(PAIR(a, INTEGER(4))), sequences)), TRUTH(false));
}

TEST(recursive_functions_unfold_by_their_equations)
{
    g_autoptr(Kernel) kernel = kernel_new();
    const Term *l = term_variable(kernel, "l", declare_list(kernel));
    const Term *a = NUMBER("a");
    const Term *total =
        CONSTANT(theory_declare(kernel, "total", NO_TERMS, DISPLAY(PAIR(l, a))->type));
    const Term *loop =
        CONSTANT(theory_declare(kernel, "loop", NO_TERMS, DISPLAY(PAIR(a, a))->type));
    Terms axioms = TERMS(EQUAL(APPLY(total, list_nil(kernel)), INTEGER(0)),
                         FORALL(TERMS(a, l), IMPLIES(LESS(INTEGER(0), a),
                                                     EQUAL(APPLY(total, list_cons(kernel, a, l)),
                                                           PLUS(a, APPLY(total, l))))),
                         FORALL(TERMS(a), EQUAL(APPLY(loop, a), APPLY(loop, PLUS(a, INTEGER(1))))));
    Theorems facts =
        THEOREMS(rule_axiom(kernel, theory_add_axiom(kernel, "nil", axioms.items[0])),
                 rule_axiom(kernel, theory_add_axiom(kernel, "cons", axioms.items[1])),
                 rule_axiom(kernel, theory_add_axiom(kernel, "loop", axioms.items[2])));
    const Term *list =
        list_cons(kernel, INTEGER(3), list_cons(kernel, INTEGER(4), list_nil(kernel)));
    Budget budget = budget_for_steps(FUEL);
    Budget spent = budget_for_steps(0);
    const Theorem *sum = evaluate_with_equations(kernel, APPLY(total, list), NULL, facts, &budget);
    REQUIRE(right_side(sum) == INTEGER(7));
    CU_ASSERT_EQUAL(verdict_proved(kernel, theorem_formula(sum), sum)->assumes.count, 2);
    REFUSED(evaluate_with_equations(kernel, APPLY(total, list_cons(kernel, INTEGER(0), list)), NULL,
                                    facts, &budget),
            "stuck");
    REFUSED(evaluate_with_equations(kernel, APPLY(loop, INTEGER(0)), NULL, facts, &budget),
            "stuck");
    REFUSED(evaluate_with_equations(kernel, APPLY(total, list), NULL, facts, &spent),
            "lack of an equation");
    REFUSED(evaluate_with_equations(kernel, APPLY(total, list_nil(kernel)), NULL,
                                    THEOREMS(rule_assume(kernel, axioms.items[0])), &budget),
            "stuck");
    CU_ASSERT_PTR_EQUAL(
        VALUE(EXISTS(TERMS(a, l), AND(EQUAL(list, list_cons(kernel, a, l)), LESS(INTEGER(3), a)))),
        TRUTH(false));
}

TEST(an_equation_is_used_only_where_it_is_proved_and_its_condition_holds)
{
    g_autoptr(Kernel) kernel = kernel_new();
    const Term *c = CONSTANT(theory_declare(kernel, "c", NO_TERMS, type_integer(kernel)));
    const Term *equation = EQUAL(c, INTEGER(1));
    REFUSED(EVALUATE(c), "lack of an equation");
    REFUSED(rule_evaluate(kernel, c, NULL, THEOREMS(rule_assume(kernel, equation)), FUEL),
            "antecedents");
    const Axiom *never = theory_add_axiom(kernel, "never", IMPLIES(TRUTH(false), equation));
    REFUSED(rule_evaluate(kernel, c, NULL, THEOREMS(rule_axiom(kernel, never)), FUEL), "stuck");
}

TEST(a_pattern_may_count_up)
{
    g_autoptr(Kernel) kernel = kernel_new();
    const Term *n = NUMBER("n");
    const Term *f = CONSTANT(theory_declare(kernel, "f", NO_TERMS, DISPLAY(PAIR(n, n))->type));
    const Term *next = PLUS(n, INTEGER(1));
    const Term *step =
        IMPLIES(AT_MOST(INTEGER(0), n), EQUAL(APPLY(f, next), TIMES(next, APPLY(f, n))));
    const Axiom *axiom = theory_add_axiom(
        kernel, "f", AND(FORALL(TERMS(n), step), EQUAL(APPLY(f, INTEGER(0)), INTEGER(1))));
    Budget budget = budget_for_steps(FUEL);
    const Theorem *value = evaluate_with_equations(kernel, APPLY(f, INTEGER(10)), NULL,
                                                   THEOREMS(rule_axiom(kernel, axiom)), &budget);
    CU_ASSERT_PTR_EQUAL(right_side(value), INTEGER(3628800));

    /* Unfoldings are paid for, so they end with the budget. */
    Budget small = budget_for_steps(1000);
    REFUSED(evaluate_with_equations(kernel, APPLY(f, INTEGER(100)), NULL,
                                    THEOREMS(rule_axiom(kernel, axiom)), &small),
            "ran out of fuel");
    CU_ASSERT(budget_is_spent(&small));
}

TEST(nested_curried_applications_do_not_exhaust_the_stack)
{
    enum { ARGUMENTS = 95, DEFINITIONS = 1300 };
    g_autoptr(Kernel) kernel = kernel_new();
    const Type *type = kernel->integer;
    for (int i = 0; i < ARGUMENTS; i++) {
        type = type_power(kernel, type_product(kernel, TYPES(kernel->integer, type)));
    }
    const Term *f = CONSTANT(theory_declare(kernel, "f", NO_TERMS, type));
    const Term *inner = INTEGER(0);
    for (int i = 0; i < DEFINITIONS; i++) {
        const Term *body = APPLY(f, inner);
        for (int j = 1; j < ARGUMENTS; j++) {
            body = APPLY(body, INTEGER(0));
        }
        inner = CONSTANT(theory_define(kernel, kernel_format(kernel, "d%d", i), NO_TERMS, body));
    }
    REFUSED(EVALUATE(inner), "lack of an equation");
}

TEST(a_long_evaluation_is_charged_to_the_budget_and_ends_with_it)
{
    g_autoptr(Kernel) kernel = kernel_new();
    const Term *n = NUMBER("n");
    const Term *claim =
        FORALL(TERMS(n), IMPLIES(MEMBER(n, RANGE(1, 50000)), LESS(INTEGER(0), TIMES(n, n))));
    Budget small = budget_for_steps(1000);
    REFUSED(evaluate_with_equations(kernel, claim, NULL, (Theorems){0}, &small), "fuel");
    Budget overdue = {.steps = EVALUATION_MAX_FUEL, .deadline = 0};
    REFUSED(evaluate_with_equations(kernel, claim, NULL, (Theorems){0}, &overdue), "fuel");
    Budget ample = budget_for_steps(EVALUATION_MAX_FUEL);
    const Theorem *value = evaluate_with_equations(kernel, claim, NULL, (Theorems){0}, &ample);
    CU_ASSERT_PTR_EQUAL(right_side(value), TRUTH(true));
    CU_ASSERT(ample.steps < EVALUATION_MAX_FUEL - 50000);
}
