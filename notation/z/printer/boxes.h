/* The frames of boxes, in either markup. */
#ifndef ZETAC_NOTATION_Z_PRINTER_BOXES_H
#define ZETAC_NOTATION_Z_PRINTER_BOXES_H

#include "notation/z/document/document.h"
#include "notation/z/printer/printer.h"

/* What comes before any name and formals. A name then stands between put_title_open and _close. */
void put_box_open(Printer *printer, BoxKind kind, bool generic);
void put_title_open(Printer *printer);
void put_title_close(Printer *printer);

/* Each of these three ends the line before it. The last also ends its own. */
void put_line_break(Printer *printer, int indent);
void put_where(Printer *printer);
void put_box_close(Printer *printer, BoxKind kind);

#endif
