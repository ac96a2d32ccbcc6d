/* Unfolding: the user's definitions on request, and the toolkit's in pointwise mode. */
#include "tactics/simplifier/private.h"

#include <string.h>

/* To spell out a wider tuple, or count a longer display, would swamp the formula that it is in. */
enum { MAX_SPELLED_OUT_PARTS = 8, MAX_COUNTED_MEMBERS = 16 };

/* A name with '%' is made up by a tactic, as for a Skolem function, and has to stay folded. */
static bool is_defined(const Term *term)
{
    return is_definition(term) && !strchr(term->symbol->name, '%');
}

static bool is_of_toolkit(const Term *term)
{
    return is_defined(term) && !is_user_definition(term);
}

/* A partial operator is the application of a λ, which says nothing until its domain is known. */
static bool is_total_operator(const Term *term)
{
    return is_of_toolkit(term) && term->symbol->body->kind != TERM_APPLY;
}

static bool is_made_of_variables(const Term *term)
{
    bool only = term->kind == TERM_TUPLE;
    for (size_t i = 0; only && i < term->count; i++) {
        only = is_made_of_variables(term->operands[i]);
    }
    return only || term->kind == TERM_VARIABLE;
}

static bool fixes_component(Simplifier *simplifier, const Symbol *schema);

/* Whether a conjunct of `formula`, or of one of its cases, is an equation for a free variable. */
static bool has_equation(Simplifier *simplifier, const Term *formula)
{
    const Term *const *parts = formula->operands;
    switch (formula->kind) {
    case TERM_AND:
    case TERM_OR:
        return has_equation(simplifier, parts[0]) || has_equation(simplifier, parts[1]);
    case TERM_EXISTS:
        return has_equation(simplifier, parts[0]);
    case TERM_EQUAL:
        return is_made_of_variables(parts[0]) || is_made_of_variables(parts[1]);
    default:
        return is_user_definition(formula) && fixes_component(simplifier, formula->symbol);
    }
}

static bool fixes_component(Simplifier *simplifier, const Symbol *schema)
{
    gpointer known;
    if (!g_hash_table_lookup_extended(simplifier->fixing, schema, NULL, &known)) {
        known = GINT_TO_POINTER(has_equation(simplifier, schema->body));
        g_hash_table_insert(simplifier->fixing, (gpointer)schema, known);
    }
    return known != NULL;
}

static bool stays_folded(Simplifier *simplifier, const Term *call)
{
    return simplifier->options.keep_schemas && call->type->kind == TYPE_FORMULA &&
           !fixes_component(simplifier, call->symbol);
}

const Theorem *convert_expanded(Simplifier *simplifier, const Term *term)
{
    if (!is_defined(term)) {
        return NULL;
    }
    Names names = simplifier->options.expanded;
    bool wanted = names.count == 0 && simplifier->options.expand && !is_of_toolkit(term) &&
                  !stays_folded(simplifier, term);
    for (size_t i = 0; i < names.count; i++) {
        wanted = wanted || strcmp(names.items[i], term->symbol->name) == 0;
    }
    if (!wanted) {
        return NULL;
    }
    budget_spend(simplifier->prover->budget, MIN(term->symbol->body->size, 1000) / 4);
    return rule_unfold(simplifier->kernel, term);
}

bool looks_into(const Simplifier *simplifier, const Term *formula)
{
    return simplifier->options.thorough && formula->type->kind == TYPE_FORMULA &&
           is_defined(formula) && !is_of_toolkit(formula);
}

/* Stops at the first conjunct that fails, which is how most attempts end. */
static const Theorem *prove_conjuncts(Simplifier *simplifier, const Term *formula)
{
    if (formula->kind != TERM_AND) {
        return prove_plainly(simplifier, formula);
    }
    if (!budget_spend(simplifier->prover->budget, 1)) {
        return NULL;
    }
    const Theorem *left = prove_conjuncts(simplifier, formula->operands[0]);
    const Theorem *right = left ? prove_conjuncts(simplifier, formula->operands[1]) : NULL;
    return right ? derive_conjunction(simplifier->kernel, left, right) : NULL;
}

