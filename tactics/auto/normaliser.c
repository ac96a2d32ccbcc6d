#include "tactics/auto/private.h"
#include "tactics/library.h"

enum {
    MAX_SPLIT_TYPE_SIZE = 24,
    TRAITS_KNOWN = 8,
};

static unsigned traits_of(Normaliser *normaliser, const Term *term)
{
    unsigned traits = GPOINTER_TO_UINT(g_hash_table_lookup(normaliser->traits, term));
    if (traits != 0 || term->count == 0) {
        return traits;
    }
    for (size_t i = 0; i < term->count; i++) {
        traits |= traits_of(normaliser, term->operands[i]);
    }
    if (!term_is_connective(term)) {
        traits &= ~(unsigned)TRAIT_QUANTIFIER;
    }
    if (term->kind == TERM_FORALL || term->kind == TERM_EXISTS) {
        traits |= TRAIT_QUANTIFIER;
    }
    if (term_is_binder(term) || term->kind == TERM_IF) {
        traits |= TRAIT_HIDDEN;
    }
    g_hash_table_insert(normaliser->traits, (gpointer)term,
                        GUINT_TO_POINTER(traits | TRAITS_KNOWN));
    return traits;
}

bool has_trait(Normaliser *normaliser, const Term *term, Trait trait)
{
    return (traits_of(normaliser, term) & trait) != 0;
}

bool is_universal(Normaliser *normaliser, const Term *term)
{
    return term->kind == TERM_VARIABLE && has_trait(normaliser, term, TRAIT_UNIVERSAL);
}

Terms universals_of(Normaliser *normaliser, const Term *term)
{
    if (!has_trait(normaliser, term, TRAIT_UNIVERSAL)) {
        return (Terms){0};
    }
    Terms variables = term_variables(normaliser->kernel, TERMS(term));
    const Term **universals =
        kernel_allocate(normaliser->kernel, variables.count, sizeof *universals);
    size_t count = 0;
    for (size_t i = 0; i < variables.count; i++) {
        if (is_universal(normaliser, variables.items[i])) {
            universals[count++] = variables.items[i];
        }
    }
    return (Terms){universals, count};
}

const Term *arbitrary_value(Normaliser *normaliser, const char *hint, const Type *type)
{
    Kernel *kernel = normaliser->kernel;
    if (type->kind == TYPE_PRODUCT && type->size <= MAX_SPLIT_TYPE_SIZE) {
        const Term **parts = kernel_allocate(kernel, type->count, sizeof *parts);
        for (size_t i = 0; i < type->count; i++) {
            parts[i] = arbitrary_value(normaliser, hint, type->parts[i]);
        }
        return term_make(kernel, TERM_TUPLE, type, (Terms){parts, type->count});
    }
    const Term *variable = term_fresh(kernel, hint, type);
    g_hash_table_insert(normaliser->traits, (gpointer)variable, GUINT_TO_POINTER(TRAIT_UNIVERSAL));
    return variable;
}

bool is_first_mention(Normaliser *normaliser, const Term *term, Side side)
{
    Kernel *kernel = normaliser->kernel;
    const Term *key = term;
    if (term->type->kind == TYPE_FORMULA) {
        key = side == ANTECEDENT ? term_unary(kernel, TERM_NOT, term) : term;
    } else if (has_trait(normaliser, term, TRAIT_UNIVERSAL)) {
        key = term_equation(kernel, term, term);
    }
    key = term_bind(kernel, TERM_FORALL, universals_of(normaliser, term), key);
    return key && g_hash_table_add(normaliser->mentioned, (gpointer)key);
}

bool omit_if_narrow(Normaliser *normaliser)
{
    normaliser->omitted = normaliser->omitted || normaliser->breadth != BREADTH_WIDE;
    return normaliser->breadth != BREADTH_WIDE;
}

static Normaliser normaliser_new(Prover *prover, bool with_axioms, Breadth breadth)
{
    SimplifyOptions options = {
        .expand = true, .pointwise = true, .keep_equations = true, .keep_schemas = true};
    return (Normaliser){
        .prover = prover,
        .breadth = breadth,
        .kernel = prover->kernel,
        .simplifier = simplifier_new(prover, options),
        .locals = locals_new(),
        .axioms = with_axioms ? prover_axiom_index(prover) : NULL,
        .traits = g_hash_table_new(NULL, NULL),
        .quantified_types = g_hash_table_new(NULL, NULL),
        .clauses = g_array_new(false, false, sizeof(Clause)),
        .facts = g_ptr_array_new(),
        .assumed = g_hash_table_new(NULL, NULL),
        .known = g_hash_table_new(NULL, NULL),
        .stated = g_ptr_array_new(),
        .units = {g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)},
        .visited = {g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)},
        .mentioned = g_hash_table_new(NULL, NULL),
        .mentions = g_array_new(false, false, sizeof(Mention)),
        .functions = g_hash_table_new(NULL, NULL),
        .sets = g_array_new(false, false, sizeof(Mention)),
        .uses = g_array_new(false, false, sizeof(SetUse)),
        .evaluated = g_hash_table_new(NULL, NULL),
        .constructors = g_ptr_array_new(),
    };
}

