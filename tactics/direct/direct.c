#include "tactics/direct.h"

#include "solvers/decide.h"
#include "solvers/derive.h"
#include "tactics/direct/ways.h"
#include "tactics/forms.h"
#include "tactics/lists.h"
#include "tactics/opening.h"

/* What is left of the budget once the solver has met something that it does not understand. */
enum { STEPS_IF_INEXACT = 4000, SYMBOLS_A_STEP = 16 };

typedef struct {
    Prover *prover;
    Kernel *kernel;
    Budget budget;
    bool is_exact;
    AxiomIndex *axioms; /* made when the first constant is met */
    GHashTable *stated; /* the axioms that the solver has been given */
} Direct;

static void lose_exactness(Direct *direct)
{
    direct->is_exact = false;
    direct->budget.steps = MIN(direct->budget.steps, STEPS_IF_INEXACT);
}

/* Whether the solver can tell all values of the type apart. */
static bool is_scalar(const Type *type)
{
    bool scalar = type->kind != TYPE_POWER && (!type->free || is_enumeration(type->free));
    for (size_t i = 0; scalar && i < type->count; i++) {
        scalar = is_scalar(type->parts[i]);
    }
    return scalar;
}

static bool binds_scalars(const Term *binder)
{
    return !term_is_binder(binder) ||
           (is_scalar(binder->bound) && binds_scalars(binder->operands[0]));
}

static bool defines_atom(const Term *atom)
{
    if (atom->kind != TERM_MEMBER) {
        return is_schema_call(atom) || term_is_binder(atom);
    }
    const Term *set = atom->operands[1];
    bool has_definition = is_definition(set) || set->kind == TERM_COMPREHENSION ||
                          set->kind == TERM_CARRIER || set->kind == TERM_DISPLAY ||
                          set->kind == TERM_PRODUCT || set->kind == TERM_RANGE;
    return has_definition && is_scalar(atom->operands[0]->type);
}

/* ⊢ atom ⇔ what it stands for */
static const Theorem *meaning_of(Kernel *kernel, const Term *atom)
{
    if (atom->kind != TERM_MEMBER || !is_definition(atom->operands[1])) {
        return rule_unfold(kernel, atom);
    }
    const Theorem *element = rule_reflexive(kernel, atom->operands[0]);
    return rule_congruence(kernel, atom, THEOREMS(element, rule_unfold(kernel, atom->operands[1])));
}

static void explain_literal(void *context, Literal literal, GPtrArray *clauses)
{
    Direct *direct = context;
    Kernel *kernel = direct->kernel;
    const Term *atom = literal.formula;
    if (term_is_binder(atom)) {
        bool is_universal = literal_is_arbitrary(literal);
        if (!is_universal || !binds_scalars(atom)) {
            lose_exactness(direct);
        }
        /* A missing witness leaves the clauses as easy as they were, so the budget stands. */
        if (is_universal && !ways_to_break(kernel, literal, clauses, &direct->budget)) {
            direct->is_exact = false;
        }
        return;
    }
    const Theorem *meaning = meaning_of(kernel, atom);
    budget_spend(&direct->budget, meaning ? theorem_formula(meaning)->size / SYMBOLS_A_STEP : 0);
    list_add(clauses, rule_replace(kernel, rule_assume(kernel, atom), literal, meaning));
}

/* Those of the box that declares `constant` which speak of it. */
static void add_axioms(Direct *direct, const Symbol *constant, GPtrArray *clauses)
{
    direct->axioms = direct->axioms ? direct->axioms : prover_axiom_index(direct->prover);
    AxiomUses uses = axiom_index_uses(direct->axioms, constant);
    for (size_t i = 0; i < uses.count; i++) {
        const Axiom *axiom = uses.items[i].axiom;
        if (uses.items[i].is_subject && !axiom->formula->generic &&
            !prover_shuns(direct->prover, (Axioms){&axiom, 1}) &&
            g_hash_table_add(direct->stated, (gpointer)axiom)) {
            list_add(clauses, rule_axiom(direct->kernel, axiom));
        }
    }
}

/* Whether the solver knows all that there is to know of the term's outermost operator. */
static bool is_interpreted(const Term *term)
{
    switch (term->kind) {
    case TERM_MULTIPLY:
        return term->operands[0]->kind == TERM_NUMBER || term->operands[1]->kind == TERM_NUMBER;
    case TERM_DIV:
    case TERM_MOD:
    case TERM_DIVIDE:
        return term->operands[1]->kind == TERM_NUMBER && mpq_sgn(term->operands[1]->number) != 0;
    case TERM_CALL:
        return term->count == 0 && is_scalar(term->type);
    default:
        return term->kind <= TERM_SELECT && !term_is_binder(term) && is_scalar(term->type);
    }
}

static void explain_term(void *context, const Term *term, GPtrArray *clauses)
{
    Direct *direct = context;
    Kernel *kernel = direct->kernel;
    if (term->type->kind != TYPE_FORMULA ? !is_interpreted(term)
                                         : term->kind == TERM_CALL || term->kind == TERM_MEMBER) {
        lose_exactness(direct);
    }
    if (term->type->kind == TYPE_FORMULA || !is_scalar(term->type) || term_is_constructor(term)) {
        return;
    }
    if (term->kind == TERM_IF || term->kind == TERM_DIV || term->kind == TERM_MOD) {
        list_add(clauses, rule_specify(kernel, term));
    } else if (is_definition(term)) {
        list_add(clauses, rule_unfold(kernel, term));
    } else if (term->kind == TERM_CALL) {
        add_axioms(direct, term->symbol, clauses);
    }
    if (term->type->free) {
        const Symbol *first = term->type->free->constructors[0];
        const Theorem *cases = derive_free_law(kernel, FREE_CASES, first, NULL);
        list_add(clauses, rule_specialise(kernel, cases, TERMS(term)));
    }
}

static DirectResult decide(Prover *prover, Sequent goal, Terms wanted)
{
    Kernel *kernel = prover->kernel;
    g_autoptr(GHashTable) stated = g_hash_table_new(NULL, NULL);
    Direct direct = {prover, kernel, budget_part(prover->budget, prover->budget->steps),
                     .is_exact = true, .stated = stated};
    Lexicon lexicon = {&direct, defines_atom, explain_literal, explain_term};
    const Opening *opening = opening_new(kernel, goal);
    Decision decision =
        sequent_decide(kernel, opening_leaves(opening), lexicon, wanted, &direct.budget);
    g_clear_pointer(&direct.axioms, axiom_index_release);
    return (DirectResult){opening_close(kernel, opening, decision.theorem),
                          decision.is_solved && direct.is_exact, decision.values};
}

DirectResult direct_decide(Prover *prover, Sequent goal, Terms wanted)
{
    const Term *claim = goal.count == 1 ? goal.items[0].formula : NULL;
    if (!claim || claim->kind != TERM_FORALL || goal.items[0].side != CONSEQUENT) {
        return decide(prover, goal, wanted);
    }
    Kernel *kernel = prover->kernel;
    Terms variables =
        wanted.count > 0 ? fresh_variables(kernel, claim) : natural_variables(kernel, claim);
    const Term *body = term_open(kernel, claim, variables);
    DirectResult result =
        body ? decide(prover, SEQUENT(consequent(body)), wanted) : (DirectResult){0};
    result.theorem = rule_generalise(kernel, consequent(claim), variables, result.theorem);
    return result;
}
