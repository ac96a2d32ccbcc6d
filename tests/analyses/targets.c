/* Targets, the requirements that they carry, and their wishes. */
#include "analyses/targets.h"
#include "machine/variables.h"
#include "tests/support/proving.h"
#include "tests/support/test.h"
#include "tests/support/z.h"

#include <string.h>

enum { STEPS = 50000000 };

typedef struct {
    Z *z;
    Prover prover;
    Budget budget;
    const Machine *machine;
} Subject;

static Subject *subject_new(Z *z)
{
    Subject *subject = g_new0(Subject, 1);
    subject->z = z;
    subject->budget = budget_for_steps(STEPS);
    subject->prover = test_prover(z, NULL, &subject->budget);
    subject->machine = test_machine(z);
    diagnostics_clear(z->diagnostics);
    return subject;
}

static void subject_free(Subject *subject)
{
    test_prover_close(&subject->prover);
    z_free(subject->z);
    g_free(subject);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_free)

static Subject *with_operations(const char *operations)
{
    g_autofree char *text = g_strconcat(
        "MACHINE M SETS C = {r, g, b} DEFINITIONS nop == skip; bump == BEGIN x := 1 END\n"
        "VARIABLES x, y, z, s, q INITIALISATION x, y, z, s, q := 0, 0, 0, {}, []\n"
        "INVARIANT x : 0..9 & y : 0..9 & z : 0..99 & s <: 1..3 & q : seq(C) OPERATIONS\n",
        operations, "\nEND", NULL);
    return subject_new(z_read_b(text));
}

static Subject *with_schemas(const char *schemas)
{
    g_autofree char *text =
        g_strconcat("\\begin{zed} S \\defs [ x : 0 \\upto 9 ] \\also Init \\defs [ S' | x' = 0 ] "
                    "\\end{zed}\n",
                    schemas, NULL);
    return subject_new(z_read(text));
}

/* Of the last operation. */
static Targets targets_under(Subject *subject, Coverage coverage)
{
    const Machine *machine = subject->machine;
    Targets targets =
        targets_of(&subject->prover, machine->operations[machine->operation_count - 1], coverage,
                   subject->z->diagnostics);
    REQUIRE(targets.count > 0);
    return targets;
}

static void expect_text(const char *actual, const char *expected)
{
    if (strcmp(actual, expected) != 0) {
        fprintf(stderr, "expected %s\n but got %s\n", expected, actual);
    }
    CU_ASSERT_STRING_EQUAL(actual, expected);
}

static void append_names(GString *text, Names names)
{
    for (size_t i = 0; i < names.count; i++) {
        g_string_append_printf(text, " @%s", names.items[i]);
    }
}

/* Each target is `PREDICATE @NAME …`, with a ! if it is empty. It frees the subject. */
static void expect_targets(Subject *subject, Coverage coverage, const char *expected)
{
    Targets targets = targets_under(subject, coverage);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Target *target = targets.items; target < targets.items + targets.count; target++) {
        g_string_append_printf(text, "%s%s%s", text->len > 0 ? "; " : "",
                               target->is_empty ? "!" : "", z_show(subject->z, target->predicate));
        append_names(text, target->requirements);
    }
    expect_text(text->str, expected);
    const Verdict *verdict = targets.completeness.attempt.verdict;
    CU_ASSERT(verdict && verdict->kind == VERDICT_PROVED);
    subject_free(subject);
}

static void expect_b(const char *operations, const char *expected)
{
    expect_targets(with_operations(operations), COVERAGE_DECISION, expected);
}

static void expect_z(const char *schemas, const char *expected)
{
    expect_targets(with_schemas(schemas), COVERAGE_DECISION, expected);
}

TEST(each_criterion_divides_a_disjunction_in_its_own_way)
{
    static const char *const expected[] = {
        [COVERAGE_DECISION] = "x = 0 or y = 0; x /= 0 & y /= 0",
        [COVERAGE_CONDITION] = "x = 0; y = 0; x /= 0 & y /= 0",
        [COVERAGE_PREDICATE] = "x = 0 & y /= 0; x /= 0 & y = 0; x /= 0 & y /= 0",
        [COVERAGE_MULTIPLE] = "x = 0 & y /= 0; x /= 0 & y = 0; x = 0 & y = 0; x /= 0 & y /= 0",
    };
    for (Coverage coverage = COVERAGE_DECISION; coverage <= COVERAGE_MULTIPLE; coverage++) {
        expect_targets(with_operations("op = IF x = 0 or y = 0 THEN z := 1 END"), coverage,
                       expected[coverage]);
    }
}

