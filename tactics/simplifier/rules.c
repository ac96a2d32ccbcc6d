/* From theorems to rewrite rules: the caller's, the user's marked ones and the library's laws. */
#include "tactics/lemmas.h"

#include "kernel/step.h"
#include "tactics/match.h"
#include "tactics/simplifier/private.h"

enum {
    MAX_CONDITIONS = 64, /* of one rule */
    LARGEST_RULE = 2000, /* as a tree */
    STEPS_A_RULE = 4,
};

static bool pattern_matches(Kernel *kernel, const RewriteRule *rule, const Term *pattern,
                            const Term *term)
{
    Substitution substitution = {.types = rule->fixed};
    return term_match(kernel, pattern, rule->unknowns, term, &substitution);
}

static bool matches_within(Kernel *kernel, const RewriteRule *rule, const Term *term)
{
    bool matches = pattern_matches(kernel, rule, rule->pattern, term);
    for (size_t i = 0; !matches && i < term->count; i++) {
        matches = matches_within(kernel, rule, term->operands[i]);
    }
    return matches;
}

/* Whether the pattern and the conditions can give a value to each unknown of `formula`. */
static bool is_determined(const RewriteRule *rule, const Term *formula)
{
    for (size_t i = 0; i < rule->unknowns.count; i++) {
        const Term *unknown = rule->unknowns.items[i];
        bool open = term_occurs(unknown, formula) && !term_occurs(unknown, rule->pattern);
        for (size_t j = 0; open && j < rule->conditions.count; j++) {
            const Term *condition = rule->conditions.items[j];
            open = !term_occurs(unknown, condition) || is_typing(condition);
        }
        if (unknown == rule->pattern || open) {
            return false;
        }
    }
    return true;
}

/* conjuncts ⊢ condition, where the conjuncts become conditions of the rule. */
static const Theorem *add_conditions(Kernel *kernel, RewriteRule *rule, const Term *condition)
{
    if (condition->kind == TERM_AND && condition->size <= LARGEST_RULE &&
        rule->conditions.count < MAX_CONDITIONS) {
        const Theorem *left = add_conditions(kernel, rule, condition->operands[0]);
        return derive_conjunction(kernel, left,
                                  add_conditions(kernel, rule, condition->operands[1]));
    }
    rule->conditions = terms_append(kernel, rule->conditions, TERMS(condition));
    return rule_assume(kernel, condition);
}

/* Takes the leading ∀s and conditions off the rule's theorem, and gives what is left. */
static const Term *open_rule(Kernel *kernel, RewriteRule *rule)
{
    const Term *formula = theorem_formula(rule->equation);
    if (formula && formula->kind == TERM_FORALL) {
        Terms unknowns = fresh_variables(kernel, formula);
        rule->unknowns = terms_append(kernel, rule->unknowns, unknowns);
        rule->equation = rule_specialise(kernel, rule->equation, unknowns);
        return open_rule(kernel, rule);
    }
    if (formula && formula->kind == TERM_IMPLIES && rule->conditions.count < MAX_CONDITIONS) {
        const Theorem *met = add_conditions(kernel, rule, formula->operands[0]);
        rule->equation = derive_detach(kernel, rule->equation, met);
        return open_rule(kernel, rule);
    }
    return formula;
}

/* Makes an opened rule rewrite its formula to true, or what it negates to false. */
static void decide_formula(Kernel *kernel, RewriteRule *rule, const Term *formula)
{
    Literal literal = consequent(formula);
    if (formula->kind == TERM_NOT) {
        literal = antecedent(formula->operands[0]);
        const Theorem *clash = rule_connective(kernel, antecedent(formula),
                                               THEOREMS(rule_assume(kernel, literal.formula)));
        rule->equation = rule_cut(kernel, formula, rule->equation, clash);
    }
    rule->kind = REWRITE_DECIDES;
    rule->pattern = literal.formula;
    rule->equation = convert_decided(kernel, literal, rule->equation);
}

/* Makes an opened rule rewrite one side of its equation to the other, if that would end. */
static bool orient_equation(Kernel *kernel, RewriteRule *rule, const Term *formula)
{
    if (!term_is_equation(formula) || formula->size > LARGEST_RULE) {
        return false;
    }
    bool reversed = term_is_plain_value(formula->operands[0]);
    const Term *result = formula->operands[reversed ? 0 : 1];
    rule->pattern = formula->operands[reversed ? 1 : 0];
    if (term_is_plain_value(rule->pattern) || !is_determined(rule, formula)) {
        return false;
    }
    bool permutes = pattern_matches(kernel, rule, rule->pattern, result) &&
                    pattern_matches(kernel, rule, result, rule->pattern);
    if (!permutes && matches_within(kernel, rule, result)) {
        return false;
    }
    rule->kind = permutes ? REWRITE_PERMUTES : REWRITE_REPLACES;
    rule->equation = reversed ? rule_symmetric(kernel, rule->equation) : rule->equation;
    return true;
}

