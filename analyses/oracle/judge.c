/* From the questions about a run to its outcome, its cause and its certificate. */
#include "analyses/oracle.h"

#include "analyses/oracle/appeal.h"
#include "analyses/oracle/blame.h"
#include "analyses/oracle/premises.h"
#include "analyses/oracle/view.h"
#include "machine/terms.h"

enum { BYTES_FOR_A_JUDGE = 1 << 30 };

struct Judge {
    Hearing hearing;
    Questions questions;
    Slate slate;
    Views *views;
    Suspects *invariant;
    Suspects *precondition;
    Suspects *effect;
    Premises *premises;

    /* Of the latest run. */
    GArray *prediction; /* of Observation */
    const char *trusts;
    Certificate certificate;
};

/* What is known of one question about the run. */
typedef struct {
    const Test *test;
    bool evaluated;
    bool settled;
    Truth guess;
    Response response;
} Issue;

typedef struct {
    Judge *judge;
    const Value *values;
    const Term *const *descriptions;
    const View *view;
    Issue invariant;
    Issue precondition;
    Issue effect;
    bool breaks_invariant;
    Ruling ruling;
} Run;

const char *run_outcome_name(RunOutcome outcome)
{
    static const char *const names[RUN_OUTCOME_COUNT] = {
        [RUN_PASS] = "pass",
        [RUN_FAIL] = "fail",
        [RUN_OUTSIDE] = "outside",
        [RUN_UNDEFINED] = "undefined",
        [RUN_UNKNOWN] = "unknown",
        [RUN_PREDICTED] = "predicted",
        [RUN_IMPOSSIBLE] = "impossible",
    };
    return names[outcome];
}

/* Making a judge. */

static Suspects *take_apart(Judge *judge, Conjunct whole)
{
    return suspects_new(&judge->slate, &judge->hearing, whole, judge->questions.before);
}

Judge *judge_new(const Hearing *hearing)
{
    Kernel *kernel = kernel_child(hearing->prover.kernel, BYTES_FOR_A_JUDGE);
    Judge *judge = g_new(Judge, 1);
    *judge = (Judge){
        .hearing = *hearing,
        .questions = questions_of(kernel, hearing->operation, hearing->retrieve),
        .prediction = g_array_new(FALSE, FALSE, sizeof(Observation)),
    };
    const Questions *questions = &judge->questions;
    judge->hearing.columns = terms_copy(kernel, hearing->columns);
    judge->slate = slate_open(kernel, &judge->hearing, questions);
    judge->views = views_new(&judge->slate, questions);
    judge->invariant = take_apart(judge, conjunct_generated(questions->invariant));
    judge->precondition = take_apart(judge, conjunct_generated(questions->precondition.body));
    judge->effect = take_apart(judge, conjunct_generated(questions->effect));
    judge->premises = premises_new(&judge->hearing, &judge->slate);
    return judge;
}

void judge_free(Judge *judge)
{
    judge_forget(judge);
    g_array_unref(judge->prediction);
    premises_free(judge->premises);
    suspects_free(judge->invariant);
    suspects_free(judge->precondition);
    suspects_free(judge->effect);
    views_free(judge->views);
    slate_close(&judge->slate);
    kernel_free(judge->slate.kernel);
    g_free(judge);
}

Evaluator *judge_evaluator(const Judge *judge)
{
    return judge->slate.evaluator;
}

Kernel *judge_kernel(const Judge *judge)
{
    return judge->certificate.store ? judge->certificate.store : judge->slate.kernel;
}

/* Questions, each asked at most once. */

static Issue issue_of(const Test *test)
{
    return (Issue){test, .response = {REPLY_NONE, .example = UNKNOWN}};
}

/* Asks the evaluator alone. */
static Reply glance(Judge *judge, Issue *issue)
{
    if (!issue->evaluated) {
        issue->evaluated = true;
        issue->guess = slate_test(&judge->slate, issue->test->truth);
        issue->settled = issue->guess == TRUTH_TRUE || issue->guess == TRUTH_FALSE;
        if (issue->settled) {
            issue->response.reply = issue->guess == TRUTH_TRUE ? REPLY_YES : REPLY_NO;
        }
    }
    return issue->response.reply;
}

