/* The index of laws: a GVariant, mapped into memory, so that only what is used is ever read. */
#include "notation/plain.h"
#include "tactics/library/private.h"

#include <errno.h>
#include <string.h>

#define INDEX_FORMAT "zetac laws 4"

/* A record has the law's strategy, its citations, a checksum of its terms, its terms (the formula,
 * the variables and the patterns) and its transcript. */
#define RECORD_TYPE "(sasuayay)"

/* A heading has what finds a law. The headings are all that start-up reads, so they are one text,
 * which costs far less than a GVariant for each name. Each is a line: the lemma's name, its use and
 * its shapes, with tabs between those and SHAPE_SEPARATOR within a shape. */
#define INDEX_TYPE "(saya" RECORD_TYPE ")"
#define SHAPE_SEPARATOR "\x1F"

enum {
    FIELD_STRATEGY,
    FIELD_CITATIONS,
    FIELD_CHECKSUM,
    FIELD_TERMS,
    FIELD_TRANSCRIPT,
};

enum { TEXT_BLOCK_BYTES = 4096 };

struct Library {
    GString *headings;   /* of a library that is being built */
    GPtrArray *added;    /* its records */
    GVariant *records;   /* of one that was opened, or NULL */
    GStringChunk *texts; /* that the laws point into */
    GPtrArray *laws;
    GPtrArray *names;
    GHashTable *by_name;
    GHashTable *by_operator; /* of a GPtrArray of laws */
};

static const char *operator_name(const Term *term)
{
    return term->kind == TERM_CALL ? term->symbol->name : term_kind_name(term->kind);
}

static void append_shape(GString *heading, const Term *pattern)
{
    g_string_append_printf(heading, "\t%s", operator_name(pattern));
    for (size_t i = 0; i < pattern->count; i++) {
        const Term *operand = pattern->operands[i];
        bool any = operand->kind == TERM_VARIABLE || operand->kind == TERM_CARRIER;
        g_string_append_printf(heading, SHAPE_SEPARATOR "%s", any ? "" : operator_name(operand));
    }
}

/* Takes `text` apart. The list is for g_free. */
static Names read_shape(char *text)
{
    GPtrArray *names = g_ptr_array_new();
    while (text) {
        g_ptr_array_add(names, strsep(&text, SHAPE_SEPARATOR));
    }
    size_t count = names->len;
    return (Names){(const char *const *)g_ptr_array_free(names, FALSE), count};
}

bool shape_fits(Names shape, const Term *term)
{
    if (shape.count != term->count + 1) {
        return false;
    }
    for (size_t i = shape.count; i-- > 0;) {
        const char *name = shape.items[i];
        if (name[0] && strcmp(name, operator_name(i > 0 ? term->operands[i - 1] : term)) != 0) {
            return false;
        }
    }
    return true;
}

/* The strings in it last as long as the library. */
static GVariant *field_of(const Law *law, size_t field)
{
    const Library *library = law->library;
    g_autoptr(GVariant) record = library->records
                                     ? g_variant_get_child_value(library->records, law->number)
                                     : g_variant_ref(library->added->pdata[law->number]);
    return g_variant_get_child_value(record, field);
}

static const char *text_in(const Law *law, size_t field, size_t *length)
{
    g_autoptr(GVariant) bytes = field_of(law, field);
    const char *text = g_variant_get_bytestring(bytes);
    *length = strlen(text);
    return text;
}

static void law_free(gpointer data)
{
    Law *law = data;
    for (size_t i = 0; i < law->pattern_count; i++) {
        g_free((gpointer)law->shapes[i].items);
    }
    g_free((gpointer)law->citations.items);
    g_free(law);
}

static const char *without_prefix(const char *name)
{
    return g_str_has_prefix(name, LAW_PREFIX) ? name + strlen(LAW_PREFIX) : name;
}

