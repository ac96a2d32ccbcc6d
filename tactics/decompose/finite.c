/* A comprehension is finite if its members are made of parts that each come from a finite set. The
 * solver could not find that out: it would have to invent the function from the parts. */
#include "machine/variables.h"
#include "solvers/derive.h"
#include "tactics/decompose/private.h"
#include "tactics/library.h"

enum {
    MAX_PARTS = 12,
    MAX_NESTING = 4, /* of comprehensions that bound each other */
    LARGEST_SEARCHED_TERM = 2000,
    STEPS_FOR_A_BOUND = 15000,
    STEPS_FOR_A_COVER = 60000,
};

/* The search for finite sets that hold the parts of an arbitrary member. */
typedef struct {
    const Context *outer;
    unsigned nesting;
    Terms fixed; /* the variables of the comprehension */
    Terms facts; /* what holds of the member */

    GHashTable *made; /* the results of cover_term */
    size_t count;
    const Term *parts[MAX_PARTS];     /* variables */
    const Theorem *bounds[MAX_PARTS]; /* Γ ⊢ finite B, where B should hold that part */
} Cover;

static const Theorem *prove_finite(const Context *context, const Term *set, unsigned nesting);

static const Term *finite(Kernel *kernel, const Term *set)
{
    return term_unary(kernel, TERM_FINITE, set);
}

static bool is_described(const Term *set)
{
    return set->kind == TERM_COMPREHENSION ||
           (set->kind == TERM_PRODUCT && !term_is_carrier(set)) ||
           (is_user_definition(set) && set->type->kind == TYPE_POWER &&
            is_described(set->symbol->body));
}

/* Whether `term` is the same for all members. */
static bool is_fixed(const Cover *cover, const Term *term)
{
    Terms variables = term_variables(cover->outer->prover->kernel, TERMS(term));
    return !variables_first_outside(variables, cover->fixed);
}

/* A fixed number that `fact` puts above `part` (end 1) or below it (end 0); or NULL. */
static const Term *limit_in(const Cover *cover, const Term *fact, const Term *part, size_t end)
{
    if (fact->kind == TERM_MEMBER && fact->operands[0] == part) {
        const Term *set = fact->operands[1];
        bool is_natural = term_is_call_of(set, "Z.ℕ") || term_is_call_of(set, "Z.ℕ₁");
        return end == 0 && is_natural ? term_integer(cover->outer->prover->kernel, 0) : NULL;
    }
    if (fact->kind < TERM_LESS || fact->kind > TERM_GREATER_EQUAL) {
        return NULL;
    }
    size_t side = fact->kind >= TERM_GREATER ? 1 - end : end;
    return fact->operands[1 - side] == part && is_fixed(cover, fact->operands[side])
               ? fact->operands[side]
               : NULL;
}

static const Term *range_around(const Cover *cover, const Term *part)
{
    const Term *ends[2] = {NULL, NULL};
    for (size_t end = 0; end < 2; end++) {
        for (size_t i = 0; !ends[end] && i < cover->facts.count; i++) {
            ends[end] = limit_in(cover, cover->facts.items[i], part, end);
        }
    }
    return ends[0] && ends[1]
               ? term_binary(cover->outer->prover->kernel, TERM_RANGE, ends[0], ends[1])
               : NULL;
}

/* The display of all values of a type that just lists them; otherwise NULL. */
static const Term *all_values(Kernel *kernel, const Type *type)
{
    if (type->kind != TYPE_GIVEN || !type->free || !is_enumeration(type->free)) {
        return NULL;
    }
    g_autofree const Term **values = g_new(const Term *, type->free->count);
    for (size_t i = 0; i < type->free->count; i++) {
        values[i] = term_call(kernel, type->free->constructors[i], type, (Terms){0});
    }
    return term_make(kernel, TERM_DISPLAY, NULL, (Terms){values, type->free->count});
}

