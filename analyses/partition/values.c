/* The strategies whose number of cases depends on the subject, so that no one theorem is theirs. */
#include "analyses/partition/private.h"
#include "machine/variables.h"
#include "tactics/forms.h"

enum { FUEL_FOR_A_NUMERAL = 10000 };

static bool is_constructed(const Term *term)
{
    const Term *head = term->kind == TERM_APPLY ? term->operands[0] : term;
    return term_is_constructor(head);
}

bool divide_free_type(Splitter *splitter, const Term *subject, Split *split)
{
    Kernel *kernel = splitter->kernel;
    const FreeType *type = subject->type->kind == TYPE_GIVEN ? subject->type->free : NULL;
    if (!type || is_constructed(subject) || subject->kind == TERM_IF) {
        return false;
    }
    const Theorem *law = rule_specialise(
        kernel, derive_free_law(kernel, FREE_CASES, type->constructors[0], NULL), TERMS(subject));
    if (!law) {
        return false;
    }
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    formula_add_parts(cases, TERM_OR, theorem_formula(law));
    const Term *claim = term_equation(kernel, term_truth(kernel, true), theorem_formula(law));
    *split = (Split){
        .cases = terms_keep(kernel, cases),
        .equivalence =
            derive_consequence(kernel, claim, THEOREMS(law), TERMS(theorem_formula(law))),
    };
    return true;
}

const Term *numeral_of(Splitter *splitter, const Term *term)
{
    if (term->variables || term->loose) {
        return NULL;
    }
    const Term *value = equation_result(
        rule_evaluate(splitter->kernel, term, NULL, (Theorems){0}, FUEL_FOR_A_NUMERAL));
    return value && value->kind == TERM_NUMBER ? value : NULL;
}

/* What an abbreviation stands for. */
static const Term *spelt_out(Kernel *kernel, const Term *set)
{
    while (set && is_user_definition(set)) {
        set = theory_unfold(kernel, set);
    }
    return set;
}

/* The members of a display, or of a range whose bounds are numerals. */
static bool list_members(Splitter *splitter, const Term *set, Terms *members, Split *split)
{
    Kernel *kernel = splitter->kernel;
    set = spelt_out(kernel, set);
    if (set && set->kind == TERM_DISPLAY) {
        *members = term_operands(set);
        return true;
    }
    const Term *low =
        set && set->kind == TERM_RANGE ? numeral_of(splitter, set->operands[0]) : NULL;
    const Term *high = low ? numeral_of(splitter, set->operands[1]) : NULL;
    if (!high) {
        return false;
    }
    g_autoptr(GPtrArray) numerals = g_ptr_array_new();
    mpq_t next;
    mpq_init(next);
    mpq_set(next, low->number);
    while (mpq_cmp(next, high->number) <= 0 && numerals->len <= splitter->max_classes) {
        g_ptr_array_add(numerals, (void *)term_number(kernel, low->type, next));
        mpz_add_ui(mpq_numref(next), mpq_numref(next), 1);
    }
    mpq_clear(next);
    split->is_too_large = numerals->len > splitter->max_classes;
    *members = terms_keep(kernel, numerals);
    return true;
}

/* `element` is one of `members`, which are a part of a set of that kind. */
static const Term *among(Kernel *kernel, const Term *element, TermKind kind, Terms members)
{
    if (members.count == 1) {
        return term_equation(kernel, element, members.items[0]);
    }
    Terms bounds = TERMS(members.items[0], members.items[members.count - 1]);
    return term_binary(kernel, TERM_MEMBER, element,
                       term_make(kernel, kind, NULL, kind == TERM_RANGE ? bounds : members));
}

/* It halves the set, so that n members need n proofs of disjointness and not n². */
bool divide_members(Splitter *splitter, const Term *subject, Split *split)
{
    Kernel *kernel = splitter->kernel;
    Terms members;
    *split = (Split){.continues = true};
    if (subject->kind != TERM_MEMBER ||
        !list_members(splitter, subject->operands[1], &members, split) || members.count < 2) {
        return false;
    }
    const Term *element = subject->operands[0];
    TermKind kind = spelt_out(kernel, subject->operands[1])->kind;
    size_t half = members.count / 2;
    split->cases = terms_copy(
        kernel,
        TERMS(among(kernel, element, kind, (Terms){members.items, half}),
              among(kernel, element, kind, (Terms){members.items + half, members.count - half})));
    return true;
}

