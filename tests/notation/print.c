/* What the printer writes, and that it reads back. */
#include "notation/print.h"

#include "kernel/audit.h"
#include "notation/rewrite.h"
#include "tests/notation/expect.h"

#include <string.h>

static const char paragraphs[] =
    "\\begin{zed} [X, Y1] \\\\ T ::= leaf | node \\ldata T \\cross \\nat \\rdata \\\\\n"
    "  C \\defs [n : \\nat; r : \\real] \\\\ Box[G] \\defs [S : \\power G] \\end{zed}\n"
    "\\begin{gendef}[G] pick : \\power G \\fun G \\end{gendef}";

static Z *with_names(void)
{
    Z *z = z_read(paragraphs);
    z_variable(z, "n", "ℤ");
    z_variable(z, "n'", "ℤ");
    z_variable(z, "r", "ℝ");
    z_variable(z, "r'", "ℝ");
    z_variable(z, "S", "ℙ ℤ");
    z_variable(z, "R", "ℤ ↔ ℤ");
    z_variable(z, "a_1₂?", "ℤ");
    z_variable(z, "α", "ℤ");
    return z;
}

TEST(sugar_is_recovered_with_few_brackets)
{
    static const char *const texts[] = {
        "∀ x, y : S; f : X ↔ ℤ; F : 𝔽 X | x ≠ y • x ∉ ran f",
        "∃ C'' • n'' < n ∧ θC'' ∈ C",
        "C' ∧ C[n'/n] ∧ C[r := 0.5] ∧ Box[S]",
        "(n = 1 ⇒ n = 2) ⇒ ¬ (n < 3 ∧ true) ∨ false",
        "n - (n - 1) * -n - (1 - -2)",
        "r + n = 0.1 ∧ r * (1/3) < -2.25",
        "toReal n + n' = 1.0 / 3",
        "{1 ↦ ⟨n, 2⟩, 3 ↦ ∅}",
        "λ x : ℕ; y : X | x > 0 • (x, ⟦y, y⟧)",
        "(μ x : S | x < n) + R(n + 1) + R n",
        "{x : S • x * x} ∪ dom(R ⨾ R∼) ∩ R⁺⦇S⦈",
        "# ∅[X] = 0 ∧ S ∈ 𝔽 ℤ",
        "(ℕ → ℕ) → ℙ (S × S) × seq₁ X",
        "if n = 0 then X1 else if n = 1 then X2 else pick[X] ∅",
        "⦉a == Y1₂, b == node(leaf, 1)⦊",
    };
    Z *z = with_names();
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        const Term *term = z_term(z, texts[i]);
        expect_text(z_show(z, term), texts[i]);
        expect_reads_back(z, term);
    }
    z_free(z);
}

TEST(latex_has_commands_and_keeps_names_as_text)
{
    Z *z = with_names();
    g_autofree char *text =
        print_term(z->kernel, z_term(z, "∀ x : ℕ₁ • ⟨x⟩ α ∈ {a\\_1₂?}"), MARKUP_LATEX);
    expect_text(text, "\\forall x : \\nat_1 @ \\langle x\\rangle~\\alpha \\in \\{a\\_1_2?\\}");
    g_autofree char *name = print_name(z->kernel, "\\input{x}$%", MARKUP_LATEX);
    expect_text(name, "\\backslash input\\{x\\}\\$\\%");
    z_free(z);
}

TEST(variables_that_would_clash_are_told_apart)
{
    Z *z = with_names();
    Kernel *kernel = z->kernel;
    expect_text(z_show(z, z_term(z, "let k == n • ∀ n : S • ∃ n : {n} • n = k * 77")),
                "∀ n₁ : S • ∃ n₂ : {n₁} • n₂ = n * 77");
    const Term *fresh = z_variable(z, "n%12", "ℤ");
    expect_reads_back(z, term_equation(kernel, fresh, z_term(z, "n")));
    const Term *equation = term_equation(kernel, fresh, z_variable(z, "n₁₂", "ℤ"));
    g_autofree char *text = print_sequent(
        kernel, SEQUENT(antecedent(equation), consequent(z_term(z, "true")), antecedent(equation)),
        MARKUP_UNICODE);
    expect_text(text, "n₁₂' = n₁₂, n₁₂' = n₁₂ ⊢ true");
    z_free(z);
}

