#include "cli/reify/vocabulary.h"

#include "kernel/theory.h"
#include "machine/terms.h"
#include "notation/print.h"
#include "notation/suggest.h"

#include <string.h>

/* What a [type …] section is about. That of a form has no type. */
typedef struct {
    char *section;
    Form form;
    const Type *type;
} Topic;

typedef struct {
    const Dictionary *dictionary;
    Diagnostics *diagnostics;
    const Machine *machine;
    Terms constants;
    GArray *topics;
    GPtrArray *types; /* those that the machine's values are made of */
} Checker;

/* Lists of names, which own them. */

static GPtrArray *words(const char *text)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char **parts = g_strsplit(text, " ", -1);
    for (char **part = parts; *part; part++) {
        g_ptr_array_add(names, *part);
    }
    return names;
}

static void add_names(const Checker *checker, GPtrArray *names, Terms terms)
{
    for (size_t i = 0; i < terms.count; i++) {
        g_ptr_array_add(names, dictionary_name(checker->dictionary, terms.items[i]));
    }
}

/* Whether `name` is among `names`, which are each a `thing`. If not, it says so. */
static bool expect_among(const Checker *checker, const char *name, Place place, const char *thing,
                         GPtrArray *names)
{
    if (g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
        return true;
    }
    g_autofree char *advice = suggestion_among(name, names);
    diagnostics_error(checker->diagnostics, place, "unknown %s '%s'%s", thing, name, advice);
    return false;
}

static void check_code(const Checker *checker, const MappingEntry *entry, const GPtrArray *names)
{
    if (!*entry->pattern.text) {
        diagnostics_error(checker->diagnostics, entry->place, "'%s' has no code after its '='",
                          entry->key);
    }
    pattern_check(&entry->pattern, names, checker->diagnostics);
}

/* The topics. */

static void add_topic(Checker *checker, Slot slot, Tier tier)
{
    Topic topic = {dictionary_section(checker->dictionary, slot, tier),
                   dictionary_form(checker->dictionary, slot), slot.type};
    g_array_append_val(checker->topics, topic);
}

static void add_type(Checker *checker, const Type *type)
{
    if (g_ptr_array_find(checker->types, type, NULL)) {
        return;
    }
    g_ptr_array_add(checker->types, (Type *)type);
    add_topic(checker, (Slot){.type = type}, TIER_TYPE);
    for (size_t i = 0; i < type->count; i++) {
        add_type(checker, type->parts[i]);
    }
    for (size_t i = 0; type->free && i < type->free->count; i++) {
        const Term *domain = type->free->constructors[i]->domain;
        if (domain) {
            add_type(checker, domain->type->parts[0]);
        }
    }
}

/* `operation` is NULL if they are not parameters. */
static void add_variables(Checker *checker, const Operation *operation, Terms variables)
{
    for (size_t i = 0; i < variables.count; i++) {
        add_type(checker, variables.items[i]->type);
        if (operation) {
            add_topic(checker, slot_of(operation, variables.items[i]), TIER_PARAMETER);
        }
    }
}

static void gather_topics(Checker *checker)
{
    for (size_t i = 0; i < checker->machine->operation_count; i++) {
        const Operation *operation = checker->machine->operations[i];
        add_variables(checker, operation, operation->inputs);
        add_variables(checker, operation, operation->outputs);
    }
    add_variables(checker, NULL, checker->machine->state.variables);
    add_variables(checker, NULL, checker->constants);
    for (Form form = FORM_INTEGER; form <= FORM_RECORD; form++) {
        Topic topic = {mapping_type_section(form_name(form)), form, NULL};
        g_array_append_val(checker->topics, topic);
    }
}

/* [suite] */

static void check_word(const Checker *checker, const MappingEntry *entry, const char *syntax,
                       const char *description)
{
    if (!g_regex_match_simple(syntax, entry->pattern.text, 0, 0)) {
        diagnostics_error(checker->diagnostics, g_array_index(entry->pattern.starts, Place, 0),
                          "'%s' must be %s", entry->key, description);
    }
}

static void check_setting(const Checker *checker, const MappingEntry *entry)
{
    g_autoptr(GPtrArray) keys =
        words("version name package file imports declarations setup start teardown");
    if (!expect_among(checker, entry->key, entry->place, "key", keys)) {
        return;
    }
    if (strcmp(entry->key, "version") == 0) {
        check_word(checker, entry, "^1$", "1, the only one that this release reads");
    } else if (strcmp(entry->key, "name") == 0) {
        check_word(checker, entry, "^[A-Za-z][A-Za-z0-9_]*$", "an identifier in ASCII");
    } else if (strcmp(entry->key, "package") == 0) {
        check_word(checker, entry, "^\\w+(\\.\\w+)*$", "identifiers with dots between them");
    } else if (strcmp(entry->key, "file") == 0) {
        check_word(checker, entry, "^\\w[\\w.+-]*$", "a plain name, with no folder");
    } else {
        g_autoptr(GPtrArray) names = words("");
        add_names(checker, names, checker->constants);
        if (strcmp(entry->key, "start") == 0) {
            add_names(checker, names, checker->machine->state.variables);
        }
        pattern_check(&entry->pattern, names, checker->diagnostics);
    }
}

