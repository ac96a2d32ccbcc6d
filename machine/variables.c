#include "machine/variables.h"

#include <string.h>

Terms variables_union(Kernel *kernel, Terms left, Terms right)
{
    return terms_append(kernel, left, terms_without(kernel, right, left));
}

const Term *variables_first_outside(Terms variables, Terms within)
{
    for (size_t i = 0; i < variables.count; i++) {
        if (!terms_have(within, variables.items[i])) {
            return variables.items[i];
        }
    }
    return NULL;
}

const Term *variables_find(Terms variables, const char *name)
{
    for (size_t i = 0; i < variables.count; i++) {
        if (strcmp(variables.items[i]->name, name) == 0) {
            return variables.items[i];
        }
    }
    return NULL;
}

bool variables_occur(Terms variables, const Term *term)
{
    for (size_t i = 0; i < variables.count; i++) {
        if (term_occurs(variables.items[i], term)) {
            return true;
        }
    }
    return false;
}

bool variables_cover(Kernel *kernel, Terms variables, const Term *term)
{
    return !variables_first_outside(term_variables(kernel, TERMS(term)), variables);
}
