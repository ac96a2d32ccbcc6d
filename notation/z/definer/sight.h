/* Keeps a specification's table of globals to the names that the current section sees. */
#ifndef ZETAC_NOTATION_Z_DEFINER_SIGHT_H
#define ZETAC_NOTATION_Z_DEFINER_SIGHT_H

#include "notation/z/reading.h"

Sight *sight_new(void);
void sight_free(Sight *sight);

/* Reports a name that two of the section's ancestors declare. Outside sections the later one
 * hides the earlier. */
void sight_enter(Specification *specification, const Section *section, Diagnostics *diagnostics);

/* What the kernel is to call a new global: `name`, or SECTION.name if that belongs to a section
 * that is out of sight. */
const char *sight_symbol_name(const Reading *reading, const char *name);

#endif
