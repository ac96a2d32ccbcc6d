/* Reading what the user demands of every row. */
#include "analyses/data/private.h"
#include "machine/variables.h"

bool demand_read(Kernel *kernel, const Specification *specification, const Operation *operation,
                 Fragment text, Demand *demand, Diagnostics *diagnostics)
{
    Terms given = data_given_variables(kernel, operation);
    Terms results = operation_results(kernel, operation);
    text.terms = variables_union(kernel, variables_union(kernel, given, results), demand->elements);
    const char **names = kernel_allocate(kernel, text.terms.count, sizeof *names);
    for (size_t i = 0; i < text.terms.count; i++) {
        names[i] = text.terms.items[i]->name;
    }
    text.names = (Names){names, text.terms.count};
    const Term *predicate = fragment_read_naming(specification, kernel, text, diagnostics);
    if (!predicate) {
        return false;
    }
    for (size_t i = 0; i < results.count; i++) {
        if (term_occurs(results.items[i], predicate)) {
            diagnostics_error(diagnostics, text.place,
                              "`%s` is a result of %s, and only the state and inputs can be given",
                              results.items[i]->name, operation->name);
            return false;
        }
    }
    Terms named = terms_without(kernel, term_variables(kernel, TERMS(predicate)), given);
    demand->elements = variables_union(kernel, demand->elements, named);
    demand->predicate = and_optional(kernel, demand->predicate, predicate);
    return true;
}
