#include "notation/b/parser/loader.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    BFiles files;
    GHashTable *by_path; /* each file that has been read, to its component or NULL */
    GHashTable *heights; /* each component whose links are followed, to its longest chain */
    GPtrArray *trail;    /* the components whose links are being followed */
    GHashTable *wanted;  /* the components that another names */
    bool tangled;
} Loader;

BNodes b_clause_items(const BComponent *component, BClause clause)
{
    const BNode *list = component->clauses[clause];
    return list && list->kind == B_LIST ? list->operands : (BNodes){0};
}

const char *b_plain_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

const BComponent *b_files_find(const BFiles *files, const BNode *instance)
{
    return instance->kind == B_INSTANCE
               ? g_hash_table_lookup(files->by_name, b_plain_name(instance->text))
               : NULL;
}

static BComponent *parse(Loader *loader, const char *path, const Source *source)
{
    g_autofree char *key = g_canonicalize_filename(path, NULL);
    void *known = NULL;
    if (g_hash_table_lookup_extended(loader->by_path, key, NULL, &known)) {
        return known;
    }
    source = source ? source : diagnostics_read_file(loader->diagnostics, path);
    BComponent *component =
        source ? b_parse_component(loader->arena, loader->diagnostics, source) : NULL;
    g_hash_table_insert(loader->by_path, g_steal_pointer(&key), component);
    if (component) {
        g_ptr_array_add(loader->files.all, component);
    }
    return component;
}

static void add_named(Loader *loader, const Source *source)
{
    BComponent *component = parse(loader, source->name, source);
    const BComponent *earlier =
        component ? g_hash_table_lookup(loader->files.by_name, component->name) : NULL;
    if (earlier && earlier != component) {
        diagnostics_error(loader->diagnostics, component->place,
                          "there is already a component named `%s`, in %s", component->name,
                          earlier->place.file);
    } else if (component) {
        g_hash_table_insert(loader->files.by_name, (char *)component->name, component);
    }
    loader->tangled |= !component || (earlier && earlier != component);
}

/* The file for `name` beside `neighbour`, for g_free. It need not exist. */
static char *path_beside(const char *neighbour, const char *name, const char *suffix)
{
    const char *slash = strrchr(neighbour, G_DIR_SEPARATOR);
    int folder = slash ? (int)(slash + 1 - neighbour) : 0;
    return g_strdup_printf("%.*s%s%s", folder, neighbour, name, suffix);
}

/* The file that a pragma names, or else the first with the component's name; for g_free. Gives
 * NULL, with an error, if there is none. */
static char *locate(Loader *loader, const BComponent *from, const BNode *instance)
{
    static const char *const suffixes[] = {".mch", ".ref", ".sys", ".MCH", ".REF", ".SYS"};
    if (instance->label) {
        const char *neighbour = g_path_is_absolute(instance->label) ? "" : from->place.file;
        g_autofree char *path = path_beside(neighbour, instance->label, "");
        if (diagnostics_has_file(loader->diagnostics, path)) {
            return g_steal_pointer(&path);
        }
        diagnostics_error(loader->diagnostics, instance->place,
                          "cannot find `%s`: there is no file %s", instance->text, path);
        return NULL;
    }
    const char *name = b_plain_name(instance->text);
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *path = path_beside(from->place.file, name, suffixes[i]);
        g_autofree char *identity = diagnostics_identify_file(loader->diagnostics, path);
        if (identity) {
            return g_steal_pointer(&path);
        }
    }
    diagnostics_error(loader->diagnostics, instance->place,
                      "cannot find `%s`: there is no %s.mch or %s.ref beside this file%s", name,
                      name, name,
                      g_str_has_prefix(name, "Library") && g_ascii_isupper(name[strlen("Library")])
                          ? "; ProB's external functions are not supported"
                          : "");
    return NULL;
}

static const BComponent *find(Loader *loader, const BComponent *from, const BNode *instance)
{
    const char *name = b_plain_name(instance->text);
    void *known = NULL;
    if (g_hash_table_lookup_extended(loader->files.by_name, name, NULL, &known)) {
        return known;
    }
    g_autofree char *path = locate(loader, from, instance);
    BComponent *component = path ? parse(loader, path, NULL) : NULL;
    if (component && strcmp(component->name, name) != 0) {
        diagnostics_warning(loader->diagnostics, instance->place,
                            "the component in %s is named `%s`, not `%s`", component->place.file,
                            component->name, name);
    }
    g_hash_table_insert(loader->files.by_name, (char *)name, component);
    return component;
}

