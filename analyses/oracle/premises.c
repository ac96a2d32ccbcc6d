#include "analyses/oracle/premises.h"

#include "analyses/oracle/blame.h"
#include "machine/terms.h"

enum { MAX_REMEMBERED_BYTES = 1 << 20, MAX_MODELLED_ELEMENTS = 16 };

/* An axiom about a constant or a set that is fixed, or about a constant of another tie. */
typedef struct {
    const Term *formula;
    Routine *truth;
    Suspects *suspects;
    bool is_loose; /* it has a constant that no column fixes and no equation defines */
} Tie;

/* The axioms that speak of a sort, which may leave it no room for a run's elements. With no sort,
 * all the axioms, which may contradict each other. */
typedef struct {
    const Sort *sort;
    const Term *axioms;
    uint32_t untried; /* the least number of elements that they have not been tried with */
} Group;

struct Premises {
    const Hearing *hearing;
    Slate *slate;
    GArray *ties;   /* of Tie */
    GArray *groups; /* of Group */

    /* Most tables have few different constants, so each setting of them is decided once. */
    Evaluator *heap;
    GTree *replies; /* of Reply, by settings in that heap */
};

static void clear_tie(void *tie)
{
    suspects_free(((Tie *)tie)->suspects);
}

static int compare_settings(const void *left, const void *right, void *unused)
{
    (void)unused;
    return value_compare(*(const Value *)left, *(const Value *)right);
}

/* Whether `formula` has an equation for the constant, or for its application to variables. */
static bool defines(const Term *formula, const Symbol *constant, bool is_general)
{
    const Term *const *operands = formula->operands;
    if (formula->kind == TERM_AND) {
        return defines(operands[0], constant, is_general) ||
               defines(operands[1], constant, is_general);
    }
    if (formula->kind == TERM_FORALL || formula->kind == TERM_IMPLIES) {
        return defines(operands[formula->count - 1], constant,
                       is_general || formula->kind == TERM_FORALL);
    }
    if (!term_is_equation(formula)) {
        return false;
    }
    const Term *subject = operands[0];
    if (is_general && (subject->kind == TERM_APPLY || subject->kind == TERM_MEMBER)) {
        subject = subject->operands[subject->kind == TERM_MEMBER];
    }
    return subject->kind == TERM_CALL && subject->symbol == constant;
}

static bool is_loose(const Premises *premises, Axioms axioms, const Symbol *symbol)
{
    Terms columns = premises->hearing->columns;
    bool loose = symbol->kind == SYMBOL_CONSTANT;
    for (size_t i = 0; loose && i < columns.count; i++) {
        loose = columns.items[i]->kind != TERM_CALL || columns.items[i]->symbol != symbol;
    }
    for (size_t i = 0; loose && i < axioms.count; i++) {
        loose = !defines(axioms.items[i]->formula, symbol, false);
    }
    return loose;
}

/* Adds the axiom's constants to `tied`. */
static void add_tie(Premises *premises, const Axiom *axiom, Reach reach, GHashTable *tied)
{
    Slate *slate = premises->slate;
    const Specification *specification = premises->hearing->prover.specification;
    Conjunct whole = conjunct_generated(axiom->formula);
    conjunct_of_axiom(slate->kernel, specification, axiom, &whole);
    Tie tie = {axiom->formula, evaluator_compile(slate->evaluator, axiom->formula),
               suspects_new(slate, premises->hearing, whole, (Terms){0}), false};
    for (size_t i = 0; i < reach.symbol_count; i++) {
        tie.is_loose |= is_loose(premises, theory_axioms(slate->kernel), reach.symbols[i]);
        if (reach.symbols[i]->kind == SYMBOL_CONSTANT) {
            g_hash_table_add(tied, (void *)reach.symbols[i]);
        }
    }
    g_array_append_val(premises->ties, tie);
}

