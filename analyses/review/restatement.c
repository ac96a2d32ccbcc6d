#include "analyses/restatement.h"

#include "analyses/staleness.h"
#include "notation/plain.h"
#include "tactics/showing.h"

#include <string.h>

typedef struct {
    Kernel *from;
    Kernel *to;
    bool failed;
} Move;

static Terms move_terms(Move *move, Terms terms)
{
    g_autofree char *text = plain_terms(move->from, terms);
    const Terms *moved = transcript_read_terms(move->to, text, strlen(text));
    move->failed |= !moved;
    return moved ? *moved : (Terms){0};
}

static Types move_types(Move *move, Types types)
{
    const Term **sets = kernel_allocate(move->from, types.count, sizeof *sets);
    for (size_t i = 0; i < types.count; i++) {
        sets[i] = term_carrier(move->from, types.items[i]);
    }
    Terms moved = move_terms(move, (Terms){sets, types.count});
    const Type **items = kernel_allocate(move->to, moved.count, sizeof *items);
    for (size_t i = 0; i < moved.count; i++) {
        items[i] = moved.items[i]->type->parts[0];
    }
    return (Types){items, moved.count};
}

static const Model *move_model(Move *move, const Model *model)
{
    if (!model) {
        return NULL;
    }
    const Fixings *fixings = model_fixings(model);
    Fixings moved = {
        .types = move_types(move, fixings->types),
        .sizes = move_terms(move, fixings->sizes),
        .constants = move_terms(move, fixings->constants),
        .values = move_terms(move, fixings->values),
        .choices = move_terms(move, fixings->choices),
    };
    const Model *result = move->failed ? NULL : model_new(move->to, moved);
    move->failed |= !result;
    return result;
}

static Names move_names(Kernel *kernel, Names names)
{
    const char **items = kernel_allocate(kernel, names.count, sizeof *items);
    for (size_t i = 0; i < names.count; i++) {
        items[i] = kernel_name(kernel, names.items[i]);
    }
    return (Names){items, names.count};
}

static Lemmas move_citations(Kernel *kernel, Lemmas cites)
{
    const Lemma **items = kernel_allocate(kernel, cites.count, sizeof *items);
    for (size_t i = 0; i < cites.count; i++) {
        Lemma named = {.name = kernel_name(kernel, cites.items[i]->name)};
        items[i] = kernel_copy(kernel, &named, 1, sizeof named);
    }
    return (Lemmas){items, cites.count};
}

/* Today's axioms that say the same as `axioms`, in today's order. */
static Axioms move_axioms(Kernel *kernel, Axioms axioms)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < axioms.count; i++) {
        g_hash_table_add(wanted, (void *)axiom_counterpart(axioms.items[i], kernel));
    }
    Axioms all = axioms.count > 0 ? theory_axioms(kernel) : (Axioms){0};
    const Axiom **items = kernel_allocate(kernel, axioms.count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (g_hash_table_contains(wanted, all.items[i])) {
            items[count++] = all.items[i];
        }
    }
    return (Axioms){items, count};
}

/* The variables at which the proof opens a ∀ that it refutes. */
static GHashTable *claimed_variables(Kernel *kernel, const Theorem *split)
{
    GHashTable *claimed = g_hash_table_new(NULL, NULL);
    Theorems steps = theorem_steps(kernel, THEOREMS(split));
    for (size_t i = 0; i < steps.count; i++) {
        const Step *step = theorem_step(steps.items[i]);
        if (step->rule == RULE_WITNESS && step->literals.items[0].formula->kind == TERM_FORALL &&
            step->terms.count == 1 && !strchr(step->literals.items[0].formula->name, '%')) {
            g_hash_table_add(claimed, (void *)step->terms.items[0]);
        }
    }
    return claimed;
}

/* A witness has values only for the leading variables. Those of the quantifiers further in are in
 * the step that instantiates the goal's parts, which is the refutation's last premise. */
static void show_inner_variables(Move *move, const Theorem *refutation, Showing *showing)
{
    Theorems premises = theorem_step(refutation)->premises;
    const Step *step = premises.count > 0 ? theorem_step(premises.items[premises.count - 1]) : NULL;
    if (!step || step->rule != RULE_INSTANTIATE) {
        return;
    }
    g_autoptr(GHashTable) claimed = claimed_variables(move->from, step->premises.items[0]);
    Terms moved = move_terms(move, step->terms);
    for (size_t i = 0; i + 1 < moved.count; i += 2) {
        if (g_hash_table_contains(claimed, step->terms.items[i])) {
            const char *fresh = step->terms.items[i]->name;
            g_autofree char *name = g_strndup(fresh, strcspn(fresh, "%"));
            showing_add(showing, name, moved.items[i + 1]);
        }
    }
}

static const Counterexample *present(Move *move, const Conjecture *goal, const Verdict *restated,
                                     const Theorem *refutation)
{
    Showing showing = showing_new(move->to);
    for (size_t i = 0; i < MIN(goal->variables.count, restated->witness.count); i++) {
        showing_add(&showing, goal->variables.items[i]->name, restated->witness.items[i]);
    }
    show_inner_variables(move, refutation, &showing);
    return showing_finish(&showing, restated, NULL);
}

Attempt restate(Kernel *kernel, const Conjecture *goal, Kernel *replayed, const Verdict *verdict)
{
    Move move = {replayed, kernel, .failed = false};
    Verdict *restated = kernel_allocate(kernel, 1, sizeof *restated);
    *restated = (Verdict){
        .kind = verdict->kind,
        .goal = goal->formula,
        .assumes = move_axioms(kernel, verdict->assumes),
        .cites = move_citations(kernel, verdict->cites),
        .trusts = move_names(kernel, verdict->trusts),
    };
    if (verdict->kind == VERDICT_PROVED) {
        return (Attempt){.verdict = restated};
    }
    restated->witness = move_terms(&move, verdict->witness);
    restated->falsifying.model = move_model(&move, verdict->falsifying.model);
    restated->verifying.model = move_model(&move, verdict->verifying.model);
    const Counterexample *counterexample =
        move.failed ? NULL : present(&move, goal, restated, verdict->falsifying.theorem);
    return move.failed ? (Attempt){0}
                       : (Attempt){.verdict = restated, .counterexample = counterexample};
}
