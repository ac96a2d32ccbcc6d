/* Rewrites the formulas about an unknown set into ones about a scaffold of it. */
#include "evaluator/query/scaffold.h"

#include "evaluator/forms_private.h"

enum { LARGEST_FORMULA = 20000, HINTS_A_FORMULA = 8, INSTANCES_OF_A_HINT = 256 };

typedef struct {
    Query *query;
    Kernel *kernel;
    const Term *variable;
    const Term *views[VIEW_COUNT];
    const Term *facets[FACET_COUNT]; /* variables that stand for them */
    const Term *undecided;           /* a formula that is stuck */
    GArray *hints;
} Rigger;

/* FACET_COUNT if it is none. */
static Facet facet_of(const Rigger *rigger, const Term *term)
{
    if (term->count != 1 || term->operands[0] != rigger->variable) {
        return FACET_COUNT;
    }
    return term->kind == TERM_SIZE || term_is_call_of(term, "B.size") ? FACET_SIZE
           : term_is_call_of(term, "Z.dom")                           ? FACET_DOMAIN
           : term_is_call_of(term, "Z.ran")                           ? FACET_RANGE
                                                                      : FACET_COUNT;
}

typedef const Term *Rewriter(const Rigger *rigger, const Term *term);

static const Term *rewrite_operands(const Rigger *rigger, const Term *term, Rewriter *rewriter)
{
    g_autofree const Term **operands = g_new(const Term *, term->count + 1);
    bool changed = false;
    for (size_t index = 0; index < term->count; index++) {
        operands[index] = rewriter(rigger, term->operands[index]);
        changed |= operands[index] != term->operands[index];
    }
    const Term *rebuilt =
        changed ? term_rebuild(rigger->kernel, term, (Terms){operands, term->count}) : NULL;
    return rebuilt ? rebuilt : term;
}

static const Term *name_facets(const Rigger *rigger, const Term *term)
{
    Facet facet = facet_of(rigger, term);
    return facet < FACET_COUNT ? rigger->facets[facet]
                               : rewrite_operands(rigger, term, name_facets);
}

/* Checks. */

static const Term *about_scaffold(const Rigger *rigger, const Term *term);

/* A bit for each operand with which the result grows, and above those, for each with which it
 * shrinks. */
static unsigned monotony_of(const Term *term)
{
    static const struct {
        const char *name;
        unsigned bits;
    } operators[] = {
        {"Z.∪", 3}, {"Z.∩", 3}, {"Z.∖", 1 | 8}, {"Z.dom", 1},   {"Z.ran", 1}, {"Z.∼", 1},
        {"Z.◁", 3}, {"Z.▷", 3}, {"Z.⩤", 2 | 4}, {"Z.⩥", 1 | 8}, {"Z.⦇⦈", 3},  {"Z.⨾", 3},
    };
    for (size_t index = 0; term->count <= 2 && index < G_N_ELEMENTS(operators); index++) {
        if (term_is_call_of(term, operators[index].name)) {
            return operators[index].bits;
        }
    }
    return 0;
}

/* A superset of the set `term` if `upper`, and otherwise a subset. */
static const Term *bound(const Rigger *rigger, const Term *term, bool upper)
{
    if (term == rigger->variable) {
        return rigger->views[upper ? VIEW_MOST : VIEW_LEAST];
    }
    unsigned monotony = monotony_of(term);
    if (!monotony) {
        return about_scaffold(rigger, term);
    }
    const Term *operands[2];
    for (size_t index = 0; index < term->count; index++) {
        operands[index] = bound(rigger, term->operands[index], upper == (monotony >> index & 1));
    }
    return term_rebuild(rigger->kernel, term, (Terms){operands, term->count});
}

/* A subset of `whole` is asked for as a member of its power set. */
static const Term *within(const Rigger *rigger, const Term *part, const Term *whole, bool surely)
{
    Kernel *kernel = rigger->kernel;
    return term_binary(kernel, TERM_MEMBER, bound(rigger, part, surely),
                       term_unary(kernel, TERM_POWER, bound(rigger, whole, !surely)));
}

