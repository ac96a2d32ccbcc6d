/* The primitives that only ask what kind of goal it is, so that a script can choose its way. */
#include "tactics/forms.h"
#include "tactics/language/primitives/primitive.h"

bool primitive_denied(Call *call)
{
    return call->prover->conjecture->denied
               ? call_leave(call, call->goal)
               : call_refuse(call, "the goal does not ask for a model", NULL);
}

bool primitive_generated(Call *call)
{
    return call->prover->conjecture->kind != GOAL_CONJECTURE
               ? call_leave(call, call->goal)
               : call_refuse(call, "the goal is not an obligation", NULL);
}

bool primitive_schematic(Call *call)
{
    Reach reach = theory_reach(call->kernel, TERMS(call->prover->conjecture->formula));
    for (size_t i = 0; i < reach.symbol_count; i++) {
        if (reach.symbols[i]->type->kind == TYPE_FORMULA && is_user_symbol(reach.symbols[i])) {
            return call_leave(call, call->goal);
        }
    }
    return call_refuse(call, "the conjecture speaks of no schema", NULL);
}

bool primitive_in_b(Call *call)
{
    return call->prover->conjecture->course
               ? call_leave(call, call->goal)
               : call_refuse(call, "the goal is not an obligation of a B machine", NULL);
}

bool primitive_repeated(Call *call)
{
    return call->prover->earlier.is_repeated
               ? call_leave(call, call->goal)
               : call_refuse(call, "this is the first search for the goal", NULL);
}

bool primitive_numeric(Call *call)
{
    return counterexample_is_numeric(call->prover)
               ? call_leave(call, call->goal)
               : call_refuse(call, "the goal is not about nonlinear numbers or tables of numbers",
                             NULL);
}
