#include "notation/z/vocabulary.h"

#include "notation/arena.h"
#include "notation/z/spellings.h"

#include <glib.h>
#include <string.h>

static const struct {
    const char *text;
    const char *latex; /* NULL if it is the same */
    TokenKind kind;    /* TOKEN_NAME until an operator claims it */
} standard_words[] = {
    {"(", NULL, TOKEN_OPEN},
    {")", NULL, TOKEN_CLOSE},
    {"[", NULL, TOKEN_OPEN_SQUARE},
    {"]", NULL, TOKEN_CLOSE_SQUARE},
    {"{", "\\{", TOKEN_OPEN_SET},
    {"}", "\\}", TOKEN_CLOSE_SET},
    {"⟨", "\\langle", TOKEN_OPEN_SEQUENCE},
    {"⟩", "\\rangle", TOKEN_CLOSE_SEQUENCE},
    {"⟦", "\\lbag", TOKEN_OPEN_BAG},
    {"⟧", "\\rbag", TOKEN_CLOSE_BAG},
    {"⦉", "\\lblot", TOKEN_OPEN_BINDING},
    {"⦊", "\\rblot", TOKEN_CLOSE_BINDING},
    {"⟪", "\\ldata", TOKEN_OPEN_DATA},
    {"⟫", "\\rdata", TOKEN_CLOSE_DATA},
    {",", NULL, TOKEN_COMMA},
    {";", NULL, TOKEN_SEMICOLON},
    {":", NULL, TOKEN_COLON},
    {".", NULL, TOKEN_DOT},
    {"|", NULL, TOKEN_BAR},
    {"•", "@", TOKEN_SPOT},
    {"_", "\\_", TOKEN_SLOT},
    {"==", NULL, TOKEN_ABBREVIATES},
    {"≙", "\\defs", TOKEN_DEFINES},
    {"::=", NULL, TOKEN_BRANCHES},
    {":=", NULL, TOKEN_BECOMES},
    {"⊢", "\\vdash", TOKEN_TURNSTILE},
    {"\\&", NULL, TOKEN_AMPERSAND},
    {"\\function", NULL, TOKEN_TEMPLATE},
    {"\\relation", NULL, TOKEN_TEMPLATE},
    {"\\generic", NULL, TOKEN_TEMPLATE},
    {"\\leftassoc", NULL, TOKEN_ASSOCIATIVITY},
    {"\\rightassoc", NULL, TOKEN_ASSOCIATIVITY},
    {",,", "\\listarg", TOKEN_LIST_SLOT},
    {"\\\\", NULL, TOKEN_NEWLINE},
    {"\\also", NULL, TOKEN_ALSO},
    {"\\where", NULL, TOKEN_WHERE},
    {"true", NULL, TOKEN_TRUE},
    {"false", NULL, TOKEN_FALSE},
    {"¬", "\\lnot", TOKEN_NOT},
    {"∧", "\\land", TOKEN_AND},
    {"∨", "\\lor", TOKEN_OR},
    {"⇒", "\\implies", TOKEN_IMPLIES},
    {"⇔", "\\iff", TOKEN_IFF},
    {"∀", "\\forall", TOKEN_FORALL},
    {"∃", "\\exists", TOKEN_EXISTS},
    {"∃₁", "\\exists_1", TOKEN_UNIQUE},
    {"=", NULL, TOKEN_EQUAL},
    {"∈", "\\in", TOKEN_MEMBER},
    {"\\inrel", NULL, TOKEN_UNDERLINE},
    {"ℙ", "\\power", TOKEN_POWER},
    {"×", "\\cross", TOKEN_CROSS},
    {"λ", "\\lambda", TOKEN_LAMBDA},
    {"μ", "\\mu", TOKEN_MU},
    {"θ", "\\theta", TOKEN_THETA},
    {"let", "\\LET", TOKEN_LET},
    {"if", "\\IF", TOKEN_IF},
    {"then", "\\THEN", TOKEN_THEN},
    {"else", "\\ELSE", TOKEN_ELSE},
    {"pre", "\\pre", TOKEN_PRE},
    {"⧹", "\\hide", TOKEN_HIDE},
    {"⨡", "\\project", TOKEN_PROJECT},
    {"⨟", "\\semi", TOKEN_COMPOSE},
    {"⨠", "\\pipe", TOKEN_PIPE},
    {"…", "\\ldots", TOKEN_NAME},
    {"ℤ", "\\num", TOKEN_NAME},
    {"ℤ₁", "\\num_1", TOKEN_NAME},
    {"ℕ", "\\nat", TOKEN_NAME},
    {"ℕ₁", "\\nat_1", TOKEN_NAME},
    {"ℝ", "\\real", TOKEN_NAME},
    {"∅", "\\emptyset", TOKEN_NAME},
    {"#", "\\#", TOKEN_NAME},
    {"dom", "\\dom", TOKEN_NAME},
    {"ran", "\\ran", TOKEN_NAME},
    {"⋃", "\\bigcup", TOKEN_NAME},
    {"⋂", "\\bigcap", TOKEN_NAME},
    {"⁀/", "\\dcat", TOKEN_NAME},
    {"↔", "\\rel", TOKEN_NAME},
    {"⇸", "\\pfun", TOKEN_NAME},
    {"→", "\\fun", TOKEN_NAME},
    {"⤔", "\\pinj", TOKEN_NAME},
    {"↣", "\\inj", TOKEN_NAME},
    {"⤀", "\\psurj", TOKEN_NAME},
    {"↠", "\\surj", TOKEN_NAME},
    {"⤖", "\\bij", TOKEN_NAME},
    {"⇻", "\\ffun", TOKEN_NAME},
    {"⤕", "\\finj", TOKEN_NAME},
    {"ℙ₁", "\\power_1", TOKEN_NAME},
    {"𝔽", "\\finset", TOKEN_NAME},
    {"𝔽₁", "\\finset_1", TOKEN_NAME},
    {"id", "\\id", TOKEN_NAME},
    {"seq", "\\seq", TOKEN_NAME},
    {"seq₁", "\\seq_1", TOKEN_NAME},
    {"iseq", "\\iseq", TOKEN_NAME},
    {"bag", "\\bag", TOKEN_NAME},
    {"≠", "\\neq", TOKEN_NAME},
    {"∉", "\\notin", TOKEN_NAME},
    {"⊆", "\\subseteq", TOKEN_NAME},
    {"⊂", "\\subset", TOKEN_NAME},
    {"≤", "\\leq", TOKEN_NAME},
    {"≥", "\\geq", TOKEN_NAME},
    {"prefix", "\\prefix", TOKEN_NAME},
    {"suffix", "\\suffix", TOKEN_NAME},
    {"in", "\\inseq", TOKEN_NAME},
    {"⋿", "\\inbag", TOKEN_NAME},
    {"⊑", "\\subbageq", TOKEN_NAME},
    {"partition", "\\partition", TOKEN_NAME},
    {"disjoint", "\\disjoint", TOKEN_NAME},
    {"↦", "\\mapsto", TOKEN_NAME},
    {"..", "\\upto", TOKEN_NAME},
    {"∪", "\\cup", TOKEN_NAME},
    {"∖", "\\setminus", TOKEN_NAME},
    {"⊖", "\\symdiff", TOKEN_NAME},
    {"⁀", "\\cat", TOKEN_NAME},
    {"⊎", "\\uplus", TOKEN_NAME},
    {"⩁", "\\uminus", TOKEN_NAME},
    {"div", "\\div", TOKEN_NAME},
    {"mod", "\\mod", TOKEN_NAME},
    {"∩", "\\cap", TOKEN_NAME},
    {"↿", "\\extract", TOKEN_NAME},
    {"↾", "\\filter", TOKEN_NAME},
    {"⨾", "\\comp", TOKEN_NAME},
    {"∘", "\\circ", TOKEN_NAME},
    {"⊗", "\\otimes", TOKEN_NAME},
    {"⊕", "\\oplus", TOKEN_NAME},
    {"♯", "\\bcount", TOKEN_NAME},
    {"◁", "\\dres", TOKEN_NAME},
    {"▷", "\\rres", TOKEN_NAME},
    {"⩤", "\\ndres", TOKEN_NAME},
    {"⩥", "\\nrres", TOKEN_NAME},
    {"∼", "\\inv", TOKEN_NAME},
    {"⁺", "\\plus", TOKEN_NAME},
    {"⋆", "\\star", TOKEN_NAME},
    {"⦇", "\\limg", TOKEN_NAME},
    {"⦈", "\\rimg", TOKEN_NAME},
    {"↗", "\\bsup", TOKEN_NAME},
    {"↙", "\\esup", TOKEN_NAME},
    {"Δ", "\\Delta", TOKEN_NAME},
    {"Ξ", "\\Xi", TOKEN_NAME},
    {"α", "\\alpha", TOKEN_NAME},
    {"β", "\\beta", TOKEN_NAME},
    {"γ", "\\gamma", TOKEN_NAME},
    {"δ", "\\delta", TOKEN_NAME},
    {"ε", "\\epsilon", TOKEN_NAME},
    {"ζ", "\\zeta", TOKEN_NAME},
    {"η", "\\eta", TOKEN_NAME},
    {"ι", "\\iota", TOKEN_NAME},
    {"κ", "\\kappa", TOKEN_NAME},
    {"ν", "\\nu", TOKEN_NAME},
    {"ξ", "\\xi", TOKEN_NAME},
    {"π", "\\pi", TOKEN_NAME},
    {"ρ", "\\rho", TOKEN_NAME},
    {"σ", "\\sigma", TOKEN_NAME},
    {"τ", "\\tau", TOKEN_NAME},
    {"υ", "\\upsilon", TOKEN_NAME},
    {"φ", "\\phi", TOKEN_NAME},
    {"χ", "\\chi", TOKEN_NAME},
    {"ψ", "\\psi", TOKEN_NAME},
    {"ω", "\\omega", TOKEN_NAME},
    {"Γ", "\\Gamma", TOKEN_NAME},
    {"Θ", "\\Theta", TOKEN_NAME},
    {"Λ", "\\Lambda", TOKEN_NAME},
    {"Π", "\\Pi", TOKEN_NAME},
    {"Σ", "\\Sigma", TOKEN_NAME},
    {"Υ", "\\Upsilon", TOKEN_NAME},
    {"Φ", "\\Phi", TOKEN_NAME},
    {"Ψ", "\\Psi", TOKEN_NAME},
    {"Ω", "\\Omega", TOKEN_NAME},
};

