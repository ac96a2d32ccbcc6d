#include "notation/z/document/loader.h"

#include "notation/z/document/anchors.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Document document;
    Arena arena;
    const char *identity;
    bool inherited;
    bool is_input;
    Section *section; /* the one that its text is in */
    Section *sought;  /* the parent that it is read for, until its header comes */
    Part header;      /* whose parents are being found, if its kind is PART_HEADER */
    size_t found;     /* how many of them have been */
} File;

struct Loader {
    Kernel *kernel;
    Vocabulary *vocabulary;
    Diagnostics *diagnostics;
    const Source *const *sources; /* those that have not been started */
    size_t count;
    GHashTable *named;    /* the identities of all the sources */
    GHashTable *started;  /* those of the files that are open or finished */
    GHashTable *sections; /* each name to its Section */
    GPtrArray *open;      /* of File, the innermost last */
    Anchors *anchors;     /* or NULL */
    bool found_z;
    bool has_gap; /* an input was missing */
    bool stopped;
};

/* The same text for every path to a file. */
static const char *identify(Loader *loader, const char *path)
{
    g_autofree char *real = diagnostics_identify_file(loader->diagnostics, path);
    return kernel_name(loader->kernel, real ? real : path);
}

static void file_free(void *data)
{
    File *file = data;
    document_close(&file->document);
    arena_clear(&file->arena);
    g_free(file);
}

Loader *loader_new(Kernel *kernel, Vocabulary *vocabulary, const Source *const *sources,
                   size_t count, Diagnostics *diagnostics)
{
    Loader *loader = g_new(Loader, 1);
    *loader = (Loader){
        .kernel = kernel,
        .vocabulary = vocabulary,
        .diagnostics = diagnostics,
        .sources = sources,
        .count = count,
        .named = g_hash_table_new(g_str_hash, g_str_equal),
        .started = g_hash_table_new(g_str_hash, g_str_equal),
        .sections = g_hash_table_new(g_str_hash, g_str_equal),
        .open = g_ptr_array_new_with_free_func(file_free),
    };
    for (size_t i = 0; i < count; i++) {
        g_hash_table_add(loader->named, (char *)identify(loader, sources[i]->name));
    }
    return loader;
}

void loader_free(Loader *loader)
{
    vocabulary_enter(loader->vocabulary, NULL);
    g_hash_table_unref(loader->named);
    g_hash_table_unref(loader->started);
    g_hash_table_unref(loader->sections);
    g_ptr_array_unref(loader->open);
    g_free(loader);
}

void loader_note_tags(Loader *loader, Anchors *anchors)
{
    loader->anchors = anchors;
}

static File *innermost(const Loader *loader)
{
    return loader->open->pdata[loader->open->len - 1];
}

static G_GNUC_PRINTF(3, 4) void stop(Loader *loader, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnostics_report(loader->diagnostics, SEVERITY_ERROR, place, format, arguments);
    va_end(arguments);
    loader->stopped = true;
}

/* Gives NULL if the file has been started before. */
static File *start(Loader *loader, const Source *source)
{
    const char *identity = identify(loader, source->name);
    Place place = {kernel_name(loader->kernel, source->name), 1, 1};
    if (loader->stopped || !g_hash_table_add(loader->started, (char *)identity)) {
        return NULL;
    }
    File *file = g_new0(File, 1);
    file->identity = identity;
    file->document = document_open(source, loader->vocabulary, &file->arena, loader->diagnostics);
    file->document.lexer.place = place;
    file->document.lexer.anchors = loader->anchors;
    g_ptr_array_add(loader->open, file);
    return file;
}

/* Starts the file at `path`, which the innermost mentions at `place`. */
static File *descend(Loader *loader, const char *path, Place place)
{
    if (loader->open->len >= LOADER_MAX_DEPTH) {
        stop(loader, place, "files are nested deeper than the limit of %d", LOADER_MAX_DEPTH);
        return NULL;
    }
    const Source *source = diagnostics_read_file(loader->diagnostics, path);
    loader->stopped |= !source;
    return source ? start(loader, source) : NULL;
}

/* The path of the file beside `file` that is `name` and one of `endings`, for g_free, or NULL. */
static char *find_beside(const File *file, const char *name, const char *const *endings)
{
    const char *neighbour = file->document.source->name;
    const char *slash = g_path_is_absolute(name) ? NULL : strrchr(neighbour, '/');
    int folder = slash ? (int)(slash + 1 - neighbour) : 0;
    for (; *endings; endings++) {
        char *path = g_strdup_printf("%.*s%s%s", folder, neighbour, name, *endings);
        if (diagnostics_has_file(file->document.diagnostics, path)) {
            return path;
        }
        g_free(path);
    }
    return NULL;
}

static bool is_open(const Loader *loader, const char *identity)
{
    for (guint i = 0; i < loader->open->len; i++) {
        if (strcmp(((const File *)loader->open->pdata[i])->identity, identity) == 0) {
            return true;
        }
    }
    return false;
}

/* LaTeX looks beside the main file, so the files further out are tried too. */
static void follow_input(Loader *loader, Mention input)
{
    static const char *const endings[] = {".tex", "", NULL};
    const File *outer = innermost(loader);
    g_autofree char *path = NULL;
    for (guint i = loader->open->len; !path && i > 0; i--) {
        path = find_beside(loader->open->pdata[i - 1], input.name, endings);
    }
    const char *identity = path ? identify(loader, path) : NULL;
    if (!path) {
        loader->has_gap = true;
        diagnostics_error(
            loader->diagnostics, input.place,
            "cannot find the input `%s` beside this file, with or without .tex: if it holds no Z, "
            "put a line `%%%%unchecked` before this one",
            input.name);
    } else if (is_open(loader, identity)) {
        stop(loader, input.place, "this input is cyclic: %s is being read already", path);
    } else if (!g_hash_table_contains(loader->started, identity)) {
        File *file = descend(loader, path, input.place);
        if (file) {
            file->is_input = true;
            file->section = outer->section;
            file->sought = outer->sought;
            file->inherited = outer->inherited && !g_hash_table_contains(loader->named, identity);
        }
    }
}

