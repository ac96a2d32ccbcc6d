/* The steps that need no search: unfolding schemas, and moving ∃ inwards. */
#include "tactics/simplify.h"
#include "tactics/tidy/private.h"

/* Past this, a formula is not copied into two cases. */
enum { SPLIT_MAX_SIZE = 2000 };

typedef const Theorem *Rewrite(const Tidier *tidier, const Term *formula);

static bool is_quantifier(const Term *formula)
{
    return formula->kind == TERM_FORALL || formula->kind == TERM_EXISTS;
}

/* Converts the operands of a connective, or the body of a quantifier. */
static const Theorem *descend(const Tidier *tidier, const Term *formula, Rewrite *rewrite)
{
    Kernel *kernel = tidier->kernel;
    if (!formula || !budget_spend(tidier->prover->budget, 1)) {
        return NULL;
    }
    if (is_quantifier(formula)) {
        const Term *variable = term_fresh(kernel, formula->name, formula->bound);
        const Theorem *body = rewrite(tidier, term_open(kernel, formula, TERMS(variable)));
        return body ? rule_abstract(kernel, formula, variable, body) : NULL;
    }
    if (!term_is_connective(formula)) {
        return NULL;
    }
    const Theorem *operands[2] = {0};
    bool changed = false;
    for (size_t i = 0; i < formula->count; i++) {
        const Theorem *conversion = rewrite(tidier, formula->operands[i]);
        changed |= conversion != NULL;
        operands[i] = conversion ? conversion : rule_reflexive(kernel, formula->operands[i]);
    }
    return changed ? rule_congruence(kernel, formula, (Theorems){operands, formula->count}) : NULL;
}

const Theorem *unfold_schemas(const Tidier *tidier, const Term *formula)
{
    Kernel *kernel = tidier->kernel;
    if (!formula || g_hash_table_contains(tidier->unfolded, formula)) {
        return g_hash_table_lookup(tidier->unfolded, formula);
    }
    const Theorem *conversion = NULL;
    const Term *body = formula;
    while (body->kind == TERM_CALL && g_hash_table_contains(tidier->schemas, body->symbol)) {
        const Theorem *step = rule_unfold(kernel, body);
        if (!step) {
            return NULL;
        }
        conversion = convert_both(kernel, conversion, step);
        body = converted(body, step);
    }
    conversion = convert_both(kernel, conversion, descend(tidier, body, unfold_schemas));
    g_hash_table_insert(tidier->unfolded, (void *)formula, (void *)conversion);
    return conversion;
}

/* P[x] ⊢ ∃ x • P, from P[x] ⊢ P[x] or any other theorem that has P[x] as a consequent. */
static const Theorem *witnessed(Kernel *kernel, const Term *exists, const Term *variable,
                                const Theorem *theorem)
{
    return rule_witness(kernel, consequent(exists), TERMS(variable), theorem);
}

/* (∃ x • P ∧ Q) ⇔ P ∧ (∃ x • Q) where x is not in P, and (∃ x • P ∨ Q) ⇔ (∃ x • P) ∨ (∃ x • Q). */
static const Theorem *distribute(Kernel *kernel, const Term *variable, const Term *body)
{
    const Term *whole = term_bind(kernel, TERM_EXISTS, TERMS(variable), body);
    if (!whole) {
        return NULL;
    }
    bool is_conjunction = body->kind == TERM_AND;
    const Term *parts[2];
    const Theorem *reached[2];
    for (size_t i = 0; i < 2; i++) {
        parts[i] = body->operands[i];
        reached[i] = rule_assume(kernel, parts[i]);
    }
    const Theorem *returns[2] = {0};
    for (size_t i = is_conjunction ? 1 : 0; i < 2; i++) {
        const Theorem *own = rule_assume(kernel, parts[i]);
        parts[i] = term_bind(kernel, TERM_EXISTS, TERMS(variable), parts[i]);
        const Theorem *rebuilt = is_conjunction
                                     ? derive_conjunction(kernel, reached[0], own)
                                     : rule_connective(kernel, consequent(body), THEOREMS(own));
        reached[i] = witnessed(kernel, parts[i], variable, own);
        returns[i] = rule_generalise(kernel, antecedent(parts[i]), TERMS(variable),
                                     witnessed(kernel, whole, variable, rebuilt));
    }
    const Term *moved = term_binary(kernel, body->kind, parts[0], parts[1]);
    const Theorem *joined =
        rule_connective(kernel, is_conjunction ? consequent(moved) : antecedent(body),
                        THEOREMS(reached[0], reached[1]));
    joined = rule_connective(kernel, is_conjunction ? antecedent(body) : consequent(moved),
                             THEOREMS(joined));
    Theorems cases = is_conjunction ? (Theorems){&returns[1], 1} : (Theorems){returns, 2};
    return prove_equivalent(kernel, whole, moved,
                            rule_generalise(kernel, antecedent(whole), TERMS(variable), joined),
                            rule_connective(kernel, antecedent(moved), cases));
}

