/* A worker reads jobs from a socket, each a number and a request, and answers them. A request or an
 * answer is a length and that many bytes. */
#include "cli/batch/pool.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16 };

typedef struct {
    pid_t pid; /* 0 if there is no process */
    int socket;
    bool busy;
    size_t job;
    int64_t deadline;
    GString *inbox;
} Worker;

typedef struct {
    const Pool *pool;
    Worker *workers;
    size_t worker_count;
    size_t started;
    size_t ended;
    bool stopped;
} Run;

static bool send_all(int socket, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t sent = send(socket, (const char *)bytes + done, length - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        done += (size_t)MAX(sent, 0);
    }
    return true;
}

static bool send_bytes(int socket, GBytes *bytes)
{
    size_t length = 0;
    const void *data = g_bytes_get_data(bytes, &length);
    return send_all(socket, &length, sizeof length) && send_all(socket, data, length);
}

static bool receive_all(int socket, void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t count = TEMP_FAILURE_RETRY(recv(socket, (char *)bytes + done, length - done, 0));
        if (count <= 0) {
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

/* False once the pool has closed the socket. */
static bool serve_job(const Pool *pool, int socket)
{
    size_t job = 0;
    size_t length = 0;
    if (!receive_all(socket, &job, sizeof job) || !receive_all(socket, &length, sizeof length)) {
        return false;
    }
    void *data = g_malloc(length);
    bool is_whole = receive_all(socket, data, length);
    g_autoptr(GBytes) request = g_bytes_new_take(data, length);
    g_autoptr(GBytes) answer = is_whole ? pool->work(pool->context, job, request) : NULL;
    return answer && send_bytes(socket, answer);
}

static _Noreturn void serve(const Pool *pool, int socket, pid_t parent)
{
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) {
        _exit(EXIT_FAILURE);
    }
    /* Whatever a plugin prints must not mix with the results. */
    dup2(STDERR_FILENO, STDOUT_FILENO);
    while (serve_job(pool, socket)) {
    }
    pool->leave(pool->context);
    exit(EXIT_SUCCESS);
}

/* Gives 0, or the error number. */
static int start_worker(const Pool *pool, Worker *worker)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
        return errno;
    }
    fflush(NULL);
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid == 0) {
        close(sockets[0]);
        serve(pool, sockets[1], parent);
    }
    int error = pid < 0 ? errno : 0;
    close(sockets[1]);
    if (pid < 0) {
        close(sockets[0]);
    } else {
        *worker = (Worker){.pid = pid, .socket = sockets[0], .inbox = g_string_new(NULL)};
    }
    return error;
}

/* Kills a busy worker, lets an idle one leave, and gives its wait status. */
static int stop_worker(Worker *worker)
{
    if (worker->busy) {
        kill(worker->pid, SIGKILL);
    }
    /* Later workers hold copies of this end, so closing it would not be seen. */
    shutdown(worker->socket, SHUT_RDWR);
    close(worker->socket);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(worker->pid, &status, 0));
    g_string_free(worker->inbox, TRUE);
    *worker = (Worker){0};
    return status;
}

static void end_job(Run *run, size_t job, GBytes *answer, const char *failure)
{
    run->ended++;
    run->stopped = !run->pool->receive(run->pool->context, job, answer, failure);
}

static void lose_worker(Run *run, Worker *worker, bool overran)
{
    size_t job = worker->job;
    int status = stop_worker(worker);
    g_autofree char *failure = NULL;
    if (WIFEXITED(status) && WEXITSTATUS(status) == ENOMEM) {
        failure = g_strdup("its worker ran out of memory");
    } else if (WIFEXITED(status)) {
        failure = g_strdup_printf("its worker exited with status %d", WEXITSTATUS(status));
    } else if (overran && WTERMSIG(status) == SIGKILL) {
        failure = g_strdup("its worker overran the time limit and was stopped");
    } else {
        failure = g_strdup_printf("its worker crashed (%s)", strsignal(WTERMSIG(status)));
    }
    end_job(run, job, NULL, failure);
}

static bool any_worker_lives(const Run *run)
{
    for (size_t i = 0; i < run->worker_count; i++) {
        if (run->workers[i].pid != 0) {
            return true;
        }
    }
    return false;
}

