/* The parts of a machine's predicates and values that steer the search. */
#include "analyses/testgen/scout/private.h"
#include "machine/variables.h"

typedef struct {
    const World *world;
    GHashTable *seen;
    GPtrArray *terms;
} Gathering;

static void gather(Gathering *gathering, const Term *term)
{
    if (!term || !g_hash_table_add(gathering->seen, (void *)term)) {
        return;
    }
    const World *world = gathering->world;
    if (term->loose == 0 && specification_passage_of(world->prover->specification, term)) {
        gather(gathering, theory_unfold(world->kernel, term));
        return;
    }
    if (term->loose == 0) {
        g_ptr_array_add(gathering->terms, (void *)term);
    }
    for (size_t i = 0; i < term->count; i++) {
        gather(gathering, term->operands[i]);
    }
}

GPtrArray *vocabulary_of(const World *world, Terms formulas)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Gathering gathering = {world, seen, g_ptr_array_new()};
    for (size_t i = 0; i < formulas.count; i++) {
        gather(&gathering, formulas.items[i]);
    }
    return gathering.terms;
}

static void add_action(const Action *action, GPtrArray *formulas)
{
    g_ptr_array_add(formulas, (void *)action->condition);
    terms_extend(formulas, action->values);
    for (size_t i = 0; i < action->count; i++) {
        add_action(action->parts[i], formulas);
    }
}

static void add_operation(const Operation *operation, GPtrArray *formulas)
{
    if (operation->body) {
        g_ptr_array_add(formulas, (void *)operation->precondition);
        add_action(operation->body, formulas);
    } else {
        g_ptr_array_add(formulas, (void *)operation->effect);
    }
}

GPtrArray *vocabulary_of_machine(const World *world)
{
    g_autoptr(GPtrArray) formulas = terms_array(TERMS(world->machine->state.predicate));
    for (size_t i = 0; i < world->machine->operation_count; i++) {
        add_operation(world->machine->operations[i], formulas);
    }
    return vocabulary_of(world, terms_view(formulas));
}

GPtrArray *vocabulary_of_operation(const World *world, const Operation *operation)
{
    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    add_operation(operation, formulas);
    return vocabulary_of(world, terms_view(formulas));
}

bool world_is_of_state(const World *world, const Term *term)
{
    return variables_cover(world->kernel, world->machine->state.variables, term);
}

bool term_compares_integers(const Term *term)
{
    bool compares = term->kind == TERM_EQUAL || term_is_comparison(term);
    return compares && term->operands[0]->type->kind == TYPE_INTEGER;
}

bool world_is_state_atom(const World *world, const Term *term)
{
    bool is_connective = term->kind >= TERM_TRUE && term->kind <= TERM_IFF;
    return term->type->kind == TYPE_FORMULA && !is_connective && term->variables &&
           world_is_of_state(world, term);
}

void value_gather_integers(Value value, const Type *type, GArray *numbers)
{
    if (type->kind == TYPE_INTEGER && value_is_small(value)) {
        int64_t number = small_of(value);
        g_array_append_val(numbers, number);
    } else if (type->kind == TYPE_POWER || type_is_tuple(type)) {
        size_t count = value_count(value);
        for (size_t i = 0; i < count; i++) {
            const Type *part = type->parts[type->kind == TYPE_POWER ? 0 : i];
            value_gather_integers(value_item(value, i), part, numbers);
        }
    }
}
