/* Checked substitutions to actions. */
#include "machine/terms.h"
#include "notation/b/actions/actions.h"
#include "notation/b/operators.h"

#include <string.h>

static const Term **new_terms(Assembly *assembly, size_t count)
{
    return ARENA_NEW(assembly->arena, const Term *, count);
}

/* Gives a term that the text does not spell out a place, around the origins from `first` on. */
static const Term *locate(Assembly *assembly, size_t first, const Term *term, Place place)
{
    if (term && !assembly->reading->failed) {
        origins_gather(assembly->kernel, assembly->reading->origins, first, term, place);
    }
    return term;
}

static const Term *with_field(Assembly *assembly, const Term *record, const char *label,
                              const Term *value)
{
    if (!record) {
        return NULL;
    }
    const Type *type = record->type;
    const Term **fields = new_terms(assembly, type->count);
    for (size_t i = 0; i < type->count; i++) {
        bool changes = strcmp(type->fields[i], label) == 0;
        fields[i] = changes ? value : term_select(assembly->kernel, record, i);
    }
    return term_make(assembly->kernel, TERM_TUPLE, type, (Terms){fields, type->count});
}

/* f <+ {argument |-> value} */
static const Term *with_maplet(Kernel *kernel, const Term *function, const Term *argument,
                               const Term *value)
{
    const Term *maplet = term_make(kernel, TERM_TUPLE, NULL, TERMS(argument, value));
    const Term *change = term_make(kernel, TERM_DISPLAY, NULL, TERMS(maplet));
    return b_operator_apply(kernel, b_operator(B_OVERRIDE, false), TERMS(function, change));
}

const Action *assignment_translate(Assembly *assembly, Place place, BNodes targets, Terms values)
{
    BReading *reading = assembly->reading;
    const Term **variables = new_terms(assembly, targets.count);
    const Term **wholes = new_terms(assembly, targets.count);
    for (size_t i = 0; i < targets.count; i++) {
        const BNode *target = targets.items[i];
        wholes[i] = values.items[i];
        for (; target->kind != B_NAME; target = b_operand(target, 0)) {
            const Term *whole = b_translate(reading, b_operand(target, 0));
            wholes[i] = target->kind == B_SELECT
                            ? with_field(assembly, whole, target->text, wholes[i])
                            : with_maplet(assembly->kernel, whole,
                                          b_translate(reading, b_operand(target, 1)), wholes[i]);
        }
        variables[i] = ((const BName *)substitution_note(assembly, target))->value;
    }
    Action action = {ACTION_ASSIGN, place, .variables = {variables, targets.count},
                     .values = {wholes, targets.count}};
    return action_keep(assembly, action);
}

static const Action *translate_assignment(Assembly *assembly, const BNode *node)
{
    BNodes nodes = b_operand(node, 1)->operands;
    const Term **values = new_terms(assembly, nodes.count);
    for (size_t i = 0; i < nodes.count; i++) {
        values[i] = b_translate(assembly->reading, nodes.items[i]);
    }
    return assignment_translate(assembly, node->place, b_operand(node, 0)->operands,
                                (Terms){values, nodes.count});
}

/* x :: S and x : (P), as ANY v WHERE … THEN x := v END. */
static const Action *translate_becomes(Assembly *assembly, const BNode *node)
{
    Kernel *kernel = assembly->kernel;
    BNodes targets = b_operand(node, 0)->operands;
    BName **names = node->kind == B_DO_SUCH ? substitution_note(assembly, node) : NULL;
    const Term **values = new_terms(assembly, targets.count);
    const Term *tuple = NULL;
    for (size_t i = 0; i < targets.count; i++) {
        const Term *old = b_translate(assembly->reading, targets.items[i]);
        if (!old) {
            return NULL;
        }
        const char *hint = old->kind == TERM_VARIABLE ? b_plain_name(old->name) : "value";
        g_autofree char *name = g_strconcat("new_", hint, NULL);
        values[i] = routine_local(assembly, name, old->type);
        if (names) {
            names[2 * i]->value = old;
            names[2 * i + 1]->value = values[i];
        } else {
            tuple =
                i == 0 ? values[0] : term_make(kernel, TERM_TUPLE, NULL, TERMS(tuple, values[i]));
        }
    }
    size_t first = assembly->reading->origins->len;
    const Term *condition = b_translate(assembly->reading, b_operand(node, 1));
    if (!names) {
        condition = term_binary(kernel, TERM_MEMBER, tuple, condition);
        locate(assembly, first, condition, node->place);
    }
    Terms chosen = {values, targets.count};
    Action any = {ACTION_ANY, node->place, .variables = chosen, .condition = condition};
    return action_around(assembly, any,
                         assignment_translate(assembly, node->place, targets, chosen));
}

