#include "tactics/counterexample/constants.h"

#include "tactics/forms.h"
#include "tactics/lists.h"

typedef enum { USE_NONE, USE_ASSUMED, USE_OBLIGED } Use;

typedef struct {
    const Axiom *axiom;
    Reach reach;
    Use use;
} Entry;

typedef struct {
    Kernel *kernel;
    Entry *entries; /* one for each axiom */
    size_t count;
    GHashTable *pieces;   /* from a constant to a formula that its equations make of `z` */
    GHashTable *tabular;  /* the constants that are declared with a finite domain */
    GHashTable *defining; /* the axioms that gave a piece */
    GHashTable *reached;  /* types and constants */
    GHashTable *fixed;    /* some of those */
    GPtrArray *types;     /* the fixed ones, in order */
    GPtrArray *symbols;
} Chooser;

static bool is_constant(const Term *term)
{
    return term->kind == TERM_CALL && term->symbol->kind == SYMBOL_CONSTANT && term->count == 0;
}

static bool is_generic(const Symbol *symbol)
{
    return symbol->parameters.count > 0 || symbol->type->generic;
}

bool type_is_tabular(const Type *type)
{
    bool finite = !type_is_number(type) && (!type->free || is_enumeration(type->free));
    for (size_t i = 0; i < type->count && finite; i++) {
        finite = type_is_tabular(type->parts[i]);
    }
    return finite;
}

static const Term *member_of(Kernel *kernel, const Symbol *set)
{
    return term_variable(kernel, "z", set->type->parts[0]);
}

/* The context of part of an axiom: ∀ variables • guard ⇒ part. */
typedef struct {
    const Axiom *axiom;
    Terms variables;
    const Term *guard; /* or NULL */
} Context;

static const Term *also(Kernel *kernel, TermKind kind, const Term *earlier, const Term *formula)
{
    return earlier ? term_binary(kernel, kind, earlier, formula) : formula;
}

/* Notes that `element` is in `set` wherever the context's guard holds. */
static void add_piece(Chooser *chooser, Context context, const Symbol *set, const Term *element)
{
    Kernel *kernel = chooser->kernel;
    const Term *equation = term_equation(kernel, member_of(kernel, set), element);
    const Term *piece = term_bind(kernel, TERM_EXISTS, context.variables,
                                  also(kernel, TERM_AND, context.guard, equation));
    piece = also(kernel, TERM_OR, g_hash_table_lookup(chooser->pieces, set), piece);
    if (piece) {
        g_hash_table_insert(chooser->pieces, (gpointer)set, (gpointer)piece);
        g_hash_table_add(chooser->defining, (gpointer)context.axiom);
    }
}

/* Whether `set` is like seq X or 1 .. n → X, whose members are finite whatever their type. */
static bool has_finite_members(const Term *set)
{
    if (set->kind == TERM_CALL && !is_user_symbol(set->symbol) && set->count == 2) {
        return set->operands[0]->kind == TERM_RANGE || set->operands[0]->kind == TERM_DISPLAY;
    }
    return set->kind == TERM_SEQUENCES || set->kind == TERM_FINITE_SUBSETS;
}

static void read_equation(Chooser *chooser, Context context, const Term *left, const Term *right)
{
    Kernel *kernel = chooser->kernel;
    if (left->kind == TERM_APPLY && is_constant(left->operands[0]) &&
        !type_is_tabular(left->operands[1]->type)) {
        add_piece(chooser, context, left->operands[0]->symbol,
                  term_binary(kernel, TERM_TUPLE, left->operands[1], right));
    } else if (left->kind == TERM_MEMBER && is_constant(left->operands[1]) &&
               !type_is_tabular(left->operands[0]->type)) {
        context.guard = also(kernel, TERM_AND, context.guard, right);
        add_piece(chooser, context, left->operands[1]->symbol, left->operands[0]);
    }
}

