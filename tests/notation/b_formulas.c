/* The types of B's formulas, their errors, and the terms that they become. */
#include "notation/b/formulas/formulas.h"
#include "notation/b/operators.h"
#include "notation/b/parser/parser.h"
#include "tests/notation/expect.h"

#include <string.h>

static const char machine[] = "MACHINE M SETS COLOUR = {red, green}; PERSON END";

/* A reading of formulas about u, v and w, whose types are to be inferred. */
typedef struct {
    Z *z;
    Arena *arena;
    BReading *reading;
} Bench;

static Bench bench_open(Z *z)
{
    Bench bench = {z, g_new0(Arena, 1), NULL};
    diagnostics_clear(z->diagnostics);
    bench.reading = b_reading_new(z->kernel, bench.arena, z->diagnostics);
    static const char *const names[] = {"u", "v", "w"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        b_declare(bench.reading, names[i], (Place){"declared", 9, 9}, NULL);
    }
    return bench;
}

static void bench_close(Bench bench)
{
    b_reading_free(bench.reading);
    arena_clear(bench.arena);
    g_free(bench.arena);
}

static const Term *read_predicate(Bench bench, const char *text)
{
    const BNode *node = b_parse_formula(bench.arena, bench.z->diagnostics, text, strlen(text),
                                        (Place){"term", 1, 1}, NULL);
    REQUIRE(node);
    return b_read(bench.reading, node, type_formula(bench.z->kernel));
}

static void expect_messages(Z *z, const char *wanted)
{
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; i < diagnostics_count(z->diagnostics); i++) {
        const Diagnostic *diagnostic = diagnostics_get(z->diagnostics, i);
        g_string_append_printf(found, "%s%u: %s", i > 0 ? "\n" : "", diagnostic->place.column,
                               diagnostic->message);
    }
    expect_text(found->str, wanted);
}

TEST(b_types_are_inferred_in_any_order)
{
    static const char *const cases[][2] = {
        {"u = v - w & w = 1", "INTEGER"},
        {"u = v - w & w = {TRUE}", "POW(BOOL)"},
        {"u = v * w & v = {1} & w = BOOL", "POW(INTEGER * BOOL)"},
        {"u * v < 3", "INTEGER"},
        {"(1, TRUE) : v * u", "POW(BOOL)"},
        {"u = v'a * v'a & v : struct(a : POW(BOOL))", "POW(BOOL * BOOL)"},
        {"u = {} & u <: STRING", "POW(STRING)"},
        {"u(1, 2) = TRUE", "POW(INTEGER * INTEGER * BOOL)"},
        {"u = rec(b : [], a : 1) & first(u'b) = 2",
         "struct(a : INTEGER, b : POW(INTEGER * INTEGER))"},
    };
    Z *z = z_read_b(machine);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Bench bench = bench_open(z);
        CU_ASSERT(read_predicate(bench, cases[i][0]) != NULL);
        expect_text(b_type_text(bench.reading, b_lookup(bench.reading, "u")->type), cases[i][1]);
        bench_close(bench);
    }
    z_free(z);
}

TEST(b_type_errors_have_a_place_and_a_cause)
{
    static const char *const cases[][2] = {
        {"1 + TRUE = 2", "5: the right operand of `+` has type BOOL, but INTEGER is expected"},
        {"1 <: NAT", "1: the left operand of `<:` has type INTEGER, but POW(?) is expected"},
        {"{1} \\/ 2 = u", "8: the right operand of `\\/` has type INTEGER, but POW(INTEGER) is "
                          "expected: a member stands where a set of them belongs"},
        {"{1} : NAT", "1: the left operand of `:` has type POW(INTEGER), but INTEGER is expected: "
                      "a set stands where one of its members belongs"},
        {"card(3) = 1", "6: the operand of `card` has type INTEGER, but POW(?) is expected"},
        {"u = 1 & u(2) = 3", "9: `u` has type INTEGER, but POW(? * ?) is expected"},
        {"[1](TRUE) = 3", "5: the argument has type BOOL, but INTEGER is expected"},
        {"u = {1, TRUE}", "9: this member has type BOOL, but INTEGER is expected"},
        {"TRUE - FALSE = u", "6: `-` is for integers or sets, but not for BOOL"},
        {"u * v = w",
         "1: nothing determines whether `u` is an integer or a set, which `*` needs to know"},
        {"u'a = 1", "1: nothing determines what type of record `u` is"},
        {"u = rec(a : 1) & u'b = 1",
         "19: `u` has type struct(a : INTEGER), which has no field `b`"},
        {"u = rec(a : 1, a : 2)", "16: there are two fields `a`"},
        {"u : u", "1: the left operand of `:` would need a type that is a part of itself"},
        {"u = TRUE & u", "12: expected a predicate, but `u` is an expression: add `= TRUE`"},
        {"u = (1 < 2)",
         "6: expected an expression, but this is a predicate: bool(…) gives its value"},
        {"#x.(x = x)",
         "2: nothing determines the type of `x`: say what it is in, as in `x : INTEGER`"},
        {"#x.(x = {})", "2: the type of `x` is known only as far as POW(?)"},
        {"!(x, x).(x : NAT => x > 0)", "6: `x` is in this list twice"},
        {"u : NATURALS", "5: `NATURALS` is not declared; did you mean `NATURAL`?"},
        {"#x.(x = 1) & x = 1 & x + 1 = 2", "14: `x` is not declared"},
        {"u$0 = 1",
         "1: `u$0` has no meaning here: it is the value before `u : (…)` or a loop changes `u`"},
        {"1 = TRUE & 2 = \"\"",
         "5: the right operand of `=` has type BOOL, but INTEGER is expected\n"
         "16: the right operand of `=` has type STRING, but INTEGER is expected"},
    };
    Z *z = z_read_b(machine);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Bench bench = bench_open(z);
        CU_ASSERT(!read_predicate(bench, cases[i][0]));
        expect_messages(z, cases[i][1]);
        bench_close(bench);
    }
    z_free(z);
}

