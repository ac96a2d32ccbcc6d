#include "cli/output/screen.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_LINE = 120, FRAMES_A_SECOND = 10, NANOSECONDS = 1000000000 };

static const char full_bar[] = "########################";

/* What the line on the screen counts, or NULL if there is none; and when it was drawn. */
static const char *drawn_subject;
static long long drawn_frame;

bool screen_takes_escapes(FILE *stream)
{
    /* Each is asked once, since a report may have millions of entries. */
    static enum { UNASKED, TAKES_THEM, REFUSES_THEM } answers[2];
    bool is_errors = stream == stderr;
    if (stream != stdout && !is_errors) {
        return false;
    }
    if (answers[is_errors] == UNASKED) {
        const char *kind = getenv("TERM");
        bool takes = isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
        answers[is_errors] = takes ? TAKES_THEM : REFUSES_THEM;
    }
    return answers[is_errors] == TAKES_THEM;
}

long screen_width(FILE *stream)
{
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

/* If it is, the caller must draw. */
static bool is_due(const char *subject)
{
    struct timespec now;
    if (!screen_takes_escapes(stderr) || clock_gettime(CLOCK_MONOTONIC_COARSE, &now) != 0) {
        return false;
    }
    long long frame = now.tv_sec * FRAMES_A_SECOND + now.tv_nsec / (NANOSECONDS / FRAMES_A_SECOND);
    bool is_stale = subject != drawn_subject || frame != drawn_frame;
    drawn_subject = subject;
    drawn_frame = frame;
    return is_stale;
}

/* A line that wrapped could not be erased. */
static void draw(const char *line)
{
    long width = screen_width(stderr);
    fprintf(stderr, "\r%.*s\033[K", width > 0 ? (int)width - 1 : LONGEST_LINE, line);
}

void progress_show(size_t done, size_t total, const char *things)
{
    if (total > 0 && is_due(things)) {
        char line[LONGEST_LINE];
        size_t width = strlen(full_bar);
        snprintf(line, sizeof line, "[%-*.*s] %zu/%zu %s", (int)width, (int)(done * width / total),
                 full_bar, done, total, things);
        draw(line);
    }
}

void progress_say(const char *format, ...)
{
    if (is_due(format)) {
        char line[LONGEST_LINE];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(line, sizeof line, format, arguments);
        va_end(arguments);
        draw(line);
    }
}

void progress_erase(void)
{
    if (drawn_subject) {
        fputs("\r\033[K", stderr);
        drawn_subject = NULL;
    }
}
