#include "cli/audit/gate.h"

#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/project/refine.h"
#include "cli/results/entry.h"
#include "cli/results/tally.h"
#include "cli/store/archive.h"
#include "kernel/verdict.h"
#include "tactics/script.h"

static bool is_proved(const char *verdict)
{
    return g_strcmp0(verdict, verdict_name(VERDICT_PROVED)) == 0;
}

/* Those that the runs came upon. One shard may have found what makes another's proofs vacuous. They
 * are believed, as they can only count against a proof. */
static json_t *stored_contradictions(Names paths)
{
    json_t *contradictions = json_array();
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        char *folder =
            g_file_test(path, G_FILE_TEST_IS_DIR) ? g_strdup(path) : g_path_get_dirname(path);
        if (g_hash_table_add(folders, folder)) {
            archive_load_contradictions(folder, contradictions);
        }
    }
    return contradictions;
}

/* From a goal's name to its verdict. Where folders disagree, as they may under contradictory axioms
 * or on a solver's word, the proof gives way. A vacuous proof is no verdict. */
static GHashTable *accepted_verdicts(const json_t *entries)
{
    GHashTable *verdicts = g_hash_table_new(g_str_hash, g_str_equal);
    size_t index = 0;
    const json_t *entry = NULL;
    json_array_foreach (entries, index, entry) {
        const char *goal = json_text(entry, "goal");
        const char *verdict = json_text(entry, "verdict");
        if (json_is_true(json_object_get(entry, "accepted")) &&
            !json_object_get(entry, "contradiction") &&
            !(is_proved(verdict) && g_hash_table_contains(verdicts, goal))) {
            g_hash_table_insert(verdicts, (void *)goal, (void *)verdict);
        }
    }
    return verdicts;
}

static bool is_excused(const Project *project, const Conjecture *goal, const char *verdict)
{
    Names expected = project->script
                         ? commands_direct(script_commands(project->script), goal->name).expected
                         : (Names){0};
    for (size_t i = 0; i < expected.count; i++) {
        if (g_str_equal(expected.items[i], verdict ? verdict : standing_name(STANDING_UNKNOWN))) {
            return true;
        }
    }
    return false;
}

static void print_shortfall(FILE *stream, const Project *project, const Conjecture *goal,
                            const char *verdict)
{
    terminal_tag(stream, verdict ? COLOUR_RED : COLOUR_YELLOW, verdict ? verdict : "missing");
    fprintf(stream, "%s (%s:%u)\n", goal->name, goal->place.file, goal->place.line);
    if (is_excused(project, goal, verdict)) {
        terminal_detail(stream, "as the script expects, but --complete demands a proof");
    }
}

static void print_withheld(FILE *stream, const json_t *entry)
{
    terminal_tag(stream, COLOUR_YELLOW, "vacuous");
    fprintf(stream, "%s\n", json_text(entry, "path"));
    terminal_list(stream, entry, "contradiction", "a run found that false follows from the axioms");
}

/* If the axioms contradict one another no proof shows anything, so --goal cannot leave that out. */
static GPtrArray *goals_demanded(const Project *project, const GPtrArray *chosen,
                                 GHashTable *verdicts)
{
    GPtrArray *goals = g_ptr_array_copy((GPtrArray *)chosen, NULL, NULL);
    const Conjecture *consistent = project_find_goal(project, "axioms/consistent");
    const char *verdict = consistent ? g_hash_table_lookup(verdicts, consistent->name) : NULL;
    if (verdict && !is_proved(verdict) && !g_ptr_array_find(goals, consistent, NULL)) {
        g_ptr_array_insert(goals, 0, (void *)consistent);
    }
    return goals;
}

Status gate_judge(const Project *project, const GPtrArray *chosen, Names paths,
                  const json_t *entries, json_t *report, FILE *stream)
{
    json_auto_t *contradictions = stored_contradictions(paths);
    json_auto_t *standing = json_deep_copy(entries);
    json_auto_t *withheld = tally_withhold_vacuous(standing, contradictions);
    g_autoptr(GHashTable) verdicts = accepted_verdicts(standing);
    for (size_t i = 0; stream && i < json_array_size(withheld); i++) {
        print_withheld(stream, json_array_get(withheld, i));
    }
    g_autoptr(GPtrArray) goals = goals_demanded(project, chosen, verdicts);
    json_t *missing = json_array();
    json_t *failed = json_array();
    for (guint i = 0; i < goals->len; i++) {
        const Conjecture *goal = goals->pdata[i];
        const char *verdict = g_hash_table_lookup(verdicts, goal->name);
        if (is_proved(verdict)) {
            continue;
        }
        json_array_append_new(verdict ? failed : missing, json_of_text(goal->name));
        if (stream) {
            print_shortfall(stream, project, goal, verdict);
        }
    }
    json_object_set_new(report, "missing", missing);
    json_object_set_new(report, "failed", failed);
    size_t proved = goals->len - json_array_size(missing) - json_array_size(failed);
    Status status = proved < goals->len ? STATUS_UNDECIDED : refine_status(project, STATUS_HOLDS);
    if (stream) {
        fprintf(stream, "%s: %zu of %u goal%s proved.\n",
                status == STATUS_HOLDS ? "Complete" : "Incomplete", proved, goals->len,
                plural(goals->len));
    }
    return json_array_size(failed) > 0 ? STATUS_FAILS : status;
}
