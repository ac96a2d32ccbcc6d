/* The library's facts about a goal: laws, specialised to the terms that occur in it.
 *
 * Matching here, and not in the solver, lets the simplifier take apart the actual operands of an
 * instance, and keeps the number of instances small and known. */
#include "solvers/derive.h"
#include "tactics/forms.h"
#include "tactics/library/private.h"
#include "tactics/lists.h"
#include "tactics/match.h"

enum {
    MAX_ROUNDS = 4,
    MAX_FACTS = 400,
    MAX_PAIRED_FACTS = 60, /* from laws of two patterns, which grow with the square of the goal */
};

typedef struct {
    Library *library;
    Kernel *kernel;
    LawUse use;
    GHashTable *visited;
    GPtrArray *terms;       /* those visited, each after its parts */
    GHashTable *bound;      /* the variables that stand for bound ones */
    GHashTable *statements; /* by law */
    GHashTable *formulas;   /* of the facts */
    GPtrArray *facts;
    GHashTable *sequences; /* the types of sets that the goal takes only as sequences */
} Harvest;

static void visit(Harvest *harvest, const Term *term);

static void visit_body(Harvest *harvest, const Term *binder)
{
    Terms variables = fresh_variables(harvest->kernel, binder);
    for (size_t i = 0; i < variables.count; i++) {
        g_hash_table_add(harvest->bound, (gpointer)variables.items[i]);
    }
    visit(harvest, term_open(harvest->kernel, binder, variables));
}

static void visit(Harvest *harvest, const Term *term)
{
    if (!term || term->count == 0 || term->kind == TERM_CHOICE ||
        !g_hash_table_add(harvest->visited, (gpointer)term)) {
        return;
    }
    if (term_is_binder(term)) {
        visit_body(harvest, term);
    } else {
        for (size_t i = 0; i < term->count; i++) {
            visit(harvest, term->operands[i]);
        }
    }
    g_ptr_array_add(harvest->terms, (gpointer)term);
}

/* A goal that says of some sets that they are sequences, and of none of their type that it is
 * finite, means lengths by their sizes. The laws of sizes in general would only be in the way. */
static void find_sequences(Harvest *harvest)
{
    for (guint i = 0; i < harvest->terms->len; i++) {
        const Term *term = harvest->terms->pdata[i];
        if (term->kind == TERM_SEQUENCES) {
            g_hash_table_add(harvest->sequences, (gpointer)term->type->parts[0]);
        }
    }
    for (guint i = 0; i < harvest->terms->len; i++) {
        const Term *term = harvest->terms->pdata[i];
        if (term->kind == TERM_FINITE) {
            g_hash_table_remove(harvest->sequences, term->operands[0]->type);
        }
    }
}

static bool is_general(Names shape)
{
    for (size_t i = 1; i < shape.count; i++) {
        if (shape.items[i][0] != '\0') {
            return false;
        }
    }
    return true;
}

/* A damaged law has no formula. */
static const Statement *statement_of(Harvest *harvest, const Law *law)
{
    Statement *statement = g_hash_table_lookup(harvest->statements, law);
    if (!statement) {
        statement = g_new0(Statement, 1);
        law_read(law, harvest->kernel, statement);
        g_hash_table_insert(harvest->statements, (gpointer)law, statement);
    }
    return statement;
}

static bool pattern_matches(Harvest *harvest, const Law *law, size_t pattern, const Term *term,
                            Substitution *substitution)
{
    bool is_length = term->kind == TERM_SIZE &&
                     g_hash_table_contains(harvest->sequences, term->operands[0]->type);
    if (!shape_fits(law->shapes[pattern], term) ||
        (is_length && is_general(law->shapes[pattern]))) {
        return false;
    }
    const Statement *statement = statement_of(harvest, law);
    return statement->formula && term_match(harvest->kernel, statement->patterns.items[pattern],
                                            statement->variables, term, substitution);
}

static Terms bound_variables(Harvest *harvest, Terms terms)
{
    Terms variables = term_variables(harvest->kernel, terms);
    const Term **bound = kernel_allocate(harvest->kernel, variables.count, sizeof *bound);
    size_t count = 0;
    for (size_t i = 0; i < variables.count; i++) {
        if (g_hash_table_contains(harvest->bound, variables.items[i])) {
            bound[count++] = variables.items[i];
        }
    }
    return (Terms){bound, count};
}

