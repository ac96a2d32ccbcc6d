/* Reading requirement tags from comments. docs/targets.md gives their form. */
#ifndef ZETAC_NOTATION_TAGS_H
#define ZETAC_NOTATION_TAGS_H

#include "machine/tag.h"
#include "notation/arena.h"

#include <glib.h>

/* The tag that a comment at `place` is, or NULL. `text` is the comment without its closer. */
const Tag *tag_read(Arena *arena, const char *text, size_t length, Place place);

/* Removes from `list` those from `first` on, and gives them. */
Tags tags_take(Arena *arena, GPtrArray *list, guint first);

Tags tags_join(Arena *arena, Tags first, Tags second);

#endif
