/* Where the bits of a state lie in its packed record.
 *
 * Each variable has a column of fields. A field is a word, and only those of its bits that have
 * ever differed from its first value have a place. So a counter up to 12 takes four bits whether or
 * not an invariant says so, and no value is too large. Widening only adds places at the end: a
 * record stays valid if it is padded with zeros. */
#ifndef ZETAC_ANALYSES_EXPLORE_LAYOUT_H
#define ZETAC_ANALYSES_EXPLORE_LAYOUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { WORD_BITS = 64 };

/* The bits `mask` of one word of the record are those of a field, rotated to the left. */
typedef struct {
    uint64_t mask;
    uint32_t word;
    uint32_t rotation;
} Segment;

typedef struct {
    uint64_t origin; /* its value in a record of zeros */
    uint64_t placed;
    Segment first; /* most fields need no other; it has no bits if they have none */
    Segment *others;
    size_t other_count;
} Field;

typedef struct {
    Field *fields;
    size_t count;
} Column;

typedef struct {
    Column *columns;
    size_t count;
    size_t bits;
    size_t segments;
    unsigned generation; /* layouts of one generation differ only by widening */
    uint64_t version;    /* equal layouts of one lineage have the same */
    unsigned users;
} Layout;

/* A layout is freed when its last user releases it. One thread at a time may count users. */
Layout *layout_new(size_t columns);
Layout *layout_share(Layout *layout);
void layout_release(Layout *layout);

Layout *layout_copy(const Layout *layout);

/* Exchanges a layout for an equal one that has no other user, and so may be widened. */
Layout *layout_own(Layout *layout);

/* Makes a field able to hold `word`. It may be the one just past the end of its column. */
void layout_widen(Layout *layout, size_t column, size_t field, uint64_t word);

/* The next generation: the same bits, with those of each field side by side. */
Layout *layout_gathered(const Layout *layout);

/* Writes in `to` what `record` says in `from`, which is the same layout at an earlier time. */
void layout_convert(const Layout *from, const uint64_t *record, const Layout *to, uint64_t *copy);

/* The length of a record, which is at least 1. */
static inline size_t layout_words(const Layout *layout)
{
    return layout->bits == 0 ? 1 : (layout->bits + WORD_BITS - 1) / WORD_BITS;
}

static inline uint64_t rotate_left(uint64_t word, uint32_t distance)
{
    return word << (distance % WORD_BITS) | word >> (-distance % WORD_BITS);
}

static inline uint64_t segment_read(const Segment *segment, const uint64_t *record)
{
    return rotate_left(record[segment->word] & segment->mask, -segment->rotation);
}

static inline void segment_write(const Segment *segment, uint64_t *record, uint64_t bits)
{
    uint64_t *place = &record[segment->word];
    *place ^= (*place ^ rotate_left(bits, segment->rotation)) & segment->mask;
}

static inline uint64_t field_read(const Field *field, const uint64_t *record)
{
    uint64_t word = field->origin ^ segment_read(&field->first, record);
    for (size_t i = field->other_count; i-- > 0;) {
        word ^= segment_read(&field->others[i], record);
    }
    return word;
}

/* The bits that need a place before the field can hold `word`. */
static inline uint64_t field_lacks(const Field *field, uint64_t word)
{
    return (word ^ field->origin) & ~field->placed;
}

/* False if the field cannot hold `word`. */
static inline bool field_write(const Field *field, uint64_t *record, uint64_t word)
{
    uint64_t bits = word ^ field->origin;
    segment_write(&field->first, record, bits);
    for (size_t i = field->other_count; i-- > 0;) {
        segment_write(&field->others[i], record, bits);
    }
    return field_lacks(field, word) == 0;
}

#endif
