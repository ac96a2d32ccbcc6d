/* Steps along a path, and the narrowing of its constraints. */
#include "analyses/symbolic/private.h"
#include "machine/variables.h"
#include "tactics/conversion.h"

#include <string.h>

/* A path while it is being changed. */
typedef struct {
    Walker *walker;
    Kernel *kernel;
    Path path; /* its unknowns and constraints are still the old ones */
    GArray *steps;
    GPtrArray *unknowns;
    GPtrArray *constraints;
    bool is_hopeless; /* some constraint is false, or cannot be built */
} Narrowing;

static Narrowing narrowing_open(Walker *walker, const Path *path)
{
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(TraceStep));
    return (Narrowing){
        .walker = walker,
        .kernel = walker->kernel,
        .path = *path,
        .steps = g_array_append_vals(steps, path->trace.steps, (guint)path->trace.count),
        .unknowns = terms_array(path->unknowns),
        .constraints = terms_array(path->constraints),
    };
}

static void narrowing_close(Narrowing *narrowing)
{
    g_array_unref(narrowing->steps);
    g_ptr_array_unref(narrowing->unknowns);
    g_ptr_array_unref(narrowing->constraints);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Narrowing, narrowing_close)

/* amount? at step 2 is amount%2, which is shown with a subscript. */
static const Term *add_unknown(Narrowing *narrowing, const char *hint, const Type *type)
{
    g_autoptr(GString) stem = g_string_new_len(hint, (gssize)strcspn(hint, "?!'%"));
    size_t step = MAX(narrowing->path.trace.count, 1) - 1;
    for (;; g_string_append_c(stem, 'x')) {
        g_autofree char *name = g_strdup_printf("%s%%%zu", stem->str, step);
        if (!variables_find(terms_view(narrowing->unknowns), name)) {
            const Term *unknown = term_variable(narrowing->kernel, name, type);
            g_ptr_array_add(narrowing->unknowns, (void *)unknown);
            return unknown;
        }
    }
}

static void add_constraint(Narrowing *narrowing, const Term *formula)
{
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    conjuncts_collect(narrowing->walker->prover, formula, conjuncts);
    narrowing->is_hopeless |= !formula;
    for (guint i = 0; i < conjuncts->len; i++) {
        const Term *conjunct = conjuncts->pdata[i];
        narrowing->is_hopeless |= conjunct->kind == TERM_FALSE;
        if (conjunct->kind == TERM_EXISTS) {
            const Term *unknown = add_unknown(narrowing, conjunct->name, conjunct->bound);
            add_constraint(narrowing, term_open(narrowing->kernel, conjunct, TERMS(unknown)));
        } else if (!g_ptr_array_find(narrowing->constraints, conjunct, NULL)) {
            g_ptr_array_add(narrowing->constraints, (void *)conjunct);
        }
    }
}

/* `term` with `values`. Where one would make it too deep, an unknown stands for that.
 */
static const Term *substituted(Narrowing *narrowing, const Term *term, Values values)
{
    Kernel *kernel = narrowing->kernel;
    term = walker_fixed(narrowing->walker, term);
    const Term *instance = machine_rename(kernel, term, values.variables, values.values);
    if (!instance) {
        g_autoptr(GPtrArray) names = terms_array(values.values);
        for (guint i = 0; i < names->len; i++) {
            const Term *variable = values.variables.items[i];
            if (term->depth + values.values.items[i]->depth >= TERM_MAX_DEPTH) {
                names->pdata[i] = (void *)add_unknown(narrowing, variable->name, variable->type);
                add_constraint(narrowing,
                               term_equation(kernel, names->pdata[i], values.values.items[i]));
            }
        }
        instance = machine_rename(kernel, term, values.variables, terms_view(names));
    }
    narrowing->is_hopeless |= !instance;
    return instance;
}

static const Term *instance_of(Narrowing *narrowing, const Term *term, Values values)
{
    return walker_simplify(narrowing->walker, substituted(narrowing, term, values));
}

/* Equations. */

