/* zetac eval: a calculator over the specification. */
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/project/project.h"
#include "notation/print.h"

enum { BYTES_FOR_A_VALUE = 1 << 30 };

/* What is said of each outcome, before and after its term. */
static const struct {
    const char *name;
    const char *before;
    const char *after;
} outcomes[] = {
    [CALCULATION_VALUE] = {"value", "", ""},
    [CALCULATION_UNSPECIFIED] = {"unspecified", "`", "` is unspecified"},
    [CALCULATION_LOOSE] = {"loose", "the axioms' equations do not fix `",
                           "`; --let NAME=VALUE fixes a constant"},
    [CALCULATION_UNSIZED] = {"unsized", "the elements of `",
                             "` are not known; --set-size N gives it some"},
    [CALCULATION_UNLISTED] = {"infinite", "`",
                              "` needs a set that is infinite or too large to list, or a recursion "
                              "that is too deep"},
    [CALCULATION_UNFINISHED] = {"unfinished", "`", "` ran out of time or steps"},
};

/* A predicate may hold whatever its unspecified part is, so that leaves it undecided. */
static Status status_of(const Term *term, Calculation calculation)
{
    if (calculation.kind == CALCULATION_VALUE) {
        return calculation.term->kind == TERM_FALSE ? STATUS_FAILS : STATUS_HOLDS;
    }
    return calculation.kind == CALCULATION_UNSPECIFIED && term->type->kind != TYPE_FORMULA
               ? STATUS_FAILS
               : STATUS_UNDECIDED;
}

static json_t *describe(Kernel *kernel, const char *text, const Term *term, Calculation calculation)
{
    g_autofree char *type = print_type(kernel, term->type, MARKUP_UNICODE);
    g_autofree char *shown = print_term(kernel, calculation.term, MARKUP_UNICODE);
    g_autofree char *said = g_strconcat(outcomes[calculation.kind].before, shown,
                                        outcomes[calculation.kind].after, NULL);
    return json_pack("{so so ss so so}", "expression", json_of_text(text), "type",
                     json_of_text(type), "status", outcomes[calculation.kind].name,
                     calculation.kind == CALCULATION_VALUE ? "value" : "reason", json_of_text(said),
                     "assumes", json_of_axioms(calculation.assumes));
}

/* Standard output has one line for each expression. */
static void print_entry(const json_t *entry)
{
    const char *value = json_text(entry, "value");
    printf("%s%s\n", value ? "" : "no value: ", value ? value : json_text(entry, "reason"));
    fflush(stdout);
    terminal_list(stderr, entry, "assumes", "assumes");
}

/* B's partial operators are defined through Z's, so the part to blame is sought in what the user
 * wrote: the innermost one with no value. */
static const Term *unspecified_part(const Project *project, Kernel *kernel, const Term *term,
                                    Budget *budget)
{
    bool has_guard = term->type->kind == TYPE_FORMULA && term->count > 0 &&
                     term->operands[0]->type->kind == TYPE_FORMULA;
    for (size_t i = 0; !has_guard && term->kind != TERM_IF && i < term->count; i++) {
        const Term *part = term->operands[i];
        if (part->loose == 0 &&
            calculate(kernel, part, project->sizes, budget).kind == CALCULATION_UNSPECIFIED) {
            return unspecified_part(project, kernel, part, budget);
        }
    }
    return term;
}

static Status evaluate_all(const Project *project, Terms terms, const Options *options)
{
    json_auto_t *entries = json_array();
    Status worst = STATUS_HOLDS;
    for (size_t i = 0; i < terms.count; i++) {
        Kernel *kernel = kernel_child(project->kernel, BYTES_FOR_A_VALUE);
        Budget budget = budget_for_seconds(options->timeout);
        progress_show(i, terms.count, "expressions");
        Calculation calculation = calculate(kernel, terms.items[i], project->sizes, &budget);
        progress_erase();
        if (calculation.kind == CALCULATION_UNSPECIFIED && notation_of(kernel) == NOTATION_B) {
            calculation.term = unspecified_part(project, kernel, terms.items[i], &budget);
        }
        worst = status_worse(worst, status_of(terms.items[i], calculation));
        json_t *entry =
            describe(kernel, options->expressions.items[i], terms.items[i], calculation);
        json_array_append_new(entries, entry);
        if (!options->json) {
            print_entry(entry);
        }
        kernel_free(kernel);
    }
    if (options->json) {
        json_print("values", json_incref(entries));
    }
    return worst;
}

Status command_eval(const Options *options)
{
    Names texts = options->expressions;
    if (texts.count == 0) {
        complain("eval needs -e before each expression, as in zetac eval -e '1 + 1'");
        return STATUS_BAD_INPUT;
    }
    Project project;
    g_autofree const Term **terms = g_new0(const Term *, texts.count);
    Options reading = *options;
    reading.no_analyses = true;
    bool opened = project_open(&project, options->paths, &reading);
    bool ready = opened;
    for (size_t i = 0; opened && i < texts.count; i++) {
        terms[i] = project_read_term(&project, "-e", texts.items[i], NULL);
        ready &= terms[i] != NULL;
    }
    Status status =
        ready ? evaluate_all(&project, (Terms){terms, texts.count}, options) : STATUS_BAD_INPUT;
    project_close(&project);
    return status;
}
