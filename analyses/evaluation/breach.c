#include "analyses/breach_private.h"

#include "machine/terms.h"

enum { MAX_BREACHES = 64, MAX_NESTING = 200 };

typedef struct {
    Kernel *kernel;
    Situation *situation;
    const Specification *specification;
    size_t given;     /* how many values the search began with */
    GPtrArray *taken; /* the variables in use */
    GArray *breaches;
    unsigned nesting;
} Search;

static bool refute(Search *search, const GArray *others, Conjunct whole);

static void split(const Search *search, Conjunct whole, TermKind kind, GArray *parts)
{
    conjunct_split(search->kernel, search->specification, whole, kind, parts);
}

/* Gives values to the variables of `side`, a variable or a tuple, if `other` has one. */
static void force(Search *search, const Term *side, const Term *other)
{
    Situation *situation = search->situation;
    if (side->kind == TERM_TUPLE) {
        for (size_t i = 0; i < side->count; i++) {
            force(search, side->operands[i], term_select(search->kernel, other, i));
        }
    } else if (side->kind == TERM_VARIABLE && !g_ptr_array_find(situation->variables, side, NULL)) {
        const Term *value = situation_value(situation, other);
        if (value) {
            situation_set(situation, side, value);
        }
    }
}

static bool force_equations(Search *search, const GArray *open)
{
    size_t mark = situation_mark(search->situation);
    for (size_t i = 0; i < open->len; i++) {
        const Term *formula = g_array_index(open, Conjunct, i).formula;
        if (formula->kind == TERM_EQUAL) {
            force(search, formula->operands[0], formula->operands[1]);
            force(search, formula->operands[1], formula->operands[0]);
        }
    }
    return situation_mark(search->situation) > mark;
}

/* What an existential, or an implication whose condition is met, requires. */
static bool look_inside(Search *search, Conjunct *conjunct)
{
    const Term *formula = conjunct->formula;
    if (formula->kind == TERM_EXISTS) {
        *conjunct = conjunct_open(search->kernel, search->specification, *conjunct, search->taken);
        return true;
    }
    if (formula->kind == TERM_IMPLIES &&
        situation_affirms(search->situation, formula->operands[0])) {
        *conjunct = conjunct_operand(*conjunct, 1);
        return true;
    }
    return false;
}

static bool expand(Search *search, GArray *open)
{
    g_autoptr(GArray) before = g_array_copy(open);
    g_array_set_size(open, 0);
    bool expanded = false;
    for (size_t i = 0; i < before->len; i++) {
        Conjunct conjunct = g_array_index(before, Conjunct, i);
        if (look_inside(search, &conjunct)) {
            split(search, conjunct, TERM_AND, open);
            expanded = true;
        } else {
            g_array_append_val(open, conjunct);
        }
    }
    return expanded;
}

static bool refute_cases(Search *search, const GArray *others, Conjunct disjunction)
{
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(Conjunct));
    split(search, disjunction, TERM_OR, cases);
    bool refuted = true;
    for (size_t i = 0; refuted && i < cases->len; i++) {
        refuted = refute(search, others, g_array_index(cases, Conjunct, i));
    }
    return refuted;
}

/* Sets values for which the body of a universal conjunct is false, if it finds any. */
static void find_instance(Search *search, Conjunct conjunct)
{
    size_t first = search->taken->len;
    while (conjunct.formula && conjunct.written && conjunct.formula->kind == TERM_FORALL) {
        conjunct = conjunct_open(search->kernel, search->specification, conjunct, search->taken);
    }
    if (search->taken->len > first) {
        Terms variables = {(const Term *const *)search->taken->pdata + first,
                           search->taken->len - first};
        situation_satisfy(search->situation, variables,
                          term_unary(search->kernel, TERM_NOT, conjunct.formula));
    }
}

