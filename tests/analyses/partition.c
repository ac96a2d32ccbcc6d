/* Trees of classes. Each case shows the leaves' summaries, where ∅ marks one that is pruned, ? an
 * untested one and ! an invalid one; and then the verdicts on completeness and disjointness. */
#include "analyses/partition.h"
#include "kernel/rules.h"
#include "notation/guard.h"
#include "notation/machine.h"
#include "tests/support/proving.h"
#include "tests/support/test.h"

enum { STEPS = 10000000 };

static const char CONTEXT[] =
    "\\begin{zed} [ID] \\also COLOUR ::= red | green | mixed \\ldata \\nat \\rdata \\also\n"
    "Bank \\defs [ bal : ID \\pfun \\nat; open : \\num | open = 0 \\lor open = 1 ] \\also\n"
    "Small \\defs [ a? : \\num | a? < 5 ] \\also Large \\defs [ a? : \\num | a? > 5 ] \\also\n"
    "Rest \\defs [ a? : \\num | a? \\geq 4 ] \\end{zed}\n"
    "\\begin{theorem}{Gappy} \\vdash? \\forall x, y : \\num @ x \\geq y \\iff\n"
    "  x = y \\lor x > y + 1 \\end{theorem}\n"
    "\\begin{theorem}{Whole} \\vdash? \\forall x, y : \\num @ x \\geq y \\iff\n"
    "  x = y \\lor x > y \\end{theorem}\n"
    "\\begin{theorem}{Exclusive} \\vdash? \\forall i : ID; A, B : \\power ID @\n"
    "  i \\in A \\lor i \\in B \\iff\n"
    "  i \\in A \\land i \\notin B \\lor i \\notin A \\land i \\in B \\end{theorem}\n";

typedef struct {
    Z *z;
    Budget budget;
    Prover prover;
    const Operation *operation;
} Bench;

/* `definition` is the right side of Op ≙ …. */
static Bench *bench_new(const char *definition)
{
    g_autofree char *text =
        g_strconcat(CONTEXT, "\\begin{zed} Op \\defs ", definition, "\\end{zed}", NULL);
    Bench *bench = g_new0(Bench, 1);
    Z *z = z_read(text);
    bench->z = z;
    bench->budget = budget_for_steps(STEPS);
    bench->prover = test_prover(z, "enumerate", &bench->budget);
    bench->prover.kernel_only = true;
    bench->operation = test_operation(z, "Op");
    REQUIRE(guard_calculate(z->kernel, z->specification, bench->operation));
    return bench;
}

