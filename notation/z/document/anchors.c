#include "notation/z/document/anchors.h"

#include "notation/tags.h"

#include <string.h>

struct Anchors {
    Arena arena;
    GArray *tags;    /* of LineTag */
    GPtrArray *bare; /* the Tag of each */
    guint settled;   /* how many of them a box has seen */
    LineTag latest;  /* for a tag on the last box as a whole */
};

Anchors *anchors_new(void)
{
    Anchors *anchors = g_new0(Anchors, 1);
    anchors->tags = g_array_new(FALSE, FALSE, sizeof(LineTag));
    anchors->bare = g_ptr_array_new();
    return anchors;
}

void anchors_free(Anchors *anchors)
{
    g_array_unref(anchors->tags);
    g_ptr_array_unref(anchors->bare);
    arena_clear(&anchors->arena);
    g_free(anchors);
}

void anchors_read_comment(Anchors *anchors, const char *text, Place place)
{
    if (!anchors) {
        return;
    }
    GArray *tags = anchors->tags;
    const Tag *last = tags->len > 0 ? g_array_index(tags, LineTag, tags->len - 1).tag : NULL;
    if (last && last->place.file == place.file && !place_is_before(last->place, place)) {
        return;
    }
    const Tag *tag = tag_read(&anchors->arena, text, strcspn(text, "\n"), place);
    if (tag) {
        bool ends_box = anchors->latest.box.file == place.file && anchors->latest.end == place.line;
        LineTag found = ends_box ? anchors->latest : (LineTag){0};
        found.tag = tag;
        g_array_append_val(tags, found);
        g_ptr_array_add(anchors->bare, (void *)tag);
    }
}

/* The `if` that a `then` or an `else` goes with. */
static const Token *opener_of(const Token *first, const Token *keyword)
{
    int depth = 0;
    for (const Token *token = keyword; token-- > first;) {
        depth += (token->kind == TOKEN_ELSE) - (token->kind == TOKEN_IF);
        if (depth < 0) {
            return token;
        }
    }
    return NULL;
}

/* A line that ends in a `then` part is about that part. So is one with just an `else` part. */
static void find_branch(LineTag *tag, const Token *first, const Token *on_line)
{
    const Token *keyword = NULL;
    bool has_then = false;
    for (const Token *token = on_line; token->kind != TOKEN_END && token->place.line == tag->line;
         token++) {
        has_then |= token->kind == TOKEN_THEN;
        keyword = token->kind == TOKEN_THEN || token->kind == TOKEN_ELSE ? token : keyword;
    }
    tag->is_else = keyword && keyword->kind == TOKEN_ELSE;
    const Token *opener = keyword && !(tag->is_else && has_then) ? opener_of(first, keyword) : NULL;
    tag->conditional = opener ? opener->place : (Place){0};
}

/* `token` is the first of the box that is not on an earlier line than the tag. */
static void settle(LineTag *tag, const Box *box, const Token *token)
{
    tag->is_above = token->kind != TOKEN_END && token->place.line > tag->tag->place.line;
    if (token->kind == TOKEN_END && token > box->tokens) {
        token--;
    }
    tag->line = tag->is_above && token == box->tokens ? box->place.line : token->place.line;
    while (token > box->tokens && token[-1].place.line == tag->line) {
        token--;
    }
    find_branch(tag, box->tokens, token);
}

void anchors_read_box(Anchors *anchors, const Box *box)
{
    const Token *last = box->tokens;
    while (last->kind != TOKEN_END) {
        last++;
    }
    anchors->latest = (LineTag){
        .box = box->place, .end = last->place.line, .line = box->place.line, .is_above = true};
    const Token *token = box->tokens;
    for (; anchors->settled < anchors->tags->len; anchors->settled++) {
        LineTag *tag = &g_array_index(anchors->tags, LineTag, anchors->settled);
        Place place = tag->tag->place;
        if (tag->box.file || place.file != box->place.file) {
            continue;
        }
        while (token < last && (token->place.line < place.line || token->kind == TOKEN_NEWLINE)) {
            token++;
        }
        tag->box = box->place;
        tag->end = last->place.line;
        settle(tag, box, token);
    }
}

Tags anchors_tags(const Anchors *anchors)
{
    return (Tags){(const Tag *const *)anchors->bare->pdata, anchors->bare->len};
}

LineTags anchors_line_tags(const Anchors *anchors)
{
    return (LineTags){(const LineTag *)(void *)anchors->tags->data, anchors->tags->len};
}