static const Theorem *bound_of(const Cover *cover, const Term *part)
{
    const Term *plain = part->type->kind == TYPE_INTEGER
                            ? range_around(cover, part)
                            : all_values(cover->outer->prover->kernel, part->type);
    const Theorem *bound = plain ? prove_finite(cover->outer, plain, cover->nesting) : NULL;
    for (size_t i = 0; !bound && i < cover->facts.count; i++) {
        const Term *fact = cover->facts.items[i];
        if (fact->kind == TERM_MEMBER && fact->operands[0] == part &&
            !term_is_carrier(fact->operands[1]) && is_fixed(cover, fact->operands[1])) {
            bound = prove_finite(cover->outer, fact->operands[1], cover->nesting);
        }
    }
    return bound;
}

static const Term *cover_term(Cover *cover, const Term *term);

static const Term *cover_by_bound(Cover *cover, const Term *term)
{
    const Theorem *bound = cover->count < MAX_PARTS ? bound_of(cover, term) : NULL;
    if (!bound) {
        return NULL;
    }
    cover->bounds[cover->count] = bound;
    cover->parts[cover->count] = term_fresh(cover->outer->prover->kernel, "part", term->type);
    return cover->parts[cover->count++];
}

static const Term *cover_by_equation(Cover *cover, const Term *term)
{
    const Term *made = NULL;
    for (size_t i = 0; !made && i < cover->facts.count; i++) {
        const Term *fact = cover->facts.items[i];
        size_t side = fact->kind == TERM_EQUAL ? terms_find(term_operands(fact), term) : 2;
        made = side < 2 ? cover_term(cover, fact->operands[1 - side]) : NULL;
    }
    return made;
}

static const Term *cover_by_parts(Cover *cover, const Term *term)
{
    Kernel *kernel = cover->outer->prover->kernel;
    bool by_fields = term->kind == TERM_VARIABLE || term->kind == TERM_SELECT;
    if (by_fields ? !type_is_tuple(term->type) : term_is_binder(term)) {
        return NULL;
    }
    size_t count = by_fields ? term->type->count : term->count;
    g_autofree const Term **items = g_new(const Term *, count);
    for (size_t i = 0; i < count; i++) {
        items[i] = cover_term(cover, by_fields ? term_select(kernel, term, i) : term->operands[i]);
        if (!items[i]) {
            return NULL;
        }
    }
    return by_fields ? term_make(kernel, TERM_TUPLE, term->type, (Terms){items, count})
                     : term_rebuild(kernel, term, (Terms){items, count});
}

/* How `term` is made from the cover's parts, to which it may add; or NULL. */
static const Term *cover_term(Cover *cover, const Term *term)
{
    if (!term || !budget_spend(cover->outer->prover->budget, 1 + cover->facts.count / 8)) {
        return NULL;
    }
    if (is_fixed(cover, term)) {
        return term;
    }
    gpointer known;
    if (g_hash_table_lookup_extended(cover->made, term, NULL, &known)) {
        return known;
    }
    /* An equation that leads back here is no help. */
    g_hash_table_insert(cover->made, (gpointer)term, NULL);
    const Term *made = cover_by_bound(cover, term);
    made = made ? made : cover_by_equation(cover, term);
    made = made ? made : cover_by_parts(cover, term);
    g_hash_table_insert(cover->made, (gpointer)term, (gpointer)made);
    return made;
}

static const Term *set_of(const Theorem *finiteness)
{
    return theorem_formula(finiteness)->operands[0];
}

/* Γ ⊢ finite (B₁ × (B₂ × …)) */
static const Theorem *product_of_bounds(const Cover *cover)
{
    Prover *prover = cover->outer->prover;
    const Theorem *product = cover->bounds[cover->count - 1];
    for (size_t i = cover->count - 1; product && i-- > 0;) {
        const Theorem *bound = cover->bounds[i];
        product = law_conclusion(prover, "PairsFinite", TERMS(set_of(bound), set_of(product)),
                                 THEOREMS(bound, product));
    }
    return product;
}

