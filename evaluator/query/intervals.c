/* Narrows the ranges of integer unknowns by the comparisons that join several of them, such as
 * x + y ≤ 10. Bounds are passed up each side of a comparison, and then down again.
 *
 * A bound is a double, which is exact up to HUGE_BOUND and is rounded outward past that. */
#include "evaluator/forms_private.h"
#include "evaluator/query/private.h"

#include <math.h>

#define HUGE_BOUND 0x1p52

enum { MOST_ROUNDS = 32, LARGEST_SIDE = 400 };

typedef struct {
    double least;
    double greatest;
} Interval;

#define ALL_INTEGERS ((Interval){-INFINITY, INFINITY})

typedef enum {
    NODE_OPAQUE,
    NODE_KNOWN,
    NODE_UNKNOWN,
    NODE_ADD,
    NODE_SUBTRACT,
    NODE_MULTIPLY,
    NODE_DIVIDE, /* rounded either way */
} NodeKind;

typedef struct Node Node;

struct Node {
    NodeKind kind;
    Routine *routine; /* known */
    size_t option;    /* unknown */
    Node *left;
    Node *right; /* the same node, for a square */
    Interval value;
};

/* The difference of its sides must be in `allowed`. */
typedef struct {
    Node *difference;
    Interval allowed;
} Comparison;

struct Intervals {
    const Comparison *comparisons;
    size_t count;
    Interval *unknowns; /* by option */
    bool changed;
};

/* Reading. */

typedef struct {
    Query *query;
    Mentions *mentions;
    Terms unknowns;
    GArray *comparisons;
} Reader;

static Node *node_new(const Reader *reader, Node node)
{
    return kernel_copy(reader->query->kernel, &node, 1, sizeof node);
}

static Node *node_of(const Reader *reader, const Term *term)
{
    size_t place = terms_find(reader->unknowns, term);
    if (place < reader->unknowns.count) {
        return node_new(reader, (Node){NODE_UNKNOWN, .option = place});
    }
    if (!is_open(reader->mentions, term)) {
        Routine *routine = evaluator_compile(reader->query->evaluator, term);
        return node_new(reader, (Node){NODE_KNOWN, .routine = routine});
    }
    NodeKind kind = term->kind == TERM_ADD                                     ? NODE_ADD
                    : term->kind == TERM_SUBTRACT || term->kind == TERM_NEGATE ? NODE_SUBTRACT
                    : term->kind == TERM_MULTIPLY                              ? NODE_MULTIPLY
                    : term_is_quotient(term)                                   ? NODE_DIVIDE
                                                                               : NODE_OPAQUE;
    if (kind == NODE_OPAQUE || term->size > LARGEST_SIDE) {
        return node_new(reader, (Node){.kind = NODE_OPAQUE});
    }
    const Term *left =
        term->count == 1 ? term_integer(reader->query->kernel, 0) : term->operands[0];
    const Term *right = term->operands[term->count - 1];
    Node *first = node_of(reader, left);
    bool is_square = kind == NODE_MULTIPLY && left == right;
    return node_new(
        reader, (Node){kind, .left = first, .right = is_square ? first : node_of(reader, right)});
}

static void add_comparison(const Reader *reader, const Term *left, const Term *right,
                           Interval allowed)
{
    if (left->type->kind == TYPE_INTEGER) {
        Node difference = {NODE_SUBTRACT, .left = node_of(reader, left),
                           .right = node_of(reader, right)};
        Comparison comparison = {node_new(reader, difference), allowed};
        g_array_append_val(reader->comparisons, comparison);
    }
}

static void read_formula(const Reader *reader, const Term *formula)
{
    bool positive = formula->kind != TERM_NOT;
    Inequality inequality;
    if (inequality_read(formula_unnegated(formula), positive, &inequality)) {
        add_comparison(reader, inequality.upper, inequality.lower,
                       (Interval){inequality.strict, INFINITY});
    } else if (formula->kind == TERM_EQUAL) {
        add_comparison(reader, formula->operands[0], formula->operands[1], (Interval){0, 0});
    } else if (formula->kind == TERM_MEMBER && formula->operands[1]->kind == TERM_RANGE) {
        const Term *const *ends = formula->operands[1]->operands;
        add_comparison(reader, formula->operands[0], ends[0], (Interval){0, INFINITY});
        add_comparison(reader, ends[1], formula->operands[0], (Interval){0, INFINITY});
    }
}

