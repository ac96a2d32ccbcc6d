/* Reads a theorem as a table of cases. */
#include "machine/variables.h"
#include "solvers/derive.h"
#include "tactics/forms.h"
#include "tactics/strategy/private.h"

#include <string.h>

enum { TABLE_MAX_CASES = 100 };

#define STEP_NAME "step"

/* A theorem with its quantifiers and conditions taken off. */
typedef struct {
    const Theorem *body; /* has the conditions as antecedents */
    Terms conditions;
} Opened;

/* A generic parameter is taken to be its whole type, as in a law. */
static Opened open_theorem(Kernel *kernel, const Theorem *theorem, Terms named)
{
    Opened opened = {.body = theorem};
    size_t binders = 0;
    for (const Term *formula; (formula = theorem_formula(opened.body));) {
        if (formula->kind == TERM_IMPLIES) {
            const Term *condition = formula->operands[0];
            opened.conditions = terms_append(kernel, opened.conditions, TERMS(condition));
            opened.body = derive_detach(kernel, opened.body, rule_assume(kernel, condition));
            continue;
        }
        if (formula->kind != TERM_FORALL) {
            break;
        }
        const Term *own = binders < named.count ? named.items[binders] : NULL;
        binders++;
        const Term *value = NULL;
        if (own && is_generic_parameter(own)) {
            value = term_carrier(kernel, own->type->parts[0]);
        } else {
            value = term_fresh(kernel, own ? own->name : formula->name, formula->bound);
        }
        opened.body = rule_specialise(kernel, opened.body, TERMS(value));
    }
    return opened;
}

/* ⊢ conditions ⇒ body */
static const Theorem *gather_conditions(Kernel *kernel, Opened opened)
{
    const Term *all = term_join(kernel, TERM_AND, opened.conditions);
    const Term *whole = term_binary(kernel, TERM_IMPLIES, all, theorem_formula(opened.body));
    const Theorem *theorem = opened.body;
    for (size_t i = 0; i < opened.conditions.count; i++) {
        const Term *condition = opened.conditions.items[i];
        const Theorem *part = derive_tautology(
            kernel, SEQUENT(antecedent(all), consequent(condition)), opened.conditions);
        theorem = rule_cut(kernel, condition, part, theorem);
    }
    return rule_connective(kernel, consequent(whole), THEOREMS(theorem));
}

static void collect_cases(const Term *written, const Term *instance, GPtrArray *cases)
{
    if (written->kind != TERM_OR) {
        g_ptr_array_add(cases, (gpointer)instance);
        return;
    }
    collect_cases(written->operands[0], instance->operands[0], cases);
    collect_cases(written->operands[1], instance->operands[1], cases);
}

Terms table_cases(Kernel *kernel, const Term *written, const Term *instance)
{
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    collect_cases(written, instance, cases);
    return terms_keep(kernel, cases);
}

/* Adds the distinct atoms of `formula` to `found`. False unless each is i ∈ A, of variables. */
static bool collect_memberships(Kernel *kernel, const Term *formula, Terms *found)
{
    if (term_is_connective(formula)) {
        return collect_memberships(kernel, formula->operands[0], found) &&
               (formula->count == 1 || collect_memberships(kernel, formula->operands[1], found));
    }
    if (formula->kind != TERM_MEMBER || formula->operands[0]->kind != TERM_VARIABLE ||
        formula->operands[1]->kind != TERM_VARIABLE) {
        return false;
    }
    if (!terms_have(*found, formula)) {
        *found = terms_append(kernel, *found, TERMS(formula));
    }
    return true;
}

/* Z has no variables for predicates, so a theorem about connectives speaks of i ∈ A and i ∈ B. If
 * it says nothing else of i, A or B, those match any predicates. */
static void generalise_memberships(Kernel *kernel, const Term *equivalence, Table *table)
{
    Terms memberships = {0};
    if (!collect_memberships(kernel, table->pattern, &memberships) || memberships.count < 2) {
        return;
    }
    const Term *element = memberships.items[0]->operands[0];
    Terms predicates = {0};
    for (size_t i = 0; i < memberships.count; i++) {
        if (memberships.items[i]->operands[0] != element) {
            return;
        }
        const Term *predicate = term_fresh(kernel, "P", type_formula(kernel));
        predicates = terms_append(kernel, predicates, TERMS(predicate));
        equivalence = term_replace(kernel, equivalence, memberships.items[i], predicate);
    }
    if (term_variables(kernel, TERMS(equivalence)).count == predicates.count) {
        table->pattern = equivalence->operands[0];
        table->unknowns = predicates;
        table->element = element;
        table->memberships = memberships;
    }
}

/* Of the variables that matching leaves open, only the step may be used. A law does not keep the
 * names of its variables. */
static char *read_step(Kernel *kernel, Terms open, Table *table)
{
    for (size_t i = 0; i < open.count; i++) {
        const Term *variable = open.items[i];
        g_autofree char *name = g_strndup(variable->name, strcspn(variable->name, "%"));
        bool is_step = table->is_law || g_str_equal(name, STEP_NAME);
        if (!is_step || table->step || !type_is_number(variable->type)) {
            return g_strdup_printf("its left side does not mention %s, and only a number called "
                                   "'" STEP_NAME "' may be left out",
                                   name);
        }
        table->step = variable;
    }
    Types fixed = term_type_variables(kernel, TERMS(table->pattern));
    if (term_type_variables(kernel, TERMS(theorem_formula(table->theorem))).count > fixed.count) {
        return g_strdup("its left side does not fix all of its generic parameters");
    }
    return NULL;
}

static char *form_defect(Kernel *kernel, const Term *body)
{
    if (!body || body->kind != TERM_IFF) {
        return g_strdup("it is not an equivalence, as in ∀ x : ℤ • x ≥ 0 ⇔ x = 0 ∨ x > 0");
    }
    size_t count = table_cases(kernel, body->operands[1], body->operands[1]).count;
    if (count < 2) {
        return g_strdup(
            body->operands[0]->kind == TERM_OR
                ? "its cases must be on the right of ⇔, and what they divide on the left"
                : "its right side is not two or more cases joined by ∨");
    }
    if (count > TABLE_MAX_CASES) {
        return g_strdup_printf("it has %zu cases, and the limit is %d", count, TABLE_MAX_CASES);
    }
    return NULL;
}

char *table_read(Kernel *kernel, const Theorem *theorem, const Conjecture *conjecture, Table *table)
{
    Opened opened = open_theorem(kernel, theorem, conjecture ? conjecture->variables : (Terms){0});
    const Term *body = theorem_formula(opened.body);
    char *defect = form_defect(kernel, body);
    if (defect) {
        return defect;
    }
    const Term *left = body->operands[0];
    bool reflexive = left->kind == TERM_EQUAL && left->operands[0] == left->operands[1];
    table->is_law = !conjecture;
    table->right = body->operands[1];
    table->theorem = gather_conditions(kernel, opened);
    table->pattern = reflexive ? left->operands[0] : left;
    if (!table->theorem) {
        return g_strdup(kernel_refusal(kernel).reason);
    }
    if (left->kind == TERM_TRUE || left->kind == TERM_FALSE) {
        return g_strdup("its left side must say what it divides: a predicate, or t = t for an "
                        "expression t");
    }
    table->unknowns = term_variables(kernel, TERMS(table->pattern));
    Terms used = term_variables(kernel, TERMS(theorem_formula(table->theorem)));
    defect = read_step(kernel, terms_without(kernel, used, table->unknowns), table);
    if (!defect) {
        generalise_memberships(kernel, body, table);
    }
    return defect;
}