const Theorem *convert_schema(Simplifier *simplifier, const Term *term)
{
    Kernel *kernel = simplifier->kernel;
    const Theorem *meaning = looks_into(simplifier, term) ? rule_unfold(kernel, term) : NULL;
    const Theorem *body = meaning ? prove_conjuncts(simplifier, converted(term, meaning)) : NULL;
    return body ? convert_decided(kernel, consequent(term), derive_transport(kernel, body, meaning))
                : NULL;
}

const Theorem *convert_membership(Simplifier *simplifier, const Term *term)
{
    if (term->kind != TERM_MEMBER) {
        return NULL;
    }
    const Term *set = term->operands[1];
    bool unfolds = set->kind == TERM_COMPREHENSION || term_is_carrier(set);
    return unfolds ? rule_unfold(simplifier->kernel, term) : NULL;
}

/* How many values that are no tuples make up a value of `type`, counted up to just past `most`. */
static size_t count_parts(const Type *type, size_t most)
{
    if (!type_is_tuple(type)) {
        return 1;
    }
    size_t count = 0;
    for (size_t i = 0; i < type->count && count <= most; i++) {
        count += MAX(count_parts(type->parts[i], most - count), 1);
    }
    return count;
}

bool type_is_spelled_out(const Simplifier *simplifier, const Type *type)
{
    if (!type_is_tuple(type) || type->count == 0 ||
        (type->kind == TYPE_BINDING && simplifier->options.keep_schemas)) {
        return false;
    }
    bool is_pair = type->kind == TYPE_PRODUCT && type->count == 2;
    return is_pair ? type->size <= 1000
                   : count_parts(type, MAX_SPELLED_OUT_PARTS) <= MAX_SPELLED_OUT_PARTS;
}

const Theorem *convert_to_fields(Kernel *kernel, const Term *term)
{
    size_t count = term->type->count;
    g_autofree const Term **parts = g_new(const Term *, count);
    for (size_t i = 0; i < count; i++) {
        parts[i] = term_select(kernel, term, i);
    }
    const Term *tuple = term_make(kernel, TERM_TUPLE, term->type, (Terms){parts, count});
    return derive_eta(kernel, term_equation(kernel, term, tuple));
}

const Theorem *convert_to_tuple(Simplifier *simplifier, const Term *term)
{
    Kernel *kernel = simplifier->kernel;
    const Theorem *conversion = convert_to_fields(kernel, term);
    const Term *const *parts = converted(term, conversion)->operands;
    for (size_t i = 0; i < term->type->count && conversion; i++) {
        if (type_is_spelled_out(simplifier, parts[i]->type)) {
            const Theorem *inner = convert_operand(kernel, converted(term, conversion), i,
                                                   convert_to_tuple(simplifier, parts[i]));
            conversion = convert_both(kernel, conversion, inner);
        }
    }
    return conversion;
}

/* Sets whose definitions are recursive or have a witness to guess. Facts speak of them instead. */
static bool is_opaque(const Term *set)
{
    return set->kind == TERM_ITERATE || set->kind == TERM_CLOSURE ||
           (set->kind == TERM_SEQUENCES && term_is_carrier(set->operands[0]));
}

static bool is_list(const Term *set)
{
    return set->kind == TERM_DISPLAY && set->count > 1 && set->count <= MAX_COUNTED_MEMBERS;
}

