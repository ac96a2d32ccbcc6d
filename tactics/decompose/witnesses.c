/* Witnesses that no equation fixes. The best is one that turns much of the claim into hypotheses:
 * that finds the before-state for a variable that only the invariant speaks of, and a hypothesis's
 * own witness for one that the operation constrains. */
#include "machine/variables.h"
#include "tactics/decompose/private.h"
#include "tactics/match.h"

#include <string.h>

/* A match scores the size of its formula, so these come after all but the smallest. */
enum {
    SCORE_PLAIN = 1,
    SCORE_COMPARED = 2,
    SCORE_UNCHANGED = 6,
    SCORE_EQUATED = 8,
    SCORE_DEFINED = 1 << 20,
    MAX_GUESSES = 4
};

/* Each choice informs the next, but to make them one by one takes a ballot for each. */
enum { MOST_CHOSEN_IN_TURN = 16 };

typedef struct {
    const Needs *needs;
    Kernel *kernel;
    GArray *guesses;
    GHashTable *visited;
} Ballot;

static void vote(Ballot *ballot, const Term *unknown, const Term *value, uint64_t score)
{
    budget_spend(ballot->needs->context->prover->budget, ballot->guesses->len / 256);
    for (guint i = 0; i < ballot->guesses->len; i++) {
        Guess *guess = &g_array_index(ballot->guesses, Guess, i);
        if (guess->unknown == unknown && guess->value == value) {
            guess->score += score;
            return;
        }
    }
    Guess guess = {.unknown = unknown, .value = value, .score = score};
    if (value && value->type == unknown->type) {
        g_array_append_val(ballot->guesses, guess);
    }
}

static bool match(const Needs *needs, const Term *formula, const Term *hypothesis,
                  Substitution *found)
{
    return formula->kind == hypothesis->kind &&
           term_match(needs->context->prover->kernel, formula, terms_view(needs->unknowns),
                      hypothesis, found);
}

bool guess_fits(const Needs *needs, const Term *formula, const Term *hypothesis)
{
    return match(needs, formula, hypothesis, &(Substitution){0});
}

/* Whether `value` is a variable or a field whose name differs from the unknown's only in
 * decoration. */
static bool is_namesake(const Term *unknown, const Term *value)
{
    const char *name = value->kind == TERM_VARIABLE ? value->name : NULL;
    if (value->kind == TERM_SELECT && value->operands[0]->type->kind == TYPE_BINDING) {
        name = value->operands[0]->type->fields[value->index];
    }
    size_t stem = strcspn(unknown->name, "'%");
    return name && strcspn(name, "'%") == stem && strncmp(unknown->name, name, stem) == 0;
}

/* A formula that fits many hypotheses, as x ∈ ℕ does, speaks clearly only for a namesake.
 * Gives whether it fits any. */
static bool vote_by_hypotheses(Ballot *ballot, const Term *formula)
{
    const Context *context = ballot->needs->context;
    g_autoptr(GArray) matches = g_array_new(false, false, sizeof(Substitution));
    for (guint i = 0; i < context->hypotheses->len; i++) {
        Substitution found = {0};
        if (match(ballot->needs, formula, context->hypotheses->pdata[i], &found)) {
            g_array_append_val(matches, found);
        }
    }
    budget_spend(context->prover->budget, 1 + context->hypotheses->len / 8 + matches->len);
    for (guint i = 0; i < matches->len; i++) {
        Substitution found = g_array_index(matches, Substitution, i);
        for (size_t j = 0; j < found.variables.count; j++) {
            const Term *unknown = found.variables.items[j];
            const Term *value = found.values.items[j];
            uint64_t score = formula->size / (is_namesake(unknown, value) ? 1 : matches->len);
            if (score > 0) {
                vote(ballot, unknown, value, score);
            }
        }
    }
    return matches->len > 0;
}

