/* Wishes that things differ, which show a missing update, a wrong variable or the wrong end of a
 * sequence. */
#include "analyses/conjunct.h"
#include "analyses/testgen/wishes/private.h"
#include "machine/variables.h"
#include "tactics/forms.h"

/* The size from which a collection has a first, a last and a middle. */
enum { SEVERAL = 3, MOST_ELEMENTS = 8 };

static const Term *unequal(Kernel *kernel, const Term *left, const Term *right)
{
    return left == right ? NULL : term_unary(kernel, TERM_NOT, term_equation(kernel, left, right));
}

static void wish_both_ways(Wisher *wisher, const Term *formula, const Term *context)
{
    Kernel *kernel = wisher->kernel;
    const Term *ways[] = {formula, term_unary(kernel, TERM_NOT, formula)};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        wish(wisher, formula_both(kernel, ways[i], context));
    }
}

void wish_changes(Wisher *wisher)
{
    Terms state = wisher->target->operation->machine->state.variables;
    for (size_t i = 0; i < wisher->assigned.count; i++) {
        if (terms_have(state, wisher->assigned.items[i])) {
            wish(wisher,
                 unequal(wisher->kernel, wisher->assigned.items[i], wisher->values.items[i]));
        }
    }
}

/* Collections. */

static const Term *size_is(Kernel *kernel, const Term *set, TermKind relation, long size)
{
    return term_binary(kernel, relation, term_unary(kernel, TERM_SIZE, set),
                       term_integer(kernel, size));
}

static bool is_relation(const Term *set)
{
    const Type *member = set->type->parts[0];
    return member->kind == TYPE_PRODUCT && member->count == 2;
}

static bool is_sequence(const Wisher *wisher, const Term *set)
{
    static const char *const kinds[] = {"Z.seq₁", "Z.iseq", "B.perm",
                                        "B.nonemptyInjectiveSequences"};
    const Term *declared = declared_set(wisher, set);
    bool found = declared && declared->kind == TERM_SEQUENCES;
    for (size_t i = 0; declared && i < G_N_ELEMENTS(kinds); i++) {
        found |= term_is_call_of(declared, kinds[i]);
    }
    return found;
}

static const Term *end_of(Kernel *kernel, const Term *sequence, bool is_last)
{
    return toolkit_call(kernel, is_last ? "Z.last" : "Z.head", TERMS(sequence));
}

static void wish_sizes(Wisher *wisher, const Term *set)
{
    Kernel *kernel = wisher->kernel;
    for (long size = 0; size <= SEVERAL; size++) {
        wish(wisher, size_is(kernel, set, size < SEVERAL ? TERM_EQUAL : TERM_GREATER_EQUAL, size));
    }
    if (!is_relation(set)) {
        return;
    }
    const Term *range = toolkit_call(kernel, "Z.ran", TERMS(set));
    if (!is_sequence(wisher, set)) {
        wish(wisher, size_is(kernel, range, TERM_GREATER, 1));
        return;
    }
    const Term *ends_differ =
        unequal(kernel, end_of(kernel, set, false), end_of(kernel, set, true));
    wish(wisher, formula_both(kernel, size_is(kernel, set, TERM_GREATER, 1), ends_differ));
    const Term *several = size_is(kernel, set, TERM_EQUAL, SEVERAL);
    wish(wisher, formula_both(kernel, several, size_is(kernel, range, TERM_EQUAL, SEVERAL)));
    wish(wisher, formula_both(kernel, several, size_is(kernel, range, TERM_LESS, SEVERAL)));
}

/* That `element` is the one and not the other, in a collection that has both. */
static void wish_ends(Wisher *wisher, const Term *element, const Term *set, Terms ends)
{
    Kernel *kernel = wisher->kernel;
    for (size_t i = 0; i < ends.count; i++) {
        const Term *there = formula_both(kernel, term_equation(kernel, element, ends.items[i]),
                                         unequal(kernel, element, ends.items[1 - i]));
        wish(wisher, formula_both(kernel, size_is(kernel, set, TERM_GREATER, 1), there));
    }
}

/* Beside other members, where it makes a difference which is found or removed. */
static void wish_membership(Wisher *wisher, const Term *element, const Term *part, const Term *set)
{
    Kernel *kernel = wisher->kernel;
    const Term *belongs = term_binary(kernel, TERM_MEMBER, element, part);
    wish(wisher, formula_both(kernel, belongs, size_is(kernel, set, TERM_GREATER, 1)));
    wish_both_ways(wisher, belongs, size_is(kernel, set, TERM_GREATER, 0));
}

/* Whether `term` looks `number` up in `set`, or puts it there. A number has the type of too many
 * collections for its type to tell. */