/* Gives NULL past the limit. */
static Section *add_section(Loader *loader, Mention mention, bool inherited)
{
    size_t number = g_hash_table_size(loader->sections);
    if (number == SECTIONS_MAX) {
        stop(loader, mention.place, "there are more sections than the limit of %d", SECTIONS_MAX);
        return NULL;
    }
    Section *section = kernel_allocate(loader->kernel, 1, sizeof *section);
    *section = (Section){
        .name = kernel_name(loader->kernel, mention.name),
        .place = mention.place,
        .number = number,
        .inherited = inherited,
    };
    section->sees[number] = true;
    g_hash_table_insert(loader->sections, (char *)section->name, section);
    return section;
}

static void begin_section(Loader *loader, File *file, Part header)
{
    Section *section = g_hash_table_lookup(loader->sections, header.mention.name);
    if (section && section != file->sought) {
        stop(loader, header.mention.place, "there is a section `%s` already, at %s:%u",
             section->name, section->place.file, section->place.line);
        return;
    }
    if (section) {
        section->place = header.mention.place;
        file->sought = NULL;
    }
    file->section = section ? section : add_section(loader, header.mention, file->inherited);
    file->header = header;
    file->found = 0;
}

/* A file with no header is the section that it is named after. */
static void start_parent(Loader *loader, const File *child, Mention parent)
{
    static const char *const endings[] = {".tex", ".zed", ".zed8", ".utf8", NULL};
    g_autofree char *path = find_beside(child, parent.name, endings);
    if (!path) {
        stop(loader, parent.place,
             "cannot find the parent `%s`: it is no earlier section, and no .tex, .zed, .zed8 or "
             ".utf8 file beside this one has that name",
             parent.name);
        return;
    }
    const char *identity = identify(loader, path);
    if (is_open(loader, identity)) {
        stop(loader, parent.place, "the parent `%s` must come before this section in %s",
             parent.name, path);
        return;
    }
    bool inherited = !g_hash_table_contains(loader->named, identity);
    Section *section = add_section(loader, parent, inherited);
    File *file = section ? descend(loader, path, parent.place) : NULL;
    if (file) {
        file->inherited = inherited;
        file->section = section;
        file->sought = section;
    }
}

static bool awaits_parents(const Loader *loader, const Section *section)
{
    for (guint i = 0; i < loader->open->len; i++) {
        const File *file = loader->open->pdata[i];
        if (file->header.kind == PART_HEADER && file->section == section) {
            return true;
        }
    }
    return false;
}

/* One step towards having all the parents of the header that `file` has come to. */
static void find_parent(Loader *loader, File *file)
{
    if (file->found == file->header.parent_count) {
        file->header.kind = PART_END;
        return;
    }
    Mention mention = file->header.parents[file->found];
    const Section *parent = g_hash_table_lookup(loader->sections, mention.name);
    if (parent && awaits_parents(loader, parent)) {
        stop(loader, mention.place, "the parents are cyclic: `%s` would be its own ancestor",
             parent->name);
    } else if (parent) {
        section_add_parent(file->section, parent);
        file->found++;
    } else if (section_is_built_in(mention.name)) {
        file->found++;
    } else {
        start_parent(loader, file, mention);
    }
}

static void finish(Loader *loader)
{
    File *file = g_ptr_array_steal_index(loader->open, loader->open->len - 1);
    if (file->is_input) {
        innermost(loader)->section = file->section;
        innermost(loader)->sought = file->sought;
    } else if (file->sought && file->section) {
        /* No header has the file's name, which then stands for its last section. */
        section_add_parent(file->sought, file->section);
    }
    file_free(file);
}

/* Gives whether the next part of `file` is a box. */
static bool read_part(Loader *loader, File *file, Box *box)
{
    arena_clear(&file->arena);
    vocabulary_enter(loader->vocabulary, file->section);
    Part part = document_next(&file->document);
    loader->found_z |= part.kind == PART_BOX || part.kind == PART_HEADER;
    switch (part.kind) {
    case PART_END:
        finish(loader);
        break;
    case PART_BOX:
        *box = part.box;
        box->in_section = file->section != NULL;
        box->after_gap = loader->has_gap;
        if (loader->anchors) {
            anchors_read_box(loader->anchors, box);
        }
        break;
    case PART_INPUT:
        follow_input(loader, part.mention);
        break;
    case PART_HEADER:
        begin_section(loader, file, part);
        break;
    case PART_NO_SECTION:
        file->section = NULL;
        break;
    case PART_FAULT:
        loader->stopped = true;
        break;
    }
    return part.kind == PART_BOX;
}

bool loader_next(Loader *loader, Box *box)
{
    while (!loader->stopped && (loader->open->len > 0 || loader->count > 0)) {
        if (loader->open->len == 0) {
            loader->count--;
            start(loader, *loader->sources++);
        } else if (innermost(loader)->header.kind == PART_HEADER) {
            find_parent(loader, innermost(loader));
        } else if (read_part(loader, innermost(loader), box)) {
            return true;
        }
    }
    return false;
}

const Section *loader_section(const Loader *loader)
{
    return innermost(loader)->section;
}

bool loader_found_z(const Loader *loader)
{
    return loader->found_z;
}
