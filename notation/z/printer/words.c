/* Words, names and types in either markup. */
#include "notation/z/printer/printer.h"

#include <string.h>

static void put_bytes(Printer *printer, const char *text, size_t length)
{
    if (length == 0) {
        return;
    }
    if (printer->after_command && g_ascii_isalpha(*text)) {
        g_string_append_c(printer->out, ' ');
    }
    g_string_append_len(printer->out, text, (gssize)length);
    printer->after_command = length > 1 && text[0] == '\\' && g_ascii_isalpha(text[length - 1]);
}

void put_text(Printer *printer, const char *text)
{
    put_bytes(printer, text, strlen(text));
}

void put_words(Printer *printer, const char *words)
{
    while (*words) {
        size_t length = *words == ' ' ? 1 : strcspn(words, " ");
        const char *latex = printer->markup == MARKUP_LATEX ? standard_latex(words, length) : NULL;
        put_bytes(printer, latex ? latex : words, latex ? strlen(latex) : length);
        words += length;
    }
}

void put_gap(Printer *printer)
{
    put_text(printer, printer->markup == MARKUP_LATEX ? "~" : " ");
}

static bool is_subscript(const char *at)
{
    gunichar character = g_utf8_get_char_validated(at, -1);
    return character >= U'₀' && character <= U'₉';
}

/* Gives where the digits end. */
static const char *put_latex_subscript(Printer *printer, const char *at)
{
    bool several = is_subscript(g_utf8_next_char(at));
    put_text(printer, several ? "_{" : "_");
    for (; is_subscript(at); at = g_utf8_next_char(at)) {
        g_string_append_c(printer->out, (char)('0' + (g_utf8_get_char(at) - U'₀')));
    }
    put_text(printer, several ? "}" : "");
    return at;
}

/* Gives where the next character starts. A command such as \foo is shown and not run, unless the
 * printer keeps commands. */
static const char *put_latex_character(Printer *printer, const char *at)
{
    if (is_subscript(at)) {
        return put_latex_subscript(printer, at);
    }
    if (*at == '\\' && printer->keeps_commands && g_ascii_isalpha(at[1])) {
        size_t length = 1 + strspn(at + 1, G_CSET_A_2_Z G_CSET_a_2_z);
        put_bytes(printer, at, length);
        return at + length;
    }
    if (*at == '\\') {
        put_text(printer, "\\backslash");
    } else if (*at == '^' || *at == '~') {
        put_text(printer, *at == '^' ? "\\hat{}" : "\\tilde{}");
    } else if (strchr("_#$%&{}", *at)) {
        put_text(printer, (const char[]){'\\', *at, '\0'});
    } else {
        put_bytes(printer, at, 1);
    }
    return at + 1;
}

void put_name_piece(Printer *printer, const char *piece, size_t length)
{
    const char *at = piece;
    const char *end = piece + length;
    if (printer->markup == MARKUP_LATEX && !g_ascii_isalpha(*at) && *at != '\\') {
        /* The stem may be a standard word, as α and ⊕ are, or start with Δ or Ξ. */
        size_t stem = length;
        while (name_without_stroke(piece, stem) < stem) {
            stem = name_without_stroke(piece, stem);
        }
        stem = g_str_has_prefix(at, "Δ") || g_str_has_prefix(at, "Ξ") ? strlen("Δ") : stem;
        const char *latex = standard_latex(at, stem);
        put_text(printer, latex ? latex : "");
        at += latex ? stem : 0;
    }
    while (at < end) {
        if (printer->markup == MARKUP_LATEX) {
            at = put_latex_character(printer, at);
            continue;
        }
        /* x_1 would be read as x₁. */
        bool escaped = at[0] == '_' && g_ascii_isdigit(at[1]) && !g_ascii_isalnum(at[2]);
        put_bytes(printer, escaped ? "\\_" : at, 1 + escaped);
        at++;
    }
}

void put_name(Printer *printer, const char *name)
{
    name = readable_name(&printer->arena, name);
    bool is_operator = strchr(name, ' ');
    put_text(printer, is_operator ? "(" : "");
    for (const char *rest = name; *rest;) {
        const char *piece = rest;
        put_name_piece(printer, piece, template_next(&rest));
        put_text(printer, *rest ? " " : "");
    }
    put_text(printer, is_operator ? ")" : "");
}

const char *subscripted(Arena *arena, const char *stem, const char *digits)
{
    g_autoptr(GString) name = g_string_new(stem);
    for (; g_ascii_isdigit(*digits); digits++) {
        g_string_append_unichar(name, U'₀' + (gunichar)(*digits - '0'));
    }
    return arena_text(arena, name->str, name->len);
}

const char *readable_name(Arena *arena, const char *name)
{
    const char *mark = strrchr(name, '%');
    if (!mark || !g_ascii_isdigit(mark[1])) {
        return name;
    }
    return subscripted(arena, arena_text(arena, name, strcspn(name, "%")), mark + 1);
}

bool put_open(Printer *printer, int own, int level)
{
    put_text(printer, own < level ? "(" : "");
    return own < level;
}

void put_close(Printer *printer, bool opened)
{
    put_text(printer, opened ? ")" : "");
}

static void put_compound_type(Printer *printer, const Type *type, int level)
{
    bool is_power = type->kind == TYPE_POWER;
    bool opened = put_open(printer, is_power ? LEVEL_PREFIX : LEVEL_CROSS, level);
    put_words(printer, is_power ? "ℙ " : "");
    for (size_t i = 0; i < type->count; i++) {
        put_words(printer, i > 0 ? " × " : "");
        put_type(printer, type->parts[i], is_power ? LEVEL_POSTFIX : LEVEL_CROSS + 1);
    }
    put_close(printer, opened);
}

void put_type(Printer *printer, const Type *type, int level)
{
    if (printer->allowance == 0) {
        put_words(printer, "…");
        return;
    }
    printer->allowance -= type->count > 0;
    switch (type->kind) {
    case TYPE_FORMULA:
        put_text(printer, "predicate");
        break;
    case TYPE_INTEGER:
    case TYPE_REAL:
        put_words(printer, type->kind == TYPE_REAL ? "ℝ" : "ℤ");
        break;
    case TYPE_GIVEN:
    case TYPE_VARIABLE:
        put_name(printer, type->name);
        break;
    case TYPE_POWER:
    case TYPE_PRODUCT:
        put_compound_type(printer, type, level);
        break;
    case TYPE_BINDING:
        put_text(printer, "[");
        for (size_t i = 0; i < type->count; i++) {
            put_text(printer, i > 0 ? "; " : "");
            put_name(printer, type->fields[i]);
            put_text(printer, " : ");
            put_type(printer, type->parts[i], LEVEL_LOWEST);
        }
        put_text(printer, "]");
        break;
    }
}