/* A spelling that is read and never written. */
typedef struct {
    const char *spelling;
    const char *text;
} Alias;

/* Plain LaTeX, which no dialect reserves, so a user may make an operator of it. */
static const Alias borrowed[] = {
    {"\\ast", "*"},
    {"\\leqslant", "≤"},
    {"\\geqslant", "≥"},
    {"\\bullet", "•"},
    {"\\neg", "¬"},
    {"\\wedge", "∧"},
    {"\\vee", "∨"},
    {"\\Rightarrow", "⇒"},
    {"\\Leftrightarrow", "⇔"},
    {"\\Longrightarrow", "⇒"},
    {"\\Longleftrightarrow", "⇔"},
    {"\\rightarrow", "→"},
    {"\\leftrightarrow", "↔"},
    {"\\triangleq", "≙"},
    {"\\times", "×"},
    {"\\le", "≤"},
    {"\\ge", "≥"},
    {"\\ne", "≠"},
    {"\\to", "→"},
};

static const Alias aliases[] = {
    {"\\mid", "|"},       {"∈\u0338", "∉"},
    {"=\u0338", "≠"},     {"\\negate", "-"},
    {"\\infix", "in"},    {"\\arithmos", "ℤ"},
    {"𝔸", "ℤ"},           {"《", "⟪"},
    {"》", "⟫"},          {"〈", "⟨"},
    {"〉", "⟩"},          {"\u2329", "⟨"},
    {"\u232A", "⟩"},      {"〚", "⟦"},
    {"〛", "⟧"},          {"∙", "•"},
    {"∣", "|"},           {"\u00B5", "μ"},
    {"∆", "Δ"},           {"⧵", "∖"},
    {"↗∼↙", "∼"},         {"\\lbrace", "{"},
    {"\\rbrace", "}"},    {"\\lbrack", "["},
    {"\\rbrack", "]"},    {"\\colon", ":"},
    {"\\Also", "\\also"}, {"\\ALSO", "\\also"},
    {"\\varg", "_"},      {"\\spot", "•"},
    {"⦁", "•"},           {"\\mathbb{N}", "ℕ"},
    {"\\mathbb{Z}", "ℤ"}, {"\\mathbb{R}", "ℝ"},
    {"\\mathbb{P}", "ℙ"}, {"\\mathbb{F}", "𝔽"},
    {"\\hat{=}", "≙"},    {"\\widehat{=}", "≙"},
    {"⩽", "≤"},           {"⩾", "≥"},
    {"\\empty", "∅"},     {"\\varnothing", "∅"},
    {"|->", "↦"},         {"−", "-"},
    {"‥", ".."},          {"≫", "⨠"},
    {"↗+↙", "⁺"},         {"↗*↙", "⋆"},
    {"^+", "⁺"},          {"^{+}", "⁺"},
    {"^*", "⋆"},          {"^{*}", "⋆"},
};

