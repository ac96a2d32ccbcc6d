/* Symbolic animation: narrowing and search, against answers that are worked out in C. */
#include "analyses/symbolic.h"
#include "machine/variables.h"
#include "tests/support/proving.h"
#include "tests/support/test.h"

enum { STEPS = 50000000 };

/* One open number. */
static const char CELL[] = "\\begin{zed} Cell \\defs [ x : \\num ] \\also Init \\defs [ Cell' ] "
                           "\\also Skip \\defs [ \\Xi Cell ] \\end{zed}";

typedef struct {
    Z *z;
    Prover prover;
    Budget budget;
    Walker *walker;
    const Machine *machine;
    GArray *behaviours;
} Stage;

static Stage *stage_new(Z *z)
{
    Stage *stage = g_new0(Stage, 1);
    stage->z = z;
    stage->budget = budget_for_steps(STEPS);
    stage->prover = test_prover(z, "enumerate", &stage->budget);
    stage->machine = test_machine(z);
    stage->behaviours = g_array_new(FALSE, FALSE, sizeof(Behaviour));
    for (size_t i = 0; i < stage->machine->operation_count; i++) {
        Behaviours own = behaviours_of(&stage->prover, stage->machine->operations[i]);
        g_array_append_vals(stage->behaviours, own.items, (guint)own.count);
    }
    stage->walker = walker_new(&stage->prover);
    test_declare(z, stage->machine->state.variables);
    return stage;
}

static void stage_free(Stage *stage)
{
    walker_free(stage->walker);
    g_array_unref(stage->behaviours);
    test_prover_close(&stage->prover);
    z_free(stage->z);
    g_free(stage);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

static const Path *initial_path(Stage *stage)
{
    return path_extend(stage->walker, path_start(stage->z->kernel, stage->machine),
                       &g_array_index(stage->behaviours, Behaviour, 0), NULL);
}

static const char *narrowed(Stage *stage, const char *predicate)
{
    Z *z = stage->z;
    const Path *path = path_require(stage->walker, initial_path(stage), z_term(z, predicate));
    if (!path) {
        return "impossible";
    }
    return z_show(z, path->unknowns.count > 0 ? term_join(z->kernel, TERM_AND, path->constraints)
                                              : trace_end(path->trace).values.items[0]);
}

TEST(a_domain_is_its_bounds_and_its_gaps)
{
    static const char *const cases[][2] = {
        {"x ∈ 0 .. 9999 ∧ x ≠ 1234", "x₀ ∈ 0 .. 9999 ∧ x₀ ≠ 1234"},
        {"x ∈ ℕ ∧ x ≠ 0 ∧ x ≠ 1", "x₀ ≥ 2"},
        {"x ∈ (1 .. 3) ∪ (7 .. 9)", "x₀ ∈ 1 .. 9 ∧ x₀ ∉ 4 .. 6"},
        {"x < 0 ∨ x > 9", "x₀ ∉ 0 .. 9"},
        {"10 - 3 * x ≥ 0", "x₀ ≤ 3"},
        {"2 * x + 1 = 15", "7"},
        {"x > 4 ∧ x < 6", "5"},
        {"2 * x = 7", "impossible"},
        {"x < 5 ∨ x > 2", "true"},
    };
    g_autoptr(Stage) stage = stage_new(z_read(CELL));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        CU_ASSERT_STRING_EQUAL(narrowed(stage, cases[i][0]), cases[i][1]);
    }
}

TEST(numbers_past_a_machine_word_are_not_cut_short)
{
    g_autoptr(Stage) stage = stage_new(z_read(CELL));
    const Term *far = z_term(stage->z, "x > 18446744073709551616 ∧ 4611686018427387904 * x > 4");
    const Path *path = path_require(stage->walker, initial_path(stage), far);
    REQUIRE(path);
    path = path_require(stage->walker, path, z_term(stage->z, "x = 5"));
    CU_ASSERT_PTR_NULL(path);
}

/* Sets of the numbers from -REACH to REACH, as bits. */
enum { REACH = 20, WIDTH = 2 * REACH + 1 };
#define EVERYTHING ((UINT64_C(1) << WIDTH) - 1)

