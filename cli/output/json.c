#include "cli/output/json.h"

#include "notation/print.h"

#include <glib.h>

static bool printed;

json_t *json_of_text(const char *text)
{
    if (!text) {
        return json_null();
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *json_of_names(Names names)
{
    json_t *array = json_array();
    for (size_t i = 0; i < names.count; i++) {
        json_array_append_new(array, json_of_text(names.items[i]));
    }
    return array;
}

json_t *json_of_axioms(Axioms axioms)
{
    json_t *array = json_array();
    for (size_t i = 0; i < axioms.count; i++) {
        json_array_append_new(array, json_of_text(axioms.items[i]->name));
    }
    return array;
}

GBytes *json_to_bytes(const json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    return g_bytes_new_with_free_func(text, text ? strlen(text) : 0, free, text);
}

json_t *json_from_bytes(GBytes *bytes)
{
    return json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, NULL);
}

json_t *json_of_term(Kernel *kernel, const Term *term)
{
    g_autofree char *text = print_term(kernel, term, MARKUP_UNICODE);
    return json_of_text(text);
}

const char *json_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

bool json_says(const json_t *object, const char *key, const char *text)
{
    return g_strcmp0(json_text(object, key), text) == 0;
}

bool json_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

size_t json_count(const json_t *object, const char *key)
{
    return (size_t)json_integer_value(json_object_get(object, key));
}

size_t json_length(const json_t *object, const char *key)
{
    return json_array_size(json_object_get(object, key));
}

bool json_agree(const json_t *left, const json_t *right, Names keys)
{
    bool agree = true;
    for (size_t i = 0; agree && i < keys.count; i++) {
        agree =
            json_equal(json_object_get(left, keys.items[i]), json_object_get(right, keys.items[i]));
    }
    return agree;
}

void json_take_text(json_t *object, const char *key, char *text)
{
    json_object_set_new(object, key, json_of_text(text));
    g_free(text);
}

bool json_has(const json_t *array, const json_t *value)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (json_equal(json_array_get(array, i), value)) {
            return true;
        }
    }
    return false;
}

bool json_has_text(const json_t *array, const char *text)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (g_strcmp0(json_string_value(json_array_get(array, i)), text) == 0) {
            return true;
        }
    }
    return false;
}

void json_unite(json_t *array, const json_t *more)
{
    for (size_t i = 0; i < json_array_size(more); i++) {
        if (!json_has(array, json_array_get(more, i))) {
            json_array_append(array, json_array_get(more, i));
        }
    }
}

static int append(const char *bytes, size_t length, void *text)
{
    g_string_append_len(text, bytes, (gssize)length);
    return 0;
}

char *json_document(json_t *object)
{
    GString *text = g_string_new(NULL);
    json_dump_callback(object, append, text, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    json_decref(object);
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

void json_print_object(json_t *object)
{
    g_autofree char *text = json_document(object);
    fputs(text, stdout);
    printed = true;
}

void json_print(const char *key, json_t *value)
{
    json_print_object(json_pack("{so}", key, value));
}

void json_print_opening(const char *key)
{
    printf("{\"%s\": [\n", key);
    printed = true;
}

bool json_is_printed(void)
{
    return printed;
}
