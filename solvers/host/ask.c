/* The host's side of each conversation with a finder. Whatever comes back is checked for its form
 * here, and for its truth by the caller. */
#include "solvers/host/channel.h"
#include "solvers/host/finders.h"
#include "solvers/host/problem.h"

#include <errno.h>
#include <string.h>
#include <sys/wait.h>

/* How long after its deadline a worker may still answer. It covers loading a large library. */
enum { GRACE_MICROSECONDS = 250000 };

enum { GUEST_TIME_SHARES = 4 };

typedef struct {
    Finders *finders;
    Errand errand;
    Message question;
    CandidateReceiver *receive_candidate;
    ModelReceiver *receive_model;
    void *context;

    Message answer;
    uint64_t charged;
    bool accepted;
    bool ended; /* the worker has been told to offer no more */
} Conversation;

static Finder *finder_of(const Conversation *conversation)
{
    return &g_array_index(conversation->finders->list, Finder, conversation->errand.finder);
}

/* The time that a receiver takes is not the worker's fault, so the grace starts afresh. It never
 * outlasts the goal. */
static Channel channel_of(const Conversation *conversation)
{
    int64_t due = MAX(conversation->question.deadline, g_get_monotonic_time());
    int64_t end = budget_whole(conversation->errand.budget)->deadline;
    int64_t patience = MIN(due, end - GRACE_MICROSECONDS) + GRACE_MICROSECONDS;
    return (Channel){finder_of(conversation)->process.socket, conversation->errand.kernel,
                     patience};
}

static bool values_fit(Terms values, Terms asked)
{
    bool fit = values.count == asked.count;
    for (size_t i = 0; i < values.count && fit; i++) {
        const Term *value = values.items[i];
        fit = value->type == asked.items[i]->type && value->loose == 0 && value->variables == 0;
    }
    return fit;
}

static bool read_candidate(const Conversation *conversation, const Message *offer,
                           Candidate *candidate)
{
    Terms carriers = offer->lists[1];
    Terms sizes = offer->lists[2];
    if (offer->code >= CANDIDATE_RANK_COUNT || carriers.count != sizes.count ||
        !values_fit(offer->lists[0], conversation->question.lists[0])) {
        return false;
    }
    const Type **types = kernel_allocate(conversation->errand.kernel, sizes.count, sizeof *types);
    for (size_t i = 0; i < sizes.count; i++) {
        if (carriers.items[i]->kind != TERM_CARRIER || sizes.items[i]->kind != TERM_NUMBER) {
            return false;
        }
        types[i] = carriers.items[i]->type->parts[0];
    }
    *candidate = (Candidate){offer->code, {types, sizes.count}, sizes, offer->lists[0]};
    return true;
}

static bool is_model(const Conversation *conversation, Terms values)
{
    for (size_t i = 0; i < values.count; i++) {
        TermKind kind = values.items[i]->kind;
        if (kind != TERM_NUMBER && kind != TERM_TRUE && kind != TERM_FALSE) {
            return false;
        }
    }
    return values_fit(values, conversation->question.lists[1]);
}

static ChannelStatus judge_offer(Conversation *conversation, const Message *offer)
{
    Candidate candidate;
    if (conversation->receive_candidate && read_candidate(conversation, offer, &candidate)) {
        conversation->accepted = conversation->receive_candidate(conversation->context, &candidate);
    } else if (conversation->receive_model && is_model(conversation, offer->lists[0])) {
        conversation->accepted =
            conversation->receive_model(conversation->context, offer->lists[0]);
    } else {
        return CHANNEL_GARBLED;
    }
    conversation->ended = conversation->accepted || budget_is_spent(conversation->errand.budget);
    Message reply = {.kind = conversation->ended ? MESSAGE_ENOUGH : MESSAGE_GO_ON};
    return channel_send(channel_of(conversation), &reply);
}

static ChannelStatus converse(Conversation *conversation)
{
    Message *message = &conversation->answer;
    ChannelStatus status = channel_send(channel_of(conversation), &conversation->question);
    while (status == CHANNEL_DONE) {
        int64_t asked = g_get_monotonic_time();
        status = channel_receive(channel_of(conversation), message);
        budget_lend_time(conversation->errand.budget, g_get_monotonic_time() - asked);
        if (status != CHANNEL_DONE) {
            break;
        }
        if (message->steps > conversation->charged) {
            budget_spend(conversation->errand.budget, message->steps - conversation->charged);
            conversation->charged = message->steps;
        }
        if (message->kind == MESSAGE_ANSWER || message->kind == MESSAGE_UNUSABLE) {
            break;
        }
        bool expected = message->kind == MESSAGE_OFFER && !conversation->ended;
        status = expected ? judge_offer(conversation, message) : CHANNEL_GARBLED;
    }
    return status;
}

/* Ends a worker that has failed. The next question starts another. */
static void dismiss(const Conversation *conversation, ChannelStatus status)
{
    Finders *finders = conversation->finders;
    Finder *finder = finder_of(conversation);
    int end = process_stop(&finder->process);
    if (status == CHANNEL_LATE) {
        /* A worker that the goal's end cuts short has not had its grace, and is not to blame. */
        if (!budget_is_overdue(conversation->errand.budget)) {
            finders_warn(finders, finder, "overran its time and was stopped");
        }
    } else if (status == CHANNEL_GARBLED) {
        finders_warn(finders, finder, "gave an answer that makes no sense");
    } else if (WIFEXITED(end) && WEXITSTATUS(end) == ENOMEM) {
        finders_warn(finders, finder, "ran out of memory");
    } else {
        g_autofree char *how = WIFSIGNALED(end)
                                   ? g_strdup(g_strsignal(WTERMSIG(end)))
                                   : g_strdup_printf("exit status %d", WEXITSTATUS(end));
        finders_warn(finders, finder, "crashed or ran out of its %d MB of memory (%s)",
                     PROCESS_MEMORY_MEGABYTES, how);
    }
}

