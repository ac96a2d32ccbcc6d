#include "cli/output/grid.h"

#include <stdio.h>
#include <string.h>

enum { TEXT_WIDTH = 100, TEXT_GAP = 3, MARKDOWN_COLUMNS = 4, LATEX_COLUMNS = 3 };

typedef struct {
    char *text;
    bool is_formula;
} Line;

struct Grid {
    size_t row_count;
    GPtrArray *cells; /* column by column, each a GArray of Line */
};

/* Some columns of a table, after its column of headings. */
typedef struct {
    const Grid *grid;
    size_t first;
    size_t count;
} Block;

Grid *grid_new(size_t row_count)
{
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){row_count, g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    return grid;
}

void grid_free(Grid *grid)
{
    g_ptr_array_unref(grid->cells);
    g_free(grid);
}

static void clear_line(void *line)
{
    g_free(((Line *)line)->text);
}

void grid_add_column(Grid *grid)
{
    for (size_t i = 0; i < grid->row_count; i++) {
        GArray *cell = g_array_new(FALSE, FALSE, sizeof(Line));
        g_array_set_clear_func(cell, clear_line);
        g_ptr_array_add(grid->cells, cell);
    }
}

static size_t column_count(const Grid *grid)
{
    return grid->cells->len / grid->row_count;
}

static GArray *cell_at(const Grid *grid, size_t row, size_t column)
{
    return grid->cells->pdata[column * grid->row_count + row];
}

static void add_line(Grid *grid, size_t row, Line line)
{
    g_array_append_val(cell_at(grid, row, column_count(grid) - 1), line);
}

void grid_add_words(Grid *grid, size_t row, const char *words)
{
    add_line(grid, row, (Line){g_strdup(words), false});
}

void grid_add_formula(Grid *grid, size_t row, const char *formula)
{
    add_line(grid, row, (Line){g_strdup(formula), true});
}

/* `place` counts the block's columns, where the headings are at 0. */
static const GArray *cell_of(Block block, size_t row, size_t place)
{
    return cell_at(block.grid, row, place == 0 ? 0 : block.first + place - 1);
}

static bool is_shown(Block block, size_t row)
{
    for (size_t place = 1; place <= block.count; place++) {
        if (cell_of(block, row, place)->len > 0) {
            return true;
        }
    }
    return false;
}

/* Text. */

static size_t width_of(const char *text)
{
    size_t width = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        width += g_unichar_iszerowidth(character) ? 0 : 1 + (size_t)g_unichar_iswide(character);
    }
    return width;
}

static size_t column_width(Block block, size_t place)
{
    size_t width = 0;
    for (size_t row = 0; row < block.grid->row_count; row++) {
        const GArray *cell = cell_of(block, row, place);
        for (guint i = 0; i < cell->len && is_shown(block, row); i++) {
            width = MAX(width, width_of(g_array_index(cell, Line, i).text));
        }
    }
    return width;
}

static void write_text_row(Block block, size_t row, const size_t *widths)
{
    guint height = 0;
    for (size_t place = 0; place <= block.count; place++) {
        height = MAX(height, cell_of(block, row, place)->len);
    }
    for (guint i = 0; i < height; i++) {
        size_t owed = 0;
        for (size_t place = 0; place <= block.count; place++) {
            const GArray *cell = cell_of(block, row, place);
            if (i < cell->len) {
                const char *text = g_array_index(cell, Line, i).text;
                printf("%*s%s", (int)owed, "", text);
                owed = widths[place] - width_of(text) + TEXT_GAP;
            } else {
                owed += widths[place] + TEXT_GAP;
            }
        }
        putchar('\n');
    }
}

static void write_text(Block block)
{
    g_autofree size_t *widths = g_new(size_t, block.count + 1);
    g_autoptr(GString) rule = g_string_new(NULL);
    for (size_t place = 0; place <= block.count; place++) {
        widths[place] = column_width(block, place);
        g_autofree char *dashes = g_strnfill(widths[place], '-');
        g_string_append_printf(rule, "%*s%s", place > 0 ? TEXT_GAP : 0, "", dashes);
    }
    write_text_row(block, 0, widths);
    puts(rule->str);
    for (size_t row = 1; row < block.grid->row_count; row++) {
        if (is_shown(block, row)) {
            write_text_row(block, row, widths);
        }
    }
}

/* Markdown, as GitHub has it. */

static void write_markdown_words(const char *words)
{
    for (const char *at = words; *at; at++) {
        printf("%s%c", strchr("\\`*_[]<>|&~$#", *at) ? "\\" : "", *at);
    }
}

/* A code span ends at the first run of as many backticks as opened it. Even inside one, a bar would
 * end the cell. */
