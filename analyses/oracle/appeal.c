#include "analyses/oracle/appeal.h"

#include "analyses/ask_private.h"
#include "machine/terms.h"
#include "machine/variables.h"
#include "tactics/lists.h"

#include <string.h>

enum { BYTES_FOR_AN_APPEAL = 1 << 30, FUEL_FOR_A_WITNESS = 1000000 };

/* A run as terms. */
typedef struct {
    const Hearing *hearing;
    Slate *slate;
    Kernel *kernel;
    double seconds;        /* for each goal */
    GPtrArray *elements;   /* those that the run names, as TERM_ELEMENT */
    GPtrArray *stand_ins;  /* a variable for each */
    GPtrArray *hypotheses; /* about those, and about constants */
    GPtrArray *variables;  /* that have values */
    GPtrArray *values;
} Appeal;

static const Term *replace_all(Kernel *kernel, const Term *term, Terms parts, Terms replacements)
{
    for (size_t i = 0; i < parts.count; i++) {
        term = term_replace(kernel, term, parts.items[i], replacements.items[i]);
    }
    return term;
}

static const Term *with_stand_ins(const Appeal *appeal, const Term *term)
{
    return replace_all(appeal->kernel, term, terms_view(appeal->elements),
                       terms_view(appeal->stand_ins));
}

static const Term *state_value(const Appeal *appeal, Value value, const Type *type)
{
    return with_stand_ins(appeal, value_term(appeal->kernel, value, type));
}

/* Where the axioms speak of elements, the run's are those and stand for themselves. */
static void add_elements(Appeal *appeal, const Sort *sort)
{
    Kernel *kernel = appeal->kernel;
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    for (uint32_t number = 1; number <= sort_known(sort); number++) {
        const Term *element = value_term(kernel, value_small(number), sort->type);
        if (sort->pinned == 0) {
            g_autofree char *name = g_strdup_printf("%s%%%u", sort->type->name, number);
            g_ptr_array_add(appeal->elements, (void *)element);
            element = term_variable(kernel, name, sort->type);
            g_ptr_array_add(appeal->stand_ins, (void *)element);
        }
        for (guint i = 0; i < earlier->len; i++) {
            const Term *same = term_equation(kernel, earlier->pdata[i], element);
            g_ptr_array_add(appeal->hypotheses, (void *)term_unary(kernel, TERM_NOT, same));
        }
        g_ptr_array_add(earlier, (void *)element);
    }
}

static void add_input(Appeal *appeal, size_t number)
{
    const Slate *slate = appeal->slate;
    const Term *input = slate->inputs->pdata[number];
    const Term *description = slate_description(slate, number);
    const Term *stated =
        description ? with_stand_ins(appeal, description)
                    : state_value(appeal, evaluator_input(slate->evaluator, number), input->type);
    if (input->kind == TERM_VARIABLE) {
        g_ptr_array_add(appeal->variables, (void *)input);
        g_ptr_array_add(appeal->values, (void *)stated);
    } else {
        g_ptr_array_add(appeal->hypotheses, (void *)term_equation(appeal->kernel, input, stated));
    }
}

static bool is_too_large(Slate *slate)
{
    for (guint i = 0; i < slate->inputs->len; i++) {
        const Term *input = slate->inputs->pdata[i];
        slate_note_elements(slate, evaluator_input(slate->evaluator, i), input->type);
    }
    return slate_element_count(slate) > MAX_APPEAL_ELEMENTS;
}

static Appeal appeal_open(const Hearing *hearing, Slate *slate)
{
    Appeal appeal = {
        .hearing = hearing,
        .slate = slate,
        .kernel = kernel_child(slate->kernel, BYTES_FOR_AN_APPEAL),
        .seconds = hearing->seconds,
        .elements = g_ptr_array_new(),
        .stand_ins = g_ptr_array_new(),
        .hypotheses = g_ptr_array_new(),
        .variables = g_ptr_array_new(),
        .values = g_ptr_array_new(),
    };
    for (guint i = 0; i < slate->sorts->len; i++) {
        add_elements(&appeal, &g_array_index(slate->sorts, Sort, i));
    }
    for (guint i = 0; i < slate->inputs->len; i++) {
        if (slate_knows(slate, i)) {
            add_input(&appeal, i);
        }
    }
    return appeal;
}

