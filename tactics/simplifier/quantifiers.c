/* Binders. A run of like quantifiers is opened, changed and closed as one block, since to go under
 * them one by one would copy the body once for each. */
#include "machine/terms.h"
#include "tactics/simplifier/private.h"

#include <string.h>

/* How one block follows from another: the values of its variables, and a theorem with the other's
 * body on its arbitrary side and this one's body, at those values, on the opposite side. */
typedef struct {
    Terms values;
    const Theorem *bodies;
} Crossing;

static Block block_open(Kernel *kernel, const Term *formula)
{
    Terms opened = fresh_variables(kernel, formula);
    return (Block){formula, opened, term_open(kernel, formula, opened)};
}

static Block block_close(Kernel *kernel, TermKind kind, Terms variables, const Term *body)
{
    const Term *formula = variables.count > 0 ? term_bind(kernel, kind, variables, body) : body;
    return (Block){formula, variables, body};
}

/* The theorem with `from` on its arbitrary side and `to` on the other. */
static const Theorem *pass(Kernel *kernel, TermKind kind, Block from, Block to, Crossing crossing)
{
    const Theorem *theorem = crossing.bodies;
    if (to.variables.count > 0) {
        Literal literal = opposite(block_literal(to.formula, kind));
        theorem = rule_witness(kernel, literal, crossing.values, theorem);
    }
    if (from.variables.count > 0) {
        Literal literal = block_literal(from.formula, kind);
        theorem = rule_generalise(kernel, literal, from.variables, theorem);
    }
    return theorem;
}

static const Theorem *convert_block(Kernel *kernel, Block before, Block after, Crossing forward,
                                    Crossing backward)
{
    TermKind kind = before.formula->kind;
    const Theorem *onward = pass(kernel, kind, before, after, forward);
    const Theorem *back = pass(kernel, kind, after, before, backward);
    return prove_equivalent(kernel, before.formula, after.formula,
                            kind == TERM_EXISTS ? onward : back,
                            kind == TERM_EXISTS ? back : onward);
}

/* From P ⊢ P to the same with the converted P for the one that is `literal`. */
static const Theorem *relate_bodies(Kernel *kernel, Literal literal, const Theorem *conversion)
{
    const Theorem *same = rule_assume(kernel, literal.formula);
    return conversion ? rule_replace(kernel, same, literal, conversion) : same;
}

/* Converts the body of `block`, and keeps only `variables`: the others must then be vacuous. */
static const Theorem *convert_body(Kernel *kernel, Block *block, const Theorem *conversion,
                                   Terms variables)
{
    Block before = *block;
    if (!conversion && variables.count == before.variables.count) {
        return NULL;
    }
    TermKind kind = before.formula->kind;
    Block after = block_close(kernel, kind, variables, converted(before.body, conversion));
    const Theorem *theorem = NULL;
    if (before.variables.count == 1 && variables.count == 1) {
        theorem = rule_abstract(kernel, before.formula, variables.items[0], conversion);
    } else {
        Literal body = block_literal(before.body, kind);
        Crossing forward = {variables, relate_bodies(kernel, opposite(body), conversion)};
        Crossing backward = {before.variables, relate_bodies(kernel, body, conversion)};
        theorem = convert_block(kernel, before, after, forward, backward);
    }
    *block = theorem ? after : before;
    return theorem;
}

/* `terms` with `replacements` in the place of `term`. */
static Terms spliced(Kernel *kernel, Terms terms, const Term *term, Terms replacements)
{
    const Term **items = kernel_allocate(kernel, terms.count + replacements.count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < terms.count; i++) {
        Terms part = terms.items[i] == term ? replacements : (Terms){&terms.items[i], 1};
        for (size_t j = 0; j < part.count; j++) {
            items[count++] = part.items[j];
        }
    }
    return (Terms){items, count};
}

