/* Plans the paths and forks of a query. */
#include "evaluator/equations_private.h"
#include "evaluator/query/private.h"
#include "machine/terms.h"

Query *query_new(Evaluator *evaluator, Terms unknowns, Terms formulas, Choices choices)
{
    Kernel *kernel = evaluator->kernel;
    for (size_t index = 0; index < unknowns.count; index++) {
        evaluator_ensure_input(evaluator, unknowns.items[index]);
    }
    Query *query = g_new(Query, 1);
    *query = (Query){
        .evaluator = evaluator,
        .kernel = kernel,
        .wanted = terms_copy(kernel, unknowns),
        .statement = term_join(kernel, TERM_AND, formulas),
        .choices = choices,
        .forks =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        .owned = g_ptr_array_new_with_free_func(g_free),
        .inner = g_ptr_array_new_with_free_func((GDestroyNotify)query_free),
    };
    query->start.problem = (Problem){query->wanted, .formulas = terms_copy(kernel, formulas)};
    return query;
}

void query_keep_order(Query *query)
{
    g_autoptr(GPtrArray) hidden = g_ptr_array_new();
    g_autoptr(GPtrArray) conjuncts = g_ptr_array_new();
    conjuncts_gather(query->kernel, query->start.problem.formulas, hidden, conjuncts);
    query->ordered = terms_copy(query->kernel, terms_view(conjuncts));
}

void query_free(Query *query)
{
    g_hash_table_unref(query->forks);
    g_ptr_array_unref(query->owned);
    g_ptr_array_unref(query->inner);
    g_free(query);
}

static const Source *source_among(Query *query, Mentions *mentions, Terms unknowns, size_t place,
                                  Terms conjuncts)
{
    mpz_t unbound;
    mpz_init(unbound);
    mpz_setbit(unbound, unknowns.count);
    mpz_sub_ui(unbound, unbound, 1);
    Enquiry enquiry = {query->kernel, mentions, unknowns.items[place],
                       place,         unbound,  query->owned};
    const Source *source = source_find(&enquiry, conjuncts);
    mpz_clear(unbound);
    return source;
}

const Source *query_source(Query *query, const Term *variable, Terms unknowns, Terms conjuncts)
{
    Mentions *mentions = mentions_new(query->evaluator, unknowns);
    const Source *source =
        source_among(query, mentions, unknowns, terms_find(unknowns, variable), conjuncts);
    mentions_free(mentions);
    return source;
}

static bool is_wanted(const Query *query, const Term *variable)
{
    return terms_have(query->wanted, variable);
}

static bool is_definable(Mentions *mentions, Problem problem, size_t place)
{
    for (size_t index = 0; index < problem.formulas.count; index++) {
        const Term *formula = problem.formulas.items[index];
        for (size_t side = 0; formula->kind == TERM_EQUAL && side < 2; side++) {
            const Term *other = formula->operands[1 - side];
            if (formula->operands[side] == problem.unknowns.items[place] &&
                !terms_have(problem.unknowns, other) &&
                !mpz_tstbit(mentions_of(mentions, other), place)) {
                return true;
            }
        }
    }
    return false;
}

static const Term *grounds_of(Kernel *kernel, const Source *source)
{
    if (!source) {
        return NULL;
    }
    const Term *parts[] = {grounds_of(kernel, source->left), grounds_of(kernel, source->right),
                           source->term ? term_equation(kernel, source->term, source->term) : NULL};
    Terms present = terms_without(kernel, (Terms){parts, G_N_ELEMENTS(parts)}, TERMS(NULL));
    return term_join(kernel, TERM_AND, present);
}

/* The S of `variable` ∈ S, if S has a value and the test would compute that; or NULL. */
static const Term *sieve_of(Query *query, Mentions *mentions, const Term *variable,
                            const Term *atom)
{
    bool is_sieve = atom->kind == TERM_MEMBER && atom->operands[0] == variable &&
                    !is_open(mentions, atom->operands[1]) &&
                    !equations_cover(query->evaluator, atom) &&
                    !formula_expand(query->kernel, atom);
    return is_sieve ? atom->operands[1] : NULL;
}

