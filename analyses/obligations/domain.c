#include "analyses/domain.h"

#include "analyses/partial_private.h"
#include "machine/variables.h"
#include "tactics/lists.h"

#include <string.h>

typedef struct {
    Kernel *kernel;
    const Specification *specification;
    Known *known;
    GHashTable *partial; /* each term that was looked at, to whether it has a partial operator */
    GHashTable *checked; /* the terms whose conditions stand already, in this scope */
    GPtrArray *trail;    /* the same, in order */
    const Setting *setting;
    Terms free;         /* variables that a binder must not be opened with */
    bool assuming;      /* the conditions are to be assumed, so plain ones can be left out */
    GPtrArray *assumed; /* the names of the obligations that have been */
    GArray *demands;    /* of DomainDemand */
} Walk;

/* What a walk goes back to when it leaves a scope. */
typedef struct {
    size_t known;
    size_t checked;
    const Setting *setting;
} Mark;

static const Origin nowhere = {0};

static const Term *conditions_of(Walk *walk, const Origin *origin, const Term *term);

static Walk walk_open(Kernel *kernel, const Specification *specification)
{
    return (Walk){
        .kernel = kernel,
        .specification = specification,
        .known = known_new(kernel, specification),
        .partial = g_hash_table_new(NULL, NULL),
        .checked = g_hash_table_new(NULL, NULL),
        .trail = g_ptr_array_new(),
        .assumed = g_ptr_array_new(),
        .demands = g_array_new(FALSE, FALSE, sizeof(DomainDemand)),
    };
}

static void walk_close(Walk *walk)
{
    known_free(walk->known);
    g_hash_table_unref(walk->partial);
    g_hash_table_unref(walk->checked);
    g_ptr_array_unref(walk->trail);
    g_ptr_array_unref(walk->assumed);
    g_array_unref(walk->demands);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_close)

static Mark mark_of(const Walk *walk)
{
    return (Mark){known_mark(walk->known), walk->trail->len, walk->setting};
}

static void enter(Walk *walk, const Term *assumption, Terms variables)
{
    Setting setting = {walk->setting, assumption, variables};
    walk->setting = kernel_copy(walk->kernel, &setting, 1, sizeof setting);
}

static void leave(Walk *walk, Mark mark)
{
    known_release(walk->known, mark.known);
    while (walk->trail->len > mark.checked) {
        g_hash_table_remove(walk->checked,
                            g_ptr_array_steal_index(walk->trail, walk->trail->len - 1));
    }
    walk->setting = mark.setting;
}

static bool has_partial(Walk *walk, const Term *term)
{
    void *answer = NULL;
    if (g_hash_table_lookup_extended(walk->partial, term, NULL, &answer)) {
        return answer;
    }
    bool found = partial_is(term);
    for (size_t i = 0; !found && i < term->count; i++) {
        found = has_partial(walk, term->operands[i]);
    }
    g_hash_table_insert(walk->partial, (void *)term, found ? (void *)term : NULL);
    return found;
}

/* Building conditions, of which `true` is none. */

static bool is_none(const Term *condition)
{
    return condition && condition->kind == TERM_TRUE;
}

static const Term *provided(Kernel *kernel, const Term *assumption, const Term *condition)
{
    if (!condition || is_none(condition)) {
        return condition;
    }
    if (condition->kind == TERM_IMPLIES) {
        assumption = formula_both(kernel, assumption, condition->operands[0]);
        condition = condition->operands[1];
    }
    return term_binary(kernel, TERM_IMPLIES, assumption, condition);
}

static void add_condition(GPtrArray *conditions, const Term *condition)
{
    if (!is_none(condition) && !g_ptr_array_find(conditions, condition, NULL)) {
        g_ptr_array_add(conditions, (void *)condition);
    }
}

static const Term *all_of(Kernel *kernel, const GPtrArray *conditions)
{
    Terms terms = terms_view(conditions);
    return term_join(kernel, TERM_AND, terms);
}