/* The function that makes `member` from a tuple of its parts, which has the type `parts`. */
static const Term *maker_of(const Cover *cover, const Term *member, const Type *parts)
{
    Kernel *kernel = cover->outer->prover->kernel;
    const Type *both[] = {parts, member->type};
    const Term *pair = term_fresh(kernel, "p", type_product(kernel, (Types){both, 2}));
    const Term *values[MAX_PARTS] = {NULL};
    const Term *rest = term_select(kernel, pair, 0);
    for (size_t i = 0; i + 1 < cover->count; i++) {
        values[i] = term_select(kernel, rest, 0);
        rest = term_select(kernel, rest, 1);
    }
    values[cover->count - 1] = rest;
    Substitution selecting = {.variables = {cover->parts, cover->count},
                              .values = {values, cover->count}};
    const Term *made = term_equation(kernel, term_select(kernel, pair, 1),
                                     term_substitute(kernel, member, selecting));
    return term_bind(kernel, TERM_COMPREHENSION, TERMS(pair), made);
}

static const Theorem *prove_covered(const Cover *cover, const Term *set, const Term *member)
{
    Prover *prover = cover->outer->prover;
    const Theorem *product = product_of_bounds(cover);
    const Term *maker = product ? maker_of(cover, member, set_of(product)->type->parts[0]) : NULL;
    const Theorem *law = maker
                             ? law_conclusion(prover, "CoveredFinite",
                                              TERMS(set_of(product), maker, set), THEOREMS(product))
                             : NULL;
    if (!law) {
        return NULL;
    }
    Literal covers = consequent(theorem_formula(law)->operands[0]);
    const Theorem *met = auto_within(prover, SEQUENT(covers), (AutoOptions){.without_axioms = true},
                                     STEPS_FOR_A_COVER);
    return met ? derive_detach(prover->kernel, law, met) : NULL;
}

static const Theorem *prove_described(const Context *context, const Term *set, unsigned nesting)
{
    Kernel *kernel = context->prover->kernel;
    if (set->kind == TERM_CALL) {
        const Theorem *same =
            rule_congruence(kernel, finite(kernel, set), THEOREMS(rule_unfold(kernel, set)));
        const Theorem *theorem =
            same ? prove_described(context, theory_unfold(kernel, set), nesting) : NULL;
        return theorem ? derive_transport(kernel, theorem, same) : NULL;
    }
    /* The context puts what equations say of the member in its place, in the claim too. */
    const Term *member = term_fresh(kernel, "x", set->type->parts[0]);
    const Term *belongs = theory_unfold(kernel, term_binary(kernel, TERM_MEMBER, member, set));
    if (!belongs) {
        return NULL;
    }
    Context inner = context_enter(&(Context){.prover = context->prover}, TERMS(belongs),
                                  term_equation(kernel, member, member));
    g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
    Cover cover = {.outer = context,
                   .nesting = nesting + 1,
                   .fixed = term_variables(kernel, TERMS(set)),
                   .facts = terms_view(inner.hypotheses),
                   .made = made};
    member = cover_term(&cover, inner.claim->operands[0]);
    const Theorem *theorem = member && cover.count > 0 ? prove_covered(&cover, set, member) : NULL;
    context_leave(&inner, NULL);
    return theorem;
}

/* Adds Γ ⊢ finite S for the outermost comprehensions in `term`, where that is news. */
static void gather_described(const Context *context, const Term *term, unsigned nesting,
                             GPtrArray *theorems)
{
    Prover *prover = context->prover;
    if (nesting > MAX_NESTING || !budget_spend(prover->budget, 1)) {
        return;
    }
    if (is_described(term)) {
        bool known = g_hash_table_contains(context->known, finite(prover->kernel, term));
        const Theorem *theorem = known ? NULL : prove_described(context, term, nesting);
        if (theorem) {
            g_ptr_array_add(theorems, (gpointer)theorem);
        }
    } else if (!term_is_binder(term) && term->size <= LARGEST_SEARCHED_TERM) {
        for (size_t i = 0; i < term->count; i++) {
            gather_described(context, term->operands[i], nesting, theorems);
        }
    }
}

