#include "tactics/direct/ways.h"

#include "machine/variables.h"
#include "solvers/derive.h"
#include "tactics/forms.h"
#include "tactics/lists.h"
#include "tactics/split.h"

enum { MAX_WAYS = 4000, STEPS_A_WAY = 4 };

/* The theorem has the literal that is to be broken, and the open literals. */
typedef struct {
    const Theorem *theorem;
    Sequent open;
    Terms unknowns;
} Way;

/* The unknowns that have no value yet, and those that have one. */
typedef struct {
    GPtrArray *unsolved;
    GPtrArray *variables;
    GPtrArray *values;
} Solving;

/* Gives `value` to `pattern` if that is an unknown, or its parts to the unknowns of a tuple. */
static bool assign(Kernel *kernel, const Term *pattern, const Term *value, Solving solving)
{
    bool progress = false;
    for (size_t i = 0; value && pattern->kind == TERM_TUPLE && i < pattern->count; i++) {
        progress |= assign(kernel, pattern->operands[i], term_select(kernel, value, i), solving);
    }
    guint place = 0;
    if (!value || !g_ptr_array_find(solving.unsolved, pattern, &place) ||
        variables_occur(terms_view(solving.unsolved), value)) {
        return progress;
    }
    Substitution known = {.variables = terms_view(solving.variables),
                          .values = terms_view(solving.values)};
    list_add(solving.values, value->variables ? term_substitute(kernel, value, known) : value);
    list_add(solving.variables, g_ptr_array_steal_index(solving.unsolved, place));
    return true;
}

/* Gives unknowns the value of the other side, if `literal` assumes such an equation. */
static bool solve(Kernel *kernel, Literal literal, Solving solving)
{
    const Term *const *sides = literal.formula->operands;
    return literal.side == ANTECEDENT && literal.formula->kind == TERM_EQUAL &&
           (assign(kernel, sides[0], sides[1], solving) ||
            assign(kernel, sides[1], sides[0], solving));
}

/* The values that the way's equations give, and in `unsolved` the unknowns that get none. */
static Substitution witnesses_of(Kernel *kernel, const Way *way, GPtrArray *unsolved)
{
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    terms_extend(unsolved, way->unknowns);
    for (bool progress = true; progress && unsolved->len > 0;) {
        progress = false;
        for (size_t i = 0; i < way->open.count; i++) {
            progress |= solve(kernel, way->open.items[i], (Solving){unsolved, variables, values});
        }
    }
    return (Substitution){.variables = terms_keep(kernel, variables),
                          .values = terms_keep(kernel, values)};
}

/* The place of the first open literal that is a choice and bears on `unsolved`, or their count. */
static size_t find_choice(const Way *way, Terms unsolved)
{
    size_t place = unsolved.count > 0 ? 0 : way->open.count;
    for (Cases cases; place < way->open.count; place++) {
        Literal literal = way->open.items[place];
        if (connective_cases(opposite(literal), &cases) && cases.count == 1 &&
            variables_occur(unsolved, literal.formula)) {
            break;
        }
    }
    return place;
}

/* `way` with the literals of `split` for the open one at `place`. `lemma` has them, and its
 * opposite. */
static Way advance(Kernel *kernel, const Way *way, size_t place, Split split, const Theorem *lemma)
{
    size_t count = way->open.count - 1 + split.literals.count;
    Literal *open = kernel_allocate(kernel, count, sizeof *open);
    for (size_t i = 0; i < count; i++) {
        open[i] =
            i < split.literals.count
                ? split.literals.items[i]
                : way->open.items[i - split.literals.count + (i - split.literals.count >= place)];
    }
    return (Way){derive_cut_literal(kernel, way->open.items[place], way->theorem, lemma),
                 {open, count},
                 terms_append(kernel, way->unknowns, split.variables)};
}

static void branch(Kernel *kernel, const Way *way, size_t place, GArray *ways)
{
    Literal wanted = opposite(way->open.items[place]);
    Cases cases;
    connective_cases(wanted, &cases);
    for (size_t i = cases.cases[0].count; i-- > 0;) {
        Split split = literal_split(kernel, opposite(cases.cases[0].items[i]));
        Way next = advance(kernel, way, place, split,
                           rule_connective(kernel, wanted, THEOREMS(split.theorem)));
        g_array_append_val(ways, next);
    }
}

static uint64_t steps_for(const Way *way)
{
    return STEPS_A_WAY + way->open.count * (1 + way->unknowns.count / 4);
}

bool ways_to_break(Kernel *kernel, Literal literal, GPtrArray *clauses, Budget *budget)
{
    Terms variables = natural_variables(kernel, literal.formula);
    Literal body = {term_open(kernel, literal.formula, variables), literal.side};
    Split split = literal_split(kernel, body);
    Way way = {rule_witness(kernel, opposite(literal), variables, split.theorem), split.literals,
               terms_append(kernel, variables, split.variables)};
    g_autoptr(GArray) ways = g_array_new(false, false, sizeof(Way));
    g_autoptr(GPtrArray) unsolved = g_ptr_array_new();
    g_array_append_val(ways, way);
    bool are_all = true;
    while (ways->len > 0) {
        way = g_array_index(ways, Way, --ways->len);
        if (!way.theorem || clauses->len == MAX_WAYS || !budget_spend(budget, steps_for(&way))) {
            return false;
        }
        g_ptr_array_set_size(unsolved, 0);
        Substitution witnesses = witnesses_of(kernel, &way, unsolved);
        size_t place = find_choice(&way, terms_view(unsolved));
        if (place < way.open.count) {
            branch(kernel, &way, place, ways);
            continue;
        }
        for (size_t i = 0; are_all && i < way.open.count; i++) {
            are_all = !variables_occur(terms_view(unsolved), way.open.items[i].formula);
        }
        list_add(clauses, rule_instantiate(kernel, way.theorem, witnesses));
    }
    return are_all;
}
