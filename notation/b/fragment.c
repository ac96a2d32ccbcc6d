#include "notation/b/fragment.h"

#include "notation/b/components.h"
#include "notation/b/formulas/formulas.h"
#include "notation/b/parser/parser.h"
#include "notation/print.h"
#include "notation/specification_private.h"

#include <string.h>

bool b_is_fragment(const Specification *specification, Fragment fragment)
{
    bool has_pattern_name = strchr(fragment.text, '?') && !strchr(fragment.text, '"');
    return specification_notation(specification) == NOTATION_B && !fragment.in_z &&
           !has_pattern_name;
}

static const BNode *parse(const Specification *specification, Arena *arena, Fragment fragment,
                          Diagnostics *diagnostics)
{
    return b_parse_formula(arena, diagnostics, fragment.text, strlen(fragment.text), fragment.place,
                           specification->development->definitions);
}

static void declare_scope(BReading *reading, const Specification *specification, Fragment fragment)
{
    for (size_t i = 0; i < specification_name_count(specification); i++) {
        GlobalName global = specification_name(specification, i);
        if (global.term) {
            b_declare_term(reading, global.name, global.place, global.term);
        }
    }
    const Machine *machine = reading->naming ? NULL : specification_machine(specification);
    for (size_t i = 0; machine && i < machine->state.variables.count; i++) {
        const char *name = machine->state.variables.items[i]->name;
        b_declare(reading, name, machine->state.place, NULL)->forbidden =
            "is a variable of the machine, and there is no state here to give it a value";
    }
    for (size_t i = 0; i < fragment.names.count; i++) {
        const char *name = fragment.names.items[i];
        g_autofree char *shown =
            strchr(name, '%') ? print_name(reading->kernel, name, MARKUP_UNICODE) : NULL;
        b_declare_term(reading, shown ? shown : name, fragment.place, fragment.terms.items[i]);
    }
}

const Term *b_fragment_read(const Specification *specification, Kernel *kernel, Fragment fragment,
                            const Type *expected, bool naming, Diagnostics *diagnostics)
{
    Arena arena = {0};
    const BNode *node = parse(specification, &arena, fragment, diagnostics);
    const Term *term = NULL;
    if (node) {
        BReading *reading = b_reading_new(kernel, &arena, diagnostics);
        reading->fragment = true;
        reading->naming = naming;
        declare_scope(reading, specification, fragment);
        term = b_read(reading, node, expected);
        b_reading_free(reading);
    }
    arena_clear(&arena);
    return term;
}

bool b_fragment_check_syntax(const Specification *specification, Fragment fragment,
                             Diagnostics *diagnostics)
{
    Arena arena = {0};
    bool sound = parse(specification, &arena, fragment, diagnostics);
    arena_clear(&arena);
    return sound;
}

char *b_fragment_name(const char *text)
{
    Arena arena = {0};
    Diagnostics *ignored = diagnostics_new();
    const BNode *node =
        b_parse_formula(&arena, ignored, text, strlen(text), (Place){"name", 1, 1}, NULL);
    char *name = node && node->kind == B_NAME && !node->bracketed ? g_strdup(node->text) : NULL;
    diagnostics_free(ignored);
    arena_clear(&arena);
    return name;
}
