/* Few of an obligation's hypotheses bear on any one piece of its claim, and the rest would swamp
 * `auto`. Those that are near the piece, by way of shared variables, are tried first. */
#include "solvers/derive.h"
#include "tactics/decompose/private.h"

enum {
    ALL_HYPOTHESES = 0,
    LARGEST_SMALL_HYPOTHESIS = 60,
    STEPS_FOR_CONTRADICTION = 200000,
    STEPS_WORTH_SAVING = 20000,
    MOST_STEPS_OF_A_FAVOURITE = 100000,
    MOST_INSTANCES = 24
};

typedef struct {
    Patience patience;
    unsigned reach; /* how many hypotheses may lead from the claim to one that is used */
    Detail detail;
    Effort effort;
    uint64_t steps;
} Attempt;

static const Attempt attempts[] = {
    {PATIENCE_GLANCE, 1, DETAIL_NONE, EFFORT_ALONE, 5000},
    {PATIENCE_BRIEF, 1, DETAIL_NONE, EFFORT_ALONE, 20000},
    {PATIENCE_BRIEF, 1, DETAIL_LIGHT, EFFORT_ALONE, 40000},
    {PATIENCE_BRIEF, 2, DETAIL_NONE, EFFORT_ALONE, 30000},
    {PATIENCE_BRIEF, 1, DETAIL_SHALLOW, EFFORT_ALONE, 40000},
    {PATIENCE_THOROUGH, 1, DETAIL_FULL, EFFORT_ALONE, 100000},
    {PATIENCE_THOROUGH, 3, DETAIL_LIGHT, EFFORT_ALONE, 100000},
    {PATIENCE_THOROUGH, 1, DETAIL_FULL, EFFORT_ALONE, 500000},
    {PATIENCE_THOROUGH, 2, DETAIL_FULL, EFFORT_HINTED, 200000},
    {PATIENCE_THOROUGH, ALL_HYPOTHESES, DETAIL_FULL, EFFORT_HINTED, 400000},
};

static size_t count_reached(GHashTable *reached, Terms variables)
{
    size_t count = 0;
    for (size_t i = 0; i < variables.count; i++) {
        count += g_hash_table_contains(reached, variables.items[i]) ? 1 : 0;
    }
    return count;
}

static void add_all(GHashTable *set, Terms terms)
{
    for (size_t i = 0; i < terms.count; i++) {
        g_hash_table_add(set, (gpointer)terms.items[i]);
    }
}

/* Keeps the formulas that speak only of variables within reach of the first. */
static void keep_nearby(Prover *prover, GPtrArray *formulas, unsigned reach)
{
    g_autofree Terms *variables = g_new(Terms, formulas->len);
    for (guint i = 0; i < formulas->len; i++) {
        variables[i] = term_variables(prover->kernel, TERMS(formulas->pdata[i]));
    }
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    g_autofree bool *linked = g_new(bool, formulas->len);
    add_all(reached, variables[0]);
    for (unsigned round = 0; round < reach; round++) {
        for (guint i = 0; i < formulas->len; i++) {
            linked[i] = count_reached(reached, variables[i]) > 0;
        }
        for (guint i = 0; i < formulas->len; i++) {
            add_all(reached, linked[i] ? variables[i] : (Terms){0});
        }
    }
    budget_spend(prover->budget, formulas->len);
    for (guint i = formulas->len; i-- > 0;) {
        if (count_reached(reached, variables[i]) < variables[i].count) {
            g_ptr_array_remove_index(formulas, i);
        }
    }
}

/* Keeps the formulas that are small, or not much larger than the first. */
static void keep_small(GPtrArray *formulas)
{
    const Term *claim = formulas->pdata[0];
    uint64_t limit = MAX(LARGEST_SMALL_HYPOTHESIS, 2 * (uint64_t)claim->size);
    for (guint i = formulas->len; i-- > 1;) {
        if (((const Term *)formulas->pdata[i])->size > limit) {
            g_ptr_array_remove_index(formulas, i);
        }
    }
}