/* Assuming. */

/* Adds the conditions of a formula that is known, in which no conjunct needs the others as guards.
 */
static void add_unguarded(Walk *walk, const Term *formula, GPtrArray *conditions)
{
    if (formula && formula->kind == TERM_AND) {
        add_unguarded(walk, formula->operands[0], conditions);
        add_unguarded(walk, formula->operands[1], conditions);
    } else {
        add_condition(conditions, conditions_of(walk, &nowhere, formula));
    }
}

static void note_assumed(Walk *walk, const Passage *passage)
{
    const char *name = goal_name(walk->kernel, passage->name, GOAL_DOMAIN);
    if (!g_ptr_array_find(walk->assumed, name, NULL)) {
        g_ptr_array_add(walk->assumed, (void *)name);
    }
}

/* Makes `formula` known, and gives the conditions of the schemas that it conjoins. */
static const Term *assume(Walk *walk, const Term *formula)
{
    g_autoptr(GPtrArray) schemas = g_ptr_array_new();
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    known_add(walk->known, formula, walk->assuming ? NULL : schemas);
    Mark mark = mark_of(walk);
    for (size_t i = 0; i < schemas->len; i++) {
        size_t count = conditions->len;
        walk->assuming = true;
        add_unguarded(walk, theory_unfold(walk->kernel, schemas->pdata[i]), conditions);
        walk->assuming = false;
        if (conditions->len > count) {
            note_assumed(walk, specification_passage_of(walk->specification, schemas->pdata[i]));
        }
    }
    leave(walk, mark);
    return all_of(walk->kernel, conditions);
}

static void add_assumed(const Walk *walk, Conjecture *goal)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < goal->conditions.count; i++) {
        if (!g_ptr_array_find(walk->assumed, goal->conditions.items[i], NULL)) {
            g_ptr_array_add(names, (void *)goal->conditions.items[i]);
        }
    }
    g_ptr_array_extend(names, walk->assumed, NULL, NULL);
    goal->conditions = LIST_KEPT(Names, walk->kernel, names);
}

const Term *domain_assume(Obligations obligations, const Term *invariant, Conjecture *goal)
{
    g_auto(Walk) walk = walk_open(obligations.kernel, obligations.specification);
    const Term *conditions = assume(&walk, invariant);
    add_assumed(&walk, goal);
    return is_none(conditions) ? NULL : conditions;
}

/* Reading from left to right. */

/* Enters the scope of `formula`, and gives all that is assumed with it. */
static const Term *suppose(Walk *walk, const Term *formula)
{
    const Term *assumption = formula_both(walk->kernel, formula, assume(walk, formula));
    enter(walk, assumption, (Terms){0});
    return assumption;
}

static const Term *conditions_where(Walk *walk, const Origin *origin, const Term *formula,
                                    const Term *term)
{
    Kernel *kernel = walk->kernel;
    if (!has_partial(walk, term) || g_hash_table_contains(walk->checked, term)) {
        return term_truth(kernel, true);
    }
    Mark mark = mark_of(walk);
    const Term *assumption = suppose(walk, formula);
    const Term *conditions = conditions_of(walk, origin, term);
    leave(walk, mark);
    return provided(kernel, assumption, conditions);
}

static bool any_bound_in(const Setting *setting, Terms variables)
{
    for (; setting; setting = setting->outer) {
        for (size_t i = 0; i < setting->variables.count; i++) {
            if (variables_find(variables, setting->variables.items[i]->name)) {
                return true;
            }
        }
    }
    return false;
}