static void file_rule(Simplifier *simplifier, RewriteRule rule, const Term *formula)
{
    Kernel *kernel = simplifier->kernel;
    if (!orient_equation(kernel, &rule, formula)) {
        decide_formula(kernel, &rule, formula);
    }
    if (!rule.equation || !is_determined(&rule, formula)) {
        return;
    }
    rule.serial = simplifier->rule_count++;
    RewriteRule *filed = kernel_copy(kernel, &rule, 1, sizeof rule);
    pattern_index_add(simplifier->rules, rule.pattern, rule.unknowns, filed);
    if (rule.unknowns.count == 0 && rule.conditions.count == 0) {
        g_ptr_array_add(rule.source->facts, (gpointer)formula);
    }
}

/* `seen` holds what the source says outright, which nested schemas often say many times. */
static void add_rules(Simplifier *simplifier, RewriteRule rule, GHashTable *seen)
{
    Kernel *kernel = simplifier->kernel;
    const Term *formula = open_rule(kernel, &rule);
    if (!formula || !budget_spend(simplifier->prover->budget, STEPS_A_RULE) ||
        (rule.conditions.count == 0 && !g_hash_table_add(seen, (gpointer)formula))) {
        return;
    }
    RewriteRule part = rule;
    if (formula->kind == TERM_AND) {
        for (size_t i = 0; i < formula->count; i++) {
            part.equation = derive_conjunct(kernel, rule.equation, i);
            add_rules(simplifier, part, seen);
        }
        return;
    }
    file_rule(simplifier, rule, formula);
    if (looks_into(simplifier, formula) && !rule.source->is_marked) {
        part.equation = derive_transport(kernel, rule.equation, rule_unfold(kernel, formula));
        add_rules(simplifier, part, seen);
    }
}

static bool is_assumption(const Theorem *theorem)
{
    Sequent sequent = theorem_sequent(theorem);
    return sequent.count == 2 && sequent.items[0].formula == sequent.items[1].formula;
}

static RuleSource *source_new(Simplifier *simplifier, gconstpointer key, RuleSource source,
                              const Theorem *theorem)
{
    source.facts = g_ptr_array_new();
    RuleSource *kept = g_memdup2(&source, sizeof source);
    g_hash_table_insert(simplifier->sources, (gpointer)key, kept);
    const Term *formula = theorem_formula(theorem);
    RewriteRule rule = {.equation = theorem, .source = kept};
    if (formula && !source.lemma &&
        (theorem_sequent(theorem).count > 1 || formula->variables != 0 || theorem_model(theorem))) {
        Types variables = term_type_variables(simplifier->kernel, TERMS(formula));
        rule.fixed = (TypeSubstitution){variables, variables};
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    add_rules(simplifier, rule, seen);
    return kept;
}

void rule_source_free(gpointer source)
{
    g_ptr_array_unref(((RuleSource *)source)->facts);
    g_free(source);
}

RuleSource *rules_of_assumption(Simplifier *simplifier, const Term *formula)
{
    RuleSource *known = g_hash_table_lookup(simplifier->sources, formula);
    return known ? known
                 : source_new(simplifier, formula, (RuleSource){.assumption = formula},
                              rule_assume(simplifier->kernel, formula));
}

RuleSource *rules_of_theorem(Simplifier *simplifier, const Theorem *theorem)
{
    if (is_assumption(theorem)) {
        return rules_of_assumption(simplifier, theorem_formula(theorem));
    }
    RuleSource *known = g_hash_table_lookup(simplifier->sources, theorem);
    return known ? known : source_new(simplifier, theorem, (RuleSource){0}, theorem);
}

void rules_add_standing(Simplifier *simplifier, const Theorem *theorem)
{
    if (theorem) {
        source_new(simplifier, theorem, (RuleSource){.rank = RANK_STANDING}, theorem);
    }
}

/* A lemma is only assumed here, since to cite it may set off its proof. */
void rules_add_marked(Simplifier *simplifier)
{
    Prover *prover = simplifier->prover;
    RuleSource source = {.rank = RANK_STANDING, .is_marked = true};
    Axioms axioms = prover_axioms(prover);
    for (size_t i = 0; prover->specification && i < axioms.count; i++) {
        Usage usage = specification_axiom_usage(prover->specification, axioms.items[i]->name);
        if (usage.kind != USAGE_NONE && usage.kind != USAGE_AXIOM && !usage.disabled) {
            source_new(simplifier, axioms.items[i], source,
                       rule_axiom(prover->kernel, axioms.items[i]));
        }
    }
    Lemmas lemmas = lemmas_rules(prover);
    for (size_t i = 0; i < lemmas.count; i++) {
        source.lemma = lemmas.items[i];
        source_new(simplifier, source.lemma, source,
                   rule_assume(prover->kernel, source.lemma->formula));
    }
}

const RewriteRule *rule_of_law(Simplifier *simplifier, const Lemma *law)
{
    Kernel *kernel = simplifier->kernel;
    RewriteRule *rule = g_hash_table_lookup(simplifier->laws, law);
    if (rule) {
        return rule;
    }
    rule = kernel_allocate(kernel, 1, sizeof *rule);
    rule->equation = rule_cite(kernel, law);
    const Term *formula = open_rule(kernel, rule);
    if (formula && term_is_equation(formula)) {
        rule->pattern = formula->operands[0];
    } else if (formula) {
        decide_formula(kernel, rule, formula);
    }
    g_hash_table_insert(simplifier->laws, (gpointer)law, rule);
    return rule;
}