static Outcome conclude(const Conversation *conversation)
{
    Finder *finder = finder_of(conversation);
    if (conversation->answer.kind == MESSAGE_UNUSABLE) {
        process_stop(&finder->process);
        finder->unusable = true;
        finders_warn(conversation->finders, finder, "cannot be used: %s",
                     conversation->answer.reason);
        return OUTCOME_UNABLE;
    }
    switch (conversation->answer.code) {
    case REPLY_GAVE_UP:
        return OUTCOME_GAVE_UP;
    case REPLY_VALID:
        return OUTCOME_VALID;
    case REPLY_DECLINED:
        return OUTCOME_UNABLE;
    case REPLY_FALSE_CLAIM:
        finders_warn(conversation->finders, finder, "claimed a counterexample that is not one");
        return OUTCOME_UNABLE;
    default:
        dismiss(conversation, CHANNEL_GARBLED);
        return OUTCOME_UNABLE;
    }
}

static bool make_ready(Finders *finders, Finder *finder)
{
    if (finder->unusable || finder->busy) {
        return false;
    }
    if (finder->process.id == 0 && !g_file_test(finder->path, G_FILE_TEST_EXISTS)) {
        bool is_z3 = strcmp(finder->profile.name, "z3") == 0;
        finders_warn(finders, finder, "cannot be used: %s is missing%s", finder->path,
                     is_z3 ? " (install Z3, Debian's libz3-dev, and build zetac again)" : "");
        finder->unusable = true;
        return false;
    }
    if (!process_start(&finder->process, finder->path)) {
        finders_warn(finders, finder, "could not be started: %s", g_strerror(errno));
        return false;
    }
    return true;
}

static Outcome ask(Conversation *conversation)
{
    Finder *finder = finder_of(conversation);
    Budget *budget = conversation->errand.budget;
    if (budget_is_spent(budget)) {
        return OUTCOME_GAVE_UP;
    }
    if (!make_ready(conversation->finders, finder)) {
        return OUTCOME_UNABLE;
    }
    conversation->question.seed = conversation->errand.seed;
    conversation->question.steps = budget->steps;
    conversation->question.deadline = budget_due(budget);
    finder->busy = true;
    ChannelStatus status = converse(conversation);
    finder->busy = false;

    Outcome outcome = OUTCOME_UNABLE;
    if (status == CHANNEL_DONE) {
        outcome = conclude(conversation);
    } else {
        dismiss(conversation, status);
    }
    return conversation->accepted ? OUTCOME_ACCEPTED : outcome;
}

Outcome finders_search(Finders *finders, Errand errand, const SearchProblem *problem,
                       CandidateReceiver *receive, void *context)
{
    Conversation conversation = {
        .finders = finders,
        .errand = errand,
        .question = {.kind = MESSAGE_SEARCH,
                     .lists = {problem->unknowns, problem->constraints, problem->equations}},
        .receive_candidate = receive,
        .context = context,
    };
    return ask(&conversation);
}

Outcome finders_model(Finders *finders, Errand errand, const Problem *problem, Terms wanted,
                      ModelReceiver *receive, void *context)
{
    Conversation conversation = {
        .finders = finders,
        .errand = errand,
        .question = {.kind = MESSAGE_PROBLEM,
                     .lists = {problem_formulas(errand.kernel, problem), wanted}},
        .receive_model = receive,
        .context = context,
    };
    return ask(&conversation);
}

/* The hints of an answer, up to the first that does not fit its fact. */
static Instances read_hints(Kernel *kernel, Terms facts, const Message *answer)
{
    Terms indices = answer->lists[0];
    Terms values = answer->lists[1];
    Instance *hints = kernel_allocate(kernel, indices.count, sizeof *hints);
    size_t count = 0;
    for (size_t used = 0; count < indices.count; count++) {
        const Term *index = indices.items[count];
        size_t fact = index->kind == TERM_NUMBER ? mpz_get_ui(mpq_numref(index->number)) : SIZE_MAX;
        size_t needed = fact < facts.count ? fact_variable_count(facts.items[fact]) : 0;
        if (needed == 0 || needed > values.count - used) {
            break;
        }
        hints[count] = (Instance){fact, {values.items + used, needed}};
        if (!fact_accepts(facts.items[fact], hints[count].values)) {
            break;
        }
        used += needed;
    }
    return (Instances){hints, count};
}

Opinion finders_consult(Finders *finders, Kernel *kernel, const Problem *problem, uint64_t seed,
                        Budget *budget)
{
    Terms facts = problem_formulas(kernel, problem);
    size_t waiting = 0;
    for (size_t i = 0; i < finders_count(finders); i++) {
        waiting += finders_profile(finders, i).solves;
    }
    for (size_t i = 0; waiting > 0; i++) {
        FinderProfile profile = finders_profile(finders, i);
        if (!profile.solves) {
            continue;
        }
        Budget share = budget_part(budget, budget->steps / waiting--);
        if (!profile.shipped) {
            /* Should it hang, the caller still has time for other means. */
            int64_t now = g_get_monotonic_time();
            share.deadline = now + (budget_due(budget) - now) / GUEST_TIME_SHARES;
        }
        Conversation conversation = {
            .finders = finders,
            .errand = {i, kernel, seed, &share},
            .question = {.kind = MESSAGE_PROBLEM, .lists = {facts}},
        };
        if (ask(&conversation) == OUTCOME_VALID) {
            return (Opinion){kernel_name(kernel, profile.name),
                             read_hints(kernel, facts, &conversation.answer)};
        }
    }
    return (Opinion){0};
}
