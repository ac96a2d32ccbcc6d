/* Rows of test data. Each case shows them as text, where ~ follows a result that is open and ? one
 * whose latitude is unknown. */
#include "analyses/data.h"
#include "notation/machine.h"
#include "tests/support/proving.h"
#include "tests/support/test.h"

enum { STEPS = 3000000 };

static const char BANK[] =
    "\\begin{zed} [ACCT] \\also MESSAGE ::= ok | refused \\also\n"
    "Bank \\defs [ bal : ACCT \\pfun \\nat ] \\also\n"
    "Init \\defs [ Bank' | bal' = \\emptyset ] \\also\n"
    "Withdraw \\defs [ \\Delta Bank; a? : ACCT; n? : \\nat; r! : MESSAGE | a? \\in \\dom bal "
    "\\land\n"
    "  (n? \\leq bal(a?) \\land r! = ok \\land bal' = bal \\oplus \\{ a? \\mapsto bal(a?) - n? "
    "\\}\n"
    "  \\lor n? > bal(a?) \\land r! = refused) ] \\also\n"
    "Open \\defs [ \\Delta Bank; a! : ACCT |\n"
    "  a! \\notin \\dom bal \\land bal' = bal \\cup \\{ a! \\mapsto 0 \\} ] \\also\n"
    "Look \\defs [ \\Xi Bank; a? : ACCT; n! : \\num | n! = bal(a?) ] \\also\n"
    "Root \\defs [ n?, r! : \\real | n? \\geq 0 \\land r! * r! = n? ]\n"
    "\\end{zed}";

static const char BUFFER[] =
    "\\begin{axdef} limit : \\nat \\end{axdef}\n"
    "\\begin{zed} Buffer \\defs [ items : \\seq \\nat | \\# items \\leq limit ] \\also\n"
    "Put \\defs [ \\Delta Buffer; x? : \\nat | items' = items \\cat \\langle x? \\rangle ]\n"
    "\\end{zed}";

static const char BOOK[] =
    "\\begin{zed} [NAME, DATE] \\also\n"
    "Find \\defs [ book : NAME \\pfun DATE; n? : NAME; d! : DATE | n? \\mapsto d! \\in book ] "
    "\\also\n"
    "Absent \\defs [ known, names! : \\power NAME | names! = NAME \\setminus known ] \\also\n"
    "Array \\defs [ cells : \\nat_1 \\fun DATE; top : \\nat ] \\also\n"
    "Store \\defs [ \\Delta Array; d? : DATE |\n"
    "  top' = top + 1 \\land cells' = cells \\oplus \\{ top' \\mapsto d? \\} ] \\also\n"
    "Cases \\defs [ x?, y!, z! : \\nat |\n"
    "  y! = x? + 5 \\land z! = 1 \\lor x? = 0 \\land y! = 5 \\land z! = 2 ]\n"
    "\\end{zed}";

typedef struct {
    Z *z;
    Script *script;
    Prover prover;
    Budget budget;
    const Operation *operation;
    Demand demand;
    const DataSource *source;
} Bench;

static Bench *bench_new(const char *paragraphs, const char *name)
{
    Bench *bench = g_new0(Bench, 1);
    Z *z = z_read(paragraphs);
    bench->z = z;
    bench->script = script_new(z->specification, "theories", z->diagnostics);
    bench->prover = test_prover(z, "enumerate anneal", &bench->budget);
    REQUIRE(bench->script);
    bench->operation = test_operation(z, name);
    test_declare(z, data_given_variables(z->kernel, bench->operation));
    test_declare(z, operation_results(z->kernel, bench->operation));
    return bench;
}

