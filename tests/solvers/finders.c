/* The host of the finders, against plugins that misbehave. */
#include "tests/support/finding.h"
#include "tests/support/test.h"

#include <glib.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PLAIN_SEED = 1, SPECIAL_SEED = 42, AMPLE_STEPS = 10000000 };

/* Who says that 1 = 2 is contradictory, or "nobody". It is for g_free. */
static char *consult(Finders *finders, uint64_t seed, Budget budget)
{
    Kernel *kernel = kernel_new();
    const Term *fact = term_equation(kernel, term_integer(kernel, 1), term_integer(kernel, 2));
    Problem problem = {THEOREMS(rule_assume(kernel, fact))};
    Opinion opinion = finders_consult(finders, kernel, &problem, seed, &budget);
    char *solver = g_strdup(opinion.solver ? opinion.solver : "nobody");
    kernel_free(kernel);
    return solver;
}

static bool answers(Finders *finders, uint64_t seed, const char *expected)
{
    g_autofree char *solver = consult(finders, seed, budget_for_steps(AMPLE_STEPS));
    return strcmp(solver, expected) == 0;
}

static bool has_no_children(void)
{
    return waitpid(-1, NULL, WNOHANG) < 0;
}

static bool refuses(FinderOptions options, const char *message)
{
    g_autofree char *error = NULL;
    options.folder = "nowhere";
    return !finders_new(options, &error) && strstr(error, message);
}

TEST(bad_options_are_refused)
{
    const char *crash = BUILD_FOLDER "/tests/plugins/crash.so";
    CU_ASSERT(refuses((FinderOptions){.only = &NAMES("z4")},
                      "no finder named 'z4'; the choices are enumerate, z3, anneal"));
    CU_ASSERT(refuses((FinderOptions){.plugins = NAMES("absent.so")}, "no such file"));
    CU_ASSERT(refuses((FinderOptions){.plugins = NAMES(crash, crash)}, "already a finder named"));
}

TEST(a_worker_starts_on_demand_and_ends_with_its_finders)
{
    Finders *finders = test_finders("careless");
    CU_ASSERT(has_no_children());
    CU_ASSERT(answers(finders, PLAIN_SEED, "careless"));
    CU_ASSERT_FALSE(has_no_children());
    finders_free(finders);
    CU_ASSERT(has_no_children());
}

