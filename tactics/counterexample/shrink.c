#include "tactics/counterexample/shrink.h"

#include "tactics/counterexample/screen.h"
#include "tactics/counterexample/values.h"
#include "tactics/lists.h"

/* Values are visited as trees here, so larger ones are left as they are. */
enum { MAX_VALUE_SIZE = 5000 };

static const double WEIGHT_OF_AN_ELEMENT = 100;

typedef struct {
    const Question *question;
    Kernel *kernel;
    Budget *budget;
    Truth truth; /* which every step keeps */
    Assignment best;
    double weight;
    Screen *screen;
} Shrinker;

static double weigh(Assignment assignment)
{
    double weight = 0;
    for (size_t i = 0; i < assignment.sizes.count; i++) {
        weight += WEIGHT_OF_AN_ELEMENT * (double)value_long(assignment.sizes.items[i]);
    }
    for (size_t i = 0; i < assignment.values.count; i++) {
        const Term *value = assignment.values.items[i];
        if (!value || value->size > MAX_VALUE_SIZE) {
            return G_MAXDOUBLE;
        }
        weight += value_weight(value);
    }
    return weight;
}

static bool is_as_good(Shrinker *shrinker, Assignment *candidate, size_t changed)
{
    bool is_screened =
        shrinker->truth == TRUTH_TRUE && candidate->sizes.items == shrinker->best.sizes.items;
    Screening screening =
        is_screened ? screen_judge(shrinker->screen, *candidate, shrinker->budget) : SCREEN_UNSURE;
    if (screening != SCREEN_UNSURE) {
        return screening == SCREEN_PASSES;
    }
    return trial_mend(shrinker->question, candidate, changed, shrinker->budget) == shrinker->truth;
}

/* Takes `candidate` if, once the unknowns that depend on the one at `changed` have followed it, it
 * is lighter than the best and as good. */
static bool try_step(Shrinker *shrinker, Assignment candidate, size_t changed)
{
    if (weigh(candidate) >= shrinker->weight || budget_is_spent(shrinker->budget) ||
        !is_as_good(shrinker, &candidate, changed) || weigh(candidate) >= shrinker->weight) {
        return false;
    }
    shrinker->best = candidate;
    shrinker->weight = weigh(candidate);
    return true;
}

/* `value` with `new` for `old`. If `new` is NULL then the members of sets that hold `old` are
 * dropped, and the result is NULL if it stands anywhere else. */
static const Term *replace(Kernel *kernel, const Term *value, const Term *old, const Term *new)
{
    if (!value || value == old) {
        return value ? new : NULL;
    }
    if (value->count == 0 || value->kind == TERM_ELEMENT) {
        return value;
    }
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    for (size_t i = 0; i < value->count; i++) {
        const Term *operand = replace(kernel, value->operands[i], old, new);
        if (value->kind == TERM_DISPLAY) {
            list_add_once(operands, operand);
        } else {
            list_add(operands, operand);
        }
    }
    Terms kept = {(const Term **)operands->pdata, operands->len};
    return value->kind == TERM_DISPLAY ? term_make(kernel, TERM_DISPLAY, value->type, kept)
                                       : term_rebuild(kernel, value, kept);
}

static Assignment replace_throughout(Kernel *kernel, Assignment assignment, const Term *old,
                                     const Term *new)
{
    const Term **values = kernel_allocate(kernel, assignment.values.count, sizeof *values);
    for (size_t i = 0; i < assignment.values.count; i++) {
        values[i] = replace(kernel, assignment.values.items[i], old, new);
    }
    return (Assignment){assignment.sizes, {values, assignment.values.count}};
}

/* Does without one element of a type, by dropping it or by merging it with an earlier one. The last
 * element then takes its number. */
