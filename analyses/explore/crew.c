/* Threads that expand states side by side, each with a stepper in a child of the kernel's store.
 *
 * The queue is cut into shifts. Any hand expands any shift, but their offers go to the store in the
 * order of the queue, so states get the numbers that one thread would give them. One hand at a
 * time acts as the steward, who alone uses the store, while the others go on expanding. That is the
 * first hand, in whose cache the store then stays, unless another has nothing else to do.
 *
 * A crew does only routine work. At the first state that would tell the explorer anything new it
 * is dismissed, and leaves that state to the explorer's own stepper. */
#include "analyses/explore/private.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum {
    SHIFTS_A_HAND = 16,
    SHIFT_MICROSECONDS = 500,
    SHORTEST_SHIFT = 8,   /* as a fraction of that */
    MOST_STATES = 1024,   /* in a shift */
    MOST_BYTES = 4 << 20, /* of a shift's offers */
    STACK_BYTES = 8 << 20,
    MICROSECONDS_BETWEEN_LOOKS = 20000,
};

typedef struct {
    Batch *batch;
    uint64_t *firings;
    uint32_t expanded; /* the first few of the batch's states, or all */
    bool is_done;
} Shift;

typedef struct {
    _Alignas(CACHE_LINES) Explorer *explorer;
    Shift *shifts; /* a ring */
    size_t shift_count;
    uint32_t lent; /* the first state that is in no shift yet; the steward's */
    atomic_bool is_dismissed;

    /* The lock guards the rest, and each shift's `is_done`. */
    _Alignas(CACHE_LINES) GMutex lock;
    GCond has_work;
    GCond has_ended;
    size_t accepted; /* these three count shifts, and each is at most the next */
    size_t taken;
    size_t prepared;
    bool has_steward;
    uint32_t pace; /* how many states make a shift of about the right length */
    Census census;
} Crew;

typedef struct {
    Crew *crew;
    Kernel *kernel;
    bool is_first;
    pthread_t thread;
} Hand;

/* Expanding. */

/* A hand allocates all this for itself, so that none of it lies beside what another writes. */
typedef struct {
    Crew *crew;
    Stepper *stepper;
    const Slots *written;
    Batch *batch;
    Layout *layout; /* a copy of the batch's */
    Unpacked unpacked;
    uint64_t *firings;
    uint64_t *earlier; /* the firings before the state in hand */
    bool may_move;
} Expansion;

static bool is_dismissed(Crew *crew)
{
    return atomic_load_explicit(&crew->is_dismissed, memory_order_relaxed);
}

static bool on_transition(void *context, const Transition *transition)
{
    Expansion *expansion = context;
    expansion->may_move = true;
    batch_offer(expansion->batch, transition->after, expansion->written[transition->operation]);
    return ++expansion->firings[transition->operation] % WORK_BETWEEN_REPORTS != 0 ||
           (batch_bytes(expansion->batch) < MOST_BYTES && !is_dismissed(expansion->crew));
}

static bool on_incident(void *context, const Incident *incident)
{
    Expansion *expansion = context;
    expansion->may_move |= incident_hides_steps(incident->kind);
    return explorer_knows_incident(expansion->crew->explorer, incident);
}

/* False if the state is no routine one. */
static bool expand(Expansion *expansion, uint32_t number)
{
    const Explorer *explorer = expansion->crew->explorer;
    State state = batch_open(expansion->batch, number, &expansion->unpacked);
    for (guint i = 0; i < explorer->watches->len; i++) {
        const Watch *watch = &g_array_index(explorer->watches, Watch, i);
        if (!watch->is_dropped &&
            !explorer_knows_truth(explorer, watch, stepper_watched(expansion->stepper, state, i))) {
            return false;
        }
    }
    expansion->may_move = false;
    return stepper_successors(expansion->stepper, state,
                              (Listener){on_transition, on_incident, expansion}) &&
           (expansion->may_move || !explorer_seeks_deadlock(explorer));
}

