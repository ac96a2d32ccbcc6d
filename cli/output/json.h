/* The pieces that every command's JSON is made of. */
#ifndef ZETAC_CLI_OUTPUT_JSON_H
#define ZETAC_CLI_OUTPUT_JSON_H

#include "kernel/theory.h"

#include <glib.h>
#include <jansson.h>

/* A string, even of a path that is not UTF-8. NULL gives null. */
json_t *json_of_text(const char *text);
json_t *json_of_names(Names names);
json_t *json_of_axioms(Axioms axioms);                  /* their names */
json_t *json_of_term(Kernel *kernel, const Term *term); /* in Unicode */

/* An object or array as it passes between processes, and back. The second gives NULL for damage. */
GBytes *json_to_bytes(const json_t *value);
json_t *json_from_bytes(GBytes *bytes);

/* The string that is a member of `object`, or NULL. */
const char *json_text(const json_t *object, const char *key);

/* Whether that member is the string `text`. */
bool json_says(const json_t *object, const char *key, const char *text);

/* Whether that member is true; the count that it is; how many items it has. They give false or 0 if
 * it is missing. */
bool json_flag(const json_t *object, const char *key);
size_t json_count(const json_t *object, const char *key);
size_t json_length(const json_t *object, const char *key);

/* Whether two objects both have each of those members, with equal values. */
bool json_agree(const json_t *left, const json_t *right, Names keys);

/* Makes `text` a member of `object`, and frees it. */
void json_take_text(json_t *object, const char *key, char *text);

/* Whether an array has an item equal to `value`, or a string equal to `text`. */
bool json_has(const json_t *array, const json_t *value);
bool json_has_text(const json_t *array, const char *text);

/* Appends each item of `more`, which may be NULL, that `array` lacks. */
void json_unite(json_t *array, const json_t *more);

/* An object as text that ends with a newline, for g_free. Takes `object`. */
char *json_document(json_t *object);

/* Prints an object with this one member on standard output. Takes `value`. */
void json_print(const char *key, json_t *value);

/* Prints an object of any members, and takes it. */
void json_print_object(json_t *object);

/* Starts the object with an array of that name. The caller prints the rest, as it comes. */
void json_print_opening(const char *key);

/* Whether this run has printed its one object. */
bool json_is_printed(void);

#endif
