#include "tactics/language/primitives/primitive.h"

#include <string.h>

const ModifierWord modifier_words[] = {
    {"backwards", MODIFIER_BACKWARDS}, {"pointwise", MODIFIER_POINTWISE},
    {"alone", MODIFIER_ALONE},         {"hinted", MODIFIER_HINTED},
    {"trusting", MODIFIER_TRUSTING},   {"only", MODIFIER_ONLY},
    {"strong", MODIFIER_STRONG},       {"infinite", MODIFIER_INFINITE},
    {"refuting", MODIFIER_REFUTING},   {0},
};

const Primitive primitives[] = {
    {"apply", "apply FACT [with TERM, …] [at PLACE]", primitive_apply_fact, .span = SPAN_FORMULA,
     .arguments = {.takes = TAKES_FACTS}, .with = {.takes = TAKES_VALUES, .many = true},
     .fits = fits_apply, .misfit = "there is no conclusion to apply the fact to",
     .summary = "Proves a conclusion that matches the fact's, and leaves its conditions."},
    {"arithmetic", "arithmetic", primitive_arithmetic, .span = SPAN_GOAL,
     .summary = "Proves a goal by linear arithmetic and by multiplying out."},
    {"assumption", "assumption", primitive_assumption, .span = SPAN_GOAL,
     .summary = "Proves a goal that has a formula on both sides, or is as plainly true."},
    {"auto", "auto [alone | hinted] [trusting] [only] [with FACT, …]", primitive_auto,
     .span = SPAN_GOAL,
     .modifiers = MODIFIER_ALONE | MODIFIER_HINTED | MODIFIER_TRUSTING | MODIFIER_ONLY,
     .with = {.takes = TAKES_FACTS, .many = true},
     .summary = "Proves the goal from the axioms, the library, the lemmas and the facts."},
    {"cases", "cases TERM", primitive_cases, .span = SPAN_GOAL, .arguments = {.takes = TAKES_TERMS},
     .summary = "Divides by whether a predicate holds, or by a free type's constructors."},
    {"construct", "construct [infinite]", primitive_construct, .span = SPAN_GOAL,
     .modifiers = MODIFIER_INFINITE,
     .summary = "Builds a counterexample to the whole conjecture, with no finder."},
    {"decompose", "decompose [alone]", primitive_decompose, .span = SPAN_GOAL,
     .modifiers = MODIFIER_ALONE,
     .summary = "Proves the first conclusion piece by piece, guessing its witnesses."},
    {"denied", "denied", primitive_denied, .span = SPAN_GOAL,
     .summary = "Fails unless the goal asks for a model."},
    {"direct", "direct [refuting]", primitive_direct, .span = SPAN_GOAL,
     .modifiers = MODIFIER_REFUTING,
     .summary = "Decides a goal of linear arithmetic and enumerations, as it is written."},
    {"divide", "divide STRATEGY [with STEP] [at PLACE]", primitive_divide, .span = SPAN_PART,
     .arguments = {.takes = TAKES_STRATEGY}, .with = {.takes = TAKES_TERMS},
     .summary = "Divides a predicate or expression into the cases of a strategy."},
    {"drop", "drop at PLACE", primitive_drop, .span = SPAN_FORMULA, .needs_object = true,
     .misfit = "there is no such formula to drop", .summary = "Removes a formula."},
    {"evaluate", "evaluate [with FACT, …] [at PLACE]", primitive_evaluate, .span = SPAN_PARTS,
     .with = {.takes = TAKES_FACTS, .many = true},
     .summary = "Replaces formulas that have no variables by their truth values."},
    {"expand", "expand [at PLACE]", primitive_expand, .span = SPAN_PARTS,
     .summary = "Unfolds the specification's schemas and abbreviations."},
    {"extensionality", "extensionality [at PLACE]", primitive_extensionality, .span = SPAN_FORMULA,
     .fits = fits_extensionality, .misfit = "'extensionality' needs an equation of sets or tuples",
     .summary = "Compares two sets by their members, or two tuples by their parts."},
    {"fail", "fail [\"REASON\"]", primitive_fail, .span = SPAN_GOAL,
     .arguments = {.takes = TAKES_NAMES, .optional = true}, .summary = "Has no outcome."},
    {"flatten", "flatten [at PLACE]", primitive_flatten, .span = SPAN_FORMULAS,
     .summary = "Does every split that gives at most one subgoal."},
    {"generated", "generated", primitive_generated, .span = SPAN_GOAL,
     .summary = "Fails unless the goal is an obligation."},
    {"have", "have PREDICATE", primitive_have, .span = SPAN_GOAL,
     .arguments = {.takes = TAKES_TERMS},
     .summary = "Leaves a subgoal that claims the predicate, and one that assumes it."},
    {"hints", "hints", primitive_hints, .span = SPAN_GOAL,
     .summary = "Assumes the library's hints that fit the goal as it is written."},
    {"in_b", "in_b", primitive_in_b, .span = SPAN_GOAL,
     .summary = "Fails unless the goal is an obligation of a B machine."},
    {"induction", "induction [[backwards | strong] TERM [with VARIABLE, …]]", primitive_induction,
     .span = SPAN_GOAL, .modifiers = MODIFIER_BACKWARDS | MODIFIER_STRONG,
     .arguments = {.takes = TAKES_TERMS, .optional = true},
     .with = {.takes = TAKES_TERMS, .many = true},
     .summary = "Induction on a number, a sequence, a finite set or a free type."},
    {"instantiate", "instantiate TERM, … [at PLACE]", primitive_witness, .span = SPAN_FORMULA,
     .arguments = {.takes = TAKES_TERMS, .many = true}, .fits = fits_instantiate,
     .misfit = "'instantiate' needs a ∀ assumption with a variable for each term",
     .summary = "Adds an instance of a ∀ assumption."},
    {"intro", "intro [NAME, …] [at PLACE]", primitive_intro, .span = SPAN_FORMULA,
     .arguments = {.takes = TAKES_NAMES, .optional = true, .many = true}, .fits = fits_intro,
     .misfit = "'intro' needs a ∀ conclusion or an ∃ assumption, with a variable for each name",
     .summary = "Replaces a ∀ conclusion or an ∃ assumption by its body."},
    {"list", "list", primitive_list, .span = SPAN_GOAL,
     .summary = "Replaces small comprehensions of integers by their members."},
    {"numeric", "numeric", primitive_numeric, .span = SPAN_GOAL,
     .summary = "Fails unless the goal is about nonlinear numbers, or tables of numbers."},
    {"onepoint", "onepoint [at PLACE]", primitive_onepoint, .span = SPAN_PARTS,
     .summary = "Removes bound variables that an equation fixes."},
    {"recall", "recall", primitive_recall, .span = SPAN_GOAL,
     .summary = "Assumes the instances of earlier theorems that bear on the goal."},
    {"refute", "refute [with FINDER, …]", primitive_refute, .span = SPAN_GOAL,
     .with = {.takes = TAKES_NAMES, .many = true},
     .summary = "Looks for a counterexample to the whole conjecture, starting from the subgoal."},
    {"regions", "regions", primitive_regions, .span = SPAN_GOAL,
     .summary = "Assumes that sizes of sets are sums over the regions of a Venn diagram."},
    {"repeated", "repeated", primitive_repeated, .span = SPAN_GOAL,
     .summary = "Fails unless the search is run again, as it had presumed earlier theorems."},
    {"rewrite", "rewrite [backwards] FACT [with TERM, …] [at PLACE]", primitive_rewrite,
     .span = SPAN_PART, .modifiers = MODIFIER_BACKWARDS, .arguments = {.takes = TAKES_FACTS},
     .with = {.takes = TAKES_VALUES, .many = true},
     .summary = "Replaces one instance of a side of an equation by the other side."},
    {"schematic", "schematic", primitive_schematic, .span = SPAN_GOAL,
     .summary = "Fails unless the conjecture speaks of a schema."},
    {"simplify", "simplify [pointwise] [with FACT, …] [at PLACE]", primitive_simplify,
     .span = SPAN_PARTS, .modifiers = MODIFIER_POINTWISE,
     .with = {.takes = TAKES_FACTS, .many = true},
     .summary = "Rewrites by the library's laws, the other assumptions and the facts."},
    {"skip", "skip", primitive_skip, .span = SPAN_GOAL, .summary = "Leaves the goal as it is."},
    {"specify", "specify TERM", primitive_specify, .span = SPAN_GOAL,
     .arguments = {.takes = TAKES_TERMS},
     .summary = "Assumes what the logic specifies of a partial or arithmetical term."},
    {"split", "split [at PLACE]", primitive_split, .span = SPAN_FORMULA, .fits = fits_split,
     .misfit = "'split' needs a formula made with ¬, ∧, ∨, ⇒ or ⇔",
     .summary = "Takes apart the outermost ¬, ∧, ∨, ⇒ or ⇔ of a formula."},
    {"stock", "stock", primitive_stock, .span = SPAN_GOAL,
     .summary = "Tries infinite sets and functions as the witness of an ∃ conclusion."},
    {"substitute", "substitute [at PLACE]", primitive_substitute, .span = SPAN_FORMULA,
     .fits = fits_substitute,
     .misfit = "'substitute' needs an assumption x = t, where the variable x is not in t",
     .summary = "Uses an assumption x = t to replace the variable x throughout."},
    {"unfold", "unfold NAME, … [at PLACE], or unfold at PLACE", primitive_unfold,
     .span = SPAN_PARTS, .arguments = {.takes = TAKES_DEFINITIONS, .optional = true, .many = true},
     .needs_object = true, .summary = "Replaces names by their definitions."},
    {"use", "use FACT [with TERM, …]", primitive_use, .span = SPAN_GOAL,
     .arguments = {.takes = TAKES_FACTS}, .with = {.takes = TAKES_VALUES, .many = true},
     .summary = "Adds the fact as an assumption."},
    {"witness", "witness TERM, … [at PLACE]", primitive_witness, .span = SPAN_FORMULA,
     .arguments = {.takes = TAKES_TERMS, .many = true}, .fits = fits_witness,
     .misfit = "'witness' needs an ∃ conclusion with a variable for each term",
     .summary = "Replaces an ∃ conclusion by its body at these terms."},
    {0},
};

