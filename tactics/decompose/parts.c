/* Witnesses that are built from parts. A part may be a new unknown, to be chosen in its turn. */
#include "tactics/decompose/private.h"

const Term *unknown_parts(Kernel *kernel, const Type *type)
{
    g_autofree const Term **parts = g_new(const Term *, type->count);
    for (size_t i = 0; i < type->count; i++) {
        const char *name = type->kind == TYPE_BINDING ? type->fields[i] : "part";
        parts[i] = term_fresh(kernel, name, type->parts[i]);
    }
    return term_make(kernel, TERM_TUPLE, type, (Terms){parts, type->count});
}

/* Functions with some values changed. */

/* Adds each application of `function` that the formula compares, or compares a field of. */
static void find_points(const Term *function, const Term *formula, GPtrArray *points)
{
    bool is_atom = formula->count == 2 && !term_is_connective(formula);
    for (size_t side = 0; is_atom && side < 2; side++) {
        const Term *point = selected_from(formula->operands[side]);
        if (point->kind == TERM_APPLY && point->operands[0] == function &&
            !term_occurs(function, point->operands[1]) && !g_ptr_array_find(points, point, NULL)) {
            g_ptr_array_add(points, (gpointer)point);
        }
    }
}

Guess guess_updated(Kernel *kernel, Guess base, Terms formulas)
{
    g_autoptr(GPtrArray) points = g_ptr_array_new();
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (size_t i = 0; i < formulas.count; i++) {
        find_points(base.unknown, formulas.items[i], points);
    }
    for (guint i = 0; i < points->len; i++) {
        const Term *point = points->pdata[i];
        const Term *value = term_fresh(kernel, "value", point->type);
        const Term *maplet = term_binary(kernel, TERM_TUPLE, point->operands[1], value);
        base.value = toolkit_call(kernel, "Z.⊕",
                                  TERMS(base.value, term_unary(kernel, TERM_DISPLAY, maplet)));
        g_ptr_array_add(values, (gpointer)value);
    }
    base.new_unknowns = terms_append(kernel, terms_view(values), base.new_unknowns);
    base.points = terms_keep(kernel, points);
    return base;
}

/* Sets. */

const Term *least_set(Kernel *kernel, const Term *unknown, Terms formulas)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    const Term *set = NULL;
    for (size_t i = 0; i < formulas.count; i++) {
        const Term *formula = formulas.items[i];
        bool is_bound = formula->kind == TERM_MEMBER || term_is_call_of(formula, "Z.⊆");
        if (!is_bound || formula->operands[1] != unknown ||
            term_occurs(unknown, formula->operands[0])) {
            continue;
        }
        const Term *part = formula->operands[0];
        if (formula->kind == TERM_MEMBER) {
            g_ptr_array_add(members, (gpointer)part);
        } else {
            set = set ? toolkit_call(kernel, "Z.∪", TERMS(set, part)) : part;
        }
    }
    if (members->len == 0) {
        return set;
    }
    const Term *display = term_make(kernel, TERM_DISPLAY, unknown->type, terms_view(members));
    return set ? toolkit_call(kernel, "Z.∪", TERMS(set, display)) : display;
}

/* Sets and functions that a universal formula defines. */

/* What `equation` says is equal to `side`, or NULL. */
static const Term *other_side(const Term *equation, const Term *side)
{
    if (!side || !term_is_equation(equation)) {
        return NULL;
    }
    const Term *const *sides = equation->operands;
    return sides[0] == side ? sides[1] : sides[1] == side ? sides[0] : NULL;
}

/* { (x, y) | guard ∧ y = value } */
static const Term *tabulated(Kernel *kernel, const Term *argument, const Term *guard,
                             const Term *value, const Type *type)
{
    const Term *pair = term_fresh(kernel, "pair", type->parts[0]);
    const Term *body = term_binary(kernel, TERM_AND, guard,
                                   term_equation(kernel, term_select(kernel, pair, 1), value));
    Substitution first = {.variables = TERMS(argument),
                          .values = TERMS(term_select(kernel, pair, 0))};
    return term_bind(kernel, TERM_COMPREHENSION, TERMS(pair), term_substitute(kernel, body, first));
}

const Term *defined_set(Kernel *kernel, const Term *unknown, const Term *formula)
{
    if (formula->kind != TERM_FORALL || !term_occurs(unknown, formula)) {
        return NULL;
    }
    const Term *variable = term_fresh(kernel, formula->name, formula->bound);
    const Term *body = term_open(kernel, formula, TERMS(variable));
    if (!body) {
        return NULL;
    }
    bool is_guarded = body->kind == TERM_IMPLIES;
    const Term *guard = is_guarded ? body->operands[0] : term_truth(kernel, true);
    const Term *equation = is_guarded ? body->operands[1] : body;
    const Term *test = other_side(equation, term_binary(kernel, TERM_MEMBER, variable, unknown));
    const Term *value = other_side(equation, term_binary(kernel, TERM_APPLY, unknown, variable));
    const Term *set = NULL;
    if (test) {
        set = term_bind(kernel, TERM_COMPREHENSION, TERMS(variable),
                        term_binary(kernel, TERM_AND, guard, test));
    } else if (value) {
        set = tabulated(kernel, variable, guard, value, unknown->type);
    }
    return set && !term_occurs(unknown, set) ? set : NULL;
}
