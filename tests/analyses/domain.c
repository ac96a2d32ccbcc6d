/* Random predicates over a, b and c, each in 0 .. 2. As one is written, its value in all 27 states
 * is worked out here from left to right, with whether that meets an operator outside its domain. */
#include "analyses/domain.h"
#include "analyses/breach_private.h"
#include "tests/support/test.h"
#include "tests/support/z.h"

enum { TRIALS = 60, SIZE = 3, STATES = SIZE * SIZE * SIZE, LINES = 3, FIRST_LINE = 3, DEPTH = 3 };

static const unsigned strides[] = {1, SIZE, (SIZE * SIZE)};
static const char *const names[] = {"a", "b", "c"};

typedef struct {
    long values[STATES];
    bool defined[STATES];
} Meaning;

typedef struct {
    GRand *random;
    GString *text;
} Writer;

static Meaning write_predicate(Writer writer, unsigned depth);

static unsigned choose(Writer writer, unsigned count)
{
    return (unsigned)g_rand_int_range(writer.random, 0, (int)count);
}

static void say(Writer writer, const char *text)
{
    g_string_append(writer.text, text);
}

static Meaning write_atom(Writer writer)
{
    bool is_variable = choose(writer, 4) > 0;
    unsigned which = choose(writer, SIZE);
    static const char *const numerals[] = {"0", "1", "2"};
    say(writer, is_variable ? names[which] : numerals[which]);
    Meaning atom;
    for (unsigned state = 0; state < STATES; state++) {
        atom.values[state] = is_variable ? state / strides[which] % SIZE : which;
        atom.defined[state] = true;
    }
    return atom;
}

/* Every value is a natural number. `swap` is {0 ↦ 1, 1 ↦ 0, 3 ↦ 0, 3 ↦ 1}. */
static Meaning write_expression(Writer writer, unsigned depth)
{
    enum { APPLY, DIVIDE, ADD, CONDITIONAL, FORMS };
    unsigned form = depth > 0 ? choose(writer, 2 * FORMS) : FORMS;
    if (form >= FORMS) {
        return write_atom(writer);
    }
    say(writer, form == CONDITIONAL ? "(\\IF " : form == APPLY ? "(swap~" : "(");
    Meaning test = form == CONDITIONAL ? write_predicate(writer, depth - 1) : (Meaning){0};
    say(writer, form == CONDITIONAL ? " \\THEN " : "");
    Meaning left = write_expression(writer, depth - 1);
    say(writer, (const char *[]){"", " \\div ", " + ", " \\ELSE "}[form]);
    Meaning right = form == APPLY ? left : write_expression(writer, depth - 1);
    say(writer, ")");
    for (unsigned state = 0; state < STATES; state++) {
        long first = left.values[state];
        long second = right.values[state];
        bool defined = left.defined[state] && right.defined[state];
        if (form == CONDITIONAL) {
            const Meaning *branch = test.values[state] ? &left : &right;
            left.defined[state] = test.defined[state] && branch->defined[state];
            left.values[state] = branch->values[state];
        } else if (form == APPLY) {
            left.defined[state] = defined && first <= 1;
            left.values[state] = first == 0;
        } else {
            left.defined[state] = defined && (form == ADD || second != 0);
            left.values[state] = form == ADD ? first + second : first / MAX(second, 1);
        }
    }
    return left;
}

/* It binds a name that is in scope already. */
static Meaning write_quantifier(Writer writer, unsigned depth)
{
    bool is_universal = choose(writer, 2);
    unsigned which = choose(writer, SIZE);
    g_string_append_printf(writer.text, "(\\%s %s : 0 \\upto 2 @ ",
                           is_universal ? "forall" : "exists", names[which]);
    Meaning body = write_predicate(writer, depth - 1);
    say(writer, ")");
    Meaning whole;
    for (unsigned state = 0; state < STATES; state++) {
        unsigned base = state - state / strides[which] % SIZE * strides[which];
        long count = 0;
        whole.defined[state] = true;
        for (unsigned value = 0; value < SIZE; value++) {
            count += body.values[base + value * strides[which]];
            whole.defined[state] &= body.defined[base + value * strides[which]];
        }
        whole.values[state] = is_universal ? count == SIZE : count > 0;
    }
    return whole;
}

static Meaning write_predicate(Writer writer, unsigned depth)
{
    enum { AT_MOST, AND, OR, IMPLIES, IFF, QUANTIFIER, FORMS };
    static const char *const words[] = {" \\leq ", " \\land ", " \\lor ", " \\implies ", " \\iff "};
    unsigned form = depth > 1 ? choose(writer, FORMS) : AT_MOST;
    if (form == QUANTIFIER) {
        return write_quantifier(writer, depth);
    }
    say(writer, "(");
    Meaning left =
        form == AT_MOST ? write_expression(writer, depth) : write_predicate(writer, depth - 1);
    say(writer, words[form]);
    Meaning right =
        form == AT_MOST ? write_expression(writer, depth) : write_predicate(writer, depth - 1);
    say(writer, ")");
    for (unsigned state = 0; state < STATES; state++) {
        long first = left.values[state];
        long second = right.values[state];
        bool is_settled = form == OR ? first : (form == AND || form == IMPLIES) && !first;
        left.defined[state] &= is_settled || right.defined[state];
        left.values[state] = (long[]){first <= second, first && second, first || second,
                                      !first || second, first == second}[form];
    }
    return left;
}

