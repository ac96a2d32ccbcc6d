#include "cli/oracle/table/columns.h"

#include "cli/oracle/table/run.h"
#include "machine/variables.h"
#include "notation/suggest.h"

#include <string.h>

enum { HEADING_MAX_BYTES = 1000 };

static void add_all(GArray *items, Terms variables, ColumnRole role)
{
    for (size_t i = 0; i < variables.count; i++) {
        Column column = {variables.items[i]->name, variables.items[i], role, items->len, NULL};
        g_array_append_val(items, column);
    }
}

static bool can_be_fixed(const Term *term)
{
    if (term->kind == TERM_CARRIER) {
        return term->type->parts[0]->kind == TYPE_GIVEN && !term->type->parts[0]->free;
    }
    return term->kind == TERM_CALL && term->symbol->kind == SYMBOL_CONSTANT && term->count == 0;
}

static GArray *constants_of(const Specification *specification)
{
    GArray *items = g_array_new(FALSE, FALSE, sizeof(Column));
    for (size_t i = 0; i < specification_name_count(specification); i++) {
        GlobalName global = specification_name(specification, i);
        if (global.term && global.formals.count == 0 && can_be_fixed(global.term)) {
            const Type *set =
                global.term->kind == TERM_CARRIER ? global.term->type->parts[0] : NULL;
            Column column = {global.name, global.term, COLUMN_CONSTANT, items->len, set};
            g_array_append_val(items, column);
        }
    }
    return items;
}

/* Takes `items`. */
static Columns *columns_of(const Kernel *kernel, const Specification *specification, GArray *items)
{
    Columns *columns = g_new(Columns, 1);
    *columns = (Columns){kernel, specification, .count = items->len,
                         .named = g_hash_table_new(g_str_hash, g_str_equal)};
    columns->items = (Column *)g_array_free(items, FALSE);

    /* A variable hides a constant of its name. */
    for (size_t i = 0; i < columns->count; i++) {
        g_hash_table_insert(columns->named, (char *)columns->items[i].name, &columns->items[i]);
    }
    return columns;
}

Columns *columns_new(const Kernel *kernel, const Specification *specification,
                     Observables observables)
{
    GArray *items = constants_of(specification);
    add_all(items, observables.given, COLUMN_GIVEN);
    add_all(items, observables.results, COLUMN_RESULT);
    add_all(items, observables.abstract, COLUMN_ABSTRACT);
    return columns_of(kernel, specification, items);
}

static Terms parameters_of(Kernel *kernel, const Operation *operation)
{
    return variables_union(kernel, operation->inputs, operation->outputs);
}

Columns *columns_for_log(Kernel *kernel, const Specification *specification, const Machine *machine)
{
    Terms parameters = {0};
    for (size_t i = 0; i < machine->operation_count; i++) {
        parameters =
            variables_union(kernel, parameters, parameters_of(kernel, machine->operations[i]));
    }
    GArray *items = constants_of(specification);
    size_t state = items->len;
    add_all(items, machine_after(kernel, machine->state.variables), COLUMN_RESULT);
    size_t start = items->len;
    add_all(items, machine->state.variables, COLUMN_START);
    size_t first = items->len;
    add_all(items, parameters, COLUMN_PARAMETER);
    Column operation = {"operation", term_truth(kernel, true), COLUMN_OPERATION, items->len, NULL};
    Columns *columns = columns_of(kernel, specification, g_array_append_val(items, operation));
    columns->machine = machine;
    columns->operation = &columns->items[operation.index];
    columns->state = &columns->items[state];
    columns->start = &columns->items[start];
    columns->calls = kernel_allocate(kernel, machine->operation_count, sizeof *columns->calls);
    for (size_t i = 0; i < machine->operation_count; i++) {
        Terms own = parameters_of(kernel, machine->operations[i]);
        columns->calls[i] = kernel_allocate(kernel, own.count + 1, sizeof(Column *));
        for (size_t j = 0; j < own.count; j++) {
            columns->calls[i][j] = &columns->items[first + terms_find(parameters, own.items[j])];
        }
    }
    return columns;
}

void columns_free(Columns *columns)
{
    g_hash_table_unref(columns->named);
    g_free(columns->items);
    g_free(columns);
}

