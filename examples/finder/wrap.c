/* The finder `wrap`: tries the numbers at which machine arithmetic goes wrong. These are the powers
 * of two, their neighbours and the ends of each range, which a blind search seldom meets.
 *
 *     cc -shared -fPIC $(pkg-config --cflags zetac) wrap.c -o wrap.so
 *     zetac prove wrap.tex --plugin wrap.so */
#include <zetac_finder.h>

#include <stdlib.h>

enum { ELEMENTS_OF_A_SORT = 3, WEIGHT_OF_A_SAMPLE = 8, DRAWS = 8 };

/* Knuth's linear congruential generator, of which only the high bits are good. */
static uint64_t draw(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return *state >> 32;
}

/* 0 or ±2ⁿ, give or take 1, if a few draws find one in the range; or else an end of the range. */
static int64_t awkward_number(ZetacShape range, uint64_t *random)
{
    for (int i = 0; i < DRAWS; i++) {
        int64_t power = (INT64_C(1) << draw(random) % 61) / 2;
        int64_t number = (draw(random) % 2 ? power : -power) + (int64_t)(draw(random) % 3) - 1;
        if (range.least <= number && number <= range.greatest) {
            return number;
        }
    }
    return draw(random) % 2 ? range.least : range.greatest;
}

/* In order, since the domain of an unknown may depend on the values of earlier ones. */
static bool assign_all(const ZetacSearchFunctions *api, ZetacSearch *search, uint64_t *random)
{
    for (size_t unknown = 0; unknown < api->unknown_count(search); unknown++) {
        ZetacValue domain = api->domain(search, unknown);
        ZetacShape shape = api->shape(domain);
        ZetacValue value;
        if (shape.kind == ZETAC_SHAPE_INTEGERS) {
            value = api->number(search, awkward_number(shape, random), 1);
        } else if (!api->sample(search, domain, WEIGHT_OF_A_SAMPLE, draw(random), &value)) {
            return false;
        }
        api->assign(search, unknown, value);
    }
    return true;
}

static bool begin(const ZetacSearchFunctions *api, ZetacSearch *search)
{
    size_t count = api->sort_count(search);
    uint32_t *sizes = calloc(count + 1, sizeof *sizes);
    if (!sizes) {
        return false;
    }
    for (size_t sort = 0; sort < count; sort++) {
        sizes[sort] = ELEMENTS_OF_A_SORT;
    }
    api->resize(search, sizes);
    free(sizes);
    return true;
}

static ZetacAnswer solve(const ZetacHost *host, ZetacGoal *goal)
{
    const ZetacSearchFunctions *api = host->search;
    ZetacSearch *search = host->open_search(goal);
    if (!search || !begin(api, search)) {
        return ZETAC_GAVE_UP;
    }
    uint64_t random = host->seed(goal);
    while (host->spend(goal, 1)) {
        /* The host tests what is offered, and the kernel confirms what passes. */
        if (assign_all(api, search, &random) && api->offer(search)) {
            return ZETAC_CANDIDATE;
        }
        api->tidy(search);
    }
    return ZETAC_GAVE_UP;
}

const ZetacFinder zetac_finder = {.version = ZETAC_FINDER_VERSION, .solve = solve};
