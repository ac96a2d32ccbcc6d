#include "tactics/lemmas/private.h"

enum {
    MOST_TERMS = 30000,
    OF_A_CONCLUSION = 100,
    OF_AN_ASSUMPTION = 50,
    PERCENT_PAST_A_DEFINITION = 85,
};

struct Survey {
    Prover *prover;
    Terms variables;
    GHashTable *closeness;
    GHashTable *by_operator; /* from a term to all that have its operator */
    GHashTable *sources;
    GQueue waiting[OF_A_CONCLUSION + 1]; /* by closeness */
};

static guint hash_operator(gconstpointer pointer)
{
    const Term *term = pointer;
    return term->kind == TERM_CALL ? TERM_KIND_COUNT + term->symbol->id : term->kind;
}

static gboolean same_operator(gconstpointer first, gconstpointer second)
{
    return hash_operator(first) == hash_operator(second);
}

static void visit(Survey *survey, const Term *term, unsigned closeness)
{
    Kernel *kernel = survey->prover->kernel;
    if (!term || g_hash_table_contains(survey->closeness, term) ||
        g_hash_table_size(survey->closeness) >= MOST_TERMS ||
        !budget_spend(survey->prover->budget, 1)) {
        return;
    }
    g_hash_table_insert(survey->closeness, (gpointer)term, GUINT_TO_POINTER(closeness));
    GPtrArray *like = g_hash_table_lookup(survey->by_operator, term);
    if (!like) {
        like = g_ptr_array_new();
        g_hash_table_insert(survey->by_operator, (gpointer)term, like);
    }
    g_ptr_array_add(like, (gpointer)term);
    if (term_is_binder(term)) {
        Terms variables = term->kind == TERM_FORALL || term->kind == TERM_EXISTS
                              ? fresh_variables(kernel, term)
                              : TERMS(term_fresh(kernel, term->name, term->bound));
        visit(survey, term_open(kernel, term, variables), closeness);
        return;
    }
    for (size_t i = 0; i < term->count; i++) {
        visit(survey, term->operands[i], closeness);
    }
    if (is_user_definition(term)) {
        unsigned further = MAX(1, closeness * PERCENT_PAST_A_DEFINITION / 100);
        g_queue_push_tail(&survey->waiting[further], (gpointer)theory_unfold(kernel, term));
    }
}

static void hold(Survey *survey, const Term *formula, const Term *source)
{
    if (!formula || g_hash_table_contains(survey->sources, formula) ||
        !budget_spend(survey->prover->budget, 1)) {
        return;
    }
    g_hash_table_insert(survey->sources, (gpointer)formula, (gpointer)source);
    if (formula->kind == TERM_AND) {
        hold(survey, formula->operands[0], source);
        hold(survey, formula->operands[1], source);
    } else if (is_schema_call(formula)) {
        hold(survey, theory_unfold(survey->prover->kernel, formula), source);
    }
}

Survey *survey_new(Prover *prover, Sequent goal)
{
    Survey *survey = g_new(Survey, 1);
    *survey = (Survey){
        .prover = prover,
        .closeness = g_hash_table_new(NULL, NULL),
        .by_operator = g_hash_table_new_full(hash_operator, same_operator, NULL,
                                             (GDestroyNotify)g_ptr_array_unref),
        .sources = g_hash_table_new(NULL, NULL),
    };
    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    for (size_t i = 0; i < goal.count; i++) {
        const Term *formula = goal.items[i].formula;
        bool is_assumed = goal.items[i].side == ANTECEDENT;
        g_ptr_array_add(formulas, (gpointer)formula);
        g_queue_push_tail(&survey->waiting[is_assumed ? OF_AN_ASSUMPTION : OF_A_CONCLUSION],
                          (gpointer)formula);
        hold(survey, is_assumed ? formula : NULL, formula);
    }
    survey->variables = term_variables(prover->kernel, terms_view(formulas));
    for (unsigned closeness = OF_A_CONCLUSION; closeness > 0; closeness--) {
        while (!g_queue_is_empty(&survey->waiting[closeness])) {
            visit(survey, g_queue_pop_head(&survey->waiting[closeness]), closeness);
        }
    }
    return survey;
}

void survey_free(Survey *survey)
{
    g_hash_table_unref(survey->closeness);
    g_hash_table_unref(survey->by_operator);
    g_hash_table_unref(survey->sources);
    g_free(survey);
}

unsigned survey_closeness(const Survey *survey, const Term *term)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(survey->closeness, term));
}

Terms survey_like(const Survey *survey, const Term *pattern)
{
    const GPtrArray *like = g_hash_table_lookup(survey->by_operator, pattern);
    return like ? terms_view(like) : (Terms){0};
}

const Term *survey_source(const Survey *survey, const Term *formula)
{
    return g_hash_table_lookup(survey->sources, formula);
}

Terms survey_strangers(const Survey *survey, const Term *term)
{
    Kernel *kernel = survey->prover->kernel;
    return terms_without(kernel, term_variables(kernel, TERMS(term)), survey->variables);
}
