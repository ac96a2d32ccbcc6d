/* The primitives that bring in what `auto` would not think of: hints, and the regions of a Venn
 * diagram. */
#include "solvers/derive.h"
#include "tactics/forms.h"
#include "tactics/language/primitives/primitive.h"
#include "tactics/library.h"

/* Each further set doubles the regions. Singletons only fill up a small diagram. */
enum { MAX_SETS = 6, MAX_SETS_WITH_SINGLETONS = 4, MAX_COMPREHENSIONS = 8, STEPS_A_LAW = 20 };

static void find_sets(const Term *term, TermKind kind, GHashTable *seen, GPtrArray *sets)
{
    if (!g_hash_table_add(seen, (gpointer)term)) {
        return;
    }
    if (term->kind == kind && term->loose == 0) {
        g_ptr_array_add(sets, (gpointer)(kind == TERM_SIZE ? term->operands[0] : term));
    }
    for (size_t i = 0; i < term->count; i++) {
        find_sets(term->operands[i], kind, seen, sets);
    }
}

/* The goal's comprehensions, or the sets whose size it takes, from its conclusions back. */
static GPtrArray *sets_of(const Goal *goal, TermKind kind)
{
    GPtrArray *sets = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = goal->sequent.count; i-- > 0;) {
        find_sets(goal->sequent.items[i].formula, kind, seen, sets);
    }
    return sets;
}

/* What { y | ∃ x • x ∈ S ∧ … } has of the size of S; NULL for another set. No law's pattern could
 * name the relation of x to y. */
static const Theorem *image_hint(const Prover *prover, const Term *image)
{
    Kernel *kernel = prover->kernel;
    const Term *exists = image->operands[0];
    if (exists->kind != TERM_EXISTS) {
        return NULL;
    }
    const Type *type =
        type_product(kernel, (Types){(const Type *[]){exists->bound, image->bound}, 2});
    const Term *pair = term_fresh(kernel, "p", type);
    const Term *source = term_select(kernel, pair, 0);
    exists = term_open(kernel, image, TERMS(term_select(kernel, pair, 1)));
    const Term *body = exists ? term_open(kernel, exists, TERMS(source)) : NULL;
    const Term *first = first_conjunct(body);
    if (!first || first->kind != TERM_MEMBER || first->operands[0] != source ||
        term_occurs(pair, first->operands[1])) {
        return NULL;
    }
    const Term *relation = term_bind(kernel, TERM_COMPREHENSION, TERMS(pair), body);
    return relation ? law_instance(prover, "MappedSize", TERMS(relation, first->operands[1], image))
                    : NULL;
}

typedef struct {
    const Term *least;
    const Term *greatest;
} Limits;

/* Notes the limits that the conjuncts of `formula` put on the integer `member`. */
static void find_limits(Kernel *kernel, const Term *formula, const Term *member, Limits *limits)
{
    TermKind kind = formula->kind;
    if (kind == TERM_AND) {
        find_limits(kernel, formula->operands[0], member, limits);
        find_limits(kernel, formula->operands[1], member, limits);
        return;
    }
    if (formula->count != 2 || (formula->operands[0] != member && formula->operands[1] != member)) {
        return;
    }
    bool is_left = formula->operands[0] == member;
    const Term *other = formula->operands[is_left ? 1 : 0];
    if (term_occurs(member, other)) {
        return;
    }
    if (kind >= TERM_LESS && kind <= TERM_GREATER_EQUAL) {
        bool is_upper = is_left == (kind == TERM_LESS || kind == TERM_LESS_EQUAL);
        if (kind == TERM_LESS || kind == TERM_GREATER) {
            other = term_binary(kernel, is_upper ? TERM_SUBTRACT : TERM_ADD, other,
                                term_integer(kernel, 1));
        }
        *(is_upper ? &limits->greatest : &limits->least) = other;
    } else if (kind == TERM_MEMBER && other->kind == TERM_RANGE) {
        *limits = (Limits){other->operands[0], other->operands[1]};
    } else if (kind == TERM_MEMBER &&
               (term_is_call_of(other, "Z.ℕ") || term_is_call_of(other, "Z.ℕ₁"))) {
        limits->least = term_integer(kernel, term_is_call_of(other, "Z.ℕ") ? 0 : 1);
    }
}