/* `other` is compared with `side`: it may be an unknown of that side, or its one member. */
static void vote_by_comparison(Ballot *ballot, const Term *side, const Term *other, bool equated)
{
    if (other->loose > 0 || needs_unknowns_in(ballot->needs, other).count > 0) {
        return;
    }
    Terms unknowns = needs_unknowns_in(ballot->needs, side);
    for (size_t i = 0; i < unknowns.count; i++) {
        const Term *unknown = unknowns.items[i];
        uint64_t score = equated ? SCORE_EQUATED : SCORE_COMPARED;
        if (unknown->type == other->type) {
            vote(ballot, unknown, other, unknown == side ? score : SCORE_PLAIN);
        } else if (unknown->type->kind == TYPE_POWER && unknown->type->parts[0] == other->type) {
            vote(ballot, unknown, term_unary(ballot->kernel, TERM_DISPLAY, other), score);
        }
    }
}

/* The first of a range or a display, or a constant function, whose value is a new unknown. */
static void vote_by_set(Ballot *ballot, const Term *unknown, const Term *set)
{
    Kernel *kernel = ballot->kernel;
    if (term_is_call_of(set, "Z.∪")) {
        vote_by_set(ballot, unknown, set->operands[0]);
        vote_by_set(ballot, unknown, set->operands[1]);
    } else if (needs_unknowns_in(ballot->needs, set).count > 0) {
        return;
    } else if (set->kind == TERM_RANGE || (set->kind == TERM_DISPLAY && set->count > 0)) {
        vote(ballot, unknown, set->operands[0], SCORE_COMPARED);
    } else if (term_is_call_of(set, "Z.→")) {
        const Term *value = term_fresh(kernel, "value", set->operands[1]->type->parts[0]);
        const Term *only = term_unary(kernel, TERM_DISPLAY, value);
        const Term *constant = term_binary(kernel, TERM_PRODUCT, set->operands[0], only);
        Guess guess = {unknown, constant, SCORE_COMPARED, .new_unknowns = term_operands(only)};
        g_array_append_val(ballot->guesses, guess);
    }
}

static void vote_by_atoms(Ballot *ballot, const Term *formula)
{
    if (!formula || !g_hash_table_add(ballot->visited, (gpointer)formula) ||
        !budget_spend(ballot->needs->context->prover->budget, 2)) {
        return;
    }
    if (term_is_connective(formula) || term_is_binder(formula)) {
        for (size_t i = 0; i < formula->count; i++) {
            vote_by_atoms(ballot, formula->operands[i]);
        }
    } else if (formula->loose == 0 && is_folded(formula)) {
        vote_by_atoms(ballot, theory_unfold(ballot->kernel, formula));
    } else if (formula->count == 2) {
        for (size_t side = 0; side < 2; side++) {
            vote_by_comparison(ballot, formula->operands[side], formula->operands[1 - side],
                               formula->kind == TERM_EQUAL);
        }
    }
}

/* Votes that each unknown in `value`, a tuple of them or one, is the same part of `before`. */
static void vote_unchanged(Ballot *ballot, const Term *value, const Term *before)
{
    if (needs_is_unknown(ballot->needs, value) && before && !term_occurs(value, before)) {
        vote(ballot, value, before, SCORE_UNCHANGED);
    }
    for (size_t i = 0; value->kind == TERM_TUPLE && i < value->count; i++) {
        vote_unchanged(ballot, value->operands[i], term_select(ballot->kernel, before, i));
    }
}

/* An update is least trouble if it changes nothing: what is added to a set is a member already, and
 * a function keeps its value. */
static void vote_by_update(Ballot *ballot, const Term *term)
{
    Kernel *kernel = ballot->kernel;
    const Term *added = term_is_call_of(term, "Z.∪") ? term->operands[1] : NULL;
    const Term *maplet = updated_maplet(term);
    if (maplet) {
        vote_unchanged(ballot, maplet->operands[1],
                       term_binary(kernel, TERM_APPLY, term->operands[0], maplet->operands[0]));
    } else if (added && added->kind == TERM_DISPLAY && added->count == 1 &&
               needs_is_unknown(ballot->needs, added->operands[0])) {
        vote_by_hypotheses(ballot,
                           term_binary(kernel, TERM_MEMBER, added->operands[0], term->operands[0]));
    }
}

