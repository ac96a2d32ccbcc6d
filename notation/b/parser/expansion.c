/* Replacing each use of a definition by its text. An argument is expanded where its parameter
 * stands, with the meanings that its names have where it was written. */
#include "notation/b/parser/definitions.h"

#include <string.h>

typedef struct Frame {
    const BDefinition *definition;
    const BTokens *arguments;
    const BUse *use;
    const struct Frame *caller; /* NULL outside all definitions */
} Frame;

typedef struct {
    const BDefinitions *definitions;
    Arena *arena;
    GArray *out;
    size_t spent;
    unsigned depth;
    const char *fault; /* why the outermost use that is being expanded is given up, or NULL */
} Expander;

static const BToken *expand_one(Expander *expander, const BToken *token, const BToken *end,
                                const Frame *frame);

static G_GNUC_PRINTF(2, 3) void give_up(Expander *expander, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!expander->fault) {
        expander->fault = arena_vprintf(expander->arena, format, arguments);
    }
    va_end(arguments);
}

static void spend(Expander *expander, size_t tokens)
{
    expander->spent += tokens;
    if (expander->spent > B_MAX_EXPANSION) {
        give_up(expander, "the definitions expand past the limit of %d words and symbols",
                B_MAX_EXPANSION);
    }
}

static void emit(Expander *expander, BToken token, const Frame *frame)
{
    token.use = frame ? frame->use : NULL;
    g_array_append_val(expander->out, token);
}

/* `text` in the place of `name`, in unseen brackets unless it comes to one token. */
static void expand_text(Expander *expander, const BToken *name, BTokens text, const Frame *frame)
{
    GArray *out = expander->out;
    guint start = out->len;
    emit(expander, (BToken){.kind = BT_EXPANSION, .place = name->place, .text = name->text}, NULL);
    if (++expander->depth > B_MAX_DEPTH) {
        give_up(expander, "the definitions are nested more deeply than the limit of %d levels",
                B_MAX_DEPTH);
    }
    for (const BToken *token = text.start; token < text.end && !expander->fault;) {
        spend(expander, 1);
        token = expand_one(expander, token, text.end, frame);
    }
    expander->depth--;
    if (out->len == start + 2) {
        g_array_remove_index(out, start);
    } else {
        g_array_index(out, BToken, start).span = out->len - start;
        emit(expander, (BToken){.kind = BT_EXPANSION_END, .place = text.end[-1].place}, frame);
    }
    b_token_add_tags(expander->arena, &g_array_index(out, BToken, start), name->tags);
    if (name->label) {
        g_array_index(out, BToken, start).label = name->label;
    }
}

/* Divides what stands in the brackets after `name` at its commas, and gives the token after it. */
static const BToken *read_arguments(Expander *expander, const BToken *name, const BToken *end,
                                    GArray *arguments)
{
    const BToken *open = name + 1;
    if (open == end || open->kind != BT_OPEN) {
        return open;
    }
    int depth = 0;
    BTokens argument = {open + 1, open + 1};
    for (; argument.end != end && argument.end->kind != BT_END_OF_TEXT && !expander->fault;
         argument.end++) {
        const BToken *token = argument.end;
        spend(expander, 1);
        if (depth == 0 && (token->kind == BT_COMMA || token->kind == BT_CLOSE)) {
            if (argument.start == token) {
                give_up(expander, "an argument of `%s` is missing", name->text);
            }
            g_array_append_val(arguments, argument);
            if (token->kind == BT_CLOSE) {
                return token + 1;
            }
            argument.start = token + 1;
        }
        depth += b_token_nesting(token) + b_token_opens_block(token) - (token->kind == BT_END);
    }
    give_up(expander, "the arguments of `%s` have no closing `)`", name->text);
    return open;
}

static void refuse_cycle(Expander *expander, const BDefinition *definition, const Frame *frame)
{
    for (const Frame *outer = frame; outer; outer = outer->caller) {
        if (outer->definition == definition) {
            give_up(expander, "the definition `%s` uses itself%s%s%s, and a macro cannot",
                    definition->name->text, outer == frame ? "" : " through `",
                    outer == frame ? "" : frame->use->name, outer == frame ? "" : "`");
        }
    }
}

