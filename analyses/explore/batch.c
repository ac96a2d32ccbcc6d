#include "analyses/explore/batch.h"

Batch *batch_new(size_t variables)
{
    Batch *batch = g_new(Batch, 1);
    *batch = (Batch){
        .opened = NO_STATE,
        .state = unpacked_new(variables + 1),
        .amendments = g_array_new(FALSE, FALSE, sizeof(Amendment)),
        .pool = pool_new(),
    };
    for (size_t i = 0; i <= variables; i++) {
        batch->state.values[i] = UNKNOWN;
    }
    return batch;
}

void batch_free(Batch *batch)
{
    layout_release(batch->layout);
    unpacked_clear(&batch->state);
    g_array_unref(batch->amendments);
    pool_free(batch->pool);
    g_free(batch->records);
    g_free(batch->offers);
    g_free(batch);
}

static inline const uint64_t *opened_record(const Batch *batch)
{
    return batch->records + (size_t)(batch->opened - batch->first) * batch->stride;
}

State batch_open(Batch *batch, uint32_t number)
{
    batch->opened = number;
    record_unpack(batch->layout, batch->numbered, opened_record(batch), &batch->state);
    return (State){(size_t)small_of(batch->state.values[batch->state.count - 1]),
                   batch->state.values};
}

static void amend(Batch *batch, size_t column, Value value)
{
    Amendment amendment = {batch->offer_count, column, pool_keep(batch->pool, value)};
    g_array_append_val(batch->amendments, amendment);
}

/* Gives whether the value is another than the opened state's, as far as its word shows. */
static inline bool change(Batch *batch, uint64_t *record, size_t column, Value value)
{
    Value before = batch->state.values[column];
    if (value.word == before.word) {
        return false;
    }
    if (!column_change(&batch->layout->columns[column], record, before, value)) {
        amend(batch, column, value);
    }
    return true;
}

void batch_offer(Batch *batch, State state, Slots changed)
{
    if (batch->is_closed) {
        return;
    }
    size_t stride = batch->stride;
    if ((batch->offer_count + 1) * (stride + 1) > batch->capacity) {
        batch->capacity = 2 * (batch->offer_count + 1) * (stride + 1);
        batch->offers = g_renew(uint64_t, batch->offers, batch->capacity);
    }
    Offer *offer = batch_offer_at(batch, batch->offer_count);
    const uint64_t *parent = batch->opened == NO_STATE ? NULL : opened_record(batch);
    for (size_t i = 0; i < stride; i++) {
        offer->record[i] = parent ? parent[i] : 0;
    }
    bool differs =
        change(batch, offer->record, batch->state.count - 1, value_small((int64_t)state.valuation));
    for (size_t i = 0; i < changed.count; i++) {
        differs |= change(batch, offer->record, changed.items[i], state.values[changed.items[i]]);
    }
    offer->parent = batch->opened;
    offer->hash = record_hash(offer->record, stride);
    batch->offer_count += differs;
}

void batch_withdraw(Batch *batch, size_t count)
{
    guint kept = count == 0 ? 0 : batch->amendments->len;
    while (kept > 0 && g_array_index(batch->amendments, Amendment, kept - 1).offer >= count) {
        kept--;
    }
    g_array_set_size(batch->amendments, kept);
    batch->offer_count = count;
    if (kept == 0) {
        pool_clear(batch->pool);
    }
}

size_t batch_bytes(const Batch *batch)
{
    size_t amended = batch->amendments->len;
    return batch->offer_count * (batch->stride + 1) * sizeof(uint64_t) +
           (amended > 0 ? amended * sizeof(Amendment) + pool_bytes(batch->pool) : 0);
}
