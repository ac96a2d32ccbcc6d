/* A level's instances, once they are read, as one Machine. */
#include "machine/calculus.h"
#include "machine/variables.h"
#include "notation/b/actions/actions.h"

typedef struct {
    Assembly *assembly;
    Level *level;
    Machine *machine;
    GPtrArray *order;      /* the instances, each after those that it is linked to */
    GPtrArray *operations; /* of the machine, so far */
} Flattener;

static void order_instances(GPtrArray *order, Instance *instance)
{
    if (!g_ptr_array_find(order, instance, NULL)) {
        for (size_t i = 0; i < instance->link_count; i++) {
            order_instances(order, instance->links[i].target);
        }
        g_ptr_array_add(order, instance);
    }
}

static void gather_variables(const Flattener *flattener)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    for (guint i = 0; i < flattener->order->len; i++) {
        const Instance *instance = flattener->order->pdata[i];
        for (guint j = 0; j < instance->entities->len; j++) {
            const Entity *entity = instance->entities->pdata[j];
            if (entity->kind != ENTITY_VARIABLE || entity->access != ACCESS_OWN) {
                continue;
            }
            g_ptr_array_add(all, (void *)entity->term);
            if (!instance_within(instance, flattener->level->root)) {
                g_ptr_array_add(seen, (void *)entity->term);
            }
        }
    }
    flattener->machine->state.variables = terms_keep(flattener->assembly->kernel, all);
    flattener->machine->seen = terms_keep(flattener->assembly->kernel, seen);
}

/* The first variable of `term` that is none of `others`, and none of those that `instance` has or
 * includes; or NULL. A NULL `instance` stands for the whole level. */
static const Term *stray_variable(const Flattener *flattener, const Term *term,
                                  const Instance *instance, Terms others)
{
    Terms variables = term_variables(flattener->assembly->kernel, TERMS(term));
    for (size_t i = 0; i < variables.count; i++) {
        const Term *variable = variables.items[i];
        const Entity *entity = g_hash_table_lookup(flattener->level->variables, variable->name);
        bool inside = entity && (!instance || instance_within(entity->home, instance));
        if (!inside && !terms_have(others, variable)) {
            return variable;
        }
    }
    return NULL;
}

static Provisions keep_provisions(Kernel *kernel, const GArray *provisions)
{
    return (Provisions){kernel_copy(kernel, provisions->data, provisions->len, sizeof(Provision)),
                        provisions->len};
}

/* An instance's own obligations do not cover what it says of the variables that it uses or sees,
 * since others change those. */
static bool is_borrowed(const Flattener *flattener, const Instance *instance, const Term *formula)
{
    return instance != flattener->level->root && !flattener->level->overlaps &&
           !stray_variable(flattener, formula, instance, (Terms){0});
}

static void gather_provisions(const Flattener *flattener)
{
    Kernel *kernel = flattener->assembly->kernel;
    g_autoptr(GArray) invariant = g_array_new(FALSE, FALSE, sizeof(Provision));
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(Provision));
    g_autoptr(GArray) gluing = g_array_new(FALSE, FALSE, sizeof(Provision));
    g_autoptr(GArray) assertions = g_array_new(FALSE, FALSE, sizeof(Provision));
    for (guint i = 0; i < flattener->order->len; i++) {
        const Instance *instance = flattener->order->pdata[i];
        for (guint j = 0; j < instance->invariant->len; j++) {
            Provision provision = g_array_index(instance->invariant, Provision, j);
            provision.borrowed = is_borrowed(flattener, instance, provision.formula);
            bool glues = stray_variable(flattener, provision.formula, NULL, (Terms){0});
            GArray *kept = glues ? gluing : own;
            g_array_append_val(provision.borrowed ? invariant : kept, provision);
        }
        for (guint j = 0; j < instance->assertions->len; j++) {
            Provision provision = g_array_index(instance->assertions, Provision, j);
            provision.borrowed = instance != flattener->level->root;
            g_array_append_val(assertions, provision);
        }
    }
    g_array_append_vals(invariant, own->data, own->len);
    Machine *machine = flattener->machine;
    machine->invariant = keep_provisions(kernel, invariant);
    machine->gluing = keep_provisions(kernel, gluing);
    machine->assertions = keep_provisions(kernel, assertions);
    machine->demands = keep_provisions(kernel, flattener->level->demands);
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    for (size_t i = 0; i < machine->invariant.count; i++) {
        g_ptr_array_add(conjuncts, (void *)machine->invariant.items[i].formula);
    }
    machine->state.predicate =
        term_join(kernel, TERM_AND, terms_keep(flattener->assembly->kernel, conjuncts));
}

static Operation *operation_of(Assembly *assembly, const Machine *machine, const char *name,
                               const Routine *routine)
{
    Operation operation = {
        .name = kernel_name(assembly->kernel, name),
        .place = routine->place,
        .machine = machine,
        .inputs = routine_inputs(assembly, routine),
        .outputs = routine_outputs(assembly, routine),
        .precondition = routine->precondition,
        .body = routine->body,
    };
    return kernel_copy(assembly->kernel, &operation, 1, sizeof operation);
}

