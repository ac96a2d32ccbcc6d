/* A specification for the page. */
#ifndef ZETAC_CLI_REPORT_TEXT_H
#define ZETAC_CLI_REPORT_TEXT_H

#include "cli/project/project.h"

/* Each paragraph has its "file", "line" and "text", and the "names" that it declares. */
json_t *text_paragraphs(Project *project, size_t file_count);

/* What a goal says, with the user's names for its variables. */
json_t *text_statement(const Project *project, const Conjecture *goal);

/* Takes a formula's text, and cuts it short if nobody could read it. */
json_t *text_abridged(char *text);

#endif
