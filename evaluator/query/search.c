/* Runs a query: a depth-first search of its graph. */
#include "evaluator/query/private.h"

#include <math.h>

enum {
    FEW_UNKNOWNS = 3, /* with more, ranges are worth narrowing even for one with few values */

    /* Of an unknown that has too many values: how many may give solutions, how many are tried,
     * and how heavy they may be. Those that give none are limited in the whole search too. */
    SAMPLE_SOLUTIONS = 8,
    SAMPLE_TRIES = 256,
    SAMPLE_WEIGHT = 4,
    SEARCH_MISSES = 8192,
};

/* An unknown with few values is chosen whatever the others have. With many, it is better to divide
 * into cases. */
static const double FEW_VALUES = 32;
static const double MANY_VALUES = 4096;

typedef struct {
    Query *query;
    Evaluator *evaluator;
    Recipient recipient;
    Solution solution; /* as far as it has come */
    size_t found;
    size_t misses;
    bool is_stopped; /* by the recipient */

    /* Once the wanted unknowns have values, one witness for the hidden ones is enough. */
    bool seeks_witness;
    bool has_witness;
    const Term *earlier_doubt; /* from before that; no witness can remove it */
    Solution best;             /* the first that is in doubt, until there is a witness */
    bool is_doubtful;          /* some values were left out */
    bool is_bounded;
} Search;

/* The functions that take a search give false if it is to end, or has its witness. */
static bool follow(Search *search, Path *path);

static bool fall_short(Search *search, Shortfall shortfall, const Term *term)
{
    if (search->seeks_witness) {
        *(shortfall == SHORTFALL_BOUNDED ? &search->is_bounded : &search->is_doubtful) = true;
        return true;
    }
    search->is_stopped = !search->recipient.shortfall(search->recipient.context, shortfall, term);
    return !search->is_stopped;
}

static bool give_up(Search *search)
{
    fall_short(search, SHORTFALL_UNDECIDED, search->query->statement);
    return false;
}

static bool deliver(Search *search, Solution solution)
{
    search->found++;
    if (search->seeks_witness) {
        search->has_witness = solution.doubt == search->earlier_doubt;
        search->best = search->has_witness || !search->best.doubt ? solution : search->best;
        return !search->has_witness;
    }
    search->is_stopped = !search->recipient.solution(search->recipient.context, solution);
    return !search->is_stopped;
}

static void doubt(Search *search, const Term *term, Value value)
{
    if (!search->solution.doubt) {
        search->solution.doubt = term;
        search->solution.is_unspecified = value.word == UNSPECIFIED.word;
    }
}

/* Values. */

typedef struct {
    Search *search;
    Option *option;
    size_t room;  /* for more values */
    size_t fruit; /* how many more may give solutions, if this is a sample; or SIZE_MAX */
    bool goes_on; /* the search */
} Choice;

static bool try_value(void *context, Value value, uint64_t weight)
{
    (void)weight;
    Choice *choice = context;
    Search *search = choice->search;
    bool is_sample = choice->fruit != SIZE_MAX;
    if (choice->room-- == 0 ||
        (is_sample && (choice->fruit == 0 || search->misses > SEARCH_MISSES))) {
        return false;
    }
    size_t found = search->found;
    evaluator_inputs(search->evaluator)[choice->option->input] = value;
    choice->goes_on = follow(search, &choice->option->path);
    if (is_sample) {
        choice->fruit -= search->found > found;
        search->misses += search->found == found;
    }
    return choice->goes_on;
}

Value choices_confine(Evaluator *evaluator, Choices choices, Value set, bool *confined)
{
    if (!choices.bounded) {
        return set;
    }
    if (value_is(set, OBJECT_RANGE) && set_is_finite(evaluator, set) == TRUTH_FALSE) {
        *confined = true;
        Value bounds = set_range(evaluator, value_fraction(evaluator, choices.least, 1),
                                 value_fraction(evaluator, choices.greatest, 1));
        return value_is_bits(bounds) ? set_filter(evaluator, bounds, WHOLE_MEMBER, set, true)
                                     : set_meet(evaluator, bounds, set);
    }
    bool is_total = value_is(set, OBJECT_FUNCTIONS) && set.object->flags & SET_TOTAL;
    if (!value_is(set, OBJECT_POWER) && !value_is(set, OBJECT_PRODUCT) &&
        !value_is(set, OBJECT_FUNCTIONS) && !value_is(set, OBJECT_SEQUENCES)) {
        return set;
    }
    size_t count = set.object->count;
    g_autofree Value *parts = g_memdup2(set.object->items, count * sizeof(Value));
    for (size_t index = is_total; index < count; index++) {
        parts[index] = choices_confine(evaluator, choices, parts[index], confined);
    }
    return value_described(evaluator, set.object->kind, set.object->flags, parts, count, NULL);
}

