/* The relevant terms of a picture, listed in the ways that matching looks for them. Of congruent
 * applications only the oldest is listed. */
#ifndef ZETAC_SOLVERS_GROUND_INSTANCES_CATALOGUE_H
#define ZETAC_SOLVERS_GROUND_INSTANCES_CATALOGUE_H

#include "solvers/ground/picture.h"

typedef struct Catalogue Catalogue;

typedef struct Listing Listing;

/* A list of nodes, oldest first. NULL is the empty one. */
struct Listing {
    Node *node;
    const Listing *next;
    size_t length;
};

Catalogue *catalogue_new(const Picture *picture);
void catalogue_free(Catalogue *catalogue);

/* The applications of the function of `like`. */
const Listing *catalogue_applications(const Catalogue *catalogue, const Term *like);

/* The applications in the class of `node`, and those with an operand in it. */
const Listing *catalogue_members(const Catalogue *catalogue, const Node *node);
const Listing *catalogue_parents(const Catalogue *catalogue, const Node *node);

/* The representative of each class of that type. */
const Listing *catalogue_classes(const Catalogue *catalogue, const Type *type);

#endif
