#include "cli/oracle/cells/values.h"

#include "cli/oracle/cells/literal.h"
#include "cli/oracle/cells/numerals.h"
#include "evaluator/set.h"
#include "notation/print.h"
#include "notation/suggest.h"

#include <string.h>

enum { FUEL_FOR_A_RUN = 1000000000 };

typedef enum { CELL_DONE, CELL_POSTPONED, CELL_DESCRIBED } CellState;

struct ValueReader {
    Setting setting;
    Value *values;
    CellState *states;
    Kernel *store;
    const Spelling *spelling;
    Evaluator *evaluator; /* holds the values, and computes the domains of constructors */
    GHashTable *domains;  /* constructor to Routine */
    GHashTable *globals;  /* the user's names for values, to their terms */

    /* The cell in hand. */
    const char *text;
    GArray *literals;
    GArray *stack; /* of Value: the parts of the compounds that are being read */
    GString *atom;
    char *complaint;
};

static void forget_values(ValueReader *reader)
{
    for (size_t i = 0; i < reader->setting.columns->count; i++) {
        reader->values[i] = UNKNOWN;
        reader->states[i] = CELL_DONE;
    }
}

ValueReader *value_reader_new(Kernel *kernel, const Columns *columns, Sizes sizes)
{
    ValueReader *reader = g_new(ValueReader, 1);
    *reader = (ValueReader){
        .setting = {kernel, columns, sizes, NULL, NULL},
        .values = g_new(Value, columns->count),
        .states = g_new(CellState, columns->count),
        .store = kernel_child(kernel, SIZE_MAX),
        .spelling = literal_spelling(kernel),
        .domains = g_hash_table_new(NULL, NULL),
        .globals = g_hash_table_new(g_str_hash, g_str_equal),
        .literals = g_array_new(FALSE, FALSE, sizeof(Phrase)),
        .stack = g_array_new(FALSE, FALSE, sizeof(Value)),
        .atom = g_string_new(NULL),
    };
    forget_values(reader);
    reader->setting.values = reader->values;
    reader->setting.elements = elements_new(kernel);
    reader->evaluator = expression_evaluator(reader->setting, reader->store);
    for (size_t i = 0; i < columns->count; i++) {
        /* A domain has room for whichever elements a run names. */
        if (columns->items[i].set) {
            evaluator_set_size(reader->evaluator, columns->items[i].set, 0);
        }
    }
    for (size_t i = 0; i < specification_name_count(columns->specification); i++) {
        GlobalName global = specification_name(columns->specification, i);
        if (global.term) {
            g_hash_table_insert(reader->globals, (char *)global.name, (Term *)global.term);
        }
    }
    return reader;
}

void value_reader_free(ValueReader *reader)
{
    evaluator_free(reader->evaluator);
    elements_free(reader->setting.elements);
    kernel_free(reader->store);
    g_hash_table_unref(reader->domains);
    g_hash_table_unref(reader->globals);
    g_array_unref(reader->literals);
    g_array_unref(reader->stack);
    g_string_free(reader->atom, TRUE);
    g_free(reader->states);
    g_free(reader->values);
    g_free(reader);
}

/* Complaints. Each gives UNKNOWN. */

G_GNUC_PRINTF(2, 3) static Value object_to(ValueReader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(reader->complaint);
    reader->complaint = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return UNKNOWN;
}

/* It lasts until the next call. */
static char *text_of(ValueReader *reader, const Phrase *literal)
{
    g_string_truncate(reader->atom, 0);
    return g_string_append_len(reader->atom, reader->text + literal->start, literal->length)->str;
}

static Value mismatch(ValueReader *reader, const Phrase *literal, const Type *type,
                      const char *advice)
{
    g_autofree char *found = excerpt(text_of(reader, literal));
    g_autofree char *name = print_type(reader->store, type, MARKUP_UNICODE);
    const char *wanted = type->kind == TYPE_INTEGER ? "an integer"
                         : type->kind == TYPE_REAL  ? "a number"
                         : type->name               ? "an element of "
                                                    : "a value of type ";
    return object_to(reader, "expected %s%s, not `%s`%s", wanted, type_is_number(type) ? "" : name,
                     found, advice);
}

/* Atoms. */

static Value compute(ValueReader *reader, const char *text, const Type *type)
{
    if (strlen(text) > EXPRESSION_MAX_BYTES) {
        return object_to(reader, "this is too large to hold, or is an expression of over %d KB",
                         EXPRESSION_MAX_KILOBYTES);
    }
    if (strchr(text, '%') && notation_of(reader->store) == NOTATION_Z) {
        return object_to(reader,
                         "Z would take `%%` for a comment; write a percentage as a plain number");
    }
    Value value =
        expression_value(reader->setting, reader->evaluator, text, type, &reader->complaint);
    if (value.word == UNSPECIFIED.word) {
        g_autofree char *shown = excerpt(text);
        return object_to(reader, "`%s` is unspecified", shown);
    }
    return value;
}

