#include "analyses/conjunct.h"

#include "machine/terms.h"

#include <string.h>

Conjunct conjunct_generated(const Term *formula)
{
    return (Conjunct){.formula = formula, .written = formula};
}

Conjunct conjunct_written(const Passage *passage, const Term *formula)
{
    return (Conjunct){formula, formula, origin_of(&passage->origin, formula), passage};
}

bool conjunct_of_axiom(Kernel *kernel, const Specification *specification, const Axiom *axiom,
                       Conjunct *conjunct)
{
    for (size_t i = 0; i < specification_passage_count(specification); i++) {
        const Passage *passage = specification_passage(specification, i);
        for (size_t j = 0; passage->kind == PASSAGE_AXIOMS && j < passage->terms.count; j++) {
            const Term *line = passage->terms.items[j];
            if (term_bind(kernel, TERM_FORALL, passage->variables, line) == axiom->formula) {
                *conjunct = conjunct_written(passage, line);
                return true;
            }
        }
    }
    return false;
}

static Conjunct part_of(Conjunct whole, const Term *formula, const Term *written)
{
    const Origin *origin = whole.origin && written ? origin_of(whole.origin, written) : NULL;
    return (Conjunct){formula, written, origin, whole.passage};
}

Conjunct conjunct_operand(Conjunct whole, size_t index)
{
    return part_of(whole, whole.formula->operands[index], whole.written->operands[index]);
}

static bool is_taken(const GPtrArray *taken, const char *name)
{
    for (size_t i = 0; i < taken->len; i++) {
        if (((const Term *)taken->pdata[i])->name == name) {
            return true;
        }
    }
    return false;
}

/* The name of a component that the bound variable `index` is given for in a schema that `formula`
 * conjoins, if there is one that is not taken. */
static const char *component_name(const Specification *specification, const Term *formula,
                                  size_t index, const GPtrArray *taken)
{
    if (formula->kind == TERM_EXISTS) {
        return component_name(specification, formula->operands[0], index + 1, taken);
    }
    bool is_schema = specification_passage_of(specification, formula);
    const char *name = NULL;
    for (size_t i = 0; !name && i < formula->count; i++) {
        const Term *operand = formula->operands[i];
        if (formula->kind == TERM_AND) {
            name = component_name(specification, operand, index, taken);
        } else if (is_schema && operand->kind == TERM_BOUND && operand->index == index) {
            name = formula->symbol->parameters.items[i]->name;
            name = is_taken(taken, name) ? NULL : name;
        }
    }
    return name;
}

/* A name that is taken gets a subscript. A fresh variable's would depend on earlier work. */
static const Term *take_variable(Kernel *kernel, const char *hint, const Type *type,
                                 GPtrArray *taken)
{
    int length = (int)strcspn(hint, "%");
    g_autoptr(GString) name = g_string_new_len(hint, length);
    for (unsigned number = 1; is_taken(taken, kernel_name(kernel, name->str)); number++) {
        g_string_printf(name, "%.*s%%%u", length, hint, number);
    }
    const Term *variable = term_variable(kernel, name->str, type);
    g_ptr_array_add(taken, (void *)variable);
    return variable;
}

Conjunct conjunct_open(Kernel *kernel, const Specification *specification, Conjunct quantifier,
                       GPtrArray *taken)
{
    const Term *formula = quantifier.formula;
    if (!quantifier.origin) {
        /* A binder's own hint may come from any term of the same form. */
        const char *name = component_name(specification, formula->operands[0], 0, taken);
        const Term *variable =
            take_variable(kernel, name ? name : formula->name, formula->bound, taken);
        return conjunct_generated(term_open(kernel, formula, TERMS(variable)));
    }
    Terms written = origin_variables(kernel, quantifier.origin, quantifier.written);
    g_autofree const Term **variables = g_new(const Term *, written.count);
    for (size_t i = 0; i < written.count; i++, formula = formula->operands[0]) {
        variables[i] = take_variable(kernel, written.items[i]->name, formula->bound, taken);
    }
    return part_of(quantifier,
                   term_open(kernel, quantifier.formula, (Terms){variables, written.count}),
                   term_open(kernel, quantifier.written, written));
}

void conjunct_split(Kernel *kernel, const Specification *specification, Conjunct whole,
                    TermKind kind, GArray *parts)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < parts->len; i++) {
        g_hash_table_add(seen, (void *)g_array_index(parts, Conjunct, i).formula);
    }
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(Conjunct));
    g_array_append_val(waiting, whole);
    while (waiting->len > 0) {
        Conjunct next = g_array_index(waiting, Conjunct, waiting->len - 1);
        g_array_set_size(waiting, waiting->len - 1);
        if (!next.formula || !next.written || !g_hash_table_add(seen, (void *)next.formula)) {
            continue;
        }
        const Passage *schema = specification_passage_of(specification, next.formula);
        const Term *body = schema ? theory_unfold(kernel, next.formula) : NULL;
        if (next.formula->kind == kind) {
            Conjunct operands[] = {conjunct_operand(next, 1), conjunct_operand(next, 0)};
            g_array_append_vals(waiting, operands, G_N_ELEMENTS(operands));
        } else if (body) {
            Conjunct meaning = conjunct_written(schema, schema->terms.items[0]);
            meaning.formula = body;
            g_array_append_val(waiting, meaning);
        } else {
            g_array_append_val(parts, next);
        }
    }
}

static void collect(const Prover *prover, const Term *formula, GHashTable *seen,
                    GPtrArray *conjuncts)
{
    if (!formula || formula->kind == TERM_TRUE || !g_hash_table_add(seen, (void *)formula)) {
        return;
    }
    if (formula->kind == TERM_AND) {
        collect(prover, formula->operands[0], seen, conjuncts);
        collect(prover, formula->operands[1], seen, conjuncts);
        return;
    }
    if (formula->kind == TERM_NOT && formula->operands[0]->kind == TERM_OR) {
        for (size_t i = 0; i < 2; i++) {
            const Term *denial =
                formula_negation(prover->kernel, formula->operands[0]->operands[i]);
            collect(prover, denial, seen, conjuncts);
        }
        return;
    }
    const Term *body = specification_passage_of(prover->specification, formula)
                           ? theory_unfold(prover->kernel, formula)
                           : NULL;
    if (body) {
        collect(prover, body, seen, conjuncts);
    } else {
        g_ptr_array_add(conjuncts, (void *)formula);
    }
}

void conjuncts_collect(const Prover *prover, const Term *formula, GPtrArray *conjuncts)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < conjuncts->len; i++) {
        g_hash_table_add(seen, conjuncts->pdata[i]);
    }
    collect(prover, formula, seen, conjuncts);
}
