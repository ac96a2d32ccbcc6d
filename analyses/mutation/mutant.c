#include "analyses/mutant.h"

#include "analyses/mutation/changes.h"
#include "analyses/subject.h"
#include "machine/variables.h"

/* A term of the text, with the way back up to the predicate that it is part of. */
typedef struct Spot Spot;
struct Spot {
    const Spot *outer; /* or NULL */
    size_t index;      /* among the operands of the outer term, unless that is a binder */
    Terms bound;       /* the variables that the outer term binds */
    const Term *term;
    const Origin *origin; /* NULL where the notation keeps no places */
};

typedef struct {
    Mutant mutant;         /* its effect is as yet the changed predicate alone */
    const Symbol *changed; /* the schema whose predicate that is, or NULL for the effect itself */

    /* Of a body: the action that has the term, which is its condition or the value at `index`. */
    const Action *action;
    size_t index;
} Edit;

typedef struct {
    Kernel *kernel;
    const Specification *specification;
    const Operation *operation;
    Terms results;
    GHashTable *invariants; /* the symbols that the state's invariant reaches */
    GArray *edits;

    /* Of the predicate that is being walked. */
    const Passage *passage; /* or NULL */
    const Action *action;   /* or NULL; with `index`, as in an Edit */
    size_t index;
    Terms names;            /* its variables and constants */
    GHashTable *predicates; /* it, and what it has been changed to */
} Walk;

/* Whether it is the a = b of a ≠ b, or the like for ∉. */
static bool is_struck_through(const Spot *spot)
{
    return spot->outer && spot->outer->term->kind == TERM_NOT &&
           (spot->term->kind == TERM_EQUAL || spot->term->kind == TERM_MEMBER);
}

/* Whether the user wrote this very term, as a predicate, an application or a declaration. */
static bool is_written(const Spot *spot)
{
    return (!spot->origin || spot->origin->term == spot->term) && !is_struck_through(spot);
}

/* Whether it is the ∃ x • P ∧ z = e that { x | P • e } says of its member z. */
static bool describes_member(const Spot *spot)
{
    return spot->outer && spot->outer->term->kind == TERM_COMPREHENSION &&
           spot->term->kind == TERM_EXISTS && !is_written(spot);
}

static bool is_schema(const Walk *walk, const Term *term)
{
    return specification_passage_of(walk->specification, term);
}

/* Whether it is a declaration of the schema's, or a state's invariant. */
static bool is_fixed(const Walk *walk, const Term *term)
{
    return (is_schema(walk, term) && g_hash_table_contains(walk->invariants, term->symbol)) ||
           (walk->passage && terms_have(walk->passage->schema->declared, term));
}

/* Whether it is the x ∈ S of a binder's x : S, which comes before any other condition. */
static bool declares_bound(const Spot *spot)
{
    const Term *term = spot->term;
    const Spot *top = spot;
    while (top->bound.count == 0 && top->outer &&
           (top->outer->term->kind == TERM_AND ||
            (top->outer->term->kind == TERM_IMPLIES && top->index == 0))) {
        top = top->outer;
    }
    if (term->kind != TERM_MEMBER || !terms_have(top->bound, term->operands[0])) {
        return false;
    }
    for (; spot != top; spot = spot->outer) {
        if (spot->index > 0 && term_occurs(term->operands[0], spot->outer->term->operands[0])) {
            return false;
        }
    }
    return true;
}

/* The whole predicate, with `term` at `spot`. */
static const Term *plug(Kernel *kernel, const Spot *spot, const Term *term)
{
    for (; spot->outer && term; spot = spot->outer) {
        const Term *outer = spot->outer->term;
        if (term_is_binder(outer)) {
            term = term_bind(kernel, outer->kind, spot->bound, term);
        } else {
            g_autofree const Term **operands =
                g_memdup2(outer->operands, outer->count * sizeof *operands);
            operands[spot->index] = term;
            term = term_rebuild(kernel, outer, (Terms){operands, outer->count});
        }
    }
    return term;
}

static const char *excerpt(const Walk *walk, const Term *term)
{
    return is_schema(walk, term) ? term->symbol->name : change_excerpt(walk->kernel, term);
}

/* A name is shown with the operator that it is given to, since it may occur often on its line. */
static const Term *surroundings(const Spot *spot)
{
    spot = spot->outer && spot->term->count == 0 ? spot->outer : spot;
    while (spot->outer && !is_written(spot) && !term_is_formula(spot->term)) {
        spot = spot->outer;
    }
    return spot->outer && is_struck_through(spot) ? spot->outer->term : spot->term;
}

