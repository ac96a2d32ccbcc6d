#include "solvers/ground/equality.h"

#include "solvers/derive.h"
#include "solvers/ground/egraph.h"

/* The search's own graph has moved on by now, so a lemma is found again in a graph of its terms. */
typedef struct {
    Kernel *kernel;
    Egraph *egraph;
    const Theorem **proofs; /* by the time of a link: its first end equals its second */
} Derivation;

/* Extends a proof that some term equals one end of the link above `node`, to its other end. */
static const Theorem *cross(const Derivation *derivation, const Theorem *so_far, const Node *node,
                            const Node *from)
{
    const Theorem *step = derivation->proofs[node->link.time];
    if (node->link.ends[0] != from) {
        step = rule_symmetric(derivation->kernel, step);
    }
    return so_far ? rule_transitive(derivation->kernel, so_far, step) : step;
}

/* The links on the path must have been proved. */
static const Theorem *prove_path(const Derivation *derivation, Node *left, Node *right)
{
    if (left == right) {
        return rule_reflexive(derivation->kernel, left->term);
    }
    const Node *meeting = egraph_meeting_point(derivation->egraph, left, right);
    g_autoptr(GPtrArray) descent = g_ptr_array_new();
    for (Node *node = right; node != meeting; node = node->above) {
        g_ptr_array_add(descent, node);
    }
    const Theorem *proof = NULL;
    for (const Node *node = left; node != meeting; node = node->above) {
        proof = cross(derivation, proof, node, node);
        if (!proof) {
            return NULL;
        }
    }
    for (guint i = descent->len; i-- > 0;) {
        const Node *node = g_ptr_array_index(descent, i);
        proof = cross(derivation, proof, node, node->above);
        if (!proof) {
            return NULL;
        }
    }
    return proof;
}

static const Theorem *prove_congruent(const Derivation *derivation, const Node *left,
                                      const Node *right)
{
    g_autofree const Theorem **equations = g_new(const Theorem *, left->count);
    for (size_t i = 0; i < left->count; i++) {
        equations[i] = prove_path(derivation, left->operands[i].node, right->operands[i].node);
    }
    return rule_congruence(derivation->kernel, left->term, (Theorems){equations, left->count});
}

static const Theorem *prove_injective(const Derivation *derivation, const Link *link)
{
    Kernel *kernel = derivation->kernel;
    const Theorem *tuples = prove_path(derivation, link->causes[0], link->causes[1]);
    const Theorem *parts =
        derive_transport(kernel, tuples, rule_unfold(kernel, theorem_formula(tuples)));
    const Term *part = term_equation(kernel, link->ends[0]->term, link->ends[1]->term);
    return derive_consequence(kernel, part, THEOREMS(parts), (Terms){0});
}

static const Theorem *prove_link(const Derivation *derivation, const Link *link)
{
    if (link->kind == LINK_GIVEN) {
        return rule_assume(derivation->kernel, link->causes[0]->term);
    }
    return link->kind == LINK_CONGRUENT ? prove_congruent(derivation, link->ends[0], link->ends[1])
                                        : prove_injective(derivation, link);
}

static const Theorem *prove_equal(Kernel *kernel, Egraph *egraph, Node *left, Node *right)
{
    size_t link_count = egraph_mark(egraph);
    const Link **needed = g_new0(const Link *, link_count + 1);
    const Theorem **proofs = g_new0(const Theorem *, link_count + 1);
    Links links = egraph_explain(egraph, left, right);
    for (size_t i = 0; i < links.count; i++) {
        needed[links.items[i].time] = &links.items[i];
    }
    Derivation derivation = {kernel, egraph, proofs};
    for (size_t time = 0; time < link_count; time++) {
        proofs[time] = needed[time] ? prove_link(&derivation, needed[time]) : NULL;
    }
    const Theorem *theorem = prove_path(&derivation, left, right);
    g_free(needed);
    g_free(proofs);
    return theorem;
}

const Theorem *equality_prove(Workspace *workspace, Sequent clause, const Term *left,
                              const Term *right)
{
    Egraph *egraph = egraph_new(workspace);
    Node *first = egraph_add(egraph, left);
    Node *second = egraph_add(egraph, right);
    for (size_t i = 0; i < clause.count; i++) {
        if (clause.items[i].side == ANTECEDENT && clause.items[i].formula->kind == TERM_EQUAL) {
            egraph_assume(egraph, egraph_add(egraph, clause.items[i].formula));
        }
    }
    const Theorem *theorem =
        first->root == second->root ? prove_equal(workspace->kernel, egraph, first, second) : NULL;
    egraph_free(egraph);
    return theorem;
}

const Theorem *equality_refute(Kernel *kernel, const Theorem *equation)
{
    const Term *formula = theorem_formula(equation);
    if (!formula) {
        return NULL;
    }
    const Term *left = formula->operands[0];
    const Term *right = formula->operands[1];
    if (left->kind == TERM_NUMBER) {
        const Theorem *differ =
            rule_farkas(kernel, SEQUENT(antecedent(formula)), TERMS(term_integer(kernel, 1)));
        return rule_cut(kernel, formula, equation, differ);
    }
    const Theorem *differ = derive_free_law(kernel, FREE_DISTINCT, left->symbol, right->symbol);
    const Term *negation = theorem_formula(differ);
    return rule_cut(kernel, negation, differ,
                    rule_connective(kernel, antecedent(negation), THEOREMS(equation)));
}
