#include "tactics/language/fact.h"

#include "notation/suggest.h"
#include "tactics/language/primitives/primitive.h"
#include "tactics/lemmas.h"
#include "tactics/library.h"

#include <string.h>

static const char *const principle_names[] = {
    [PRINCIPLE_NATURAL_INDUCTION] = "NaturalInductionPrinciple",
    [PRINCIPLE_EMPTY] = "EmptyPrinciple",
    [PRINCIPLE_INSERT] = "InsertPrinciple",
    [PRINCIPLE_FINITE_INDUCTION] = "FiniteInductionPrinciple",
};

static void consider_all(Suggestion *suggestion, Names names)
{
    for (size_t i = 0; i < names.count; i++) {
        suggestion_consider(suggestion, names.items[i]);
    }
}

static char *unknown_fact(const Prover *prover, const char *name)
{
    Suggestion suggestion = suggestion_for(name);
    for (size_t i = 0; i < prover->precedents.count; i++) {
        suggestion_consider(&suggestion, prover->precedents.items[i].name);
    }
    Axioms axioms = theory_axioms(prover->kernel);
    for (size_t i = 0; i < axioms.count; i++) {
        suggestion_consider(&suggestion, axioms.items[i]->name);
    }
    consider_all(&suggestion, (Names){principle_names, G_N_ELEMENTS(principle_names)});
    consider_all(&suggestion, library_names(prover->library));
    g_autofree char *advice = suggestion_advice(&suggestion);
    return g_strdup_printf("no conjecture, axiom or law is called '%s'%s", name, advice);
}

static const Theorem *find_theorem(const Prover *prover, const char *name)
{
    Kernel *kernel = prover->kernel;
    const Axiom *axiom = theory_axiom(kernel, name);
    if (axiom) {
        return rule_axiom(kernel, axiom);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(principle_names); i++) {
        if (strcmp(principle_names[i], name) == 0) {
            return rule_principle(kernel, (Principle)i, type_variable(kernel, "X"));
        }
    }
    return library_law(prover->library, kernel, name);
}

const Theorem *fact_find(const Prover *prover, const char *name, char **complaint)
{
    Kernel *kernel = prover->kernel;
    const Precedent *precedent = lemmas_precedent(prover, name);
    if (precedent && precedent->lemma) {
        return rule_cite(kernel, precedent->lemma);
    }
    if (precedent && precedent->defect) {
        g_autofree char *reason =
            g_strdup_printf("this step needs %s, which %s", name, precedent->defect);
        return kernel_refuse(kernel, kernel_name(kernel, reason), NULL);
    }
    const Theorem *theorem = find_theorem(prover, name);
    if (!theorem) {
        *complaint = precedent
                         ? g_strdup_printf("'%s' does not come before '%s', so it is no fact there",
                                           name, prover->conjecture->name)
                         : unknown_fact(prover, name);
    }
    return theorem;
}

static void note_arguments(Arguments arguments, GHashTable *names, GPtrArray *pending)
{
    for (size_t i = 0; i < arguments.count; i++) {
        if (arguments.items[i].form == ARGUMENT_NAME) {
            g_hash_table_add(names, (gpointer)arguments.items[i].text);
        } else if (arguments.items[i].form == ARGUMENT_TACTIC) {
            g_ptr_array_add(pending, (gpointer)arguments.items[i].tactic);
        }
    }
}

void fact_names(const Tactic *tactic, GHashTable *names)
{
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, (gpointer)tactic);
    while (pending->len > 0) {
        const Tactic *next = g_ptr_array_steal_index(pending, pending->len - 1);
        if (!next || !g_hash_table_add(visited, (gpointer)next)) {
            continue;
        }
        if (next->kind == TACTIC_PRIMITIVE) {
            note_arguments(primitive_arguments(next, TAKES_FACTS), names, pending);
            note_arguments(primitive_arguments(next, TAKES_STRATEGY), names, pending);
        } else if (next->kind == TACTIC_CALL) {
            note_arguments(next->arguments, names, pending);
            g_ptr_array_add(pending, (gpointer)next->definition->body);
        }
        g_ptr_array_add(pending, (gpointer)next->first);
        g_ptr_array_add(pending, (gpointer)next->second);
    }
}
