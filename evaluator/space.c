#include "evaluator/space.h"

#include "evaluator/code_private.h"

typedef struct {
    Routine *domain;
    mpz_t depends; /* the unknowns that its source mentions */
} Unknown;

typedef struct {
    Routine *test;
    Routine *distance;
} Constraint;

struct Space {
    Evaluator *evaluator;
    Terms wanted; /* the problem's unknowns */
    GPtrArray *sorts;
    uint32_t *sizes;
    Plan plan;
    Unknown *unknowns;       /* one for each stage */
    Constraint *constraints; /* one for each test */
};

/* The type variables of an equation stand for all types, so they are no sorts. */
static GPtrArray *sorts_of(Kernel *kernel, const SearchProblem *problem)
{
    GPtrArray *sorts = g_ptr_array_new();
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    terms_extend(terms, problem->unknowns);
    terms_extend(terms, problem->constraints);
    Types variables = term_type_variables(kernel, terms_view(terms));
    for (size_t index = 0; index < variables.count; index++) {
        g_ptr_array_add(sorts, (void *)variables.items[index]);
    }
    terms_extend(terms, problem->equations);
    Types given = theory_reach(kernel, terms_view(terms)).given;
    for (size_t index = 0; index < given.count; index++) {
        if (!given.items[index]->free) {
            g_ptr_array_add(sorts, (void *)given.items[index]);
        }
    }
    return sorts;
}

static void add_dependencies(Evaluator *evaluator, const Source *source, mpz_ptr depends)
{
    for (; source; source = source->left) {
        if (source->term) {
            mpz_ior(depends, depends, mentions_of(evaluator_watch(evaluator), source->term));
        }
        add_dependencies(evaluator, source->right, depends);
    }
}

Space *space_new(Kernel *kernel, const SearchProblem *problem)
{
    Evaluator *evaluator = evaluator_new(kernel, problem->equations);
    Terms wanted = problem->unknowns;
    Plan plan = plan_new(evaluator, wanted, problem->constraints);
    Space *space = g_new(Space, 1);
    *space = (Space){
        .evaluator = evaluator,
        .wanted = terms_copy(kernel, wanted),
        .sorts = sorts_of(kernel, problem),
        .plan = plan,
        .unknowns = g_new(Unknown, plan.stage_count),
        .constraints = g_new(Constraint, plan.test_count),
    };
    space->sizes = g_new0(uint32_t, space->sorts->len);
    for (size_t index = 0; index < plan.stage_count; index++) {
        evaluator_add_input(evaluator, plan.stages[index].variable);
    }
    for (size_t index = 0; index < plan.stage_count; index++) {
        Unknown *unknown = &space->unknowns[index];
        unknown->domain = routine_for_source(evaluator, plan.stages[index].source);
        mpz_init(unknown->depends);
        add_dependencies(evaluator, plan.stages[index].source, unknown->depends);
    }
    for (size_t index = 0; index < plan.test_count; index++) {
        const Term *formula = plan.tests[index].formula;
        space->constraints[index] = (Constraint){evaluator_compile(evaluator, formula),
                                                 evaluator_compile_distance(evaluator, formula)};
    }
    return space;
}

void space_free(Space *space)
{
    for (size_t index = 0; index < space->plan.stage_count; index++) {
        mpz_clear(space->unknowns[index].depends);
    }
    g_free(space->unknowns);
    g_free(space->constraints);
    g_free(space->sizes);
    g_ptr_array_unref(space->sorts);
    plan_free(&space->plan);
    evaluator_free(space->evaluator);
    g_free(space);
}

Evaluator *space_evaluator(const Space *space)
{
    return space->evaluator;
}

size_t space_sort_count(const Space *space)
{
    return space->sorts->len;
}

size_t space_unknown_count(const Space *space)
{
    return space->plan.stage_count;
}

size_t space_constraint_count(const Space *space)
{
    return space->plan.test_count;
}

bool space_mentions(const Space *space, size_t constraint, size_t unknown)
{
    const Term *formula = space->plan.tests[constraint].formula;
    return mpz_tstbit(mentions_of(evaluator_watch(space->evaluator), formula), unknown);
}

bool space_depends(const Space *space, size_t unknown, size_t earlier)
{
    return mpz_tstbit(space->unknowns[unknown].depends, earlier);
}

void space_resize(Space *space, const uint32_t *sizes)
{
    for (size_t index = 0; index < space->sorts->len; index++) {
        space->sizes[index] = sizes[index];
        evaluator_set_size(space->evaluator, space->sorts->pdata[index], sizes[index]);
    }
    for (size_t index = 0; index < space->plan.stage_count; index++) {
        evaluator_set_input(space->evaluator, index, UNKNOWN);
    }
    evaluator_release(space->evaluator, 0);
}

Value space_carrier(Space *space, size_t unknown)
{
    return evaluator_carrier(space->evaluator, space->plan.stages[unknown].variable->type);
}

Value space_domain(Space *space, size_t unknown)
{
    Value source = evaluator_run(space->evaluator, space->unknowns[unknown].domain);
    const Type *type = space->plan.stages[unknown].variable->type;
    Value domain = domain_complete(space->evaluator, source, type);
    return value_is_stuck(domain) ? space_carrier(space, unknown) : domain;
}

Truth space_test(Space *space, size_t constraint)
{
    return truth_of(evaluator_run(space->evaluator, space->constraints[constraint].test));
}

double space_distance(Space *space, size_t constraint)
{
    return evaluator_run(space->evaluator, space->constraints[constraint].distance).real;
}

/* The value of each unknown as a term. A described set is written as the term that defines it. */
static bool write_values(Space *space, const Term **values)
{
    Evaluator *evaluator = space->evaluator;
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    for (size_t index = 0; index < space->plan.stage_count; index++) {
        const Stage *stage = &space->plan.stages[index];
        Value value = evaluator_input(evaluator, index);
        Substitution earlier = {.variables = terms_view(variables), .values = terms_view(terms)};
        values[index] = stage->definition && value_is_described(value) &&
                                set_estimate(evaluator, value) > (double)SET_BIT_COUNT
                            ? term_substitute(evaluator->kernel, stage->definition, earlier)
                            : evaluator_term(evaluator, value, stage->variable->type);
        if (!values[index]) {
            return false;
        }
        if (stage->variable->kind == TERM_VARIABLE) {
            g_ptr_array_add(variables, (void *)stage->variable);
            g_ptr_array_add(terms, (void *)values[index]);
        }
    }
    return true;
}

bool space_candidate(Space *space, CandidateRank rank, Candidate *candidate)
{
    Kernel *kernel = space->evaluator->kernel;
    g_autofree const Term **all = g_new0(const Term *, space->plan.stage_count + 1);
    if (!write_values(space, all)) {
        return false;
    }
    const Term **values = kernel_allocate(kernel, space->wanted.count, sizeof *values);
    for (size_t index = 0; index < space->wanted.count; index++) {
        size_t input = 0;
        evaluator_find_input(space->evaluator, space->wanted.items[index], &input);
        values[index] = all[input];
    }
    size_t count = space->sorts->len;
    const Term **sizes = kernel_allocate(kernel, count, sizeof *sizes);
    for (size_t index = 0; index < count; index++) {
        sizes[index] = term_integer(kernel, space->sizes[index]);
    }
    *candidate = (Candidate){
        .rank = rank,
        .types = {kernel_copy(kernel, space->sorts->pdata, count, sizeof(Type *)), count},
        .sizes = {sizes, count},
        .values = {values, space->wanted.count},
    };
    return true;
}
