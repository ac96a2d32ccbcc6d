/* Random logs of random machines, in B and in Z, against a simulation on bits. A machine has a
 * hidden x in 0 .. 3 and a loose constant k in 1 .. 2. A wide one also has a natural number that
 * nothing reveals, so that its states cannot be listed and go to the prover. */
#include "analyses/tracking.h"
#include "tests/support/proving.h"
#include "tests/support/test.h"
#include "tests/support/z.h"

#include <stdio.h>

enum { VALUES = 4, STATES = 2 * VALUES, INPUTS = 3, OPERATIONS = 3, ARMS = 2, CALLS = 6 };
enum { MACHINES = 4, RUNS = 30, WIDE_MACHINES = 1, WIDE_RUNS = 4, UNSEEN = -1 };

/* I stands for the input. */
static const char *const conditions[] = {"0 = 0", "x < k", "x = I", "I < x", "0 < x", "x < 3"};
static const char *const expressions[] = {"x", "I", "k", "3 - x", "0"};

static bool holds(int condition, int state, int input)
{
    int x = state % VALUES;
    int k = 1 + state / VALUES;
    return (bool[]){true, (x < k), x == input, (input < x), 0 < x, x < 3}[condition];
}

static int value_of(int expression, int state, int input)
{
    int x = state % VALUES;
    return (int[]){x, input, 1 + state / VALUES, 3 - x, 0}[expression];
}

typedef struct {
    int guard;
    int next;
    int output;
} Arm;

typedef struct {
    int precondition;
    Arm arms[ARMS];
} Table;

typedef struct {
    bool is_b;
    bool is_wide;
    Table tables[OPERATIONS];
    GRand *random;
    GString *text;
    Z *z;
    Prover prover;
    const Machine *machine;
} Subject;

static int below(const Subject *subject, int count)
{
    return g_rand_int_range(subject->random, 0, count);
}

static void write_b(const Subject *subject)
{
    g_string_printf(
        subject->text,
        "MACHINE M CONSTANTS k PROPERTIES k : 1..2 VARIABLES x, w "
        "INVARIANT x : 0..3 & w : NATURAL INITIALISATION x :: 0..3 || w :: %s OPERATIONS",
        subject->is_wide ? "NATURAL" : "{0}");
    for (int i = 0; i < OPERATIONS; i++) {
        const Table *table = &subject->tables[i];
        g_string_append_printf(subject->text, "%s\no <-- op%d(i) = PRE i : 0..2 & %s THEN CHOICE",
                               i > 0 ? ";" : "", i, conditions[table->precondition]);
        for (const Arm *arm = table->arms; arm < table->arms + ARMS; arm++) {
            g_string_append_printf(subject->text, "%s SELECT %s THEN x, o := %s, %s END",
                                   arm > table->arms ? " OR" : "", conditions[arm->guard],
                                   expressions[arm->next], expressions[arm->output]);
        }
        g_string_append(subject->text, " END END");
    }
    g_string_append(subject->text, " END");
    g_string_replace(subject->text, " I ", " i ", 0);
}

static void write_z(const Subject *subject)
{
    g_string_printf(subject->text,
                    "\\begin{axdef} k : 1 \\upto 2 \\end{axdef} \\begin{zed} "
                    "S \\defs [ x : 0 \\upto 3; w : \\nat ] \\also Init \\defs [ S' | %s ]",
                    subject->is_wide ? "true" : "w' = 0");
    for (int i = 0; i < OPERATIONS; i++) {
        const Table *table = &subject->tables[i];
        g_string_append_printf(subject->text,
                               "\n\\also Op%d \\defs [ \\Delta S; i? : 0 \\upto 2; o! : \\num | "
                               "w' = w \\land %s \\land (false",
                               i, conditions[table->precondition]);
        for (const Arm *arm = table->arms; arm < table->arms + ARMS; arm++) {
            g_string_append_printf(subject->text, " \\lor %s \\land x' = %s \\land o! = %s ",
                                   conditions[arm->guard], expressions[arm->next],
                                   expressions[arm->output]);
        }
        g_string_append(subject->text, ") ]");
    }
    g_string_append(subject->text, "\\end{zed}");
    g_string_replace(subject->text, " I ", " i? ", 0);
}