static void vote_by_updates(Ballot *ballot, Terms formulas)
{
    const Term *all = term_join(ballot->kernel, TERM_AND, formulas);
    if (!all) {
        return;
    }
    g_autoptr(GPtrArray) parts = standing_parts(ballot->needs->context->prover, all);
    for (guint i = 0; i < parts->len; i++) {
        vote_by_update(ballot, parts->pdata[i]);
    }
}

static void vote_by_description(Ballot *ballot, const Term *unknown, Terms formulas)
{
    const Term *least = least_set(ballot->kernel, unknown, formulas);
    if (least) {
        vote(ballot, unknown, least, SCORE_EQUATED);
    }
    for (size_t i = 0; i < formulas.count; i++) {
        const Term *defined = defined_set(ballot->kernel, unknown, formulas.items[i]);
        if (defined) {
            vote(ballot, unknown, defined, SCORE_DEFINED);
        }
    }
}

/* A strict bound, or a value that is excluded, rules itself out as a guess, and hands its votes to
 * the next integer. While the bound has unknowns itself, they are chosen first. */
static void step_past(Ballot *ballot, const Term *unknown, const Term *bound, TermKind step)
{
    if (!needs_is_unknown(ballot->needs, unknown)) {
        return;
    }
    bool is_open = needs_unknowns_in(ballot->needs, bound).count > 0;
    uint64_t score = SCORE_COMPARED;
    for (guint i = 0; i < ballot->guesses->len; i++) {
        Guess *guess = &g_array_index(ballot->guesses, Guess, i);
        if (guess->unknown == unknown && guess->value == bound) {
            score += guess->score;
            guess->score = 0;
        }
        guess->waits |= guess->unknown == unknown && is_open && step == TERM_ADD;
    }
    if (!is_open && unknown->type->kind == TYPE_INTEGER) {
        const Term *one = term_integer(ballot->kernel, 1);
        vote(ballot, unknown, term_binary(ballot->kernel, step, bound, one), score);
    }
}

static void vote_by_strict_bound(Ballot *ballot, const Term *formula)
{
    if (formula->kind == TERM_LESS || formula->kind == TERM_GREATER) {
        const Term *low = formula->operands[formula->kind == TERM_LESS ? 0 : 1];
        const Term *high = formula->operands[formula->kind == TERM_LESS ? 1 : 0];
        step_past(ballot, high, low, TERM_ADD);
        step_past(ballot, low, high, TERM_SUBTRACT);
    } else if (formula->kind == TERM_NOT && formula->operands[0]->kind == TERM_EQUAL) {
        const Term *const *sides = formula->operands[0]->operands;
        size_t side = needs_is_unknown(ballot->needs, sides[0]) ? 0 : 1;
        step_past(ballot, sides[side], sides[1 - side], TERM_ADD);
    }
}

static void add_of_type(const Term *term, const Type *type, GHashTable *visited, GPtrArray *found)
{
    if (found->len == MAX_GUESSES || !g_hash_table_add(visited, (gpointer)term)) {
        return;
    }
    if (term->type == type && term->count == 0 && term->kind != TERM_BOUND) {
        g_ptr_array_add(found, (gpointer)term);
    }
    for (size_t i = 0; i < term->count; i++) {
        add_of_type(term->operands[i], type, visited, found);
    }
}

/* A few variables of the hypotheses, and constants of the axioms, that are of a given set. */
static GPtrArray *at_hand(const Context *context, const Type *type)
{
    GPtrArray *found = g_ptr_array_new();
    if (type->kind != TYPE_GIVEN || type->free) {
        return found;
    }
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < context->hypotheses->len; i++) {
        add_of_type(context->hypotheses->pdata[i], type, visited, found);
    }
    Axioms axioms = prover_axioms(context->prover);
    for (size_t i = 0; i < axioms.count; i++) {
        add_of_type(axioms.items[i]->formula, type, visited, found);
    }
    budget_spend(context->prover->budget, g_hash_table_size(visited) / 8);
    return found;
}