static void add_operation(const Flattener *flattener, Operation *operation, const Routine *routine)
{
    Assembly *assembly = flattener->assembly;
    if (assembly->reading->failed) {
        return;
    }

    /* Only the bodies of an abstraction's operations are ever needed. */
    bool is_last = flattener->level->root->component == assembly->files.main;
    if (is_last && !assembly->options.no_analyses) {
        operation_calculate(assembly->kernel, operation);
    }
    g_ptr_array_add(flattener->operations, operation);
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    g_ptr_array_add(terms, (void *)operation->precondition);
    action_list_terms(operation->body, terms);
    Passage passage = {
        .kind = PASSAGE_OPERATION,
        .name = operation->name,
        .terms = terms_keep(assembly->kernel, terms),
        .origin = routine->origin,
        .operation = operation,
    };
    passage_keep(assembly, flattener->level->root, passage);
}

/* Each machine is initialised after those that it includes or sees. */
static void add_initialisation(const Flattener *flattener)
{
    Assembly *assembly = flattener->assembly;
    const Instance *abstraction = instance_abstraction(flattener->level->root);
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    routine_begin(assembly, abstraction ? abstraction->initialisation : NULL);
    for (guint i = 0; i < flattener->order->len; i++) {
        const Routine *part = ((const Instance *)flattener->order->pdata[i])->initialisation;
        if (part->body->kind != ACTION_ASSIGN || part->body->variables.count > 0) {
            Routine copy = routine_instantiate(assembly, part, (Terms){0}, (Terms){0});
            g_ptr_array_add(steps, (void *)copy.body);
        }
    }
    Routine whole = *flattener->level->root->initialisation;
    whole.body = action_join(assembly, ACTION_SEQUENCE, whole.place, steps);
    const Routine *routine = routine_end(assembly, whole);
    flattener->level->root->initialisation = routine;
    Operation *operation = operation_of(assembly, flattener->machine, "INITIALISATION", routine);
    operation->initialises = true;
    operation->abstract = abstraction ? flattener->machine->abstraction->operations[0] : NULL;
    add_operation(flattener, operation, routine);
}

/* A promoted operation takes the parameters of the one that it refines. */
static const Routine *adapt(Assembly *assembly, const Offer *offer, const Routine *abstract)
{
    const Routine *routine = offer->routine;
    size_t count = routine->input_count + routine->output_count;
    bool fits = routine->input_count == abstract->input_count &&
                routine->output_count == abstract->output_count;
    const Term **from = ARENA_NEW(assembly->arena, const Term *, count);
    const Term **to = ARENA_NEW(assembly->arena, const Term *, count);
    for (size_t i = 0; fits && i < count; i++) {
        from[i] = routine->parameters[i]->term;
        to[i] = abstract->parameters[i]->term;
        fits = from[i]->type == to[i]->type;
    }
    if (!fits) {
        b_error(assembly->reading, offer->link->node->place,
                "`%s` is promoted from here, and its inputs and outputs are not as at %s:%u",
                offer->name, abstract->place.file, abstract->place.line);
        return routine;
    }
    routine_begin(assembly, abstract);
    Routine copy = routine_instantiate(assembly, routine, (Terms){from, count}, (Terms){to, count});
    copy.parameters = abstract->parameters;
    return routine_end(assembly, copy);
}

/* The abstract precondition holds whenever the operation is called, so what this level can state of
 * it is part of the operation's. */
static void inherit_precondition(const Flattener *flattener, Operation *operation)
{
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    formula_add_parts(conjuncts, TERM_AND, operation->abstract->precondition);
    formula_add_parts(conjuncts, TERM_AND, operation->precondition);
    for (guint i = 0; i < conjuncts->len; i++) {
        if (!stray_variable(flattener, conjuncts->pdata[i], NULL, operation->inputs) &&
            g_hash_table_add(listed, conjuncts->pdata[i])) {
            g_ptr_array_add(kept, conjuncts->pdata[i]);
        }
    }
    operation->precondition = term_join(flattener->assembly->kernel, TERM_AND,
                                        terms_keep(flattener->assembly->kernel, kept));
}

/* What a new operation refines: it leaves the abstract state alone, and gives any outputs. */
static const Operation *idle_operation(const Flattener *flattener, const Offer *offer)
{
    Assembly *assembly = flattener->assembly;
    const Machine *abstraction = flattener->machine->abstraction;
    Place place = offer->routine->place;
    diagnostics_warning(assembly->reading->diagnostics, place,
                        "`%s` has no operation `%s`, so this one is taken to refine skip",
                        abstraction->state.name, offer->name);
    Operation *idle = operation_of(assembly, abstraction, offer->name, offer->routine);
    routine_begin(assembly, offer->routine);
    for (size_t i = 0; i < idle->outputs.count; i++) {
        routine_local(assembly, idle->outputs.items[i]->name, idle->outputs.items[i]->type);
    }
    Terms values = terms_keep(assembly->kernel, assembly->locals);
    const Action *give = action_keep(
        assembly, (Action){ACTION_ASSIGN, place, .variables = idle->outputs, .values = values});
    Action any = {ACTION_ANY, place, .variables = values,
                  .condition = term_truth(assembly->kernel, true)};
    idle->body = action_around(assembly, any, give);
    idle->precondition = any.condition;
    return idle;
}

