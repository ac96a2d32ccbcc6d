#include "notation/z/printer/boxes.h"

static const struct {
    const char *environment;
    const char *character;
} frames[] = {
    [BOX_PLAIN] = {"zed", "─"},
    [BOX_SCHEMA] = {"schema", "┌"},
    [BOX_AXIOMATIC] = {"axdef", "╷"},
    [BOX_GENERIC] = {"gendef", "╷"},
    [BOX_THEOREM] = {"theorem", "─ theorem"},
};

static void put_either(Printer *printer, const char *unicode, const char *latex)
{
    put_text(printer, printer->markup == MARKUP_LATEX ? latex : unicode);
}

void put_box_open(Printer *printer, BoxKind kind, bool generic)
{
    g_autofree char *begin = g_strdup_printf("\\begin{%s}", frames[kind].environment);
    put_either(printer, frames[kind].character, begin);
    put_either(printer, generic && kind != BOX_THEOREM ? "═" : "", "");
}

void put_title_open(Printer *printer)
{
    put_either(printer, " ", "{");
}

void put_title_close(Printer *printer)
{
    put_either(printer, "", "}");
}

void put_line_break(Printer *printer, int indent)
{
    put_either(printer, "\n", " \\\\\n");
    g_string_append_printf(printer->out, "%*s", indent, "");
}

void put_where(Printer *printer)
{
    put_either(printer, "\n|\n  ", "\n\\where\n  ");
}

void put_box_close(Printer *printer, BoxKind kind)
{
    g_autofree char *end = g_strdup_printf("\n\\end{%s}\n", frames[kind].environment);
    put_either(printer, "\n└\n", end);
}