/* The one-point rule: ∃ x • x = t ∧ P becomes t = t ∧ P[t/x], and likewise for ∀. */
static const Theorem *convert_point(Simplifier *simplifier, Block *block, Point point)
{
    Kernel *kernel = simplifier->kernel;
    Block before = *block;
    TermKind kind = before.formula->kind;
    const Theorem *substituted = convert_variable(kernel, before.body, point.solved);
    if (!substituted) {
        return NULL;
    }
    Terms variables = spliced(kernel, before.variables, point.variable, (Terms){0});
    Block after = block_close(kernel, kind, variables, converted(before.body, substituted));
    const Theorem *bodies =
        relate_bodies(kernel, opposite(block_literal(before.body, kind)), substituted);
    Crossing forward = {variables, point_discharge(simplifier, before, point, bodies)};
    const Term *value = converted(point.variable, point.solved);
    Crossing backward = {spliced(kernel, before.variables, point.variable, TERMS(value)),
                         rule_assume(kernel, after.body)};
    const Theorem *theorem = convert_block(kernel, before, after, forward, backward);
    *block = theorem ? after : before;
    return theorem;
}

/* `shape` with a new variable for each part that is no tuple. */
static const Term *name_parts(Kernel *kernel, const Term *shape, const char *hint,
                              GPtrArray *variables, GPtrArray *parts)
{
    if (shape->kind != TERM_TUPLE) {
        const Term *variable = term_fresh(kernel, hint, shape->type);
        g_ptr_array_add(variables, (gpointer)variable);
        g_ptr_array_add(parts, (gpointer)shape);
        return variable;
    }
    g_autofree const Term **operands = g_new(const Term *, shape->count);
    for (size_t i = 0; i < shape->count; i++) {
        operands[i] = name_parts(kernel, shape->operands[i], hint, variables, parts);
    }
    return term_rebuild(kernel, shape, (Terms){operands, shape->count});
}

