/* Decides constraints on integers and enumerations with no finder: it divides them into cases until
 * projection can. */
#include "analyses/affine_private.h"
#include "analyses/symbolic/private.h"
#include "machine/terms.h"

enum { MOST_CASES = 200, MOST_ELEMENTS = 64 };

typedef struct {
    Walker *walker;
    Kernel *kernel;
    Situation *situation;
    unsigned cases;
} Inquest;

static Prospect decide(Inquest *inquest, Terms unknowns, Terms constraints);

/* Of two cases, one of which must hold. */
static Prospect either(Prospect one, Prospect other)
{
    return one == PROSPECT_POSSIBLE || other == PROSPECT_IMPOSSIBLE ? one : other;
}

static Prospect decide_formula(Inquest *inquest, Terms unknowns, const Term *formula)
{
    if (!formula || inquest->cases++ >= MOST_CASES) {
        return PROSPECT_UNKNOWN;
    }
    g_autoptr(GPtrArray) constraints = g_ptr_array_new();
    conjuncts_collect(inquest->walker->prover, formula, constraints);
    return decide(inquest, unknowns, terms_view(constraints));
}

static Prospect try_elements(Inquest *inquest, const Term *unknown, Terms unknowns,
                             Terms constraints)
{
    Kernel *kernel = inquest->kernel;
    const Term *elements =
        unknown->type->kind == TYPE_GIVEN && unknown->type->free
            ? situation_value(inquest->situation, term_carrier(kernel, unknown->type))
            : NULL;
    if (!elements || elements->kind != TERM_DISPLAY || elements->count > MOST_ELEMENTS) {
        return PROSPECT_UNKNOWN;
    }
    const Term *all = term_join(kernel, TERM_AND, constraints);
    Terms others = terms_without(kernel, unknowns, TERMS(unknown));
    Prospect best = PROSPECT_IMPOSSIBLE;
    for (size_t i = 0; i < elements->count; i++) {
        const Term *instance =
            machine_rename(kernel, all, TERMS(unknown), TERMS(elements->operands[i]));
        best = either(best,
                      decide_formula(inquest, others, walker_simplify(inquest->walker, instance)));
        if (best == PROSPECT_POSSIBLE) {
            situation_set(inquest->situation, unknown, elements->operands[i]);
            break;
        }
    }
    return best;
}

static void add_denials(Kernel *kernel, const Term *denied, GPtrArray *cases)
{
    if (denied->kind == TERM_AND) {
        g_ptr_array_add(cases, (void *)formula_negation(kernel, denied->operands[0]));
        g_ptr_array_add(cases, (void *)formula_negation(kernel, denied->operands[1]));
    }
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Affine));
    if (cases->len == 0 && affine_rows(kernel, denied, rows) && rows->len > 1) {
        for (guint i = 0; i < rows->len; i++) {
            const Affine *row = &g_array_index(rows, Affine, i);
            g_ptr_array_add(cases,
                            (void *)term_binary(kernel, TERM_GREATER, affine_sum(kernel, row),
                                                term_integer(kernel, -row->offset)));
        }
    }
}

GPtrArray *constraint_cases(Kernel *kernel, const Term *constraint)
{
    GPtrArray *cases = g_ptr_array_new();
    const Term *const *operands = constraint->operands;
    if (constraint->kind == TERM_NOT) {
        add_denials(kernel, operands[0], cases);
    } else if (constraint->kind == TERM_OR || constraint->kind == TERM_IMPLIES) {
        const Term *first =
            constraint->kind == TERM_OR ? operands[0] : formula_negation(kernel, operands[0]);
        g_ptr_array_add(cases, (void *)first);
        g_ptr_array_add(cases, (void *)operands[1]);
    }
    return cases;
}

static Prospect try_cases(Inquest *inquest, Terms unknowns, Terms constraints)
{
    for (size_t i = 0; i < constraints.count; i++) {
        g_autoptr(GPtrArray) cases = constraint_cases(inquest->kernel, constraints.items[i]);
        if (cases->len == 0) {
            continue;
        }
        g_autoptr(GPtrArray) narrowed = terms_array(constraints);
        Prospect best = PROSPECT_IMPOSSIBLE;
        for (guint j = 0; j < cases->len && best != PROSPECT_POSSIBLE; j++) {
            narrowed->pdata[i] = cases->pdata[j];
            const Term *all = term_join(inquest->kernel, TERM_AND, terms_view(narrowed));
            best = either(best, decide_formula(inquest, unknowns, all));
        }
        return best;
    }
    return PROSPECT_UNKNOWN;
}

static Prospect decide(Inquest *inquest, Terms unknowns, Terms constraints)
{
    for (size_t i = 0; i < unknowns.count; i++) {
        if (unknowns.items[i]->type->kind != TYPE_INTEGER) {
            return try_elements(inquest, unknowns.items[i], unknowns, constraints);
        }
    }
    Prospect prospect =
        projection_solve(inquest->walker, unknowns, constraints, inquest->situation);
    return prospect == PROSPECT_UNKNOWN ? try_cases(inquest, unknowns, constraints) : prospect;
}

Prospect cases_solve(Walker *walker, Terms unknowns, Terms constraints, Situation *situation)
{
    size_t mark = situation_mark(situation);
    Inquest inquest = {walker, walker->kernel, situation, 0};
    Prospect prospect = decide(&inquest, unknowns, constraints);
    for (size_t i = 0; prospect == PROSPECT_POSSIBLE && i < constraints.count; i++) {
        if (!situation_affirms(situation, constraints.items[i])) {
            situation_release(situation, mark);
            prospect = PROSPECT_UNKNOWN;
        }
    }
    return prospect;
}