static void appeal_close(Appeal *appeal)
{
    g_ptr_array_unref(appeal->elements);
    g_ptr_array_unref(appeal->stand_ins);
    g_ptr_array_unref(appeal->hypotheses);
    g_ptr_array_unref(appeal->variables);
    g_ptr_array_unref(appeal->values);
    kernel_free(appeal->kernel);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Appeal, appeal_close)

/* ∀ stand-ins, `universal` • hypotheses ⇒ formula, at the run's values. NULL if it is too large. */
static const Conjecture *state_goal(const Appeal *appeal, Terms universal, const Term *formula)
{
    Kernel *kernel = appeal->kernel;
    formula = term_bind(kernel, TERM_FORALL, universal, formula);
    formula =
        machine_rename(kernel, formula, terms_view(appeal->variables), terms_view(appeal->values));
    formula = term_open(kernel, formula, universal);
    if (appeal->hypotheses->len > 0) {
        const Term *assumed = term_join(kernel, TERM_AND, terms_view(appeal->hypotheses));
        formula = term_binary(kernel, TERM_IMPLIES, assumed, formula);
    }
    Conjecture goal = {
        .name = "run",
        .place = appeal->hearing->operation->place,
        .variables = variables_union(kernel, terms_view(appeal->stand_ins), universal),
    };
    goal.formula = term_bind(kernel, TERM_FORALL, goal.variables, formula);
    return goal.formula ? kernel_copy(kernel, &goal, 1, sizeof goal) : NULL;
}

static const Verdict *decide_goal(const Appeal *appeal, const Conjecture *goal)
{
    if (!goal) {
        return NULL;
    }
    Budget budget = budget_for_seconds(appeal->seconds);
    Prover prover = prover_for(&appeal->hearing->prover, goal, &budget);
    prover.kernel = appeal->kernel;
    return ask_tactic(&prover, appeal->hearing->tactic);
}

static const Verdict *decide(const Appeal *appeal, Terms universal, const Term *formula)
{
    return decide_goal(appeal, state_goal(appeal, universal, formula));
}

static bool is(const Verdict *verdict, VerdictKind kind)
{
    return verdict && verdict->kind == kind;
}

/* What a counterexample has for the hidden variables, with stand-ins for the elements that it gave
 * to those. It is empty if there are others, which may not exist. */
static Terms witness_of(const Appeal *appeal, const Verdict *refutation, size_t count)
{
    size_t named = appeal->stand_ins->len;
    if (refutation->witness.count != named + count) {
        return (Terms){0};
    }
    const Term **values = kernel_allocate(appeal->kernel, count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[i] =
            replace_all(appeal->kernel, refutation->witness.items[named + i],
                        (Terms){refutation->witness.items, named}, terms_view(appeal->stand_ins));
        if (!values[i] || theory_reach(appeal->kernel, TERMS(values[i])).elements) {
            return (Terms){0};
        }
    }
    return (Terms){values, count};
}

/* The slate's evaluator would keep code for terms that are about to be freed. */
static Value witness_value(const Appeal *appeal, Terms witness)
{
    Evaluator *passing = evaluator_new(appeal->kernel, (Terms){0});
    evaluator_set_fuel(passing, FUEL_FOR_A_WITNESS);
    for (guint i = 0; i < appeal->stand_ins->len; i++) {
        const Term *number = ((const Term *)appeal->elements->pdata[i])->operands[0];
        size_t input = evaluator_add_input(passing, appeal->stand_ins->pdata[i]);
        evaluator_set_input(passing, input, value_small(mpz_get_si(mpq_numref(number->number))));
    }
    g_autofree Value *parts = g_new(Value, witness.count);
    for (size_t i = 0; i < witness.count; i++) {
        parts[i] = evaluator_run(passing, evaluator_compile(passing, witness.items[i]));
    }
    Value tuple = value_copy(appeal->slate->evaluator, value_tuple(passing, parts, witness.count));
    evaluator_free(passing);
    return tuple;
}