typedef const Term *Mapping(void *context, const Term *term);

static Terms map_terms(Kernel *kernel, Terms terms, Mapping *map, void *context)
{
    const Term **mapped = NULL;
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = map(context, terms.items[i]);
        if (term != terms.items[i]) {
            mapped =
                mapped ? mapped : kernel_copy(kernel, terms.items, terms.count, sizeof *mapped);
            mapped[i] = term;
        }
    }
    return mapped ? (Terms){mapped, terms.count} : terms;
}

static void map_steps(Narrowing *narrowing, Mapping *map, void *context)
{
    for (size_t i = 0; i < narrowing->steps->len; i++) {
        TraceStep *step = &g_array_index(narrowing->steps, TraceStep, i);
        step->inputs = map_terms(narrowing->kernel, step->inputs, map, context);
        step->outputs = map_terms(narrowing->kernel, step->outputs, map, context);
        step->state = map_terms(narrowing->kernel, step->state, map, context);
    }
}

typedef struct {
    Walker *walker;
    const Term *unknown;
    const Term *value;
    bool is_too_deep;
} Solution;

static const Term *apply_solution(void *context, const Term *term)
{
    Solution *solution = context;
    if (!term_occurs(solution->unknown, term)) {
        return term;
    }
    const Term *solved = machine_rename(solution->walker->kernel, term, TERMS(solution->unknown),
                                        TERMS(solution->value));
    solution->is_too_deep |= !solved;
    return solved ? walker_simplify(solution->walker, solved) : term;
}

/* Where the value would make some term too deep, the equation stays. */
static bool eliminate(Narrowing *narrowing, const Term *unknown)
{
    GPtrArray *constraints = narrowing->constraints;
    Solution solution = {narrowing->walker, unknown, NULL, false};
    guint place = 0;
    while (place < constraints->len &&
           !(solution.value = solved_for(unknown, constraints->pdata[place]))) {
        place++;
    }
    if (!solution.value) {
        return false;
    }
    const Term *equation = g_ptr_array_remove_index(constraints, place);
    map_steps(narrowing, apply_solution, &solution);
    for (guint i = 0; i < constraints->len; i++) {
        constraints->pdata[i] = (void *)apply_solution(&solution, constraints->pdata[i]);
    }
    if (solution.is_too_deep) {
        g_ptr_array_add(constraints, (void *)equation);
    }
    return !solution.is_too_deep;
}

/* The newest go first, so that results are put in terms of inputs. */
static bool solve_equations(Narrowing *narrowing)
{
    guint before = narrowing->unknowns->len;
    for (guint i = before; i-- > 0;) {
        if (eliminate(narrowing, narrowing->unknowns->pdata[i])) {
            g_ptr_array_remove_index(narrowing->unknowns, i);
        }
    }
    return narrowing->unknowns->len < before;
}

/* Narrowing. */

static bool is_settled(const Narrowing *narrowing, const GPtrArray *group)
{
    for (guint i = 0; i < group->len; i++) {
        if (!terms_have(narrowing->path.constraints, group->pdata[i])) {
            return false;
        }
    }
    return true;
}

/* A group goes as one conjunction, so that each part is simplified in the light of the others. */
static void narrow_group(Narrowing *narrowing, const GPtrArray *group)
{
    Kernel *kernel = narrowing->kernel;
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    const Term *all =
        walker_simplify(narrowing->walker, term_join(kernel, TERM_AND, terms_view(group)));
    if (all) {
        conjuncts_collect(narrowing->walker->prover, all, parts);
    } else {
        g_ptr_array_extend(parts, (GPtrArray *)group, NULL, NULL);
    }
    Terms unknowns = term_variables(kernel, terms_view(parts));
    for (size_t i = 0; i < unknowns.count; i++) {
        if (unknowns.items[i]->type->kind == TYPE_INTEGER) {
            intervals_narrow(kernel, unknowns.items[i], parts);
        }
    }
    for (guint i = 0; i < parts->len; i++) {
        add_constraint(narrowing, parts->pdata[i]);
    }
}

