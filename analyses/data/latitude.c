/* Whether the specification allows other results than a row's.
 *
 * A row's given sets are as small as they can be, which may leave a result no choice that it has in
 * any real system: a new identifier is forced when only one is unused. So each result is judged in
 * larger sets too, and in infinite ones, where evaluation cannot run through the elements. */

#include "analyses/conjunct.h"
#include "analyses/data/forced.h"
#include "analyses/data/private.h"
#include "tactics/forms.h"

enum {
    STEPS_TO_FORCE = 1000000,
    STEPS_TO_VARY = 10000,
    STEPS_TO_EVALUATE = 40000,
    STEPS_TO_PROVE = 40000,
};

static const uint64_t STEPS_TO_SEEK[] = {[METHOD_SEARCH] = 30000, [METHOD_CONSTRUCT] = 200000};

typedef struct {
    Quest quest; /* for any row of the operation */
    Method method;
    const Row *row;
    const Model *models[ROOM_INFINITE + 1];
    size_t model_count; /* of those that differ */
    Latitude *latitudes;
} Survey;

static Terms forced_in(const Survey *survey, const Model *model)
{
    const Quest *quest = &survey->quest;
    Budget budget = budget_part(quest->prover->budget, STEPS_TO_FORCE);
    g_auto(Situation) situation = row_situation(quest->kernel, survey->row, &budget);
    situation.model = model;
    return forced_values(&situation, quest->prover->specification, quest->source->operation->effect,
                         quest->results);
}

/* Most results are given by equations. */
static void mark_forced(Survey *survey)
{
    Terms forced[G_N_ELEMENTS(survey->models)];
    for (size_t i = 0; i < survey->model_count; i++) {
        forced[i] = forced_in(survey, survey->models[i]);
    }
    for (size_t place = 0; place < survey->quest.results.count; place++) {
        bool is_forced = true;
        for (size_t i = 0; is_forced && i < survey->model_count; i++) {
            is_forced = forced[i].items[place] && forced[i].items[place] == forced[0].items[place];
        }
        survey->latitudes[place] = is_forced ? LATITUDE_NONE : LATITUDE_UNKNOWN;
    }
}

/* Whether evaluation shows that no results meet `formula` with the row's given values. */
static bool rules_out(const Survey *survey, const Model *model, const Term *formula)
{
    const Quest *quest = &survey->quest;
    Budget budget = budget_part(quest->prover->budget, STEPS_TO_EVALUATE);
    g_auto(Situation) situation = row_situation(quest->kernel, survey->row, &budget);
    situation.model = model;
    return situation_denies(&situation,
                            term_bind(quest->kernel, TERM_EXISTS, quest->results, formula));
}

static const Term *with_effect(const Survey *survey, const Term *formula)
{
    return term_binary(survey->quest.kernel, TERM_AND, formula,
                       survey->quest.source->operation->effect);
}

static bool is_evaluated_away(const Survey *survey, const Term *other)
{
    const Term *formula = with_effect(survey, other);
    bool is_away = true;
    for (size_t i = 0; is_away && i < survey->model_count; i++) {
        is_away = rules_out(survey, survey->models[i], formula);
    }
    return is_away;
}

static bool is_proved_away(const Survey *survey, const Term *other)
{
    const Quest *quest = &survey->quest;
    g_auto(Situation) situation = row_situation(quest->kernel, survey->row, quest->prover->budget);
    const Term *sizes = values_equations(quest->kernel, survey->row->sets);
    const Term *formula = with_effect(survey, and_optional(quest->kernel, sizes, other));
    formula = situation_statement(&situation, formula);
    if (!formula) {
        return false;
    }
    Terms variables = term_variables(quest->kernel, TERMS(formula));
    const Conjecture *goal = denial_of(quest->kernel, quest->goal, variables, formula);
    return quest_prove(quest, goal, EFFORT_ALONE, STEPS_TO_PROVE) ||
           quest_prove(quest, goal, EFFORT_HINTED, STEPS_TO_PROVE);
}

static bool are_alike(const Quest *quest, const Row *row, Values one, Values other)
{
    bool alike = one.values.count == other.values.count;
    for (size_t i = 0; alike && i < one.values.count; i++) {
        const Term *left = one.values.items[i];
        const Term *right = other.values.items[i];
        alike = left == right ||
                row_meets(quest, row, term_binary(quest->kernel, TERM_EQUAL, left, right));
    }
    return alike;
}

