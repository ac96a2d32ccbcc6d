#include "tactics/decompose.h"

#include "tactics/decompose/private.h"

enum { MOST_GUESSES_AT_ONCE = 48, LARGEST_SEARCHED_CLAIM = 1000, STEPS_BEFORE_DOUBT = 150000 };

const Theorem *claim_prove_assuming(const Context *outer, Terms added, const Term *claim)
{
    Context inner = context_enter(outer, added, claim);
    return context_leave(&inner, claim_prove(&inner, inner.claim));
}

static const Theorem *give_up(const Context *context, const Term *piece)
{
    kernel_refuse(context->prover->kernel, "'decompose' found no proof of a piece", piece);
    return NULL;
}

static const Theorem *prove_in_doubt(const Context *context, const Term *claim)
{
    uint64_t steps = context->prover->budget->steps;
    Doubt doubt = {.context = context,
                   .steps_left = steps - MIN(steps, STEPS_BEFORE_DOUBT),
                   .is_resolved = context->patience < PATIENCE_THOROUGH};
    Context doubting = *context;
    doubting.doubt = &doubt;
    const Theorem *theorem = claim_prove(&doubting, claim);
    if (!theorem) {
        doubt_resolve(&doubt);
    }
    return doubt.contradiction ? context_recall(&doubting, claim) : theorem;
}

/* Whether connectives lead from `claim` to a claim that there are witnesses. */
static bool hides_existential(const Term *claim)
{
    if (claim->kind == TERM_IMPLIES) {
        return hides_existential(claim->operands[1]);
    }
    if (claim->kind == TERM_OR && claim->size <= LARGEST_SEARCHED_CLAIM) {
        return hides_existential(claim->operands[0]) || hides_existential(claim->operands[1]);
    }
    return claim->kind == TERM_EXISTS;
}

/* By the witnesses of one of its cases, with little patience for each. */
static const Theorem *prove_some_case(const Context *context, const Term *claim)
{
    Context hasty = *context;
    hasty.patience = MIN(context->patience, PATIENCE_BRIEF);
    if (claim->kind != TERM_OR) {
        return hides_existential(claim) ? claim_prove(&hasty, claim) : NULL;
    }
    const Theorem *theorem = prove_some_case(context, claim->operands[0]);
    theorem = theorem ? theorem : prove_some_case(context, claim->operands[1]);
    return theorem ? rule_connective(context->prover->kernel, consequent(claim), THEOREMS(theorem))
                   : NULL;
}

static const Theorem *accept(const Context *context, Offer offer)
{
    const Theorem *met = offer.theorem ? claim_prove(context, offer.need) : NULL;
    return met ? rule_cut(context->prover->kernel, offer.need, met, offer.theorem) : NULL;
}

static const Theorem *prove_both_ways(const Context *context, const Term *claim)
{
    const Term *const *sides = claim->operands;
    const Theorem *forth = claim_prove_assuming(context, TERMS(sides[0]), sides[1]);
    const Theorem *back = forth ? claim_prove_assuming(context, TERMS(sides[1]), sides[0]) : NULL;
    return back ? rule_connective(context->prover->kernel, consequent(claim), THEOREMS(forth, back))
                : NULL;
}

