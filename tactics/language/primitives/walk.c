#include "tactics/language/primitives/walk.h"

#include "solvers/derive.h"
#include "tactics/conversion.h"
#include "tactics/language/primitives/naming.h"

/* A conjunction that is larger than this as a tree is not searched for a condition. */
enum { LARGEST_GUARD = 100000 };

typedef struct {
    Walk walk;
    size_t *skip;        /* NULL for everywhere */
    Namer *namer;        /* made at the first binder */
    GHashTable *results; /* from terms to their equations, or to NULL where nothing applies */
    size_t hits;
    unsigned depth;
} Walker;

static const Theorem *visit(Walker *walker, const Term *term);

Terms conditions_of(Kernel *kernel, const Theorem *theorem, const Goal *goal)
{
    Sequent sequent = theorem ? theorem_sequent(theorem) : (Sequent){0};
    const Term **conditions = kernel_allocate(kernel, sequent.count, sizeof *conditions);
    size_t count = 0;
    for (size_t i = 0; i < sequent.count; i++) {
        Literal literal = sequent.items[i];
        if (literal.side == ANTECEDENT && !sequent_has(goal->sequent, literal)) {
            conditions[count++] = literal.formula;
        }
    }
    return (Terms){conditions, count};
}

/* whole ⊢ part, if that is one of its conjuncts. */
static const Theorem *derive_part(Kernel *kernel, const Term *whole, const Term *part)
{
    if (whole == part) {
        return rule_assume(kernel, part);
    }
    for (size_t i = 0; whole->kind == TERM_AND && whole->size < LARGEST_GUARD && i < 2; i++) {
        const Theorem *inner = derive_part(kernel, whole->operands[i], part);
        if (inner) {
            return rule_connective(kernel, antecedent(whole), THEOREMS(inner));
        }
    }
    return NULL;
}

/* guard ⊢ condition, if that or what it finally implies is a conjunct of the guard. */
static const Theorem *derive_condition(Kernel *kernel, const Term *guard, const Term *condition)
{
    const Theorem *part = derive_part(kernel, guard, condition);
    if (part || condition->kind != TERM_IMPLIES) {
        return part;
    }
    const Theorem *implied = derive_condition(kernel, guard, condition->operands[1]);
    return rule_connective(kernel, consequent(condition), THEOREMS(implied));
}

/* What rule_congruence lets the operand at `index` assume, or NULL. */
static const Term *guard_of(Kernel *kernel, const Term *term, size_t index)
{
    bool holds = term->kind == TERM_AND || term->kind == TERM_IMPLIES || term->kind == TERM_IF;
    if (index == 1 && holds) {
        return term->operands[0];
    }
    bool fails = (index == 1 && term->kind == TERM_OR) || (index == 2 && term->kind == TERM_IF);
    return fails ? term_unary(kernel, TERM_NOT, term->operands[0]) : NULL;
}

static const Theorem *weaken_conditions(Walker *walker, const Theorem *equation, const Term *term,
                                        size_t index)
{
    Kernel *kernel = walker->walk.kernel;
    Terms conditions = conditions_of(kernel, equation, walker->walk.goal);
    const Term *guard = conditions.count > 0 ? guard_of(kernel, term, index) : NULL;
    for (size_t i = 0; guard && i < conditions.count; i++) {
        const Term *condition = conditions.items[i];
        const Theorem *follows = derive_condition(kernel, guard, condition);
        if (!follows) {
            const Term *weaker = term_binary(kernel, TERM_IMPLIES, guard, condition);
            follows =
                derive_detach(kernel, rule_assume(kernel, weaker), rule_assume(kernel, guard));
        }
        equation = rule_cut(kernel, condition, follows, equation);
    }
    return equation;
}

static const Theorem *quantify_conditions(Walker *walker, const Theorem *equation,
                                          const Term *variable)
{
    Kernel *kernel = walker->walk.kernel;
    Terms conditions = conditions_of(kernel, equation, walker->walk.goal);
    for (size_t i = 0; i < conditions.count; i++) {
        if (term_occurs(variable, conditions.items[i])) {
            const Term *all = term_bind(kernel, TERM_FORALL, TERMS(variable), conditions.items[i]);
            equation = rule_witness(kernel, antecedent(all), TERMS(variable), equation);
        }
    }
    return equation;
}

static const Theorem *visit_body(Walker *walker, const Term *binder)
{
    Kernel *kernel = walker->walk.kernel;
    if (!walker->namer) {
        walker->namer = namer_new(kernel, walker->walk.goal);
    }
    const Term *variable = namer_invent(walker->namer, binder->name, binder->bound);
    const Term *body = term_open(kernel, binder, TERMS(variable));
    if (!body) {
        return NULL;
    }
    const Theorem *equation = visit(walker, body);
    namer_release(walker->namer, variable);
    if (!equation) {
        return NULL;
    }
    return rule_abstract(kernel, binder, variable, quantify_conditions(walker, equation, variable));
}

static const Theorem *visit_operands(Walker *walker, const Term *term)
{
    Kernel *kernel = walker->walk.kernel;
    const Theorem **equations = NULL;
    for (size_t i = 0; i < term->count && !(equations && walker->skip); i++) {
        const Theorem *equation = visit(walker, term->operands[i]);
        if (equation) {
            if (!equations) {
                equations = kernel_allocate(kernel, term->count, sizeof *equations);
            }
            equations[i] = weaken_conditions(walker, equation, term, i);
        }
    }
    if (!equations) {
        return NULL;
    }
    for (size_t i = 0; i < term->count; i++) {
        equations[i] = equations[i] ? equations[i] : rule_reflexive(kernel, term->operands[i]);
    }
    return rule_congruence(kernel, term, (Theorems){equations, term->count});
}

static const Theorem *convert(Walker *walker, const Term *term)
{
    Conversion conversion = walker->walk.conversion;
    const Theorem *equation = conversion.convert(conversion.data, term);
    if (equation && !walker->skip) {
        const Theorem *further = visit(walker, equation_result(equation));
        return further ? rule_transitive(walker->walk.kernel, equation, further) : equation;
    }
    if (equation) {
        walker->hits++;
        if (*walker->skip == 0) {
            return equation;
        }
        --*walker->skip;
    }
    return term_is_binder(term) ? visit_body(walker, term) : visit_operands(walker, term);
}

static const Theorem *visit(Walker *walker, const Term *term)
{
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(walker->results, term, NULL, &known)) {
        return known;
    }
    if (walker->depth > TERM_MAX_DEPTH || !budget_spend(walker->walk.budget, 1) ||
        kernel_exhausted(walker->walk.kernel)) {
        return NULL;
    }
    size_t hits = walker->hits;
    walker->depth++;
    const Theorem *equation = convert(walker, term);
    walker->depth--;
    if (walker->hits == hits) {
        g_hash_table_insert(walker->results, (gpointer)term, (gpointer)equation);
    }
    return equation;
}

static const Theorem *walk_formula(Walk walk, const Term *formula, size_t *skip)
{
    g_autoptr(GHashTable) results = g_hash_table_new(NULL, NULL);
    Walker walker = {.walk = walk, .skip = skip, .results = results};
    const Theorem *equation = visit(&walker, formula);
    g_clear_pointer(&walker.namer, namer_free);
    return equation;
}

const Theorem *walk_everywhere(Walk walk, const Term *formula)
{
    return walk_formula(walk, formula, NULL);
}

const Theorem *walk_once(Walk walk, const Term *formula, size_t *skip)
{
    return walk_formula(walk, formula, skip);
}