static void subject_open(Subject *subject, guint32 seed)
{
    subject->random = g_rand_new_with_seed(seed);
    subject->text = g_string_new(NULL);
    for (Table *table = subject->tables; table < subject->tables + OPERATIONS; table++) {
        table->precondition = below(subject, 4) ? 0 : below(subject, G_N_ELEMENTS(conditions));
        for (int i = 0; i < ARMS; i++) {
            Arm *arm = &table->arms[i];
            arm->guard = below(subject, 3) ? below(subject, G_N_ELEMENTS(conditions)) : 0;
            arm->next = below(subject, G_N_ELEMENTS(expressions));
            arm->output = below(subject, G_N_ELEMENTS(expressions));
        }
    }
    (subject->is_b ? write_b : write_z)(subject);
    g_string_replace(subject->text, " I,", " i,", 0);
    Z *z = subject->z = (subject->is_b ? z_read_b : z_read)(subject->text->str);
    subject->prover = test_prover(z, "enumerate", NULL);
    subject->machine = test_machine(z);
}

static void subject_close(Subject *subject)
{
    test_prover_close(&subject->prover);
    z_free(subject->z);
    g_string_free(subject->text, TRUE);
    g_rand_free(subject->random);
}

/* The simulation. Sets of states and of outputs have a bit for each. */

typedef struct {
    unsigned states; /* after the call, with the output that was seen */
    unsigned outputs;
    bool is_outside;
    bool is_blocked;
} Image;

static Image simulate(const Subject *subject, unsigned states, int operation, int input, int seen)
{
    const Table *table = &subject->tables[operation];
    Image image = {0};
    for (int state = 0; state < STATES; state++) {
        bool is_inside = holds(table->precondition, state, input);
        bool has_result = false;
        if (!(states >> state & 1)) {
            continue;
        }
        for (const Arm *arm = table->arms; arm < table->arms + ARMS; arm++) {
            int output = value_of(arm->output, state, input);
            int next = state - state % VALUES + value_of(arm->next, state, input);
            if (is_inside && holds(arm->guard, state, input)) {
                has_result = true;
                image.outputs |= 1U << output;
                image.states |= seen == UNSEEN || seen == output ? 1U << next : 0;
            }
        }
        image.is_outside |= !is_inside || (!has_result && !subject->is_b);
        image.is_blocked |= !has_result;
    }
    return image;
}

/* Mostly one of `outputs`. */
static int choose_output(const Subject *subject, unsigned outputs)
{
    int output = below(subject, VALUES);
    while (outputs && !(outputs >> output & 1) && below(subject, 2 * VALUES * VALUES) > 0) {
        output = below(subject, VALUES);
    }
    return output;
}

/* Counts the outcomes in `tally`. */
static void check_run(const Subject *subject, Tracker *tracker, size_t *tally)
{
    const Value unseen[] = {UNKNOWN, UNKNOWN};
    Account account = tracker_follow(tracker, (Call){0, unseen, unseen, .state = unseen});
    CU_ASSERT(account.outcome == RUN_PASS);
    unsigned states = (1U << STATES) - 1;
    bool is_free = false;
    for (int i = 0; i < CALLS && states; i++) {
        int operation = below(subject, OPERATIONS);
        int input = below(subject, INPUTS);
        unsigned allowed = simulate(subject, states, operation, input, UNSEEN).outputs;
        int seen = below(subject, 4) ? choose_output(subject, allowed) : UNSEEN;
        Image image = simulate(subject, states, operation, input, seen);
        states = image.states;
        is_free |= image.is_outside;
        Value values[] = {value_small(input), seen == UNSEEN ? UNKNOWN : value_small(seen)};
        account = tracker_follow(
            tracker, (Call){(size_t)operation + 1, values, values + 1, .state = unseen});
        RunOutcome expected = states ? RUN_PASS : is_free ? RUN_OUTSIDE : RUN_FAIL;
        tally[account.outcome]++;
        if (account.outcome != expected) {
            printf("%s\ncall %d is %s\n", subject->text->str, i, run_outcome_name(account.outcome));
        }
        REQUIRE(account.outcome == expected && account.is_over == !states);
        Knowledge knowledge = tracker_knowledge(tracker);
        CU_ASSERT(knowledge.is_whole == !subject->is_wide);
        CU_ASSERT(!states || subject->is_wide ||
                  knowledge.count == (size_t)__builtin_popcount(states));
    }
}

