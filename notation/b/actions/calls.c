/* A call of an operation, as that operation's body. */
#include "machine/variables.h"
#include "notation/b/actions/actions.h"

typedef struct {
    Assembly *assembly;
    Substitution substitution;
} Renaming;

static const Term *rename_term(const Renaming *renaming, const Term *term)
{
    return term ? term_substitute(renaming->assembly->kernel, term, renaming->substitution) : NULL;
}

static Terms rename_terms(const Renaming *renaming, Terms terms)
{
    const Term **items = ARENA_NEW(renaming->assembly->arena, const Term *, terms.count);
    for (size_t i = 0; i < terms.count; i++) {
        items[i] = rename_term(renaming, terms.items[i]);
    }
    return (Terms){items, terms.count};
}

static const Action *rename_action(const Renaming *renaming, const Action *action)
{
    if (renaming->assembly->reading->failed) {
        return NULL;
    }
    g_autofree const Action **parts = g_new(const Action *, action->count);
    for (size_t i = 0; i < action->count; i++) {
        parts[i] = rename_action(renaming, action->parts[i]);
    }
    Action copy = *action;
    copy.parts = parts;
    copy.variables = rename_terms(renaming, action->variables);
    copy.values = rename_terms(renaming, action->values);
    copy.condition = rename_term(renaming, action->condition);
    copy.invariant = rename_term(renaming, action->invariant);
    copy.variant = rename_term(renaming, action->variant);
    return action_keep(renaming->assembly, copy);
}

/* Pushes the parts of `origin`, as the origins of the renamed terms. They count as actions, since
 * they multiply with the calls as those do. */
static void push_origins(const Renaming *renaming, const Origin *origin)
{
    Assembly *assembly = renaming->assembly;
    GArray *stack = assembly->reading->origins;
    for (size_t i = 0; i < origin->count && ++assembly->action_count <= B_MAX_ACTIONS; i++) {
        Origin part = origin->parts[i];
        part.term = rename_term(renaming, part.term);
        if (part.term && (part.count == 0 || part.term == origin->parts[i].term)) {
            g_array_append_val(stack, part);
        } else if (part.term) {
            size_t first = stack->len;
            push_origins(renaming, &origin->parts[i]);
            origins_gather(assembly->kernel, stack, first, part.term, part.place);
        }
    }
}

Routine routine_instantiate(Assembly *assembly, const Routine *routine, Terms from, Terms to)
{
    size_t most = from.count + routine->locals.count;
    const Term **variables = ARENA_NEW(assembly->arena, const Term *, most);
    const Term **values = ARENA_NEW(assembly->arena, const Term *, most);
    size_t count = 0;
    for (size_t i = 0; i < most; i++) {
        const Term *old = i < from.count ? from.items[i] : routine->locals.items[i - from.count];
        variables[count] = old;
        values[count] =
            i < from.count ? to.items[i] : routine_local(assembly, old->name, old->type);
        count += values[count] != old;
    }
    Renaming renaming = {assembly, {.variables = {variables, count}, .values = {values, count}}};
    push_origins(&renaming, &routine->origin);
    Routine copy = *routine;
    copy.precondition = rename_term(&renaming, routine->precondition);
    copy.body = rename_action(&renaming, routine->body);
    return copy;
}

static bool has_steps(const Action *action)
{
    bool found = action->kind == ACTION_SEQUENCE || action->kind == ACTION_LOOP;
    for (size_t i = 0; !found && i < action->count; i++) {
        found = has_steps(action->parts[i]);
    }
    return found;
}

/* Whether nothing depends on the values that the outputs start with, which are arbitrary. */
static bool settles_outputs(Assembly *assembly, const Routine *routine)
{
    Terms outputs = routine_outputs(assembly, routine);
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    g_ptr_array_add(terms, (void *)routine->precondition);
    action_list_terms(routine->body, terms);
    bool settles = true;
    for (guint i = 0; i < terms->len; i++) {
        settles &= !variables_occur(outputs, terms->pdata[i]);
    }
    for (size_t i = 0; i < outputs.count; i++) {
        settles &= action_always_sets(routine->body, outputs.items[i]);
    }
    return settles;
}