static Walk walk_plainly(Choice *choice, Value domain, double size)
{
    uint64_t weight = WEIGHT_UNLIMITED;
    if (size > (double)MAX(choice->room, DEFAULT_CHOICE_LIMIT)) {
        choice->room = MIN(choice->room, SAMPLE_TRIES);
        choice->fruit = SAMPLE_SOLUTIONS;
        weight = value_is(domain, OBJECT_RANGE) ? SAMPLE_TRIES : SAMPLE_WEIGHT;
    }
    return set_walk(choice->search->evaluator, domain, weight, try_value, choice);
}

static Walk walk_values(Choice *choice, const Fork *fork, Value domain, double size, bool *confined)
{
    Query *query = choice->search->query;
    if (size <= FEW_VALUES) {
        return walk_plainly(choice, domain, size);
    }
    if (value_is_stuck(domain)) {
        /* Whatever the unknown is, the rest may be false. */
        size_t found = choice->search->found;
        if (domain.word == UNSPECIFIED.word) {
            doubt(choice->search, choice->option->grounds, domain);
        }
        try_value(choice, domain, 0);
        bool is_open = choice->search->found > found && domain.word != UNSPECIFIED.word;
        return is_open ? WALK_PARTIAL : WALK_COMPLETE;
    }
    Pointwise pointwise = scaffold_walk(query, fork, choice->option, domain, try_value, choice);
    if (pointwise.is_done) {
        *confined |= pointwise.is_bounded;
        return pointwise.walk;
    }
    if (*confined || !isinf(size)) {
        return walk_plainly(choice, domain, size);
    }
    domain = choices_confine(query->evaluator, query->choices, domain, confined);
    return *confined
               ? walk_values(choice, fork, domain, set_estimate(query->evaluator, domain), confined)
               : walk_plainly(choice, domain, size);
}

/* The members of a set of bits that pass the option's sieves; stuck if that is not known. */
static Value sift(Evaluator *evaluator, const Option *option, Value domain)
{
    for (size_t index = 0; index < option->sieve_count && bits_of(domain) != 0; index++) {
        const Sieve *sieve = &option->sieves[index];
        Value set = evaluator_run(evaluator, sieve->set);
        domain = set_filter(evaluator, domain, WHOLE_MEMBER, set, sieve->is_inside);
        if (value_is_stuck(domain)) {
            break;
        }
    }
    return domain;
}

static bool try_sifted(Search *search, Option *option, Value sifted)
{
    Path *path = option->sieves ? &option->sifted : &option->path;
    bool goes_on = true;
    for (uint64_t bits = bits_of(sifted); goes_on && bits; bits &= bits - 1) {
        evaluator_set_input(search->evaluator, option->input, value_small(__builtin_ctzll(bits)));
        goes_on = follow(search, path);
    }
    evaluator_set_input(search->evaluator, option->input, UNKNOWN);
    return goes_on;
}

static bool try_values(Search *search, const Fork *fork, Option *option, Value domain, double size)
{
    Evaluator *evaluator = search->evaluator;
    const Term *blamed = option->is_hidden ? fork->wanted : option->variable;
    Choice choice = {search, option, search->query->choices.limit, SIZE_MAX, .goes_on = true};
    search->solution.may_repeat |= option->is_hidden && size > 1;
    if (value_is_bits(domain) && size <= (double)choice.room) {
        Value sifted = sift(evaluator, option, domain);
        if (!value_is_stuck(sifted)) {
            return try_sifted(search, option, sifted);
        }
    }
    bool confined = false;
    Walk walk = walk_values(&choice, fork, domain, size, &confined);
    evaluator_inputs(evaluator)[option->input] = UNKNOWN;
    if (!choice.goes_on || (confined && !fall_short(search, SHORTFALL_BOUNDED, blamed))) {
        return false;
    }
    return walk == WALK_COMPLETE || (fall_short(search, SHORTFALL_CUT, blamed) &&
                                     (evaluator->core.fuel > 0 || give_up(search)));
}

/* Forks. */

static bool try_cases(Search *search, const Fork *fork)
{
    search->solution.may_repeat |= fork->case_count > 1;
    bool goes_on = true;
    for (size_t index = 0; goes_on && index < fork->case_count; index++) {
        goes_on = follow(search, &fork->cases[index]);
    }
    return goes_on;
}

static Value domain_of(Evaluator *evaluator, const Option *option)
{
    return domain_complete(evaluator, evaluator_run(evaluator, option->domain),
                           option->variable->type);
}

/* Takes the unknown with the fewest values, of those that no equation will give. If that has too
 * many, a hidden one may yet confine it. */