TEST(b_type_that_doubles_is_refused)
{
    Z *z = z_read_b(machine);
    Bench bench = bench_open(z);
    g_autoptr(GString) text = g_string_new("#x0.(x0 = {}");
    for (int i = 1; i <= 60; i++) {
        g_string_append_printf(text, " & #x%d.(x%d = (x%d, x%d)", i, i, i - 1, i - 1);
    }
    for (int i = 0; i <= 60; i++) {
        g_string_append_c(text, ')');
    }
    CU_ASSERT(!read_predicate(bench, text->str));
    REQUIRE(diagnostics_count(z->diagnostics) == 1);
    CU_ASSERT(strstr(diagnostics_get(z->diagnostics, 0)->message, "past the limits") != NULL);
    bench_close(bench);
    z_free(z);
}

TEST(b_binders_capture_nothing)
{
    Z *z = z_read_b(machine);
    Bench bench = bench_open(z);
    const Term *x = term_variable(z->kernel, "x", type_integer(z->kernel));
    b_declare_term(bench.reading, "old", (Place){0}, x);
    const Term *formula = read_predicate(bench, "#x.(x > old)");
    REQUIRE(formula);
    CU_ASSERT(term_occurs(x, formula));
    bench_close(bench);
    expect_same(z, "!x.(x : NAT => LET y BE y = x IN #x.(x > y) END)",
                "!a.(a : NAT => #b.(b > a))");
    expect_same(z, "{x, z | x = 1 & z = 2}", "{a, b | a = 1 & b = 2}");
    z_free(z);
}

TEST(b_terms_have_origins)
{
    Z *z = z_read_b(machine);
    Bench bench = bench_open(z);
    g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(Origin));
    bench.reading->origins = origins;
    const Term *formula = read_predicate(bench, "u > 0 &\n  !x.(x : NAT =>\n   x / u > 1)");
    REQUIRE(formula && origins->len == 1);
    const Term *all = formula->operands[1];
    const Origin *origin = origin_of(&g_array_index(origins, Origin, 0), all);
    CU_ASSERT(origin->place.line == 2 && origin->place.column == 3);
    const Term *body = term_open(z->kernel, all, origin_variables(z->kernel, origin, all));
    origin = origin_of(origin_of(origin, body), body->operands[1]);
    CU_ASSERT(origin->place.line == 3 && origin->place.column == 4);
    bench_close(bench);
    z_free(z);
}

TEST(b_strings_and_integers_correspond)
{
    Z *z = z_read_b(machine);
    static const char *const texts[] = {
        "", "a", "`", "\x01", "a b", "naïve", "\uD7FF\uE000\U0010FFFF"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *text = b_string_text(b_string(z->kernel, texts[i]));
        expect_text(text, texts[i]);
    }
    const Term *constructor = b_string(z->kernel, "")->operands[0];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 1000; trial++) {
        const Term *number =
            term_integer(z->kernel, (gint32)g_rand_int(random) / (1 << trial % 31));
        const Term *string = term_binary(z->kernel, TERM_APPLY, constructor, number);
        g_autofree char *text = b_string_text(string);
        CU_ASSERT(g_utf8_validate(text, -1, NULL) && b_string(z->kernel, text) == string);
    }
    z_free(z);
}

TEST(b_fragments_name_elements)
{
    Z *z = z_read_b(machine);
    CU_ASSERT(z_term(z, "PERSON12")->kind == TERM_ELEMENT);
    expect_same(z, "PERSON_12", "PERSON12");
    CU_ASSERT(!z_try_term(z, "COLOUR1", NULL));
    Fragment named = {.text = "{ann, bob} <: PERSON", .place = {"term", 1, 1}};
    const Term *formula = fragment_read_naming(z->specification, z->kernel, named, z->diagnostics);
    CU_ASSERT(formula && term_variables(z->kernel, TERMS(formula)).count == 2);
    diagnostics_clear(z->diagnostics);
    named.text = "gren : COLOUR";
    CU_ASSERT(!fragment_read_naming(z->specification, z->kernel, named, z->diagnostics));
    expect_messages(z, "1: `gren` is not declared; did you mean `green`?");
    z_free(z);
}