/* What a comprehension of integers has of the size of the range that confines it, if one does. */
static const Theorem *range_hint(const Prover *prover, const Term *set)
{
    Kernel *kernel = prover->kernel;
    if (set->bound->kind != TYPE_INTEGER) {
        return NULL;
    }
    const Term *member = term_fresh(kernel, "k", set->bound);
    const Term *body = term_open(kernel, set, TERMS(member));
    Limits limits = {NULL, NULL};
    if (body) {
        find_limits(kernel, body, member, &limits);
    }
    return limits.least && limits.greatest
               ? law_instance(prover, "ConfinedSize", TERMS(set, limits.least, limits.greatest))
               : NULL;
}

bool primitive_hints(Call *call)
{
    Goal *goal = call->goal;
    Theorems hints =
        library_hints(call->prover->library, call->kernel, goal_formulas(call->kernel, goal));
    for (size_t i = 0; i < hints.count; i++) {
        goal = goal_assume(&call->proof, goal, hints.items[i]);
    }
    g_autoptr(GPtrArray) sets = sets_of(call->goal, TERM_COMPREHENSION);
    size_t described = 0;
    for (guint i = 0; i < sets->len && described < MAX_COMPREHENSIONS; i++) {
        const Theorem *hint = image_hint(call->prover, sets->pdata[i]);
        hint = hint ? hint : range_hint(call->prover, sets->pdata[i]);
        if (hint) {
            goal = goal_assume(&call->proof, goal, hint);
            described++;
        }
    }
    budget_spend(call->prover->budget, STEPS_A_LAW * (hints.count + described));
    return goal == call->goal ? call_refuse(call, "the library has no hint for this goal", NULL)
                              : call_leave(call, goal);
}

typedef struct {
    const Prover *prover;
    Terms sets;
    GPtrArray *sizes;     /* of the regions and their unions */
    GPtrArray *variables; /* one for each of those */
} Diagram;

static const Theorem *finite_law(const Diagram *diagram, const char *name, Terms values,
                                 const Theorem *finite)
{
    budget_spend(diagram->prover->budget, STEPS_A_LAW);
    return law_conclusion(diagram->prover, name, values, THEOREMS(finite));
}

static const Term *finite_set(const Theorem *finite)
{
    return theorem_formula(finite)->operands[0];
}

/* Splits a finite part of the diagram by each set from `next` on. It gives what that says of sizes:
 * those of the part and of what it shares with each of those sets are sums, down to the regions. */
static const Theorem *divide(const Diagram *diagram, const Theorem *finite, size_t next)
{
    Kernel *kernel = diagram->prover->kernel;
    if (!finite) {
        return NULL;
    }
    const Term *part = finite_set(finite);
    if (next == diagram->sets.count) {
        return finite_law(diagram, "RegionSize", TERMS(part), finite);
    }
    const Term *set = diagram->sets.items[next];
    const Theorem *split = finite_law(diagram, "SizeSplit", TERMS(part, set), finite);
    const Theorem *rest = derive_conjunct(kernel, split, 1);
    const Theorem *facts = derive_conjunct(kernel, rest, 1);
    for (size_t i = next + 1; i < diagram->sets.count; i++) {
        Terms values = TERMS(part, set, diagram->sets.items[i]);
        facts =
            derive_conjunction(kernel, facts, finite_law(diagram, "RegionSplit", values, finite));
    }
    const Theorem *inside = divide(diagram, derive_conjunct(kernel, split, 0), next + 1);
    const Theorem *outside = divide(diagram, derive_conjunct(kernel, rest, 0), next + 1);
    return derive_conjunction(kernel, facts, derive_conjunction(kernel, inside, outside));
}

/* `term` with a variable for each size that the goal did not have. The library's facts about so
 * many sets would swamp `auto`, which needs only their sums. */
