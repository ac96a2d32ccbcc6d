#include "solvers/ground/arithmetic.h"

#include "solvers/ground/simplex.h"
#include "solvers/ground/source.h"

enum {
    /* Unknowns start far apart, so that few are equal by accident. */
    STARTING_GAP = 101,
    BRANCHES_PER_CUT = 4,
    TICKS_PER_ATOM = 40,
};

typedef struct {
    Bound items[2];
    size_t count;
} Bounds;

/* The atom compares scale × column + constant with zero. */
struct Constraint {
    uint32_t variable;
    uint32_t column;
    bool equation;
    Fraction scale;
    Bounds bounds[2];       /* when the atom is true, and when it is false */
    const Constraint *next; /* on the same column */
};

typedef struct {
    const Linear *form; /* over monomials */
    bool integer;       /* its monomials and coefficients all are */
    const Constraint *constraints;
} Column;

struct Arithmetic {
    Workspace *workspace;
    Algebra *algebra;
    Sat *sat;
    Simplex *simplex;
    GArray *columns;
    GHashTable *by_form;    /* form → its column */
    GPtrArray *constraints; /* by variable, with gaps */
    GHashTable *lemmas;     /* a pair of literals → the lemma that one implies the other */
    size_t branches;
};

Arithmetic *arithmetic_new(Workspace *workspace, Algebra *algebra, Sat *sat)
{
    Arithmetic *arithmetic = g_new(Arithmetic, 1);
    *arithmetic = (Arithmetic){
        .workspace = workspace,
        .algebra = algebra,
        .sat = sat,
        .simplex = simplex_new(workspace),
        .columns = g_array_new(FALSE, FALSE, sizeof(Column)),
        .by_form = g_hash_table_new(linear_hash, linear_equal),
        .constraints = g_ptr_array_new(),
        .lemmas = g_hash_table_new(g_int64_hash, g_int64_equal),
    };
    return arithmetic;
}

void arithmetic_free(Arithmetic *arithmetic)
{
    simplex_free(arithmetic->simplex);
    g_array_unref(arithmetic->columns);
    g_hash_table_unref(arithmetic->by_form);
    g_ptr_array_unref(arithmetic->constraints);
    g_hash_table_unref(arithmetic->lemmas);
    g_free(arithmetic);
}

bool arithmetic_is_comparison(const Term *formula)
{
    return formula->kind == TERM_LESS || formula->kind == TERM_LESS_EQUAL ||
           formula->kind == TERM_GREATER || formula->kind == TERM_GREATER_EQUAL;
}

static Column *column_at(const Arithmetic *arithmetic, uint32_t column)
{
    return &g_array_index(arithmetic->columns, Column, column);
}

static const Constraint *constraint_of(const Arithmetic *arithmetic, SatLiteral literal)
{
    return g_ptr_array_index(arithmetic->constraints, sat_variable(literal));
}

static const Bounds *bounds_of(const Arithmetic *arithmetic, SatLiteral literal)
{
    return &constraint_of(arithmetic, literal)->bounds[sat_is_positive(literal) ? 0 : 1];
}

static bool has_integer_monomials(const Arithmetic *arithmetic, Linear form)
{
    for (size_t i = 0; i < form.count; i++) {
        if (algebra_monomial(arithmetic->algebra, form.items[i].index)->type->kind == TYPE_REAL) {
            return false;
        }
    }
    return true;
}

static Fraction starting_value(uint32_t monomial)
{
    return fraction_of(monomial == MONOMIAL_ONE ? 1 : (long)monomial * STARTING_GAP);
}

static bool find_column(const Arithmetic *arithmetic, Linear form, uint32_t *column)
{
    gpointer found = NULL;
    bool present = g_hash_table_lookup_extended(arithmetic->by_form, &form, NULL, &found);
    *column = GPOINTER_TO_UINT(found);
    return present;
}