static void bench_free(Bench *bench)
{
    test_prover_close(&bench->prover);
    script_free(bench->script);
    z_free(bench->z);
    g_free(bench);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

static bool give(Bench *bench, const char *text)
{
    Z *z = bench->z;
    const Source *source = diagnostics_add_text(z->diagnostics, "given", text);
    Fragment fragment = {source->text, .place = {source->name, 1, 1}};
    bench->source = NULL;
    return demand_read(z->kernel, z->specification, bench->operation, fragment, &bench->demand,
                       z->diagnostics);
}

static Data ask(Bench *bench, const char *predicate, DataRequest request)
{
    bench->budget = budget_for_steps(STEPS);
    if (!bench->source) {
        bench->source = data_source_new(&bench->prover, script_default(bench->script),
                                        bench->operation, bench->demand);
    }
    request.name = "Class";
    request.predicate = z_term(bench->z, predicate);
    bench->budget = budget_for_steps(STEPS);
    return data_find(bench->source, &bench->prover, request);
}

static Rows rows_of(Bench *bench, const char *predicate, size_t count)
{
    Data data = ask(bench, predicate, (DataRequest){.count = count});
    REQUIRE(data.status == DATA_FOUND);
    return data.rows;
}

static void show_values(Z *z, const Row *row, Values values, const Latitude *latitudes,
                        GString *text)
{
    static const char *const marks[] = {
        [LATITUDE_UNKNOWN] = "?", [LATITUDE_NONE] = "", [LATITUDE_OPEN] = "~"};
    for (size_t i = 0; i < values.variables.count; i++) {
        g_string_append_printf(text, "%s%s = %s%s", text->len > 0 ? "; " : "",
                               z_show(z, values.variables.items[i]),
                               z_show(z, row_shown(z->kernel, row, values.values.items[i])),
                               latitudes ? marks[latitudes[i]] : "");
    }
}

/* `pattern` may have * for any text. */
static bool shows(Bench *bench, const Row *row, const char *pattern)
{
    g_autoptr(GString) text = g_string_new(NULL);
    show_values(bench->z, row, row->constants, NULL, text);
    show_values(bench->z, row, row->given, NULL, text);
    show_values(bench->z, row, row->results, row->latitudes, text);
    /* A pattern's own ? would match any mark. */
    g_autofree char *quoted = g_regex_escape_string(pattern, -1);
    g_autoptr(GString) whole = g_string_new(quoted);
    g_string_replace(whole, "\\*", ".*", 0);
    g_string_append_c(g_string_prepend_c(whole, '^'), '$');
    bool matches = g_regex_match_simple(whole->str, text->str, 0, 0);
    if (!matches) {
        g_printerr("\n  expected %s\n  but got  %s\n", pattern, text->str);
    }
    return matches;
}

static bool first_shows(Bench *bench, const char *predicate, const char *pattern)
{
    return shows(bench, rows_of(bench, predicate, 1).items[0], pattern);
}

static size_t count_meeting(Bench *bench, Rows rows, const char *predicate)
{
    size_t count = 0;
    for (size_t i = 0; i < rows.count; i++) {
        const Row *row = rows.items[i];
        Budget budget = budget_for_steps(STEPS);
        g_auto(Situation) situation = row_situation(bench->z->kernel, row, &budget);
        for (size_t j = 0; j < row->results.variables.count; j++) {
            situation_set(&situation, row->results.variables.items[j],
                          row->results.values.items[j]);
        }
        count += situation_affirms(&situation, z_term(bench->z, predicate));
    }
    return count;
}

static bool are_distinct(Rows rows)
{
    bool distinct = true;
    for (size_t i = 0; i < rows.count; i++) {
        for (size_t j = 0; j < i; j++) {
            Terms one = rows.items[i]->given.values;
            distinct &= memcmp(one.items, rows.items[j]->given.values.items,
                               one.count * sizeof(Term *)) != 0;
        }
    }
    return distinct;
}

TEST(a_row_is_small_and_has_its_results)
{
    g_autoptr(Bench) bench = bench_new(BANK, "Withdraw");
    CU_ASSERT(first_shows(bench, "r! = ok ∧ n? > 0",
                          "bal = {ACCT1 ↦ 1}; a? = ACCT1; n? = 1; bal' = {ACCT1 ↦ 0}; r! = ok"));
}

TEST(an_initialisation_has_only_results)
{
    g_autoptr(Bench) bench = bench_new(BANK, "Init");
    Rows rows = rows_of(bench, "true", 3);
    CU_ASSERT_EQUAL(rows.count, 1);
    CU_ASSERT(shows(bench, rows.items[0], "bal = ∅"));
}

TEST(only_the_results_that_are_left_open_are_marked)
{
    g_autoptr(Bench) bench = bench_new(BANK, "Withdraw");
    CU_ASSERT(first_shows(bench, "r! = refused", "*; bal' = *~; r! = refused"));
}

TEST(a_result_is_open_even_if_the_class_fixes_it)
{
    g_autoptr(Bench) bench = bench_new(BANK, "Root");
    CU_ASSERT(first_shows(bench, "n? = 4 ∧ r! > 0", "n? = 4; r! = 2~"));
}

TEST(a_new_element_is_open_although_the_smallest_set_has_just_one)
{
    g_autoptr(Bench) bench = bench_new(BANK, "Open");
    CU_ASSERT(first_shows(bench, "true", "bal = ∅; bal' = {ACCT1 ↦ 0}~; a! = ACCT1~"));
}

TEST(a_latitude_that_is_not_decided_is_unknown)
{
    g_autoptr(Bench) bench = bench_new(
        "\\begin{zed} Op \\defs [ r! : \\real | r! = 1 \\lor r! * r! = 2 ] \\end{zed}", "Op");
    CU_ASSERT(first_shows(bench, "true", "r! = 1?"));
}

TEST(a_proof_can_show_that_a_result_is_fixed)
{
    g_autoptr(Bench) bench = bench_new(
        "\\begin{zed} Half \\defs [ n?, r! : \\num | 2 * r! \\leq n? < 2 * r! + 2 ] \\end{zed}",
        "Half");
    CU_ASSERT(first_shows(bench, "n? = 7", "n? = 7; r! = 3"));
}

TEST(roots_are_exact)
{
    g_autoptr(Bench) bench = bench_new(BANK, "Root");
    Rows rows = rows_of(bench, "0 < n? ≤ 0.1", 3);
    CU_ASSERT_EQUAL(count_meeting(bench, rows, "0 < n? ≤ 0.1 ∧ r! * r! = n?"), 3);
    CU_ASSERT(are_distinct(rows));
}

TEST(no_row_rests_on_an_unspecified_value)
{
    g_autoptr(Bench) bench = bench_new(BANK, "Look");
    CU_ASSERT_EQUAL(count_meeting(bench, rows_of(bench, "true", 4), "a? ∈ dom bal"), 4);
    Data data = ask(bench, "a? ∉ dom bal", (DataRequest){.count = 1});
    CU_ASSERT_EQUAL(data.status, DATA_UNKNOWN);
    CU_ASSERT_PTR_NOT_NULL(data.reason);
}

TEST(an_empty_class_has_a_proof)
{
    g_autoptr(Bench) bench = bench_new(BANK, "Withdraw");
    Data data = ask(bench, "r! = ok ∧ n? > bal(a?)", (DataRequest){.count = 1});
    REQUIRE(data.status == DATA_INFEASIBLE);
    CU_ASSERT_EQUAL(data.proof->kind, VERDICT_PROVED);
    CU_ASSERT_PTR_EQUAL(data.proof->goal, data.goal->formula);
}

TEST(samples_vary_every_variable)
{
    g_autoptr(Bench) bench = bench_new(BANK, "Withdraw");
    Rows rows = rows_of(bench, "r! = ok", 4);
    CU_ASSERT_EQUAL(count_meeting(bench, rows, "Withdraw ∧ r! = ok"), 4);
    CU_ASSERT(count_meeting(bench, rows, "# bal > 1") > 0);
    CU_ASSERT(count_meeting(bench, rows, "n? > 9") > 0);
    CU_ASSERT_EQUAL(count_meeting(bench, rows, "n? = 0"), 1);
}

TEST(a_short_budget_costs_rows_and_leaves_their_results_settled)
{
    enum { COUNT = 100000, FEW_STEPS = 300000 };
    g_autoptr(Bench) bench = bench_new(BOOK, "Cases");
    const Row *first = rows_of(bench, "x? > 5000", 1).items[0];
    bench->budget = budget_for_steps(FEW_STEPS);
    const Term *class = term_binary(bench->z->kernel, TERM_GREATER, first->given.variables.items[0],
                                    first->given.values.items[0]);
    DataRequest request = {.name = "Many", .predicate = class, .count = COUNT};
    Rows rows = data_find(bench->source, &bench->prover, request).rows;
    CU_ASSERT(rows.count > 1 && rows.count < COUNT);
    for (size_t i = 0; i < rows.count; i++) {
        CU_ASSERT_EQUAL(rows.items[i]->latitudes[0], LATITUDE_NONE);
    }
}

TEST(rows_share_constants_that_leave_room)
{
    g_autoptr(Bench) bench = bench_new(BUFFER, "Put");
    CU_ASSERT(first_shows(bench, "items = ⟨⟩", "limit = 3; *"));
    CU_ASSERT(first_shows(bench, "# items = limit - 1", "limit = 3; items = ⟨0, 0⟩; *"));
    CU_ASSERT_EQUAL(count_meeting(bench, rows_of(bench, "true", 5), "limit = 3"), 5);
    CU_ASSERT(first_shows(bench, "limit = 1", "limit = 1; *"));
}

TEST(a_row_outside_the_precondition_has_constants_and_no_results)
{
    g_autoptr(Bench) bench = bench_new(BUFFER, "Put");
    Data data = ask(bench, "x? < 0 ∧ items = ⟨⟩", (DataRequest){.count = 1, .given_only = true});
    REQUIRE(data.status == DATA_FOUND);
    CU_ASSERT(shows(bench, data.rows.items[0], "limit = 3; items = ∅; x? = -1"));
}

TEST(given_words_name_distinct_elements)
{
    g_autoptr(Bench) bench = bench_new(BANK, "Withdraw");
    REQUIRE(give(bench, "bal = {ann |-> 5, bob ↦ 5}") && give(bench, "a? ≠ ann"));
    CU_ASSERT(first_shows(bench, "r! = ok ∧ n? = 2", "*; a? = bob; n? = 2; bal' = *bob ↦ 3*"));
}

TEST(given_elements_may_have_their_numbers)
{
    g_autoptr(Bench) bench = bench_new(BANK, "Withdraw");
    REQUIRE(give(bench, "bal = {ACCT3 ↦ 5}"));
    CU_ASSERT(first_shows(bench, "r! = ok", "bal = {ACCT3 ↦ 5}; a? = ACCT3; *; r! = ok"));
}

TEST(a_class_that_the_demand_empties_is_not_infeasible)
{
    g_autoptr(Bench) bench = bench_new(BANK, "Withdraw");
    REQUIRE(give(bench, "n? = 0"));
    DataRequest one = {.count = 1};
    CU_ASSERT_EQUAL(ask(bench, "r! = refused", one).status, DATA_EXCLUDED);
    CU_ASSERT_EQUAL(ask(bench, "n? < 0", one).status, DATA_INFEASIBLE);
}

TEST(a_slip_in_a_demand_names_no_element)
{
    static const char *const slips[][2] = {
        {"m? = 3", "`m?` is not declared"},
        {"a? = b?", "`b?` is not declared"},
        {"n? = five", "`five` is not declared"},
        {"ball = {ann ↦ 1}", "`ball` is not declared; did you mean"},
        {"r! = ok", "`r!` is a result of Withdraw"},
        {"n? + 1", "predicate"},
    };
    g_autoptr(Bench) bench = bench_new(BANK, "Withdraw");
    Diagnostics *diagnostics = bench->z->diagnostics;
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        diagnostics_clear(diagnostics);
        REQUIRE(!give(bench, slips[i][0]) && diagnostics_count(diagnostics) == 1);
        const char *message = diagnostics_get(diagnostics, 0)->message;
        if (!strstr(message, slips[i][1])) {
            g_printerr("\n  %s: %s\n", slips[i][0], message);
            CU_FAIL("another message");
        }
    }
}

