/* Printing B: what is printed reads back as the same term, or else as one of the same value. */
#include "notation/b/parser/parser.h"
#include "notation/b/printer/print.h"
#include "notation/print.h"
#include "tests/notation/expect.h"
#include "tests/support/test.h"
#include "tests/support/z.h"

#include "kernel/rules.h"

#include <string.h>

static Z *with_names(void)
{
    Z *z = z_read_b("MACHINE M SETS P; P2; C = {red, blue} END");
    z_variable(z, "n", "INTEGER");
    z_variable(z, "s", "POW(INTEGER)");
    z_variable(z, "r", "POW(INTEGER * INTEGER)");
    z_variable(z, "p", "INTEGER * INTEGER");
    z_variable(z, "w", "struct(a : INTEGER, b : BOOL)");
    z_variable(z, "w'", "struct(a : INTEGER, b : BOOL)");
    return z;
}

static const Term *in_z(Z *z, const char *text)
{
    Fragment fragment = {.text = text, .place = {"Z", 1, 1}, .in_z = true};
    const Term *term = fragment_read(z->specification, z->kernel, fragment, NULL, z->diagnostics);
    REQUIRE(term);
    return term;
}

TEST(b_is_printed_as_it_is_usually_written)
{
    static const char *const texts[] = {
        "n : 0..9 & n /= -1",
        "n - (n - 1) = n - n - 1",
        "(n = 1 or n = 2) & n = 3 => (n = 4 => n = 5)",
        "(n = 1) <=> (n < 2)",
        "(-n) ** 2 + -(n ** 2) + (n ** 2) ** 3",
        "(s \\/ s) /\\ s <: n + 1 .. 5",
        "r : s --> s & not(card(r~[s]) < -(1))",
        "(r ; r)(n) |-> (n |-> n)",
        "!x.(x : s & x > 0 => #(y, z).(y |-> z : r & x = y))",
        "{x, y | x : s & y = x} = %x.(x : s | x + 1)",
        "SIGMA(x).(x : s | x) = card(UNION(x).(x : s | {x}))",
        "[red, blue] <- red",
        "rec(a : w'a, b : bool(n > 0)) = w'",
        "(w')'a",
        "{\"say \\\"é\\\"\\n\", \"\"}",
        "{P1 |-> P2_1}",
        "IF n > 0 THEN MAXINT ELSE n mod 2 END",
    };
    Z *z = with_names();
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        expect_text(z_show(z, z_term(z, texts[i])), texts[i]);
    }
    z_free(z);
}

TEST(b_gets_the_types_and_names_that_it_needs)
{
    Z *z = with_names();
    expect_text(z_show(z, in_z(z, "∀ x', size, red : ℤ • x' + size > red")),
                "!(x, size_1, red_1).(x : INTEGER & size_1 : INTEGER & red_1 : INTEGER => x + "
                "size_1 > red_1)");
    const Term *fresh = term_variable(z->kernel, "x'%7", type_integer(z->kernel));
    const Term *namesake = term_variable(z->kernel, "x_7", fresh->type);
    g_autofree char *sequent =
        print_sequent(z->kernel,
                      SEQUENT(antecedent(term_equation(z->kernel, fresh, namesake)),
                              consequent(z_term(z, "n > 0"))),
                      MARKUP_UNICODE);
    expect_text(sequent, "x_7_ = x_7 |- n > 0");
    g_autofree char *type =
        print_type(z->kernel, z_term(z, "{w |-> (n |-> red)}")->type, MARKUP_UNICODE);
    expect_text(type, "POW(struct(a : INTEGER, b : BOOL) * (INTEGER * C))");
    z_free(z);
}

TEST(b_in_latex_stays_text)
{
    Z *z = with_names();
    g_autofree char *text = print_term(z->kernel, z_term(z, "{\"\\\\input$--\"}"), MARKUP_LATEX);
    expect_text(
        text,
        "\\texttt{\\symbol{123}\"\\symbol{92}\\symbol{92}input\\symbol{36}-{}-\"\\symbol{125}}");
    z_free(z);
}

