/* The finders that search by evaluation, each alone, through the plugin host. */
#include "kernel/verdict.h"
#include "solvers/finders.h"
#include "tests/support/test.h"
#include "tests/support/z.h"

#include <stdio.h>

static const char specification[] =
    "\\begin{zed} [X, Y] \\also List ::= nil | cons \\ldata \\num \\cross List \\rdata \\end{zed}"
    "\\begin{axdef} limit : \\num \\end{axdef}"
    "\\begin{zed} Room == 1 \\upto limit \\end{zed}"
    "\\begin{schema}{Book} known : \\power X \\\\ page : X \\pfun Y \\where"
    "  known = \\dom page \\end{schema}";

typedef struct {
    Z *z;
    SearchProblem problem;
    Outcome outcome;
    uint64_t steps_used;
    size_t offers[CANDIDATE_RANK_COUNT];
    Candidate latest;
} Trial;

static bool receive(void *context, const Candidate *candidate)
{
    Trial *trial = context;
    trial->offers[candidate->rank]++;
    trial->latest = *candidate;
    return candidate->rank == CANDIDATE_CERTAIN;
}

/* Asks for values of the outermost variables of `existential`, and of `limit` if it is used. */
static Trial seek(Z *z, const char *finder, const char *existential, uint64_t steps)
{
    Kernel *kernel = z->kernel;
    g_autoptr(GPtrArray) unknowns = g_ptr_array_new();
    const Term *body = z_term(z, existential);
    while (body->kind == TERM_EXISTS) {
        const Term *variable = term_fresh(kernel, "u", body->bound);
        g_ptr_array_add(unknowns, (void *)variable);
        body = term_open(kernel, body, TERMS(variable));
    }
    if (strstr(existential, "Room")) {
        g_ptr_array_add(unknowns, (void *)z_term(z, "limit"));
    }
    Trial trial = {.z = z};
    trial.problem.unknowns =
        (Terms){kernel_copy(kernel, unknowns->pdata, unknowns->len, sizeof(Term *)), unknowns->len};
    trial.problem.constraints = (Terms){kernel_copy(kernel, &body, 1, sizeof(Term *)), 1};
    FinderOptions options = {.folder = BUILD_FOLDER "/lib/zetac/plugins", .only = &NAMES(finder)};
    char *error = NULL;
    Finders *finders = finders_new(options, &error);
    REQUIRE(finders);
    Budget budget = budget_for_steps(steps);
    Errand errand = {.kernel = kernel, .seed = 1, .budget = &budget};
    trial.outcome = finders_search(finders, errand, &trial.problem, receive, &trial);
    trial.steps_used = steps - budget.steps;
    CU_ASSERT_PTR_NULL(finders_take_warning(finders));
    finders_free(finders);
    return trial;
}

static bool kernel_confirms(const Trial *trial)
{
    Kernel *kernel = trial->z->kernel;
    Substitution values = {.variables = trial->problem.unknowns, .values = trial->latest.values};
    Fixings fixings = {.types = trial->latest.types, .sizes = trial->latest.sizes};
    size_t last = values.variables.count - 1;
    if (values.variables.items[last]->kind == TERM_CALL) {
        fixings.constants = (Terms){values.variables.items + last, 1};
        fixings.values = (Terms){values.values.items + last, 1};
        values.variables.count = values.values.count = last;
    }
    const Term *formula = term_substitute(kernel, trial->problem.constraints.items[0], values);
    const Term *result = theorem_formula(rule_evaluate(kernel, formula, model_new(kernel, fixings),
                                                       (Theorems){0}, EVALUATION_MAX_FUEL));
    return result && result->operands[1]->kind == TERM_TRUE;
}

static void expect_found(const char *finder, Names existentials)
{
    Z *z = z_read(specification);
    for (size_t index = 0; index < existentials.count; index++) {
        Trial trial = seek(z, finder, existentials.items[index], 500000);
        if (trial.outcome != OUTCOME_ACCEPTED || !kernel_confirms(&trial)) {
            fprintf(stderr, "%s has no witness for %s\n", finder, existentials.items[index]);
            CU_FAIL("a witness is found and confirmed");
        }
    }
    z_free(z);
}

