/* Tables of words and formulas, written to standard output as text, Markdown or LaTeX. What a cell
 * holds is never taken for markup. */
#ifndef ZETAC_CLI_OUTPUT_GRID_H
#define ZETAC_CLI_OUTPUT_GRID_H

#include "cli/output/page.h"

typedef enum { GRID_TEXT, GRID_MARKDOWN, GRID_LATEX } GridStyle;

/* The first row and the first column are headings. */
typedef struct Grid Grid;

Grid *grid_new(size_t row_count);
void grid_free(Grid *grid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)

/* Starts a column of empty cells. */
void grid_add_column(Grid *grid);

/* These add a line to a cell of the last column. A formula is LaTeX for GRID_LATEX, and otherwise
 * Unicode. */
void grid_add_words(Grid *grid, size_t row, const char *words);
void grid_add_formula(Grid *grid, size_t row, const char *formula);

/* A document of titles, remarks and tables. */
typedef struct {
    GridStyle style;
    Page page;
    bool is_begun;
} GridWriter;

GridWriter grid_writer_open(GridStyle style);
void grid_writer_close(GridWriter *writer);

void grid_write_title(GridWriter *writer, const char *words);
void grid_write_remark(GridWriter *writer, const char *words);

/* One that is too wide for the page is cut into several, each with the headings. A row that is
 * empty but for its heading is left out. */
void grid_write(GridWriter *writer, const Grid *grid);

#endif
