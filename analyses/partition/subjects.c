/* Which terms a move divides, and in what order.
 *
 * A strategy is applied to a fact, or to an expression inside one. Where its subject lies within a
 * disjunction or a conditional, that is forked first, so the cases are only made where the subject
 * matters and its guards hold. */
#include "analyses/partition/private.h"
#include "machine/variables.h"

struct Seeker {
    Splitter *splitter;
    const Move *move;
    bool is_exact;         /* the strategy applies to the aim itself, and so to nothing else */
    GHashTable *aimed;     /* the parts of the aim */
    GHashTable *touching;  /* from a term to an Answer: whether it has one of those */
    GHashTable *harbours;  /* from a term to an Answer: whether it has a subject */
    GHashTable *divisions; /* from a term to its Split by the move's theorems, or NULL */
};

typedef enum { ANSWER_UNASKED, ANSWER_NO, ANSWER_YES } Answer;

typedef bool Test(Seeker *seeker, const Term *term);

/* Whether `term` or a part of it, through schemas, passes the test. */
static bool some_part(Seeker *seeker, const Term *term, Test *test, GHashTable *answers)
{
    Answer answer = GPOINTER_TO_UINT(g_hash_table_lookup(answers, term));
    if (answer == ANSWER_UNASKED) {
        const Term *body = schema_body(seeker->splitter, term);
        Terms parts = body ? (Terms){&body, 1} : term_operands(term);
        bool passes = test(seeker, term);
        for (size_t i = 0; !passes && i < parts.count; i++) {
            passes = some_part(seeker, parts.items[i], test, answers);
        }
        answer = passes ? ANSWER_YES : ANSWER_NO;
        g_hash_table_insert(answers, (void *)term, GUINT_TO_POINTER(answer));
    }
    return answer == ANSWER_YES;
}

/* The formula is the aim or a condition in it, or the expression is the aim. */
static bool is_mark(Seeker *seeker, const Term *term)
{
    return term == seeker->move->aim ||
           (term_is_formula(term) && g_hash_table_contains(seeker->aimed, term));
}

bool seeker_touches(Seeker *seeker, const Term *formula)
{
    return !seeker->move->aim || some_part(seeker, formula, is_mark, seeker->touching);
}

/* A condition is aimed at whether it holds or not. */
static void note_aimed(Seeker *seeker, const Term *term)
{
    if (!term || !g_hash_table_add(seeker->aimed, (void *)term)) {
        return;
    }
    if (term_is_formula(term)) {
        g_hash_table_add(seeker->aimed, (void *)complement(seeker->splitter->kernel, term));
    }
    note_aimed(seeker, schema_body(seeker->splitter, term));
    for (size_t i = 0; i < term->count; i++) {
        note_aimed(seeker, term->operands[i]);
    }
}

static bool divide_by_theorem(Seeker *seeker, const Term *subject, Split *split)
{
    Splitter *splitter = seeker->splitter;
    if (!g_hash_table_contains(seeker->divisions, subject)) {
        Division division;
        Split *found = NULL;
        if (strategy_divide(splitter->prover, seeker->move->strategy, subject, &division)) {
            found = kernel_allocate(splitter->kernel, 1, sizeof *found);
            *found = (Split){.cases = division.cases,
                             .equivalence = division.theorem,
                             .has_remainder = seeker->move->has_remainder && division.has_last};
        }
        g_hash_table_insert(seeker->divisions, (void *)subject, found);
    }
    const Split *known = g_hash_table_lookup(seeker->divisions, subject);
    *split = known ? *known : (Split){0};
    return known != NULL;
}

static bool divide(Seeker *seeker, Facts facts, const Term *subject, Split *split)
{
    Splitter *splitter = seeker->splitter;
    switch (seeker->move->kind) {
    case MOVE_THEOREM:
        return divide_by_theorem(seeker, subject, split);
    case MOVE_FREE_TYPES:
        return divide_free_type(splitter, subject, split);
    case MOVE_RANGES:
        return divide_ranges(splitter, subject, seeker->move->points, split);
    case MOVE_MEMBERS:
        return divide_members(splitter, subject, split);
    case MOVE_SUBSETS:
        return divide_subsets(splitter, facts, subject, split);
    default:
        return false;
    }
}

