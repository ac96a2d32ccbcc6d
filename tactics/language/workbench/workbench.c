#include "kernel/step.h"
#include "tactics/language/machine.h"
#include "tactics/language/primitives/naming.h"
#include "tactics/language/primitives/target.h"
#include "tactics/language/trace.h"
#include "tactics/language/workbench/private.h"
#include "tactics/lists.h"

Workbench *workbench_new(Prover *prover)
{
    Node root = {.goal = goal_new(prover->kernel, prover->conjecture->formula)};
    Workbench *workbench = g_new(Workbench, 1);
    *workbench = (Workbench){
        .prover = prover,
        .root = kernel_copy(prover->kernel, &root, 1, sizeof root),
        .open = g_ptr_array_new(),
        .advances = g_ptr_array_new(),
        .undone = g_ptr_array_new(),
        .shelved = g_ptr_array_new(),
    };
    g_ptr_array_add(workbench->open, workbench->root);
    return workbench;
}

void workbench_free(Workbench *workbench)
{
    g_ptr_array_unref(workbench->open);
    g_ptr_array_unref(workbench->advances);
    g_ptr_array_unref(workbench->undone);
    g_ptr_array_unref(workbench->shelved);
    g_free(workbench);
}

/* Subgoals. */

static const Advance *latest_advance(const Workbench *workbench)
{
    const GPtrArray *advances = workbench->advances;
    return advances->len > 0 ? advances->pdata[advances->len - 1] : NULL;
}

static Node *open_node(const Workbench *workbench, size_t subgoal)
{
    return workbench->open->pdata[subgoal];
}

size_t workbench_open_count(const Workbench *workbench)
{
    const Advance *latest = latest_advance(workbench);
    return latest && latest->refutes ? 0 : workbench->open->len;
}

Sequent workbench_subgoal(const Workbench *workbench, size_t subgoal)
{
    return open_node(workbench, subgoal)->goal->sequent;
}

Terms workbench_variables(const Workbench *workbench, size_t subgoal)
{
    return open_node(workbench, subgoal)->goal->variables;
}

Terms workbench_parts(const Workbench *workbench, size_t subgoal, const Term *formula)
{
    Scope scope = {.prover = workbench->prover, .goal = open_node(workbench, subgoal)->goal};
    return target_parts(&scope, formula);
}

/* The assumptions joined by ∧, or the conclusions by ∨; NULL if there are none. */
static const Term *join_side(Kernel *kernel, Sequent sequent, Side side)
{
    const Term *joined = NULL;
    for (size_t i = sequent.count; i-- > 0;) {
        const Term *formula = sequent.items[i].formula;
        if (sequent.items[i].side == side) {
            TermKind kind = side == ANTECEDENT ? TERM_AND : TERM_OR;
            joined = joined ? term_binary(kernel, kind, formula, joined) : formula;
        }
    }
    return joined;
}

Conjecture workbench_conjecture(const Workbench *workbench, size_t subgoal)
{
    Kernel *kernel = workbench->prover->kernel;
    const Goal *goal = open_node(workbench, subgoal)->goal;
    const Term *assumed = join_side(kernel, goal->sequent, ANTECEDENT);
    const Term *claim = join_side(kernel, goal->sequent, CONSEQUENT);
    claim = claim ? claim : term_truth(kernel, false);

    /* The claim's own variables belong in a counterexample too. */
    g_autoptr(Namer) namer = namer_new(kernel, goal);
    while (claim && claim->kind == TERM_FORALL) {
        claim = term_open(kernel, claim, TERMS(namer_invent(namer, claim->name, claim->bound)));
    }
    const Term *body = assumed ? term_binary(kernel, TERM_IMPLIES, assumed, claim) : claim;
    Terms variables = body ? term_variables(kernel, TERMS(body)) : (Terms){0};
    return (Conjecture){
        .name = workbench->prover->conjecture->name,
        .place = workbench->prover->conjecture->place,
        .formula = term_bind(kernel, TERM_FORALL, variables, body),
        .variables = variables,
    };
}

/* Steps. */

static void advance_along(Workbench *workbench, Advance *advance)
{
    guint place = (guint)advance->move.subgoal;
    g_ptr_array_remove_index(workbench->open, place);
    for (guint i = 0; i < advance->count; i++) {
        g_ptr_array_insert(workbench->open, (gint)(place + i), &advance->to[i]);
    }
    advance->from->advance = advance;
    g_ptr_array_add(workbench->advances, advance);
}

static Advance *go_back(Workbench *workbench)
{
    Advance *advance = g_ptr_array_steal_index(workbench->advances, workbench->advances->len - 1);
    guint place = (guint)advance->move.subgoal;
    if (advance->count > 0) {
        g_ptr_array_remove_range(workbench->open, place, (guint)advance->count);
    }
    g_ptr_array_insert(workbench->open, (gint)place, advance->from);
    advance->from->advance = NULL;
    return advance;
}

