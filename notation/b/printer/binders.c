/* Quantifiers, comprehensions and their kin, as syntax trees. B wants a conjunct that types each
 * bound variable, so one is added where the term has none. */
#include "machine/terms.h"
#include "notation/b/operators.h"
#include "notation/b/printer/private.h"
#include "notation/toolkit.h"

#include <string.h>

/* Some variables, in scope until `leave`, and the conditions on them. */
typedef struct {
    Terms variables;
    Terms conditions;
} Scope;

/* The hint as an identifier of B that means nothing yet. */
static const char *new_name(Phrasing *phrasing, const char *hint)
{
    g_autofree char *stem = g_strndup(hint, strcspn(hint, "%'$"));
    g_strcanon(stem, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
    g_autoptr(GString) name = g_string_new(g_ascii_isalpha(*stem) ? stem : "x");
    size_t length = name->len;
    for (unsigned number = 1; phrase_is_taken(phrasing, name->str); number++) {
        g_string_append_printf(g_string_truncate(name, length), "_%u", number);
    }
    return kernel_name(phrasing->kernel, name->str);
}

static const Term *enter_one(Phrasing *phrasing, Scope *scope, const char *hint, const Type *type)
{
    const Term *variable = term_variable(phrasing->kernel, new_name(phrasing, hint), type);
    g_hash_table_add(phrasing->taken, (char *)variable->name);
    ARENA_APPEND(&phrasing->arena, const Term *, scope->variables.items, scope->variables.count,
                 variable);
    return variable;
}

/* The body under the leading binders of the term's kind, which are those of an empty scope. */
static const Term *enter(Phrasing *phrasing, Scope *scope, const Term *term)
{
    for (const Term *binder = term; binder->kind == term->kind; binder = binder->operands[0]) {
        enter_one(phrasing, scope, binder->name, binder->bound);
    }
    return term_open(phrasing->kernel, term, scope->variables);
}

static void leave(Phrasing *phrasing, const Scope *scope)
{
    for (size_t i = 0; i < scope->variables.count; i++) {
        g_hash_table_remove(phrasing->taken, scope->variables.items[i]->name);
    }
}

/* Takes the variables of a pattern such as x |-> y out of `untyped`. */
static void note_typed(const Term *pattern, GHashTable *untyped, unsigned depth)
{
    enum { MAX_PATTERN_DEPTH = 8 };
    g_hash_table_remove(untyped, pattern);
    for (size_t i = 0;
         pattern->kind == TERM_TUPLE && depth < MAX_PATTERN_DEPTH && i < pattern->count; i++) {
        note_typed(pattern->operands[i], untyped, depth + 1);
    }
}

/* Whether the condition is x : S, x <: S, x <<: S or x = e, where the right side has a type. */
static bool is_typing(Phrasing *phrasing, const Term *condition, GHashTable *untyped)
{
    const BOperator *row = b_operator_of(condition);
    if (!row || (row->kind != B_MEMBER && row->kind != B_SUBSET && row->kind != B_PROPER_SUBSET &&
                 row->kind != B_EQUAL)) {
        return false;
    }
    const Term *right = condition->operands[1];
    Terms used = term_variables(phrasing->kernel, TERMS(right));
    for (size_t i = 0; i < used.count; i++) {
        if (g_hash_table_contains(untyped, used.items[i])) {
            return false;
        }
    }
    return right->kind != TERM_DISPLAY || right->count > 0;
}

static BNode *phrase_conditions(Phrasing *phrasing, const Scope *scope)
{
    g_autoptr(GHashTable) untyped = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < scope->variables.count; i++) {
        g_hash_table_add(untyped, (Term *)scope->variables.items[i]);
    }
    for (size_t i = 0; i < scope->conditions.count && g_hash_table_size(untyped) > 0; i++) {
        const Term *condition = scope->conditions.items[i];
        if (condition->kind == TERM_FINITE || is_typing(phrasing, condition, untyped)) {
            note_typed(condition->operands[0], untyped, 0);
        }
    }
    BNode *all = phrase_leaf(phrasing, B_AND, NULL);
    for (size_t i = 0; i < scope->variables.count; i++) {
        const Term *variable = scope->variables.items[i];
        if (g_hash_table_contains(untyped, variable)) {
            b_node_add(&phrasing->arena, all,
                       phrase_node(phrasing, B_MEMBER,
                                   phrase_leaf(phrasing, B_NAME, variable->name),
                                   phrase_type(phrasing, variable->type)));
        }
    }
    for (size_t i = 0; i < scope->conditions.count; i++) {
        if (scope->conditions.items[i]->kind != TERM_TRUE) {
            b_node_add(&phrasing->arena, all, phrase_term(phrasing, scope->conditions.items[i]));
        }
    }
    return all->operands.count == 1 ? b_operand(all, 0) : all;
}

static BNode *phrase_names(Phrasing *phrasing, const Scope *scope)
{
    BNode *names = phrase_leaf(phrasing, B_LIST, NULL);
    for (size_t i = 0; i < scope->variables.count; i++) {
        b_node_add(&phrasing->arena, names,
                   phrase_leaf(phrasing, B_NAME, scope->variables.items[i]->name));
    }
    return names;
}