static void read_axiom(Chooser *chooser, Context context, const Term *formula)
{
    Kernel *kernel = chooser->kernel;
    if (!formula) {
        return;
    }
    if (formula->kind == TERM_FORALL) {
        const Term *variable = term_fresh(kernel, formula->name, formula->bound);
        g_autoptr(GPtrArray) variables = g_ptr_array_new();
        terms_extend(variables, context.variables);
        list_add(variables, variable);
        context.variables = terms_keep(kernel, variables);
        read_axiom(chooser, context, term_open(kernel, formula, TERMS(variable)));
    } else if (formula->kind == TERM_IMPLIES) {
        context.guard = also(kernel, TERM_AND, context.guard, formula->operands[0]);
        read_axiom(chooser, context, formula->operands[1]);
    } else if (formula->kind == TERM_AND) {
        read_axiom(chooser, context, formula->operands[0]);
        read_axiom(chooser, context, formula->operands[1]);
    } else if (term_is_equation(formula)) {
        read_equation(chooser, context, formula->operands[0], formula->operands[1]);
    } else if (formula->kind == TERM_MEMBER && is_constant(formula->operands[0]) &&
               has_finite_members(formula->operands[1])) {
        g_hash_table_add(chooser->tabular, (gpointer)formula->operands[0]->symbol);
    }
}

static bool has_quantified_piece(const Term *pieces)
{
    while (pieces->kind == TERM_OR && pieces->operands[1]->kind != TERM_EXISTS) {
        pieces = pieces->operands[0];
    }
    return pieces->kind == TERM_OR || pieces->kind == TERM_EXISTS;
}

static bool is_specified(const Chooser *chooser, const Symbol *constant)
{
    const Term *pieces = g_hash_table_lookup(chooser->pieces, constant);
    return pieces && has_quantified_piece(pieces) &&
           !g_hash_table_contains(chooser->tabular, constant);
}

static void fix(Chooser *chooser, GPtrArray *list, const void *thing)
{
    if (g_hash_table_add(chooser->fixed, (gpointer)thing)) {
        list_add(list, thing);
    }
}

static void take_in(Chooser *chooser, Reach reach, Use use)
{
    for (size_t i = 0; i < reach.given.count; i++) {
        const Type *type = reach.given.items[i];
        if (type->free) {
            g_hash_table_add(chooser->reached, (gpointer)type);
        } else {
            fix(chooser, chooser->types, type);
        }
    }
    for (size_t i = 0; i < reach.symbol_count; i++) {
        const Symbol *symbol = reach.symbols[i];
        if (symbol->kind == SYMBOL_CONSTANT) {
            g_hash_table_add(chooser->reached, (gpointer)symbol);
            if (!is_generic(symbol) && (use == USE_OBLIGED || !is_specified(chooser, symbol))) {
                fix(chooser, chooser->symbols, symbol);
            }
        }
    }
}

static bool mentions_symbol(Reach reach, GHashTable *things)
{
    bool found = false;
    for (size_t i = 0; i < reach.symbol_count && !found; i++) {
        found = g_hash_table_contains(things, reach.symbols[i]);
    }
    return found;
}

static Use use_of(const Chooser *chooser, const Entry *entry)
{
    bool obliged = mentions_symbol(entry->reach, chooser->fixed);
    for (size_t i = 0; i < entry->reach.given.count && !obliged; i++) {
        obliged = g_hash_table_contains(chooser->fixed, entry->reach.given.items[i]);
    }
    if (obliged) {
        return USE_OBLIGED;
    }
    bool needed = mentions_symbol(entry->reach, chooser->reached) ||
                  g_hash_table_contains(chooser->reached, entry->axiom->owner);
    return needed ? USE_ASSUMED : USE_NONE;
}

static void close_under_axioms(Chooser *chooser, AxiomScope scope)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (Entry *entry = chooser->entries; entry < chooser->entries + chooser->count; entry++) {
            Use use = scope == AXIOMS_ALL ? USE_OBLIGED : use_of(chooser, entry);
            if (use > entry->use) {
                entry->use = use;
                take_in(chooser, entry->reach, use);
                changed = true;
            }
        }
    }
}

static int by_declaration(gconstpointer left, gconstpointer right)
{
    uint32_t first = (*(const Symbol *const *)left)->id;
    uint32_t second = (*(const Symbol *const *)right)->id;
    return (first > second) - (first < second);
}

/* The set that a constant's equations describe, or NULL if they need one of `later`. */
static const Term *describe(const Chooser *chooser, const Symbol *constant, GHashTable *later)
{
    Kernel *kernel = chooser->kernel;
    const Term *set = term_bind(kernel, TERM_COMPREHENSION, TERMS(member_of(kernel, constant)),
                                g_hash_table_lookup(chooser->pieces, constant));
    return set && !mentions_symbol(theory_reach(kernel, TERMS(set)), later) ? set : NULL;
}

