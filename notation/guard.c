/* A schema's declarations are conjuncts of its definition like any others, and Schema.declared
 * says which. Unfolding a call keeps the shape of the definition, so both walks here go down the
 * two side by side: `written` is the part of the definition that `formula` is an instance of. */
#include "notation/guard.h"

#include "machine/variables.h"

#include <string.h>

typedef struct {
    Kernel *kernel;
    const Specification *specification;
    GHashTable *known;        /* a call of a schema to the walk's result for it */
    GHashTable *known_tested; /* the same, for calls where `testing` holds */
    bool testing; /* under ¬ or ⇔, or left of ⇒, where dropping a declaration would not weaken */
    unsigned depth;   /* how many quantifiers have been opened */
    unsigned nesting; /* of the recursion */
    bool too_deep;
    Terms inputs;
    Terms sought; /* the variables whose declarations matter */
} Walk;

static const Schema *called_schema(const Walk *walk, const Term *formula)
{
    const Passage *passage = specification_passage_of(walk->specification, formula);
    return passage ? passage->schema : NULL;
}

typedef const Term *Step(Walk *walk, const Schema *schema, const Term *written,
                         const Term *formula);

/* Takes a step of the recursion, or gives NULL once anything has been too deep. */
static const Term *descend(Walk *walk, Step *step, const Schema *schema, const Term *written,
                           const Term *formula)
{
    walk->too_deep |= !formula || walk->nesting == TERM_MAX_DEPTH;
    if (walk->too_deep) {
        return NULL;
    }
    walk->nesting++;
    const Term *result = step(walk, schema, written, formula);
    walk->nesting--;
    return result;
}

static bool is_quantifier(const Term *formula)
{
    return formula->kind == TERM_FORALL || formula->kind == TERM_EXISTS;
}

/* A variable to open a quantifier with. It is named by its depth, where a fresh one would make
 * each visit to a shared schema a new call. */
static const Term *enter(Walk *walk, const Term *quantifier)
{
    int length = (int)strcspn(quantifier->name, "%");
    g_autofree char *name =
        g_strdup_printf("%.*s%%depth%u", length, quantifier->name, walk->depth++);
    return term_variable(walk->kernel, name, quantifier->bound);
}

static bool mentions_sought(const Walk *walk, const Term *call)
{
    for (size_t i = 0; i < call->count; i++) {
        if (terms_have(walk->sought, call->operands[i])) {
            return true;
        }
    }
    return false;
}

static bool declares_sought(const Walk *walk, const Schema *schema, const Term *written,
                            const Term *formula)
{
    return schema && formula->count > 0 && formula->operands[0]->kind == TERM_VARIABLE &&
           terms_have(walk->sought, formula->operands[0]) && terms_have(schema->declared, written);
}

/* Whether the call is S? or S!, which declares its components as x? : S would. */
static bool is_decorated(const Schema *schema, const Term *call, char stroke)
{
    for (size_t i = 0; i < schema->components.count; i++) {
        const Term *operand = call->operands[schema->generics.count + i];
        const char *stem = schema->components.items[i]->name;
        size_t length = strlen(stem);
        if (operand->kind != TERM_VARIABLE || strncmp(operand->name, stem, length) != 0 ||
            operand->name[length] != stroke || operand->name[length + 1] != '\0') {
            return false;
        }
    }
    return true;
}

/* Whether the call is of a state that the operation reads, but has no after-state for. */
static bool is_read_only(const Walk *walk, const Term *call)
{
    for (size_t i = 0; i < call->count; i++) {
        const Term *operand = call->operands[i];
        if (!terms_have(walk->inputs, operand) || g_str_has_suffix(operand->name, "?")) {
            return false;
        }
    }
    return true;
}

/* Both, either, or NULL for neither. It leaves out what plainly makes no difference. */
static const Term *connect(Walk *walk, TermKind kind, const Term *left, const Term *right)
{
    if (!left || !right || left == right) {
        return left ? left : right;
    }
    if (left->kind == TERM_TRUE || right->kind == TERM_TRUE) {
        return (left->kind == TERM_TRUE) == (kind == TERM_AND) ? right : left;
    }
    const Term *both = term_binary(walk->kernel, kind, left, right);
    walk->too_deep |= !both;
    return both;
}

