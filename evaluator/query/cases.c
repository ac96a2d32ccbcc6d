/* Divides a problem into cases. */
#include "evaluator/forms_private.h"
#include "evaluator/query/private.h"

/* A formula that holds if one of two does. */
typedef struct {
    const Term *sides[2];
} Disjunction;

static bool disjunction_read(Kernel *kernel, const Term *formula, Disjunction *disjunction)
{
    bool positive = formula->kind != TERM_NOT;
    const Term *inner = formula_unnegated(formula);
    if (inner->kind != TERM_IFF &&
        !(positive ? inner->kind == TERM_OR || inner->kind == TERM_IMPLIES
                   : inner->kind == TERM_AND)) {
        return false;
    }
    const Term *left = inner->operands[0];
    const Term *right =
        positive ? inner->operands[1] : formula_negation(kernel, inner->operands[1]);
    if (inner->kind == TERM_IFF && right) {
        *disjunction = (Disjunction){{
            term_binary(kernel, TERM_AND, left, right),
            term_binary(kernel, TERM_AND, formula_negation(kernel, left),
                        formula_negation(kernel, right)),
        }};
    } else {
        *disjunction =
            (Disjunction){{inner->kind == TERM_OR ? left : formula_negation(kernel, left), right}};
    }
    return disjunction->sides[0] && disjunction->sides[1];
}

/* The fork's problem with `narrower`, if it is not NULL, in the place of `formula`. */
static Path case_of(Kernel *kernel, const Fork *fork, const Term *formula, const Term *narrower)
{
    Path path = {.problem = fork->problem};
    Terms formulas = path.problem.formulas;
    if (narrower) {
        const Term **items = kernel_copy(kernel, formulas.items, formulas.count, sizeof *items);
        items[terms_find(formulas, formula)] = narrower;
        path.problem.formulas.items = items;
    } else {
        path.problem.formulas = terms_without(kernel, formulas, TERMS(formula));
    }
    return path;
}

static void set_cases(Kernel *kernel, Fork *fork, ForkKind kind, const Path *cases, size_t count)
{
    fork->kind = kind;
    fork->cases = kernel_copy(kernel, cases, count, sizeof *cases);
    fork->case_count = count;
}

/* `formula` means `if_true` where `condition` holds, and `if_false` where it does not. */
static void branch(Query *query, Fork *fork, const Term *formula, const Term *condition,
                   const Term *if_true, const Term *if_false)
{
    Kernel *kernel = query->kernel;
    Path cases[] = {
        case_of(kernel, fork, formula, if_true),
        case_of(kernel, fork, formula, if_false),
        {.problem = fork->problem},
    };
    cases[2].problem.whole = terms_append(kernel, fork->problem.whole, TERMS(formula));
    set_cases(kernel, fork, FORK_CONDITION, cases, G_N_ELEMENTS(cases));
    fork->condition = evaluator_compile(query->evaluator, condition);
}

static bool branch_on_side(Query *query, Mentions *mentions, Fork *fork, const Term *formula)
{
    Disjunction disjunction;
    if (!disjunction_read(query->kernel, formula, &disjunction)) {
        return false;
    }
    for (size_t side = 0; side < 2; side++) {
        if (formula->kind == TERM_IFF && !is_open(mentions, formula->operands[side])) {
            const Term *other = formula->operands[1 - side];
            branch(query, fork, formula, formula->operands[side], other,
                   formula_negation(query->kernel, other));
            return true;
        }
        if (!is_open(mentions, disjunction.sides[side])) {
            branch(query, fork, formula, disjunction.sides[side], NULL,
                   disjunction.sides[1 - side]);
            if (side == 1 && query->ordered.count > 0) {
                /* The first side is read even where the second holds. */
                fork->cases[0] = fork->cases[2];
            }
            return true;
        }
    }
    return false;
}

bool cases_by_condition(Query *query, Mentions *mentions, Fork *fork)
{
    Problem problem = fork->problem;
    for (size_t index = 0; index < problem.formulas.count; index++) {
        const Term *formula = problem.formulas.items[index];
        if (!terms_have(problem.whole, formula) && branch_on_side(query, mentions, fork, formula)) {
            return true;
        }
    }
    return false;
}

/* How many subformulas of a disjunction are searched for an equation. */
enum { LOOKS_FOR_AN_EQUATION = 2000 };

static bool has_equation(Kernel *kernel, Terms unknowns, const Term *formula, size_t *looks)
{
    if (!formula || *looks == 0) {
        return false;
    }
    --*looks;
    const Term *const *operands = formula->operands;
    switch (formula->kind) {
    case TERM_EQUAL:
        return terms_have(unknowns, operands[0]) || terms_have(unknowns, operands[1]) ||
               operands[0]->kind == TERM_TUPLE;
    case TERM_AND:
    case TERM_OR:
        return has_equation(kernel, unknowns, operands[1], looks) ||
               has_equation(kernel, unknowns, operands[0], looks);
    case TERM_EXISTS:
        return has_equation(kernel, unknowns, operands[0], looks);
    case TERM_CALL:
        return formula->loose > 0 ||
               has_equation(kernel, unknowns, formula_expand(kernel, formula), looks);
    default:
        return false;
    }
}