static void sort_constants(const Chooser *chooser, Constants *result, GHashTable *computed)
{
    Kernel *kernel = chooser->kernel;
    g_autoptr(GPtrArray) loose = g_ptr_array_new();
    g_autoptr(GPtrArray) described = g_ptr_array_new();
    g_autoptr(GPtrArray) descriptions = g_ptr_array_new();
    g_autoptr(GHashTable) later = g_hash_table_new(NULL, NULL);
    g_ptr_array_sort(chooser->symbols, by_declaration);
    for (guint i = 0; i < chooser->symbols->len; i++) {
        if (is_specified(chooser, chooser->symbols->pdata[i])) {
            g_hash_table_add(later, chooser->symbols->pdata[i]);
        }
    }
    for (guint i = 0; i < chooser->symbols->len; i++) {
        const Symbol *symbol = chooser->symbols->pdata[i];
        const Term *set = is_specified(chooser, symbol) ? describe(chooser, symbol, later) : NULL;
        list_add(set ? described : loose, term_call(kernel, symbol, symbol->type, (Terms){0}));
        if (set) {
            list_add(descriptions, set);
            g_hash_table_add(computed, (gpointer)symbol);
        }
        g_hash_table_remove(later, symbol);
    }
    result->loose = terms_keep(kernel, loose);
    result->described = terms_keep(kernel, described);
    result->descriptions = terms_keep(kernel, descriptions);
}

static void sort_axioms(const Chooser *chooser, Constants *result, GHashTable *computed)
{
    Kernel *kernel = chooser->kernel;
    g_autoptr(GPtrArray) constraints = g_ptr_array_new();
    g_autoptr(GPtrArray) equations = g_ptr_array_new();
    g_autoptr(GPtrArray) assumed = g_ptr_array_new();
    result->all_axioms = true;
    for (Entry *entry = chooser->entries; entry < chooser->entries + chooser->count; entry++) {
        const Term *formula = entry->axiom->formula;
        result->all_axioms &= entry->use == USE_OBLIGED;
        bool declares = formula->kind == TERM_MEMBER && is_constant(formula->operands[0]) &&
                        g_hash_table_contains(computed, formula->operands[0]->symbol);
        bool defines = g_hash_table_contains(chooser->defining, entry->axiom) &&
                       mentions_symbol(entry->reach, computed);
        if (entry->use == USE_ASSUMED) {
            list_add(equations, formula);
            list_add(assumed, rule_axiom(kernel, entry->axiom));
        } else if (entry->use == USE_OBLIGED) {
            list_add(declares || defines || formula->generic ? equations : constraints, formula);
        }
    }
    result->constraints = terms_keep(kernel, constraints);
    result->equations = terms_keep(kernel, equations);
    result->assumed = LIST_KEPT(Theorems, kernel, assumed);
}

Constants constants_choose(Kernel *kernel, const Term *goal, AxiomScope scope)
{
    Axioms axioms = theory_axioms(kernel);
    g_autofree Entry *entries = g_new0(Entry, axioms.count + 1);
    g_autoptr(GHashTable) pieces = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) tabular = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) defining = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) fixed = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    Chooser chooser = {
        kernel, entries, axioms.count, pieces, tabular, defining, reached, fixed, types, symbols,
    };
    for (size_t i = 0; i < axioms.count; i++) {
        const Axiom *axiom = axioms.items[i];
        entries[i] = (Entry){axiom, theory_reach(kernel, TERMS(axiom->formula)), USE_NONE};
        read_axiom(&chooser, (Context){.axiom = axiom}, axiom->formula);
    }
    Types parameters = term_type_variables(kernel, TERMS(goal));
    for (size_t i = 0; i < parameters.count; i++) {
        list_add(types, parameters.items[i]);
    }
    take_in(&chooser, theory_reach(kernel, TERMS(goal)), USE_NONE);
    close_under_axioms(&chooser, scope);

    Constants result = {.types = LIST_KEPT(Types, kernel, types)};
    g_autoptr(GHashTable) computed = g_hash_table_new(NULL, NULL);
    sort_constants(&chooser, &result, computed);
    sort_axioms(&chooser, &result, computed);
    return result;
}
