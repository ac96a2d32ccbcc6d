#include "cli/project/refine.h"

#include "analyses/pairing.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/project/goals.h"
#include "cli/project/subjects.h"

#include <string.h>

bool refine_check_usage(const Options *options)
{
    const struct {
        const char *flag;
        bool given;
    } flags[] = {
        {"--pair", options->pairs.count > 0},    {"--backward", options->backward},
        {"--inputs", options->inputs.count > 0}, {"--outputs", options->outputs.count > 0},
        {"--final", options->finals.count > 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (flags[i].given && !options->refine) {
            return complain("%s needs --refine RETRIEVE", flags[i].flag);
        }
    }
    return true;
}

/* The two names of ABSTRACT=CONCRETE; or NULL, having said what is wrong. */
static GStrv split_pair(const char *flag, const char *text)
{
    g_auto(GStrv) names = g_strsplit(text, "=", -1);
    if (g_strv_length(names) == 2 && *g_strstrip(names[0]) && *g_strstrip(names[1])) {
        return g_steal_pointer(&names);
    }
    bool listed = strchr(text, ',') != NULL;
    complain("%s needs ABSTRACT=CONCRETE, not '%s'%s%s", flag, text,
             listed ? "; give each pair its own " : "", listed ? flag : "");
    return NULL;
}

static bool read_pairs(Project *project, Names texts, Pairs *result)
{
    Pair *pairs = kernel_allocate(project->kernel, texts.count, sizeof *pairs);
    bool found = true;
    for (size_t i = 0; i < texts.count; i++) {
        g_auto(GStrv) names = split_pair("--pair", texts.items[i]);
        pairs[i].abstract = names ? subjects_find_operation(project, "--pair", names[0]) : NULL;
        pairs[i].concrete = names ? subjects_find_operation(project, "--pair", names[1]) : NULL;
        found &= pairs[i].abstract && pairs[i].concrete;
    }
    *result = (Pairs){pairs, texts.count};
    return found;
}

static bool read_constraint(Project *project, const char *flag, const char *name,
                            Constraint *constraint)
{
    const Schema *schema = project_find_schema(project, flag, name);
    if (schema) {
        *constraint = schema_constraint(project->kernel, schema);
    }
    return schema != NULL;
}

static bool read_finalisations(Project *project, Names texts, Finalisations *result)
{
    Finalisation *pairs = kernel_allocate(project->kernel, texts.count, sizeof *pairs);
    for (size_t i = 0; i < texts.count; i++) {
        g_auto(GStrv) names = split_pair("--final", texts.items[i]);
        if (!names || !read_constraint(project, "--final", names[0], &pairs[i].abstract) ||
            !read_constraint(project, "--final", names[1], &pairs[i].concrete)) {
            return false;
        }
    }
    *result = (Finalisations){pairs, texts.count};
    return true;
}

/* A relation that has no ? or ! at all, like Spivey's AbsCards, is meant to be decorated. */
static Constraint decorated(Kernel *kernel, Constraint relation, const char *stroke)
{
    Terms plain = relation.variables;
    const Term **variables = kernel_allocate(kernel, plain.count, sizeof *variables);
    for (size_t i = 0; i < plain.count; i++) {
        if (strpbrk(plain.items[i]->name, "?!")) {
            return relation;
        }
        g_autofree char *name = g_strconcat(plain.items[i]->name, stroke, NULL);
        variables[i] = term_variable(kernel, name, plain.items[i]->type);
    }
    relation.variables = (Terms){variables, plain.count};
    relation.predicate = machine_rename(kernel, relation.predicate, plain, relation.variables);
    return relation;
}

static bool read_relations(Project *project, const char *flag, const char *stroke, Names names,
                           Constraints *result)
{
    Constraint *relations = kernel_allocate(project->kernel, names.count, sizeof *relations);
    for (size_t i = 0; i < names.count; i++) {
        if (!read_constraint(project, flag, names.items[i], &relations[i])) {
            return false;
        }
        relations[i] = decorated(project->kernel, relations[i], stroke);
    }
    *result = (Constraints){relations, names.count};
    return true;
}

/* The names of the schemas that the machine's operations are built from. An operation that
 * resets the state by its initialisation does not stand in for it. */
static GHashTable *parts_of(const Project *project, const Machine *machine)
{
    GHashTable *parts = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < machine->operation_count; i++) {
        const Operation *whole = machine->operations[i];
        const Schema *schema = specification_find_schema(project->specification, whole->name);
        for (size_t j = 0; j < schema->inclusion_count; j++) {
            const Operation *part =
                machines_find(project->machines, schema->inclusions[j].schema->name);
            if (part && part->initialises == whole->initialises) {
                g_hash_table_add(parts, (void *)part->name);
            }
        }
    }
    return parts;
}

static void leave_over(Project *project, const Operation *abstract, const char *cause)
{
    diagnostics_warning(project->diagnostics, abstract->place, "%s is left over: %s",
                        abstract->name, cause);
    json_array_append_new(json_object_get(project->pairing, "left_over"),
                          json_of_text(abstract->name));
}