/* Where the order is kept, no sieve passes over a conjunct that would be tested before it. */
static void add_sieves(Query *query, Mentions *mentions, Option *option)
{
    Terms formulas = option->path.problem.formulas;
    Sieve *sieves = kernel_allocate(query->kernel, formulas.count, sizeof *sieves);
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    mpz_srcptr alone = mentions_of(mentions, option->variable);
    bool is_barred = false;
    for (size_t index = 0; index < formulas.count; index++) {
        const Term *formula = formulas.items[index];
        const Term *atom = formula_unnegated(formula);
        const Term *set = is_barred ? NULL : sieve_of(query, mentions, option->variable, atom);
        if (!set) {
            g_ptr_array_add(rest, (void *)formula);
            is_barred |=
                query->ordered.count > 0 && mpz_cmp(mentions_of(mentions, formula), alone) == 0;
        } else if (atom != formula || !term_is_carrier(set)) {
            sieves[option->sieve_count++] =
                (Sieve){evaluator_compile(query->evaluator, set), atom == formula};
        }
    }
    option->sieves = rest->len < formulas.count ? sieves : NULL;
    option->sifted = option->path;
    option->sifted.problem.formulas = terms_copy(query->kernel, terms_view(rest));
}

static void add_options(Query *query, Mentions *mentions, Fork *fork, size_t count)
{
    Problem problem = fork->problem;
    fork->kind = FORK_VALUES;
    fork->option_count = count;
    fork->options = kernel_allocate(query->kernel, count, sizeof(Option));
    for (size_t place = 0; place < count; place++) {
        const Term *variable = problem.unknowns.items[place];
        const Source *source =
            source_among(query, mentions, problem.unknowns, place, problem.formulas);
        fork->options[place] = (Option){
            .variable = variable,
            .input = evaluator_ensure_input(query->evaluator, variable),
            .is_hidden = !is_wanted(query, variable),
            .is_definable = is_definable(mentions, problem, place),
            .domain = routine_for_source(query->evaluator, source),
            .grounds = grounds_of(query->kernel, source),
            .path.problem = {terms_without(query->kernel, problem.unknowns, TERMS(variable)),
                             problem.formulas, problem.whole},
        };
        add_sieves(query, mentions, &fork->options[place]);
    }
}

/* The first unknown is the one that the plan would take next, with that `confinement`. */
static void plan_fork(Query *query, Fork *fork, unsigned confinement)
{
    Terms unknowns = fork->problem.unknowns;
    for (size_t place = unknowns.count; place-- > 0;) {
        fork->wanted =
            is_wanted(query, unknowns.items[place]) ? unknowns.items[place] : fork->wanted;
    }
    Mentions *mentions = mentions_new(query->evaluator, unknowns);
    if (confinement == CONFINED_TO_ONE ||
        !(cases_by_condition(query, mentions, fork) || cases_by_seam(query, mentions, fork) ||
          cases_by_disjunction(query, mentions, fork, true) ||
          (confinement != CONFINED_TO_FEW && cases_by_parts(query, fork, unknowns.items[0])))) {
        if (!cases_by_disjunction(query, mentions, fork, false)) {
            cases_by_naming(query, mentions, fork);
        }
        add_options(query, mentions, fork, unknowns.count);
    }
    mentions_free(mentions);
}

/* Paths that leave the same problem share their fork, or each condition would double the graph. */
static Fork *fork_for(Query *query, Problem problem, unsigned confinement)
{
    GByteArray *bytes = g_byte_array_new();
    const Terms lists[] = {problem.unknowns, problem.formulas, problem.whole};
    for (const Terms *list = lists; list < lists + G_N_ELEMENTS(lists); list++) {
        g_byte_array_append(bytes, (const guint8 *)&list->count, sizeof list->count);
        for (size_t index = 0; index < list->count; index++) {
            g_byte_array_append(bytes, (const guint8 *)&list->items[index]->id, sizeof(uint32_t));
        }
    }
    g_autoptr(GBytes) key = g_byte_array_free_to_bytes(bytes);
    Fork *fork = g_hash_table_lookup(query->forks, key);
    if (!fork) {
        fork = kernel_allocate(query->kernel, 1, sizeof *fork);
        fork->problem = (Problem){terms_copy(query->kernel, problem.unknowns),
                                  terms_copy(query->kernel, problem.formulas), problem.whole};
        plan_fork(query, fork, confinement);
        g_hash_table_insert(query->forks, g_bytes_ref(key), fork);
    }
    return fork;
}

