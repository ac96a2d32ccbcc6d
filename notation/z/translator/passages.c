#include "notation/z/translator/passages.h"

#include "notation/z/translator/translate.h"

void passage_begin(Reading *reading)
{
    reading->origins = g_array_new(FALSE, FALSE, sizeof(Origin));
}

void passage_end(Specification *specification, Reading *reading, Place place)
{
    g_autoptr(GArray) origins = g_steal_pointer(&reading->origins);
    Kernel *kernel = reading->kernel;
    Passage passage = reading->passage;
    if (!origins || reading->failed || passage.terms.count == 0) {
        return;
    }
    origins_gather(kernel, origins, 0, NULL, place);
    passage.origin = g_array_index(origins, Origin, 0);
    passage.name = kernel_name(kernel, passage.name);
    passage.variables = terms_copy(kernel, passage.variables);
    passage.constants = terms_copy(kernel, passage.constants);
    passage.terms = terms_copy(kernel, passage.terms);
    passage.inherited = section_is_inherited(specification->section);
    Passage *kept = kernel_copy(kernel, &passage, 1, sizeof passage);
    g_ptr_array_add(specification->passages, kept);
    if (passage.schema) {
        g_hash_table_insert(specification->definitions, (void *)passage.schema->symbol, kept);
    }
}

void passage_add(Reading *reading, const Term *term)
{
    if (reading->origins && term) {
        append_term(reading, &reading->passage.terms, term);
    }
}

size_t passage_mark(const Reading *reading)
{
    return reading->origins ? reading->origins->len : 0;
}

/* An infix operator's node has the place of the operator, and one of its first two operands leads
 * to what stands on its left. */
static Place beginning_of(const Node *node)
{
    Place place = node->place;
    while (node->operands.count > 0) {
        bool second = node->kind == NODE_APPLY && node_operand(node, 0)->kind == NODE_NAME;
        node = node_operand(node, second ? 1 : 0);
        place = node->place.file == place.file && place_is_before(node->place, place) ? node->place
                                                                                      : place;
    }
    return place;
}

const Term *passage_locate(Reading *reading, size_t mark, const Node *node, const Term *term)
{
    if (reading->origins && term) {
        origins_gather(reading->kernel, reading->origins, mark, term, beginning_of(node));
    }
    return term;
}

const Term *passage_bind(Reading *reading, Terms variables, const Term *binder)
{
    if (reading->origins && binder && variables.count > 0) {
        Origin record = origin_of_binder(binder, terms_copy(reading->kernel, variables));
        g_array_append_val(reading->origins, record);
    }
    return binder;
}
