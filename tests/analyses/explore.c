#include "analyses/explore.h"
#include "analyses/runnable.h"
#include "tests/support/test.h"
#include "tests/support/z.h"

enum { SIDE = 7, MOVES = 4, MACHINES = 25, WORKSHOPS = 12, UNSEEN = -1 };

/* Where x + y ≤ limit, it takes (x, y) to (a x + b, y + c x + d), modulo SIDE. */
typedef struct {
    int limit, a, b, c, d;
} Move;

typedef struct {
    Move moves[MOVES];
    int bad_x, bad_y; /* the one state that breaks the invariant */
} Game;

typedef struct {
    uint64_t states, transitions;
    int depth, violation, deadlock;
} Answer;

static Game random_game(GRand *random)
{
    Game game = {.bad_x = g_rand_int_range(random, 0, SIDE)};
    game.bad_y = g_rand_int_range(random, 1, SIDE);
    for (size_t i = 0; i < MOVES; i++) {
        int numbers[4];
        for (size_t j = 0; j < G_N_ELEMENTS(numbers); j++) {
            numbers[j] = g_rand_int_range(random, 0, SIDE);
        }
        game.moves[i] = (Move){g_rand_int_range(random, 0, 2 * SIDE), numbers[0], numbers[1],
                               numbers[2], numbers[3]};
    }
    return game;
}

static Answer play(const Game *game)
{
    Answer answer = {.states = 1, .violation = UNSEEN, .deadlock = UNSEEN};
    int depths[SIDE * SIDE];
    memset(depths, UNSEEN, sizeof depths);
    int queue[SIDE * SIDE] = {0};
    depths[0] = 0;
    for (size_t next = 0; next < answer.states; next++) {
        int x = queue[next] / SIDE;
        int y = queue[next] % SIDE;
        uint64_t earlier = answer.transitions;
        answer.depth = depths[queue[next]];
        for (const Move *move = game->moves; move < game->moves + MOVES; move++) {
            int after = (move->a * x + move->b) % SIDE * SIDE + (y + move->c * x + move->d) % SIDE;
            answer.transitions += x + y <= move->limit;
            if (x + y <= move->limit && depths[after] == UNSEEN) {
                depths[after] = answer.depth + 1;
                queue[answer.states++] = after;
            }
        }
        if (answer.transitions == earlier && answer.deadlock == UNSEEN) {
            answer.deadlock = answer.depth;
        }
    }
    answer.violation = depths[game->bad_x * SIDE + game->bad_y];
    return answer;
}

static Z *game_in_b(const Game *game)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "MACHINE M VARIABLES x, y INVARIANT x : NATURAL & y : NATURAL & "
                    "(x, y) /= (%d, %d) INITIALISATION x, y := 0, 0 OPERATIONS ",
                    game->bad_x, game->bad_y);
    for (size_t i = 0; i < MOVES; i++) {
        Move move = game->moves[i];
        g_string_append_printf(text,
                               "op%zu = SELECT x + y <= %d THEN x := (%d * x + %d) mod %d || "
                               "y := (y + %d * x + %d) mod %d END%s",
                               i, move.limit, move.a, move.b, SIDE, move.c, move.d, SIDE,
                               i + 1 < MOVES ? "; " : " END");
    }
    return z_read_b(text->str);
}

static Z *game_in_z(const Game *game)
{
    g_autoptr(GString) text = g_string_new("\\begin{zed} S ≙ [ x, y : ℕ ] \\also "
                                           "Init ≙ [ S' | x' = y' = 0 ]");
    for (size_t i = 0; i < MOVES; i++) {
        Move move = game->moves[i];
        g_string_append_printf(text,
                               " \\also Op%zu ≙ [ ΔS | x + y ≤ %d ∧ x' = (%d * x + %d) \\mod %d ∧ "
                               "y' = (y + %d * x + %d) \\mod %d ]",
                               i, move.limit, move.a, move.b, SIDE, move.c, move.d, SIDE);
    }
    return z_read(g_string_append(text, "\\end{zed}")->str);
}

static const Machine *machine_of(Z *z)
{
    Machines machines = machines_recognise(z->kernel, z->specification, (Roles){0}, z->diagnostics);
    const Machine *machine =
        runnable_machine(z->kernel, z->specification, machines, (Names){0}, z->diagnostics);
    REQUIRE(machine);
    return machine;
}