TEST(a_predicate_has_the_precondition_but_no_declaration)
{
    expect_b("op(p) = PRE p : 0..9 & p <= x THEN x := x - p END", "p <= x");
    expect_z("\\begin{zed} Op \\defs [ \\Delta S; n? : \\nat | x' = x - n? ] \\end{zed}", "n? ≤ x");
}

TEST(a_predicate_leaves_out_what_a_later_condition_settles)
{
    expect_b("op = IF x = 0 & y = 0 THEN z := 0 ELSIF x = 0 THEN z := 1 END",
             "x = 0 & y = 0; y /= 0 & x = 0; x /= 0");
}

TEST(conditions_that_exclude_each_other_make_no_target)
{
    expect_targets(with_operations("op = IF x = 0 or x = 1 THEN z := 0 END"), COVERAGE_MULTIPLE,
                   "x = 0; x = 1; x /= 0 & x /= 1");
    expect_z("\\begin{zed} Op \\defs [ \\Xi S | x = 0 \\lor x > 9 \\land x' = 0 ] \\end{zed}",
             "x = 0; !x > 9");
}

TEST(a_tag_belongs_to_the_block_that_holds_it)
{
    expect_b("//@REQ above, also\n"
             "op = PRE x < 9 /*@REQ pre */ THEN\n"
             "  IF x = 0 /*@REQ condition */ THEN bump ELSIF x = 1 THEN /*@REQ use */ nop\n"
             "  /*@REQ leading */ ELSIF x = 2 THEN nop ELSE y := 1 /*@REQ: trailing @*/ END END",
             "x < 9 & x = 0 @above @also @pre @condition; x < 9 & x = 1 @above @also @pre @use; "
             "x < 9 & x = 2 @above @also @pre @leading; "
             "x < 9 & x /= 0 & x /= 1 & x /= 2 @above @also @pre @trailing");
    expect_b("one = skip; //@REQ first\n //@REQ second: a remark\n two = skip", "btrue @second");
}

TEST(choices_that_overlap_keep_their_own_tags)
{
    expect_b("op = CHOICE x := 1 /*@REQ one */ OR x :: 1..3 /*@REQ some */ END",
             "btrue @one; btrue @some");
    expect_b("op = SELECT x > 1 THEN /*@REQ a */ y := 1 WHEN x > 2 THEN /*@REQ b */ y := 1 END",
             "x > 1 @a; x > 2 @b");
}

TEST(tags_follow_local_variables_and_dead_branches)
{
    expect_b("op = LET t BE t = x + y IN IF t > 9 THEN /*@REQ over */ x := 9 "
             "ELSE /*@REQ fits */ x := t END END",
             "x + y > 9 @over; x + y <= 9 @fits");
    expect_b("op = IF x > 5 THEN IF x < 3 THEN /*@REQ dead */ y := 1 END END",
             "x > 5; x <= 5; !x > 5 & x < 3 @dead");
}

TEST(a_tag_of_z_belongs_to_its_line_or_schema)
{
    expect_z("%@REQ up\n"
             "\\begin{schema}{Up} \\Delta S \\where\n x < 9 \\\\ % @REQ room\n x' = x + 1\n"
             "\\end{schema}\n"
             "\\begin{schema}{Full} \\Xi S \\where x = 9 \\end{schema} %@REQ is\\_full\n"
             "\\begin{zed}\n %@REQ whole\n Op \\defs Up \\lor \\\\\n Full %@REQ second\n\\end{zed}",
             "x < 9 @up @room @whole; x = 9 @is_full @whole @second");
    expect_z(
        "\\begin{schema}{Op} \\Delta S \\where\n (x = 1 \\land %@REQ one\n x' = 0) \\lor \\\\\n"
        "%@REQ two\n (x = 2 \\land x' = 0)\n\\end{schema}",
        "x = 1 @one; x = 2 @two");
}

