#include "solvers/ground/ground.h"

#include "solvers/ground/theories.h"

enum { TICKS_PER_ATOM = 16, TICKS_PER_LITERAL = 6 };

Ground *ground_new(Workspace *workspace)
{
    Ground *ground = g_new(Ground, 1);
    *ground = (Ground){
        .workspace = workspace,
        .sat = sat_new(workspace, theories_of(ground)),
        .egraph = egraph_new(workspace),
        .algebra = algebra_new(workspace),
        .atoms = g_ptr_array_new(),
        .by_formula = g_hash_table_new(NULL, NULL),
        .notes = g_array_new(FALSE, FALSE, sizeof(NodeNotes)),
        .asserted = g_ptr_array_new(),
        .folded = g_array_new(FALSE, FALSE, sizeof(Literal)),
        .marks = g_array_new(FALSE, FALSE, sizeof(Marks)),
        .undefined = g_array_new(FALSE, FALSE, sizeof(SatLiteral)),
        .clause = g_array_new(FALSE, FALSE, sizeof(SatLiteral)),
        .opened = g_hash_table_new(NULL, NULL),
    };
    ground->arithmetic = arithmetic_new(workspace, ground->algebra, ground->sat);
    return ground;
}

void ground_free(Ground *ground)
{
    arithmetic_free(ground->arithmetic);
    algebra_free(ground->algebra);
    egraph_free(ground->egraph);
    sat_free(ground->sat);
    g_ptr_array_unref(ground->atoms);
    g_hash_table_unref(ground->by_formula);
    g_array_unref(ground->notes);
    g_ptr_array_unref(ground->asserted);
    g_array_unref(ground->folded);
    g_array_unref(ground->marks);
    g_array_unref(ground->undefined);
    g_array_unref(ground->clause);
    g_hash_table_unref(ground->opened);
    g_free(ground);
}

const Atom *ground_find_atom(const Ground *ground, const Term *formula)
{
    return g_hash_table_lookup(ground->by_formula, formula);
}

static bool is_compound(const Term *formula)
{
    Cases cases;
    return connective_cases(consequent(formula), &cases);
}

/* The atom's node is linked to it by `digest`. */
static Atom *atom_for(Ground *ground, const Term *formula)
{
    Atom *atom = g_hash_table_lookup(ground->by_formula, formula);
    if (atom) {
        return atom;
    }
    atom = workspace_allocate(ground->workspace, 1, sizeof *atom);
    atom->formula = formula;
    atom->variable = sat_add_variable(ground->sat);
    g_ptr_array_add(ground->atoms, atom);
    g_hash_table_insert(ground->by_formula, (gpointer)formula, atom);
    workspace_tick(ground->workspace, TICKS_PER_ATOM);

    bool comparison = arithmetic_is_comparison(formula);
    if (comparison) {
        egraph_add(ground->egraph, formula->operands[0]);
        egraph_add(ground->egraph, formula->operands[1]);
    } else if (!is_compound(formula)) {
        atom->is_folded = ground->is_folded && ground->is_folded(formula);
        atom->node = atom->is_folded ? NULL : egraph_add(ground->egraph, formula);
    }
    if (comparison || (formula->kind == TERM_EQUAL && type_is_number(formula->operands[0]->type))) {
        atom->constraint = arithmetic_add_atom(ground->arithmetic, atom->variable, formula);
    }
    return atom;
}