static void report_cycle(Loader *loader, guint first, Place place)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = first; i < loader->trail->len; i++) {
        g_string_append_printf(names, "%s, ", ((const BComponent *)loader->trail->pdata[i])->name);
    }
    diagnostics_error(loader->diagnostics, place, "a component cannot depend on itself: %s%s",
                      names->str, ((const BComponent *)loader->trail->pdata[first])->name);
    loader->tangled = true;
}

static unsigned follow_links(Loader *loader, const BComponent *component);

/* Gives the length of the longest chain that starts with what `instance` names. */
static unsigned follow(Loader *loader, const BComponent *from, BClause clause,
                       const BNode *instance)
{
    const BComponent *target = instance->kind == B_INSTANCE ? find(loader, from, instance) : NULL;
    guint place = 0;
    if (!target || loader->tangled) {
        return 0;
    }
    g_hash_table_add(loader->wanted, (void *)target);
    if (g_ptr_array_find(loader->trail, target, &place)) {
        report_cycle(loader, place, instance->place);
        return 0;
    }
    if (target->kind == B_IMPLEMENTATION ||
        (target->kind == B_REFINEMENT && clause != B_CLAUSE_REFINES)) {
        diagnostics_error(loader->diagnostics, instance->place, "%s cannot name `%s`, which is %s",
                          b_clause_text(clause), target->name,
                          target->kind == B_REFINEMENT ? "a refinement" : "an implementation");
        loader->tangled = true;
        return 0;
    }
    unsigned height = loader->trail->len < B_MAX_COMPONENT_DEPTH ? follow_links(loader, target) : 1;
    if (loader->trail->len + height > B_MAX_COMPONENT_DEPTH && !loader->tangled) {
        diagnostics_error(loader->diagnostics, instance->place,
                          "components name each other past the limit of %d levels",
                          B_MAX_COMPONENT_DEPTH);
        loader->tangled = true;
    }
    return height;
}

static unsigned follow_links(Loader *loader, const BComponent *component)
{
    static const BClause links[] = {B_CLAUSE_REFINES,  B_CLAUSE_SEES,    B_CLAUSE_USES,
                                    B_CLAUSE_INCLUDES, B_CLAUSE_EXTENDS, B_CLAUSE_IMPORTS};
    unsigned height = GPOINTER_TO_UINT(g_hash_table_lookup(loader->heights, component));
    if (height > 0) {
        return height;
    }
    g_ptr_array_add(loader->trail, (void *)component);
    for (size_t i = 0; i < G_N_ELEMENTS(links); i++) {
        BNodes instances = b_clause_items(component, links[i]);
        for (size_t j = 0; j < instances.count; j++) {
            unsigned below = follow(loader, component, links[i], instances.items[j]);
            height = MAX(height, below);
        }
    }
    g_ptr_array_remove_index(loader->trail, loader->trail->len - 1);
    g_hash_table_insert(loader->heights, (void *)component, GUINT_TO_POINTER(height + 1));
    return height + 1;
}

static const BComponent *choose_main(Loader *loader)
{
    const BComponent *chosen = NULL;
    for (size_t i = 0; i < loader->files.named_count; i++) {
        const BComponent *component = loader->files.all->pdata[i];
        if (g_hash_table_contains(loader->wanted, component)) {
            continue;
        }
        if (chosen) {
            diagnostics_error(loader->diagnostics, component->place,
                              "`%s` and `%s` are unrelated: give one component at a time, or with "
                              "those that it includes, sees or refines",
                              chosen->name, component->name);
            return NULL;
        }
        chosen = component;
    }
    return chosen;
}

BFiles b_files_read(Arena *arena, Diagnostics *diagnostics, const Source *const *sources,
                    size_t count)
{
    g_autoptr(GHashTable) by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) heights = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) trail = g_ptr_array_new();
    BFiles files = {.all = g_ptr_array_new(), .by_name = g_hash_table_new(g_str_hash, g_str_equal)};
    Loader loader = {arena, diagnostics, files, by_path, heights, trail, wanted, false};
    for (size_t i = 0; i < count; i++) {
        add_named(&loader, sources[i]);
    }
    loader.files.named_count = files.all->len;
    for (size_t i = 0; i < loader.files.named_count; i++) {
        follow_links(&loader, files.all->pdata[i]);
    }
    loader.files.main = loader.tangled ? NULL : choose_main(&loader);
    return loader.files;
}

void b_files_free(BFiles *files)
{
    g_ptr_array_unref(files->all);
    g_hash_table_unref(files->by_name);
}
