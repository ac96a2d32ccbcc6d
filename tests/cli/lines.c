/* Lines are the same however the bytes are cut into reads. */
#include "cli/input/lines.h"
#include "tests/support/test.h"

#include <glib.h>
#include <sys/socket.h>
#include <unistd.h>

static const char TEXT[] = "\uFEFFa ↦ 1\r\n\r\n𝔽\rb\n\nc";

/* A pair of packet sockets gives each write to a read of its own. */
static void expect_lines(size_t piece)
{
    size_t length = sizeof TEXT - 1;
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0);
    for (size_t at = 0; at < length; at += piece) {
        REQUIRE(write(ends[1], TEXT + at, MIN(piece, length - at)) > 0);
    }
    close(ends[1]);

    Lines *lines = lines_new(ends[0], "text");
    g_autoptr(GString) seen = g_string_new(NULL);
    for (Line line; lines_next(lines, &line);) {
        g_string_append_printf(seen, "%zu[%.*s]", line.number, (int)line.length, line.text);
    }
    CU_ASSERT_STRING_EQUAL(seen->str, "1[a ↦ 1]2[]3[𝔽]4[b]5[]6[c]");
    CU_ASSERT_PTR_NULL(lines_failure(lines));
    lines_free(lines);
    close(ends[0]);
}

TEST(a_read_may_end_inside_a_mark_a_character_or_a_line_end)
{
    for (size_t piece = 1; piece <= 5; piece++) {
        expect_lines(piece);
    }
}