static const Term *value_of(Z *z, const Term *term)
{
    const Theorem *theorem = rule_evaluate(z->kernel, term, NULL, (Theorems){0}, 100000);
    REQUIRE(theorem);
    return theorem_formula(theorem)->operands[1];
}

TEST(what_b_has_no_operator_for_keeps_its_value)
{
    static const char *const texts[] = {
        "{a : -7 .. 7; b : {-3, -1, 2} • ((a, b), (a div b, a mod b))}",
        "{a : -7 .. 7 • (a, a div 3)}",
        "(μ a : 1 .. 5 | a * a = 9)",
        "{1, 2} ⊖ {2, 3}",
        "{1 ↦ 2} ∘ {3 ↦ 1}",
        "{q : {1 ↦ 2, 3 ↦ 4} • second q - first q}",
        "squash {2 ↦ 7, 5 ↦ 8}",
        "{k : 1 .. 2 • iterate({1 ↦ 2, 2 ↦ 3}, k)}",
    };
    Z *z = with_names();
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const Term *term = in_z(z, texts[i]);
        const char *text = z_show(z, term);
        CU_ASSERT(g_str_is_ascii(text));
        expect_text(z_show(z, value_of(z, z_term(z, text))), z_show(z, value_of(z, term)));
    }
    z_free(z);
}

TEST(b_that_is_exponentially_long_is_cut_short)
{
    Z *z = with_names();
    const Term *term = z_term(z, "n > 0");
    for (int i = 0; i < 200; i++) {
        term = term_binary(z->kernel, i < 100 ? TERM_OR : TERM_AND, term, term);
    }
    const char *text = z_show(z, term);
    CU_ASSERT(strlen(text) < 1000000 && strstr(text, "..."));
    z_free(z);
}

/* Random formulas. In a form, @ and a letter is a formula of that sort, which is put in brackets:
 * a Predicate, a Number, a Set of numbers or a Relation on them. T is a set that does not speak of
 * x. The first two of a sort are atoms, and $ is a variable. */

static const char *const predicates[] = {
    "n > $",
    "btrue",
    "@P & n = 0",
    "@P or n = 0",
    "@P => @P",
    "@P <=> @P",
    "not(@P)",
    "@N = @N",
    "@N /= @N",
    "@N < @N",
    "@N >= @N",
    "@N : @S",
    "@N /: @S",
    "@S <: @S",
    "@S /<<: @S",
    "@R = @R",
    "@R : @S +-> @S",
    "@R : @S <->> @S",
    "@R : iseq1(@S)",
    "@N |-> @N /: @R",
    "@S : FIN1(@S)",
    "{@R |-> 1} : (@S >-> @S) --> @S",
    "!x.(x : @T => @P)",
    "#x.(x : @T & x < @N)",
    NULL,
};
static const char *const numbers[] = {
    "$",
    "3",
    "@N + @N",
    "@N - @N",
    "@N * @N",
    "@N / @N",
    "@N mod @N",
    "@N ** @N",
    "-@N",
    "-1",
    "card(@S)",
    "max(@S)",
    "@R(@N)",
    "first(@R)",
    "size(@R)",
    "rec(a : @N, b : bool(@P))'a",
    "IF @P THEN @N ELSE @N END",
    "SIGMA(x).(x : @T | @N)",
    "PI(x).(x : @T | @N)",
    "prj2(@S, @S)(@N, @N)",
    NULL,
};
static const char *const sets[] = {
    "s",
    "NAT1",
    "@N .. @N",
    "{@N, @N}",
    "@S \\/ @S",
    "@S /\\ @S",
    "@S - @S",
    "dom(@R)",
    "@R[@S]",
    "{x | x : @T & x > @N}",
    "UNION(x).(x : @T | @S)",
    "INTER(x).(x : @T | @S)",
    "union({@S, {}})",
    "fnc(@R)(@N)",
    NULL,
};
static const char *const relations[] = {
    "r",
    "[n]",
    "{@N |-> @N}",
    "@S * @S",
    "@R <+ @R",
    "@S <| @R",
    "@R |>> @S",
    "@R~",
    "(@R ; @R)",
    "id(@S)",
    "closure1(@R)",
    "closure(@R)",
    "iterate(@R, @N)",
    "@R ^ @R",
    "@N -> @R",
    "@R <- @N",
    "@R /|\\ @N",
    "@R - @R",
    "%x.(x : @T | @N)",
    "{x, y | x : @T & y : @T}",
    "ran(@R >< @R)",
    "dom((@R || @R))",
    "conc([@R, []])",
    NULL,
};

