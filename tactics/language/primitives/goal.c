#include "tactics/language/primitives/goal.h"

#include "kernel/step.h"
#include "machine/terms.h"
#include "machine/variables.h"
#include "solvers/derive.h"
#include "tactics/conversion.h"
#include "tactics/lists.h"

#include <string.h>

/* One backward use of a kernel rule. RULE_RESOLVE stands for weakening, and RULE_ASSUME for closing
 * the goal with `theorem`. */
struct Inference {
    const Inference *earlier;
    Rule rule;
    Goal *goal;
    const Goal *subgoals[2]; /* or NULL */
    Literal literal;
    union {
        Terms terms;
        const Theorem *theorem;
        const char *label;
    };
};

static void record(Proof *proof, Inference inference)
{
    inference.earlier = proof->latest;
    proof->latest = kernel_copy(proof->kernel, &inference, 1, sizeof inference);
}

Goal *goal_new(Kernel *kernel, const Term *formula)
{
    Literal claim = consequent(formula);
    Goal goal = {.sequent = {kernel_copy(kernel, &claim, 1, sizeof claim), 1}};
    return kernel_copy(kernel, &goal, 1, sizeof goal);
}

size_t goal_assumption_count(const Goal *goal)
{
    size_t count = 0;
    while (count < goal->sequent.count && goal->sequent.items[count].side == ANTECEDENT) {
        count++;
    }
    return count;
}

bool goal_same(const Goal *left, const Goal *right)
{
    bool same = left->sequent.count == right->sequent.count;
    for (size_t i = 0; same && i < left->sequent.count; i++) {
        same = literal_equal(left->sequent.items[i], right->sequent.items[i]);
    }
    return same;
}

Terms goal_formulas(Kernel *kernel, const Goal *goal)
{
    const Term **formulas = kernel_allocate(kernel, goal->sequent.count, sizeof *formulas);
    for (size_t i = 0; i < goal->sequent.count; i++) {
        formulas[i] = goal->sequent.items[i].formula;
    }
    return (Terms){formulas, goal->sequent.count};
}

static bool goal_covers(const Goal *goal, const Theorem *theorem)
{
    Sequent proved = theorem_sequent(theorem);
    for (size_t i = 0; i < proved.count; i++) {
        if (!sequent_has(goal->sequent, proved.items[i])) {
            return false;
        }
    }
    return true;
}

/* `goal` without `removed`, whose formula may be NULL, and with `added`. These take its place if
 * they are on its side, and otherwise go between the assumptions and the conclusions. */
static Goal *goal_changed(Kernel *kernel, const Goal *goal, Literal removed, Sequent added)
{
    Sequent old = goal->sequent;
    Literal *items = kernel_allocate(kernel, old.count + added.count, sizeof *items);
    size_t places[2] = {goal_assumption_count(goal), goal_assumption_count(goal)};
    for (size_t i = 0; i < old.count; i++) {
        places[removed.side] = literal_equal(old.items[i], removed) ? i : places[removed.side];
    }
    size_t count = 0;
    for (size_t i = 0; i <= old.count; i++) {
        for (Side side = ANTECEDENT; side <= CONSEQUENT; side++) {
            for (size_t j = 0; places[side] == i && j < added.count; j++) {
                Literal literal = added.items[j];
                bool stays = sequent_has(old, literal) && !literal_equal(literal, removed);
                if (literal.side == side && !stays &&
                    !sequent_has((Sequent){items, count}, literal)) {
                    items[count++] = literal;
                }
            }
        }
        if (i < old.count && !literal_equal(old.items[i], removed)) {
            items[count++] = old.items[i];
        }
    }
    Goal changed = {{items, count}, goal->variables, goal->eliminated, NULL};
    return kernel_copy(kernel, &changed, 1, sizeof changed);
}

bool goal_close(Proof *proof, Goal *goal, const Theorem *theorem)
{
    if (!goal || !theorem) {
        return false;
    }
    if (!goal_covers(goal, theorem)) {
        return kernel_refuse(proof->kernel, "what was proved is not the goal", NULL);
    }
    record(proof, (Inference){.rule = RULE_ASSUME, .goal = goal, .theorem = theorem});
    return true;
}

Goal *goal_note(Proof *proof, Goal *goal, const char *label)
{
    Goal *same = kernel_copy(proof->kernel, goal, 1, sizeof *goal);
    record(proof, (Inference){.rule = RULE_NOTE, .goal = goal, .subgoals = {same}, .label = label});
    return same;
}

Goal *goal_drop(Proof *proof, Goal *goal, Literal literal)
{
    if (!goal) {
        return NULL;
    }
    Goal *weaker = goal_changed(proof->kernel, goal, literal, (Sequent){0});
    record(proof, (Inference){.rule = RULE_RESOLVE, .goal = goal, .subgoals = {weaker}});
    return weaker;
}

