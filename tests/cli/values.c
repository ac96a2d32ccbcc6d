/* Cells against the printer of terms: what either writes is read as the same value. */
#include "cli/oracle/cells/values.h"
#include "notation/print.h"
#include "tests/support/test.h"
#include "tests/support/z.h"

enum { SAMPLES = 40, MOST_MEMBERS = 4, ELEMENT_COUNT = 3, DEPTH = 4 };

static const char SPECIFICATION[] = "\\begin{zed} [ID] \\also"
                                    " Tree ::= leaf | Leaf | node \\ldata \\num \\cross Tree "
                                    "\\rdata | wrap \\ldata \\power ID \\rdata"
                                    "\\end{zed}";

static const char *const SETS[] = {
    "ℤ",
    "ℝ",
    "ID",
    "Tree",
    "ℙ ℙ ℝ",
    "ID ↔ ℤ",
    "ℤ ↔ ID",
    "seq Tree",
    "ID × ℝ × ID",
    "(ID × ID) × ℤ",
    "ℙ (ℤ × (ID × ℝ))",
    "ℙ ((ℤ × ID) × ℙ ID)",
    "ℙ [a : ID; b : seq ℝ]",
};

static Value random_number(Evaluator *evaluator, GRand *random, const Type *type)
{
    static const int64_t numerators[] = {0, 1, 2, 3, -1, -75, SMALL_LIMIT, INT64_MAX, -INT64_MAX};
    static const int64_t denominators[] = {1, 3, 8, 1000};
    int64_t numerator = numerators[g_rand_int(random) % G_N_ELEMENTS(numerators)];
    int64_t denominator = denominators[g_rand_int(random) % G_N_ELEMENTS(denominators)];
    return value_fraction(evaluator, numerator, type->kind == TYPE_REAL ? denominator : 1);
}

static Value random_value(Evaluator *evaluator, GRand *random, const Type *type, unsigned depth)
{
    Value parts[MOST_MEMBERS];
    if (type_is_number(type)) {
        return random_number(evaluator, random, type);
    }
    if (type->free) {
        size_t branch = depth > 0 ? g_rand_int(random) % type->free->count : 0;
        const Term *domain = type->free->constructors[branch]->domain;
        parts[0] = value_small((int64_t)branch);
        if (!domain) {
            return parts[0];
        }
        parts[1] = random_value(evaluator, random, domain->type->parts[0], depth - 1);
        return value_tuple(evaluator, parts, 2);
    }
    if (type->kind == TYPE_GIVEN) {
        return value_small(g_rand_int_range(random, 1, ELEMENT_COUNT + 1));
    }
    bool is_set = type->kind == TYPE_POWER;
    size_t count = is_set ? g_rand_int(random) % MOST_MEMBERS : type->count;
    for (size_t i = 0; i < count; i++) {
        parts[i] = random_value(evaluator, random, type->parts[is_set ? 0 : i], depth);
    }
    return is_set ? value_set(evaluator, parts, count) : value_tuple(evaluator, parts, count);
}

/* The column of the given set comes first, and fixes the numbers of its elements. */
static Setting expect_value(ValueReader *reader, const char *text, Value expected)
{
    Run *run = run_new(2);
    run->cells[0] = (Cell){"{ID1, ID2, ID3}", 1};
    run->cells[1] = (Cell){text, 2};
    Setting setting = value_reader_read(reader, run);
    bool is_same = !run->is_spoilt && !value_is_stuck(setting.values[1]) &&
                   value_compare(setting.values[1], expected) == 0;
    if (!is_same) {
        fprintf(stderr, "misread: %s\n", text);
    }
    CU_ASSERT(is_same);
    run_free(run);
    return setting;
}

static void check_variable(Z *z, const Term *variable, GRand *random)
{
    Columns *columns =
        columns_new(z->kernel, z->specification, (Observables){.given = TERMS(variable)});
    ValueReader *reader = value_reader_new(z->kernel, columns, (Sizes){0});
    Kernel *store = kernel_child(z->kernel, SIZE_MAX);
    Evaluator *evaluator = evaluator_new(store, (Terms){0});
    for (unsigned i = 0; i < SAMPLES; i++) {
        Value value = random_value(evaluator, random, variable->type, DEPTH);
        g_autofree char *printed =
            print_term(store, value_term(store, value, variable->type), MARKUP_UNICODE);
        Setting setting = expect_value(reader, printed, value);

        g_autoptr(GString) written = g_string_new(NULL);
        elements_write(setting.elements, written, value, variable->type);
        expect_value(reader, written->str, value);

        /* This is no literal, so the Z reader gets it. */
        g_autofree char *computed =
            g_strdup_printf("if 1 = 1 then %s else %s", written->str, printed);
        expect_value(reader, computed, value);
    }
    evaluator_free(evaluator);
    kernel_free(store);
    value_reader_free(reader);
    columns_free(columns);
}

TEST(printed_values_read_back)
{
    Z *z = z_read(SPECIFICATION);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(SETS); i++) {
        check_variable(z, z_variable(z, "v", SETS[i]), random);
    }
    z_free(z);
}