static void normaliser_clear(Normaliser *normaliser)
{
    simplifier_free(normaliser->simplifier);
    locals_free(normaliser->locals);
    g_clear_pointer(&normaliser->axioms, axiom_index_release);
    g_hash_table_unref(normaliser->traits);
    g_hash_table_unref(normaliser->quantified_types);
    g_array_unref(normaliser->clauses);
    g_ptr_array_unref(normaliser->facts);
    g_hash_table_unref(normaliser->assumed);
    g_hash_table_unref(normaliser->known);
    g_ptr_array_unref(normaliser->stated);
    for (Side side = ANTECEDENT; side <= CONSEQUENT; side++) {
        g_hash_table_unref(normaliser->units[side]);
        g_hash_table_unref(normaliser->visited[side]);
    }
    g_hash_table_unref(normaliser->mentioned);
    g_array_unref(normaliser->mentions);
    g_hash_table_unref(normaliser->functions);
    g_array_unref(normaliser->sets);
    g_array_unref(normaliser->uses);
    g_hash_table_unref(normaliser->evaluated);
    g_ptr_array_unref(normaliser->constructors);
}

/* Adds facts for the terms from `*explained` on, and for those that these mention in turn. */
static bool explain_mentions(Normaliser *normaliser, guint *explained)
{
    while (clauses_finish(normaliser)) {
        if (*explained == normaliser->mentions->len) {
            sets_characterise(normaliser);
            if (normaliser->clauses->len == 0) {
                return true;
            }
            continue;
        }
        Mention mention = g_array_index(normaliser->mentions, Mention, (*explained)++);
        if (mention.distance < MAX_DISTANCE) {
            normaliser->distance = mention.distance + 1;
            mentions_explain(normaliser, mention.term);
        }
    }
    return false;
}

static void assume_laws(Normaliser *normaliser, Terms terms, unsigned distance)
{
    Theorems laws = library_facts(normaliser->prover->library, normaliser->kernel, terms);
    normaliser->distance = distance;
    for (size_t i = 0; i < laws.count; i++) {
        clauses_assume(normaliser, laws.items[i]);
    }
}

static void assume_given(Normaliser *normaliser, Theorems facts)
{
    g_autoptr(GPtrArray) goal = g_ptr_array_new();
    for (size_t i = 0; i < facts.count; i++) {
        if (!is_generic_fact(facts.items[i])) {
            g_ptr_array_add(goal, (gpointer)theorem_formula(facts.items[i]));
            clauses_assume(normaliser, facts.items[i]);
        }
    }
    for (size_t i = 0; i < facts.count; i++) {
        if (is_generic_fact(facts.items[i])) {
            Theorems instances =
                generic_instances(normaliser->kernel, facts.items[i], terms_view(goal));
            for (size_t j = 0; j < instances.count; j++) {
                clauses_assume(normaliser, instances.items[j]);
            }
        }
    }
    axioms_for_types(normaliser, terms_view(goal));
}

static bool gather_facts(Normaliser *normaliser, Theorems facts)
{
    GPtrArray *stated = normaliser->stated;
    guint explained = 0;
    assume_given(normaliser, facts);
    if (!clauses_finish(normaliser)) {
        return false;
    }
    if (normaliser->breadth == BREADTH_LEAN) {
        normaliser->omitted = true;
        return explain_mentions(normaliser, &explained);
    }
    assume_laws(normaliser, terms_view(stated), 1);
    if (!clauses_finish(normaliser)) {
        return false;
    }
    guint lawful = stated->len;
    if (!explain_mentions(normaliser, &explained)) {
        return false;
    }
    if (normaliser->breadth == BREADTH_WIDE && stated->len > lawful) {
        Terms all = terms_view(stated);
        assume_laws(normaliser, (Terms){all.items + lawful, all.count - lawful}, 2);
        if (!explain_mentions(normaliser, &explained)) {
            return false;
        }
    }
    sets_compare(normaliser);
    return explain_mentions(normaliser, &explained);
}

Normalised normalise(Prover *prover, Theorems facts, bool with_axioms, Breadth breadth)
{
    Normaliser normaliser = normaliser_new(prover, with_axioms, breadth);
    Problem *problem = NULL;
    if (gather_facts(&normaliser, facts)) {

        problem = kernel_allocate(prover->kernel, 1, sizeof *problem);
        problem->facts = LIST_KEPT(Theorems, prover->kernel, normaliser.facts);
    }
    Normalised result = {problem, normaliser.omitted};
    normaliser_clear(&normaliser);
    return result;
}
