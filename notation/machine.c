#include "notation/machine.h"

#include "machine/variables.h"

#include <string.h>

/* The ways in which one schema includes another, directly or not. */
typedef enum { USED_BEFORE = 1, USED_AFTER = 2, USED_BOTH = USED_BEFORE | USED_AFTER } Ways;

typedef struct {
    const Schema *schema;
    Ways ways;
} Use;

typedef struct {
    Kernel *kernel;
    Roles roles;
    GHashTable *uses;       /* Schema to a GArray of Use, inner schemas first */
    GHashTable *states;     /* the schemas that are states */
    GHashTable *stepping;   /* those that are operations, and so can be no states */
    GHashTable *operations; /* a machine's invariant to a GPtrArray of its Operations */
    GPtrArray *machines;
} Recogniser;

Constraint schema_constraint(Kernel *kernel, const Schema *schema)
{
    Terms operands = variables_union(kernel, schema->generics, schema->components);
    return (Constraint){
        .name = schema->name,
        .place = schema->place,
        .generics = schema->generics,
        .variables = schema->components,
        .predicate = term_call(kernel, schema->symbol, NULL, operands),
    };
}

bool schemas_have(Schemas schemas, const Schema *schema)
{
    for (size_t i = 0; i < schemas.count; i++) {
        if (schemas.items[i] == schema) {
            return true;
        }
    }
    return false;
}

/* Init, INIT or init, the last only where it starts a word: not so in Finite. */
static bool is_named_initial(const char *name)
{
    return g_regex_match_simple("Init|(?<![A-Z])INIT|(?<![A-Za-z])init", name, 0, 0);
}

bool schema_looks_active(const Schema *schema)
{
    bool has_state = false;
    for (size_t i = 0; i < schema->components.count; i++) {
        const char *name = schema->components.items[i]->name;
        g_autofree char *primed = g_strconcat(name, "'", NULL);
        if (variables_find(schema->components, primed)) {
            return true;
        }
        has_state |= !g_str_has_suffix(name, "?") && !g_str_has_suffix(name, "!");
    }
    return has_state && is_named_initial(schema->name);
}

/* Only the first `earlier` uses can be of this schema already. */
static void add_use(GArray *uses, guint earlier, const Schema *schema, Ways ways)
{
    for (guint i = 0; i < earlier; i++) {
        Use *use = &g_array_index(uses, Use, i);
        if (use->schema == schema) {
            use->ways |= ways;
            return;
        }
    }
    Use use = {schema, ways};
    g_array_append_val(uses, use);
}

/* A schema is defined after those that it includes, so theirs are known. */
static GArray *find_uses(const Recogniser *recogniser, const Schema *schema)
{
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(Use));
    for (size_t i = 0; i < schema->inclusion_count; i++) {
        const Inclusion *inclusion = &schema->inclusions[i];
        bool primed = strcmp(inclusion->decoration, "'") == 0;
        if (!primed && inclusion->decoration[0] != '\0') {
            continue;
        }
        Ways ways = primed ? USED_AFTER : USED_BEFORE;
        if (!primed && inclusion->kind != INCLUDED_PLAIN) {
            ways = USED_BOTH;
        }
        guint earlier = uses->len;
        const GArray *inner = g_hash_table_lookup(recogniser->uses, inclusion->schema);
        for (guint j = 0; inner && j < inner->len; j++) {
            const Use *use = &g_array_index(inner, Use, j);
            if (ways == USED_BEFORE) {
                add_use(uses, earlier, use->schema, use->ways);
            } else if (use->ways & USED_BEFORE) {
                add_use(uses, earlier, use->schema, ways);
            }
        }
        if (!g_hash_table_contains(recogniser->stepping, inclusion->schema)) {
            add_use(uses, earlier, inclusion->schema, ways);
        }
    }
    return uses;
}

/* The ways in which all of `state`'s components are among those of `schema`. */
static Ways visible_ways(const Schema *state, const Schema *schema)
{
    Ways ways = USED_BOTH;
    for (size_t i = 0; i < state->components.count; i++) {
        const char *name = state->components.items[i]->name;
        g_autofree char *primed = g_strconcat(name, "'", NULL);
        const Term *before = variables_find(schema->components, name);
        const Term *after = variables_find(schema->components, primed);
        if (before && after && before->type != after->type) {
            return 0;
        }
        ways &= (before ? USED_BEFORE : 0) | (after ? USED_AFTER : 0);
    }
    return ways;
}

