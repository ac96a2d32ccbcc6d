/* The generated functions that say an output in the model's words, for failures and for the log. */
#include "cli/reify/coder.h"

#include "cli/oracle/cells/literal.h"
#include "cli/output/json.h"
#include "kernel/theory.h"
#include "notation/print.h"

#include <string.h>

/* The parameter of each function. */
static const char ACTUAL[] = "actual";

/* Those that take no argument. */
static GPtrArray *elements_of(const Coder *coder, const Type *set)
{
    Kernel *kernel = coder->dictionary->kernel;
    GPtrArray *elements = g_ptr_array_new();
    for (size_t i = 0; set->free && i < set->free->count; i++) {
        const Symbol *constructor = set->free->constructors[i];
        if (!constructor->domain) {
            g_ptr_array_add(elements, (Term *)term_call(kernel, constructor, set, (Terms){0}));
        }
    }
    for (size_t i = 0; i < coder->fixings.types.count; i++) {
        const Term *size = coder->fixings.sizes.items[i];
        bool is_listed = coder->fixings.types.items[i] == set && size && size->kind == TERM_NUMBER;
        long count = is_listed ? mpz_get_si(mpq_numref(size->number)) : 0;
        for (long number = 1; number <= MIN(count, CODER_MAX_MEMBERS); number++) {
            const Term *index = term_integer(kernel, number);
            g_ptr_array_add(elements, (Term *)term_make(kernel, TERM_ELEMENT, set, TERMS(index)));
        }
    }
    return elements;
}

/* How to recognise each element that is mapped. An open output may be any of a free type's, so all
 * of those must be; one of a given set that is not stands for itself. */
static json_t *recognisers(Coder *coder, Slot slot, bool is_open)
{
    json_t *rows = json_array();
    json_auto_t *by_code = json_object();
    g_autoptr(GPtrArray) elements = elements_of(coder, slot.type);
    for (guint i = 0; i < elements->len; i++) {
        const Term *element = elements->pdata[i];
        g_autofree char *code = is_open && slot.type->free ? coder_value(coder, slot, element)
                                                           : coder_element(coder, slot, element);
        if (!code || !*code) {
            continue;
        }
        json_t *row = json_pack("{so}", "name", json_of_term(coder->dictionary->kernel, element));
        json_take_text(row, "equality", coder_equality(coder, slot, ACTUAL, code));
        json_array_append_new(rows, row);
        if (is_open && json_text(by_code, code)) {
            coder_report(coder, SEVERITY_ERROR,
                         "%s and %s are both mapped to %s, so an open output cannot be logged",
                         json_text(by_code, code), json_text(row, "name"), code);
        }
        json_object_set(by_code, code, json_object_get(row, "name"));
    }
    return rows;
}

static Types parts_of(const Type *type, Form form)
{
    return form == FORM_SEQUENCE ? (Types){&type->parts[0]->parts[1], 1}
                                 : (Types){type->parts, type->count};
}

/* Takes `item`. */
static void append_item(GString *list, char *item)
{
    g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", item);
    g_free(item);
}

/* The placeholders of `show` for a value with parts. False if a part has no printer. */
static bool describe_parts(Coder *coder, Slot slot, const Pattern *show, bool is_open,
                           json_t *fillings)
{
    Language language = coder->dictionary->language;
    Form form = dictionary_form(coder->dictionary, slot);
    const Spelling *spelling = literal_spelling(coder->dictionary->kernel);
    Brackets brackets = spelling->brackets[form == FORM_SET        ? LITERAL_SET
                                           : form == FORM_SEQUENCE ? LITERAL_SEQUENCE
                                           : form == FORM_RECORD   ? LITERAL_BINDING
                                                                   : LITERAL_TUPLE];
    g_autoptr(GString) printers = g_string_new(NULL);
    g_autoptr(GString) fields = g_string_new(NULL);
    bool is_whole = true;
    Types parts = parts_of(slot.type, form);
    for (size_t i = 0; i < parts.count; i++) {
        if (form == FORM_RECORD) {
            append_item(fields, code_string(language, slot.type->fields[i]));
        }
        if (pattern_uses(show, "parts")) {
            g_autofree char *printer =
                coder_printer(coder, (Slot){.type = parts.items[i]}, is_open);
            append_item(printers, code_reference(language, printer));
            is_whole = is_whole && printer;
        }
    }
    json_take_text(fillings, "opening", code_string(language, brackets.opening));
    json_take_text(fillings, "closing", code_string(language, brackets.closing));
    json_take_text(fillings, "sign", code_string(language, spelling->field_sign));
    json_object_set_new(fillings, "parts", json_string(printers->str));
    json_object_set_new(fillings, "fields", json_string(fields->str));
    return is_whole;
}

