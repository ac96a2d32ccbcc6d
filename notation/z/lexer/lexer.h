/* Z text, in LaTeX or Unicode, as tokens that no longer show which it was. */
#ifndef ZETAC_NOTATION_Z_LEXER_LEXER_H
#define ZETAC_NOTATION_Z_LEXER_LEXER_H

#include "notation/arena.h"
#include "notation/diagnostics.h"
#include "notation/z/vocabulary.h"

typedef struct {
    TokenKind kind;
    bool command;      /* it was spelt as a LaTeX command */
    bool stacked;      /* it is in an array that no bracket opens */
    bool after_braces; /* `{}` stands before it, where an operand is missing */
    int partner;       /* how many tokens on the matching bracket is, or 0 if there is none */
    Place place;
    const char *source; /* where it stands in the text */
    size_t offset;      /* how many bytes of the text are before it */
    const char *text;   /* canonical; a name's includes its strokes */
    const Word *word;   /* NULL for a name or a number */
} Token;

typedef enum {
    LEXING_LATEX,   /* braces only group, and a plain word is never a keyword */
    LEXING_MIXED,   /* braces are a set's; both markups' words are known; ?name is a name */
    LEXING_UNICODE, /* the same without ?name, and the end of a line is a line break */
} Lexing;

typedef struct {
    const Vocabulary *vocabulary;
    Vocabulary *extensible; /* the same, if operator templates may add to it; else NULL */
    Arena *arena;           /* for the texts of tokens */
    Lexing lexing;
    const char *start;
    const char *at;
    const char *end; /* a NUL stands here */
    Place place;     /* of `at` */

    struct Anchors *anchors; /* that are told of comments, or NULL */

    bool awaits_where; /* in Unicode, a | is still to divide the box */

    /* The braces that stand for [ and ] in the heading of a generic box of oz.sty, or NULL. */
    const char *formals_opener;
    const char *formals_closer;

    const char *superscript; /* the n of R^n while it is being read, or NULL */
    GString *spelling;
    GArray *braces; /* of bool: for each open LaTeX group, whether it is a superscript */
    Token *tokens;  /* what lexer_read read last */
    size_t count;
    size_t capacity;
    size_t template; /* how many of them reach to the keyword of an unfinished template, or 0 */
} Lexer;

Lexer lexer_open(const Vocabulary *vocabulary, Arena *arena, Lexing lexing, const char *text,
                 size_t length, Place place);
void lexer_close(Lexer *lexer);

void lexer_advance(Lexer *lexer, size_t bytes);

/* Advances past `text` if it comes next. */
bool lexer_accept(Lexer *lexer, const char *text);

/* Advances to the end of the line. */
void lexer_skip_line(Lexer *lexer);

/* If a group in braces comes next, advances past it and gives what it holds. Otherwise NULL. */
const char *lexer_group(Lexer *lexer);

/* Advances past a group in braces, which may hold others, if one comes next. */
bool lexer_skip_group(Lexer *lexer);

/* A title or a name as LaTeX would show it: valid UTF-8, with _ for \_ and no spaces around. */
const char *lexer_plain_text(Arena *arena, const char *written);

/* The next token as it stands. TOKEN_END comes at the end of the text, and before \begin, \end
 * or a character that opens or closes a box. */
Token lexer_next(Lexer *lexer);

/* The same, written straight into `token`. */
void lexer_scan(Lexer *lexer, Token *token);

/* The tokens up to and including TOKEN_END, valid until the next call. Trailing punctuation and
 * the line breaks that separate nothing are gone, and the remaining ones are TOKEN_NEWLINE. */
const Token *lexer_read(Lexer *lexer);

/* Whether an expression or a predicate can start, or end, with this token. */
bool token_starts_operand(const Token *token);
bool token_ends_operand(const Token *token);

#endif