static bool looks_up(const Term *term, const Term *number, const Term *set, bool as_key)
{
    if (!term_occurs(number, term) || !term_occurs(set, term)) {
        return false;
    }
    if (term->kind == TERM_APPLY) {
        return as_key && term->operands[0] == set && term->operands[1] == number;
    }
    if (term->kind == TERM_MEMBER && term->operands[0] == number) {
        return as_key == term_is_call_of(term->operands[1], "Z.dom");
    }
    bool found = !as_key && term->type == set->type;
    for (size_t i = 0; !found && i < term->count; i++) {
        found = looks_up(term->operands[i], number, set, as_key);
    }
    return found;
}

static bool may_belong(const Wisher *wisher, const Term *input, const Term *set, const Type *type,
                       bool as_key)
{
    if (input->type != type || !type_is_number(type)) {
        return input->type == type;
    }
    Terms terms = variables_union(wisher->kernel, wisher->conditions, wisher->values);
    bool found = false;
    for (size_t i = 0; set->kind == TERM_VARIABLE && !found && i < terms.count; i++) {
        found = looks_up(terms.items[i], input, set, as_key);
    }
    return found;
}

static void wish_positions(Wisher *wisher, const Term *input, const Term *sequence)
{
    Kernel *kernel = wisher->kernel;
    const Term *size = term_unary(kernel, TERM_SIZE, sequence);
    const Term *one = term_integer(kernel, 1);
    wish_ends(wisher, input, sequence, TERMS(one, size));
    wish(wisher, term_equation(kernel, input, term_integer(kernel, 0)));
    wish(wisher, term_equation(kernel, input, term_binary(kernel, TERM_ADD, size, one)));
}

/* A number at the ends of a set of numbers and just past them, and likewise for what the set is
 * declared to lie within, as code may keep it in an array of that size. */
static void wish_number_and_set(Wisher *wisher, const Term *number, const Term *part,
                                const Term *set)
{
    Kernel *kernel = wisher->kernel;
    if (number->type->kind != TYPE_INTEGER) {
        return;
    }
    const Term *least = toolkit_call(kernel, "Z.min", TERMS(part));
    const Term *greatest = toolkit_call(kernel, "Z.max", TERMS(part));
    wish_ends(wisher, number, set, TERMS(least, greatest));
    const Term *one = term_integer(kernel, 1);
    const Term *beyond[] = {term_binary(kernel, TERM_SUBTRACT, least, one),
                            term_binary(kernel, TERM_ADD, greatest, one)};
    for (size_t i = 0; i < G_N_ELEMENTS(beyond); i++) {
        wish(wisher, formula_both(kernel, size_is(kernel, set, TERM_GREATER, 0),
                                  term_equation(kernel, number, beyond[i])));
    }
    const Term *declared = declared_set(wisher, set);
    if (declared && declared->count > 0 && declared->operands[0]->type == part->type) {
        wish_both_sides(wisher, term_binary(kernel, TERM_MEMBER, number, declared->operands[0]));
    }
}

static void wish_input_and_set(Wisher *wisher, const Term *input, const Term *set)
{
    Kernel *kernel = wisher->kernel;
    const Type *member = set->type->parts[0];
    if (may_belong(wisher, input, set, member, false)) {
        wish_membership(wisher, input, set, set);
        wish_number_and_set(wisher, input, set, set);
    }
    if (input->type == set->type && input != set) {
        const Term *common = toolkit_call(kernel, "Z.∩", TERMS(input, set));
        wish_both_ways(wisher, size_is(kernel, common, TERM_EQUAL, 0),
                       formula_both(kernel, size_is(kernel, input, TERM_GREATER, 0),
                                    size_is(kernel, set, TERM_GREATER, 0)));
    }
    if (!is_relation(set)) {
        return;
    }
    bool is_ordered = is_sequence(wisher, set);
    if (may_belong(wisher, input, set, member->parts[0], true)) {
        if (is_ordered) {
            wish_positions(wisher, input, set);
        } else {
            const Term *domain = toolkit_call(kernel, "Z.dom", TERMS(set));
            wish_membership(wisher, input, domain, set);
            wish_number_and_set(wisher, input, domain, set);
        }
    }
    if (may_belong(wisher, input, set, member->parts[1], false)) {
        wish_membership(wisher, input, toolkit_call(kernel, "Z.ran", TERMS(set)), set);
        if (is_ordered) {
            wish_ends(wisher, input, set,
                      TERMS(end_of(kernel, set, false), end_of(kernel, set, true)));
        }
    }
}

void wish_collections(Wisher *wisher)
{
    Terms inputs = wisher->target->operation->inputs;
    for (size_t i = 0; i < wisher->quantities.count; i++) {
        const Term *set = wisher->quantities.items[i];
        if (set->type->kind != TYPE_POWER) {
            continue;
        }
        wish_sizes(wisher, set);
        for (size_t j = 0; j < inputs.count; j++) {
            wish_input_and_set(wisher, inputs.items[j], set);
        }
    }
}

/* Variables. */

/* The variables of the same type that code might have in the place of `variable`: those that some
 * target's condition reads, and those that are declared in the same set. */
