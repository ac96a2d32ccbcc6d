#include "analyses/known_private.h"

#include "machine/terms.h"
#include "notation/toolkit.h"

struct Known {
    Kernel *kernel;
    const Specification *specification;
    GHashTable *formulas;
    GHashTable *sets; /* each term to a GPtrArray of the sets that it is said to be in */
    GPtrArray *trail; /* the formulas, in order */
};

typedef enum { IS_FUNCTION = 1, IS_TOTAL = 2, IS_FINITE = 4, IS_SEQUENCE = 8 } Trait;

/* What the toolkit's sets of relations say of their members. The last operand is the range. */
static const struct {
    const char *name;
    unsigned traits;
} spaces[] = {
    {TOOLKIT_PREFIX "⇸", IS_FUNCTION},
    {TOOLKIT_PREFIX "⤔", IS_FUNCTION},
    {TOOLKIT_PREFIX "⤀", IS_FUNCTION},
    {TOOLKIT_PREFIX "→", IS_FUNCTION | IS_TOTAL},
    {TOOLKIT_PREFIX "↣", IS_FUNCTION | IS_TOTAL},
    {TOOLKIT_PREFIX "↠", IS_FUNCTION | IS_TOTAL},
    {TOOLKIT_PREFIX "⤖", IS_FUNCTION | IS_TOTAL},
    {TOOLKIT_PREFIX "⇻", IS_FUNCTION | IS_FINITE},
    {TOOLKIT_PREFIX "⤕", IS_FUNCTION | IS_FINITE},
    {TOOLKIT_PREFIX "seq₁", IS_FUNCTION | IS_FINITE | IS_SEQUENCE},
    {TOOLKIT_PREFIX "iseq", IS_FUNCTION | IS_FINITE | IS_SEQUENCE},
};

Known *known_new(Kernel *kernel, const Specification *specification)
{
    Known *known = g_new(Known, 1);
    *known = (Known){
        .kernel = kernel,
        .specification = specification,
        .formulas = g_hash_table_new(NULL, NULL),
        .sets = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        .trail = g_ptr_array_new(),
    };
    return known;
}

void known_free(Known *known)
{
    g_hash_table_unref(known->formulas);
    g_hash_table_unref(known->sets);
    g_ptr_array_unref(known->trail);
    g_free(known);
}

void known_add(Known *known, const Term *formula, GPtrArray *schemas)
{
    if (!formula || !g_hash_table_add(known->formulas, (void *)formula)) {
        return;
    }
    g_ptr_array_add(known->trail, (void *)formula);
    if (formula->kind == TERM_AND) {
        known_add(known, formula->operands[0], schemas);
        known_add(known, formula->operands[1], schemas);
    } else if (formula->kind == TERM_MEMBER) {
        GPtrArray *sets = g_hash_table_lookup(known->sets, formula->operands[0]);
        if (!sets) {
            sets = g_ptr_array_new();
            g_hash_table_insert(known->sets, (void *)formula->operands[0], sets);
        }
        g_ptr_array_add(sets, (void *)formula->operands[1]);
    } else if (specification_passage_of(known->specification, formula)) {
        known_add(known, theory_unfold(known->kernel, formula), schemas);
        if (schemas) {
            g_ptr_array_add(schemas, (void *)formula);
        }
    }
}

size_t known_mark(const Known *known)
{
    return known->trail->len;
}

void known_release(Known *known, size_t mark)
{
    while (known->trail->len > mark) {
        const Term *formula = g_ptr_array_steal_index(known->trail, known->trail->len - 1);
        g_hash_table_remove(known->formulas, formula);
        if (formula->kind == TERM_MEMBER) {
            GPtrArray *sets = g_hash_table_lookup(known->sets, formula->operands[0]);
            g_ptr_array_remove_index(sets, sets->len - 1);
        }
    }
}

static bool is_abbreviation(const Term *term)
{
    return term->kind == TERM_CALL && term->symbol->kind == SYMBOL_DEFINITION &&
           !g_str_has_prefix(term->symbol->name, TOOLKIT_PREFIX);
}

