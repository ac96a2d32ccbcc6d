#include "notation/origin.h"

/* The first part that has `term`, and has variables or has none. */
static const Origin *find_part(const Origin *origin, const Term *term, bool with_variables)
{
    size_t low = 0;
    size_t high = origin->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (origin->parts[middle].term->id < term->id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < origin->count && origin->parts[low].term == term; low++) {
        if ((origin->parts[low].variable_count > 0) == with_variables) {
            return &origin->parts[low];
        }
    }
    return NULL;
}

const Origin *origin_of(const Origin *origin, const Term *part)
{
    for (const Origin *inner = origin; inner; inner = find_part(origin, part, false)) {
        origin = inner;
    }
    return origin;
}

Terms origin_variables(Kernel *kernel, const Origin *origin, const Term *binder)
{
    const Origin *record = find_part(origin, binder, true);
    if (record) {
        return (Terms){record->variables, record->variable_count};
    }
    const Term *fresh = term_fresh(kernel, binder->name, binder->bound);
    return (Terms){kernel_copy(kernel, &fresh, 1, sizeof fresh), 1};
}

Origin origin_of_binder(const Term *binder, Terms variables)
{
    return (Origin){
        .term = binder, .variables = variables.items, .variable_count = (uint32_t)variables.count};
}

static int compare_terms(const void *left, const void *right, void *unused)
{
    (void)unused;
    uint32_t first = ((const Origin *)left)->term->id;
    uint32_t second = ((const Origin *)right)->term->id;
    return (first > second) - (first < second);
}

/* Stably. Nearly every origin has only a few parts, which insertion sorts soonest. */
static void sort_parts(Origin *parts, size_t count)
{
    enum { FEW = 32 };
    if (count > FEW) {
        g_qsort_with_data(parts, (int)count, sizeof *parts, compare_terms, NULL);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        Origin part = parts[i];
        size_t place = i;
        for (; place > 0 && parts[place - 1].term->id > part.term->id; place--) {
            parts[place] = parts[place - 1];
        }
        parts[place] = part;
    }
}

void origins_gather(Kernel *kernel, GArray *stack, size_t first, const Term *term, Place place)
{
    Origin whole = {.term = term, .place = place, .count = stack->len - (uint32_t)first};
    if (whole.count > 0) {
        Origin *parts =
            kernel_copy(kernel, &g_array_index(stack, Origin, first), whole.count, sizeof *parts);
        sort_parts(parts, whole.count);
        whole.parts = parts;
    }
    if (whole.count != 1) {
        g_array_set_size(stack, (guint)first + 1);
    }
    g_array_index(stack, Origin, first) = whole;
}
