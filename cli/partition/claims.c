#include "cli/partition/claims.h"

#include "analyses/mutation.h"
#include "analyses/staleness.h"
#include "cli/batch/decide.h"
#include "cli/project/goals.h"
#include "cli/replay.h"

#include <string.h>

struct Claims {
    Project *project;
    Options options; /* with the latest operation as its one --op */
    char *operation; /* or NULL */
    Decider decider;
    GArray *plans; /* NULL if that operation cannot be partitioned */
};

bool is_partition_claim(const char *goal)
{
    return g_regex_match_simple("/(complete|disjoint|empty|excluded|outside|row[0-9]+|"
                                "mutant\\.[0-9]+/[a-z]+)$",
                                goal, 0, 0);
}

Claims *claims_new(Project *project, const Options *options)
{
    Claims *claims = g_new(Claims, 1);
    *claims = (Claims){.project = project, .options = *options};
    claims->options.operations = (Names){(const char *const *)&claims->operation, 1};
    claims->options.finders = "none";
    return claims;
}

void claims_forget(Claims *claims)
{
    g_clear_pointer(&claims->plans, g_array_unref);
    g_clear_pointer(&claims->operation, g_free);
    decider_close(&claims->decider);
}

void claims_free(Claims *claims)
{
    claims_forget(claims);
    g_free(claims);
}

/* What comes before the numbers of a class. An operation of B may have dots in its name too. */
static char *operation_of(const char *goal)
{
    const char *end = goal + strcspn(goal, "./");
    while (*end == '.' && g_ascii_isalpha(end[1])) {
        end += 1 + strcspn(end + 1, "./");
    }
    return g_strndup(goal, (size_t)(end - goal));
}

const Plan *claims_plan(Claims *claims, const char *goal)
{
    g_autofree char *operation = operation_of(goal);
    if (g_strcmp0(operation, claims->operation) != 0) {
        claims_forget(claims);
        claims->operation = g_steal_pointer(&operation);
        Project *project = claims->project;
        if ((specification_find_schema(project->specification, claims->operation) ||
             machines_find(project->machines, kernel_name(project->kernel, claims->operation))) &&
            goals_recognise(claims->project, &claims->options) &&
            decider_open(&claims->decider, claims->project, &claims->options)) {
            claims->plans = plans_make(&claims->decider, MARKUP_UNICODE);
        }
    }
    return claims->plans ? &g_array_index(claims->plans, Plan, 0) : NULL;
}

static const TestClass *leaf_named(const Plan *plan, const char *name)
{
    TestClasses leaves = plan->partition->leaves;
    for (size_t i = 0; i < leaves.count; i++) {
        if (g_str_equal(leaves.items[i]->name, name)) {
            return leaves.items[i];
        }
    }
    return NULL;
}

static const Term *class_formula(const Plan *plan, Prover *prover, const TestClass *leaf,
                                 const char *ending)
{
    bool is_emptiness = g_str_equal(ending, "empty");
    if (leaf->emptiness) {
        return is_emptiness ? partition_emptiness(prover, plan->partition, leaf).goal.formula
                            : NULL;
    }
    if (g_str_equal(ending, "outside")) {
        return leaf->role == CLASS_INVALID
                   ? partition_exclusion(prover, plan->partition, leaf).goal.formula
                   : NULL;
    }
    const DataSource *source =
        data_source_new(prover, plan->decider->fallback, plan->operation, plan->demand);
    const Conjecture *goal = data_goal(source, prover, plan_request(plan, leaf),
                                       is_emptiness ? (Demand){0} : plan->demand);
    return goal ? goal->formula : NULL;
}

static const Term *mutant_formula(const Plan *plan, Prover *prover, const char *number,
                                  const char *ending)
{
    Kernel *kernel = prover->kernel;
    Mutants mutants = mutants_of(kernel, prover->specification, plan->operation, MAX_MUTANTS);
    guint64 place = 0;
    if (mutants.count == 0 ||
        !g_ascii_string_to_unsigned(number, 10, 1, mutants.count, &place, NULL)) {
        return NULL;
    }
    DataRequest request = {
        .name = ending,
        .predicate = mutation_claim(kernel, plan->operation, &mutants.items[place - 1], ending),
    };
    const DataSource *source =
        data_source_new(prover, plan->decider->fallback, plan->operation, plan->demand);
    const Conjecture *goal = data_goal(source, prover, request, (Demand){0});
    return goal ? goal->formula : NULL;
}

/* With no steps to spend, each goal is stated and not searched for. */
static const Term *formula_named(const Plan *plan, Kernel *kernel, const char *goal)
{
    Budget budget = budget_for_steps(0);
    Prover prover = decider_prover(plan->decider, kernel, goal, &budget);
    const char *ending = strrchr(goal, '/') + 1;
    g_autofree char *subject = g_strndup(goal, (size_t)(ending - 1 - goal));
    bool is_completeness = g_str_equal(ending, "complete");
    if (is_completeness || g_str_equal(ending, "disjoint")) {
        if (!g_str_equal(subject, plan->operation->name)) {
            return NULL;
        }
        return is_completeness ? partition_completeness(&prover, plan->partition).goal.formula
                               : partition_disjointness(&prover, plan->partition).goal.formula;
    }
    g_autofree char *stem = g_strconcat(plan->operation->name, "/mutant.", NULL);
    if (g_str_has_prefix(subject, stem)) {
        return mutant_formula(plan, &prover, subject + strlen(stem), ending);
    }
    const TestClass *leaf = leaf_named(plan, subject);
    return leaf ? class_formula(plan, &prover, leaf, ending) : NULL;
}

char *claims_mismatch(Claims *claims, Audit audit)
{
    const char *goal = replay_testimony(audit.transcript).goal;
    bool is_row = g_str_has_prefix(strrchr(goal, '/'), "/row");
    const Plan *plan =
        is_row == replay_testimony(audit.transcript).denied ? claims_plan(claims, goal) : NULL;
    Kernel *kernel = plan ? kernel_child(plan->kernel, BYTES_FOR_A_GOAL) : NULL;
    const Term *formula = plan ? formula_named(plan, kernel, goal) : NULL;
    g_autofree char *reason =
        formula ? staleness(audit.kernel, audit.transcript->verdict, kernel, formula, NULL)
                : g_strdup_printf("the specification has no goal %s", goal);
    kernel_free(kernel);
    return reason ? g_strconcat(reason, " (a partition needs the flags that made it)", NULL) : NULL;
}
