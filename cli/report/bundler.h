/* The steps of the replayed proofs, for the page. They are most of its bytes and few are ever
 * opened, so they go in compressed bundles that the page unpacks on demand. */
#ifndef ZETAC_CLI_REPORT_BUNDLER_H
#define ZETAC_CLI_REPORT_BUNDLER_H

#include "kernel/audit.h"

#include <glib.h>
#include <jansson.h>

typedef struct Bundler Bundler;

/* `count` proofs will share the room that a page has for them. */
Bundler *bundler_new(size_t count);
void bundler_free(Bundler *bundler);

/* Gives the number of its bundle and its place there, as an array. */
json_t *bundler_add(Bundler *bundler, Audit audit);

/* The bundles: each is the Base64 of a JSON array in zlib's format. They are borrowed. */
const GPtrArray *bundler_bundles(Bundler *bundler);

#endif