/* Takes `heading` apart, and points into it. */
static void add_law(Library *library, char *heading)
{
    Law *law = g_new(Law, 1);
    *law = (Law){.library = library, .number = library->laws->len, .lemma = strsep(&heading, "\t")};
    int use = heading ? g_ascii_digit_value(*strsep(&heading, "\t")) : -1;
    law->use = use >= 0 && use <= LAW_STRATEGY ? (LawUse)use : LAW_CITED;
    while (heading && law->pattern_count < LAW_MAX_PATTERNS) {
        law->shapes[law->pattern_count++] = read_shape(strsep(&heading, "\t"));
    }
    g_ptr_array_add(library->laws, law);
    g_ptr_array_add(library->names, (gpointer)without_prefix(law->lemma));
    g_hash_table_insert(library->by_name, (gpointer)without_prefix(law->lemma), law);
    if (law->shapes[0].count == 0) {
        return;
    }
    GPtrArray *laws = g_hash_table_lookup(library->by_operator, law->shapes[0].items[0]);
    if (!laws) {
        laws = g_ptr_array_new();
        g_hash_table_insert(library->by_operator, (gpointer)law->shapes[0].items[0], laws);
    }
    g_ptr_array_add(laws, law);
}

Library *library_new(void)
{
    Library *library = g_new(Library, 1);
    *library = (Library){
        .headings = g_string_new(NULL),
        .added = g_ptr_array_new_with_free_func((GDestroyNotify)g_variant_unref),
        .texts = g_string_chunk_new(TEXT_BLOCK_BYTES),
        .laws = g_ptr_array_new_with_free_func(law_free),
        .names = g_ptr_array_new(),
        .by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .by_operator =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
    };
    return library;
}

void library_free(Library *library)
{
    if (!library) {
        return;
    }
    g_hash_table_unref(library->by_operator);
    g_hash_table_unref(library->by_name);
    g_ptr_array_unref(library->names);
    g_ptr_array_unref(library->laws);
    g_string_chunk_free(library->texts);
    g_clear_pointer(&library->records, g_variant_unref);
    g_ptr_array_unref(library->added);
    g_string_free(library->headings, TRUE);
    g_free(library);
}

static char *statement_text(Kernel *kernel, const Statement *statement)
{
    g_autoptr(GArray) terms = g_array_new(FALSE, FALSE, sizeof(const Term *));
    g_array_append_val(terms, statement->formula);
    if (has_patterns(statement->use)) {
        g_array_append_vals(terms, statement->variables.items, (guint)statement->variables.count);
        g_array_append_vals(terms, statement->patterns.items, (guint)statement->patterns.count);
    }
    return plain_terms(kernel, (Terms){(const Term *const *)terms->data, terms->len});
}

void library_add(Library *library, Kernel *kernel, const Statement *statement, Lemmas cites,
                 const char *transcript)
{
    g_autoptr(GString) heading = g_string_new(NULL);
    g_string_printf(heading, LAW_PREFIX "%s\t%d", statement->name, (int)statement->use);
    for (size_t i = 0; i < statement->patterns.count; i++) {
        append_shape(heading, statement->patterns.items[i]);
    }
    g_string_append_printf(library->headings, "%s\n", heading->str);
    add_law(library, g_string_chunk_insert(library->texts, heading->str));

    GVariantBuilder citations;
    g_variant_builder_init(&citations, G_VARIANT_TYPE_STRING_ARRAY);
    for (size_t i = 0; i < cites.count; i++) {
        g_variant_builder_add(&citations, "s", cites.items[i]->name);
    }
    g_autofree char *terms = statement_text(kernel, statement);
    const char *strategy = statement->use == LAW_STRATEGY ? statement->strategy : "";
    GVariant *record =
        g_variant_new("(sasu^ay^ay)", strategy, &citations, g_str_hash(terms), terms, transcript);
    /* Serialising it now keeps what is borrowed from it in place when the index is saved. */
    g_variant_get_data(record);
    g_ptr_array_add(library->added, g_variant_ref_sink(record));
}

bool library_save(const Library *library, const char *path, GError **error)
{
    GVariant *records = g_variant_new_array(
        G_VARIANT_TYPE(RECORD_TYPE), (GVariant **)library->added->pdata, library->added->len);
    g_autoptr(GVariant) index = g_variant_ref_sink(
        g_variant_new("(s^ay@a" RECORD_TYPE ")", INDEX_FORMAT, library->headings->str, records));
    return g_file_set_contents(path, g_variant_get_data(index), (gssize)g_variant_get_size(index),
                               error);
}

