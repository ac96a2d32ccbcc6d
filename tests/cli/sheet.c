#include "cli/output/sheet.h"
#include "tests/support/test.h"

#include <stdlib.h>

static void expect(Names cells, const char *expected)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    sheet_write_row(stream, cells);
    fclose(stream);
    CU_ASSERT_STRING_EQUAL(text, expected);
    free(text);
}

TEST(a_decimal_number_is_written_as_it_is)
{
    expect(NAMES("3", "-3", "0.25", "-10.5", "ok", "", NULL, "x"), "3,-3,0.25,-10.5,ok,,,x\n");
}

TEST(no_cell_becomes_a_formula_or_a_date)
{
    expect(NAMES("=A1", "+1", "-x", "@a", " =1", "-1/3", "1/3", "-1.", "-1 ↦ 2"),
           "(=A1),(+1),(-x),(@a),( =1),(-1/3),(1/3),(-1.),(-1 ↦ 2)\n");
}

TEST(a_cell_with_any_separator_is_quoted)
{
    expect(NAMES("{1, 2}", "a; =b", "a\tb", "a\nb", "\"", "-1, 2"),
           "\"{1, 2}\",\"a; =b\",\"a\tb\",\"a\nb\",\"\"\"\",\"(-1, 2)\"\n");
}
