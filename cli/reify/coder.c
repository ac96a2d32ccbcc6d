#include "cli/reify/coder.h"

#include "cli/output/json.h"
#include "machine/terms.h"
#include "notation/print.h"

#include <string.h>

static GHashTable *string_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

Coder coder_open(const Dictionary *dictionary, Fixings fixings)
{
    return (Coder){.dictionary = dictionary,
                   .fixings = fixings,
                   .reported = string_table(),
                   .identifiers = string_table(),
                   .printers = json_array(),
                   .printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

void coder_close(Coder *coder)
{
    g_hash_table_unref(coder->reported);
    g_hash_table_unref(coder->identifiers);
    g_hash_table_unref(coder->printed);
    json_decref(coder->printers);
}

void coder_report(Coder *coder, Severity severity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (g_hash_table_add(coder->reported, message)) {
        (severity == SEVERITY_ERROR ? diagnostics_error : diagnostics_warning)(
            coder->dictionary->diagnostics, (Place){.file = coder->dictionary->mapping->path}, "%s",
            message);
    }
}

/* The slot's pattern for `key`; or NULL, having said that there is none and what `need` it is for.
 */
static const Pattern *require(Coder *coder, Slot slot, const char *key, const char *need)
{
    const Pattern *pattern = dictionary_find(coder->dictionary, slot, key).pattern;
    if (!pattern) {
        g_autofree char *section = dictionary_section(coder->dictionary, slot, TIER_TYPE);
        coder_report(coder, SEVERITY_ERROR, "no mapping to %s: add '%s = …' to [%s]", need, key,
                     section);
    }
    return pattern;
}

char *identifier_new(GHashTable *taken, const char *prefix, const char *name)
{
    g_autofree char *word = code_word(name);
    char *identifier = g_strconcat(prefix, word, NULL);
    for (unsigned number = 2; g_hash_table_contains(taken, identifier); number++) {
        g_free(identifier);
        identifier = g_strdup_printf("%s%s_%u", prefix, word, number);
    }
    g_hash_table_add(taken, g_strdup(identifier));
    return identifier;
}

static char *filled(const Pattern *pattern, const json_t *fillings)
{
    return pattern ? pattern_fill(pattern, fillings) : g_strdup("");
}

static char *text_of(const Coder *coder, const Term *term)
{
    return print_term(coder->dictionary->kernel, term, MARKUP_UNICODE);
}

static char *unlisted(Coder *coder, const Term *value)
{
    g_autofree char *text = text_of(coder, value);
    coder_report(coder, SEVERITY_ERROR,
                 "the value %s cannot be written as code: it is no list of at most %d members",
                 text, CODER_MAX_MEMBERS);
    return g_strdup("");
}

/* Numbers and strings. */

static char *number_code(Coder *coder, Slot slot, const Term *value)
{
    const Pattern *pattern = require(coder, slot, "value", "write a number");
    json_auto_t *fillings = json_object();
    json_take_text(fillings, "digits", code_digits(mpq_numref(value->number)));
    json_take_text(fillings, "numerator", code_digits(mpq_numref(value->number)));
    json_take_text(fillings, "denominator", code_digits(mpq_denref(value->number)));
    char *literal = code_integer(coder->dictionary->language, mpq_numref(value->number));
    if (!literal && pattern && pattern_uses(pattern, "literal")) {
        g_autofree char *section = dictionary_section(coder->dictionary, slot,
                                                      slot.operation ? TIER_PARAMETER : TIER_FORM);
        coder_report(coder, SEVERITY_ERROR,
                     "no mapping for %s, which is too large for a literal of C: add 'value = …', "
                     "with ${digits}, to [%s]",
                     json_text(fillings, "digits"), section);
    }
    json_take_text(fillings, "literal", literal);
    return filled(pattern, fillings);
}

static char *string_code(Coder *coder, Slot slot, const Term *value)
{
    g_autofree char *quoted = text_of(coder, value);
    if (*quoted != '"') {
        return unlisted(coder, value);
    }
    quoted[strlen(quoted) - 1] = '\0';
    g_autofree char *text = g_strcompress(quoted + 1);
    json_auto_t *fillings = json_object();
    json_take_text(fillings, "literal", code_string(coder->dictionary->language, text));
    return filled(require(coder, slot, "value", "write a string"), fillings);
}

/* Elements. */

/* The user's entry in [values], under the element's name or that of a constant equal to it. */
static const Pattern *element_entry(const Coder *coder, const Term *element, const char *name)
{
    const Pattern *entry = mapping_find(coder->dictionary->mapping, "values", name);
    for (size_t i = 0; !entry && i < coder->fixings.constants.count; i++) {
        if (coder->fixings.values.items[i] == element) {
            g_autofree char *constant =
                dictionary_name(coder->dictionary, coder->fixings.constants.items[i]);
            entry = mapping_find(coder->dictionary->mapping, "values", constant);
        }
    }
    return entry;
}

static char *element_name(const Coder *coder, const Term *element)
{
    return element->kind == TERM_CALL ? g_strdup(element->symbol->name) : text_of(coder, element);
}

char *coder_element(Coder *coder, Slot slot, const Term *element)
{
    g_autofree char *name = element_name(coder, element);
    Ruling ruling = dictionary_find(coder->dictionary, slot, "value");
    const Pattern *entry = element_entry(coder, element, name);
    const Pattern *pattern = entry && ruling.tier != TIER_PARAMETER ? entry : ruling.pattern;
    if (!pattern && dictionary_form(coder->dictionary, slot) == FORM_BOOLEAN) {
        pattern = mapping_find(coder->dictionary->defaults, "values", name);
    }
    if (!pattern) {
        return NULL;
    }
    g_autofree char *word = code_word(name);
    json_auto_t *fillings = json_pack("{ss}", "name", word);
    json_take_text(fillings, "NAME", g_ascii_strup(word, -1));
    json_take_text(fillings, "number",
                   element->kind == TERM_CALL
                       ? g_strdup_printf("%zu", element->symbol->branch)
                       : code_digits(mpq_numref(element->operands[0]->number)));
    return pattern_fill(pattern, fillings);
}

static char *element_code(Coder *coder, Slot slot, const Term *value)
{
    bool is_applied = value->kind == TERM_APPLY;
    const Term *head = is_applied ? value->operands[0] : value;
    if (head->kind != TERM_ELEMENT && !term_is_constructor(head)) {
        return unlisted(coder, value);
    }
    g_autofree char *name = element_name(coder, head);
    char *code = NULL;
    if (is_applied) {
        const Term *argument = value->operands[1];
        const Pattern *entry = mapping_find(coder->dictionary->mapping, "values", name);
        json_auto_t *fillings = json_object();
        json_take_text(fillings, "value",
                       coder_value(coder, (Slot){.type = argument->type}, argument));
        code = entry ? pattern_fill(entry, fillings) : NULL;
    } else {
        code = coder_element(coder, slot, value);
    }
    if (!code) {
        coder_report(coder, SEVERITY_ERROR, "no mapping for %s, of %s: add '%s = …' to [values]",
                     name, value->type->name, name);
    }
    return code ? code : g_strdup("");
}

/* Values with parts. */

/* Gives `fillings` the part, as an item and under its own name or number. */
static void add_part(Coder *coder, Slot slot, const Term *part, size_t index, json_t *fillings,
                     GString *items)
{
    g_autofree char *code = coder_value(coder, (Slot){.type = part->type}, part);
    json_auto_t *own = json_pack("{ss}", "value", code);
    if (slot.type->kind == TYPE_BINDING) {
        const char *field = slot.type->fields[index];
        json_take_text(own, "name", code_word(field));
        json_take_text(own, "field", code_string(coder->dictionary->language, field));
        json_take_text(fillings, field, g_strdup(code));
    } else if (slot.type->kind == TYPE_PRODUCT) {
        g_autofree char *number = g_strdup_printf("%zu", index + 1);
        json_take_text(fillings, number, g_strdup(code));
    }
    const Pattern *pattern = dictionary_find(coder->dictionary, slot, "item").pattern;
    g_autofree char *item = pattern ? pattern_fill(pattern, own) : g_strdup(code);
    g_string_append_printf(items, "%s%s", index > 0 ? ", " : "", item);
}

static char *compound_code(Coder *coder, Slot slot, Form form, Terms parts)
{
    json_auto_t *fillings = json_object();
    g_autoptr(GString) items = g_string_new(NULL);
    for (size_t i = 0; i < parts.count; i++) {
        const Term *part = form == FORM_SEQUENCE ? parts.items[i]->operands[1] : parts.items[i];
        add_part(coder, slot, part, i, fillings, items);
    }
    json_auto_t *whole = json_pack("{ss}", "items", items->str);
    json_take_text(whole, "count", g_strdup_printf("%zu", parts.count));
    Ruling value = dictionary_find(coder->dictionary, slot, "value");
    Ruling empty = dictionary_find(coder->dictionary, slot, "empty");
    if (parts.count == 0 && empty.pattern && empty.tier <= value.tier) {
        return pattern_fill(empty.pattern, fillings);
    }
    /* A field that is called `count` is the more particular. */
    json_object_update_missing(fillings, whole);
    g_autofree char *need = g_strconcat("write a ", form_name(form), NULL);
    return filled(require(coder, slot, "value", need), fillings);
}

/* A set as a display, or NULL. */
static const Term *displayed(Kernel *kernel, const Term *set)
{
    if (set->kind != TERM_RANGE) {
        return set->kind == TERM_DISPLAY ? set : NULL;
    }
    const Term *low = set->operands[0];
    const Term *high = set->operands[1];
    if (low->kind != TERM_NUMBER || high->kind != TERM_NUMBER) {
        return NULL;
    }
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    mpq_t next;
    mpq_init(next);
    mpq_set(next, low->number);
    while (mpq_cmp(next, high->number) <= 0 && members->len <= CODER_MAX_MEMBERS) {
        g_ptr_array_add(members, (Term *)term_number(kernel, low->type, next));
        mpz_add_ui(mpq_numref(next), mpq_numref(next), 1);
    }
    mpq_clear(next);
    return term_make(kernel, TERM_DISPLAY, set->type, terms_view(members));
}

static char *members_code(Coder *coder, Slot slot, Form form, const Term *value)
{
    const Term *display = displayed(coder->dictionary->kernel, value);
    if (!display || display->count > CODER_MAX_MEMBERS) {
        return unlisted(coder, value);
    }
    if (form == FORM_SEQUENCE && display->count > 0 && !term_is_sequence_display(display)) {
        g_autofree char *section = dictionary_section(coder->dictionary, slot,
                                                      slot.operation ? TIER_PARAMETER : TIER_TYPE);
        coder_report(coder, SEVERITY_ERROR,
                     "no mapping for a relation that is no sequence: add 'as = set' to [%s]",
                     section);
        return g_strdup("");
    }
    return compound_code(coder, slot, form, term_operands(display));
}

char *coder_value(Coder *coder, Slot slot, const Term *value)
{
    Form form = dictionary_form(coder->dictionary, slot);
    switch (form) {
    case FORM_INTEGER:
    case FORM_REAL:
        return value->kind == TERM_NUMBER ? number_code(coder, slot, value)
                                          : unlisted(coder, value);
    case FORM_STRING:
        return string_code(coder, slot, value);
    case FORM_BOOLEAN:
    case FORM_ELEMENT:
        return element_code(coder, slot, value);
    case FORM_SET:
    case FORM_SEQUENCE:
        return members_code(coder, slot, form, value);
    default:
        return value->kind == TERM_TUPLE ? compound_code(coder, slot, form, term_operands(value))
                                         : unlisted(coder, value);
    }
}

char *coder_declaration(Coder *coder, Slot slot, const char *variable)
{
    Language language = coder->dictionary->language;
    const Pattern *pattern =
        language == LANGUAGE_PYTHON ? NULL : require(coder, slot, "declare", "declare an output");
    g_autofree char *type = filled(pattern, NULL);
    return code_declaration(language, type, variable);
}

char *coder_equality(Coder *coder, Slot slot, const char *actual, const char *expected)
{
    json_auto_t *fillings = json_pack("{ss}", "actual", actual);
    json_take_text(fillings, "expected", code_operand(expected));
    return filled(require(coder, slot, "equal", "compare an output"), fillings);
}
