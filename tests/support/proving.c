#include "tests/support/proving.h"

#include "analyses/runnable.h"
#include "tactics/library.h"
#include "tests/support/finding.h"
#include "tests/support/test.h"

Prover test_prover(Z *z, const char *finders, Budget *budget)
{
    g_autofree char *error = NULL;
    Library *library = library_open(BUILD_FOLDER "/lib/zetac/laws.index", &error);
    REQUIRE(library);
    return (Prover){
        .kernel = z->kernel,
        .specification = z->specification,
        .library = library,
        .finders = finders ? test_finders(finders) : NULL,
        .budget = budget,
    };
}

void test_prover_close(Prover *prover)
{
    g_clear_pointer(&prover->finders, finders_free);
    g_clear_pointer(&prover->library, library_free);
}

static Machines machines_of(Z *z)
{
    return machines_recognise(z->kernel, z->specification, (Roles){0}, z->diagnostics);
}

const Machine *test_machine(Z *z)
{
    const Machine *machine =
        runnable_machine(z->kernel, z->specification, machines_of(z), (Names){0}, z->diagnostics);
    REQUIRE(machine);
    return machine;
}

const Operation *test_operation(Z *z, const char *name)
{
    const Operation *operation = machines_find(machines_of(z), name);
    const Schema *schema = specification_find_schema(z->specification, name);
    REQUIRE(schema);
    return operation ? operation : schema_as_operation(z->kernel, schema);
}

void test_declare(Z *z, Terms variables)
{
    for (size_t i = 0; i < variables.count; i++) {
        g_ptr_array_add(z->names, (void *)variables.items[i]->name);
        g_ptr_array_add(z->variables, (void *)variables.items[i]);
    }
}
