/* What the files that assemble B's components into a machine share.
 *
 * Each step of a refinement is a level. A level has an instance of its own component, and one of
 * each machine that this includes or sees, directly or not. Sets and constants belong to a
 * component, and all its instances share them; variables and operations belong to an instance. */
#ifndef ZETAC_NOTATION_B_ASSEMBLY_ASSEMBLY_H
#define ZETAC_NOTATION_B_ASSEMBLY_ASSEMBLY_H

#include "machine/terms.h"
#include "notation/b/components.h"
#include "notation/b/formulas/formulas.h"
#include "notation/b/parser/loader.h"

enum {
    B_MAX_INSTANCES = 1000,
    B_MAX_ACTIONS = 1000000, /* in all, once calls are replaced by the operations' bodies */
    B_MAX_ACTION_DEPTH = 1000,
};

typedef struct Instance Instance;
typedef struct Level Level;

typedef enum {
    ENTITY_SET,
    ENTITY_ELEMENT,
    ENTITY_CONSTANT,
    ENTITY_PARAMETER,
    ENTITY_VARIABLE,
    ENTITY_INPUT,
    ENTITY_OUTPUT,
    ENTITY_LOCAL,  /* of VAR */
    ENTITY_CHOSEN, /* of ANY or LET */
} EntityKind;

/* How an instance comes to know a name. */
typedef enum { ACCESS_OWN, ACCESS_INCLUDED, ACCESS_SEEN, ACCESS_ABSTRACT } Access;

/* What a name is, as one instance knows it. It is the `owner` of the name's BName. */
typedef struct {
    EntityKind kind;
    Access access;
    const char *name;
    Place place;
    const Instance *home; /* that declares it */
    bool concrete;        /* a variable that refinements keep */
    Inferred *type;
    const Term *term; /* NULL until its type is settled, and after an error */
} Entity;

/* An operation or an initialisation. Its terms and body are NULL after an error. */
typedef struct {
    Place place;
    Entity **parameters; /* the inputs, and then the outputs */
    size_t input_count;
    size_t output_count;
    const Term *precondition;
    const Action *body;
    Terms locals; /* all that the body binds */
    Origin origin;
} Routine;

typedef struct {
    BClause clause;
    const BNode *node;
    const char *prefix; /* such as "a.", or "" */
    Instance *target;
} Link;

/* A routine, under the name that one instance has for it. */
typedef struct {
    const char *name;
    const Routine *routine;
    const Link *link;           /* that it comes through, or NULL for the instance's own */
    const Operation *operation; /* that it has become, if the instance is a root */
} Offer;

/* An operation of LOCAL_OPERATIONS. */
typedef struct {
    const char *name;
    const Routine *specification;
    const Routine *implementation;
} LocalOperation;

struct Instance {
    const BComponent *component;
    Level *level;
    const char *prefix; /* of its variables' names in the level */
    Instance *includer; /* or NULL */
    const BNode *node;  /* with which that includes it */
    Link *links;
    size_t link_count;

    bool has_parameters, has_constants, has_state, has_operations; /* what has been read */
    GPtrArray *entities;                                           /* in order */
    GHashTable *named;                                             /* the same, by name */
    GArray *invariant;                                             /* of Provision */
    GArray *assertions;                                            /* likewise */
    const Routine *initialisation;
    GPtrArray *offers;    /* its own and promoted operations, in order */
    GHashTable *offered;  /* the same, by name */
    GHashTable *callable; /* the Offers that its operations can call, by name */
    LocalOperation *locals;
    size_t local_count;
};

struct Level {
    Instance *root;
    Level *abstraction;    /* or NULL */
    GPtrArray *instances;  /* the root first */
    GHashTable *by_name;   /* the same, by prefix and name */
    GHashTable *variables; /* each variable's full name to its Entity */
    GArray *demands;       /* of Provision */
    Machine *machine;

    /* Two operations of one included machine run in parallel somewhere, so that its own obligations
     * do not show that it keeps its invariant. */
    bool overlaps;
};

typedef struct {
    Kernel *kernel;
    Arena *arena;
    BReading *reading;
    BDevelopment *development;
    BFiles files;
    ReadOptions options;

    GPtrArray *levels;       /* the most abstract first */
    size_t instance_count;   /* of them all */
    GHashTable *firsts;      /* each component to the Instance that read its sets and constants */
    GHashTable *globals;     /* each name in the theory to its Entity */
    GHashTable *state_names; /* the full names of all variables of all levels */
    GPtrArray *constants;    /* of Term, so far */

    /* Of the routine that is being read. */
    GHashTable *taken;   /* each variable's name, to how often it has been wanted */
    GPtrArray *locals;   /* of Term */
    GHashTable *notes;   /* what checking found out about a BNode, for translating it */
    GPtrArray *guarded;  /* of BName: the variables of abstractions */
    GPtrArray *recalled; /* of BName: each x$0 in a loop's invariant, which its `owner` is x for */
    bool specifying;     /* it is in LOCAL_OPERATIONS, and so may set imported variables */
    size_t action_count;
} Assembly;