/* Whether the hypothesis says what kind of thing `set` or one of its variables is. */
static bool declares_part_of(const Term *hypothesis, const Term *set)
{
    if (hypothesis->kind != TERM_MEMBER && hypothesis->kind != TERM_FINITE &&
        !term_is_call_of(hypothesis, "Z.⊆")) {
        return false;
    }
    const Term *subject = hypothesis->operands[0];
    return hypothesis->kind == TERM_FINITE || subject == set ||
           (subject->kind == TERM_VARIABLE && term_occurs(subject, set));
}

static const Theorem *prove_finite(const Context *context, const Term *set, unsigned nesting)
{
    Prover *prover = context->prover;
    Literal claim = consequent(finite(prover->kernel, set));
    const Theorem *recalled = claim.formula ? context_recall(context, claim.formula) : NULL;
    if (recalled || !claim.formula) {
        return recalled;
    }
    g_autoptr(GPtrArray) facts = g_ptr_array_new();
    gather_described(context, set, nesting, facts);
    if (facts->len == 1 && theorem_formula(facts->pdata[0]) == claim.formula) {
        return facts->pdata[0];
    }
    for (guint i = 0; i < context->hypotheses->len; i++) {
        const Term *hypothesis = context->hypotheses->pdata[i];
        if (declares_part_of(hypothesis, set)) {
            g_ptr_array_add(facts, (gpointer)rule_assume(prover->kernel, hypothesis));
        }
    }
    AutoOptions options = {.facts = theorems_view(facts)};
    const Theorem *theorem = auto_within(prover, SEQUENT(claim), options, STEPS_FOR_A_BOUND);
    theorem = theorem ? theorem : structure_prove(context, claim.formula);
    return theorem_formula(theorem) == claim.formula ? theorem : NULL;
}

/* Proves S ∈ 𝔽 T from the need S ∈ ℙ T, if T is a finite comprehension. */
static Offer offer_by_superset(const Context *context, const Term *claim)
{
    Kernel *kernel = context->prover->kernel;
    const Term *whole = claim->operands[1]->operands[0];
    const Theorem *bound = is_described(whole) ? prove_described(context, whole, 0) : NULL;
    const Theorem *law = bound ? law_conclusion(context->prover, "SubsetsOfFinite",
                                                TERMS(whole, claim->operands[0]), THEOREMS(bound))
                               : NULL;
    if (!law) {
        return (Offer){0};
    }
    const Term *need = theorem_formula(law)->operands[0];
    return (Offer){derive_detach(kernel, law, rule_assume(kernel, need)), need};
}

Offer offer_by_bounds(const Context *context, const Term *claim)
{
    Kernel *kernel = context->prover->kernel;
    if (claim->kind == TERM_MEMBER && claim->operands[1]->kind == TERM_FINITE_SUBSETS) {
        Offer offer = offer_by_superset(context, claim);
        if (offer.theorem) {
            return offer;
        }
    }
    g_autoptr(GPtrArray) theorems = g_ptr_array_new();
    if (claims_finiteness(claim)) {
        gather_described(context, claim->operands[0], 0, theorems);
    }
    if (theorems->len == 0) {
        return (Offer){0};
    }
    const Theorem *known = theorems->pdata[0];
    for (guint i = 1; i < theorems->len; i++) {
        known = derive_conjunction(kernel, known, theorems->pdata[i]);
    }
    const Term *need = term_binary(kernel, TERM_IMPLIES, theorem_formula(known), claim);
    return (Offer){derive_detach(kernel, rule_assume(kernel, need), known), need};
}
