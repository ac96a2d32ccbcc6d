/* What each kind of paragraph adds to a specification and to its kernel's theory. */
#ifndef ZETAC_NOTATION_Z_DEFINER_DEFINE_H
#define ZETAC_NOTATION_Z_DEFINER_DEFINE_H

#include "notation/z/reading.h"

/* Each takes a new reading of `specification`. */
void define_paragraph(Specification *specification, Reading *reading, const Paragraph *paragraph,
                      ReadOptions options);
void define_toolkit_paragraph(Specification *specification, Reading *reading,
                              const Paragraph *paragraph, const char *prefix);

/* Brings the formals into scope, each as a variable for a set of its own type. */
void declare_formals(Reading *reading, Nodes formals);

/* Makes each formal stand for the whole of its type. */
void widen_formals(Reading *reading);

/* What the formals stand for. */
Terms formal_sets(Reading *reading);

/* A global of the reading's formals, in no table yet. */
Global *global_new(Reading *reading, const char *name, Place place, Inferred *type);

/* A new global of the user's. If the name is taken, it stays with its first owner. */
Global *declare_global(Specification *specification, Reading *reading, const char *name,
                       Place place, Inferred *type);

/* The new type, or NULL after an error. */
const Type *define_given(Specification *specification, Reading *reading, const char *name,
                         Place place);

/* Defines `symbol_name` as the abbreviation's checked body, and makes the global a call of it. */
void define_abbreviation(Reading *reading, Global *global, const char *symbol_name, Node *body);

/* A free type and its partners: free_types.c */
void define_free_types(Specification *specification, Reading *reading, const Paragraph *first);

/* A box of constants, and a checked predicate that stands by itself: axioms.c */
void define_axiomatic(Specification *specification, Reading *reading, const Paragraph *paragraph);
void add_constraint(Specification *specification, Reading *reading, Node *predicate);

/* conjectures.c. `whole_types` is as in ReadOptions. */
void define_conjecture(Specification *specification, Reading *reading, const Paragraph *paragraph,
                       bool whole_types);

#endif
