/* Case analysis and induction, from the kernel's principles, the laws of free types and
 * theories/laws/52-induction.tex.
 *
 * A principle speaks of a set W. With W = { x | P }, its cases are taken apart while P is still
 * hidden in memberships of W, so that P itself is never taken apart. */
#include "machine/variables.h"
#include "solvers/derive.h"
#include "tactics/conversion.h"
#include "tactics/language/primitives/naming.h"
#include "tactics/language/primitives/primitive.h"
#include "tactics/language/primitives/recursion.h"
#include "tactics/library.h"

enum { STEPS_FOR_GUARD = 20000 };

typedef struct {
    Call *call;
    const Term *set;      /* W, or NULL in a case analysis */
    const Term *variable; /* that of the induction, which a case may use again; or NULL */
} Analysis;

/* Takes apart an assumption that a principle or a law has brought. */
static Goal *tidy_assumption(const Analysis *analysis, Goal *goal, const Term *formula)
{
    Call *call = analysis->call;
    if (formula->kind == TERM_AND) {
        Goal *cases[2];
        goal_split(&call->proof, goal, antecedent(formula), cases);
        goal = tidy_assumption(analysis, cases[0], formula->operands[0]);
        return tidy_assumption(analysis, goal, formula->operands[1]);
    }
    const Term *set = formula->kind == TERM_MEMBER ? formula->operands[1] : NULL;
    if (set && term_is_carrier(set)) {
        return goal_drop(&call->proof, goal, antecedent(formula));
    }
    if (!set || (set != analysis->set && set->kind != TERM_PRODUCT)) {
        return goal;
    }
    const Theorem *unfolded = rule_unfold(call->kernel, formula);
    goal = goal_replace(&call->proof, goal, antecedent(formula), unfolded);
    return goal && set != analysis->set ? tidy_assumption(analysis, goal, equation_result(unfolded))
                                        : goal;
}

/* Opens the binder of `literal`, and leaves the body there. */
static Goal *open_binder(const Analysis *analysis, Goal *goal, Literal *literal, bool first)
{
    Call *call = analysis->call;
    const Term *variable = analysis->variable;
    if (!first || !variable || variable->type != literal->formula->bound) {
        g_autoptr(Namer) namer = namer_new(call->kernel, goal);
        variable = namer_invent(namer, "x", literal->formula->bound);
    }
    goal = goal_generalise(&call->proof, goal, *literal, TERMS(variable));
    literal->formula = term_open(call->kernel, literal->formula, TERMS(variable));
    return goal;
}

/* Leaves a subgoal for each disjunct of an assumption from FREE_CASES. */
static bool leave_constructors(const Analysis *analysis, Goal *goal, const Term *formula)
{
    Literal literal = antecedent(formula);
    if (formula->kind == TERM_OR) {
        Goal *cases[2];
        goal_split(&analysis->call->proof, goal, literal, cases);
        return leave_constructors(analysis, cases[0], formula->operands[0]) &&
               leave_constructors(analysis, cases[1], formula->operands[1]);
    }
    if (goal && formula->kind == TERM_EXISTS) {
        goal = open_binder(analysis, goal, &literal, true);
    }
    return goal && call_leave(analysis->call, tidy_assumption(analysis, goal, literal.formula));
}

static bool cases_of_formula(Call *call, const Term *formula)
{
    Kernel *kernel = call->kernel;
    const Term *negation = term_unary(kernel, TERM_NOT, formula);
    const Term *either = term_binary(kernel, TERM_OR, formula, negation);
    if (!either) {
        return false;
    }
    const Theorem *excluded = derive_tautology(kernel, SEQUENT(consequent(either)), TERMS(formula));
    Goal *cases[2];
    goal_split(&call->proof, goal_assume(&call->proof, call->goal, excluded), antecedent(either),
               cases);
    return call_leave(call, cases[0]) && call_leave(call, cases[1]);
}

bool primitive_cases(Call *call)
{
    Kernel *kernel = call->kernel;
    const Term *term = scope_term(&call->scope, call->tactic->arguments.items, NULL);
    if (!term) {
        return false;
    }
    if (term->type->kind == TYPE_FORMULA) {
        return cases_of_formula(call, term);
    }
    if (!term->type->free) {
        return call_refuse(call, "'cases' needs a predicate or a term of a free type", term);
    }
    const Theorem *law =
        derive_free_law(kernel, FREE_CASES, term->type->free->constructors[0], NULL);
    const Theorem *instance = rule_specialise(kernel, law, TERMS(term));
    Goal *goal = goal_assume(&call->proof, call->goal, instance);
    return goal && leave_constructors(&(Analysis){.call = call}, goal, theorem_formula(instance));
}