static void write_markdown_formula(const char *formula)
{
    g_autoptr(GString) fence = g_string_new("`");
    while (strstr(formula, fence->str)) {
        g_string_append_c(fence, '`');
    }
    g_autoptr(GString) text = g_string_new(formula);
    g_string_replace(text, "|", "\\|", 0);
    const char *space = fence->len > 1 ? " " : "";
    printf("%s%s%s%s%s", fence->str, space, text->str, space, fence->str);
}

static void write_markdown_row(Block block, size_t row)
{
    for (size_t place = 0; place <= block.count; place++) {
        const GArray *cell = cell_of(block, row, place);
        fputs("| ", stdout);
        for (guint i = 0; i < cell->len; i++) {
            const Line *line = &g_array_index(cell, Line, i);
            fputs(i > 0 ? "<br>" : "", stdout);
            (line->is_formula ? write_markdown_formula : write_markdown_words)(line->text);
        }
        fputs(cell->len > 0 ? " " : "", stdout);
    }
    puts("|");
}

static void write_markdown(Block block)
{
    write_markdown_row(block, 0);
    for (size_t place = 0; place <= block.count; place++) {
        fputs("|---", stdout);
    }
    puts("|");
    for (size_t row = 1; row < block.grid->row_count; row++) {
        if (is_shown(block, row)) {
            write_markdown_row(block, row);
        }
    }
}

/* LaTeX. */

static void write_latex_row(Page *page, Block block, size_t row)
{
    for (size_t place = 0; place <= block.count; place++) {
        const GArray *cell = cell_of(block, row, place);
        fputs(place > 0 ? " & \\raggedright " : "", stdout);
        for (guint i = 0; i < cell->len; i++) {
            const Line *line = &g_array_index(cell, Line, i);
            fputs(i > 0 ? " \\par " : "", stdout);
            if (line->is_formula) {
                page_formula(page, g_strdup(line->text));
            } else {
                page_words(page, "%s", line->text);
            }
        }
    }
    puts(" \\tabularnewline \\hline");
}

static void write_latex(Page *page, Block block)
{
    printf("\\medskip\\noindent\n\\begin{tabular}{|l|*{%zu}{p{0.25\\linewidth}|}} \\hline\n",
           block.count);
    for (size_t row = 0; row < block.grid->row_count; row++) {
        if (is_shown(block, row)) {
            write_latex_row(page, block, row);
        }
    }
    puts("\\end{tabular}");
}

/* Documents. */

GridWriter grid_writer_open(GridStyle style)
{
    return (GridWriter){style, page_open(style == GRID_LATEX ? MARKUP_LATEX : MARKUP_UNICODE),
                        false};
}

void grid_writer_close(GridWriter *writer)
{
    page_close(&writer->page);
}

static void start_paragraph(GridWriter *writer)
{
    fputs(writer->is_begun ? "\n" : "", stdout);
    writer->is_begun = true;
}

static void write_paragraph(GridWriter *writer, const char *markdown_opening, const char *words)
{
    start_paragraph(writer);
    if (writer->style == GRID_MARKDOWN) {
        fputs(markdown_opening, stdout);
        write_markdown_words(words);
    } else {
        page_words(&writer->page, "%s", words);
    }
    putchar('\n');
}

void grid_write_title(GridWriter *writer, const char *words)
{
    if (writer->style == GRID_LATEX) {
        page_title(&writer->page, "%s", words);
        writer->is_begun = true;
    } else {
        write_paragraph(writer, "## ", words);
    }
}

void grid_write_remark(GridWriter *writer, const char *words)
{
    write_paragraph(writer, "", words);
}

/* At least one. */
static size_t columns_that_fit(GridStyle style, const Grid *grid, size_t first)
{
    size_t left = column_count(grid) - first;
    if (style != GRID_TEXT) {
        return MIN(left, style == GRID_LATEX ? LATEX_COLUMNS : MARKDOWN_COLUMNS);
    }
    Block rest = {grid, first, left};
    size_t width = column_width(rest, 0);
    size_t count = 0;
    for (; count < left; count++) {
        width += TEXT_GAP + column_width(rest, 1 + count);
        if (width > TEXT_WIDTH) {
            break;
        }
    }
    return MAX(count, 1);
}

void grid_write(GridWriter *writer, const Grid *grid)
{
    for (size_t first = 1; first < column_count(grid);) {
        Block block = {grid, first, columns_that_fit(writer->style, grid, first)};
        start_paragraph(writer);
        if (writer->style == GRID_TEXT) {
            write_text(block);
        } else if (writer->style == GRID_MARKDOWN) {
            write_markdown(block);
        } else {
            write_latex(&writer->page, block);
        }
        first += block.count;
    }
}