/* That the atom holds for every completion of the scaffold if `surely`, and otherwise that it may
 * hold for some. NULL for other terms. */
static const Term *bounded_atom(const Rigger *rigger, const Term *atom, bool surely)
{
    Kernel *kernel = rigger->kernel;
    const Term *const *operands = atom->operands;
    if (atom->kind == TERM_MEMBER) {
        return term_binary(kernel, TERM_MEMBER, about_scaffold(rigger, operands[0]),
                           bound(rigger, operands[1], !surely));
    }
    if (atom->kind == TERM_EQUAL && operands[0]->type->kind == TYPE_POWER) {
        return term_binary(kernel, TERM_AND, within(rigger, operands[0], operands[1], surely),
                           within(rigger, operands[1], operands[0], surely));
    }
    return term_is_call_of(atom, "Z.⊆") ? within(rigger, operands[0], operands[1], surely) : NULL;
}

/* An integer that is at least `term` if `upper`, and otherwise at most that. */
static const Term *extreme(const Rigger *rigger, const Term *term, bool upper)
{
    const Term *const *operands = term->operands;
    if (term->kind == TERM_APPLY && operands[0] == rigger->variable) {
        return term_binary(rigger->kernel, TERM_APPLY, rigger->views[upper ? VIEW_HIGH : VIEW_LOW],
                           about_scaffold(rigger, operands[1]));
    }
    if (term->kind != TERM_ADD && term->kind != TERM_SUBTRACT) {
        return about_scaffold(rigger, term);
    }
    return term_binary(rigger->kernel, term->kind, extreme(rigger, operands[0], upper),
                       extreme(rigger, operands[1], upper == (term->kind == TERM_ADD)));
}

static const Term *may_be_below(const Rigger *rigger, Inequality inequality)
{
    return term_binary(rigger->kernel, inequality.strict ? TERM_LESS : TERM_LESS_EQUAL,
                       extreme(rigger, inequality.lower, false),
                       extreme(rigger, inequality.upper, true));
}

/* That a comparison of integers can hold between the ends of its images. NULL for other terms. */
static const Term *may_compare(const Rigger *rigger, const Term *atom)
{
    Inequality inequality;
    bool is_equation = atom->kind == TERM_EQUAL;
    if ((!is_equation && !inequality_read(atom, true, &inequality)) ||
        atom->operands[0]->type->kind != TYPE_INTEGER) {
        return NULL;
    }
    const Term *const *sides = atom->operands;
    const Term *possible =
        is_equation ? term_binary(rigger->kernel, TERM_AND,
                                  may_be_below(rigger, (Inequality){sides[0], sides[1], false}),
                                  may_be_below(rigger, (Inequality){sides[1], sides[0], false}))
                    : may_be_below(rigger, inequality);
    return possible && (term_occurs(rigger->views[VIEW_LOW], possible) ||
                        term_occurs(rigger->views[VIEW_HIGH], possible))
               ? possible
               : NULL;
}

static const Term *about_scaffold(const Rigger *rigger, const Term *term)
{
    Kernel *kernel = rigger->kernel;
    Facet facet = facet_of(rigger, term);
    if (facet == FACET_SIZE || facet == FACET_DOMAIN) {
        return rigger->views[facet == FACET_SIZE ? VIEW_SIZE : VIEW_DOMAIN];
    }
    if (term->kind == TERM_APPLY && term->operands[0] == rigger->variable) {
        return term_binary(kernel, TERM_APPLY, rigger->views[VIEW_GRAPH],
                           about_scaffold(rigger, term->operands[1]));
    }
    const Term *surely = bounded_atom(rigger, term, true);
    if (surely && (term_occurs(rigger->views[VIEW_LEAST], surely) ||
                   term_occurs(rigger->views[VIEW_MOST], surely))) {
        const Term *maybe =
            term_binary(kernel, TERM_AND, bounded_atom(rigger, term, false), rigger->undecided);
        return term_binary(kernel, TERM_OR, surely, maybe);
    }
    const Term *plain = rewrite_operands(rigger, term, about_scaffold);
    const Term *possible = may_compare(rigger, term);
    return possible ? term_binary(kernel, TERM_AND, plain, possible) : plain;
}

