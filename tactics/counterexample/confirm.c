#include "tactics/counterexample/confirm.h"

#include "tactics/counterexample/construction/retrace.h"
#include "tactics/counterexample/settle.h"
#include "tactics/counterexample/values.h"
#include "tactics/lists.h"

enum { MAX_CHOICES_TRIED = 200 };

static const Theorem *prove(Trial *trial, Literal literal)
{
    return trial->glances ? retrace(trial, literal) : settle_literal(trial, literal);
}

/* Evidence. */

static bool prove_axioms(Trial *trial, Evidence *evidence)
{
    Kernel *kernel = trial->question->kernel;
    Axioms axioms = model_obligations(kernel, trial->model);
    const Theorem **proofs = kernel_allocate(kernel, axioms.count, sizeof *proofs);
    for (size_t i = 0; i < axioms.count; i++) {
        proofs[i] = prove(trial, consequent(axioms.items[i]->formula));
        if (!proofs[i]) {
            return false;
        }
        if (axioms.items[i]->owner) {
            /* The free type can be evaluated from here on. */
            g_autoptr(GPtrArray) facts = g_ptr_array_new();
            list_add_theorems(facts, trial->facts);
            list_add(facts, proofs[i]);
            trial->facts = LIST_KEPT(Theorems, kernel, facts);
        }
    }
    *evidence = (Evidence){.model = trial->model, .axioms = {proofs, axioms.count}};
    return true;
}

/* Each of these two gives false if it fails. */

static bool falsify(Trial *trial, Evidence *evidence)
{
    const Question *question = trial->question;
    Kernel *kernel = question->kernel;
    if (!trial->model || !prove_axioms(trial, evidence)) {
        return false;
    }
    /* The last literal is usually the claim, and the likeliest to resist. */
    g_autoptr(GPtrArray) hints = g_ptr_array_new();
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (size_t i = question->literals.count; i-- > 0;) {
        Literal literal = opposite(question->literals.items[i]);
        literal.formula = trial_instance(trial, literal.formula);
        const Theorem *proof = prove(trial, literal);
        if (!proof) {
            return false;
        }
        /* Different literals may have the same instance, and resolution wants each once. */
        if (g_hash_table_add(done, (gpointer)literal.formula)) {
            list_add(hints, proof);
        }
    }
    Substitution values = question_substitution(question, trial->assignment);
    list_add(hints, rule_instantiate(kernel, question->split, values));
    const Term *instance = trial_instance(trial, question->body);
    evidence->theorem =
        rule_resolve(kernel, SEQUENT(antecedent(instance)), LIST_KEPT(Theorems, kernel, hints));
    return evidence->theorem;
}

static bool verify(Trial *trial, Evidence *evidence)
{
    if (!prove_axioms(trial, evidence)) {
        return false;
    }
    evidence->theorem = prove(trial, consequent(trial_instance(trial, trial->question->body)));
    return evidence->theorem;
}

static Terms witness_of(const Question *question, Assignment assignment)
{
    return (Terms){assignment.values.items, question->prover->conjecture->variables.count};
}

const Verdict *confirm_trial(Trial *trial)
{
    const Question *question = trial->question;
    Evidence evidence;
    if (!falsify(trial, &evidence)) {
        return NULL;
    }
    return verdict_refuted(question->kernel, question->prover->conjecture->formula,
                           witness_of(question, trial->assignment), evidence);
}

const Verdict *confirm_refuted(const Question *question, Assignment assignment, Budget *budget)
{
    Trial trial = trial_new(question, assignment, (Terms){0}, budget);
    return confirm_trial(&trial);
}

/* Choosing the unspecified values. */

typedef struct {
    const Question *question;
    Assignment assignment;
    Budget *budget;
    GPtrArray *choices;
    unsigned tries_left;
    Evidence falsifying; /* each has a theorem once it is found */
    Evidence verifying;
} Dilemma;

static bool is_open(const Dilemma *dilemma)
{
    return !(dilemma->falsifying.theorem && dilemma->verifying.theorem) &&
           dilemma->tries_left > 0 && !budget_is_spent(dilemma->budget);
}

/* Tries the present choices and, where evaluation still meets an unspecified value, each way of
 * adding one of its type. */
static void choose(Dilemma *dilemma)
{
    const Question *question = dilemma->question;
    Terms choices = terms_keep(question->kernel, dilemma->choices);
    Trial trial = trial_new(question, dilemma->assignment, choices, dilemma->budget);
    dilemma->tries_left--;
    const Term *broken = NULL;
    Truth truth = trial_judge(&trial, &broken);
    if (truth == TRUTH_TRUE && !dilemma->falsifying.theorem) {
        falsify(&trial, &dilemma->falsifying);
    } else if (truth == TRUTH_FALSE && !dilemma->verifying.theorem &&
               trial_truth(&trial, question->body) == TRUTH_TRUE) {
        verify(&trial, &dilemma->verifying);
    } else if (truth == TRUTH_UNSPECIFIED) {
        g_autoptr(GPtrArray) guesses = g_ptr_array_new();
        g_autoptr(GPtrArray) values = g_ptr_array_new();
        values_add_guesses(question->kernel, trial.unspecified->type,
                           trial_instance(&trial, question->body), guesses);
        for (guint i = 0; i < guesses->len; i++) {
            list_add_once(values, trial_value(&trial, guesses->pdata[i]));
        }
        for (guint i = 0; i < values->len && is_open(dilemma); i++) {
            list_add(dilemma->choices, values->pdata[i]);
            choose(dilemma);
            g_ptr_array_remove_index(dilemma->choices, dilemma->choices->len - 1);
        }
    }
}

const Verdict *confirm_undefined(const Question *question, Assignment assignment, Budget *budget)
{
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    Dilemma dilemma = {question, assignment, budget, choices, .tries_left = MAX_CHOICES_TRIED};
    choose(&dilemma);
    if (!dilemma.falsifying.theorem || !dilemma.verifying.theorem) {
        return NULL;
    }
    return verdict_undefined(question->kernel, question->prover->conjecture->formula,
                             witness_of(question, assignment), dilemma.falsifying,
                             dilemma.verifying);
}
