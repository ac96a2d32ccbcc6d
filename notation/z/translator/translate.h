/* Checked trees to kernel terms. A failure gives NULL, which every function here passes on, as the
 * kernel does. docs/z.md shows what each construct becomes. */
#ifndef ZETAC_NOTATION_Z_TRANSLATOR_TRANSLATE_H
#define ZETAC_NOTATION_Z_TRANSLATOR_TRANSLATE_H

#include "machine/terms.h"
#include "notation/z/reading.h"

const Term *translate_predicate(Reading *reading, Node *node);
const Term *translate_expression(Reading *reading, Node *node);

/* The expression as a term of type `wanted`, in which its integers may have to be embedded. */
const Term *translate_as(Reading *reading, Node *node, const Type *wanted);

/* The kernel's type, or NULL and an error at `place` if nothing determines it. */
const Type *translate_type(Reading *reading, Inferred *type, Place place);

/* The set of every value of `type`. In a generic paragraph a formal's type has only the members
 * of that formal. */
const Term *translate_carrier(Reading *reading, const Type *type);

/* The sets that the name of a generic global is instantiated with. */
Terms translate_actuals(Reading *reading, Node *name);

/* The kernel's operator, applied. */
const Term *translate_primitive(Kernel *kernel, const Primitive *primitive, Terms operands);

/* ¬, ∧, ∨, ⇒ or ⇔. */
const Term *connect_formulas(Kernel *kernel, NodeKind kind, Terms formulas);

/* Adds to a list in the arena, as ARENA_APPEND does. */
void append_term(Reading *reading, Terms *list, const Term *term);

/* Binders: binders.c */

/* A variable that captures nothing, and is live until it is bound. */
const Term *new_variable(Reading *reading, const char *name, const Type *type);

/* Binds the variables in `body`, and releases them. */
const Term *bind_variables(Reading *reading, TermKind kind, Terms variables, const Term *body);

/* Gives each local of the text a new variable. */
Terms open_text(Reading *reading, const SchemaText *text, Place place);

/* Whether `set` is plainly every value of its type: ℤ, a given set, and ℙ, × and ↔ of those. */
bool is_whole_type(const Term *set);

/* Adds the condition, if any, that `member` lies in `set`. */
void add_membership(Reading *reading, Terms *conditions, const Term *member, const Term *set);
const Term *translate_membership(Reading *reading, const Term *member, const Term *set);

/* Adds what a declaration, or a whole text, says of the values of its locals. */
void add_declared(Reading *reading, Terms *conditions, const Declaration *declaration);
Terms text_conditions(Reading *reading, const SchemaText *text);

/* Adds the predicate, or each of its conjuncts. */
void add_conjuncts(Reading *reading, Terms *conditions, Node *predicate);

/* ∀, ∃ or ∃₁ of `variables`, which it releases, with conditions and the conjuncts of a body. */
const Term *quantify(Reading *reading, NodeKind kind, Terms variables, Terms conditions,
                     Terms body);

/* { variables | conditions • member }, which releases the variables. */
const Term *comprehend(Reading *reading, Terms variables, Terms conditions, const Term *member);

/* A quantified predicate; and a comprehension, λ or μ. */
const Term *translate_quantifier(Reading *reading, Node *node);
const Term *translate_abstraction(Reading *reading, Node *node);

/* Gives the locals of a `let` their values. */
void open_let(Reading *reading, const SchemaText *text);

/* Schemas: schemas.c */

/* Values for at least the components of a schema, in strcmp order of their names. */
typedef struct {
    Names names;
    const Term *const *values;
} Valuation;

/* The binding type of a checked schema, or NULL. */
const Type *translate_signature(Reading *reading, const Node *schema);

/* The formula that says that the schema holds of the values. */
const Term *translate_holds(Reading *reading, Node *schema, Valuation valuation);

/* The schema as a set of bindings. */
const Term *translate_schema_set(Reading *reading, Node *schema);

#endif