/* ∀ p • P becomes ∀ x, y • P[(x, y)/p], and likewise for ∃. */
static const Theorem *convert_tuple(Simplifier *simplifier, Block *block, const Term *variable)
{
    Kernel *kernel = simplifier->kernel;
    Block before = *block;
    TermKind kind = before.formula->kind;
    const Theorem *spelled = convert_to_tuple(simplifier, variable);
    const Theorem *substituted = convert_variable(kernel, before.body, spelled);
    if (!substituted) {
        return NULL;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_autofree char *hint = g_strndup(variable->name, strcspn(variable->name, "%"));
    const Term *tuple = name_parts(kernel, converted(variable, spelled), hint, names, parts);
    Substitution naming = {.variables = TERMS(variable), .values = TERMS(tuple)};
    Block after =
        block_close(kernel, kind, spliced(kernel, before.variables, variable, terms_view(names)),
                    term_substitute(kernel, before.body, naming));
    Crossing forward = {
        spliced(kernel, before.variables, variable, terms_view(parts)),
        relate_bodies(kernel, opposite(block_literal(before.body, kind)), substituted)};
    Crossing backward = {spliced(kernel, before.variables, variable, TERMS(tuple)),
                         rule_assume(kernel, after.body)};
    const Theorem *theorem = convert_block(kernel, before, after, forward, backward);
    *block = theorem ? after : before;
    return theorem;
}

/* ∃ x • A ∨ B becomes (∃ x • A) ∨ (∃ x • B), and ∀ likewise goes into ∧. */
static const Theorem *convert_cases(Kernel *kernel, Block block)
{
    TermKind kind = block.formula->kind;
    Crossing same[2];
    Block cases[2];
    for (size_t i = 0; i < 2; i++) {
        cases[i] = block_close(kernel, kind, block.variables, block.body->operands[i]);
        same[i] = (Crossing){block.variables, rule_assume(kernel, cases[i].body)};
    }
    const Term *apart = term_binary(kernel, block.body->kind, cases[0].formula, cases[1].formula);
    Block joined = {.formula = apart};
    Block opened = {0};
    const Theorem *into_apart[2];
    const Theorem *into_block[2];
    for (size_t i = 0; i < 2; i++) {
        into_apart[i] = rule_connective(kernel, opposite(block_literal(apart, kind)),
                                        THEOREMS(pass(kernel, kind, opened, cases[i], same[i])));
        same[i].bodies = rule_connective(kernel, opposite(block_literal(block.body, kind)),
                                         THEOREMS(same[i].bodies));
        into_block[i] = pass(kernel, kind, cases[i], block, same[i]);
    }
    Crossing forward = {.bodies = rule_connective(kernel, block_literal(block.body, kind),
                                                  (Theorems){into_apart, 2})};
    const Theorem *onward = pass(kernel, kind, block, joined, forward);
    const Theorem *back =
        rule_connective(kernel, block_literal(apart, kind), (Theorems){into_block, 2});
    return prove_equivalent(kernel, block.formula, apart, kind == TERM_EXISTS ? onward : back,
                            kind == TERM_EXISTS ? back : onward);
}

/* Each change to a block copies its body. */
static bool pay_for_copy(Simplifier *simplifier, Block block)
{
    return budget_spend(simplifier->prover->budget, 4 + MIN(block.body->size, 20000) / 8);
}

static const Theorem *convert_tuples(Simplifier *simplifier, Block *block)
{
    const Theorem *conversion = NULL;
    Terms variables = block->variables;
    for (size_t i = 0; i < variables.count; i++) {
        if (type_is_spelled_out(simplifier, variables.items[i]->type) &&
            pay_for_copy(simplifier, *block)) {
            const Theorem *step = convert_tuple(simplifier, block, variables.items[i]);
            conversion = convert_both(simplifier->kernel, conversion, step);
        }
    }
    return conversion;
}

/* Removes each variable that has a point or, if none has, splits the block into cases that do. */
static const Theorem *convert_points(Simplifier *simplifier, Block block)
{
    Kernel *kernel = simplifier->kernel;
    const Theorem *conversion = NULL;
    Point point;
    while (block.variables.count > 0 && point_find(simplifier, block, &point) &&
           pay_for_copy(simplifier, block)) {
        const Theorem *step = convert_point(simplifier, &block, point);
        if (!step) {
            break;
        }
        conversion = convert_both(kernel, conversion, step);
    }
    if (conversion || block.variables.count == 0) {
        return conversion;
    }
    const Theorem *split = point_split(simplifier, block);
    conversion = convert_body(kernel, &block, split, block.variables);
    const Theorem *cases = conversion ? convert_cases(kernel, block) : NULL;
    return cases ? rule_transitive(kernel, conversion, cases) : NULL;
}

static const Theorem *convert_quantifier(Simplifier *simplifier, const Term *formula,
                                         Polarity polarity)
{
    Kernel *kernel = simplifier->kernel;
    Block block = block_open(kernel, formula);
    if (!block.body || !pay_for_copy(simplifier, block)) {
        return NULL;
    }
    const Theorem *spelled =
        simplifier->options.pointwise ? convert_tuples(simplifier, &block) : NULL;
    const Theorem *body = simplify(simplifier, block.body, polarity);
    if (simplifier->options.level == SIMPLIFY_NOTHING) {
        return convert_both(kernel, spelled, convert_body(kernel, &block, body, block.variables));
    }
    Terms used = variables_occurring(kernel, block.variables, converted(block.body, body));
    const Theorem *inside = convert_both(kernel, spelled, convert_body(kernel, &block, body, used));
    const Theorem *points = convert_points(simplifier, block);
    if (points) {
        const Theorem *rest = simplify(simplifier, converted(NULL, points), polarity);
        points = convert_both(kernel, points, rest);
    }
    return convert_both(kernel, inside, points);
}

const Theorem *convert_binder(Simplifier *simplifier, const Term *term, Polarity polarity)
{
    Kernel *kernel = simplifier->kernel;
    if (term->kind == TERM_FORALL || term->kind == TERM_EXISTS) {
        return convert_quantifier(simplifier, term, polarity);
    }
    if (term->kind == TERM_CHOICE) {
        return NULL; /* a Skolem term is a name, and must stay the same wherever it stands */
    }
    const Term *variable = term_fresh(kernel, term->name, term->bound);
    const Theorem *body =
        simplify(simplifier, term_open(kernel, term, TERMS(variable)), POLARITY_BOTH);
    return body ? rule_abstract(kernel, term, variable, body) : NULL;
}