TEST(each_fault_costs_only_that_finders_answer)
{
    static const struct {
        const char *finders;
        uint64_t seed;
        const char *warning;
    } CASES[] = {
        {"crash careless", PLAIN_SEED, "crash crashed"},
        {"hog careless", PLAIN_SEED, "hog crashed or ran out of its 2048 MB"},
        {"liar careless", PLAIN_SEED, "liar claimed a counterexample that is not one"},
        {"garbage careless", PLAIN_SEED, "garbage gave an answer that makes no sense"},
        {"garbage careless", SPECIAL_SEED, "garbage gave an answer that makes no sense"},
        {"future careless", PLAIN_SEED, "future cannot be used: it was built for version 2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        Finders *finders = test_finders(CASES[i].finders);
        CU_ASSERT(answers(finders, CASES[i].seed, "careless"));
        CU_ASSERT(answers(finders, CASES[i].seed, "careless"));
        CU_ASSERT(warns(finders, CASES[i].warning));
        CU_ASSERT(warns(finders, NULL));
        finders_free(finders);
    }
}

TEST(a_crashed_worker_is_replaced)
{
    Finders *finders = test_finders("crash");
    CU_ASSERT(answers(finders, PLAIN_SEED, "nobody"));
    CU_ASSERT(answers(finders, SPECIAL_SEED, "crash"));
    finders_free(finders);
}

TEST(a_worker_that_hangs_is_killed)
{
    Finders *finders = test_finders("hang");
    g_autofree char *solver = consult(finders, PLAIN_SEED, budget_for_seconds(2));
    CU_ASSERT_STRING_EQUAL(solver, "nobody");
    CU_ASSERT(warns(finders, "hang overran its time"));
    CU_ASSERT(has_no_children());
    finders_free(finders);
}

TEST(a_worker_gets_no_grace_and_no_blame_at_the_end_of_the_goal)
{
    Finders *finders = test_finders("hang");
    g_autofree char *solver = consult(finders, PLAIN_SEED, budget_for_seconds(0.1));
    CU_ASSERT_STRING_EQUAL(solver, "nobody");
    CU_ASSERT(warns(finders, NULL));
    CU_ASSERT(has_no_children());
    finders_free(finders);
}

static bool take_model(void *context, Terms values)
{
    (void)context;
    return values.count == 1;
}

TEST(a_worker_whose_offer_is_taken_has_the_rest_of_its_turn_to_tidy_up)
{
    Finders *finders = test_finders("lingering");
    Kernel *kernel = kernel_new();
    Budget budget = budget_for_steps(AMPLE_STEPS);
    Errand errand = {0, kernel, PLAIN_SEED, &budget};
    Terms wanted = TERMS(term_integer(kernel, 0));
    CU_ASSERT_EQUAL(finders_model(finders, errand, &(Problem){0}, wanted, take_model, NULL),
                    OUTCOME_ACCEPTED);
    CU_ASSERT(warns(finders, NULL));
    kernel_free(kernel);
    finders_free(finders);
}

TEST(a_worker_dies_with_its_parent)
{
    int output[2];
    REQUIRE(pipe(output) == 0);
    /* The orphan becomes a child of this process, which can then see how it ends. */
    REQUIRE(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
    fflush(NULL);
    pid_t parent = fork();
    if (parent == 0) {
        dup2(output[1], STDERR_FILENO);
        answers(test_finders("hang"), SPECIAL_SEED, "nobody");
        _exit(EXIT_FAILURE);
    }
    REQUIRE(parent > 0);
    close(output[1]);
    char text[32] = "";
    REQUIRE(read(output[0], text, sizeof text - 1) > 0);
    close(output[0]);
    pid_t worker = (pid_t)g_ascii_strtoll(text, NULL, 10);
    kill(parent, SIGKILL);
    int status = 0;
    CU_ASSERT_EQUAL(waitpid(parent, NULL, 0), parent);
    CU_ASSERT_EQUAL(waitpid(worker, &status, 0), worker);
    CU_ASSERT(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
}

TEST(a_forked_process_leaves_its_parents_worker_alone)
{
    Finders *finders = test_finders("careless");
    CU_ASSERT(answers(finders, PLAIN_SEED, "careless"));
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        bool answered = answers(finders, PLAIN_SEED, "careless");
        finders_free(finders);
        _exit(answered ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = -1;
    waitpid(child, &status, 0);
    CU_ASSERT_EQUAL(status, 0);
    CU_ASSERT(answers(finders, PLAIN_SEED, "careless"));
    CU_ASSERT(warns(finders, NULL));
    finders_free(finders);
}

TEST(what_is_missing_is_named)
{
    g_autofree char *error = NULL;
    FinderOptions options = {.folder = "nowhere", .plugins = NAMES("LICENSE")};
    Finders *finders = finders_new(options, &error);
    REQUIRE(finders);
    CU_ASSERT(answers(finders, PLAIN_SEED, "nobody"));
    CU_ASSERT(warns(finders, "nowhere/z3.so is missing (install Z3"));
    CU_ASSERT(warns(finders, "LICENSE cannot be used: "));
    finders_free(finders);
}

TEST(only_hints_that_fit_arrive)
{
    Z *z = z_read("");
    Problem problem = test_problem(
        z, NAMES("∀ s : ℙ ℤ • 1 ∈ s", "∀ a : ℤ; b : ℝ • b * b = b ∨ a = 1", "∀ a, b : ℤ • a < b"));
    Finders *finders = test_finders("careless");
    Budget budget = budget_for_steps(AMPLE_STEPS);
    Instances hints = finders_consult(finders, z->kernel, &problem, PLAIN_SEED, &budget).hints;
    REQUIRE(hints.count == 1 && hints.items[0].values.count == 2);
    CU_ASSERT_EQUAL(hints.items[0].fact, 2);
    CU_ASSERT_PTR_EQUAL(hints.items[0].values.items[1], z_term(z, "5"));
    finders_free(finders);
    z_free(z);
}