static const Term *binder_conditions(Walk *walk, const Origin *origin, const Term *binder)
{
    Kernel *kernel = walk->kernel;
    Mark mark = mark_of(walk);
    Terms variables = origin_variables(kernel, origin, binder);
    if (any_bound_in(walk->setting, variables) ||
        terms_without(kernel, variables, walk->free).count < variables.count) {
        variables = origin_variables(kernel, &nowhere, binder);
    }
    enter(walk, NULL, variables);
    const Term *conditions = conditions_of(walk, origin, term_open(kernel, binder, variables));
    leave(walk, mark);
    for (size_t i = variables.count; conditions && i-- > 0;) {
        if (term_occurs(variables.items[i], conditions)) {
            conditions = term_bind(kernel, TERM_FORALL, TERMS(variables.items[i]), conditions);
        }
    }
    return conditions;
}

static const Term *own_condition(Walk *walk, const Origin *origin, const Term *term)
{
    const Term *condition = partial_condition(walk->kernel, walk->known, term);
    if (condition && walk->assuming) {
        return known_true(walk->known, condition) ? term_truth(walk->kernel, true) : condition;
    }
    DomainDemand demand = {term, origin->place, condition, walk->setting};
    g_array_append_val(walk->demands, demand);
    return condition;
}

static const Term *operator_conditions(Walk *walk, const Origin *origin, const Term *term)
{
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    for (size_t i = 0; i < term->count; i++) {
        add_condition(conditions, conditions_of(walk, origin, term->operands[i]));
    }
    if (partial_is(term)) {
        add_condition(conditions, own_condition(walk, origin, term));
    }
    return all_of(walk->kernel, conditions);
}

/* For a connective or a conditional, whose first operand guards the rest. */
static const Term *guarded_conditions(Walk *walk, const Origin *origin, const Term *term)
{
    Kernel *kernel = walk->kernel;
    const Term *guard = term->operands[0];
    const Term *conditions = conditions_of(walk, origin, guard);
    for (size_t i = 1; i < term->count; i++) {
        if (term->kind == TERM_OR || i == 2) {
            guard = formula_negation(kernel, guard);
        }
        conditions = formula_both(kernel, conditions,
                                  conditions_where(walk, origin, guard, term->operands[i]));
    }
    return conditions;
}

static const Term *conditions_of(Walk *walk, const Origin *origin, const Term *term)
{
    if (!term) {
        return NULL;
    }
    if (!has_partial(walk, term) || !g_hash_table_add(walk->checked, (void *)term)) {
        return term_truth(walk->kernel, true);
    }
    g_ptr_array_add(walk->trail, (void *)term);
    origin = origin_of(origin, term);
    switch (term->kind) {
    case TERM_AND:
    case TERM_OR:
    case TERM_IMPLIES:
    case TERM_IF:
        return guarded_conditions(walk, origin, term);
    default:
        return term_is_binder(term) ? binder_conditions(walk, origin, term)
                                    : operator_conditions(walk, origin, term);
    }
}

/* Opens the leading ∀s of a conjecture, so that a counterexample shows their values. */
static const Term *open_leading(Kernel *kernel, const Origin **origin, const Term *formula,
                                Terms *variables)
{
    while (formula && formula->kind == TERM_FORALL) {
        *origin = origin_of(*origin, formula);
        Terms bound = origin_variables(kernel, *origin, formula);
        for (size_t i = 0; i < bound.count; i++) {
            if (strchr(bound.items[i]->name, '%')) {
                return formula;
            }
        }
        *variables = variables_union(kernel, *variables, bound);
        formula = term_open(kernel, formula, bound);
    }
    return formula;
}

/* Sets the variables of the passage's obligation, but for its constants. */
static const Term *passage_conditions(Walk *walk, const Passage *passage, Terms *variables)
{
    Kernel *kernel = walk->kernel;
    const Origin *origin = &passage->origin;
    *variables = passage->variables;
    if (passage->terms.items[0]->type->kind == TYPE_FORMULA) {
        const Term *formula = term_join(kernel, TERM_AND, passage->terms);
        if (passage->kind == PASSAGE_CONJECTURE) {
            formula = open_leading(kernel, &origin, formula, variables);
        }
        return conditions_of(walk, origin, formula);
    }
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    for (size_t i = 0; i < passage->terms.count; i++) {
        add_condition(conditions, conditions_of(walk, origin, passage->terms.items[i]));
    }
    return all_of(kernel, conditions);
}

