/* The search for preambles and postambles, against answers that are worked out by hand or in C. */
#include "analyses/scout.h"
#include "analyses/testgen/drafts/shorten.h"
#include "analyses/tracking.h"
#include "tests/support/proving.h"
#include "tests/support/test.h"

enum { STEPS = 500000000 };

typedef struct {
    Z *z;
    Prover prover;
    Budget budget;
    ScoutSetup setup;
    Scout *scout; /* NULL until it is needed, so that a test can change the setup */
} Field;

static Field *field_new(Z *z)
{
    Field *field = g_new0(Field, 1);
    field->z = z;
    field->budget = budget_for_steps(STEPS);
    field->prover = test_prover(z, "enumerate", &field->budget);
    const Machine *machine = test_machine(z);
    field->setup.machine = machine;
    test_declare(z, machine->state.variables);
    for (size_t i = 0; i < machine->operation_count; i++) {
        test_declare(z, machine->operations[i]->inputs);
    }
    return field;
}

static void field_free(Field *field)
{
    g_clear_pointer(&field->scout, scout_free);
    test_prover_close(&field->prover);
    z_free(field->z);
    g_free(field);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Field, field_free)

static Scout *scout_of(Field *field)
{
    if (!field->scout) {
        field->scout = scout_new(&field->prover, &field->setup, field->z->diagnostics);
    }
    REQUIRE(field->scout);
    return field->scout;
}

static void check_run(Field *field, Trace trace)
{
    CU_ASSERT_EQUAL(trace_check(field->z->kernel, trace, &field->budget).confirmation,
                    CONFIRMATION_GIVEN);
}

static bool ends_in(Field *field, Trace trace, const char *predicate)
{
    g_auto(Situation) situation = trace_situation(field->z->kernel, trace, &field->budget);
    return situation_affirms(&situation, z_term(field->z, predicate));
}

/* The kernel confirms each run, and that its last step is the objective's. */
static void check_arrival(Field *field, Objective objective, Arrival arrival)
{
    if (arrival.kind == ARRIVAL_UNREACHABLE) {
        size_t inductive = arrival.strengthening ? field->setup.machine->operation_count : 0;
        REQUIRE(arrival.proofs.count == 1 + inductive);
        for (size_t i = 0; i < arrival.proofs.count; i++) {
            CU_ASSERT_EQUAL(arrival.proofs.items[i].attempt.verdict->kind, VERDICT_PROVED);
        }
    } else if (arrival.kind == ARRIVAL_REACHED) {
        Trace before = arrival.trace;
        check_run(field, before);
        TraceStep last = before.steps[--before.count];
        CU_ASSERT_PTR_EQUAL(last.operation, objective.operation);
        g_auto(Situation) situation = trace_situation(field->z->kernel, before, &field->budget);
        situation_set_all(&situation, (Values){last.operation->inputs, last.inputs});
        CU_ASSERT(situation_affirms(&situation, objective.formula));
        CU_ASSERT(!objective.wish || situation_affirms(&situation, objective.wish));
    }
}

/* By the machine's last operation. */
static Objective objective_of(Field *field, const char *predicate)
{
    const Machine *machine = field->setup.machine;
    return (Objective){machine->operations[machine->operation_count - 1],
                       .formula = z_term(field->z, predicate)};
}

static Arrival reach(Field *field, const char *predicate)
{
    Objective objective = objective_of(field, predicate);
    Arrival arrival;
    scout_reach(scout_of(field), &objective, 1, &arrival);
    check_arrival(field, objective, arrival);
    return arrival;
}

static size_t preamble_length(Arrival arrival)
{
    REQUIRE(arrival.kind == ARRIVAL_REACHED);
    return arrival.trace.count - 2;
}

static const char PURSE[] =
    "MACHINE M VARIABLES pin, open, balance "
    "INVARIANT pin : -1..9999 & open : BOOL & balance : 0..5000 "
    "INITIALISATION pin, open, balance := -1, FALSE, 0 OPERATIONS "
    "issue(p) = PRE p : 0..9999 & pin = -1 THEN pin := p END; "
    "verify(q) = PRE q : 0..9999 THEN open := bool(q = pin) END; "
    "credit(n) = PRE n : 1..400 & open = TRUE & balance + n <= 5000 THEN balance := balance + n "
    "END; debit(m) = PRE m : 1..400 & m <= balance THEN balance := balance - m END END";

TEST(a_preamble_guesses_a_pin_and_builds_up_a_balance)
{
    g_autoptr(Field) field = field_new(z_read_b(PURSE));
    CU_ASSERT(preamble_length(reach(field, "balance = 4787 & pin = 4711 & m = 399")) <= 16);
}