/* The prover may fail to show both answers, or not be asked, where the cause is plain. */
static void suspect_size(Judge *judge, Issue *issue)
{
    const Sort *sort = slate_deciding_sort(&judge->slate, issue->test->truth);
    if (sort) {
        g_autofree char *phrase = g_strdup_printf(
            "it may depend on the size of %s; give " REMEDY_FOR_A_SIZE, sort->type->name);
        issue->response.reply = REPLY_LOOSE;
        issue->response.looseness = g_intern_string(phrase);
    }
}

static Reply settle(Judge *judge, Issue *issue)
{
    glance(judge, issue);
    if (!issue->settled) {
        issue->settled = true;
        issue->response =
            appeal_ask(&judge->hearing, &judge->slate, issue->test->question, issue->guess);
        judge->trusts = judge->trusts ? judge->trusts : issue->response.trusts;
        if (issue->response.reply == REPLY_NONE || issue->response.reply == REPLY_TOO_LARGE) {
            suspect_size(judge, issue);
        }
    }
    return issue->response.reply;
}

/* Values of the hidden variables of a question whose answer is yes, or stuck. */
static Value example_of(Judge *judge, Issue *issue)
{
    if (issue->guess == TRUTH_TRUE && issue->test->example &&
        value_is_stuck(issue->response.example)) {
        issue->response.example = slate_run(&judge->slate, issue->test->example);
    }
    return issue->response.example;
}

/* The outcome. */

static RunOutcome because(Run *run, RunOutcome outcome, const char *reason)
{
    run->ruling.reason = reason;
    return outcome;
}

/* For a reply that is neither yes nor no. `doubt` says what is left open. */
static RunOutcome undecided(Run *run, Response response, const char *doubt)
{
    switch (response.reply) {
    case REPLY_UNDEFINED:
        return because(run, RUN_UNDEFINED, "it depends on a value that is left unspecified");
    case REPLY_LOOSE:
        return because(run, RUN_UNKNOWN, response.looseness);
    case REPLY_TOO_LARGE:
        return because(run, RUN_UNKNOWN, "it needs a proof, and names more than 100 elements");
    default:
        return because(run, RUN_UNKNOWN, doubt);
    }
}

static RunOutcome break_invariant(Run *run)
{
    run->breaks_invariant = true;
    return because(run, RUN_FAIL,
                   run->judge->hearing.retrieve ? "the before-state stands for no abstract state"
                                                : "the before-state breaks the invariant");
}

/* For a run that is not shown to be inside the precondition. */
static RunOutcome judge_before(Run *run, const char *doubt)
{
    Reply invariant = settle(run->judge, &run->invariant);
    if (invariant == REPLY_NO) {
        return break_invariant(run);
    }
    if (invariant != REPLY_YES) {
        return undecided(run, run->invariant.response,
                         "it is not settled whether the invariant holds before");
    }
    Reply precondition = run->precondition.response.reply;
    return precondition == REPLY_NO ? RUN_OUTSIDE
                                    : undecided(run, run->precondition.response, doubt);
}

/* The prover is asked nothing until the evaluator has had its say on all that might spare it. */
static RunOutcome judge_results(Run *run)
{
    Judge *judge = run->judge;
    if (glance(judge, &run->effect) == REPLY_YES) {
        return RUN_PASS;
    }
    if (glance(judge, &run->precondition) == REPLY_NO ||
        (run->precondition.response.reply != REPLY_YES &&
         glance(judge, &run->invariant) == REPLY_NO)) {
        return judge_before(run, NULL);
    }
    Reply effect = settle(judge, &run->effect);
    if (effect == REPLY_YES) {
        return RUN_PASS;
    }
    if (effect != REPLY_NO) {
        return undecided(run, run->effect.response,
                         "it is not settled whether the results are allowed");
    }
    return settle(judge, &run->precondition) == REPLY_YES
               ? RUN_FAIL
               : judge_before(run, "the results are not allowed, but it is not settled whether "
                                   "the precondition holds");
}