/* Adds to `kept` each Pair of `abstract` that can be compared. False if it is in no pair at all. */
static bool keep_pairs(Project *project, const Refinement *refinement, Pairs pairs,
                       const Operation *abstract, GArray *kept)
{
    bool named = false;
    for (size_t i = 0; i < pairs.count; i++) {
        if (pairs.items[i].abstract != abstract) {
            continue;
        }
        named = true;
        g_autofree char *cause = refinement_mismatch(project->kernel, refinement, pairs.items[i]);
        if (cause) {
            g_autofree char *advice =
                g_strconcat(cause, "; relate them with --inputs or --outputs", NULL);
            leave_over(project, abstract, advice);
        } else {
            g_array_append_val(kept, pairs.items[i]);
        }
    }
    return named;
}

static void tell_pairs(Project *project, Pairing pairing, Pairs pairs, bool prints)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < pairs.count; i++) {
        const char *abstract = pairs.items[i].abstract->name;
        const char *concrete = pairs.items[i].concrete->name;
        g_string_append_printf(text, "  %s=%s\n", abstract, concrete);
        json_array_append_new(json_object_get(project->pairing, "pairs"),
                              json_pack("{ss ss}", "abstract", abstract, "concrete", concrete));
    }
    if (prints) {
        fprintf(stderr, "zetac: paired by name, from %s to %s:\n%s", pairing.abstract->state.name,
                pairing.concrete->state.name, text->str);
    }
}

static bool pair_by_name(Project *project, Refinement *refinement, bool prints)
{
    Pairing pairing = pairing_by_name(project->kernel, project->machines, refinement->retrieve);
    if (!pairing.abstract) {
        return complain("the components of %s are not those of two states that have operations; "
                        "on one state, give each --pair ABSTRACT=CONCRETE",
                        refinement->retrieve.name);
    }
    const Machine *machine = pairing.abstract;
    project->pairing = json_pack("{ss ss s[] s[]}", "abstract", machine->state.name, "concrete",
                                 pairing.concrete->state.name, "pairs", "left_over");
    g_autoptr(GHashTable) parts = parts_of(project, machine);
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(Pair));
    for (size_t i = 0; i < machine->operation_count; i++) {
        const Operation *abstract = machine->operations[i];
        if (!keep_pairs(project, refinement, pairing.pairs, abstract, kept) &&
            !g_hash_table_contains(parts, abstract->name)) {
            leave_over(project, abstract, "no concrete operation has a name like it");
        }
    }
    if (kept->len == 0) {
        project_report(project);
        return complain("no operation on %s pairs by name with one on %s; give each --pair "
                        "ABSTRACT=CONCRETE",
                        machine->state.name, pairing.concrete->state.name);
    }
    refinement->pairs =
        (Pairs){kernel_copy(project->kernel, kept->data, kept->len, sizeof(Pair)), kept->len};
    tell_pairs(project, pairing, refinement->pairs, prints);
    return true;
}

/* Keeps, of the goals from `first` on, those of the pairs that have an operation of `names`. */
static bool narrow(Project *project, Names names, Pairs pairs, guint first)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < names.count; i++) {
        const Operation *named = subjects_find_operation(project, "--op", names.items[i]);
        if (!named) {
            return false;
        }
        for (size_t j = 0; j < pairs.count; j++) {
            if (pairs.items[j].abstract == named || pairs.items[j].concrete == named) {
                g_hash_table_add(wanted, (void *)pairs.items[j].concrete);
            }
        }
    }
    for (guint i = project->goals->len; names.count > 0 && i-- > first;) {
        if (!g_hash_table_contains(wanted,
                                   g_array_index(project->goals, Conjecture, i).operation)) {
            g_array_remove_index(project->goals, i);
        }
    }
    return true;
}

bool refine_add_obligations(Project *project, const Options *options)
{
    if (!options->refine) {
        return true;
    }
    Refinement refinement = {.backward = options->backward};
    bool ready = read_constraint(project, "--refine", options->refine, &refinement.retrieve) &&
                 read_relations(project, "--inputs", "?", options->inputs, &refinement.inputs) &&
                 read_relations(project, "--outputs", "!", options->outputs, &refinement.outputs) &&
                 read_finalisations(project, options->finals, &refinement.finalisations) &&
                 (options->pairs.count > 0 ? read_pairs(project, options->pairs, &refinement.pairs)
                                           : pair_by_name(project, &refinement, !options->json));
    guint first = project->goals->len;
    if (ready) {
        refinement_obligations((Obligations){project->kernel, project->goals, project->diagnostics,
                                             project->specification},
                               &refinement);
    }
    return project_report(project) && ready &&
           narrow(project, options->operations, refinement.pairs, first);
}

Status refine_status(const Project *project, Status status)
{
    bool left_over = json_length(project->pairing, "left_over") > 0;
    return status == STATUS_HOLDS && left_over ? STATUS_UNDECIDED : status;
}