static void vote_by_type(Ballot *ballot, const Term *unknown)
{
    Kernel *kernel = ballot->kernel;
    const Type *type = unknown->type;
    if (type->kind == TYPE_POWER) {
        vote(ballot, unknown, term_make(kernel, TERM_DISPLAY, type, (Terms){0}), SCORE_PLAIN);
        g_autoptr(GPtrArray) members = at_hand(ballot->needs->context, type->parts[0]);
        if (members->len > 0) {
            vote(ballot, unknown, term_make(kernel, TERM_DISPLAY, type, terms_view(members)), 0);
        }
    } else if (type_is_tuple(type)) {
        const Term *tuple = unknown_parts(kernel, type);
        Guess guess = {unknown, tuple, SCORE_PLAIN,
                       .new_unknowns = tuple ? term_operands(tuple) : (Terms){0}};
        g_array_append_val(ballot->guesses, guess);
    } else if (type->kind == TYPE_GIVEN && !type->free) {
        g_autoptr(GPtrArray) values = at_hand(ballot->needs->context, type);
        for (guint i = 0; i < values->len; i++) {
            vote(ballot, unknown, values->pdata[i], SCORE_PLAIN);
        }
    } else if (type->kind == TYPE_INTEGER) {
        vote(ballot, unknown, term_integer(kernel, 0), SCORE_PLAIN);
        vote(ballot, unknown, term_integer(kernel, 1), SCORE_PLAIN);
    } else if (type->kind == TYPE_GIVEN && type->free) {
        for (size_t i = 0; i < MIN(type->free->count, MAX_GUESSES); i++) {
            const Symbol *constructor = type->free->constructors[i];
            if (!constructor->domain) {
                vote(ballot, unknown, term_call(kernel, constructor, type, (Terms){0}),
                     SCORE_PLAIN);
            }
        }
    }
}

static gint compare_guesses(gconstpointer first, gconstpointer second)
{
    const Guess *left = first;
    const Guess *right = second;
    if (left->waits != right->waits) {
        return left->waits ? 1 : -1;
    }
    return (left->score < right->score) - (left->score > right->score);
}

/* The best guess for a function gives way to the same with the values that `novel` asks for. */
static void prefer_updates(const Needs *needs, GArray *guesses, Terms novel)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < guesses->len; i++) {
        Guess best = g_array_index(guesses, Guess, i);
        if (!g_hash_table_add(seen, (gpointer)best.unknown)) {
            continue;
        }
        Guess update = guess_updated(needs->context->prover->kernel, best, novel);
        if (update.points.count > 0 && update.value) {
            g_array_insert_val(guesses, i, update);
        }
    }
}

/* Best first. */
static GArray *all_guesses(const Needs *needs)
{
    Kernel *kernel = needs->context->prover->kernel;
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) novel = g_ptr_array_new();
    GArray *guesses = g_array_new(false, false, sizeof(Guess));
    Ballot ballot = {needs, kernel, guesses, visited};
    for (guint i = 0; i < needs->formulas->len && !budget_is_spent(needs->context->prover->budget);
         i++) {
        const Term *formula = needs->formulas->pdata[i];
        if (!vote_by_hypotheses(&ballot, formula)) {
            g_ptr_array_add(novel, (gpointer)formula);
        }
        vote_by_atoms(&ballot, formula);
        if (formula->kind == TERM_MEMBER && needs_is_unknown(needs, formula->operands[0])) {
            vote_by_set(&ballot, formula->operands[0], formula->operands[1]);
        }
    }
    for (guint i = 0; i < needs->unknowns->len; i++) {
        const Term *unknown = needs->unknowns->pdata[i];
        vote_by_type(&ballot, unknown);
        if (unknown->type->kind == TYPE_POWER) {
            vote_by_description(&ballot, unknown, terms_view(novel));
        }
    }
    vote_by_updates(&ballot, terms_view(novel));
    for (guint i = 0; i < novel->len; i++) {
        vote_by_strict_bound(&ballot, novel->pdata[i]);
    }
    if (guesses->len == 0) {
        const Term *unknown = needs->unknowns->pdata[0];
        vote(&ballot, unknown, term_fresh(kernel, "any", unknown->type), SCORE_PLAIN);
    }
    g_array_sort(guesses, compare_guesses);
    prefer_updates(needs, guesses, terms_view(novel));
    return guesses;
}

