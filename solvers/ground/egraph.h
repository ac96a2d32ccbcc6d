/* Congruence closure that can be undone and can explain itself. Tuples are injective, and different
 * numerals or constructors clash. Predicates are functions like any other, except equations, which
 * are only watched. */
#ifndef ZETAC_SOLVERS_GROUND_EGRAPH_H
#define ZETAC_SOLVERS_GROUND_EGRAPH_H

#include "kernel/rules.h"
#include "solvers/ground/workspace.h"

typedef struct Egraph Egraph;
typedef struct Node Node;
typedef struct Operand Operand;

typedef enum { LINK_GIVEN, LINK_CONGRUENT, LINK_INJECTIVE } LinkKind;

/* Why two nodes were merged. The links of a class form a tree. */
typedef struct {
    LinkKind kind;
    Node *ends[2];
    Node *causes[2]; /* given: the equation; injective: the tuples that `ends` are parts of */
    uint32_t time;   /* greater than that of each link that it depends on */
} Link;

struct Operand {
    Node *node;
    Node *parent;
    Operand *next_use; /* of the same node */
};

struct Node {
    const Term *term;
    uint32_t index; /* dense, and greater than that of each operand */
    Node *root;     /* stands for the class */
    Node *next;     /* the members of a class form a ring */
    Operand *uses;

    uint32_t size;     /* root: of the class */
    Node *constructor; /* root: a tuple, numeral or constructor in the class, or NULL */

    Node *above; /* in the tree of links */
    Link link;   /* to `above` */
    uint64_t path_stamp;
    uint64_t link_stamp;

    size_t count; /* a binder or a conditional has no operands here */
    Operand operands[];
};

typedef struct {
    Node *const *items;
    size_t count;
} Nodes;

typedef struct {
    const Link *items;
    size_t count;
} Links;

Egraph *egraph_new(Workspace *workspace);
void egraph_free(Egraph *egraph);

/* The node of `term`, which is made if need be, with those of its operands. Merges that were made
 * before a node must not be undone. */
Node *egraph_add(Egraph *egraph, const Term *term);

/* NULL if there is none. */
Node *egraph_find(const Egraph *egraph, const Term *term);

/* All nodes, by index, until the next is added. */
Nodes egraph_nodes(const Egraph *egraph);

/* Whether both terms apply the same function, given operands of the same types. */
bool egraph_same_function(const Term *left, const Term *right);
uint32_t egraph_function_hash(const Term *term);

/* A node that applies the function of `like` to the classes of `operands`, or NULL. */
Node *egraph_lookup(const Egraph *egraph, const Term *like, Node *const *operands);

/* The same node for all those that are congruent to `node`, which is no equation. */
const Node *egraph_twin(const Egraph *egraph, const Node *node);

/* Merges the sides of an equation, and whatever follows. */
void egraph_assume(Egraph *egraph, Node *equation);

/* The next formula to attend to, or NULL: an equation whose sides have become equal, or another
 * predicate whose class has grown. */
Node *egraph_take_notice(Egraph *egraph);

/* Whether two numerals or constructors have been merged, and which. */
bool egraph_take_clash(Egraph *egraph, Node *clashing[2]);

size_t egraph_mark(const Egraph *egraph);
void egraph_undo(Egraph *egraph, size_t mark);

/* The links that make two nodes of one class equal, each once, until the next call. */
Links egraph_explain(Egraph *egraph, Node *left, Node *right);

/* Where the paths up the tree of links from two nodes of one class meet. */
Node *egraph_meeting_point(Egraph *egraph, Node *left, Node *right);

#endif
