/* The commands that run a machine, with values or symbolically. */
#include "analyses/conjunct.h"
#include "cli/output/terminal.h"
#include "cli/shell/animation/animation.h"
#include "cli/shell/commands.h"
#include "cli/trace/trace.h"
#include "machine/terms.h"
#include "notation/print.h"
#include "solvers/evaluate.h"

#include <string.h>

/* Names each conjunct of B's invariant and assertions that is false. In Z no step can break one. */
static void check_state(Session *session, Trace trace)
{
    Animation *animation = session->animation;
    Kernel *kernel = animation->project.kernel;
    g_auto(Situation) situation = trace_situation(kernel, trace, &animation->budget);
    const Provisions *clauses[] = {&trace.machine->invariant, &trace.machine->assertions};
    for (size_t i = 0; i < G_N_ELEMENTS(clauses); i++) {
        for (size_t j = 0; j < clauses[i]->count; j++) {
            Provision provision = clauses[i]->items[j];
            if (situation_denies(&situation, provision.formula)) {
                g_autofree char *text = print_term(kernel, provision.formula, MARKUP_UNICODE);
                printf("Step %zu breaks %s at %s:%u: %s\n", trace.count - 1,
                       i == 0 ? "the invariant" : "the assertion", provision.place.file,
                       provision.place.line, text);
                session->animation_status = STATUS_FAILS;
            }
        }
    }
}

static void take(Session *session, Position position)
{
    Animation *animation = session->animation;
    if (position.path) {
        position.path = path_tidy(animation->walker, position.path);
    }
    animation_move(animation, position);
    animation_show_step(animation, position, position.trace.count - 1);
    animation_show_state(animation, position.trace.count == 1);
    if (!position.path) {
        check_state(session, position.trace);
    }
}

/* A conjunct of the guard that the state and the given inputs make false, or NULL. */
static const Term *obstacle_to(Animation *animation, const Operation *operation,
                               const Term *const *inputs)
{
    Position position = animation_position(animation);
    if (position.path || position.trace.count == 0) {
        return NULL;
    }
    Kernel *kernel = animation->project.kernel;
    g_auto(Situation) situation = trace_situation(kernel, position.trace, &animation->budget);
    for (size_t i = 0; inputs && i < operation->inputs.count; i++) {
        if (inputs[i]) {
            situation_set(&situation, operation->inputs.items[i], inputs[i]);
        }
    }
    const Term *guard = operation->guard ? operation->guard : operation->precondition;
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Conjunct));
    conjunct_split(kernel, animation->project.specification, conjunct_generated(guard), TERM_AND,
                   parts);
    for (guint i = 0; i < parts->len; i++) {
        if (situation_denies(&situation, g_array_index(parts, Conjunct, i).formula)) {
            return g_array_index(parts, Conjunct, i).formula;
        }
    }
    return NULL;
}

static bool complain_of_step(Session *session, const Operation *operation,
                             const Term *const *inputs, Offering offering)
{
    const Term *obstacle = obstacle_to(session->animation, operation, inputs);
    if (obstacle) {
        g_autofree char *text =
            print_term(session->animation->project.kernel, obstacle, MARKUP_UNICODE);
        return session_complain(session, "%s is not enabled, as this is false: %s", operation->name,
                                text);
    }
    return session_complain(session,
                            offering.is_partial ? "no step of %s was found" : "%s has no such step",
                            operation->name);
}

/* Takes the step if there is just one, and otherwise lists them. To have none is an error. */
static bool attempt(Session *session, const Operation *operation, const Term *const *inputs)
{
    Animation *animation = session->animation;
    g_array_set_size(animation->offers, 0);
    Offering offering = animation_offer(session, operation, inputs);
    if (offering.count == 1 && !offering.is_partial) {
        take(session, g_array_index(animation->offers, Position, 0));
    } else if (offering.count > 0) {
        animation_show_offers(animation, 0, offering);
        puts("'do N' takes one of these.");
    }
    return offering.count > 0 || complain_of_step(session, operation, inputs, offering);
}