TEST(tags_are_read_between_paragraphs_and_in_unicode)
{
    expect_z(
        "\\begin{zed} A \\defs [ \\Xi S | x = 0 ] \\also\n B \\defs [ \\Xi S | x = 1 ] %@REQ b\n"
        "\\also\n%@REQ both\n Op \\defs A \\lor \\\\\n B \\end{zed}",
        "x = 0 @both; x = 1 @b @both");
    expect_targets(subject_new(z_read("┌ S\n x : ℕ\n└\n┌ Init\n S′\n└\n%@REQ op\n┌ Op\n ΔS\n|\n"
                                      " x = 0 ∧ x′ = 1 ∨ %@REQ zero\n x > 0 ∧ x′ = 0\n└\n")),
                   COVERAGE_DECISION, "x = 0 @op @zero; x > 0 @op");
}

TEST(a_tag_of_z_on_a_conditional_belongs_to_its_case)
{
    expect_z("\\begin{schema}{Op} \\Delta S \\where\n x = 9 \\implies x' = 0 %@REQ wrap\n"
             "\\end{schema}",
             "x = 9 @wrap; x ≠ 9");
    expect_z("\\begin{schema}{Op} \\Delta S \\where\n x' = \\IF x = 0 \\THEN 1 %@REQ low\n"
             "\\ELSE \\IF x = 9 \\THEN 8 %@REQ high\n \\ELSE x %@REQ rest\n\\end{schema}",
             "x = 0 @low; x = 9 @high; x ≠ 0 ∧ x ≠ 9 @rest");
    expect_targets(with_schemas("\\begin{schema}{Op} \\Xi S \\where\n x = 0 \\lor %@REQ low\n"
                                "x = 9 %@REQ high\n\\end{schema}"),
                   COVERAGE_CONDITION, "x = 0 @low; x = 9 @high");
}

TEST(stray_and_malformed_tags_are_reported_at_their_places)
{
    g_autoptr(Subject) subject = with_operations(
        "op = IF x = 0 THEN IF x /= 0 THEN /*@REQ never */ y := 1 END\n"
        "ELSE /*@REQ fine */ /*@REQ */ /*@REQ a&b */ /* see @REQ x */ /*@requires y */ skip END");
    g_autoptr(GString) text = g_string_new(NULL);
    Diagnostics *diagnostics = subject->z->diagnostics;
    append_names(text, requirements_of(&subject->prover, subject->machine, diagnostics));
    for (size_t i = 0; i < diagnostics_count(diagnostics); i++) {
        Place place = diagnostics_get(diagnostics, i)->place;
        g_string_append_printf(text, " %u:%u", place.line, place.column);
    }
    expect_text(text->str, " @never @fine 4:35 5:21 5:31 5:45");
}

/* The truth of a formula where the operation's givens have these numbers, from the first on. */
static bool holds_at(Subject *subject, const Target *target, const Term *formula, const char *names,
                     const long *numbers)
{
    Kernel *kernel = subject->z->kernel;
    Budget budget = budget_for_steps(STEPS);
    g_auto(Situation) situation = situation_open(kernel, NULL, (Axioms){0}, &budget);
    Terms givens = operation_givens(kernel, target->operation);
    for (size_t i = 0; names[i]; i++) {
        const char *name = kernel_name(kernel, (char[]){names[i], '\0'});
        situation_set(&situation, variables_find(givens, name), term_integer(kernel, numbers[i]));
    }
    return situation_affirms(&situation, formula);
}

enum { SIDE = 3, STATES = SIDE * SIDE, RANDOM_BODIES = 25 };

typedef struct {
    GRand *random;
    GString *text;
    GString *passed[STATES]; /* the tags that each state passes */
    unsigned tags;
} Writer;

/* Writes a block that assigns to `variable`, and runs it in the states of the mask `active`. */
static void write_block(Writer *writer, char variable, unsigned active, unsigned depth)
{
    if (g_rand_boolean(writer->random)) {
        g_string_append_printf(writer->text, "/*@REQ t%u */ ", ++writer->tags);
        for (unsigned state = 0; state < STATES; state++) {
            if (active >> state & 1) {
                g_string_append_printf(writer->passed[state], " @t%u", writer->tags);
            }
        }
    }
    if (depth == 0 || g_rand_int_range(writer->random, 0, 4) == 0) {
        g_string_append_printf(writer->text, "%c := %d ", variable, g_rand_boolean(writer->random));
        return;
    }
    bool is_of_x = g_rand_boolean(writer->random);
    unsigned bound = (unsigned)g_rand_int_range(writer->random, 1, SIDE);
    unsigned taken = 0;
    for (unsigned state = 0; state < STATES; state++) {
        taken |= (unsigned)((is_of_x ? state / SIDE : state % SIDE) < bound) << state;
    }
    g_string_append_printf(writer->text, "IF %c < %u THEN ", is_of_x ? 'x' : 'y', bound);
    write_block(writer, variable, active & taken, depth - 1);
    g_string_append(writer->text, "ELSE ");
    write_block(writer, variable, active & ~taken, depth - 1);
    g_string_append(writer->text, "END ");
}