static const Theorem *try_attempt(const Context *context, const Term *claim, Attempt attempt)
{
    Prover *prover = context->prover;
    g_autoptr(GPtrArray) formulas = g_ptr_array_copy(context->hypotheses, NULL, NULL);
    g_ptr_array_insert(formulas, 0, (gpointer)claim);
    for (guint i = 0; attempt.detail != DETAIL_FULL && i < context->wholes->len; i++) {
        const Term *whole = context->wholes->pdata[i];
        if (whole->kind == TERM_MEMBER) {
            g_ptr_array_add(formulas, (gpointer)whole);
        }
    }
    g_autoptr(Mask) mask = mask_new(prover, attempt.detail);
    for (guint i = 0; i < formulas->len; i++) {
        formulas->pdata[i] = (gpointer)mask_apply(mask, formulas->pdata[i]);
    }
    if (g_ptr_array_find(formulas, NULL, NULL)) {
        return NULL;
    }
    if (attempt.reach != ALL_HYPOTHESES) {
        keep_nearby(prover, formulas, attempt.reach);
    }
    if (attempt.detail == DETAIL_SHALLOW) {
        keep_small(formulas);
    }
    g_autofree Literal *literals = g_new(Literal, formulas->len);
    for (guint i = 0; i < formulas->len; i++) {
        literals[i] = (Literal){formulas->pdata[i], i == 0 ? CONSEQUENT : ANTECEDENT};
    }
    bool is_full = attempt.detail == DETAIL_FULL;
    AutoOptions options = {attempt.effort, is_full ? context->lemmas : (Theorems){0}, !is_full};
    const Theorem *theorem =
        auto_within(prover, (Sequent){literals, formulas->len}, options, attempt.steps);
    return mask_remove(mask, theorem);
}

/* Adds Γ ⊢ P[t] for each of the terms t that is known to be in S, if `hypothesis` is ∀ x : S • P.
 */
static void add_instances(const Context *context, const Term *hypothesis, Terms terms,
                          GPtrArray *facts)
{
    Kernel *kernel = context->prover->kernel;
    const Term *body = hypothesis->kind == TERM_FORALL ? hypothesis->operands[0] : NULL;
    const Term *guard = body && body->kind == TERM_IMPLIES ? body->operands[0] : NULL;
    if (!guard || guard->kind != TERM_MEMBER || guard->operands[0]->kind != TERM_BOUND ||
        guard->operands[1]->loose > 0) {
        return;
    }
    budget_spend(context->prover->budget, 1 + terms.count / 16);
    for (size_t i = 0; i < terms.count && facts->len < MOST_INSTANCES; i++) {
        const Term *term = terms.items[i];
        const Term *member = term->type == hypothesis->bound
                                 ? term_binary(kernel, TERM_MEMBER, term, guard->operands[1])
                                 : NULL;
        const Theorem *known = member ? context_recall(context, member) : NULL;
        const Theorem *instance =
            known
                ? derive_detach(
                      kernel, rule_specialise(kernel, rule_assume(kernel, hypothesis), TERMS(term)),
                      known)
                : NULL;
        if (instance) {
            g_ptr_array_add(facts, (gpointer)instance);
        }
    }
}

/* What declarations and bounded quantifiers say of the claim's own terms. With that, most pieces
 * need no quantifier at all. */
static GPtrArray *particulars(const Context *context, const Term *claim, Patience patience)
{
    GPtrArray *facts = g_ptr_array_new();
    g_autoptr(GPtrArray) parts = standing_parts(context->prover, claim);
    for (guint i = 0; i < parts->len && facts->len < MOST_INSTANCES; i++) {
        const Term *part = parts->pdata[i];
        const Theorem *value = part->kind == TERM_APPLY ? declared_value(context, part) : NULL;
        const Term *typed = theorem_formula(value);
        if (typed && (is_folded(typed) || part->type->kind == TYPE_POWER) &&
            !context_recall(context, typed)) {
            g_ptr_array_add(facts, (gpointer)value);
        }
    }
    structure_add_lengths(context, terms_view(parts), facts);
    if (patience == PATIENCE_THOROUGH) {
        structure_add_finite(context, terms_view(parts), facts);
    }
    for (guint i = 0; i < context->hypotheses->len; i++) {
        add_instances(context, context->hypotheses->pdata[i], terms_view(parts), facts);
    }
    return facts;
}