static void narrow_groups(Narrowing *narrowing)
{
    g_autoptr(GPtrArray) groups =
        walker_group(narrowing->walker, terms_view(narrowing->constraints));
    g_ptr_array_set_size(narrowing->constraints, 0);
    for (guint i = 0; i < groups->len && !narrowing->is_hopeless; i++) {
        if (is_settled(narrowing, groups->pdata[i])) {
            g_ptr_array_extend(narrowing->constraints, groups->pdata[i], NULL, NULL);
        } else {
            narrow_group(narrowing, groups->pdata[i]);
        }
    }
}

static Path *path_of(const Narrowing *narrowing)
{
    Kernel *kernel = narrowing->kernel;
    const GArray *steps = narrowing->steps;
    Path *path = kernel_copy(kernel, &narrowing->path, 1, sizeof *path);
    path->trace.steps =
        steps->len ? kernel_copy(kernel, steps->data, steps->len, sizeof(TraceStep)) : NULL;
    path->unknowns = terms_keep(kernel, narrowing->unknowns);
    path->constraints = terms_keep(kernel, narrowing->constraints);
    return path;
}

static Path *narrow(Narrowing *narrowing)
{
    if (narrowing->is_hopeless) {
        return NULL;
    }
    solve_equations(narrowing);
    do {
        narrow_groups(narrowing);
    } while (!narrowing->is_hopeless && solve_equations(narrowing));
    return narrowing->is_hopeless ? NULL : path_of(narrowing);
}

/* Paths. */

const Path *path_start(Kernel *kernel, const Machine *machine)
{
    return kernel_copy(kernel, &(Path){.trace.machine = machine}, 1, sizeof(Path));
}

/* The values of an operation's variables, so far. */
typedef struct {
    GPtrArray *variables;
    GPtrArray *values;
} Binding;

static Values binding_view(Binding binding)
{
    return (Values){terms_view(binding.variables), terms_view(binding.values)};
}

static void bind(Binding binding, const Term *variable, const Term *value)
{
    g_ptr_array_add(binding.variables, (void *)variable);
    g_ptr_array_add(binding.values, (void *)value);
}

/* Binds a new unknown to each of `variables` that `given`, which may be NULL, has no term for. */
static void bind_open(Narrowing *narrowing, Binding binding, Terms variables,
                      const Term *const *given)
{
    for (size_t i = 0; i < variables.count; i++) {
        const Term *variable = variables.items[i];
        if (!given || !given[i]) {
            bind(binding, variable, add_unknown(narrowing, variable->name, variable->type));
        }
    }
}

/* The value of each of `variables`, or else of the term that `given` has for it. */
static Terms values_of(Narrowing *narrowing, Binding binding, Terms variables,
                       const Term *const *given)
{
    const Term **values = kernel_allocate(narrowing->kernel, variables.count, sizeof *values);
    for (size_t i = 0; i < variables.count; i++) {
        const Term *term = given && given[i] ? given[i] : variables.items[i];
        size_t place = terms_find(terms_view(binding.variables), term);
        values[i] = place < binding.values->len
                        ? binding.values->pdata[place]
                        : instance_of(narrowing, term, binding_view(binding));
    }
    return (Terms){values, variables.count};
}

static Values last_state(const Path *path)
{
    return path->trace.count > 0 ? trace_end(path->trace) : (Values){0};
}

