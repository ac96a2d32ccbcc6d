/* Guesses at invariants: formulas of a few simple forms that hold in the states that were seen. */
#include "analyses/conjunct.h"
#include "analyses/testgen/remainder.h"
#include "analyses/testgen/scout/private.h"
#include "machine/variables.h"

enum { MOST_STATES = 4000, MOST_GUESSES = 100, MOST_QUANTITIES = 16, FUEL_FOR_A_GUESS = 20000 };

typedef struct {
    const World *world;
    Kernel *kernel;
    const Terrain *terrain;
    size_t count;  /* of its states */
    size_t stride; /* between those that are looked at */
    GPtrArray *guesses;
} Guesser;

static Value value_in(const Guesser *guesser, const Term *term, size_t place)
{
    Evaluator *evaluator = world_enter(guesser->world, terrain_state(guesser->terrain, place));
    size_t mark = evaluator_mark(evaluator);
    evaluator_set_fuel(evaluator, FUEL_FOR_A_GUESS);
    Value value = evaluator_run(evaluator, stepper_routine(guesser->world->stepper, term));
    evaluator_release(evaluator, mark);
    return value_is_object(value) ? UNKNOWN : value;
}

static bool always_holds(const Guesser *guesser, const Term *formula)
{
    bool holds = formula != NULL;
    for (size_t i = 0; holds && i < guesser->count; i += guesser->stride) {
        holds = truth_of(value_in(guesser, formula, i)) == TRUTH_TRUE;
    }
    return holds;
}

static bool guess(Guesser *guesser, const Term *formula)
{
    bool holds = always_holds(guesser, formula);
    if (holds && formula->variables && guesser->guesses->len < MOST_GUESSES &&
        !g_ptr_array_find(guesser->guesses, formula, NULL)) {
        g_ptr_array_add(guesser->guesses, (void *)formula);
    }
    return holds;
}

/* Numbers. */

typedef struct {
    bool is_known;
    int64_t least;
    int64_t greatest;
    int64_t period; /* that divides all differences */
} Extent;

static Extent extent_of(const Guesser *guesser, const Term *term)
{
    Extent extent = {0};
    for (size_t i = 0; term && i < guesser->count; i += guesser->stride) {
        Value value = value_in(guesser, term, i);
        if (!value_is_small(value)) {
            return (Extent){0};
        }
        int64_t number = small_of(value);
        extent = i == 0 ? (Extent){true, number, number, 0} : extent;
        for (int64_t other = ABS(number - extent.least); other != 0;) {
            int64_t rest = extent.period % other;
            extent.period = other;
            other = rest;
        }
        extent.least = MIN(extent.least, number);
        extent.greatest = MAX(extent.greatest, number);
    }
    return extent;
}

static void guess_extent(Guesser *guesser, const Term *term)
{
    Kernel *kernel = guesser->kernel;
    Extent extent = extent_of(guesser, term);
    if (!extent.is_known) {
        return;
    }
    const Term *least = term_integer(kernel, extent.least);
    guess(guesser, term_binary(kernel, TERM_GREATER_EQUAL, term, least));
    guess(guesser,
          term_binary(kernel, TERM_LESS_EQUAL, term, term_integer(kernel, extent.greatest)));
    if (extent.period > 1 && extent.period < extent.greatest - extent.least) {
        int64_t rest = (extent.least % extent.period + extent.period) % extent.period;
        const Term *period = term_integer(kernel, extent.period);
        const Term *remainder = extent.least >= 0 ? remainder_of(kernel, term, period)
                                                  : term_binary(kernel, TERM_MOD, term, period);
        guess(guesser, term_equation(kernel, remainder, term_integer(kernel, rest)));
    }
}

static void guess_constant(Guesser *guesser, const Term *term)
{
    Value first = term ? value_in(guesser, term, 0) : UNKNOWN;
    if (value_is_small(first)) {
        guess(guesser,
              term_equation(guesser->kernel, term, term_integer(guesser->kernel, small_of(first))));
    }
}