static bool is_tie(const Premises *premises, const Axiom *axiom, Reach reach, GHashTable *tied)
{
    bool found = g_str_has_prefix(axiom->name, "--let");
    for (size_t i = 0; i < premises->hearing->columns.count; i++) {
        found |= reach_includes(reach, premises->hearing->columns.items[i]);
    }
    for (size_t i = 0; i < reach.symbol_count; i++) {
        found |= g_hash_table_contains(tied, reach.symbols[i]);
    }
    return found;
}

static void add_ties(Premises *premises, Axioms axioms)
{
    g_autofree Reach *reaches = g_new(Reach, axioms.count + 1);
    for (size_t i = 0; i < axioms.count; i++) {
        reaches[i] = theory_reach(premises->slate->kernel, TERMS(axioms.items[i]->formula));
    }
    g_autoptr(GHashTable) tied = g_hash_table_new(NULL, NULL); /* constants and axioms */
    guint before = 0;
    do {
        before = premises->ties->len;
        for (size_t i = 0; i < axioms.count; i++) {
            const Axiom *axiom = axioms.items[i];
            if (is_tie(premises, axiom, reaches[i], tied) &&
                g_hash_table_add(tied, (void *)axiom)) {
                add_tie(premises, axiom, reaches[i], tied);
            }
        }
    } while (premises->ties->len > before);
}

static const Term *conjoin(Kernel *kernel, const GPtrArray *formulas)
{
    Terms terms = terms_view(formulas);
    return terms.count > 0 ? term_join(kernel, TERM_AND, terms) : NULL;
}

static void add_group(Premises *premises, Axioms axioms, const Sort *sort)
{
    Kernel *kernel = premises->slate->kernel;
    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    for (size_t i = 0; i < axioms.count; i++) {
        const Term *formula = axioms.items[i]->formula;
        if (!sort || reach_includes(theory_reach(kernel, TERMS(formula)),
                                    term_carrier(kernel, sort->type))) {
            g_ptr_array_add(formulas, (void *)formula);
        }
    }

    /* Every set has room for one element. */
    Group group = {sort, conjoin(kernel, formulas), sort ? 2 : 0};
    if (group.axioms) {
        g_array_append_val(premises->groups, group);
    }
}

static uint32_t elements_in(const Group *group)
{
    return group->sort ? sort_known(group->sort) : 0;
}

Premises *premises_new(const Hearing *hearing, Slate *slate)
{
    Premises *premises = g_new(Premises, 1);
    *premises = (Premises){
        .hearing = hearing,
        .slate = slate,
        .ties = g_array_new(FALSE, FALSE, sizeof(Tie)),
        .groups = g_array_new(FALSE, FALSE, sizeof(Group)),
        .heap = evaluator_new(slate->kernel, (Terms){0}),
        .replies = g_tree_new_full(compare_settings, NULL, g_free, NULL),
    };
    g_array_set_clear_func(premises->ties, clear_tie);
    Axioms axioms = theory_axioms(slate->kernel);
    add_ties(premises, axioms);
    add_group(premises, axioms, NULL);
    for (guint i = 0; i < slate->sorts->len; i++) {
        add_group(premises, axioms, &g_array_index(slate->sorts, Sort, i));
    }
    return premises;
}

void premises_free(Premises *premises)
{
    g_tree_unref(premises->replies);
    evaluator_free(premises->heap);
    g_array_unref(premises->groups);
    g_array_unref(premises->ties);
    g_free(premises);
}

/* The run's constants and its numbers of elements, as a tuple. Stuck if one is not listed. */
static Value setting_of(const Premises *premises)
{
    const Slate *slate = premises->slate;
    g_autofree Value *parts = g_new(Value, slate->columns.count + premises->groups->len + 1);
    size_t count = 0;
    for (size_t i = 0; i < slate->columns.count; i++) {
        if (slate->columns.items[i]->kind != TERM_VARIABLE) {
            parts[count++] =
                slate_description(slate, i) ? UNKNOWN : evaluator_input(slate->evaluator, i);
        }
    }
    for (guint i = 0; i < premises->groups->len; i++) {
        parts[count++] = value_small(elements_in(&g_array_index(premises->groups, Group, i)));
    }
    return value_tuple(slate->evaluator, parts, count);
}

