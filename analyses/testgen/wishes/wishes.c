/* A target's wishes: what it reads and writes, and then each kind of wish in turn. */
#include "analyses/ask_private.h"
#include "analyses/conjunct.h"
#include "analyses/symbolic.h"
#include "analyses/testgen/wishes/private.h"
#include "machine/variables.h"
#include "tactics/forms.h"

/* A wish that takes longer to refute is left to the search. */
enum { MOST_CONSIDERED = 200, STEPS_TO_REFUTE = 3000 };

bool wish(Wisher *wisher, const Term *formula)
{
    if (!formula || !formula->variables) {
        return false;
    }
    if (terms_have(wisher->known, formula) || g_ptr_array_find(wisher->wishes, formula, NULL)) {
        return true;
    }
    if (wisher->room == 0) {
        return false;
    }
    wisher->room--;
    if (is_refuted_by(wisher->prover, formula, wisher->known, STEPS_TO_REFUTE)) {
        return false;
    }
    g_ptr_array_add(wisher->wishes, (void *)formula);
    return true;
}

const Term *with_fixed_numbers(const Wisher *wisher, const Term *term)
{
    Fixings fixings = wisher->fixings;
    for (size_t i = 0; term && i < fixings.constants.count; i++) {
        if (fixings.values.items[i]->kind == TERM_NUMBER) {
            term = term_replace(wisher->kernel, term, fixings.constants.items[i],
                                fixings.values.items[i]);
        }
    }
    return term;
}

static const Term *stated_set(const Wisher *wisher, const Term *quantity)
{
    for (size_t i = 0; i < wisher->known.count; i++) {
        const Term *fact = wisher->known.items[i];
        if (fact->kind == TERM_MEMBER && fact->operands[0] == quantity) {
            return fact->operands[1];
        }
        if (term_is_call_of(fact, "Z.⊆") && fact->operands[0] == quantity) {
            return term_unary(wisher->kernel, TERM_POWER, fact->operands[1]);
        }
    }
    return NULL;
}

/* For f x, the last operand of X ⇸ Y, seq Y or the like, if f is declared in that. */
static const Term *range_set(const Wisher *wisher, const Term *application)
{
    const Term *set = declared_set(wisher, application->operands[0]);
    bool has_range = set && (set->kind == TERM_CALL || set->kind == TERM_SEQUENCES) && set->count;
    const Term *range = has_range ? set->operands[set->count - 1] : NULL;
    return range && range->type == type_power(wisher->kernel, application->type) ? range : NULL;
}

const Term *declared_set(const Wisher *wisher, const Term *quantity)
{
    const Term *set =
        quantity->kind == TERM_APPLY ? range_set(wisher, quantity) : stated_set(wisher, quantity);
    while (set && is_user_definition(set)) {
        set = theory_unfold(wisher->kernel, set);
    }
    return set;
}

static Terms conjuncts_of(const Wisher *wisher, const Term *formula)
{
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    conjuncts_collect(wisher->prover, formula, conjuncts);
    for (guint i = 0; i < conjuncts->len; i++) {
        conjuncts->pdata[i] = (void *)with_fixed_numbers(wisher, conjuncts->pdata[i]);
    }
    while (g_ptr_array_remove(conjuncts, NULL)) {
    }
    return terms_keep(wisher->kernel, conjuncts);
}

/* Gives the formulas that constrain the results which no equation gives. */
static Terms read_results(Wisher *wisher)
{
    const Target *target = wisher->target;
    const Operation *operation = target->operation;
    Operation alone = *operation;
    alone.effect = target->outcome;
    Behaviour behaviour = behaviour_new(wisher->prover, &alone, target->name, target->predicate);
    Terms state = operation->machine->state.variables;
    Values found = {0};
    for (size_t i = 0; i < state.count + operation->outputs.count; i++) {
        bool is_state = i < state.count;
        const Term *result = is_state ? state.items[i] : operation->outputs.items[i - state.count];
        const Term *value = with_fixed_numbers(
            wisher, is_state ? behaviour.state[i] : behaviour.outputs[i - state.count]);
        if (value && value != result) {
            values_add(wisher->kernel, &found, result, value);
        }
    }
    wisher->assigned = found.variables;
    wisher->values = found.values;
    Terms results = operation_results(wisher->kernel, operation);
    g_autoptr(GPtrArray) loose = g_ptr_array_new();
    for (size_t i = 0; i < behaviour.conditions.count; i++) {
        if (variables_occur(results, behaviour.conditions.items[i])) {
            g_ptr_array_add(loose, (void *)behaviour.conditions.items[i]);
        }
    }
    return terms_keep(wisher->kernel, loose);
}