/* An atom such as ℕ, limit or 2+3. */
static Value compute_atom(ValueReader *reader, const Phrase *atom, const Type *type)
{
    Value value = compute(reader, text_of(reader, atom), type);
    bool is_misread = reader->complaint && !g_str_has_suffix(reader->complaint, "is unspecified");
    return is_misread ? mismatch(reader, atom, type, "") : value;
}

static Value read_number(ValueReader *reader, const Phrase *atom, const Type *type)
{
    Value value = UNKNOWN;
    NumeralForm form = numeral_read(reader->evaluator, text_of(reader, atom), &value);
    if (form == NUMERAL_NONE) {
        return numeral_is_date(reader->atom->str)
                   ? mismatch(reader, atom, type, ", which a spreadsheet may have made a date of")
                   : compute_atom(reader, atom, type);
    }
    if (type->kind == TYPE_INTEGER && form != NUMERAL_WHOLE) {
        return mismatch(reader, atom, type,
                        form == NUMERAL_EXPONENT
                            ? ", which may have been rounded; write every digit"
                        : form == NUMERAL_THOUSANDS ? ", whose point may mark thousands"
                                                    : "");
    }
    return value_is_stuck(value) ? object_to(reader, "this number is too large") : value;
}

static Value read_element(ValueReader *reader, const Phrase *atom, const Type *set)
{
    const char *word = numeral_trim(text_of(reader, atom));
    if (*word == '"') {
        return mismatch(reader, atom, set, "");
    }
    if (strchr(word, '+')) {
        return mismatch(reader, atom, set,
                        "; if it is a number that was rounded, write every digit");
    }

    /* An accent may be saved as part of its letter, or after it. */
    g_autofree char *composed =
        g_str_is_ascii(word) ? NULL : g_utf8_normalize(word, -1, G_NORMALIZE_NFC);
    return value_small(elements_number(reader->setting.elements, set, composed ? composed : word));
}

/* A loose constant of a given set is the element that its own name is the word for. */
static Value read_global(ValueReader *reader, const Phrase *atom, const Term *global)
{
    const Column *column = g_hash_table_lookup(reader->setting.columns->named, reader->atom->str);
    Value *fixed = column && column->term == global ? &reader->values[column->index] : NULL;
    if (fixed && !value_is_stuck(*fixed)) {
        return *fixed;
    }
    Value value = compute_atom(reader, atom, global->type);
    if (fixed && value_is_stuck(value) && !reader->complaint && global->type->kind == TYPE_GIVEN &&
        !global->type->free) {
        *fixed = read_element(reader, atom, global->type);
        return *fixed;
    }
    return value;
}

/* Free types. */

/* Spreadsheets turn true into TRUE, so letter case counts only where it must. */
static const Symbol *constructor_named(const FreeType *type, const char *word)
{
    const Symbol *near = NULL;
    size_t near_count = 0;
    for (size_t i = 0; i < type->count; i++) {
        const Symbol *constructor = type->constructors[i];
        if (g_ascii_strcasecmp(constructor->name, word) == 0) {
            if (strcmp(constructor->name, word) == 0) {
                return constructor;
            }
            near = constructor;
            near_count++;
        }
    }
    return near_count == 1 ? near : NULL;
}

/* A spreadsheet drops the quotes around a cell, so a string needs none. */
static Value read_string(ValueReader *reader, const char *text, const Type *type)
{
    g_autoptr(GString) quoted = g_string_new(NULL);
    literal_append_string(quoted, text);
    return compute(reader, quoted->str, type);
}

static Value read_constant(ValueReader *reader, const Phrase *atom, const Type *type)
{
    const char *word = text_of(reader, atom);
    if (literal_is_string_type(reader->store, type)) {
        return read_string(reader, word, type);
    }
    const Symbol *constructor = constructor_named(type->free, word);
    if (!constructor) {
        /* It may be spelt in another way, as x_1 is for x₁. */
        Value value = compute(reader, word, type);
        if (!reader->complaint) {
            return value;
        }
        Suggestion suggestion = suggestion_for(word);
        for (size_t i = 0; i < type->free->count; i++) {
            suggestion_consider(&suggestion, type->free->constructors[i]->name);
        }
        g_autofree char *advice = suggestion_advice(&suggestion);
        return mismatch(reader, atom, type, advice);
    }
    return constructor->domain ? mismatch(reader, atom, type, ", which needs an argument")
                               : value_small((int64_t)constructor->branch);
}