TEST(values_that_no_predicate_names_are_solved_for)
{
    g_autoptr(Field) field = field_new(z_read_b(PURSE));
    CU_ASSERT_EQUAL(preamble_length(reach(field, "pin = 3 * balance + 5000 & balance > 1000")), 5);
}

TEST(free_inputs_differ_from_what_the_state_holds)
{
    g_autoptr(Field) field = field_new(z_read_b(PURSE));
    Trace trace = reach(field, "m > 0").trace;
    trace.count--;
    CU_ASSERT(ends_in(field, trace, "pin > 1 & balance > 1 & pin /= balance"));
}

TEST(an_unknown_target_names_the_bound)
{
    g_autoptr(Field) field = field_new(z_read_b(PURSE));
    field->setup.depth = 4;
    CU_ASSERT_EQUAL(preamble_length(reach(field, "balance = 800")), 4);
    Arrival far = reach(field, "balance = 801");
    CU_ASSERT(far.kind == ARRIVAL_UNKNOWN && far.obstacle == OBSTACLE_DEPTH && far.depth == 4);
}

TEST(a_stage_with_no_time_is_reported_however_much_the_whole_search_has)
{
    g_autoptr(Field) field = field_new(z_read_b(PURSE));
    field->setup.seconds = G_MINDOUBLE;
    Arrival arrival = reach(field, "balance = 800");
    CU_ASSERT(arrival.kind == ARRIVAL_UNKNOWN && arrival.obstacle == OBSTACLE_TIME);
}

TEST(nothing_is_foreseen_past_the_deadline)
{
    g_autoptr(Field) field = field_new(z_read_b(PURSE));
    Trace trace = reach(field, "balance = 800").trace;
    CU_ASSERT_EQUAL(trace_foresee(&field->prover, trace, true)[1].admission, ADMISSION_CERTAIN);
    field->budget = budget_for_seconds(0);
    CU_ASSERT_EQUAL(trace_foresee(&field->prover, trace, true)[1].admission, ADMISSION_UNSETTLED);
}

TEST(a_preamble_keeps_only_the_calls_that_its_body_needs)
{
    g_autoptr(Field) field = field_new(z_read_b(PURSE));
    Trace trace = reach(field, "balance = 2000 & m = 400").trace;
    g_autoptr(Simulator) simulator = simulator_new(field->z->kernel, trace.machine, trace.fixings);
    g_autoptr(Draft) draft = draft_from_trace(simulator, trace, NULL);
    draft_shorten(simulator, draft, z_term(field->z, "balance >= 800"));
    REQUIRE(draft_to_trace(simulator, draft, &trace));
    check_run(field, trace);
    CU_ASSERT_EQUAL(draft->body, 5); /* after issue, verify and two credits */
}

TEST(a_helper_is_a_place_to_search_from)
{
    g_autoptr(Field) field = field_new(z_read_b(PURSE));
    Trace helper = reach(field, "balance = 2000").trace;
    g_clear_pointer(&field->scout, scout_free);
    helper.count--;
    field->setup = (ScoutSetup){helper.machine, .helpers = &helper, .helper_count = 1, .depth = 1};
    CU_ASSERT_EQUAL(preamble_length(reach(field, "balance = 2400")), helper.count);
}

TEST(a_start_keeps_the_initial_values_that_it_allows)
{
    g_autoptr(Field) field = field_new(z_read_b(PURSE));
    field->setup.start = z_term(field->z, "balance = 4000 & pin > 1233");
    Trace trace = reach(field, "balance = 3000").trace;
    CU_ASSERT(scout_return(field->scout, &trace));
    check_run(field, trace);
    CU_ASSERT(ends_in(field, trace, "balance = 4000 & pin = 1234 & open = FALSE"));
    CU_ASSERT_EQUAL(reach(field, "pin = 0").kind, ARRIVAL_UNREACHABLE);
}

TEST(a_start_against_the_invariant_is_an_error)
{
    g_autoptr(Field) field = field_new(z_read_b(PURSE));
    field->setup.start = z_term(field->z, "balance = 5001");
    CU_ASSERT_PTR_NULL(scout_new(&field->prover, &field->setup, field->z->diagnostics));
    CU_ASSERT_EQUAL(diagnostics_error_count(field->z->diagnostics), 1);
}

TEST(there_is_no_postamble_once_a_variable_has_left_for_good)
{
    g_autoptr(Field) field = field_new(z_read_b(PURSE));
    Trace trace = reach(field, "m = 5").trace;
    size_t count = trace.count;
    CU_ASSERT_FALSE(scout_return(field->scout, &trace));
    CU_ASSERT_EQUAL(trace.count, count);
}

