/* Tells a listener what went wrong, and in which part of a term. */
#include "analyses/stepper/private.h"

/* The search for a culprit evaluates parts again, so it has fuel of its own. */
enum { BLAMING_FUEL = 1000000 };

/* With x for the new value of x, and then x$0 for the old. */
static const Term *as_written(Kernel *kernel, Values spellings, const Term *term)
{
    for (size_t i = 0; term && i < spellings.variables.count; i++) {
        const Term *chosen = spellings.variables.items[i];
        const Term *target = spellings.values.items[i];
        if (term_occurs(chosen, term)) {
            g_autofree char *name = g_strconcat(target->name, "$0", NULL);
            term = term_replace(kernel, term, target, term_variable(kernel, name, target->type));
            term = term_replace(kernel, term, chosen, target);
        }
    }
    return term;
}

bool run_report(Run *run, IncidentKind kind, Place place, const Term *term)
{
    const Program *program = run->program;
    Evaluator *evaluator = run->stepper->evaluator;
    Incident incident = {.kind = kind, .place = place, .term = term};
    size_t mark = evaluator_mark(evaluator);
    if (program) {
        for (size_t i = 0; i < program->inputs.count; i++) {
            Value input = set_list(evaluator, evaluator_input(evaluator, program->inputs.items[i]));
            program->row[i] = value_is_stuck(input) ? UNKNOWN : input;
        }
        incident.term = as_written(run->stepper->kernel, program->spellings, term);
        incident.operation = program->operation;
        incident.inputs = program->row;
        incident.place = place.file ? place : program->operation->place;
    }
    bool goes_on =
        !run->listener.incident || run->listener.incident(run->listener.context, &incident);
    evaluator_release(evaluator, mark);
    return goes_on;
}

static bool is_unspecified_now(Stepper *stepper, const Term *term)
{
    return term->loose == 0 &&
           evaluator_run(stepper->evaluator, stepper_compile(stepper, term).routine).word ==
               UNSPECIFIED.word;
}

/* The first operand that is unspecified and bears on the value, or NULL. */
static const Term *unspecified_operand(Stepper *stepper, const Term *term)
{
    if (term->kind == TERM_IF && !is_unspecified_now(stepper, term->operands[0])) {
        Code condition = stepper_compile(stepper, term->operands[0]);
        bool holds = truth_of(evaluator_run(stepper->evaluator, condition.routine)) == TRUTH_TRUE;
        return term->operands[holds ? 1 : 2];
    }
    for (size_t i = 0; i < term->count; i++) {
        if (is_unspecified_now(stepper, term->operands[i])) {
            return term->operands[i];
        }
    }
    return NULL;
}

static const Term *unspecified_part(Stepper *stepper, const Term *term)
{
    Evaluator *evaluator = stepper->evaluator;
    int64_t fuel = evaluator_fuel(evaluator);
    size_t mark = evaluator_mark(evaluator);
    evaluator_set_fuel(evaluator, BLAMING_FUEL);
    for (const Term *part = term; part; part = unspecified_operand(stepper, term)) {
        term = part;
    }
    evaluator_release(evaluator, mark);
    evaluator_set_fuel(evaluator, fuel);
    return term;
}

/* A variable of `term` that a body could have set by now and has not, or NULL. */
static const Term *unset_variable(const Run *run, const Term *term)
{
    Stepper *stepper = run->stepper;
    if (!run->program || !run->program->operation->body) {
        return NULL;
    }
    Terms variables = term_variables(stepper->kernel, TERMS(term));
    for (size_t i = 0; i < variables.count; i++) {
        size_t slot = evaluator_ensure_input(stepper->evaluator, variables.items[i]);
        if (evaluator_input(stepper->evaluator, slot).word == UNSET.word) {
            return variables.items[i];
        }
    }
    return NULL;
}

bool run_report_stuck(Run *run, Place place, const Term *term, bool is_unspecified)
{
    if (!is_unspecified) {
        return run_report(run, INCIDENT_UNDECIDED, place, term);
    }
    const Term *part = unspecified_part(run->stepper, term);
    const Term *unset = unset_variable(run, part);
    return run_report(run, unset ? INCIDENT_UNSET : INCIDENT_UNDEFINED, place,
                      unset ? unset : part);
}

bool run_report_shortfall(Run *run, Place place, Shortfall shortfall, const Term *term)
{
    static const IncidentKind kinds[] = {
        [SHORTFALL_CUT] = INCIDENT_CUT,
        [SHORTFALL_BOUNDED] = INCIDENT_BOUNDED,
        [SHORTFALL_UNDECIDED] = INCIDENT_UNDECIDED,
    };
    return run_report(run, kinds[shortfall], place, term);
}
