/* The theorems that a script takes from other runs, with `lemma NAME from "FOLDER"`.
 *
 * Nothing in such a folder is believed. Each transcript is replayed, and becomes a lemma of the
 * project's store only if its definitions and axioms are the specification's. */
#ifndef ZETAC_CLI_BATCH_LOANS_H
#define ZETAC_CLI_BATCH_LOANS_H

#include "cli/project/project.h"
#include "tactics/library.h"

typedef struct {
    const Lemma *lemma;
    const char *transcript;
    Names cites;   /* laws, and other loans */
    bool is_given; /* the script names it; if not, it is only cited by one that it names */
    bool is_rule;
} Loan;

/* Gives the Loans, which live in the project's store, in the order of the script. Reports what
 * cannot be taken to the project's diagnostics. */
GPtrArray *loans_take(Project *project, Library *library, bool kernel_only);

/* NULL if there is none. */
const Loan *loans_find(const GPtrArray *loans, const char *name);

#endif
