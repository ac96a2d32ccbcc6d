#include "cli/oracle/table/jsonl.h"

#include "cli/oracle/cells/literal.h"
#include "cli/oracle/cells/numerals.h"
#include "cli/oracle/table/calls.h"
#include "notation/print.h"

#include <float.h>
#include <jansson.h>
#include <string.h>

enum { MOST_REMEMBERED_KEYS = 1000, KEY_MAX_BYTES = 1000, TEXT_BLOCK_BYTES = 1000 };

struct JsonReader {
    const Columns *columns;
    const Spelling *spelling;
    GHashTable *keys; /* to the Column, or to NULL if it has been reported */
    GString *text;
    GStringChunk *cells;
};

JsonReader *json_reader_new(const Columns *columns)
{
    JsonReader *reader = g_new(JsonReader, 1);
    *reader = (JsonReader){columns, literal_spelling(columns->kernel),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           g_string_new(NULL), g_string_chunk_new(TEXT_BLOCK_BYTES)};
    return reader;
}

void json_reader_free(JsonReader *reader)
{
    g_hash_table_unref(reader->keys);
    g_string_free(reader->text, TRUE);
    g_string_chunk_free(reader->cells);
    g_free(reader);
}

/* Writing JSON as the text of a cell. Each function gives false if the shape does not suit the
 * type. */

static bool put_value(const JsonReader *reader, json_t *value, const Type *type);

/* The shortest decimal that is read as the same double: 0.1 means one tenth. */
static void put_real(GString *out, double real)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (int precision = DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
        g_snprintf(digits, sizeof digits, "%.*g", precision, real);
        if (g_ascii_strtod(digits, NULL) == real) {
            break;
        }
    }
    g_string_append(out, digits);
}

/* Brackets keep more than a word apart from its neighbours. */
static void put_text(const JsonReader *reader, const char *text, const Type *type)
{
    GString *out = reader->text;
    if (literal_is_string_type(reader->columns->kernel, type)) {
        literal_append_string(out, text);
        return;
    }
    bool is_word = *text && text[literal_word_length(text)] == '\0';
    g_string_append(out, is_word ? "" : "(");
    g_string_append(out, text);
    g_string_append(out, is_word ? "" : ")");
}

static bool put_part(const JsonReader *reader, json_t *value, const Type *type)
{
    if (json_is_string(value)) {
        put_text(reader, json_string_value(value), type);
        return true;
    }
    return put_value(reader, value, type);
}

static bool is_relation(const Type *type)
{
    return type->kind == TYPE_POWER && type->parts[0]->kind == TYPE_PRODUCT &&
           type->parts[0]->count == 2;
}

/* Where the items could not be arrays, arrays are the pairs of a relation on the integers. */
static bool is_sequence(json_t *array, const Type *type)
{
    return is_relation(type) && type->parts[0]->parts[0]->kind == TYPE_INTEGER &&
           (type->parts[0]->parts[1]->count > 0 || !json_is_array(json_array_get(array, 0)));
}

/* The first `count` items, as the parts of a tuple. */
static bool put_parts(const JsonReader *reader, json_t *array, size_t count, const Type *type)
{
    bool nests = reader->spelling->only_pairs && count > type->count;
    if (type->kind != TYPE_PRODUCT || (count != type->count && !nests)) {
        return false;
    }
    bool fits = nests ? put_parts(reader, array, count - 1, type->parts[0])
                      : put_part(reader, json_array_get(array, 0), type->parts[0]);
    for (size_t i = 1; fits && i < type->count; i++) {
        g_string_append(reader->text, ", ");
        fits = put_part(reader, json_array_get(array, count - type->count + i), type->parts[i]);
    }
    return fits;
}

static bool put_array(const JsonReader *reader, json_t *array, const Type *type)
{
    LiteralKind kind = type->kind != TYPE_POWER   ? LITERAL_TUPLE
                       : is_sequence(array, type) ? LITERAL_SEQUENCE
                                                  : LITERAL_SET;
    g_string_append(reader->text, reader->spelling->brackets[kind].opening);
    bool fits = kind != LITERAL_TUPLE || put_parts(reader, array, json_array_size(array), type);
    for (size_t i = 0; fits && kind != LITERAL_TUPLE && i < json_array_size(array); i++) {
        const Type *member = kind == LITERAL_SET ? type->parts[0] : type->parts[0]->parts[1];
        g_string_append(reader->text, i > 0 ? ", " : "");
        fits = put_part(reader, json_array_get(array, i), member);
    }
    g_string_append(reader->text, reader->spelling->brackets[kind].closing);
    return fits;
}

static bool put_binding(const JsonReader *reader, json_t *object, const Type *type)
{
    GString *out = reader->text;
    bool fits = json_object_size(object) == type->count;
    g_string_append(out, reader->spelling->brackets[LITERAL_BINDING].opening);
    for (size_t i = 0; fits && i < type->count; i++) {
        json_t *part = json_object_get(object, type->fields[i]);
        g_string_append_printf(out, "%s%s %s ", i > 0 ? ", " : "", type->fields[i],
                               reader->spelling->field_sign);
        fits = part && put_part(reader, part, type->parts[i]);
    }
    g_string_append(out, reader->spelling->brackets[LITERAL_BINDING].closing);
    return fits;
}

static bool put_function(const JsonReader *reader, json_t *object, const Type *type)
{
    GString *out = reader->text;
    const char *before = "";
    const char *key = NULL;
    json_t *image = NULL;
    g_string_append_c(out, '{');
    json_object_foreach (object, key, image) {
        g_string_append(out, before);
        put_text(reader, key, type->parts[0]->parts[0]);
        g_string_append_printf(out, " %s ", reader->spelling->maplet);
        if (!put_part(reader, image, type->parts[0]->parts[1])) {
            return false;
        }
        before = ", ";
    }
    g_string_append_c(out, '}');
    return true;
}

