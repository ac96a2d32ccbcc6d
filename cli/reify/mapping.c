/* GLib reads each heading and entry. It is handed one line at a time, as it keeps no places, lets a
 * repeated key win silently, and has no values of several lines. */
#include "cli/reify/mapping.h"

#include <stdint.h>
#include <string.h>

typedef struct {
    Mapping *mapping;
    Language language;
    Diagnostics *diagnostics;
    char **lines;
    unsigned next; /* among those, from 0 */
    MappingSection *section;
} Reader;

static void entry_free(void *data)
{
    MappingEntry *entry = data;
    g_free(entry->key);
    g_free(entry->pattern.text);
    g_array_unref(entry->pattern.starts);
    g_free(entry);
}

static void section_free(void *data)
{
    MappingSection *section = data;
    g_free(section->name);
    g_ptr_array_unref(section->entries);
    g_hash_table_unref(section->by_key);
    g_free(section);
}

void mapping_free(Mapping *mapping)
{
    if (mapping) {
        g_ptr_array_unref(mapping->sections);
        g_hash_table_unref(mapping->by_name);
        g_free(mapping);
    }
}

char *mapping_type_section(const char *subject)
{
    GString *name = g_string_new(subject);
    g_string_replace(name, " ", "", 0);
    /* A heading cannot hold the square brackets of a schema type. */
    g_strdelimit(g_strdelimit(name->str, "[", '('), "]", ')');
    return g_string_free(g_string_prepend(name, "type "), FALSE);
}

const Pattern *mapping_find(const Mapping *mapping, const char *section, const char *key)
{
    const MappingSection *found = section ? g_hash_table_lookup(mapping->by_name, section) : NULL;
    const MappingEntry *entry = found ? g_hash_table_lookup(found->by_key, key) : NULL;
    return entry ? &entry->pattern : NULL;
}

bool mapping_is_outer(const char *key)
{
    return strcmp(key, "imports") == 0 || strcmp(key, "declarations") == 0;
}

static size_t indentation(const char *line)
{
    return strspn(line, " \t");
}

/* Within a value, a line such as `#include <x.h>` is code. */
static bool is_idle(const char *line, bool is_in_value)
{
    const char *start = line + indentation(line);
    return !*start || (*start == '#' && !(is_in_value && g_ascii_isalpha(start[1])));
}

static Place place_in(const Reader *reader, unsigned line, size_t offset)
{
    glong column = g_utf8_strlen(reader->lines[line], (gssize)offset);
    return (Place){reader->mapping->path, line + 1, (unsigned)column + 1};
}

/* The value that starts with `first`, at the end of line `line`, and goes on in the lines that are
 * indented further. Those lose the indentation that they share. */
static Pattern read_pattern(Reader *reader, unsigned line, const char *first)
{
    size_t own = indentation(reader->lines[line]);
    size_t shared = SIZE_MAX;
    for (; reader->lines[reader->next]; reader->next++) {
        const char *text = reader->lines[reader->next];
        if (!is_idle(text, indentation(text) > own)) {
            if (indentation(text) <= own) {
                break;
            }
            shared = MIN(shared, indentation(text));
        }
    }
    GString *value = g_string_new(first);
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(Place));
    if (*first || shared == SIZE_MAX) {
        Place start = place_in(reader, line, strlen(reader->lines[line]) - strlen(first));
        g_array_append_val(starts, start);
    }
    for (unsigned i = line + 1; i < reader->next; i++) {
        const char *text = reader->lines[i];
        if (!is_idle(text, indentation(text) > own)) {
            Place start = place_in(reader, i, shared);
            g_string_append_printf(value, "%s%s", starts->len > 0 ? "\n" : "", text + shared);
            g_array_append_val(starts, start);
        }
    }
    return (Pattern){g_string_free(value, FALSE), starts};
}