/* What `formula` declares of the one variable sought, or NULL if it does not declare it. The two
 * sides of a disjunction may declare it in different sets, and then either will do. Under ¬, ⇒ or ⇔
 * a declaration need not hold, so it confines nothing. */
static const Term *declaration(Walk *walk, const Schema *schema, const Term *written,
                               const Term *formula)
{
    if (!(formula->variables & walk->sought.items[0]->variables)) {
        return NULL;
    }
    const Schema *called = called_schema(walk, formula);
    if (called && mentions_sought(walk, formula)) {
        const Term *result = g_hash_table_lookup(walk->known, formula);
        if (!result) {
            result = is_decorated(called, formula, '?') || is_read_only(walk, formula)
                         ? formula
                         : descend(walk, declaration, called, called->symbol->body,
                                   theory_unfold(walk->kernel, formula));
            result = result ? result : term_truth(walk->kernel, true);
            g_hash_table_insert(walk->known, (void *)formula, (void *)result);
        }
        return result;
    }
    if (is_quantifier(formula)) {
        const Term *variable = enter(walk, formula);
        const Term *result = descend(walk, declaration, schema, written->operands[0],
                                     term_open(walk->kernel, formula, TERMS(variable)));
        walk->depth--;
        return result && term_occurs(variable, result) ? NULL : result;
    }
    if (declares_sought(walk, schema, written, formula)) {
        return formula;
    }
    if (!term_is_connective(formula)) {
        /* A declaration of a whole type leaves no formula, so only a use shows it. */
        return term_occurs(walk->sought.items[0], formula) ? term_truth(walk->kernel, true) : NULL;
    }
    if (formula->kind != TERM_AND && formula->kind != TERM_OR) {
        return NULL;
    }
    const Term *left =
        descend(walk, declaration, schema, written->operands[0], formula->operands[0]);
    const Term *right =
        descend(walk, declaration, schema, written->operands[1], formula->operands[1]);
    return connect(walk, formula->kind, left, right);
}

static const Term *declared_inputs(Walk *walk, const Operation *operation)
{
    Terms conditions = {0};
    for (size_t i = 0; i < operation->inputs.count; i++) {
        g_hash_table_remove_all(walk->known);
        walk->sought = (Terms){&operation->inputs.items[i], 1};
        const Term *condition =
            descend(walk, declaration, NULL, operation->effect, operation->effect);
        if (condition && condition->kind != TERM_TRUE) {
            conditions = variables_union(walk->kernel, conditions, TERMS(condition));
        }
    }
    return term_join(walk->kernel, TERM_AND, conditions);
}

/* Makes `invariant`, and each schema that it conjoins, count as true. */
static void waive(Walk *walk, const Term *invariant)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, (void *)invariant);
    while (pending->len > 0) {
        const Term *formula = g_ptr_array_steal_index(pending, pending->len - 1);
        if (!formula) {
            walk->too_deep = true;
        } else if (formula->kind == TERM_AND) {
            g_ptr_array_add(pending, (void *)formula->operands[0]);
            g_ptr_array_add(pending, (void *)formula->operands[1]);
        } else if (called_schema(walk, formula) && mentions_sought(walk, formula) &&
                   g_hash_table_insert(walk->known, (void *)formula,
                                       (void *)term_truth(walk->kernel, true))) {
            g_hash_table_insert(walk->known_tested, (void *)formula,
                                (void *)term_truth(walk->kernel, true));
            g_ptr_array_add(pending, (void *)theory_unfold(walk->kernel, formula));
        }
    }
}

static Step weaken;

/* A schema that loses nothing keeps its name. */
static const Term *weaken_call(Walk *walk, const Schema *called, const Term *call)
{
    GHashTable *known = walk->testing ? walk->known_tested : walk->known;
    const Term *result = g_hash_table_lookup(known, call);
    if (!result) {
        const Term *body = theory_unfold(walk->kernel, call);
        result = !walk->testing && is_decorated(called, call, '!')
                     ? term_truth(walk->kernel, true)
                     : descend(walk, weaken, called, called->symbol->body, body);
        result = result == body ? call : result;
        g_hash_table_insert(known, (void *)call, (void *)result);
    }
    return result;
}

