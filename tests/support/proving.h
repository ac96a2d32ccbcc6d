/* What the tests of an analysis start from: a prover, and the machine or operation of a text. */
#ifndef ZETAC_TESTS_SUPPORT_PROVING_H
#define ZETAC_TESTS_SUPPORT_PROVING_H

#include "machine/machine.h"
#include "tactics/prover.h"
#include "tests/support/z.h"

/* It has the library of laws, and `finders` as test_finders takes them, or none for NULL. */
Prover test_prover(Z *z, const char *finders, Budget *budget);
void test_prover_close(Prover *prover);

/* The machine that the text runs as. */
const Machine *test_machine(Z *z);

/* The schema of that name as an operation, even if it has no state. */
const Operation *test_operation(Z *z, const char *name);

/* Lets later terms name these variables. */
void test_declare(Z *z, Terms variables);

#endif