/* `form` is as `normalise` leaves it. */
static uint32_t column_for(Arithmetic *arithmetic, Linear form)
{
    Workspace *workspace = arithmetic->workspace;
    uint32_t index;
    if (find_column(arithmetic, form, &index)) {
        return index;
    }
    if (form.count == 1) {
        index = simplex_add_unknown(arithmetic->simplex, starting_value(form.items[0].index));
    } else {
        Linear sum = {NULL, 0};
        for (size_t i = 0; i < form.count; i++) {
            Summand unknown = {form.items[i].index, fraction_of(1)};
            linear_add_one(workspace, &sum, form.items[i].coefficient,
                           column_for(arithmetic, (Linear){&unknown, 1}));
        }
        index = simplex_add_sum(arithmetic->simplex, sum);
        g_free(sum.items);
    }
    Linear copy = {g_memdup2(form.items, form.count * sizeof(Summand)), form.count};
    Column column = {linear_keep(workspace, copy), has_integer_monomials(arithmetic, form), NULL};
    g_array_append_val(arithmetic->columns, column);
    g_hash_table_insert(arithmetic->by_form, (gpointer)column.form, GUINT_TO_POINTER(index));
    return index;
}

/* Divides `form` by the number that leaves coprime integers, the first positive, and gives it. */
static Fraction normalise(Workspace *workspace, Linear *form)
{
    Fraction scale = fraction_of(0);
    for (size_t i = 0; i < form->count; i++) {
        scale = fraction_gcd(workspace, scale, form->items[i].coefficient);
    }
    if (fraction_sign(form->items[0].coefficient) < 0) {
        scale = fraction_negate(workspace, scale);
    }
    linear_scale(workspace, form, fraction_divide(workspace, fraction_of(1), scale));
    return scale;
}

static Clause *farkas_lemma(Arithmetic *arithmetic, const Weighted *weighted, size_t count)
{
    g_autofree SatLiteral *literals = g_new(SatLiteral, count);
    for (size_t i = 0; i < count; i++) {
        literals[i] = weighted[i].literal;
    }
    Source source = {SOURCE_FARKAS, .weighted = weighted};
    return sat_clause(arithmetic->sat, (SatLiterals){literals, count},
                      source_keep(arithmetic->workspace, source));
}

static bool is_strict(const Term *formula)
{
    return formula->kind == TERM_LESS || formula->kind == TERM_GREATER;
}

/* The atom compares a constant of the given sign with zero. */
static void settle_constant(Arithmetic *arithmetic, uint32_t variable, const Term *formula,
                            int sign)
{
    bool equation = formula->kind == TERM_EQUAL;
    if (equation && sign == 0) {
        return;
    }
    bool holds = !equation && (sign < 0 || (sign == 0 && !is_strict(formula)));
    Weighted *weighted = workspace_allocate(arithmetic->workspace, 1, sizeof *weighted);
    *weighted = (Weighted){sat_literal(variable, holds), fraction_of(1)};
    sat_add_clause(arithmetic->sat, farkas_lemma(arithmetic, weighted, 1));
}

/* Rounds the limit inward for an integer column, as rule_farkas does. */
static Bounds inequality(Arithmetic *arithmetic, Bound bound, bool strict)
{
    Workspace *workspace = arithmetic->workspace;
    bool upper = bound.kind == BOUND_UPPER;
    if (strict) {
        bound.limit.infinitesimal = fraction_of(upper ? -1 : 1);
    }
    if (column_at(arithmetic, bound.column)->integer && !quantity_is_integer(bound.limit)) {
        Fraction below = quantity_floor(workspace, bound.limit);
        bound.limit = quantity_of(fraction_add(workspace, below, fraction_of(upper ? 0 : 1)));
    }
    return (Bounds){{bound}, 1};
}