static uint64_t random_condition(GRand *random, unsigned depth, GString *text)
{
    int kind = g_rand_int_range(random, 0, depth > 0 ? 7 : 4);
    if (kind >= 4) {
        g_string_append(text, kind == 6 ? "¬ (" : "(");
        uint64_t left = random_condition(random, depth - 1, text);
        g_string_append(text, kind == 4 ? " ∨ " : " ∧ ");
        uint64_t right = random_condition(random, depth - 1, text);
        g_string_append_c(text, ')');
        return kind == 4 ? left | right : kind == 5 ? left & right : EVERYTHING & ~(left & right);
    }
    int slope = g_rand_int_range(random, -3, 4);
    int bound = g_rand_int_range(random, -12, 13);
    static const char *const relations[] = {"<", "≥", "≠", "∈ -4 .."};
    g_string_append_printf(text, "(%d) * x %s (%d)", slope, relations[kind], bound);
    uint64_t members = 0;
    for (int x = -REACH; x <= REACH; x++) {
        int y = slope * x;
        bool truths[] = {y < bound, y >= bound, y != bound, -4 <= y && y <= bound};
        members |= (uint64_t)truths[kind] << (x + REACH);
    }
    return members;
}

static uint64_t members_of(Stage *stage, const Path *path)
{
    Kernel *kernel = stage->z->kernel;
    uint64_t members = 0;
    for (int x = -REACH; path && x <= REACH; x++) {
        const Term *number = term_integer(kernel, x);
        g_auto(Situation) situation = situation_open(kernel, NULL, (Axioms){0}, &stage->budget);
        situation_set_all(&situation, (Values){path->unknowns, TERMS(number)});
        bool holds =
            situation_affirms(&situation, term_join(kernel, TERM_AND, path->constraints)) &&
            situation_value(&situation, trace_end(path->trace).values.items[0]) == number;
        members |= (uint64_t)holds << (x + REACH);
    }
    return members;
}

TEST(narrowing_keeps_exactly_the_solutions)
{
    g_autoptr(Stage) stage = stage_new(z_read(CELL));
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < 60; round++) {
        const Path *path = initial_path(stage);
        uint64_t expected = EVERYTHING;
        for (int i = 0; path && i < 3; i++) {
            g_autoptr(GString) text = g_string_new(NULL);
            expected &= random_condition(random, 2, text);
            path = path_require(stage->walker, path, z_term(stage->z, text->str));
            CU_ASSERT_EQUAL(members_of(stage, path), expected);
        }
    }
}

/* A counter that rises by `least` to `most` while it is below `limit`, and otherwise falls. */
typedef struct {
    int least;
    int most;
    int limit;
    int fall;
} Counter;

/* The fewest steps, up to `depth`, from `x` to `target`; or more than `depth`. */
static int distance(Counter counter, int x, int target, int depth)
{
    int best = x == target ? 0 : depth + 1;
    for (int n = counter.least; depth > 0 && n <= counter.most; n++) {
        int next = x < counter.limit ? x + n : x - counter.fall;
        int further = 1 + distance(counter, next, target, depth - 1);
        best = MIN(best, further);
    }
    return best;
}

TEST(the_search_finds_a_shortest_run_exactly_where_there_is_one)
{
    enum { DEPTH = 3 };
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    int found = 0;
    for (int round = 0; round < 3; round++) {
        int least = g_rand_int_range(random, 3, 6);
        Counter counter = {least, least + 1, g_rand_int_range(random, 4, 9),
                           g_rand_int_range(random, 1, 9)};
        g_autofree char *text = g_strdup_printf(
            "\\begin{zed} Cell \\defs [ x : \\num ] \\also Init \\defs [ Cell' | x' = 0 ] \\also "
            "Move \\defs [ \\Delta Cell; n? : %d \\upto %d | x < %d \\land x' = x + n? \\lor "
            "x \\geq %d \\land x' = x - %d ] \\end{zed}",
            counter.least, counter.most, counter.limit, counter.limit, counter.fall);
        g_autoptr(Stage) stage = stage_new(z_read(text));
        for (int target = 1; target < 14; target += 2) {
            g_autofree char *goal = g_strdup_printf("x = %d", target);
            Behaviour last = behaviour_new(&stage->prover, stage->machine->operations[1], "last",
                                           z_term(stage->z, goal));
            Behaviours steps = {(const Behaviour *)stage->behaviours->data, stage->behaviours->len};
            Pursuit pursuit =
                path_search(stage->walker, (Quarry){initial_path(stage), steps, &last, DEPTH});
            int expected = distance(counter, 0, target, DEPTH);
            REQUIRE((pursuit.prospect == PROSPECT_POSSIBLE) == (expected <= DEPTH));
            if (expected <= DEPTH) {
                found++;
                CU_ASSERT_EQUAL(pursuit.trace.count, (size_t)expected + 2);
                TraceCheck check = trace_check(stage->z->kernel, pursuit.trace, &stage->budget);
                CU_ASSERT_EQUAL(check.confirmation, CONFIRMATION_GIVEN);
            }
        }
    }
    CU_ASSERT(found > 5 && found < 21);
}

