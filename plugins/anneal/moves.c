#include "moves.h"

#include <math.h>

enum {
    MOST_NEW_MEMBERS = 4,
    TRIES_FOR_A_NEW_IMAGE = 200,
    SAMPLE_WEIGHT = 6,
    WIDEST_UNIFORM_RANGE = 1 << 30,
    SMALL_RANGE = 4,
    WIDE_RANGE = 16,
};

#define FINEST_DENOMINATOR 1e9

size_t random_below(Mover *mover, size_t count)
{
    return (size_t)(g_rand_double(mover->random) * (double)count);
}

bool random_chance(Mover *mover, double probability)
{
    return g_rand_double(mover->random) < probability;
}

/* Numbers. */

bool shape_is_wide(ZetacShape shape)
{
    return shape.kind == ZETAC_SHAPE_REALS ||
           (shape.kind == ZETAC_SHAPE_INTEGERS && shape.greatest - shape.least >= WIDE_RANGE);
}

ZetacValue number_near(Mover *mover, ZetacShape shape, double number, double tolerance)
{
    double limit = (double)ZETAC_INTEGER_LIMIT;
    double denominator = 1;
    while (shape.kind == ZETAC_SHAPE_REALS && denominator * tolerance < 1 &&
           denominator < FINEST_DENOMINATOR && fabs(number) * denominator * 10 < limit) {
        denominator *= 10;
    }
    int64_t numerator = llround(fmax(-limit, fmin(number * denominator, limit)));
    if (shape.kind == ZETAC_SHAPE_INTEGERS) {
        numerator = CLAMP(numerator, shape.least, shape.greatest);
    }
    return mover->api->number(mover->search, numerator, (int64_t)denominator);
}

static ZetacValue invent_number(Mover *mover, ZetacShape shape)
{
    double least = -mover->spread;
    double greatest = mover->spread;
    if (shape.kind == ZETAC_SHAPE_INTEGERS) {
        bool narrow = shape.greatest - shape.least <= WIDEST_UNIFORM_RANGE;
        double centre = (double)CLAMP(0, shape.least, shape.greatest);
        least = fmax((double)shape.least, narrow ? -INFINITY : centre + least) - 0.5;
        greatest = fmin((double)shape.greatest, narrow ? INFINITY : centre + greatest) + 0.5;
    }
    double number = least + (greatest - least) * g_rand_double(mover->random);
    return number_near(mover, shape, number, mover->spread / 20);
}

/* Mostly about one step, but with a long tail each way. */
static ZetacValue vary_number(Mover *mover, ZetacShape shape, double number)
{
    bool is_integer = shape.kind == ZETAC_SHAPE_INTEGERS;
    if (isnan(number) || random_chance(mover, 0.1) ||
        (is_integer && shape.greatest - shape.least <= SMALL_RANGE)) {
        return invent_number(mover, shape);
    }
    double change = mover->step * tan(G_PI * (g_rand_double(mover->random) - 0.5));
    if (is_integer) {
        bool strides = mover->stride > 1 && random_chance(mover, 0.5);
        double unit = strides ? mover->stride : 1;
        change = copysign(unit * ceil(fabs(change) / unit), change);
    }
    return number_near(mover, shape, number + change, fabs(change) / 2);
}

/* Compound values are changed as arrays of their items. */

static GArray *items_of(Mover *mover, ZetacValue value)
{
    size_t count = mover->api->count(value);
    GArray *items = g_array_sized_new(false, false, sizeof(ZetacValue), (guint)count + 1);
    for (size_t index = 0; index < count; index++) {
        ZetacValue item = mover->api->item(value, index);
        g_array_append_val(items, item);
    }
    return items;
}

static ZetacValue *item_at(const GArray *items, size_t index)
{
    return &g_array_index(items, ZetacValue, index);
}

static size_t place_of(Mover *mover, const GArray *items, ZetacValue value)
{
    size_t place = 0;
    while (place < items->len && !mover->api->same(*item_at(items, place), value)) {
        place++;
    }
    return place;
}