static const char *const layout[] = {
    "~",           "&",
    "\\,",         "\\;",
    "\\:",         "\\!",
    "\\quad",      "\\qquad",
    "\\t",         "\\znewpage",
    "\\zbreak",    "\\mathit",
    "\\mathrm",    "\\mathsf",
    "\\mathbf",    "\\mathtt",
    "\\mathbin",   "\\mathrel",
    "\\mathop",    "\\left",
    "\\right",     "\\bigl",
    "\\bigr",      "\\Bigl",
    "\\Bigr",      "\\big",
    "\\Big",       "\\bigg",
    "\\Bigg",      "\\nonumber",
    "\\notag",     "\\allowbreak",
    "\\nobreak",   "\\newpage",
    "\\pagebreak", "\\hfill",
    "\\relax",     "\\displaystyle",
    "\\textstyle", "\\enspace",
    "\\thinspace", "\\rm",
    "\\it",        "\\sf",
    "\\bf",        "\\tt",
    "\\textit",    "\\textrm",
    "\\textsf",    "\\texttt",
    "\\textbf",    "\\-",
    "\\/",         "\\>",
};

static const char *const remarks[] = {"\\label",   "\\index",    "\\hspace",
                                      "\\vspace",  "\\znote",    "\\noalign",
                                      "\\phantom", "\\hphantom", "\\footnote"};