const Path *path_extend(Walker *walker, const Path *path, const Behaviour *behaviour,
                        const Term *const *inputs)
{
    Kernel *kernel = walker->kernel;
    const Operation *operation = behaviour->operation;
    Terms state = path->trace.machine->state.variables;
    Terms after = operation_after(kernel, operation, state);
    g_auto(Narrowing) narrowing = narrowing_open(walker, path);
    size_t count = narrowing.path.trace.count++;
    g_autoptr(GPtrArray) variables = terms_array(last_state(path).variables);
    g_autoptr(GPtrArray) values = terms_array(last_state(path).values);
    Binding binding = {variables, values};
    for (size_t i = 0; inputs && i < operation->inputs.count; i++) {
        if (inputs[i]) {
            bind(binding, operation->inputs.items[i], walker_simplify(walker, inputs[i]));
        }
    }
    bind_open(&narrowing, binding, operation->inputs, inputs);
    bind_open(&narrowing, binding, operation->outputs, behaviour->outputs);
    bind_open(&narrowing, binding, after, behaviour->state);
    for (size_t i = 0; i < behaviour->conditions.count && !narrowing.is_hopeless; i++) {
        const Term *condition = behaviour->conditions.items[i];
        add_constraint(&narrowing, instance_of(&narrowing, condition, binding_view(binding)));
    }
    if (narrowing.is_hopeless) {
        return NULL;
    }
    TraceStep step = {.operation = operation};
    step.inputs = values_of(&narrowing, binding, operation->inputs, NULL);
    step.outputs = values_of(&narrowing, binding, operation->outputs, behaviour->outputs);
    step.state = values_of(&narrowing, binding, after, behaviour->state);
    g_array_append_val(narrowing.steps, step);
    Path *extended = narrow(&narrowing);
    if (extended) {
        const Behaviour **behaviours = kernel_allocate(kernel, count + 1, sizeof *behaviours);
        for (size_t i = 0; i <= count; i++) {
            behaviours[i] = i < count ? path->behaviours[i] : behaviour;
        }
        extended->behaviours = behaviours;
    }
    return extended;
}

const Path *path_from(Walker *walker, const Machine *machine, const Term *formula)
{
    static const Behaviour *const none[] = {NULL};
    Terms state = machine->state.variables;
    g_auto(Narrowing) narrowing =
        narrowing_open(walker, &(Path){.trace.machine = machine, .behaviours = none});
    narrowing.path.trace.count++;
    for (size_t i = 0; i < state.count; i++) {
        add_unknown(&narrowing, state.items[i]->name, state.items[i]->type);
    }
    TraceStep step = {.state = terms_copy(walker->kernel, terms_view(narrowing.unknowns))};
    g_array_append_val(narrowing.steps, step);
    add_constraint(&narrowing,
                   formula ? substituted(&narrowing, formula, (Values){state, step.state}) : NULL);
    return narrow(&narrowing);
}

const Path *path_require(Walker *walker, const Path *path, const Term *formula)
{
    g_auto(Narrowing) narrowing = narrowing_open(walker, path);
    add_constraint(&narrowing, formula ? substituted(&narrowing, formula, last_state(path)) : NULL);
    return narrow(&narrowing);
}

/* For a person. */

static Simplifier *simplifier_assuming(Walker *walker, Terms constraints)
{
    const Theorem **facts = kernel_allocate(walker->kernel, constraints.count, sizeof *facts);
    for (size_t i = 0; i < constraints.count; i++) {
        facts[i] = rule_assume(walker->kernel, constraints.items[i]);
    }
    return simplifier_new(walker->prover, (SimplifyOptions){.rules = {facts, constraints.count}});
}

static const Term *simplified(void *simplifier, const Term *term)
{
    const Theorem *equation = term->count > 0 ? simplifier_term(simplifier, term) : NULL;
    return converted(term, equation);
}

const Term *path_value(Walker *walker, const Path *path, const Term *term)
{
    Values state = last_state(path);
    const Term *instance = machine_rename(walker->kernel, term, state.variables, state.values);
    Simplifier *simplifier = simplifier_assuming(walker, path->constraints);
    const Term *value = instance ? simplified(simplifier, instance) : term;
    simplifier_free(simplifier);
    return value;
}

const Path *path_tidy(Walker *walker, const Path *path)
{
    g_auto(Narrowing) narrowing = narrowing_open(walker, path);
    Simplifier *simplifier = simplifier_assuming(walker, path->constraints);
    map_steps(&narrowing, simplified, simplifier);
    simplifier_free(simplifier);
    constraints_prune(walker, path, narrowing.constraints);
    return path_of(&narrowing);
}
