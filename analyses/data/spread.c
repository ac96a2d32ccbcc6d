/* Further rows for a class, as unlike the earlier ones as they can be made.
 *
 * Each row meets as many aims as agree with each other. Only when no aim can be met does a row
 * merely differ, perhaps in nothing but the names of its elements. */
#include "analyses/data/aims.h"

enum { MAX_FAILURES_A_ROW = 6, MAX_AIMS_A_ROW = 8 };

/* A further row gets some times the steps that the first took, and at least these. */
enum { AIMING_TIMES = 2, AIMING_STEPS = 10000, DIFFERING_TIMES = 4, DIFFERING_STEPS = 50000 };

/* What an aim's failures have shown. One that fails in company may yet be met alone. */
typedef enum { STANDING_GOOD, STANDING_SOLITARY, STANDING_HOPELESS } Standing;

struct Spreader {
    const Quest *quest;
    Approach approach;
    const Term *setting;
    Rows rows;
    GRand *random;
    Standing *standings; /* one for each aim */
    guint lead;          /* the aim that the next row starts from */
};

/* That the given variables do not have the values of any of `rows`. */
static const Term *unlike_rows(Kernel *kernel, Rows rows)
{
    const Term **parts = kernel_allocate(kernel, rows.count, sizeof *parts);
    for (size_t i = 0; i < rows.count; i++) {
        const Term *same = values_equations(kernel, rows.items[i]->given);
        parts[i] = same ? term_unary(kernel, TERM_NOT, same) : term_truth(kernel, false);
    }
    return term_join(kernel, TERM_AND, (Terms){parts, rows.count});
}

static Row *seek(const Spreader *spreader, const Term *setting, const Term *wish, uint64_t steps)
{
    const Quest *quest = spreader->quest;
    Row *row = quest_try(quest, spreader->approach.method,
                         and_optional(quest->kernel, setting, wish), steps);
    return row && row_meets(quest, row, wish) ? row : NULL;
}

static Row *aim_at_row(Spreader *spreader)
{
    const Quest *quest = spreader->quest;
    g_autoptr(GPtrArray) aims = aims_beyond(quest, spreader->rows, spreader->random);
    if (!spreader->standings) {
        spreader->standings = kernel_allocate(quest->kernel, aims->len, sizeof(Standing));
    }
    uint64_t steps = MAX(AIMING_STEPS, AIMING_TIMES * spreader->approach.steps);
    Row *best = NULL;
    const Term *granted = NULL;
    unsigned failures = 0;
    unsigned met = 0;
    guint first = spreader->lead;
    for (guint i = 0; i < aims->len && failures < MAX_FAILURES_A_ROW && met < MAX_AIMS_A_ROW; i++) {
        guint place = (first + i) % aims->len;
        const Term *aim = aims->pdata[place];
        Standing *standing = &spreader->standings[place];
        if (!aim || *standing > (best ? STANDING_GOOD : STANDING_SOLITARY)) {
            continue;
        }
        const Term *wish = and_optional(quest->kernel, granted, aim);
        Row *row = best && row_meets(quest, best, aim)
                       ? best
                       : seek(spreader, spreader->setting, wish, steps);
        spreader->lead = best ? spreader->lead : place + 1;
        if (row) {
            met += row != best;
            best = row;
            granted = wish;
        } else {
            *standing = best ? STANDING_SOLITARY : STANDING_HOPELESS;
            failures++;
        }
    }
    return best;
}

/* The constants change only if the class has no more rows without that. */
static Row *differing_row(Spreader *spreader)
{
    const Term *unlike = unlike_rows(spreader->quest->kernel, spreader->rows);
    uint64_t steps = MAX(DIFFERING_STEPS, DIFFERING_TIMES * spreader->approach.steps);
    Row *row = seek(spreader, spreader->setting, unlike, steps);
    if (!row && spreader->setting) {
        spreader->setting = NULL;
        row = seek(spreader, NULL, unlike, steps);
    }
    return row;
}

Spreader *spreader_new(const Quest *quest, Approach approach, const Row *first)
{
    Spreader *spreader = g_new(Spreader, 1);
    *spreader =
        (Spreader){quest, approach, .random = g_rand_new_with_seed((guint32)quest->prover->seed)};
    if (approach.method == METHOD_SEARCH) {
        spreader->setting = values_equations(quest->kernel, first->constants);
    }
    return spreader;
}

void spreader_free(Spreader *spreader)
{
    g_rand_free(spreader->random);
    g_free(spreader);
}

Row *spreader_next(Spreader *spreader, const GPtrArray *rows)
{
    spreader->rows = (Rows){(const Row *const *)rows->pdata, rows->len};
    Row *row = aim_at_row(spreader);
    return row ? row : differing_row(spreader);
}
