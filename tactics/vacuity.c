#include "tactics/vacuity.h"

#include "solvers/derive.h"
#include "tactics/auto.h"
#include "tactics/lemmas.h"
#include "tactics/lists.h"
#include "tactics/specimens.h"

enum {
    STEPS_A_PROBE = 20000,
    STEPS_WITH_FINDERS = 200000,
    STEPS_A_SPECIMEN = 100000,
    STEPS_WITH_SPECIMENS = 300000,
    STEPS_FOR_EXISTENCE = 200000,
    MAX_AXIOMS_TO_REDUCE = 8,
    MAX_SAMPLED_VARIABLES = 8,
    MAX_BOUNDARIES = 4,
};

/* Less than a worker's grace after its goal's deadline. */
static const double SECONDS_WITH_FINDERS = 0.8;

static bool is_false(Literal literal)
{
    return literal.formula->kind == (literal.side == CONSEQUENT ? TERM_FALSE : TERM_TRUE);
}

static bool is_absurd(const Theorem *theorem)
{
    Sequent sequent = theorem_sequent(theorem);
    return sequent.count == 0 || (sequent.count == 1 && is_false(sequent.items[0]));
}

/* `absurdity` may be NULL. One that rests on no axiom is a solver's mistake, and no vacuity. */
static const Verdict *proof_of_false(Kernel *kernel, const Theorem *absurdity)
{
    const Term *falsity = term_truth(kernel, false);
    const Theorem *truth = derive_truth(kernel);
    const Theorem *theorem =
        rule_resolve(kernel, SEQUENT(consequent(falsity)), THEOREMS(truth, absurdity));
    const Verdict *verdict = verdict_proved(kernel, falsity, theorem);
    return verdict && verdict->assumes.count > 0 ? verdict : NULL;
}

const Verdict *vacuity_in_steps(Kernel *kernel, const Verdict *proof)
{
    for (size_t i = 0; proof->kind == VERDICT_PROVED && i < proof->steps.count; i++) {
        if (is_absurd(proof->steps.items[i])) {
            return proof_of_false(kernel, proof->steps.items[i]);
        }
    }
    return NULL;
}

static const Specimens NO_SPECIMENS = {0};

static bool has_formula(const GPtrArray *facts, const Term *formula)
{
    for (guint i = 0; i < facts->len; i++) {
        if (theorem_formula(facts->pdata[i]) == formula) {
            return true;
        }
    }
    return false;
}

/* The instance of `fact` at the small values where an axiom most often says too much. `value`,
 * unless NULL, is used wherever its type is wanted. A number must be some variable's value. */
static void add_instance(Kernel *kernel, GPtrArray *facts, const Theorem *fact,
                         const Specimens *specimens, int size, const Term *value)
{
    const Term *values[MAX_SAMPLED_VARIABLES];
    size_t count = 0;
    bool is_new = false;
    const Term *body = theorem_formula(fact);
    for (; body->kind == TERM_FORALL && count < G_N_ELEMENTS(values); body = body->operands[0]) {
        values[count++] = specimens_sample(kernel, specimens, value, body->bound, size);
        is_new |= !value || !type_is_number(value->type) || value->type == body->bound;
    }
    const Theorem *instance = is_new ? rule_specialise(kernel, fact, (Terms){values, count}) : NULL;
    if (instance && !has_formula(facts, theorem_formula(instance))) {
        g_ptr_array_add(facts, (gpointer)instance);
    }
}

/* The first few numbers in `term` that no bound variable affects. */
static void find_boundaries(const Term *term, GHashTable *visited, GPtrArray *boundaries)
{
    if (boundaries->len == MAX_BOUNDARIES || !g_hash_table_add(visited, (gpointer)term)) {
        return;
    }
    if (term->loose == 0 && term->type && type_is_number(term->type)) {
        g_ptr_array_add(boundaries, (gpointer)term);
        return;
    }
    for (size_t i = 0; i < term->count; i++) {
        find_boundaries(term->operands[i], visited, boundaries);
    }
}

