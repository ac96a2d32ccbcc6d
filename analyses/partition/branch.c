#include "analyses/branch.h"

#include "analyses/partition/private.h"
#include "machine/variables.h"
#include "notation/print.h"

#include <glib.h>
#include <string.h>

static const Term *conjunction(Kernel *kernel, const GPtrArray *conjuncts)
{
    return term_join(kernel, TERM_AND, terms_view(conjuncts));
}

/* The ELSE of `a /= b or c < d` reads better as a = b & c >= d. */
static const Term *plainly(Kernel *kernel, const Term *formula)
{
    if (formula->kind == TERM_AND || formula->kind == TERM_OR) {
        return term_binary(kernel, formula->kind, plainly(kernel, formula->operands[0]),
                           plainly(kernel, formula->operands[1]));
    }
    return formula->kind == TERM_NOT ? complement(kernel, formula->operands[0]) : formula;
}

/* The conjuncts that mention one of `results`, or else those that mention none. */
static GPtrArray *conjuncts_of(const Term *formula, Terms results, bool of_results)
{
    GPtrArray *conjuncts = g_ptr_array_new();
    formula_add_parts(conjuncts, TERM_AND, formula);
    for (guint i = conjuncts->len; i-- > 0;) {
        if (variables_occur(results, conjuncts->pdata[i]) != of_results) {
            g_ptr_array_remove_index(conjuncts, i);
        }
    }
    return conjuncts;
}

const Term *branch_condition(Kernel *kernel, const Operation *operation, const Term *formula)
{
    g_autoptr(GPtrArray) conjuncts =
        conjuncts_of(formula, operation_results(kernel, operation), false);
    return plainly(kernel, conjunction(kernel, conjuncts));
}

/* Takes the first equation that gives `result` out of `conjuncts`. NULL if there is none. */
static const Term *take_value(GPtrArray *conjuncts, Terms results, const Term *result)
{
    for (guint i = 0; i < conjuncts->len; i++) {
        const Term *equation = conjuncts->pdata[i];
        if (equation->kind == TERM_EQUAL && equation->operands[0] == result &&
            !variables_occur(results, equation->operands[1])) {
            g_ptr_array_remove_index(conjuncts, i);
            return equation->operands[1];
        }
    }
    return NULL;
}

/* `targets` are the names by which a substitution knows the `results`. */
typedef struct {
    Kernel *kernel;
    Terms results;
    Terms targets;
    const Term **values; /* NULL for a result that is chosen */
} Writing;

static void add_step(Kernel *kernel, GString *text, const char *names, const char *sign,
                     const Term *term)
{
    g_autofree char *shown = print_term(kernel, term, MARKUP_UNICODE);
    bool is_formula = term->type->kind == TYPE_FORMULA;
    g_string_append_printf(text, is_formula ? "%s%s %s (%s)" : "%s%s %s %s",
                           text->len > 0 ? " || " : "", names, sign, shown);
}

/* In x : (P), x is the new value and x$0 the old. */
static const Term *as_choice(const Writing *writing, const Term *formula)
{
    Kernel *kernel = writing->kernel;
    size_t count = writing->results.count;
    const Term **from = kernel_allocate(kernel, 2 * count, sizeof *from);
    const Term **to = kernel_allocate(kernel, 2 * count, sizeof *to);
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        const Term *target = writing->targets.items[i];
        if (writing->values[i]) {
            formula = machine_rename(kernel, formula, TERMS(writing->results.items[i]),
                                     TERMS(writing->values[i]));
        } else if (target != writing->results.items[i]) {
            g_autofree char *old = g_strconcat(target->name, "$0", NULL);
            from[used] = writing->results.items[i];
            to[used++] = target;
            from[used] = target;
            to[used++] = term_variable(kernel, kernel_name(kernel, old), target->type);
        }
    }
    return machine_rename(kernel, formula, (Terms){from, used}, (Terms){to, used});
}

