#include "cli/output/page.h"

#include <stdio.h>
#include <string.h>

/* zed-csp's own \bsup does not nest, and needs a space before its \esup. */
static const char preamble[] = "\\documentclass{article}\n"
                               "\\usepackage[T1]{fontenc}\n"
                               "\\usepackage[margin=25mm]{geometry}\n"
                               "\\usepackage{zed-csp}\n"
                               "\\def\\bsup{^\\bgroup}\\let\\esup\\egroup\n"
                               "\\begin{document}\n"
                               "\\raggedright\n";

Page page_open(Markup markup)
{
    if (markup == MARKUP_LATEX) {
        fputs(preamble, stdout);
    }
    return (Page){.markup = markup};
}

static void end_item(Page *page)
{
    if (page->in_item) {
        putchar('\n');
    }
    page->in_item = false;
}

void page_end_list(Page *page)
{
    end_item(page);
    if (page->in_list && page->markup == MARKUP_LATEX) {
        puts("\\end{itemize}");
    }
    page->in_list = false;
}

void page_close(Page *page)
{
    page_end_list(page);
    if (page->markup == MARKUP_LATEX) {
        puts("\\end{document}");
    }
}

/* pdfLaTeX knows few characters beyond ASCII, so the others are given by number. */
static void write_words(const Page *page, const char *words)
{
    g_autofree char *valid = g_utf8_make_valid(words, -1);
    bool latex = page->markup == MARKUP_LATEX;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_iscntrl(character) || (latex && character > '~')) {
            printf("(U+%04X)", character);
        } else if (latex && strchr("\\{}$&#^_%~[]<>*", *at)) {
            printf("{\\char%d}", *at);
        } else {
            fwrite(at, 1, (size_t)(g_utf8_next_char(at) - at), stdout);
        }
    }
}

static void write_heading(Page *page, const char *command, const char *opening, const char *words)
{
    page_end_list(page);
    if (page->markup == MARKUP_LATEX) {
        printf("\n\\%s*{", command);
        write_words(page, words);
        puts("}");
    } else {
        printf("\n%s", opening);
        write_words(page, words);
        putchar('\n');
    }
}

void page_title(Page *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    write_heading(page, "section", "== ", words);
}

void page_heading(Page *page, const char *heading)
{
    write_heading(page, "subsection", "", heading);
}

void page_item(Page *page, size_t number)
{
    end_item(page);
    g_autofree char *label = number > 0 ? g_strdup_printf("%zu.", number) : g_strdup("");
    if (page->markup == MARKUP_LATEX) {
        printf("%s\\item[%s] ", page->in_list ? "" : "\\begin{itemize}\n", label);
    } else {
        printf("%5s ", label);
    }
    page->in_list = true;
    page->in_item = true;
}

void page_words(Page *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    write_words(page, words);
}

void page_formula(Page *page, char *formula)
{
    printf(page->markup == MARKUP_LATEX ? "$%s$" : "%s", formula);
    g_free(formula);
}

void page_new_line(Page *page)
{
    fputs(page->markup == MARKUP_LATEX ? " \\\\\n\\quad " : "\n        ", stdout);
}
