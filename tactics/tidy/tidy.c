#include "tactics/simplify.h"
#include "tactics/tidy/private.h"

/* At one level of care. A second round finds what the first one's changes have exposed. */
enum { MAX_ROUNDS = 3 };

enum { SHARES = 4 };

static const Theorem *convert(const Tidier *tidier, Theorems known, const Term *formula);

/* Whether `conversion` takes an ∃ away, or else some text. */
static bool improves(const Term *formula, const Theorem *conversion)
{
    const Term *result = converted(formula, conversion);
    return result->size < formula->size ||
           (formula->kind == TERM_EXISTS && count_exists(result) == 0);
}

/* Converts one part of a junction, supposing that the others leave the matter open. */
static const Theorem *convert_part(const Tidier *tidier, Theorems known, TermKind kind,
                                   const Term *whole, size_t index)
{
    Kernel *kernel = tidier->kernel;
    Terms parts = junction_parts(kernel, kind, whole);
    const Term *part = parts.items[index];
    const Term *others = junction_without(kernel, kind, parts, index);
    const Term *guard = kind == TERM_AND ? others : term_unary(kernel, TERM_NOT, others);
    known = known_with(kernel, known, rule_assume(kernel, guard));
    Literal idle = kind == TERM_AND ? consequent(part) : antecedent(part);
    const Theorem *conversion = convert_by_attempt(tidier, known, idle);
    conversion = conversion ? conversion : convert(tidier, known, part);
    if (converted(part, conversion) == part) {
        return NULL;
    }
    const Term *sorted = term_binary(kernel, kind, others, part);
    const Theorem *changed = rule_transitive(
        kernel, regroup(kernel, kind, whole, sorted),
        rule_congruence(kernel, sorted, THEOREMS(rule_reflexive(kernel, others), conversion)));

    const Term **replaced = kernel_copy(kernel, parts.items, parts.count, sizeof *replaced);
    replaced[index] = converted(part, conversion);
    const Term *in_order = term_join(kernel, kind, (Terms){replaced, parts.count});
    in_order = term_join(kernel, kind, junction_parts(kernel, kind, in_order));
    return rule_transitive(kernel, changed,
                           regroup(kernel, kind, converted(whole, changed), in_order));
}

/* One hard part must leave time for the easy ones. */
static const Theorem *convert_part_in_share(const Tidier *tidier, Theorems known, TermKind kind,
                                            const Term *whole, size_t index)
{
    Prover *prover = tidier->prover;
    Budget *all = prover->budget;
    Budget share = budget_part(all, all->steps / SHARES);
    prover->budget = &share;
    const Theorem *conversion = convert_part(tidier, known, kind, whole, index);
    prover->budget = all;
    return conversion;
}

/* The user's own conjuncts are what make the calculated ones well defined, so they go first. */
static const Theorem *put_written_first(const Tidier *tidier, const Term *formula)
{
    Kernel *kernel = tidier->kernel;
    Terms parts = junction_parts(kernel, TERM_AND, formula);
    const Term **sorted = kernel_allocate(kernel, parts.count, sizeof *sorted);
    size_t count = 0;
    for (int written = true; written >= false; written--) {
        for (size_t i = 0; i < parts.count; i++) {
            if (g_hash_table_contains(tidier->written, parts.items[i]) == written) {
                sorted[count++] = parts.items[i];
            }
        }
    }
    const Term *result = term_join(kernel, TERM_AND, (Terms){sorted, count});
    return result == formula ? NULL : regroup(kernel, TERM_AND, formula, result);
}

/* Of two parts that say the same, the longer is met first, and so goes. */
static const Theorem *convert_junction(const Tidier *tidier, Theorems known, const Term *formula)
{
    Kernel *kernel = tidier->kernel;
    TermKind kind = formula->kind;
    Terms parts = junction_parts(kernel, kind, formula);
    g_autoptr(GPtrArray) order = terms_array(parts);
    g_ptr_array_sort(order, terms_largest_first);
    const Theorem *conversion = kind == TERM_AND ? put_written_first(tidier, formula) : NULL;
    for (guint i = 0; i < order->len; i++) {
        const Term *whole = converted(formula, conversion);
        parts = junction_parts(kernel, kind, whole);
        if (!budget_spend(tidier->prover->budget, parts.count + known.count)) {
            break;
        }
        for (size_t j = 0; j < parts.count; j++) {
            if (parts.items[j] == order->pdata[i]) {
                conversion = convert_both(kernel, conversion,
                                          convert_part_in_share(tidier, known, kind, whole, j));
            }
        }
    }
    return conversion;
}