/* Whether `schema` has the components of `state`, at their types, in exactly these ways. */
static bool is_spelt_out(const Schema *state, const Schema *schema, Ways ways)
{
    if (visible_ways(state, schema) != ways) {
        return false;
    }
    for (size_t i = 0; state->generics.count == 0 && i < state->components.count; i++) {
        const Term *component = state->components.items[i];
        g_autofree char *name = g_strconcat(component->name, ways == USED_AFTER ? "'" : "", NULL);
        if (variables_find(schema->components, name)->type != component->type) {
            return false;
        }
    }
    return true;
}

/* The schemas that `schema` includes in exactly these ways, inner ones first. */
static GPtrArray *included(const Recogniser *recogniser, const Schema *schema, Ways ways)
{
    GPtrArray *schemas = g_ptr_array_new();
    const GArray *uses = g_hash_table_lookup(recogniser->uses, schema);
    for (guint i = 0; i < uses->len; i++) {
        const Use *use = &g_array_index(uses, Use, i);
        if ((use->ways & ways) == ways && visible_ways(use->schema, schema) == ways) {
            g_ptr_array_add(schemas, (void *)use->schema);
        }
    }
    return schemas;
}

/* The same, of those that may be states. One that the user has named need not be included. */
static GPtrArray *possible_states(const Recogniser *recogniser, const Schema *schema, Ways ways)
{
    Schemas named = recogniser->roles.states;
    if (named.count == 0) {
        return included(recogniser, schema, ways);
    }
    GPtrArray *schemas = g_ptr_array_new();
    for (size_t i = 0; i < named.count; i++) {
        if (named.items[i] != schema && is_spelt_out(named.items[i], schema, ways) &&
            !g_ptr_array_find(schemas, named.items[i], NULL)) {
            g_ptr_array_add(schemas, (void *)named.items[i]);
        }
    }
    return schemas;
}

/* A call of `symbol` in `term` or in the definitions that it calls, whose last operands are
 * `components`. */
static const Term *find_call(Kernel *kernel, const Term *term, const Symbol *symbol,
                             Terms components, GHashTable *seen)
{
    if (!term || term->type->kind != TYPE_FORMULA || !g_hash_table_add(seen, (void *)term)) {
        return NULL;
    }
    if (term->kind == TERM_CALL && term->symbol == symbol) {
        const Term *const *last = term->operands + term->count - components.count;
        bool fits = memcmp(last, components.items, components.count * sizeof *last) == 0;
        return fits && term->loose == 0 ? term : NULL;
    }
    if (term->kind == TERM_CALL) {
        return find_call(kernel, theory_unfold(kernel, term), symbol, components, seen);
    }
    const Term *call = NULL;
    for (size_t i = 0; !call && i < term->count; i++) {
        call = find_call(kernel, term->operands[i], symbol, components, seen);
    }
    return call;
}

/* `state` as `user` includes it, over unprimed variables. The predicate is NULL if the actuals of
 * a generic state cannot be found: only the user's own predicate has them. */
static Constraint state_within(Kernel *kernel, const Schema *state, Constraint user, bool primed)
{
    size_t count = state->components.count;
    const Term **variables = kernel_allocate(kernel, count, sizeof *variables);
    for (size_t i = 0; i < count; i++) {
        const char *name = state->components.items[i]->name;
        g_autofree char *written = g_strconcat(name, primed ? "'" : "", NULL);
        variables[i] = term_variable(kernel, name, variables_find(user.variables, written)->type);
    }
    Constraint result = {state->name, state->place, .variables = {variables, count}};
    if (state->generics.count == 0) {
        result.predicate = term_call(kernel, state->symbol, NULL, result.variables);
        return result;
    }
    Terms written = primed ? machine_after(kernel, result.variables) : result.variables;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const Term *call = find_call(kernel, user.predicate, state->symbol, written, seen);
    result.predicate = machine_rename(kernel, call, written, result.variables);
    if (result.predicate) {
        Terms free = term_variables(kernel, TERMS(result.predicate));
        result.generics = terms_without(kernel, free, result.variables);
    }
    return result;
}