static const char QUEUE[] =
    "MACHINE M SETS ITEM CONSTANTS room PROPERTIES room = 9 VARIABLES queue, served "
    "INVARIANT queue : iseq(ITEM) & size(queue) <= room & served : 0..40 "
    "INITIALISATION queue, served := [], 0 OPERATIONS "
    "get = PRE queue /= [] THEN queue, served := tail(queue), (served + 1) mod 41 END; "
    "put(x) = PRE x : ITEM - ran(queue) THEN IF size(queue) < room THEN queue := queue <- x END "
    "END END";

TEST(a_queue_is_filled_and_emptied_again)
{
    g_autoptr(Field) field = field_new(z_read_b(QUEUE));
    CU_ASSERT_EQUAL(preamble_length(reach(field, "size(queue) = room")), 9);
    Arrival late = reach(field, "size(queue) = room & served = 38");
    CU_ASSERT_EQUAL(preamble_length(late), 9 + 2 * 38);
    CU_ASSERT(scout_return(field->scout, &late.trace));
    check_run(field, late.trace);
    CU_ASSERT(ends_in(field, late.trace, "queue = [] & served = 0"));
}

TEST(what_the_sizes_rule_out_is_not_called_unreachable)
{
    g_autoptr(Field) field = field_new(z_read_b(QUEUE));
    field->setup.set_size = 2;
    Arrival arrival = reach(field, "size(queue) = 3");
    CU_ASSERT(arrival.kind == ARRIVAL_UNKNOWN && arrival.obstacle == OBSTACLE_PROOF);
    Arrival beyond = reach(field, "size(queue) = 10");
    CU_ASSERT(beyond.kind == ARRIVAL_UNREACHABLE && !beyond.strengthening);
}

static const char BANK[] =
    "\\begin{zed} [ACCOUNT] \\end{zed} \\begin{axdef} limit : \\nat \\where limit = 3000 "
    "\\end{axdef} \\begin{zed} Bank \\defs [ held : ACCOUNT \\pfun 0 \\upto limit ] \\also "
    "Init \\defs [ Bank' | held' = \\emptyset ] \\also "
    "Open \\defs [ \\Delta Bank; a? : ACCOUNT | a? \\notin \\dom held \\land "
    "held' = held \\cup \\{ a? \\mapsto 0 \\} ] \\also "
    "Pay \\defs [ \\Delta Bank; b? : ACCOUNT; n? : 1 \\upto 250 | b? \\in \\dom held \\land "
    "held' = held \\oplus \\{ b? \\mapsto held~b? + n? \\} ] \\end{zed}";

TEST(a_balance_is_built_up_inside_a_function)
{
    g_autoptr(Field) field = field_new(z_read(BANK));
    CU_ASSERT(preamble_length(reach(field, "held b? + n? = limit ∧ n? = 1 ∧ # held = 2")) < 20);
}

TEST(an_operation_with_a_loop_can_be_in_a_preamble)
{
    g_autoptr(Field) field = field_new(z_read_b(
        "MACHINE M VARIABLES x INVARIANT x : NATURAL INITIALISATION x := 0 OPERATIONS "
        "add(n) = PRE n : 0..5 THEN VAR i IN i := n; WHILE i > 0 DO x := x + i; i := i - 1 "
        "INVARIANT i : NATURAL VARIANT i END END END; look = skip END"));
    CU_ASSERT_EQUAL(preamble_length(reach(field, "x = 31")), 3);
}

TEST(a_choice_of_the_model_is_taken_only_where_nothing_else_will_do)
{
    g_autoptr(Field) field = field_new(
        z_read_b("MACHINE M VARIABLES x INVARIANT x : 0..9 INITIALISATION x := 0 OPERATIONS "
                 "jump = x :: 0..9; step = PRE x < 5 THEN x := x + 1 END; look = skip END"));
    CU_ASSERT_EQUAL(preamble_length(reach(field, "x = 8")), 1);
    CU_ASSERT_EQUAL(preamble_length(reach(field, "x = 4")), 4);
}

TEST(loose_constants_are_small_and_distinct)
{
    g_autoptr(Field) field = field_new(z_read_b(
        "MACHINE M CONSTANTS a, b PROPERTIES a : 0..9 & b : 0..9 VARIABLES x INVARIANT x : 0..a "
        "INITIALISATION x := 0 OPERATIONS look = PRE x < b THEN skip END END"));
    CU_ASSERT(ends_in(field, reach(field, "x = 0").trace, "{a, b} = {3, 4}"));
}

