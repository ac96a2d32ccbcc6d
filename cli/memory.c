#include "cli/memory.h"

#include "cli/status.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    SPARE_BYTES = 2 << 20, /* more than malloc asks of the system for a small block */
    HANDLER_STACK_BYTES = 64 << 10,
    MESSAGE_BYTES = 128,
    BYTES_A_KILOBYTE = 1024,
};

static pid_t owner;
static char message[MESSAGE_BYTES];
static size_t message_length;
static struct sigaction earlier_abort;
static struct sigaction earlier_fault;

static bool has_spare_memory(void)
{
    void *spare =
        mmap(NULL, SPARE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return spare != MAP_FAILED && munmap(spare, SPARE_BYTES) == 0;
}

void memory_check(void)
{
    if (owner == 0 || (errno != ENOMEM && has_spare_memory())) {
        return;
    }
    if (getpid() != owner) {
        _exit(ENOMEM);
    }
    TEMP_FAILURE_RETRY(write(STDERR_FILENO, message, message_length));
    _exit(STATUS_BAD_INPUT);
}

/* A real fault comes again on return, and a signal that was sent must be sent again. */
static void handle_crash(int number, siginfo_t *cause, void *context)
{
    (void)context;
    memory_check();
    sigaction(number, number == SIGABRT ? &earlier_abort : &earlier_fault, NULL);
    if (cause->si_code <= 0) {
        raise(number);
    }
}

static void compose_message(const char *program)
{
    struct rlimit space;
    int length = getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY
                     ? snprintf(message, sizeof message,
                                "%s: error: out of memory; 'ulimit -v' allows %llu kB\n", program,
                                (unsigned long long)space.rlim_cur / BYTES_A_KILOBYTE)
                     : snprintf(message, sizeof message, "%s: error: out of memory\n", program);
    message_length = (size_t)length;
}

void memory_guard(const char *program)
{
    static char stack[HANDLER_STACK_BYTES];
    owner = getpid();
    compose_message(program);
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_sigaction = handle_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGABRT, &action, &earlier_abort);
    sigaction(SIGSEGV, &action, &earlier_fault);
}