TEST(a_target_has_the_tags_that_running_the_body_passes)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < RANDOM_BODIES; round++) {
        g_autoptr(GString) text = g_string_new("op = BEGIN ");
        Writer writer = {random, text, {0}, 0};
        for (size_t state = 0; state < STATES; state++) {
            writer.passed[state] = g_string_new(NULL);
        }
        for (const char *variable = "xyz"; *variable; variable++) {
            write_block(&writer, *variable, (1U << STATES) - 1, 2);
            g_string_append(text, variable[1] ? "|| " : "END");
        }
        g_autoptr(Subject) subject = with_operations(text->str);
        Targets targets = targets_under(subject, COVERAGE_DECISION);
        for (long state = 0; state < STATES; state++) {
            g_autoptr(GString) carried = g_string_new(NULL);
            for (const Target *one = targets.items; one < targets.items + targets.count; one++) {
                if (holds_at(subject, one, one->predicate, "xy",
                             (long[]){state / SIDE, state % SIDE})) {
                    append_names(carried, one->requirements);
                }
            }
            expect_text(carried->str, writer.passed[state]->str);
            g_string_free(writer.passed[state], TRUE);
        }
    }
}

enum { RELATIONS = 6, VALUES = 10 };

static bool relates(int relation, long left, long right)
{
    const bool truths[RELATIONS] = {left<right, left <= right, left> right, left >= right,
                                    left == right, left != right};
    return truths[relation];
}

typedef struct {
    int relation;
    int offset;
    bool reads_y;
} Comparison;

/* For each p, x and y: whether they meet the target and the wish. */
typedef struct {
    bool meets[VALUES][VALUES][VALUES];
} Extent;

static bool always_tells_apart(const Extent *extent, int right, Comparison wrong)
{
    bool is_met = false;
    for (long i = 0; i < (long)VALUES * VALUES * VALUES; i++) {
        long p = i / VALUES / VALUES;
        long x = i / VALUES % VALUES;
        long y = i % VALUES;
        if (!extent->meets[p][x][y]) {
            continue;
        }
        if (relates(right, p, x) ==
            relates(wrong.relation, p, (wrong.reads_y ? y : x) + wrong.offset)) {
            return false;
        }
        is_met = true;
    }
    return is_met;
}

/* Only the numbers below this are tried, which is enough to be at an edge and past it. */
enum { TRIED = 4 };

static void add_extents(Subject *subject, const Target *target, GArray *extents)
{
    Terms wishes = wishes_of(&subject->prover, target, DATA_BOUNDARY, (Fixings){0}).formulas;
    for (size_t i = 0; i < wishes.count; i++) {
        const Term *both =
            term_binary(subject->z->kernel, TERM_AND, target->predicate, wishes.items[i]);
        Extent extent = {0};
        for (long j = 0; j < (long)TRIED * TRIED * TRIED; j++) {
            long at[] = {j / TRIED / TRIED, j / TRIED % TRIED, j % TRIED};
            extent.meets[at[0]][at[1]][at[2]] = holds_at(subject, target, both, "pxy", at);
        }
        g_array_append_val(extents, extent);
    }
}

TEST(any_test_of_some_wish_catches_each_wrong_comparison)
{
    static const char *const signs[RELATIONS] = {"<", "<=", ">", ">=", "=", "/="};
    for (int right = 0; right < RELATIONS; right++) {
        g_autofree char *text = g_strdup_printf(
            "o <-- op(p) = PRE p : 0..9 THEN IF p %s x THEN o := 1 ELSE o := 0 END END",
            signs[right]);
        g_autoptr(Subject) subject = with_operations(text);
        Targets targets = targets_under(subject, COVERAGE_DECISION);
        g_autoptr(GArray) extents = g_array_new(FALSE, FALSE, sizeof(Extent));
        for (size_t i = 0; i < targets.count; i++) {
            add_extents(subject, &targets.items[i], extents);
        }
        Comparison faults[RELATIONS + 2] = {
            {right, -1, false}, {right, 1, false}, {right, 0, true}};
        for (int i = 1; i < RELATIONS; i++) {
            faults[i + 2] = (Comparison){(right + i) % RELATIONS, 0, false};
        }
        for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
            bool is_caught = false;
            for (guint j = 0; j < extents->len; j++) {
                is_caught |=
                    always_tells_apart(&g_array_index(extents, Extent, j), right, faults[i]);
            }
            CU_ASSERT(is_caught);
        }
    }
}

