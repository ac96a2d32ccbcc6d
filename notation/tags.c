#include "notation/tags.h"

#include <string.h>

static const char KEYWORD[] = "@REQ";
static const char OPENERS[] = "%/* \t\r\n";
static const char SEPARATORS[] = ",; \t\r\n";

static bool starts_with_keyword(const char *text)
{
    size_t length = strlen(KEYWORD);
    return g_ascii_strncasecmp(text, KEYWORD, length) == 0 && !g_ascii_isalpha(text[length]);
}

static bool is_name(const char *word)
{
    for (const char *at = word; *at; at = g_utf8_next_char(at)) {
        if (!g_unichar_isalnum(g_utf8_get_char(at)) && (at == word || !strchr("_-./#", *at))) {
            return false;
        }
    }
    return true;
}

/* name { [,] name } [ (: | --) remark ] */
static void read_names(Arena *arena, char *text, Tag *tag)
{
    text[strcspn(text, ":")] = '\0';
    g_auto(GStrv) words = g_strsplit_set(text, SEPARATORS, -1);
    const char **names = ARENA_NEW(arena, const char *, g_strv_length(words) + 1);
    size_t count = 0;
    for (char **word = words; *word && !g_str_has_prefix(*word, "--"); word++) {
        if (!**word || strcmp(*word, KEYWORD) == 0 || strspn(*word, "@*/") == strlen(*word)) {
            continue;
        }
        if (!is_name(*word)) {
            tag->fault =
                arena_printf(arena,
                             "`%s` is no name, which has letters, digits and _ - . / #; a remark "
                             "may follow the names after a colon",
                             *word);
            return;
        }
        names[count++] = arena_copy(arena, *word);
    }
    tag->names = (Names){names, count};
    tag->fault = count == 0 ? "it names no requirement" : NULL;
}

const Tag *tag_read(Arena *arena, const char *text, size_t length, Place place)
{
    if (!memchr(text, '@', length)) {
        return NULL;
    }
    g_autoptr(GString) comment = g_string_new(NULL);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    g_string_replace(g_string_assign(comment, valid), "\\_", "_", 0);
    char *start = comment->str + strspn(comment->str, OPENERS);
    bool is_well_placed = starts_with_keyword(start);
    if (!is_well_placed && !strstr(start, KEYWORD)) {
        return NULL;
    }
    Tag *tag = ARENA_NEW(arena, Tag, 1);
    *tag = (Tag){.place = place};
    if (is_well_placed) {
        char *rest = start + strlen(KEYWORD);
        read_names(arena, rest + strspn(rest, ": \t"), tag);
    } else {
        tag->fault = "the comment must start with `@REQ` and a space";
    }
    return tag;
}

Tags tags_take(Arena *arena, GPtrArray *list, guint first)
{
    guint count = list->len - first;
    if (count == 0) {
        return (Tags){0};
    }
    const Tag **items = ARENA_NEW(arena, const Tag *, count);
    memcpy(items, list->pdata + first, count * sizeof *items);
    g_ptr_array_set_size(list, (int)first);
    return (Tags){items, count};
}

Tags tags_join(Arena *arena, Tags first, Tags second)
{
    if (first.count == 0 || second.count == 0) {
        return first.count == 0 ? second : first;
    }
    const Tag **items = ARENA_NEW(arena, const Tag *, first.count + second.count);
    memcpy(items, first.items, first.count * sizeof *items);
    memcpy(items + first.count, second.items, second.count * sizeof *items);
    return (Tags){items, first.count + second.count};
}