static Choice choice_of(Judge *judge, const Test *alternative, const Observation *predicted)
{
    Evaluator *evaluator = judge->slate.evaluator;
    size_t input = slate_input(&judge->slate, predicted->term);
    evaluator_set_input(evaluator, input, predicted->value);
    Issue issue = issue_of(alternative);
    Reply reply = settle(judge, &issue);
    evaluator_set_input(evaluator, input, UNKNOWN);
    if (reply == REPLY_YES || reply == REPLY_NO) {
        return reply == REPLY_YES ? CHOICE_OPEN : CHOICE_FORCED;
    }
    return CHOICE_UNSETTLED;
}

static RunOutcome predict(Run *run, Value example)
{
    Judge *judge = run->judge;
    Terms results = judge->questions.observables.results;
    g_array_set_size(judge->prediction, (guint)results.count);
    Observation *predicted = &g_array_index(judge->prediction, Observation, 0);
    for (size_t i = 0; i < results.count; i++) {
        predicted[i] = (Observation){results.items[i], .value = value_item(example, i)};
        predicted[i].choice = choice_of(judge, &run->view->alternatives[i], &predicted[i]);
    }
    run->ruling.expected = (Observations){predicted, results.count};
    return RUN_PREDICTED;
}

static RunOutcome judge_without_results(Run *run)
{
    Judge *judge = run->judge;
    if (glance(judge, &run->effect) != REPLY_YES &&
        (glance(judge, &run->invariant) == REPLY_NO ||
         settle(judge, &run->precondition) != REPLY_YES)) {
        return judge_before(run, "it is not settled whether the precondition holds");
    }
    Reply effect = settle(judge, &run->effect);
    if (effect == REPLY_NO && judge->hearing.operation->body) {
        return because(run, RUN_FAIL, "the operation is not enabled");
    }
    Value example = effect == REPLY_YES ? example_of(judge, &run->effect) : UNKNOWN;
    if (value_is_stuck(example)) {
        return because(run, RUN_UNKNOWN,
                       "the precondition holds, but no results were found that are specified, can "
                       "be written down and suit every value of the constants");
    }
    return predict(run, example);
}

/* The cause. */

/* Of a hidden before-state, one that meets the precondition shows best what went wrong. */
static void blame_results(Run *run)
{
    Judge *judge = run->judge;
    if (suspects_find_false(judge->effect, &run->ruling)) {
        return;
    }
    Terms before = run->view->invariant.question.hidden;
    slate_assign(&judge->slate, before, example_of(judge, &run->precondition));
    suspects_explain_false(judge->effect, &run->ruling);
    if (run->view->effect.example && !run->ruling.reason) {
        run->ruling.reason = "no values of the hidden variables fit";
    }
    slate_assign(&judge->slate, before, UNKNOWN);
}

/* What the run has for its results is beside the point. */
static bool blame_precondition(Run *run, bool (*find)(Suspects *suspects, Ruling *ruling))
{
    Judge *judge = run->judge;
    slate_assign(&judge->slate, judge->questions.after, UNKNOWN);
    bool found = find(judge->precondition, &run->ruling);
    slate_load(&judge->slate, run->values, run->descriptions);
    return found;
}

static void blame(Run *run)
{
    Judge *judge = run->judge;
    if (run->breaks_invariant) {
        suspects_explain_false(judge->invariant, &run->ruling);
    } else if (run->ruling.outcome == RUN_FAIL) {
        blame_results(run);
    } else if (run->ruling.outcome == RUN_OUTSIDE) {
        if (!blame_precondition(run, suspects_explain_false)) {
            run->ruling.reason = "no results are possible";
        }
    } else if (run->ruling.outcome == RUN_UNDEFINED &&
               !suspects_find_unspecified(judge->effect, &run->ruling)) {
        blame_precondition(run, suspects_find_unspecified);
    }
}