/* What a user has added: an operator, another spelling of `text`, or a spelling to ignore. */
typedef struct {
    const Section *section;
    Operator *definition;
    const char *spelling;
    const char *text;
    bool joining;
    bool reclaimed; /* `spelling` is no longer borrowed */
} Addition;

struct Vocabulary {
    const Section *section;
    GArray *additions; /* of Addition */
    Arena arena;
    Spellings words;
};

/* `text` must outlive the vocabulary. */
static Word *add_word(Vocabulary *vocabulary, const char *text, TokenKind kind)
{
    Word *word = ARENA_NEW(&vocabulary->arena, Word, 1);
    *word = (Word){.text = text, .kind = kind};
    spellings_put(&vocabulary->words, text, word);
    return word;
}

/* `definition` must outlive the vocabulary. */
static void claim_words(Vocabulary *vocabulary, const Operator *definition)
{
    bool first = true;
    for (const char *rest = definition->name; *rest;) {
        const char *piece = rest;
        size_t length = template_next(&rest);
        if (template_at_slot(piece)) {
            continue;
        }
        const char *text = arena_text(&vocabulary->arena, piece, length);
        Word *word = spellings_find(&vocabulary->words, text);
        word = word ? word : add_word(vocabulary, text, TOKEN_OPERATOR);
        word->kind = TOKEN_OPERATOR;
        word->closing = *rest == '\0' || (word->closing && !first);
        if (first) {
            *(piece == definition->name ? &word->opening : &word->following) = definition;
        }
        first = false;
    }
}

