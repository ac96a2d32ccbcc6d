#include "notation/specification.h"

#include "notation/b/components.h"
#include "notation/toolkit.h"
#include "notation/z/definer/define.h"
#include "notation/z/definer/order.h"
#include "notation/z/definer/sight.h"
#include "notation/z/document/anchors.h"
#include "notation/z/document/loader.h"
#include "notation/z/parser/parser.h"

typedef struct {
    Specification *specification;
    Kernel *kernel;
    ReadOptions options;
    Diagnostics *diagnostics;
    const char *prefix; /* of the symbols that a file of the toolkit defines */
} Reader;

static void read_box(Reader reader, const Box *box, bool is_toolkit)
{
    Specification *specification = reader.specification;
    Arena trees = {0};
    Parser parser = {.arena = &trees, .diagnostics = reader.diagnostics, .next = box->tokens};
    Paragraph paragraph;
    while (parse_paragraph(&parser, box, &paragraph)) {
        Reading reading = reading_open(READING_PARAGRAPH, specification, reader.kernel, &trees,
                                       reader.diagnostics);
        reading.lenient = box->after_gap;
        if (is_toolkit) {
            define_toolkit_paragraph(specification, &reading, &paragraph, reader.prefix);
        } else {
            define_paragraph(specification, &reading, &paragraph, reader.options);
        }
        reading_close(&reading);
        arena_clear(&trees);
    }
}

/* Gives whether the sources hold any Z. */
static bool read_sources(Reader reader, const Source *const *sources, size_t count, bool is_toolkit)
{
    Specification *specification = reader.specification;
    Loader *loader =
        loader_new(reader.kernel, specification->vocabulary, sources, count, reader.diagnostics);
    Backlog *backlog =
        backlog_new(specification, reader.kernel, reader.options, reader.diagnostics);
    loader_note_tags(loader, is_toolkit ? NULL : specification->anchors);
    Box box;
    while (loader_next(loader, &box)) {
        if (loader_section(loader) != specification->section) {
            backlog_define(backlog);
            sight_enter(specification, loader_section(loader), reader.diagnostics);
        }
        if (reader.options.any_order && !is_toolkit) {
            backlog_add(backlog, &box);
        } else {
            read_box(reader, &box, is_toolkit);
        }
    }
    backlog_define(backlog);
    backlog_free(backlog);
    sight_enter(specification, NULL, reader.diagnostics);
    bool found = loader_found_z(loader);
    loader_free(loader);
    return found;
}

static void read_toolkit(Reader reader, const char *file, const char *prefix)
{
    g_autofree char *path = g_build_filename(reader.options.theories, file, NULL);
    const Source *source = diagnostics_read_file(reader.diagnostics, path);
    if (source) {
        reader.prefix = prefix;
        read_sources(reader, &source, 1, true);
    }
}

static void read_components(Reader reader, const Source *const *sources, size_t count)
{
    Specification *specification = reader.specification;
    BDevelopment *development =
        b_development_read(reader.kernel, sources, count, reader.options, reader.diagnostics);
    specification->development = development;
    g_ptr_array_extend(specification->passages, development->passages, NULL, NULL);
    for (guint i = 0; i < development->names->len; i++) {
        GlobalName name = g_array_index(development->names, GlobalName, i);
        Global global = {name.name, name.place, .type = name.type, .term = name.term};
        Global *kept = kernel_copy(reader.kernel, &global, 1, sizeof global);
        g_ptr_array_add(specification->declared, kept);
        g_hash_table_insert(specification->globals, (char *)name.name, kept);
    }
}