static const Term *unabbreviated(Known *known, const Term *term)
{
    while (is_abbreviation(term)) {
        const Term *body = theory_unfold(known->kernel, term);
        if (!body) {
            break;
        }
        term = body;
    }
    return term;
}

static unsigned traits_of_members(const Term *set)
{
    for (size_t i = 0; i < G_N_ELEMENTS(spaces); i++) {
        if (term_is_call_of(set, spaces[i].name)) {
            return spaces[i].traits;
        }
    }
    if (set->kind == TERM_SEQUENCES) {
        return IS_FUNCTION | IS_FINITE | IS_SEQUENCE;
    }
    return set->kind == TERM_FINITE_SUBSETS || term_is_call_of(set, TOOLKIT_PREFIX "𝔽₁") ? IS_FINITE
                                                                                         : 0;
}

/* For { z | ∃ x, … • P ∧ z = e }, gives e, and sets the number of the x. Otherwise NULL. */
static const Term *generic_member(const Term *set, size_t *count)
{
    if (set->kind != TERM_COMPREHENSION) {
        return NULL;
    }
    const Term *body = set->operands[0];
    for (*count = 0; body->kind == TERM_EXISTS; ++*count) {
        body = body->operands[0];
    }
    while (body->kind == TERM_AND) {
        body = body->operands[1];
    }
    bool fits = body->kind == TERM_EQUAL && body->operands[0]->kind == TERM_BOUND &&
                body->operands[0]->index == *count;
    return fits ? body->operands[1] : NULL;
}

/* Whether `term` is the tuple or binding of the `count` innermost bound variables, in order. */
static bool lists_bound(const Term *term, size_t count)
{
    if (term->kind == TERM_BOUND) {
        return count == 1 && term->index == 0;
    }
    bool lists = term->kind == TERM_TUPLE && term->count == count;
    for (size_t i = 0; lists && i < count; i++) {
        lists = term->operands[i]->kind == TERM_BOUND && term->operands[i]->index == count - 1 - i;
    }
    return lists;
}

/* Learns what a schema, as a set, says of the components of its member. */
static void learn_components(Known *known, const Term *binding, const Term *set)
{
    Kernel *kernel = known->kernel;
    size_t count = 0;
    const Term *member = generic_member(set, &count);
    if (!member || member->kind != TERM_TUPLE || !lists_bound(member, count)) {
        return;
    }
    g_autofree const Term **parts = g_new(const Term *, count);
    for (size_t i = 0; i < count; i++) {
        parts[i] = term_select(kernel, binding, i);
    }
    const Term *body = term_open(kernel, set, TERMS(binding));
    known_add(known, term_open(kernel, body, (Terms){parts, count}), NULL);
}

/* A generic constant's declaration is an axiom for all actuals. */
static void learn_declaration(Known *known, const Term *constant)
{
    Kernel *kernel = known->kernel;
    const Symbol *symbol = constant->symbol;
    g_autofree char *name = g_strconcat(symbol->name, "/declaration", NULL);
    const Axiom *axiom = theory_axiom(kernel, name);
    Substitution instance = {.variables = symbol->parameters, .values = term_operands(constant)};
    bool fits = axiom;
    for (size_t i = 0; fits && i < constant->count; i++) {
        fits = type_match(kernel, symbol->parameters.items[i]->type, constant->operands[i]->type,
                          &instance.types);
    }
    if (fits) {
        const Term *declaration = term_open(kernel, axiom->formula, symbol->parameters);
        known_add(known, term_substitute(kernel, declaration, instance), NULL);
    }
}

