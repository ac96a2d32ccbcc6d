#include "notation/b/components.h"

#include "notation/b/assembly/assembly.h"
#include "notation/tags.h"

static void read_level(Assembly *assembly, Level *level)
{
    const BComponent *component = level->root->component;
    level->machine->state.name = kernel_name(assembly->kernel, component->name);
    level->machine->state.place = component->place;
    instance_read_constants(assembly, level->root);
    instance_read_state(assembly, level->root);
    instance_read_operations(assembly, level->root);
    if (!assembly->reading->failed) {
        level_flatten(assembly, level);
    }
}

static void read_levels(Assembly *assembly)
{
    if (!levels_build(assembly, assembly->files.main)) {
        return;
    }
    integers_declare(assembly);
    Level *level = NULL;
    for (guint i = 0; i < assembly->levels->len; i++) {
        level = assembly->levels->pdata[i];
        read_level(assembly, level);
    }
    if (level && !assembly->reading->failed) {
        sizes_read(assembly);
        assembly->development->machine = level->machine;
        assembly->development->definitions = assembly->files.main->definitions;
    }
}

/* Without some of the declarations, checking would only give more errors. */
static bool is_whole(const BFiles *files)
{
    GHashTableIter components;
    void *component = NULL;
    g_hash_table_iter_init(&components, files->by_name);
    while (g_hash_table_iter_next(&components, NULL, &component)) {
        if (!component || ((const BComponent *)component)->damaged) {
            return false;
        }
    }
    return files->main;
}

static void assemble(BDevelopment *development, Kernel *kernel, BFiles files, ReadOptions options,
                     BReading *reading)
{
    g_autoptr(GPtrArray) levels = g_ptr_array_new_with_free_func((GDestroyNotify)level_free);
    g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) globals = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) state_names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) constants = g_ptr_array_new();
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) locals = g_ptr_array_new();
    g_autoptr(GHashTable) notes = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) guarded = g_ptr_array_new();
    g_autoptr(GPtrArray) recalled = g_ptr_array_new();
    Assembly assembly = {
        .kernel = kernel,
        .arena = &development->arena,
        .reading = reading,
        .development = development,
        .files = files,
        .options = options,
        .levels = levels,
        .firsts = firsts,
        .globals = globals,
        .state_names = state_names,
        .constants = constants,
        .taken = taken,
        .locals = locals,
        .notes = notes,
        .guarded = guarded,
        .recalled = recalled,
    };
    read_levels(&assembly);
}

BDevelopment *b_development_read(Kernel *kernel, const Source *const *sources, size_t count,
                                 ReadOptions options, Diagnostics *diagnostics)
{
    BDevelopment *development = g_new(BDevelopment, 1);
    *development = (BDevelopment){
        .names = g_array_new(FALSE, FALSE, sizeof(GlobalName)),
        .passages = g_ptr_array_new(),
        .set_sizes = g_hash_table_new(NULL, NULL),
    };
    notation_choose_b(kernel);
    size_t errors = diagnostics_error_count(diagnostics);
    BFiles files = b_files_read(&development->arena, diagnostics, sources, count);
    if (is_whole(&files)) {
        g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(Origin));
        BReading *reading = b_reading_new(kernel, &development->arena, diagnostics);
        reading->origins = origins;
        reading->failed = diagnostics_error_count(diagnostics) > errors;
        assemble(development, kernel, files, options, reading);
        b_reading_free(reading);
    }
    for (guint i = 0; i < files.all->len; i++) {
        const BComponent *component = files.all->pdata[i];
        development->tags = tags_join(&development->arena, development->tags, component->tags);
    }
    b_files_free(&files);
    return development;
}

void b_development_free(BDevelopment *development)
{
    if (development) {
        g_array_unref(development->names);
        g_ptr_array_unref(development->passages);
        g_hash_table_unref(development->set_sizes);
        arena_clear(&development->arena);
        g_free(development);
    }
}