static const Theorem *prove_new_piece(const Context *context, const Term *claim)
{
    Offer plainer = offer_by_settling(context, claim);
    if (plainer.theorem) {
        return accept(context, plainer);
    }
    const Theorem *theorem = accept(context, offer_by_totality(context, claim));
    theorem = theorem ? theorem : accept(context, offer_by_update(context, claim));
    theorem = theorem ? theorem : accept(context, offer_by_bounds(context, claim));
    theorem = theorem ? theorem : structure_prove(context, claim);
    theorem = theorem ? theorem : congruence_prove(context, claim);
    if (!theorem && is_left_to_congruence(context, claim)) {
        return NULL;
    }
    const Term *point = theorem ? NULL : open_point(context, claim);
    if (point) {
        return choice_prove_either_way(context, point, claim);
    }
    theorem =
        theorem ? theorem : piece_prove(context, claim, MIN(context->patience, PATIENCE_BRIEF));
    if (!theorem && claim->kind == TERM_FORALL) {
        return claim_prove(context, claim);
    }
    if (!theorem && claim->kind == TERM_IFF && !context->is_comparing) {
        return prove_both_ways(context, claim);
    }
    if (!theorem && hides_existential(claim)) {
        theorem = prove_some_case(context, claim);
    }
    if (!theorem && context->patience == PATIENCE_THOROUGH) {
        theorem = piece_prove(context, claim, PATIENCE_THOROUGH);
    }
    return theorem ? theorem : give_up(context, claim);
}

static const Theorem *prove_piece(const Context *context, const Term *claim)
{
    const Theorem *known = context_recall(context, claim);
    return known ? known : context_remember(context, claim, prove_new_piece(context, claim));
}

static const Theorem *prove_conjuncts(const Context *context, const Term *claim)
{
    if (claim->kind != TERM_AND) {
        return prove_piece(context, claim);
    }
    const Theorem *left = prove_conjuncts(context, claim->operands[0]);
    const Theorem *right = left ? prove_conjuncts(context, claim->operands[1]) : NULL;
    return right
               ? rule_connective(context->prover->kernel, consequent(claim), THEOREMS(left, right))
               : NULL;
}

/* By the best guess, else by one of several, else by what instances `auto` finds itself. */
static const Theorem *prove_by_guesses(const Context *context, const Term *claim)
{
    Kernel *kernel = context->prover->kernel;
    const size_t widths[] = {1, MOST_GUESSES_AT_ONCE};
    Offer offers[G_N_ELEMENTS(widths)];
    Context trying = *context;
    for (Patience patience = PATIENCE_BRIEF; patience <= context->patience; patience++) {
        trying.patience = patience;
        for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
            if (patience == PATIENCE_BRIEF) {
                offers[i] = guess_witnesses(context, claim, widths[i]);
            }
            bool is_new = offers[i].theorem && (i == 0 || offers[i].need != offers[0].need);
            const Theorem *met = is_new ? prove_conjuncts(&trying, offers[i].need) : NULL;
            if (met) {
                return rule_cut(kernel, offers[i].need, met, offers[i].theorem);
            }
        }
        const Theorem *theorem = piece_prove(context, claim, patience);
        if (theorem) {
            return theorem;
        }
    }
    return give_up(context, claim);
}

static const Theorem *prove_needs(Needs *needs);

/* The fields of a witness fall into smaller groups, in which `auto` can find instances. */
static const Theorem *prove_by_fields(const Context *context, const Term *claim)
{
    g_auto(Needs) needs = needs_of(context, claim);
    return needs_spell_out(&needs) ? prove_needs(&needs) : NULL;
}

static const Theorem *prove_group(const Context *context, const Term *claim)
{
    Offer plainer = offer_by_settling(context, claim);
    if (plainer.theorem) {
        return accept(context, plainer);
    }
    const Theorem *theorem = choice_prove(context, claim);
    theorem = theorem ? theorem : prove_by_guesses(context, claim);
    return theorem || context->patience < PATIENCE_THOROUGH ? theorem
                                                            : prove_by_fields(context, claim);
}

static const Theorem *prove_needs(Needs *needs)
{
    const Context *context = needs->context;
    needs_choose(needs, (Terms){0}, (Terms){0});
    size_t closed = needs_separate(needs);
    const Theorem *theorem = needs->theorem;
    for (size_t i = 0; theorem && i < needs->formulas->len; i++) {
        const Term *need = needs->formulas->pdata[i];
        const Theorem *met = i < closed ? prove_piece(context, need) : prove_group(context, need);
        theorem = met ? rule_cut(context->prover->kernel, need, met, theorem) : NULL;
    }
    return theorem;
}