static const Action *translate_binder(Assembly *assembly, const Instance *instance,
                                      const BNode *node)
{
    BNodes names = b_operand(node, 0)->operands;
    const Term **variables = new_terms(assembly, names.count);
    for (size_t i = 0; i < names.count; i++) {
        BName *name = substitution_note(assembly, names.items[i]);
        variables[i] = routine_local(assembly, name->name, b_settle(assembly->reading, name));
        name->value = variables[i];
    }
    bool is_local = node->kind == B_DO_VAR;
    Action action = {
        is_local ? ACTION_LOCAL : ACTION_ANY,
        node->place,
        .variables = {variables, names.count},
        .condition = is_local ? NULL : b_translate(assembly->reading, b_operand(node, 1)),
    };
    const BNode *body = b_operand(node, node->operands.count - 1);
    return action_around(assembly, action, substitution_translate(assembly, instance, body));
}

/* The branches of IF, SELECT or CASE. */
typedef struct {
    size_t count;
    Place *places;
    const Term **conditions;
    const Action **bodies;
    const Action *otherwise; /* or NULL */
    Place otherwise_place;
    bool exclusive; /* no two conditions can hold together */
} Branches;

/* `seen` holds the values of the cases so far. */
static const Term *case_condition(Assembly *assembly, const Term *subject, const BNode *branch,
                                  GHashTable *seen, Branches *branches)
{
    BNodes labels = b_operand(branch, 0)->operands;
    const Term **equations = new_terms(assembly, labels.count);
    size_t first = assembly->reading->origins->len;
    for (size_t i = 0; i < labels.count; i++) {
        const Term *value = b_translate(assembly->reading, labels.items[i]);
        if (value && !g_hash_table_add(seen, (void *)value)) {
            b_error(assembly->reading, labels.items[i]->place, "this case is listed twice");
        }
        branches->exclusive &= value && term_is_literal(value);
        equations[i] = term_equation(assembly->kernel, subject, value);
    }
    const Term *condition = term_join(assembly->kernel, TERM_OR, (Terms){equations, labels.count});
    return locate(assembly, first, condition, labels.items[0]->place);
}

static Branches translate_branches(Assembly *assembly, const Instance *instance, const BNode *node)
{
    size_t most = node->operands.count;
    Branches branches = {
        .places = ARENA_NEW(assembly->arena, Place, most),
        .conditions = new_terms(assembly, most),
        .bodies = ARENA_NEW(assembly->arena, const Action *, most),
        .exclusive = node->kind == B_DO_CASE,
    };
    bool is_case = node->kind == B_DO_CASE;
    const Term *subject = is_case ? b_translate(assembly->reading, b_operand(node, 0)) : NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = is_case ? 1 : 0; i < most; i++) {
        const BNode *branch = b_operand(node, i);
        if (branch->kind == B_OTHERWISE) {
            branches.otherwise = substitution_translate(assembly, instance, b_operand(branch, 0));
            branches.otherwise_place = branch->place;
            continue;
        }
        branches.places[branches.count] = branch->place;
        branches.conditions[branches.count] =
            is_case ? case_condition(assembly, subject, branch, seen, &branches)
                    : b_translate(assembly->reading, b_operand(branch, 0));
        branches.bodies[branches.count++] =
            substitution_translate(assembly, instance, b_operand(branch, 1));
    }
    if (!branches.otherwise && node->kind != B_DO_SELECT) {
        branches.otherwise = action_skip(assembly, node->place);
        branches.otherwise_place = node->place;
    }
    return branches;
}