static void add_fact(Harvest *harvest, const Law *law, Substitution match)
{
    Kernel *kernel = harvest->kernel;
    Terms variables = statement_of(harvest, law)->variables;
    g_autofree const Term **values = g_new(const Term *, variables.count);
    for (size_t i = 0; i < variables.count; i++) {
        values[i] = term_substitute(kernel, variables.items[i], match);
    }
    const Theorem *fact = library_law(harvest->library, kernel, law->lemma);
    if (match.types.variables.count > 0) {
        fact = rule_instantiate(kernel, fact, (Substitution){.types = match.types});
    }
    fact = rule_specialise(kernel, fact, (Terms){values, variables.count});
    fact = derive_forall(kernel, bound_variables(harvest, match.values), fact);
    if (fact && g_hash_table_add(harvest->formulas, (gpointer)theorem_formula(fact))) {
        g_ptr_array_add(harvest->facts, (gpointer)fact);
    }
}

/* Adds a fact for each other term that completes `match`, until there are `most` facts in all. */
static void add_pairs(Harvest *harvest, const Law *law, const Term *first, Substitution match,
                      guint most)
{
    for (guint i = 0; i < harvest->terms->len && harvest->facts->len < most; i++) {
        const Term *second = harvest->terms->pdata[i];
        Substitution both = match;
        if (second != first && pattern_matches(harvest, law, 1, second, &both) &&
            bound_variables(harvest, both.values).count == 0) {
            add_fact(harvest, law, both);
        }
    }
}

/* Matches the laws that have `patterns` patterns against the terms from `start` on. */
static void add_facts(Harvest *harvest, guint start, size_t patterns, guint most)
{
    for (guint i = start; i < harvest->terms->len; i++) {
        const Term *term = harvest->terms->pdata[i];
        const GPtrArray *laws = library_laws_for(harvest->library, term);
        for (guint j = 0; laws && j < laws->len && harvest->facts->len < most; j++) {
            const Law *law = laws->pdata[j];
            Substitution match = {0};
            if (law->use != harvest->use || law->pattern_count != patterns ||
                !pattern_matches(harvest, law, 0, term, &match)) {
                continue;
            }
            if (patterns == 1) {
                add_fact(harvest, law, match);
            } else if (bound_variables(harvest, match.values).count == 0) {
                add_pairs(harvest, law, term, match, most);
            }
        }
    }
}

static void add_rounds(Harvest *harvest)
{
    guint matched = 0;
    guint visited = 0;
    int rounds = harvest->use == LAW_FACT ? MAX_ROUNDS : 1;
    for (int round = 0; round < rounds; round++) {
        add_facts(harvest, matched, 1, MAX_FACTS);
        matched = harvest->terms->len;
        for (; visited < harvest->facts->len; visited++) {
            visit(harvest, theorem_formula(harvest->facts->pdata[visited]));
        }
    }
}

static Theorems instances(Library *library, Kernel *kernel, LawUse use, Terms terms)
{
    if (!library) {
        return (Theorems){0};
    }
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_autoptr(GHashTable) bound = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) statements = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) formulas = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) facts = g_ptr_array_new();
    g_autoptr(GHashTable) sequences = g_hash_table_new(NULL, NULL);
    Harvest harvest = {library, kernel,     use,      visited, found,
                       bound,   statements, formulas, facts,   sequences};
    for (size_t i = 0; i < terms.count; i++) {
        visit(&harvest, terms.items[i]);
    }
    if (use == LAW_FACT) {
        find_sequences(&harvest);
    }
    add_facts(&harvest, 0, 2, MAX_PAIRED_FACTS);
    add_rounds(&harvest);
    return LIST_KEPT(Theorems, kernel, facts);
}

Theorems library_facts(Library *library, Kernel *kernel, Terms terms)
{
    return instances(library, kernel, LAW_FACT, terms);
}

Theorems library_hints(Library *library, Kernel *kernel, Terms terms)
{
    return instances(library, kernel, LAW_HINT, terms);
}
