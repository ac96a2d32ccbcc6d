/* A document of headed lists that mix words and formulas, written to standard output as plain text
 * or as LaTeX. Words stay words, whatever characters they hold. */
#ifndef ZETAC_CLI_OUTPUT_PAGE_H
#define ZETAC_CLI_OUTPUT_PAGE_H

#include "notation/print.h"

#include <glib.h>

typedef struct {
    Markup markup;
    bool in_list;
    bool in_item;
} Page;

Page page_open(Markup markup);
void page_close(Page *page);

void page_title(Page *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
void page_heading(Page *page, const char *heading);

/* Ends the list, so that other output may follow. */
void page_end_list(Page *page);

/* Starts the next item under the heading. `number` is 0 for one that has none. */
void page_item(Page *page, size_t number);

/* These add to the item. `formula` is in the page's markup, and is freed. */
void page_words(Page *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
void page_formula(Page *page, char *formula);
void page_new_line(Page *page);

#endif