static bool is_found_at(const Discovery *discovery, int depth)
{
    if (depth == UNSEEN) {
        return !discovery->found;
    }
    return discovery->found && discovery->trace.count == (size_t)depth + 1 &&
           discovery->check.confirmation == CONFIRMATION_GIVEN &&
           discovery->claim == CONFIRMATION_GIVEN;
}

static void compare(Z *z, const char *invariant, Answer answer)
{
    Expedition expedition = {.machine = machine_of(z), .keeps_going = true};
    if (invariant) {
        z_variable(z, "x", "ℤ");
        z_variable(z, "y", "ℤ");
        expedition.invariant = z_term(z, invariant);
    }
    Exploration found = explore(z->kernel, &expedition);
    CU_ASSERT(found.complete);
    CU_ASSERT_EQUAL(found.census.states, answer.states);
    CU_ASSERT_EQUAL(found.census.transitions, answer.transitions);
    CU_ASSERT_EQUAL((int)found.depth, answer.depth);
    CU_ASSERT(is_found_at(&found.violation, answer.violation));
    CU_ASSERT(is_found_at(&found.deadlock, answer.deadlock));
    z_free(z);
}

TEST(exploration_agrees_with_a_direct_search_in_both_notations)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    unsigned violations = 0;
    unsigned deadlocks = 0;
    for (size_t i = 0; i < MACHINES; i++) {
        Game game = random_game(random);
        Answer answer = play(&game);
        g_autofree char *invariant = g_strdup_printf("(x, y) ≠ (%d, %d)", game.bad_x, game.bad_y);
        compare(game_in_b(&game), NULL, answer);
        compare(game_in_z(&game), invariant, answer);
        violations += answer.violation != UNSEEN;
        deadlocks += answer.deadlock != UNSEEN;
    }
    CU_ASSERT(violations > 0 && violations < MACHINES && deadlocks > 0 && deadlocks < MACHINES);
}

/* Its states have numbers, bits, pairs and pooled values, and some constants. What it may meet, at
 * a random depth, is a broken invariant or assertion, a fault, an undefined step, a cut and a
 * deadlock. */
static Z *random_workshop(GRand *random)
{
    int at[6];
    for (size_t i = 0; i < G_N_ELEMENTS(at); i++) {
        at[i] = g_rand_int_range(random, 2, 9);
    }
    g_autofree char *text = g_strdup_printf(
        "MACHINE M CONSTANTS c PROPERTIES c : 1..2 VARIABLES n, s, f, d "
        "INVARIANT n : NATURAL & s <: 1..3 & f : 1..2 +-> INTEGER & d : POW(seq(1..2)) & "
        "(n /= %d or card(s) /= 2) ASSERTIONS n /= %d or f = {} "
        "INITIALISATION n, s, f, d := 0, {}, {}, {} OPERATIONS "
        "tick = SELECT n < 4 THEN n := n + 1 END; "
        "add(x) = SELECT x : 1..3 & x /: s & n < %d THEN s := s \\/ {x} END; "
        "put(x) = SELECT x : s & x < 3 & x /: dom(f) THEN f(x) := (n mod 2) * -1000000007 END; "
        "stow = SELECT n = 3 & d = {} THEN d := {[c], [card(s) mod 2 + 1, c]} END; "
        "check = SELECT n = 1 THEN ASSERT card(s) + card(f) /= %d THEN skip END END; "
        "look = SELECT n = %d & f(1) = 0 THEN skip END; "
        "r <-- pick = SELECT n = %d & s = {3} THEN r :: NATURAL END END",
        at[0], at[1], at[2], at[3], at[4], at[5]);
    return z_read_b(text);
}

static void write_terms(GString *text, Terms terms)
{
    for (size_t i = 0; i < terms.count; i++) {
        g_string_append_printf(text, " %p", (const void *)terms.items[i]);
    }
}

static void write_step(GString *text, TraceStep step)
{
    g_string_append_printf(text, "\n%p", (const void *)step.operation);
    write_terms(text, step.inputs);
    write_terms(text, step.outputs);
    write_terms(text, step.state);
}