static void report_no_z(const Source *first, size_t count, Diagnostics *diagnostics)
{
    bool seems_b = g_regex_match_simple("^\\h*(MACHINE|REFINEMENT|IMPLEMENTATION)\\b", first->text,
                                        G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    diagnostics_error(diagnostics, (Place){first->name, 1, 1}, "there is no Z in %s: %s",
                      count == 1 ? "this file" : "any of the files",
                      seems_b ? "to be read as B, its name must end in .mch, .ref or .imp"
                              : "expected an environment such as \\begin{zed} or \\begin{schema}, "
                                "or a Unicode box");
}

Specification *specification_read(Kernel *kernel, const Source *const *sources, size_t count,
                                  ReadOptions options, Diagnostics *diagnostics)
{
    Specification *specification = g_new(Specification, 1);
    *specification = (Specification){
        .anchors = anchors_new(),
        .sight = sight_new(),
        .vocabulary = vocabulary_new(),
        .toolkit = g_hash_table_new(g_str_hash, g_str_equal),
        .globals = g_hash_table_new(g_str_hash, g_str_equal),
        .declared = g_ptr_array_new(),
        .schemas = g_ptr_array_new(),
        .conjectures = g_ptr_array_new(),
        .passages = g_ptr_array_new(),
        .definitions = g_hash_table_new(NULL, NULL),
        .missed = g_hash_table_new(g_str_hash, g_str_equal),
        .usages = g_hash_table_new(g_str_hash, g_str_equal),
        .titles = g_hash_table_new(g_str_hash, g_str_equal),
    };
    Reader reader = {specification, kernel, options, diagnostics, NULL};
    size_t errors = diagnostics_error_count(diagnostics);
    read_toolkit(reader, "toolkit.tex", TOOLKIT_PREFIX);
    bool is_b = count > 0 && notation_of_file(sources[0]->name) == NOTATION_B;
    if ((is_b || options.whole_types) && diagnostics_error_count(diagnostics) == errors) {
        read_toolkit(reader, "folds.tex", TOOLKIT_PREFIX);
    }
    if (is_b && diagnostics_error_count(diagnostics) == errors) {
        read_toolkit(reader, "b.tex", B_TOOLKIT_PREFIX);
    }
    if (diagnostics_error_count(diagnostics) > errors || count == 0) {
        return specification;
    }
    if (is_b) {
        read_components(reader, sources, count);
        return specification;
    }
    bool found = read_sources(reader, sources, count, false);
    if (!found && options.needs_z && diagnostics_error_count(diagnostics) == errors) {
        report_no_z(sources[0], count, diagnostics);
    }
    return specification;
}

void specification_free(Specification *specification)
{
    if (!specification) {
        return;
    }
    b_development_free(specification->development);
    anchors_free(specification->anchors);
    sight_free(specification->sight);
    vocabulary_free(specification->vocabulary);
    g_hash_table_unref(specification->toolkit);
    g_hash_table_unref(specification->globals);
    g_ptr_array_unref(specification->declared);
    g_ptr_array_unref(specification->schemas);
    g_ptr_array_unref(specification->conjectures);
    g_ptr_array_unref(specification->passages);
    g_hash_table_unref(specification->definitions);
    g_hash_table_unref(specification->usages);
    g_hash_table_unref(specification->titles);
    g_hash_table_unref(specification->missed);
    g_free(specification);
}

Notation notation_of_file(const char *path)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *suffix = g_ascii_strdown(dot ? dot : "", -1);
    bool is_b = g_strv_contains((const char *[]){".mch", ".ref", ".imp", ".sys", NULL}, suffix);
    return is_b ? NOTATION_B : NOTATION_Z;
}

Notation specification_notation(const Specification *specification)
{
    return specification->development ? NOTATION_B : NOTATION_Z;
}

Tags specification_tags(const Specification *specification)
{
    return specification->development ? specification->development->tags
                                      : anchors_tags(specification->anchors);
}

LineTags specification_line_tags(const Specification *specification)
{
    return anchors_line_tags(specification->anchors);
}

const Machine *specification_machine(const Specification *specification)
{
    return specification->development ? specification->development->machine : NULL;
}

unsigned specification_set_size(const Specification *specification, const Type *set)
{
    const BDevelopment *development = specification->development;
    return development ? GPOINTER_TO_UINT(g_hash_table_lookup(development->set_sizes, set)) : 0;
}

size_t specification_conjecture_count(const Specification *specification)
{
    return specification->conjectures->len;
}

const Conjecture *specification_conjecture(const Specification *specification, size_t index)
{
    return g_ptr_array_index(specification->conjectures, index);
}

Usage specification_axiom_usage(const Specification *specification, const char *name)
{
    const Usage *usage = g_hash_table_lookup(specification->usages, name);
    return usage ? *usage : (Usage){0};
}

size_t specification_name_count(const Specification *specification)
{
    return specification->declared->len;
}

GlobalName specification_name(const Specification *specification, size_t index)
{
    const Global *global = g_ptr_array_index(specification->declared, index);
    return (GlobalName){global->name, global->place, global->formals,
                        global->type, global->term,  global->schema};
}

size_t specification_passage_count(const Specification *specification)
{
    return specification->passages->len;
}

const Passage *specification_passage(const Specification *specification, size_t index)
{
    return g_ptr_array_index(specification->passages, index);
}

const Passage *specification_passage_of(const Specification *specification, const Term *term)
{
    return term->kind == TERM_CALL ? g_hash_table_lookup(specification->definitions, term->symbol)
                                   : NULL;
}

size_t specification_schema_count(const Specification *specification)
{
    return specification->schemas->len;
}

const Schema *specification_schema(const Specification *specification, size_t index)
{
    return g_ptr_array_index(specification->schemas, index);
}

const Schema *specification_find_schema(const Specification *specification, const char *name)
{
    const Global *global = g_hash_table_lookup(specification->globals, name);
    return global ? global->schema : NULL;
}