/* Leaves in the shift the offers and the firings of the states that it has expanded wholly. */
static void work_shift(Expansion *expansion, Shift *shift)
{
    size_t bytes = expansion->crew->explorer->setup.operation_count * sizeof(uint64_t);
    Batch *batch = expansion->batch = shift->batch;
    Layout *lent = batch->layout;
    if (!expansion->layout || expansion->layout->version != lent->version) {
        layout_release(expansion->layout);
        expansion->layout = layout_copy(lent);
    }
    batch->layout = expansion->layout;
    uint32_t expanded = 0;
    memset(expansion->firings, 0, bytes);
    for (;; expanded++) {
        size_t offers = batch->offer_count;
        memcpy(expansion->earlier, expansion->firings, bytes);
        if (expanded == batch->count || is_dismissed(expansion->crew) ||
            !expand(expansion, batch->first + expanded)) {
            batch_withdraw(batch, offers);
            break;
        }
    }
    batch->layout = lent;
    memcpy(shift->firings, expansion->earlier, bytes);
    shift->expanded = expanded;
}

/* Taking turns. These are called with the lock, and release it for the work itself. */

static Shift *shift_at(const Crew *crew, size_t count)
{
    return &crew->shifts[count % crew->shift_count];
}

static void dismiss(Crew *crew)
{
    atomic_store(&crew->is_dismissed, true);
    g_cond_broadcast(&crew->has_work);
    g_cond_signal(&crew->has_ended);
}

static void take_shift(Crew *crew, Expansion *expansion)
{
    Shift *shift = shift_at(crew, crew->taken++);
    if (crew->taken < crew->prepared) {
        g_cond_signal(&crew->has_work);
    }
    g_mutex_unlock(&crew->lock);
    int64_t start = g_get_monotonic_time();
    work_shift(expansion, shift);
    int64_t spent = g_get_monotonic_time() - start + 1;
    g_mutex_lock(&crew->lock);
    shift->is_done = true;
    int64_t pace = (int64_t)shift->expanded * SHIFT_MICROSECONDS / spent;
    crew->pace = (uint32_t)CLAMP(pace, 1, MIN(2 * crew->pace, MOST_STATES));
}

/* Shifts are full ones unless a hand would be idle, and never so short that to wake one would cost
 * more than it saves. Gives how many there have been. */
static size_t prepare_shifts(Crew *crew, size_t accepted, size_t prepared, uint32_t pace)
{
    StateStore *store = crew->explorer->store;
    size_t enough = 2 * crew->shift_count / SHIFTS_A_HAND;
    uint32_t least = MAX(pace / SHORTEST_SHIFT, 1);
    for (; prepared - accepted < crew->shift_count; prepared++) {
        uint32_t waiting = store_count(store) - crew->lent;
        size_t busy = prepared - accepted;
        if (waiting < (busy == 0 ? 1 : busy < enough ? least : pace)) {
            break;
        }
        size_t share = busy < enough ? MAX(waiting / (enough - busy), least) : pace;
        uint32_t count = (uint32_t)MIN(MIN(share, pace), waiting);
        store_lend(store, shift_at(crew, prepared)->batch, crew->lent, count);
        crew->lent += count;
    }
    return prepared;
}

static void act_as_steward(Crew *crew)
{
    Explorer *explorer = crew->explorer;
    Shift *shift = shift_at(crew, crew->accepted);
    size_t accepted = crew->accepted + 1;
    size_t prepared = crew->prepared;
    uint32_t pace = crew->pace;
    shift->is_done = false;
    crew->has_steward = true;
    if (crew->taken < crew->prepared) {
        g_cond_signal(&crew->has_work);
    }
    g_mutex_unlock(&crew->lock);

    store_accept(explorer->store, shift->batch);
    for (size_t i = 0; i < explorer->setup.operation_count; i++) {
        explorer->firings[i] += shift->firings[i];
    }
    explorer->result.census.expanded += shift->expanded;
    bool is_whole = shift->expanded == shift->batch->count;
    prepared = is_whole ? prepare_shifts(crew, accepted, prepared, pace) : prepared;
    Census census = explorer_census(explorer);

    g_mutex_lock(&crew->lock);
    crew->has_steward = false;
    crew->accepted = accepted;
    crew->prepared = prepared;
    crew->census = census;
    if (!is_whole || accepted == prepared) {
        dismiss(crew);
    }
}