TEST(terms_that_z_cannot_write_are_still_shown)
{
    Z *z = with_names();
    Kernel *kernel = z->kernel;
    const Term *n = z_term(z, "n");
    const Term *k = term_variable(kernel, "k", n->type);
    const Symbol *skolem = theory_declare(kernel, "k%3", TERMS(k), n->type);
    const Term *less = term_binary(kernel, TERM_LESS, k, term_call(kernel, skolem, NULL, TERMS(n)));
    const Term *choice = term_bind(kernel, TERM_CHOICE, TERMS(k), less);
    expect_text(z_show(z, choice), "(ε k : ℤ | k < k₃(n))");
    expect_text(z_show(z, choice->operands[0]), "bound0 < k₃(n)");
    expect_text(z_show(z, term_unary(kernel, TERM_THE, z_term(z, "S"))), "(μ x : S)");
    expect_text(z_show(z, term_make(kernel, TERM_ELEMENT, theory_type(kernel, "X"), TERMS(n))),
                "element[X] n");
    z_free(z);
}

TEST(only_heavily_shared_terms_are_cut_short)
{
    Z *z = with_names();
    const Term *doubled = z_term(z, "n");
    for (int i = 0; i < 100; i++) {
        doubled = term_binary(z->kernel, TERM_ADD, doubled, doubled);
    }
    const char *text = z_show(z, doubled);
    CU_ASSERT(strstr(text, "…") && strlen(text) < 10 * (size_t)PRINT_MIN_SUBTERMS);
    enum { MEMBERS = 2 * PRINT_MIN_SUBTERMS };
    const Term **members = kernel_allocate(z->kernel, MEMBERS, sizeof *members);
    for (long i = 0; i < MEMBERS; i++) {
        members[i] = term_integer(z->kernel, i);
    }
    expect_reads_back(z, term_make(z->kernel, TERM_DISPLAY, NULL, (Terms){members, MEMBERS}));
    z_free(z);
}

/* A typed grammar: $ and a letter stand for a phrase of that sort. Each sort's first LEAVES forms
 * do not recurse. */
enum { LEAVES = 4, MAX_FORMS = 32 };

static const struct {
    char sort;
    const char *forms[MAX_FORMS];
} grammar[] = {
    {'P',
     {"true",
      "C",
      "C'",
      "Box[ℤ]",
      "¬ $P",
      "$P ∧ $P",
      "$P ∨ $P",
      "$P ⇒ $P",
      "$P ⇔ $P",
      "$N = $N",
      "$N < $Q ≤ $N",
      "$Q ≠ $Q",
      "$N ∉ $S",
      "$S ⊆ $S",
      "$R = $R",
      "$S ∈ 𝔽 ℤ",
      "$R prefix $R",
      "disjoint ⟨$S, $S⟩",
      "∀ n, k : $S | $P • $P",
      "∃ n : ℤ; S : ℙ $S • $P",
      "∃₁ n : $S • $P",
      "∀ ΔC • $P",
      "∃ C | $P • $P",
      "C[n := $N]",
      "θC' ∈ $B",
      "pre ΞC",
      "$R ∈ $S ⤔ $S",
      "let n == $N + n • $P",
      "$Q ∈ $S"}},
    {'N',
     {"n",
      "7",
      "-3",
      "α",
      "$N + $N",
      "$N - $N",
      "$N * $N",
      "$N div $N",
      "- $N",
      "# $S",
      "# $R",
      "$R $N",
      "min $S",
      "head $R",
      "pick $S",
      "first($N, $S)",
      "if $P then $N else $N",
      "μ n : $S | $P",
      "μ n, k : $S • $N",
      "(μ b : $B).n",
      "$R ♯ $N"}},
    {'Q',
     {"r", "2.0", "-0.25", "2/3", "$Q + $N", "$N * $Q", "$Q - $Q", "$N / $N", "$Q / $Q", "- $Q",
      "toReal $N", "if $P then $Q else $N", "⟨$Q, $N⟩ $N", "second($S, $Q)"}},
    {'S',
     {"S", "∅[ℤ]", "ℕ", "ℤ", "{$N, $N}", "$N .. $N", "$S ∪ $S", "$S ∖ $S", "dom $R", "$R⦇$S⦈",
      "⋂ {$S}", "{n : $S | $P}", "{n : $S; k : ℤ | $P • $N}", "{C • $N}", "{z : $S • z}"}},
    {'R',
     {"R", "∅[ℤ × ℤ]", "succ", "(_ < _)", "{$N ↦ $N}", "⟨$N, $N⟩", "⟦$N⟧", "$S × $S", "$R ⊕ $R",
      "$S ⩤ $R", "$R ⁀ $R", "$R∼", "$R⋆", "$R⁺", "$R↗$N↙", "id $S", "λ n : $S | $P • $N",
      "{n, k : $S | $P}"}},
    {'B',
     {"C", "{C}", "{(θC)}", "[n : ℕ; r : ℝ]", "[C | $P]", "{C' | $P}", "¬ $B", "$B ∨ $B",
      "{⦉n == $N, r == $Q⦊}", "[n : $S; r : {$Q}]"}},
};

