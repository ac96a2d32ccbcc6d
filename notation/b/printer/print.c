/* Names, types, and the way in to printing terms. */
#include "notation/print.h"
#include "notation/b/printer/private.h"
#include "notation/b/words.h"

#include <string.h>

BNode *phrase_leaf(Phrasing *phrasing, BKind kind, const char *text)
{
    return b_node_new(&phrasing->arena, kind, (Place){0}, text);
}

BNode *phrase_node(Phrasing *phrasing, BKind kind, BNode *first, BNode *second)
{
    BNode *node = b_node_add(&phrasing->arena, phrase_leaf(phrasing, kind, NULL), first);
    return second ? b_node_add(&phrasing->arena, node, second) : node;
}

bool phrase_spend(Phrasing *phrasing)
{
    bool remains = phrasing->allowance > 0;
    phrasing->allowance -= remains;
    return remains;
}

bool phrase_is_taken(const Phrasing *phrasing, const char *name)
{
    return g_hash_table_contains(phrasing->taken, name) || b_is_reserved(name) ||
           theory_symbol(phrasing->kernel, name) || theory_type(phrasing->kernel, name);
}

BNode *phrase_tuple(Phrasing *phrasing, const Type *type, BNode *const *parts, BKind pair)
{
    if (type->kind == TYPE_PRODUCT) {
        BNode *nest = parts[0];
        for (size_t i = 1; i < type->count; i++) {
            nest = phrase_node(phrasing, pair, nest, parts[i]);
        }
        return nest;
    }
    BNode *record = phrase_leaf(phrasing, pair == B_PAIR ? B_RECORD : B_STRUCT, NULL);
    for (size_t i = 0; i < type->count; i++) {
        BNode *field = phrase_leaf(phrasing, B_FIELD, type->fields[i]);
        b_node_add(&phrasing->arena, record, b_node_add(&phrasing->arena, field, parts[i]));
    }
    return record;
}

BNode *phrase_type(Phrasing *phrasing, const Type *type)
{
    if (type->count > 0 && !phrase_spend(phrasing)) {
        return phrase_leaf(phrasing, B_ERROR, NULL);
    }
    BNode **parts = ARENA_NEW(&phrasing->arena, BNode *, type->count);
    for (size_t i = 0; i < type->count; i++) {
        parts[i] = phrase_type(phrasing, type->parts[i]);
    }
    switch (type->kind) {
    case TYPE_FORMULA:
        return phrase_leaf(phrasing, B_NAME, "predicate");
    case TYPE_INTEGER:
        return phrase_leaf(phrasing, B_INTEGER, NULL);
    case TYPE_REAL:
        return phrase_leaf(phrasing, B_NAME, "REAL");
    case TYPE_POWER:
        return phrase_node(phrasing, B_POW, parts[0], NULL);
    case TYPE_PRODUCT:
    case TYPE_BINDING:
        return phrase_tuple(phrasing, type, parts, B_TIMES);
    default:
        return phrase_leaf(phrasing, B_NAME, type->name);
    }
}

void b_print_type(GString *out, const Type *type)
{
    Phrasing phrasing = {.allowance = PRINT_MIN_SUBTERMS};
    b_print_formula(out, phrase_type(&phrasing, type));
    arena_clear(&phrasing.arena);
}

void b_print_name(GString *out, const char *name)
{
    const char *mark = strrchr(name, '%');
    if (!mark) {
        g_string_append(out, name);
        return;
    }
    g_string_append_printf(out, "%.*s_%s", (int)strcspn(name, "%'$"), name, mark + 1);
}

/* Takes the names of the variables, gathers those that are fresh, and grows the allowance. */
static void survey(Phrasing *phrasing, const Term *term, GHashTable *seen, GPtrArray *fresh)
{
    if (!g_hash_table_add(seen, (Term *)term)) {
        return;
    }
    phrasing->allowance += PRINT_SHARING * term->count;
    if (term->kind == TERM_VARIABLE && strchr(term->name, '%')) {
        g_ptr_array_add(fresh, (char *)term->name);
    } else if (term->kind == TERM_VARIABLE) {
        g_hash_table_add(phrasing->taken, (char *)term->name);
    }
    for (size_t i = 0; i < term->count; i++) {
        survey(phrasing, term->operands[i], seen, fresh);
    }
}

static Phrasing phrasing_open(Kernel *kernel, Sequent sequent)
{
    Phrasing phrasing = {
        .kernel = kernel_child(kernel, SIZE_MAX),
        .allowance = PRINT_MIN_SUBTERMS,
        .taken = g_hash_table_new(g_str_hash, g_str_equal),
        .fresh = g_hash_table_new(g_str_hash, g_str_equal),
    };
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    for (size_t i = 0; i < sequent.count; i++) {
        survey(&phrasing, sequent.items[i].formula, seen, fresh);
    }
    for (guint i = 0; i < fresh->len; i++) {
        g_autoptr(GString) name = g_string_new(NULL);
        b_print_name(name, fresh->pdata[i]);
        while (phrase_is_taken(&phrasing, name->str)) {
            g_string_append_c(name, '_');
        }
        char *shown = (char *)arena_text(&phrasing.arena, name->str, name->len);
        g_hash_table_add(phrasing.taken, shown);
        g_hash_table_insert(phrasing.fresh, fresh->pdata[i], shown);
    }
    return phrasing;
}

static void phrasing_close(Phrasing *phrasing)
{
    g_hash_table_unref(phrasing->taken);
    g_hash_table_unref(phrasing->fresh);
    arena_clear(&phrasing->arena);
    kernel_free(phrasing->kernel);
}

void b_print_term(GString *out, Kernel *kernel, const Term *term)
{
    Phrasing phrasing = phrasing_open(kernel, SEQUENT(consequent(term)));
    b_print_formula(out, phrase_term(&phrasing, term));
    phrasing_close(&phrasing);
}

void b_print_conjuncts(GString *out, Kernel *kernel, const Term *formula)
{
    Phrasing phrasing = phrasing_open(kernel, SEQUENT(consequent(formula)));
    b_print_lines(out, phrase_term(&phrasing, formula), 2);
    phrasing_close(&phrasing);
}

static void put_side(GString *out, Phrasing *phrasing, Sequent sequent, Side side)
{
    const char *before = side == CONSEQUENT ? " " : "";
    for (size_t i = 0; i < sequent.count; i++) {
        if (sequent.items[i].side == side) {
            g_string_append(out, before);
            b_print_formula(out, phrase_term(phrasing, sequent.items[i].formula));
            before = ", ";
        }
    }
}

void b_print_sequent(GString *out, Kernel *kernel, Sequent sequent)
{
    Phrasing phrasing = phrasing_open(kernel, sequent);
    size_t start = out->len;
    put_side(out, &phrasing, sequent, ANTECEDENT);
    g_string_append(out, out->len > start ? " |-" : "|-");
    put_side(out, &phrasing, sequent, CONSEQUENT);
    phrasing_close(&phrasing);
}
