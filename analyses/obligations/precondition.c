#include "analyses/precondition.h"

#include "analyses/staleness.h"
#include "analyses/subject.h"
#include "kernel/audit.h"
#include "machine/variables.h"
#include "solvers/derive.h"
#include "tactics/forms.h"
#include "tactics/prune.h"
#include "tactics/tidy.h"
#include "tactics/vacuity.h"

/* The declarations of the precondition, while they are gathered. */
typedef struct {
    Kernel *kernel;
    const Operation *operation;
    Draft draft;
    const Term **sets;
    const Theorem *implied; /* precondition ⊢ all that they say */
} Heading;

/* An operation such as ¬ Op, or Op ∨ Error, may hold where a declaration of Op does not. So only
 * those that the precondition implies are kept. */
static bool add_if_implied(Heading *heading, const Term *formula)
{
    const Theorem *theorem =
        derive_stated(heading->kernel, heading->operation->precondition, formula);
    if (theorem) {
        heading->implied = derive_conjunction(heading->kernel, heading->implied, theorem);
    }
    return theorem != NULL;
}

static void include_state(Heading *heading, const Term *invariant)
{
    Kernel *kernel = heading->kernel;
    Draft *draft = &heading->draft;
    if (invariant->kind == TERM_AND) {
        include_state(heading, invariant->operands[0]);
        include_state(heading, invariant->operands[1]);
    } else if (invariant->kind == TERM_CALL && add_if_implied(heading, invariant)) {
        draft->inclusions = variables_union(kernel, draft->inclusions, TERMS(invariant));
        draft->declared =
            terms_without(kernel, draft->declared, term_variables(kernel, TERMS(invariant)));
    }
}

static void declare_inputs(Heading *heading, const Term *condition)
{
    if (condition->kind == TERM_AND) {
        declare_inputs(heading, condition->operands[0]);
        declare_inputs(heading, condition->operands[1]);
        return;
    }
    const Draft *draft = &heading->draft;
    for (size_t i = 0; condition->kind == TERM_MEMBER && i < draft->declared.count; i++) {
        const Term *set = condition->operands[1];
        if (condition->operands[0] == draft->declared.items[i] && !heading->sets[i] &&
            variables_cover(heading->kernel, draft->generics, set) &&
            add_if_implied(heading, condition)) {
            heading->sets[i] = set;
        }
    }
}

static Terms components_of(Kernel *kernel, const Operation *operation)
{
    return variables_union(kernel, operation->machine->state.variables, operation->inputs);
}

static Heading heading_of(Kernel *kernel, const Operation *operation)
{
    Terms all = components_of(kernel, operation);
    Heading heading = {
        .kernel = kernel,
        .operation = operation,
        .draft = {.generics = operation->generics, .components = all, .declared = all},
        .sets = kernel_allocate(kernel, all.count, sizeof(const Term *)),
        .implied = derive_truth(kernel),
    };
    heading.draft.sets = heading.sets;
    if (operation->body) {
        /* B declares nothing, so only the invariant goes without saying. */
        add_if_implied(&heading, operation->machine->state.predicate);
    } else {
        include_state(&heading, operation->machine->state.predicate);
        declare_inputs(&heading, operation->declared_inputs);
    }
    return heading;
}

static Conjecture goal_about(const Heading *heading, GoalKind kind)
{
    return (Conjecture){
        .name = heading->operation->name,
        .place = heading->operation->place,
        .variables =
            variables_union(heading->kernel, heading->draft.generics, heading->draft.components),
        .kind = kind,
        .operation = heading->operation,
    };
}

/* ⊢ P ⇔ D ∧ Q, from P ⊢ D and D ⊢ P ⇔ Q. */
static const Theorem *with_declarations(Kernel *kernel, const Term *original,
                                        const Theorem *implied, const Theorem *tidied)
{
    const Term *declared = theorem_formula(implied);
    const Term *both = term_binary(kernel, TERM_AND, declared, original);
    const Theorem *assumed = rule_assume(kernel, original);
    const Theorem *joined =
        rule_connective(kernel, consequent(term_equation(kernel, original, both)),
                        THEOREMS(derive_conjunction(kernel, implied, assumed),
                                 derive_conjunct(kernel, rule_assume(kernel, both), 1)));
    return rule_transitive(
        kernel, joined,
        rule_congruence(kernel, both, THEOREMS(rule_reflexive(kernel, declared), tidied)));
}