/* T, for S ⊆ T, S ⊂ T, S ∈ ℙ T or S ∈ 𝔽 T. */
static const Term *superset(const Term *formula)
{
    if (term_is_call_of(formula, "Z.⊆") || term_is_call_of(formula, "Z.⊂")) {
        return formula->operands[1];
    }
    const Term *sets = formula->kind == TERM_MEMBER ? formula->operands[1] : NULL;
    bool fits = sets && (sets->kind == TERM_POWER || sets->kind == TERM_FINITE_SUBSETS);
    return fits ? sets->operands[0] : NULL;
}

/* It decides one member at a time, and then says which subset that makes. */
bool divide_subsets(Splitter *splitter, Facts facts, const Term *subject, Split *split)
{
    Kernel *kernel = splitter->kernel;
    Terms members;
    *split = (Split){0};
    if (!superset(subject) || !list_members(splitter, superset(subject), &members, split)) {
        return false;
    }
    const Term *subset = subject->operands[0];
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (size_t i = 0; i < members.count; i++) {
        const Term *inside = term_binary(kernel, TERM_MEMBER, members.items[i], subset);
        const Term *outside = term_unary(kernel, TERM_NOT, inside);
        if (facts_find(facts, inside)) {
            g_ptr_array_add(chosen, (void *)members.items[i]);
        } else if (!facts_find(facts, outside)) {
            split->cases = terms_copy(kernel, TERMS(outside, inside));
            split->repeats = true;
            return true;
        }
    }
    const Term *display = term_make(kernel, TERM_DISPLAY, subset->type, terms_keep(kernel, chosen));
    split->cases = terms_copy(kernel, TERMS(term_equation(kernel, subset, display)));
    return true;
}

static void add_point(Splitter *splitter, const Term *subject, const Term *term, GPtrArray *points)
{
    const Term *numeral = numeral_of(splitter, term);
    numeral = numeral ? term_number(splitter->kernel, subject->type, numeral->number) : NULL;
    if (numeral && !g_ptr_array_find(points, numeral, NULL)) {
        g_ptr_array_add(points, (void *)numeral);
    }
}

static void add_compared(Splitter *splitter, const Term *subject, const Term *term,
                         GPtrArray *points, GHashTable *seen)
{
    if (!term || !variables_occur(splitter->givens, term) ||
        !g_hash_table_add(seen, (void *)term)) {
        return;
    }
    bool compares = term->kind == TERM_EQUAL || term_is_comparison(term);
    for (size_t i = 0; compares && i < 2; i++) {
        if (term->operands[i] == subject) {
            add_point(splitter, subject, term->operands[1 - i], points);
        }
    }
    if (term->kind == TERM_MEMBER && term->operands[0] == subject && term->loose == 0) {
        const Term *set = spelt_out(splitter->kernel, term->operands[1]);
        for (size_t i = 0; set && set->kind == TERM_RANGE && i < 2; i++) {
            add_point(splitter, subject, set->operands[i], points);
        }
    }
    add_compared(splitter, subject, schema_body(splitter, term), points, seen);
    for (size_t i = 0; i < term->count; i++) {
        add_compared(splitter, subject, term->operands[i], points, seen);
    }
}

static int by_value(const void *left, const void *right)
{
    return mpq_cmp((*(const Term *const *)left)->number, (*(const Term *const *)right)->number);
}

bool divide_ranges(Splitter *splitter, const Term *subject, Terms wanted, Split *split)
{
    Kernel *kernel = splitter->kernel;
    if (!type_is_number(subject->type)) {
        return false;
    }
    g_autoptr(GPtrArray) points = g_ptr_array_new();
    for (size_t i = 0; i < wanted.count; i++) {
        add_point(splitter, subject, wanted.items[i], points);
    }
    if (wanted.count == 0) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        add_compared(splitter, subject, splitter->operation->effect, points, seen);
    }
    g_ptr_array_sort(points, by_value);
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    for (guint i = 0; i < points->len; i++) {
        const Term *below = term_binary(kernel, TERM_LESS, subject, points->pdata[i]);
        if (i > 0) {
            below =
                term_binary(kernel, TERM_AND,
                            term_binary(kernel, TERM_LESS, points->pdata[i - 1], subject), below);
        }
        g_ptr_array_add(cases, (void *)below);
        g_ptr_array_add(cases, (void *)term_equation(kernel, subject, points->pdata[i]));
    }
    if (points->len == 0) {
        return false;
    }
    g_ptr_array_add(
        cases, (void *)term_binary(kernel, TERM_GREATER, subject, points->pdata[points->len - 1]));
    *split = (Split){.cases = terms_keep(kernel, cases)};
    return true;
}