/* Inserts a member of `domain`, and if `distinct` tries for one that is not there yet. */
static bool insert_new(Mover *mover, GArray *items, size_t place, ZetacValue domain, bool distinct)
{
    ZetacValue value;
    size_t tries = MIN(TRIES_FOR_A_NEW_IMAGE, 8 * ((size_t)items->len + 1));
    do {
        if (!value_invent(mover, domain, &value)) {
            return false;
        }
    } while (distinct && --tries > 0 && place_of(mover, items, value) < items->len);
    g_array_insert_val(items, (guint)place, value);
    return true;
}

static ZetacValue set_from(Mover *mover, const GArray *members)
{
    return mover->api->set(mover->search, item_at(members, 0), members->len);
}

static bool invent_tuple(Mover *mover, ZetacValue domain, size_t count, ZetacValue *value)
{
    g_autofree ZetacValue *parts = g_new(ZetacValue, count + 1);
    for (size_t index = 0; index < count; index++) {
        if (!value_invent(mover, mover->api->shape_part(domain, index), &parts[index])) {
            return false;
        }
    }
    *value = mover->api->tuple(mover->search, parts, count);
    return true;
}

static bool vary_tuple(Mover *mover, ZetacValue domain, size_t count, ZetacValue *value)
{
    g_autoptr(GArray) parts = items_of(mover, *value);
    if (count == 0 || parts->len != count) {
        return invent_tuple(mover, domain, count, value);
    }
    size_t place = random_below(mover, count);
    if (!value_vary(mover, mover->api->shape_part(domain, place), item_at(parts, place))) {
        return false;
    }
    *value = mover->api->tuple(mover->search, item_at(parts, 0), count);
    return true;
}

static GArray *invent_members(Mover *mover, ZetacValue domain)
{
    GArray *members = g_array_sized_new(false, false, sizeof(ZetacValue), MOST_NEW_MEMBERS);
    size_t count = random_below(mover, MOST_NEW_MEMBERS + 1);
    while (members->len < count && insert_new(mover, members, 0, domain, false)) {
    }
    return members;
}

static bool vary_subset(Mover *mover, ZetacValue base, ZetacValue *value)
{
    g_autoptr(GArray) members = items_of(mover, *value);
    size_t choice = members->len == 0 ? 0 : random_below(mover, 3);
    size_t place = random_below(mover, MAX(members->len, 1));
    bool varied = true;
    if (choice == 0) {
        varied = insert_new(mover, members, members->len, base, false);
    } else if (choice == 1) {
        g_array_remove_index(members, (guint)place);
    } else {
        varied = value_vary(mover, base, item_at(members, place));
    }
    *value = set_from(mover, members);
    return varied;
}

/* A function, or a sequence, whose arguments are then its places. */
typedef struct {
    ZetacShape shape;
    ZetacValue source; /* a function's */
    ZetacValue target;
    GArray *arguments;
    GArray *images;
} Table;

static bool can_be_injective(Mover *mover, ZetacValue domain, ZetacShape shape)
{
    if (shape.kind != ZETAC_SHAPE_FUNCTIONS) {
        return false;
    }
    ZetacShape source = mover->api->shape(mover->api->shape_part(domain, 0));
    ZetacShape target = mover->api->shape(mover->api->shape_part(domain, 1));
    return source.kind == ZETAC_SHAPE_INTEGERS && target.kind == ZETAC_SHAPE_INTEGERS &&
           source.greatest - source.least <= target.greatest - target.least;
}

bool shape_has_free_images(Mover *mover, ZetacValue domain, ZetacShape shape)
{
    return (shape.kind == ZETAC_SHAPE_FUNCTIONS || shape.kind == ZETAC_SHAPE_SEQUENCES) &&
           !shape.injective && !(mover->distinct && can_be_injective(mover, domain, shape));
}

