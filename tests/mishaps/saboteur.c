/* Preloaded, it numbers the calls by which a run and its forks change files or talk to each other,
 * and brings about the mishap that the environment names:
 *
 *   SABOTAGE=kill     whoever makes call number SABOTAGE_AT gets SIGKILL, halfway through a write
 *   SABOTAGE=full     from that call on, the disk has no room
 *   SABOTAGE=nolocks  the file system has no flock
 *
 * Each call adds a line to the file SABOTAGE_LOG, such as "fork send". */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static atomic_long *calls; /* shared with the forks */
static pid_t first;
static long fatal_call;
static const char *mishap;

__attribute__((constructor)) static void prepare(void)
{
    calls = mmap(NULL, sizeof *calls, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    first = getpid();
    const char *named = getenv("SABOTAGE");
    const char *number = getenv("SABOTAGE_AT");
    mishap = named ? named : "";
    fatal_call = number ? strtol(number, NULL, 10) : -1;
}

static void note(const char *call)
{
    const char *path = getenv("SABOTAGE_LOG");
    if (path) {
        int log = open(path, O_WRONLY | O_CREAT | O_APPEND, DEFFILEMODE);
        dprintf(log, "%s %s\n", getpid() == first ? "run" : "fork", call);
        close(log);
    }
}

/* Gives whether the disk is full. `file` gets the first half of `bytes` before the mishap. */
static bool strike(const char *call, int file, const void *bytes, size_t length)
{
    note(call);
    long number = atomic_fetch_add(calls, 1);
    if (number == fatal_call && file >= 0) {
        syscall(SYS_write, file, bytes, length / 2);
    }
    if (number == fatal_call && strcmp(mishap, "kill") == 0) {
        raise(SIGKILL);
    }
    bool is_full = number >= fatal_call && strcmp(mishap, "full") == 0;
    errno = is_full ? ENOSPC : errno;
    return is_full;
}

/* The C library's headers give these parameters reserved names. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

ssize_t write(int file, const void *bytes, size_t length)
{
    struct stat status;
    bool is_stored = file > STDERR_FILENO && fstat(file, &status) == 0 && S_ISREG(status.st_mode);
    return is_stored && strike("write", file, bytes, length)
               ? -1
               : syscall(SYS_write, file, bytes, length);
}

int rename(const char *from, const char *to)
{
    return strike("rename", -1, NULL, 0) ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlink(const char *path)
{
    strike("unlink", -1, NULL, 0);
    return unlinkat(AT_FDCWD, path, 0);
}

ssize_t send(int socket, const void *bytes, size_t length, int flags)
{
    strike("send", socket, bytes, length);
    return sendto(socket, bytes, length, flags, NULL, 0);
}

int flock(int file, int operation)
{
    if (strcmp(mishap, "nolocks") == 0) {
        errno = ENOSYS;
        return -1;
    }
    return (int)syscall(SYS_flock, file, operation);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
