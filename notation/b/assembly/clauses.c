/* Clauses that are predicates, as lists of conjuncts with their places. */
#include "machine/terms.h"
#include "notation/b/assembly/assembly.h"

void clause_check(Assembly *assembly, const Instance *instance, BClause clause)
{
    BNode *node = instance->component->clauses[clause];
    BNodes predicates =
        node && node->kind == B_LIST ? node->operands : (BNodes){&node, node != NULL};
    for (size_t i = 0; i < predicates.count; i++) {
        b_check_predicate(assembly->reading, predicates.items[i]);
    }
    b_check_postponed(assembly->reading);
}

static void translate_conjuncts(Assembly *assembly, const BNode *node, const char *owner,
                                GArray *provisions)
{
    if (node->kind == B_AND || node->kind == B_LIST) {
        for (size_t i = 0; i < node->operands.count; i++) {
            translate_conjuncts(assembly, b_operand(node, i), owner, provisions);
        }
        return;
    }
    Provision provision = {b_translate(assembly->reading, node), node->place, owner, false};
    if (provision.formula) {
        g_array_append_val(provisions, provision);
    }
}

Origin origins_take(Assembly *assembly, Place place)
{
    GArray *origins = assembly->reading->origins;
    Origin origin = {.place = place};
    if (!assembly->reading->failed) {
        origins_gather(assembly->kernel, origins, 0, NULL, place);
        origin = g_array_index(origins, Origin, 0);
    }
    g_array_set_size(origins, 0);
    return origin;
}

Passage *passage_keep(Assembly *assembly, const Instance *instance, Passage passage)
{
    guint place = 0;
    g_ptr_array_find(assembly->files.all, instance->component, &place);
    passage.inherited = place >= assembly->files.named_count;
    passage.machine = instance->level->machine;
    Passage *kept = kernel_copy(assembly->kernel, &passage, 1, sizeof passage);
    g_ptr_array_add(assembly->development->passages, kept);
    return kept;
}

Passage *clause_translate(Assembly *assembly, const Instance *instance, BClause clause,
                          PassageKind kind, GArray *provisions)
{
    const BComponent *component = instance->component;
    if (!component->clauses[clause]) {
        return NULL;
    }
    g_autofree char *full_name = g_strconcat(instance->prefix, component->name, NULL);
    const char *name =
        kernel_name(assembly->kernel, kind == PASSAGE_AXIOMS ? component->name : full_name);
    guint first = provisions->len;
    g_array_set_size(assembly->reading->origins, 0);
    translate_conjuncts(assembly, component->clauses[clause], name, provisions);
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    for (guint i = first; i < provisions->len; i++) {
        g_ptr_array_add(terms, (void *)g_array_index(provisions, Provision, i).formula);
    }
    Passage passage = {
        .kind = kind,
        .name = name,
        .terms = terms_keep(assembly->kernel, terms),
        .origin = origins_take(assembly, component->keywords[clause]),
    };
    return terms->len > 0 ? passage_keep(assembly, instance, passage) : NULL;
}
