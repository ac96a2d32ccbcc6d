/* Binding, opening and substitution, which are one traversal; and the variables of a term. */
#include "kernel/private.h"

/* Remembering a small term costs more than visiting it again. */
enum { SMALLEST_REMEMBERED = 24 };

typedef struct {
    Kernel *kernel;
    TypeSubstitution types;
    Terms parts;        /* these are replaced… */
    Terms replacements; /* …by these or, if there are none, by indices */
    uint32_t variables; /* the bits of the parts, if they are all variables */
    bool everywhere;    /* they are not */
    Terms opened;       /* values for the loose indices, outermost first */
    Table done;
} Traversal;

static bool is_affected(const Traversal *traversal, const Term *term, size_t depth)
{
    return traversal->everywhere || (term->variables & traversal->variables) ||
           (term->generic && traversal->types.variables.count > 0) ||
           (term->loose > depth && traversal->opened.count > 0);
}

static const Term *traverse(Traversal *traversal, const Term *term, size_t depth);

static const Term *traverse_operands(Traversal *traversal, const Term *term, size_t depth)
{
    Kernel *kernel = traversal->kernel;
    Term shape = *term;
    shape.type = type_substitute(kernel, term->type, traversal->types);
    if (term->kind == TERM_CARRIER) {
        return shape.type ? term_carrier(kernel, shape.type->parts[0]) : NULL;
    }
    if (term_is_binder(term)) {
        shape.bound = type_substitute(kernel, term->bound, traversal->types);
        depth++;
    }
    const Term *few[4];
    const Term **operands = ROOM(kernel, few, term->count);
    for (size_t i = 0; i < term->count; i++) {
        operands[i] = traverse(traversal, term->operands[i], depth);
    }
    return term_share(kernel, &shape, operands);
}

static const Term *traverse(Traversal *traversal, const Term *term, size_t depth)
{
    if (!is_affected(traversal, term, depth)) {
        return term;
    }
    if (term->kind == TERM_BOUND && traversal->opened.count > 0) {
        Terms opened = traversal->opened;
        if (term->index - depth >= opened.count) {
            return term_bound(traversal->kernel, term->index - opened.count, term->type);
        }
        return opened.items[opened.count - 1 - (term->index - depth)];
    }
    if (term->kind == TERM_VARIABLE || traversal->everywhere) {
        size_t place = terms_find(traversal->parts, term);
        if (place < traversal->replacements.count) {
            return traversal->replacements.items[place];
        }
        if (place < traversal->parts.count) {
            return term_bound(traversal->kernel, depth + traversal->parts.count - 1 - place,
                              term->type);
        }
    }
    if (term->size < SMALLEST_REMEMBERED) {
        return traverse_operands(traversal, term, depth);
    }
    const Entry *known = table_entry(&traversal->done, term, depth);
    if (known) {
        return known->value;
    }
    const Term *result = traverse_operands(traversal, term, depth);
    table_put(&traversal->done, term, depth, result);
    return result;
}

static const Term *run(Traversal traversal, const Term *term)
{
    for (size_t i = 0; i < traversal.parts.count; i++) {
        const Term *part = traversal.parts.items[i];
        bool stays = i < traversal.replacements.count && traversal.replacements.items[i] == part;
        traversal.variables |= stays ? 0 : part->variables;
        traversal.everywhere |= part->kind != TERM_VARIABLE;
    }
    const Term *result = traverse(&traversal, term, 0);
    table_free(&traversal.done);
    return result;
}

/* A variable's name, less what term_fresh added. */
static const char *hint_of(Kernel *kernel, const char *name)
{
    int length = (int)strcspn(name, "%");
    return name[length] ? kernel_name(kernel, kernel_format(kernel, "%.*s", length, name)) : name;
}

static bool has_type(Kernel *kernel, const Term *value, const Type *type)
{
    return require(kernel, value->type == type, "the value is not of the variable's type", value);
}