size_t goal_split(Proof *proof, Goal *goal, Literal literal, Goal *cases[2])
{
    Cases table = {0};
    connective_cases(literal, &table);
    Inference inference = {.rule = RULE_CONNECTIVE, .goal = goal, .literal = literal};
    for (size_t i = 0; i < table.count; i++) {
        Sequent added = case_literals(&table, i);
        cases[i] = goal ? goal_changed(proof->kernel, goal, literal, added) : NULL;
        inference.subgoals[i] = cases[i];
    }
    if (goal) {
        record(proof, inference);
    }
    return table.count;
}

static Goal *goal_open(Proof *proof, Goal *goal, Rule rule, Literal literal, Terms terms)
{
    Literal body = {term_open(proof->kernel, literal.formula, terms), literal.side};
    if (!goal || !body.formula) {
        return NULL;
    }
    bool keeps = rule == RULE_WITNESS && literal.side == ANTECEDENT;
    Goal *opened = goal_changed(proof->kernel, goal, keeps ? (Literal){0} : literal, SEQUENT(body));
    terms = terms_append(proof->kernel, terms, (Terms){0});
    record(proof, (Inference){NULL, rule, goal, {opened}, literal, .terms = terms});
    return opened;
}

Goal *goal_generalise(Proof *proof, Goal *goal, Literal literal, Terms variables)
{
    Goal *opened = goal_open(proof, goal, RULE_GENERALISE, literal, variables);
    if (opened) {
        Terms others = terms_without(proof->kernel, opened->variables, variables);
        opened->variables = terms_append(proof->kernel, others, variables);
    }
    return opened;
}

Goal *goal_witness(Proof *proof, Goal *goal, Literal literal, Terms values)
{
    return goal_open(proof, goal, RULE_WITNESS, literal, values);
}

Goal *goal_cut(Proof *proof, Goal *goal, const Term *formula, Goal **claim)
{
    *claim = NULL;
    if (!goal || !formula) {
        return NULL;
    }
    *claim = goal_changed(proof->kernel, goal, (Literal){0}, SEQUENT(consequent(formula)));
    Goal *assuming = goal_changed(proof->kernel, goal, (Literal){0}, SEQUENT(antecedent(formula)));
    record(proof,
           (Inference){NULL, RULE_CUT, goal, {*claim, assuming}, consequent(formula), {{0}}});
    return assuming;
}

Goal *goal_assume(Proof *proof, Goal *goal, const Theorem *theorem)
{
    Goal *claim = NULL;
    Goal *assuming = goal_cut(proof, goal, theorem_formula(theorem), &claim);
    return goal_close(proof, claim, theorem) ? assuming : NULL;
}

Goal *goal_replace(Proof *proof, Goal *goal, Literal literal, const Theorem *equivalence)
{
    Literal result = {equation_result(equivalence), literal.side};
    if (!goal || !result.formula) {
        return NULL;
    }
    if (result.formula == literal.formula) {
        return goal;
    }
    Goal *replaced = goal_changed(proof->kernel, goal, literal, SEQUENT(result));
    record(proof,
           (Inference){NULL, RULE_REPLACE, goal, {replaced}, result, .theorem = equivalence});
    return replaced;
}

static const Theorem *infer(Kernel *kernel, const Inference *inference, Theorems premises)
{
    const Theorem *first = premises.count > 0 ? premises.items[0] : NULL;
    switch (inference->rule) {
    case RULE_CONNECTIVE:
        return rule_connective(kernel, inference->literal, premises);
    case RULE_GENERALISE:
        return rule_generalise(kernel, inference->literal, inference->terms, first);
    case RULE_WITNESS:
        return rule_witness(kernel, inference->literal, inference->terms, first);
    case RULE_CUT:
        return rule_cut(kernel, inference->literal.formula, first, premises.items[1]);
    case RULE_REPLACE:
        return rule_replace(kernel, first, inference->literal, inference->theorem);
    case RULE_RESOLVE:
        return first;
    default:
        return inference->theorem;
    }
}

/* A step that the rest of the proof did not need is left out, and its note with it. */
static const Theorem *justify(Kernel *kernel, const Inference *inference)
{
    const Theorem *premises[2] = {0};
    size_t count = 0;
    for (; count < 2 && inference->subgoals[count]; count++) {
        const Theorem *premise = inference->subgoals[count]->theorem;
        if (premise && inference->rule == RULE_NOTE && theorem_step(premise)->rule != RULE_NOTE) {
            return rule_note(kernel, inference->label, premise);
        }
        if (!premise || goal_covers(inference->goal, premise)) {
            return premise;
        }
        premises[count] = premise;
    }
    return infer(kernel, inference, (Theorems){premises, count});
}

const Theorem *proof_justify(Proof proof, const Goal *root)
{
    for (const Inference *inference = proof.latest; inference; inference = inference->earlier) {
        inference->goal->theorem = justify(proof.kernel, inference);
    }
    return root->theorem;
}

Theorems proof_theorems(Proof proof)
{
    g_autoptr(GPtrArray) given = g_ptr_array_new();
    for (const Inference *inference = proof.latest; inference; inference = inference->earlier) {
        if (inference->rule == RULE_ASSUME || inference->rule == RULE_REPLACE) {
            g_ptr_array_add(given, (gpointer)inference->theorem);
        }
    }
    return LIST_KEPT(Theorems, proof.kernel, given);
}