/* The conjunction of the parts of `body` that have `variable`, or that have not. */
static const Term *conjuncts_with(Kernel *kernel, const Term *body, const Term *variable,
                                  bool wanted)
{
    Terms parts = junction_parts(kernel, TERM_AND, body);
    const Term **chosen = kernel_allocate(kernel, parts.count, sizeof *chosen);
    size_t count = 0;
    for (size_t i = 0; i < parts.count; i++) {
        if (term_occurs(variable, parts.items[i]) == wanted) {
            chosen[count++] = parts.items[i];
        }
    }
    return term_join(kernel, TERM_AND, (Terms){chosen, count});
}

/* Moves one ∃ into a body whose own are as far in as they go. */
static const Theorem *push(const Tidier *tidier, const Term *formula)
{
    Kernel *kernel = tidier->kernel;
    if (!formula || formula->kind != TERM_EXISTS) {
        return NULL;
    }
    const Term *variable = term_fresh(kernel, formula->name, formula->bound);
    const Term *body = term_open(kernel, formula, TERMS(variable));
    const Theorem *conversion = NULL;
    if (body && body->kind == TERM_OR) {
        conversion = distribute(kernel, variable, body);
    } else if (body && body->kind == TERM_AND) {
        const Term *free = conjuncts_with(kernel, body, variable, false);
        const Term *sorted =
            term_binary(kernel, TERM_AND, free, conjuncts_with(kernel, body, variable, true));
        if (sorted && free->kind != TERM_TRUE) {
            const Theorem *sorting = regroup(kernel, TERM_AND, body, sorted);
            conversion = rule_transitive(kernel, rule_abstract(kernel, formula, variable, sorting),
                                         distribute(kernel, variable, sorted));
        }
    }
    return conversion ? convert_both(kernel, conversion,
                                     descend(tidier, converted(formula, conversion), push))
                      : NULL;
}

static const Theorem *push_all(const Tidier *tidier, const Term *formula)
{
    const Theorem *inner = descend(tidier, formula, push_all);
    return convert_both(tidier->kernel, inner, push(tidier, converted(formula, inner)));
}

const Theorem *narrow_scopes(const Tidier *tidier, const Term *formula)
{
    SimplifyOptions options = {.level = SIMPLIFY_QUANTIFIERS};
    const Theorem *conversion = simplify_term(tidier->prover, formula, options);
    const Theorem *pushed = push_all(tidier, converted(formula, conversion));
    if (!pushed) {
        return conversion;
    }
    conversion = convert_both(tidier->kernel, conversion, pushed);
    return convert_both(tidier->kernel, conversion,
                        simplify_term(tidier->prover, converted(formula, conversion), options));
}

const Theorem *under_exists(const Tidier *tidier, Theorems known, const Term *formula,
                            Conversion *conversion)
{
    Kernel *kernel = tidier->kernel;
    if (!formula || formula->kind != TERM_EXISTS) {
        return formula ? conversion(tidier, known, formula) : NULL;
    }
    const Term *variable = term_fresh(kernel, formula->name, formula->bound);
    const Theorem *body =
        under_exists(tidier, known, term_open(kernel, formula, TERMS(variable)), conversion);
    return body ? rule_abstract(kernel, formula, variable, body) : NULL;
}

static const Theorem *split_choice(const Tidier *tidier, Theorems known G_GNUC_UNUSED,
                                   const Term *body)
{
    Kernel *kernel = tidier->kernel;
    Terms parts = junction_parts(kernel, TERM_AND, body);
    for (size_t i = 0; i < parts.count; i++) {
        const Term *choice = parts.items[i];
        if (choice->kind != TERM_OR && choice->kind != TERM_IMPLIES) {
            continue;
        }
        const Term *rest = junction_without(kernel, TERM_AND, parts, i);
        const Term *first = choice->operands[0];
        const Term *second = choice->operands[1];
        if (choice->kind == TERM_IMPLIES) {
            first = term_binary(kernel, TERM_AND, first, second);
            second = term_unary(kernel, TERM_NOT, choice->operands[0]);
        }
        const Term *sorted = term_binary(kernel, TERM_AND, choice, rest);
        const Term *cases = term_binary(kernel, TERM_OR, term_binary(kernel, TERM_AND, first, rest),
                                        term_binary(kernel, TERM_AND, second, rest));
        const Theorem *splitting =
            derive_tautology(kernel, SEQUENT(consequent(term_equation(kernel, sorted, cases))),
                             TERMS(rest, choice->operands[0], choice->operands[1]));
        return rule_transitive(kernel, regroup(kernel, TERM_AND, body, sorted), splitting);
    }
    return NULL;
}

const Theorem *split_cases(const Tidier *tidier, const Term *formula)
{
    const Theorem *split = formula->size <= SPLIT_MAX_SIZE
                               ? under_exists(tidier, (Theorems){0}, formula, split_choice)
                               : NULL;
    return split ? convert_both(tidier->kernel, split,
                                narrow_scopes(tidier, converted(formula, split)))
                 : NULL;
}

size_t count_exists(const Term *formula)
{
    size_t count = formula->kind == TERM_EXISTS;
    for (size_t i = 0;
         (term_is_connective(formula) || is_quantifier(formula)) && i < formula->count; i++) {
        count += count_exists(formula->operands[i]);
    }
    return count;
}