static Table table_new(Mover *mover, ZetacValue domain, ZetacShape shape)
{
    shape.injective = !shape_has_free_images(mover, domain, shape);
    return (Table){
        .shape = shape,
        .source = mover->api->shape_part(domain, 0),
        .target = mover->api->shape_part(domain, shape.count - 1),
        .arguments = g_array_sized_new(false, false, sizeof(ZetacValue), 1),
        .images = g_array_sized_new(false, false, sizeof(ZetacValue), 1),
    };
}

/* Frees the table, and gives its value. */
static ZetacValue table_finish(Mover *mover, Table *table)
{
    for (size_t row = 0; row < table->images->len; row++) {
        ZetacValue pair[2] = {*item_at(table->arguments, row), *item_at(table->images, row)};
        if (table->shape.kind == ZETAC_SHAPE_SEQUENCES) {
            pair[0] = mover->api->number(mover->search, (int64_t)row + 1, 1);
        }
        *item_at(table->images, row) = mover->api->tuple(mover->search, pair, 2);
    }
    ZetacValue value = set_from(mover, table->images);
    g_array_unref(table->arguments);
    g_array_unref(table->images);
    return value;
}

static bool add_row(Mover *mover, Table *table, size_t place, ZetacValue argument)
{
    if (!insert_new(mover, table->images, place, table->target, table->shape.injective)) {
        return false;
    }
    g_array_insert_val(table->arguments, (guint)place, argument);
    return true;
}

static void add_any_row(Mover *mover, Table *table)
{
    ZetacValue argument = table->source;
    if (table->shape.kind == ZETAC_SHAPE_SEQUENCES ||
        (value_invent(mover, table->source, &argument) &&
         place_of(mover, table->arguments, argument) == table->arguments->len)) {
        add_row(mover, table, random_below(mover, table->images->len + 1), argument);
    }
}

static bool invent_table(Mover *mover, ZetacValue domain, ZetacShape shape, ZetacValue *value)
{
    Table table = table_new(mover, domain, shape);
    bool made = true;
    if (shape.total) {
        ZetacValue listed;
        made = mover->api->list(mover->search, table.source, &listed);
        for (size_t row = 0; made && row < mover->api->count(listed); row++) {
            made = add_row(mover, &table, row, mover->api->item(listed, row));
        }
    } else {
        for (size_t rows = random_below(mover, MOST_NEW_MEMBERS + 1); rows > 0; rows--) {
            add_any_row(mover, &table);
        }
    }
    *value = table_finish(mover, &table);
    return made;
}

ZetacValue table_image(Mover *mover, ZetacValue table, size_t row)
{
    return mover->api->item(mover->api->item(table, row), 1);
}

ZetacValue table_with_image(Mover *mover, ZetacValue table, size_t row, ZetacValue image)
{
    g_autoptr(GArray) pairs = items_of(mover, table);
    ZetacValue pair[2] = {mover->api->item(*item_at(pairs, row), 0), image};
    *item_at(pairs, row) = mover->api->tuple(mover->search, pair, 2);
    return set_from(mover, pairs);
}

static void swap_images(Table *table, size_t row, size_t other)
{
    ZetacValue image = *item_at(table->images, row);
    *item_at(table->images, row) = *item_at(table->images, other);
    *item_at(table->images, other) = image;
}

static void reverse_images(Table *table, size_t row, size_t other)
{
    for (size_t low = MIN(row, other), high = MAX(row, other); low < high; low++, high--) {
        swap_images(table, low, high);
    }
}

/* An injection stays one: the row that had the new image takes the old. */
static void vary_image(Mover *mover, Table *table, size_t row)
{
    ZetacValue image = *item_at(table->images, row);
    if (value_vary(mover, table->target, &image)) {
        size_t rival = table->shape.injective ? place_of(mover, table->images, image) : SIZE_MAX;
        if (rival < table->images->len) {
            swap_images(table, row, rival);
        } else {
            *item_at(table->images, row) = image;
        }
    }
}

