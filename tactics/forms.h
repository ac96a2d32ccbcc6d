/* The forms of terms that several tactics look for, take apart or build. */
#ifndef ZETAC_TACTICS_FORMS_H
#define ZETAC_TACTICS_FORMS_H

#include "kernel/sequent.h"
#include "machine/terms.h"

/* Recognising. */

/* Whether it is the specification's, and not the toolkit's. */
bool is_user_symbol(const Symbol *symbol);

/* Whether `term` calls a definition: any; one of the specification's; or such a predicate. */
bool is_definition(const Term *term);
bool is_user_definition(const Term *term);
bool is_schema_call(const Term *formula);

bool is_set_equation(const Term *formula);

/* Whether the formula is membership of a whole type. */
bool is_typing(const Term *formula);

/* Whether it says that its first operand is finite, as S ∈ 𝔽 X and f ∈ X ⇻ Y do. */
bool claims_finiteness(const Term *claim);

/* Whether the variable is the set that a generic parameter stands for. */
bool is_generic_parameter(const Term *variable);

/* Whether `variable` is one, and does not occur in `value`. */
bool is_defined_by(const Term *variable, const Term *value);

/* Whether no constructor has a domain. */
bool is_enumeration(const FreeType *type);

/* Whether it is ∀ as a consequent or ∃ as an antecedent, which is proved at an arbitrary value; and
 * whether it is one of the other two, which one value establishes. */
bool literal_is_arbitrary(Literal literal);
bool literal_wants_witness(Literal literal);

/* Taking apart. */

/* It passes NULL on. */
const Term *first_conjunct(const Term *formula);

/* The t of t.a.b, or else `term` itself. */
const Term *selected_from(const Term *term);

/* The distinct subterms, each before its operands. Those under a binder have loose indices. */
GPtrArray *subterms_of(Terms terms);

/* The numbered elements of given sets that occur in `term`, in order of first occurrence. */
Terms term_elements(Kernel *kernel, const Term *term);

/* Those of `variables` that occur in `term`. */
Terms variables_occurring(Kernel *kernel, Terms variables, const Term *term);

/* For sorting an array of terms by their sizes as trees. */
int terms_smallest_first(const void *left, const void *right);
int terms_largest_first(const void *left, const void *right);

/* How many binders of that kind `formula` begins with. */
size_t count_binders(const Term *formula, TermKind kind);

/* A new variable for each of the like binders that `binder` begins with. */
Terms fresh_variables(Kernel *kernel, const Term *binder);

/* The same, under their own names unless those are free in `binder`. Where they are a schema's own
 * components, unfolding it makes no new term. */
Terms natural_variables(Kernel *kernel, const Term *binder);

/* Building. */

/* That `value` is a candidate for `term`, which is an application or a μ. */
const Term *candidacy(Kernel *kernel, const Term *term, const Term *value);

/* A call of the symbol of that name, such as "Z.∪". */
const Term *toolkit_call(Kernel *kernel, const char *name, Terms operands);

#endif