static void open_section(Reader *reader, char *heading, Place place)
{
    g_strstrip(heading);
    g_autofree char *name = g_str_has_prefix(heading, "type ")
                                ? mapping_type_section(heading + strlen("type "))
                                : g_strdup(heading);
    reader->section = g_hash_table_lookup(reader->mapping->by_name, name);
    if (!reader->section) {
        reader->section = g_new(MappingSection, 1);
        *reader->section = (MappingSection){g_steal_pointer(&name), place,
                                            g_ptr_array_new_with_free_func(entry_free),
                                            g_hash_table_new(g_str_hash, g_str_equal)};
        g_ptr_array_add(reader->mapping->sections, reader->section);
        g_hash_table_insert(reader->mapping->by_name, reader->section->name, reader->section);
    }
}

/* Takes `entry`. */
static void add_entry(Reader *reader, MappingEntry *entry)
{
    MappingSection *section = reader->section;
    const MappingEntry *earlier = section ? g_hash_table_lookup(section->by_key, entry->key) : NULL;
    if (section && !earlier) {
        g_ptr_array_add(section->entries, entry);
        g_hash_table_insert(section->by_key, entry->key, entry);
        return;
    }
    if (earlier) {
        diagnostics_error(reader->diagnostics, entry->place,
                          "'%s' is already given on line %u; to go on with a value, indent the "
                          "next line",
                          entry->key, earlier->place.line);
    } else {
        diagnostics_error(reader->diagnostics, entry->place,
                          "'%s' stands before any heading, such as [suite]", entry->key);
    }
    entry_free(entry);
}

static void read_item(Reader *reader, unsigned line)
{
    const char *text = reader->lines[line] + indentation(reader->lines[line]);
    Place place = place_in(reader, line, indentation(reader->lines[line]));
    const char *odd_space = g_strstr_len(text, (gssize)strcspn(text, "="), "\u00A0");
    if (odd_space) {
        diagnostics_error(reader->diagnostics,
                          place_in(reader, line, (size_t)(odd_space - reader->lines[line])),
                          "this is a no-break space; write a plain one");
        return;
    }
    bool is_heading = *text == '[';
    g_autofree char *data = g_strconcat(is_heading ? "" : "[line]\n", text, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_key_file_load_from_data(file, data, strlen(data), G_KEY_FILE_KEEP_TRANSLATIONS, NULL)) {
        diagnostics_error(reader->diagnostics, place, "%s",
                          is_heading ? "a heading is a name in square brackets, alone on its line"
                                     : "expected 'key = value'; a line that goes on with a value "
                                       "must be indented, and a comment starts with '#'");
        return;
    }
    g_autofree char *group = g_key_file_get_start_group(file);
    g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);
    if (is_heading) {
        open_section(reader, group, place);
    } else if (keys[0]) {
        g_autofree char *first = g_key_file_get_value(file, group, keys[0], NULL);
        MappingEntry *entry = g_new(MappingEntry, 1);
        *entry = (MappingEntry){g_strdup(keys[0]), place, read_pattern(reader, line, first)};
        if (!mapping_is_outer(entry->key)) {
            g_autofree char *whole = entry->pattern.text;
            entry->pattern.text = code_without_remarks(reader->language, whole);
        }
        add_entry(reader, entry);
    }
}

Mapping *mapping_read(const Source *source, Language language, Diagnostics *diagnostics)
{
    Mapping *mapping = g_new(Mapping, 1);
    *mapping = (Mapping){source ? source->name : NULL, g_ptr_array_new_with_free_func(section_free),
                         g_hash_table_new(g_str_hash, g_str_equal)};
    g_auto(GStrv) lines = g_strsplit(source ? source->text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_strchomp(*line);
    }
    Reader reader = {mapping, language, diagnostics, .lines = lines};
    while (lines[reader.next]) {
        unsigned line = reader.next++;
        if (!is_idle(lines[line], false)) {
            read_item(&reader, line);
        }
    }
    return mapping;
}