static bool has_arguments(const Type *type)
{
    for (size_t i = 0; type->free && i < type->free->count; i++) {
        if (type->free->constructors[i]->domain) {
            return true;
        }
    }
    return false;
}

/* The framework's `show` knows nothing of a representation that needs its own `equal`, or of what a
 * constructor is applied to. */
static const Pattern *find_show(const Dictionary *dictionary, Slot slot)
{
    Ruling show = dictionary_find(dictionary, slot, "show");
    bool is_foreign =
        dictionary_find(dictionary, slot, "equal").tier < TIER_DEFAULT ||
        (dictionary_form(dictionary, slot) == FORM_ELEMENT && has_arguments(slot.type));
    return show.tier == TIER_DEFAULT && is_foreign ? NULL : show.pattern;
}

static char *printer_subject(const Coder *coder, Slot slot)
{
    Form form = dictionary_form(coder->dictionary, slot);
    if (form != FORM_SET && form != FORM_SEQUENCE) {
        return g_strdup(form == FORM_ELEMENT ? slot.type->name : form_name(form));
    }
    g_autofree char *member =
        printer_subject(coder, (Slot){.type = parts_of(slot.type, form).items[0]});
    return g_strconcat(form_name(form), " of ", member, NULL);
}

/* The name of the function with this code, which is added unless it is there. */
static char *printer_named(Coder *coder, Slot slot, json_t *printer)
{
    g_autofree char *code = json_document(json_incref(printer));
    char *name = g_hash_table_lookup(coder->printed, code);
    if (!name) {
        g_autofree char *subject = printer_subject(coder, slot);
        name = identifier_new(coder->identifiers, "zt_show_", subject);
        g_hash_table_insert(coder->printed, g_steal_pointer(&code), name);
        json_object_set_new(printer, "function", json_string(name));
        json_array_append(coder->printers, printer);
    }
    return g_strdup(name);
}

/* Java's defaults take any object, such as an Integer in a list where `long` is declared. */
static char *parameter_of(Coder *coder, Slot slot)
{
    const Dictionary *dictionary = coder->dictionary;
    bool takes_any = dictionary->language == LANGUAGE_JAVA &&
                     dictionary_find(dictionary, slot, "equal").tier == TIER_DEFAULT &&
                     dictionary_find(dictionary, slot, "show").tier == TIER_DEFAULT;
    return takes_any ? code_declaration(LANGUAGE_JAVA, "Object", ACTUAL)
                     : coder_declaration(coder, slot, ACTUAL);
}

char *coder_printer(Coder *coder, Slot slot, bool is_open)
{
    Form form = dictionary_form(coder->dictionary, slot);
    bool has_elements = form == FORM_ELEMENT || form == FORM_BOOLEAN;
    bool is_enumerated = has_elements && slot.type->free && !has_arguments(slot.type);
    const Pattern *show = find_show(coder->dictionary, slot);
    if (!show && !is_enumerated) {
        g_autofree char *section = dictionary_section(coder->dictionary, slot, TIER_TYPE);
        if (is_open) {
            coder_report(coder, SEVERITY_ERROR,
                         "no mapping to log an open output: add 'show = …' to [%s]", section);
        }
        return NULL;
    }
    json_auto_t *fillings = json_pack("{ss}", "actual", ACTUAL);
    if (form >= FORM_SET && !describe_parts(coder, slot, show, is_open, fillings)) {
        return NULL;
    }
    json_auto_t *printer = json_pack(
        "{so}", "elements", has_elements ? recognisers(coder, slot, is_open) : json_array());
    json_take_text(printer, "declaration", parameter_of(coder, slot));
    json_take_text(printer, "otherwise",
                   show ? pattern_fill(show, fillings) : g_strdup("\"something else\""));
    return printer_named(coder, slot, printer);
}