const Primitive *primitive_find(const char *name)
{
    for (const Primitive *primitive = primitives; primitive->name; primitive++) {
        if (strcmp(primitive->name, name) == 0) {
            return primitive;
        }
    }
    return NULL;
}

Arguments primitive_arguments(const Tactic *use, Takes takes)
{
    if (use->primitive->arguments.takes == takes) {
        return use->arguments;
    }
    return use->primitive->with.takes == takes ? use->with : (Arguments){0};
}

bool call_has(const Call *call, Modifier modifier)
{
    return call->tactic->modifiers & modifier;
}

bool call_refuse(Call *call, const char *reason, const Term *term)
{
    kernel_refuse(call->kernel, reason, term);
    return false;
}

bool call_leave(Call *call, Goal *subgoal)
{
    if (subgoal) {
        g_ptr_array_add(call->subgoals, subgoal);
    }
    return subgoal != NULL;
}

Walk call_walk(const Call *call, const Goal *goal, Conversion conversion)
{
    return (Walk){call->kernel, call->prover->budget, goal, conversion};
}

static bool run_on_next_formula(Call *call)
{
    const Primitive *primitive = call->tactic->primitive;
    Sequent formulas = call->target.formulas;
    Proof before = call->proof;
    Refusal refusal = {primitive->misfit, NULL};
    while (call->cursor < formulas.count) {
        call->literal = formulas.items[call->cursor++];
        if ((primitive->fits && !primitive->fits(call, call->literal)) ||
            !target_matches(&call->target, call->literal.formula, NULL)) {
            continue;
        }
        if (primitive->run(call)) {
            call->resumable = call->cursor < formulas.count;
            return true;
        }
        refusal = refusal.reason == primitive->misfit ? kernel_refusal(call->kernel) : refusal;
        call->proof = before;
        g_ptr_array_set_size(call->subgoals, 0);
    }
    return call_refuse(call, refusal.reason, refusal.term);
}