static void check_logs(bool is_wide, guint32 machines, int runs)
{
    size_t tally[RUN_OUTCOME_COUNT] = {0};
    for (guint32 seed = 0; seed < 2 * machines; seed++) {
        Subject subject = {.is_b = seed % 2, .is_wide = is_wide};
        subject_open(&subject, seed);
        Tracker *tracker = tracker_new(&subject.prover, subject.machine, (Terms){0}, 0);
        for (int run = 0; run < runs; run++) {
            check_run(&subject, tracker, tally);
        }
        tracker_free(tracker);
        subject_close(&subject);
    }
    CU_ASSERT(tally[RUN_PASS] > 0 && tally[RUN_FAIL] > 0 && tally[RUN_OUTSIDE] > 0);
}

TEST(listed_states_are_those_of_a_simulation)
{
    check_logs(false, MACHINES, RUNS);
}

TEST(described_states_are_those_of_a_simulation)
{
    check_logs(true, WIDE_MACHINES, WIDE_RUNS);
}

static Terms numeral(Kernel *kernel, int number)
{
    const Term *term = term_integer(kernel, number);
    return (Terms){kernel_copy(kernel, &term, 1, sizeof term), 1};
}

/* Counts the choices in `tally`. The states of the trace play no part, and are left out. */
static void check_foresight(const Subject *subject, bool keeps_constants, size_t *tally)
{
    Kernel *kernel = subject->z->kernel;
    const Term *k = z_term(subject->z, "k");
    TraceStep steps[1 + CALLS] = {{.operation = subject->machine->operations[0]}};
    Image images[1 + CALLS] = {{.states = (1U << (keeps_constants ? VALUES : STATES)) - 1}};
    size_t count = 1;
    for (; count <= CALLS && !images[count - 1].is_blocked; count++) {
        int operation = below(subject, OPERATIONS);
        int input = below(subject, INPUTS);
        images[count] = simulate(subject, images[count - 1].states, operation, input, UNSEEN);
        steps[count] =
            (TraceStep){subject->machine->operations[operation + 1], numeral(kernel, input),
                        .outputs = numeral(kernel, g_bit_nth_lsf(images[count].outputs, -1))};
    }
    Trace trace = {
        subject->machine, {.constants = {&k, 1}, .values = numeral(kernel, 1)}, steps, count};
    Budget unhurried = budget_for_steps(UINT64_MAX);
    Prover prover = subject->prover;
    prover.budget = &unhurried;
    const Foresight *foresights = trace_foresee(&prover, trace, keeps_constants);
    for (size_t i = 1; i < count; i++) {
        bool is_blocked = images[i].is_blocked;
        bool is_forced = !is_blocked && __builtin_popcount(images[i].outputs) == 1;
        CU_ASSERT(foresights[i].admission == (is_blocked ? ADMISSION_PARTIAL : ADMISSION_CERTAIN));
        CU_ASSERT((foresights[i].outputs[0] == CHOICE_FORCED) == is_forced);
        CU_ASSERT(is_blocked || foresights[i].outputs[0] != CHOICE_UNSETTLED);
        tally[foresights[i].outputs[0]]++;
    }
}

TEST(only_what_every_run_gives_is_forced)
{
    size_t tally[CHOICE_UNSETTLED + 1] = {0};
    for (guint32 seed = 0; seed < 2 * MACHINES; seed++) {
        Subject subject = {.is_b = seed % 2, .is_wide = seed < 2 * WIDE_MACHINES};
        subject_open(&subject, seed);
        for (int run = 0; run < WIDE_RUNS; run++) {
            check_foresight(&subject, run % 2, tally);
        }
        subject_close(&subject);
    }
    CU_ASSERT(tally[CHOICE_FORCED] > 0 && tally[CHOICE_OPEN] > 0);
}
