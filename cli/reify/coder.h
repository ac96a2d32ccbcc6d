/* The model's values as code, and code that turns the implementation's values back into the
 * model's text. What the mapping lacks is reported once, and the work goes on, so that one run
 * names it all. Every string that is given is for g_free. */
#ifndef ZETAC_CLI_REIFY_CODER_H
#define ZETAC_CLI_REIFY_CODER_H

#include "cli/reify/dictionary.h"
#include "kernel/verdict.h"

enum { CODER_MAX_MEMBERS = 10000 };

typedef struct {
    const Dictionary *dictionary;
    Fixings fixings;
    GHashTable *reported;    /* the messages so far */
    GHashTable *identifiers; /* of the generated functions */
    json_t *printers;        /* as templates have them, each after those that it calls */
    GHashTable *printed;     /* their names, by their code */
} Coder;

Coder coder_open(const Dictionary *dictionary, Fixings fixings);
void coder_close(Coder *coder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Coder, coder_close)

/* Reports a fault of the mapping as a whole. */
void coder_report(Coder *coder, Severity severity, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* An identifier that is not yet among `taken`, a set that owns its strings, and is put there. */
char *identifier_new(GHashTable *taken, const char *prefix, const char *name);

/* Something is given even after a report. */
char *coder_value(Coder *coder, Slot slot, const Term *value);
char *coder_declaration(Coder *coder, Slot slot, const char *variable);
char *coder_equality(Coder *coder, Slot slot, const char *actual, const char *expected);

/* The code for an element that takes no argument; or NULL, and no report. */
char *coder_element(Coder *coder, Slot slot, const Term *element);

/* The name of a function from the slot's values to the model's text. NULL if the mapping does not
 * say how, which is a fault only for an open output. */
char *coder_printer(Coder *coder, Slot slot, bool is_open);

#endif
