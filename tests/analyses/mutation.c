/* Killing and hardening, on operations small enough that every row can be tried by loops. */
#include "analyses/mutation.h"
#include "kernel/rules.h"
#include "notation/guard.h"
#include "notation/machine.h"
#include "tests/support/proving.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <string.h>

enum { AMPLE_STEPS = 1000000000, SPAN = 4, TRIALS = 3 };

typedef struct {
    Z *z;
    Script *script;
    Budget budget;
    Prover prover;
    Mutation mutation;
    const Partition *partition;
} Bench;

static void bench_open(Bench *bench, const char *schema)
{
    g_autofree char *text =
        g_strdup_printf("\\begin{zed} [ID] \\also Op \\defs %s \\end{zed}", schema);
    Z *z = z_read(text);
    const Operation *operation =
        schema_as_operation(z->kernel, specification_find_schema(z->specification, "Op"));
    bench->z = z;
    bench->script =
        script_new(z->specification, BUILD_FOLDER "/lib/zetac/theories", z->diagnostics);
    bench->budget = budget_for_steps(AMPLE_STEPS);
    bench->prover = test_prover(z, "enumerate z3", &bench->budget);
    REQUIRE(bench->script);
    bench->mutation = (Mutation){
        .prover = &bench->prover,
        .source =
            data_source_new(&bench->prover, script_default(bench->script), operation, (Demand){0}),
        .operation = operation,
        .mutants = mutants_of(z->kernel, z->specification, operation, MAX_MUTANTS),
    };
    bench->partition = partition_new(&bench->prover, operation, (Recipe){0}, z->diagnostics);
    REQUIRE(bench->partition != NULL);
    test_declare(z, data_given_variables(z->kernel, operation));
    test_declare(z, operation_results(z->kernel, operation));
}

static void bench_close(Bench *bench)
{
    test_prover_close(&bench->prover);
    script_free(bench->script);
    z_free(bench->z);
}

static const Row *row_where(Bench *bench, const char *predicate)
{
    DataRequest request = {.name = "row", .predicate = z_term(bench->z, predicate), .count = 1};
    Data data = data_find(bench->mutation.source, &bench->prover, request);
    REQUIRE(data.status == DATA_FOUND);
    return data.rows.items[0];
}

/* Whether the row of `predicate` kills the first mutant with that change. */
static bool kills(Bench *bench, const char *predicate, const char *change)
{
    const Row *row = row_where(bench, predicate);
    const Mutant *mutant = bench->mutation.mutants.items;
    while (strcmp(mutant->change, change) != 0) {
        mutant++;
        REQUIRE(mutant < bench->mutation.mutants.items + bench->mutation.mutants.count);
    }
    return mutation_killer(&bench->mutation, mutant, (Rows){&row, 1});
}

TEST(a_row_kills_by_a_wrong_result_or_by_none)
{
    Bench bench;
    bench_open(&bench, "[ a?, b?, r! : \\nat | a? \\geq b? \\land r! = a? + b? ]");
    CU_ASSERT_FALSE(kills(&bench, "a? = 2 ∧ b? = 2", "+ to *"));
    CU_ASSERT(kills(&bench, "a? = 3 ∧ b? = 2", "+ to *"));
    CU_ASSERT_FALSE(kills(&bench, "a? = 3 ∧ b? = 2", "≥ to >"));
    CU_ASSERT(kills(&bench, "a? = 2 ∧ b? = 2", "≥ to >"));
    bench_close(&bench);
}

TEST(another_allowed_result_does_not_kill_and_one_forbidden_among_many_does)
{
    Bench bench;
    bench_open(&bench, "[ n?, r! : \\num | r! \\geq n? ]");
    CU_ASSERT_FALSE(kills(&bench, "n? = 0 ∧ r! = 0", "≥ to >"));
    CU_ASSERT(kills(&bench, "n? = 7 ∧ r! = 7", "≥ to ≤"));
    CU_ASSERT(kills(&bench, "n? = -50 ∧ r! = -50", "drop the conjunct"));
    bench_close(&bench);
}

TEST(a_set_that_is_left_open_kills)
{
    Bench bench;
    bench_open(&bench, "[ s?, t! : \\power \\num; x? : ID | t! = s? ]");
    CU_ASSERT(kills(&bench, "s? = ∅", "drop the conjunct"));
    bench_close(&bench);
}

TEST(an_application_outside_the_domain_kills)
{
    Bench bench;
    bench_open(&bench, "[ f? : ID \\pfun \\num; x? : ID; r! : \\num | "
                       "r! = (\\IF x? \\in \\dom f? \\THEN f?~x? \\ELSE 0) ]");
    CU_ASSERT(kills(&bench, "f? = ∅", "always then"));
    CU_ASSERT_FALSE(kills(&bench, "x? ∈ dom f?", "always then"));
    bench_close(&bench);
}

TEST(an_equation_in_the_reals_is_solved)
{
    Bench bench;
    bench_open(&bench, "[ n?, r! : \\real | r! * r! = n? ]");
    CU_ASSERT(kills(&bench, "n? = 9", "* to +"));
    CU_ASSERT_FALSE(kills(&bench, "n? = 4", "* to +"));
    bench_close(&bench);
}