static void set_bounds(Arithmetic *arithmetic, Constraint *constraint, Fraction limit, bool strict)
{
    bool rising = fraction_sign(constraint->scale) > 0;
    Bound holds = {constraint->column, rising ? BOUND_UPPER : BOUND_LOWER, quantity_of(limit),
                   sat_literal(constraint->variable, true)};
    Bound facing = holds;
    facing.kind = rising ? BOUND_LOWER : BOUND_UPPER;
    if (constraint->equation) {
        constraint->bounds[0] = (Bounds){{holds, facing}, 2};
        return;
    }
    facing.label = sat_negate(holds.label);
    constraint->bounds[0] = inequality(arithmetic, holds, strict);
    constraint->bounds[1] = inequality(arithmetic, facing, !strict);
}

const Constraint *arithmetic_add_atom(Arithmetic *arithmetic, uint32_t variable,
                                      const Term *formula)
{
    Workspace *workspace = arithmetic->workspace;
    size_t lesser = formula->kind == TERM_GREATER || formula->kind == TERM_GREATER_EQUAL ? 1 : 0;
    const Linear *left = algebra_expand(arithmetic->algebra, formula->operands[lesser]);
    const Linear *right = algebra_expand(arithmetic->algebra, formula->operands[1 - lesser]);
    if (!left || !right) {
        return NULL;
    }
    Linear form = {NULL, 0};
    linear_add(workspace, &form, fraction_of(1), *left);
    linear_add(workspace, &form, fraction_of(-1), *right);
    const Fraction *constant = linear_coefficient(form, MONOMIAL_ONE);
    Fraction opposite = constant ? fraction_negate(workspace, *constant) : fraction_of(0);
    linear_add_one(workspace, &form, opposite, MONOMIAL_ONE);
    if (form.count == 0) {
        g_free(form.items);
        settle_constant(arithmetic, variable, formula, -fraction_sign(opposite));
        return NULL;
    }
    Constraint *constraint = workspace_allocate(workspace, 1, sizeof *constraint);
    constraint->variable = variable;
    constraint->equation = formula->kind == TERM_EQUAL;
    constraint->scale = normalise(workspace, &form);
    constraint->column = column_for(arithmetic, form);
    g_free(form.items);
    set_bounds(arithmetic, constraint, fraction_divide(workspace, opposite, constraint->scale),
               is_strict(formula));
    constraint->next = column_at(arithmetic, constraint->column)->constraints;
    column_at(arithmetic, constraint->column)->constraints = constraint;
    g_ptr_array_set_size(arithmetic->constraints, (gint)variable);
    g_ptr_array_add(arithmetic->constraints, constraint);
    workspace_tick(workspace, TICKS_PER_ATOM);
    return constraint;
}

/* A culprit's label is the literal that set its bound. */
static Clause *lemma_against(Arithmetic *arithmetic, Culprits culprits)
{
    Workspace *workspace = arithmetic->workspace;
    Weighted *weighted = workspace_allocate(workspace, culprits.count, sizeof *weighted);
    for (size_t i = 0; i < culprits.count; i++) {
        const Constraint *constraint = constraint_of(arithmetic, culprits.items[i].label);
        Fraction weight =
            fraction_divide(workspace, culprits.items[i].multiplier, constraint->scale);
        if (!sat_is_positive(culprits.items[i].label)) {
            weight = fraction_negate(workspace, weight);
        }
        weighted[i] = (Weighted){sat_negate(culprits.items[i].label), weight};
    }
    return farkas_lemma(arithmetic, weighted, culprits.count);
}

/* The one of `bounds` that leaves no room beside one of `others`, on the same column; or NULL. */
static const Bound *find_excluded(const Bounds *bounds, const Bounds *others)
{
    for (size_t i = 0; i < bounds->count; i++) {
        const Bound *bound = &bounds->items[i];
        for (size_t j = 0; j < others->count; j++) {
            if (others->items[j].kind != bound->kind &&
                quantity_compare(bound->limit, others->items[j].limit) ==
                    (bound->kind == BOUND_UPPER ? -1 : 1)) {
                return bound;
            }
        }
    }
    return NULL;
}