/* Adds the disjuncts of `literal` to the clause being built. False if that is then trivial. */
static bool flatten(Ground *ground, Literal literal)
{
    workspace_tick(ground->workspace, TICKS_PER_LITERAL);
    Cases cases;
    bool compound = connective_cases(literal, &cases);
    if (compound && cases.count == 0) {
        return false;
    }
    if (compound && cases.count == 1) {
        gpointer stamp = GSIZE_TO_POINTER(ground->clause_stamp);
        bool open = true;
        if (g_hash_table_lookup(ground->opened, literal_key(literal)) != stamp) {
            g_hash_table_insert(ground->opened, literal_key(literal), stamp);
            for (size_t i = 0; open && i < cases.cases[0].count; i++) {
                open = flatten(ground, cases.cases[0].items[i]);
            }
        }
        return open;
    }
    Atom *atom = atom_for(ground, literal.formula);
    SatLiteral disjunct = sat_literal(atom->variable, literal.side == CONSEQUENT);
    size_t sign = disjunct % 2;
    if (atom->stamps[sign] != ground->clause_stamp) {
        atom->stamps[sign] = ground->clause_stamp;
        g_array_append_val(ground->clause, disjunct);
    }
    if (compound && !atom->defined[sign]) {
        atom->defined[sign] = true;
        g_array_append_val(ground->undefined, disjunct);
    } else if (atom->is_folded && !atom->defined[sign]) {
        atom->defined[sign] = true;
        g_array_append_val(ground->folded, literal);
    }
    return atom->stamps[1 - sign] != ground->clause_stamp;
}

/* Adds the clause of `kept`, as they are, and the disjuncts of `sequent`. NULL if it is trivial. */
static const Clause *add_clause(Ground *ground, SatLiterals kept, Sequent sequent, Source source)
{
    ground->clause_stamp++;
    g_array_set_size(ground->clause, 0);
    g_array_append_vals(ground->clause, kept.items, (guint)kept.count);
    for (size_t i = 0; i < sequent.count; i++) {
        if (!sequent.items[i].formula || !flatten(ground, sequent.items[i])) {
            return NULL;
        }
    }
    SatLiterals literals = {(const SatLiteral *)ground->clause->data, ground->clause->len};
    Clause *clause = sat_clause(ground->sat, literals, source_keep(ground->workspace, source));
    sat_add_clause(ground->sat, clause);
    return clause;
}

/* Only the direction in which the literal occurs is defined, after Plaisted and Greenbaum. */
static void define(Ground *ground, SatLiteral compound)
{
    Atom *atom = g_ptr_array_index(ground->atoms, sat_variable(compound));
    Literal literal = ground_literal(ground, compound);
    SatLiteral fails = sat_negate(compound);
    Cases cases;
    connective_cases(literal, &cases);
    for (size_t i = 0; i < cases.count; i++) {
        atom->definitions[compound % 2][i] =
            add_clause(ground, (SatLiterals){&fails, 1}, case_literals(&cases, i),
                       (Source){SOURCE_DEFINITION, .definition = {literal, i}});
    }
}

/* A TERM_TUPLE that is said to equal `node`, or NULL. Injectivity then settles its selections. */
static Node *spell_out(Ground *ground, Node *node)
{
    Kernel *kernel = ground->workspace->kernel;
    const Type *type = node->term->type;
    if (node->term->kind == TERM_TUPLE) {
        return node;
    }
    if (!type_is_tuple(type) || !workspace_tick(ground->workspace, TICKS_PER_ATOM * type->count)) {
        return NULL;
    }
    g_autofree const Term **parts = g_new(const Term *, type->count);
    for (size_t i = 0; i < type->count; i++) {
        parts[i] = term_select(kernel, node->term, i);
    }
    const Term *tuple = term_make(kernel, TERM_TUPLE, type, (Terms){parts, type->count});
    const Term *equation = term_equation(kernel, node->term, tuple);
    add_clause(ground, (SatLiterals){NULL, 0}, SEQUENT(consequent(equation)),
               (Source){SOURCE_ETA, .equation = equation});
    return equation ? egraph_find(ground->egraph, tuple) : NULL;
}