/* Where the system allows fewer processes than were asked for, those that live do the work. */
static void assign(Run *run, Worker *worker)
{
    const Pool *pool = run->pool;
    int error = worker->pid == 0 ? start_worker(pool, worker) : 0;
    Job job;
    if ((error != 0 && any_worker_lives(run)) || !pool->next(pool->context, &job)) {
        return;
    }
    g_autoptr(GBytes) request = job.request;
    run->started++;
    if (error != 0) {
        g_autofree char *failure = g_strdup_printf("no worker starts: %s", g_strerror(error));
        end_job(run, job.number, NULL, failure);
        return;
    }
    worker->busy = true;
    worker->job = job.number;
    worker->deadline = g_get_monotonic_time() + (int64_t)(job.seconds * G_USEC_PER_SEC);
    if (!send_all(worker->socket, &job.number, sizeof job.number) ||
        !send_bytes(worker->socket, request)) {
        lose_worker(run, worker, false);
    }
}

static void read_answer(Run *run, Worker *worker)
{
    char bytes[READ_SIZE];
    ssize_t count = TEMP_FAILURE_RETRY(read(worker->socket, bytes, sizeof bytes));
    if (count <= 0) {
        lose_worker(run, worker, false);
        return;
    }
    GString *inbox = g_string_append_len(worker->inbox, bytes, count);
    size_t length = 0;
    if (inbox->len < sizeof length) {
        return;
    }
    memcpy(&length, inbox->str, sizeof length);
    if (inbox->len - sizeof length >= length) {
        g_autoptr(GBytes) whole = g_string_free_to_bytes(inbox);
        g_autoptr(GBytes) answer = g_bytes_new_from_bytes(whole, sizeof length, length);
        worker->inbox = g_string_new(NULL);
        worker->busy = false;
        end_job(run, worker->job, answer, NULL);
    }
}

/* Waits until some busy worker has written, or has run out of time. */
static void collect(Run *run)
{
    g_autofree struct pollfd *watched = g_new(struct pollfd, run->worker_count);
    int64_t first_deadline = INT64_MAX;
    for (size_t i = 0; i < run->worker_count; i++) {
        const Worker *worker = &run->workers[i];
        watched[i] = (struct pollfd){.fd = worker->busy ? worker->socket : -1, .events = POLLIN};
        first_deadline = worker->busy ? MIN(first_deadline, worker->deadline) : first_deadline;
    }
    if (first_deadline == INT64_MAX) {
        return;
    }
    int64_t milliseconds = (first_deadline - g_get_monotonic_time()) / G_TIME_SPAN_MILLISECOND + 1;
    if (poll(watched, run->worker_count, (int)CLAMP(milliseconds, 0, INT_MAX)) < 0) {
        return;
    }
    /* Taken now, as `receive` may block on its output while other workers finish in time. */
    int64_t now = g_get_monotonic_time();
    for (size_t i = 0; i < run->worker_count && !run->stopped; i++) {
        Worker *worker = &run->workers[i];
        if (watched[i].revents != 0) {
            worker->deadline = MAX(worker->deadline, now + G_USEC_PER_SEC);
            read_answer(run, worker);
        } else if (worker->busy && now >= worker->deadline) {
            lose_worker(run, worker, true);
        }
    }
}

bool pool_run(const Pool *pool)
{
    unsigned allowed = pool->worker_count > 0 ? pool->worker_count : g_get_num_processors();
    size_t worker_count = MIN(allowed, pool->job_count);
    g_autofree Worker *workers = g_new0(Worker, worker_count);
    Run run = {.pool = pool, .workers = workers, .worker_count = worker_count};
    for (bool is_active = true; is_active && !run.stopped;) {
        size_t ended = run.ended;
        for (size_t i = 0; i < worker_count && !run.stopped; i++) {
            if (!workers[i].busy) {
                assign(&run, &workers[i]);
            }
        }
        is_active = run.started > ended;
        if (!run.stopped) {
            collect(&run);
        }
    }
    for (size_t i = 0; i < worker_count; i++) {
        if (workers[i].pid != 0) {
            stop_worker(&workers[i]);
        }
    }
    return !run.stopped;
}