TEST(samples_map_keys_to_different_elements)
{
    g_autoptr(Bench) bench = bench_new(BOOK, "Find");
    CU_ASSERT(count_meeting(bench, rows_of(bench, "true", 3), "# (ran book) > 1") > 0);
}

TEST(equations_fix_a_result_that_cannot_be_listed)
{
    g_autoptr(Bench) bench = bench_new(BOOK, "Store");
    CU_ASSERT(first_shows(bench, "true", "*; cells' = *DATE1⟩; top' = 1"));
}

TEST(a_result_is_fixed_only_if_all_cases_that_can_hold_agree)
{
    g_autoptr(Bench) bench = bench_new(BOOK, "Cases");
    CU_ASSERT(first_shows(bench, "x? = 0 ∧ z! = 1", "x? = 0; y! = 5; z! = 1~"));
    CU_ASSERT(first_shows(bench, "x? = 1", "x? = 1; y! = 6; z! = 1"));
}

TEST(a_result_that_grows_with_a_given_set_fixes_that_set)
{
    g_autoptr(Bench) bench = bench_new(BOOK, "Absent");
    Data data = ask(bench, "true", (DataRequest){.count = 1});
    REQUIRE(data.rows.count == 1);
    CU_ASSERT_EQUAL(data.rows.items[0]->sets.variables.count, 1);
    CU_ASSERT_EQUAL(data.rows.items[0]->latitudes[0], LATITUDE_NONE);
}