GArray *domain_demands(Kernel *kernel, const Specification *specification, const Passage *passage)
{
    g_auto(Walk) walk = walk_open(kernel, specification);
    Terms variables = {0};
    passage_conditions(&walk, passage, &variables);
    return g_array_ref(walk.demands);
}

GArray *domain_demands_within(Kernel *kernel, const Specification *specification, Terms facts,
                              const Origin *origin, const Term *term)
{
    g_auto(Walk) walk = walk_open(kernel, specification);
    if (!term || !has_partial(&walk, term)) {
        return g_array_ref(walk.demands);
    }
    for (size_t i = 0; i < facts.count; i++) {
        known_add(walk.known, facts.items[i], NULL);
    }

    /* The text of a called operation may bind a name that is one of the caller's variables. */
    walk.free =
        variables_union(kernel, term_variables(kernel, facts), term_variables(kernel, TERMS(term)));
    conditions_of(&walk, origin ? origin : &nowhere, term);
    return g_array_ref(walk.demands);
}

/* `results` has what each term that has been met becomes. */
static const Term *replace_all(Kernel *kernel, const Term *term, GHashTable *results)
{
    const Term *result = term ? g_hash_table_lookup(results, term) : NULL;
    if (result || !term || term->count == 0) {
        return result ? result : term;
    }
    g_autofree const Term **operands = g_new(const Term *, term->count);
    for (size_t i = 0; i < term->count; i++) {
        operands[i] = replace_all(kernel, term->operands[i], results);
    }
    result = term_rebuild(kernel, term, (Terms){operands, term->count});
    g_hash_table_insert(results, (void *)term, (void *)result);
    return result;
}

const Term *domain_loosen(Kernel *kernel, const Passage *passage, const Term *term)
{
    g_autoptr(GHashTable) results = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < passage->constants.count; i++) {
        const Term *constant = passage->constants.items[i];
        g_hash_table_insert(results, (void *)constant,
                            (void *)term_variable(kernel, constant->symbol->name, constant->type));
    }
    return passage->constants.count > 0 ? replace_all(kernel, term, results) : term;
}

/* A title or a label may be the name of something else as well. */
static const char *stem_of(Kernel *kernel, const Passage *passage)
{
    bool is_conjecture = passage->kind == PASSAGE_CONJECTURE;
    bool is_labelled = passage->kind == PASSAGE_AXIOMS && passage->constants.count == 0;
    const char *name = passage->name;
    bool declared = theory_symbol(kernel, name) || theory_type(kernel, name);
    if ((is_conjecture && (declared || theory_axiom(kernel, name))) || (is_labelled && declared)) {
        g_autofree char *stem = g_strconcat(name, is_conjecture ? "/conjecture" : "/axiom", NULL);
        return kernel_name(kernel, stem);
    }
    return name;
}

void domain_obligation(Obligations obligations, const Passage *passage, const Operation *operation)
{
    Kernel *kernel = obligations.kernel;
    g_auto(Walk) walk = walk_open(kernel, obligations.specification);
    Conjecture goal = {
        .name = stem_of(kernel, passage),
        .place = passage->origin.place,
        .kind = GOAL_DOMAIN,
        .operation = operation,
        .passage = passage,
    };
    const Term *conditions = passage_conditions(&walk, passage, &goal.variables);
    if (!is_none(conditions)) {
        conditions = domain_loosen(kernel, passage, conditions);
        if (conditions && passage->constants.count > 0) {
            Terms loosened = term_variables(kernel, TERMS(conditions));
            goal.variables = variables_union(kernel, goal.variables, loosened);
        }
        add_assumed(&walk, &goal);
        obligations_add(obligations, goal, (Terms){0}, conditions);
    }
}