static Terms rivals_of(const Wisher *wisher, const Term *variable)
{
    Kernel *kernel = wisher->kernel;
    Terms read =
        variables_union(kernel, wisher->used, term_variables(kernel, wisher->target->neighbours));
    Terms givens = operation_givens(kernel, wisher->target->operation);
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    for (size_t i = 0; i < givens.count; i++) {
        const Term *other = givens.items[i];
        if (other != variable && other->type == variable->type &&
            (terms_have(read, other) ||
             declared_set(wisher, other) == declared_set(wisher, variable))) {
            g_ptr_array_add(rivals, (void *)other);
        }
    }
    return terms_keep(kernel, rivals);
}

/* `term` is a value, or a condition. */
static void wish_rivals_differ(Wisher *wisher, const Term *term)
{
    Kernel *kernel = wisher->kernel;
    Terms variables = term_variables(kernel, TERMS(term));
    for (size_t i = 0; i < variables.count; i++) {
        const Term *variable = variables.items[i];
        Terms rivals = terms_without(kernel, rivals_of(wisher, variable), variables);
        for (size_t j = 0; j < rivals.count; j++) {
            const Term *mistaken =
                machine_rename(kernel, term, TERMS(variable), TERMS(rivals.items[j]));
            if (term->type->kind == TYPE_FORMULA) {
                wish(wisher, mistaken ? formula_negation(kernel, mistaken) : NULL);
            } else {
                wish(wisher, unequal(kernel, variable, rivals.items[j]));
            }
        }
    }
}

void wish_contrasts(Wisher *wisher)
{
    Kernel *kernel = wisher->kernel;
    Terms quantities = wisher->quantities;
    for (size_t i = 0; i < quantities.count; i++) {
        const Term *one = quantities.items[i];
        for (size_t j = 0; one->type->kind != TYPE_POWER && j < i; j++) {
            const Term *other = quantities.items[j];
            if (one->type == other->type && !type_is_number(one->type)) {
                wish_both_ways(wisher, term_equation(kernel, other, one), term_truth(kernel, true));
            } else if (one->type == other->type) {
                wish(wisher, unequal(kernel, other, one));
            }
        }
    }
    for (size_t i = 0; i < wisher->values.count; i++) {
        wish_rivals_differ(wisher, wisher->values.items[i]);
    }
    g_autoptr(GPtrArray) stated = g_ptr_array_new();
    conjuncts_collect(wisher->prover, with_fixed_numbers(wisher, wisher->target->predicate),
                      stated);
    for (guint i = 0; i < stated->len; i++) {
        wish_rivals_differ(wisher, stated->pdata[i]);
    }
}

static void wish_atoms(Wisher *wisher, const Term *formula, Terms unused, GHashTable *seen)
{
    if (!formula || !variables_occur(unused, formula) || !g_hash_table_add(seen, (void *)formula)) {
        return;
    }
    if (formula->kind == TERM_NOT || (formula->kind >= TERM_AND && formula->kind <= TERM_IMPLIES)) {
        for (size_t i = 0; i < formula->count; i++) {
            wish_atoms(wisher, formula->operands[i], unused, seen);
        }
        return;
    }
    Kernel *kernel = wisher->kernel;
    const Operation *operation = wisher->target->operation;
    if (variables_occur(operation->inputs, formula) &&
        variables_cover(kernel, operation_givens(kernel, operation), formula)) {
        wish_both_ways(wisher, with_fixed_numbers(wisher, formula), term_truth(kernel, true));
    }
}

void wish_foreign_conditions(Wisher *wisher)
{
    const Operation *operation = wisher->target->operation;
    const Machine *machine = operation->machine;
    Terms unused = terms_without(wisher->kernel, machine->state.variables, wisher->used);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 1; i < machine->operation_count; i++) {
        if (!g_str_equal(machine->operations[i]->name, operation->name)) {
            wish_atoms(wisher, machine->operations[i]->effect, unused, seen);
        }
    }
}

/* Code may also test a mode that the target does not, so all of the state's count. */
void wish_enumerations(Wisher *wisher)
{
    Kernel *kernel = wisher->kernel;
    Terms terms = variables_union(kernel, wisher->quantities,
                                  wisher->target->operation->machine->state.variables);
    for (size_t i = 0; i < terms.count; i++) {
        const Type *type = terms.items[i]->type;
        size_t count = type->kind == TYPE_GIVEN && type->free ? type->free->count : 0;
        for (size_t j = 0; j < count; j++) {
            const Symbol *constructor = type->free->constructors[j];
            const Term *value = term_call(kernel, constructor, constructor->type, (Terms){0});
            if (count <= MOST_ELEMENTS || j == 0 || j + 1 == count) {
                wish(wisher, constructor->domain
                                 ? term_binary(kernel, TERM_MEMBER, terms.items[i],
                                               toolkit_call(kernel, "Z.ran", TERMS(value)))
                                 : term_equation(kernel, terms.items[i], value));
            }
        }
    }
}