const Term *term_bind(Kernel *kernel, TermKind kind, Terms variables, const Term *body)
{
    if (!terms_stand_alone(kernel, TERMS(body)) ||
        !terms_are_distinct_variables(kernel, variables)) {
        return NULL;
    }
    const Term *term = run((Traversal){.kernel = kernel, .parts = variables}, body);
    for (size_t i = variables.count; i-- > 0;) {
        const Term *variable = variables.items[i];
        term = term_binder_unchecked(kernel, kind, hint_of(kernel, variable->name), variable->type,
                                     term);
    }
    return term;
}

const Term *term_open(Kernel *kernel, const Term *term, Terms values)
{
    if (!term || !terms_stand_alone(kernel, values)) {
        return NULL;
    }
    const Term *body = term;
    for (size_t i = 0; i < values.count; i++) {
        bool binds = term_is_binder(body) && body->kind == term->kind;
        if (!require(kernel, binds, "there are more values than bound variables", term) ||
            !has_type(kernel, values.items[i], body->bound)) {
            return NULL;
        }
        body = body->operands[0];
    }
    return run((Traversal){.kernel = kernel, .opened = values}, body);
}

static bool is_well_formed(Kernel *kernel, TypeSubstitution types, Terms variables, Terms values)
{
    bool valid = types.variables.count == types.types.count && variables.count == values.count;
    for (size_t i = 0; valid && i < types.types.count; i++) {
        const Type *variable = types.variables.items[i];
        const Type *type = types.types.items[i];
        valid = variable && variable->kind == TYPE_VARIABLE && type && type != kernel->formula;
    }
    valid = require(kernel, valid, "expected a value or type for each variable", NULL) &&
            terms_are_distinct_variables(kernel, variables) && terms_stand_alone(kernel, values);
    for (size_t i = 0; valid && i < values.count; i++) {
        const Type *type = type_substitute(kernel, variables.items[i]->type, types);
        valid = has_type(kernel, values.items[i], type);
    }
    return valid;
}

const Term *term_substitute(Kernel *kernel, const Term *term, Substitution substitution)
{
    Traversal how = {kernel, substitution.types, substitution.variables,
                     .replacements = substitution.values};
    return term && is_well_formed(kernel, how.types, how.parts, how.replacements) ? run(how, term)
                                                                                  : NULL;
}

const Term *term_replace(Kernel *kernel, const Term *term, const Term *part,
                         const Term *replacement)
{
    Traversal how = {kernel, .parts = TERMS(part), .replacements = TERMS(replacement)};
    return terms_stand_alone(kernel, TERMS(term, part, replacement)) ? run(how, term) : NULL;
}

static bool occurs(const Term *variable, const Term *term, Table *seen)
{
    if (!(term->variables & variable->variables) ||
        (term->size >= SMALLEST_REMEMBERED && !table_add(seen, term, 0))) {
        return false;
    }
    bool found = term == variable;
    for (size_t i = 0; !found && i < term->count; i++) {
        found = occurs(variable, term->operands[i], seen);
    }
    return found;
}

bool term_occurs(const Term *variable, const Term *term)
{
    Table seen = {0};
    bool found = occurs(variable, term, &seen);
    table_free(&seen);
    return found;
}

typedef struct {
    bool of_types; /* rather than of terms */
    Table seen;
    Terms terms;
    Types types;
} Variables;

static void collect(Kernel *kernel, const Term *term, Variables *found)
{
    if (!term || !(found->of_types ? term->generic : term->variables) ||
        ((term->size >= SMALLEST_REMEMBERED || !term->count) &&
         !table_add(&found->seen, term, 0))) {
        return;
    }
    if (term->kind == TERM_VARIABLE) {
        APPEND(kernel, found->terms, term);
    }
    type_collect_variables(kernel, term_is_binder(term) ? term->bound : term->type, &found->types);
    for (size_t i = 0; i < term->count; i++) {
        collect(kernel, term->operands[i], found);
    }
}

static Variables variables_of(Kernel *kernel, Terms terms, bool of_types)
{
    Variables found = {.of_types = of_types};
    for (size_t i = 0; i < terms.count; i++) {
        collect(kernel, terms.items[i], &found);
    }
    table_free(&found.seen);
    return found;
}

Terms term_variables(Kernel *kernel, Terms terms)
{
    return variables_of(kernel, terms, false).terms;
}

Types term_type_variables(Kernel *kernel, Terms terms)
{
    return variables_of(kernel, terms, true).types;
}