static const Theorem *prove_existential(const Context *context, const Term *claim)
{
    g_auto(Needs) needs = needs_of(context, claim);
    for (size_t i = 0; needs.theorem && i < needs.formulas->len; i++) {
        const Term *hypothesis = choice_counterpart(&needs, needs.formulas->pdata[i]);
        if (hypothesis) {
            return choice_prove_in_pairs(&needs, needs.formulas->pdata[i], hypothesis);
        }
    }
    return prove_needs(&needs);
}

const Theorem *claim_prove(const Context *context, const Term *claim)
{
    Kernel *kernel = context->prover->kernel;
    if (!claim || !budget_spend(context->prover->budget, 1)) {
        return give_up(context, claim);
    }
    const Theorem *theorem = context_recall(context, claim);
    if (theorem) {
        return theorem;
    }
    if (!context->doubt && claim->kind != TERM_IMPLIES && claim->kind != TERM_FORALL) {
        return prove_in_doubt(context, claim);
    }
    if (claim->kind == TERM_EXISTS) {
        return prove_existential(context, claim);
    }
    if (claim->kind == TERM_AND) {
        const Theorem *left = claim_prove(context, claim->operands[0]);
        const Theorem *right = left ? claim_prove(context, claim->operands[1]) : NULL;
        return right ? rule_connective(kernel, consequent(claim), THEOREMS(left, right)) : NULL;
    }
    Offer plainer = claim->kind == TERM_IMPLIES ? (Offer){0} : offer_by_settling(context, claim);
    if (plainer.theorem) {
        return accept(context, plainer);
    }
    if (is_folded(claim)) {
        const Term *body = theory_unfold(kernel, claim);
        theorem = claim_prove(context, body);
        return theorem ? rule_replace(kernel, theorem, consequent(body), rule_unfold(kernel, claim))
                       : NULL;
    }
    theorem = structure_prove_single_valued(context, claim);
    if (theorem) {
        return theorem;
    }
    Reduction reduction = reduction_of(kernel, consequent(claim));
    if (claim->kind == TERM_IMPLIES) {
        theorem = claim_prove_assuming(context, TERMS(claim->operands[0]), claim->operands[1]);
    } else if (claim->kind == TERM_FORALL) {
        theorem = claim_prove(context, reduction.parts[0].formula);
    } else {
        return prove_piece(context, claim);
    }
    return theorem ? context_remember(context, claim, reduction_undo(kernel, &reduction, theorem))
                   : NULL;
}

static const Theorem *prove_goal(Context outermost, Sequent goal)
{
    g_autoptr(GHashTable) proved = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) affected = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    Experience experience = {.proved = proved, .affected = affected, .pending = pending};
    outermost.experience = &experience;
    g_autoptr(GPtrArray) assumptions = g_ptr_array_new();
    const Term *claim = NULL;
    for (size_t i = 0; i < goal.count; i++) {
        if (goal.items[i].side == ANTECEDENT) {
            g_ptr_array_add(assumptions, (gpointer)goal.items[i].formula);
        } else if (!claim) {
            claim = goal.items[i].formula;
        }
    }
    return claim_prove_assuming(&outermost, terms_view(assumptions),
                                claim ? claim : term_truth(outermost.prover->kernel, false));
}

const Theorem *decompose_prove(Prover *prover, Sequent goal, Effort effort, Theorems lemmas)
{
    Context outermost = {
        .prover = prover, .effort = effort, .lemmas = lemmas, .patience = PATIENCE_THOROUGH};
    return prove_goal(outermost, goal);
}

const Theorem *decompose_briefly(Prover *prover, Sequent goal)
{
    Context outermost = {.prover = prover, .effort = EFFORT_ALONE, .patience = PATIENCE_BRIEF};
    return prove_goal(outermost, goal);
}
