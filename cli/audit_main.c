/* zetac-audit: the replay alone. With the kernel, this, replay.c and memory.c are all that must be
 * trusted to believe that a transcript proves what it states. */
#include "cli/memory.h"
#include "cli/output/screen.h"
#include "cli/replay.h"
#include "cli/status.h"

#include <getopt.h>
#include <pthread.h>
#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Threads take runs of files in turn. Together their runs are shorter than the
 * longest chain of citations, so a chain that one thread could follow file by file, each can. */
enum { FILES_A_RUN = 16, MOST_THREADS = 16 };

/* The kernel's limits on depth suit this much. A thread's default may be far less. */
enum { STACK_BYTES = 8 << 20 };

static const char help[] =
    "Usage: zetac-audit [OPTION]... PATH...\n"
    "Replay transcripts, or folders of them, in the kernel alone.\n\n"
    "It is small enough to review. 'zetac audit' can also compare transcripts with a\n"
    "specification, and print them.\n\n"
    "Options:\n"
    "  --kernel-only  accept no step on a solver's word\n"
    "  -j, --jobs N   threads to replay with (default: all cores, up to 16)\n"
    "  --version      show the version\n"
    "  -h, --help     show this help\n\n"
    "Examples:\n"
    "  zetac prove examples/partitions.tex --out proofs\n"
    "  zetac-audit proofs\n\n"
    "Exit status:\n"
    "  0  every transcript is accepted\n"
    "  1  a transcript is rejected\n"
    "  2  bad usage, or no transcript\n";

typedef struct {
    char *text; /* for free */
    size_t length;
    size_t rejected;
    bool is_finished;
} Report;

/* All that the threads share. */
typedef struct {
    pthread_mutex_t lock;
    Report *reports; /* one for each run, and an unfinished one after those */
    size_t printed;  /* of the reports */
    size_t replayed; /* of the files */
    size_t rejected;
} Ledger;

typedef struct {
    Names files;
    bool kernel_only;
    size_t first; /* of its runs */
    size_t stride;
    Ledger *ledger;
    pthread_t thread;
    bool has_thread;
} Share;

static void print_accepted(FILE *stream, const char *path, const Transcript *transcript)
{
    const Verdict *verdict = transcript->verdict;
    Testimony testimony = replay_testimony(transcript);
    fprintf(stream, "accepted   %s: %s is %s\n", path, testimony.goal,
            verdict_name(testimony.verdict));
    for (size_t i = 0; i < verdict->trusts.count; i++) {
        fprintf(stream, "           trusts %s\n", verdict->trusts.items[i]);
    }
    for (size_t i = 0; i < verdict->assumes.count; i++) {
        fprintf(stream, "           assumes %s\n", verdict->assumes.items[i]->name);
    }
}

static void print_rejected(FILE *stream, const char *path, Audit audit)
{
    fprintf(stream, "rejected   %s", path);
    if (audit.line > 0) {
        fprintf(stream, ":%zu", audit.line);
    }
    fprintf(stream, ": %s\n", audit.reason);
}

static void count_file(const Share *share)
{
    pthread_mutex_lock(&share->ledger->lock);
    progress_show(++share->ledger->replayed, share->files.count, "transcripts");
    pthread_mutex_unlock(&share->ledger->lock);
}

/* A report is printed once all that come before it are. */
static void hand_in(const Share *share, size_t run, Report report)
{
    Ledger *ledger = share->ledger;
    pthread_mutex_lock(&ledger->lock);
    ledger->reports[run] = report;
    for (; ledger->reports[ledger->printed].is_finished; ledger->printed++) {
        const Report *next = &ledger->reports[ledger->printed];
        progress_erase();
        fputs(next->text, stdout);
        fflush(stdout);
        free(next->text);
        ledger->rejected += next->rejected;
    }
    progress_show(ledger->replayed, share->files.count, "transcripts");
    pthread_mutex_unlock(&ledger->lock);
}

