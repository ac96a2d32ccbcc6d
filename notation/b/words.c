#include "notation/b/words.h"

#include "notation/suggest.h"

#include <string.h>

static const char *const spellings[BT_COUNT] = {
    [BT_MACHINE] = "MACHINE",
    [BT_REFINEMENT] = "REFINEMENT",
    [BT_IMPLEMENTATION] = "IMPLEMENTATION",
    [BT_BEGIN] = "BEGIN",
    [BT_PRE] = "PRE",
    [BT_ASSERT] = "ASSERT",
    [BT_CHOICE] = "CHOICE",
    [BT_IF] = "IF",
    [BT_SELECT] = "SELECT",
    [BT_CASE] = "CASE",
    [BT_EITHER] = "EITHER",
    [BT_ANY] = "ANY",
    [BT_LET] = "LET",
    [BT_VAR] = "VAR",
    [BT_WHILE] = "WHILE",
    [BT_END] = "END",
    [BT_SKIP] = "skip",
    [BT_THEN] = "THEN",
    [BT_ELSIF] = "ELSIF",
    [BT_ELSE] = "ELSE",
    [BT_WHEN] = "WHEN",
    [BT_OR] = "OR",
    [BT_OF] = "OF",
    [BT_WHERE] = "WHERE",
    [BT_BE] = "BE",
    [BT_IN] = "IN",
    [BT_DO] = "DO",
    [BT_VARIANT] = "VARIANT",
    [BT_NOT] = "not",
    [BT_OPEN] = "(",
    [BT_CLOSE] = ")",
    [BT_OPEN_SQUARE] = "[",
    [BT_CLOSE_SQUARE] = "]",
    [BT_OPEN_BRACE] = "{",
    [BT_CLOSE_BRACE] = "}",
    [BT_COMMA] = ",",
    [BT_SEMICOLON] = ";",
    [BT_PARALLEL] = "||",
    [BT_BAR] = "|",
    [BT_DOT] = ".",
    [BT_QUOTE] = "'",
    [BT_TILDE] = "~",
    [BT_BECOMES] = ":=",
    [BT_BECOMES_ELEMENT] = "::",
    [BT_RETURNS] = "<--",
    [BT_DEFINES] = "==",
};

/* The runs of BKind whose words are tokens of one kind. */
static const struct {
    BKind first;
    BKind last;
    BTokenKind token;
} runs[] = {
    {B_TRUTH, B_FALSITY, BT_CONSTANT},
    {B_AND, B_IFF, BT_INFIX},
    {B_FORALL, B_EXISTS, BT_BINDER},
    {B_EQUAL, B_GREATER_EQUAL, BT_INFIX},
    {B_TRUE, B_NAT1, BT_CONSTANT},
    {B_PLUS, B_DIRECT_PRODUCT, BT_INFIX},
    {B_COMPOSITION, B_COMPOSITION, BT_SEMICOLON},
    {B_PARALLEL_PRODUCT, B_PARALLEL_PRODUCT, BT_PARALLEL},
    {B_CONCATENATION, B_DROP, BT_INFIX},
    {B_BOOL, B_CONC, BT_CALL},
    {B_LAMBDA, B_QUANTIFIED_INTERSECTION, BT_BINDER},
    {B_RECORD, B_STRUCT, BT_RECORD},
};

static const BWord others[] = {
    {.text = ",", .kind = BT_COMMA, .node = B_PAIR},
    {.text = "<>", .kind = BT_CONSTANT, .node = B_SEQUENCE},
    {.text = "∅", .kind = BT_CONSTANT, .node = B_SET},
    {.text = "FREETYPES", .kind = BT_REFUSED_CLAUSE},
    {.text = "EXPRESSIONS", .kind = BT_REFUSED_CLAUSE},
    {.text = "PREDICATES", .kind = BT_REFUSED_CLAUSE},
    {.text = "!=", .kind = BT_INVALID},
    {.text = "&&", .kind = BT_INVALID},
    {.text = "=<", .kind = BT_INVALID},
    {.text = "==>", .kind = BT_INVALID},
    {.text = "∘", .kind = BT_INVALID},
    {.text = "@", .kind = BT_INVALID},
    {.text = "*/", .kind = BT_INVALID},
};

typedef struct {
    const char *text;
    const char *meaning;
} Gloss;