bool cases_by_disjunction(Query *query, Mentions *mentions, Fork *fork, bool defining)
{
    Kernel *kernel = query->kernel;
    Problem problem = fork->problem;
    for (size_t index = 0; index < problem.formulas.count; index++) {
        const Term *formula = problem.formulas.items[index];
        size_t looks = LOOKS_FOR_AN_EQUATION;
        Disjunction disjunction;
        if ((defining &&
             (formula->kind != TERM_OR || mpz_popcount(mentions_of(mentions, formula)) < 2 ||
              !has_equation(kernel, problem.unknowns, formula, &looks))) ||
            !disjunction_read(kernel, formula, &disjunction)) {
            continue;
        }

        /* The second side may be undefined where the first holds. The behaviours of a Z operation
         * have guards of their own, and are costly to negate. */
        const Term *inner = formula_unnegated(formula);
        const Term *second =
            inner->kind == TERM_IFF || (defining && query->ordered.count == 0)
                ? NULL
                : term_binary(kernel, TERM_AND, formula_negation(kernel, disjunction.sides[0]),
                              disjunction.sides[1]);
        Path cases[] = {case_of(kernel, fork, formula, disjunction.sides[0]),
                        case_of(kernel, fork, formula, second ? second : disjunction.sides[1])};
        set_cases(kernel, fork, FORK_CASES, cases, G_N_ELEMENTS(cases));
        return true;
    }
    return false;
}

/* `term` with B's projections of a pair, from whole types, carried out. */
static const Term *project(Kernel *kernel, const Term *term)
{
    if (term->size > LOOKS_FOR_AN_EQUATION || term->count == 0) {
        return term;
    }
    g_autofree const Term **operands = g_new(const Term *, term->count);
    for (size_t index = 0; index < term->count; index++) {
        operands[index] = project(kernel, term->operands[index]);
    }
    const Term *function = operands[0];
    if (term->kind == TERM_APPLY && term->count == 2 && function->kind == TERM_CALL &&
        function->count == 2 && term_is_carrier(function->operands[0]) &&
        term_is_carrier(function->operands[1])) {
        bool is_first = term_is_call_of(function, "B.firstProjection");
        if (is_first || term_is_call_of(function, "B.secondProjection")) {
            return term_select(kernel, operands[1], !is_first);
        }
    }
    return term_rebuild(kernel, term, (Terms){operands, term->count});
}

bool cases_by_parts(Query *query, Fork *fork, const Term *variable)
{
    Kernel *kernel = query->kernel;
    const Type *type = variable->type;
    if (!type_is_tuple(type)) {
        return false;
    }
    Problem problem = fork->problem;
    const Term **parts = kernel_allocate(kernel, type->count, sizeof *parts);
    for (size_t index = 0; index < type->count; index++) {
        parts[index] = term_fresh(kernel, "part", type->parts[index]);
        problem.unknowns = terms_append(kernel, problem.unknowns, TERMS(parts[index]));
    }
    const Term *tuple = term_make(kernel, TERM_TUPLE, type, (Terms){parts, type->count});
    const Term *definition = term_equation(kernel, variable, tuple);
    const Term **formulas = kernel_allocate(kernel, problem.formulas.count + 1, sizeof *formulas);
    for (size_t index = 0; index < problem.formulas.count; index++) {
        const Term *formula = problem.formulas.items[index];
        formulas[index] = term_replace(kernel, formula, variable, tuple);
        if (!formulas[index] || (formula->kind == TERM_EQUAL && formula->operands[0] == variable &&
                                 formula->operands[1]->kind == TERM_TUPLE)) {
            return false;
        }
        formulas[index] = project(kernel, formulas[index]);
    }
    formulas[problem.formulas.count] = definition;
    problem.formulas = (Terms){formulas, problem.formulas.count + 1};
    set_cases(kernel, fork, FORK_CASES, &(Path){.problem = problem}, 1);
    return true;
}

/* NULL if the store lacks the toolkit. */
static const Term *toolkit_call(Kernel *kernel, const char *name, Terms operands)
{
    const Symbol *symbol = theory_symbol(kernel, name);
    return symbol ? term_call(kernel, symbol, NULL, operands) : NULL;
}

/* That `side` is the items of `whole` from `first` to `last`, in a form that sources can read. */
static const Term *is_stretch(Kernel *kernel, const Term *side, const Term *whole,
                              const Term *first, const Term *last)
{
    const Term *places = term_binary(kernel, TERM_RANGE, first, last);
    const Term *stretch =
        toolkit_call(kernel, "Z.squash", TERMS(toolkit_call(kernel, "Z.◁", TERMS(places, whole))));
    const Term *claim = term_equation(kernel, side, stretch);
    for (size_t index = 0; side->kind == TERM_DISPLAY && index < side->count; index++) {
        claim = term_binary(kernel, TERM_AND, claim,
                            term_binary(kernel, TERM_MEMBER, side->operands[index], stretch));
    }
    return claim;
}