static Value read_atom(ValueReader *reader, const Phrase *atom, const Type *type)
{
    bool is_name = !g_ascii_isdigit(reader->text[atom->start]);
    const Term *global =
        is_name ? g_hash_table_lookup(reader->globals, text_of(reader, atom)) : NULL;
    if (global && global->type == type &&
        (global->kind != TERM_CALL || global->symbol->kind != SYMBOL_CONSTRUCTOR)) {
        return read_global(reader, atom, global);
    }
    if (type_is_number(type)) {
        return read_number(reader, atom, type);
    }
    if (!type->name) {
        return compute_atom(reader, atom, type);
    }
    return type->free ? read_constant(reader, atom, type) : read_element(reader, atom, type);
}

static Value read_literal(ValueReader *reader, uint32_t place, const Type *type);

static const Phrase *literal_at(const ValueReader *reader, uint32_t place)
{
    return &g_array_index(reader->literals, Phrase, place);
}

static bool is_outside_domain(ValueReader *reader, const Symbol *constructor, Value argument)
{
    Evaluator *evaluator = reader->evaluator;
    Routine *routine = g_hash_table_lookup(reader->domains, constructor);
    if (!routine) {
        routine = evaluator_compile(evaluator, constructor->domain);
        g_hash_table_insert(reader->domains, (Symbol *)constructor, routine);
    }
    size_t mark = evaluator_mark(evaluator);
    Truth inside = set_contains(evaluator, evaluator_run(evaluator, routine), argument);
    evaluator_release(evaluator, mark);
    return inside == TRUTH_FALSE;
}

static Value read_applied(ValueReader *reader, const Phrase *applied, const Type *type)
{
    const Phrase *head = literal_at(reader, applied->first);
    const Symbol *constructor = theory_symbol(reader->store, text_of(reader, head));
    if (constructor->owner != type) {
        return mismatch(reader, applied, type, "");
    }
    Value argument = read_literal(reader, head->next, constructor->domain->type->parts[0]);
    if (!value_is_stuck(argument) && is_outside_domain(reader, constructor, argument)) {
        return mismatch(reader, applied, type, ", whose argument is outside its domain");
    }
    Value parts[] = {value_small((int64_t)constructor->branch), argument};
    return value_tuple(reader->evaluator, parts, G_N_ELEMENTS(parts));
}

/* Compounds. */

static Value read_field(ValueReader *reader, const Phrase *binding, const Type *type, size_t index)
{
    for (uint32_t place = binding->first; place;) {
        const Phrase *name = literal_at(reader, place);
        if (strcmp(text_of(reader, name), type->fields[index]) == 0) {
            return read_literal(reader, name->next, type->parts[index]);
        }
        place = literal_at(reader, name->next)->next;
    }
    return mismatch(reader, binding, type, "");
}

static Value read_part(ValueReader *reader, const Phrase *whole, uint32_t place, size_t index,
                       const Type *type)
{
    if (whole->kind == LITERAL_BINDING) {
        return read_field(reader, whole, type, index);
    }
    if (whole->kind != LITERAL_SEQUENCE) {
        return read_literal(reader, place, type->parts[whole->kind == LITERAL_SET ? 0 : index]);
    }
    Value pair[] = {value_small((int64_t)index + 1),
                    read_literal(reader, place, type->parts[0]->parts[1])};
    return value_tuple(reader->evaluator, pair, G_N_ELEMENTS(pair));
}

static bool has_shape(const Phrase *literal, const Type *type)
{
    const Type *member = type->kind == TYPE_POWER ? type->parts[0] : NULL;
    switch (literal->kind) {
    case LITERAL_SET:
        return member;
    case LITERAL_SEQUENCE:
        return member && member->kind == TYPE_PRODUCT && member->count == 2 &&
               member->parts[0]->kind == TYPE_INTEGER;
    case LITERAL_TUPLE:
        return type->kind == TYPE_PRODUCT && type->count == literal->count;
    default:
        return type->kind == TYPE_BINDING && 2 * type->count == literal->count;
    }
}

static Value read_compound(ValueReader *reader, const Phrase *literal, const Type *type)
{
    guint base = reader->stack->len;
    size_t count = literal->kind == LITERAL_BINDING ? type->count : literal->count;
    uint32_t place = literal->first;
    for (size_t index = 0; index < count && !reader->complaint; index++) {
        Value part = read_part(reader, literal, place, index, type);
        g_array_append_val(reader->stack, part);
        place = literal_at(reader, place)->next;
    }
    count = reader->stack->len - base;
    const Value *parts = count > 0 ? &g_array_index(reader->stack, Value, base) : NULL;
    Value whole = type->kind == TYPE_POWER ? value_set(reader->evaluator, parts, count)
                                           : value_tuple(reader->evaluator, parts, count);
    g_array_set_size(reader->stack, base);
    return whole;
}

