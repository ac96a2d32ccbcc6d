#include "cli/shell/animation.h"

#include "analyses/animation.h"
#include "analyses/explore.h"
#include "analyses/runnable.h"
#include "cli/batch/decide.h"
#include "cli/output/terminal.h"
#include "cli/project/bounds.h"
#include "cli/project/goals.h"
#include "cli/shell/display.h"
#include "cli/trace/trace.h"
#include "machine/terms.h"
#include "notation/print.h"

enum { MOST_OFFERS = 10 };

static void renew_budget(const Session *session, Animation *animation)
{
    double seconds = session->seconds > 0 ? session->seconds : session->decider->options->timeout;
    animation->budget = budget_for_seconds(seconds);
}

/* The session's own store may be frozen, by a goal that is in hand. */
Animation *animation_new(const Session *session)
{
    const Options *options = session->decider->options;
    Animation *animation = g_new(Animation, 1);
    *animation = (Animation){
        .project = *session->project,
        .positions = g_array_new(FALSE, FALSE, sizeof(Position)),
        .offers = g_array_new(FALSE, FALSE, sizeof(Position)),
    };
    Project *project = &animation->project;
    project->kernel = kernel_child(project->kernel, BYTES_FOR_A_GOAL);
    project->recognised = specification_notation(project->specification) == NOTATION_B;
    if (goals_recognise(project, options)) {
        animation->machine =
            runnable_machine(project->kernel, project->specification, project->machines,
                             options->operations, project->diagnostics);
    }
    if (!project_report(project) || !animation->machine) {
        animation_free(animation);
        return NULL;
    }
    const Machine *machine = animation->machine;
    animation->behaviours =
        kernel_allocate(project->kernel, machine->operation_count, sizeof(Behaviours));
    animation->prover =
        decider_prover(session->decider, project->kernel, machine->state.name, &animation->budget);
    renew_budget(session, animation);
    animation->walker = walker_new(&animation->prover);
    animation_restart(animation, false);
    return animation;
}

void animation_free(Animation *animation)
{
    g_clear_pointer(&animation->walker, walker_free);
    g_array_unref(animation->positions);
    g_array_unref(animation->offers);
    kernel_free(animation->project.kernel);
    g_free(animation);
}

Animation *animation_in_hand(const Session *session)
{
    if (!session->animation) {
        session_complain(session, "no machine is running; 'animate' starts one");
        return NULL;
    }
    renew_budget(session, session->animation);
    return session->animation;
}

Position animation_position(const Animation *animation)
{
    return g_array_index(animation->positions, Position, animation->positions->len - 1);
}

void animation_restart(Animation *animation, bool is_symbolic)
{
    Position start = {.trace.machine = animation->machine};
    if (is_symbolic) {
        start.path = path_start(animation->project.kernel, animation->machine);
    }
    g_array_set_size(animation->positions, 0);
    animation_move(animation, start);
}

void animation_move(Animation *animation, Position position)
{
    g_array_append_val(animation->positions, position);
    g_array_set_size(animation->offers, 0);
}

bool animation_consider(Animation *animation, const Path *path, Position *position)
{
    Prospect prospect = path_prospect(animation->walker, path);
    if (!path || prospect == PROSPECT_IMPOSSIBLE) {
        return false;
    }
    *position = (Position){path->trace, path, prospect == PROSPECT_UNKNOWN};
    return true;
}

/* Offers. */

static Behaviours behaviours_for(Animation *animation, const Operation *operation)
{
    size_t place = 0;
    while (animation->machine->operations[place] != operation) {
        place++;
    }
    if (animation->behaviours[place].items) {
        return animation->behaviours[place];
    }
    Behaviours behaviours = behaviours_of(&animation->prover, operation);
    if (!budget_is_interrupted()) {
        animation->behaviours[place] = behaviours;
    }
    return behaviours;
}

static Offering offer_paths(Session *session, const Operation *operation, const Term *const *inputs)
{
    Animation *animation = session->animation;
    if (!operation->effect) {
        printf("%s has a loop, so it cannot be taken symbolically.\n", operation->name);
        return (Offering){.is_partial = true};
    }
    const Path *path = animation_position(animation).path;
    Behaviours behaviours = behaviours_for(animation, operation);
    Offering offering = {0};
    for (size_t i = 0; i < behaviours.count && !budget_is_interrupted(); i++) {
        renew_budget(session, session->animation);
        Position position;
        const Path *next = path_extend(animation->walker, path, &behaviours.items[i], inputs);
        if (animation_consider(animation, next, &position)) {
            g_array_append_val(animation->offers, position);
            offering.count++;
        }
    }
    offering.is_partial = budget_is_interrupted();
    return offering;
}

static Offering offer_traces(Session *session, const Operation *operation,
                             const Term *const *inputs)
{
    Animation *animation = session->animation;
    Kernel *kernel = animation->project.kernel;
    const Options *options = session->decider->options;
    StepperSetup bounds = {
        .assumptions = fixings_assumptions(kernel, bounds_stated_sizes(&animation->project)),
        .is_in_order = notation_of(kernel) == NOTATION_B,
        .set_size = options->set_size ? options->set_size : DEFAULT_SET_SIZE,
    };
    Continuations next = animation_continue(kernel, animation_position(animation).trace, bounds,
                                            (Invitation){operation, inputs, MOST_OFFERS});
    Offering offering = {next.count, next.has_more, next.has_more || budget_is_interrupted()};
    for (size_t i = 0; i < next.count; i++) {
        g_array_append_vals(animation->offers, &(Position){.trace = next.traces[i]}, 1);
    }
    for (const Incident *incident = next.incidents;
         incident && incident < next.incidents + next.incident_count; incident++) {
        bool is_fault = incident_is_fault(incident->kind);
        offering.is_partial |= !is_fault;
        if (is_fault || !next.has_more) {
            g_autofree char *text = trace_incident_text(kernel, incident->kind, incident->term);
            printf("%s %s: %s.\n", is_fault ? "A fault in" : "Steps may be missing of",
                   operation->name, text);
        }
        if (is_fault) {
            session->animation_status = STATUS_FAILS;
        }
    }
    return offering;
}

Offering animation_offer(Session *session, const Operation *operation, const Term *const *inputs)
{
    return animation_position(session->animation).path ? offer_paths(session, operation, inputs)
                                                       : offer_traces(session, operation, inputs);
}

/* Showing. */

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
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    g_ptr_array_add(pending, (void *)behaviour->summary);
    while (pending->len > 0) {
        const Term *part = g_ptr_array_remove_index(pending, pending->len - 1);
        size_t place =
            part->kind == TERM_EQUAL ? terms_find(after, part->operands[0]) : after.count;
        if (part->kind == TERM_AND) {
            g_ptr_array_add(pending, (void *)part->operands[1]);
            g_ptr_array_add(pending, (void *)part->operands[0]);
        } else if (place == after.count || part->operands[1] != state.items[place]) {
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
