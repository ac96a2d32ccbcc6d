#include "tactics/script.h"

#include "tactics/language/fact.h"
#include "tactics/language/machine.h"
#include "tactics/language/program.h"
#include "tactics/language/trace.h"
#include "tactics/language/unroll.h"
#include "tactics/library.h"
#include "tactics/prune.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_CHECK_BYTES = 1 << 28 };

Script *script_new(const Specification *specification, const char *theories,
                   Diagnostics *diagnostics)
{
    g_autofree char *path = g_build_filename(theories, "standard.zt", NULL);
    const Source *source = diagnostics_read_file(diagnostics, path);
    Script *script = g_new0(Script, 1);
    script->program = program_new(specification);
    script->program->standard = true;
    if (!source || !script_read(script, source, NULL, diagnostics)) {
        script_free(script);
        return NULL;
    }
    script->program->standard = false;
    script->standard_count = script->program->primitives->len;
    return script;
}

void script_free(Script *script)
{
    if (script) {
        program_free(script->program);
        g_free(script);
    }
}

bool script_read(Script *script, const Source *source, const Inventory *inventory,
                 Diagnostics *diagnostics)
{
    g_autoptr(GPtrArray) statements = g_ptr_array_new();
    return program_read(script->program, source, statements, diagnostics) &&
           unroll(script->program, statements, inventory, diagnostics);
}

const Tactic *script_read_tactic(Script *script, const Source *source, Diagnostics *diagnostics)
{
    return program_read_tactic(script->program, source, diagnostics);
}

Commands script_commands(const Script *script)
{
    const GArray *commands = script->program->commands;
    return (Commands){(const Command *)(const void *)commands->data, commands->len};
}

void script_override(Script *script, const char *goal, Directions directions)
{
    GArray *commands = script->program->commands;
    for (guint i = 0; i < script->override_count; i++) {
        Command *command = &g_array_index(commands, Command, i);
        if (strcmp(command->glob, goal) == 0) {
            command->directions = directions;
            return;
        }
    }
    g_array_prepend_vals(commands, &(Command){goal, .directions = directions}, 1);
    script->override_count++;
}

bool script_has_read(const Script *script, const char *path)
{
    g_autofree char *real_path = realpath(path, NULL);
    return real_path && g_hash_table_contains(script->program->files, real_path);
}

const Tactic *script_default(const Script *script)
{
    return program_default(script->program);
}

void script_fact_names(const Tactic *tactic, GHashTable *names)
{
    fact_names(tactic, names);
}

static void check_arguments(const Prover *prover, const Tactic *use, Takes takes,
                            Diagnostics *diagnostics)
{
    Arguments arguments = primitive_arguments(use, takes);
    for (size_t i = 0; i < arguments.count; i++) {
        const Argument *argument = &arguments.items[i];
        g_autofree char *complaint = NULL;
        if (argument->form == ARGUMENT_NAME && takes == TAKES_FACTS) {
            fact_find(prover, argument->text, &complaint);
        } else if (argument->form == ARGUMENT_NAME && takes == TAKES_STRATEGY) {
            divide_finds(prover, argument->text, NULL, &complaint);
        } else if (argument->form == ARGUMENT_NAME) {
            unfold_knows(prover, argument->text, &complaint);
        }
        if (complaint) {
            diagnostics_error(diagnostics, argument->place, "%s", complaint);
        }
    }
}

bool script_check_names(const Script *script, Kernel *kernel, Library *library, Names goals,
                        Diagnostics *diagnostics)
{
    const Program *program = script->program;
    g_autofree Precedent *precedents = g_new(Precedent, goals.count);
    for (size_t i = 0; i < goals.count; i++) {
        precedents[i] = (Precedent){goals.items[i], .defect = "is not decided yet"};
    }
    Prover prover = {
        .precedents = {precedents, goals.count},
        .kernel = kernel_child(kernel, NAME_CHECK_BYTES),
        .specification = program->specification,
        .library = library,
    };
    size_t errors = diagnostics_error_count(diagnostics);
    for (guint i = script->standard_count; i < program->primitives->len; i++) {
        check_arguments(&prover, program->primitives->pdata[i], TAKES_FACTS, diagnostics);
        check_arguments(&prover, program->primitives->pdata[i], TAKES_DEFINITIONS, diagnostics);
        check_arguments(&prover, program->primitives->pdata[i], TAKES_STRATEGY, diagnostics);
    }
    kernel_free(prover.kernel);
    return diagnostics_error_count(diagnostics) == errors;
}

