/* The predicate of a class: the few facts of its branching from which the others follow. */
#include "analyses/partition/private.h"
#include "machine/variables.h"

static bool is_shown(const Fact *fact)
{
    return fact->is_added && fact->state != FACT_OPENED && !fact->restoration;
}

static const Branching *root_of(const Branching *branching)
{
    while (branching->parent) {
        branching = branching->parent;
    }
    return branching;
}

/* Each side of Ok ∨ Error has the declarations, and they say nothing about either. */
static const Theorem *stated_by_operation(Splitter *splitter, const Term *formula)
{
    if (!g_hash_table_contains(splitter->stated, formula)) {
        const Theorem *theorem =
            derive_stated(splitter->kernel, splitter->operation->effect, formula);
        g_hash_table_insert(splitter->stated, (void *)formula, (void *)theorem);
    }
    return g_hash_table_lookup(splitter->stated, formula);
}

/* Only facts about the same variables are asked, so the same question comes up in many classes. */
static const Theorem *implied_by_others(Splitter *splitter, Facts facts, const Fact *fact)
{
    Kernel *kernel = splitter->kernel;
    Terms own = term_variables(kernel, TERMS(fact->formula));
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (const Fact *other = facts.items; other < facts.items + facts.count; other++) {
        if (other == fact || !is_shown(other) || !variables_occur(own, other->formula)) {
            continue;
        }
        Terms variables = term_variables(kernel, TERMS(other->formula));
        if (!variables_first_outside(variables, own) ||
            (!variables_first_outside(own, variables) &&
             !variables_occur(splitter->results, other->formula))) {
            g_ptr_array_add(others, (void *)other->formula);
        }
    }
    return others->len > 0 || own.count == 0
               ? splitter_attempt(splitter, terms_keep(kernel, others), TERMS(fact->formula))
               : NULL;
}

static void drop_if_proved(Kernel *kernel, Fact *fact, const Theorem *reason)
{
    if (reason && !theorem_formula(reason)) {
        Sequent sequent = theorem_sequent(reason);
        Literal *literals = kernel_allocate(kernel, sequent.count + 1, sizeof *literals);
        memcpy(literals, sequent.items, sequent.count * sizeof *literals);
        literals[sequent.count] = consequent(fact->formula);
        reason = rule_resolve(kernel, (Sequent){literals, sequent.count + 1}, THEOREMS(reason));
    }
    fact->restoration = reason;
}

/* A fact is dropped only on the strength of those that are still shown, so no reason is circular.
 * What a strategy has divided goes first. An empty class keeps the rest, to show why it is empty.
 */
static Facts without_redundancy(Splitter *splitter, const Branching *branching)
{
    Kernel *kernel = splitter->kernel;
    size_t count = branching->facts.count;
    Fact *items = kernel_copy(kernel, branching->facts.items, count, sizeof *items);
    Facts facts = {items, count};
    for (Fact *fact = items; fact < items + count; fact++) {
        if (is_shown(fact) && branching->role != CLASS_INVALID) {
            fact->restoration = stated_by_operation(splitter, fact->formula);
        }
        if (is_shown(fact) && fact->state == FACT_DIVIDED) {
            drop_if_proved(kernel, fact, implied_by_others(splitter, facts, fact));
        }
    }
    for (Fact *fact = items; !branching->emptiness && fact < items + count; fact++) {
        if (is_shown(fact) && !variables_occur(splitter->results, fact->formula)) {
            drop_if_proved(kernel, fact, implied_by_others(splitter, facts, fact));
        }
    }
    return facts;
}

/* The facts that are shown, but for those among `known`: first the conditions, then the results. */
static const Term *conjunction_shown(const Splitter *splitter, Facts facts, Facts known)
{
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    g_autoptr(GPtrArray) effects = g_ptr_array_new();
    for (const Fact *fact = facts.items; fact < facts.items + facts.count; fact++) {
        if (is_shown(fact) && !facts_find(known, fact->formula)) {
            bool is_effect = variables_occur(splitter->results, fact->formula);
            g_ptr_array_add(is_effect ? effects : conditions, (void *)fact->formula);
        }
    }
    g_ptr_array_extend(conditions, effects, NULL, NULL);
    return term_join(splitter->kernel, TERM_AND, terms_keep(splitter->kernel, conditions));
}

static const Term *outcome_of(const Splitter *splitter, Facts facts)
{
    g_autoptr(GPtrArray) effects = g_ptr_array_new();
    for (const Fact *fact = facts.items; fact < facts.items + facts.count; fact++) {
        if (fact->state != FACT_OPENED && variables_occur(splitter->results, fact->formula)) {
            g_ptr_array_add(effects, (void *)fact->formula);
        }
    }
    return term_join(splitter->kernel, TERM_AND, terms_keep(splitter->kernel, effects));
}