typedef Routine *Compile(Evaluator *evaluator, const Term *term);

static void add_move(Query *query, GArray *moves, size_t input, const Term *term, Compile *compile)
{
    Move move = {input, term, .routine = compile(query->evaluator, term)};
    g_array_append_val(moves, move);
}

static void add_test(Query *query, GArray *moves, const GPtrArray *formulas, Compile *compile)
{
    const Term *all =
        formulas->len ? term_join(query->kernel, TERM_AND, terms_view(formulas)) : NULL;
    for (guint index = 0; index < (all ? 1 : formulas->len); index++) {
        add_move(query, moves, NO_INPUT, all ? all : formulas->pdata[index], compile);
    }
}

/* Takes the tests from `first` on that follow that many stages, and gives the place of the next. */
static size_t add_tests(Query *query, GArray *moves, const Plan *plan, size_t first, size_t stages)
{
    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    size_t next = first;
    for (; next < plan->test_count && plan->tests[next].stages == stages; next++) {
        if (stages == 0 || plan->stages[stages - 1].defining != plan->tests[next].formula) {
            g_ptr_array_add(formulas, (void *)plan->tests[next].formula);
        }
    }

    /* A false conjunct still ends the path unless one to its left is unspecified. So a doubt that
     * reaches a solution is one that reading all from left to right would meet. */
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    for (size_t index = 0; formulas->len > 0 && index < query->ordered.count; index++) {
        if (g_ptr_array_remove(formulas, (void *)query->ordered.items[index])) {
            g_ptr_array_add(ordered, (void *)query->ordered.items[index]);
        }
    }
    add_test(query, moves, ordered, evaluator_compile_in_order);
    add_test(query, moves, formulas, evaluator_compile);
    return next;
}

/* That the stages from `first` on can meet the tests from `test` on, but for the first's
 * definition. In x ∈ s ∧ x = min s, the minimum is not needed where that is false. */
static Routine *compile_others(Query *query, const Plan *plan, size_t first, size_t test)
{
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    for (size_t index = first; index < plan->stage_count; index++) {
        g_ptr_array_add(variables, (void *)plan->stages[index].variable);
    }
    for (; test < plan->test_count; test++) {
        if (plan->tests[test].formula != plan->stages[first].defining) {
            g_ptr_array_add(formulas, (void *)plan->tests[test].formula);
        }
    }
    const Term *all = term_join(query->kernel, TERM_AND, terms_view(formulas));
    return evaluator_compile(query->evaluator,
                             term_bind(query->kernel, TERM_EXISTS, terms_view(variables), all));
}

void path_plan(Query *query, Path *path)
{
    Plan plan = plan_new(query->evaluator, path->problem.unknowns, path->problem.formulas);
    g_autoptr(GArray) moves = g_array_new(false, false, sizeof(Move));
    size_t test = add_tests(query, moves, &plan, 0, 0);
    size_t stages = 0;
    while (stages < plan.stage_count && plan.stages[stages].definition) {
        const Stage *stage = &plan.stages[stages++];
        add_move(query, moves, evaluator_ensure_input(query->evaluator, stage->variable),
                 stage->definition, evaluator_compile);
        if (query->ordered.count > 0 && stage->definition->count > 0) {
            g_array_index(moves, Move, moves->len - 1).others =
                compile_others(query, &plan, stages - 1, test);
        }
        test = add_tests(query, moves, &plan, test, stages);
    }
    if (stages < plan.stage_count) {
        g_autoptr(GPtrArray) unknowns = g_ptr_array_new();
        g_autoptr(GPtrArray) formulas = g_ptr_array_new();
        const Source *source = plan.stages[stages].source;
        for (; stages < plan.stage_count; stages++) {
            g_ptr_array_add(unknowns, (void *)plan.stages[stages].variable);
        }
        for (; test < plan.test_count; test++) {
            g_ptr_array_add(formulas, (void *)plan.tests[test].formula);
        }
        Problem rest = {terms_view(unknowns), terms_view(formulas), path->problem.whole};
        path->fork = fork_for(query, rest, source ? source->confinement : 0);
    }
    path->moves = kernel_copy(query->kernel, moves->data, moves->len, sizeof(Move));
    path->move_count = moves->len;
    path->is_planned = true;
    plan_free(&plan);
}