static void guess_relations(Guesser *guesser, const Term *one, const Term *other)
{
    Kernel *kernel = guesser->kernel;
    if (!guess(guesser, term_equation(kernel, one, other))) {
        guess(guesser, term_binary(kernel, TERM_LESS_EQUAL, one, other));
        guess(guesser, term_binary(kernel, TERM_LESS_EQUAL, other, one));
    }
    if (one->variables && other->variables) {
        guess_constant(guesser, term_binary(kernel, TERM_ADD, one, other));
        guess_constant(guesser, term_binary(kernel, TERM_SUBTRACT, one, other));
    }
}

/* That a number has just one value while `mode` has the value of state number `place`. */
static void guess_in_mode(Guesser *guesser, const Term *mode, size_t place)
{
    Kernel *kernel = guesser->kernel;
    Terms variables = guesser->world->machine->state.variables;
    const Term *premise =
        term_equation(kernel, mode, value_term(kernel, value_in(guesser, mode, place), mode->type));
    const Value *state = terrain_state(guesser->terrain, place);
    for (size_t i = 0; i < variables.count; i++) {
        if (variables.items[i]->type->kind == TYPE_INTEGER && value_is_small(state[i])) {
            const Term *same =
                term_equation(kernel, variables.items[i], term_integer(kernel, small_of(state[i])));
            if (!always_holds(guesser, same)) {
                guess(guesser, term_binary(kernel, TERM_IMPLIES, premise, same));
            }
        }
    }
}

/* A mode is a variable of an enumeration. */
static void guess_modes(Guesser *guesser)
{
    Terms variables = guesser->world->machine->state.variables;
    for (size_t i = 0; i < variables.count; i++) {
        g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
        for (size_t j = 0; variables.items[i]->type->free && j < guesser->count;
             j += guesser->stride) {
            const Value *value = &terrain_state(guesser->terrain, j)[i];
            if (value_is_small(*value) && g_hash_table_add(seen, (void *)&value->word)) {
                guess_in_mode(guesser, variables.items[i], j);
            }
        }
    }
}

static void guess_numbers(Guesser *guesser)
{
    const World *world = guesser->world;
    Terms names =
        variables_union(guesser->kernel, world->machine->state.variables, world->fixings.constants);
    g_autoptr(GPtrArray) quantities = g_ptr_array_new();
    for (size_t i = 0; i < names.count && quantities->len < MOST_QUANTITIES; i++) {
        const Term *name = names.items[i];
        if (name->type->kind == TYPE_INTEGER) {
            g_ptr_array_add(quantities, (void *)name);
        } else if (name->type->kind == TYPE_POWER && name->variables) {
            g_ptr_array_add(quantities, (void *)term_unary(guesser->kernel, TERM_SIZE, name));
        }
    }
    for (guint i = 0; i < quantities->len; i++) {
        guess_extent(guesser, quantities->pdata[i]);
        for (guint j = 0; j < i; j++) {
            guess_relations(guesser, quantities->pdata[j], quantities->pdata[i]);
        }
    }
}

/* That one set is within another, or apart from it. */
static void guess_sets(Guesser *guesser)
{
    Kernel *kernel = guesser->kernel;
    Terms variables = guesser->world->machine->state.variables;
    for (size_t i = 0; i < variables.count * variables.count; i++) {
        const Term *one = variables.items[i / variables.count];
        const Term *other = variables.items[i % variables.count];
        if (one == other || one->type != other->type || one->type->kind != TYPE_POWER) {
            continue;
        }
        const Term *member = term_fresh(kernel, "x", one->type->parts[0]);
        const Term *within = term_binary(kernel, TERM_MEMBER, member, other);
        const Term *const claims[] = {within, formula_negation(kernel, within)};
        for (size_t j = 0; j < (one->id < other->id ? 2U : 1U); j++) {
            const Term *body = term_binary(
                kernel, TERM_IMPLIES, term_binary(kernel, TERM_MEMBER, member, one), claims[j]);
            guess(guesser, term_bind(kernel, TERM_FORALL, TERMS(member), body));
        }
    }
}

/* Atoms. */