/* `formula` without what has been waived, and without the declarations of the variables sought. */
static const Term *weaken(Walk *walk, const Schema *schema, const Term *written,
                          const Term *formula)
{
    const Schema *called = called_schema(walk, formula);
    if (called) {
        return mentions_sought(walk, formula) ? weaken_call(walk, called, formula) : formula;
    }
    if (is_quantifier(formula)) {
        const Term *variable = enter(walk, formula);
        const Term *body = descend(walk, weaken, schema, written->operands[0],
                                   term_open(walk->kernel, formula, TERMS(variable)));
        walk->depth--;
        return term_bind(walk->kernel, formula->kind, TERMS(variable), body);
    }
    if (!term_is_connective(formula)) {
        return !walk->testing && declares_sought(walk, schema, written, formula)
                   ? term_truth(walk->kernel, true)
                   : formula;
    }
    const Term *operands[2] = {0};
    bool testing = walk->testing;
    for (size_t i = 0; i < formula->count; i++) {
        walk->testing = testing || formula->kind == TERM_NOT || formula->kind == TERM_IFF ||
                        (formula->kind == TERM_IMPLIES && i == 0);
        operands[i] = descend(walk, weaken, schema, written->operands[i], formula->operands[i]);
    }
    walk->testing = testing;
    if (formula->kind == TERM_AND && operands[0] && operands[1]) {
        return connect(walk, TERM_AND, operands[0], operands[1]);
    }
    return term_rebuild(walk->kernel, formula, (Terms){operands, formula->count});
}

/* In a generic schema, the bare type of a formal is the set that is given for it. */
static const Term *confined(Walk *walk, Terms generics, const Term *formula)
{
    Kernel *kernel = walk->kernel;
    Terms results = walk->sought;
    for (size_t i = results.count; formula && generics.count > 0 && i-- > 0;) {
        const Term *set = term_carrier(kernel, results.items[i]->type);
        for (size_t j = 0; j < generics.count; j++) {
            const Term *whole = term_carrier(kernel, generics.items[j]->type->parts[0]);
            set = term_replace(kernel, set, whole, generics.items[j]);
        }
        if (results.items[i]->type->generic) {
            const Term *within = term_binary(kernel, TERM_MEMBER, results.items[i], set);
            formula = connect(walk, TERM_AND, within, formula);
        }
    }
    return formula;
}

static const Term *guard(Walk *walk, const Operation *operation)
{
    Kernel *kernel = walk->kernel;
    Constraint state = operation->machine->state;
    Terms after = machine_after(kernel, state.variables);
    walk->sought = variables_union(kernel, after, operation->outputs);
    waive(walk, machine_rename(kernel, state.predicate, state.variables, after));
    const Term *weakened = descend(walk, weaken, NULL, operation->effect, operation->effect);
    return term_bind(kernel, TERM_EXISTS, walk->sought,
                     confined(walk, operation->generics, weakened));
}

typedef const Term *Calculation(Walk *walk, const Operation *operation);

static const Term *calculate(Kernel *kernel, const Specification *specification,
                             const Operation *operation, Calculation *calculation)
{
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) known_tested = g_hash_table_new(NULL, NULL);
    Walk walk = {kernel, specification, known, known_tested, .inputs = operation->inputs};
    const Term *result = calculation(&walk, operation);
    return walk.too_deep ? NULL : result;
}

bool guard_declare_inputs(Kernel *kernel, const Specification *specification,
                          const Operation *operation)
{
    if (!operation->declared_inputs && !operation->initialises) {
        ((Operation *)operation)->declared_inputs =
            calculate(kernel, specification, operation, declared_inputs);
    }
    return operation->declared_inputs || operation->initialises;
}

bool guard_calculate(Kernel *kernel, const Specification *specification, const Operation *operation)
{
    if (operation->guard || operation->initialises) {
        return true;
    }
    if (guard_declare_inputs(kernel, specification, operation)) {
        ((Operation *)operation)->guard = calculate(kernel, specification, operation, guard);
    }
    return operation->guard;
}