/* Leaves a subgoal for each conjunct of a principle's premise, which `goal` concludes. */
static bool leave_cases(const Analysis *analysis, Goal *goal, const Term *formula)
{
    Call *call = analysis->call;
    Literal claim = consequent(formula);
    Goal *cases[2];
    if (formula->kind == TERM_AND) {
        goal_split(&call->proof, goal, claim, cases);
        return leave_cases(analysis, cases[0], formula->operands[0]) &&
               leave_cases(analysis, cases[1], formula->operands[1]);
    }
    for (bool first = true; goal && claim.formula->kind == TERM_FORALL; first = false) {
        goal = open_binder(analysis, goal, &claim, first);
    }
    if (goal && claim.formula->kind == TERM_IMPLIES) {
        goal_split(&call->proof, goal, claim, cases);
        goal = tidy_assumption(analysis, cases[0], claim.formula->operands[0]);
        claim.formula = claim.formula->operands[1];
    }
    const Theorem *unfolded = rule_unfold(call->kernel, claim.formula);
    return call_leave(call, goal_replace(&call->proof, goal, claim, unfolded));
}

/* The set of items of an assumption that `variable` is a sequence, or NULL. */
static const Term *items_of(const Goal *goal, const Term *variable)
{
    for (size_t i = 0; i < goal_assumption_count(goal); i++) {
        const Term *formula = goal->sequent.items[i].formula;
        const Term *set = formula->kind == TERM_MEMBER && formula->operands[0] == variable
                              ? formula->operands[1]
                              : NULL;
        if (set && (set->kind == TERM_SEQUENCES || term_is_call_of(set, "Z.seq₁") ||
                    term_is_call_of(set, "Z.iseq"))) {
            return set->operands[0];
        }
    }
    return NULL;
}

/* ⊢ premise ⇒ ∀ x • [guard ⇒] x ∈ set */
static const Theorem *principle_for(Call *call, Induction induction, const Term *set)
{
    Kernel *kernel = call->kernel;
    const Type *type = induction.subject->type;
    const Term *items = items_of(call->goal, induction.subject);
    if (items) {
        bool backwards = induction.scheme == SCHEME_BACKWARDS;
        return law_instance(call->prover, backwards ? "PrependInduction" : "AppendInduction",
                            TERMS(set, items));
    }
    const Theorem *principle = NULL;
    if (induction.scheme == SCHEME_BACKWARDS) {
        kernel_refuse(kernel, "'induction backwards' needs an assumption that this is a sequence",
                      induction.subject);
    } else if (type->kind == TYPE_INTEGER) {
        principle = rule_principle(kernel, PRINCIPLE_NATURAL_INDUCTION, type);
    } else if (type->kind == TYPE_POWER) {
        principle = rule_principle(kernel, PRINCIPLE_FINITE_INDUCTION, type->parts[0]);
    } else if (type->free) {
        principle = derive_free_law(kernel, FREE_INDUCTION, type->free->constructors[0], NULL);
    } else {
        kernel_refuse(kernel,
                      "induction needs a number, a set, a sequence or a variable of a free type",
                      induction.subject);
    }
    return rule_specialise(kernel, principle, TERMS(set));
}

/* Whether an assumption says no more than the principle supposes: n ∈ ℕ, s ∈ seq X, or that S is
 * finite. */
static bool is_guard(Call *call, Literal literal, const Term *variable)
{
    const Term *formula = literal.formula;
    const Term *zero = term_integer(call->kernel, 0);
    if (literal.side != ANTECEDENT || !terms_have(term_operands(formula), variable)) {
        return false;
    }
    const Term *last = formula->operands[formula->count - 1];
    if (formula->kind == TERM_MEMBER && last->kind == TERM_SEQUENCES) {
        return last->operands[0] == items_of(call->goal, variable);
    }
    return formula->kind == TERM_FINITE ||
           (formula->kind == TERM_LESS_EQUAL && formula->operands[0] == zero) ||
           (formula->kind == TERM_GREATER_EQUAL && last == zero) ||
           (formula->kind == TERM_MEMBER && term_is_call_of(last, "Z.ℕ"));
}

