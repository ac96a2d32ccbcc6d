#include "cli/project/goals.h"

#include "analyses/b.h"
#include "analyses/domain.h"
#include "analyses/health.h"
#include "cli/output/terminal.h"
#include "cli/project/invariant.h"
#include "cli/project/subjects.h"
#include "notation/suggest.h"

#include <string.h>

/* A right specification need be neither total nor deterministic. */
static const GoalKinds ALL_KINDS =
    1U << GOAL_CONSISTENT | 1U << GOAL_EXISTS | 1U << GOAL_SATISFIABLE | 1U << GOAL_FEASIBLE |
    1U << GOAL_INVARIANT | 1U << GOAL_REFINES | 1U << GOAL_ASSERTIONS | 1U << GOAL_PARAMETERS |
    1U << GOAL_VALUES | 1U << GOAL_OVERFLOW | 1U << GOAL_DOMAIN;

bool goals_kind(const char *word, GoalKinds *kinds)
{
    GoalKinds named = g_ascii_strcasecmp(word, "all") == 0 ? ALL_KINDS : 0;
    for (GoalKind kind = GOAL_CONSISTENT; kind <= GOAL_DOMAIN; kind++) {
        named |= g_ascii_strcasecmp(word, goal_kind_name(kind)) == 0 ? 1U << kind : 0;
    }
    *kinds |= named;
    return named != 0;
}

static bool complain_of_kind(const char *word)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (GoalKind kind = GOAL_CONSISTENT; kind <= GOAL_DOMAIN; kind++) {
        g_ptr_array_add(known, (void *)goal_kind_name(kind));
    }
    g_ptr_array_add(known, "all");
    g_autofree char *advice = suggestion_among(word, known);
    return complain("--obligations has no kind '%s'%s", word, advice);
}

static bool read_kinds(Names lists, GoalKinds *kinds)
{
    for (size_t i = 0; i < lists.count; i++) {
        g_auto(GStrv) words = g_strsplit(lists.items[i], ",", -1);
        for (char **word = words; *word; word++) {
            if (!goals_kind(g_strstrip(*word), kinds)) {
                return complain_of_kind(*word);
            }
        }
    }
    return true;
}

static bool find_schemas(Project *project, const char *flag, Names names, Schemas *schemas)
{
    const Schema **items = kernel_allocate(project->kernel, names.count, sizeof *items);
    *schemas = (Schemas){items, names.count};
    for (size_t i = 0; i < names.count; i++) {
        items[i] = project_find_schema(project, flag, names.items[i]);
        if (!items[i]) {
            return false;
        }
    }
    return true;
}

static void recognise(Project *project, Roles roles)
{
    if (!project->recognised) {
        project->machines = machines_recognise(project->kernel, project->specification, roles,
                                               project->diagnostics);
        project->recognised = true;
    }
}

bool goals_recognise(Project *project, const Options *options)
{
    Roles roles;
    if (!find_schemas(project, "--state", options->states, &roles.states) ||
        !find_schemas(project, "--init", options->initialisations, &roles.initialisations)) {
        return false;
    }
    recognise(project, roles);
    return project_report(project);
}

/* That of the first constant, or else the top of the first file. */
static Place place_of_axioms(const Project *project)
{
    for (size_t i = 0; i < specification_name_count(project->specification); i++) {
        GlobalName name = specification_name(project->specification, i);
        if (name.term && name.term->kind == TERM_CALL &&
            name.term->symbol->kind == SYMBOL_CONSTANT) {
            return name.place;
        }
    }
    return (Place){project->sources[0]->name, 1, 1};
}

/* A ΔS or ΞS that the user has defined is part of operations, and not meant as one. */
static bool is_wanted(const Schema *schema, Schemas only)
{
    if (only.count > 0) {
        return schemas_have(only, schema);
    }
    return !schema->inherited && !g_str_has_prefix(schema->name, "Δ") &&
           !g_str_has_prefix(schema->name, "Ξ");
}

bool goals_concern(const Project *project, const Operation *operation)
{
    return operation->body ||
           is_wanted(specification_find_schema(project->specification, operation->name),
                     (Schemas){0});
}

