#include "cli/input/lines.h"

#include "notation/plain_text.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_BYTES = 64 << 10 };

typedef struct {
    size_t offset; /* in `text` */
    size_t lines;  /* that come before it */
    bool after_return;
} Position;

struct Lines {
    int descriptor;
    const char *format;
    GString *text;
    bool ended;
    char *failure;
    Position next;
    Position held;
    bool holds;
};

Lines *lines_new(int descriptor, const char *format)
{
    Lines *lines = g_new(Lines, 1);
    *lines = (Lines){descriptor, format, .text = g_string_new(NULL)};
    return lines;
}

void lines_free(Lines *lines)
{
    g_string_free(lines->text, TRUE);
    g_free(lines->failure);
    g_free(lines);
}

static void fail(Lines *lines, char *failure)
{
    g_free(lines->failure);
    lines->failure = failure;
    lines->ended = true;
}

static void read_more(Lines *lines)
{
    size_t done = lines->holds ? lines->held.offset : lines->next.offset;
    g_string_erase(lines->text, 0, (gssize)done);
    lines->next.offset -= done;
    lines->held.offset = 0;

    fflush(stdout);
    char chunk[CHUNK_BYTES];
    ssize_t count = read(lines->descriptor, chunk, sizeof chunk);
    if (count < 0) {
        fail(lines, g_strdup(g_strerror(errno)));
    } else {
        lines->ended = count == 0;
        g_string_append_len(lines->text, chunk, count);
    }
}

/* How long the next line is so far, given that it has at least `length` bytes. */
static size_t extend(Lines *lines, size_t length)
{
    Position *next = &lines->next;
    if (next->after_return && next->offset < lines->text->len) {
        next->offset += lines->text->str[next->offset] == '\n';
        next->after_return = false;
    }
    const char *start = lines->text->str + next->offset;
    size_t available = lines->text->len - next->offset;
    length += strcspn(start + length, "\r\n");
    while (length < available && start[length] == '\0') {
        length += 1 + strcspn(start + length + 1, "\r\n");
    }
    return length;
}

bool lines_next(Lines *lines, Line *line)
{
    Position *next = &lines->next;
    size_t length = extend(lines, 0);
    while (next->offset + length == lines->text->len && length <= LINE_MAX_BYTES && !lines->ended) {
        read_more(lines);
        length = extend(lines, length);
    }
    const char *text = lines->text->str + next->offset;
    const char *fault = next->lines == 0 ? plain_text_fault(text, length) : NULL;
    if (fault) {
        fail(lines, g_strdup_printf("%s; save it as %s", fault, lines->format));
        return false;
    }
    if (length > LINE_MAX_BYTES) {
        fail(lines, g_strdup_printf("line %zu is over the limit of %d MB", next->lines + 1,
                                    LINE_MAX_MEGABYTES));
        return false;
    }
    bool is_whole = next->offset + length < lines->text->len;
    if (!is_whole && (length == 0 || lines->failure)) {
        return false;
    }
    size_t mark = strlen(BYTE_ORDER_MARK);
    mark = next->lines == 0 && strncmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    *line = (Line){text + mark, length - mark, ++next->lines};
    next->after_return = text[length] == '\r';
    next->offset += length + is_whole;
    return true;
}

const char *lines_failure(const Lines *lines)
{
    return lines->failure;
}

void lines_hold(Lines *lines)
{
    lines->held = lines->next;
    lines->holds = true;
}

void lines_resume(Lines *lines, bool goes_back)
{
    lines->next = goes_back ? lines->held : lines->next;
    lines->holds = false;
}