static const Action *first_that_holds(Assembly *assembly, const Branches *branches)
{
    const Action *rest = branches->otherwise;
    for (size_t i = branches->count; i-- > 0;) {
        const Action *parts[] = {branches->bodies[i], rest};
        rest = action_keep(assembly, (Action){ACTION_IF, branches->places[i],
                                              .condition = branches->conditions[i], .parts = parts,
                                              .count = 2});
    }
    return rest;
}

static const Action *any_that_holds(Assembly *assembly, const Branches *branches, Place place)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    const Term **denials = new_terms(assembly, branches->count);
    for (size_t i = 0; i < branches->count; i++) {
        Action guard = {ACTION_ANY, branches->places[i], .condition = branches->conditions[i]};
        g_ptr_array_add(parts, (void *)action_around(assembly, guard, branches->bodies[i]));
        denials[i] = term_unary(assembly->kernel, TERM_NOT, branches->conditions[i]);
    }
    if (branches->otherwise) {
        const Term *none = term_join(assembly->kernel, TERM_AND, (Terms){denials, branches->count});
        Action guard = {ACTION_ANY, branches->otherwise_place, .condition = none};
        g_ptr_array_add(parts, (void *)action_around(assembly, guard, branches->otherwise));
    }
    return action_join(assembly, ACTION_CHOICE, place, parts);
}

static const Action *translate_branching(Assembly *assembly, const Instance *instance,
                                         const BNode *node)
{
    Branches branches = translate_branches(assembly, instance, node);
    return node->kind == B_DO_IF || branches.exclusive
               ? first_that_holds(assembly, &branches)
               : any_that_holds(assembly, &branches, node->place);
}

static const Action *translate_parts(Assembly *assembly, const Instance *instance,
                                     const BNode *node, ActionKind kind)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (size_t i = 0; i < node->operands.count; i++) {
        g_ptr_array_add(parts,
                        (void *)substitution_translate(assembly, instance, b_operand(node, i)));
    }
    if (kind == ACTION_PARALLEL && !assembly->reading->failed) {
        flow_check_parallel(assembly, instance, parts);
    }
    return action_join(assembly, kind, node->place, parts);
}

/* PRE, ASSERT and WHILE. */
static const Action *translate_conditioned(Assembly *assembly, const Instance *instance,
                                           const BNode *node)
{
    BReading *reading = assembly->reading;
    Action action = {ACTION_REQUIRE, node->place,
                     .condition = b_translate(reading, b_operand(node, 0))};
    const Action *body = substitution_translate(assembly, instance, b_operand(node, 1));
    if (node->kind == B_DO_WHILE) {
        action.kind = ACTION_LOOP;
        action.invariant = b_translate(reading, b_operand(node, 2));
        action.variant = b_translate(reading, b_operand(node, 3));
    }
    return action_around(assembly, action, body);
}

static const Action *translate_bare(Assembly *assembly, const Instance *instance, const BNode *node)
{
    switch (assembly->reading->failed ? B_ERROR : node->kind) {
    case B_DO_SKIP:
        return action_skip(assembly, node->place);
    case B_DO_ASSIGN:
        return translate_assignment(assembly, node);
    case B_DO_ELEMENT:
    case B_DO_SUCH:
        return translate_becomes(assembly, node);
    case B_DO_CALL:
        return call_translate(assembly, instance, node);
    case B_DO_SEQUENCE:
        return translate_parts(assembly, instance, node, ACTION_SEQUENCE);
    case B_DO_PARALLEL:
        return translate_parts(assembly, instance, node, ACTION_PARALLEL);
    case B_DO_CHOICE:
        return translate_parts(assembly, instance, node, ACTION_CHOICE);
    case B_DO_PRE:
    case B_DO_ASSERT:
    case B_DO_WHILE:
        return translate_conditioned(assembly, instance, node);
    case B_DO_IF:
    case B_DO_SELECT:
    case B_DO_CASE:
        return translate_branching(assembly, instance, node);
    case B_DO_ANY:
    case B_DO_LET:
    case B_DO_VAR:
        return translate_binder(assembly, instance, node);
    default:
        return NULL;
    }
}

const Action *substitution_translate(Assembly *assembly, const Instance *instance,
                                     const BNode *node)
{
    return action_with_tags(assembly, translate_bare(assembly, instance, node), node->tags);
}