/* Gives false if no result is left to choose. */
static bool add_choice(const Writing *writing, GString *text, const Term *formula)
{
    Kernel *kernel = writing->kernel;
    g_autoptr(GString) names = g_string_new(NULL);
    size_t count = 0;
    size_t last = 0;
    for (size_t i = 0; i < writing->results.count; i++) {
        if (!writing->values[i]) {
            g_string_append_printf(names, "%s%s", count++ > 0 ? ", " : "",
                                   writing->targets.items[i]->name);
            last = i;
        }
    }
    if (count == 1 && formula->kind == TERM_MEMBER &&
        formula->operands[0] == writing->results.items[last] &&
        !variables_occur(writing->results, formula->operands[1])) {
        add_step(kernel, text, names->str, "::", formula->operands[1]);
    } else if (count > 0) {
        add_step(kernel, text, names->str, ":", as_choice(writing, formula));
    }
    return count > 0;
}

static char *assignments(Kernel *kernel, const Operation *operation, const Term *outcome)
{
    Terms results = operation_results(kernel, operation);
    Terms targets =
        variables_union(kernel, operation->machine->state.variables, operation->outputs);
    const Term **values = kernel_allocate(kernel, results.count, sizeof *values);
    g_autoptr(GPtrArray) conjuncts = conjuncts_of(outcome, results, true);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < results.count; i++) {
        values[i] = take_value(conjuncts, results, results.items[i]);
        if (values[i] && values[i] != targets.items[i]) {
            add_step(kernel, text, targets.items[i]->name, ":=", values[i]);
        }
    }
    Writing writing = {kernel, results, targets, values};
    const Term *rest = conjunction(kernel, conjuncts);
    bool chooses = add_choice(&writing, text, rest);
    const char *steps = text->len > 0 ? text->str : "skip";
    if (chooses || conjuncts->len == 0) {
        return g_strdup(steps);
    }
    g_autofree char *guard = print_term(kernel, as_choice(&writing, rest), MARKUP_UNICODE);
    return g_strdup_printf("SELECT %s THEN %s END", guard, steps);
}

/* The name that the user gave, or that with a number if something else has it. */
static const Term *variable_for(Kernel *kernel, const Term *quantifier, Terms taken)
{
    g_autofree char *stem = g_strndup(quantifier->name, strcspn(quantifier->name, "%'$"));
    const char *name = kernel_name(kernel, stem);
    for (int i = 1;
         variables_find(taken, name) || theory_symbol(kernel, name) || theory_type(kernel, name);
         i++) {
        g_autofree char *numbered = g_strdup_printf("%s_%d", stem, i);
        name = kernel_name(kernel, numbered);
    }
    return term_variable(kernel, name, quantifier->bound);
}

/* Opens each conjunct that chooses a value for the results, and adds its variable to `taken`. */
static const Term *open_choices(Kernel *kernel, const Term *formula, Terms results, Terms *taken)
{
    if (formula->kind == TERM_AND) {
        const Term *left = open_choices(kernel, formula->operands[0], results, taken);
        return term_binary(kernel, TERM_AND, left,
                           open_choices(kernel, formula->operands[1], results, taken));
    }
    if (formula->kind != TERM_EXISTS || !variables_occur(results, formula)) {
        return formula;
    }
    const Term *variable = variable_for(kernel, formula, *taken);
    *taken = variables_union(kernel, *taken, TERMS(variable));
    return open_choices(kernel, term_open(kernel, formula, TERMS(variable)), results, taken);
}

char *branch_substitution(Kernel *kernel, const Operation *operation, const Term *outcome)
{
    Terms results = operation_results(kernel, operation);
    Terms own = variables_union(kernel, operation_givens(kernel, operation), results);
    Terms taken = own;
    const Term *opened = open_choices(kernel, outcome, results, &taken);
    if (taken.count == own.count) {
        return assignments(kernel, operation, outcome);
    }
    GString *text = g_string_new("ANY ");
    for (size_t i = own.count; i < taken.count; i++) {
        g_string_append_printf(text, "%s%s", i > own.count ? ", " : "", taken.items[i]->name);
    }
    g_autofree char *condition =
        print_term(kernel, branch_condition(kernel, operation, opened), MARKUP_UNICODE);
    g_autofree char *body = assignments(kernel, operation, opened);
    g_string_append_printf(text, " WHERE %s THEN %s END", condition, body);
    return g_string_free(text, FALSE);
}
