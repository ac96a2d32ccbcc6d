/* Compiles a formula to its distance from truth (after Tracey, Clark and Mander): the gap of a
 * comparison, the sum over a conjunction, and the least over a disjunction. */
#include "evaluator/compiler/compiler.h"

/* Rounding must not hide a true a ≤ b, nor pass a = b for a < b. */
#define REAL_TOLERANCE 1e-12
#define REAL_MARGIN 1e-9

static Register compile_distance(Compiler *compiler, const Term *formula, bool positive);

static Register emit_real(Compiler *compiler, double real)
{
    return emit_constant(compiler, (Value){.real = real});
}

static Register emit_float(Compiler *compiler, TermKind operation, Register left, Register right)
{
    return emit(compiler,
                (Instruction){OP_FLOAT, .left = left, .right = right, .operation = operation});
}

static Register emit_approximation(Compiler *compiler, const Term *term, Use use)
{
    bool is_operation = term->kind == TERM_ADD || term->kind == TERM_SUBTRACT ||
                        term->kind == TERM_MULTIPLY || term->kind == TERM_DIVIDE;
    if (term->kind == TERM_NUMBER) {
        return emit_real(compiler, mpq_get_d(term->number));
    }
    if (term->type->kind != TYPE_REAL || !is_operation) {
        return emit_binary(compiler, OP_APPROXIMATE, compile_value(compiler, term), 0);
    }
    Register left = compile_once(compiler, term->operands[0], use, emit_approximation);
    Register right = compile_once(compiler, term->operands[1], use, emit_approximation);
    return emit_float(compiler, term->kind, left, right);
}

/* How far an inequality is from holding. If it holds that is 0, unless `with_slack`. */
static Register compile_excess(Compiler *compiler, Inequality inequality, bool with_slack)
{
    const Term *difference =
        term_binary(compiler->kernel, TERM_SUBTRACT, inequality.lower, inequality.upper);
    Register gap = compile_once(compiler, difference, USE_APPROXIMATION, emit_approximation);
    double margin = inequality.strict ? 1 : 0;
    if (inequality.lower->type->kind == TYPE_REAL) {
        margin = inequality.strict ? REAL_MARGIN : -REAL_TOLERANCE;
    }
    return emit(compiler, (Instruction){OP_EXCESS, .left = gap, .right = with_slack,
                                        .constant.real = margin});
}

static Register compile_atom(Compiler *compiler, const Term *atom, bool positive)
{
    Inequality inequality;
    if (inequality_read(atom, positive, &inequality)) {
        return compile_excess(compiler, inequality, false);
    }
    if (positive && atom->kind == TERM_EQUAL && type_is_number(atom->operands[0]->type)) {
        const Term *const *sides = atom->operands;
        Register above = compile_excess(compiler, (Inequality){sides[0], sides[1], false}, false);
        Register below = compile_excess(compiler, (Inequality){sides[1], sides[0], false}, false);
        return emit_float(compiler, TERM_ADD, above, below);
    }
    Register truth = compile_value(compiler, atom);
    truth = positive ? truth : emit_binary(compiler, OP_NOT, truth, 0);
    const Operator *gap = positive ? gap_operator(atom) : NULL;
    Register changes = gap ? emit_operator(compiler, gap, term_operands(atom))
                           : emit_constant(compiler, value_small(1));
    return emit_binary(compiler, OP_FAILURE, truth, changes);
}

/* To make `sought` true, the nearest of its would-be solutions must become one. To make it false,
 * each solution must be spoilt, by the cheapest of the conjuncts that an input can change. */
static Register compile_quantifier(Compiler *compiler, const Term *sought, bool positive)
{
    Plan plan = plan_new(compiler->evaluator, (Terms){0}, TERMS(sought));
    Block block = block_open(compiler, &plan, positive ? AIM_LEAST : AIM_SUM);
    Register total = 0;
    size_t parts = 0;
    for (size_t index = 0; index < plan.test_count; index++) {
        const Test *test = &plan.tests[index];
        bool defines = test->stages > 0 && plan.stages[test->stages - 1].defining == test->formula;
        if (!defines && varies(compiler, test->formula)) {
            Register part = compile_distance(compiler, test->formula, positive);
            TermKind combine = positive ? TERM_ADD : TERM_OR;
            total = parts++ == 0 ? part : emit_float(compiler, combine, total, part);
        }
    }
    plan_free(&plan);
    return block_close(compiler, block, parts > 0 ? total : emit_real(compiler, positive ? 0 : 1));
}

/* With the signs that the two operands are to have. */
static Register compile_pair(Compiler *compiler, const Term *formula, bool both, bool left_sign,
                             bool right_sign)
{
    Register left = compile_distance(compiler, formula->operands[0], left_sign);
    Register right = compile_distance(compiler, formula->operands[1], right_sign);
    return emit_float(compiler, both ? TERM_ADD : TERM_OR, left, right);
}

static Register emit_distance(Compiler *compiler, const Term *formula, Use use)
{
    bool positive = use == USE_DISTANCE;
    switch (formula->kind) {
    case TERM_NOT:
        return compile_distance(compiler, formula->operands[0], !positive);
    case TERM_AND:
        return compile_pair(compiler, formula, positive, positive, positive);
    case TERM_OR:
        return compile_pair(compiler, formula, !positive, positive, positive);
    case TERM_IMPLIES:
        return compile_pair(compiler, formula, !positive, !positive, positive);
    case TERM_IFF: {
        Register with = compile_pair(compiler, formula, true, true, positive);
        Register without = compile_pair(compiler, formula, true, false, !positive);
        return emit_float(compiler, TERM_OR, with, without);
    }
    case TERM_EXISTS:
        return compile_quantifier(compiler, formula, positive);
    case TERM_FORALL: {
        const Term *negation = term_unary(compiler->kernel, TERM_NOT, formula);
        return negation ? compile_quantifier(compiler, negation, !positive)
                        : emit_real(compiler, STUCK_DISTANCE);
    }
    default: {
        const Term *expanded = formula_expand(compiler->kernel, formula);
        return expanded ? compile_distance(compiler, expanded, positive)
                        : compile_atom(compiler, formula, positive);
    }
    }
}

static Register compile_distance(Compiler *compiler, const Term *formula, bool positive)
{
    return compile_once(compiler, formula, positive ? USE_DISTANCE : USE_NEGATED_DISTANCE,
                        emit_distance);
}

Register compile_signed_distance(Compiler *compiler, const Term *formula)
{
    bool positive = formula->kind != TERM_NOT;
    Inequality inequality;
    return inequality_read(formula_unnegated(formula), positive, &inequality)
               ? compile_excess(compiler, inequality, true)
               : compile_distance(compiler, formula, true);
}