/* With no aim, it is what a tester can choose: a term of the state and inputs. */
static bool is_wanted(Seeker *seeker, const Term *term)
{
    const Splitter *splitter = seeker->splitter;
    const Move *move = seeker->move;
    if (term->loose > 0) {
        return false;
    }
    if (seeker->is_exact) {
        return term == move->aim ||
               (term_is_formula(move->aim) && term == complement(splitter->kernel, move->aim));
    }
    if (move->aim) {
        return term->variables && (g_hash_table_contains(seeker->aimed, term) ||
                                   (!term_is_formula(move->aim) && seeker_touches(seeker, term)));
    }
    if (move->points.count > 0) {
        return terms_have(splitter->operation->inputs, term);
    }
    return variables_occur(splitter->givens, term) && !variables_occur(splitter->results, term);
}

static bool is_subject(Seeker *seeker, const Term *term)
{
    Split split;
    return is_wanted(seeker, term) && divide(seeker, (Facts){0}, term, &split);
}

/* A fork may turn a condition round. */
static bool may_be_subject(Seeker *seeker, const Term *term)
{
    return is_subject(seeker, term) ||
           (term_is_formula(term) &&
            is_subject(seeker, complement(seeker->splitter->kernel, term)));
}

Seeker *seeker_new(Splitter *splitter, const Move *move)
{
    Seeker *seeker = g_new(Seeker, 1);
    *seeker = (Seeker){
        .splitter = splitter,
        .move = move,
        .aimed = g_hash_table_new(NULL, NULL),
        .touching = g_hash_table_new(NULL, NULL),
        .harbours = g_hash_table_new(NULL, NULL),
        .divisions = g_hash_table_new(NULL, NULL),
    };
    Split split;
    note_aimed(seeker, move->aim);
    seeker->is_exact = move->aim && divide(seeker, (Facts){0}, move->aim, &split);
    return seeker;
}

void seeker_free(Seeker *seeker)
{
    g_hash_table_unref(seeker->aimed);
    g_hash_table_unref(seeker->touching);
    g_hash_table_unref(seeker->harbours);
    g_hash_table_unref(seeker->divisions);
    g_free(seeker);
}

/* One look for a subject in one branching. */
typedef struct {
    Seeker *seeker;
    const Branching *branching;
    GHashTable *passed; /* the terms that this move has divided on the way here */
    Split *split;
} Look;

/* An earlier split has chosen among these cases, as that of `head s` does for `tail s`. */
static bool is_decided(const Look *look, const Term *subject)
{
    Terms cases = look->split->cases;
    for (size_t i = 0; i < cases.count; i++) {
        const Fact *fact = facts_find(look->branching->facts, cases.items[i]);
        if (fact && fact->is_added && fact->formula != subject) {
            return true;
        }
    }
    return false;
}

static bool takes(const Look *look, const Term *term)
{
    return !g_hash_table_contains(look->passed, term) && is_wanted(look->seeker, term) &&
           divide(look->seeker, look->branching->facts, term, look->split) &&
           !is_decided(look, term);
}

/* The cases of a theorem that is not proved cannot take the place of what they divide. */
static bool rewrite(Seeker *seeker, const Theorem *disjunction, Split *split)
{
    if (!divide_by_theorem(seeker, equation_result(disjunction), split)) {
        return false;
    }
    split->equivalence = rule_transitive(seeker->splitter->kernel, disjunction, split->equivalence);
    split->is_fork = split->equivalence != NULL;
    split->continues = true;
    return true;
}

