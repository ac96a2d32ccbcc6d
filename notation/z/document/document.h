/* One file, in LaTeX or Unicode, as a series of boxes. Prose is skipped as bytes, and the
 * directives in it extend the vocabulary. */
#ifndef ZETAC_NOTATION_Z_DOCUMENT_DOCUMENT_H
#define ZETAC_NOTATION_Z_DOCUMENT_DOCUMENT_H

#include "notation/specification.h"
#include "notation/z/lexer/lexer.h"

typedef enum { BOX_PLAIN, BOX_SCHEMA, BOX_AXIOMATIC, BOX_GENERIC, BOX_THEOREM } BoxKind;

typedef struct {
    BoxKind kind;
    Place place;
    const char *title; /* a theorem's name, or NULL */
    Usage usage;
    bool in_section;     /* so it is ISO Z */
    bool after_gap;      /* an input before it is missing, and may have declared anything */
    const Token *tokens; /* valid until the next box is read */
} Box;

/* The name of a file or a section, where the text mentions it. */
typedef struct {
    const char *name;
    Place place;
} Mention;

typedef enum {
    PART_END,
    PART_BOX,
    PART_INPUT,      /* \input or \include */
    PART_HEADER,     /* of a section */
    PART_NO_SECTION, /* what follows is under no header */
    PART_FAULT,      /* reported; what follows cannot be understood without it */
} PartKind;

/* What a document holds besides prose. Its texts are in the lexer's arena. */
typedef struct {
    PartKind kind;
    Box box;
    Mention mention; /* the file to read, or the section that starts */
    Mention *parents;
    size_t parent_count;
} Part;

typedef struct {
    const Source *source;
    Lexer lexer;
    Vocabulary *vocabulary;
    Diagnostics *diagnostics;
    bool draws_boxes;     /* it has no Z environment, so its box characters are Z's */
    bool in_proof;        /* between the ├ and the └ of Z/EVES */
    bool unchecked;       /* the next Z environment or input is to be skipped */
    unsigned hidden_line; /* the latest that starts with "%% ", which LaTeX does not read */
} Document;

Document document_open(const Source *source, Vocabulary *vocabulary, Arena *arena,
                       Diagnostics *diagnostics);
void document_close(Document *document);

Part document_next(Document *document);

#endif
