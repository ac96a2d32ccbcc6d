#include "machine/machine.h"

#include "machine/variables.h"

#include <glib.h>

Terms machine_scope(Kernel *kernel, const Machine *machine)
{
    Terms variables = {0};
    for (; machine; machine = machine->abstraction) {
        variables = variables_union(kernel, variables, machine->state.variables);
    }
    return variables;
}

size_t machine_find(const Machine *machine, const char *name)
{
    size_t place = 0;
    while (place < machine->operation_count &&
           g_strcmp0(machine->operations[place]->name, name) != 0) {
        place++;
    }
    return place;
}

Terms machine_after(Kernel *kernel, Terms variables)
{
    const Term **after = kernel_allocate(kernel, variables.count, sizeof *after);
    for (size_t i = 0; i < variables.count; i++) {
        g_autofree char *name = g_strconcat(variables.items[i]->name, "'", NULL);
        after[i] = term_variable(kernel, name, variables.items[i]->type);
    }
    return (Terms){after, variables.count};
}

Terms machine_apart(Kernel *kernel, Terms variables, Terms taken)
{
    const Term **copy = kernel_copy(kernel, variables.items, variables.count, sizeof *copy);
    for (size_t i = 0; i < variables.count; i++) {
        while (variables_find(taken, copy[i]->name)) {
            copy[i] = machine_after(kernel, TERMS(copy[i])).items[0];
        }
        taken = variables_union(kernel, taken, TERMS(copy[i]));
    }
    return (Terms){copy, variables.count};
}

Terms operation_after(Kernel *kernel, const Operation *operation, Terms state)
{
    return operation->initialises ? state : machine_after(kernel, state);
}

Terms operation_givens(Kernel *kernel, const Operation *operation)
{
    Terms before = operation->initialises ? (Terms){0} : operation->machine->state.variables;
    return variables_union(kernel, before, operation->inputs);
}

Terms operation_results(Kernel *kernel, const Operation *operation)
{
    Terms after = operation_after(kernel, operation, operation->machine->state.variables);
    return variables_union(kernel, after, operation->outputs);
}

Terms operation_variables(Kernel *kernel, const Operation *operation)
{
    return variables_union(kernel, operation_givens(kernel, operation),
                           operation_results(kernel, operation));
}

const Term *machine_rename(Kernel *kernel, const Term *term, Terms from, Terms to)
{
    return term_substitute(kernel, term, (Substitution){.variables = from, .values = to});
}