static bool record(Search *search, Conjunct conjunct)
{
    const Term *instance = situation_instance(search->situation, conjunct.formula);
    for (size_t i = 0; i < search->breaches->len; i++) {
        const Breach *earlier = &g_array_index(search->breaches, Breach, i);
        Substitution values = {.variables = earlier->values.variables,
                               .values = earlier->values.values};
        if (earlier->conjunct.formula == conjunct.formula &&
            situation_instance(search->situation, term_substitute(search->kernel, conjunct.formula,
                                                                  values)) == instance) {
            return true;
        }
    }
    Breach breach = {conjunct, .values = situation_since(search->situation, search->given)};
    size_t mark = situation_mark(search->situation);
    find_instance(search, conjunct);
    breach.instance = situation_since(search->situation, mark);
    g_array_append_val(search->breaches, breach);
    return search->breaches->len <= MAX_BREACHES;
}

/* Records a conjunct that is false or, where they account for that, parts of it. */
static bool blame(Search *search, Conjunct conjunct)
{
    guint count = search->breaches->len;
    Conjunct inside = conjunct;
    if (conjunct.formula->kind == TERM_OR
            ? refute_cases(search, NULL, conjunct)
            : look_inside(search, &inside) && refute(search, NULL, inside)) {
        return true;
    }
    g_array_set_size(search->breaches, count);
    /* To name a generated existential, such as a whole precondition, would explain nothing. */
    return (conjunct.origin || conjunct.formula->kind != TERM_EXISTS) && record(search, conjunct);
}

/* Drops the conjuncts that are true. Gives false at the first that is false, and sets `broken`. */
static bool sift(Search *search, GArray *open, Conjunct *broken)
{
    guint kept = 0;
    for (size_t i = 0; i < open->len; i++) {
        Conjunct conjunct = g_array_index(open, Conjunct, i);
        const Term *value = situation_value(search->situation, conjunct.formula);
        if (!value) {
            g_array_index(open, Conjunct, kept++) = conjunct;
        } else if (value->kind == TERM_FALSE) {
            *broken = conjunct;
            return false;
        }
    }
    g_array_set_size(open, kept);
    return true;
}

/* A conjunct that the given values break is blamed before any that needs more values, and all
 * equations are used before the next look, so that an invariant is judged on a whole state. */
static bool refute_all(Search *search, GArray *open)
{
    do {
        Conjunct broken;
        if (!sift(search, open, &broken)) {
            return blame(search, broken);
        }
    } while (expand(search, open) || force_equations(search, open));
    for (guint i = 0; i < open->len; i++) {
        Conjunct conjunct = g_array_index(open, Conjunct, i);
        if (conjunct.formula->kind == TERM_OR) {
            return refute_cases(search, g_array_remove_index(open, i), conjunct);
        }
    }
    return false;
}

/* Whether `whole` cannot hold together with `others`, which may be NULL. */
static bool refute(Search *search, const GArray *others, Conjunct whole)
{
    if (search->nesting == MAX_NESTING || budget_is_spent(search->situation->budget)) {
        return false;
    }
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Conjunct));
    if (others) {
        g_array_append_vals(open, others->data, others->len);
    }
    split(search, whole, TERM_AND, open);
    size_t mark = situation_mark(search->situation);
    guint taken = search->taken->len;
    search->nesting++;
    bool refuted = refute_all(search, open);
    search->nesting--;
    g_ptr_array_set_size(search->taken, (int)taken);
    situation_release(search->situation, mark);
    return refuted;
}

GArray *breaches_find(Situation *situation, const Specification *specification, Conjunct whole)
{
    g_autoptr(GPtrArray) taken = g_ptr_array_copy(situation->variables, NULL, NULL);
    terms_extend(taken, term_variables(situation->kernel, TERMS(whole.formula)));
    Search search = {
        .kernel = situation->kernel,
        .situation = situation,
        .specification = specification,
        .given = situation_mark(situation),
        .taken = taken,
        .breaches = g_array_new(FALSE, FALSE, sizeof(Breach)),
    };
    if (!refute(&search, NULL, whole)) {
        g_array_set_size(search.breaches, 0);
    }
    return search.breaches;
}