/* Reads a schema S, whose predicate has one conjunct on each line from FIRST_LINE on. */
static Z *random_schema(GRand *random, Meaning lines[LINES])
{
    g_autoptr(GString) text =
        g_string_new("\\begin{zed} swap == \\{ (0, 1), (1, 0), (3, 0), (3, 1) \\} \\end{zed}\n"
                     "\\begin{schema}{S} a, b, c : 0 \\upto 2 \\where\n");
    for (size_t i = 0; i < LINES; i++) {
        lines[i] = write_predicate((Writer){random, text}, DEPTH);
        g_string_append(text, i + 1 < LINES ? " \\\\\n" : "\n\\end{schema}\n");
    }
    return z_read(text->str);
}

static Situation situation_in(Z *z, unsigned state, Budget *budget)
{
    Situation situation = situation_open(z->kernel, NULL, (Axioms){0}, budget);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        situation_set(&situation, term_variable(z->kernel, names[i], type_integer(z->kernel)),
                      term_integer(z->kernel, state / strides[i] % SIZE));
    }
    return situation;
}

/* The first line that is undefined or false, or LINES. */
static size_t stopping_line(const Meaning lines[LINES], unsigned state)
{
    size_t line = 0;
    while (line < LINES && lines[line].defined[state] && lines[line].values[state]) {
        line++;
    }
    return line;
}

static const Term *domain_conditions(Z *z)
{
    g_autoptr(GArray) goals = g_array_new(FALSE, FALSE, sizeof(Conjecture));
    Obligations obligations = {z->kernel, goals, z->diagnostics, z->specification};
    domain_obligation(obligations, specification_passage(z->specification, 1), NULL);
    if (goals->len == 0) {
        return term_truth(z->kernel, true);
    }
    const Conjecture *goal = &g_array_index(goals, Conjecture, 0);
    return term_open(z->kernel, goal->formula, goal->variables);
}

TEST(domain_conditions_hold_exactly_where_reading_from_the_left_is_defined)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    unsigned seen[2] = {0};
    for (size_t trial = 0; trial < TRIALS; trial++) {
        Meaning lines[LINES];
        Z *z = random_schema(random, lines);
        const Term *conditions = domain_conditions(z);
        for (unsigned state = 0; state < STATES; state++) {
            Budget budget = budget_for_steps(UINT32_MAX);
            g_auto(Situation) situation = situation_in(z, state, &budget);
            size_t line = stopping_line(lines, state);
            bool defined = line == LINES || lines[line].defined[state];
            CU_ASSERT_PTR_EQUAL(situation_value(&situation, conditions),
                                term_truth(z->kernel, defined));
            seen[defined]++;
        }
        z_free(z);
    }
    CU_ASSERT(seen[false] > TRIALS && seen[true] > TRIALS);
}

static void check_breaches(Z *z, Situation *situation, size_t line)
{
    const Passage *passage = specification_passage(z->specification, 1);
    g_autoptr(GArray) breaches = breaches_find(situation, z->specification,
                                               conjunct_written(passage, passage->terms.items[0]));
    CU_ASSERT_EQUAL(breaches->len > 0, line < LINES);
    for (guint i = 0; i < breaches->len; i++) {
        const Breach *breach = &g_array_index(breaches, Breach, i);
        CU_ASSERT_EQUAL(breach->conjunct.origin->place.line, FIRST_LINE + line);
        Substitution values = {.variables = breach->values.variables,
                               .values = breach->values.values};
        CU_ASSERT(situation_denies(situation,
                                   term_substitute(z->kernel, breach->conjunct.formula, values)));
    }
}

TEST(breaches_are_false_and_stand_on_the_first_line_that_is)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    unsigned seen[LINES + 1] = {0};
    for (size_t trial = 0; trial < TRIALS; trial++) {
        Meaning lines[LINES];
        Z *z = random_schema(random, lines);
        for (unsigned state = 0; state < STATES; state++) {
            size_t line = stopping_line(lines, state);
            if (line == LINES || lines[line].defined[state]) {
                Budget budget = budget_for_steps(UINT32_MAX);
                g_auto(Situation) situation = situation_in(z, state, &budget);
                check_breaches(z, &situation, line);
                seen[line]++;
            }
        }
        z_free(z);
    }
    for (size_t line = 0; line <= LINES; line++) {
        CU_ASSERT(seen[line] > 0);
    }
}