static void record(Walk *walk, const Spot *spot, const GArray *changes)
{
    for (guint i = 0; i < changes->len; i++) {
        Change change = g_array_index(changes, Change, i);
        const Term *predicate = plug(walk->kernel, spot, change.term);
        if (predicate && g_hash_table_add(walk->predicates, (void *)predicate)) {
            Edit edit = {
                .mutant.place = walk->action   ? walk->action->place
                                : spot->origin ? spot->origin->place
                                               : walk->operation->place,
                .mutant.change = change.text,
                .mutant.within = excerpt(walk, surroundings(spot)),
                .mutant.effect = predicate,
                .changed = walk->passage ? walk->passage->schema->symbol : NULL,
                .action = walk->action,
                .index = walk->index,
            };
            g_array_append_val(walk->edits, edit);
        }
    }
}

/* What may be mistaken for the name at `spot`, the innermost first. A result is mistaken only for
 * another: a program cannot read what it has yet to compute. */
static Terms rivals_of(const Walk *walk, const Spot *spot)
{
    Kernel *kernel = walk->kernel;
    if (terms_have(walk->results, spot->term)) {
        return terms_among(kernel, walk->names, walk->results);
    }
    Terms rivals = {0};
    for (; spot; spot = spot->outer) {
        rivals = describes_member(spot) ? rivals : variables_union(kernel, rivals, spot->bound);
    }
    return variables_union(kernel, rivals, terms_without(kernel, walk->names, walk->results));
}

static void drop(const Walk *walk, const Spot *spot, GArray *changes)
{
    TermKind junction = spot->outer ? spot->outer->term->kind : TERM_AND;
    bool is_conjunct = junction == TERM_AND && !is_schema(walk, spot->term);
    if ((is_conjunct || junction == TERM_OR) && spot->term->kind != junction) {
        changes_add(walk->kernel, changes, term_truth(walk->kernel, is_conjunct), "drop the %s",
                    is_conjunct ? "conjunct" : "case");
    }
}

/* ∀ x • D ⇒ P becomes ∃ x • D ∧ P, and the reverse, where P is the last conjunct. */
static void change_quantifier(Kernel *kernel, const Spot *body, GArray *changes)
{
    const Term *term = body->term;
    bool is_b = notation_of(kernel) == NOTATION_B;
    if (body->outer->term->kind == TERM_FORALL) {
        term = term->kind == TERM_IMPLIES ? term_join(kernel, TERM_AND, term_operands(term)) : term;
        changes_add(kernel, changes, term_bind(kernel, TERM_EXISTS, body->bound, term), "%s",
                    is_b ? "! to #" : "∀ to ∃");
        return;
    }
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    for (; term->kind == TERM_AND; term = term->operands[1]) {
        g_ptr_array_add(conditions, (void *)term->operands[0]);
    }
    if (conditions->len > 0) {
        Terms all = terms_view(conditions);
        term = term_binary(kernel, TERM_IMPLIES, term_join(kernel, TERM_AND, all), term);
        changes_add(kernel, changes, term_bind(kernel, TERM_FORALL, body->bound, term), "%s",
                    is_b ? "# to !" : "∃ to ∀");
    }
}

static Spot inside(const Spot *spot, size_t index, Terms bound, const Term *term)
{
    return (Spot){spot, index, bound, term, spot->origin ? origin_of(spot->origin, term) : NULL};
}

static void visit(Walk *walk, const Spot *spot);

static void visit_binder(Walk *walk, const Spot *spot)
{
    Kernel *kernel = walk->kernel;
    const Term *binder = spot->term;
    const Term *fresh = term_fresh(kernel, binder->name, binder->bound);
    Terms bound = spot->origin ? origin_variables(kernel, spot->origin, binder) : TERMS(fresh);
    const Term *opened = term_open(kernel, binder, bound);
    if (!opened) {
        return;
    }
    Spot body = inside(spot, 0, bound, opened);
    if (term_is_formula(binder) && is_written(spot)) {
        g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
        change_quantifier(kernel, &body, changes);
        record(walk, spot, changes);
    }
    visit(walk, &body);
}

/* The numbers in ⟨a, b⟩ and ⟦a, b⟧ are not in the text, and nor is the member of { x | P • e }. */
static bool is_implicit(const Spot *spot)
{
    const Spot *outer = spot->outer;
    if (spot->term->kind == TERM_VARIABLE) {
        while (outer && !terms_have(outer->bound, spot->term)) {
            outer = outer->outer;
        }
        return outer && describes_member(outer);
    }
    const Spot *pair = spot->term->kind == TERM_TUPLE ? spot : outer;
    bool is_displayed = pair && pair->term->kind == TERM_TUPLE && pair->outer &&
                        pair->outer->term->kind == TERM_DISPLAY;
    return is_displayed && !is_written(pair) && pair->term->operands[0]->kind == TERM_NUMBER &&
           (spot == pair || spot->index == 0);
}