/* Hints. */

typedef struct {
    Terms variables;
    Terms conditions;
} Context;

static void find_applications(const Rigger *rigger, const Term *term, GPtrArray *found)
{
    if (term->kind == TERM_APPLY && term->operands[0] == rigger->variable && term->loose == 0 &&
        found->len < HINTS_A_FORMULA && !g_ptr_array_find(found, term, NULL)) {
        g_ptr_array_add(found, (void *)term);
    }
    for (size_t index = 0; index < term->count; index++) {
        find_applications(rigger, term->operands[index], found);
    }
}

/* `demand` is a formula of `image`, which stands for the application at `argument`. */
static void add_hint(const Rigger *rigger, Context context, const Term *argument, const Term *image,
                     const Term *demand)
{
    Query *query = rigger->query;
    if (demand && demand->kind == TERM_AND) {
        /* One side may be stuck, which would spoil the other. */
        add_hint(rigger, context, argument, image, demand->operands[0]);
        add_hint(rigger, context, argument, image, demand->operands[1]);
        return;
    }
    const Term *at = term_equation(rigger->kernel, argument, rigger->views[VIEW_POINT]);
    const Source *source =
        demand && at ? query_source(query, image, TERMS(image), TERMS(demand)) : NULL;
    if (source) {
        Hint hint = {
            query_new(query->evaluator, context.variables,
                      terms_append(rigger->kernel, context.conditions, TERMS(at)),
                      (Choices){.limit = INSTANCES_OF_A_HINT}),
            routine_for_source(query->evaluator, source),
        };
        g_ptr_array_add(query->inner, hint.instances);
        g_array_append_val(rigger->hints, hint);
    }
}

static void add_hints_at(const Rigger *rigger, Context context, const Term *formula,
                         const Term *application)
{
    const Term *image = term_fresh(rigger->kernel, "y", application->type);
    const Term *demand = term_replace(rigger->kernel, formula, application, image);
    if (demand) {
        const Term *possible = may_compare(rigger, demand);
        add_hint(rigger, context, about_scaffold(rigger, application->operands[1]), image,
                 possible ? possible : about_scaffold(rigger, demand));
    }
}

static void add_hints(const Rigger *rigger, Context context, const Term *formula)
{
    Kernel *kernel = rigger->kernel;
    if (formula->kind == TERM_AND) {
        add_hints(rigger, context, formula->operands[0]);
        add_hints(rigger, context, formula->operands[1]);
    } else if (formula->kind == TERM_FORALL) {
        const Term *variable = term_fresh(kernel, "v", formula->bound);
        context.variables = terms_append(kernel, context.variables, TERMS(variable));
        add_hints(rigger, context, term_open(kernel, formula, TERMS(variable)));
    } else if (formula->kind == TERM_IMPLIES) {
        const Term *condition = about_scaffold(rigger, formula->operands[0]);
        if (condition) {
            context.conditions = terms_append(kernel, context.conditions, TERMS(condition));
            add_hints(rigger, context, formula->operands[1]);
        }
    } else {
        g_autoptr(GPtrArray) applications = g_ptr_array_new();
        find_applications(rigger, formula, applications);
        for (guint index = 0; index < applications->len; index++) {
            add_hints_at(rigger, context, formula, applications->pdata[index]);
        }
    }
}

/* The whole. */

