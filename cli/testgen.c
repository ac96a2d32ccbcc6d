/* zetac testgen: makes a suite of test sequences, and shows and stores it. */
#include "cli/batch/decide.h"
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/reify/reify.h"
#include "cli/store/archive.h"
#include "cli/testgen/plan.h"
#include "cli/testgen/printout.h"
#include "cli/testgen/result.h"

static bool store(const Decider *decider, Kernel *kernel, const Suite *suite, json_t *result)
{
    Archive *archive = decider_open_archive(decider);
    json_auto_t *proofs = suite_proofs(kernel, suite);
    bool is_stored = archive && archive_store_suite(archive, result, proofs);
    g_clear_pointer(&archive, archive_free);
    return is_stored;
}

/* `reifier` is NULL unless code is wanted. Tests that are written to a file are not printed. */
static Status deliver(const Decider *decider, Reifier *reifier, Kernel *kernel, const Suite *suite)
{
    const Options *options = decider->options;
    json_auto_t *result = suite_to_json(kernel, suite, options);
    if ((reifier && !reifier_write(reifier, kernel, suite)) ||
        (options->out && !store(decider, kernel, suite, result))) {
        return STATUS_BAD_INPUT;
    }
    if (options->json) {
        json_print_object(json_incref(result));
    } else if (reifier) {
        suite_print_coverage(stdout, result);
        printf("Wrote %s.\n", reifier_path(reifier));
    } else {
        suite_print_tests(stdout, result);
        suite_print_coverage(stdout, result);
    }
    return suite_status(result);
}

static Status run(const Decider *decider, const Campaign *campaign)
{
    Project *project = decider->project;
    bool wants_code = reification_is_wanted(decider->options);
    g_autoptr(Reifier) reifier =
        wants_code ? reifier_open(project, decider->options, campaign->scouting.machine) : NULL;
    if (wants_code && !reifier) {
        return STATUS_BAD_INPUT;
    }
    Budget budget = budget_for_seconds(campaign->seconds);
    Kernel *kernel = kernel_child(project->kernel, BYTES_FOR_A_GOAL);
    Prover prover =
        decider_prover(decider, kernel, campaign->scouting.machine->state.name, &budget);
    const Suite *suite = suite_generate(&prover, campaign, project->diagnostics);
    progress_erase();
    Status status = project_report(project) && suite ? deliver(decider, reifier, kernel, suite)
                                                     : STATUS_BAD_INPUT;
    kernel_free(kernel);
    return status;
}

Status command_testgen(const Options *options)
{
    Campaign campaign;
    Project project;
    Decider decider = {0};
    bool is_ready = project_open(&project, options->paths, options) &&
                    campaign_plan(&project, options, &campaign) &&
                    (!options->out || folder_make(options->out)) &&
                    decider_open(&decider, &project, options);
    Status status = is_ready ? run(&decider, &campaign) : STATUS_BAD_INPUT;
    decider_close(&decider);
    project_close(&project);
    return status;
}