static void *work(void *context)
{
    const Hand *hand = context;
    Crew *crew = hand->crew;
    const StepperSetup *setup = &crew->explorer->setup;
    Expansion expansion = {
        .crew = crew,
        .stepper = stepper_new(hand->kernel, setup, (Listener){0}),
        .written = crew->explorer->written,
        .unpacked = unpacked_new(setup->variables.count + 1),
        .earlier = kernel_allocate(hand->kernel, setup->operation_count, sizeof(uint64_t)),
        .firings = kernel_allocate(hand->kernel, setup->operation_count, sizeof(uint64_t)),
    };
    g_mutex_lock(&crew->lock);
    while (!is_dismissed(crew)) {
        bool is_willing = hand->is_first || crew->taken == crew->prepared;
        if (is_willing && !crew->has_steward && shift_at(crew, crew->accepted)->is_done) {
            act_as_steward(crew);
        } else if (crew->taken < crew->prepared) {
            take_shift(crew, &expansion);
        } else {
            g_cond_wait(&crew->has_work, &crew->lock);
        }
    }
    g_mutex_unlock(&crew->lock);
    layout_release(expansion.layout);
    unpacked_clear(&expansion.unpacked);
    stepper_free(expansion.stepper);
    return NULL;
}

/* The calling thread. */

static void supervise(Crew *crew)
{
    const Expedition *expedition = crew->explorer->expedition;
    g_mutex_lock(&crew->lock);
    while (!is_dismissed(crew)) {
        int64_t next_look = g_get_monotonic_time() + MICROSECONDS_BETWEEN_LOOKS;
        g_cond_wait_until(&crew->has_ended, &crew->lock, next_look);
        Census census = crew->census;
        g_mutex_unlock(&crew->lock);
        if (expedition->progress) {
            expedition->progress(expedition->context, census);
        }
        bool must_end = (expedition->interruption && *expedition->interruption) ||
                        (expedition->budget && budget_is_spent(expedition->budget));
        g_mutex_lock(&crew->lock);
        if (must_end) {
            dismiss(crew);
        }
    }
    g_mutex_unlock(&crew->lock);
}

/* If the system refuses a thread, the others do its work. */
static void employ(Crew *crew, size_t count)
{
    g_autofree Hand *hands = g_new(Hand, count);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    size_t started = 0;
    for (size_t i = 0; i < count; i++) {
        hands[i] = (Hand){crew, .kernel = kernel_child(crew->explorer->kernel, SIZE_MAX),
                          .is_first = i == 0};
    }
    while (started < count &&
           pthread_create(&hands[started].thread, &attributes, work, &hands[started]) == 0) {
        started++;
    }
    pthread_attr_destroy(&attributes);
    if (started > 0) {
        supervise(crew);
    }
    for (size_t i = 0; i < count; i++) {
        if (i < started) {
            pthread_join(hands[i].thread, NULL);
        }
        kernel_free(hands[i].kernel);
    }
}

void crew_expand(Explorer *explorer)
{
    const StepperSetup *setup = &explorer->setup;
    size_t hands = explorer->expedition->threads;
    Crew crew = {
        .explorer = explorer,
        .shifts = g_new(Shift, hands * SHIFTS_A_HAND),
        .shift_count = hands * SHIFTS_A_HAND,
        .lent = (uint32_t)explorer->result.census.expanded,
        .pace = 1,
        .census = explorer_census(explorer),
    };
    for (size_t i = 0; i < crew.shift_count; i++) {
        crew.shifts[i] =
            (Shift){batch_new(NULL), .firings = g_new(uint64_t, setup->operation_count)};
    }
    g_mutex_init(&crew.lock);
    g_cond_init(&crew.has_work);
    g_cond_init(&crew.has_ended);
    crew.prepared = prepare_shifts(&crew, 0, 0, crew.pace);
    employ(&crew, hands);
    g_cond_clear(&crew.has_ended);
    g_cond_clear(&crew.has_work);
    g_mutex_clear(&crew.lock);
    for (size_t i = 0; i < crew.shift_count; i++) {
        batch_free(crew.shifts[i].batch);
        g_free(crew.shifts[i].firings);
    }
    g_free(crew.shifts);
}