static Value read_literal(ValueReader *reader, uint32_t place, const Type *type)
{
    const Phrase *literal = literal_at(reader, place);
    if (literal->kind == LITERAL_ATOM) {
        return read_atom(reader, literal, type);
    }
    if (literal->kind == LITERAL_APPLIED) {
        return read_applied(reader, literal, type);
    }
    return has_shape(literal, type) ? read_compound(reader, literal, type)
                                    : mismatch(reader, literal, type, "");
}

/* Cells. */

/* Reads the cell if it is a literal, and says what is left to do. */
static CellState read_at_once(ValueReader *reader, const Column *column)
{
    const char *text = reader->text;
    if (!*text || strcmp(text, UNOBSERVED) == 0) {
        if (column->role == COLUMN_GIVEN) {
            object_to(reader, "there is no value, and a run needs its before-state and inputs");
        }
        return CELL_DONE;
    }
    if (!g_utf8_validate(text, -1, NULL)) {
        object_to(reader, NOT_UTF8);
        return CELL_DONE;
    }
    if (literal_is_string_type(reader->store, column->term->type)) {
        reader->values[column->index] = read_string(reader, text, column->term->type);
        return CELL_DONE;
    }
    uint32_t whole = 0;
    Parsed parsed = literal_parse(reader->store, reader->spelling, text, reader->literals, &whole);
    if (parsed == PARSED_TOO_DEEP) {
        object_to(reader, "brackets are nested more than %d deep", LITERAL_MAX_DEPTH);
        return CELL_DONE;
    }
    Value value =
        parsed == PARSED_LITERAL ? read_literal(reader, whole, column->term->type) : UNKNOWN;
    if (value_is_stuck(value)) {
        return reader->complaint ? CELL_DONE : CELL_POSTPONED;
    }
    reader->values[column->index] = value;
    return CELL_DONE;
}

static bool is_phrase_for_element(const char *text, const Type *type)
{
    return type->kind == TYPE_GIVEN && !type->free &&
           g_regex_match_simple("^\\w++(\\h++\\w++)++$", text, 0, 0);
}

static CellState read_as_expression(ValueReader *reader, const Column *column)
{
    const char *text = reader->text;
    Value value = compute(reader, text, column->term->type);
    reader->values[column->index] = value;
    if (!reader->complaint) {
        return value_is_stuck(value) ? CELL_DESCRIBED : CELL_DONE;
    }
    g_autofree char *shown = excerpt(text);
    if (numeral_is_local(text)) {
        object_to(reader,
                  "`%s` has a decimal comma or its digits in groups; write plain digits, "
                  "with a decimal point if need be",
                  shown);
    } else if (is_phrase_for_element(text, column->term->type)) {
        object_to(reader, "`%s` is several words, and an element is one; join them with _", shown);
    } else if (strstr(text, " ? ")) {
        object_to(reader, "`%s` seems to have lost a symbol; save the file as \"CSV UTF-8\"",
                  shown);
    } else if (strlen(text) <= EXPRESSION_MAX_BYTES && !strstr(reader->complaint, shown)) {
        g_autofree char *cause = g_steal_pointer(&reader->complaint);
        object_to(reader, "in `%s`: %s", shown, cause);
    }
    return CELL_DONE;
}

static void read_cell(ValueReader *reader, const Column *column, Run *run,
                      CellState (*read)(ValueReader *, const Column *))
{
    Cell cell = run->cells[column->index];
    reader->text = cell.text;
    reader->states[column->index] = read(reader, column);
    if (reader->complaint) {
        run_spoil(run, cell.position, column->name, "%s", reader->complaint);
        g_clear_pointer(&reader->complaint, g_free);
    }
}

/* Literals go first, so that an expression may use their words wherever its column stands. */
static void read_cells(ValueReader *reader, Run *run, bool of_constants)
{
    const Column *first = reader->setting.columns->items;
    const Column *end = first + reader->setting.columns->count;
    for (const Column *column = first; column < end; column++) {
        if ((column->role == COLUMN_CONSTANT) == of_constants && run->cells[column->index].text) {
            read_cell(reader, column, run, read_at_once);
        }
    }
    for (const Column *column = first; column < end; column++) {
        if (reader->states[column->index] == CELL_POSTPONED) {
            read_cell(reader, column, run, read_as_expression);
        }
    }
}

Setting value_reader_read(ValueReader *reader, Run *run)
{
    elements_reset(reader->setting.elements);
    return value_reader_read_on(reader, run);
}

Setting value_reader_read_on(ValueReader *reader, Run *run)
{
    forget_values(reader);
    evaluator_release(reader->evaluator, 0);
    evaluator_set_fuel(reader->evaluator, FUEL_FOR_A_RUN);
    read_cells(reader, run, true);
    read_cells(reader, run, false);
    return reader->setting;
}

bool value_reader_is_described(const ValueReader *reader, size_t column)
{
    return reader->states[column] == CELL_DESCRIBED;
}