static void add_offer(const Flattener *flattener, Offer *offer)
{
    Assembly *assembly = flattener->assembly;
    const Instance *abstraction = instance_abstraction(flattener->level->root);
    const Offer *above =
        abstraction ? g_hash_table_lookup(abstraction->offered, offer->name) : NULL;
    if (above && offer->link) {
        offer->routine = adapt(assembly, offer, above->routine);
    }
    if (assembly->reading->failed) {
        return;
    }
    Operation *operation = operation_of(assembly, flattener->machine, offer->name, offer->routine);
    if (abstraction) {
        operation->abstract = above ? above->operation : idle_operation(flattener, offer);
        inherit_precondition(flattener, operation);
    }
    offer->operation = operation;
    add_operation(flattener, operation, offer->routine);
}

/* What keeps an abstract operation from serving here as it is: a variable that is gone, or that it
 * sets and this level does not own. */
static const Term *obstacle(const Flattener *flattener, const Routine *routine)
{
    Assembly *assembly = flattener->assembly;
    Kernel *kernel = assembly->kernel;
    Terms outputs = routine_outputs(assembly, routine);
    Terms frame = terms_without(kernel, action_frame(kernel, routine->body), outputs);
    for (size_t i = 0; i < frame.count; i++) {
        if (stray_variable(flattener, frame.items[i], flattener->level->root, (Terms){0})) {
            return frame.items[i];
        }
    }
    Terms bound = variables_union(kernel, routine_inputs(assembly, routine), outputs);
    bound = variables_union(kernel, bound, routine->locals);
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    action_list_terms(routine->body, terms);
    const Term *stray = NULL;
    for (guint i = 0; !stray && i < terms->len; i++) {
        stray = stray_variable(flattener, terms->pdata[i], NULL, bound);
    }
    return stray;
}

/* An operation that a refinement leaves out stays as it is. */
static void inherit_offers(const Flattener *flattener, const Instance *abstraction)
{
    Assembly *assembly = flattener->assembly;
    Instance *root = flattener->level->root;
    for (guint i = 0; i < abstraction->offers->len; i++) {
        const Offer *above = abstraction->offers->pdata[i];
        if (g_hash_table_contains(root->offered, above->name)) {
            continue;
        }
        const Term *stray = obstacle(flattener, above->routine);
        if (stray) {
            b_error(
                assembly->reading, root->component->place,
                "the operation `%s` of `%s` must be refined here, as it needs the variable `%s`",
                above->name, abstraction->component->name, stray->name);
            continue;
        }
        Routine *routine = ARENA_NEW(assembly->arena, Routine, 1);
        *routine = *above->routine;
        routine->precondition = term_truth(assembly->kernel, true);
        Offer *offer = ARENA_NEW(assembly->arena, Offer, 1);
        *offer = (Offer){.name = above->name, .routine = routine};
        g_ptr_array_add(root->offers, offer);
        g_hash_table_insert(root->offered, (char *)offer->name, offer);

        /* It may set an included machine's variables without calling that machine. */
        flattener->level->overlaps |= flattener->level->instances->len > 1;
    }
}

static void add_local_operations(const Flattener *flattener)
{
    Assembly *assembly = flattener->assembly;
    Machine *machine = flattener->machine;
    const Instance *root = flattener->level->root;
    Operation *operations =
        kernel_allocate(assembly->kernel, root->local_count, sizeof *operations);
    for (size_t i = 0; i < root->local_count; i++) {
        LocalOperation local = root->locals[i];
        operations[i] = *operation_of(assembly, machine, local.name, local.implementation);
        operations[i].abstract = operation_of(assembly, machine, local.name, local.specification);
    }
    machine->local_operations = operations;
    machine->local_count = root->local_count;
}

void level_flatten(Assembly *assembly, Level *level)
{
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    g_autoptr(GPtrArray) operations = g_ptr_array_new();
    Machine *machine = level->machine;
    Flattener flattener = {assembly, level, machine, order, operations};
    order_instances(order, level->root);
    machine->constants = terms_keep(assembly->kernel, assembly->constants);
    machine->is_implementation = level->root->component->kind == B_IMPLEMENTATION;
    if (level->abstraction) {
        machine->abstraction = level->abstraction->machine;
        inherit_offers(&flattener, level->abstraction->root);
    }
    gather_variables(&flattener);
    gather_provisions(&flattener);
    add_initialisation(&flattener);
    add_local_operations(&flattener);
    for (guint i = 0; i < level->root->offers->len && !assembly->reading->failed; i++) {
        add_offer(&flattener, level->root->offers->pdata[i]);
    }
    machine->operations =
        kernel_copy(assembly->kernel, operations->pdata, operations->len, sizeof(Operation *));
    machine->operation_count = operations->len;
}