static void bench_free(Bench *bench)
{
    test_prover_close(&bench->prover);
    z_free(bench->z);
    g_free(bench);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

static const Partition *split(Bench *bench, Recipe recipe)
{
    return partition_new(&bench->prover, bench->operation, recipe, bench->z->diagnostics);
}

static const char *verdict_of(Finding finding)
{
    return finding.attempt.verdict ? verdict_name(finding.attempt.verdict->kind) : "unknown";
}

static void show_leaf(Bench *bench, const Partition *partition, const TestClass *leaf, GString *out)
{
    static const char *const marks[] = {
        [CLASS_VALID] = "", [CLASS_UNTESTED] = "? ", [CLASS_INVALID] = "! "};
    if (leaf->emptiness) {
        CU_ASSERT_STRING_EQUAL(verdict_of(partition_emptiness(&bench->prover, partition, leaf)),
                               "proved");
    }
    if (leaf->role == CLASS_INVALID) {
        CU_ASSERT_STRING_EQUAL(verdict_of(partition_exclusion(&bench->prover, partition, leaf)),
                               "proved");
    }
    g_string_append_printf(out, "%s%s; ", leaf->emptiness ? "∅ " : marks[leaf->role],
                           z_show(bench->z, leaf->summary));
}

static void check_recipe(Bench *bench, Recipe recipe, const char *expected)
{
    g_autoptr(GString) out = g_string_new(NULL);
    const Partition *partition = split(bench, recipe);
    for (size_t i = 0; i < diagnostics_count(bench->z->diagnostics); i++) {
        const Diagnostic *diagnostic = diagnostics_get(bench->z->diagnostics, i);
        g_string_append_printf(out, "%u: %s; ", diagnostic->place.column, diagnostic->message);
    }
    for (size_t i = 0; partition && i < partition->leaves.count; i++) {
        show_leaf(bench, partition, partition->leaves.items[i], out);
    }
    if (partition) {
        Finding complete = partition_completeness(&bench->prover, partition);
        Finding disjoint = partition_disjointness(&bench->prover, partition);
        g_string_append_printf(out, "%s %s", verdict_of(complete), verdict_of(disjoint));
        for (size_t i = 0; i < 2 && disjoint.overlap[i]; i++) {
            g_string_append_printf(out, " %s", disjoint.overlap[i]->name);
        }
    }
    if (!g_pattern_match_simple(expected, out->str)) {
        printf("\nexpected %s\n but got %s\n", expected, out->str);
        CU_FAIL("the classes differ");
    }
}

static void check(const char *definition, const char *strategies, const char *expected)
{
    g_autoptr(Bench) bench = bench_new(definition);
    check_recipe(bench, (Recipe){.strategies = strategies}, expected);
}

TEST(behaviours_are_the_disjunctive_normal_form)
{
    check("[ a?, r! : \\num | r! = a? ]", NULL, "true; proved proved");
    check("[ a?, r! : \\num | r! = \\IF a? < 0 \\THEN -a? \\ELSE a? ]", NULL,
          "a? < 0 ∧ r! = -a?; a? ≥ 0 ∧ r! = a?; proved proved");
    check("[ a?, r! : \\num | (a? < 0 \\implies r! = 0) \\land (a? \\geq 0 \\implies r! = 1) ]",
          NULL, "a? < 0 ∧ r! = 0; a? ≥ 0 ∧ r! = 1; proved proved");
    check("[ a?, r! : \\num | r! = 1 \\iff a? = 0 ]", NULL,
          "a? = 0 ∧ r! = 1; a? ≠ 0 ∧ r! ≠ 1; proved proved");
    check("(Small \\lor Large) \\land \\lnot Rest", NULL, "a? < 5; ∅ a? > 5; proved proved");
}

TEST(behaviours_reach_under_hiding_and_leave_the_invariant_whole)
{
    check("[ a?, h, r! : \\num | h > a? \\land (a? < 0 \\land r! > h \\lor a? > 0 \\land r! < h) ]"
          "\\hide (h)",
          NULL, "*a? < 0*; *a? > 0*; proved proved");
    check("[ \\Xi Bank; a? : \\nat | a? = 0 ] \\lor [ \\Xi Bank; a? : \\nat | a? > 0 ]", NULL,
          "a? = 0; a? > 0; proved proved");
}

TEST(a_quantifier_does_not_bring_the_invariant_into_a_class)
{
    check("[ \\Xi Bank; a?, h : \\num | h = a? \\land h < 0 ] \\hide (h) \\lor"
          "[ \\Xi Bank; a? : \\num | a? > 0 ]",
          NULL, "a? < 0; a? > 0; proved proved");
}

TEST(a_disjunction_has_four_rewritings)
{
    const char *either = "[ p?, q? : \\num | p? \\notin 0 \\upto 9 \\lor q? = 1 ]";
    check(either, "decision", "true; proved proved");
    check(either, "condition", "p? ∉ 0 .. 9; q? = 1; proved refuted Op.1 Op.2");
    check(either, "predicate",
          "p? ∉ 0 .. 9 ∧ q? ≠ 1; p? ∈ 0 .. 9 ∧ q? = 1; ? p? ∉ 0 .. 9 ∧ q? = 1; proved proved");
    check(either, "multiple",
          "p? ∉ 0 .. 9 ∧ q? ≠ 1; p? ∈ 0 .. 9 ∧ q? = 1; p? ∉ 0 .. 9 ∧ q? = 1; proved proved");
    check("[ a?, r! : \\num | a? < 0 \\land r! = 0 \\lor a? > 0 \\land r! = 1 ]", "decision",
          "a? < 0 ∧ r! = 0; a? > 0 ∧ r! = 1; proved proved");
}

TEST(a_theorem_about_a_disjunction_rewrites_each_condition)
{
    const char *three = "[ p?, q?, s? : \\num | (p? = 0 \\lor q? = 0) \\lor s? = 0 ]";
    check(three, "ordered", "p? = 0; p? ≠ 0 ∧ q? = 0; p? ≠ 0 ∧ q? ≠ 0 ∧ s? = 0; proved proved");
    check(three, "Exclusive", "*; refuted proved");
    check(three, "behaviours, multiple",
          "13: multiple finds nothing to divide in Op; put it first*; p? = 0; q? = 0; s? = 0; *");
    check("[ p?, q? : \\num | p? = 0 \\implies q? = 0 ]", "ordered",
          "p? ≠ 0; p? = 0 ∧ q? = 0; proved proved");
    check("[ p? : \\num | p? < 0 \\lor p? > 9 ]", "predicate", "p? < 0; p? > 9; proved proved");
}

TEST(a_term_with_no_possible_case_empties_its_class)
{
    check("[ a? : \\nat; b? : 5 \\upto 3 ]", "boundary", "∅ *; proved proved");
    check("[ a? : \\num | a? > 0 \\land \\lnot a? > 0 \\lor false ]", NULL,
          "∅ false; proved proved");
}

TEST(a_choice_that_is_made_is_not_made_again)
{
    check("[ s?, t! : \\seq ID; x! : ID | s? \\neq \\langle \\rangle \\land x! = head~s? \\land"
          " t! = tail~s? ]",
          "standard", "# s? = 1; # s? ≠ 1; ∅ s? = ∅; proved proved");
}

TEST(a_generic_declaration_is_not_divided)
{
    g_autoptr(Bench) bench =
        bench_new("[ a? : \\num ] \\end{zed} \\begin{schema}{Any}[X] s? : \\power X"
                  " \\end{schema} \\begin{zed} [OTHER]");
    const Z *z = bench->z;
    bench->operation =
        schema_as_operation(z->kernel, specification_find_schema(z->specification, "Any"));
    REQUIRE(guard_calculate(z->kernel, z->specification, bench->operation));
    check_recipe(bench, (Recipe){.strategies = "MemberCases"}, "1: MemberCases finds nothing*");
}

TEST(a_set_that_may_be_infinite_is_not_divided_by_its_size)
{
    check("[ r! : \\num; s? : \\power \\num | r! = min~s? ]", "MinCases",
          "s? = ∅; ∃ x : s? • s? = {x}; ∃ x, y : s? • x ≠ y; proved proved");
}

TEST(classes_overlap_if_their_preconditions_do)
{
    check("[ a?, r! : \\num | a? \\leq 0 \\land r! = 0 \\lor a? \\geq 0 \\land r! = 1 ]", NULL,
          "a? ≤ 0 ∧ r! = 0; a? ≥ 0 ∧ r! = 1; proved refuted Op.1 Op.2");
    check("[ a?, b?, r! : \\num | (a? = 0 \\implies b? = 0 \\lor r! = 1) ]", NULL,
          "a? = 0 ∧ b? = 0; a? = 0 ∧ r! = 1; a? ≠ 0; proved refuted Op.1 Op.2");
}

TEST(values_are_divided_by_their_sets)
{
    check("[ c? : COLOUR | c? \\neq green ]", "constructors",
          "c? = red; ∃ *c? = mixed *; ∅ c? = green; proved proved");
    check("[ a? : 1 \\upto 3 ]", "members", "a? = 1; a? = 2; a? = 3; proved proved");
    check("[ c? : \\{ red, green \\} ]", "members", "c? = red; c? = green; proved proved");
    check("[ s? : \\power \\num | s? \\subset \\{ 1, 2 \\} ]", "subsets",
          "s? = ∅; s? = {2}; s? = {1}; ∅ 1 ∈ s? ∧ 2 ∈ s?; proved proved");
    check("[ a? : \\num | a? \\neq 3 \\land 7 \\geq a? ]", "ranges",
          "a? < 3; 3 < a? *; a? = 7; ∅ a? = 3; ∅ a? > 7; proved proved");
    check("[ a?, b? : \\num ]", "ranges {5} at b?", "b? < 5; b? = 5; b? > 5; proved proved");
}

TEST(a_strategy_is_aimed_and_composed)
{
    const char *both = "[ a?, b? : \\num | a? \\geq 0 \\land b? \\geq 5 ]";
    check(both, "Whole at b?", "b? = 5; b? > 5; proved proved");
    check(both, "Whole at a? \\geq 0, ranges {1, 6} at b?",
          "a? = 0 ∧ 1 < b? *; a? = 0 ∧ b? = 6; a? = 0 ∧ b? > 6; ∅ *proved proved");
    check("[ a?, r! : \\num | r! = \\IF a? \\geq 0 \\THEN 1 \\ELSE 0 ]", "Whole",
          "a? = 0 ∧ r! = 1; a? > 0 ∧ r! = 1; a? < 0 ∧ r! = 0; proved proved");
    check(both, "Whole at a? ≥ b?", "a? = b?; a? > b?; a? < b?; proved proved");
    check(both, "members", "1: members finds nothing to divide in Op; true; proved proved");
}

TEST(a_false_strategy_is_refuted_with_the_input_that_it_misses)
{
    g_autoptr(Bench) bench = bench_new("[ a? : \\num | a? \\geq 3 ]");
    Finding finding =
        partition_completeness(&bench->prover, split(bench, (Recipe){.strategies = "Gappy"}));
    REQUIRE(finding.attempt.counterexample);
    CU_ASSERT_STRING_EQUAL(z_show(bench->z, finding.attempt.counterexample->values.items[0]), "4");
    check("[ a? : \\num | a? \\geq 3 \\land a? \\neq 4 ]", "Gappy",
          "a? = 3; a? > 4; proved proved");
}

TEST(an_invalid_class_breaks_one_conjunct)
{
    check("[ a?, b? : \\num | a? > 0 \\land b? \\neq a? ]", "invalid",
          "true; ! a? ≤ 0; ! b? = a?; proved proved");
    check("[ a? : \\nat | a? > 5 ]", "invalid", "true; ! a? ≤ 5; ∅ a? ∉ ℕ; proved proved");
    g_autoptr(Bench) bench =
        bench_new("[ \\Xi Bank; i? : ID | i? \\in \\dom bal \\land bal~i? > 0 ]");
    const Partition *partition = split(bench, (Recipe){.strategies = "invalid"});
    REQUIRE(partition && partition->leaves.count == 3);
    CU_ASSERT_PTR_NULL(strstr(z_show(bench->z, partition->leaves.items[1]->predicate), "> 0"));
    CU_ASSERT_PTR_NOT_NULL(
        strstr(z_show(bench->z, partition->leaves.items[2]->predicate), "∈ dom"));
}

static void check_written(const char *definition, const char *second, const char *expected)
{
    g_autoptr(Bench) bench = bench_new(definition);
    const Z *z = bench->z;
    Constraint written[] = {
        schema_constraint(z->kernel, specification_find_schema(z->specification, "Small")),
        schema_constraint(z->kernel, specification_find_schema(z->specification, second))};
    check_recipe(bench, (Recipe){.written = written, .written_count = 2}, expected);
}

TEST(written_classes_are_checked)
{
    check_written("[ a? : \\num | a? \\neq 5 ]", "Large", "a? < 5; a? > 5; proved proved");
    check_written("[ a? : \\num ]", "Large", "a? < 5; a? > 5; refuted proved");
    check_written("[ a? : \\num ]", "Rest", "a? < 5; a? ≥ 4; proved refuted Op.1 Op.2");
    check_written("[ b? : \\num ]", "Rest", "*Small cannot be a class of Op, which has no a?; ");
}

TEST(a_faulty_list_is_reported_at_its_place)
{
    const char *any = "[ a? : 0 \\upto 1000000000 ]";
    check(any, "behaviours, nonesuch", "13: there is no strategy 'nonesuch'; choose from *");
    check(any, "behaviours,", "12: expected the name of a strategy; ");
    check(any, "members on a?", "9: expected a comma, or 'at' *");
    check(any, "ranges {a?}", "8: expected some numbers*");
    check(any, "members", "1: members divides Op into more than 500 classes; aim it *");
}

TEST(hundreds_of_leaves_are_proved_complete)
{
    g_autoptr(Bench) bench = bench_new("[ a?, b?, c?, d? : 1 \\upto 4 ]");
    const Partition *partition = split(bench, (Recipe){.strategies = "members"});
    REQUIRE(partition && partition->leaves.count == 256);
    CU_ASSERT_STRING_EQUAL(verdict_of(partition_completeness(&bench->prover, partition)), "proved");
    CU_ASSERT_STRING_EQUAL(verdict_of(partition_disjointness(&bench->prover, partition)), "proved");
    CU_ASSERT_PTR_NULL(split(bench, (Recipe){.strategies = "members", .max_classes = 255}));
}

/* The property test. */

enum { SIDE = 3, POINTS = SIDE * SIDE * SIDE, ROUNDS = 60, FUEL = 100000 };

static const char *pick(GRand *random, Names choices)
{
    return choices.items[g_rand_int_range(random, 0, (int)choices.count)];
}

static void append_formula(GRand *random, int depth, GString *out)
{
    if (depth == 0) {
        g_string_append(out,
                        pick(random, NAMES("a?", "b?", "r!", "(\\IF a? < b? \\THEN 1 \\ELSE b?)")));
        g_string_append(out, pick(random, NAMES(" = ", " \\neq ", " < ", " \\geq ")));
        g_string_append(out, pick(random, NAMES("a?", "b?", "1", "2")));
        return;
    }
    g_string_append(out, pick(random, NAMES("(", "(", "\\lnot (")));
    append_formula(random, g_rand_int_range(random, 0, depth), out);
    g_string_append(out, pick(random, NAMES(" \\land ", " \\lor ", " \\implies ", " \\iff ")));
    append_formula(random, depth - 1, out);
    g_string_append(out, ")");
}

/* The digits of `point` are a?, b? and, the lowest, r!. */
static bool holds_at(const Bench *bench, const Term *formula, int point)
{
    Kernel *kernel = bench->z->kernel;
    const Operation *operation = bench->operation;
    Terms variables =
        TERMS(operation->inputs.items[0], operation->inputs.items[1], operation->outputs.items[0]);
    Terms values =
        TERMS(term_integer(kernel, point / SIDE / SIDE), term_integer(kernel, point / SIDE % SIDE),
              term_integer(kernel, point % SIDE));
    const Term *instance = machine_rename(kernel, formula, variables, values);
    const Term *equation =
        theorem_formula(rule_evaluate(kernel, instance, NULL, (Theorems){0}, FUEL));
    REQUIRE(equation);
    return equation->operands[1]->kind == TERM_TRUE;
}

/* Checks each leaf at each point, and gives whether two leaves share some inputs. */
static bool overlaps_by_brute_force(const Bench *bench, const Partition *partition)
{
    bool overlaps = false;
    const TestClass *owners[SIDE * SIDE] = {0};
    for (int point = 0; point < POINTS; point++) {
        bool is_allowed = holds_at(bench, bench->operation->effect, point);
        bool is_covered = false;
        for (size_t i = 0; i < partition->leaves.count; i++) {
            const TestClass *leaf = partition->leaves.items[i];
            if (!holds_at(bench, leaf->predicate, point)) {
                continue;
            }
            CU_ASSERT(!leaf->emptiness && is_allowed == (leaf->role != CLASS_INVALID));
            if (leaf->role != CLASS_INVALID) {
                is_covered = true;
                overlaps |= owners[point / SIDE] && owners[point / SIDE] != leaf;
                owners[point / SIDE] = leaf;
            }
        }
        CU_ASSERT_EQUAL(is_covered, is_allowed);
    }
    return overlaps;
}

TEST(partitions_agree_with_brute_force)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(GString) text = g_string_new("[ a?, b?, r! : 0 \\upto 2 | ");
        append_formula(random, 3, text);
        g_string_append(text, " ]");
        const char *first = pick(random, NAMES("behaviours", "decision", "condition", "predicate",
                                               "multiple", "ordered"));
        const char *second =
            pick(random, NAMES("boundary", "members", "ranges", "Whole", "invalid"));
        g_autofree char *strategies = round % 2 ? g_strconcat(first, ",", second, NULL)
                                                : g_strconcat(second, ",", first, NULL);
        g_autoptr(Bench) bench = bench_new(text->str);
        const Partition *partition = split(bench, (Recipe){.strategies = strategies});
        REQUIRE(partition);
        const char *expected = overlaps_by_brute_force(bench, partition) ? "refuted" : "proved";
        g_autoptr(GString) shown = g_string_new(NULL);
        for (size_t i = 0; i < partition->leaves.count; i++) {
            show_leaf(bench, partition, partition->leaves.items[i], shown);
        }
        const char *complete = verdict_of(partition_completeness(&bench->prover, partition));
        const char *disjoint = verdict_of(partition_disjointness(&bench->prover, partition));
        if (strcmp(complete, "proved") != 0 || strcmp(disjoint, expected) != 0) {
            printf("\n%s by %s: %s%s %s\n", text->str, strategies, shown->str, complete, disjoint);
            CU_FAIL("a verdict is wrong or missing");
        }
    }
}
