#include "analyses/mutant.h"
#include "kernel/rules.h"
#include "notation/machine.h"
#include "tests/support/test.h"
#include "tests/support/z.h"

#include <stdio.h>
#include <string.h>

static const char *const SCOPE =
    "\\begin{zed} [ID] \\also LAMP ::= red | amber | green \\end{zed}\n"
    "\\begin{axdef} low, high : \\num \\end{axdef}\n";

static Mutants mutants_in(Z *z, size_t limit)
{
    Machines machines = machines_recognise(z->kernel, z->specification, (Roles){0}, z->diagnostics);
    const Operation *operation = machines_find(machines, "Op");
    if (!operation) {
        operation =
            schema_as_operation(z->kernel, specification_find_schema(z->specification, "Op"));
    }
    return mutants_of(z->kernel, z->specification, operation, limit);
}

/* Checks the changes to the schema Op, which stand in order with "; " between them. */
static void check_changes(const char *schema, const char *expected)
{
    g_autofree char *text =
        g_strdup_printf("%s\\begin{zed} Op \\defs %s \\end{zed}", SCOPE, schema);
    Z *z = z_read(text);
    Mutants mutants = mutants_in(z, MAX_MUTANTS);
    g_autoptr(GString) changes = g_string_new(NULL);
    for (size_t i = 0; i < mutants.count; i++) {
        g_string_append_printf(changes, "%s%s", i > 0 ? "; " : "", mutants.items[i].change);
    }
    if (strcmp(changes->str, expected) != 0) {
        printf("\n%s\n  has %s\n  not %s\n", schema, changes->str, expected);
    }
    CU_ASSERT_STRING_EQUAL(changes->str, expected);
    z_free(z);
}

TEST(operators_numbers_and_variables_are_changed_but_no_declaration)
{
    check_changes(
        "[ a?, b?, r! : 0 \\upto 9 | r! = (a? + b?) \\div 2 ]",
        "= to ≠; = to ≤; = to ≥; drop the conjunct; div to *; div to mod; swap the sides of div; "
        "drop div 2; + to -; + to *; drop + b?; drop a? +; a? to b?; b? to a?; 2 to 3; 2 to 1");
}

TEST(constants_are_changed)
{
    check_changes("[ c! : LAMP | c! \\neq red ]",
                  "≠ to =; drop the conjunct; red to amber; red to green");
    check_changes(
        "[ x? : \\num | x? \\in low \\upto high ]",
        "∈ to ∉; drop the conjunct; x? to low; x? to high; low to low + 1; high to high - 1; low "
        "to low - 1; low to x?; low to high; high to high + 1; high to x?; high to low");
}

TEST(set_operators_are_changed_where_the_types_allow)
{
    check_changes("[ f? : ID \\pfun \\num; s! : \\power ID | \\dom f? \\subseteq s! ]",
                  "⊆ to ⊂; ⊆ to =; swap the sides of ⊆; drop the conjunct");
    check_changes("[ f? : ID \\pfun ID; s! : \\power ID | \\dom f? \\subseteq s! ]",
                  "⊆ to ⊂; ⊆ to =; swap the sides of ⊆; drop the conjunct; dom to ran");
}

TEST(what_a_binder_or_a_sequence_leaves_implicit_is_not_changed)
{
    check_changes("[ s? : \\power ID; y! : ID | \\forall x : s? @ x \\neq y! ]",
                  "drop the conjunct; ∀ to ∃; ≠ to =");
    check_changes(
        "[ s? : \\power ID; t! : \\power (\\power ID) | t! = \\{ x : s? @ \\{ x \\} \\} ]",
        "= to ≠; drop the conjunct");
    check_changes("[ x? : ID; s! : \\seq ID | s! = \\langle x?, x? \\rangle ]",
                  "= to ≠; drop the conjunct; drop (2, x?)");
}

static const char *const COUNTER = "\\begin{schema}{S} n : \\num \\where n < 77 \\end{schema}\n"
                                   "\\begin{schema}{Step} \\Delta S \\where\n"
                                   "  n > 5 \\\\\n"
                                   "  n' = n + 1\n"
                                   "\\end{schema}\n"
                                   "\\begin{zed} Op \\defs Step \\semi Step \\end{zed}\n";

static const Mutant *find(Mutants mutants, const char *change)
{
    for (size_t i = 0; i < mutants.count; i++) {
        if (strcmp(mutants.items[i].change, change) == 0) {
            return &mutants.items[i];
        }
    }
    return NULL;
}

static bool allows(Z *z, const Mutant *mutant, long before, long after)
{
    Kernel *kernel = z->kernel;
    Terms variables = TERMS(term_variable(kernel, "n", type_integer(kernel)),
                            term_variable(kernel, "n'", type_integer(kernel)));
    const Term *step =
        machine_rename(kernel, mutant->effect, variables,
                       TERMS(term_integer(kernel, before), term_integer(kernel, after)));
    const Theorem *value = rule_evaluate(kernel, step, NULL, (Theorems){0}, EVALUATION_MAX_FUEL);
    REQUIRE(value != NULL);
    return theorem_formula(value)->operands[1]->kind == TERM_TRUE;
}

TEST(a_change_has_its_line_and_holds_wherever_its_schema_is_included)
{
    Z *z = z_read(COUNTER);
    Mutants mutants = mutants_in(z, MAX_MUTANTS);
    const Mutant *weaker = find(mutants, "> to ≥");
    const Mutant *faster = find(mutants, "1 to 2");
    REQUIRE(weaker && faster);
    CU_ASSERT_EQUAL(weaker->place.line, 3);
    CU_ASSERT_EQUAL(faster->place.line, 4);
    CU_ASSERT_STRING_EQUAL(faster->within, "n + 1");
    CU_ASSERT(allows(z, weaker, 5, 7));
    CU_ASSERT(allows(z, faster, 6, 10));
    CU_ASSERT_FALSE(allows(z, faster, 6, 9));
    CU_ASSERT_FALSE(allows(z, faster, 73, 77));
    CU_ASSERT_PTR_NULL(find(mutants, "77 to 78"));
    z_free(z);
}

TEST(a_generic_schema_is_changed_at_the_type_that_it_is_used_at)
{
    Z *z = z_read("\\begin{schema}{Differ}[X] a, b : X \\where a \\neq b \\end{schema}\n"
                  "\\begin{zed} Op \\defs Differ[\\nat][n/a, n'/b] \\end{zed}\n");
    const Mutant *same = find(mutants_in(z, MAX_MUTANTS), "≠ to =");
    REQUIRE(same != NULL);
    CU_ASSERT(allows(z, same, 1, 1));
    CU_ASSERT_FALSE(allows(z, same, 1, 2));
    z_free(z);
}

TEST(past_the_limit_the_sample_is_spread_over_the_text)
{
    Z *z = z_read(COUNTER);
    Mutants few = mutants_in(z, 3);
    REQUIRE(few.count == 3);
    CU_ASSERT_EQUAL(few.possible, mutants_in(z, MAX_MUTANTS).count);
    CU_ASSERT_EQUAL(few.items[0].place.line, 3);
    CU_ASSERT_EQUAL(few.items[2].place.line, 4);
    z_free(z);
}