/* Whether the arguments and targets can simply take the places of the parameters. They cannot if
 * the body might change what an argument says before it is used. An implementation calculates its
 * arguments at the call, where they may overflow. */
static bool can_substitute(Assembly *assembly, const Instance *caller, const Offer *offer,
                           BNodes targets, Terms arguments)
{
    bool plain = offer->link && !has_steps(offer->routine->body) &&
                 settles_outputs(assembly, offer->routine);
    for (size_t i = 0; i < targets.count; i++) {
        plain &= targets.items[i]->kind == B_NAME;
    }
    for (size_t i = 0; caller->component->kind == B_IMPLEMENTATION && i < arguments.count; i++) {
        plain &= arguments.items[i]->count == 0;
    }
    return plain;
}

static const Action *inline_body(Assembly *assembly, const Routine *routine, Terms actuals,
                                 Place place)
{
    Terms formals = variables_union(assembly->kernel, routine_inputs(assembly, routine),
                                    routine_outputs(assembly, routine));
    Routine copy = routine_instantiate(assembly, routine, formals, actuals);
    if (copy.precondition && copy.precondition->kind == TERM_TRUE) {
        return copy.body;
    }
    return action_around(assembly, (Action){ACTION_REQUIRE, place, .condition = copy.precondition},
                         copy.body);
}

/* LET inputs BE inputs = arguments IN VAR outputs IN body ; targets := outputs END END */
static const Action *call_by_value(Assembly *assembly, const Routine *routine, const BNode *node,
                                   const Term *const *arguments)
{
    size_t count = routine->input_count + routine->output_count;
    const Term **locals = ARENA_NEW(assembly->arena, const Term *, count + 1);
    const Term **equations = ARENA_NEW(assembly->arena, const Term *, count);
    for (size_t i = 0; i < count; i++) {
        const Term *formal = routine->parameters[i]->term;
        locals[i] = routine_local(assembly, formal->name, formal->type);
        if (i < routine->input_count) {
            equations[i] = term_equation(assembly->kernel, locals[i], arguments[i]);
        }
    }
    Terms inputs = {locals, routine->input_count};
    Terms outputs = {locals + inputs.count, routine->output_count};
    const Action *action = inline_body(assembly, routine, (Terms){locals, count}, node->place);
    if (outputs.count > 0) {
        const Action *steps[] = {
            action,
            assignment_translate(assembly, node->place, b_operand(node, 0)->operands, outputs)};
        action = action_keep(assembly,
                             (Action){ACTION_SEQUENCE, node->place, .parts = steps, .count = 2});
        action = action_around(assembly, (Action){ACTION_LOCAL, node->place, .variables = outputs},
                               action);
    }
    if (inputs.count > 0) {
        const Term *given = term_join(assembly->kernel, TERM_AND, (Terms){equations, inputs.count});
        Action let = {ACTION_ANY, node->place, .variables = inputs, .condition = given};
        action = action_around(assembly, let, action);
    }
    return action;
}

const Action *call_translate(Assembly *assembly, const Instance *caller, const BNode *node)
{
    const Offer *offer = substitution_note(assembly, node);
    BNodes targets = b_operand(node, 0)->operands;
    BNodes arguments = b_operand(node, 1)->operands;
    size_t count = arguments.count + targets.count;
    const Term **actuals = ARENA_NEW(assembly->arena, const Term *, count);
    for (size_t i = 0; i < arguments.count; i++) {
        actuals[i] = b_translate(assembly->reading, arguments.items[i]);
    }
    if (assembly->reading->failed) {
        return NULL;
    }
    if (!can_substitute(assembly, caller, offer, targets, (Terms){actuals, arguments.count})) {
        return call_by_value(assembly, offer->routine, node, actuals);
    }
    for (size_t i = 0; i < targets.count; i++) {
        const BName *target = substitution_note(assembly, targets.items[i]);
        actuals[arguments.count + i] = target->value;
    }
    return inline_body(assembly, offer->routine, (Terms){actuals, count}, node->place);
}