static void make_joining(Vocabulary *vocabulary, const char *text)
{
    Word *word = spellings_find(&vocabulary->words, text);
    word = word ? word : add_word(vocabulary, text, TOKEN_NAME);
    word->joining = true;
}

static void add_aliases(Vocabulary *vocabulary, const Alias *table, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        spellings_put(&vocabulary->words, table[i].spelling,
                      spellings_find(&vocabulary->words, table[i].text));
    }
}

static void add_standard_words(Vocabulary *vocabulary)
{
    for (size_t i = 0; i < G_N_ELEMENTS(standard_words); i++) {
        Word *word = add_word(vocabulary, standard_words[i].text, standard_words[i].kind);
        if (standard_words[i].latex) {
            word->soft = g_ascii_isalpha(word->text[0]);
            spellings_put(&vocabulary->words, standard_words[i].latex, word);
        }
    }
    for (size_t i = 0; i < standard_operator_count; i++) {
        claim_words(vocabulary, &standard_operators[i]);
    }
    add_aliases(vocabulary, aliases, G_N_ELEMENTS(aliases));
    add_aliases(vocabulary, borrowed, G_N_ELEMENTS(borrowed));
    for (size_t i = 0; i < G_N_ELEMENTS(layout); i++) {
        add_word(vocabulary, layout[i], TOKEN_LAYOUT);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(remarks); i++) {
        add_word(vocabulary, remarks[i], TOKEN_REMARK);
    }
    make_joining(vocabulary, "Δ");
    make_joining(vocabulary, "Ξ");
}

Vocabulary *vocabulary_new(void)
{
    Vocabulary *vocabulary = g_new0(Vocabulary, 1);
    vocabulary->additions = g_array_new(FALSE, FALSE, sizeof(Addition));
    add_standard_words(vocabulary);
    return vocabulary;
}

void vocabulary_free(Vocabulary *vocabulary)
{
    spellings_clear(&vocabulary->words);
    g_array_unref(vocabulary->additions);
    arena_clear(&vocabulary->arena);
    g_free(vocabulary);
}

const Word *vocabulary_find(const Vocabulary *vocabulary, const char *spelling)
{
    return spellings_find(&vocabulary->words, spelling);
}

static void claim_for_user(Vocabulary *vocabulary, Operator *definition)
{
    definition->alternative = NULL;

    /* The user's own operator is one in every markup, and has only the place given to it. */
    const char *rest = definition->name + (template_at_slot(definition->name) ? strlen("_ ") : 0);
    g_autofree char *text = g_strndup(rest, strcspn(rest, " "));
    Word *word = spellings_find(&vocabulary->words, text);
    if (word && rest[strlen(text)] == ' ') {
        definition->alternative = rest == definition->name ? word->opening : word->following;
    }
    for (bool first = true; *rest; first = false) {
        const char *piece = rest;
        g_autofree char *spelling = g_strndup(piece, template_next(&rest));
        word = template_at_slot(piece) ? NULL : spellings_find(&vocabulary->words, spelling);
        if (word && word->text[0] != '-' && (first || word->soft)) {
            *word = (Word){.text = word->text};
        }
    }
    claim_words(vocabulary, definition);
}