static const char *const both[] = {"enumerate", "anneal"};

TEST(each_finder_finds_values_of_every_kind)
{
    for (size_t index = 0; index < G_N_ELEMENTS(both); index++) {
        expect_found(both[index],
                     NAMES("∃ a, b : 0 .. 300 • a * 301 + b = 77777", "∃ n : ℤ • n * n * n = -27",
                           "∃ r : ℝ • r * r < r", "∃ S : ℙ X; T : ℙ Y • # S = 4 ∧ # Y = 1",
                           "∃ f : X ↣ Y • ran f ≠ Y ∧ # f = 2", "∃ s : seq X • rev s ≠ s",
                           "∃ Book • # known > # (ran page)", "∃ l : List • l = cons (2, nil)",
                           "∃ p : (1 .. 3) × ℙ ℕ • p.1 = 2 ∧ 3 ∈ p.2", "∃ n : Room • n > 4",
                           "∃ l : List; a : ℤ • a < 0 ∧ (a, nil) ∈ { p : ℤ × List | cons p = l }",
                           "∃ S : ℙ ℤ; n : ℕ₁ • S = ℕ ∖ {n} ∧ 1 ∈ S"));
    }
}

TEST(anneal_finds_what_is_too_rare_to_enumerate)
{
    expect_found("anneal",
                 NAMES("∃ a, b, c : (-500) .. 500 • 70000 < a * b + c * c < 70200 ∧"
                       "  -900900 < a * a * c - b < -900000",
                       "∃ x, y : ℝ • 7.001 < x * x + y * y < 7.002 ∧ 2.5 < x * y < 2.501",
                       "∃ q : 1 .. 12 ↣ 1 .. 12 • ∀ i, j : 1 .. 12 | i < j •"
                       "  q i - q j ∉ {i - j, j - i}",
                       "∃ s : seq (1 .. 99) • # s = 7 ∧ (∀ i : 1 .. 6 • s i + 9 < s (i + 1))"));
}

enum { PLANTED_UNKNOWNS = 8, PLANTED_BANDS = 6, PLANTED_LIMIT = 400, HALF_A_BAND = 8 };

static long floor_quotient(long dividend, long divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

/* Narrow bands around a random point, on quotients whose divisors are remainders. For g_free. */
static char *planted_system(GRand *random)
{
    long point[PLANTED_UNKNOWNS];
    GString *text = g_string_new("∃ ");
    for (int i = 0; i < PLANTED_UNKNOWNS; i++) {
        point[i] = g_rand_int_range(random, -PLANTED_LIMIT, PLANTED_LIMIT);
        g_string_append_printf(text, "%sx%d", i > 0 ? ", " : "", i);
    }
    g_string_append_printf(text, " : (-%d) .. %d • true", PLANTED_LIMIT, PLANTED_LIMIT);
    for (int a = 0; a < PLANTED_BANDS; a++) {
        int b = (a + 1) % PLANTED_UNKNOWNS;
        int c = (a + 3) % PLANTED_UNKNOWNS;
        int d = (a + 6) % PLANTED_UNKNOWNS;
        long modulus = g_rand_int_range(random, 11, 19);
        long divisor = 20 + point[d] - modulus * floor_quotient(point[d], modulus);
        long value = floor_quotient(point[a] * point[b], divisor) + 4 * point[c];
        g_string_append_printf(text, " ∧ %ld ≤ (x%d * x%d) div (20 + x%d mod %ld) + 4 * x%d ≤ %ld",
                               value - HALF_A_BAND, a, b, d, modulus, c, value + HALF_A_BAND);
    }
    return g_string_free(text, FALSE);
}

TEST(anneal_solves_planted_systems_with_remainders)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 3; round++) {
        g_autofree char *system = planted_system(random);
        expect_found("anneal", NAMES(system));
    }
}