/* The certificate. */

static Certificate claim(Run *run, Issue *affirmed, const Issue *denied)
{
    Judge *judge = run->judge;
    return appeal_certify(&judge->hearing, &judge->slate,
                          affirmed ? affirmed->test->question : (Question){0},
                          affirmed ? example_of(judge, affirmed) : UNKNOWN,
                          denied ? denied->test->question : (Question){0});
}

static Certificate certificate_of(Run *run)
{
    switch (run->ruling.outcome) {
    case RUN_FAIL:
        return run->breaks_invariant ? claim(run, NULL, &run->invariant)
                                     : claim(run, &run->precondition, &run->effect);
    case RUN_OUTSIDE:
        return claim(run, &run->invariant, &run->precondition);
    case RUN_UNDEFINED: {
        Issue *other =
            run->invariant.response.reply == REPLY_UNDEFINED ? &run->invariant : &run->precondition;
        return claim(run, run->effect.response.reply == REPLY_UNDEFINED ? &run->effect : other,
                     NULL);
    }
    default:
        return claim(run, &run->effect, NULL);
    }
}

static void certify(Run *run)
{
    Ruling *ruling = &run->ruling;
    if (ruling->outcome == RUN_UNKNOWN || ruling->outcome == RUN_IMPOSSIBLE) {
        return;
    }
    Certificate certificate = certificate_of(run);
    run->judge->certificate = certificate;
    VerdictKind wanted = ruling->outcome == RUN_UNDEFINED ? VERDICT_UNDEFINED : VERDICT_PROVED;
    if (certificate.verdict && certificate.verdict->kind == wanted) {
        ruling->claim = certificate.claim;
        ruling->verdict = certificate.verdict;
        ruling->trusts = certificate.trusts ? certificate.trusts : ruling->trusts;
    } else {
        *ruling = (Ruling){RUN_UNKNOWN, .place = run->judge->hearing.operation->place};
        ruling->outcome =
            undecided(run, (Response){.reply = certificate.store ? REPLY_NONE : REPLY_TOO_LARGE},
                      "no proof was found for a transcript of its outcome");
    }
}

static RunOutcome outcome_of(Run *run)
{
    Judge *judge = run->judge;
    if (!slate_load(&judge->slate, run->values, run->descriptions)) {
        return because(run, RUN_IMPOSSIBLE, "its elements do not fit the size of a given set");
    }
    Reply premises = premises_hold(judge->premises, &run->ruling);
    if (premises == REPLY_NO) {
        return because(run, RUN_IMPOSSIBLE,
                       run->ruling.broken
                           ? "it breaks an axiom"
                           : "the axioms cannot hold with its constants and elements");
    }
    if (premises != REPLY_YES) {
        return undecided(run, (Response){.reply = premises},
                         "it is not settled whether the axioms allow its constants; fix the loose "
                         "ones too, with columns or --let");
    }
    run->view = views_find(judge->views);
    if (!run->view) {
        return because(run, RUN_UNKNOWN, "the runs hide results in more than 1024 different ways");
    }
    run->invariant = issue_of(&run->view->invariant);
    run->precondition = issue_of(&run->view->precondition);
    run->effect = issue_of(&run->view->effect);
    return run->view->alternatives ? judge_without_results(run) : judge_results(run);
}

void judge_forget(Judge *judge)
{
    g_clear_pointer(&judge->certificate.store, kernel_free);
}

Ruling judge_run(Judge *judge, const Value *values)
{
    return judge_run_described(judge, values, NULL);
}

Ruling judge_run_described(Judge *judge, const Value *values, const Term *const *descriptions)
{
    judge_forget(judge);
    Run run = {judge, values, descriptions, .ruling.place = judge->hearing.operation->place};
    judge->trusts = NULL;
    run.ruling.outcome = outcome_of(&run);
    run.ruling.trusts = judge->trusts;
    blame(&run);
    if (judge->hearing.certifies) {
        certify(&run);
    }
    return run.ruling;
}