/* {a, b, …} = {a} ∪ {b, …}, so that laws of two operands can count any number. */
static const Theorem *convert_list(Simplifier *simplifier, const Term *list)
{
    Kernel *kernel = simplifier->kernel;
    const Symbol *join = theory_symbol(kernel, "Z.∪");
    const Term *first = term_make(kernel, TERM_DISPLAY, NULL, (Terms){list->operands, 1});
    const Term *rest =
        term_make(kernel, TERM_DISPLAY, NULL, (Terms){list->operands + 1, list->count - 1});
    const Term *joined = join ? term_call(kernel, join, NULL, TERMS(first, rest)) : NULL;
    const Term *variable = term_fresh(kernel, "x", list->type->parts[0]);
    const Term *in_joined = term_binary(kernel, TERM_MEMBER, variable, joined);
    const Term *in_list = term_binary(kernel, TERM_MEMBER, variable, list);
    const Theorem *defined = convert_operand(kernel, in_joined, 1, rule_unfold(kernel, joined));
    if (!defined) {
        return NULL;
    }
    Theorems meanings = THEOREMS(
        defined, rule_unfold(kernel, converted(in_joined, defined)), rule_unfold(kernel, in_list),
        rule_unfold(kernel, term_binary(kernel, TERM_MEMBER, variable, first)),
        rule_unfold(kernel, term_binary(kernel, TERM_MEMBER, variable, rest)));
    const Theorem *same =
        derive_consequence(kernel, term_equation(kernel, in_list, in_joined), meanings, (Terms){0});
    return derive_transport(kernel, derive_forall(kernel, TERMS(variable), same),
                            rule_unfold(kernel, term_equation(kernel, list, joined)));
}

/* Whether pointwise mode takes a membership of `set` apart. */
static bool is_taken_apart(const Term *set)
{
    bool built_in = set->kind >= TERM_CARRIER && set->kind <= TERM_CLOSURE;
    return set->kind == TERM_COMPREHENSION || is_total_operator(set) ||
           (built_in && !is_opaque(set));
}

/* The form for an assumption says more of its subject, which is no gain if that is known anyway. */
static const Theorem *convert_by_pointwise_laws(Simplifier *simplifier, const Term *term,
                                                Polarity polarity)
{
    bool assumed =
        polarity == POLARITY_ASSUMED && term->count > 0 && !is_taken_apart(term->operands[0]);
    const Theorem *step = assumed ? convert_by_laws(simplifier, term, LAW_ASSUMED) : NULL;
    return step ? step : convert_by_laws(simplifier, term, LAW_POINTWISE);
}

static const Theorem *convert_member(Simplifier *simplifier, const Term *term, Polarity polarity)
{
    Kernel *kernel = simplifier->kernel;
    const Term *element = term->operands[0];
    const Term *set = term->operands[1];
    if (is_opaque(set)) {
        bool listed = set->kind == TERM_SEQUENCES && is_list(element);
        return listed ? rule_unfold(kernel, term) : NULL;
    }
    if (element->kind != TERM_TUPLE && type_is_spelled_out(simplifier, element->type)) {
        return convert_operand(kernel, term, 0, convert_to_tuple(simplifier, element));
    }
    const Theorem *step = convert_by_pointwise_laws(simplifier, term, polarity);
    if (step) {
        return step;
    }
    if (is_total_operator(set)) {
        return convert_operand(kernel, term, 1, rule_unfold(kernel, set));
    }
    return is_taken_apart(set) ? rule_unfold(kernel, term) : NULL;
}

static const Theorem *convert_equality(Simplifier *simplifier, const Term *term)
{
    const Term *left = term->operands[0];
    bool of_sets = left->type->kind == TYPE_POWER && !simplifier->options.keep_equations;
    if (left == term->operands[1] || !(of_sets || type_is_spelled_out(simplifier, left->type))) {
        return NULL;
    }
    return rule_unfold(simplifier->kernel, term);
}

const Theorem *convert_pointwise(Simplifier *simplifier, const Term *term, Polarity polarity)
{
    if (term->kind == TERM_MEMBER) {
        return convert_member(simplifier, term, polarity);
    }
    if (term->kind == TERM_EQUAL) {
        return convert_equality(simplifier, term);
    }
    if ((term->kind == TERM_SIZE || term->kind == TERM_FINITE) && is_list(term->operands[0])) {
        return convert_operand(simplifier->kernel, term, 0,
                               convert_list(simplifier, term->operands[0]));
    }
    const Theorem *step = convert_by_pointwise_laws(simplifier, term, polarity);
    if (step || !is_total_operator(term)) {
        return step;
    }
    bool unfolds = term->type->kind != TYPE_POWER || term->symbol->body->kind == TERM_SELECT;
    return unfolds ? rule_unfold(simplifier->kernel, term) : NULL;
}
