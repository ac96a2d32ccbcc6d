/* Prints the steps of a run, its state, and the steps that are on offer. */
#include "cli/shell/animation/animation.h"
#include "cli/shell/display.h"
#include "cli/trace/trace.h"
#include "machine/terms.h"
#include "notation/print.h"

static void append_term(Kernel *kernel, GString *text, const char *before, const Term *term)
{
    g_autofree char *printed = print_term(kernel, term, MARKUP_UNICODE);
    g_string_append_printf(text, "%s%s", before, printed);
}

static void append_values(Kernel *kernel, GString *text, const char *before, Values values)
{
    g_autofree char *equations = trace_values_text(kernel, values, ", ");
    g_string_append_printf(text, "%s%s", *equations ? before : "", equations);
}

/* The last state, with NULL for each value that the last step has left as it was. */
static Values changes_of(Kernel *kernel, Trace trace)
{
    Values end = trace_end(trace);
    const Term **changed = kernel_allocate(kernel, end.values.count, sizeof *changed);
    for (size_t i = 0; i < end.values.count; i++) {
        const Term *before = trace.count > 1 ? trace.steps[trace.count - 2].state.items[i] : NULL;
        changed[i] = end.values.items[i] == before ? NULL : end.values.items[i];
    }
    end.values.items = changed;
    return end;
}

/* A symbolic step goes by the name of its behaviour. */
static GString *call_of(Kernel *kernel, Position position, size_t index)
{
    TraceStep step = position.trace.steps[index];
    Operation named = *step.operation;
    named.name = position.path ? position.path->behaviours[index]->name : named.name;
    step.operation = &named;
    g_autofree char *text = trace_call_text(kernel, step);
    return g_string_new(text);
}

static Values constants_of(Trace trace)
{
    return (Values){trace.fixings.constants, trace.fixings.values};
}

/* The summary, less its equations that a variable stays as it is. */
static const Term *gist_of(Kernel *kernel, const Behaviour *behaviour)
{
    Terms state = behaviour->operation->machine->state.variables;
    Terms after = machine_after(kernel, state);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    formula_add_parts(parts, TERM_AND, behaviour->summary);
    for (guint i = 0; i < parts->len; i++) {
        const Term *part = parts->pdata[i];
        size_t place =
            part->kind == TERM_EQUAL ? terms_find(after, part->operands[0]) : after.count;
        if (place == after.count || part->operands[1] != state.items[place]) {
            g_ptr_array_add(kept, (void *)part);
        }
    }
    return term_join(kernel, TERM_AND, terms_view(kept));
}

static GString *offer_of(Kernel *kernel, Position position)
{
    Trace trace = position.trace;
    size_t last = trace.count - 1;
    if (position.path) {
        const Behaviour *behaviour = position.path->behaviours[last];
        GString *text = g_string_new(behaviour->name);
        const Term *gist = gist_of(kernel, behaviour);
        if (gist && gist->kind != TERM_TRUE) {
            append_term(kernel, text, ": ", gist);
        }
        return g_string_append(text, position.is_doubtful ? " (perhaps impossible)" : "");
    }
    GString *text = call_of(kernel, position, last);
    append_values(kernel, text, " with ", last == 0 ? constants_of(trace) : (Values){0});
    append_values(kernel, text, ": ", changes_of(kernel, trace));
    return text;
}

void animation_show_offers(const Animation *animation, size_t first, Offering offering)
{
    const Operation *operation = NULL;
    for (size_t i = first; i < animation->offers->len; i++) {
        Position position = g_array_index(animation->offers, Position, i);
        operation = position.trace.steps[position.trace.count - 1].operation;
        g_autofree char *label = g_strdup_printf("%3zu. ", i + 1);
        g_autoptr(GString) text = offer_of(animation->project.kernel, position);
        display_labelled(label, text->str);
    }
    if (operation && offering.has_more) {
        printf("     … and more of %s%s\n", operation->name,
               operation->inputs.count > 0 ? "; give it some inputs" : "");
    }
}

void animation_show_step(const Animation *animation, Position position, size_t step)
{
    g_autofree char *label = g_strdup_printf("Step %zu: ", step);
    g_autoptr(GString) text = call_of(animation->project.kernel, position, step);
    display_labelled(label, text->str);
}

static void show_values(Kernel *kernel, Values values)
{
    for (size_t i = 0; i < values.variables.count; i++) {
        g_autoptr(GString) label = g_string_new(NULL);
        append_term(kernel, label, "  ", values.variables.items[i]);
        g_autofree char *text = print_term(kernel, values.values.items[i], MARKUP_UNICODE);
        display_labelled(g_string_append(label, " = ")->str, text);
    }
}

void animation_show_constraints(const Animation *animation)
{
    Position position = animation_position(animation);
    for (size_t i = 0; position.path && i < position.path->constraints.count; i++) {
        g_autofree char *text = print_term(animation->project.kernel,
                                           position.path->constraints.items[i], MARKUP_UNICODE);
        display_labelled(i == 0 ? "  where " : "    and ", text);
    }
    if (position.is_doubtful) {
        puts("It is not known whether any values meet the constraints.");
    }
}

void animation_show_state(const Animation *animation, bool has_constants)
{
    Trace trace = animation_position(animation).trace;
    if (trace.count == 0) {
        puts("The machine has not been initialised.");
        return;
    }
    show_values(animation->project.kernel, has_constants ? constants_of(trace) : (Values){0});
    show_values(animation->project.kernel, trace_end(trace));
    animation_show_constraints(animation);
}