Library *library_open(const char *path, char **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &failure);
    if (!file) {
        *error = g_strdup(failure->message);

        /* So that a caller can tell lack of memory from a fault of the file. */
        errno = g_error_matches(failure, G_FILE_ERROR, G_FILE_ERROR_NOMEM) ? ENOMEM : 0;
        return NULL;
    }
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autoptr(GVariant) index =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(INDEX_TYPE), bytes, FALSE));
    const char *format = NULL;
    const char *headings = NULL;
    Library *library = library_new();
    g_variant_get(index, "(&s^&ay@a" RECORD_TYPE ")", &format, &headings, &library->records);
    bool sound = strcmp(format, INDEX_FORMAT) == 0;
    for (char *rest = g_string_chunk_insert(library->texts, headings); sound && rest && *rest;) {
        sound = g_str_has_prefix(rest, LAW_PREFIX);
        add_law(library, strsep(&rest, "\n"));
    }
    guint count = library->laws->len;
    sound = sound && count > 0 && g_variant_n_children(library->records) == count;
    if (!sound) {
        *error = g_strdup_printf("%s is damaged, or is the library of another version", path);
        g_clear_pointer(&library, library_free);
    }
    return library;
}

bool law_read(const Law *law, Kernel *kernel, Statement *statement)
{
    size_t length = 0;
    const char *text = text_in(law, FIELD_TERMS, &length);
    g_autoptr(GVariant) checksum = field_of(law, FIELD_CHECKSUM);
    const Terms *terms = g_str_hash(text) == g_variant_get_uint32(checksum)
                             ? transcript_read_terms(kernel, text, length)
                             : NULL;
    size_t patterns = has_patterns(law->use) ? law->pattern_count : 0;
    if (!terms || terms->count <= patterns) {
        return false;
    }
    *statement = (Statement){
        .name = without_prefix(law->lemma),
        .use = law->use,
        .formula = terms->items[0],
        .variables = {terms->items + 1, terms->count - 1 - patterns},
        .patterns = {terms->items + terms->count - patterns, patterns},
    };
    return true;
}

/* The law as a lemma of `kernel`, or NULL if its record is damaged. */
static const Lemma *law_lemma(const Law *law, Kernel *kernel)
{
    const Lemma *lemma = theory_lemma(kernel, law->lemma);
    Statement statement;
    if (lemma || !law_read(law, kernel, &statement)) {
        return lemma;
    }
    return theory_add_lemma(kernel, law->lemma, statement.formula, (Axioms){0}, (Names){0});
}

static Law *find_law(const Library *library, const char *name)
{
    return library ? g_hash_table_lookup(library->by_name, without_prefix(name)) : NULL;
}

Names library_names(const Library *library)
{
    if (!library) {
        return (Names){0};
    }
    return (Names){(const char *const *)library->names->pdata, library->names->len};
}

const Theorem *library_law(Library *library, Kernel *kernel, const char *name)
{
    const Law *law = find_law(library, name);
    const Lemma *lemma = law ? law_lemma(law, kernel) : NULL;
    return lemma ? rule_cite(kernel, lemma) : NULL;
}

LawUse library_use(const Library *library, const char *name)
{
    const Law *law = find_law(library, name);
    return law ? law->use : LAW_CITED;
}

const char *library_strategy(const Library *library, const char *name)
{
    const Law *law = find_law(library, name);
    if (!law || law->use != LAW_STRATEGY) {
        return NULL;
    }
    g_autoptr(GVariant) strategy = field_of(law, FIELD_STRATEGY);
    return g_variant_get_string(strategy, NULL);
}

const char *library_transcript(Library *library, const char *name, size_t *length)
{
    const Law *law = find_law(library, name);
    return law ? text_in(law, FIELD_TRANSCRIPT, length) : NULL;
}

Names library_citations(Library *library, const char *name)
{
    Law *law = find_law(library, name);
    if (law && !law->citations.items) {
        g_autoptr(GVariant) citations = field_of(law, FIELD_CITATIONS);
        law->citations.items = g_variant_get_strv(citations, &law->citations.count);
    }
    return law ? law->citations : (Names){0};
}

const GPtrArray *library_laws_for(const Library *library, const Term *term)
{
    return library ? g_hash_table_lookup(library->by_operator, operator_name(term)) : NULL;
}

const Lemma *library_next_rule(Library *library, Kernel *kernel, LawUse use, const Term *term,
                               size_t *cursor)
{
    const GPtrArray *laws = library_laws_for(library, term);
    const Lemma *lemma = NULL;
    while (laws && *cursor < laws->len && !lemma) {
        const Law *law = laws->pdata[(*cursor)++];
        if (law->use == use && shape_fits(law->shapes[0], term)) {
            lemma = law_lemma(law, kernel);
        }
    }
    return lemma;
}
