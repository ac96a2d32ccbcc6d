/* The keywords and symbols of B, in ASCII and in Unicode. */
#ifndef ZETAC_NOTATION_B_WORDS_H
#define ZETAC_NOTATION_B_WORDS_H

#include "notation/b/syntax.h"

typedef enum {
    BT_END_OF_TEXT,
    BT_INVALID, /* the token's text says why */
    BT_NAME,
    BT_BEFORE, /* x$0 */
    BT_LABEL,  /* a name where only a record's field can stand */
    BT_NUMBER,
    BT_STRING,

    /* The unseen brackets around the text of a definition, or of an argument of one. */
    BT_EXPANSION,
    BT_EXPANSION_END,

    /* The word's `node` tells these apart. */
    BT_INFIX,
    BT_CONSTANT,
    BT_CALL,
    BT_BINDER,
    BT_RECORD,

    BT_CLAUSE,
    BT_REFUSED_CLAUSE,
    BT_MACHINE,
    BT_REFINEMENT,
    BT_IMPLEMENTATION,

    /* Each of these opens a block that END closes. */
    BT_BEGIN,
    BT_PRE,
    BT_ASSERT,
    BT_CHOICE,
    BT_IF,
    BT_SELECT,
    BT_CASE,
    BT_EITHER,
    BT_ANY,
    BT_LET,
    BT_VAR,
    BT_WHILE,

    BT_END,
    BT_SKIP,
    BT_THEN,
    BT_ELSIF,
    BT_ELSE,
    BT_WHEN,
    BT_OR,
    BT_OF,
    BT_WHERE,
    BT_BE,
    BT_IN,
    BT_DO,
    BT_VARIANT,
    BT_NOT,

    BT_OPEN,
    BT_CLOSE,
    BT_OPEN_SQUARE,
    BT_CLOSE_SQUARE,
    BT_OPEN_BRACE,
    BT_CLOSE_BRACE,
    BT_COMMA,
    BT_SEMICOLON,
    BT_PARALLEL,
    BT_BAR,
    BT_DOT,
    BT_QUOTE,
    BT_TILDE,
    BT_BECOMES,
    BT_BECOMES_ELEMENT,
    BT_RETURNS,
    BT_DEFINES,

    BT_COUNT,
} BTokenKind;

typedef struct {
    const char *text;
    BTokenKind kind;
    BKind node; /* B_ERROR if it is no operator */
    BClause clause;
} BWord;

enum { B_LONGEST_SYMBOL = 6 }; /* in bytes */

/* The keyword or symbol that is spelt so, or NULL. */
const BWord *b_word(const char *text);

/* How a kind of token that has one spelling is spelt. */
const char *b_token_text(BTokenKind kind);

/* The keyword that `name` is probably a slip for, or NULL. */
const BWord *b_word_near(const char *name);

/* What to write for a word or symbol of another language, or NULL. */
const char *b_word_advice(const char *text);

/* Whether B reserves this word, so that it names nothing. */
bool b_is_reserved(const char *word);

/* If `name`, where nothing declares it, belongs to a part of B that is not supported: that part, as
 * a plural such as "trees". Otherwise NULL. */
const char *b_unsupported(const char *name);

#endif
