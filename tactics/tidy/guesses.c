/* What is left of an invariant after an update is seldom what a person would write:
 * f ⊕ {x ↦ f x - n} ∈ X ⇸ ℕ comes to n ≤ f x. So this proposes small claims about the formula's own
 * terms, keeps those that follow from it, and sees whether a few of those give it back. */
#include "tactics/tidy/private.h"

enum { MAX_TERMS = 6, MAX_FORMULA_SIZE = 400 };

/* Each list has at most MAX_TERMS. */
typedef struct {
    const Tidier *tidier;
    GPtrArray *elements; /* what stands in displays: the things added or removed */
    GPtrArray *sets;
    GPtrArray *numbers;
    bool has_sum;
    bool has_size;
    GPtrArray *claims;
} Guesser;

static void keep(GPtrArray *list, const Term *term)
{
    if (term && list->len < MAX_TERMS && !g_ptr_array_find(list, term, NULL)) {
        g_ptr_array_add(list, (void *)term);
    }
}

/* Z text about S and T, or NULL if it is ill-typed for them. */
static const Term *phrase(const Guesser *guesser, const char *text, const Term *first,
                          const Term *second)
{
    Diagnostics *diagnostics = diagnostics_new();
    Fragment fragment = {text, {"tidy", 1, 1}, NAMES("S", "T"), TERMS(first, second), true};
    const Term *term = fragment_read(guesser->tidier->prover->specification,
                                     guesser->tidier->kernel, fragment, NULL, diagnostics);
    diagnostics_free(diagnostics);
    return term;
}

/* Gives whether `term` has a display that is not empty. */
static bool survey(Guesser *guesser, const Term *term, bool displayed)
{
    bool is_display = term->kind == TERM_DISPLAY && term->count > 0;
    bool has_display = is_display;
    for (size_t i = 0; i < term->count; i++) {
        has_display |= survey(guesser, term->operands[i], displayed || is_display);
    }
    guesser->has_sum |= term->kind == TERM_ADD || term->kind == TERM_SUBTRACT;
    guesser->has_size |= term->kind == TERM_SIZE;
    if (term->loose > 0 || term->type->kind == TYPE_FORMULA || has_display ||
        term_is_carrier(term)) {
        return has_display;
    }
    if (type_is_number(term->type)) {
        keep(guesser->numbers, term);
    }
    if (displayed && term->kind != TERM_TUPLE) {
        keep(guesser->elements, term);
    } else if (term->type->kind == TYPE_POWER) {
        keep(guesser->sets, term);
    }
    return false;
}

static void propose(Guesser *guesser, const Term *claim)
{
    if (claim && claim->variables != 0 && !g_ptr_array_find(guesser->claims, claim, NULL)) {
        g_ptr_array_add(guesser->claims, (void *)claim);
    }
}

static void propose_memberships(Guesser *guesser, const Term *set)
{
    Kernel *kernel = guesser->tidier->kernel;
    for (guint i = 0; set && i < guesser->elements->len; i++) {
        const Term *member = term_binary(kernel, TERM_MEMBER, guesser->elements->pdata[i], set);
        propose(guesser, member);
        propose(guesser, term_unary(kernel, TERM_NOT, member));
    }
}

static void propose_about_set(Guesser *guesser, const Term *set, bool seeks_member)
{
    Kernel *kernel = guesser->tidier->kernel;
    propose_memberships(guesser, set);
    if (set->kind == TERM_VARIABLE) {
        propose_memberships(guesser, phrase(guesser, "dom S", set, set));
        propose_memberships(guesser, phrase(guesser, "ran S", set, set));
        keep(guesser->numbers, guesser->has_size ? term_unary(kernel, TERM_SIZE, set) : NULL);
    }
    if (!seeks_member) {
        return;
    }
    const Term *whole = term_carrier(kernel, set->type->parts[0]);
    propose(guesser, phrase(guesser, "S ≠ ∅", set, set));
    propose(guesser, phrase(guesser, "S ≠ T", set, whole));
    for (guint i = 0; i < guesser->sets->len; i++) {
        if (guesser->sets->pdata[i] != set) {
            propose(guesser, phrase(guesser, "S ∖ T ≠ ∅", set, guesser->sets->pdata[i]));
        }
    }
}

