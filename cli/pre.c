/* zetac pre: calculates preconditions, or checks the one that the user expects. */
#include "analyses/precondition.h"
#include "cli/batch/decide.h"
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/project/expect.h"

/* Pre and the operation's name, with Pre again for as long as that name is taken. */
static const char *free_name(Kernel *kernel, const char *operation)
{
    g_autoptr(GString) name = g_string_new(operation);
    do {
        g_string_prepend(name, "Pre");
    } while (theory_symbol(kernel, name->str) || theory_type(kernel, name->str));
    return kernel_name(kernel, name->str);
}

/* For B: a heading, and then one conjunct a line, for g_free; or NULL if it is too large to show.
 */
static char *clause_of(Kernel *kernel, const Precondition *precondition, Markup markup)
{
    const Term *rest = precondition->schema.predicate;
    if (rest->size > PRINT_MIN_SUBTERMS) {
        return NULL;
    }
    g_autofree char *name = print_name(kernel, precondition->goal.operation->name, markup);
    g_autofree char *lines = print_conjuncts(kernel, rest, markup);
    return g_strdup_printf("%s is enabled when%s\n%s\n", name,
                           markup == MARKUP_LATEX ? " \\\\" : "", lines);
}

/* Its members are in docs/preconditions.md. */
static json_t *describe(Kernel *kernel, Precondition precondition, Markup markup)
{
    const char *operation = precondition.goal.operation->name;
    precondition.schema.name = free_name(kernel, operation);
    const char *hidden = NULL;
    g_autofree char *box = !precondition.verdict ? NULL
                           : precondition.goal.operation->body
                               ? clause_of(kernel, &precondition, markup)
                               : rewrite_draft(kernel, &precondition.schema, markup, &hidden);
    if (hidden) {
        complain("in the precondition of %s, the name %s would mean two things; rename one",
                 operation, hidden);
        return NULL;
    }
    if (precondition.contradiction) {
        return json_pack("{ss ss ss so}", "operation", operation, "verdict", "unknown", "reason",
                         "the axioms contradict one another", "contradiction",
                         json_of_axioms(precondition.contradiction->assumes));
    }
    if (!box) {
        return json_pack("{ss ss ss}", "operation", operation, "verdict", "unknown", "reason",
                         "it is too large to calculate");
    }
    g_autofree char *predicate = print_term(kernel, precondition.schema.predicate, markup);
    return json_pack("{ss ss ss ss ss sb so so}", "operation", operation, "verdict", "proved",
                     "name", precondition.schema.name, "predicate", predicate, "schema", box,
                     "eliminated", !precondition.quantified, "trusts",
                     json_of_names(precondition.verdict->trusts), "assumes",
                     json_of_axioms(precondition.verdict->assumes));
}

/* An entry of the results; or NULL after an error, which it has printed. */
static json_t *calculate_one(const Decider *decider, Archive *archive, const Operation *operation)
{
    const Options *options = decider->options;
    Budget budget = budget_for_seconds(options->timeout);
    Prover prover = {
        .kernel = kernel_child(decider->project->kernel, BYTES_FOR_A_GOAL),
        .specification = decider->project->specification,
        .conjecture = &(Conjecture){.name = operation->name, .place = operation->place},
        .library = decider->library,
        .finders = decider->finders,
        .budget = &budget,
        .seed = options->seed,
        .kernel_only = true,
    };
    Precondition precondition = precondition_calculate(&prover, operation);
    bool hurried = budget_is_spent(&budget);
    json_t *entry = NULL;
    if (!archive || !precondition.verdict ||
        archive_store_verdict(archive, prover.kernel, &precondition.goal, precondition.verdict)) {
        entry =
            describe(prover.kernel, precondition, options->latex ? MARKUP_LATEX : MARKUP_UNICODE);
    }
    if (entry) {
        json_object_set_new(entry, "complete", json_boolean(!hurried));
    }
    kernel_free(prover.kernel);
    return entry;
}

/* `axioms` may be empty or NULL. */
static void finish_sentence(const char *opening, const json_t *axioms)
{
    size_t index = 0;
    const json_t *axiom = NULL;
    json_array_foreach (axioms, index, axiom) {
        printf("%s%s", index == 0 ? opening : ", ", json_string_value(axiom));
    }
    puts(".");
}

/* In Z, all but the box is prose or a comment, so the whole output can be read. */
static void print_entry(const json_t *entry, bool latex, Notation notation)
{
    const char *remark = latex ? "% " : "";
    const char *operation = json_text(entry, "operation");
    if (!json_text(entry, "schema")) {
        printf("%sThe precondition of %s is unknown: %s", remark, operation,
               json_text(entry, "reason"));
        finish_sentence(": ", json_object_get(entry, "contradiction"));
        return;
    }
    printf("%s%sProved ", json_text(entry, "schema"), remark);
    if (notation == NOTATION_B) {
        fputs("exact wherever the invariant holds", stdout);
    } else {
        printf("equivalent to pre %s", operation);
    }
    finish_sentence(", assuming ", json_object_get(entry, "assumes"));
    if (!json_flag(entry, "complete")) {
        printf("%sThe time ran out: a longer --timeout may make it simpler.\n", remark);
    } else if (!json_flag(entry, "eliminated")) {
        printf("%sNot all of the after-state and outputs could be eliminated.\n", remark);
    }
}

static Status calculate_all(const Decider *decider, Archive *archive, const GPtrArray *operations)
{
    const Options *options = decider->options;
    json_auto_t *entries = json_array();
    Status status = STATUS_HOLDS;
    for (guint i = 0; i < operations->len; i++) {
        progress_show(i, operations->len, "operations");
        json_t *entry = calculate_one(decider, archive, operations->pdata[i]);
        progress_erase();
        if (!entry) {
            return STATUS_BAD_INPUT;
        }
        json_array_append_new(entries, entry);
        if (!json_flag(entry, "eliminated") &&
            (!json_text(entry, "schema") || !json_flag(entry, "complete"))) {
            status = STATUS_UNDECIDED;
        }
        if (!options->json) {
            fputs(i > 0 ? "\n" : "", stdout);
            print_entry(entry, options->latex, notation_of(decider->project->kernel));
        }
    }
    if (options->json) {
        json_print("preconditions", json_incref(entries));
    }
    return status;
}

Status command_pre(const Options *options)
{
    if (options->expect) {
        Options narrowed = expect_options(options);
        return command_prove(&narrowed);
    }
    if (options->by || options->scripts.count > 0) {
        complain("--by and --script need --expect SCHEMA: a calculation runs no tactic");
        return STATUS_BAD_INPUT;
    }
    Project project;
    Decider decider = {0};
    Archive *archive = NULL;
    g_autoptr(GPtrArray) operations = project_open(&project, options->paths, options)
                                          ? expect_choose_operations(&project, options)
                                          : NULL;
    bool ready = operations && decider_open(&decider, &project, options);
    if (ready && options->out) {
        for (guint i = 0; i < operations->len; i++) {
            file_names_add(decider.files,
                           precondition_goal_name(project.kernel, operations->pdata[i]));
        }
        archive = decider_open_archive(&decider);
        ready = archive != NULL;
    }
    Status status = ready ? calculate_all(&decider, archive, operations) : STATUS_BAD_INPUT;
    g_clear_pointer(&archive, archive_free);
    decider_close(&decider);
    project_close(&project);
    return status;
}
