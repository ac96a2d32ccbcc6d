#include "tactics/lemmas.h"

#include "tactics/lists.h"

#include <string.h>

/* A presumption is stated under its theorem's name after this, which no goal's name begins with.
 * No transcript has such a name, so the audit would reject a proof that cited one. */
static const char PRESUMED[] = "¬?";

const Precedent *lemmas_precedent(const Prover *prover, const char *name)
{
    for (size_t i = 0; i < prover->precedents.count; i++) {
        if (strcmp(prover->precedents.items[i].name, name) == 0) {
            return &prover->precedents.items[i];
        }
    }
    return NULL;
}

const Lemma *lemmas_presume(Kernel *kernel, const Conjecture *theorem)
{
    g_autofree char *name = g_strconcat(PRESUMED, theorem->name, NULL);
    const Lemma *stated = theory_lemma(kernel, name);
    return stated ? stated
                  : theory_add_lemma(kernel, name, theorem->formula, (Axioms){0}, (Names){0});
}

const Lemma *lemmas_state(Prover *prover, const Conjecture *theorem)
{
    const Precedent *precedent = lemmas_precedent(prover, theorem->name);
    if (precedent) {
        return precedent->lemma;
    }
    return prover->earlier.may_presume ? lemmas_presume(prover->kernel, theorem) : NULL;
}

Lemmas lemmas_rules(Prover *prover)
{
    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    for (size_t i = 0; i < prover->precedents.count; i++) {
        const Precedent *precedent = &prover->precedents.items[i];
        list_add_once(rules, precedent->is_rule ? precedent->lemma : NULL);
    }
    for (size_t i = 0; i < prover->earlier.rules.count; i++) {
        list_add_once(rules, lemmas_state(prover, prover->earlier.rules.items[i]));
    }
    return LIST_KEPT(Lemmas, prover->kernel, rules);
}

const Theorem *lemmas_cite(Prover *prover, const Lemma *lemma)
{
    if (lemma && prover->earlier.used && g_str_has_prefix(lemma->name, PRESUMED)) {
        g_hash_table_add(prover->earlier.used, g_strdup(lemma->name + strlen(PRESUMED)));
    }
    return rule_cite(prover->kernel, lemma);
}

Names lemmas_presumed(Kernel *kernel, Lemmas lemmas)
{
    const char **names = kernel_allocate(kernel, lemmas.count, sizeof *names);
    size_t count = 0;
    for (size_t i = 0; i < lemmas.count; i++) {
        if (g_str_has_prefix(lemmas.items[i]->name, PRESUMED)) {
            names[count++] = lemmas.items[i]->name + strlen(PRESUMED);
        }
    }
    return (Names){names, count};
}