/* ProB runs code of its own for a name that is marked so, and the definition's text is a dummy. */
static void refuse_external(Expander *expander, const char *name)
{
    static const char *const marks[] = {"EXTERNAL_FUNCTION_", "EXTERNAL_PREDICATE_",
                                        "EXTERNAL_SUBSTITUTION_"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        g_autofree char *mark = g_strconcat(marks[i], name, NULL);
        if (b_definition(expander->definitions, mark)) {
            give_up(expander, "`%s` is one of ProB's external functions, which are not supported",
                    name);
        }
    }
}

static const BToken *expand_use(Expander *expander, const BDefinition *definition,
                                const BToken *name, const BToken *end, const Frame *frame)
{
    g_autoptr(GArray) arguments = g_array_new(FALSE, FALSE, sizeof(BTokens));
    size_t wanted = definition->parameter_count;
    const BToken *after = wanted > 0 ? read_arguments(expander, name, end, arguments) : name + 1;
    if (arguments->len != wanted) {
        give_up(expander, "the definition `%s` takes %zu argument%s, but is given %u on line %u",
                name->text, wanted, wanted == 1 ? "" : "s", arguments->len, name->place.line);
    }
    refuse_cycle(expander, definition, frame);
    refuse_external(expander, name->text);
    if (!expander->fault) {
        BUse *use = ARENA_NEW(expander->arena, BUse, 1);
        *use = (BUse){name->text, name->place};
        Frame inner = {definition, (const BTokens *)(void *)arguments->data, use, frame};
        expand_text(expander, name, definition->body, &inner);
    }
    return after;
}

/* Gives the token after what it has used up. `end` is NULL in the outermost text. */
static const BToken *expand_one(Expander *expander, const BToken *token, const BToken *end,
                                const Frame *frame)
{
    bool named = token->kind == BT_NAME || token->kind == BT_BEFORE;
    guint start = expander->out->len;
    size_t count = named && frame ? frame->definition->parameter_count : 0;
    size_t index = 0;
    while (index < count && strcmp(frame->definition->name[2 * index + 2].text, token->text) != 0) {
        index++;
    }
    const BDefinition *definition = named ? b_definition(expander->definitions, token->text) : NULL;
    const BToken *after = token + 1;
    if (index < count) {
        expand_text(expander, token, frame->arguments[index], frame->caller);
    } else if (definition) {
        after = expand_use(expander, definition, token, end, frame);
    } else {
        emit(expander, *token, frame);
        return after;
    }
    if (token->kind == BT_BEFORE && !expander->fault) {
        BToken *variable = &g_array_index(expander->out, BToken, start);
        if (variable->kind != BT_NAME) {
            give_up(expander, "`%s$0` needs `%s` to stand for a variable", token->text,
                    token->text);
        }
        variable->kind = BT_BEFORE;
    }
    return after;
}

/* The names of components are not expanded. */
static bool precedes_component(const BToken *token)
{
    return (token->kind >= BT_MACHINE && token->kind <= BT_IMPLEMENTATION) ||
           b_token_is_clause(token, B_CLAUSE_REFINES);
}

GArray *b_definitions_expand(const BDefinitions *definitions, Arena *arena, const BToken *tokens,
                             size_t *spent)
{
    GArray *out = g_array_new(FALSE, FALSE, sizeof(BToken));
    Expander expander = {definitions, arena, out, *spent, 0, NULL};
    const BToken *token = tokens;
    while (token->kind != BT_END_OF_TEXT) {
        const BToken *use = token;
        guint start = out->len;
        if (token > tokens && precedes_component(token - 1)) {
            emit(&expander, *token++, NULL);
            continue;
        }
        token = expand_one(&expander, token, NULL, NULL);
        if (expander.fault) {
            BToken fault = {
                .kind = BT_INVALID, .place = use->place, .text = g_steal_pointer(&expander.fault)};
            g_array_set_size(out, start);
            if (expander.spent > B_MAX_EXPANSION) {
                fault.kind = BT_END_OF_TEXT;
                *spent = expander.spent;
                return g_array_append_val(out, fault);
            }
            emit(&expander, fault, NULL);
        }
    }
    *spent = expander.spent;
    return g_array_append_val(out, *token);
}
