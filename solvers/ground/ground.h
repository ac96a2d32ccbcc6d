/* The ground solver: formulas as clauses over atoms, with congruence closure and arithmetic as the
 * theory. Each variable of the clause solver stands for a formula of the kernel, a compound one
 * too, so that a clause is a sequent and no new symbol is needed. */
#ifndef ZETAC_SOLVERS_GROUND_GROUND_H
#define ZETAC_SOLVERS_GROUND_GROUND_H

#include "solvers/derive.h"
#include "solvers/ground/arithmetic.h"
#include "solvers/ground/egraph.h"
#include "solvers/ground/source.h"

typedef struct {
    const Term *formula;
    uint32_t variable;
    Node *node;                   /* of an equation or an uninterpreted predicate */
    const Constraint *constraint; /* or NULL */
    bool split;                   /* an equation of numbers that has its antisymmetry clause */

    /* For a compound or folded formula and for its negation: whether it is defined yet, and by
     * what. */
    bool is_folded;
    bool defined[2];
    const Clause *definitions[2][2];

    uint64_t stamps[2]; /* the clause in which the atom, or its negation, was last put */
} Atom;

/* What the solver knows of a node, beyond its class. */
typedef struct {
    uint32_t generation; /* how far from the problem's own terms it is, by instances */
    const Atom *atom;    /* for a formula, unless it is only an operand */
    Node *tuple;         /* for a term of a tuple type: an equal TERM_TUPLE */
} NodeNotes;

typedef struct {
    Workspace *workspace;
    Sat *sat;
    Egraph *egraph;
    Algebra *algebra;
    Arithmetic *arithmetic;

    GPtrArray *atoms; /* by variable */
    GHashTable *by_formula;
    GArray *notes;       /* by node */
    GPtrArray *asserted; /* the clauses of facts and instances */

    /* Atoms that stand for formulas mean nothing to the theories. Each is listed once for each side
     * on which a clause has it. */
    bool (*is_folded)(const Term *atom); /* or NULL for none */
    GArray *folded;                      /* of Literal */

    GArray *marks;      /* of the theories, for each level */
    GArray *undefined;  /* compound literals that await their definitions */
    GArray *clause;     /* the literals of the clause being built */
    GHashTable *opened; /* literal_key → the clause in which it was last flattened */
    uint64_t clause_stamp;
} Ground;

Ground *ground_new(Workspace *workspace);
void ground_free(Ground *ground);

/* Adding. Each of these undoes the solver's decisions. New terms get `generation`. */

/* Asserts `formula`, which is `fact` at `values`. */
void ground_assert(Ground *ground, const Term *formula, const Theorem *fact, Terms values,
                   uint32_t generation);

/* Asserts that `literal` is false. A refutation that uses this has the literal in its theorem. */
void ground_deny(Ground *ground, Literal literal);

/* Asserts the sequent of `theorem`, which says what `folded` entails unless that has no formula. */
void ground_assume(Ground *ground, const Theorem *theorem, Literal folded);

Node *ground_add_term(Ground *ground, const Term *term, uint32_t generation);

/* `formula` has no connective on top. */
const Atom *ground_add_atom(Ground *ground, const Term *formula, uint32_t generation);

/* Says that where an equation of numbers is false, one side is less than the other. */
void ground_split(Ground *ground, const Term *equation);

/* Inspecting. */

/* NULL if there is none. */
const Atom *ground_find_atom(const Ground *ground, const Term *formula);

static inline const Atom *ground_atom(const Ground *ground, SatLiteral literal)
{
    return g_ptr_array_index(ground->atoms, sat_variable(literal));
}

static inline NodeNotes *ground_notes(const Ground *ground, const Node *node)
{
    return &g_array_index(ground->notes, NodeNotes, node->index);
}

static inline Truth ground_truth(const Ground *ground, const Atom *atom)
{
    return atom ? sat_value(ground->sat, sat_literal(atom->variable, true)) : TRUTH_UNKNOWN;
}

static inline Literal ground_literal(const Ground *ground, SatLiteral literal)
{
    return (Literal){ground_atom(ground, literal)->formula,
                     sat_is_positive(literal) ? CONSEQUENT : ANTECEDENT};
}

#endif