static bool open_animation(Session *session)
{
    session->animation = session->animation ? session->animation : animation_new(session);
    return session->animation && animation_in_hand(session);
}

static bool shell_animate(Session *session)
{
    const char *argument = session->request.argument;
    if (*argument && strcmp(argument, "symbolically") != 0) {
        return session_complain(session, "expected 'symbolically' or nothing, found '%s'",
                                argument);
    }
    if (!open_animation(session)) {
        return false;
    }
    const Operation *initialisation = session->animation->machine->operations[0];
    animation_restart(session->animation, *argument != '\0');
    return attempt(session, initialisation, NULL);
}

static bool may_come_next(const Animation *animation, const Operation *operation)
{
    return operation->initialises == (animation_position(animation).trace.count == 0);
}

static bool read_next_call(const Session *session, const Operation **operation,
                           const Term *const **inputs)
{
    if (!animation_read_call(session, operation, inputs)) {
        return false;
    }
    return may_come_next(session->animation, *operation) ||
           session_complain(session, (*operation)->initialises
                                         ? "the machine has been initialised; 'animate' starts anew"
                                         : "the machine has not been initialised; see 'enabled'");
}

static bool shell_enabled(Session *session)
{
    Animation *animation = animation_in_hand(session);
    const Operation *only = NULL;
    const Term *const *inputs = NULL;
    if (!animation || (*session->request.argument && !read_next_call(session, &only, &inputs))) {
        return false;
    }
    g_array_set_size(animation->offers, 0);
    bool is_partial = false;
    for (size_t i = 0; i < animation->machine->operation_count && !budget_is_interrupted(); i++) {
        const Operation *operation = animation->machine->operations[i];
        if (may_come_next(animation, operation) && (!only || operation == only)) {
            size_t first = animation->offers->len;
            Offering offering = animation_offer(session, operation, inputs);
            animation_show_offers(animation, first, offering);
            is_partial |= offering.is_partial;
        }
    }
    if (animation->offers->len == 0 && !budget_is_interrupted()) {
        puts(is_partial ? "No step was found."
             : only     ? "It is not enabled."
                        : "Nothing is enabled: this is a deadlock.");
    }
    return true;
}

static bool shell_do(Session *session)
{
    Animation *animation = animation_in_hand(session);
    if (!animation) {
        return false;
    }
    if (!g_ascii_isdigit(session->request.argument[0])) {
        const Operation *operation = NULL;
        const Term *const *inputs = NULL;
        return read_next_call(session, &operation, &inputs) && attempt(session, operation, inputs);
    }
    size_t number = 0;
    if (animation->offers->len == 0) {
        return session_complain(session, "no steps have been listed here; 'enabled' lists them");
    }
    if (!session_read_number(session, animation->offers->len, &number)) {
        return false;
    }
    take(session, g_array_index(animation->offers, Position, number - 1));
    return true;
}

static bool shell_back(Session *session)
{
    Animation *animation = animation_in_hand(session);
    if (!animation) {
        return false;
    }
    size_t most = animation->positions->len - 1;
    if (most == 0) {
        return session_complain(session, "there is no step to take back");
    }
    const char *argument = session->request.argument;
    size_t count = *argument ? MAX(most - 1, 1) : 1;
    if (*argument && strcmp(argument, "all") != 0 && !session_read_number(session, most, &count)) {
        return false;
    }
    g_array_set_size(animation->positions, (guint)(most + 1 - count));
    g_array_set_size(animation->offers, 0);
    Position position = animation_position(animation);
    if (position.trace.count > 0) {
        animation_show_step(animation, position, position.trace.count - 1);
    }
    animation_show_state(animation, false);
    return true;
}

static bool shell_state(Session *session)
{
    const Animation *animation = animation_in_hand(session);
    if (animation) {
        animation_show_state(animation, true);
    }
    return animation != NULL;
}

static bool shell_history(Session *session)
{
    const Animation *animation = animation_in_hand(session);
    if (!animation) {
        return false;
    }
    Position position = animation_position(animation);
    for (size_t i = 0; i < position.trace.count; i++) {
        animation_show_step(animation, position, i);
    }
    animation_show_constraints(animation);
    return true;
}