/* Every such move splits a choice between results. They differ in what they do to a condition. */
static bool takes_choice(const Look *look, const Term *formula)
{
    Splitter *splitter = look->seeker->splitter;
    MoveKind kind = look->seeker->move->kind;
    if (kind == MOVE_BEHAVIOURS || variables_occur(splitter->results, formula)) {
        return fork_formula(splitter, formula, look->split);
    }
    if (kind == MOVE_DECISION) {
        return false;
    }
    const Theorem *disjunction = as_disjunction(splitter->kernel, formula);
    return disjunction ? rewrite(look->seeker, disjunction, look->split)
                       : fork_formula(splitter, formula, look->split);
}

/* An operand comes before its operator, whose cases may depend on the operand's being defined. */
static const Term *expression_within(const Look *look, const Term *term, GHashTable *seen)
{
    Seeker *seeker = look->seeker;
    if (!g_hash_table_add(seen, (void *)term) ||
        !some_part(seeker, term, may_be_subject, seeker->harbours)) {
        return NULL;
    }
    const Term *found = NULL;
    for (size_t i = 0; !found && i < term->count; i++) {
        found = expression_within(look, term->operands[i], seen);
    }
    return found || term_is_formula(term) || !takes(look, term) ? found : term;
}

static const Term *subject_of_fact(const Look *look, const Fact *fact, GHashTable *seen)
{
    Seeker *seeker = look->seeker;
    const Move *move = seeker->move;
    const Term *formula = fact->formula;
    bool is_whole = fact->state == FACT_WHOLE;
    if (move_forks(move)) {
        bool forks = is_whole && seeker_touches(seeker, formula) && takes_choice(look, formula);
        return forks ? formula : NULL;
    }
    if ((fact->state != FACT_OPENED || formula->kind == TERM_AND) && takes(look, formula)) {
        return formula;
    }
    if (fact->state == FACT_OPENED ||
        !some_part(seeker, formula, may_be_subject, seeker->harbours)) {
        return NULL;
    }
    if (is_whole && fork_formula(seeker->splitter, formula, look->split)) {
        return formula;
    }
    /* The step of a boundary is no operator of the user's. */
    return fact->made_by && !move->aim ? NULL : expression_within(look, formula, seen);
}

/* An aim need not stand in the operation. If it is a formula, whether it holds is decided first. */
static bool takes_absent_aim(const Look *look)
{
    Seeker *seeker = look->seeker;
    Kernel *kernel = seeker->splitter->kernel;
    const Term *aim = seeker->move->aim;
    if (aim->kind != TERM_VARIABLE && seeker_touches(seeker, seeker->splitter->operation->effect)) {
        return false;
    }
    if (!term_is_formula(aim)) {
        return takes(look, aim);
    }
    const Term *cases[] = {aim, complement(kernel, aim)};
    *look->split = (Split){.cases = {kernel_copy(kernel, cases, 2, sizeof *cases), 2},
                           .continues = true,
                           .repeats = true};
    Facts facts = look->branching->facts;
    return !facts_find(facts, cases[0]) && !facts_find(facts, cases[1]);
}

/* A variable of a whole type is declared by no formula. */
static const Term *subject_of_no_fact(const Look *look)
{
    Seeker *seeker = look->seeker;
    if (seeker->is_exact) {
        return takes_absent_aim(look) ? seeker->move->aim : NULL;
    }
    Terms givens = seeker->splitter->givens;
    for (size_t i = 0; look->branching->role != CLASS_INVALID && i < givens.count; i++) {
        if (takes(look, givens.items[i])) {
            return givens.items[i];
        }
    }
    return NULL;
}

const Term *seeker_next(Seeker *seeker, const Branching *branching, Split *split)
{
    const Move *move = seeker->move;
    g_autoptr(GHashTable) passed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (const Branching *step = branching; step->move == move->number; step = step->parent) {
        g_hash_table_add(passed, (void *)step->subject);
    }
    Look look = {seeker, branching, passed, split};
    const Term *subject = subject_of_no_fact(&look);
    for (size_t i = 0; !subject && i < branching->facts.count; i++) {
        const Fact *fact = &branching->facts.items[i];
        if (fact->made_by != move->number && (!fact->is_background || move->aim)) {
            subject = subject_of_fact(&look, fact, seen);
        }
    }
    return subject;
}