/* Cases that overlap nearly always do so at a boundary of one of them, or next to it. */
static void add_samples(Kernel *kernel, GPtrArray *facts, const Theorem *fact)
{
    add_instance(kernel, facts, fact, &NO_SPECIMENS, 0, NULL);
    add_instance(kernel, facts, fact, &NO_SPECIMENS, 1, NULL);
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) boundaries = g_ptr_array_new();
    find_boundaries(theorem_formula(fact), visited, boundaries);
    for (guint i = 0; i < boundaries->len; i++) {
        const Term *boundary = boundaries->pdata[i];
        const Term *one = specimens_sample(kernel, &NO_SPECIMENS, NULL, boundary->type, 1);
        add_instance(kernel, facts, fact, &NO_SPECIMENS, 1, boundary);
        add_instance(kernel, facts, fact, &NO_SPECIMENS, 1,
                     term_binary(kernel, TERM_ADD, boundary, one));
        add_instance(kernel, facts, fact, &NO_SPECIMENS, 1,
                     term_binary(kernel, TERM_SUBTRACT, boundary, one));
    }
}

/* The axioms that a step states or cites, as they are or at other types. None for any other step.
 */
static Axioms grounds_of(Kernel *kernel, const Theorem *theorem)
{
    const Step *step = theorem_step(theorem);
    if (step->rule == RULE_INSTANTIATE) {
        step = theorem_step(step->premises.items[0]);
    }
    if (step->rule == RULE_AXIOM) {
        const Axiom *axiom = theory_axiom(kernel, step->names.items[0]);
        return (Axioms){kernel_copy(kernel, &axiom, 1, sizeof axiom), 1};
    }
    return step->rule == RULE_CITE ? theory_lemma(kernel, step->names.items[0])->assumes
                                   : (Axioms){0};
}

/* Whether it proves ∀ … • P ⇒ Q with no use of Q. Then either P cannot hold, or it only served to
 * show where the axioms clash. */
static bool ignores_its_conclusion(const Verdict *proof)
{
    const Step *step = theorem_step(proof->verifying.theorem);
    while (step->premises.count == 1 || step->rule == RULE_REPLACE) {
        const Theorem *premise = step->premises.items[0];
        const Literal *literal = step->literals.items;
        if (step->rule == RULE_CONNECTIVE && literal->side == CONSEQUENT &&
            literal->formula->kind == TERM_IMPLIES &&
            !sequent_has(theorem_sequent(premise), consequent(literal->formula->operands[1]))) {
            return true;
        }
        step = theorem_step(premise);
    }
    return false;
}

/* The finders are slow to start, so they are asked only where there is cause. */
static Effort effort_for(const Verdict *proof)
{
    if (proof->trusts.count > 0) {
        return EFFORT_TRUSTED;
    }
    return ignores_its_conclusion(proof) ? EFFORT_HINTED : EFFORT_ALONE;
}

static void add_fact(const Prover *prover, GPtrArray *facts, GHashTable *formulas,
                     const Theorem *step)
{
    Axioms grounds = step ? grounds_of(prover->kernel, step) : (Axioms){0};
    if (grounds.count > 0 && !prover_shuns(prover, grounds) &&
        g_hash_table_add(formulas, (gpointer)theorem_formula(step))) {
        g_ptr_array_add(facts, (gpointer)step);
        add_samples(prover->kernel, facts, step);
    }
}

/* What `proof` states or cites, and then the axioms behind its lemmas: two lemmas may agree though
 * their axioms do not. */
static GPtrArray *facts_behind(const Prover *prover, const Verdict *proof)
{
    GPtrArray *facts = g_ptr_array_new();
    g_autoptr(GHashTable) formulas = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < proof->steps.count; i++) {
        add_fact(prover, facts, formulas, proof->steps.items[i]);
    }
    for (size_t i = 0; i < proof->assumes.count; i++) {
        add_fact(prover, facts, formulas, rule_axiom(prover->kernel, proof->assumes.items[i]));
    }
    return facts;
}

/* A prover with that budget and no lemmas. */
static Prover prober(const Prover *whole, Budget *budget)
{
    Prover prover = *whole;
    prover.budget = budget;
    prover.precedents = (Precedents){0};
    prover.earlier = (Earlier){0};
    prover.normal_forms = NULL;
    return prover;
}

/* Searches for a contradiction among the axioms and lemmas of `proof`, but for those that rest on
 * `omitted`, which may be NULL. */