static void imply_weaker_bounds(Arithmetic *arithmetic, SatLiteral cause)
{
    const Bounds *bounds = bounds_of(arithmetic, cause);
    const Column *column = column_at(arithmetic, constraint_of(arithmetic, cause)->column);
    for (const Constraint *other = column->constraints; other; other = other->next) {
        workspace_tick(arithmetic->workspace, 1);
        if (sat_value(arithmetic->sat, sat_literal(other->variable, true)) != TRUTH_UNKNOWN) {
            continue;
        }
        for (size_t i = 0; i < G_N_ELEMENTS(other->bounds); i++) {
            const Bound *excluded = find_excluded(&other->bounds[i], bounds);
            if (excluded) {
                sat_imply(arithmetic->sat, sat_negate(excluded->label), cause);
            }
        }
    }
}

void arithmetic_assign(Arithmetic *arithmetic, SatLiteral literal)
{
    const Bounds *bounds = bounds_of(arithmetic, literal);
    size_t mark = simplex_mark(arithmetic->simplex);
    for (size_t i = 0; i < bounds->count; i++) {
        Culprits culprits = simplex_restrict(arithmetic->simplex, bounds->items[i]);
        if (culprits.count > 0) {
            sat_conflict(arithmetic->sat, lemma_against(arithmetic, culprits));
            return;
        }
    }
    if (simplex_mark(arithmetic->simplex) > mark) {
        imply_weaker_bounds(arithmetic, literal);
    }
}

void arithmetic_check(Arithmetic *arithmetic)
{
    Culprits culprits = simplex_check(arithmetic->simplex);
    if (culprits.count > 0) {
        sat_conflict(arithmetic->sat, lemma_against(arithmetic, culprits));
    }
}

Clause *arithmetic_explain(Arithmetic *arithmetic, SatLiteral literal, SatLiteral cause)
{
    SatLiteral fails = sat_negate(cause);
    uint64_t pair = (uint64_t)MAX(literal, fails) * MAX(literal, fails) + MIN(literal, fails);
    Clause *lemma = g_hash_table_lookup(arithmetic->lemmas, &pair);
    if (lemma) {
        return lemma;
    }
    const Bound *excluded =
        find_excluded(bounds_of(arithmetic, sat_negate(literal)), bounds_of(arithmetic, cause));
    long sign = excluded && excluded->kind == BOUND_UPPER ? 1 : -1;
    Culprit culprits[] = {{sat_negate(literal), fraction_of(sign)}, {cause, fraction_of(-sign)}};
    lemma = lemma_against(arithmetic, (Culprits){culprits, G_N_ELEMENTS(culprits)});
    g_hash_table_insert(arithmetic->lemmas,
                        workspace_copy(arithmetic->workspace, &pair, 1, sizeof pair), lemma);
    return lemma;
}

static bool admits(const Bounds *bounds, Quantity value)
{
    Bounds point = {{{.kind = BOUND_LOWER, .limit = value}, {.kind = BOUND_UPPER, .limit = value}},
                    2};
    return !find_excluded(bounds, &point);
}

Truth arithmetic_prefer(const Arithmetic *arithmetic, const Constraint *constraint)
{
    Quantity value = simplex_value(arithmetic->simplex, constraint->column);
    return (Truth)(admits(&constraint->bounds[0], value) - admits(&constraint->bounds[1], value));
}

size_t arithmetic_mark(const Arithmetic *arithmetic)
{
    return simplex_mark(arithmetic->simplex);
}

void arithmetic_undo(Arithmetic *arithmetic, size_t mark)
{
    simplex_undo(arithmetic->simplex, mark);
}

static Quantity polynomial_value(Arithmetic *arithmetic, Linear polynomial)
{
    Quantity sum = quantity_of(fraction_of(0));
    for (size_t i = 0; i < polynomial.count; i++) {
        Summand unknown = {polynomial.items[i].index, fraction_of(1)};
        uint32_t column;
        Quantity value = find_column(arithmetic, (Linear){&unknown, 1}, &column)
                             ? simplex_value(arithmetic->simplex, column)
                             : quantity_of(starting_value(unknown.index));
        sum = quantity_advance(arithmetic->workspace, sum, polynomial.items[i].coefficient, value);
    }
    workspace_tick(arithmetic->workspace, 4 * polynomial.count);
    return sum;
}

