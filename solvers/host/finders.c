#include "solvers/host/finders.h"

#include "notation/suggest.h"

#include <string.h>

/* Knowing these without loading them saves starting a process that would only decline. */
static const FinderProfile SHIPPED[] = {
    {.name = "enumerate", .shipped = true, .searches = true},
    {.name = "z3", .shipped = true, .solves = true},
    {.name = "anneal", .shipped = true, .searches = true},
};

static Finder *find(const Finders *finders, const char *name)
{
    for (size_t i = 0; i < finders->list->len; i++) {
        Finder *finder = &g_array_index(finders->list, Finder, i);
        if (strcmp(finder->profile.name, name) == 0) {
            return finder;
        }
    }
    return NULL;
}

static void add(Finders *finders, FinderProfile profile, const char *path)
{
    /* Given a bare file name, dlopen would search the system's libraries. */
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    Finder finder = {.profile = profile, .path = g_string_chunk_insert(finders->strings, absolute)};
    finder.profile.name = g_string_chunk_insert(finders->strings, profile.name);
    g_array_append_val(finders->list, finder);
}

/* Each of these gives NULL, or what is wrong. */

static char *add_plugin(Finders *finders, const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return g_strdup_printf("cannot load the plugin %s: there is no such file", path);
    }
    g_autofree char *name = g_filename_display_basename(path);
    if (g_str_has_suffix(name, ".so") && strcmp(name, ".so") != 0) {
        name[strlen(name) - strlen(".so")] = '\0';
    }
    if (find(finders, name)) {
        return g_strdup_printf("cannot load the plugin %s: there is already a finder named %s, so "
                               "rename the file",
                               path, name);
    }
    add(finders, (FinderProfile){.name = name, .searches = true, .solves = true}, path);
    return NULL;
}

static char *describe_unknown(const Finders *finders, const char *name)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (size_t i = 0; i < finders->list->len; i++) {
        g_ptr_array_add(known, (void *)finders_profile(finders, i).name);
    }
    g_autofree char *advice = suggestion_among(name, known);
    return g_strdup_printf("there is no finder named '%s'%s", name, advice);
}

static char *keep_only(Finders *finders, Names names)
{
    for (size_t i = 0; i < names.count; i++) {
        if (!find(finders, names.items[i])) {
            return describe_unknown(finders, names.items[i]);
        }
    }
    for (guint place = finders->list->len; place-- > 0;) {
        bool named = false;
        for (size_t i = 0; i < names.count; i++) {
            named |= strcmp(names.items[i], finders_profile(finders, place).name) == 0;
        }
        if (!named) {
            g_array_remove_index(finders->list, place);
        }
    }
    return NULL;
}

Finders *finders_new(FinderOptions options, char **error)
{
    Finders *finders = g_new(Finders, 1);
    *finders = (Finders){
        .strings = g_string_chunk_new(PATH_MAX),
        .list = g_array_new(false, false, sizeof(Finder)),
        .warnings = g_ptr_array_new_with_free_func(g_free),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SHIPPED); i++) {
        g_autofree char *path = g_strdup_printf("%s/%s.so", options.folder, SHIPPED[i].name);
        add(finders, SHIPPED[i], path);
    }
    char *fault = NULL;
    for (size_t i = 0; i < options.plugins.count && !fault; i++) {
        fault = add_plugin(finders, options.plugins.items[i]);
    }
    if (!fault && options.only) {
        fault = keep_only(finders, *options.only);
    }
    if (fault) {
        *error = fault;
        finders_free(finders);
        return NULL;
    }
    return finders;
}

void finders_free(Finders *finders)
{
    if (!finders) {
        return;
    }
    for (size_t i = 0; i < finders->list->len; i++) {
        process_stop(&g_array_index(finders->list, Finder, i).process);
    }
    g_array_unref(finders->list);
    g_ptr_array_unref(finders->warnings);
    g_string_chunk_free(finders->strings);
    g_free(finders);
}

size_t finders_count(const Finders *finders)
{
    return finders->list->len;
}

bool finders_has(const Finders *finders, const char *name)
{
    return finders && name && find(finders, name);
}

FinderProfile finders_profile(const Finders *finders, size_t index)
{
    return g_array_index(finders->list, Finder, index).profile;
}

void finders_warn(Finders *finders, const Finder *finder, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *rest = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *warning = g_strdup_printf("the finder %s %s", finder->profile.name, rest);
    if (!g_ptr_array_find_with_equal_func(finders->warnings, warning, g_str_equal, NULL)) {
        g_ptr_array_add(finders->warnings, g_steal_pointer(&warning));
    }
}

char *finders_take_warning(Finders *finders)
{
    if (finders->warnings_taken == finders->warnings->len) {
        return NULL;
    }
    return g_strdup(g_ptr_array_index(finders->warnings, finders->warnings_taken++));
}