static const char PURSE[] =
    "MACHINE M VARIABLES pin, open, balance "
    "INVARIANT pin : -1..9999 & open : BOOL & balance : 0..1000 "
    "INITIALISATION pin, open, balance := -1, FALSE, 0 OPERATIONS "
    "issue(p) = PRE p : 0..9999 & pin = -1 THEN pin := p END; "
    "verify(p) = PRE p : 0..9999 THEN IF p = pin THEN open := TRUE ELSE open := FALSE END END; "
    "credit(n) = PRE n : 1..100 & open = TRUE & balance + n <= 1000 THEN balance := balance + n "
    "END;"
    "debit(n) = PRE n : 1..100 & n <= balance THEN balance := balance - n END END";

/* The path that takes the first behaviour of each of these operations that is possible. */
static const Path *path_through(Stage *stage, const char *operations)
{
    const Path *path = initial_path(stage);
    g_auto(GStrv) names = g_strsplit(operations, " ", -1);
    for (char **name = names; *name; name++) {
        const Path *next = NULL;
        for (guint i = 0; !next && i < stage->behaviours->len; i++) {
            const Behaviour *behaviour = &g_array_index(stage->behaviours, Behaviour, i);
            if (g_str_equal(behaviour->operation->name, *name)) {
                next = path_extend(stage->walker, path, behaviour, NULL);
            }
        }
        REQUIRE(next);
        path = next;
    }
    return path;
}

static const Outlook *outlook_through(Stage *stage, const char *operations)
{
    const Outlook *outlook = path_outlook(stage->walker, path_through(stage, operations));
    REQUIRE(outlook);
    return outlook;
}

TEST(an_outlook_forgets_how_a_state_was_reached)
{
    g_autoptr(Stage) stage = stage_new(z_read_b(PURSE));
    const Outlook *once = outlook_through(stage, "issue verify credit");
    const Outlook *twice = outlook_through(stage, "issue verify credit credit");
    const Outlook *spent = outlook_through(stage, "issue verify credit credit debit");
    CU_ASSERT(once == outlook_through(stage, "issue verify verify credit"));
    CU_ASSERT(terms_have(twice->parts, z_term(stage->z, "balance : 2..200")));
    CU_ASSERT(terms_have(spent->parts, z_term(stage->z, "balance : 0..199")));
    CU_ASSERT(outlook_covers(stage->walker, spent, once));
    CU_ASSERT_FALSE(outlook_covers(stage->walker, spent, twice));
    CU_ASSERT_FALSE(outlook_covers(stage->walker, twice, once));
}

/* Each row has the coefficients of a, b and x, the number of a relation, and a bound. */
static bool has_solution(int rows[3][5], bool is_choice, int x)
{
    enum { SIDE = 7 };
    for (int point = 0; point < SIDE * SIDE; point++) {
        bool holds[3];
        for (size_t i = 0; i < 3; i++) {
            const int *row = rows[i];
            int y = row[0] * (point / SIDE) + row[1] * (point % SIDE) + row[2] * x - row[4];
            holds[i] = (bool[]){y <= 0, y >= 0, y != 0, y == 0, y < 0}[row[3]];
        }
        if (holds[0] && (is_choice ? holds[1] || holds[2] : holds[1] && holds[2])) {
            return true;
        }
    }
    return false;
}

