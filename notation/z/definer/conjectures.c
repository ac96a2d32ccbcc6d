/* Conjectures, which are closed over their free variables and generic parameters. */
#include "notation/z/checker/check.h"
#include "notation/z/definer/define.h"
#include "notation/z/translator/passages.h"
#include "notation/z/translator/translate.h"

#include <string.h>

/* The user's names for the leading ∀s of `formula`, primed where they would repeat. */
static Terms leading_variables(Reading *reading, const Node *node, const Term *formula,
                               bool generic)
{
    g_autoptr(GPtrArray) locals = g_ptr_array_new();
    for (size_t i = 0; generic && i < reading->formals.count; i++) {
        g_ptr_array_add(locals, reading->formals.items[i]);
    }
    for (size_t i = 0; i < reading->frees.count; i++) {
        g_ptr_array_add(locals, reading->frees.items[i]);
    }
    for (; node->kind == NODE_FORALL || node->kind == NODE_LET; node = node_operand(node, 0)) {
        for (size_t i = 0; node->kind == NODE_FORALL && i < node->scope->locals.count; i++) {
            g_ptr_array_add(locals, node->scope->locals.items[i]);
        }
    }
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    Terms variables = {0};
    for (; formula->kind == TERM_FORALL; formula = formula->operands[0]) {
        const char *name =
            variables.count < locals->len
                ? ((const Local *)locals->pdata[variables.count])->name
                : arena_text(reading->arena, formula->name, strcspn(formula->name, "%"));
        while (!g_hash_table_add(used, (char *)name)) {
            name = arena_concatenate(reading->arena, name, "'");
        }
        append_term(reading, &variables, term_variable(reading->kernel, name, formula->bound));
    }
    return terms_copy(reading->kernel, variables);
}

/* A prefix for new type variables that no formal starts with. */
static const char *unused_prefix(Reading *reading)
{
    const char *prefix = "α";
    for (size_t i = 0; i < reading->formals.count; i++) {
        while (g_str_has_prefix(reading->formals.items[i]->name, prefix)) {
            prefix = arena_concatenate(reading->arena, prefix, "α");
        }
    }
    return prefix;
}

/* The predicate, for all values of its free variables. */
static const Term *translate_closure(Reading *reading, Node *predicate)
{
    Terms variables = open_text(reading, &(SchemaText){.locals = reading->frees}, predicate->place);
    Terms conditions = {0};
    for (size_t i = 0; i < variables.count; i++) {
        const Term *variable = variables.items[i];
        add_membership(reading, &conditions, variable,
                       translate_carrier(reading, variable ? variable->type : NULL));
    }
    return quantify(reading, NODE_FORALL, variables, conditions,
                    TERMS(translate_predicate(reading, predicate)));
}

void define_conjecture(Specification *specification, Reading *reading, const Paragraph *paragraph,
                       bool whole_types)
{
    Kernel *kernel = reading->kernel;
    g_autofree char *name = paragraph->name
                                ? g_strdup(paragraph->name)
                                : g_strdup_printf("conjecture%zu", ++specification->untitled);
    const Conjecture *earlier = g_hash_table_lookup(specification->titles, name);
    if (earlier) {
        reading_error(reading, paragraph->place, "there is a conjecture `%s` already, at %s:%u",
                      name, earlier->place.file, earlier->place.line);
    }
    reading->open = paragraph->open;
    reading->inference.open_prefix = paragraph->open ? unused_prefix(reading) : NULL;
    check_predicate(reading, paragraph->body);
    check_postponed(reading);
    if (!reading_is_sound(reading, paragraph->place)) {
        return;
    }
    if (whole_types) {
        widen_formals(reading);
    }
    const Term *formula = translate_closure(reading, paragraph->body);
    reading->passage.kind = PASSAGE_CONJECTURE;
    reading->passage.name = kernel_name(kernel, name);
    passage_add(reading, formula);
    formula =
        term_bind(kernel, TERM_FORALL, whole_types ? (Terms){0} : formal_sets(reading), formula);
    if (reading_result(reading, paragraph->place, formula)) {
        Conjecture *conjecture = kernel_allocate(kernel, 1, sizeof *conjecture);
        *conjecture = (Conjecture){
            .name = kernel_name(kernel, name),
            .place = paragraph->place,
            .formula = formula,
            .variables = leading_variables(reading, paragraph->body, formula, !whole_types),
            .usage = paragraph->usage,
            .inherited = section_is_inherited(specification->section),
        };
        g_ptr_array_add(specification->conjectures, conjecture);
        g_hash_table_insert(specification->titles, (char *)conjecture->name, conjecture);
    }
}