/* Evaluating. */

static const Term *read_argument(const Session *session, const Type *expected)
{
    const char *text = session->request.argument;
    return animation_read(session, text, strlen(text), expected);
}

static Prospect prospect_with(Animation *animation, const Path *path, const Term *formula)
{
    const Path *narrowed = path_require(animation->walker, path, formula);
    return path_prospect(animation->walker, narrowed);
}

static void evaluate_on_path(Animation *animation, const Path *path, const Term *term)
{
    Kernel *kernel = animation->project.kernel;
    const Term *value = path_value(animation->walker, path, term);
    const char *remark = "";
    if (term_is_formula(term)) {
        Prospect holds = prospect_with(animation, path, term);
        Prospect fails = prospect_with(animation, path, term_unary(kernel, TERM_NOT, term));
        if (holds == PROSPECT_IMPOSSIBLE || fails == PROSPECT_IMPOSSIBLE) {
            value = term_truth(kernel, fails == PROSPECT_IMPOSSIBLE);
        } else {
            remark = holds == PROSPECT_POSSIBLE && fails == PROSPECT_POSSIBLE ? "true or false: "
                                                                              : "not decided: ";
        }
    }
    g_autofree char *text = print_term(kernel, value, MARKUP_UNICODE);
    printf("%s%s\n", remark, text);
}

static void evaluate_on_trace(Animation *animation, Trace trace, const Term *term)
{
    Kernel *kernel = animation->project.kernel;
    g_auto(Situation) situation = trace_situation(kernel, trace, &animation->budget);
    const Theorem *equation =
        evaluate_with_equations(kernel, situation_instance(&situation, term), situation.model,
                                situation.facts, &animation->budget);
    const Term *shown =
        equation ? theorem_formula(equation)->operands[1] : kernel_refusal(kernel).term;
    const char *reason = kernel_refusal(kernel).reason;
    g_autofree char *text = shown ? print_term(kernel, shown, MARKUP_UNICODE) : NULL;
    if (equation) {
        puts(text);
    } else {
        printf("no value: %s%s%s\n", reason, text ? ": " : "", text ? text : "");
    }
}

static bool shell_eval(Session *session)
{
    Animation *animation = animation_in_hand(session);
    const Term *term = animation ? read_argument(session, NULL) : NULL;
    if (!term) {
        return false;
    }
    Position position = animation_position(animation);
    if (position.path) {
        evaluate_on_path(animation, position.path, term);
    } else {
        evaluate_on_trace(animation, position.trace, term);
    }
    return true;
}

/* Symbolic runs. */

static const Path *path_in_hand(const Session *session)
{
    const Animation *animation = animation_in_hand(session);
    const Path *path = animation ? animation_position(animation).path : NULL;
    if (animation && !path) {
        session_complain(session, "this run has no unknowns; 'animate symbolically' starts one");
    }
    return path;
}

static bool shell_require(Session *session)
{
    const Path *path = path_in_hand(session);
    Animation *animation = session->animation;
    const Term *formula =
        path ? read_argument(session, type_formula(animation->project.kernel)) : NULL;
    Position position;
    if (!formula) {
        return false;
    }
    if (!animation_consider(animation, path_require(animation->walker, path, formula), &position)) {
        return session_complain(session, "that contradicts the constraints");
    }
    position.path = path_tidy(animation->walker, position.path);
    animation_move(animation, position);
    animation_show_state(animation, false);
    return true;
}

/* Traces. */

/* The present run, or an instance of it. */
static bool find_trace(const Session *session, Trace *trace)
{
    Animation *animation = session->animation;
    Position position = animation_position(animation);
    *trace = position.trace;
    if (trace->count == 0) {
        return session_complain(session, "the machine has not been initialised");
    }
    if (position.path &&
        (!path_instance(animation->walker, position.path, trace) ||
         trace_check(animation->project.kernel, *trace, &animation->budget).confirmation ==
             CONFIRMATION_REFUSED)) {
        return session_complain(session, "no values were found that make every step defined and "
                                         "meet the constraints; 'require' can give some");
    }
    return true;
}