/* The formulas that the induction is about, as one. */
typedef struct {
    Terms variables; /* those of the subject, and then those for which it is generalised */
    Terms sides[2];
    const Term *claim; /* assumptions ⇒ conclusions; NULL if the kernel refuses it */
} Hypothesis;

static Hypothesis hypothesis_for(Call *call, Induction induction)
{
    Kernel *kernel = call->kernel;
    Hypothesis hypothesis = {
        .variables = variables_union(kernel, term_variables(kernel, TERMS(induction.subject)),
                                     induction.generalised)};
    for (size_t i = 0; i < call->goal->sequent.count; i++) {
        Literal literal = call->goal->sequent.items[i];
        Terms *side = &hypothesis.sides[literal.side];
        if (variables_occur(hypothesis.variables, literal.formula) &&
            (induction.scheme == SCHEME_STRONG || !is_guard(call, literal, induction.subject))) {
            *side = terms_append(kernel, *side, TERMS(literal.formula));
        }
    }
    const Term *assumed = term_join(kernel, TERM_AND, hypothesis.sides[ANTECEDENT]);
    const Term *concluded = term_join(kernel, TERM_OR, hypothesis.sides[CONSEQUENT]);
    hypothesis.claim = hypothesis.sides[ANTECEDENT].count > 0
                           ? term_binary(kernel, TERM_IMPLIES, assumed, concluded)
                           : concluded;
    return hypothesis;
}

/* From Γ ⊢ claim to a proof from Γ of the formulas that it was made of. */
static const Theorem *conclude(Kernel *kernel, const Hypothesis *hypothesis, const Theorem *claim)
{
    Terms atoms =
        terms_append(kernel, hypothesis->sides[ANTECEDENT], hypothesis->sides[CONSEQUENT]);
    Literal *literals = kernel_allocate(kernel, atoms.count + 1, sizeof *literals);
    for (size_t i = 0; i < atoms.count; i++) {
        bool assumed = i < hypothesis->sides[ANTECEDENT].count;
        literals[i] = (Literal){atoms.items[i], assumed ? ANTECEDENT : CONSEQUENT};
    }
    literals[atoms.count] = antecedent(hypothesis->claim);
    const Theorem *follows = derive_tautology(kernel, (Sequent){literals, atoms.count + 1}, atoms);
    return rule_cut(kernel, hypothesis->claim, claim, follows);
}

/* From Γ ⊢ x ∈ { x | P } to Γ ⊢ P */
static const Theorem *unfold_member(Kernel *kernel, const Theorem *member)
{
    return derive_transport(kernel, member, rule_unfold(kernel, theorem_formula(member)));
}

/* Drops what mentions the variables, so that the cases can use them afresh. */
static Goal *forget(Call *call, Goal *goal, Terms variables)
{
    Sequent sequent = goal ? goal->sequent : (Sequent){0};
    for (size_t i = 0; i < sequent.count; i++) {
        if (variables_occur(variables, sequent.items[i].formula)) {
            goal = goal_drop(&call->proof, goal, sequent.items[i]);
        }
    }
    return goal;
}

static bool settle_guard(Call *call, Goal *goal)
{
    Sequent claim = {goal->sequent.items, goal_assumption_count(goal) + 1};
    AutoOptions options = {.effort = EFFORT_ALONE, .without_axioms = true};
    return goal_close(&call->proof, goal,
                      auto_within(call->prover, claim, options, STEPS_FOR_GUARD));
}

