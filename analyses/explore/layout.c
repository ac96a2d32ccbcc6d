#include "analyses/explore/layout.h"

#include <glib.h>
#include <string.h>

Layout *layout_new(size_t columns)
{
    Layout layout = {.columns = g_new0(Column, columns), .count = columns, .users = 1};
    return g_memdup2(&layout, sizeof layout);
}

Layout *layout_share(Layout *layout)
{
    layout->users++;
    return layout;
}

void layout_release(Layout *layout)
{
    if (!layout || --layout->users > 0) {
        return;
    }
    for (Column *column = layout->columns; column < layout->columns + layout->count; column++) {
        for (size_t i = 0; i < column->count; i++) {
            g_free(column->fields[i].others);
        }
        g_free(column->fields);
    }
    g_free(layout->columns);
    g_free(layout);
}

Layout *layout_copy(const Layout *layout)
{
    Layout *copy = layout_new(layout->count);
    copy->bits = layout->bits;
    copy->segments = layout->segments;
    copy->generation = layout->generation;
    copy->version = layout->version;
    for (size_t i = 0; i < copy->count; i++) {
        copy->columns[i] = layout->columns[i];
    }
    for (Column *column = copy->columns; column < copy->columns + copy->count; column++) {
        column->fields = g_memdup2(column->fields, column->count * sizeof(Field));
        for (size_t i = 0; i < column->count; i++) {
            Field *field = &column->fields[i];
            field->others = g_memdup2(field->others, field->other_count * sizeof(Segment));
        }
    }
    return copy;
}

Layout *layout_own(Layout *layout)
{
    if (layout->users == 1) {
        return layout;
    }
    layout->users--;
    return layout_copy(layout);
}

static void place_bit(Layout *layout, Field *field, unsigned bit)
{
    Segment segment = {
        .mask = UINT64_C(1) << layout->bits % WORD_BITS,
        .word = (uint32_t)(layout->bits / WORD_BITS),
        .rotation = (uint32_t)((layout->bits - bit) % WORD_BITS),
    };
    layout->bits++;
    field->placed |= UINT64_C(1) << bit;
    for (size_t i = 0; i <= field->other_count; i++) {
        Segment *other = i == 0 ? &field->first : &field->others[i - 1];
        if (other->mask && other->word == segment.word && other->rotation == segment.rotation) {
            other->mask |= segment.mask;
            return;
        }
    }
    if (field->first.mask) {
        field->others = g_renew(Segment, field->others, field->other_count + 1);
        field->others[field->other_count++] = segment;
    } else {
        field->first = segment;
    }
    layout->segments++;
}

void layout_widen(Layout *layout, size_t column, size_t field, uint64_t word)
{
    layout->version++;
    Column *own = &layout->columns[column];
    if (field == own->count) {
        own->fields = g_renew(Field, own->fields, ++own->count);
        own->fields[field] = (Field){.origin = word};
    }
    Field *widened = &own->fields[field];
    for (uint64_t bits = field_lacks(widened, word); bits; bits &= bits - 1) {
        place_bit(layout, widened, (unsigned)__builtin_ctzll(bits));
    }
}

Layout *layout_gathered(const Layout *layout)
{
    Layout *gathered = layout_new(layout->count);
    gathered->generation = layout->generation + 1;
    gathered->version = layout->version + 1;
    for (size_t column = 0; column < layout->count; column++) {
        for (size_t i = 0; i < layout->columns[column].count; i++) {
            const Field *field = &layout->columns[column].fields[i];
            layout_widen(gathered, column, i, field->origin);
            layout_widen(gathered, column, i, field->origin ^ field->placed);
        }
    }
    return gathered;
}

void layout_convert(const Layout *from, const uint64_t *record, const Layout *to, uint64_t *copy)
{
    memset(copy, 0, layout_words(to) * sizeof *copy);
    if (from->generation == to->generation) {
        memcpy(copy, record, layout_words(from) * sizeof *copy);
        return;
    }
    for (size_t column = 0; column < from->count; column++) {
        for (size_t i = 0; i < from->columns[column].count; i++) {
            field_write(&to->columns[column].fields[i], copy,
                        field_read(&from->columns[column].fields[i], record));
        }
    }
}
