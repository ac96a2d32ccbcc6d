#include "cli/oracle/table/run.h"

#include <string.h>

enum { EXCERPT_CHARACTERS = 48, BYTES_A_CHARACTER = 4 };

static void clear_fault(void *fault)
{
    g_free(((Fault *)fault)->heading);
    g_free(((Fault *)fault)->message);
}

Run *run_new(size_t columns)
{
    Run *run = g_new(Run, 1);
    *run = (Run){
        .cells = g_new0(Cell, columns),
        .count = columns,
        .faults = g_array_new(FALSE, FALSE, sizeof(Fault)),
    };
    g_array_set_clear_func(run->faults, clear_fault);
    return run;
}

void run_free(Run *run)
{
    g_array_unref(run->faults);
    g_free(run->cells);
    g_free(run);
}

void run_reset(Run *run, size_t row, size_t line)
{
    for (size_t i = 0; i < run->count; i++) {
        run->cells[i] = (Cell){0};
    }
    g_array_set_size(run->faults, 0);
    *run = (Run){row, line, run->cells, run->count, NO_OPERATION, .faults = run->faults};
}

void run_flaw(Run *run, size_t position, const char *heading, const char *message)
{
    Fault fault = {position, heading ? excerpt(heading) : NULL, g_utf8_make_valid(message, -1)};
    g_array_append_val(run->faults, fault);
}

bool run_spoil(Run *run, size_t position, const char *heading, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    run_flaw(run, position, heading, message);
    run->is_spoilt = true;
    return false;
}

char *excerpt(const char *text)
{
    size_t length = strnlen(text, (size_t)(EXCERPT_CHARACTERS + 1) * BYTES_A_CHARACTER);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    GString *shown = g_string_new(NULL);
    const char *at = valid;
    for (size_t i = 0; *at && i < EXCERPT_CHARACTERS; i++, at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(shown, g_unichar_iscntrl(character) ? ' ' : character);
    }
    return g_string_free(g_string_append(shown, *at ? "…" : ""), FALSE);
}