/* A guard that is not plain becomes a subgoal only if `insisting`. */
static bool induct_by_cases(Call *call, Induction induction, bool insisting)
{
    Kernel *kernel = call->kernel;
    const Term *variable = induction.subject;
    Hypothesis hypothesis = hypothesis_for(call, induction);
    const Term *property = term_bind(kernel, TERM_FORALL, induction.generalised, hypothesis.claim);
    const Term *set = term_bind(kernel, TERM_COMPREHENSION, TERMS(variable), property);
    const Theorem *principle = set ? principle_for(call, induction, set) : NULL;
    if (!principle) {
        return false;
    }
    const Term *premise = theorem_formula(principle)->operands[0];
    const Theorem *all = derive_detach(kernel, principle, rule_assume(kernel, premise));
    const Theorem *member = rule_specialise(kernel, all, TERMS(variable));
    Goal *goal = call->goal;
    Goal *guarding = NULL;
    if (member && !variable->type->free) {
        const Term *guard = theorem_formula(member)->operands[0];
        member = derive_detach(kernel, member, rule_assume(kernel, guard));
        if (!sequent_has(goal->sequent, antecedent(guard))) {
            goal = goal_cut(&call->proof, goal, guard, &guarding);
        }
    }
    const Theorem *claim = unfold_member(kernel, member);
    if (induction.generalised.count > 0) {
        claim = rule_specialise(kernel, claim, induction.generalised);
    }
    Goal *cases = NULL;
    goal = goal_cut(&call->proof, goal, premise, &cases);
    cases = forget(call, cases, hypothesis.variables);
    if (!cases || !goal_close(&call->proof, goal, conclude(kernel, &hypothesis, claim))) {
        return false;
    }
    cases->variables = terms_without(kernel, cases->variables, induction.generalised);
    return leave_cases(&(Analysis){call, set, variable}, cases, premise) &&
           (!guarding || settle_guard(call, guarding) || (insisting && call_leave(call, guarding)));
}

/* Strong induction on a measure e of the variables v. With W = { k | ∀ v • 0 ≤ e ∧ e < k ⇒ claim },
 * the hypothesis is e ∈ W, and the step is ∀ v • e ∈ W ⇒ claim. */
typedef struct {
    const Term *measure;
    Terms variables;
    const Term *bound; /* k */
    const Term *below; /* 0 ≤ e ∧ e < k */
    const Term *set;
    const Term *step;
} Descent;

/* step, Γ ⊢ claim, from Γ ⊢ e ∈ W */
static const Theorem *take_step(Kernel *kernel, const Descent *descent, const Theorem *member)
{
    const Theorem *step = rule_assume(kernel, descent->step);
    return derive_detach(kernel, rule_specialise(kernel, step, descent->variables), member);
}

/* step ⊢ `premise`, which is that of the law: ∀ k • (∀ m • 0 ≤ m ∧ m < k ⇒ m ∈ W) ⇒ k ∈ W */
static const Theorem *descend(Kernel *kernel, const Descent *descent, const Term *premise)
{
    const Term *instance = term_open(kernel, premise, TERMS(descent->bound));
    if (!instance) {
        return NULL;
    }
    const Theorem *earlier = rule_specialise(kernel, rule_assume(kernel, instance->operands[0]),
                                             TERMS(descent->measure));
    const Theorem *claim = take_step(
        kernel, descent, derive_detach(kernel, earlier, rule_assume(kernel, descent->below)));
    const Term *bounded = term_binary(kernel, TERM_IMPLIES, descent->below, theorem_formula(claim));
    const Theorem *all = derive_forall(
        kernel, descent->variables, rule_connective(kernel, consequent(bounded), THEOREMS(claim)));
    const Theorem *member =
        derive_transport(kernel, all, rule_unfold(kernel, instance->operands[1]));
    return derive_forall(kernel, TERMS(descent->bound),
                         rule_connective(kernel, consequent(instance), THEOREMS(member)));
}

static Descent descent_for(Kernel *kernel, const Term *measure, const Hypothesis *hypothesis)
{
    Descent descent = {.measure = measure,
                       .variables = hypothesis->variables,
                       .bound = term_fresh(kernel, "k", measure->type)};
    descent.below = term_binary(
        kernel, TERM_AND, term_binary(kernel, TERM_LESS_EQUAL, term_integer(kernel, 0), measure),
        term_binary(kernel, TERM_LESS, measure, descent.bound));
    const Term *bounded = term_binary(kernel, TERM_IMPLIES, descent.below, hypothesis->claim);
    descent.set = term_bind(kernel, TERM_COMPREHENSION, TERMS(descent.bound),
                            term_bind(kernel, TERM_FORALL, descent.variables, bounded));
    const Term *member = term_binary(kernel, TERM_MEMBER, measure, descent.set);
    descent.step = term_bind(kernel, TERM_FORALL, descent.variables,
                             term_binary(kernel, TERM_IMPLIES, member, hypothesis->claim));
    return descent;
}

