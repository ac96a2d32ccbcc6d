#include "cli/output/sheet.h"

#include <csv.h>
#include <glib.h>
#include <string.h>

static bool is_decimal(const char *text)
{
    text += *text == '-';
    size_t whole = strspn(text, G_CSET_DIGITS);
    size_t fraction = text[whole] == '.' ? strspn(text + whole + 1, G_CSET_DIGITS) : 0;
    return whole > 0 && text[whole + (fraction > 0) + fraction] == '\0';
}

static bool would_be_interpreted(const char *cell)
{
    const char *start = cell + strspn(cell, " \t\r\n");
    return *start != '\0' && strchr("=+-@" G_CSET_DIGITS, *start) && !is_decimal(start);
}

static void write_cell(FILE *stream, const char *cell)
{
    g_autofree char *bracketed = would_be_interpreted(cell) ? g_strdup_printf("(%s)", cell) : NULL;
    const char *text = bracketed ? bracketed : cell;
    if (strpbrk(text, ",;\"\t\r\n")) {
        csv_fwrite(stream, text, strlen(text));
    } else {
        fputs(text, stream);
    }
}

void sheet_write_row(FILE *stream, Names cells)
{
    for (size_t i = 0; i < cells.count; i++) {
        fputs(i > 0 ? "," : "", stream);
        write_cell(stream, cells.items[i] ? cells.items[i] : "");
    }
    fputc('\n', stream);
}
