#include "analyses/stepper.h"

#include "analyses/runnable.h"
#include "kernel/rules.h"
#include "tests/support/test.h"
#include "tests/support/z.h"

/* What a stepper has told, as text: "Op(inputs) outputs => state" for each transition, and
 * "KIND term" for each distinct incident. */
typedef struct {
    Z *z;
    const Machine *machine;
    Stepper *stepper;
    GPtrArray *lines;
    size_t transitions;
} Log;

static void append_values(const Log *log, GString *text, Terms variables, const Value *values)
{
    for (size_t i = 0; i < variables.count; i++) {
        const Term *term = value_term(log->z->kernel, values[i], variables.items[i]->type);
        g_string_append_printf(text, " %s", z_show(log->z, term));
    }
}

static bool log_transition(void *context, const Transition *transition)
{
    enum { MOST_LINES = 40 };
    Log *log = context;
    const Operation *operation = log->machine->operations[transition->operation];
    if (log->transitions++ < MOST_LINES) {
        GString *line = g_string_new(operation->initialises ? "" : operation->name);
        append_values(log, line, operation->inputs, transition->inputs);
        append_values(log, line, operation->outputs, transition->outputs);
        g_string_append(line, " >");
        append_values(log, line, log->machine->state.variables, transition->after.values);
        g_ptr_array_add(log->lines, g_strchug(g_string_free(line, FALSE)));
    }
    return true;
}

static bool log_incident(void *context, const Incident *incident)
{
    static const char *const kinds[] = {"undefined", "unset", "requirement", "invariant", "variant",
                                        "stranded",  "cut",   "undecided",   "bounded"};
    Log *log = context;
    bool has_term = incident->kind != INCIDENT_NO_AFTER_STATE;
    GString *line = g_string_new(kinds[incident->kind]);
    if (has_term) {
        g_string_append_printf(line, " %s", z_show(log->z, incident->term));
    } else {
        append_values(log, line, incident->operation->inputs, incident->inputs);
    }
    if (!g_ptr_array_find_with_equal_func(log->lines, line->str, g_str_equal, NULL)) {
        g_ptr_array_add(log->lines, g_strdup(line->str));
    }
    g_string_free(line, TRUE);
    return true;
}

static Listener listener_of(Log *log)
{
    return (Listener){log_transition, log_incident, log};
}

static void log_open(Log *log, Z *z, StepperSetup setup)
{
    const Machine *machine = specification_machine(z->specification);
    if (!machine) {
        Machines machines =
            machines_recognise(z->kernel, z->specification, (Roles){0}, z->diagnostics);
        machine =
            runnable_machine(z->kernel, z->specification, machines, (Names){0}, z->diagnostics);
    }
    REQUIRE(machine);
    *log = (Log){z, machine, .lines = g_ptr_array_new_with_free_func(g_free)};
    setup.variables = machine->state.variables;
    setup.operations = machine->operations;
    setup.operation_count = machine->operation_count;
    setup.set_size = 2;
    log->stepper = stepper_new(z->kernel, &setup, listener_of(log));
}

static void log_close(Log *log)
{
    stepper_free(log->stepper);
    g_ptr_array_unref(log->lines);
    z_free(log->z);
}