/* Opens the step into the goal as it was, with the hypothesis as one more assumption. */
static Goal *open_step(Call *call, Goal *goal, const Descent *descent, const Hypothesis *hypothesis)
{
    Proof *proof = &call->proof;
    const Term *step = term_open(call->kernel, descent->step, descent->variables);
    goal = forget(call, goal, descent->variables);
    goal = goal_generalise(proof, goal, consequent(descent->step), descent->variables);
    Goal *cases[2];
    if (!goal || goal_split(proof, goal, consequent(step), cases) != 1) {
        return NULL;
    }
    Analysis analysis = {.call = call, .set = descent->set};
    goal = tidy_assumption(&analysis, cases[0], step->operands[0]);
    if (goal && hypothesis->sides[ANTECEDENT].count > 0) {
        goal_split(proof, goal, consequent(hypothesis->claim), cases);
        goal = tidy_assumption(&analysis, cases[0], hypothesis->claim->operands[0]);
    }
    return goal;
}

static bool induct_strongly(Call *call, Induction induction)
{
    Kernel *kernel = call->kernel;
    if (induction.subject->type->kind != TYPE_INTEGER || !induction.subject->variables) {
        return call_refuse(call, "'induction strong' needs an integer term that has a variable",
                           induction.subject);
    }
    Hypothesis hypothesis = hypothesis_for(call, induction);
    Descent descent = descent_for(kernel, induction.subject, &hypothesis);
    const Theorem *law =
        descent.step ? law_instance(call->prover, "StrongInduction", TERMS(descent.set)) : NULL;
    if (!law) {
        return false;
    }
    const Theorem *all =
        derive_detach(kernel, law, descend(kernel, &descent, theorem_formula(law)->operands[0]));
    const Theorem *claim =
        take_step(kernel, &descent, rule_specialise(kernel, all, TERMS(descent.measure)));
    Goal *step = NULL;
    Goal *goal = goal_cut(&call->proof, call->goal, descent.step, &step);
    return goal_close(&call->proof, goal, conclude(kernel, &hypothesis, claim)) &&
           call_leave(call, open_step(call, step, &descent, &hypothesis));
}

static bool induct(Call *call, Induction induction, bool insisting)
{
    return induction.scheme == SCHEME_STRONG ? induct_strongly(call, induction)
                                             : induct_by_cases(call, induction, insisting);
}

static bool induct_as_suggested(Call *call)
{
    Inductions suggested =
        recursion_suggests(call->kernel, call->goal, prover_axioms(call->prover));
    Proof before = call->proof;
    while (call->cursor < suggested.count) {
        if (induct(call, suggested.items[call->cursor++], false)) {
            call->resumable = call->cursor < suggested.count;
            return true;
        }
        call->proof = before;
        g_ptr_array_set_size(call->subgoals, 0);
    }
    return call_refuse(call, "nothing in the goal suggests an induction; name its variable", NULL);
}

static bool read_induction(Call *call, Induction *induction)
{
    bool strong = call_has(call, MODIFIER_STRONG);
    bool backwards = call_has(call, MODIFIER_BACKWARDS);
    if (strong && backwards) {
        return call_refuse(call, "an induction is strong or backwards, and not both", NULL);
    }
    Arguments with = call->tactic->with;
    Terms terms = {0};
    for (size_t i = 0; i <= with.count; i++) {
        const Argument *argument = i == 0 ? call->tactic->arguments.items : &with.items[i - 1];
        const Term *term = scope_term(&call->scope, argument, NULL);
        if (!term) {
            return false;
        }
        if ((term->kind != TERM_VARIABLE && (i > 0 || !strong)) || terms_have(terms, term)) {
            return call_refuse(call, "induction needs distinct variables", term);
        }
        terms = terms_append(call->kernel, terms, TERMS(term));
    }
    Scheme scheme = backwards ? SCHEME_BACKWARDS : SCHEME_PLAIN;
    *induction =
        (Induction){strong ? SCHEME_STRONG : scheme, terms.items[0], {terms.items + 1, with.count}};
    return true;
}

bool primitive_induction(Call *call)
{
    if (call->tactic->arguments.count > 0) {
        Induction induction = {0};
        return read_induction(call, &induction) && induct(call, induction, true);
    }
    if (call->tactic->modifiers || call->tactic->with.count > 0) {
        return call_refuse(call, "this induction needs to be told its variable", NULL);
    }
    return induct_as_suggested(call);
}