static void apply(Vocabulary *vocabulary, const Addition *addition)
{
    if (addition->definition) {
        claim_for_user(vocabulary, addition->definition);
    } else if (addition->joining) {
        make_joining(vocabulary, addition->text);
    } else if (addition->reclaimed) {
        spellings_put(&vocabulary->words, addition->spelling, NULL);
    } else if (!addition->text) {
        add_word(vocabulary, addition->spelling, TOKEN_LAYOUT);
    } else if (!vocabulary_find(vocabulary, addition->spelling)) {
        Word *word = spellings_find(&vocabulary->words, addition->text);
        word = word ? word : add_word(vocabulary, addition->text, TOKEN_NAME);
        spellings_put(&vocabulary->words, addition->spelling, word);
    }
}

static void add(Vocabulary *vocabulary, Addition addition)
{
    addition.section = vocabulary->section;
    g_array_append_val(vocabulary->additions, addition);
    apply(vocabulary, &addition);
}

void vocabulary_add_operator(Vocabulary *vocabulary, Operator definition)
{
    Operator *copy = ARENA_NEW(&vocabulary->arena, Operator, 1);
    *copy = definition;
    copy->name = arena_copy(&vocabulary->arena, definition.name);
    add(vocabulary, (Addition){.definition = copy});
}

void vocabulary_ignore(Vocabulary *vocabulary, const char *spelling)
{
    add(vocabulary, (Addition){.spelling = arena_copy(&vocabulary->arena, spelling)});
}

void vocabulary_reclaim(Vocabulary *vocabulary, const char *command)
{
    for (size_t i = 0; i < G_N_ELEMENTS(borrowed); i++) {
        if (strcmp(command, borrowed[i].spelling) == 0 &&
            vocabulary_find(vocabulary, command) == vocabulary_find(vocabulary, borrowed[i].text)) {
            add(vocabulary, (Addition){.spelling = borrowed[i].spelling, .reclaimed = true});
        }
    }
}

void vocabulary_add_joining(Vocabulary *vocabulary, const char *text)
{
    add(vocabulary, (Addition){.text = arena_copy(&vocabulary->arena, text), .joining = true});
}

void vocabulary_add_spelling(Vocabulary *vocabulary, const char *command, const char *text)
{
    vocabulary_reclaim(vocabulary, command);
    add(vocabulary, (Addition){.spelling = arena_copy(&vocabulary->arena, command),
                               .text = arena_copy(&vocabulary->arena, text)});
}

void vocabulary_enter(Vocabulary *vocabulary, const Section *section)
{
    const Section *previous = vocabulary->section;
    vocabulary->section = section;
    const GArray *additions = vocabulary->additions;
    bool differs = false;
    for (guint i = 0; section != previous && i < additions->len; i++) {
        const Section *owner = g_array_index(additions, Addition, i).section;
        differs |= section_sees(section, owner) != section_sees(previous, owner);
    }
    if (!differs) {
        return;
    }
    spellings_clear(&vocabulary->words);
    add_standard_words(vocabulary);
    for (guint i = 0; i < additions->len; i++) {
        const Addition *addition = &g_array_index(additions, Addition, i);
        if (section_sees(section, addition->section)) {
            apply(vocabulary, addition);
        }
    }
}

const char *standard_latex(const char *word, size_t length)
{
    for (size_t i = 0; i < G_N_ELEMENTS(standard_words); i++) {
        const char *text = standard_words[i].text;
        if (text[0] == word[0] && strncmp(text, word, length) == 0 && text[length] == '\0') {
            return standard_words[i].latex ? standard_words[i].latex : text;
        }
    }
    return NULL;
}

size_t name_without_stroke(const char *name, size_t length)
{
    const char *last = g_utf8_find_prev_char(name, name + length);
    if (!last || last == name) {
        return length;
    }
    gunichar character = g_utf8_get_char(last);
    bool stroke = strchr("'?!", *last) || (character >= U'₀' && character <= U'₉');
    return stroke ? (size_t)(last - name) : length;
}