/* A counterexample to "no values fit" is found in one model, so it is proved to fit in all. */
static const Verdict *prove_by_witness(const Appeal *appeal, Question question,
                                       const Verdict *refutation, Value *example)
{
    Terms witness = witness_of(appeal, refutation, question.hidden.count);
    if (witness.count == 0) {
        return NULL;
    }
    const Term *instance = machine_rename(appeal->kernel, question.body, question.hidden, witness);
    const Verdict *verdict = decide(appeal, (Terms){0}, instance);
    if (!is(verdict, VERDICT_PROVED)) {
        return NULL;
    }
    *example = witness_value(appeal, witness);
    return verdict;
}

/* The verdict is for one model. The evaluator's word, which is for all, rules out that it is only
 * some values of the constants that lead to an unspecified value. */
static bool shows_undefined(const Verdict *verdict, Truth guess)
{
    return is(verdict, VERDICT_UNDEFINED) &&
           (guess == TRUTH_UNSPECIFIED ||
            model_fixings(verdict->falsifying.model)->constants.count == 0);
}

/* The verdicts so far on a question and on its denial, each NULL until there is one. */
typedef struct {
    Question question;
    Truth guess;
    const Verdict *claim;
    const Verdict *denial;
    Value example;
} Dispute;

static Reply reply_of(const Dispute *dispute)
{
    if (is(dispute->claim, VERDICT_PROVED) || is(dispute->denial, VERDICT_PROVED)) {
        return is(dispute->claim, VERDICT_PROVED) ? REPLY_YES : REPLY_NO;
    }
    if (shows_undefined(dispute->claim, dispute->guess)) {
        return REPLY_UNDEFINED;
    }
    bool both = is(dispute->claim, VERDICT_REFUTED) && is(dispute->denial, VERDICT_REFUTED);
    return both ? REPLY_LOOSE : REPLY_NONE;
}

static void argue_against(const Appeal *appeal, Dispute *dispute)
{
    if (!dispute->denial && reply_of(dispute) == REPLY_NONE) {
        const Term *denied = term_unary(appeal->kernel, TERM_NOT, dispute->question.body);
        dispute->denial = decide(appeal, dispute->question.hidden, denied);
    }
}

static void argue_for(const Appeal *appeal, Dispute *dispute)
{
    if (!dispute->claim && is(dispute->denial, VERDICT_REFUTED)) {
        dispute->claim =
            prove_by_witness(appeal, dispute->question, dispute->denial, &dispute->example);
    }
    if (!dispute->claim && reply_of(dispute) == REPLY_NONE) {
        dispute->claim =
            decide(appeal, (Terms){0}, question_formula(appeal->kernel, dispute->question));
    }
}

/* Where something is hidden the denial goes first, because its counterexample is an example. */
static void argue(Appeal *appeal, Dispute *dispute, double share)
{
    appeal->seconds = appeal->hearing->seconds * share;
    if (dispute->question.hidden.count > 0 || dispute->guess < TRUTH_UNSPECIFIED) {
        argue_against(appeal, dispute);
        argue_for(appeal, dispute);
    } else {
        argue_for(appeal, dispute);
        argue_against(appeal, dispute);
    }
}

static const Term *value_in(const Fixings *fixings, const Term *constant)
{
    size_t place = terms_find(fixings->constants, constant);
    return place < fixings->constants.count ? fixings->values.items[place] : NULL;
}

static const Term *size_in(const Fixings *fixings, const Type *type)
{
    size_t place = types_find(fixings->types, type);
    return place < fixings->types.count ? fixings->sizes.items[place] : NULL;
}

static bool is_given(const Slate *slate, const Term *constant)
{
    guint input = 0;
    return g_ptr_array_find(slate->inputs, constant, &input) && slate_knows(slate, input);
}