static int by_text(gconstpointer left, gconstpointer right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* Compares the lines, sorted and joined by " / ", with a pattern in which * stands for any text. */
static void expect_lines(Log *log, const char *subject, const char *expected)
{
    g_ptr_array_sort(log->lines, by_text);
    g_ptr_array_add(log->lines, NULL);
    g_autofree char *seen = g_strjoinv(" / ", (char **)log->lines->pdata);
    if (!g_pattern_match_simple(expected, seen)) {
        fprintf(stderr, "%s\n  expected '%s'\n  and not  '%s'\n", subject, expected, seen);
        CU_FAIL("the stepper tells what was expected");
    }
    g_ptr_array_set_size(log->lines, 0);
}

static void start_each_valuation(Log *log)
{
    for (size_t i = 0; i < stepper_valuation_count(log->stepper); i++) {
        CU_ASSERT(stepper_step(log->stepper, (State){i, NULL}, 0, NULL, listener_of(log)));
    }
}

static void initialise(Log *log, const char *clauses, StepperSetup setup)
{
    g_autofree char *text = g_strdup_printf("MACHINE M %s END", clauses);
    log_open(log, z_read_b(text), setup);
    start_each_valuation(log);
}

static void expect_start(const char *clauses, const char *expected)
{
    Log log;
    initialise(&log, clauses, (StepperSetup){0});
    expect_lines(&log, clauses, expected);
    log_close(&log);
}

/* For a substitution on the integers x and y, which start as 1 and 2. */
static void expect_outcomes(const char *substitution, const char *expected)
{
    g_autofree char *clauses = g_strdup_printf(
        "VARIABLES x, y INVARIANT x : INTEGER & y : INTEGER INITIALISATION x, y := 1, 2; %s",
        substitution);
    expect_start(clauses, expected);
}

/* That `properties` have that many solutions, and that all were found. */
static void expect_solutions(const char *constants, const char *properties, size_t count)
{
    g_autofree char *clauses = g_strdup_printf("CONSTANTS %s PROPERTIES %s", constants, properties);
    Log log;
    initialise(&log, clauses, (StepperSetup){0});
    if (stepper_valuation_count(log.stepper) != count) {
        fprintf(stderr, "%s has %zu solutions, not %zu\n", properties, count,
                stepper_valuation_count(log.stepper));
        CU_FAIL("the solutions are counted");
    }
    for (guint i = log.lines->len; i-- > 0;) {
        if (strcmp(log.lines->pdata[i], ">") == 0) {
            g_ptr_array_remove_index(log.lines, i);
        }
    }
    expect_lines(&log, properties, "");
    log_close(&log);
}

TEST(substitutions_have_their_outcomes)
{
    expect_outcomes("x := y || y := x", "> 2 1");
    expect_outcomes("x := y; y := x + y", "> 2 4");
    expect_outcomes("BEGIN BEGIN x := y; x := x + y END || IF x = 1 THEN y := x END END", "> 4 1");
    expect_outcomes("BEGIN x :: {y, 5} || y :: {x, 7} END", "> 2 1 / > 2 7 / > 5 1 / > 5 7");
    expect_outcomes("CHOICE x := 3 OR y := 3 OR x := 1 + y END", "> 1 3 / > 3 2");
    expect_outcomes("ANY v WHERE v : 1..9 THEN x := v mod 2 END", "> 0 2 / > 1 2");
    expect_outcomes("SELECT x = 2 THEN y := 0 END", "");
    expect_outcomes("ANY v WHERE v : NATURAL THEN CHOICE SELECT v < 1 THEN x := v END "
                    "OR SELECT v = 70 THEN y := v END END END",
                    "> 0 2 / > 1 70");
    expect_outcomes("x, y :(x + y = x$0 + y$0 & x > 0 & y > 0)", "> 1 2 / > 2 1");
    expect_outcomes("VAR t IN t := x; x := y; y := t END", "> 2 1");
}

TEST(faults_are_incidents)
{
    expect_outcomes("y := 3 + {4 |-> 2}(y)", "undefined {4 |-> 2}(y)");
    expect_outcomes("ANY v WHERE v : 0..1 & 4 / v = 4 THEN x := v END", "> 1 2 / undefined 4 / v");
    expect_outcomes("ANY v WHERE v : 0..1 & v /= 0 & 4 / v = 4 THEN x := v END", "> 1 2");
    expect_outcomes("ANY v WHERE v : NATURAL & v <= {4 |-> 2}(y) THEN x := v END",
                    "undefined {4 |-> 2}(y)");
    expect_outcomes("ASSERT x = 2 THEN skip END", "requirement x = 2");
    expect_outcomes("SELECT x = 2 THEN skip END || ASSERT x = 2 THEN skip END",
                    "requirement x = 2");
    expect_outcomes("SELECT x = 2 THEN skip END || y := 1 / (x - 1)", "undefined 1 / (x - 1)");
    expect_outcomes("x :: {4, 5} || y := 6 / y", "> 4 3 / > 5 3");
    expect_outcomes("VAR t IN IF x = 2 THEN t := 1 END; y := t END", "unset t");
}

TEST(loops_keep_their_invariants_and_variants)
{
    expect_outcomes("WHILE x < 5 DO x := x + 1; y := 2 * y INVARIANT y > x VARIANT 5 - x END",
                    "> 5 32");
    expect_outcomes("WHILE x < 5 DO x := x + 1 INVARIANT x < 5 VARIANT 5 - x END",
                    "invariant x < 5");
    expect_outcomes("WHILE x < 5 DO y := y + 1 INVARIANT x < 5 VARIANT 5 - x END", "variant 5 - x");
    expect_outcomes("WHILE x < 5 DO x := x + 1 INVARIANT x < 9 VARIANT 2 - x END", "variant 2 - x");
    expect_outcomes("WHILE x < 9000 DO x := x + 1; y :: 0..1 INVARIANT y < 3 VARIANT 9000 - x END",
                    "> 9000 0 / > 9000 1");
}

TEST(a_truncated_choice_is_never_silent)
{
    expect_outcomes("ANY v WHERE v > 3 THEN x := v END", "*> 4 2 /* / cut v");
    expect_outcomes("ANY v WHERE v > 3 & v mod 9999 = 0 THEN x := v END", "cut v");
    expect_outcomes("ANY s WHERE s : seq(BOOL) & size(s) > 1 THEN x := size(s) END", "*cut s");
    expect_outcomes("ANY f WHERE f : 1..2 --> NATURAL & f(1) = 7 THEN x := f(1) END",
                    "> 7 2 / cut f");
    expect_outcomes("SELECT !v.(v > 3 => v * v > v) THEN skip END", "undecided *");
    expect_outcomes("ANY v WHERE v : 0..1 & #w.(w > 3 & w mod 9999 = v) THEN x := v END",
                    "undecided *");

    const char *clauses = "VARIABLES x INVARIANT x : INTEGER INITIALISATION x :: NATURAL1";
    Log log;
    initialise(&log, clauses, (StepperSetup){.bounded = true, .least = -1, .greatest = 2});
    expect_lines(&log, clauses, "> 1 / > 2 / bounded x");
    log_close(&log);
    clauses = "VARIABLES x INVARIANT x : INTEGER INITIALISATION x :: 1..3";
    initialise(&log, clauses, (StepperSetup){.choice_limit = 2});
    expect_lines(&log, clauses, "> 1 / > 2 / cut x");
    log_close(&log);
}

TEST(integers_are_solved_by_their_bounds)
{
    expect_solutions("a, b", "a : NATURAL & b : NATURAL & a + b = 100", 101);
    expect_solutions("a, b, c", "0 <= a & a < b & b < c & c < 5", 10);
    expect_solutions("a, b", "a : INTEGER & b : INTEGER & a * b = 12", 12);
    expect_solutions("a", "a : INTEGER & a * a = 49", 2);
    expect_solutions("a, b", "a : NATURAL & b = 2 * a + 1 & b < 8", 4);
    expect_solutions("a, b", "(a = 1 & b > a & b < 4) or (b = 7 & a = b + 1) or (a = 1 & b = 2)",
                     3);
    expect_solutions("a, b", "a : 0..1 & (a = 0 => b = 5) & (a = 1 => b : 6..7)", 3);
    expect_solutions("a", "a : 0..2 & #w.(w : NATURAL & w > a)", 3);
}

TEST(functions_are_solved_point_by_point)
{
    expect_solutions("q",
                     "q : 1..6 >-> 1..6 & !(i, j).(i : 1..6 & j : 1..6 & i < j => "
                     "q(i) + j - i /= q(j) & q(i) - j + i /= q(j))",
                     4);
    expect_solutions("f", "f : 1..30 --> 1..31 & !i.(i : 1..29 => f(i) < f(i + 1)) & f(30) = 30",
                     1);
    expect_solutions("f",
                     "f : 0..40 --> NATURAL & f(0) = 0 & f(1) = 1 & "
                     "!i.(i : 2..40 => f(i) = f(i - 1) + f(i - 2))",
                     1);
    expect_solutions("f", "f : 1..3 --> NATURAL & f(1) + f(2) + f(3) = 4", 15);
    expect_solutions("f", "f : BOOL --> INTEGER & !b.(b : BOOL => f(b) > 0 & f(b) < 4)", 9);
    expect_solutions("f", "f : INTEGER +-> 0..1 & dom(f) = {5, 700}", 4);
    expect_solutions("f", "f : 1..12 >->> 1..12 & !i.(i : 1..9 => f(i) = 13 - i)", 6);
}

TEST(a_bound_on_a_domain_or_range_loses_no_function)
{
    expect_solutions("f", "f : 1..6 -->> 1..2 & ran(f) <: 1..10", 62);

    /* The size of a set of injections is overestimated, so a larger set seems the tighter. */
    expect_solutions("f", "f : (BOOL >-> 1..3) --> BOOL & dom(f) <: (BOOL --> 1..3) - {BOOL * {1}}",
                     64);
    expect_solutions("f", "f : (BOOL --> 1..3) - {BOOL * {1}} +-> {0} & dom(f) = BOOL >-> 1..3", 1);

    expect_outcomes(
        "ANY f WHERE f : 0..5 +-> {0} & dom(f) = {v | v : NATURAL & v * v < 10} THEN skip END",
        "undecided *");
}

TEST(sets_sequences_and_records_are_solved_by_their_parts)
{
    expect_solutions("s", "s <: 1..40 & card(s) = 2", 780);
    expect_solutions("s", "s <: 1..80 & 3..80 <: s", 4);
    expect_solutions("s", "s <: 1..50 & !v.(v : s => v mod 20 = 0)", 4);
    expect_solutions("s", "s <: 1..50 & s /\\ (3..50) = {}", 4);
    expect_solutions("s", "s : seq(0..1) & size(s) <= 3", 15);
    expect_solutions("s", "s : perm(1..12) & !i.(i : dom(s) & i > 2 => s(i) = i)", 2);
    expect_solutions("s, t", "s : seq(NATURAL) & t : seq(NATURAL) & s ^ t = [70, 8, 9]", 4);
    expect_solutions("s, v", "s : seq(NATURAL) & v : NATURAL & s ^ [v] = [70, 8, 900]", 1);
    expect_solutions("r", "r : struct(a : NATURAL, b : INTEGER) & r'a < 3 & r'b = r'a + 1", 3);
    expect_solutions("p",
                     "p : NATURAL * NATURAL & prj1(INTEGER, INTEGER)(p) < 2 & "
                     "prj2(INTEGER, INTEGER)(p) < 3",
                     6);
}

TEST(infinite_functions_stay_symbolic)
{
    expect_start("CONSTANTS f, k PROPERTIES f : INTEGER --> INTEGER & k : 1..2 & "
                 "f = %v.(v : INTEGER | k * v) VARIABLES x INVARIANT x : INTEGER "
                 "INITIALISATION x := f(21)",
                 "> 21 / > 42");
    expect_start("CONSTANTS f PROPERTIES f : NATURAL --> NATURAL & f(0) = 1 & "
                 "!n.(n : NATURAL1 => f(n) = n * f(n - 1)) VARIABLES x INVARIANT x : INTEGER "
                 "INITIALISATION x := f(5)",
                 "> 120");
    expect_start("CONSTANTS f PROPERTIES f : NATURAL --> NATURAL & "
                 "f = {0 |-> 1} \\/ %n.(n : NATURAL1 | 2 * n) VARIABLES x "
                 "INVARIANT x : INTEGER INITIALISATION x := f(5) + f(0)",
                 "> 11");
    expect_start("CONSTANTS f PROPERTIES f : NATURAL --> NATURAL & "
                 "f = %n.(n : NATURAL | IF n = 0 THEN 0 ELSE n + f(n - 1) END) VARIABLES x "
                 "INVARIANT x : INTEGER INITIALISATION x := f(10)",
                 "> 55");
    expect_start("CONSTANTS f PROPERTIES f : 0..20 --> NATURAL & "
                 "f = %n.(n : 0..20 | IF n = 0 THEN 0 ELSE n + f(n - 1) END) VARIABLES x "
                 "INVARIANT x : INTEGER INITIALISATION x := f(10)",
                 "> 55");
}

TEST(given_sets_take_the_sizes_that_are_stated)
{
    expect_start("SETS A; B; C CONSTANTS n PROPERTIES n = 2 + 1 & card(A) = n & 5 = card(B) "
                 "VARIABLES x INVARIANT x : seq(INTEGER) "
                 "INITIALISATION x := [card(A), card(B), card(C)]",
                 "> *3*5*2*");
}

TEST(effects_are_solved_and_a_guard_needs_an_after_state)
{
    Log log;
    log_open(&log,
             z_read("\\begin{zed} S \\defs [ n : \\nat | n \\leq 3 ] \\also"
                    "  InitS \\defs [ S | n > 2 ] \\also"
                    "  Add \\defs [ \\Delta S; k? : 0 \\upto 2 | n' = n + k? ] \\also"
                    "  Down \\defs [ \\Delta S; r! : \\nat | n' < n \\land r! = n - n' ] \\also"
                    "  Stay \\defs [ \\Xi S; r! : \\nat | r! = 0 ] \\also"
                    "  Either \\defs Down \\lor Stay \\end{zed}"),
             (StepperSetup){0});
    start_each_valuation(&log);
    expect_lines(&log, "InitS", "> 3");
    State state = {0, (Value[]){value_small(2)}};
    stepper_successors(log.stepper, state, listener_of(&log));
    expect_lines(&log, "n = 2",
                 "Add 0 > 2 / Add 1 > 3 / Either 0 > 2 / Either 1 > 1 / Either 2 > 0 / stranded 2");
    stepper_step(log.stepper, state, 1, (Value[]){value_small(1)}, listener_of(&log));
    expect_lines(&log, "k? = 1", "Add 1 > 3");
    stepper_step(log.stepper, state, 1, (Value[]){value_small(5)}, listener_of(&log));
    expect_lines(&log, "k? = 5", "");
    log_close(&log);
}

static bool evaluate_and_log(void *context, const Transition *transition)
{
    Log *log = context;
    const Term *variable = log->machine->state.variables.items[0];
    Value value = stepper_evaluate(log->stepper, transition->after, variable);
    CU_ASSERT_EQUAL(value.word, transition->after.values[0].word);
    return log_transition(log, transition);
}

TEST(a_listener_may_evaluate_in_another_state)
{
    Log log;
    log_open(&log,
             z_read_b("MACHINE M VARIABLES x, y INVARIANT x : INTEGER & y : INTEGER "
                      "INITIALISATION x, y := 0, 0 "
                      "OPERATIONS up(k) = PRE k : 1..2 THEN x := x + k END; stay = skip END"),
             (StepperSetup){0});
    stepper_successors(log.stepper, (State){0, (Value[]){value_small(5), value_small(0)}},
                       (Listener){evaluate_and_log, log_incident, &log});
    expect_lines(&log, "x = 5", "stay > 5 0 / up 1 > 6 0 / up 2 > 7 0");
    log_close(&log);
}

/* Random preconditions of the inputs u and v. In a template, ? is a small number, @ a comparison
 * and $ another formula. */
typedef struct {
    const char *universe; /* has every solution, as pairs */
    const char *const *declarations;
    const char *const *atoms;
} Theme;

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *pick(GRand *random, const char *const *choices)
{
    return choices[g_rand_int_range(random, 0, (gint32)g_strv_length((char **)choices))];
}

static void append_random(GString *text, GRand *random, const Theme *theme, const char *template,
                          int depth)
{
    for (const char *letter = template; *letter; letter++) {
        if (*letter == '?') {
            g_string_append_printf(text, "%d", g_rand_int_range(random, 0, 4));
        } else if (*letter == '@') {
            g_string_append(text, pick(random, CHOICES("=", "=", "<", "<=", ">", ">=", "/=")));
        } else if (*letter == '$') {
            bool nests = depth > 0 && g_rand_int_range(random, 0, 3) == 0;
            const char *const *forms = CHOICES("$ or $", "$ => $", "not($)", "$ <=> $", "$ & $");
            g_string_append_c(text, '(');
            append_random(text, random, theme, pick(random, nests ? forms : theme->atoms),
                          depth - 1);
            g_string_append_c(text, ')');
        } else {
            g_string_append_c(text, *letter);
        }
    }
}

typedef struct {
    Kernel *kernel;
    const Operation *operation;
    GHashTable *instances; /* of the precondition */
} Harvest;

static const Term *instance_at(const Harvest *harvest, Value first, Value second)
{
    Terms inputs = harvest->operation->inputs;
    Terms values = TERMS(value_term(harvest->kernel, first, inputs.items[0]->type),
                         value_term(harvest->kernel, second, inputs.items[1]->type));
    return machine_rename(harvest->kernel, harvest->operation->precondition, inputs, values);
}

static bool reap(void *context, const Transition *transition)
{
    const Harvest *harvest = context;
    const Term *instance = instance_at(harvest, transition->inputs[0], transition->inputs[1]);
    CU_ASSERT(g_hash_table_add(harvest->instances, (void *)instance));
    return true;
}

static bool allow_undefined(void *context, const Incident *incident)
{
    (void)context;
    CU_ASSERT_EQUAL(incident->kind, INCIDENT_UNDEFINED);
    return true;
}

/* Gives the number of solutions that the kernel confirms. */
static size_t compare_with_filtering(Log *log, size_t operation, Value universe)
{
    enum { FUEL = 1000000 };
    Kernel *kernel = log->z->kernel;
    g_autoptr(GHashTable) instances = g_hash_table_new(NULL, NULL);
    Harvest harvest = {kernel, log->machine->operations[operation], instances};
    stepper_step(log->stepper, (State){0, NULL}, operation, NULL,
                 (Listener){reap, allow_undefined, &harvest});
    size_t confirmed = 0;
    for (size_t i = 0; i < value_count(universe); i++) {
        Value pair = value_item(universe, i);
        const Term *instance = instance_at(&harvest, value_item(pair, 0), value_item(pair, 1));
        const Term *fact =
            theorem_formula(rule_evaluate(kernel, instance, NULL, (Theorems){0}, FUEL));
        bool is_found = g_hash_table_remove(instances, instance);
        if (fact && is_found != (fact->operands[1]->kind == TERM_TRUE)) {
            fprintf(stderr, "%s: %s\n", is_found ? "false" : "missed", z_show(log->z, instance));
            CU_FAIL("the solutions are those that filtering finds");
        }
        confirmed += fact && is_found;
    }
    CU_ASSERT_EQUAL(g_hash_table_size(instances), 0);
    return confirmed;
}

static void try_theme(Theme theme, guint32 seed)
{
    enum { OPERATIONS = 16 };
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new("MACHINE M OPERATIONS idle = skip");
    for (int i = 0; i < OPERATIONS; i++) {
        g_string_append_printf(text, "; op%d(u, v) = PRE %s", i, pick(random, theme.declarations));
        append_random(text, random, &theme, " & $ & $ THEN skip END", 2);
    }
    g_string_append(text, " END");
    Log log;
    log_open(&log, z_read_b(text->str), (StepperSetup){0});
    Evaluator *evaluator = stepper_evaluator(log.stepper);
    Value universe = value_copy(
        evaluator, stepper_evaluate(log.stepper, (State){0, NULL}, z_term(log.z, theme.universe)));
    size_t confirmed = 0;
    for (size_t operation = 2; operation < log.machine->operation_count; operation++) {
        confirmed += compare_with_filtering(&log, operation, universe);
    }
    CU_ASSERT(confirmed > OPERATIONS);
    log_close(&log);
}

TEST(solving_agrees_with_filtering_by_the_kernel)
{
    const Theme themes[] = {
        {"(-6..6) * (-6..6)",
         CHOICES("u * u + v * v <= 40", "-6 <= u & u <= v & v <= 6", "u + 6 : 0..12 & v * v < 40"),
         CHOICES("u + v @ ?", "u - ? * v @ -?", "u * v @ ?", "u = v + ?", "v @ -u", "u : ?..v",
                 "u / v @ ?", "#w.(w : 0..3 & u = v * w)", "v @ ?")},
        {"(1..3 +-> 0..3) * (1..2)",
         CHOICES("u : 1..3 --> 0..3 & v : 1..2", "u : 1..3 +-> 0..3 & v : 1..2",
                 "u : 1..3 >+> 0..3 & v : 1..2", "u : 1..3 +->> 1..3 & v : 1..2",
                 "u : seq(0..3) & size(u) <= 3 & v : 1..2",
                 "u : 1..3 --> NATURAL & v : 1..2 & !i.(i : 1..3 => u(i) < 4)"),
         CHOICES("u(v) @ ?", "u(1) @ u(3)", "u(1) + u(2) @ u(3) + ?", "u(3) - u(v) @ ?",
                 "? : dom(u)", "(v |-> ?) : u", "card(u) @ ?", "!i.(i : dom(u) => u(i) @ i)",
                 "ran(u) = {1, ?}", "dom(u) <: {v, ?}", "dom(u) = 1..?", "u[{1, 2}] <: ?..3",
                 "#i.(i : dom(u) & u(i) = v)")},
        {"POW(0..5) * (1..2)", CHOICES("u <: 0..5 & v : 1..2", "u : POW1(0..5) & v : 1..2"),
         CHOICES("v : u", "? /: u", "card(u) @ ?", "{?, 5} <: u", "u /\\ (v..?) = {}",
                 "(0..?) - u <: {v}", "!i.(i : u => i + v : u or i > ?)", "u \\/ {?} = 0..4",
                 "max(u) @ ? + v")},
    };
    for (guint32 i = 0; i < G_N_ELEMENTS(themes); i++) {
        try_theme(themes[i], 7 + i);
    }
}