/* [operations] */

static void check_parameters(const Checker *checker, const MappingEntry *entry,
                             const Operation *operation)
{
    g_autoptr(GPtrArray) names = words("");
    add_names(checker, names, operation->inputs);
    add_names(checker, names, operation->outputs);
    size_t errors = diagnostics_error_count(checker->diagnostics);
    check_code(checker, entry, names);
    if (diagnostics_error_count(checker->diagnostics) > errors) {
        return;
    }
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (pattern_uses(&entry->pattern, name)) {
            continue;
        }
        if (i < operation->inputs.count) {
            diagnostics_warning(checker->diagnostics, entry->place,
                                "the code for %s does not use the input ${%s}", entry->key, name);
        } else if (operation->outputs.count > 1) {
            diagnostics_error(checker->diagnostics, entry->place,
                              "%s has several outputs, so its code must set ${%s}", entry->key,
                              name);
        } else if (code_has_several_statements(checker->dictionary->language,
                                               entry->pattern.text)) {
            diagnostics_error(checker->diagnostics, entry->place,
                              "the code for %s is several statements, so it must set ${%s}",
                              entry->key, name);
        }
    }
}

static void check_operation(const Checker *checker, const MappingEntry *entry)
{
    g_autoptr(GPtrArray) names = words("");
    for (size_t i = 0; i < checker->machine->operation_count; i++) {
        const Operation *operation = checker->machine->operations[i];
        if (strcmp(operation->name, entry->key) != 0) {
            if (!operation->initialises) {
                g_ptr_array_add(names, g_strdup(operation->name));
            }
            continue;
        }
        if (operation->initialises) {
            diagnostics_error(checker->diagnostics, entry->place,
                              "the code for the initialisation is 'setup', in [suite]");
        } else {
            check_parameters(checker, entry, operation);
        }
        return;
    }
    expect_among(checker, entry->key, entry->place, "operation", names);
}

/* [values] */

static void add_elements(const Checker *checker, GPtrArray *names, const Type *set, const char *key)
{
    for (size_t i = 0; set->free && i < set->free->count; i++) {
        g_ptr_array_add(names, g_strdup(set->free->constructors[i]->name));
    }
    if (!set->free) {
        const char *rest = g_str_has_prefix(key, set->name) ? key + strlen(set->name) : "";
        gint64 number = 1;
        g_ascii_string_to_signed(rest + strspn(rest, "_"), 10, 1, G_MAXINT, &number, NULL);
        Kernel *kernel = checker->dictionary->kernel;
        const Term *element =
            term_make(kernel, TERM_ELEMENT, set, TERMS(term_integer(kernel, number)));
        g_ptr_array_add(names, print_term(kernel, element, MARKUP_UNICODE));
    }
}

static void check_value(const Checker *checker, const MappingEntry *entry)
{
    g_autoptr(GPtrArray) names = words("");
    for (guint i = 0; i < checker->types->len; i++) {
        const Type *type = checker->types->pdata[i];
        if (type->kind == TYPE_GIVEN &&
            dictionary_form(checker->dictionary, (Slot){.type = type}) != FORM_STRING) {
            add_elements(checker, names, type, entry->key);
        }
    }
    for (size_t i = 0; i < checker->constants.count; i++) {
        if (checker->constants.items[i]->type->kind == TYPE_GIVEN) {
            add_names(checker, names, TERMS(checker->constants.items[i]));
        }
    }
    const Symbol *symbol = theory_symbol(checker->dictionary->kernel, entry->key);
    if ((symbol && symbol->kind == SYMBOL_CONSTRUCTOR) ||
        expect_among(checker, entry->key, entry->place, "element", names)) {
        g_autoptr(GPtrArray) placeholders = words(symbol && symbol->domain ? "value" : "");
        check_code(checker, entry, placeholders);
    }
}

/* [type …] */

