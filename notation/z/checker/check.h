/* The type checker. It decides what each name refers to, whether each node is a predicate, a value
 * or a schema, and every type, and records all that in the tree for the translator. */
#ifndef ZETAC_NOTATION_Z_CHECKER_CHECK_H
#define ZETAC_NOTATION_Z_CHECKER_CHECK_H

#include "notation/z/reading.h"

void check_predicate(Reading *reading, Node *node);

/* The node's type. A node is checked only once, however often this is called. */
Inferred *check_expression(Reading *reading, Node *node);

/* The type of the members of what must be a set. */
Inferred *check_set(Reading *reading, Node *node);

/* Reports an error unless `node`, which `role` describes, can stand where `wanted` is. */
void check_against(Reading *reading, Node *node, Inferred *wanted, const char *role);

Inferred *check_selection(Reading *reading, Node *node);

/* Types that are inferred only later: later.c */

/* Whether too little is known yet of a checked node's type to tell if it is a schema. */
bool is_undetermined(Reading *reading, const Node *node);

/* Puts off a selection, NODE_HOLDS or a schema operator, and gives it a type for the meantime. */
Inferred *postpone(Reading *reading, Node *node);

/* Checks what was put off. It ends the checking of every paragraph and fragment. */
void check_postponed(Reading *reading);

/* Names: names.c */

/* May turn the node into a decoration, a Δ or a Ξ. */
Inferred *check_name(Reading *reading, Node *node);

/* Reports that nothing declares the name. */
Inferred *report_undeclared(Reading *reading, const Node *name);

/* Reports that nothing determines the type of what must be `wanted`. */
Inferred *report_undetermined(Reading *reading, const Node *node, const char *wanted);

/* A checked reference to a schema's component, which must be in scope. */
Node *check_component(Reading *reading, const char *name, Place place);

/* Whether a checked node names a schema, perhaps decorated or renamed. */
bool is_schema_reference(const Node *node);

/* Whether a checked expression is such a reference, or an operator of the schema calculus. */
bool is_schema_expression(const Node *node);

/* Whether an unchecked node is a name that is in scope as a formula. */
bool names_formula(const Reading *reading, const Node *node);

/* The S of ΔS or ΞS, or NULL. */
const char *after_convention(const char *name);

/* Schemas: schemas.c */

/* The binding type of what must be a schema; NULL after an error. */
Inferred *check_schema(Reading *reading, Node *node);

/* The type of a node that is an operator of the schema calculus. */
Inferred *check_schema_operation(Reading *reading, Node *node);

/* The same, once its scope and operands are checked. */
Inferred *combine_schemas(Reading *reading, Node *node);

/* Turns a schema that stands as a predicate into NODE_HOLDS. */
void check_holds(Reading *reading, Node *node);

/* Gives NODE_HOLDS the values of its schema's components. */
void supply_components(Reading *reading, Node *node);

/* Turns θ into NODE_BINDING. */
Inferred *check_theta(Reading *reading, Node *node);
Inferred *check_binding(Reading *reading, Node *node);

/* Checks the text, and leaves its locals in scope until reading_leave. */
void check_text(Reading *reading, SchemaText *text);

/* The characteristic tuple of a text that is in scope, as a new checked node. */
Node *characteristic_tuple(Reading *reading, const SchemaText *text, Place place);

/* Where `name` is among `count` fields in strcmp order, or `count` if it is absent. */
size_t field_index(const char *const *fields, size_t count, const char *name);

/* For ⨟ or ⨠: the name of the left schema's component that the right one's `name` would be
 * identified with, or NULL. */
const char *matching_component(Arena *arena, NodeKind kind, const char *name);

#endif
