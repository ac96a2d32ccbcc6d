#include "cli/reify/dictionary.h"

#include "cli/oracle/cells/literal.h"
#include "kernel/theory.h"
#include "notation/print.h"

#include <string.h>

const char *form_name(Form form)
{
    static const char *const names[FORM_COUNT] = {"integer", "real",  "boolean",  "string",
                                                  "element", "set",   "sequence", "pair",
                                                  "tuple",   "record"};
    return names[form];
}

Slot slot_of(const Operation *operation, const Term *parameter)
{
    return (Slot){parameter->type, operation, parameter};
}

char *dictionary_name(const Dictionary *dictionary, const Term *term)
{
    const char *name = term->kind == TERM_CALL ? term->symbol->name : term->name;
    return print_name(dictionary->kernel, name, MARKUP_UNICODE);
}

bool type_is_indexed(const Type *type)
{
    const Type *member = type->kind == TYPE_POWER ? type->parts[0] : NULL;
    return member && member->kind == TYPE_PRODUCT && member->count == 2 &&
           member->parts[0]->kind == TYPE_INTEGER;
}

static Form natural_form(const Kernel *kernel, const Type *type)
{
    switch (type->kind) {
    case TYPE_INTEGER:
        return FORM_INTEGER;
    case TYPE_REAL:
        return FORM_REAL;
    case TYPE_POWER:
        return type_is_indexed(type) ? FORM_SEQUENCE : FORM_SET;
    case TYPE_PRODUCT:
        return type->count == 2 ? FORM_PAIR : FORM_TUPLE;
    case TYPE_BINDING:
        return FORM_RECORD;
    default:
        if (notation_of(kernel) == NOTATION_B && g_strcmp0(type->name, "BOOL") == 0) {
            return FORM_BOOLEAN;
        }
        return literal_is_string_type(kernel, type) ? FORM_STRING : FORM_ELEMENT;
    }
}

static char *section_at(const Dictionary *dictionary, Slot slot, Form form, Tier tier)
{
    g_autofree char *subject = NULL;
    if (tier == TIER_PARAMETER && slot.operation) {
        g_autofree char *name = dictionary_name(dictionary, slot.parameter);
        subject = g_strconcat(slot.operation->name, ".", name, NULL);
    } else if (tier == TIER_TYPE) {
        subject = print_type(dictionary->kernel, slot.type, MARKUP_UNICODE);
    } else if (tier != TIER_PARAMETER) {
        subject = g_strdup(form_name(form));
    }
    return subject ? mapping_type_section(subject) : NULL;
}

static Ruling find(const Dictionary *dictionary, Slot slot, Form form, const char *key)
{
    for (Tier tier = TIER_PARAMETER; tier < TIER_NONE; tier++) {
        g_autofree char *section = section_at(dictionary, slot, form, tier);
        const Mapping *mapping = tier == TIER_DEFAULT ? dictionary->defaults : dictionary->mapping;
        const Pattern *pattern = mapping_find(mapping, section, key);
        if (pattern) {
            return (Ruling){pattern, tier};
        }
    }
    return (Ruling){NULL, TIER_NONE};
}

Form dictionary_form(const Dictionary *dictionary, Slot slot)
{
    Form form = natural_form(dictionary->kernel, slot.type);
    const Pattern *as = form == FORM_SEQUENCE ? find(dictionary, slot, form, "as").pattern : NULL;
    return as && strcmp(as->text, form_name(FORM_SET)) == 0 ? FORM_SET : form;
}

Ruling dictionary_find(const Dictionary *dictionary, Slot slot, const char *key)
{
    Form form = dictionary_form(dictionary, slot);
    Ruling ruling = find(dictionary, slot, form, key);
    if (ruling.tier == TIER_DEFAULT && form == FORM_ELEMENT) {
        /* C's `==` would compare the addresses of two strings. */
        const Pattern *type = find(dictionary, slot, form, "declare").pattern;
        const Pattern *textual = mapping_find(dictionary->defaults, "textual element", key);
        ruling.pattern =
            textual && type && code_is_text_type(type->text) ? textual : ruling.pattern;
    }
    return ruling;
}

char *dictionary_section(const Dictionary *dictionary, Slot slot, Tier tier)
{
    return section_at(dictionary, slot, dictionary_form(dictionary, slot), tier);
}