static const Term *hide_sizes(const Diagram *diagram, const Term *term)
{
    Kernel *kernel = diagram->prover->kernel;
    if (term->kind == TERM_SIZE &&
        terms_find(diagram->sets, term->operands[0]) == diagram->sets.count) {
        guint place = diagram->sizes->len;
        if (!g_ptr_array_find(diagram->sizes, term, &place)) {
            g_ptr_array_add(diagram->sizes, (gpointer)term);
            g_ptr_array_add(diagram->variables, (gpointer)term_fresh(kernel, "n", term->type));
        }
        return diagram->variables->pdata[place];
    }
    if (term->count != 2 || term->operands[0]->type->kind == TYPE_POWER) {
        return term;
    }
    const Term *left = hide_sizes(diagram, term->operands[0]);
    return term_rebuild(kernel, term, TERMS(left, hide_sizes(diagram, term->operands[1])));
}

static const Theorem *assume_finite(Kernel *kernel, const Term *set)
{
    return rule_assume(kernel, term_unary(kernel, TERM_FINITE, set));
}

/* ⊢ the sets are finite ⇒ ∃ n … • each set's size is the sum of some n, and each n is 0 just if its
 * region has no member. */
static const Theorem *draw(const Prover *prover, Terms sets)
{
    Kernel *kernel = prover->kernel;
    g_autoptr(GPtrArray) sizes = g_ptr_array_new();
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    Diagram diagram = {prover, sets, sizes, variables};
    const Theorem *whole = assume_finite(kernel, sets.items[0]);
    for (size_t i = 1; whole && i < sets.count; i++) {
        whole = law_conclusion(prover, "UnionOfFinite", TERMS(finite_set(whole), sets.items[i]),
                               THEOREMS(whole, assume_finite(kernel, sets.items[i])));
    }
    const Theorem *facts = divide(&diagram, whole, 0);
    for (size_t i = 0; facts && i < sets.count; i++) {
        Terms values = TERMS(finite_set(whole), sets.items[i]);
        facts = derive_conjunction(kernel, facts, law_instance(prover, "RegionWhole", values));
    }
    if (!facts) {
        return NULL;
    }
    const Term *body = hide_sizes(&diagram, theorem_formula(facts));
    const Term *claim = term_bind(kernel, TERM_EXISTS, terms_view(variables), body);
    facts = rule_witness(kernel, consequent(claim), terms_view(sizes), facts);
    for (size_t i = 0; facts && i < sets.count; i++) {
        claim = term_binary(kernel, TERM_IMPLIES, term_unary(kernel, TERM_FINITE, sets.items[i]),
                            claim);
        facts = rule_connective(kernel, consequent(claim), THEOREMS(facts));
    }
    return facts;
}

/* Moves the sets of the first one's type from `sets` to `chosen`, as far as there is room. */
static size_t take_alike(GPtrArray *sets, const Term *chosen[MAX_SETS])
{
    const Type *type = ((const Term *)sets->pdata[0])->type;
    size_t count = 0;
    for (guint i = 0; i < sets->len;) {
        const Term *set = sets->pdata[i];
        if (set->type != type) {
            i++;
            continue;
        }
        if (count < MAX_SETS) {
            chosen[count++] = set;
        }
        g_ptr_array_remove_index(sets, i);
    }
    return count;
}

/* That a set has some named members bounds its size from below. */
static size_t add_singletons(Kernel *kernel, Terms variables, const Term **chosen, size_t count)
{
    for (size_t i = 0; i < variables.count && count < MAX_SETS_WITH_SINGLETONS; i++) {
        if (variables.items[i]->type != chosen[0]->type->parts[0]) {
            continue;
        }
        const Term *singleton = term_unary(kernel, TERM_DISPLAY, variables.items[i]);
        if (singleton && terms_find((Terms){chosen, count}, singleton) == count) {
            chosen[count++] = singleton;
        }
    }
    return count;
}

bool primitive_regions(Call *call)
{
    Kernel *kernel = call->kernel;
    Terms variables = term_variables(kernel, goal_formulas(kernel, call->goal));
    g_autoptr(GPtrArray) sets = sets_of(call->goal, TERM_SIZE);
    Goal *goal = call->goal;
    while (sets->len > 0) {
        const Term *chosen[MAX_SETS] = {NULL};
        size_t count = take_alike(sets, chosen);
        count = add_singletons(kernel, variables, chosen, count);
        if (count > 1) {
            goal = goal_assume(&call->proof, goal, draw(call->prover, (Terms){chosen, count}));
        }
    }
    return goal == call->goal
               ? call_refuse(call, "'regions' needs the sizes of two sets of one type", NULL)
               : call_leave(call, goal);
}