static void generate(GString *text, GRand *random, char sort, int depth)
{
    size_t row = 0;
    while (grammar[row].sort != sort) {
        row++;
    }
    int count = depth == 0 ? LEAVES : (int)g_strv_length((char **)grammar[row].forms);
    const char *form = grammar[row].forms[g_rand_int_range(random, 0, count)];
    g_string_append_c(text, '(');
    for (; *form; form++) {
        if (*form == '$') {
            generate(text, random, *++form, depth - 1);
        } else {
            g_string_append_c(text, *form);
        }
    }
    g_string_append_c(text, ')');
}

TEST(printing_then_reading_is_the_identity_on_z)
{
    Z *z = with_names();
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (size_t round = 0; round < 1500; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        char sort = grammar[round % 2 ? 0 : round / 2 % (G_N_ELEMENTS(grammar) - 1)].sort;
        generate(text, random, sort, g_rand_int_range(random, 1, 5));
        expect_reads_back(z, z_term(z, text->str));
    }
    z_free(z);
}

static const Term *meaning_of(Z *z, size_t index)
{
    GlobalName global = specification_name(z->specification, index);
    const Symbol *schema = global.schema ? global.schema->symbol : NULL;
    return schema ? term_call(z->kernel, schema, NULL, schema->parameters) : global.term;
}

static void expect_same_meaning(Z *first, Z *second)
{
    const Specification *left = first->specification;
    const Specification *right = second->specification;
    Axioms axioms = theory_axioms(first->kernel);
    CU_ASSERT_FATAL(specification_name_count(left) == specification_name_count(right) &&
                    specification_conjecture_count(left) == specification_conjecture_count(right) &&
                    axioms.count == theory_axioms(second->kernel).count);
    for (size_t i = 0; i < specification_name_count(left); i++) {
        CU_ASSERT(terms_correspond(meaning_of(first, i), meaning_of(second, i)));
    }
    for (size_t i = 0; i < axioms.count; i++) {
        const Axiom *namesake = theory_axiom(second->kernel, axioms.items[i]->name);
        CU_ASSERT(namesake && terms_correspond(axioms.items[i]->formula, namesake->formula));
    }
    for (size_t i = 0; i < specification_conjecture_count(left); i++) {
        const Conjecture *goal = specification_conjecture(left, i);
        CU_ASSERT(terms_correspond(goal->formula, z_conjecture(second, goal->name)->formula));
    }
}

/* Through LaTeX and then Unicode, so that each markup is both written and rewritten. */
static void expect_rewrites(const char *text)
{
    static const Markup markups[] = {MARKUP_LATEX, MARKUP_UNICODE, MARKUP_LATEX};
    Z *original = z_read(text);
    const Source *source = diagnostics_add_text(original->diagnostics, "original", text);
    for (size_t i = 0; i < G_N_ELEMENTS(markups); i++) {
        g_autofree char *written = rewrite_sources(original->specification, &source, 1, markups[i]);
        Z *copy = z_read(written);
        expect_same_meaning(original, copy);
        z_free(copy);
        source = diagnostics_add_text(original->diagnostics, "copy", written);
    }
    z_free(original);
}

/* A random predicate as a paragraph's LaTeX, with line ends in random places. */
static char *random_lines(Z *z, GRand *random)
{
    g_autoptr(GString) text = g_string_new(NULL);
    generate(text, random, 'P', g_rand_int_range(random, 1, 4));
    char *latex = print_term(z->kernel, z_term(z, text->str), MARKUP_LATEX);
    for (char *at = latex; (at = strchr(at, ' ')); at++) {
        *at = g_rand_int_range(random, 0, 4) == 0 ? '\n' : ' ';
    }
    return latex;
}

TEST(rewriting_keeps_the_meaning_of_random_specifications)
{
    static const char locals[] = "n, n', \\alpha : \\num; r, r' : \\real \\\\ S : \\power \\num; "
                                 "R : \\num \\rel \\num";
    Z *z = with_names();
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    g_autoptr(GString) text = g_string_new(paragraphs);
    for (int i = 0; i < 100; i++) {
        g_autofree char *first = random_lines(z, random);
        g_autofree char *second = random_lines(z, random);
        g_string_append_printf(
            text,
            "\\begin{schema}{S%d} %s \\where %s \\\\ (%s) \\end{schema}\n"
            "\\begin{axdef} c%d : S%d \\where \\exists S%d @ %s \\end{axdef}\n"
            "\\begin{theorem}{T\\_%d} \\vdash? \\forall S%d @ %s \\end{theorem}\n",
            i, locals, first, second, i, i, i, first, i, i, second);
    }
    expect_rewrites(text->str);
    z_free(z);
}