static void add_random(GString *text, GRand *random, char sort, int depth, char name)
{
    const char *const *forms = sort == 'P'   ? predicates
                               : sort == 'N' ? numbers
                               : sort == 'R' ? relations
                                             : sets;
    int count = depth == 0 ? 2 : (int)g_strv_length((char **)forms);
    g_string_append_c(text, '(');
    for (const char *at = forms[g_rand_int_range(random, 0, count)]; *at; at++) {
        if (*at == '@') {
            at++;
            add_random(text, random, *at, depth - 1, (char)(*at == 'T' ? 'n' : name));
        } else {
            g_string_append_c(text, *at == '$' ? name : *at);
        }
    }
    g_string_append_c(text, ')');
}

TEST(random_b_reads_back_as_the_same_term)
{
    Z *z = with_names();
    z_variable(z, "x", "INTEGER");
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int i = 0; i < 1500; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        add_random(text, random, "PNSR"[i % 4], 1 + i % 3, 'x');
        const Term *term = z_term(z, text->str);
        const char *printed = z_show(z, term);
        const Term *again = z_term(z, printed);

        /* Nested conjunctions and disjunctions are printed as one list. */
        if (!strstr(text->str, "& n = 0") && !strstr(text->str, "or n = 0") && again != term) {
            expect_text(printed, text->str);
        }
        expect_text(z_show(z, again), printed);
    }
    z_free(z);
}

static char *rewritten(const char *text)
{
    Arena arena = {0};
    Diagnostics *diagnostics = diagnostics_new();
    const BComponent *component =
        b_parse_component(&arena, diagnostics, diagnostics_add_text(diagnostics, "M.mch", text));
    REQUIRE(component && diagnostics_count(diagnostics) == 0);
    GString *out = g_string_new(NULL);
    b_print_component(out, component);
    diagnostics_free(diagnostics);
    arena_clear(&arena);
    return g_string_free(out, FALSE);
}

TEST(a_component_keeps_all_but_its_layout)
{
    static const char text[] =
        "REFINEMENT M(k, S) REFINES A DEFINITIONS scope_T == 2 SEES B, c.C INCLUDES d.D(1, S) "
        "PROMOTES d.go SETS T; U = {u, v} CONSTANTS e, f PROPERTIES e = 1 & (f = 2 or f = 3) "
        "VARIABLES x, y INVARIANT x : NAT ASSERTIONS x > 0; y > 0 & y < 2 "
        "INITIALISATION x, y : (x > y$0) || y :: {1} OPERATIONS "
        "a, b <-- one(i, j) = PRE i = j THEN BEGIN x := 1; y(1)'f := 2 END || a, b <-- d.op(i) "
        "END; "
        "two = BEGIN IF x = 1 THEN skip ELSIF x = 2 THEN d.go ELSE skip END; "
        "SELECT x = 1 THEN skip WHEN x = 2 THEN skip ELSE skip END END; "
        "three = CASE x OF EITHER 1, 2 THEN CHOICE skip OR skip END OR 3 THEN skip ELSE skip END "
        "END; "
        "four = ANY z WHERE z = 1 THEN LET l, m BE l = 1 & m = 2 IN ASSERT l < m THEN skip END END "
        "END; "
        "five = VAR t IN WHILE t > 0 DO t := LET q BE q = 1 IN t - q END INVARIANT t : NAT VARIANT "
        "t END END END";
    g_autofree char *printed = rewritten(text);
    g_autoptr(GRegex) spaces = g_regex_new("\\s+", 0, 0, NULL);
    g_autofree char *line = g_regex_replace_literal(spaces, printed, -1, 0, " ", 0, NULL);
    expect_text(g_strchomp(line), text);
}