static bool is_read_from_variable(const Term *term)
{
    bool is_part = term->kind == TERM_APPLY || term->kind == TERM_SELECT;
    return is_part ? is_read_from_variable(term->operands[0]) : term->kind == TERM_VARIABLE;
}

static void gather_parts(const Term *term, GHashTable *seen, GPtrArray *parts)
{
    if (!term->variables || !g_hash_table_add(seen, (void *)term)) {
        return;
    }
    if (term->loose == 0 && term->kind != TERM_VARIABLE && is_read_from_variable(term)) {
        g_ptr_array_add(parts, (void *)term);
    }
    for (size_t i = 0; i < term->count; i++) {
        gather_parts(term->operands[i], seen, parts);
    }
}

static void find_quantities(Wisher *wisher, Terms loose)
{
    Kernel *kernel = wisher->kernel;
    const Operation *operation = wisher->target->operation;
    Terms read = variables_union(kernel, wisher->conditions, wisher->values);
    Terms mentioned = term_variables(
        kernel, variables_union(kernel, variables_union(kernel, read, loose), wisher->assigned));
    wisher->used =
        variables_union(kernel, operation->inputs,
                        terms_among(kernel, mentioned, operation->machine->state.variables));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) quantities = terms_array(wisher->used);
    for (size_t i = 0; i < read.count; i++) {
        gather_parts(read.items[i], seen, quantities);
    }
    wisher->quantities = terms_keep(kernel, quantities);
}

static void gather_rows(Wisher *wisher)
{
    for (size_t i = 0; i < wisher->known.count; i++) {
        affine_rows(wisher->kernel, wisher->known.items[i], wisher->rows);
    }
    for (size_t i = 0; i < wisher->quantities.count; i++) {
        const Term *quantity = wisher->quantities.items[i];
        const Term *set = quantity->kind == TERM_APPLY ? declared_set(wisher, quantity) : NULL;
        if (set) {
            const Term *fact = term_binary(wisher->kernel, TERM_MEMBER, quantity, set);
            affine_rows(wisher->kernel, with_fixed_numbers(wisher, fact), wisher->rows);
        }
    }
}

Wishes wishes_of(Prover *prover, const Target *target, DataCriterion criterion, Fixings fixings)
{
    if (criterion == DATA_ONE || target->is_empty) {
        return (Wishes){0};
    }
    Kernel *kernel = prover->kernel;
    const Operation *operation = target->operation;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Affine));
    g_autoptr(GPtrArray) wishes = g_ptr_array_new();
    Wisher wisher = {
        prover, kernel, target, fixings, .rows = rows, .wishes = wishes, .room = MOST_CONSIDERED};
    wisher.conditions =
        conjuncts_of(&wisher, formula_both(kernel, target->predicate, operation->declared_inputs));
    wisher.invariants = conjuncts_of(&wisher, operation->machine->state.predicate);
    wisher.known = variables_union(kernel, wisher.invariants, wisher.conditions);
    find_quantities(&wisher, read_results(&wisher));
    gather_rows(&wisher);

    wish_edges(&wisher);
    wish_changes(&wisher);
    wish_near_misses(&wisher);
    wish_collections(&wisher);
    wish_extremes(&wisher);
    wish_interiors(&wisher);
    wish_enumerations(&wisher);
    wish_contrasts(&wisher);
    wish_foreign_conditions(&wisher);
    Terms cut = criterion == DATA_ALL ? wish_all_values(&wisher) : (Terms){0};
    return (Wishes){terms_keep(kernel, wishes), cut};
}
