#include "analyses/pairing.h"

#include "machine/variables.h"

#include <string.h>

/* What people put before or after a name, besides a digit or the name of the state. */
static const char *const ABSTRACT_MARKS[] = {"A", "Ab", "Abs", "Abstract", "Spec", NULL};
static const char *const CONCRETE_MARKS[] = {"C", "Con", "Conc", "Concrete", "D",   "Design",
                                             "I", "Imp", "Impl", "R",        "Ref", NULL};

/* How well two names match, the best last. */
typedef enum { MATCH_NONE, MATCH_SOLE_INITIALISATIONS, MATCH_BOTH_MARKED, MATCH_ONE_MARKED } Match;

typedef struct {
    const Operation *operation;
    GPtrArray *stems; /* its name, less one mark */
    size_t partners;  /* proposed so far */
    bool paired;
} Entrant;

static void add_stem(GPtrArray *stems, const char *name, const char *start, const char *end)
{
    start -= start > name && start[-1] == '_';
    end += start == name && *end == '_';
    g_ptr_array_add(stems, g_strdup_printf("%.*s%s", (int)(start - name), name, end));
}

static GPtrArray *stems_of(const Operation *operation, const char *const *marks)
{
    GPtrArray *stems = g_ptr_array_new_with_free_func(g_free);
    const char *name = operation->name;
    const char *end = name + strlen(name);
    for (const char *const *mark = marks; *mark; mark++) {
        if (g_str_has_prefix(name, *mark)) {
            add_stem(stems, name, name, name + strlen(*mark));
        }
        if (g_str_has_suffix(name, *mark)) {
            add_stem(stems, name, end - strlen(*mark), end);
        }
    }
    const char *last = g_utf8_prev_char(end);
    gunichar character = g_utf8_get_char(last);
    if (g_unichar_isdigit(character) || g_unichar_type(character) == G_UNICODE_OTHER_NUMBER) {
        add_stem(stems, name, last, end);
    }
    const char *state = operation->machine->state.name;
    const char *found = strstr(name, state);
    if (found) {
        add_stem(stems, name, found, found + strlen(state));
    }
    return stems;
}

static bool has_stem(const Entrant *entrant, const char *stem)
{
    return g_ptr_array_find_with_equal_func(entrant->stems, stem, g_str_equal, NULL);
}

static Match match(const Entrant *abstract, const Entrant *concrete)
{
    if (abstract->operation->initialises != concrete->operation->initialises) {
        return MATCH_NONE;
    }
    if (has_stem(concrete, abstract->operation->name) ||
        has_stem(abstract, concrete->operation->name)) {
        return MATCH_ONE_MARKED;
    }
    for (guint i = 0; i < abstract->stems->len; i++) {
        if (has_stem(concrete, abstract->stems->pdata[i])) {
            return MATCH_BOTH_MARKED;
        }
    }
    return abstract->operation->initialises ? MATCH_SOLE_INITIALISATIONS : MATCH_NONE;
}

static void clear_entrant(void *entrant)
{
    g_ptr_array_unref(((Entrant *)entrant)->stems);
}

static GArray *entrants_of(const Machine *machine, const char *const *marks)
{
    GArray *entrants = g_array_new(FALSE, FALSE, sizeof(Entrant));
    g_array_set_clear_func(entrants, clear_entrant);
    for (size_t i = 0; i < machine->operation_count; i++) {
        const Operation *operation = machine->operations[i];
        Entrant entrant = {.operation = operation, .stems = stems_of(operation, marks)};
        g_array_append_val(entrants, entrant);
    }
    return entrants;
}

typedef struct {
    Entrant *abstract;
    Entrant *concrete;
} Proposal;

/* Adds the Proposals that match just so well, of entrants that are still free. A weaker match is
 * a guess, which is made only where there is no choice. */
static void pair_at(Match wanted, GArray *abstracts, GArray *concretes, GArray *accepted)
{
    g_autoptr(GArray) proposals = g_array_new(FALSE, FALSE, sizeof(Proposal));
    for (guint i = 0; i < abstracts->len; i++) {
        for (guint j = 0; j < concretes->len; j++) {
            Proposal proposal = {&g_array_index(abstracts, Entrant, i),
                                 &g_array_index(concretes, Entrant, j)};
            if (!proposal.abstract->paired && !proposal.concrete->paired &&
                match(proposal.abstract, proposal.concrete) == wanted) {
                proposal.abstract->partners++;
                proposal.concrete->partners++;
                g_array_append_val(proposals, proposal);
            }
        }
    }
    for (guint i = 0; i < proposals->len; i++) {
        Proposal proposal = g_array_index(proposals, Proposal, i);
        if (wanted == MATCH_ONE_MARKED ||
            proposal.abstract->partners + proposal.concrete->partners == 2) {
            proposal.abstract->paired = true;
            proposal.concrete->paired = true;
            g_array_append_val(accepted, proposal);
        }
    }
}

static int by_abstract(const void *left, const void *right)
{
    const Entrant *first = ((const Proposal *)left)->abstract;
    const Entrant *second = ((const Proposal *)right)->abstract;
    return (first > second) - (first < second);
}

static Pairs pairs_between(Kernel *kernel, const Machine *abstract, const Machine *concrete)
{
    g_autoptr(GArray) abstracts = entrants_of(abstract, ABSTRACT_MARKS);
    g_autoptr(GArray) concretes = entrants_of(concrete, CONCRETE_MARKS);
    g_autoptr(GArray) accepted = g_array_new(FALSE, FALSE, sizeof(Proposal));
    for (Match wanted = MATCH_ONE_MARKED; wanted > MATCH_NONE; wanted--) {
        pair_at(wanted, abstracts, concretes, accepted);
    }
    g_array_sort(accepted, by_abstract);
    Pair *pairs = kernel_allocate(kernel, accepted->len, sizeof *pairs);
    for (guint i = 0; i < accepted->len; i++) {
        Proposal proposal = g_array_index(accepted, Proposal, i);
        pairs[i] = (Pair){proposal.abstract->operation, proposal.concrete->operation};
    }
    return (Pairs){pairs, accepted->len};
}

static bool span(Kernel *kernel, const Machine *left, const Machine *right, Terms variables)
{
    return !variables_first_outside(left->state.variables, variables) &&
           !variables_first_outside(right->state.variables, variables) &&
           variables_union(kernel, left->state.variables, right->state.variables).count ==
               variables.count;
}

Pairing pairing_by_name(Kernel *kernel, Machines machines, Constraint retrieve)
{
    Pairing best = {0};
    for (size_t i = 0; i < machines.count; i++) {
        for (size_t j = 0; j < machines.count; j++) {
            const Machine *abstract = machines.items[i];
            const Machine *concrete = machines.items[j];
            if (i == j || !span(kernel, abstract, concrete, retrieve.variables)) {
                continue;
            }
            Pairs pairs = pairs_between(kernel, abstract, concrete);
            if (!best.abstract || pairs.count > best.pairs.count) {
                best = (Pairing){abstract, concrete, pairs};
            }
        }
    }
    return best;
}
