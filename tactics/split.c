#include "tactics/split.h"

#include "solvers/derive.h"
#include "tactics/forms.h"
#include "tactics/lists.h"

/* Definitions can nest more deeply than any one term. */
enum { MAX_SPLIT_DEPTH = 2000 };

typedef struct {
    Kernel *kernel;
    GArray *literals;
    GPtrArray *quantifiers;
    GPtrArray *variables;
    GHashTable *done; /* from a literal_key to its theorem */
} Splitter;

static const Theorem *split(Splitter *splitter, Literal literal, unsigned depth);

static bool is_conjunctive(const Cases *cases)
{
    return cases->count == 0 || cases->cases[0].count == 1;
}

static const Theorem *split_quantifier(Splitter *splitter, Literal literal, unsigned depth)
{
    Kernel *kernel = splitter->kernel;
    const Term *variable = term_fresh(kernel, literal.formula->name, literal.formula->bound);
    list_add(splitter->variables, variable);
    list_add(splitter->quantifiers, literal.formula);
    Literal instance = {term_open(kernel, literal.formula, TERMS(variable)), literal.side};
    return rule_witness(kernel, opposite(literal), TERMS(variable),
                        split(splitter, instance, depth));
}

/* Gives false if the literal can be false in more than one way, or has no parts. */
static bool split_parts(Splitter *splitter, Literal literal, unsigned depth, const Theorem **result)
{
    Kernel *kernel = splitter->kernel;
    const Term *formula = literal.formula;
    Cases cases;
    if (connective_cases(opposite(literal), &cases) && is_conjunctive(&cases)) {
        const Theorem *premises[2] = {0};
        for (size_t i = 0; i < cases.count; i++) {
            premises[i] = split(splitter, opposite(cases.cases[i].items[0]), depth);
        }
        *result = rule_connective(kernel, opposite(literal), (Theorems){premises, cases.count});
    } else if (literal_is_arbitrary(literal)) {
        *result = split_quantifier(splitter, literal, depth);
    } else if (is_user_definition(formula)) {
        const Theorem *definition = rule_unfold(kernel, formula);
        Literal meaning = {definition ? theorem_formula(definition)->operands[1] : NULL,
                           literal.side};
        *result =
            rule_replace(kernel, split(splitter, meaning, depth), opposite(meaning), definition);
    } else {
        return false;
    }
    return true;
}

/* Proves the opposite of `literal`, on condition that the literals which it collects are false. */
static const Theorem *split(Splitter *splitter, Literal literal, unsigned depth)
{
    if (!literal.formula || kernel_exhausted(splitter->kernel)) {
        return NULL;
    }
    const Theorem *result = g_hash_table_lookup(splitter->done, literal_key(literal));
    if (result) {
        return result;
    }
    if (depth == MAX_SPLIT_DEPTH || !split_parts(splitter, literal, depth + 1, &result)) {
        g_array_append_val(splitter->literals, literal);
        result = rule_assume(splitter->kernel, literal.formula);
    }
    g_hash_table_insert(splitter->done, literal_key(literal), (gpointer)result);
    return result;
}

Split literal_split(Kernel *kernel, Literal literal)
{
    g_autoptr(GArray) literals = g_array_new(false, false, sizeof(Literal));
    g_autoptr(GPtrArray) quantifiers = g_ptr_array_new();
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    Splitter splitter = {kernel, literals, quantifiers, variables, done};
    const Theorem *theorem = split(&splitter, literal, 0);
    return (Split){
        .literals = {kernel_copy(kernel, literals->data, literals->len, sizeof(Literal)),
                     literals->len},
        .theorem = theorem,
        .quantifiers = terms_keep(kernel, quantifiers),
        .variables = terms_keep(kernel, variables),
    };
}