TEST(a_stronger_invariant_is_found_and_proved)
{
    g_autoptr(Field) field = field_new(z_read_b(
        "MACHINE M VARIABLES sent, got, way INVARIANT sent : NATURAL & got : NATURAL & way : BOOL "
        "INITIALISATION sent, got, way := 0, 0, FALSE OPERATIONS "
        "send = sent, way := sent + 2, TRUE; "
        "take = PRE got < sent THEN got := got + 2 END; look = skip END"));
    field->setup.depth = 12;
    static const char *const claims[] = {"sent = 7", "got > sent", "way = FALSE & got > 0"};
    for (size_t i = 0; i < G_N_ELEMENTS(claims); i++) {
        Arrival arrival = reach(field, claims[i]);
        CU_ASSERT(arrival.kind == ARRIVAL_UNREACHABLE && arrival.strengthening);
    }
    CU_ASSERT_EQUAL(reach(field, "sent = 100").kind, ARRIVAL_UNKNOWN);
}

/* Machines with one number, and moves that are possible from `low` to `high`. */

enum { MOVES = 3, TOP = 2000, FAR = 1000 };

typedef struct {
    int low;
    int high;
    int least; /* of what it adds */
    int most;
} Jump;

static void find_distances(const Jump *moves, int *distances)
{
    int queue[TOP + 1] = {0};
    for (int x = 0; x <= TOP; x++) {
        distances[x] = x == 0 ? 0 : FAR;
    }
    for (int next = 0, count = 1; next < count; next++) {
        int x = queue[next];
        for (const Jump *move = moves; move < moves + MOVES; move++) {
            for (int y = MAX(x + move->least, 0);
                 move->low <= x && x <= move->high && y <= MIN(x + move->most, TOP); y++) {
                if (distances[y] == FAR) {
                    distances[y] = distances[x] + 1;
                    queue[count++] = y;
                }
            }
        }
    }
}

/* At a scale of 1 each input has few values, and at 100 it has too many to try. */
static char *random_machine(GRand *random, int scale, Jump *moves)
{
    GString *text = g_string_new("MACHINE M VARIABLES x INVARIANT x : 0..2000 "
                                 "INITIALISATION x := 0 OPERATIONS ");
    for (int i = 0; i < MOVES; i++) {
        int low = i == 0 ? 0 : g_rand_int_range(random, 0, 8 * scale);
        int least = g_rand_int_range(random, i == 0 ? 2 * scale : -6 * scale, 6 * scale);
        moves[i] = (Jump){low, low + g_rand_int_range(random, 0, 8 * scale), least,
                          least + g_rand_int_range(random, scale / 2, 2 * scale)};
        g_string_append_printf(text,
                               "move%d(n) = PRE n : %d..%d & x : %d..%d & x + n : 0..2000 "
                               "THEN x := x + n END; ",
                               i, moves[i].least, moves[i].most, moves[i].low, moves[i].high);
    }
    return g_string_free(g_string_append(text, "look = skip END"), FALSE);
}

TEST(the_search_agrees_with_exhaustive_exploration)
{
    enum { ROUNDS = 6, GOALS = 6, DEPTH = 3 };
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    int counts[ARRIVAL_UNREACHABLE + 1] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        int scale = round % 3 == 0 ? 100 : 1;
        Jump moves[MOVES];
        g_autofree char *text = random_machine(random, scale, moves);
        int distances[TOP + 1];
        find_distances(moves, distances);
        g_autoptr(Field) field = field_new(z_read_b(text));
        field->setup.depth = DEPTH;
        int goals[GOALS];
        Objective objectives[GOALS];
        for (size_t i = 0; i < GOALS; i++) {
            goals[i] = g_rand_int_range(random, 0, 14 * scale);
            g_autofree char *predicate = g_strdup_printf("x = %d", goals[i]);
            objectives[i] = objective_of(field, predicate);
        }
        Arrival arrivals[GOALS];
        scout_reach(scout_of(field), objectives, GOALS, arrivals);
        for (size_t i = 0; i < GOALS; i++) {
            check_arrival(field, objectives[i], arrivals[i]);
            CU_ASSERT_EQUAL(arrivals[i].kind == ARRIVAL_REACHED, distances[goals[i]] <= DEPTH);
            CU_ASSERT(arrivals[i].kind != ARRIVAL_UNREACHABLE || distances[goals[i]] == FAR);
            counts[arrivals[i].kind]++;
        }
    }
    CU_ASSERT(counts[ARRIVAL_REACHED] > GOALS && counts[ARRIVAL_UNREACHABLE] > GOALS);
}
