/* Reads any bytes as a script for the exercises' specification, and runs it on a small budget. */
#include "tactics/script.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

enum { GOAL_BYTES = 1 << 26, GOAL_STEPS = 2000 };

static const char FALSE_CONJECTURE[] = "Cancel";

static Kernel *kernel;
static Specification *specification;

static void read_specification(void)
{
    static Diagnostics *diagnostics;
    kernel = kernel_new();
    diagnostics = diagnostics_new();
    const Source *source = diagnostics_read_file(diagnostics, "examples/exercises.tex");
    g_assert(source);
    specification = fuzz_read(kernel, source, diagnostics);
}

static void run(const Script *script, const Conjecture *conjecture, Diagnostics *diagnostics)
{
    const Tactic *tactic = commands_direct(script_commands(script), conjecture->name).tactic;
    if (!tactic) {
        return;
    }
    Budget budget = budget_for_steps(GOAL_STEPS);
    Prover prover = {
        .kernel = kernel_child(kernel, GOAL_BYTES),
        .specification = specification,
        .conjecture = conjecture,
        .budget = &budget,
    };
    Attempt attempt = script_run(tactic, &prover, NULL, diagnostics);
    bool proved = attempt.verdict && attempt.verdict->kind == VERDICT_PROVED;
    g_assert(!proved || strcmp(conjecture->name, FALSE_CONJECTURE) != 0);
    kernel_free(prover.kernel);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!specification) {
        read_specification();
    }
    Diagnostics *diagnostics = diagnostics_new();
    Script *script = script_new(specification, "theories", diagnostics);
    g_autofree char *text = g_strndup((const char *)data, size);
    const Source *source = diagnostics_add_text(diagnostics, "input.zt", size > 0 ? text : "");
    if (script_read(script, source, NULL, diagnostics) &&
        script_check_names(script, kernel, NULL, (Names){0}, diagnostics)) {
        for (size_t i = 0; i < specification_conjecture_count(specification); i++) {
            run(script, specification_conjecture(specification, i), diagnostics);
        }
    }
    fuzz_format(diagnostics);
    script_free(script);
    diagnostics_free(diagnostics);
    return 0;
}
