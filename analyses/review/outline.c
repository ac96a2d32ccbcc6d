#include "analyses/outline.h"

#include "notation/toolkit.h"
#include "tactics/library.h"

#include <glib.h>
#include <string.h>

/* What is known of a kernel step. */
typedef struct {
    bool shown;
    size_t place;   /* in the outline, if shown */
    size_t visitor; /* 1 more than the place of the latest step whose search reached it */
} Mark;

/* `marks` is keyed by theorems. A mark starts out blank. */
static Mark *mark_of(GHashTable *marks, const Theorem *theorem)
{
    Mark *mark = g_hash_table_lookup(marks, theorem);
    if (!mark) {
        mark = g_new0(Mark, 1);
        g_hash_table_insert(marks, (void *)theorem, mark);
    }
    return mark;
}

static void show_evidence(GHashTable *marks, Evidence evidence)
{
    if (evidence.theorem) {
        mark_of(marks, evidence.theorem)->shown = true;
    }
    for (size_t i = 0; i < evidence.axioms.count; i++) {
        mark_of(marks, evidence.axioms.items[i])->shown = true;
    }
}

static int by_place(const void *left, const void *right)
{
    size_t first = *(const size_t *)left;
    size_t second = *(const size_t *)right;
    return (first > second) - (first < second);
}

static void push_premises(GPtrArray *pending, const Theorem *theorem)
{
    Theorems premises = theorem_step(theorem)->premises;
    for (size_t i = premises.count; i-- > 0;) {
        g_ptr_array_add(pending, (void *)premises.items[i]);
    }
}

/* A search names its own symbols after fresh variables, which have a % that no Z name has. */
bool is_specified_definition(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_DEFINITION && !g_str_has_prefix(symbol->name, TOOLKIT_PREFIX) &&
           !strchr(symbol->name, '%');
}

const char *basis_noun(Basis basis)
{
    static const char *const nouns[BASIS_COUNT] = {
        [BASIS_AXIOM] = "axiom",           [BASIS_LEMMA] = "lemma",
        [BASIS_DEFINITION] = "definition", [BASIS_FREE_TYPE] = "free type",
        [BASIS_PRINCIPLE] = "principle",   [BASIS_LAW] = "law",
    };
    return nouns[basis];
}

Basis basis_of_citation(const char *name)
{
    return g_str_has_prefix(name, LAW_PREFIX) ? BASIS_LAW : BASIS_LEMMA;
}

typedef struct {
    Basis basis;
    const char *name; /* NULL for a step of pure logic */
} Fact;

static Fact fact_of(const Kernel *kernel, const Step *step)
{
    const char *const *names = step->names.items;
    switch (step->rule) {
    case RULE_AXIOM:
        return (Fact){BASIS_AXIOM, names[0]};
    case RULE_CITE:
        return (Fact){basis_of_citation(names[0]), names[0]};
    case RULE_PRINCIPLE:
        return (Fact){BASIS_PRINCIPLE, names[0]};
    case RULE_FREE_TYPE:
        return (Fact){BASIS_FREE_TYPE, theory_symbol(kernel, names[1])->owner->name};
    case RULE_UNFOLD: {
        const Term *term = step->terms.items[0];
        bool is_named = term->kind == TERM_CALL && is_specified_definition(term->symbol);
        return (Fact){BASIS_DEFINITION, is_named ? term->symbol->name : NULL};
    }
    default:
        return (Fact){0};
    }
}

static int by_basis_and_name(const void *left, const void *right)
{
    const Fact *first = left;
    const Fact *second = right;
    return first->basis == second->basis ? strcmp(first->name, second->name)
                                         : (int)first->basis - (int)second->basis;
}

static void name_facts(Kernel *kernel, GArray *facts, Names names[BASIS_COUNT])
{
    g_array_sort(facts, by_basis_and_name);
    const char **next = kernel_allocate(kernel, facts->len, sizeof *next);
    for (guint i = 0; i < facts->len; i++) {
        const Fact *fact = &g_array_index(facts, Fact, i);
        if (i > 0 && by_basis_and_name(fact - 1, fact) == 0) {
            continue;
        }
        if (names[fact->basis].count++ == 0) {
            names[fact->basis].items = next;
        }
        *next++ = fact->name;
    }
}

/* Searches down from `theorem` as far as the nearest steps that are shown. */
static OutlineStep fold(Kernel *kernel, GHashTable *marks, const Theorem *theorem, size_t place)
{
    g_autoptr(GArray) premises = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GArray) facts = g_array_new(FALSE, FALSE, sizeof(Fact));
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    size_t folded = 0;
    push_premises(pending, theorem);
    while (pending->len > 0) {
        const Theorem *next = g_ptr_array_steal_index(pending, pending->len - 1);
        Mark *mark = mark_of(marks, next);
        if (mark->visitor == place + 1) {
            continue;
        }
        mark->visitor = place + 1;
        if (mark->shown) {
            g_array_append_val(premises, mark->place);
            continue;
        }
        folded++;
        Fact fact = fact_of(kernel, theorem_step(next));
        if (fact.name) {
            g_array_append_val(facts, fact);
        }
        push_premises(pending, next);
    }
    g_array_sort(premises, by_place);
    OutlineStep step = {
        .theorem = theorem,
        .premises = kernel_copy(kernel, premises->data, premises->len, sizeof(size_t)),
        .premise_count = premises->len,
        .folded = folded,
    };
    name_facts(kernel, facts, step.facts);
    return step;
}

Outline outline_new(Kernel *kernel, const Verdict *verdict, bool unfolded)
{
    Theorems steps = verdict->steps;
    g_autoptr(GHashTable) marks = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    show_evidence(marks, verdict->falsifying);
    show_evidence(marks, verdict->verifying);

    OutlineStep *items = kernel_allocate(kernel, steps.count, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < steps.count; i++) {
        Mark *mark = mark_of(marks, steps.items[i]);
        Rule rule = theorem_step(steps.items[i])->rule;
        bool is_landmark = rule == RULE_NOTE || rule == RULE_TRUST ||
                           (rule == RULE_EVALUATE && verdict->kind != VERDICT_PROVED);
        if (mark->shown || unfolded || is_landmark) {
            items[count] = fold(kernel, marks, steps.items[i], count);
            mark->shown = true;
            mark->place = count++;
        }
    }
    return (Outline){items, count};
}