static bool choose(Search *search, Fork *fork)
{
    Evaluator *evaluator = search->evaluator;
    Value first = domain_of(evaluator, fork->options);
    double fewest = set_estimate(evaluator, first);
    bool is_few = fewest <= FEW_VALUES;
    if (is_few && fork->option_count <= FEW_UNKNOWNS) {
        return try_values(search, fork, fork->options, first, fewest);
    }
    Value *domains = heap_allocate(evaluator, fork->option_count, sizeof(Value));
    if (!domains) {
        return give_up(search);
    }
    domains[0] = first;
    for (size_t index = 1; index < fork->option_count; index++) {
        domains[index] = domain_of(evaluator, &fork->options[index]);
    }
    if (!fork_narrow(search->query, fork, domains)) {
        return true;
    }
    if (is_few) {
        return try_values(search, fork, fork->options, domains[0],
                          set_estimate(evaluator, domains[0]));
    }
    size_t chosen = 0;
    bool is_definable = true;
    size_t smallest = 0; /* of the hidden unknowns */
    double smallest_size = INFINITY;
    for (size_t index = 0; index < fork->option_count; index++) {
        double size = set_estimate(evaluator, domains[index]);
        const Option *option = &fork->options[index];
        bool waits = option->is_definable && size > 1;
        if (option->is_hidden && size < smallest_size) {
            smallest = index;
            smallest_size = size;
        }
        if (index == 0 || (waits == is_definable ? size < fewest : is_definable)) {
            chosen = index;
            fewest = size;
            is_definable = waits;
        }
    }
    if (fewest > MANY_VALUES && fork->case_count > 0) {
        return try_cases(search, fork);
    }
    double limit = (double)search->query->choices.limit;
    if (fewest > limit && smallest_size <= limit) {
        chosen = smallest;
        fewest = smallest_size;
    }
    return try_values(search, fork, &fork->options[chosen], domains[chosen], fewest);
}

static bool divide(Search *search, Fork *fork)
{
    if (fork->kind == FORK_CONDITION) {
        Truth truth = truth_of(evaluator_run(search->evaluator, fork->condition));
        return follow(search, &fork->cases[truth == TRUTH_TRUE ? 0 : truth == TRUTH_FALSE ? 1 : 2]);
    }
    return fork->kind == FORK_CASES ? try_cases(search, fork) : choose(search, fork);
}

static bool seek_witness(Search *search, Fork *fork)
{
    Search inner = *search;
    inner.seeks_witness = true;
    inner.earlier_doubt = search->solution.doubt;
    inner.best = search->solution;
    divide(&inner, fork);
    search->misses = inner.misses;
    Solution solution = search->solution;
    if (!inner.has_witness && !solution.doubt) {
        solution.doubt = inner.best.doubt ? inner.best.doubt : search->query->statement;
        solution.is_unspecified = inner.best.is_unspecified && !inner.is_doubtful;
    }
    if (inner.found > search->found || inner.is_doubtful) {
        return deliver(search, solution);
    }
    return !inner.is_bounded || fall_short(search, SHORTFALL_BOUNDED, search->query->statement);
}

/* Paths. */

/* Gives how many moves were made, which is all of them unless a test failed. */
static size_t make_moves(Search *search, const Path *path)
{
    Evaluator *evaluator = search->evaluator;
    for (size_t index = 0; index < path->move_count; index++) {
        const Move *move = &path->moves[index];
        Value value = evaluator_run(evaluator, move->routine);
        if (value.word == UNSPECIFIED.word && move->others &&
            truth_of(evaluator_run(evaluator, move->others)) == TRUTH_FALSE) {
            return index;
        }
        if (move->input != NO_INPUT) {
            evaluator_inputs(evaluator)[move->input] = value;
        } else if (truth_of(value) == TRUTH_FALSE) {
            return index;
        }
        if (move->input == NO_INPUT ? truth_of(value) != TRUTH_TRUE : value_is_stuck(value)) {
            doubt(search, move->term, value);
        }
    }
    return path->move_count;
}

static bool follow(Search *search, Path *path)
{
    Evaluator *evaluator = search->evaluator;
    if (!descend(evaluator, 1)) {
        return give_up(search);
    }
    if (!path->is_planned) {
        path_plan(search->query, path);
    }
    if (path->move_count == 0 && !path->fork) {
        return deliver(search, search->solution);
    }
    Solution before = search->solution;
    size_t mark = evaluator->core.top;
    size_t made = make_moves(search, path);
    bool goes_on = true;
    if (made == path->move_count) {
        Fork *fork = path->fork;
        goes_on = !fork                                   ? deliver(search, search->solution)
                  : fork->wanted || search->seeks_witness ? divide(search, fork)
                                                          : seek_witness(search, fork);
    }
    for (const Move *move = path->moves; made-- > 0; move++) {
        if (move->input != NO_INPUT) {
            evaluator_inputs(evaluator)[move->input] = UNKNOWN;
        }
    }
    evaluator_release(evaluator, mark);
    search->solution = before;
    return goes_on;
}

bool query_run(Query *query, Recipient recipient)
{
    Search search = {.query = query, .evaluator = query->evaluator, .recipient = recipient};
    follow(&search, &query->start);
    return !search.is_stopped;
}