static Constraint conjoin(Kernel *kernel, Constraint left, Constraint right)
{
    g_autofree char *name = g_strconcat(left.name, " ∧ ", right.name, NULL);
    return (Constraint){
        .name = kernel_name(kernel, name),
        .place = left.place,
        .generics = variables_union(kernel, left.generics, right.generics),
        .variables = variables_union(kernel, left.variables, right.variables),
        .predicate = term_binary(kernel, TERM_AND, left.predicate, right.predicate),
    };
}

static bool makes_use(const Recogniser *recogniser, const Schema *user, const Schema *used)
{
    const GArray *all = g_hash_table_lookup(recogniser->uses, user);
    for (guint i = 0; all && i < all->len; i++) {
        if (g_array_index(all, Use, i).schema == used) {
            return true;
        }
    }
    return false;
}

/* A part of a state is either included in it, or made from it by hiding the rest. */
static bool is_part(const Recogniser *recogniser, const Schema *part, const Schema *whole)
{
    bool is_fewer = part->components.count < whole->components.count;
    return (makes_use(recogniser, whole, part) ||
            (is_fewer && makes_use(recogniser, part, whole))) &&
           (visible_ways(part, whole) & USED_BEFORE);
}

static bool is_inside_another(const Recogniser *recogniser, const GPtrArray *states, guint index)
{
    for (guint i = 0; i < states->len; i++) {
        if (i != index && is_part(recogniser, states->pdata[index], states->pdata[i])) {
            return true;
        }
    }
    return false;
}

static int by_declaration(const void *left, const void *right)
{
    uint32_t first = (*(const Schema *const *)left)->symbol->id;
    uint32_t second = (*(const Schema *const *)right)->symbol->id;
    return (first > second) - (first < second);
}

/* The conjunction of the outermost of `states`. Its predicate is NULL if there are none. */
static Constraint whole_state(const Recogniser *recogniser, GPtrArray *states, Constraint user,
                              bool primed)
{
    Constraint whole = {0};
    g_ptr_array_sort(states, by_declaration);
    for (guint i = 0; i < states->len; i++) {
        if (!is_inside_another(recogniser, states, i)) {
            Constraint part = state_within(recogniser->kernel, states->pdata[i], user, primed);
            whole = whole.name ? conjoin(recogniser->kernel, whole, part) : part;
        }
    }
    return whole;
}

/* Those of `user`'s variables that are not in `of_state` are outputs if `pre` would hide them, and
 * otherwise inputs. */
static Operation *new_operation(Kernel *kernel, Constraint user, Terms of_state)
{
    Terms rest = terms_without(kernel, user.variables, of_state);
    const Term **outputs = kernel_allocate(kernel, rest.count, sizeof *outputs);
    size_t count = 0;
    for (size_t i = 0; i < rest.count; i++) {
        const char *name = rest.items[i]->name;
        if (g_str_has_suffix(name, "!") || g_str_has_suffix(name, "'")) {
            outputs[count++] = rest.items[i];
        }
    }
    Operation *operation = kernel_allocate(kernel, 1, sizeof *operation);
    *operation = (Operation){
        .name = user.name,
        .place = user.place,
        .generics = user.generics,
        .inputs = terms_without(kernel, rest, (Terms){outputs, count}),
        .outputs = {outputs, count},
    };
    return operation;
}

const Operation *schema_as_operation(Kernel *kernel, const Schema *schema)
{
    Constraint user = schema_constraint(kernel, schema);
    Operation *operation = new_operation(kernel, user, (Terms){0});
    Machine machine = {
        .state = {schema->name, schema->place, .predicate = term_truth(kernel, true)},
        .operations = kernel_copy(kernel, &operation, 1, sizeof operation),
        .operation_count = 1,
    };
    operation->machine = kernel_copy(kernel, &machine, 1, sizeof machine);
    operation->effect = user.predicate;
    operation->precondition = term_bind(kernel, TERM_EXISTS, operation->outputs, user.predicate);
    return operation;
}

