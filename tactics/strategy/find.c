/* From a strategy's name to its theorems. */
#include "machine/variables.h"
#include "tactics/command.h"
#include "tactics/lemmas.h"
#include "tactics/library.h"
#include "tactics/lists.h"
#include "tactics/strategy/private.h"

#include <string.h>

typedef struct {
    const Prover *prover;
    GArray *tables;
    char *complaint;
} Search;

static bool add_table(Search *search, const char *name, const Theorem *theorem,
                      const Conjecture *conjecture)
{
    Table table = {.name = name};
    g_autofree char *defect = table_read(search->prover->kernel, theorem, conjecture, &table);
    if (defect) {
        search->complaint = g_strdup_printf("%s cannot be a strategy: %s", name, defect);
        return false;
    }
    g_array_append_val(search->tables, table);
    return true;
}

static const Theorem *cite_or_assume(const Prover *prover, const Conjecture *conjecture)
{
    const Precedent *precedent = lemmas_precedent(prover, conjecture->name);
    return precedent && precedent->lemma ? rule_cite(prover->kernel, precedent->lemma)
                                         : rule_assume(prover->kernel, conjecture->formula);
}

static void add_conjectures(Search *search, const char *glob, Place *place)
{
    const Specification *specification = search->prover->specification;
    for (size_t i = 0; i < specification_conjecture_count(specification); i++) {
        const Conjecture *conjecture = specification_conjecture(specification, i);
        if (glob_matches(glob, conjecture->name) &&
            !add_table(search, conjecture->name, cite_or_assume(search->prover, conjecture),
                       conjecture)) {
            *place = conjecture->place;
            return;
        }
    }
}

static void add_laws(Search *search, const char *name)
{
    Library *library = search->prover->library;
    const char *bare = g_str_has_prefix(name, LAW_PREFIX) ? name + strlen(LAW_PREFIX) : name;
    Names laws = library_names(library);
    for (size_t i = 0; i < laws.count && !search->complaint; i++) {
        const char *law = laws.items[i];
        if (g_str_equal(law, bare) || g_strcmp0(library_strategy(library, law), name) == 0) {
            add_table(search, law, library_law(library, search->prover->kernel, law), NULL);
        }
    }
}

const Strategy *strategy_find(const Prover *prover, const char *name, const Term *step,
                              char **complaint, Place *place)
{
    g_autoptr(GArray) tables = g_array_new(FALSE, FALSE, sizeof(Table));
    Search search = {prover, tables, NULL};
    add_conjectures(&search, name, place);
    if (tables->len == 0) {
        add_laws(&search, name);
    }
    if (search.complaint) {
        *complaint = search.complaint;
    }
    if (search.complaint || tables->len == 0) {
        return NULL;
    }
    Kernel *kernel = prover->kernel;
    Strategy found = {kernel_copy(kernel, tables->data, tables->len, sizeof(Table)), tables->len,
                      step};
    return kernel_copy(kernel, &found, 1, sizeof found);
}

bool strategy_rewrites_disjunctions(const Strategy *strategy)
{
    for (size_t i = 0; i < strategy->count; i++) {
        const Table *table = &strategy->tables[i];
        if (!table->element || table->pattern->kind != TERM_OR ||
            !terms_have(table->unknowns, table->pattern->operands[0]) ||
            !terms_have(table->unknowns, table->pattern->operands[1])) {
            return false;
        }
    }
    return true;
}

Names strategy_names(const Library *library, Kernel *kernel)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    Names laws = library_names(library);
    for (size_t i = 0; i < laws.count; i++) {
        const char *name = library_strategy(library, laws.items[i]);
        if (name && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
            g_ptr_array_add(names, (gpointer)name);
        }
    }
    return LIST_KEPT(Names, kernel, names);
}
