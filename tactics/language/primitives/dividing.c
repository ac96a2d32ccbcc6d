/* The primitive that applies a partitioning strategy to a part of a goal. */
#include "notation/suggest.h"
#include "solvers/derive.h"
#include "tactics/language/primitives/primitive.h"

typedef struct {
    Call *call;
    const Strategy *strategy;
    Division *latest;
} Dividing;

static bool uses_bound_variable(const Call *call, const Term *term)
{
    Kernel *kernel = call->kernel;
    Terms own = term_variables(kernel, goal_formulas(kernel, call->goal));
    return terms_without(kernel, term_variables(kernel, TERMS(term)), own).count > 0;
}

/* An expression stays as it is: its cases are to be assumed, outside any binder. */
static const Theorem *convert_to_cases(const void *data, const Term *term)
{
    const Dividing *dividing = data;
    Call *call = dividing->call;
    if (!strategy_divide(call->prover, dividing->strategy, term, dividing->latest)) {
        return NULL;
    }
    if (dividing->latest->whole == term) {
        return dividing->latest->theorem;
    }
    bool usable = dividing->latest->theorem && !uses_bound_variable(call, term);
    return usable ? rule_reflexive(call->kernel, term) : NULL;
}

static const Strategy *read_strategy(Call *call)
{
    const Argument *argument = call->tactic->arguments.items;
    const char *name = scope_name(&call->scope, argument);
    if (!name) {
        return NULL;
    }
    const Term *step = NULL;
    if (call->tactic->with.count > 0) {
        step = scope_term(&call->scope, call->tactic->with.items, NULL);
        if (!step) {
            return NULL;
        }
        if (step->kind != TERM_NUMBER || mpq_sgn(step->number) <= 0) {
            return kernel_refuse(call->kernel, "a step must be a positive numeral", step);
        }
    }
    g_autofree char *complaint = NULL;
    const Strategy *strategy = divide_finds(call->prover, name, step, &complaint);
    if (!strategy) {
        scope_fault(&call->scope, argument, complaint);
    }
    return strategy;
}

const Strategy *divide_finds(const Prover *prover, const char *name, const Term *step,
                             char **complaint)
{
    Place place = {0};
    const Strategy *strategy = strategy_find(prover, name, step, complaint, &place);
    if (!strategy && !*complaint) {
        Suggestion suggestion = suggestion_for(name);
        Names shipped = strategy_names(prover->library, prover->kernel);
        for (size_t i = 0; i < shipped.count; i++) {
            suggestion_consider(&suggestion, shipped.items[i]);
        }
        for (size_t i = 0; i < specification_conjecture_count(prover->specification); i++) {
            suggestion_consider(&suggestion,
                                specification_conjecture(prover->specification, i)->name);
        }
        g_autofree char *advice = suggestion_advice(&suggestion);
        *complaint =
            g_strdup_printf("no strategy, conjecture or law is called '%s'%s", name, advice);
    }
    return strategy;
}

static bool refuse_division(Call *call, const Division *latest)
{
    if (!latest->name) {
        return call_refuse(call, "nothing matches the left side of this strategy", NULL);
    }
    if (latest->theorem && uses_bound_variable(call, latest->subject)) {
        return call_refuse(call, "introduce the variables of this expression first",
                           latest->subject);
    }
    if (latest->theorem) {
        return call_refuse(call, "nothing more matches the left side of this strategy", NULL);
    }
    g_autofree char *reason =
        g_strdup_printf("this step needs %s, which is not an earlier, proved goal", latest->name);
    return call_refuse(call, kernel_name(call->kernel, reason), NULL);
}

bool primitive_divide(Call *call)
{
    Kernel *kernel = call->kernel;
    Division division = {0};
    Dividing dividing = {call, read_strategy(call), &division};
    if (!dividing.strategy) {
        return false;
    }
    Walk walk = call_walk(call, call->goal, (Conversion){convert_to_cases, &dividing});
    Literal literal;
    const Theorem *equation = target_walk(&call->target, walk, call->cursor, &literal);
    if (!equation) {
        return refuse_division(call, &division);
    }
    if (division.whole == division.subject) {
        return call_leave(call, goal_replace(&call->proof, call->goal, literal, equation));
    }
    const Theorem *truth =
        derive_tautology(kernel, SEQUENT(consequent(division.whole)), (Terms){0});
    const Theorem *cases = derive_transport(kernel, truth, division.theorem);
    return call_leave(call, goal_assume(&call->proof, call->goal, cases));
}
