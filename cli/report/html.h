/* The page: the files of templates/report/ and the dossier's data, in one document. */
#ifndef ZETAC_CLI_REPORT_HTML_H
#define ZETAC_CLI_REPORT_HTML_H

#include "cli/report/dossier.h"

/* Gives false after an error, which it has printed. */
bool html_write(Dossier *dossier, json_t *summary, const char *path);

#endif
