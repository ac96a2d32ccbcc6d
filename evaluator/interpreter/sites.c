/* The code behind described sets: comprehensions that could not be listed, and free types. */
#include "evaluator/code_private.h"

#include <string.h>

Site *evaluator_site(Evaluator *evaluator, const Term *term)
{
    Site *site = g_hash_table_lookup(evaluator->sites, term);
    if (!site) {
        site = g_memdup2(&(Site){.term = term}, sizeof(Site));
        g_ptr_array_add(evaluator->owned, site);
        if (term->kind == TERM_COMPREHENSION) {
            site->captured = term_variables(evaluator->kernel, TERMS(term));
            site->list = routine_new(evaluator, ROUTINE_LIST, site->captured, term);
        }
        g_hash_table_insert(evaluator->sites, (void *)term, site);
    }
    return site;
}

Value free_domain(Evaluator *evaluator, const Symbol *constructor)
{
    Routine *routine = g_hash_table_lookup(evaluator->routines, constructor);
    if (!routine) {
        routine = routine_new(evaluator, ROUTINE_VALUE, (Terms){0}, constructor->domain);
        g_hash_table_insert(evaluator->routines, (void *)constructor, routine);
    }
    return evaluator_run(evaluator, routine);
}

/* A routine of a site's variables and then `last`. */
static Routine *closure_routine(Evaluator *evaluator, const Site *site, const Term *last,
                                const Term *body)
{
    Terms parameters = terms_append(evaluator->kernel, site->captured, TERMS(last));
    return routine_new(evaluator, ROUTINE_VALUE, parameters, body);
}

static Value closure_run(Evaluator *evaluator, Value closure, Routine *routine, Value last)
{
    size_t count = closure.object->count;
    Value *arguments = heap_allocate(evaluator, count + 1, sizeof(Value));
    if (!arguments) {
        return UNKNOWN;
    }
    memcpy(arguments, closure.object->items, count * sizeof(Value));
    arguments[count] = last;
    return routine_run(evaluator, routine, arguments, count + 1);
}

Truth closure_contains(Evaluator *evaluator, Value closure, Value member)
{
    Site *site = closure.object->site;
    if (!site->contains) {
        const Term *variable = term_fresh(evaluator->kernel, "z", site->term->bound);
        const Term *body = term_open(evaluator->kernel, site->term, TERMS(variable));
        site->contains = closure_routine(evaluator, site, variable, body);
    }
    return truth_of(closure_run(evaluator, closure, site->contains, member));
}

Value closure_image(Evaluator *evaluator, Value closure, Value argument)
{
    Kernel *kernel = evaluator->kernel;
    Site *site = closure.object->site;
    if (!site->image) {
        const Type *type = site->term->bound;
        const Term *first = term_fresh(kernel, "x", type->parts[0]);
        const Term *second = term_fresh(kernel, "y", type->parts[1]);
        const Term *pair = term_make(kernel, TERM_TUPLE, type, TERMS(first, second));
        const Term *related = term_open(kernel, site->term, TERMS(pair));
        const Term *images = term_bind(kernel, TERM_COMPREHENSION, TERMS(second), related);
        site->image = closure_routine(evaluator, site, first, images);
    }
    return closure_run(evaluator, closure, site->image, argument);
}