/* Keeps the guesses for the unknown that has the best one. */
static void keep_rivals(GArray *guesses)
{
    guint kept = 0;
    for (guint i = 0; i < guesses->len && kept < MAX_GUESSES; i++) {
        if (g_array_index(guesses, Guess, i).unknown == g_array_index(guesses, Guess, 0).unknown) {
            g_array_index(guesses, Guess, kept++) = g_array_index(guesses, Guess, i);
        }
    }
    g_array_set_size(guesses, kept);
}

/* Gives each unknown that has a guess the first of them that speaks of none chosen before it. */
static void choose(Needs *needs, const Guess *guesses, size_t count)
{
    g_autoptr(GPtrArray) unknowns = g_ptr_array_new();
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        if (g_ptr_array_find(unknowns, guesses[i].unknown, NULL) ||
            variables_occur(terms_view(unknowns), guesses[i].value)) {
            continue;
        }
        g_ptr_array_add(unknowns, (gpointer)guesses[i].unknown);
        g_ptr_array_add(values, (gpointer)guesses[i].value);
        for (size_t j = 0; j < guesses[i].new_unknowns.count; j++) {
            g_ptr_array_add(needs->unknowns, (gpointer)guesses[i].new_unknowns.items[j]);
        }
        for (size_t j = 0; j < guesses[i].points.count; j++) {
            needs_abbreviate(needs, guesses[i].points.items[j], guesses[i].new_unknowns.items[j]);
        }
    }
    needs_choose(needs, terms_view(unknowns), terms_view(values));
}

static Offer follow(const Needs *before, const Guess *guesses, size_t count, size_t width)
{
    Kernel *kernel = before->context->prover->kernel;
    g_auto(Needs) needs = needs_copy(before);
    choose(&needs, guesses, count);
    size_t closed = needs_separate(&needs);
    for (size_t i = needs.formulas->len; needs.theorem && i-- > closed;) {
        const Term *group = needs.formulas->pdata[i];
        Offer inner = guess_witnesses(needs.context, group, width);
        needs.theorem = rule_cut(kernel, group, inner.theorem, needs.theorem);
        needs.formulas->pdata[i] = (gpointer)inner.need;
        if (inner.need == term_truth(kernel, true)) {
            g_ptr_array_remove_index(needs.formulas, (guint)i);
        }
    }
    return offer_gather(kernel, needs.theorem, terms_view(needs.formulas), (Terms){0});
}

Offer guess_witnesses(const Context *context, const Term *claim, size_t width)
{
    Kernel *kernel = context->prover->kernel;
    g_auto(Needs) needs = needs_of(context, claim);
    if (!needs.theorem || needs.unknowns->len == 0) {
        return (Offer){needs.theorem, term_truth(kernel, true)};
    }
    g_autoptr(GArray) guesses = all_guesses(&needs);
    if (width == 1 && needs.unknowns->len > MOST_CHOSEN_IN_TURN) {
        return follow(&needs, &g_array_index(guesses, Guess, 0), guesses->len, width);
    }
    keep_rivals(guesses);
    size_t count = MIN(guesses->len, width);
    Offer offer = {0};
    for (size_t i = 0; i < count; i++) {
        Offer next = follow(&needs, &g_array_index(guesses, Guess, i), 1, width / count);
        if (!next.theorem || next.need->kind == TERM_TRUE) {
            return next;
        }
        if (i > 0) {
            next.need = term_binary(kernel, TERM_OR, offer.need, next.need);
            next.theorem = rule_connective(kernel, antecedent(next.need),
                                           THEOREMS(offer.theorem, next.theorem));
        }
        offer = next;
    }
    return offer;
}