static bool has_result(const Term *formula, Terms results)
{
    if (formula->kind == TERM_EXISTS && variables_find(results, formula->name)) {
        return true;
    }
    for (size_t i = 0; formula->type->kind == TYPE_FORMULA && i < formula->count; i++) {
        if (has_result(formula->operands[i], results)) {
            return true;
        }
    }
    return false;
}

const char *precondition_goal_name(Kernel *kernel, const Operation *operation)
{
    return goal_name(kernel, operation->name, GOAL_PRECONDITION);
}

Precondition precondition_calculate(Prover *prover, const Operation *operation)
{
    Kernel *kernel = prover->kernel;
    Heading heading = heading_of(kernel, operation);
    Precondition result = {.schema = heading.draft,
                           .goal = goal_about(&heading, GOAL_PRECONDITION)};
    result.goal.name = precondition_goal_name(kernel, operation);
    const Term *declared = theorem_formula(heading.implied);
    const Theorem *tidied = declared ? tidy(prover, declared, operation->precondition) : NULL;
    if (!tidied) {
        return result;
    }
    const Theorem *theorem =
        derive_forall(kernel, result.goal.variables,
                      with_declarations(kernel, operation->precondition, heading.implied, tidied));
    result.schema.predicate = theorem_formula(tidied)->operands[1];
    result.goal.formula = theorem_formula(theorem);
    result.verdict = prune_to_verdict(kernel, result.goal.formula, theorem);
    result.contradiction = result.verdict ? vacuity_find(prover, result.verdict) : NULL;
    result.verdict = result.contradiction ? NULL : result.verdict;
    Terms after = machine_after(kernel, operation->machine->state.variables);
    result.quantified =
        result.schema.predicate->size <= EXPANSION_MAX_SUBTERMS &&
        has_result(result.schema.predicate, variables_union(kernel, after, operation->outputs));
    return result;
}

/* From ∀ … • P ⇔ Q to ∀ … • P, and from any other formula to NULL. */
static const Term *left_side(Kernel *kernel, const Term *formula)
{
    Terms variables = formula->kind == TERM_FORALL ? fresh_variables(kernel, formula) : (Terms){0};
    const Term *body = term_open(kernel, formula, variables);
    return body && body->kind == TERM_IFF
               ? term_bind(kernel, TERM_FORALL, variables, body->operands[0])
               : NULL;
}

char *precondition_staleness(Kernel *replayed, const Verdict *verdict, Kernel *specified,
                             const Operation *operation)
{
    Terms variables =
        variables_union(specified, operation->generics, components_of(specified, operation));
    const Operation *subject = subject_of_operation(specified, operation);
    const Term *wanted =
        subject ? term_bind(specified, TERM_FORALL, variables, subject->precondition) : NULL;
    const Term *stated = left_side(replayed, verdict->goal);
    if (verdict->kind != VERDICT_PROVED || !stated || !wanted ||
        !terms_correspond(stated, wanted)) {
        return g_strdup_printf("it proves nothing equivalent to the specification's pre %s",
                               operation->name);
    }
    return staleness(replayed, verdict, specified, NULL, NULL);
}

void precondition_obligations(Obligations obligations, const Operation *operation,
                              Constraint expected)
{
    Kernel *kernel = obligations.kernel;
    Heading heading = heading_of(kernel, operation);
    const Term *stranger = variables_first_outside(expected.variables, heading.draft.components);
    if (stranger) {
        bool is_namesake = variables_find(heading.draft.components, stranger->name) != NULL;
        diagnostics_error(obligations.diagnostics, expected.place,
                          "%s cannot be the precondition of %s: its component %s %s", expected.name,
                          operation->name, stranger->name,
                          is_namesake ? "has another type there"
                                      : "is neither of the before-state nor an input");
        return;
    }
    heading.draft.generics = variables_union(kernel, heading.draft.generics, expected.generics);
    obligations_add(obligations, goal_about(&heading, GOAL_NECESSARY),
                    TERMS(operation->precondition), expected.predicate);
    obligations_add(obligations, goal_about(&heading, GOAL_SUFFICIENT),
                    TERMS(theorem_formula(heading.implied), expected.predicate),
                    operation->precondition);
}