/* Random relations between the numbers below SIDE, where loops give the answer. */
enum { SIDE = 4, TRIALS = 8 };

static void check_relation(const unsigned results[SIDE])
{
    g_autoptr(GString) text = g_string_new("\\begin{zed} Op \\defs [ x?, y! : 0 \\upto 3 | false");
    size_t inputs = 0;
    for (unsigned x = 0; x < SIDE; x++) {
        inputs += results[x] != 0;
        for (unsigned y = 0; y < SIDE; y++) {
            if (results[x] >> y & 1) {
                g_string_append_printf(text, " \\lor x? = %u \\land y! = %u", x, y);
            }
        }
    }
    g_autoptr(Bench) bench = bench_new(g_string_append(text, " ] \\end{zed}")->str, "Op");
    Data data = ask(bench, "true", (DataRequest){.count = SIDE + 1});
    CU_ASSERT_EQUAL(data.status, inputs > 0 ? DATA_FOUND : DATA_INFEASIBLE);
    CU_ASSERT_EQUAL(data.rows.count, inputs);
    CU_ASSERT(are_distinct(data.rows));
    for (size_t i = 0; i < data.rows.count; i++) {
        const Row *row = data.rows.items[i];
        unsigned allowed = results[mpz_get_ui(mpq_numref(row->given.values.items[0]->number))];
        unsigned shown = 1U << mpz_get_ui(mpq_numref(row->results.values.items[0]->number));
        CU_ASSERT_EQUAL(allowed & shown, shown);
        CU_ASSERT_EQUAL(row->latitudes[0], allowed == shown ? LATITUDE_NONE : LATITUDE_OPEN);
    }
}

TEST(samples_exhaust_a_small_class_and_agree_with_loops)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        unsigned results[SIDE] = {0};
        for (unsigned pair = 0; pair < SIDE * SIDE; pair++) {
            results[pair / SIDE] |= g_rand_double(random) < 0.05 * trial ? 1U << pair % SIDE : 0;
        }
        check_relation(results);
    }
}