/* Marks as open each result in which another row with the same given values differs. */
static void seek_rival(Survey *survey, const Term *other)
{
    const Quest *quest = &survey->quest;
    Kernel *kernel = quest->kernel;
    const Row *row = survey->row;
    const Term *same = row_description(kernel, row);
    const Row *rival = quest_try(quest, survey->method, and_optional(kernel, same, other),
                                 STEPS_TO_SEEK[survey->method]);
    if (!rival || !row_meets(quest, rival, values_equations(kernel, row->sets)) ||
        !are_alike(quest, rival, row->constants, rival->constants) ||
        !are_alike(quest, rival, row->given, rival->given)) {
        return;
    }
    for (size_t i = 0; i < quest->results.count; i++) {
        const Term *agree =
            term_equation(kernel, row->results.values.items[i], rival->results.values.items[i]);
        if (row_meets(quest, rival, term_unary(kernel, TERM_NOT, agree))) {
            survey->latitudes[i] = LATITUDE_OPEN;
        }
    }
}

static const Term *differs(const Survey *survey, size_t place)
{
    Kernel *kernel = survey->quest.kernel;
    Values results = survey->row->results;
    return term_unary(
        kernel, TERM_NOT,
        term_equation(kernel, results.variables.items[place], results.values.items[place]));
}

/* Whether one result can change by itself. The row meets the conjuncts that do not mention it. */
static bool varies_alone(const Survey *survey, const GArray *conjuncts, size_t place)
{
    Kernel *kernel = survey->quest.kernel;
    Values results = survey->row->results;
    const Term *result = results.variables.items[place];
    const Term *formula = differs(survey, place);
    for (guint i = 0; i < conjuncts->len; i++) {
        const Term *conjunct = g_array_index(conjuncts, Conjunct, i).formula;
        if (!conjunct || term_occurs(result, conjunct)) {
            formula = term_binary(kernel, TERM_AND, formula, conjunct);
        }
    }
    Budget budget = budget_part(survey->quest.prover->budget, STEPS_TO_VARY);
    g_auto(Situation) situation = row_situation(kernel, survey->row, &budget);
    for (size_t i = 0; i < results.variables.count; i++) {
        if (i != place) {
            situation_set(&situation, results.variables.items[i], results.values.items[i]);
        }
    }
    return situation_satisfy(&situation, TERMS(result), formula);
}

static void mark_varying(Survey *survey)
{
    const Quest *quest = &survey->quest;
    g_autoptr(GArray) conjuncts = g_array_new(FALSE, FALSE, sizeof(Conjunct));
    conjunct_split(quest->kernel, quest->prover->specification,
                   conjunct_generated(quest->source->operation->effect), TERM_AND, conjuncts);
    for (size_t i = 0; i < quest->results.count; i++) {
        if (survey->latitudes[i] == LATITUDE_UNKNOWN && varies_alone(survey, conjuncts, i)) {
            survey->latitudes[i] = LATITUDE_OPEN;
        }
    }
}

static void decide_one(Survey *survey, size_t place)
{
    /* To mention the results keeps out given sets that are too small to hold them. */
    Kernel *kernel = survey->quest.kernel;
    Terms elements = term_elements(kernel, values_equations(kernel, survey->row->results));
    const Term *other = and_optional(kernel, differs(survey, place),
                                     values_equations(kernel, (Values){elements, elements}));
    if (is_evaluated_away(survey, other)) {
        survey->latitudes[place] = LATITUDE_NONE;
        return;
    }
    seek_rival(survey, other);
    if (survey->latitudes[place] == LATITUDE_UNKNOWN && is_proved_away(survey, other)) {
        survey->latitudes[place] = LATITUDE_NONE;
    }
}

void latitudes_decide(const Quest *quest, Method method, Row *row)
{
    const DataSource *source = quest->source;
    Kernel *kernel = quest->kernel;
    size_t count = row->results.variables.count;
    DataRequest whole = {.name = quest->goal->name, .predicate = source->operation->effect};
    Survey survey = {
        .quest = quest_new(source, quest->prover, whole, source->demand),
        .method = method,
        .row = row,
        .models = {row_model(kernel, row, ROOM_NONE), row_model(kernel, row, ROOM_SOME),
                   row_model(kernel, row, ROOM_INFINITE)},
        .latitudes = kernel_allocate(kernel, count, sizeof(Latitude)),
    };
    survey.model_count =
        survey.models[ROOM_SOME] == survey.models[ROOM_NONE] ? 1 : G_N_ELEMENTS(survey.models);
    row->latitudes = survey.latitudes;
    if (count == 0 || !survey.quest.goal) {
        return;
    }
    mark_forced(&survey);
    mark_varying(&survey);
    for (size_t i = 0; i < count && !budget_is_spent(quest->prover->budget); i++) {
        if (survey.latitudes[i] == LATITUDE_UNKNOWN) {
            decide_one(&survey, i);
        }
    }
}
