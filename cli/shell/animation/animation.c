#include "cli/shell/animation/animation.h"

#include "analyses/animation.h"
#include "analyses/explore.h"
#include "cli/batch/decide.h"
#include "cli/project/bounds.h"
#include "cli/project/subjects.h"
#include "cli/trace/trace.h"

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
    animation->machine = subjects_machine(project, options);
    if (!animation->machine) {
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
        renew_budget(session, animation);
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