/* Leaves the scope. `value` is the third operand, or the conclusion of B_FORALL, or NULL. */
static BNode *finish(Phrasing *phrasing, BKind kind, const Scope *scope, const Term *value)
{
    BNode *conditions = phrase_conditions(phrasing, scope);
    BNode *last = value ? phrase_term(phrasing, value) : NULL;
    leave(phrasing, scope);
    if (kind == B_FORALL) {
        conditions = phrase_node(phrasing, B_IMPLIES, conditions, g_steal_pointer(&last));
    }
    BNode *node = phrase_node(phrasing, kind, phrase_names(phrasing, scope), conditions);
    return last ? b_node_add(&phrasing->arena, node, last) : node;
}

/* A quantifier, or a set of the values of its one variable. */
static BNode *phrase_binder(Phrasing *phrasing, BKind kind, const Term *term)
{
    Scope scope = {0};
    const Term *body = enter(phrasing, &scope, term);
    if (!body) {
        leave(phrasing, &scope);
        return phrase_term(phrasing, NULL);
    }
    if (kind != B_FORALL) {
        phrase_flatten(phrasing, body, TERM_AND, &scope.conditions);
        return finish(phrasing, kind, &scope, NULL);
    }
    if (body->kind == TERM_IMPLIES) {
        phrase_flatten(phrasing, body->operands[0], TERM_AND, &scope.conditions);
        body = body->operands[1];
    }
    return finish(phrasing, kind, &scope, body);
}

BNode *phrase_quantifier(Phrasing *phrasing, const Term *term)
{
    return phrase_binder(phrasing, term->kind == TERM_FORALL ? B_FORALL : B_EXISTS, term);
}

/* For { z | ∃ x • P ∧ z = e }, enters the scope of x and P, and gives e. Otherwise NULL. */
static const Term *enter_image(Phrasing *phrasing, Scope *scope, const Term *set)
{
    if (set->kind != TERM_COMPREHENSION || set->operands[0]->kind != TERM_EXISTS) {
        return NULL;
    }
    const Term *member = term_fresh(phrasing->kernel, "z", set->bound);
    const Term *exists = term_open(phrasing->kernel, set, TERMS(member));
    const Term *body = exists ? enter(phrasing, scope, exists) : NULL;
    if (body) {
        phrase_flatten(phrasing, body, TERM_AND, &scope->conditions);
        const Term *last = scope->conditions.items[--scope->conditions.count];
        bool fits = last->kind == TERM_EQUAL && last->operands[0] == member &&
                    !term_occurs(member, last->operands[1]);
        for (size_t i = 0; fits && i < scope->conditions.count; i++) {
            fits = !term_occurs(member, scope->conditions.items[i]);
        }
        if (fits) {
            return last->operands[1];
        }
    }
    leave(phrasing, scope);
    *scope = (Scope){0};
    return NULL;
}

/* Whether `term` is the variables in order, as pairs that nest to the left. */
static bool is_characteristic(const Scope *scope, const Term *term)
{
    for (size_t i = scope->variables.count - 1; i > 0; i--) {
        if (!term_is_pair(term) || term->operands[1] != scope->variables.items[i]) {
            return false;
        }
        term = term->operands[0];
    }
    return term == scope->variables.items[0];
}

static bool is_maplet(const Scope *scope, const Term *member)
{
    return term_is_pair(member) && is_characteristic(scope, member->operands[0]);
}

BNode *phrase_comprehension(Phrasing *phrasing, const Term *set)
{
    Scope scope = {0};
    const Term *member = enter_image(phrasing, &scope, set);
    if (!member) {
        return phrase_binder(phrasing, B_COMPREHENSION, set);
    }
    if (is_characteristic(&scope, member)) {
        return finish(phrasing, B_COMPREHENSION, &scope, NULL);
    }
    if (is_maplet(&scope, member)) {
        return finish(phrasing, B_LAMBDA, &scope, member->operands[1]);
    }
    return finish(phrasing, B_QUANTIFIED_UNION, &scope,
                  term_unary(phrasing->kernel, TERM_DISPLAY, member));
}

/* The sum or product of the values of a function. */
static BNode *phrase_total(Phrasing *phrasing, BKind kind, const Term *function)
{
    Scope scope = {0};
    const Term *member = enter_image(phrasing, &scope, function);
    if (member && is_maplet(&scope, member)) {
        return finish(phrasing, kind, &scope, member->operands[1]);
    }
    leave(phrasing, &scope);
    scope = (Scope){0};
    Kernel *kernel = phrasing->kernel;
    const Term *pair = enter_one(phrasing, &scope, "pair", function->type->parts[0]);
    const Term *condition = term_binary(kernel, TERM_MEMBER, pair, function);
    scope.conditions = (Terms){&condition, condition ? 1 : 0};
    return finish(phrasing, kind, &scope, term_select(kernel, pair, 1));
}

BNode *phrase_aggregate(Phrasing *phrasing, const Term *call)
{
    if (call->count != 1) {
        return NULL;
    }
    bool is_sum = strcmp(call->symbol->name, TOOLKIT_PREFIX "sum") == 0;
    if (is_sum || strcmp(call->symbol->name, TOOLKIT_PREFIX "product") == 0) {
        return phrase_total(phrasing, is_sum ? B_SIGMA : B_PI, call->operands[0]);
    }
    const BOperator *row = b_operator_of(call);
    if (!row || (row->kind != B_GENERAL_UNION && row->kind != B_GENERAL_INTERSECTION)) {
        return NULL;
    }
    Scope scope = {0};
    const Term *member = enter_image(phrasing, &scope, call->operands[0]);
    BKind kind = row->kind == B_GENERAL_UNION ? B_QUANTIFIED_UNION : B_QUANTIFIED_INTERSECTION;
    return member ? finish(phrasing, kind, &scope, member) : NULL;
}