static void remember(Premises *premises, Value setting, Reply reply)
{
    if (evaluator_mark(premises->heap) > MAX_REMEMBERED_BYTES) {
        g_tree_remove_all(premises->replies);
        evaluator_release(premises->heap, 0);
    }
    Value kept = value_copy(premises->heap, setting);
    g_tree_insert(premises->replies, g_memdup2(&kept, sizeof kept), GINT_TO_POINTER(reply));
}

/* A model with many elements is slow to confirm, so for a large state it has only those of the
 * constants. The groups see to the rest. */
static Reply find_model(const Premises *premises, const Term *axioms, double share)
{
    Slate *slate = premises->slate;
    if (slate->descriptions || slate_element_count(slate) <= MAX_MODELLED_ELEMENTS) {
        return appeal_for_model(premises->hearing, slate, axioms, share);
    }
    g_autofree Value *values = g_new(Value, slate->columns.count + 1);
    g_autofree Value *constants = g_new(Value, slate->columns.count + 1);
    for (size_t i = 0; i < slate->columns.count; i++) {
        values[i] = evaluator_input(slate->evaluator, i);
        constants[i] = slate->columns.items[i]->kind == TERM_VARIABLE ? UNKNOWN : values[i];
    }
    slate_load(slate, constants, NULL);
    Reply reply = appeal_for_model(premises->hearing, slate, axioms, share);
    slate_load(slate, values, NULL);
    return reply;
}

/* No finder confirms a model of a recursive definition, so that is taken to have one. */
static Reply decide_ties(Premises *premises, Ruling *ruling)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    bool any_loose = false;
    for (guint i = 0; i < premises->ties->len; i++) {
        const Tie *tie = &g_array_index(premises->ties, Tie, i);
        if (slate_test(premises->slate, tie->truth) == TRUTH_TRUE) {
            continue;
        }
        if (suspects_find_false(tie->suspects, ruling)) {
            return REPLY_NO;
        }
        g_ptr_array_add(open, (void *)tie->formula);
        any_loose |= tie->is_loose;
    }
    const Term *rest = conjoin(premises->slate->kernel, open);
    Reply reply = rest ? find_model(premises, rest, any_loose ? 1 : SHARE_FOR_A_GLANCE) : REPLY_YES;
    return any_loose || reply == REPLY_NO ? reply : REPLY_YES;
}

static Reply ties_hold(Premises *premises, Ruling *ruling)
{
    Value setting = setting_of(premises);
    void *known = NULL;
    if (!value_is_stuck(setting) &&
        g_tree_lookup_extended(premises->replies, &setting, NULL, &known)) {
        return (Reply)GPOINTER_TO_INT(known);
    }
    Reply reply = decide_ties(premises, ruling);
    if (!value_is_stuck(setting) && !ruling->broken) {
        remember(premises, setting, reply);
    }
    return reply;
}

/* A search that was in vain is not made again. */
static bool is_absurd(const Premises *premises, Group *group)
{
    if (elements_in(group) < group->untried) {
        return false;
    }
    Reply reply =
        appeal_for_model(premises->hearing, premises->slate, group->axioms, SHARE_FOR_A_GLANCE);
    if (reply == REPLY_YES || reply == REPLY_NONE) {
        group->untried = reply == REPLY_YES ? elements_in(group) + 1 : UINT32_MAX;
    }
    return reply == REPLY_NO;
}

Reply premises_hold(Premises *premises, Ruling *ruling)
{
    Reply reply = premises->ties->len > 0 ? ties_hold(premises, ruling) : REPLY_YES;
    for (guint i = 0; reply == REPLY_YES && i < premises->groups->len; i++) {
        reply = is_absurd(premises, &g_array_index(premises->groups, Group, i)) ? REPLY_NO : reply;
    }
    return reply;
}