static Intervals *intervals_new(Query *query, Problem problem)
{
    g_autoptr(GArray) comparisons = g_array_new(false, false, sizeof(Comparison));
    Reader reader = {query, mentions_new(query->evaluator, problem.unknowns), problem.unknowns,
                     comparisons};
    for (size_t index = 0; index < problem.formulas.count; index++) {
        read_formula(&reader, problem.formulas.items[index]);
    }
    mentions_free(reader.mentions);
    Intervals intervals = {
        .comparisons =
            kernel_copy(query->kernel, comparisons->data, comparisons->len, sizeof(Comparison)),
        .count = comparisons->len,
        .unknowns = kernel_allocate(query->kernel, problem.unknowns.count, sizeof(Interval)),
    };
    return kernel_copy(query->kernel, &intervals, 1, sizeof intervals);
}

/* Arithmetic. */

static Interval outward(double least, double greatest)
{
    return (Interval){least < -HUGE_BOUND ? -INFINITY : fmin(least, HUGE_BOUND),
                      greatest > HUGE_BOUND ? INFINITY : fmax(greatest, -HUGE_BOUND)};
}

static Interval common(Interval left, Interval right)
{
    return (Interval){fmax(left.least, right.least), fmin(left.greatest, right.greatest)};
}

static Interval sum(Interval left, Interval right)
{
    return outward(left.least + right.least, left.greatest + right.greatest);
}

static Interval difference(Interval left, Interval right)
{
    return sum(left, (Interval){-right.greatest, -right.least});
}

static double times(double left, double right)
{
    return left == 0 || right == 0 ? 0 : left * right;
}

static Interval product(Interval left, Interval right)
{
    double corners[] = {times(left.least, right.least), times(left.least, right.greatest),
                        times(left.greatest, right.least), times(left.greatest, right.greatest)};
    return outward(fmin(fmin(corners[0], corners[1]), fmin(corners[2], corners[3])),
                   fmax(fmax(corners[0], corners[1]), fmax(corners[2], corners[3])));
}

static double magnitude(Interval interval)
{
    return fmax(-interval.least, interval.greatest);
}

static bool has_zero(Interval interval)
{
    return interval.least <= 0 && interval.greatest >= 0;
}

/* The integers that some integer in `factor` multiplies into `whole`. */
static Interval quotient(Interval whole, Interval factor)
{
    if (has_zero(factor)) {
        double most = has_zero(whole) ? INFINITY : magnitude(whole);
        return (Interval){-most, most};
    }
    if (factor.least < 0) {
        return quotient((Interval){-whole.greatest, -whole.least},
                        (Interval){-factor.greatest, -factor.least});
    }
    return (Interval){
        ceil(whole.least / (whole.least < 0 ? factor.least : factor.greatest)),
        floor(whole.greatest / (whole.greatest > 0 ? factor.least : factor.greatest))};
}

/* What a division may give; anything, if it may be by 0. */
static Interval divided(Interval dividend, Interval divisor)
{
    return has_zero(divisor) ? ALL_INTEGERS : (Interval){-magnitude(dividend), magnitude(dividend)};
}

/* The integers whose division may give one of `results`. */
static Interval dividends(Interval results, Interval divisor)
{
    Interval remainder = {1 - magnitude(divisor), magnitude(divisor) - 1};
    return has_zero(divisor) ? ALL_INTEGERS : sum(product(results, divisor), remainder);
}

static double bound_of(Value number, double otherwise)
{
    return value_is_small(number) ? (double)small_of(number) : otherwise;
}

static Interval interval_between(Value least, Value greatest)
{
    return outward(bound_of(least, -INFINITY), bound_of(greatest, INFINITY));
}

/* Narrowing. */

