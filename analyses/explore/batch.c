#include "analyses/explore/batch.h"

Batch *batch_new(const Unpacked *room)
{
    Batch *batch = g_aligned_alloc(1, sizeof(Batch), _Alignof(Batch));
    *batch = (Batch){
        .opened = NO_STATE,
        .state = room,
        .amendments = g_array_new(FALSE, FALSE, sizeof(Amendment)),
        .pool = pool_new(),
    };
    return batch;
}

void batch_free(Batch *batch)
{
    layout_release(batch->layout);
    g_array_unref(batch->amendments);
    pool_free(batch->pool);
    g_free(batch->records);
    g_free(batch->offers);
    g_aligned_free(batch);
}

State batch_open(Batch *batch, uint32_t number, Unpacked *room)
{
    batch->state = room;
    batch->opened = number;
    batch->place = number - batch->first;
    record_unpack(batch->layout, batch->numbered, batch->records + batch->place * batch->stride,
                  room);
    return (State){(size_t)small_of(batch->state->values[batch->state->count - 1]),
                   batch->state->values};
}

__attribute__((noinline)) static void rewrite(Batch *batch, uint64_t *record, size_t column,
                                              Value value)
{
    if (!column_rewrite(&batch->layout->columns[column], record, batch->state->values[column],
                        value)) {
        Amendment amendment = {batch->offer_count, column, pool_keep(batch->pool, value)};
        g_array_append_val(batch->amendments, amendment);
    }
}

/* Makes room for one more offer, and gives it the record of its parent. */
static inline Offer *start_offer(Batch *batch)
{
    size_t stride = batch->stride;
    size_t start = batch->offer_count * (stride + 1);
    if (start + stride + 1 > batch->capacity) {
        batch->capacity = 2 * (start + stride + 1);
        batch->offers = g_renew(uint64_t, batch->offers, batch->capacity);
    }
    Offer *offer = (Offer *)(batch->offers + start);
    offer->parent = batch->opened;
    const uint64_t *parent = batch->records + batch->place * stride;
    offer->record[0] = parent[0];
    for (size_t i = 1; i < stride; i++) {
        offer->record[i] = parent[i];
    }
    return offer;
}

void batch_offer(Batch *batch, State state, Slots changed)
{
    if (batch->is_closed) {
        return;
    }
    Offer *offer = start_offer(batch);
    const Value *before = batch->state->values;
    const Column *columns = batch->layout->columns;
    Value valuation = value_small((int64_t)state.valuation);
    bool differs = valuation.word != before[batch->state->count - 1].word;
    if (differs) {
        rewrite(batch, offer->record, batch->state->count - 1, valuation);
    }
    for (size_t i = 0; i < changed.count; i++) {
        size_t column = changed.items[i];
        Value value = state.values[column];
        if (value.word == before[column].word) {
            continue;
        }
        differs = true;
        if (value_is_object(value) || columns[column].count != 1 ||
            !field_write(columns[column].fields, offer->record, fold_sign(value.word))) {
            rewrite(batch, offer->record, column, value);
        }
    }
    offer->hash = record_hash(offer->record, batch->stride);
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