/* In B only a string is a constructor applied, and its numeral is not in the text. */
static bool is_string(const Term *term)
{
    return term->kind == TERM_APPLY && term_is_constructor(term->operands[0]);
}

static void visit(Walk *walk, const Spot *spot)
{
    Kernel *kernel = walk->kernel;
    const Term *term = spot->term;
    if (is_fixed(walk, term) || kernel_exhausted(kernel) || (walk->action && is_string(term))) {
        return;
    }
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    bool is_declaration = declares_bound(spot);
    if (term_is_formula(term) ? is_written(spot) && !is_declaration : !is_implicit(spot)) {
        changes_of_operator(kernel, term, changes);
        changes_of_value(kernel, term, changes);
        if (term_is_formula(term)) {
            drop(walk, spot, changes);
        } else if (term->kind == TERM_VARIABLE || terms_have(walk->names, term)) {
            changes_of_name(kernel, term, rivals_of(walk, spot), changes);
        }
    }
    record(walk, spot, changes);
    if (term_is_binder(term)) {
        visit_binder(walk, spot);
        return;
    }
    for (size_t i = is_declaration; !is_schema(walk, term) && i < term->count; i++) {
        Spot operand = inside(spot, i, (Terms){0}, term->operands[i]);
        visit(walk, &operand);
    }
}

/* `variables`, and the user's constants that `predicate` depends on. */
static Terms names_in(Kernel *kernel, const Term *predicate, Terms variables)
{
    return variables_union(kernel, variables,
                           reach_constants(kernel, theory_reach(kernel, TERMS(predicate))));
}

static void visit_predicate(Walk *walk, const Passage *passage)
{
    Kernel *kernel = walk->kernel;
    const Term *predicate = passage ? passage->terms.items[0] : walk->operation->effect;
    Terms variables =
        passage ? passage->schema->components : term_variables(kernel, TERMS(predicate));
    g_autoptr(GHashTable) predicates = g_hash_table_new(NULL, NULL);
    g_hash_table_add(predicates, (void *)predicate);
    walk->passage = passage;
    walk->names = names_in(kernel, predicate, variables);
    walk->predicates = predicates;
    Spot top = {.term = predicate,
                .origin = passage ? origin_of(&passage->origin, predicate) : NULL};
    visit(walk, &top);
}

static GHashTable *symbols_reached(Kernel *kernel, const Term *term)
{
    GHashTable *symbols = g_hash_table_new(NULL, NULL);
    Reach reach = theory_reach(kernel, TERMS(term));
    for (size_t i = 0; i < reach.symbol_count; i++) {
        g_hash_table_add(symbols, (void *)reach.symbols[i]);
    }
    return symbols;
}

/* An effect that names no schema of its own is itself the text. */
static void visit_operation(Walk *walk)
{
    g_autoptr(GHashTable) reached = symbols_reached(walk->kernel, walk->operation->effect);
    bool has_schema = false;
    for (size_t i = 0; i < specification_passage_count(walk->specification); i++) {
        const Passage *passage = specification_passage(walk->specification, i);
        const Symbol *symbol = passage->schema ? passage->schema->symbol : NULL;
        if (g_hash_table_contains(reached, symbol) &&
            !g_hash_table_contains(walk->invariants, symbol)) {
            visit_predicate(walk, passage);
            has_schema = true;
        }
    }
    if (!has_schema) {
        visit_predicate(walk, NULL);
    }
}

/* Bodies. */

static void visit_action_term(Walk *walk, const Action *action, size_t index, const Term *term)
{
    g_autoptr(GHashTable) predicates = g_hash_table_new(NULL, NULL);
    g_hash_table_add(predicates, (void *)term);
    walk->action = action;
    walk->index = index;
    walk->predicates = predicates;
    Spot top = {.term = term, .origin = subject_origin(walk->specification, walk->operation, term)};
    visit(walk, &top);
    const Term *variable = action->kind == ACTION_ASSIGN ? action->variables.items[index] : NULL;
    if (variable && terms_have(walk->operation->machine->state.variables, variable)) {
        g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
        changes_add(walk->kernel, changes, variable, "drop the assignment to %s", variable->name);
        record(walk, &top, changes);
    }
}

/* What a PRE or an ASSERT demands is no part of what the operation does. */
static void visit_action(Walk *walk, const Action *action)
{
    Terms outer = walk->names;
    if (action->kind == ACTION_ANY) {
        walk->names = variables_union(walk->kernel, action->variables, outer);
    }
    if (action->kind == ACTION_IF || action->kind == ACTION_ANY) {
        visit_action_term(walk, action, 0, action->condition);
    }
    for (size_t i = 0; action->kind == ACTION_ASSIGN && i < action->values.count; i++) {
        visit_action_term(walk, action, i, action->values.items[i]);
    }
    for (size_t i = 0; i < action->count; i++) {
        visit_action(walk, action->parts[i]);
    }
    walk->names = outer;
}