static bool put_value(const JsonReader *reader, json_t *value, const Type *type)
{
    GString *out = reader->text;
    if (json_is_array(value)) {
        return put_array(reader, value, type);
    }
    if (json_is_object(value)) {
        return type->kind == TYPE_BINDING ? put_binding(reader, value, type)
                                          : is_relation(type) && put_function(reader, value, type);
    }
    if (json_is_string(value) && literal_is_string_type(reader->columns->kernel, type)) {
        literal_append_string(out, json_string_value(value));
    } else if (json_is_string(value)) {
        g_string_append(out, json_string_value(value));
    } else if (json_is_integer(value)) {
        numeral_append(out, json_integer_value(value));
    } else if (json_is_real(value)) {
        put_real(out, json_real_value(value));
    } else if (json_is_boolean(value)) {
        g_string_append(out, json_is_true(value) ? "true" : "false");
    }
    return !json_is_null(value);
}

/* Members. */

static const Column *column_for(JsonReader *reader, const char *key, size_t position, Run *run)
{
    void *known = NULL;
    if (g_hash_table_lookup_extended(reader->keys, key, NULL, &known)) {
        return known;
    }
    g_autofree char *complaint = NULL;
    const Column *column = columns_find(reader->columns, key, &complaint);
    if (!column) {
        run_flaw(run, position, key, complaint);
    }
    if (g_hash_table_size(reader->keys) < MOST_REMEMBERED_KEYS && strlen(key) < KEY_MAX_BYTES) {
        g_hash_table_insert(reader->keys, g_strdup(key), (Column *)column);
    }
    return column;
}

static void read_member(JsonReader *reader, const Column *column, json_t *value, size_t position,
                        Run *run)
{
    Cell *cell = &run->cells[column->index];
    g_string_truncate(reader->text, 0);
    if (cell->position > 0) {
        run_spoil(run, position, column->name, "column %zu is %s too", cell->position,
                  column->name);
    } else if (json_is_null(value)) {
        cell->text = UNOBSERVED;
    } else if (put_value(reader, value, column->term->type)) {
        cell->text = g_strstrip(g_string_chunk_insert(reader->cells, reader->text->str));
    } else {
        g_autofree char *type =
            print_type(reader->columns->kernel, column->term->type, MARKUP_UNICODE);
        run_spoil(run, position, column->name, "this JSON does not have the shape of the type %s",
                  type);
    }
    cell->position = position;
}

static bool explain_error(const json_error_t *error, Run *run)
{
    g_autofree char *shown = excerpt(error->text);
    enum json_error_code code = json_error_code(error);
    return run_spoil(run, 0, NULL, "this line is not JSON: %s%s", shown,
                     code == json_error_numeric_overflow         ? "; write the number as a string"
                     : code == json_error_premature_end_of_input ? "; each run must be on one line"
                                                                 : "");
}

/* It comes first, as the types of the other members depend on it. */
static bool read_operation(JsonReader *reader, json_t *object, Run *run)
{
    const Columns *columns = reader->columns;
    Cell *cell = &run->cells[columns->operation->index];
    size_t position = 0;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object, key, value) {
        position++;
        if (!cell->text && json_is_string(value) &&
            columns_find(columns, key, NULL) == columns->operation) {
            char *text = g_string_chunk_insert(reader->cells, json_string_value(value));
            *cell = (Cell){g_strstrip(text), position};
        }
    }
    return call_identify(columns, run);
}

/* A step of `zetac testgen --json` has its values in objects, beside members of its own. */
static bool is_group(const JsonReader *reader, const char *key, const json_t *value)
{
    return reader->columns->machine && json_is_object(value) &&
           (strcmp(key, "inputs") == 0 || strcmp(key, "outputs") == 0 ||
            strcmp(key, "start") == 0) &&
           !g_hash_table_contains(reader->columns->named, key);
}

static void read_members(JsonReader *reader, json_t *object, bool is_inner, Run *run)
{
    const Columns *columns = reader->columns;
    bool is_step = !is_inner && is_group(reader, "inputs", json_object_get(object, "inputs"));
    size_t position = 0;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object, key, value) {
        position++;
        if (heading_is_note(key)) {
            if (!run->label && json_is_string(value)) {
                run->label = g_string_chunk_insert(reader->cells, json_string_value(value));
            }
        } else if (!is_inner && is_group(reader, key, value)) {
            read_members(reader, value, true, run);
        } else if (!is_step || (strcmp(key, "role") != 0 && strcmp(key, "open") != 0)) {
            const Column *column = column_for(reader, key, position, run);
            if (column && column == columns->operation && !is_inner &&
                run->cells[column->index].position == position) {
                continue;
            }
            if (column) {
                read_member(reader,
                            is_inner || column != columns->operation
                                ? call_column(columns, run, column)
                                : column,
                            value, position, run);
            }
        }
    }
}

bool json_reader_read(JsonReader *reader, Line line, Run *run)
{
    run_reset(run, line.number, line.number);
    g_string_chunk_clear(reader->cells);
    json_error_t error;
    json_auto_t *object =
        json_loadb(line.text, line.length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    if (!object) {
        return explain_error(&error, run);
    }
    if (!json_is_object(object)) {
        return run_spoil(run, 0, NULL, "this line is not a JSON object");
    }
    if (reader->columns->machine && !read_operation(reader, object, run)) {
        return false;
    }
    read_members(reader, object, false, run);
    return true;
}