static bool remove_element(Shrinker *shrinker, size_t place)
{
    Kernel *kernel = shrinker->kernel;
    const Type *type = shrinker->question->constants.types.items[place];
    Terms old_sizes = shrinker->best.sizes;
    long size = value_long(old_sizes.items[place]);
    const Term **sizes = kernel_copy(kernel, old_sizes.items, old_sizes.count, sizeof *sizes);
    sizes[place] = term_integer(kernel, size - 1);
    const Term *last = value_element(kernel, type, size);
    for (long gone = size; size > 1 && gone > 0; gone--) {
        const Term *element = value_element(kernel, type, gone);
        for (long heir = 0; heir < gone; heir++) {
            if (budget_is_spent(shrinker->budget)) {
                return false;
            }
            const Term *merged = heir ? value_element(kernel, type, heir) : NULL;
            Assignment smaller = replace_throughout(kernel, shrinker->best, element, merged);
            smaller = replace_throughout(kernel, smaller, last, element);
            smaller.sizes.items = sizes;
            if (try_step(shrinker, smaller, smaller.values.count)) {
                return true;
            }
        }
    }
    return false;
}

static bool simplify_unknown(Shrinker *shrinker, size_t place)
{
    Kernel *kernel = shrinker->kernel;
    const Term *value = shrinker->best.values.items[place];
    g_autoptr(GPtrArray) simpler = g_ptr_array_new();
    values_add_simpler(kernel, value, simpler);
    for (guint i = 0; i < simpler->len && !budget_is_spent(shrinker->budget); i++) {
        const Term *other = simpler->pdata[i];
        if (try_step(shrinker, assignment_with(kernel, shrinker->best, place, other), place)) {
            return true;
        }
    }
    return false;
}

static void count_numbers(const Term *value, GPtrArray *seen, GPtrArray *repeated)
{
    if (value->kind == TERM_NUMBER) {
        list_add_once(g_ptr_array_find(seen, value, NULL) ? repeated : seen, value);
    }
    for (size_t i = 0; i < value->count && value->kind != TERM_ELEMENT; i++) {
        count_numbers(value->operands[i], seen, repeated);
    }
}

/* A number that stands in several places, such as a key, may have to change in all at once. */
static bool simplify_repeated_number(Shrinker *shrinker)
{
    Kernel *kernel = shrinker->kernel;
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    g_autoptr(GPtrArray) repeated = g_ptr_array_new();
    for (size_t i = 0; i < shrinker->best.values.count; i++) {
        count_numbers(shrinker->best.values.items[i], seen, repeated);
    }
    for (guint i = 0; i < repeated->len; i++) {
        g_autoptr(GPtrArray) simpler = g_ptr_array_new();
        values_add_simpler(kernel, repeated->pdata[i], simpler);
        for (guint j = 0; j < simpler->len && !budget_is_spent(shrinker->budget); j++) {
            Assignment candidate =
                replace_throughout(kernel, shrinker->best, repeated->pdata[i], simpler->pdata[j]);
            if (try_step(shrinker, candidate, candidate.values.count)) {
                return true;
            }
        }
    }
    return false;
}

Assignment shrink(const Question *question, Assignment assignment, Budget *budget)
{
    Screen *screen = screen_new(question);
    bool passes = weigh(assignment) < G_MAXDOUBLE &&
                  screen_judge(screen, assignment, budget) == SCREEN_PASSES;
    Truth truth =
        passes ? TRUTH_TRUE : trial_mend(question, &assignment, question->unknowns.count, budget);
    Shrinker shrinker = {question,   question->kernel,  budget, truth,
                         assignment, weigh(assignment), screen};
    /* If evaluation cannot see why the goal is false, it cannot tell which steps keep it so. */
    bool progress = truth != TRUTH_UNKNOWN && shrinker.weight < G_MAXDOUBLE;
    while (progress) {
        progress = false;
        for (size_t i = 0; i < assignment.sizes.count; i++) {
            progress |= remove_element(&shrinker, i);
        }
        for (size_t i = 0; i < assignment.values.count; i++) {
            progress |= simplify_unknown(&shrinker, i);
        }
        progress |= simplify_repeated_number(&shrinker);
    }
    screen_free(screen);
    return shrinker.best;
}