static bool has_state(Stage *stage, const Outlook *outlook, int x)
{
    g_autofree char *equation = g_strdup_printf("x = (%d)", x);
    const Path *path =
        outlook ? path_require(stage->walker, outlook->path, z_term(stage->z, equation)) : NULL;
    return path_prospect(stage->walker, path) == PROSPECT_POSSIBLE;
}

TEST(an_outlook_has_exactly_the_states_of_its_path)
{
    g_autoptr(Stage) stage = stage_new(z_read(CELL));
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    static const char *const relations[] = {"≤", "≥", "≠", "=", "<"};
    for (int round = 0; round < 30; round++) {
        g_autoptr(GString) text = g_string_new("∃ a, b : 0 .. 6 • x ∈ -9 .. 9");
        bool is_choice = round % 2;
        const char *const joints[] = {"∧", "∧ (", is_choice ? "∨" : "∧"};
        int terms[3][5];
        for (size_t i = 0; i < G_N_ELEMENTS(terms); i++) {
            int *row = terms[i];
            for (int j = 0; j < 3; j++) {
                row[j] = g_rand_int_range(random, -2, 3);
            }
            row[3] = g_rand_int_range(random, 0, G_N_ELEMENTS(relations));
            row[4] = g_rand_int_range(random, -5, 6);
            g_string_append_printf(text, " %s (%d) * a + (%d) * b + (%d) * x %s (%d)", joints[i],
                                   row[0], row[1], row[2], relations[row[3]], row[4]);
        }
        g_string_append_c(text, ')');
        const Path *path =
            path_require(stage->walker, initial_path(stage), z_term(stage->z, text->str));
        const Outlook *outlook = path_outlook(stage->walker, path);
        for (int x = -10; x <= 10; x++) {
            CU_ASSERT_EQUAL(has_state(stage, outlook, x),
                            ABS(x) <= 9 && has_solution(terms, is_choice, x));
        }
    }
}

TEST(the_search_guesses_a_pin_and_builds_up_a_balance)
{
    g_autoptr(Stage) stage = stage_new(z_read_b(PURSE));
    Behaviour last = behaviour_new(&stage->prover, stage->machine->operations[4], "last",
                                   z_term(stage->z, "balance = 987 & pin = 4711"));
    Behaviours steps = {(const Behaviour *)stage->behaviours->data, stage->behaviours->len};
    Pursuit pursuit = path_search(stage->walker, (Quarry){initial_path(stage), steps, &last, 20});
    REQUIRE(pursuit.prospect == PROSPECT_POSSIBLE);
    CU_ASSERT_EQUAL(pursuit.trace.count, 1 + 2 + 10 + 1);
    CU_ASSERT_EQUAL(trace_check(stage->z->kernel, pursuit.trace, &stage->budget).confirmation,
                    CONFIRMATION_GIVEN);
}

/* Its branches differ only in arithmetic, and the last is reached by denying a disjunction. */
static const char TANK[] =
    "MACHINE M SETS WAY = {fill, drain} VARIABLES level, busy "
    "INVARIANT level : 0..50 & busy : BOOL INITIALISATION level, busy := 0, FALSE OPERATIONS "
    "move(way, n) = PRE way : WAY & n : -99..99 THEN busy := TRUE || "
    "IF n < 0 THEN skip ELSIF way = fill THEN "
    "IF n > 20 or level + n > 50 THEN skip ELSE level := level + n END "
    "ELSIF n > 7 or n > level THEN skip ELSE level := level - n END END END";

TEST(the_search_ends_once_the_states_repeat)
{
    g_autoptr(Stage) stage = stage_new(z_read_b(TANK));
    Behaviours steps = {(const Behaviour *)stage->behaviours->data, stage->behaviours->len};
    for (size_t i = 0; i < steps.count; i++) {
        CU_ASSERT(steps.items[i].state[0] && steps.items[i].state[1]);
    }
    static const char *const targets[] = {"level = 50", "level = 51"};
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        Behaviour last = behaviour_new(&stage->prover, stage->machine->operations[1], "last",
                                       z_term(stage->z, targets[i]));
        Pursuit pursuit =
            path_search(stage->walker, (Quarry){initial_path(stage), steps, &last, 9});
        CU_ASSERT_EQUAL(pursuit.prospect, i == 0 ? PROSPECT_POSSIBLE : PROSPECT_IMPOSSIBLE);
    }
}
