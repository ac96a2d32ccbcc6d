/* What is known in a branching, and the small proofs that are made from it. */
#include "analyses/partition/private.h"
#include "machine/variables.h"
#include "tactics/auto.h"

/* A class that takes longer to prove empty stays in the tree, for the search for data to settle. */
enum { STEPS_FOR_AN_ATTEMPT = 20000 };

const Fact *facts_find(Facts facts, const Term *formula)
{
    for (size_t i = 0; i < facts.count; i++) {
        if (facts.items[i].formula == formula) {
            return &facts.items[i];
        }
    }
    return NULL;
}

static Fact part_of(Fact whole, const Theorem *proof)
{
    whole.formula = theorem_formula(proof);
    whole.proof = proof;
    return whole;
}

/* Gives the theorem `parts ⊢ whole`, or NULL if the fact has no parts. */
static const Theorem *push_parts(Splitter *splitter, Fact fact, GArray *pending)
{
    Kernel *kernel = splitter->kernel;
    const Term *formula = fact.formula;
    if (formula->kind == TERM_TRUE) {
        return derive_truth(kernel);
    }
    if (formula->kind == TERM_AND) {
        Fact parts[] = {part_of(fact, derive_conjunct(kernel, fact.proof, 1)),
                        part_of(fact, derive_conjunct(kernel, fact.proof, 0))};
        g_array_append_vals(pending, parts, G_N_ELEMENTS(parts));
        return derive_conjunction(kernel, rule_assume(kernel, formula->operands[0]),
                                  rule_assume(kernel, formula->operands[1]));
    }
    const Theorem *reshaped = reshape(splitter, formula);
    if (!reshaped) {
        return NULL;
    }
    Fact part = part_of(fact, derive_transport(kernel, fact.proof, reshaped));
    g_array_append_val(pending, part);
    return derive_transport(kernel, rule_assume(kernel, equation_result(reshaped)), reshaped);
}

Facts facts_insert(Splitter *splitter, Facts facts, size_t place, Fact model)
{
    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < facts.count; i++) {
        g_hash_table_add(present, (void *)facts.items[i].formula);
    }
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Fact));
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Fact));
    g_array_append_vals(all, facts.items, (guint)facts.count);
    g_array_append_val(pending, model);
    while (pending->len > 0) {
        Fact fact = g_array_index(pending, Fact, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        if (fact.proof && g_hash_table_add(present, (void *)fact.formula)) {
            fact.is_background |= g_hash_table_contains(splitter->invariants, fact.formula);
            fact.restoration = push_parts(splitter, fact, pending);
            fact.state = fact.restoration ? FACT_OPENED : FACT_WHOLE;
            g_array_insert_val(all, (guint)place++, fact);
        }
    }
    return (Facts){kernel_copy(splitter->kernel, all->data, all->len, sizeof(Fact)), all->len};
}

const Theorem *facts_clash(Kernel *kernel, Facts facts)
{
    for (size_t i = 0; i < facts.count; i++) {
        const Term *formula = facts.items[i].formula;
        if (formula->kind == TERM_FALSE) {
            return rule_connective(kernel, antecedent(formula), (Theorems){0});
        }
        if (formula->kind == TERM_NOT && facts_find(facts, formula->operands[0])) {
            return rule_connective(kernel, antecedent(formula),
                                   THEOREMS(rule_assume(kernel, formula->operands[0])));
        }
        if (term_is_comparison(formula) && facts_find(facts, complement(kernel, formula))) {
            return rule_farkas(
                kernel, SEQUENT(antecedent(formula), antecedent(complement(kernel, formula))),
                TERMS(term_integer(kernel, 1), term_integer(kernel, 1)));
        }
    }
    return NULL;
}