bool heading_is_note(const char *heading)
{
    return heading[0] == '(' && g_str_has_suffix(heading, ")");
}

/* The heading as Z spells that name, for g_free. */
static char *respell(const Columns *columns, const char *heading)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = heading; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_utf8_strchr("’‘′´`ʼ", -1, character)) {
            g_string_append_c(plain, '\'');
        } else if (!g_unichar_isspace(character)) {
            g_string_append_unichar(plain, character);
        }
    }
    char *word = fragment_word(columns->specification, plain->str);
    return word ? word : g_strdup(plain->str);
}

static bool differ_only_in_case(const char *left, const char *right)
{
    g_autofree char *left_folded = g_utf8_casefold(left, -1);
    g_autofree char *right_folded = g_utf8_casefold(right, -1);
    return strcmp(left_folded, right_folded) == 0;
}

static bool decorates(const char *name, const char *bare)
{
    const char *rest = g_str_has_prefix(name, bare) ? name + strlen(bare) : "";
    return strlen(rest) == 1 && strchr("?!'", *rest);
}

static char *explain_unknown(const Columns *columns, const char *name)
{
    Suggestion suggestion = suggestion_for(name);

    /* However short the name, a decoration may have been left off. */
    suggestion.distance = MAX(suggestion.distance, 1);
    bool is_bare = false;
    for (size_t i = 0; i < columns->count; i++) {
        is_bare |= decorates(columns->items[i].name, name);
    }
    for (size_t i = 0; i < columns->count; i++) {
        if (!is_bare || decorates(columns->items[i].name, name)) {
            suggestion_consider(&suggestion, columns->items[i].name);
        }
    }
    g_autofree char *advice = suggestion_advice(&suggestion);
    g_autofree char *shown = excerpt(name);
    const char *lack = columns->machine ? "no operation has such a variable"
                                        : "the operation has no such variable";
    return *advice ? g_strconcat(lack, advice, NULL)
                   : g_strdup_printf("%s; head it (%s) if it is only a note", lack, shown);
}

static const Column *refuse(char **complaint, char *message)
{
    if (complaint) {
        *complaint = message;
    } else {
        g_free(message);
    }
    return NULL;
}

/* The state that an initialisation gives has no primes, but may be headed as an after-state. */
static const Column *find_initialised(const Columns *columns, const char *name)
{
    if (!g_str_has_suffix(name, "'")) {
        return NULL;
    }
    g_autofree char *bare = g_strndup(name, strlen(name) - 1);
    const Column *column = g_hash_table_lookup(columns->named, bare);
    bool is_state = !g_str_has_suffix(bare, "'") && !g_str_has_suffix(bare, "!");
    return column && column->role == COLUMN_RESULT && is_state ? column : NULL;
}

const Column *columns_find(const Columns *columns, const char *heading, char **complaint)
{
    const Column *found = g_hash_table_lookup(columns->named, heading);
    if (found) {
        return found;
    }
    if (!g_utf8_validate(heading, -1, NULL)) {
        return refuse(complaint, g_strdup(NOT_UTF8));
    }
    if (strlen(heading) > HEADING_MAX_BYTES) {
        return refuse(complaint, g_strdup("this is too long to be a heading"));
    }
    g_autofree char *name = respell(columns, heading);
    found = g_hash_table_lookup(columns->named, name);
    found = found ? found : find_initialised(columns, name);
    if (found) {
        return found;
    }
    for (const Column *column = columns->items; column < columns->items + columns->count;
         column++) {
        if (!differ_only_in_case(column->name, name)) {
            continue;
        }
        if (found && strcmp(found->name, column->name) != 0) {
            return refuse(complaint,
                          g_strdup_printf("this could be %s or %s, which differ in letter case",
                                          found->name, column->name));
        }
        found = column;
    }
    if (!found && (differ_only_in_case(name, "op") || differ_only_in_case(name, "call"))) {
        found = columns->operation;
    }
    return found || !complaint ? found : refuse(complaint, explain_unknown(columns, name));
}

char *columns_list(const Columns *columns)
{
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < columns->count; i++) {
        const Column *column = &columns->items[i];
        if (column->role == COLUMN_GIVEN || column->role == COLUMN_RESULT) {
            g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", column->name);
        }
    }
    return g_string_free(list, FALSE);
}