/* The results in 0 .. SPAN - 1 that `effect` allows, with a bit for each. */
static unsigned results_of(Z *z, const Term *effect, long a, long b)
{
    Kernel *kernel = z->kernel;
    Terms variables = TERMS(z_term(z, "a?"), z_term(z, "b?"), z_term(z, "r!"));
    unsigned results = 0;
    for (long r = 0; r < SPAN; r++) {
        Terms values =
            TERMS(term_integer(kernel, a), term_integer(kernel, b), term_integer(kernel, r));
        const Theorem *value =
            rule_evaluate(kernel, machine_rename(kernel, effect, variables, values), NULL,
                          (Theorems){0}, EVALUATION_MAX_FUEL);
        REQUIRE(value != NULL);
        results |= theorem_formula(value)->operands[1]->kind == TERM_TRUE ? 1U << r : 0;
    }
    return results;
}

static bool fails_at(Bench *bench, size_t mutant, long a, long b)
{
    unsigned right = results_of(bench->z, bench->mutation.operation->effect, a, b);
    unsigned own = results_of(bench->z, bench->mutation.mutants.items[mutant].effect, a, b);
    return right && (!own || own & ~right);
}

static bool fails_on(Bench *bench, size_t mutant, const Row *row)
{
    const Term *const *values = row->given.values.items;
    return fails_at(bench, mutant, mpz_get_si(mpq_numref(values[0]->number)),
                    mpz_get_si(mpq_numref(values[1]->number)));
}

static bool fails_anywhere(Bench *bench, size_t mutant)
{
    bool fails = false;
    for (long i = 0; !fails && i < (long)SPAN * SPAN; i++) {
        fails = fails_at(bench, mutant, i / SPAN, i % SPAN);
    }
    return fails;
}

/* Whether some mutant fails on the added row at `index`, and on no other row. */
static bool is_needed(Bench *bench, const Row *plain, Rows added, size_t index)
{
    for (size_t i = 0; i < bench->mutation.mutants.count; i++) {
        bool is_alone = !fails_on(bench, i, plain);
        for (size_t j = 0; is_alone && j < added.count; j++) {
            is_alone = fails_on(bench, i, added.items[j]) == (j == index);
        }
        if (is_alone) {
            return true;
        }
    }
    return false;
}

static void check_hardening(const char *schema, size_t *tally)
{
    Bench bench;
    bench_open(&bench, schema);
    const Row *plain = row_where(&bench, "true");
    Hardening hardening = mutation_harden(&bench.mutation, bench.partition, (Rows){&plain, 1});
    for (size_t i = 0; i < bench.mutation.mutants.count; i++) {
        MutantFate fate = hardening.fates[i];
        MutantStatus expected = fails_on(&bench, i, plain)  ? MUTANT_KILLED
                                : fails_anywhere(&bench, i) ? MUTANT_HARDENED
                                                            : MUTANT_EQUIVALENT;
        if (fate.status != expected && fate.status != MUTANT_UNKNOWN) {
            printf("\n%s: %s\n", schema, bench.mutation.mutants.items[i].change);
            CU_FAIL("a wrong fate");
        }
        CU_ASSERT(!fate.killer || fails_on(&bench, i, fate.killer));
        tally[fate.status]++;
    }
    for (size_t i = 0; i < hardening.added.count; i++) {
        const Row *row = hardening.added.items[i];
        g_auto(Situation) situation = row_situation(bench.z->kernel, row, &bench.budget);
        situation_set(&situation, row->results.variables.items[0], row->results.values.items[0]);
        CU_ASSERT(situation_affirms(&situation, hardening.classes.items[i]->predicate));
        CU_ASSERT(is_needed(&bench, plain, hardening.added, i));
    }
    bench_close(&bench);
}

#define PICK(random, choices) (choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]

TEST(hardening_agrees_with_trying_every_row)
{
    static const char *const relations[] = {"=", "\\leq", "\\geq", "<", "\\neq"};
    static const char *const sums[] = {"a?", "b?", "a? + 1", "a? + b?", "a? - b?", "2"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    size_t tally[MUTANT_SHELTERED + 1] = {0};
    for (int trial = 0; trial < TRIALS; trial++) {
        g_autoptr(GString) schema = g_string_new("[ a?, b?, r! : 0 \\upto 3 | ");
        for (int i = 0; i < 2; i++) {
            g_string_append_printf(schema, "a? %s b? \\land ", PICK(random, relations));
            g_string_append_printf(schema, "r! %s ", PICK(random, relations));
            g_string_append_printf(schema, "%s %s", PICK(random, sums), i == 0 ? "\\lor " : "]");
        }
        check_hardening(schema->str, tally);
    }
    CU_ASSERT(tally[MUTANT_KILLED] > 0 && tally[MUTANT_HARDENED] > 0 &&
              tally[MUTANT_EQUIVALENT] > 0);
    CU_ASSERT(tally[MUTANT_UNKNOWN] < tally[MUTANT_HARDENED]);
}