static const Verdict *probe(const Prover *whole, const Verdict *proof, const Axiom *omitted,
                            Effort effort)
{
    Kernel *kernel = whole->kernel;
    Budget budget = effort == EFFORT_ALONE ? budget_for_steps(STEPS_A_PROBE)
                                           : budget_for_seconds(SECONDS_WITH_FINDERS);
    Prover prover = prober(whole, &budget);
    prover.shunned = (Axioms){&omitted, 1};

    g_autoptr(GPtrArray) facts = facts_behind(&prover, proof);
    AutoOptions options = {
        .effort = EFFORT_ALONE, .facts = theorems_view(facts), .without_axioms = true};
    const Theorem *absurdity = auto_within(&prover, (Sequent){0}, options, STEPS_A_PROBE);
    if (!absurdity && effort != EFFORT_ALONE) {
        options.effort = effort;
        absurdity = auto_within(&prover, (Sequent){0}, options, STEPS_WITH_FINDERS);
    }
    return proof_of_false(kernel, absurdity);
}

/* What is wrong with the axioms of a proof. Both are NULL if nothing was found. */
typedef struct {
    const Verdict *contradiction;
    const Axiom *suspect; /* it is false unless one of its schemas is empty */
} Flaw;

/* Refutes the suppositions by the instances of `fact` at samples of both sizes, if they differ. */
static const Theorem *refute_specimens(const Prover *whole, const Theorem *fact,
                                       const Specimens *specimens, const Term *field,
                                       Budget *budget)
{
    g_autoptr(GPtrArray) facts = g_ptr_array_new();
    add_instance(whole->kernel, facts, fact, specimens, 0, field);
    add_instance(whole->kernel, facts, fact, specimens, 1, field);
    AutoOptions options = {
        .effort = EFFORT_ALONE, .facts = theorems_view(facts), .without_axioms = true};
    Prover prover = prober(whole, budget);
    Sequent suppositions = {specimens->suppositions, specimens->count};
    return facts->len == 2 ? auto_within(&prover, suppositions, options, STEPS_A_SPECIMEN) : NULL;
}

/* A schema that is empty by its own words is no fault of an axiom. */
static bool are_plainly_empty(const Prover *whole, const Specimens *specimens)
{
    Budget budget = budget_for_steps(STEPS_A_PROBE);
    Prover prover = prober(whole, &budget);
    return auto_prove(&prover, (Sequent){specimens->suppositions, specimens->count},
                      (AutoOptions){.effort = EFFORT_ALONE, .without_axioms = true}) != NULL;
}

/* Whether `axiom` contradicts itself at values that are made of members of its schemas. */
static Flaw probe_with_specimens(const Prover *whole, const Axiom *axiom, Budget *search)
{
    Kernel *kernel = whole->kernel;
    const Theorem *fact = rule_axiom(kernel, axiom);
    Specimens specimens = {0};
    if (fact && theorem_formula(fact)->kind == TERM_FORALL) {
        specimens_gather(kernel, &specimens, theorem_formula(fact));
    }
    const Theorem *absurdity = NULL;
    size_t tries = specimens.count > 0 ? MAX(specimens.field_count, 1) : 0;
    for (size_t i = 0; !absurdity && i < tries && !budget_is_spent(search); i++) {
        absurdity = refute_specimens(whole, fact, &specimens, specimens.fields[i], search);
    }
    if (!absurdity || are_plainly_empty(whole, &specimens)) {
        return (Flaw){0};
    }
    Budget budget = budget_for_steps(STEPS_FOR_EXISTENCE);
    Prover prover = prober(whole, &budget);
    return (Flaw){proof_of_false(kernel, specimens_discharge(&prover, &specimens, absurdity)),
                  axiom};
}

/* The axioms share one budget, and the latest go first. */
static Flaw probe_each(const Prover *prover, Axioms axioms)
{
    Budget budget = budget_for_steps(STEPS_WITH_SPECIMENS);
    Flaw flaw = {0};
    for (size_t i = axioms.count; !flaw.suspect && !budget_is_spent(&budget) && i-- > 0;) {
        flaw = probe_with_specimens(prover, axioms.items[i], &budget);
    }
    return flaw;
}