static void swap_redoable(Workbench *workbench)
{
    GPtrArray *undone = workbench->undone;
    workbench->undone = workbench->shelved;
    workbench->shelved = undone;
}

static Lemmas cited_by(Kernel *kernel, Proof proof)
{
    Theorems theorems = theorem_steps(kernel, proof_theorems(proof));
    g_autoptr(GPtrArray) lemmas = g_ptr_array_new();
    for (size_t i = 0; i < theorems.count; i++) {
        const Step *step = theorem_step(theorems.items[i]);
        if (step->rule == RULE_CITE) {
            g_ptr_array_add(lemmas, (gpointer)theory_lemma(kernel, step->names.items[0]));
        }
    }
    return LIST_KEPT(Lemmas, kernel, lemmas);
}

static Effect add_advance(Workbench *workbench, Move move, Ending ending, uint64_t cost)
{
    Kernel *kernel = workbench->prover->kernel;
    const Goals *open = ending.counterexample ? NULL : ending.open;
    Advance advance = {move, open_node(workbench, move.subgoal), .cost = cost,
                       .refutes = ending.counterexample != NULL};
    for (const Goals *each = open; each; each = each->next) {
        advance.count++;
    }
    unsigned depth = advance.from->depth + (advance.count > 1);
    if (depth > WORKBENCH_MAX_DEPTH) {
        return (Effect){EFFECT_FAILED,
                        .reason = "the proof would branch too deeply; state a lemma"};
    }
    advance.to = kernel_allocate(kernel, advance.count, sizeof(Node));
    for (Node *node = advance.to; open; open = open->next) {
        *node++ = (Node){.goal = open->goal, .depth = depth};
    }
    advance_along(workbench, kernel_copy(kernel, &advance, 1, sizeof advance));
    swap_redoable(workbench);
    g_ptr_array_set_size(workbench->undone, 0);
    return (Effect){EFFECT_MADE, advance.count, .cites = cited_by(kernel, ending.proof)};
}

static Effect failure_of(Kernel *kernel, Ending ending, unsigned outcomes)
{
    bool is_spent = ending.kind == ENDING_SPENT;
    if (outcomes > 0 && !is_spent) {
        return (Effect){EFFECT_FAILED, .reason = "there is no further outcome"};
    }
    g_autofree char *reason = refusal_text(kernel, ending.refusal);
    return (Effect){EFFECT_FAILED, .is_spent = is_spent,
                    .reason = reason ? kernel_name(kernel, reason) : "there is no outcome"};
}

/* A stream that was kept would hold budgets whose clocks have run on, so a later outcome is found
 * from the start, as its script will find it. */
Effect workbench_make(Workbench *workbench, Move move, Diagnostics *diagnostics)
{
    Prover *prover = workbench->prover;
    Goal *goal = open_node(workbench, move.subgoal)->goal;
    uint64_t steps = prover->budget->steps;
    Run run = {prover, faults_new(), NULL};
    Machine *machine = machine_new(&run, move.tactic, goal);
    Ending ending = machine_next(machine);
    unsigned passed = 0;
    for (; ending.kind == ENDING_OUTCOME && passed + 1 < move.outcome; passed++) {
        ending = machine_next(machine);
    }
    bool has_failed = ending.kind == ENDING_FAILED || ending.kind == ENDING_SPENT;
    if (has_failed && passed == 0) {
        faults_report(run.faults, diagnostics);
    }
    faults_free(run.faults);
    if (has_failed) {
        return failure_of(prover->kernel, ending, passed);
    }
    if (move.outcome == 1 && !ending.counterexample && ending.open && !ending.open->next &&
        goal_same(ending.open->goal, goal)) {
        return (Effect){.kind = EFFECT_IDLE};
    }
    return add_advance(workbench, move, ending, steps - prover->budget->steps);
}

size_t workbench_step_count(const Workbench *workbench)
{
    return workbench->advances->len;
}

Move workbench_latest(const Workbench *workbench)
{
    return latest_advance(workbench)->move;
}

Move workbench_undo(Workbench *workbench)
{
    Advance *advance = go_back(workbench);
    g_ptr_array_add(workbench->undone, advance);
    return advance->move;
}

bool workbench_redo(Workbench *workbench)
{
    if (workbench->undone->len == 0) {
        return false;
    }
    advance_along(workbench,
                  g_ptr_array_steal_index(workbench->undone, workbench->undone->len - 1));
    return true;
}

void workbench_retract(Workbench *workbench)
{
    go_back(workbench);
    swap_redoable(workbench);
}

uint64_t workbench_cost(const Workbench *workbench)
{
    uint64_t cost = 0;
    for (guint i = 0; i < workbench->advances->len; i++) {
        cost += ((const Advance *)workbench->advances->pdata[i])->cost;
    }
    return cost;
}
