/* A local definition abstracts from every value in its body that it can. So ∃ y • (a, y) ∈ f and
 * ∃ y • (b, y) ∈ g share a Skolem function, and the solver sees that equal operands give equal
 * results. */
#include "solvers/derive.h"
#include "tactics/auto/private.h"

#include <string.h>

struct Locals {
    GHashTable *symbols;   /* by body */
    GHashTable *witnesses; /* by symbol: ∃ x • P ⊢ P[its call] */
    GHashTable *hidden;    /* the results of locals_hide */
};

Locals *locals_new(void)
{
    Locals *locals = g_new(Locals, 1);
    *locals = (Locals){g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL),
                       g_hash_table_new(NULL, NULL)};
    return locals;
}

void locals_free(Locals *locals)
{
    g_hash_table_unref(locals->symbols);
    g_hash_table_unref(locals->witnesses);
    g_hash_table_unref(locals->hidden);
    g_free(locals);
}

/* No name in a specification has the mark that term_fresh adds. */
bool is_local_call(const Term *term)
{
    return term->kind == TERM_CALL && strchr(term->symbol->name, '%');
}

/* A term on its way to being the body of a definition. */
typedef struct {
    Kernel *kernel;
    bool only_variables; /* or else any value that uses no bound variable */
    GHashTable *done;
    GPtrArray *parameters;
    GPtrArray *arguments;
} Abstraction;

static const Term *add_parameter(Abstraction *abstraction, const Term *argument)
{
    g_autofree char *name = g_strdup_printf("p%u", abstraction->parameters->len + 1);
    const Term *parameter = term_variable(abstraction->kernel, name, argument->type);
    g_ptr_array_add(abstraction->parameters, (gpointer)parameter);
    g_ptr_array_add(abstraction->arguments, (gpointer)argument);
    return parameter;
}

static const Term *abstract(Abstraction *abstraction, const Term *term);

static const Term *abstract_operands(Abstraction *abstraction, const Term *term)
{
    if (term->count == 0) {
        return term;
    }
    g_autofree const Term **operands = g_new(const Term *, term->count);
    for (size_t i = 0; i < term->count; i++) {
        operands[i] = abstract(abstraction, term->operands[i]);
    }
    return term_rebuild(abstraction->kernel, term, (Terms){operands, term->count});
}

static const Term *abstract(Abstraction *abstraction, const Term *term)
{
    gpointer known;
    if (g_hash_table_lookup_extended(abstraction->done, term, NULL, &known)) {
        return known;
    }
    bool is_argument = abstraction->only_variables
                           ? term->kind == TERM_VARIABLE
                           : term->loose == 0 && term->type->kind != TYPE_FORMULA;
    const Term *result =
        is_argument ? add_parameter(abstraction, term) : abstract_operands(abstraction, term);
    g_hash_table_insert(abstraction->done, (gpointer)term, (gpointer)result);
    return result;
}

/* The kernel wants each type variable of a body to show in a call. */
static void add_carriers(Abstraction *abstraction, const Term *body)
{
    Kernel *kernel = abstraction->kernel;
    Types needed = term_type_variables(kernel, TERMS(body));
    Types shown = term_type_variables(kernel, terms_view(abstraction->parameters));
    for (size_t i = 0; i < needed.count; i++) {
        if (!types_have(shown, needed.items[i])) {
            add_parameter(abstraction, term_carrier(kernel, needed.items[i]));
        }
    }
}

/* A call that unfolds to `term`. A formula keeps its arithmetic, which would spoil a trigger. */
static const Term *local_call(Normaliser *normaliser, const char *hint, const Term *term)
{
    Kernel *kernel = normaliser->kernel;
    if (!term) {
        return NULL;
    }
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) parameters = g_ptr_array_new();
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    Abstraction abstraction = {kernel, term->type->kind == TYPE_FORMULA, done, parameters,
                               arguments};
    const Term *body = abstract_operands(&abstraction, term);
    if (!body) {
        return NULL;
    }
    if (body->generic) {
        add_carriers(&abstraction, body);
    }
    const Symbol *symbol = g_hash_table_lookup(normaliser->locals->symbols, body);
    if (!symbol) {
        const char *name = term_fresh(kernel, hint, type_integer(kernel))->name;
        symbol = theory_define(kernel, name, terms_view(parameters), body);
        g_hash_table_insert(normaliser->locals->symbols, (gpointer)body, (gpointer)symbol);
    }
    return symbol ? term_call(kernel, symbol, term->type, terms_view(arguments)) : NULL;
}

static const Term *rebind(Kernel *kernel, TermKind kind, const Term *binder)
{
    return term_binder(kernel, kind, binder->name, binder->bound, binder->operands[0]);
}

/* ∃ x • P ⊢ P[call], where `symbol` is defined as the choice of such an x. */
static const Theorem *prove_witness(Kernel *kernel, const Symbol *symbol)
{
    const Term *choice = symbol->body;
    const Term *call = term_call(kernel, symbol, symbol->type, symbol->parameters);
    const Theorem *exists = rule_assume(kernel, rebind(kernel, TERM_EXISTS, choice));
    const Theorem *chosen = derive_detach(kernel, rule_specify(kernel, choice), exists);
    const Theorem *folding = rule_symmetric(kernel, rule_unfold(kernel, call));
    return derive_transport(kernel, chosen, equals_for_equals(kernel, choice, folding));
}

Witness locals_witness(Normaliser *normaliser, const Term *existential)
{
    Kernel *kernel = normaliser->kernel;
    const Term *call =
        local_call(normaliser, existential->name, rebind(kernel, TERM_CHOICE, existential));
    if (!call) {
        return (Witness){0};
    }
    const Symbol *symbol = call->symbol;
    const Theorem *general = g_hash_table_lookup(normaliser->locals->witnesses, symbol);
    if (!general) {
        general = prove_witness(kernel, symbol);
        g_hash_table_insert(normaliser->locals->witnesses, (gpointer)symbol, (gpointer)general);
    }
    Substitution arguments = {.variables = symbol->parameters, .values = term_operands(call)};
    return (Witness){call, rule_instantiate(kernel, general, arguments)};
}

const Theorem *locals_name(Normaliser *normaliser, const Term *formula)
{
    return rule_unfold(normaliser->kernel, local_call(normaliser, "part", formula));
}

static const Theorem *hide_operands(Normaliser *normaliser, const Term *term)
{
    g_autofree const Theorem **equations = g_new(const Theorem *, term->count);
    for (size_t i = 0; i < term->count; i++) {
        equations[i] = locals_hide(normaliser, term->operands[i]);
    }
    return rule_congruence(normaliser->kernel, term, (Theorems){equations, term->count});
}

const Theorem *locals_hide(Normaliser *normaliser, const Term *term)
{
    Kernel *kernel = normaliser->kernel;
    if (!term || !has_trait(normaliser, term, TRAIT_HIDDEN)) {
        return rule_reflexive(kernel, term);
    }
    gpointer known;
    if (g_hash_table_lookup_extended(normaliser->locals->hidden, term, NULL, &known)) {
        return known;
    }
    const Theorem *equation;
    if (term_is_binder(term) || term->kind == TERM_IF) {
        const Term *call = local_call(normaliser, "value", term);
        const Theorem *folding = rule_symmetric(kernel, rule_unfold(kernel, call));
        equation = rule_transitive(kernel, folding, locals_hide(normaliser, call));
    } else {
        equation = hide_operands(normaliser, term);
    }
    g_hash_table_insert(normaliser->locals->hidden, (gpointer)term, (gpointer)equation);
    return equation;
}