void doubt_resolve(Doubt *doubt)
{
    static const Attempt attempt = {PATIENCE_BRIEF, ALL_HYPOTHESES, DETAIL_SHALLOW, EFFORT_ALONE,
                                    STEPS_FOR_CONTRADICTION};
    if (doubt->is_resolved) {
        return;
    }
    Kernel *kernel = doubt->context->prover->kernel;
    Refusal earlier = kernel_refusal(kernel);
    const Term *falsity = term_truth(kernel, false);
    const Theorem *theorem = try_attempt(doubt->context, falsity, attempt);
    doubt->is_resolved = true;
    doubt->contradiction = rule_cut(kernel, falsity, theorem,
                                    rule_connective(kernel, antecedent(falsity), (Theorems){0}));
    kernel_refuse(kernel, earlier.reason, earlier.term);
}

static const Theorem *try_in_doubt(const Context *context, const Term *claim, size_t index)
{
    Budget *budget = context->prover->budget;
    if (attempts[index].effort > context->effort || budget_is_spent(budget)) {
        return NULL;
    }
    if (budget->steps < context->doubt->steps_left) {
        doubt_resolve(context->doubt);
    }
    const Theorem *theorem = context_recall(context, claim);
    return theorem ? theorem : try_attempt(context, claim, attempts[index]);
}

/* The pieces of a goal are much alike, so after a glance the try comes first that served last. */
static const Theorem *try_attempts(const Context *context, const Term *claim, Patience patience)
{
    Budget *budget = context->prover->budget;
    size_t favourite = context->experience->favourite;
    const Theorem *theorem = NULL;
    if (favourite && patience == PATIENCE_BRIEF &&
        attempts[favourite].patience <= context->patience) {
        theorem = try_in_doubt(context, claim, 0);
        theorem = theorem ? theorem : try_in_doubt(context, claim, favourite);
    }
    uint64_t steps = budget->steps;
    for (size_t i = 0; !theorem && i < G_N_ELEMENTS(attempts); i++) {
        if (attempts[i].patience != patience || (favourite && i == favourite)) {
            continue;
        }
        bool was_costly =
            patience == PATIENCE_THOROUGH || steps - budget->steps > STEPS_WORTH_SAVING;
        theorem = try_in_doubt(context, claim, i);
        if (theorem && was_costly && attempts[i].steps <= MOST_STEPS_OF_A_FAVOURITE) {
            context->experience->favourite = i;
        }
    }
    if (theorem && !theorem_formula(theorem)) {
        /* A proof that has no use for the claim is a sign. */
        doubt_resolve(context->doubt);
    }
    return theorem;
}

const Theorem *piece_prove(const Context *context, const Term *claim, Patience patience)
{
    g_autoptr(GPtrArray) facts = particulars(context, claim, patience);
    if (facts->len == 0) {
        return try_attempts(context, claim, patience);
    }
    g_autofree const Term **formulas = g_new(const Term *, facts->len);
    for (guint i = 0; i < facts->len; i++) {
        formulas[i] = theorem_formula(facts->pdata[i]);
    }
    Context inner = context_enter(context, (Terms){formulas, facts->len}, claim);
    const Theorem *theorem = context_leave(&inner, try_attempts(&inner, inner.claim, patience));
    for (guint i = 0; theorem && i < facts->len; i++) {
        if (sequent_has(theorem_sequent(theorem), antecedent(formulas[i]))) {
            theorem = rule_cut(context->prover->kernel, formulas[i], facts->pdata[i], theorem);
        }
    }
    return theorem;
}
