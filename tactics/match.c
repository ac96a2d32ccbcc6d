#include "tactics/match.h"

#include "kernel/theory.h"
#include "machine/terms.h"

#include <glib.h>

/* A pattern that is larger than this as a tree may owe its size to sharing. */
enum { LARGEST_UNSHARED_PATTERN = 200 };

typedef struct {
    Kernel *kernel;
    Terms unknowns;
    Substitution given;
    bool captures;
    const Term **found; /* for each unknown, or NULL */

    /* Most matches fail, and binding a type variable takes memory that the store never gets back.
     * So a first pass leaves generic types aside, and only a second one binds them. */
    bool with_types;
    TypeSubstitution types;

    GHashTable *matched; /* from parts of a large pattern to what they matched; or NULL */
} Matcher;

static bool match_type(Matcher *matcher, const Type *pattern, const Type *type)
{
    if (!pattern->generic) {
        return pattern == type;
    }
    return !matcher->with_types || type_match(matcher->kernel, pattern, type, &matcher->types);
}

static bool match_variable(Matcher *matcher, const Term *variable, const Term *term, bool bound)
{
    size_t given = terms_find(matcher->given.variables, variable);
    if (given < matcher->given.variables.count) {
        return matcher->given.values.items[given] == term;
    }
    size_t unknown = terms_find(matcher->unknowns, variable);
    if (unknown == matcher->unknowns.count) {
        return term->kind == TERM_VARIABLE && term->name == variable->name;
    }
    if (bound && term->loose > 0 && !matcher->captures) {
        return false;
    }
    if (!matcher->found[unknown]) {
        matcher->found[unknown] = term;
    }
    return matcher->found[unknown] == term;
}

static bool match_head(Matcher *matcher, const Term *pattern, const Term *term)
{
    if (pattern->kind != term->kind || pattern->count != term->count) {
        return false;
    }
    switch (pattern->kind) {
    case TERM_CALL:
        return pattern->symbol == term->symbol;
    case TERM_BOUND:
    case TERM_SELECT:
        return pattern->index == term->index;
    default:
        return !term_is_binder(pattern) || match_type(matcher, pattern->bound, term->bound);
    }
}

static bool match_part(Matcher *matcher, const Term *pattern, const Term *term, bool bound);

/* That a set is finite is written S ∈ 𝔽 X, so a user's pattern of that form matches it. */
static bool match_finite(Matcher *matcher, const Term *pattern, const Term *set, bool bound)
{
    const Term *subsets = pattern->operands[1];
    if (subsets->kind != TERM_FINITE_SUBSETS) {
        return false;
    }
    const Term *whole = term_carrier(matcher->kernel, set->type->parts[0]);
    return whole && match_part(matcher, pattern->operands[0], set, bound) &&
           match_part(matcher, subsets->operands[0], whole, bound);
}

/* `bound` says that this part of the pattern is under one of the pattern's binders. */
static bool match_part(Matcher *matcher, const Term *pattern, const Term *term, bool bound)
{
    if (!pattern->generic && pattern->variables == 0) {
        return pattern == term;
    }
    if (!match_type(matcher, pattern->type, term->type)) {
        return false;
    }
    if (pattern->kind == TERM_VARIABLE) {
        return match_variable(matcher, pattern, term, bound);
    }
    if (pattern->kind == TERM_CARRIER) {
        return term_is_carrier(term);
    }
    if (matcher->captures && pattern->kind == TERM_MEMBER && term->kind == TERM_FINITE) {
        return match_finite(matcher, pattern, term->operands[0], bound);
    }
    if (matcher->matched && term->loose == pattern->loose) {
        if (g_hash_table_lookup(matcher->matched, pattern) == term) {
            return true;
        }
        g_hash_table_insert(matcher->matched, (gpointer)pattern, (gpointer)term);
    }
    if (!match_head(matcher, pattern, term)) {
        return false;
    }
    bound = bound || term_is_binder(pattern);
    for (size_t i = 0; i < pattern->count; i++) {
        if (!match_part(matcher, pattern->operands[i], term->operands[i], bound)) {
            return false;
        }
    }
    return true;
}

static bool match_pass(Matcher *matcher, const Term *pattern, const Term *term, bool with_types)
{
    g_autoptr(GHashTable) matched =
        pattern->size > LARGEST_UNSHARED_PATTERN ? g_hash_table_new(NULL, NULL) : NULL;
    matcher->matched = matched;
    matcher->with_types = with_types;
    bool matches = match_part(matcher, pattern, term, false);
    matcher->matched = NULL;
    return matches;
}

static Substitution matcher_result(const Matcher *matcher)
{
    Substitution given = matcher->given;
    size_t most = given.variables.count + matcher->unknowns.count;
    const Term **variables = kernel_allocate(matcher->kernel, most, sizeof *variables);
    const Term **values = kernel_allocate(matcher->kernel, most, sizeof *values);
    size_t count = 0;
    for (; count < given.variables.count; count++) {
        variables[count] = given.variables.items[count];
        values[count] = given.values.items[count];
    }
    for (size_t i = 0; i < matcher->unknowns.count; i++) {
        if (matcher->found[i]) {
            variables[count] = matcher->unknowns.items[i];
            values[count++] = matcher->found[i];
        }
    }
    return (Substitution){matcher->types, {variables, count}, {values, count}};
}

static bool match(Kernel *kernel, const Term *pattern, Terms unknowns, const Term *term,
                  Substitution *substitution, bool captures)
{
    if (!pattern || !term) {
        return false;
    }
    const Term *few[16] = {0};
    g_autofree const Term **many =
        unknowns.count > G_N_ELEMENTS(few) ? g_new0(const Term *, unknowns.count) : NULL;
    Matcher matcher = {
        .kernel = kernel,
        .unknowns = unknowns,
        .given = *substitution,
        .captures = captures,
        .found = many ? many : few,
        .types = substitution->types,
    };
    if (!match_pass(&matcher, pattern, term, false) ||
        (pattern->generic && !match_pass(&matcher, pattern, term, true))) {
        return false;
    }
    *substitution = matcher_result(&matcher);
    return true;
}

bool term_match(Kernel *kernel, const Term *pattern, Terms unknowns, const Term *term,
                Substitution *substitution)
{
    return match(kernel, pattern, unknowns, term, substitution, false);
}

bool term_match_capturing(Kernel *kernel, const Term *pattern, Terms unknowns, const Term *term,
                          Substitution *substitution)
{
    return match(kernel, pattern, unknowns, term, substitution, true);
}