/* People put the numeral on the right. */
static void propose_comparisons(Guesser *guesser, const Term *low, const Term *high)
{
    Kernel *kernel = guesser->tidier->kernel;
    if (low->kind == TERM_NUMBER) {
        propose(guesser, term_binary(kernel, TERM_GREATER, high, low));
        propose(guesser, term_binary(kernel, TERM_GREATER_EQUAL, high, low));
    } else {
        propose(guesser, term_binary(kernel, TERM_LESS, low, high));
        propose(guesser, term_binary(kernel, TERM_LESS_EQUAL, low, high));
    }
}

/* The smallest first. There are none for a formula that shows no sign of an update or a choice. */
static GPtrArray *proposals(const Tidier *tidier, const Term *formula)
{
    g_autoptr(GPtrArray) elements = g_ptr_array_new();
    g_autoptr(GPtrArray) sets = g_ptr_array_new();
    g_autoptr(GPtrArray) numbers = g_ptr_array_new();
    Guesser guesser = {tidier, elements, sets, numbers, .claims = g_ptr_array_new()};
    bool chooses = formula->kind == TERM_EXISTS;
    if (formula->size > MAX_FORMULA_SIZE ||
        !(survey(&guesser, formula, false) || guesser.has_sum || chooses)) {
        return guesser.claims;
    }
    for (guint i = 0; i < sets->len; i++) {
        propose_about_set(&guesser, sets->pdata[i], chooses);
    }
    keep(numbers, term_integer(tidier->kernel, 0));
    for (guint i = 0; i < numbers->len; i++) {
        for (guint j = 0; j < numbers->len; j++) {
            if (i != j) {
                propose_comparisons(&guesser, numbers->pdata[i], numbers->pdata[j]);
            }
        }
    }
    g_ptr_array_sort(guesser.claims, terms_smallest_first);
    return guesser.claims;
}

/* The conjunction of `claims` ⊢ formula. */
static const Theorem *give_back(const Tidier *tidier, Theorems known, const Term *claims,
                                const Term *formula)
{
    Theorems supposed = known_with(tidier->kernel, known, rule_assume(tidier->kernel, claims));
    return attempt(tidier, supposed, consequent(formula), tidier->care);
}

/* Those of `claims` that `formula` adds to what is known. */
static Terms consequences(const Tidier *tidier, Theorems known, Theorems supposed,
                          const GPtrArray *claims)
{
    const Term **kept = kernel_allocate(tidier->kernel, claims->len, sizeof *kept);
    size_t count = 0;
    for (guint i = 0; i < claims->len; i++) {
        Literal claim = consequent(claims->pdata[i]);
        if (attempt(tidier, supposed, claim, CARE_QUICK) &&
            !attempt(tidier, known, claim, CARE_QUICK)) {
            kept[count++] = claim.formula;
        }
    }
    return (Terms){kept, count};
}

const Theorem *convert_by_guess(const Tidier *tidier, Theorems known, const Term *formula)
{
    Kernel *kernel = tidier->kernel;
    g_autoptr(GPtrArray) claims = proposals(tidier, formula);
    Theorems supposed = known_with(kernel, known, rule_assume(kernel, formula));
    Terms parts = consequences(tidier, known, supposed, claims);
    const Term *guess = term_join(kernel, TERM_AND, parts);
    const Theorem *backward = parts.count > 0 ? give_back(tidier, known, guess, formula) : NULL;
    for (size_t i = parts.count; backward && parts.count > 1 && i-- > 0;) {
        const Term *fewer = junction_without(kernel, TERM_AND, parts, i);
        const Theorem *enough = give_back(tidier, known, fewer, formula);
        if (enough) {
            guess = fewer;
            backward = enough;
            parts = junction_parts(kernel, TERM_AND, fewer);
        }
    }
    if (!backward || (guess->size >= formula->size && formula->kind != TERM_EXISTS)) {
        return NULL;
    }
    return prove_equivalent(kernel, formula, guess,
                            attempt(tidier, supposed, consequent(guess), CARE_THOROUGH), backward);
}