/* Assumes each fact that is just a predicate, and collects the goals that claim them. */
static void assume_predicates(Call *call, GPtrArray *claims)
{
    for (size_t i = 0; i < call->facts.count; i++) {
        Terms conditions = conditions_of(call->kernel, call->facts.items[i], call->goal);
        if (conditions.count > 0) {
            Goal *claim = NULL;
            call->goal = goal_cut(&call->proof, call->goal, conditions.items[0], &claim);
            g_ptr_array_add(claims, claim);
        }
    }
}

bool primitive_apply(Call *call, Goal *goal)
{
    const Primitive *primitive = call->tactic->primitive;
    call->prover = call->scope.prover;
    call->kernel = call->prover->kernel;
    if (primitive->span != SPAN_GOAL &&
        !target_read(&call->scope, &call->tactic->aim, &call->target)) {
        return false;
    }
    call->goal = goal_note(&call->proof, goal, call->tactic->label);
    g_autoptr(GPtrArray) claims = g_ptr_array_new();
    assume_predicates(call, claims);
    if (primitive->span == SPAN_FORMULA ? !run_on_next_formula(call) : !primitive->run(call)) {
        return false;
    }
    if (primitive->span == SPAN_PART ||
        (primitive->span == SPAN_PARTS && call->target.pattern_count > 0)) {
        call->cursor++;
        call->resumable = true;
    }
    g_ptr_array_extend(call->subgoals, claims, NULL, NULL);
    return true;
}
