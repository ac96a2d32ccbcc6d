#include "solvers/ground/instances/agenda.h"

enum {
    /* What an instance adds to the generation of the terms that it comes from. */
    GENERATIONS_PER_INSTANCE = 1,
    GENERATIONS_PER_PENALTY = 2,
    GENERATIONS_FOR_INVENTING = 1,

    /* And what it costs beyond that generation: nothing if it is in conflict with the picture. */
    COST_PER_PENALTY = 2,
    COST_OF_INVENTING = 2,
    COST_OF_PROPAGATING = 2,
    COST_OF_SPLITTING = 1,

    COST_SLACK = 1, /* a round also takes the instances that cost this much more than the least */
    MAX_COST = 30,
    MAX_INSTANCES_PER_ROUND = 300,
};

enum { TICKS_PER_OFFER = 8, TICKS_PER_INSTANCE = 100, TICKS_PER_TERM = 12 };

typedef struct {
    const Quantifier *quantifier;
    const Term *const *terms;
    uint32_t generation;
    uint32_t cost;
} Offer;

struct Agenda {
    Ground *ground;
    GHashTable *made; /* the offers that were ever taken */
    GHashTable *kept; /* those of this round */
    GPtrArray *queue; /* the same, in order */
    uint32_t ceiling; /* no offer that costs more is wanted */
    uint32_t least;
};

static guint hash_offer(gconstpointer key)
{
    const Offer *offer = key;
    uint32_t hash = offer->quantifier->variables.items[0]->id;
    for (size_t i = 0; i < offer->quantifier->variables.count; i++) {
        hash = hash_with(hash, offer->terms[i]->id);
    }
    return hash;
}

static gboolean equal_offers(gconstpointer left, gconstpointer right)
{
    const Offer *first = left;
    const Offer *second = right;
    size_t size = first->quantifier->variables.count * sizeof(Term *);
    return first->quantifier == second->quantifier &&
           memcmp(first->terms, second->terms, size) == 0;
}

static void free_offer(gpointer item)
{
    Offer *offer = item;
    g_free((gpointer)offer->terms);
    g_free(offer);
}

Agenda *agenda_new(Ground *ground)
{
    Agenda *agenda = g_new(Agenda, 1);
    *agenda = (Agenda){
        .ground = ground,
        .made = g_hash_table_new_full(hash_offer, equal_offers, free_offer, NULL),
        .kept = g_hash_table_new_full(hash_offer, equal_offers, free_offer, NULL),
        .queue = g_ptr_array_new(),
        .ceiling = MAX_COST,
        .least = UINT32_MAX,
    };
    return agenda;
}

void agenda_free(Agenda *agenda)
{
    g_hash_table_unref(agenda->made);
    g_hash_table_unref(agenda->kept);
    g_ptr_array_unref(agenda->queue);
    g_free(agenda);
}

static uint32_t generation_of(Prospect prospect)
{
    return prospect.generation + prospect.penalty * GENERATIONS_PER_PENALTY +
           GENERATIONS_PER_INSTANCE + (prospect.invents ? GENERATIONS_FOR_INVENTING : 0);
}

static uint32_t cost_of(Prospect prospect)
{
    return prospect.generation + prospect.penalty * COST_PER_PENALTY +
           (prospect.invents ? COST_OF_INVENTING : 0) +
           (prospect.open > 0 ? COST_OF_PROPAGATING : 0) +
           (prospect.open > 1 ? COST_OF_SPLITTING : 0);
}

bool agenda_is_empty(const Agenda *agenda)
{
    return agenda->queue->len == 0;
}

bool agenda_wants(const Agenda *agenda, Prospect prospect)
{
    uint32_t cost = cost_of(prospect);
    return cost <= agenda->ceiling &&
           (agenda->queue->len < MAX_INSTANCES_PER_ROUND || cost < agenda->least);
}

void agenda_offer(Agenda *agenda, const Quantifier *quantifier, const Term *const *terms,
                  Prospect prospect)
{
    Offer offer = {quantifier, terms, generation_of(prospect), cost_of(prospect)};
    workspace_tick(agenda->ground->workspace, TICKS_PER_OFFER);
    if (!agenda_wants(agenda, prospect) || g_hash_table_contains(agenda->made, &offer)) {
        return;
    }
    Offer *kept = g_hash_table_lookup(agenda->kept, &offer);
    if (!kept) {
        kept = g_memdup2(&offer, sizeof offer);
        kept->terms = g_memdup2(terms, quantifier->variables.count * sizeof(Term *));
        g_hash_table_add(agenda->kept, kept);
        g_ptr_array_add(agenda->queue, kept);
    }
    kept->cost = MIN(kept->cost, offer.cost);
    kept->generation = MIN(kept->generation, offer.generation);
    if (offer.cost < agenda->least) {
        agenda->least = offer.cost;
        agenda->ceiling = MIN(agenda->ceiling, offer.cost + COST_SLACK);
        guint count = 0;
        for (guint i = 0; i < agenda->queue->len; i++) {
            Offer *other = g_ptr_array_index(agenda->queue, i);
            if (other->cost <= agenda->ceiling) {
                g_ptr_array_index(agenda->queue, count++) = other;
            } else {
                g_hash_table_remove(agenda->kept, other);
            }
        }
        g_ptr_array_set_size(agenda->queue, (gint)count);
    }
}

static void assert_offer(Ground *ground, const Offer *offer)
{
    Workspace *workspace = ground->workspace;
    const Quantifier *quantifier = offer->quantifier;
    Substitution substitution = {.variables = quantifier->variables,
                                 .values = {offer->terms, quantifier->variables.count}};
    const Term **items = workspace_allocate(workspace, quantifier->values.count, sizeof *items);
    Terms values = {items, quantifier->values.count};
    for (size_t i = 0; i < values.count; i++) {
        items[i] = term_substitute(workspace->kernel, quantifier->values.items[i], substitution);
    }
    const Term *formula = term_open(workspace->kernel, theorem_formula(quantifier->fact), values);
    ground_assert(ground, formula, quantifier->fact, values, offer->generation);
    uint64_t ticks = TICKS_PER_INSTANCE;
    for (size_t i = 0; i < quantifier->disjunct_count; i++) {
        ticks += (uint64_t)TICKS_PER_TERM * quantifier->disjuncts[i].pattern->size;
    }
    workspace_tick(workspace, ticks);
}

bool agenda_assert(Agenda *agenda)
{
    bool any = agenda->queue->len > 0;
    for (guint i = 0; i < agenda->queue->len && !agenda->ground->workspace->stopped; i++) {
        Offer *offer = g_ptr_array_index(agenda->queue, i);
        g_hash_table_steal(agenda->kept, offer);
        g_hash_table_add(agenda->made, offer);
        assert_offer(agenda->ground, offer);
    }
    g_ptr_array_set_size(agenda->queue, 0);
    agenda->ceiling = MAX_COST;
    agenda->least = UINT32_MAX;
    return any;
}
