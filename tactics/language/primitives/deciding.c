/* The primitives that hand the goal to a solver or to the finders. */
#include "tactics/decompose.h"
#include "tactics/direct.h"
#include "tactics/language/primitives/primitive.h"
#include "tactics/lemmas.h"

enum { STEPS_AT_FIRST = 50000 };

/* An equation of polynomials among the conclusions, proved by multiplying out. */
static const Theorem *multiply_out(Kernel *kernel, Sequent sequent)
{
    const Theorem *theorem = NULL;
    for (size_t i = 0; !theorem && i < sequent.count; i++) {
        const Term *formula = sequent.items[i].formula;
        if (sequent.items[i].side == CONSEQUENT && formula->kind == TERM_EQUAL &&
            type_is_number(formula->operands[0]->type)) {
            theorem = rule_polynomial(kernel, formula->operands[0], formula->operands[1]);
        }
    }
    return theorem;
}

bool primitive_arithmetic(Call *call)
{
    const Theorem *theorem = multiply_out(call->kernel, call->goal->sequent);
    if (!theorem) {
        AutoOptions options = {.effort = EFFORT_ALONE, .without_axioms = true};
        theorem = auto_prove(call->prover, call->goal->sequent, options);
    }
    return theorem ? goal_close(&call->proof, call->goal, theorem)
                   : call_refuse(call, "the goal does not follow by arithmetic", NULL);
}

/* The facts that are named, and the script's lemmas unless it is `auto only`. */
static Theorems facts_for_auto(Call *call)
{
    Precedents precedents = call->prover->precedents;
    const Theorem **facts =
        kernel_allocate(call->kernel, call->facts.count + precedents.count, sizeof *facts);
    size_t count = 0;
    for (; count < call->facts.count; count++) {
        facts[count] = call->facts.items[count];
    }
    for (size_t i = 0; i < precedents.count && !call_has(call, MODIFIER_ONLY); i++) {
        if (precedents.items[i].is_given && precedents.items[i].lemma) {
            facts[count++] = rule_cite(call->kernel, precedents.items[i].lemma);
        }
    }
    return (Theorems){facts, count};
}

/* Unless told otherwise it tries briefly alone, so that an easy goal starts no finder; then with
 * the finders; and then alone with what they leave. */
bool primitive_auto(Call *call)
{
    Prover *prover = call->prover;
    Sequent sequent = call->goal->sequent;
    AutoOptions alone = {EFFORT_ALONE, facts_for_auto(call), call_has(call, MODIFIER_ONLY)};
    AutoOptions helped = alone;
    helped.effort = call_has(call, MODIFIER_TRUSTING) ? EFFORT_TRUSTED : EFFORT_HINTED;
    const Theorem *theorem = NULL;
    if (call_has(call, MODIFIER_HINTED)) {
        theorem = auto_prove(prover, sequent, helped);
    } else if (call_has(call, MODIFIER_ALONE) || !prover->finders) {
        theorem = auto_prove(prover, sequent, alone);
    } else {
        theorem =
            auto_within(prover, sequent, alone, MIN(prover->budget->steps / 4, STEPS_AT_FIRST));
        theorem =
            theorem ? theorem : auto_within(prover, sequent, helped, prover->budget->steps / 2);
        theorem = theorem ? theorem : auto_prove(prover, sequent, alone);
    }
    return theorem ? goal_close(&call->proof, call->goal, theorem)
                   : call_refuse(call, "'auto' found no proof", NULL);
}

bool primitive_decompose(Call *call)
{
    Effort effort = call_has(call, MODIFIER_ALONE) ? EFFORT_ALONE : EFFORT_HINTED;
    const Theorem *theorem =
        decompose_prove(call->prover, call->goal->sequent, effort, facts_for_auto(call));
    return goal_close(&call->proof, call->goal, theorem);
}

bool primitive_direct(Call *call)
{
    DirectResult result = direct_decide(call->prover, call->goal->sequent, (Terms){0});
    if (result.theorem) {
        return goal_close(&call->proof, call->goal, result.theorem);
    }
    if (result.seems_false && call_has(call, MODIFIER_REFUTING)) {
        call->counterexample = counterexample_direct(call->prover);
    }
    return call->counterexample || call_refuse(call, "'direct' did not decide the goal", NULL);
}

bool primitive_recall(Call *call)
{
    Theorems instances = lemmas_recall(call->prover, call->goal->sequent);
    Goal *goal = call->goal;
    for (size_t i = 0; i < instances.count; i++) {
        goal = goal_assume(&call->proof, goal, instances.items[i]);
    }
    return instances.count > 0 ? call_leave(call, goal)
                               : call_refuse(call, "no earlier theorem bears on the goal", NULL);
}

/* A finder that the run lacks is no fault of the script, as --finders may have left it out. */
static bool refuse_refutation(Call *call, Names finders)
{
    for (size_t i = 0; i < finders.count; i++) {
        if (!finders_has(call->prover->finders, finders.items[i])) {
            g_autofree char *reason = g_strdup_printf(
                "no counterexample was found, and this run has no finder named '%s'",
                finders.items[i]);
            return call_refuse(call, kernel_name(call->kernel, reason), NULL);
        }
    }
    return call_refuse(call, "no counterexample was found", NULL);
}

bool primitive_refute(Call *call)
{
    const Goal *goal = call->goal;
    size_t count = goal->eliminated.count + goal->sequent.count;
    Literal *literals = kernel_allocate(call->kernel, count, sizeof *literals);
    for (size_t i = 0; i < count; i++) {
        literals[i] = i < goal->eliminated.count ? antecedent(goal->eliminated.items[i])
                                                 : goal->sequent.items[i - goal->eliminated.count];
    }
    Arguments with = call->tactic->with;
    const char **finders = kernel_allocate(call->kernel, with.count, sizeof *finders);
    for (size_t i = 0; i < with.count; i++) {
        finders[i] = scope_name(&call->scope, &with.items[i]);
    }
    call->counterexample =
        counterexample_find(call->prover, (Sequent){literals, count}, (Names){finders, with.count});
    return call->counterexample || refuse_refutation(call, (Names){finders, with.count});
}

bool primitive_construct(Call *call)
{
    call->counterexample = call_has(call, MODIFIER_INFINITE)
                               ? counterexample_infinite(call->prover)
                               : counterexample_construct(call->prover, NULL);
    return call->counterexample || call_refuse(call, "no counterexample was constructed", NULL);
}

bool primitive_stock(Call *call)
{
    Sequent sequent = call->goal->sequent;
    for (size_t i = 0; i < sequent.count; i++) {
        Literal literal = sequent.items[i];
        Terms values = literal.side == CONSEQUENT && literal.formula->kind == TERM_EXISTS
                           ? counterexample_stock(call->kernel, literal.formula)
                           : (Terms){0};
        if (call->cursor < values.count) {
            Terms value = TERMS(values.items[call->cursor++]);
            call->resumable = call->cursor < values.count;
            return call_leave(call, goal_witness(&call->proof, call->goal, literal, value));
        }
    }
    return call_refuse(call, "'stock' needs an ∃ conclusion for a set or a relation of integers",
                       NULL);
}
