/* The lexer's place in the text, which prose and headings move as well as tokens. */
#include "notation/z/lexer/lexer.h"

#include <string.h>

Lexer lexer_open(const Vocabulary *vocabulary, Arena *arena, Lexing lexing, const char *text,
                 size_t length, Place place)
{
    return (Lexer){
        .vocabulary = vocabulary,
        .arena = arena,
        .lexing = lexing,
        .start = text,
        .at = text,
        .end = text + length,
        .place = place,
        .spelling = g_string_new(NULL),
        .braces = g_array_new(FALSE, FALSE, sizeof(bool)),
    };
}

void lexer_close(Lexer *lexer)
{
    g_string_free(lexer->spelling, TRUE);
    g_array_unref(lexer->braces);
    g_free(lexer->tokens);
}

void lexer_advance(Lexer *lexer, size_t bytes)
{
    for (; bytes > 0 && lexer->at < lexer->end; bytes--, lexer->at++) {
        if (*lexer->at == '\n') {
            lexer->place.line++;
            lexer->place.column = 1;
        } else if ((*lexer->at & 0xC0) != 0x80) {
            lexer->place.column++;
        }
    }
}

bool lexer_accept(Lexer *lexer, const char *text)
{
    if (*lexer->at != *text || strncmp(lexer->at, text, strlen(text)) != 0) {
        return false;
    }
    lexer_advance(lexer, strlen(text));
    return true;
}

void lexer_skip_line(Lexer *lexer)
{
    lexer_advance(lexer, strcspn(lexer->at, "\n"));
}

const char *lexer_group(Lexer *lexer)
{
    const char *start = lexer->at + strspn(lexer->at, " \t");
    if (*start != '{') {
        return NULL;
    }
    size_t length = strcspn(start + 1, "{}\n");
    if (start[1 + length] != '}') {
        return NULL;
    }
    lexer_advance(lexer, (size_t)(start - lexer->at) + length + 2);
    return arena_text(lexer->arena, start + 1, length);
}

bool lexer_skip_group(Lexer *lexer)
{
    if (*lexer->at != '{') {
        return false;
    }
    size_t depth = 0;
    do {
        depth += *lexer->at == '{';
        depth -= *lexer->at == '}';
        if (*lexer->at == '%') {
            lexer_skip_line(lexer);
        } else {
            lexer_advance(lexer, *lexer->at == '\\' ? 2 : 1);
        }
    } while (depth > 0 && lexer->at < lexer->end);
    return true;
}

const char *lexer_plain_text(Arena *arena, const char *written)
{
    g_autofree char *valid = g_utf8_make_valid(written, -1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!g_str_has_prefix(at, "\\_")) {
            g_string_append_unichar(text, g_unichar_isspace(character) ? ' ' : character);
        }
    }
    g_strstrip(text->str);
    return arena_copy(arena, text->str);
}