TEST(anneal_moves_the_images_of_a_table_together)
{
    expect_found(
        "anneal",
        NAMES("∃ f : 1 .. 4 → ℝ • 9.0001 < f 1 * f 2 + f 3 * f 3 < 9.0002 ∧"
              "  5.0001 < f 2 * f 4 - f 1 * f 3 < 5.0002 ∧ 7.0001 < f 1 + f 2 * f 2 + f 4 < 7.0002",
              "∃ s : seq (1 .. 9999) • # s = 3 ∧ 30000000 < s 1 * s 2 + s 3 * s 3 < 30009000 ∧"
              "  20000000 < s 1 * s 3 + s 2 * s 2 < 20009000"));
}

TEST(anneal_steps_around_undefined_points_and_vast_numbers)
{
    expect_found(
        "anneal",
        NAMES("∃ a, b : (-40) .. 40 • 1000 div a + 1000 div b = 1025",
              "∃ a, b : ℤ • 1000000000000000000000 < a * a * a * b < 1000100000000000000000",
              "∃ x, y : ℝ • 1000 < x / y < 1001 ∧ 3 < x * x + y < 3.01"));
}

TEST(enumerate_finds_the_smallest)
{
    Z *z = z_read(specification);
    Trial trial = seek(z, "enumerate", "∃ S : ℙ ℕ • # S = 2", 10000);
    REQUIRE(trial.outcome == OUTCOME_ACCEPTED);
    CU_ASSERT_PTR_EQUAL(trial.latest.values.items[0], z_term(z, "{0, 1}"));
    z_free(z);
}

TEST(enumerate_says_valid_only_when_it_has_tried_everything)
{
    Z *z = z_read(specification);
    Trial finite = seek(z, "enumerate", "∃ a, b : 1 .. 9 • a * b = 11", 10000);
    CU_ASSERT_EQUAL(finite.outcome, OUTCOME_VALID);
    CU_ASSERT(finite.steps_used < 5000);
    Names open = NAMES("∃ n : ℕ • n * n < 0", "∃ x : X • # X > 1000", "∃ a : 0 .. 1 • 0 div a = 1",
                       "∃ a : 0 .. 1 • a = 2 ∨ (∃ n : ℤ • n * n = 2500)");
    for (size_t index = 0; index < open.count; index++) {
        CU_ASSERT_EQUAL(seek(z, "enumerate", open.items[index], 3000).outcome, OUTCOME_GAVE_UP);
    }
    z_free(z);
}

TEST(doubtful_candidates_are_few_and_ranked)
{
    Z *z = z_read(specification);
    for (size_t index = 0; index < G_N_ELEMENTS(both); index++) {
        Trial stuck = seek(z, both[index], "∃ n : ℤ • {0 ↦ 1} n = 2", 5000);
        CU_ASSERT(stuck.offers[CANDIDATE_UNSPECIFIED] > 0);
        CU_ASSERT(stuck.offers[CANDIDATE_UNSPECIFIED] < 10);
        CU_ASSERT_EQUAL(stuck.outcome, OUTCOME_GAVE_UP);
        Trial guess = seek(z, both[index], "∃ n : ℤ • ∀ m : ℤ • n < m * m", 5000);
        CU_ASSERT(guess.offers[CANDIDATE_LIKELY] > 0);
        CU_ASSERT_EQUAL(guess.offers[CANDIDATE_CERTAIN], 0);
    }
    z_free(z);
}

TEST(a_seed_repeats_a_result)
{
    Z *z = z_read(specification);
    const char *question = "∃ a, b : 0 .. 9999 • 5000000 < a * b < 5000900";
    Trial first = seek(z, "anneal", question, 100000);
    Trial second = seek(z, "anneal", question, 100000);
    REQUIRE(first.outcome == OUTCOME_ACCEPTED && second.outcome == OUTCOME_ACCEPTED);
    CU_ASSERT_PTR_EQUAL(first.latest.values.items[0], second.latest.values.items[0]);
    CU_ASSERT_EQUAL(first.steps_used, second.steps_used);
    z_free(z);
}