static GPtrArray *value_placeholders(const Topic *topic)
{
    static const char *const by_form[FORM_COUNT] = {
        [FORM_INTEGER] = "literal digits",   [FORM_REAL] = "numerator denominator",
        [FORM_BOOLEAN] = "name NAME number", [FORM_STRING] = "literal",
        [FORM_ELEMENT] = "name NAME number", [FORM_SET] = "items count",
        [FORM_SEQUENCE] = "items count",     [FORM_PAIR] = "items count 1 2",
        [FORM_TUPLE] = "items count",        [FORM_RECORD] = "items count",
    };
    GPtrArray *names = words(by_form[topic->form]);
    for (size_t i = 0; topic->type && i < topic->type->count; i++) {
        if (topic->form == FORM_TUPLE) {
            g_ptr_array_add(names, g_strdup_printf("%zu", i + 1));
        } else if (topic->form == FORM_RECORD) {
            g_ptr_array_add(names, g_strdup(topic->type->fields[i]));
        }
    }
    return names;
}

static GPtrArray *placeholders(const Topic *topic, const char *key)
{
    bool is_record = topic->form == FORM_RECORD;
    if (strcmp(key, "value") == 0) {
        return value_placeholders(topic);
    }
    if (strcmp(key, "item") == 0) {
        return words(is_record ? "value name field" : "value");
    }
    if (strcmp(key, "show") == 0) {
        return words(is_record                 ? "actual opening closing parts fields sign"
                     : topic->form >= FORM_SET ? "actual opening closing parts"
                                               : "actual");
    }
    return words(strcmp(key, "equal") == 0 ? "actual expected" : "");
}

static void check_rule(const Checker *checker, const MappingEntry *entry, const Topic *topic)
{
    g_autoptr(GPtrArray) keys = words("declare value equal show");
    if (topic->form >= FORM_SET) {
        g_ptr_array_add(keys, g_strdup("item"));
    }
    if (topic->form == FORM_SET || topic->form == FORM_SEQUENCE) {
        g_ptr_array_add(keys, g_strdup("empty"));
    }
    if (topic->type ? type_is_indexed(topic->type) : topic->form == FORM_SEQUENCE) {
        g_ptr_array_add(keys, g_strdup("as"));
    }
    if (!expect_among(checker, entry->key, entry->place, "key", keys)) {
        return;
    }
    if (strcmp(entry->key, "as") == 0) {
        check_word(checker, entry, "^(set|sequence)$", "set or sequence");
        return;
    }
    size_t errors = diagnostics_error_count(checker->diagnostics);
    g_autoptr(GPtrArray) names = placeholders(topic, entry->key);
    check_code(checker, entry, names);
    bool is_equal = strcmp(entry->key, "equal") == 0;
    if (is_equal && diagnostics_error_count(checker->diagnostics) == errors &&
        !(pattern_uses(&entry->pattern, "actual") && pattern_uses(&entry->pattern, "expected"))) {
        diagnostics_error(checker->diagnostics, entry->place,
                          "'equal' must compare ${actual} with ${expected}");
    }
}

static void check_section(const Checker *checker, const MappingSection *section)
{
    g_autoptr(GPtrArray) headings = words("suite operations values");
    const Topic *topic = NULL;
    for (guint i = 0; i < checker->topics->len; i++) {
        const Topic *other = &g_array_index(checker->topics, Topic, i);
        g_ptr_array_add(headings, g_strdup(other->section));
        topic = !topic && strcmp(other->section, section->name) == 0 ? other : topic;
    }
    if (!expect_among(checker, section->name, section->place, "heading", headings)) {
        return;
    }
    for (guint i = 0; i < section->entries->len; i++) {
        const MappingEntry *entry = section->entries->pdata[i];
        if (topic) {
            check_rule(checker, entry, topic);
        } else if (strcmp(section->name, "suite") == 0) {
            check_setting(checker, entry);
        } else if (strcmp(section->name, "operations") == 0) {
            check_operation(checker, entry);
        } else {
            check_value(checker, entry);
        }
    }
}

/* A machine of Z does not list its constants. */
static Terms constants_of(Kernel *kernel, const Machine *machine)
{
    if (notation_of(kernel) == NOTATION_B) {
        return machine->constants;
    }
    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    for (size_t i = 0; i < machine->operation_count; i++) {
        g_ptr_array_add(formulas, (Term *)machine->operations[i]->effect);
    }
    return reach_constants(kernel, theory_reach(kernel, terms_view(formulas)));
}

void vocabulary_check(const Dictionary *dictionary, const Machine *machine)
{
    g_autoptr(GArray) topics = g_array_new(FALSE, FALSE, sizeof(Topic));
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    Checker checker = {dictionary, dictionary->diagnostics,
                       machine,    constants_of(dictionary->kernel, machine),
                       topics,     types};
    gather_topics(&checker);
    const GPtrArray *sections = dictionary->mapping->sections;
    for (guint i = 0; i < sections->len; i++) {
        check_section(&checker, sections->pdata[i]);
    }
    for (guint i = 0; i < topics->len; i++) {
        g_free(g_array_index(topics, Topic, i).section);
    }
}