/* instances.c: which instances there are. */

/* Adds the levels of `component`. Gives false if there are too many instances to go on. */
bool levels_build(Assembly *assembly, const BComponent *component);
void level_free(Level *level);

bool link_includes(const Link *link);

/* The root of the level above, if `instance` is the root of its own; or NULL. */
Instance *instance_abstraction(const Instance *instance);

/* Whether `inner` is `outer`, or included in it directly or not. */
bool instance_within(const Instance *inner, const Instance *outer);

/* entities.c: what an instance's names mean. */

Entity *entity_new(Assembly *assembly, EntityKind kind, const Instance *home, const BNode *name);

/* Whether a machine's parameter has no small letter in its name. */
bool parameter_is_set(const char *parameter);

/* Such as "a constant". */
const char *entity_kind_text(EntityKind kind);

/* Reports at `place` that `name` is that of `earlier` too. */
void entity_report_clash(Assembly *assembly, Place place, const char *name, const Entity *earlier);

/* Makes it known to the instance. Gives false, with an error, if the name means something else. */
bool entity_add(Assembly *assembly, Instance *instance, Entity *entity, Place place);

/* Brings it into scope. */
BName *entity_declare(Assembly *assembly, Entity *entity);

/* Brings all the instance's entities into scope, and gives the mark to leave by. */
size_t instance_enter(Assembly *assembly, const Instance *instance);

/* Lets the text in that scope mention the variables of abstractions, or forbids it again. */
void abstract_variables_allow(Assembly *assembly, bool allowed);

/* clauses.c: predicates as lists of conjuncts. */

/* Checks a clause that is a predicate or a list of them, if the instance has it. */
void clause_check(Assembly *assembly, const Instance *instance, BClause clause);

/* Translates the same, and appends a Provision for each conjunct. Gives the passage that it has
 * added, or NULL if there is nothing to add. */
Passage *clause_translate(Assembly *assembly, const Instance *instance, BClause clause,
                          PassageKind kind, GArray *provisions);

/* Keeps a copy of `passage`, which is in the text of `instance`. */
Passage *passage_keep(Assembly *assembly, const Instance *instance, Passage passage);

/* Gives all origins that have been pushed as the parts of one, and forgets them. */
Origin origins_take(Assembly *assembly, Place place);

/* constants.c: parameters, sets, constants and what is said of them. */

void instance_read_constants(Assembly *assembly, Instance *instance);

/* Binds an included instance's parameters, and adds what its CONSTRAINTS demand of them. */
void instance_read_arguments(Assembly *assembly, Instance *instance);

/* state.c: variables, the invariant and assertions. */

void instance_read_state(Assembly *assembly, Instance *instance);

/* actions/offers.c: which operations there are. */

void instance_read_operations(Assembly *assembly, Instance *instance);

/* Reports that no machine that is `relation`, such as "included", offers `name`. */
void offers_report_missing(Assembly *assembly, const Instance *instance, const char *name,
                           Place place, const char *relation);

/* actions/routines.c: one operation or initialisation. The instance's entities must be in scope. */

/* `abstract` is what it refines, or NULL. */
const Routine *routine_read(Assembly *assembly, const Instance *instance, const BNode *node,
                            const Routine *abstract);
const Routine *routine_read_initialisation(Assembly *assembly, const Instance *instance);

/* Starts a routine, whose new variables will differ from the state's and from those of `abstract`,
 * which may be NULL. */
void routine_begin(Assembly *assembly, const Routine *abstract);

/* Keeps it, with the locals and the origins since it was begun. */
const Routine *routine_end(Assembly *assembly, Routine routine);

/* A variable for the body to bind, called `name` or, if that is taken, name_1, name_2 and so on. */
const Term *routine_local(Assembly *assembly, const char *name, const Type *type);

Terms routine_inputs(Assembly *assembly, const Routine *routine);
Terms routine_outputs(Assembly *assembly, const Routine *routine);

/* flatten.c: a level that has been read with no error, as its machine. */

void level_flatten(Assembly *assembly, Level *level);

/* sizes.c: what the text says of bounds. */

/* Declares B's basic sets, with MININT and MAXINT. */
void integers_declare(Assembly *assembly);

/* Notes the sizes that the axioms and scope_S give. */
void sizes_read(Assembly *assembly);

#endif