/* The sets that `term` is plainly in, with no abbreviation outermost. */
static GPtrArray *sets_of(Known *known, const Term *term)
{
    GPtrArray *sets = g_ptr_array_new();
    bool is_part = term->kind == TERM_APPLY || term->kind == TERM_SELECT;
    g_autoptr(GPtrArray) outer = is_part ? sets_of(known, term->operands[0]) : NULL;
    for (size_t i = 0; outer && i < outer->len; i++) {
        const Term *set = outer->pdata[i];
        if (term->kind == TERM_APPLY) {
            if (traits_of_members(set) & IS_FUNCTION) {
                g_ptr_array_add(sets, (void *)set->operands[set->count - 1]);
            }
        } else if (set->kind == TERM_PRODUCT) {
            g_ptr_array_add(sets, (void *)set->operands[term->index]);
        } else {
            learn_components(known, term->operands[0], set);
        }
    }
    if (term->kind == TERM_CALL && term->symbol->kind == SYMBOL_CONSTANT) {
        learn_declaration(known, term);
    }
    GPtrArray *stated = g_hash_table_lookup(known->sets, term);
    if (stated) {
        g_ptr_array_extend(sets, stated, NULL, NULL);
    }
    for (size_t i = 0; i < sets->len; i++) {
        sets->pdata[i] = (void *)unabbreviated(known, sets->pdata[i]);
    }
    return sets;
}

static bool has_trait(Known *known, const Term *term, Trait trait)
{
    g_autoptr(GPtrArray) sets = sets_of(known, term);
    unsigned traits = 0;
    for (size_t i = 0; i < sets->len; i++) {
        traits |= traits_of_members(sets->pdata[i]);
    }
    return traits & trait;
}

static bool is_lambda(const Term *set)
{
    size_t count = 0;
    const Term *pair = generic_member(set, &count);
    return pair && pair->kind == TERM_TUPLE && lists_bound(pair->operands[0], count) &&
           pair->operands[1]->loose <= count;
}

bool known_function(Known *known, const Term *relation)
{
    if (term_is_call_of(relation, TOOLKIT_PREFIX "⊕")) {
        return known_function(known, relation->operands[0]) &&
               known_function(known, relation->operands[1]);
    }
    return (relation->kind == TERM_DISPLAY && relation->count <= 1) ||
           has_trait(known, relation, IS_FUNCTION) || is_lambda(unabbreviated(known, relation));
}

static bool is_in(Known *known, const Term *term, const Term *set)
{
    set = unabbreviated(known, set);
    g_autoptr(GPtrArray) sets = sets_of(known, term);
    return term_is_carrier(set) || g_ptr_array_find(sets, set, NULL);
}

static bool is_in_domain(Known *known, const Term *argument, const Term *function)
{
    g_autoptr(GPtrArray) sets = sets_of(known, function);
    for (size_t i = 0; i < sets->len; i++) {
        const Term *space = sets->pdata[i];
        if (traits_of_members(space) & IS_TOTAL && is_in(known, argument, space->operands[0])) {
            return true;
        }
    }
    return false;
}

static bool is_nonzero(const Term *formula)
{
    const Term *equation = formula->kind == TERM_NOT ? formula->operands[0] : NULL;
    return equation && equation->kind == TERM_EQUAL && equation->operands[0]->kind == TERM_NUMBER &&
           equation->operands[1]->kind == TERM_NUMBER &&
           equation->operands[0] != equation->operands[1];
}

bool known_true(Known *known, const Term *formula)
{
    if (g_hash_table_contains(known->formulas, formula) || is_nonzero(formula)) {
        return true;
    }
    if (formula->kind == TERM_AND) {
        return known_true(known, formula->operands[0]) && known_true(known, formula->operands[1]);
    }
    if (formula->kind == TERM_FINITE) {
        const Term *set = formula->operands[0];
        return set->kind == TERM_DISPLAY || has_trait(known, set, IS_FINITE);
    }
    if (formula->kind != TERM_MEMBER) {
        return false;
    }
    const Term *member = formula->operands[0];
    const Term *set = formula->operands[1];
    if (set->kind == TERM_SEQUENCES && term_is_carrier(set->operands[0])) {
        return has_trait(known, member, IS_SEQUENCE);
    }
    return is_in(known, member, set) || (term_is_call_of(set, TOOLKIT_PREFIX "dom") &&
                                         is_in_domain(known, member, set->operands[0]));
}