/* Moves through the steps of `trace`, as far as the kernel does not refuse them. */
static void follow(Session *session, Trace trace)
{
    Animation *animation = session->animation;
    TraceCheck check = trace_check(animation->project.kernel, trace, &animation->budget);
    bool is_refused = check.confirmation == CONFIRMATION_REFUSED;
    bool is_axioms = check.step == trace.count;
    size_t count = !is_refused ? trace.count : is_axioms ? 0 : check.step;
    animation_restart(animation, false);
    for (size_t i = 0; i < count; i++) {
        Position position = {.trace = trace};
        position.trace.count = i + 1;
        animation_move(animation, position);
        animation_show_step(animation, position, i);
        check_state(session, position.trace);
    }
    const char *verb = is_refused ? "refuses" : "cannot confirm";
    if (check.confirmation != CONFIRMATION_GIVEN && is_axioms) {
        printf("The kernel %s that the constants and sets meet the axioms.\n", verb);
    } else if (check.confirmation != CONFIRMATION_GIVEN) {
        printf("The kernel %s step %zu, of %s.\n", verb, check.step,
               trace.steps[check.step].operation->name);
    }
    if (check.confirmation != CONFIRMATION_GIVEN) {
        session->animation_status =
            status_worse(session->animation_status, is_refused ? STATUS_FAILS : STATUS_UNDECIDED);
    }
    animation_show_state(animation, true);
}

static bool shell_concrete(Session *session)
{
    Trace trace;
    if (!path_in_hand(session) || !find_trace(session, &trace)) {
        return false;
    }
    follow(session, trace);
    return true;
}

static bool shell_record(Session *session)
{
    const Animation *animation = animation_in_hand(session);
    const char *path = session->request.argument;
    Trace trace;
    if (!animation || !find_trace(session, &trace)) {
        return false;
    }
    if (!g_str_has_suffix(path, ".json")) {
        return session_complain(session, "the name of a trace's file must end in .json");
    }
    if (!trace_write(animation->project.kernel, trace, path)) {
        return false;
    }
    printf("Recorded %zu step%s in %s.\n", trace.count - 1, plural(trace.count - 1), path);
    return true;
}

static bool shell_play(Session *session)
{
    Trace trace;
    if (!open_animation(session) ||
        !trace_read(&session->animation->project, session->animation->machine,
                    session->request.argument, &trace)) {
        return false;
    }
    follow(session, trace);
    return true;
}

static const ShellCommand commands[] = {
    {"animate", "[symbolically]", shell_animate, NEEDS_NOTHING, WORDS_MANNERS,
     "start a run of the machine"},
    {"enabled", "[CALL]", shell_enabled, NEEDS_NOTHING, WORDS_OPERATIONS,
     "list the steps that can come next"},
    {"do", "N|CALL", shell_do, NEEDS_NOTHING, WORDS_OPERATIONS,
     "take a listed step, or one such as op(3, _)"},
    {"back", "[N|all]", shell_back, NEEDS_NOTHING, WORDS_NONE, "take steps of the run back"},
    {"state", NULL, shell_state, NEEDS_NOTHING, WORDS_NONE, "show the state"},
    {"history", NULL, shell_history, NEEDS_NOTHING, WORDS_NONE, "show the steps so far"},
    {"eval", "TERM", shell_eval, NEEDS_NOTHING, WORDS_VARIABLES, "evaluate in the state"},
    {"require", "PREDICATE", shell_require, NEEDS_NOTHING, WORDS_VARIABLES,
     "narrow a symbolic run"},
    {"concrete", NULL, shell_concrete, NEEDS_NOTHING, WORDS_NONE, "give its unknowns values"},
    {"record", "FILE", shell_record, NEEDS_NOTHING, WORDS_TRACES, "save the run as a trace"},
    {"play", "FILE", shell_play, NEEDS_NOTHING, WORDS_TRACES, "check a trace, and go to its end"},
};

const ShellGroup shell_animating = {"Animating", commands, G_N_ELEMENTS(commands)};
