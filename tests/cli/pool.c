#include "cli/batch/pool.h"
#include "tests/support/test.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_JOBS = 16, LARGE = 3 << 20, PLENTY_OF_SECONDS = 600 };

/* A job is a letter: o answers with its number, l at length, e with nothing; k is killed, x exits
 * and h hangs. The answer to s stops the run. The job w waits for all before it, and r answers
 * with its long request. */
typedef struct {
    const char *jobs;
    double seconds;
    size_t started;
    size_t ended;
    char *outcomes[MAX_JOBS];
} Trial;

static GBytes *large(void)
{
    return g_bytes_new_take(g_strnfill(LARGE, '7'), LARGE);
}

static bool next(void *context, Job *job)
{
    Trial *trial = context;
    char letter = trial->jobs[trial->started];
    if (letter == '\0' || (letter == 'w' && trial->ended < trial->started)) {
        return false;
    }
    *job = (Job){trial->started++, trial->seconds, letter == 'r' ? large() : g_bytes_new(NULL, 0)};
    return true;
}

static GBytes *work(void *context, size_t job, GBytes *request)
{
    const Trial *trial = context;
    switch (trial->jobs[job]) {
    case 'r':
        return g_bytes_ref(request);
    case 'l':
        return large();
    case 'e':
        return g_bytes_new(NULL, 0);
    case 'k':
        raise(SIGTERM);
        break;
    case 'x':
        _exit(5);
    case 'h':
        pause();
        break;
    default:
        break;
    }
    char digit = (char)('0' + job);
    return g_bytes_new(&digit, 1);
}

static void leave(void *context)
{
    (void)context;
}

static bool receive(void *context, size_t job, GBytes *answer, const char *failure)
{
    Trial *trial = context;
    CU_ASSERT_PTR_NULL(trial->outcomes[job]);
    trial->ended++;
    size_t length = 0;
    const char *bytes = answer ? g_bytes_get_data(answer, &length) : NULL;
    if (!answer) {
        trial->outcomes[job] = g_strdup(failure);
    } else if (length == 1) {
        trial->outcomes[job] = g_strndup(bytes, length);
    } else {
        CU_ASSERT(length == 0 || bytes[length - 1] == '7');
        trial->outcomes[job] = g_strdup_printf("%zu bytes", length);
    }
    return trial->jobs[job] != 's';
}

static void expect(const char *jobs, unsigned workers, double seconds, const char *expected)
{
    Trial trial = {.jobs = jobs, .seconds = seconds};
    Pool pool = {strlen(jobs), workers, &trial, next, work, leave, receive};
    CU_ASSERT_EQUAL(pool_run(&pool), strchr(jobs, 's') == NULL);
    g_autoptr(GString) seen = g_string_new(NULL);
    for (size_t i = 0; jobs[i]; i++) {
        g_autofree char *outcome = trial.outcomes[i];
        g_string_append_printf(seen, "%s;", outcome ? outcome : "");
    }
    CU_ASSERT_STRING_EQUAL(seen->str, expected);
    CU_ASSERT(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
}

TEST(each_job_is_answered_once_however_many_workers_there_are)
{
    expect("ooooo", 1, PLENTY_OF_SECONDS, "0;1;2;3;4;");
    expect("ooooo", 3, PLENTY_OF_SECONDS, "0;1;2;3;4;");
    expect("oo", 8, PLENTY_OF_SECONDS, "0;1;");
    expect("", 2, PLENTY_OF_SECONDS, "");
}

TEST(answers_of_any_length_arrive_whole)
{
    expect("leol", 2, PLENTY_OF_SECONDS, "3145728 bytes;0 bytes;2;3145728 bytes;");
}

TEST(a_request_arrives_whole_and_a_job_may_wait_for_others)
{
    expect("owrwkw", 3, PLENTY_OF_SECONDS,
           "0;1;3145728 bytes;3;its worker crashed (Terminated);5;");
}

TEST(a_worker_that_dies_costs_only_its_job)
{
    const char *expected = "0;its worker crashed (Terminated);2;its worker exited with status 5;4;";
    expect("okoxo", 1, PLENTY_OF_SECONDS, expected);
    expect("okoxo", 2, PLENTY_OF_SECONDS, expected);
}

TEST(a_worker_that_hangs_is_stopped)
{
    expect("hh", 1, 0.01,
           "its worker overran the time limit and was stopped;"
           "its worker overran the time limit and was stopped;");
}

TEST(stopping_the_run_ends_the_busy_workers)
{
    expect("hsoo", 2, PLENTY_OF_SECONDS, ";1;;;");
}