bool arithmetic_value(Arithmetic *arithmetic, const Term *term, Quantity *value)
{
    const Linear *polynomial = algebra_expand(arithmetic->algebra, term);
    if (polynomial) {
        *value = polynomial_value(arithmetic, *polynomial);
    }
    return polynomial != NULL;
}

Fraction arithmetic_slack(const Arithmetic *arithmetic)
{
    return simplex_slack(arithmetic->simplex);
}

/* form ≤ k, where k < value < k + 1; or NULL if the value of `form` is an integer. */
static const Term *branch_on(Arithmetic *arithmetic, Linear form, bool *first)
{
    Kernel *kernel = arithmetic->workspace->kernel;
    Quantity value = polynomial_value(arithmetic, form);
    if (quantity_is_integer(value)) {
        return NULL;
    }
    Fraction below = quantity_floor(arithmetic->workspace, value);
    *first = fraction_sign(below) >= 0;
    return term_binary(kernel, TERM_LESS_EQUAL, algebra_integer_term(arithmetic->algebra, form),
                       fraction_term(kernel, type_integer(kernel), below));
}

typedef enum {
    /* The part of the row that is not fixed, scaled to coprime integers. If its value is no integer
     * then both branches fail at once: this is the greatest common divisor test. */
    SPLIT_DIVISIBILITY,
    /* That part with its coefficients rounded, which is the split behind Gomory's cut. */
    SPLIT_ROUNDED,
} Split;

static const Term *branch_on_row(Arithmetic *arithmetic, uint32_t basic, Split split, bool *first)
{
    Workspace *workspace = arithmetic->workspace;
    Linear row = simplex_row(arithmetic->simplex, basic);
    Linear form = {NULL, 0};
    for (size_t i = 0; i < row.count; i++) {
        const Column *column = column_at(arithmetic, row.items[i].index);
        Fraction coefficient = row.items[i].coefficient;
        if (split == SPLIT_ROUNDED) {
            Fraction half = {.numerator = 1, .denominator = 2};
            coefficient = fraction_floor(workspace, fraction_add(workspace, coefficient, half));
        }
        if (column->integer && !simplex_is_fixed(arithmetic->simplex, row.items[i].index)) {
            linear_add(workspace, &form, coefficient, *column->form);
        }
    }
    const Term *branch = NULL;
    if (form.count > 0) {
        normalise(workspace, &form);
        branch = branch_on(arithmetic, form, first);
    }
    g_free(form.items);
    return branch;
}

static bool is_fractional(const Arithmetic *arithmetic, uint32_t column)
{
    return column_at(arithmetic, column)->integer &&
           !quantity_is_integer(simplex_value(arithmetic->simplex, column));
}

const Term *arithmetic_branch(Arithmetic *arithmetic, bool *first)
{
    g_autoptr(GArray) unknowns = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < arithmetic->columns->len; i++) {
        if (!is_fractional(arithmetic, i)) {
            continue;
        }
        const Linear *form = column_at(arithmetic, i)->form;
        const Term *decisive = simplex_is_fixed(arithmetic->simplex, i)
                                   ? branch_on(arithmetic, *form, first)
                                   : branch_on_row(arithmetic, i, SPLIT_DIVISIBILITY, first);
        if (decisive) {
            return decisive;
        }
        if (form->count == 1) {
            g_array_append_val(unknowns, i);
        }
    }
    if (unknowns->len == 0) {
        return NULL;
    }
    size_t turn = ++arithmetic->branches;
    uint32_t column =
        g_array_index(unknowns, uint32_t, hash_with(0, (uint32_t)turn) % unknowns->len);
    const Term *cut = turn % BRANCHES_PER_CUT == 0
                          ? branch_on_row(arithmetic, column, SPLIT_ROUNDED, first)
                          : NULL;
    return cut ? cut : branch_on(arithmetic, *column_at(arithmetic, column)->form, first);
}