static const Gloss synonyms[] = {
    {"MODEL", "MACHINE"},
    {"SYSTEM", "MACHINE"},
    {"EVENTS", "OPERATIONS"},
    {"INITIALIZATION", "INITIALISATION"},
    {"CONCRETE_CONSTANTS", "CONSTANTS"},
    {"VISIBLE_CONSTANTS", "CONSTANTS"},
    {"HIDDEN_CONSTANTS", "ABSTRACT_CONSTANTS"},
    {"ABSTRACT_VARIABLES", "VARIABLES"},
    {"HIDDEN_VARIABLES", "VARIABLES"},
    {"VISIBLE_VARIABLES", "CONCRETE_VARIABLES"},
    {"\\", "-"},
    {"∧", "&"},
    {"∨", "or"},
    {"¬", "not"},
    {"⇒", "=>"},
    {"⇔", "<=>"},
    {"∀", "!"},
    {"∃", "#"},
    {"⊤", "btrue"},
    {"⊥", "bfalse"},
    {"·", "."},
    {"•", "."},
    {"≠", "/="},
    {"≤", "<="},
    {"≥", ">="},
    {"∈", ":"},
    {"∉", "/:"},
    {"⊆", "<:"},
    {"⊈", "/<:"},
    {"⊂", "<<:"},
    {"⊄", "/<<:"},
    {"ℤ", "INTEGER"},
    {"ℕ", "NATURAL"},
    {"ℕ1", "NATURAL1"},
    {"ℕ₁", "NATURAL1"},
    {"ℙ", "POW"},
    {"ℙ1", "POW1"},
    {"ℙ₁", "POW1"},
    {"−", "-"},
    {"∖", "-"},
    {"×", "*"},
    {"∗", "*"},
    {"÷", "/"},
    {"‥", ".."},
    {"↦", "|->"},
    {"∪", "\\/"},
    {"∩", "/\\"},
    {"↔", "<->"},
    {"⇸", "+->"},
    {"→", "-->"},
    {"⤔", ">+>"},
    {"↣", ">->"},
    {"⤀", "+->>"},
    {"↠", "-->>"},
    {"⤖", ">->>"},
    {"◁", "<|"},
    {"⩤", "<<|"},
    {"▷", "|>"},
    {"⩥", "|>>"},
    {"⊕", "<+"},
    {"⊗", "><"},
    {"∥", "||"},
    {"∼", "~"},
    {"⁻¹", "~"},
    {"⌒", "^"},
    {"⁀", "^"},
    {"⇾", "->"},
    {"⇽", "<-"},
    {"↑", "/|\\"},
    {"↓", "\\|/"},
    {"λ", "%"},
    {"∑", "SIGMA"},
    {"∏", "PI"},
    {"⋃", "UNION"},
    {"⋂", "INTER"},
    {"∣", "|"},
    {"≔", ":="},
    {":∈", "::"},
    {"←", "<--"},
    {"⟵", "<--"},
    {"≙", "=="},
    /* Rodin's characters for private use. */
    {"\uE100", "<<->"},
    {"\uE101", "<->>"},
    {"\uE102", "<<->>"},
    {"\uE103", "<+"},
};

static const Gloss foreign[] = {
    {"!=", "write `/=`"},
    {"<>", "for inequality write `/=`"},
    {"&&", "write `&`"},
    {"and", "write `&`"},
    {"AND", "write `&`"},
    {"=<", "write `<=`"},
    {"==", "`==` only makes a definition; equality is `=`"},
    {"in", "membership is `:`"},
    {"div", "write `/`"},
    {"%", "the remainder is `mod`"},
    {"ELSEIF", "write `ELSIF`"},
    {"ELIF", "write `ELSIF`"},
    {"ENDIF", "write `END`"},
    {"∘", "for `g ∘ f` write `(f ; g)`"},
    {"==>", "write `SELECT P THEN S END`"},
    {"@", "write `ANY x WHERE P THEN S END`, or a label as `/*@label name */`"},
    {"*/", "no comment is open here, and comments do not nest"},
    {"ref", "events that refine others by `ref` are not supported"},
    {"WITNESS", "`WITNESS` is not supported"},
    {"RULES_MACHINE", "rules machines are not supported"},
    {"finite", "write `S : FIN(S)`"},
    {"partition", "write the union and each empty intersection"},
    {"CONTEXT", "Event-B contexts are not supported"},
};

static void add_word(GHashTable *words, BWord word)
{
    g_hash_table_insert(words, (char *)word.text, g_memdup2(&word, sizeof word));
}

static void *index_words(void *unused)
{
    (void)unused;
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (BTokenKind kind = 0; kind < BT_COUNT; kind++) {
        if (spellings[kind]) {
            add_word(words, (BWord){.text = spellings[kind], .kind = kind});
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        for (BKind node = runs[i].first; node <= runs[i].last; node++) {
            add_word(words,
                     (BWord){.text = b_kind_text(node), .kind = runs[i].token, .node = node});
        }
    }
    for (BClause clause = 0; clause < B_CLAUSE_COUNT; clause++) {
        add_word(words,
                 (BWord){.text = b_clause_text(clause), .kind = BT_CLAUSE, .clause = clause});
    }
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        add_word(words, others[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        BWord word = *(const BWord *)g_hash_table_lookup(words, synonyms[i].meaning);
        word.text = synonyms[i].text;
        add_word(words, word);
    }
    return words;
}

static GHashTable *all_words(void)
{
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, index_words, NULL);
}

const BWord *b_word(const char *text)
{
    return g_hash_table_lookup(all_words(), text);
}

bool b_is_reserved(const char *word)
{
    return b_word(word) != NULL;
}

const char *b_token_text(BTokenKind kind)
{
    return spellings[kind];
}

const BWord *b_word_near(const char *name)
{
    g_autofree char *capitals = g_ascii_strup(name, -1);
    const BWord *same = b_word(capitals);
    if (same || strcmp(capitals, name) != 0 || strlen(name) < 4) {
        return same;
    }
    Suggestion suggestion = suggestion_for(name);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, all_words());
    for (void *text; g_hash_table_iter_next(&iterator, &text, NULL);) {
        suggestion_consider(&suggestion, text);
    }
    return suggestion.nearest ? b_word(suggestion.nearest) : NULL;
}

const char *b_word_advice(const char *text)
{
    for (size_t i = 0; i < G_N_ELEMENTS(foreign); i++) {
        if (strcmp(foreign[i].text, text) == 0) {
            return foreign[i].meaning;
        }
    }
    return NULL;
}

const char *b_unsupported(const char *name)
{
    static const char *const trees[] = {"tree",   "btree",   "const",   "top",    "sons",
                                        "prefix", "postfix", "sizet",   "mirror", "rank",
                                        "father", "son",     "subtree", "arity",  "bin",
                                        "left",   "right",   "infix",   NULL};
    static const char *const reals[] = {"REAL", "FLOAT", "real", "floor", "ceiling", NULL};
    if (g_strv_contains(trees, name)) {
        return "trees";
    }
    return g_strv_contains(reals, name) ? "real numbers" : NULL;
}