static void declare_views(Rigger *rigger, Scaffold *scaffold)
{
    Kernel *kernel = rigger->kernel;
    const Type *type = rigger->variable->type;
    const Type *member = type->parts[0];
    bool is_relation = member->kind == TYPE_PRODUCT && member->count == 2;
    const Type *argument = is_relation ? member->parts[0] : member;
    const Type *const types[VIEW_COUNT] = {
        [VIEW_GRAPH] = type,
        [VIEW_LOW] = type,
        [VIEW_HIGH] = type,
        [VIEW_LEAST] = type,
        [VIEW_MOST] = type,
        [VIEW_DOMAIN] = type_power(kernel, argument),
        [VIEW_SIZE] = type_integer(kernel),
        [VIEW_POINT] = argument,
        [VIEW_OPEN] = type_integer(kernel),
    };
    for (size_t view = 0; view < VIEW_COUNT; view++) {
        rigger->views[view] = term_fresh(kernel, "scaffold", types[view]);
        scaffold->inputs[view] = evaluator_add_input(rigger->query->evaluator, rigger->views[view]);
    }
    rigger->undecided = term_equation(kernel, rigger->views[VIEW_OPEN], term_integer(kernel, 0));
    rigger->facets[FACET_SIZE] = term_fresh(kernel, "size", types[VIEW_SIZE]);
    rigger->facets[FACET_DOMAIN] = term_fresh(kernel, "domain", types[VIEW_DOMAIN]);
    rigger->facets[FACET_RANGE] =
        term_fresh(kernel, "range", type_power(kernel, is_relation ? member->parts[1] : member));
}

static void add_facets(const Rigger *rigger, Scaffold *scaffold, Problem problem)
{
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    for (size_t index = 0; index < problem.formulas.count; index++) {
        if (problem.formulas.items[index]->size <= LARGEST_FORMULA) {
            g_ptr_array_add(named, (void *)name_facets(rigger, problem.formulas.items[index]));
        }
    }
    Terms unknowns = problem.unknowns;
    for (size_t facet = 0; facet < FACET_COUNT; facet++) {
        unknowns = terms_append(rigger->kernel, unknowns, TERMS(rigger->facets[facet]));
    }
    for (size_t facet = 0; facet < FACET_COUNT; facet++) {
        const Source *source =
            query_source(rigger->query, rigger->facets[facet], unknowns, terms_view(named));
        scaffold->facets[facet] =
            source ? routine_for_source(rigger->query->evaluator, source) : NULL;
    }
}

Scaffold *scaffold_new(Query *query, Problem problem, const Term *variable)
{
    Kernel *kernel = query->kernel;
    g_autoptr(GArray) hints = g_array_new(false, false, sizeof(Hint));
    Rigger rigger = {.query = query, .kernel = kernel, .variable = variable, .hints = hints};
    Scaffold *scaffold = kernel_allocate(kernel, 1, sizeof *scaffold);
    declare_views(&rigger, scaffold);
    add_facets(&rigger, scaffold, problem);
    g_autoptr(GPtrArray) checks = g_ptr_array_new();
    Mentions *others =
        mentions_new(query->evaluator, terms_without(kernel, problem.unknowns, TERMS(variable)));
    for (size_t index = 0; index < problem.formulas.count; index++) {
        const Term *formula = problem.formulas.items[index];
        const Term *check = formula->size <= LARGEST_FORMULA && !is_open(others, formula)
                                ? about_scaffold(&rigger, formula)
                                : NULL;
        if (check && check != formula) {
            g_ptr_array_add(checks, (void *)check);
            scaffold->needs_most |= term_occurs(rigger.views[VIEW_MOST], check);
            scaffold->needs_ends |= term_occurs(rigger.views[VIEW_LOW], check) ||
                                    term_occurs(rigger.views[VIEW_HIGH], check);
            add_hints(&rigger, (Context){0}, formula);
        }
    }
    mentions_free(others);
    if (checks->len > 0) {
        scaffold->check =
            evaluator_compile(query->evaluator, term_join(kernel, TERM_AND, terms_view(checks)));
    }
    scaffold->hints = kernel_copy(kernel, hints->data, hints->len, sizeof(Hint));
    scaffold->hint_count = hints->len;
    return scaffold;
}
