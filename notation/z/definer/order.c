/* Which names a paragraph uses depends on the schemas that it includes, so only the type checker
 * can tell. Each paragraph is checked on trial, until a trial meets no name that is waiting. */
#include "notation/z/definer/order.h"

#include "notation/z/checker/check.h"
#include "notation/z/definer/define.h"
#include "notation/z/parser/parser.h"

#include <string.h>

enum { CYCLE_MAX_SHOWN = 8 };

typedef enum { ENTRY_WAITING, ENTRY_STARTED, ENTRY_DEFINED } EntryState;

/* Checking marks a tree, so a paragraph is kept as the place from which to parse it afresh. */
typedef struct Entry {
    Box box;
    Parser start;
    Place place;
    EntryState state;
    bool cyclic;         /* which has been reported */
    struct Entry *user;  /* the one that waits for this one, or NULL */
    const char *used_as; /* by that */
    GPtrArray *needs;    /* names from its last trial that are yet to be seen to */
} Entry;

struct Backlog {
    Specification *specification;
    Kernel *kernel;
    ReadOptions options;
    Diagnostics *diagnostics;
    Diagnostics *ignored; /* those of trials, and of parsing again */
    Arena tokens;
    GPtrArray *entries;
    GHashTable *definers; /* each name to its Entry */
};

static void entry_free(void *entry)
{
    g_ptr_array_unref(((Entry *)entry)->needs);
    g_free(entry);
}

