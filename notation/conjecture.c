#include "notation/conjecture.h"

#include "notation/rewrite.h"
#include "notation/z/printer/boxes.h"

#include <string.h>

#define DENIAL_WORD "not "

Conjecture conjecture_as_goal(Kernel *kernel, const Conjecture *conjecture)
{
    Conjecture goal = *conjecture;
    goal.denied =
        g_str_has_prefix(goal.name, DENIAL_WORD) &&
        (g_str_has_suffix(goal.name, "/satisfiable") || g_str_has_suffix(goal.name, "/consistent"));
    if (goal.denied) {
        goal.name = kernel_name(kernel, goal.name + strlen(DENIAL_WORD));
    }
    return goal;
}

static void put_title(Printer *printer, const Conjecture *goal)
{
    g_autoptr(GString) title = g_string_new(goal->denied ? DENIAL_WORD : "");
    g_string_append(title, goal->name);
    if (printer->markup == MARKUP_LATEX) {
        g_string_replace(title, "_", "\\_", 0);
    }
    put_title_open(printer);
    put_text(printer, title->str);
    put_title_close(printer);
}

/* The leading variables that stand for the sets of generic formals. */
static Terms formals_of(const Conjecture *goal)
{
    Terms formals = {goal->variables.items, 0};
    while (formals.count < goal->variables.count && is_formal(formals.items[formals.count])) {
        formals.count++;
    }
    return formals;
}

/* Names the variables of ∃ … • … ∧ S after the components of S that they are. */
static void name_witnesses(Printer *printer, const Term *formula)
{
    g_autoptr(GPtrArray) binders = g_ptr_array_new();
    for (; formula->kind == TERM_EXISTS; formula = formula->operands[0]) {
        g_ptr_array_add(binders, (void *)formula);
    }
    while (formula->kind == TERM_AND) {
        formula = formula->operands[1];
    }
    for (size_t i = 0; formula->kind == TERM_CALL && i < formula->count; i++) {
        const Term *operand = formula->operands[i];
        if (operand->kind == TERM_BOUND && operand->index < binders->len) {
            g_hash_table_insert(printer->hints, binders->pdata[binders->len - 1 - operand->index],
                                (char *)formula->symbol->parameters.items[i]->name);
        }
    }
}

char *conjecture_write(Kernel *kernel, const Conjecture *goal, Markup markup)
{
    Terms formals = formals_of(goal);
    const Term *formula = term_open(kernel, goal->formula, formals);
    if (!formula || formula->size > EXPANSION_MAX_SUBTERMS) {
        return NULL;
    }
    Printer printer = printer_open(kernel, markup);
    printer_survey(&printer, SEQUENT(consequent(formula)));
    printer.allowance = SIZE_MAX;
    printer.writes_pre = true;
    printer.keeps_commands = true;
    const Term *body = formula;
    for (size_t i = formals.count; i < goal->variables.count; i++, body = body->operands[0]) {
        g_hash_table_insert(printer.hints, (void *)body, (char *)goal->variables.items[i]->name);
    }
    if (goal->kind == GOAL_EXISTS) {
        name_witnesses(&printer, body);
    }
    put_box_open(&printer, BOX_THEOREM, false);
    put_title(&printer, goal);
    for (size_t i = 0; i < formals.count; i++) {
        put_text(&printer, i == 0 ? "[" : ", ");
        put_name(&printer, formals.items[i]->name);
    }
    put_text(&printer, formals.count > 0 ? "]\n  " : "\n  ");
    put_text(&printer, markup == MARKUP_LATEX ? "\\vdash? " : "⊢? ");
    put_term(&printer, formula, LEVEL_LOWEST, true);
    put_box_close(&printer, BOX_THEOREM);
    return printer_close(&printer);
}