/* Equal terms of one store have one address. */
static char *account_of(const Exploration *found, const Machine *machine)
{
    GString *text = g_string_new(NULL);
    Census census = found->census;
    g_string_printf(text, "%lu %lu %lu %zu %u %d %d %d", census.states, census.transitions,
                    census.expanded, census.bytes, found->depth, found->complete, found->limit,
                    found->target_is_open);
    for (size_t i = 0; i < machine->operation_count; i++) {
        g_string_append_printf(text, " %lu", found->firings[i]);
    }
    for (size_t i = 0; i < found->remarks.count; i++) {
        write_terms(text, TERMS(found->remarks.items[i].term));
    }
    const Discovery *const discoveries[] = {&found->violation, &found->undefined, &found->assertion,
                                            &found->deadlock, &found->target};
    for (size_t i = 0; i < G_N_ELEMENTS(discoveries); i++) {
        const Discovery *discovery = discoveries[i];
        g_string_append_printf(text, "\n%d %u", discovery->found, discovery->depth);
        write_terms(text, TERMS(discovery->culprit));
        write_terms(text, discovery->inputs);
        for (size_t j = 0; j < discovery->trace.count; j++) {
            write_step(text, discovery->trace.steps[j]);
        }
    }
    for (size_t i = 0; i < found->graph.states.count; i++) {
        write_terms(text, found->graph.states.items[i].state);
    }
    return g_string_free(text, FALSE);
}

TEST(several_threads_find_exactly_what_one_finds)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    uint64_t shared = 0;
    uint64_t expanded = 0;
    unsigned limits = 0;
    unsigned findings = 0;
    for (unsigned i = 0; i < WORKSHOPS; i++) {
        Z *z = random_workshop(random);
        const Machine *machine = machine_of(z);
        const Term *goal = term_integer(z->kernel, g_rand_int_range(random, 3, 7));
        Expedition expedition = {
            .machine = machine,
            .target = term_equation(z->kernel, machine->state.variables.items[0], goal),
            .keeps_going = i % 3 != 0,
            .graph_limit = UINT64_MAX,
            .max_states = i % 4 == 1 ? (uint64_t)g_rand_int_range(random, 20, 200) : 0,
            .max_bytes = i % 4 == 2 ? (size_t)g_rand_int_range(random, 6000, 8000) : 0,
        };
        Exploration alone = explore(z->kernel, &expedition);
        expedition.threads = 2 + i % 2;
        expedition.is_eager = true;
        Exploration together = explore(z->kernel, &expedition);
        g_autofree char *expected = account_of(&alone, machine);
        g_autofree char *actual = account_of(&together, machine);
        CU_ASSERT_STRING_EQUAL(actual, expected);
        shared += together.shared;
        expanded += together.census.expanded;
        limits |= 1U << alone.limit;
        findings |= (unsigned)(alone.violation.found | alone.undefined.found << 1 |
                               alone.assertion.found << 2 | alone.deadlock.found << 3 |
                               alone.target.found << 4 | (alone.remarks.count > 0) << 5);
        z_free(z);
    }
    CU_ASSERT(2 * shared > expanded);
    CU_ASSERT_EQUAL(limits, 1 << LIMIT_NONE | 1 << LIMIT_STATES | 1 << LIMIT_MEMORY);
    CU_ASSERT_EQUAL(findings, (1 << 6) - 1);
}

static void let_time_pass(void *context, Census census G_GNUC_UNUSED)
{
    Budget *budget = context;
    budget->deadline = budget->safe_until = 1;
}

TEST(a_deadline_is_seen_within_a_state_and_does_not_hide_a_full_store)
{
    Z *z = z_read_b("MACHINE M VARIABLES n INVARIANT n : NATURAL INITIALISATION n := 0 "
                    "OPERATIONS op(x) = PRE x : 1..5000 THEN n := x END END");
    Budget budget = budget_for_steps(UINT64_MAX);
    Expedition expedition = {
        .machine = machine_of(z),
        .max_states = 10,
        .budget = &budget,
        .progress = let_time_pass,
        .context = &budget,
    };
    Exploration found = explore(z->kernel, &expedition);
    CU_ASSERT(found.limit == LIMIT_STATES && found.halt == LIMIT_BUDGET);
    CU_ASSERT(found.census.transitions < 1000);
    z_free(z);
}

/* The one operation takes x from 0..7. Each further conjunct rules out a set, or divides by x - 5.
 */