static void audit_run(const Share *share, Auditor *auditor, size_t run)
{
    Report report = {.is_finished = true};
    FILE *stream = open_memstream(&report.text, &report.length);
    if (!stream) {
        abort();
    }
    for (size_t i = run * FILES_A_RUN; i < (run + 1) * FILES_A_RUN && i < share->files.count; i++) {
        Audit audit = replay_file(auditor, share->files.items[i], share->kernel_only);
        if (!audit.reason) {
            print_accepted(stream, share->files.items[i], audit.transcript);
        } else {
            print_rejected(stream, share->files.items[i], audit);
            report.rejected++;
        }
        kernel_free(audit.kernel);
        count_file(share);
    }
    if (ferror(stream) || fclose(stream) != 0 || !report.text) {
        abort();
    }
    hand_in(share, run, report);
}

static void *audit_share(void *context)
{
    const Share *share = context;
    Auditor *auditor = auditor_new();
    for (size_t run = share->first; run * FILES_A_RUN < share->files.count; run += share->stride) {
        audit_run(share, auditor, run);
    }
    auditor_free(auditor);
    return NULL;
}

static Status audit_all(Kernel *store, Names files, bool kernel_only, size_t threads)
{
    size_t runs = (files.count + FILES_A_RUN - 1) / FILES_A_RUN;
    threads = threads < runs ? threads : runs;
    Ledger ledger = {PTHREAD_MUTEX_INITIALIZER,
                     .reports = kernel_allocate(store, runs + 1, sizeof(Report))};
    progress_show(0, files.count, "transcripts");
    Share *shares = kernel_allocate(store, threads, sizeof *shares);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    for (size_t i = 0; i < threads; i++) {
        shares[i] = (Share){files, kernel_only, i, threads, .ledger = &ledger};
        shares[i].has_thread =
            i > 0 && pthread_create(&shares[i].thread, &attributes, audit_share, &shares[i]) == 0;
    }
    pthread_attr_destroy(&attributes);
    for (size_t i = 0; i < threads; i++) {
        if (shares[i].has_thread) {
            pthread_join(shares[i].thread, NULL);
        } else {
            audit_share(&shares[i]);
        }
    }
    progress_erase();
    printf("\n%zu accepted, %zu rejected.\n", files.count - ledger.rejected, ledger.rejected);
    return ledger.rejected > 0 ? STATUS_FAILS : STATUS_HOLDS;
}

/* What -j says, or else the number of cores; 0 if it is no positive number. */
static size_t count_threads(const char *jobs)
{
    cpu_set_t cores;
    long count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    if (jobs) {
        char *end = NULL;
        count = strtol(jobs, &end, 10);
        count = *end || count < 0 ? 0 : count;
    }
    return (size_t)(count < MOST_THREADS ? count : MOST_THREADS);
}

__attribute__((format(printf, 1, 2))) static Status refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("zetac-audit: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return STATUS_BAD_INPUT;
}

static Status run(int count, char **arguments)
{
    static const struct option options[] = {
        {"kernel-only", no_argument, NULL, 'k'},
        {"jobs", required_argument, NULL, 'j'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},
        {0},
    };
    bool kernel_only = false;
    const char *jobs = NULL;
    for (int code, next = 1; (code = getopt_long(count, arguments, ":hj:", options, NULL)) != -1;
         next = optind) {
        if (code == ':') {
            return refuse("--jobs needs N");
        }
        if (code == '?') {
            /* getopt_long has passed over any paths before it. */
            while (arguments[next][0] != '-' || !arguments[next][1]) {
                next++;
            }
            return refuse("there is no option %s; see 'zetac-audit --help'", arguments[next]);
        }
        if (code == 'h' || code == 'v') {
            fputs(code == 'h' ? help : "zetac-audit " ZETAC_VERSION "\n", stdout);
            return STATUS_HOLDS;
        }
        kernel_only |= code == 'k';
        jobs = code == 'j' ? optarg : jobs;
    }
    size_t threads = count_threads(jobs);
    if (threads == 0) {
        return refuse("--jobs needs a whole number above 0, not '%s'", jobs);
    }
    if (optind >= count) {
        return refuse("it needs a PATH; see 'zetac-audit --help'");
    }
    Kernel *store = kernel_new();
    Names paths = {(const char *const *)arguments + optind, (size_t)(count - optind)};
    Names files;
    const char *failure = replay_find(store, paths, &files);
    Status status = failure ? refuse("%s", failure) : audit_all(store, files, kernel_only, threads);
    kernel_free(store);
    return status;
}

int main(int count, char **arguments)
{
    memory_guard("zetac-audit");
    Status status = run(count, arguments);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        status = refuse("cannot write to standard output");
    }
    return (int)status;
}