/* ∃ n : 0 .. # whole • the left of `joined` is the first n items of `whole`, and the right the rest
 */
static const Term *is_seam(Kernel *kernel, const Term *joined, const Term *whole)
{
    const Term *one = term_integer(kernel, 1);
    const Term *size = term_unary(kernel, TERM_SIZE, whole);
    const Term *seam = term_fresh(kernel, "n", one->type);
    const Term *seams = term_binary(kernel, TERM_RANGE, term_integer(kernel, 0), size);
    const Term *sides =
        term_binary(kernel, TERM_AND, is_stretch(kernel, joined->operands[0], whole, one, seam),
                    is_stretch(kernel, joined->operands[1], whole,
                               term_binary(kernel, TERM_ADD, seam, one), size));
    return term_bind(
        kernel, TERM_EXISTS, TERMS(seam),
        term_binary(kernel, TERM_AND, term_binary(kernel, TERM_MEMBER, seam, seams), sides));
}

bool cases_by_seam(Query *query, Mentions *mentions, Fork *fork)
{
    Kernel *kernel = query->kernel;
    Terms formulas = fork->problem.formulas;
    for (size_t index = 0; index < formulas.count; index++) {
        const Term *formula = formulas.items[index];
        for (size_t side = 0; formula->kind == TERM_EQUAL && side < 2; side++) {
            const Term *joined = formula->operands[side];
            if (term_is_call_of(joined, "B.prepend") || term_is_call_of(joined, "B.append")) {
                joined = theory_unfold(kernel, joined);
            }
            const Term *whole = formula->operands[1 - side];
            const Term *seam = joined && term_is_call_of(joined, "Z.⁀") &&
                                       !is_open(mentions, whole) &&
                                       !terms_have(fork->problem.whole, formula)
                                   ? is_seam(kernel, joined, whole)
                                   : NULL;
            if (seam) {
                Problem problem = {fork->problem.unknowns,
                                   terms_append(kernel, formulas, TERMS(seam)),
                                   terms_append(kernel, fork->problem.whole, TERMS(formula))};
                set_cases(kernel, fork, FORK_CASES, &(Path){.problem = problem}, 1);
                return true;
            }
        }
    }
    return false;
}

/* Arithmetic on unknowns that is `member`, or is within its tuples and displays; or NULL. */
static const Term *open_arithmetic(Mentions *mentions, const Term *member)
{
    TermKind kind = member->kind;
    if (member->size > LOOKS_FOR_AN_EQUATION || !is_open(mentions, member)) {
        return NULL;
    }
    if (kind == TERM_ADD || kind == TERM_SUBTRACT || kind == TERM_NEGATE || kind == TERM_MULTIPLY ||
        term_is_quotient(member)) {
        return member;
    }
    const Term *found = NULL;
    bool has_parts = kind == TERM_TUPLE || kind == TERM_DISPLAY;
    for (size_t index = 0; has_parts && !found && index < member->count; index++) {
        found = open_arithmetic(mentions, member->operands[index]);
    }
    return found;
}

/* ∃ v • v ∈ S ∧ e = v for e ∈ S, and likewise for a part of e; or NULL if that would not help. */
static const Term *with_a_name(Kernel *kernel, Mentions *mentions, const Term *membership)
{
    const Term *member = membership->operands[0];
    const Term *set = membership->operands[1];
    const Term *part = open_arithmetic(mentions, member);
    if (!part && member->kind == TERM_DISPLAY && is_open(mentions, member) && !items_of(set)) {
        part = member;
    }
    if (!part || set->kind == TERM_RANGE || is_open(mentions, set)) {
        return NULL;
    }
    const Term *name = term_fresh(kernel, "v", part->type);
    const Term *named =
        term_binary(kernel, TERM_MEMBER, term_replace(kernel, member, part, name), set);
    return term_bind(kernel, TERM_EXISTS, TERMS(name),
                     term_binary(kernel, TERM_AND, named, term_equation(kernel, part, name)));
}

bool cases_by_naming(Query *query, Mentions *mentions, Fork *fork)
{
    Terms formulas = fork->problem.formulas;
    for (size_t index = 0; index < formulas.count; index++) {
        const Term *formula = formulas.items[index];
        const Term *named =
            formula->kind == TERM_MEMBER ? with_a_name(query->kernel, mentions, formula) : NULL;
        if (named) {
            Path only = case_of(query->kernel, fork, formula, named);
            set_cases(query->kernel, fork, FORK_CASES, &only, 1);
            return true;
        }
    }
    return false;
}