Backlog *backlog_new(Specification *specification, Kernel *kernel, ReadOptions options,
                     Diagnostics *diagnostics)
{
    Backlog *backlog = g_new(Backlog, 1);
    *backlog = (Backlog){
        .specification = specification,
        .kernel = kernel,
        .options = options,
        .diagnostics = diagnostics,
        .ignored = diagnostics_new(),
        .entries = g_ptr_array_new_with_free_func(entry_free),
        .definers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return backlog;
}

void backlog_free(Backlog *backlog)
{
    diagnostics_free(backlog->ignored);
    g_ptr_array_unref(backlog->entries);
    g_hash_table_unref(backlog->definers);
    arena_clear(&backlog->tokens);
    g_free(backlog);
}

static void add_name(Backlog *backlog, Entry *entry, const char *name)
{
    if (name && !g_hash_table_contains(backlog->definers, name)) {
        g_hash_table_insert(backlog->definers, g_strdup(name), entry);
    }
}

static void add_names(Backlog *backlog, Entry *entry, Nodes names)
{
    for (size_t i = 0; i < names.count; i++) {
        add_name(backlog, entry, names.items[i]->text);
    }
}

static void add_defined(Backlog *backlog, Entry *entry, const Paragraph *paragraph)
{
    const Node *body = paragraph->body;
    if (paragraph->kind == PARAGRAPH_AXIOMATIC) {
        for (size_t i = 0; i < body->scope->count; i++) {
            add_names(backlog, entry, body->scope->declarations[i].names);
        }
    } else if (paragraph->kind != PARAGRAPH_CONJECTURE) {
        add_name(backlog, entry, paragraph->name);
    }
    if (paragraph->kind == PARAGRAPH_GIVEN || paragraph->kind == PARAGRAPH_FREE_TYPE) {
        add_names(backlog, entry, body->operands);
    }
}

/* The lexer takes its tokens back when it reads on. */
static Box keep_box(Arena *arena, Box box)
{
    size_t count = 1;
    while (box.tokens[count - 1].kind != TOKEN_END) {
        count++;
    }
    Token *tokens = ARENA_NEW(arena, Token, count);
    for (size_t i = 0; i < count; i++) {
        tokens[i] = box.tokens[i];
        tokens[i].text = arena_copy(arena, tokens[i].text);
    }
    box.tokens = tokens;
    box.title = arena_copy(arena, box.title);
    return box;
}

void backlog_add(Backlog *backlog, const Box *read)
{
    Box box = keep_box(&backlog->tokens, *read);
    Arena trees = {0};
    Parser parser = {.arena = &trees, .diagnostics = backlog->diagnostics, .next = box.tokens};
    Paragraph paragraph;
    for (Parser start = parser; parse_paragraph(&parser, &box, &paragraph); start = parser) {
        Entry *entry = g_new(Entry, 1);
        *entry = (Entry){
            .box = box, .start = start, .place = paragraph.place, .needs = g_ptr_array_new()};
        entry->start.arena = NULL;
        g_ptr_array_add(backlog->entries, entry);
        for (const Paragraph *next = &paragraph; next; next = next->partner) {
            add_defined(backlog, entry, next);
        }
        arena_clear(&trees);
    }
    arena_clear(&trees);
}

/* Checks the paragraph, and defines nothing. */
static void try_paragraph(Reading *reading, const Paragraph *paragraph)
{
    Node *body = paragraph->body;
    declare_formals(reading, paragraph->formals);
    if (paragraph->kind == PARAGRAPH_FREE_TYPE) {
        for (; paragraph; paragraph = paragraph->partner) {
            Nodes branches = paragraph->body->operands;
            for (size_t i = 0; i < branches.count; i++) {
                if (branches.items[i]->operands.count > 0) {
                    check_set(reading, node_operand(branches.items[i], 0));
                }
            }
        }
    } else if (paragraph->kind == PARAGRAPH_CONSTRAINT || paragraph->kind == PARAGRAPH_CONJECTURE) {
        check_predicate(reading, body);
    } else if (paragraph->kind != PARAGRAPH_GIVEN) {
        check_expression(reading, body);
    }
    check_postponed(reading);
}

/* A trial adds to the entry's needs. */
static void read_entry(Backlog *backlog, Entry *entry, ReadingKind kind)
{
    Arena trees = {0};
    Parser parser = entry->start;
    parser.arena = &trees;
    parser.diagnostics = backlog->ignored;
    Paragraph paragraph;
    parse_paragraph(&parser, &entry->box, &paragraph);
    Reading reading = reading_open(kind, backlog->specification, backlog->kernel, &trees,
                                   kind == READING_TRIAL ? backlog->ignored : backlog->diagnostics);
    if (kind == READING_TRIAL) {
        reading.watched = backlog->definers;
        reading.mentioned = entry->needs;
        try_paragraph(&reading, &paragraph);
    } else {
        reading.lenient = entry->cyclic || entry->box.after_gap;
        define_paragraph(backlog->specification, &reading, &paragraph, backlog->options);
    }
    reading_close(&reading);
    arena_clear(&trees);
}

/* `last` uses `name`, which one of its own users defines. */
static void report_cycle(Backlog *backlog, Entry *last, const char *name)
{
    const Entry *first = g_hash_table_lookup(backlog->definers, name);
    g_autoptr(GString) path = g_string_new(NULL);
    const Entry *step = last;
    for (size_t shown = 0; step != first && shown < CYCLE_MAX_SHOWN; shown++, step = step->user) {
        g_autofree char *link = g_strdup_printf("`%s`, which uses ", step->used_as);
        g_string_prepend(path, link);
    }
    diagnostics_error(backlog->diagnostics, first->place,
                      "no order defines `%s` before its use: its paragraph uses %s%s`%s`", name,
                      step == first ? "" : "others that lead to ", path->str, name);
    last->cyclic = true;
}

/* The next waiting entry that the last trial found `entry` to use, or NULL. */
static Entry *next_needed(Backlog *backlog, Entry *entry)
{
    while (entry->needs->len > 0) {
        const char *name = g_ptr_array_steal_index(entry->needs, entry->needs->len - 1);
        Entry *needed = g_hash_table_lookup(backlog->definers, name);
        if (needed->state == ENTRY_WAITING) {
            needed->user = entry;
            needed->used_as = name;
            return needed;
        }
        if (needed->state == ENTRY_STARTED && needed != entry && !entry->cyclic) {
            report_cycle(backlog, entry, name);
        }
    }
    return NULL;
}

/* A search in depth, whose stack is the chain of users. */
static void define_with_needs(Backlog *backlog, Entry *entry)
{
    while (entry) {
        entry->state = ENTRY_STARTED;
        Entry *needed = next_needed(backlog, entry);
        if (!needed) {
            read_entry(backlog, entry, READING_TRIAL);
            needed = next_needed(backlog, entry);
        }
        if (!needed) {
            read_entry(backlog, entry, READING_PARAGRAPH);
            entry->state = ENTRY_DEFINED;
        }
        entry = needed ? needed : entry->user;
    }
}

void backlog_define(Backlog *backlog)
{
    for (size_t i = 0; i < backlog->entries->len; i++) {
        Entry *entry = backlog->entries->pdata[i];
        if (entry->state == ENTRY_WAITING) {
            define_with_needs(backlog, entry);
        }
    }
    g_hash_table_remove_all(backlog->definers);
    g_ptr_array_set_size(backlog->entries, 0);
}