/* Each atom of the state in `vocabulary` and its negation; or the one that is always true, as a
 * guess. */
static GPtrArray *literals_in(Guesser *guesser, const GPtrArray *vocabulary)
{
    GPtrArray *literals = g_ptr_array_new();
    for (guint i = 0; i < vocabulary->len; i++) {
        const Term *atom = vocabulary->pdata[i];
        if (world_is_state_atom(guesser->world, atom)) {
            const Term *denial = formula_negation(guesser->kernel, atom);
            if (!guess(guesser, denial) && !always_holds(guesser, atom)) {
                g_ptr_array_add(literals, (void *)atom);
                g_ptr_array_add(literals, (void *)denial);
            }
        }
    }
    return literals;
}

/* That something which the mission speaks of implies something which the machine does. */
static void guess_implications(Guesser *guesser, const Mission *mission)
{
    g_autoptr(GPtrArray) asked = vocabulary_of(guesser->world, mission->conjuncts);
    g_autoptr(GPtrArray) known = vocabulary_of_machine(guesser->world);
    g_autoptr(GPtrArray) premises = literals_in(guesser, asked);
    g_autoptr(GPtrArray) conclusions = literals_in(guesser, known);
    for (guint i = 0; i < premises->len * conclusions->len; i++) {
        const Term *premise = premises->pdata[i / conclusions->len];
        const Term *conclusion = conclusions->pdata[i % conclusions->len];
        if (premise->variables != conclusion->variables) {
            guess(guesser, term_binary(guesser->kernel, TERM_IMPLIES, premise, conclusion));
        }
    }
}

/* That the mission's conditions on the state never hold together. */
static void guess_denial(Guesser *guesser, const Mission *mission)
{
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    for (size_t i = 0; i < mission->conjuncts.count; i++) {
        if (world_is_of_state(guesser->world, mission->conjuncts.items[i])) {
            g_ptr_array_add(conditions, (void *)mission->conjuncts.items[i]);
        }
    }
    const Term *all = term_join(guesser->kernel, TERM_AND, terms_view(conditions));
    guess(guesser, all ? formula_negation(guesser->kernel, all) : NULL);
}

static Guesser guesser_of(const World *world, const Terrain *terrain)
{
    size_t count = terrain_progress(terrain).paths;
    return (Guesser){world, world->kernel, terrain, count, 1 + count / MOST_STATES, NULL};
}

static bool is_broken(const Guesser *guesser, const Term *formula)
{
    bool is_false = false;
    for (size_t i = 0; !is_false && i < guesser->count; i += guesser->stride) {
        is_false = truth_of(value_in(guesser, formula, guesser->count - 1 - i)) == TRUTH_FALSE;
    }
    return is_false;
}

const Term *unbroken_invariant(const World *world, const Terrain *terrain, const Term *invariant)
{
    Guesser guesser = guesser_of(world, terrain);
    g_autoptr(GArray) conjuncts = g_array_new(FALSE, FALSE, sizeof(Conjunct));
    conjunct_split(world->kernel, world->prover->specification, conjunct_generated(invariant),
                   TERM_AND, conjuncts);
    g_autoptr(GPtrArray) unbroken = g_ptr_array_new();
    for (guint i = 0; i < conjuncts->len; i++) {
        const Term *conjunct = g_array_index(conjuncts, Conjunct, i).formula;
        if (!is_broken(&guesser, conjunct)) {
            g_ptr_array_add(unbroken, (void *)conjunct);
        }
    }
    return unbroken->len == conjuncts->len
               ? invariant
               : term_join(world->kernel, TERM_AND, terms_view(unbroken));
}

GPtrArray *guessed_invariants(const World *world, const Terrain *terrain, const Mission *mission)
{
    Guesser guesser = guesser_of(world, terrain);
    guesser.guesses = g_ptr_array_new();
    if (guesser.count > 0) {
        guess_denial(&guesser, mission);
        guess_numbers(&guesser);
        guess_sets(&guesser);
        guess_implications(&guesser, mission);
        guess_modes(&guesser);
    }
    return guesser.guesses;
}
