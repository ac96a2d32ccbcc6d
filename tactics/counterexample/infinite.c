#include "tactics/counterexample/infinite.h"

#include "tactics/counterexample/confirm.h"
#include "tactics/counterexample/settle.h"
#include "tactics/counterexample/stock.h"
#include "tactics/counterexample/values.h"

enum { MAX_UNKNOWNS = 6 };

typedef struct {
    const Question *question;
    Budget *budget;
    Terms sizes;
    const Model *model; /* fixes the given sets alone */

    /* The question's constants come before its variables, which may be declared in them. */
    size_t order[MAX_UNKNOWNS];
    const Term *values[MAX_UNKNOWNS]; /* by place in the question */

    GHashTable *proved; /* from a closed constraint to whether it was */
    const Verdict *verdict;
} Quest;

/* `term` with their values for the first `count` unknowns. */
static const Term *filled(const Quest *quest, const Term *term, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t place = quest->order[i];
        term = term_replace(quest->question->kernel, term, quest->question->unknowns.items[place],
                            quest->values[place]);
    }
    return term;
}

static bool mentions(Kernel *kernel, const Term *term, const Term *unknown)
{
    if (unknown->kind == TERM_VARIABLE) {
        return term_occurs(unknown, term);
    }
    Reach reach = theory_reach(kernel, TERMS(term));
    for (size_t i = 0; i < reach.symbol_count; i++) {
        if (reach.symbols[i] == unknown->symbol) {
            return true;
        }
    }
    return false;
}

/* How many unknowns need values before `term` has one. */
static size_t unknowns_needed(const Quest *quest, const Term *term)
{
    Terms unknowns = quest->question->unknowns;
    size_t count = unknowns.count;
    while (count > 0 &&
           !mentions(quest->question->kernel, term, unknowns.items[quest->order[count - 1]])) {
        count--;
    }
    return count;
}

static bool is_proved(Quest *quest, const Term *constraint)
{
    gpointer known;
    if (!constraint || g_hash_table_lookup_extended(quest->proved, constraint, NULL, &known)) {
        return constraint && known;
    }
    Trial trial = {.question = quest->question,
                   .model = quest->model,
                   .facts = quest->question->constants.assumed,
                   .budget = quest->budget,
                   .uses_stock = true};
    bool proved = settle_literal(&trial, consequent(constraint)) != NULL;
    g_hash_table_insert(quest->proved, (gpointer)constraint, GINT_TO_POINTER(proved));
    return proved;
}

/* Checks the constraints that the latest of `count` values has closed. */
static bool meets_constraints(Quest *quest, size_t count)
{
    Terms constraints = quest->question->constraints;
    for (size_t i = 0; i < constraints.count; i++) {
        if (unknowns_needed(quest, constraints.items[i]) == count &&
            !is_proved(quest, filled(quest, constraints.items[i], count))) {
            return false;
        }
    }
    return true;
}

/* The set that `formula` declares `unknown` to be in, or NULL. */
static const Term *declared_in(const Term *formula, const Term *unknown)
{
    if (formula->kind == TERM_AND) {
        const Term *set = declared_in(formula->operands[0], unknown);
        return set ? set : declared_in(formula->operands[1], unknown);
    }
    return formula->kind == TERM_MEMBER && formula->operands[0] == unknown ? formula->operands[1]
                                                                           : NULL;
}

static void add_options(const Quest *quest, size_t count, GPtrArray *options)
{
    const Question *question = quest->question;
    Kernel *kernel = question->kernel;
    const Term *unknown = question->unknowns.items[quest->order[count]];
    const Term *space = NULL;
    for (size_t i = 0; i < question->constraints.count && !space; i++) {
        space = declared_in(question->constraints.items[i], unknown);
    }
    space = space && unknowns_needed(quest, space) <= count ? filled(quest, space, count) : NULL;
    stock_add(kernel, model_fixings(quest->model), unknown->type, space, options);
    values_add_guesses(kernel, unknown->type, space ? space : term_truth(kernel, true), options);
}

static Assignment assignment_of(const Quest *quest)
{
    size_t count = quest->question->unknowns.count;
    return (Assignment){
        quest->sizes,
        {kernel_copy(quest->question->kernel, quest->values, count, sizeof *quest->values), count}};
}

static void confirm(Quest *quest)
{
    /* Success ends the goal's work, so this may take from the whole goal's budget. */
    Budget *whole = budget_whole(quest->budget);
    Budget share = budget_part(whole, whole->steps / 4);
    Trial trial = trial_new(quest->question, assignment_of(quest), (Terms){0}, &share);
    trial.uses_stock = true;
    quest->verdict = confirm_trial(&trial);
}

/* Goes on from the first `count` values, until there is a verdict. */
static void extend(Quest *quest, size_t count)
{
    if (budget_is_spent(quest->budget) || !meets_constraints(quest, count)) {
        return;
    }
    if (count == quest->question->unknowns.count) {
        confirm(quest);
        return;
    }
    g_autoptr(GPtrArray) options = g_ptr_array_new();
    add_options(quest, count, options);
    for (guint i = 0; i < options->len && !quest->verdict; i++) {
        quest->values[quest->order[count]] = options->pdata[i];
        extend(quest, count + 1);
    }
}

static bool is_worth_trying(const Quest *quest)
{
    Terms unknowns = quest->question->unknowns;
    bool stocked = quest->sizes.count > 0 || unknowns.count == 0;
    for (size_t i = 0; i < unknowns.count; i++) {
        stocked |= stock_has(model_fixings(quest->model), unknowns.items[i]->type);
    }
    return stocked;
}

const Verdict *infinite_refutation(const Question *question, Budget *budget, Assignment *assignment)
{
    Kernel *kernel = question->kernel;
    Types types = question->constants.types;
    if (question->unknowns.count > MAX_UNKNOWNS) {
        return NULL;
    }

    g_autoptr(GHashTable) proved = g_hash_table_new(NULL, NULL);
    Quest quest = {.question = question,
                   .budget = budget,
                   .sizes = question_sizes(question, 0),
                   .proved = proved};
    quest.model = model_new(kernel, (Fixings){.types = types, .sizes = quest.sizes});
    for (size_t i = 0; i < question->unknowns.count; i++) {
        quest.order[i] = (question->variable_count + i) % question->unknowns.count;
    }
    if (quest.model && is_worth_trying(&quest)) {
        extend(&quest, 0);
    }
    *assignment = assignment_of(&quest);
    return quest.verdict;
}
