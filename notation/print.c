#include "notation/print.h"

#include "notation/b/operators.h"
#include "notation/b/printer/print.h"
#include "notation/z/printer/printer.h"

/* Takes `text`, which is B. */
static char *marked_up(GString *text, Markup markup)
{
    g_autofree char *plain = g_string_free(text, FALSE);
    return markup == MARKUP_LATEX ? b_typeset(plain) : g_steal_pointer(&plain);
}

char *print_type(const Kernel *kernel, const Type *type, Markup markup)
{
    if (notation_of(kernel) == NOTATION_B) {
        GString *text = g_string_new(NULL);
        b_print_type(text, type);
        return marked_up(text, markup);
    }
    Printer printer = printer_open(kernel, markup);
    put_type(&printer, type, LEVEL_LOWEST);
    return printer_close(&printer);
}

char *print_name(const Kernel *kernel, const char *name, Markup markup)
{
    if (notation_of(kernel) == NOTATION_B) {
        GString *text = g_string_new(NULL);
        b_print_name(text, name);
        return marked_up(text, markup);
    }
    Printer printer = printer_open(kernel, markup);
    put_name(&printer, name);
    return printer_close(&printer);
}

char *print_term(Kernel *kernel, const Term *term, Markup markup)
{
    if (notation_of(kernel) == NOTATION_B) {
        GString *text = g_string_new(NULL);
        b_print_term(text, kernel, term);
        return marked_up(text, markup);
    }
    Printer printer = printer_open(kernel, markup);
    printer_survey(&printer, SEQUENT(consequent(term)));
    put_term(&printer, term, LEVEL_LOWEST, true);
    return printer_close(&printer);
}

const char *print_b_operator(const Term *term)
{
    const BOperator *row = b_operator_of(term);
    return row ? b_kind_text(row->kind) : NULL;
}

char *print_conjuncts(Kernel *kernel, const Term *formula, Markup markup)
{
    GString *text = g_string_new(NULL);
    b_print_conjuncts(text, kernel, formula);
    if (markup != MARKUP_LATEX) {
        return g_string_free(text, FALSE);
    }
    g_autofree char *plain = g_string_free(text, FALSE);
    return b_typeset_lines(plain);
}

static void put_side(Printer *printer, Sequent sequent, Side side, const char *before)
{
    for (size_t i = 0; i < sequent.count; i++) {
        if (sequent.items[i].side == side) {
            put_text(printer, before);
            put_term(printer, sequent.items[i].formula, LEVEL_LOWEST, true);
            before = ", ";
        }
    }
}

char *print_sequent(Kernel *kernel, Sequent sequent, Markup markup)
{
    if (notation_of(kernel) == NOTATION_B) {
        GString *text = g_string_new(NULL);
        b_print_sequent(text, kernel, sequent);
        return marked_up(text, markup);
    }
    Printer printer = printer_open(kernel, markup);
    printer_survey(&printer, sequent);
    put_side(&printer, sequent, ANTECEDENT, "");
    put_words(&printer, printer.out->len > 0 ? " ⊢" : "⊢");
    put_side(&printer, sequent, CONSEQUENT, " ");
    return printer_close(&printer);
}