static void generate_b(Obligations obligations, GoalKinds kinds, const GPtrArray *only)
{
    const Specification *specification = obligations.specification;
    const Machine *machine = specification_machine(specification);
    for (size_t i = 0; only->len == 0 && i < specification_passage_count(specification); i++) {
        const Passage *passage = specification_passage(specification, i);
        if (goal_kinds_have(kinds, GOAL_DOMAIN) && passage->kind == PASSAGE_AXIOMS &&
            !passage->inherited) {
            domain_obligation(obligations, passage, NULL);
        }
    }
    if (only->len == 0) {
        b_machine_obligations(obligations, machine, kinds);
    }
    for (size_t i = 0; i < machine->operation_count; i++) {
        if (only->len == 0 || g_ptr_array_find((GPtrArray *)only, machine->operations[i], NULL)) {
            b_operation_obligations(obligations, machine->operations[i], kinds);
        }
    }
}

static void generate_z(Project *project, Obligations obligations, GoalKinds kinds,
                       const GPtrArray *operations)
{
    recognise(project, (Roles){0});
    const Schema **schemas = kernel_allocate(project->kernel, operations->len, sizeof *schemas);
    for (guint i = 0; i < operations->len; i++) {
        const Operation *operation = operations->pdata[i];
        schemas[i] = specification_find_schema(project->specification, operation->name);
    }
    Schemas only = {schemas, operations->len};
    for (size_t i = 0; i < specification_passage_count(project->specification); i++) {
        const Passage *passage = specification_passage(project->specification, i);
        const Schema *schema = passage->schema;
        const Operation *operation = schema ? machines_find(project->machines, schema->name) : NULL;
        if (operation && is_wanted(schema, only) && subjects_prepare(project, operation, kinds)) {
            health_obligations(obligations, operation, kinds);
        }
        if (goal_kinds_have(kinds, GOAL_DOMAIN) &&
            (only.count > 0 ? schemas_have(only, schema) : !passage->inherited)) {
            domain_obligation(obligations, passage, operation);
        }
    }
}

/* For the operations in `only`, or for all if it is empty. */
static void generate(Project *project, GoalKinds kinds, const GPtrArray *only, GArray *into)
{
    Obligations obligations = {project->kernel, into, project->diagnostics, project->specification};
    if (goal_kinds_have(kinds, GOAL_CONSISTENT)) {
        consistency_obligation(obligations, place_of_axioms(project));
    }
    if (specification_machine(project->specification)) {
        generate_b(obligations, kinds, only);
    } else {
        generate_z(project, obligations, kinds, only);
    }
}

bool goals_generate(Project *project, GoalKinds kinds, GArray *into)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    generate(project, kinds, all, into);
    return project_report(project);
}

/* An operation that is passed over in silence would seem to be healthy. */
static void warn_of_unrecognised(Project *project)
{
    for (size_t i = 0; i < specification_schema_count(project->specification); i++) {
        const Schema *schema = specification_schema(project->specification, i);
        if (is_wanted(schema, (Schemas){0}) && schema_looks_active(schema) &&
            !machines_find(project->machines, schema->name)) {
            diagnostics_warning(project->diagnostics, schema->place,
                                "%s is not taken for an operation or an initialisation, as it "
                                "includes no state; --state can name one",
                                schema->name);
        }
    }
}

/* So would a component of B that is named beside the one that the files are about, or that this
 * refines. Those need no warning where the user has picked out operations, goals or kinds. */
static void warn_of_other_components(Project *project, bool is_whole)
{
    const Machine *machine = specification_machine(project->specification);
    if (!machine) {
        return;
    }
    g_autoptr(GHashTable) covered = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(covered, (char *)machine->state.place.file);
    for (const Machine *above = machine->abstraction; is_whole && above;
         above = above->abstraction) {
        g_hash_table_add(covered, (char *)above->state.place.file);
        diagnostics_warning(project->diagnostics, (Place){.file = above->state.place.file},
                            "the goals of %s assume that %s is right: prove this file too",
                            machine->state.name, above->state.name);
    }
    for (size_t i = 0; project->sources[i]; i++) {
        const char *file = project->sources[i]->name;
        if (!g_hash_table_contains(covered, file)) {
            diagnostics_warning(project->diagnostics, (Place){file, 1, 1},
                                "only the obligations of %s are stated: prove this file on its own",
                                machine->state.name);
        }
    }
}