/* Finishes an addition, which began when there were `old_atoms`. */
static void digest(Ground *ground, size_t old_atoms, uint32_t generation)
{
    for (guint i = 0; i < ground->undefined->len && !ground->workspace->stopped; i++) {
        define(ground, g_array_index(ground->undefined, SatLiteral, i));
    }
    g_array_set_size(ground->undefined, 0);
    while (ground->notes->len < egraph_nodes(ground->egraph).count) {
        Node *node = egraph_nodes(ground->egraph).items[ground->notes->len];
        NodeNotes notes = {.generation = generation, .tuple = spell_out(ground, node)};
        g_array_append_val(ground->notes, notes);
    }
    for (size_t i = old_atoms; i < ground->atoms->len; i++) {
        const Atom *atom = g_ptr_array_index(ground->atoms, i);
        if (atom->node) {
            ground_notes(ground, atom->node)->atom = atom;
        }
    }
    theories_report(ground);
}

/* Starts an addition. */
static size_t prepare(Ground *ground)
{
    sat_restart(ground->sat);
    return ground->atoms->len;
}

static void assert_clause(Ground *ground, SatLiterals kept, Sequent sequent, Source source,
                          uint32_t generation)
{
    size_t old_atoms = prepare(ground);
    const Clause *clause = add_clause(ground, kept, sequent, source);
    if (clause) {
        g_ptr_array_add(ground->asserted, (gpointer)clause);
    }
    digest(ground, old_atoms, generation);
}

void ground_assert(Ground *ground, const Term *formula, const Theorem *fact, Terms values,
                   uint32_t generation)
{
    assert_clause(ground, (SatLiterals){NULL, 0}, SEQUENT(consequent(formula)),
                  (Source){SOURCE_INSTANCE, .instance = {fact, values}}, generation);
}

void ground_deny(Ground *ground, Literal literal)
{
    assert_clause(ground, (SatLiterals){NULL, 0}, SEQUENT(opposite(literal)),
                  (Source){SOURCE_DENIAL, .denied = literal}, 0);
}

void ground_assume(Ground *ground, const Theorem *theorem, Literal folded)
{
    Sequent sequent = theorem_sequent(theorem);
    Literal *others = workspace_allocate(ground->workspace, sequent.count, sizeof *others);
    size_t count = 0;
    for (size_t i = 0; i < sequent.count; i++) {
        others[count] = sequent.items[i];
        count += !literal_equal(sequent.items[i], opposite(folded));
    }
    const Atom *atom = count < sequent.count ? ground_find_atom(ground, folded.formula) : NULL;
    SatLiteral fails = atom ? sat_literal(atom->variable, folded.side == ANTECEDENT) : 0;
    assert_clause(ground, (SatLiterals){&fails, atom ? 1 : 0}, (Sequent){others, count},
                  (Source){SOURCE_THEOREM, .theorem = theorem}, 0);
}

Node *ground_add_term(Ground *ground, const Term *term, uint32_t generation)
{
    size_t old_atoms = prepare(ground);
    Node *node = egraph_add(ground->egraph, term);
    digest(ground, old_atoms, generation);
    return node;
}

const Atom *ground_add_atom(Ground *ground, const Term *formula, uint32_t generation)
{
    size_t old_atoms = prepare(ground);
    const Atom *atom = atom_for(ground, formula);
    digest(ground, old_atoms, generation);
    return atom;
}

void ground_split(Ground *ground, const Term *equation)
{
    Kernel *kernel = ground->workspace->kernel;
    size_t old_atoms = prepare(ground);
    const Term *left = equation->operands[0];
    const Term *right = equation->operands[1];
    const Term *at_most = term_binary(kernel, TERM_LESS_EQUAL, left, right);
    const Term *at_least = term_binary(kernel, TERM_LESS_EQUAL, right, left);
    atom_for(ground, equation)->split = true;
    add_clause(ground, (SatLiterals){NULL, 0},
               SEQUENT(antecedent(at_most), antecedent(at_least), consequent(equation)),
               (Source){SOURCE_ANTISYMMETRY, .equation = equation});
    digest(ground, old_atoms, 0);
}