/* They are sorted, so that an attempt is recognised when another branching makes it again. */
Terms facts_related(Kernel *kernel, Facts facts, const Term *term, Terms excluded)
{
    g_autoptr(GPtrArray) related = g_ptr_array_new();
    g_autofree bool *settled = g_new(bool, facts.count);
    for (size_t i = 0; i < facts.count; i++) {
        settled[i] = facts.items[i].state == FACT_OPENED ||
                     variables_occur(excluded, facts.items[i].formula);
    }
    Terms variables = term_variables(kernel, TERMS(term));
    for (bool grows = true; grows;) {
        size_t before = variables.count;
        for (size_t i = 0; i < facts.count; i++) {
            const Term *formula = facts.items[i].formula;
            if (!settled[i] && (!formula->variables || variables_occur(variables, formula))) {
                settled[i] = true;
                g_ptr_array_add(related, (void *)formula);
            }
        }
        variables =
            variables_union(kernel, variables, term_variables(kernel, terms_keep(kernel, related)));
        grows = variables.count > before;
    }
    g_ptr_array_sort(related, terms_order_by_id);
    return terms_keep(kernel, related);
}

const Theorem *facts_discharge(Kernel *kernel, Facts facts, const Theorem *theorem)
{
    Sequent sequent = theorem ? theorem_sequent(theorem) : (Sequent){0};
    for (size_t i = 0; i < sequent.count; i++) {
        const Fact *fact = facts_find(facts, sequent.items[i].formula);
        if (fact && sequent.items[i].side == ANTECEDENT) {
            theorem = rule_cut(kernel, fact->formula, fact->proof, theorem);
        }
    }
    return theorem;
}

Sequent sequent_of(Kernel *kernel, Terms assumptions, Terms conclusions)
{
    size_t count = assumptions.count + conclusions.count;
    Literal *literals = kernel_allocate(kernel, count, sizeof *literals);
    for (size_t i = 0; i < count; i++) {
        literals[i] = i < assumptions.count ? antecedent(assumptions.items[i])
                                            : consequent(conclusions.items[i - assumptions.count]);
    }
    return (Sequent){literals, count};
}

/* The lengths are part of it, or the one assumption A ∧ B would be taken for two. */
static const Term *attempt_key(Kernel *kernel, Terms assumptions, Terms conclusions)
{
    const Term *lengths = term_equation(kernel, term_integer(kernel, (long)assumptions.count),
                                        term_integer(kernel, (long)conclusions.count));
    return term_join(kernel, TERM_AND,
                     TERMS(lengths, term_join(kernel, TERM_AND, assumptions),
                           term_join(kernel, TERM_OR, conclusions)));
}

const Theorem *splitter_attempt(Splitter *splitter, Terms assumptions, Terms conclusions)
{
    Kernel *kernel = splitter->kernel;
    const Term *key = attempt_key(kernel, assumptions, conclusions);
    if (key && !g_hash_table_contains(splitter->attempts, key)) {
        Budget budget = budget_for_steps(STEPS_FOR_AN_ATTEMPT);
        Prover prover = *splitter->prover;
        prover.budget = &budget;
        const Theorem *theorem = auto_prove(&prover, sequent_of(kernel, assumptions, conclusions),
                                            (AutoOptions){.effort = EFFORT_ALONE});
        g_hash_table_insert(splitter->attempts, (void *)key, (void *)theorem);
    }
    return g_hash_table_lookup(splitter->attempts, key);
}

/* formula ⊢ cases, for a nest of ∨ over them. */
static const Theorem *by_cases(Kernel *kernel, const Term *formula, Terms cases)
{
    if (terms_have(cases, formula)) {
        return rule_assume(kernel, formula);
    }
    const Theorem *parts[2] = {0};
    size_t count = formula->kind == TERM_OR ? 2 : 0;
    for (size_t i = 0; i < count; i++) {
        parts[i] = by_cases(kernel, formula->operands[i], cases);
    }
    return rule_connective(kernel, antecedent(formula), (Theorems){parts, count});
}

const Theorem *cases_apart(Kernel *kernel, const Theorem *disjunction, Terms cases)
{
    const Term *formula = theorem_formula(disjunction);
    return formula ? rule_cut(kernel, formula, disjunction, by_cases(kernel, formula, cases))
                   : NULL;
}

const Theorem *case_restores(Kernel *kernel, const Theorem *equivalence, const Term *one,
                             Terms cases)
{
    Sequent joins = SEQUENT(antecedent(one), consequent(equation_result(equivalence)));
    return derive_transport(kernel, derive_tautology(kernel, joins, cases), equivalence);
}
