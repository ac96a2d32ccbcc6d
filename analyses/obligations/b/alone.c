/* A refinement's operation, with what its abstractions say of it folded in. */
#include "analyses/b.h"

#include "machine/calculus.h"
#include "machine/variables.h"

/* Conjuncts, by whether they mention a variable that only abstractions have. */
typedef struct {
    Terms hidden;
    GPtrArray *plain;
    GPtrArray *glued;
} Sorting;

static void sort(const Sorting *sorting, const Term *formula)
{
    if (formula->kind == TERM_AND) {
        sort(sorting, formula->operands[0]);
        sort(sorting, formula->operands[1]);
        return;
    }
    GPtrArray *list = variables_occur(sorting->hidden, formula) ? sorting->glued : sorting->plain;
    if (formula->kind != TERM_TRUE && !g_ptr_array_find(list, formula, NULL)) {
        g_ptr_array_add(list, (void *)formula);
    }
}

static const Term *conjunction(Kernel *kernel, const GPtrArray *conjuncts)
{
    return term_join(kernel, TERM_AND, terms_view(conjuncts));
}

/* The plain conjuncts, which it takes, and that the glued ones can hold if there are more than
 * `known` of them. */
static const Term *take_all(Kernel *kernel, const Sorting *sorting, guint known)
{
    if (sorting->glued->len > known) {
        const Term *glued = conjunction(kernel, sorting->glued);
        g_ptr_array_add(sorting->plain, (void *)formula_for_some(kernel, sorting->hidden, glued));
    }
    const Term *all = conjunction(kernel, sorting->plain);
    g_ptr_array_set_size(sorting->plain, 0);
    return all;
}

const Operation *b_standing_alone(Kernel *kernel, const Operation *operation)
{
    if (!operation->abstract) {
        return operation;
    }
    Machine *machine = kernel_copy(kernel, operation->machine, 1, sizeof *machine);
    Operation *alone = kernel_copy(kernel, operation, 1, sizeof *alone);
    g_autoptr(GPtrArray) plain = g_ptr_array_new();
    g_autoptr(GPtrArray) glued = g_ptr_array_new();
    Terms hidden = terms_without(kernel, machine_scope(kernel, machine), machine->state.variables);
    Sorting sorting = {hidden, plain, glued};
    for (const Machine *level = machine; level; level = level->abstraction) {
        sort(&sorting, level->state.predicate);
        for (size_t i = 0; i < level->gluing.count; i++) {
            sort(&sorting, level->gluing.items[i].formula);
        }
    }
    machine->state.predicate = take_all(kernel, &sorting, 0);
    guint known = glued->len;
    for (const Operation *level = operation; level; level = level->abstract) {
        sort(&sorting, level->precondition);
    }
    alone->precondition = take_all(kernel, &sorting, known);
    alone->machine = machine;
    alone->effect = NULL;
    if (machine->state.predicate && alone->precondition) {
        operation_calculate(kernel, alone);
    }
    return alone;
}