static Interval pass_up(Evaluator *evaluator, const Intervals *intervals, Node *node, bool is_first)
{
    if (node->kind == NODE_KNOWN && is_first) {
        Value value = evaluator_run(evaluator, node->routine);
        node->value = interval_between(value, value);
    } else if (node->kind == NODE_UNKNOWN || node->kind == NODE_OPAQUE) {
        node->value = node->kind == NODE_UNKNOWN ? intervals->unknowns[node->option] : ALL_INTEGERS;
    } else if (node->kind != NODE_KNOWN) {
        Interval left = pass_up(evaluator, intervals, node->left, is_first);
        Interval right =
            node->left == node->right ? left : pass_up(evaluator, intervals, node->right, is_first);
        node->value = node->kind == NODE_ADD        ? sum(left, right)
                      : node->kind == NODE_SUBTRACT ? difference(left, right)
                      : node->kind == NODE_DIVIDE   ? divided(left, right)
                                                    : product(left, right);
        node->value.least = fmax(node->value.least, node->left == node->right ? 0 : -INFINITY);
    }
    burn(evaluator, 2);
    return node->value;
}

/* False if the node can have no value in `allowed`. */
static bool pass_down(Intervals *intervals, const Node *node, Interval allowed)
{
    allowed = common(allowed,
                     node->kind == NODE_UNKNOWN ? intervals->unknowns[node->option] : node->value);
    if (allowed.least > allowed.greatest) {
        return false;
    }
    const Node *left = node->left;
    const Node *right = node->right;
    switch (node->kind) {
    case NODE_UNKNOWN: {
        Interval *unknown = &intervals->unknowns[node->option];
        intervals->changed |=
            allowed.least > unknown->least || allowed.greatest < unknown->greatest;
        *unknown = allowed;
        return true;
    }
    case NODE_ADD:
        return pass_down(intervals, left, difference(allowed, right->value)) &&
               pass_down(intervals, right, difference(allowed, left->value));
    case NODE_SUBTRACT:
        return pass_down(intervals, left, sum(allowed, right->value)) &&
               pass_down(intervals, right, difference(left->value, allowed));
    case NODE_MULTIPLY:
        if (left == right) {
            double root = floor(sqrt(allowed.greatest));
            return pass_down(intervals, left, (Interval){-root, root});
        }
        return pass_down(intervals, left, quotient(allowed, right->value)) &&
               pass_down(intervals, right, quotient(allowed, left->value));
    case NODE_DIVIDE:
        return pass_down(intervals, left, dividends(allowed, right->value));
    default:
        return true;
    }
}

static bool propagate(Evaluator *evaluator, Intervals *intervals)
{
    intervals->changed = true;
    for (size_t round = 0; intervals->changed && round < MOST_ROUNDS; round++) {
        intervals->changed = false;
        for (size_t index = 0; index < intervals->count; index++) {
            Comparison comparison = intervals->comparisons[index];
            pass_up(evaluator, intervals, comparison.difference, round == 0);
            if (!pass_down(intervals, comparison.difference, comparison.allowed)) {
                return false;
            }
        }
    }
    return true;
}

static Value bound_value(double bound)
{
    return isinf(bound) ? NO_BOUND : value_small((int64_t)bound);
}

bool fork_narrow(Query *query, Fork *fork, Value *domains)
{
    Evaluator *evaluator = query->evaluator;
    if (!fork->intervals) {
        fork->intervals = intervals_new(query, fork->problem);
    }
    Intervals *intervals = fork->intervals;
    for (size_t index = 0; index < fork->option_count; index++) {
        Value least = NO_BOUND;
        Value greatest = NO_BOUND;
        if (fork->options[index].variable->type->kind == TYPE_INTEGER) {
            set_bounds(domains[index], &least, &greatest);
        }
        intervals->unknowns[index] = interval_between(least, greatest);
    }
    if (!propagate(evaluator, intervals)) {
        return false;
    }
    for (size_t index = 0; index < fork->option_count; index++) {
        Interval interval = intervals->unknowns[index];
        if (value_is(domains[index], OBJECT_RANGE)) {
            domains[index] = set_meet(
                evaluator, domains[index],
                set_range(evaluator, bound_value(interval.least), bound_value(interval.greatest)));
        }
    }
    return true;
}