static const Theorem *convert_exists(const Tidier *tidier, Theorems known, const Term *formula)
{
    Kernel *kernel = tidier->kernel;
    const Theorem *conversion = under_exists(tidier, known, formula, convert);
    if (conversion) {
        conversion =
            convert_both(kernel, conversion, narrow_scopes(tidier, converted(formula, conversion)));
    }
    const Term *left = converted(formula, conversion);
    if (tidier->care < CARE_INVENTIVE || left->kind != TERM_EXISTS) {
        return conversion;
    }
    const Theorem *split = split_cases(tidier, left);
    if (split) {
        split = convert_both(kernel, split, convert(tidier, known, converted(left, split)));
    }
    return convert_both(kernel, conversion,
                        improves(left, split) ? split : convert_by_guess(tidier, known, left));
}

static const Theorem *convert_by_laws(const Tidier *tidier, const Term *formula)
{
    const Theorem *conversion = simplify_term(tidier->prover, formula, (SimplifyOptions){0});
    return improves(formula, conversion) ? conversion : NULL;
}

/* C ⇒ P is P where C is known, and true where C is known to be false. */
static const Theorem *convert_implication(const Tidier *tidier, Theorems known, const Term *formula)
{
    Kernel *kernel = tidier->kernel;
    const Theorem *condition = convert_by_attempt(tidier, known, consequent(formula->operands[0]));
    condition =
        condition ? condition : convert_by_attempt(tidier, known, antecedent(formula->operands[0]));
    if (!condition) {
        return NULL;
    }
    const Theorem *conversion = rule_congruence(
        kernel, formula, THEOREMS(condition, rule_reflexive(kernel, formula->operands[1])));
    return convert_both(kernel, conversion, narrow_scopes(tidier, converted(formula, conversion)));
}

static const Theorem *convert(const Tidier *tidier, Theorems known, const Term *formula)
{
    if (budget_is_spent(tidier->prover->budget)) {
        return NULL;
    }
    if (formula->kind == TERM_AND || formula->kind == TERM_OR) {
        return convert_junction(tidier, known, formula);
    }
    if (formula->kind == TERM_EXISTS) {
        return convert_exists(tidier, known, formula);
    }
    const Theorem *conversion =
        formula->kind == TERM_IMPLIES ? convert_implication(tidier, known, formula) : NULL;
    if (conversion || tidier->care < CARE_INVENTIVE) {
        return conversion;
    }
    conversion = convert_by_guess(tidier, known, formula);
    return conversion ? conversion : convert_by_laws(tidier, formula);
}

static const Theorem *convert_whole(const Tidier *tidier, Theorems known, const Term *formula)
{
    const Theorem *conversion = convert_by_attempt(tidier, known, consequent(formula));
    conversion = conversion ? conversion : convert_by_attempt(tidier, known, antecedent(formula));
    conversion = conversion ? conversion : convert(tidier, known, formula);
    return convert_both(tidier->kernel, conversion,
                        narrow_scopes(tidier, converted(formula, conversion)));
}

static void note_written(GHashTable *written, const Term *formula)
{
    if (formula->type->kind == TYPE_FORMULA && g_hash_table_add(written, (void *)formula)) {
        for (size_t i = 0; i < formula->count; i++) {
            note_written(written, formula->operands[i]);
        }
    }
}

const Theorem *tidy(Prover *prover, const Term *context, const Term *predicate)
{
    Kernel *kernel = prover->kernel;
    g_autoptr(GHashTable) schemas = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) unfolded = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) failures =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (size_t i = 0; i < specification_schema_count(prover->specification); i++) {
        g_hash_table_add(schemas, (void *)specification_schema(prover->specification, i)->symbol);
    }
    Tidier tidier = {prover, kernel, CARE_LITERAL, schemas, unfolded, written, failures};

    /* The context is put in the same form as the copies of it that the predicate may hold. */
    const Theorem *opened = unfold_schemas(&tidier, context);
    opened = convert_both(kernel, opened, narrow_scopes(&tidier, converted(context, opened)));
    Theorems known = known_with(kernel, (Theorems){0},
                                derive_transport(kernel, rule_assume(kernel, context), opened));

    const Theorem *conversion = unfold_schemas(&tidier, predicate);
    note_written(written, converted(predicate, conversion));
    conversion =
        convert_both(kernel, conversion, narrow_scopes(&tidier, converted(predicate, conversion)));
    for (; conversion && tidier.care <= CARE_THOROUGH; tidier.care++) {
        const Term *before = NULL;
        for (int round = 0; round < MAX_ROUNDS && before != converted(predicate, conversion);
             round++) {
            before = converted(predicate, conversion);
            conversion = convert_both(kernel, conversion, convert_whole(&tidier, known, before));
        }
    }
    return conversion;
}
