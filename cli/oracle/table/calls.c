#include "cli/oracle/table/calls.h"

#include "notation/suggest.h"

#include <string.h>

enum { NAME_MAX_BYTES = 1000 };

static size_t place_of_name(const Machine *machine, const char *name)
{
    for (size_t i = 0; i < machine->operation_count; i++) {
        if (strcmp(machine->operations[i]->name, name) == 0) {
            return i;
        }
    }
    return NO_OPERATION;
}

/* In any letter case where only one fits. */
static size_t place_of_spelling(const Columns *columns, const char *text)
{
    const Machine *machine = columns->machine;
    g_autofree char *word = fragment_word(columns->specification, text);
    size_t place = word ? place_of_name(machine, word) : NO_OPERATION;
    if (place != NO_OPERATION) {
        return place;
    }
    size_t count = 0;
    for (size_t i = 0; i < machine->operation_count; i++) {
        if (g_ascii_strcasecmp(machine->operations[i]->name, text) == 0) {
            place = i;
            count++;
        }
    }
    static const char *const starts[] = {"INITIALISATION", "INITIALIZATION"};
    for (size_t i = 0; count == 0 && i < G_N_ELEMENTS(starts); i++) {
        if (g_ascii_strcasecmp(starts[i], text) == 0) {
            return 0;
        }
    }
    return count == 1 ? place : NO_OPERATION;
}

static char *advice_on(const Columns *columns, const char *name)
{
    const Machine *machine = columns->machine;
    Suggestion suggestion = suggestion_for(name);
    GString *list = g_string_new("; a row calls ");
    for (size_t i = 1; i < machine->operation_count; i++) {
        suggestion_consider(&suggestion, machine->operations[i]->name);
        g_string_append_printf(list, "%s, ", machine->operations[i]->name);
    }
    g_string_append(list, "or INITIALISATION to start a new run");
    if (specification_find_schema(columns->specification, name)) {
        g_string_append(list, ", and --op chooses other operations");
    } else if (suggestion.nearest) {
        g_string_free(list, TRUE);
        return suggestion_advice(&suggestion);
    }
    return g_string_free(list, FALSE);
}

bool call_identify(const Columns *columns, Run *run)
{
    Cell cell = run->cells[columns->operation->index];
    const char *heading = columns->operation->name;
    if (!cell.text || !*cell.text) {
        return run_spoil(run, cell.position, heading, "the row names no operation");
    }
    run->operation = place_of_name(columns->machine, cell.text);
    if (run->operation != NO_OPERATION) {
        return true;
    }
    if (!g_utf8_validate(cell.text, -1, NULL)) {
        return run_spoil(run, cell.position, heading, NOT_UTF8);
    }
    if (strlen(cell.text) < NAME_MAX_BYTES) {
        run->operation = place_of_spelling(columns, cell.text);
    }
    if (run->operation != NO_OPERATION) {
        return true;
    }
    g_autofree char *shown = excerpt(cell.text);
    g_autofree char *advice = advice_on(columns, shown);
    return run_spoil(run, cell.position, heading, "`%s` is no operation of the machine%s", shown,
                     advice);
}

static const Column *namesake(const Columns *columns, const Run *run, const Column *column)
{
    const Column *const *own = columns->calls[run->operation];
    while (*own && *own != column && strcmp((*own)->name, column->name) != 0) {
        own++;
    }
    return *own;
}

const Column *call_column(const Columns *columns, const Run *run, const Column *column)
{
    const Column *own = columns->machine ? namesake(columns, run, column) : NULL;
    return own ? own : column;
}

static bool has_value(Cell cell)
{
    return cell.text && *cell.text && strcmp(cell.text, UNOBSERVED) != 0;
}

/* A heading names one column for all the variables of that name. */
static void move_cell(const Columns *columns, Run *run, const Column *column)
{
    Cell cell = run->cells[column->index];
    const Column *own = namesake(columns, run, column);
    run->cells[column->index] = (Cell){0};
    if (own) {
        run->cells[own->index] = cell;
    } else if (has_value(cell) && strcmp(cell.text, "-") != 0) {
        run_spoil(run, cell.position, column->name,
                  "%s has no such input or output; leave it empty",
                  columns->machine->operations[run->operation]->name);
    }
}

static void check_start(const Columns *columns, Run *run)
{
    const Column *end = columns->start + columns->machine->state.variables.count;
    const Column *given = columns->start;
    while (given < end && !has_value(run->cells[given->index])) {
        given++;
    }
    run->is_placed = given < end;
    if (run->is_placed && run->operation != 0) {
        run_spoil(
            run, run->cells[given->index].position, given->name,
            "only INITIALISATION can put the machine in a state; head the column %s' for what "
            "was seen after a call",
            given->name);
    }
    for (const Column *column = columns->start; run->is_placed && !run->is_spoilt && column < end;
         column++) {
        if (!has_value(run->cells[column->index])) {
            run_spoil(run, run->cells[column->index].position, column->name,
                      "there is no value, and a starting state needs all its variables");
        }
    }
}

void call_arrange(const Columns *columns, Run *run)
{
    for (const Column *column = columns->items; column < columns->operation; column++) {
        if (column->role == COLUMN_PARAMETER && run->cells[column->index].text) {
            move_cell(columns, run, column);
        }
    }
    run->cells[columns->operation->index].text = NULL;
    check_start(columns, run);
    const Operation *operation = columns->machine->operations[run->operation];
    for (size_t i = 0; i < operation->inputs.count && !operation->initialises; i++) {
        const Column *input = columns->calls[run->operation][i];
        if (!has_value(run->cells[input->index])) {
            run_spoil(run, run->cells[input->index].position, input->name,
                      "there is no value, and a call of %s needs its inputs", operation->name);
        }
    }
}