/* That the target has each of `wanted`, which are separated by "; ", and none that starts with !.
 */
static void expect_wishes(const char *operation, size_t index, const char *wanted)
{
    g_autoptr(Subject) subject = with_operations(operation);
    const Target *target = &targets_under(subject, COVERAGE_DECISION).items[index];
    Terms wishes = wishes_of(&subject->prover, target, DATA_BOUNDARY, (Fixings){0}).formulas;
    g_auto(GStrv) texts = g_strsplit(wanted, "; ", -1);
    for (char **text = texts; *text; text++) {
        bool is_denied = **text == '!';
        bool is_there = false;
        for (size_t i = 0; i < wishes.count; i++) {
            is_there |= strcmp(z_show(subject->z, wishes.items[i]), *text + is_denied) == 0;
        }
        expect_text(is_there != is_denied ? *text : "the opposite", *text);
    }
    CU_ASSERT_EQUAL(wishes_of(&subject->prover, target, DATA_ONE, (Fixings){0}).formulas.count, 0);
}

TEST(wishes_reach_extremes_and_the_limits_of_the_after_state)
{
    expect_wishes("op(p) = PRE p : 1..200 & z + p <= 99 THEN z := z + p END", 0,
                  "z + p = 99; p = 1; p = 99; z = 0; z = 98; !p = 200; !z = 99; !x = 0");
}

TEST(wishes_miss_another_target_by_one_condition)
{
    expect_wishes("op = IF x < 5 THEN IF y = 3 THEN z := 0 END END", 2, "x = 5; x = 5 & y = 3");
    expect_wishes("op = IF x > 5 or y = 3 THEN z := 0 END", 0,
                  "y /= 3 & x = 6; not(x > 5) & y = 3; z /= 0");
}

TEST(wishes_try_the_sizes_and_ends_of_collections)
{
    expect_wishes("op(i) = PRE i : INT & i /: s THEN x := 0 END", 0,
                  "1 <= i & i = 4; i = 3; card(s) > 0 & i = max(s) + 1");
    expect_wishes("o <-- op(i) = PRE i : INT & i : dom(q) THEN o := q(i) END", 0,
                  "card(q) = 1; card(q) >= 3; card(q) > 1 & first(q) /= last(q); "
                  "card(q) > 1 & i = card(q) & i /= 1; !card(q) = 0");
    expect_wishes("op(i) = PRE i : 1..3 THEN s := s - {i} END", 0,
                  "card(s) = 0; i /: s & card(s) > 0; card(s) > 1 & i = min(s) & i /= max(s)");
}

/* How many wishes `all` adds to `boundary`, and then the variables that it cuts. */
static void expect_all(const char *operation, const char *expected)
{
    g_autoptr(Subject) subject = with_operations(operation);
    const Target *target = targets_under(subject, COVERAGE_DECISION).items;
    Wishes all = wishes_of(&subject->prover, target, DATA_ALL, (Fixings){0});
    Wishes boundary = wishes_of(&subject->prover, target, DATA_BOUNDARY, (Fixings){0});
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%zu", all.formulas.count - boundary.formulas.count);
    for (size_t i = 0; i < all.cut.count; i++) {
        g_string_append_printf(text, " %s", all.cut.items[i]->name);
    }
    expect_text(text->str, expected);
    CU_ASSERT_EQUAL(boundary.cut.count, 0);
}

TEST(all_values_are_combined_up_to_the_limit)
{
    expect_all("op(p) = PRE p : NAT & p < x THEN x := p END", "45");
    expect_all("op(c) = PRE c : C THEN s := s - {1} END", "24");
    expect_all("op(p) = PRE p : 0..9999 THEN x := p mod 10 END", "8 p");
    expect_all("op = z := z + x", "106 z x");
}