/* The first ending that settles the prover's conjecture, with its theorem if it is proved. Failing
 * that, the first outcome; and failing that, the failure. */
static Ending settle(Run *run, const Tactic *tactic, const Theorem **theorem)
{
    Goal *root = goal_new(run->prover->kernel, run->prover->conjecture->formula);
    Machine *machine = machine_new(run, tactic, root);
    trace_conjecture(run->trace, run->prover);
    Ending first = machine_next(machine);
    Ending ending = first;
    while (ending.kind == ENDING_OUTCOME && ending.open) {
        ending = machine_next(machine);
    }
    *theorem = ending.kind == ENDING_OUTCOME ? proof_justify(ending.proof, root) : NULL;
    return ending.kind == ENDING_OUTCOME || ending.counterexample ? ending : first;
}

static Attempt unknown_attempt(Kernel *kernel, Ending ending)
{
    Refusal refusal = ending.refusal;
    if (ending.kind == ENDING_OUTCOME) {
        const char *reason = ending.place.file ? "the script ends with subgoals unproved"
                                               : "no proof or counterexample was found";
        refusal = ending.open ? (Refusal){reason, NULL} : kernel_refusal(kernel);
    }
    size_t count = 0;
    for (const Goals *open = ending.open; open; open = open->next) {
        count++;
    }
    size_t shown = MIN(count, ATTEMPT_MAX_OPEN);
    Sequent *sequents = kernel_allocate(kernel, shown, sizeof *sequents);
    const Goals *open = ending.open;
    for (size_t i = 0; i < shown; i++, open = open->next) {
        sequents[i] = open->goal->sequent;
    }
    g_autofree char *reason = refusal_text(kernel, refusal);
    return (Attempt){.place = ending.place,
                     .reason = kernel_name(kernel, reason),
                     .open = sequents,
                     .open_count = shown,
                     .open_total = count};
}

/* Pruning can shorten the lists of what a verdict rests on, but not those that are empty. */
static const Verdict *verdict_of(const Prover *prover, const Theorem *theorem)
{
    const Term *goal = prover->conjecture->formula;
    const Verdict *verdict =
        prover->drops_proof ? verdict_proved(prover->kernel, goal, theorem) : NULL;
    bool is_bare = verdict && verdict->assumes.count + verdict->trusts.count == 0;
    for (size_t i = 0; is_bare && i < verdict->cites.count; i++) {
        is_bare = g_str_has_prefix(verdict->cites.items[i]->name, LAW_PREFIX);
    }
    return is_bare ? verdict : prune_to_verdict(prover->kernel, goal, theorem);
}

Attempt script_run(const Tactic *tactic, Prover *prover, GString *trace, Diagnostics *diagnostics)
{
    Run run = {prover, faults_new(), trace};
    const Theorem *theorem = NULL;
    Ending ending = settle(&run, tactic, &theorem);
    Attempt attempt = {.counterexample = ending.counterexample};
    if (ending.counterexample) {
        attempt.verdict = ending.counterexample->verdict;
        attempt.by = ending.counterexample->finder;
    } else if (theorem) {
        attempt.verdict = verdict_of(prover, theorem);
        attempt.by = ending.tactic->primitive->name;
    }
    if (!attempt.verdict) {
        attempt = unknown_attempt(prover->kernel, ending);
        faults_report(run.faults, diagnostics);
    }
    faults_free(run.faults);
    return attempt;
}
