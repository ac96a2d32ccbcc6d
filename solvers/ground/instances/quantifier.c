#include "solvers/ground/instances/quantifier.h"

#include "solvers/ground/instances/triggers.h"

enum { TICKS_PER_PATTERN = 40, MAX_DISJUNCTS = 256 };

typedef struct {
    Ground *ground;
    GPtrArray *pinned;
    GPtrArray *variables;
    GHashTable *patterns;    /* term → its pattern */
    GPtrArray *applications; /* the patterns of that kind, operands first */
    GArray *disjuncts;
} Compiler;

/* A new variable, or for a product a tuple of them, so that p.1 ∈ S matches any membership of S. */
static const Term *stand_in(Compiler *compiler, const Type *type)
{
    Kernel *kernel = compiler->ground->workspace->kernel;
    if (type->kind != TYPE_PRODUCT || type->size > QUANTIFIER_MAX_VARIABLES / 4) {
        const Term *variable = term_fresh(kernel, "x", type);
        g_ptr_array_add(compiler->variables, (gpointer)variable);
        return variable;
    }
    g_autofree const Term **parts = g_new(const Term *, type->count);
    for (size_t i = 0; i < type->count; i++) {
        parts[i] = stand_in(compiler, type->parts[i]);
    }
    return term_make(kernel, TERM_TUPLE, type, (Terms){parts, type->count});
}

/* What kind of pattern `term` is, if it has variables. */
static PatternKind classify(const Term *term)
{
    Cases cases;
    if (term->type->kind == TYPE_FORMULA && connective_cases(consequent(term), &cases)) {
        return PATTERN_CONNECTIVE;
    }
    if (term->kind == TERM_EQUAL) {
        return PATTERN_EQUATION;
    }
    if (arithmetic_is_comparison(term)) {
        return PATTERN_COMPARISON;
    }
    if (algebra_is_linear_operation(term)) {
        return PATTERN_LINEAR;
    }
    if (term_is_binder(term)) {
        return PATTERN_OPAQUE;
    }
    return term->kind == TERM_TUPLE ? PATTERN_TUPLE : PATTERN_APPLICATION;
}

static void pin(Compiler *compiler, Pattern *pattern)
{
    pattern->kind = PATTERN_GROUND;
    pattern->count = 0;
    pattern->size = 1;
    if (pattern->term->type->kind == TYPE_FORMULA) {
        pattern->atom = ground_add_atom(compiler->ground, pattern->term, 0);
        pattern->node = pattern->atom->node;
    } else {
        pattern->node = ground_add_term(compiler->ground, pattern->term, 0);
    }
    if (pattern->node) {
        g_ptr_array_add(compiler->pinned, pattern->node);
    }
}

static VariableSet variables_in(const Compiler *compiler, const Term *term)
{
    VariableSet variables = 0;
    for (guint i = 0; i < compiler->variables->len; i++) {
        if (term_occurs(g_ptr_array_index(compiler->variables, i), term)) {
            variables |= variable_bit(i);
        }
    }
    return variables;
}

static const Pattern *compile(Compiler *compiler, const Term *term)
{
    Workspace *workspace = compiler->ground->workspace;
    Pattern *pattern = g_hash_table_lookup(compiler->patterns, term);
    if (pattern) {
        return pattern;
    }
    size_t count = term_is_binder(term) ? 0 : term->count;
    pattern = workspace_allocate(workspace, 1, sizeof(Pattern) + count * sizeof(Pattern *));
    *pattern = (Pattern){.kind = classify(term), .term = term, .size = 1, .count = count};
    for (size_t i = 0; i < count; i++) {
        const Pattern *operand = compile(compiler, term->operands[i]);
        pattern->operands[i] = operand;
        pattern->variables |= operand->variables;
        pattern->matchable |= operand->term->type->kind == TYPE_FORMULA ? 0 : operand->matchable;
        pattern->size = MIN(pattern->size + operand->size, UINT16_MAX);
    }
    guint place;
    if (term->kind == TERM_VARIABLE && g_ptr_array_find(compiler->variables, term, &place)) {
        pattern->kind = PATTERN_VARIABLE;
        pattern->variable = place;
        pattern->variables = variable_bit(place);
        pattern->matchable = pattern->variables;
    } else if (pattern->kind == PATTERN_OPAQUE) {
        pattern->variables = variables_in(compiler, term);
    }
    if (pattern->variables == 0 && pattern->kind != PATTERN_CONNECTIVE) {
        pin(compiler, pattern);
    } else if (pattern->kind == PATTERN_APPLICATION) {
        g_ptr_array_add(compiler->applications, pattern);
    }
    g_hash_table_insert(compiler->patterns, (gpointer)term, pattern);
    workspace_tick(workspace, TICKS_PER_PATTERN);
    return pattern;
}

static void add_disjuncts(Compiler *compiler, Literal literal)
{
    Cases cases;
    if (compiler->disjuncts->len < MAX_DISJUNCTS && connective_cases(literal, &cases) &&
        cases.count == 1 && cases.cases[0].count > 0) {
        for (size_t i = 0; i < cases.cases[0].count; i++) {
            add_disjuncts(compiler, cases.cases[0].items[i]);
        }
        return;
    }
    Disjunct disjunct = {compile(compiler, literal.formula), literal.side == CONSEQUENT};
    g_array_append_val(compiler->disjuncts, disjunct);
}

static Terms keep_terms(Workspace *workspace, const GPtrArray *terms)
{
    return (Terms){workspace_copy(workspace, terms->pdata, terms->len, sizeof(Term *)), terms->len};
}

const Quantifier *quantifier_compile(Ground *ground, const Theorem *fact, GPtrArray *pinned)
{
    Workspace *workspace = ground->workspace;
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    g_autoptr(GHashTable) patterns = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) applications = g_ptr_array_new();
    g_autoptr(GArray) disjuncts = g_array_new(FALSE, FALSE, sizeof(Disjunct));
    Compiler compiler = {ground, pinned, variables, patterns, applications, disjuncts};

    const Term *formula = theorem_formula(fact);
    for (const Term *rest = formula; rest->kind == TERM_FORALL; rest = rest->operands[0]) {
        g_ptr_array_add(values, (gpointer)stand_in(&compiler, rest->bound));
    }
    Quantifier *quantifier = workspace_allocate(workspace, 1, sizeof *quantifier);
    quantifier->fact = fact;
    quantifier->variables = keep_terms(workspace, variables);
    quantifier->values = keep_terms(workspace, values);
    const Term *body = term_open(workspace->kernel, formula, quantifier->values);
    if (!body || variables->len > QUANTIFIER_MAX_VARIABLES) {
        return NULL;
    }
    add_disjuncts(&compiler, consequent(body));
    quantifier->disjuncts =
        workspace_copy(workspace, disjuncts->data, disjuncts->len, sizeof(Disjunct));
    quantifier->disjunct_count = disjuncts->len;
    for (size_t i = 0; i < quantifier->disjunct_count; i++) {
        quantifier->used |= quantifier->disjuncts[i].pattern->variables;
    }
    triggers_choose(workspace, quantifier, applications);
    return quantifier;
}