static void check_choice(GRand *random)
{
    g_autoptr(GString) text = g_string_new("MACHINE M VARIABLES n INVARIANT n : 0..7 "
                                           "INITIALISATION n := 0 OPERATIONS op(x) = PRE x : 0..7");
    unsigned allowed = 0xff;
    bool is_undefined = false;
    for (int conjunct = 0; conjunct < 4; conjunct++) {
        int low = g_rand_int_range(random, -1, 7);
        int high = low + g_rand_int_range(random, 0, 4);
        bool is_inside = conjunct == 0 || g_rand_int_range(random, 0, 3) == 0;
        if (g_rand_int_range(random, 0, 4) == 0) {
            g_string_append(text, " & 0 / (x - 5) = 0");
            is_undefined |= allowed >> 5 & 1;
            allowed &= ~(1U << 5);
            continue;
        }
        g_string_append_printf(text, " & x /: %s(%d..%d)", is_inside ? "(0..7) - " : "", low, high);
        for (int x = 0; x < 8; x++) {
            allowed &= ~((unsigned)((low <= x && x <= high) != is_inside) << x);
        }
    }
    Z *z = z_read_b(g_string_append(text, " THEN skip END END")->str);
    Exploration found =
        explore(z->kernel, &(Expedition){.machine = machine_of(z), .keeps_going = true});
    CU_ASSERT_EQUAL(found.census.transitions, (unsigned)__builtin_popcount(allowed));
    CU_ASSERT_EQUAL(found.undefined.found, is_undefined);
    z_free(z);
}

TEST(sifting_a_domain_agrees_with_testing_each_value_from_left_to_right)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (size_t i = 0; i < MACHINES; i++) {
        check_choice(random);
    }
}

TEST(a_set_is_one_state_however_it_was_made)
{
    Z *z = z_read_b("MACHINE M VARIABLES r INVARIANT r <: (1..2) * {[1], [2]} INITIALISATION "
                    "r := {} OPERATIONS add(p) = PRE p : (1..2) * {[1], [2]} THEN r := r \\/ {p} "
                    "END END");
    Exploration found = explore(z->kernel, &(Expedition){.machine = machine_of(z)});
    CU_ASSERT(found.complete && found.census.states == 16 && found.census.transitions == 64);
    z_free(z);
}

/* A trace of a machine with one variable, whose steps after the first are by its one operation. */
static TraceCheck check_run(Z *z, Names inputs, Names states)
{
    const Machine *machine = machine_of(z);
    Trace trace = {.machine = machine};
    for (size_t i = 0; i < states.count; i++) {
        const Term **terms = kernel_allocate(z->kernel, 2, sizeof *terms);
        terms[0] = z_term(z, states.items[i]);
        terms[1] = i > 0 ? z_term(z, inputs.items[i - 1]) : NULL;
        TraceStep step = {machine->operations[i > 0], .inputs = {terms + 1, i > 0},
                          .state = {terms, 1}};
        trace = trace_extend(z->kernel, trace, step);
    }
    Budget budget = budget_for_steps(1000000);
    return trace_check(z->kernel, trace, &budget);
}

static bool is_refused_at(TraceCheck check, size_t step)
{
    return check.confirmation == CONFIRMATION_REFUSED && check.step == step;
}

/* Each machine starts at 0, and adds an input from 1 to 3. */
static void check_runs(Z *z)
{
    CU_ASSERT_EQUAL(check_run(z, NAMES("3", "1"), NAMES("0", "3", "4")).confirmation,
                    CONFIRMATION_GIVEN);
    CU_ASSERT(is_refused_at(check_run(z, NAMES("3", "1"), NAMES("1", "4", "5")), 0));
    CU_ASSERT(is_refused_at(check_run(z, NAMES("3", "1"), NAMES("0", "3", "5")), 2));
    CU_ASSERT(is_refused_at(check_run(z, NAMES("4", "1"), NAMES("0", "4", "5")), 1));
    z_free(z);
}

TEST(the_kernel_refuses_a_step_that_the_machine_does_not_allow)
{
    check_runs(z_read("\\begin{zed} S ≙ [ x : ℕ ] \\also Init ≙ [ S | x = 0 ] \\also "
                      "Add ≙ [ ΔS; n? : 1 .. 3 | x' = x + n? ] \\end{zed}"));
    check_runs(z_read_b("MACHINE M VARIABLES x INVARIANT x : NATURAL INITIALISATION x := 0 "
                        "OPERATIONS add(n) = PRE n : 1..3 THEN x := x + n END END"));
    check_runs(
        z_read_b("MACHINE M VARIABLES x INVARIANT x : NATURAL INITIALISATION x := 0 OPERATIONS "
                 "add(n) = PRE n : 1..3 THEN VAR left IN left := n; WHILE left > 0 DO "
                 "ANY part WHERE part : 1..left THEN x := x + part || left := left - part END "
                 "INVARIANT left >= 0 VARIANT left END END END END"));
}