static ZetacValue vary_table(Mover *mover, ZetacValue domain, ZetacShape shape, ZetacValue value)
{
    Table table = table_new(mover, domain, shape);
    size_t count = mover->api->count(value);
    size_t row = random_below(mover, MAX(count, 1));
    for (size_t index = 0; index < count; index++) {
        ZetacValue pair = mover->api->item(value, index);
        ZetacValue argument = mover->api->item(pair, 0);
        ZetacValue image = mover->api->item(pair, 1);
        g_array_append_val(table.arguments, argument);
        g_array_append_val(table.images, image);
        row = mover->api->approximate(argument) == mover->suspect ? index : row;
    }
    bool resizes = !shape.total && (count == 0 || random_chance(mover, 0.25));
    if (resizes && (count == 0 || random_chance(mover, 0.5))) {
        add_any_row(mover, &table);
    } else if (resizes) {
        g_array_remove_index(table.arguments, (guint)row);
        g_array_remove_index(table.images, (guint)row);
    } else if (count > 2 && random_chance(mover, 0.1)) {
        reverse_images(&table, row, random_below(mover, count));
    } else if (count > 1 && random_chance(mover, table.shape.injective ? 0.7 : 0.4)) {
        swap_images(&table, row, (row + 1 + random_below(mover, count - 1)) % count);
    } else if (count > 0) {
        vary_image(mover, &table, row);
    }
    return table_finish(mover, &table);
}

bool value_invent(Mover *mover, ZetacValue domain, ZetacValue *value)
{
    ZetacShape shape = mover->api->shape(domain);
    switch (shape.kind) {
    case ZETAC_SHAPE_INTEGERS:
    case ZETAC_SHAPE_REALS:
        *value = invent_number(mover, shape);
        return true;
    case ZETAC_SHAPE_TUPLES:
        return invent_tuple(mover, domain, shape.count, value);
    case ZETAC_SHAPE_SUBSETS: {
        g_autoptr(GArray) members = invent_members(mover, mover->api->shape_part(domain, 0));
        *value = set_from(mover, members);
        return true;
    }
    case ZETAC_SHAPE_FUNCTIONS:
    case ZETAC_SHAPE_SEQUENCES:
        return invent_table(mover, domain, shape, value);
    default:
        return mover->api->sample(mover->search, domain, 1 + random_below(mover, SAMPLE_WEIGHT),
                                  g_rand_int(mover->random), value);
    }
}

/* Whether a total function has an image for each argument, as far as counting tells. */
static bool has_all_rows(Mover *mover, ZetacValue domain, ZetacValue function)
{
    ZetacValue source = mover->api->shape_part(domain, 0);
    ZetacShape shape = mover->api->shape(source);
    size_t rows = mover->api->count(function);
    if (shape.kind == ZETAC_SHAPE_INTEGERS) {
        return (uint64_t)(shape.greatest - shape.least) + 1 == rows;
    }
    return mover->api->list(mover->search, source, &source) && mover->api->count(source) == rows;
}

bool value_vary(Mover *mover, ZetacValue domain, ZetacValue *value)
{
    ZetacShape shape = mover->api->shape(domain);
    switch (shape.kind) {
    case ZETAC_SHAPE_INTEGERS:
    case ZETAC_SHAPE_REALS:
        *value = vary_number(mover, shape, mover->api->approximate(*value));
        return true;
    case ZETAC_SHAPE_TUPLES:
        return vary_tuple(mover, domain, shape.count, value);
    case ZETAC_SHAPE_SUBSETS:
        return vary_subset(mover, mover->api->shape_part(domain, 0), value);
    case ZETAC_SHAPE_FUNCTIONS:
    case ZETAC_SHAPE_SEQUENCES:
        if (shape.total && !has_all_rows(mover, domain, *value)) {
            return invent_table(mover, domain, shape, value);
        }
        *value = vary_table(mover, domain, shape, *value);
        return true;
    default:
        return value_invent(mover, domain, value);
    }
}