/* A new operation of the machine that has `state`. */
static Operation *add_operation(Recogniser *recogniser, Constraint state, Constraint user,
                                Terms of_state)
{
    Kernel *kernel = recogniser->kernel;
    GPtrArray *siblings = g_hash_table_lookup(recogniser->operations, state.predicate);
    if (!siblings) {
        siblings = g_ptr_array_new();
        g_hash_table_insert(recogniser->operations, (void *)state.predicate, siblings);
        Machine machine = {.state = state};
        g_ptr_array_add(recogniser->machines, kernel_copy(kernel, &machine, 1, sizeof machine));
    }
    Operation *operation = new_operation(kernel, user, of_state);
    g_ptr_array_add(siblings, operation);
    return operation;
}

/* Otherwise the schema has their components, but lacks their invariants. */
static bool includes_all(const Recogniser *recogniser, const Schema *schema,
                         const GPtrArray *states, Ways ways)
{
    g_autoptr(GPtrArray) own = included(recogniser, schema, ways);
    for (guint i = 0; i < states->len; i++) {
        if (!g_ptr_array_find(own, states->pdata[i], NULL)) {
            return false;
        }
    }
    return true;
}

static bool recognise_operation(Recogniser *recogniser, const Schema *schema)
{
    Kernel *kernel = recogniser->kernel;
    g_autoptr(GPtrArray) states = possible_states(recogniser, schema, USED_BOTH);
    if (states->len == 0) {
        return false;
    }
    Constraint user = schema_constraint(kernel, schema);
    Constraint state = whole_state(recogniser, states, user, false);
    if (!state.predicate) {
        return false;
    }
    for (guint i = 0; i < states->len; i++) {
        g_hash_table_add(recogniser->states, states->pdata[i]);
    }
    g_hash_table_add(recogniser->stepping, (void *)schema);
    Terms after = machine_after(kernel, state.variables);
    Terms both = variables_union(kernel, state.variables, after);
    Operation *operation = add_operation(recogniser, state, user, both);
    Terms results = variables_union(kernel, after, operation->outputs);
    operation->effect = user.predicate;
    if (!includes_all(recogniser, schema, states, USED_BOTH)) {
        const Term *kept = machine_rename(kernel, state.predicate, state.variables, after);
        operation->effect =
            term_join(kernel, TERM_AND, TERMS(state.predicate, kept, user.predicate));
    }
    operation->precondition = term_bind(kernel, TERM_EXISTS, results, operation->effect);
    return true;
}

/* The states that `schema` could initialise. Best are those that it includes and that have
 * operations; then others that it includes, as a specification may not have come to its
 * operations yet; and last those whose components it declares for itself. */
static GPtrArray *initialised_states(const Recogniser *recogniser, const Schema *schema, Ways ways)
{
    g_autoptr(GPtrArray) possible = possible_states(recogniser, schema, ways);
    g_autoptr(GPtrArray) operated = g_ptr_array_new();
    g_autoptr(GPtrArray) idle = g_ptr_array_new();
    for (guint i = 0; i < possible->len; i++) {
        const Schema *state = possible->pdata[i];
        if (g_hash_table_contains(recogniser->states, state)) {
            g_ptr_array_add(operated, (void *)state);
        } else if (!is_named_initial(state->name)) {
            g_ptr_array_add(idle, (void *)state);
        }
    }
    if (operated->len + idle->len > 0) {
        return g_ptr_array_ref(operated->len > 0 ? operated : idle);
    }
    GHashTableIter states;
    g_hash_table_iter_init(&states, recogniser->states);
    for (void *state; g_hash_table_iter_next(&states, &state, NULL);) {
        if (state != schema && is_spelt_out(state, schema, ways)) {
            g_ptr_array_add(operated, state);
        }
    }
    return g_ptr_array_ref(operated);
}

static bool recognise_initialisation(Recogniser *recogniser, const Schema *schema, Ways ways)
{
    Kernel *kernel = recogniser->kernel;
    g_autoptr(GPtrArray) states = initialised_states(recogniser, schema, ways);
    bool primed = ways & USED_AFTER;
    Constraint user = schema_constraint(kernel, schema);
    Constraint state = whole_state(recogniser, states, user, primed);
    if (!state.predicate) {
        return false;
    }
    if (ways == USED_BOTH) {
        user.variables = terms_without(kernel, user.variables, state.variables);
        user.predicate = term_bind(kernel, TERM_EXISTS, state.variables, user.predicate);
    }
    Terms written = primed ? machine_after(kernel, state.variables) : state.variables;

    /* Dropping the primes must not merge two components. */
    Terms rest = terms_without(kernel, user.variables, written);
    if (terms_without(kernel, rest, state.variables).count < rest.count) {
        return false;
    }
    Operation *operation = add_operation(recogniser, state, user, written);
    operation->initialises = true;
    operation->effect = machine_rename(kernel, user.predicate, written, state.variables);
    if (!includes_all(recogniser, schema, states, ways)) {
        operation->effect = term_binary(kernel, TERM_AND, state.predicate, operation->effect);
    }
    operation->precondition = term_truth(kernel, true);
    return true;
}

