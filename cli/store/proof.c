#include "cli/store/proof.h"

#include "cli/output/json.h"
#include "cli/replay.h"
#include "notation/plain.h"

char *proof_transcript(Kernel *kernel, const Conjecture *goal, const Verdict *verdict)
{
    const char **variables = kernel_allocate(kernel, goal->variables.count, sizeof *variables);
    for (size_t i = 0; i < goal->variables.count; i++) {
        variables[i] = goal->variables.items[i]->name;
    }
    g_autofree char *name = g_strconcat(goal->denied ? DENIAL_PREFIX : "", goal->name, NULL);
    Transcript transcript = {name, {variables, goal->variables.count}, verdict};
    return plain_transcript(kernel, &transcript);
}

json_t *proof_cites(const Verdict *verdict)
{
    json_t *cites = json_array();
    for (size_t i = 0; i < verdict->cites.count; i++) {
        json_array_append_new(cites, json_of_text(verdict->cites.items[i]->name));
    }
    return cites;
}

json_t *proof_new(Kernel *kernel, const Conjecture *goal, const Verdict *verdict)
{
    g_autofree char *text = proof_transcript(kernel, goal, verdict);
    return json_pack("{so so so}", "name", json_of_text(goal->name), "transcript",
                     json_of_text(text), "cites", proof_cites(verdict));
}