TEST(rewriting_keeps_the_meaning_of_each_dialect)
{
    static const char *const texts[] = {
        "\\begin{zed} A ::= a | aa \\ldata B \\rdata & B ::= b | bb \\ldata A \\rdata \\end{zed}",
        "\\begin{zed} S ::= skip | seq \\ldata S \\cross S \\rdata \\\\ L == \\seq S \\\\"
        "two == seq(skip, skip) \\end{zed}",
        "\\begin{zed} \\function 35 \\rightassoc (\\_ \\up \\_) \\end{zed}"
        "\\begin{axdef} \\_ \\up \\_ : \\nat \\cross \\nat \\fun \\nat \\where"
        "\\Label{rule small} 1 \\up 2 \\up 3 = 4 \\also -1 < 0 \\end{axdef}",
        "%%postop \\twice\n%%prerel odd\n%%ingen \\both\n"
        "\\begin{zed} X \\both Y == X \\cross Y \\end{zed}"
        "\\begin{axdef} \\_ \\twice : \\nat \\fun \\nat \\\\ odd \\_ : \\power \\nat "
        "\\where odd~1 \\twice \\end{axdef}",
        "\\begin{zsection} \\SECTION one \\end{zsection} \\begin{zed} [X] \\end{zed}"
        "\\begin{zsection} \\SECTION two \\parents one \\end{zsection}"
        "\\begin{theorem}{disabled rule Same} x \\in X \\implies x = x \\end{theorem}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        expect_rewrites(texts[i]);
    }
}

TEST(rewriting_keeps_the_meaning_of_the_examples)
{
    static const char *const paths[] = {"examples/seats.tex", "examples/partitions.tex",
                                        "examples/exercises.tex"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *text = NULL;
        CU_ASSERT_FATAL(g_file_get_contents(paths[i], &text, NULL, NULL));
        expect_rewrites(text);
    }
}

static const Type *random_type(Kernel *kernel, GRand *random, int depth)
{
    int choice = g_rand_int_range(random, 0, depth == 0 ? 4 : 8);
    if (choice < 4) {
        return choice < 2 ? (choice ? type_real : type_integer)(kernel)
                          : theory_type(kernel, choice == 2 ? "X" : "Y1");
    }
    const Type *first = random_type(kernel, random, depth - 1);
    const Type *second = random_type(kernel, random, depth - 1);
    return choice < 6    ? type_power(kernel, first)
           : choice == 6 ? type_product(kernel, TYPES(first, second))
                         : type_binding(kernel, NAMES("id", "x'"), TYPES(first, second));
}

static const Term *random_value(Kernel *kernel, GRand *random, const Type *type)
{
    if (type->kind == TYPE_GIVEN) {
        return term_make(kernel, TERM_ELEMENT, type,
                         TERMS(term_integer(kernel, g_rand_int_range(random, 1, 13))));
    }
    if (type_is_number(type)) {
        mpq_t value;
        mpq_init(value);
        long numerator = g_rand_int_range(random, -2, 4);
        mpq_set_si(value, numerator,
                   type->kind == TYPE_REAL ? (unsigned long)g_rand_int_range(random, 1, 41) : 1);
        mpq_canonicalize(value);
        const Term *number = term_number(kernel, type, value);
        mpq_clear(value);
        return number;
    }
    bool is_set = type->kind == TYPE_POWER;
    size_t count = is_set ? (size_t)g_rand_int_range(random, 0, 3) : type->count;
    const Term *parts[2] = {0};
    for (size_t i = 0; i < count; i++) {
        parts[i] = random_value(kernel, random, type->parts[is_set ? 0 : i]);
    }
    return term_make(kernel, is_set ? TERM_DISPLAY : TERM_TUPLE, type, (Terms){parts, count});
}

TEST(printing_then_reading_is_the_identity_on_values)
{
    Z *z = with_names();
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 500; round++) {
        const Term *value = random_value(z->kernel, random, random_type(z->kernel, random, 4));
        expect_reads_back(z, value);
        expect_reads_back(z, term_equation(z->kernel, value, value));
    }
    z_free(z);
}

TEST(the_bindings_whose_components_satisfy_a_schema_are_that_schema)
{
    Z *z = z_read("\\begin{schema}{S}[X] a, b : X \\where a \\neq b \\end{schema}");
    expect_text(z_show(z, z_term(z, "{z : [a, b : ℤ] | S[ℕ][a := z.a, b := z.b]}")), "S[ℕ]");
    const char *swapped = "{z : [a : ℤ; b : ℤ] | S[ℕ][a := z.b, b := z.a]}";
    expect_text(z_show(z, z_term(z, swapped)), swapped);
    z_free(z);
}