/* It leaves out what other facts of the class imply, but not what the operation always says. */
static const Term *premise_of(Splitter *splitter, Facts facts)
{
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    for (const Fact *fact = facts.items; fact < facts.items + facts.count; fact++) {
        if (fact->state != FACT_OPENED && !fact->is_background &&
            !variables_occur(splitter->results, fact->formula) &&
            (!fact->restoration || stated_by_operation(splitter, fact->formula))) {
            g_ptr_array_add(conditions, (void *)fact->formula);
        }
    }
    return term_join(splitter->kernel, TERM_AND, terms_keep(splitter->kernel, conditions));
}

static void note_history(Kernel *kernel, const Branching *branching, TestClass *class)
{
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    for (size_t i = 0; i < branching->facts.count; i++) {
        g_ptr_array_add(terms, (void *)branching->facts.items[i].formula);
    }
    class->facts = terms_keep(kernel, terms);
    g_ptr_array_set_size(terms, 0);
    for (; branching->parent; branching = branching->parent) {
        g_ptr_array_add(terms, (void *)branching->assumption);
    }
    class->choices = terms_keep(kernel, terms);
}

void summarise(Splitter *splitter, Branching *branching, const Branching *above, TestClass *class)
{
    Kernel *kernel = splitter->kernel;
    branching->facts = without_redundancy(splitter, branching);
    class->role = branching->role;
    class->condition = conjunction_shown(splitter, branching->facts, above->facts);
    if (class->condition && class->condition->kind == TERM_TRUE && branching->parent) {
        class->condition = branching->assumption;
    }
    class->summary = conjunction_shown(splitter, branching->facts, (Facts){0});
    class->premise = premise_of(splitter, branching->facts);
    class->outcome = outcome_of(splitter, branching->facts);
    class->predicate =
        term_binary(kernel, TERM_AND, root_of(branching)->assumption, class->summary);
    note_history(kernel, branching, class);
    branching->leaf = class;
    class->emptiness = summary_lift(kernel, branching, branching->emptiness);
    class->exclusion = summary_lift(kernel, branching, branching->exclusion);
}

typedef struct {
    Kernel *kernel;
    Facts facts;
    GHashTable *derived; /* from a formula to predicate ⊢ formula */
} Lifter;

static const Theorem *lift(const Lifter *lifter, const Theorem *theorem)
{
    Sequent sequent = theorem ? theorem_sequent(theorem) : (Sequent){0};
    for (size_t i = 0; i < sequent.count; i++) {
        const Term *formula = sequent.items[i].formula;
        const Fact *fact = facts_find(lifter->facts, formula);
        if (sequent.items[i].side != ANTECEDENT || !fact) {
            continue;
        }
        if (!g_hash_table_contains(lifter->derived, formula)) {
            const Theorem *reason = lift(lifter, fact->is_added ? fact->restoration : fact->proof);
            g_hash_table_insert(lifter->derived, (void *)formula, (void *)reason);
        }
        theorem = rule_cut(lifter->kernel, formula, g_hash_table_lookup(lifter->derived, formula),
                           theorem);
    }
    return theorem;
}

static void note_conjuncts(const Lifter *lifter, const Theorem *theorem)
{
    const Term *formula = theorem_formula(theorem);
    if (formula) {
        g_hash_table_insert(lifter->derived, (void *)formula, (void *)theorem);
    }
    for (size_t i = 0; formula && formula->kind == TERM_AND && i < 2; i++) {
        note_conjuncts(lifter, derive_conjunct(lifter->kernel, theorem, i));
    }
}

const Theorem *summary_lift(Kernel *kernel, const Branching *leaf, const Theorem *theorem)
{
    if (!theorem) {
        return NULL;
    }
    g_autoptr(GHashTable) derived = g_hash_table_new(NULL, NULL);
    Lifter lifter = {kernel, leaf->facts, derived};
    const Theorem *whole = rule_assume(kernel, leaf->leaf->predicate);
    g_hash_table_insert(derived, (void *)root_of(leaf)->assumption,
                        (void *)derive_conjunct(kernel, whole, 0));
    note_conjuncts(&lifter, derive_conjunct(kernel, whole, 1));
    return lift(&lifter, theorem);
}

static const Theorem *assemble(Kernel *kernel, Facts facts, const Term *formula)
{
    const Fact *fact = facts_find(facts, formula);
    if (fact) {
        return fact->proof;
    }
    return formula->kind == TERM_AND
               ? derive_conjunction(kernel, assemble(kernel, facts, formula->operands[0]),
                                    assemble(kernel, facts, formula->operands[1]))
               : rule_connective(kernel, consequent(formula), (Theorems){0});
}

const Theorem *summary_prove(Kernel *kernel, const Branching *leaf)
{
    return assemble(kernel, leaf->facts, leaf->leaf->predicate);
}