/* Names what differs between a model in which the answer is yes and one in which it is no. */
static const char *describe_looseness(const Appeal *appeal, const Dispute *dispute)
{
    const Fixings *yes = model_fixings(dispute->denial->falsifying.model);
    const Fixings *no = model_fixings(dispute->claim->falsifying.model);
    g_autoptr(GString) text = g_string_new(NULL);
    const char *remedy = "a column for it, or --let";
    Reach reach = theory_reach(appeal->kernel, TERMS(dispute->question.body));
    for (size_t i = 0; i < yes->constants.count; i++) {
        const Term *constant = yes->constants.items[i];
        if (reach_includes(reach, constant) && !is_given(appeal->slate, constant) &&
            yes->values.items[i] != value_in(no, constant)) {
            g_string_append_printf(text, " or on the constant %s", constant->symbol->name);
        }
    }
    size_t of_constants = text->len;
    for (size_t i = 0; i < yes->types.count; i++) {
        if (yes->sizes.items[i] != size_in(no, yes->types.items[i])) {
            g_string_append_printf(text, " or on the size of %s", yes->types.items[i]->name);
            remedy =
                of_constants > 0 ? "a column for each, or --let and --set-size" : REMEDY_FOR_A_SIZE;
        }
    }
    g_autofree char *phrase =
        g_strdup_printf("it depends%s; give %s",
                        text->len > 0 ? text->str + strlen(" or") : " on a loose constant", remedy);
    return g_intern_string(phrase);
}

static const char *trusted_solver(const Verdict *verdict)
{
    return verdict && verdict->trusts.count > 0 ? g_intern_string(verdict->trusts.items[0]) : NULL;
}

Response appeal_ask(const Hearing *hearing, Slate *slate, Question question, Truth guess)
{
    if (is_too_large(slate)) {
        return (Response){REPLY_TOO_LARGE, .example = UNKNOWN};
    }
    g_auto(Appeal) appeal = appeal_open(hearing, slate);
    Dispute dispute = {question, guess, .example = UNKNOWN};
    argue(&appeal, &dispute, SHARE_FOR_A_GLANCE);
    argue(&appeal, &dispute, SHARE_FOR_A_SEARCH);
    Response response = {reply_of(&dispute), .example = dispute.example};
    if (response.reply == REPLY_YES || response.reply == REPLY_NO) {
        const Verdict *proof = response.reply == REPLY_YES ? dispute.claim : dispute.denial;
        response.trusts = trusted_solver(proof);
    } else if (response.reply == REPLY_LOOSE) {
        response.looseness = describe_looseness(&appeal, &dispute);
    }
    return response;
}

Reply appeal_for_model(const Hearing *hearing, Slate *slate, const Term *axioms, double share)
{
    if (is_too_large(slate)) {
        return REPLY_TOO_LARGE;
    }
    g_auto(Appeal) appeal = appeal_open(hearing, slate);
    appeal.seconds *= share;
    const Verdict *denial =
        decide(&appeal, (Terms){0}, term_unary(appeal.kernel, TERM_NOT, axioms));
    return !denial ? REPLY_NONE : denial->kind == VERDICT_PROVED ? REPLY_NO : REPLY_YES;
}

static const Term *affirm(const Appeal *appeal, Question question, Value example)
{
    if (value_is_stuck(example)) {
        return question_formula(appeal->kernel, question);
    }
    g_autofree const Term **values = g_new(const Term *, question.hidden.count + 1);
    for (size_t i = 0; i < question.hidden.count; i++) {
        values[i] = state_value(appeal, value_item(example, i), question.hidden.items[i]->type);
    }
    return machine_rename(appeal->kernel, question.body, question.hidden,
                          (Terms){values, question.hidden.count});
}

Certificate appeal_certify(const Hearing *hearing, Slate *slate, Question affirmed, Value example,
                           Question denied)
{
    for (size_t i = 0; i < value_count(example); i++) {
        slate_note_elements(slate, value_item(example, i), affirmed.hidden.items[i]->type);
    }
    if (is_too_large(slate)) {
        return (Certificate){0};
    }
    g_auto(Appeal) appeal = appeal_open(hearing, slate);
    Kernel *kernel = appeal.kernel;
    const Term *parts[2];
    size_t count = 0;
    if (affirmed.body) {
        parts[count++] = affirm(&appeal, affirmed, example);
    }
    if (denied.body) {
        parts[count++] = term_unary(kernel, TERM_NOT, question_formula(kernel, denied));
    }
    const Conjecture *claim =
        state_goal(&appeal, (Terms){0}, term_join(kernel, TERM_AND, (Terms){parts, count}));
    const Verdict *verdict = decide_goal(&appeal, claim);
    return (Certificate){g_steal_pointer(&appeal.kernel), claim, verdict, trusted_solver(verdict)};
}