Options goals_with_default(const Options *given, Names files)
{
    static const char *const all[] = {"all"};
    Options options = *given;
    if (options.obligations.count + options.scripts.count == 0 && !options.refine &&
        !options.expect && files.count > 0 && notation_of_file(files.items[0]) == NOTATION_B) {
        options.obligations = (Names){all, 1};
    }
    return options;
}

bool goals_add_obligations(Project *project, const Options *options)
{
    if (options->obligations.count == 0) {
        return true;
    }
    GoalKinds kinds = 0;
    if (!read_kinds(options->obligations, &kinds)) {
        return false;
    }
    g_autoptr(GPtrArray) only = g_ptr_array_new();
    for (size_t i = 0; i < options->operations.count; i++) {
        const Operation *operation =
            subjects_find_operation(project, "--op", options->operations.items[i]);
        if (!operation) {
            return false;
        }
        g_ptr_array_add(only, (void *)operation);
    }
    generate(project, kinds, only, project->goals);
    bool is_guess = only->len + options->states.count + options->initialisations.count == 0;
    if (is_guess && (kinds & ~(1U << GOAL_CONSISTENT | 1U << GOAL_DOMAIN))) {
        warn_of_unrecognised(project);
    }
    warn_of_other_components(project, only->len + options->goals.count == 0 &&
                                          (kinds & ALL_KINDS) == ALL_KINDS);
    return project_report(project);
}

static bool complain_of_glob(const Project *project, const char *glob)
{
    const Conjecture *named = project_find_goal(project, glob);
    if (named) {
        return complain("%s is in a parent section: name %s too, to decide it", glob,
                        named->place.file);
    }
    Suggestion suggestion = suggestion_for(glob);
    for (guint i = 0; i < project->goals->len; i++) {
        suggestion_consider(&suggestion, g_array_index(project->goals, Conjecture, i).name);
    }
    g_autofree char *advice = suggestion_advice(&suggestion);
    return complain("no goal matches '%s'%s", glob, advice);
}

/* A goal that assumes --invariant brings with it those that make it inductive. */
static void add_foundations(const Project *project, GPtrArray *chosen)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    bool assumes = false;
    for (guint i = 0; i < chosen->len; i++) {
        g_hash_table_add(wanted, chosen->pdata[i]);
        assumes |= invariant_is_assumed(chosen->pdata[i]);
    }
    g_ptr_array_set_size(chosen, 0);
    for (guint i = 0; i < project->goals->len; i++) {
        Conjecture *goal = &g_array_index(project->goals, Conjecture, i);
        if (g_hash_table_contains(wanted, goal) || (assumes && goal->kind == GOAL_INDUCTIVE)) {
            g_ptr_array_add(chosen, goal);
        }
    }
}

bool goals_choose(const Project *project, Names globs, GPtrArray *chosen)
{
    g_autofree bool *used = g_new0(bool, globs.count);
    for (guint i = 0; i < project->goals->len; i++) {
        Conjecture *goal = &g_array_index(project->goals, Conjecture, i);
        if (goal->inherited) {
            continue;
        }
        bool wanted = globs.count == 0;
        for (size_t j = 0; j < globs.count; j++) {
            if (g_pattern_match_simple(globs.items[j], goal->name)) {
                wanted = true;
                used[j] = true;
            }
        }
        if (wanted) {
            g_ptr_array_add(chosen, goal);
        }
    }
    for (size_t j = 0; j < globs.count; j++) {
        if (!used[j]) {
            return complain_of_glob(project, globs.items[j]);
        }
    }
    add_foundations(project, chosen);
    return chosen->len > 0 ||
           complain("there is nothing to prove: no conjecture (⊢? P), and no obligation from "
                    "--obligations or --refine");
}