/* Leaves out each axiom in turn, the latest first, where the others still contradict. */
static const Verdict *reduce(const Prover *prover, const Verdict *contradiction)
{
    Axioms axioms = contradiction->assumes;
    if (axioms.count == 1 || axioms.count > MAX_AXIOMS_TO_REDUCE) {
        return contradiction;
    }
    for (size_t i = axioms.count; i-- > 0;) {
        const Verdict *smaller = probe(prover, contradiction, axioms.items[i], EFFORT_ALONE);
        contradiction = smaller ? smaller : contradiction;
    }
    return contradiction;
}

static Flaw find_flaw(const Prover *prover, const Verdict *proof)
{
    /* A presumption may be false, and what it assumes is not known yet. */
    if (proof->kind != VERDICT_PROVED || proof->assumes.count == 0 ||
        lemmas_presumed(prover->kernel, proof->cites).count > 0) {
        return (Flaw){0};
    }
    const Verdict *contradiction = vacuity_in_steps(prover->kernel, proof);
    contradiction = contradiction ? contradiction : probe(prover, proof, NULL, effort_for(proof));
    return contradiction ? (Flaw){.contradiction = reduce(prover, contradiction)}
                         : probe_each(prover, proof->assumes);
}

const Verdict *vacuity_find(const Prover *prover, const Verdict *proof)
{
    return find_flaw(prover, proof).contradiction;
}

static void withdraw_lemmas(Prover *prover)
{
    Precedents old = prover->precedents;
    Precedent *items = kernel_copy(prover->kernel, old.items, old.count, sizeof *items);
    for (size_t i = 0; i < old.count; i++) {
        if (items[i].lemma && prover_shuns(prover, items[i].lemma->assumes)) {
            items[i].lemma = NULL;
            items[i].defect = "rests on an axiom that contradicts others";
        }
    }
    prover->precedents.items = items;
}

/* The latest axiom is to blame, as the earlier ones were in order until it came. False if it is
 * shunned already, as it is when a script names it. */
static bool shun_latest(Prover *prover, Axioms axioms)
{
    Axioms latest = {&axioms.items[axioms.count - 1], 1};
    if (prover_shuns(prover, latest)) {
        return false;
    }
    Axioms old = prover->shunned;
    const Axiom **items = kernel_allocate(prover->kernel, old.count + 1, sizeof *items);
    for (size_t i = 0; i < old.count; i++) {
        items[i] = old.items[i];
    }
    items[old.count] = latest.items[0];
    prover->shunned = (Axioms){items, old.count + 1};
    prover->normal_forms = NULL;
    withdraw_lemmas(prover);
    return true;
}

Attempt vacuity_attempt(const Verdict *contradiction)
{
    return (Attempt){.reason = "the only proof that was found is vacuous",
                     .contradiction = contradiction};
}

static bool is_flawed(Flaw flaw)
{
    return flaw.contradiction || flaw.suspect;
}

static Axioms axioms_at_fault(const Flaw *flaw)
{
    return flaw->contradiction && !flaw->suspect ? flaw->contradiction->assumes
                                                 : (Axioms){&flaw->suspect, 1};
}

static Attempt flawed_attempt(Kernel *kernel, Flaw flaw)
{
    if (flaw.contradiction) {
        return vacuity_attempt(flaw.contradiction);
    }
    g_autofree char *reason = g_strdup_printf(
        "the only proof that was found assumes %s, which is false unless a schema in it is empty",
        flaw.suspect->name);
    return (Attempt){.reason = kernel_name(kernel, reason)};
}

Attempt vacuity_run(const Tactic *tactic, Prover *prover, GString *trace, Diagnostics *diagnostics)
{
    Attempt attempt = script_run(tactic, prover, trace, diagnostics);
    /* To prove a denial is to show that there is no model, for which a contradiction will do. */
    Flaw first = attempt.verdict && !prover->conjecture->denied ? find_flaw(prover, attempt.verdict)
                                                                : (Flaw){0};
    if (!is_flawed(first)) {
        return attempt;
    }
    Flaw flaw = first;
    while (shun_latest(prover, axioms_at_fault(&flaw))) {
        attempt = script_run(tactic, prover, trace, diagnostics);
        if (!attempt.verdict || attempt.verdict->kind != VERDICT_PROVED) {
            break;
        }
        flaw = find_flaw(prover, attempt.verdict);
        if (!is_flawed(flaw)) {
            attempt.contradiction = first.contradiction;
            return attempt;
        }
    }
    return flawed_attempt(prover->kernel, first);
}