static const Action *edited_action(Kernel *kernel, const Edit *edit, const Action *action)
{
    Action *copy = kernel_copy(kernel, action, 1, sizeof *action);
    const Action **parts = kernel_allocate(kernel, action->count, sizeof *parts);
    for (size_t i = 0; i < action->count; i++) {
        parts[i] = edited_action(kernel, edit, action->parts[i]);
    }
    copy->parts = parts;
    if (action == edit->action && action->kind == ACTION_ASSIGN) {
        const Term **values =
            kernel_copy(kernel, action->values.items, action->values.count, sizeof *values);
        values[edit->index] = edit->mutant.effect;
        copy->values.items = values;
    } else if (action == edit->action) {
        copy->condition = edit->mutant.effect;
    }
    return copy;
}

/* Editing. */

/* What `call` would mean if its symbol stood for `body`. */
static const Term *instance_of(Kernel *kernel, const Term *call, const Term *body, Terms operands)
{
    Substitution substitution = {.variables = call->symbol->parameters, .values = operands};
    type_match(kernel, call->symbol->type, call->type, &substitution.types);
    for (size_t i = 0; i < call->count; i++) {
        type_match(kernel, substitution.variables.items[i]->type, call->operands[i]->type,
                   &substitution.types);
    }
    return term_substitute(kernel, body, substitution);
}

/* `term` after the edit. Only the definitions that lead to the changed schema are unfolded. */
static const Term *edited(Kernel *kernel, const Edit *edit, const Term *term, GHashTable *done)
{
    const Term *result = g_hash_table_lookup(done, term);
    if (result || !term) {
        return result;
    }
    if (term_is_binder(term)) {
        const Term *variable = term_fresh(kernel, term->name, term->bound);
        const Term *body = edited(kernel, edit, term_open(kernel, term, TERMS(variable)), done);
        result = term_bind(kernel, term->kind, TERMS(variable), body);
    } else {
        g_autofree const Term **items = g_new(const Term *, term->count);
        for (size_t i = 0; i < term->count; i++) {
            items[i] = edited(kernel, edit, term->operands[i], done);
        }
        Terms operands = {items, term->count};
        const Symbol *symbol = term->kind == TERM_CALL ? term->symbol : NULL;
        bool may_lead = symbol && symbol->body && symbol->id >= edit->changed->id;
        const Term *body = !may_lead                 ? NULL
                           : symbol == edit->changed ? edit->mutant.effect
                                                     : edited(kernel, edit, symbol->body, done);
        result = may_lead && body != symbol->body ? instance_of(kernel, term, body, operands)
                 : term->count > 0                ? term_rebuild(kernel, term, operands)
                                                  : term;
    }
    g_hash_table_insert(done, (void *)term, (void *)result);
    return result;
}

static Mutants sample(const Walk *walk, size_t limit)
{
    size_t possible = walk->edits->len;
    size_t wanted = MIN(possible, limit);
    Mutant *items = kernel_allocate(walk->kernel, wanted, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < wanted; i++) {
        const Edit *edit = &g_array_index(walk->edits, Edit, i * possible / wanted);
        g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
        items[count] = edit->mutant;
        if (edit->changed) {
            items[count].effect = edited(walk->kernel, edit, walk->operation->effect, done);
        }
        if (edit->action) {
            const Action *body = edited_action(walk->kernel, edit, walk->operation->body);
            const Operation *changed = subject_with_body(walk->kernel, walk->operation, body);
            items[count].effect = changed ? changed->effect : NULL;
        }
        count += items[count].effect != NULL;
    }
    return (Mutants){items, count, possible};
}

Mutants mutants_of(Kernel *kernel, const Specification *specification, const Operation *operation,
                   size_t limit)
{
    const Constraint *state = &operation->machine->state;
    g_autoptr(GHashTable) invariants = symbols_reached(kernel, state->predicate);
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(Edit));
    Walk walk = {
        .kernel = kernel,
        .specification = specification,
        .operation = operation,
        .results = operation_results(kernel, operation),
        .invariants = invariants,
        .edits = edits,
    };
    if (operation->body) {
        walk.results = (Terms){0};
        walk.names = names_in(kernel, operation->effect, operation_givens(kernel, operation));
        visit_action(&walk, operation->body);
    } else {
        visit_operation(&walk);
    }
    return sample(&walk, limit);
}