static void recognise_initialisations(Recogniser *recogniser, const GPtrArray *schemas,
                                      Diagnostics *diagnostics)
{
    for (guint i = 0; i < schemas->len; i++) {
        const Schema *schema = schemas->pdata[i];
        bool named = schemas_have(recogniser->roles.initialisations, schema);
        bool found = (named && recognise_initialisation(recogniser, schema, USED_BOTH)) ||
                     recognise_initialisation(recogniser, schema, USED_AFTER) ||
                     recognise_initialisation(recogniser, schema, USED_BEFORE);
        if (named && !found) {
            diagnostics_error(
                diagnostics, schema->place,
                "%s cannot be an initialisation, as it includes no state, with or without primes",
                schema->name);
        }
    }
}

static int by_name(const void *left, const void *right)
{
    return strcmp((*(const Operation *const *)left)->name,
                  (*(const Operation *const *)right)->name);
}

static Machines finish(const Recogniser *recogniser)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    Kernel *kernel = recogniser->kernel;
    const GPtrArray *machines = recogniser->machines;
    for (guint i = 0; i < machines->len; i++) {
        Machine *machine = machines->pdata[i];
        const GPtrArray *own =
            g_hash_table_lookup(recogniser->operations, machine->state.predicate);
        for (guint j = 0; j < own->len; j++) {
            ((Operation *)own->pdata[j])->machine = machine;
            g_ptr_array_add(all, own->pdata[j]);
        }
        machine->operations = kernel_copy(kernel, own->pdata, own->len, sizeof(Operation *));
        machine->operation_count = own->len;
    }
    g_ptr_array_sort(all, by_name);
    return (Machines){
        .items = kernel_copy(kernel, machines->pdata, machines->len, sizeof(Machine *)),
        .count = machines->len,
        .operations = kernel_copy(kernel, all->pdata, all->len, sizeof(Operation *)),
        .operation_count = all->len,
    };
}

static Machines only_machine(Kernel *kernel, const Machine *machine)
{
    size_t count = machine->operation_count;
    const Operation **all = kernel_copy(kernel, machine->operations, count, sizeof *all);
    qsort(all, count, sizeof *all, by_name);
    return (Machines){kernel_copy(kernel, &machine, 1, sizeof machine), 1, all, count};
}

Machines machines_recognise(Kernel *kernel, const Specification *specification, Roles roles,
                            Diagnostics *diagnostics)
{
    if (specification_machine(specification)) {
        return only_machine(kernel, specification_machine(specification));
    }
    g_autoptr(GHashTable) uses =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) states = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) stepping = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) operations =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) machines = g_ptr_array_new();
    Recogniser recogniser = {kernel, roles, uses, states, stepping, operations, machines};

    /* An initialisation may stand before the operation that makes its state known. */
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    for (size_t i = 0; i < specification_schema_count(specification); i++) {
        const Schema *schema = specification_schema(specification, i);
        g_hash_table_insert(uses, (void *)schema, find_uses(&recogniser, schema));
        if (schemas_have(roles.initialisations, schema) ||
            (!recognise_operation(&recogniser, schema) && roles.initialisations.count == 0 &&
             is_named_initial(schema->name))) {
            g_ptr_array_add(candidates, (void *)schema);
        }
    }
    recognise_initialisations(&recogniser, candidates, diagnostics);
    return finish(&recogniser);
}

const Operation *machines_find(Machines machines, const char *name)
{
    if (machines.operation_count == 0) {
        return NULL;
    }
    const Operation *key = &(Operation){.name = name};
    const Operation *const *found =
        bsearch(&key, machines.operations, machines.operation_count, sizeof key, by_name);
    return found ? *found : NULL;
}
