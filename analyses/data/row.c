/* What can be asked of a row, and the larger given sets that it still fits. */
#include "analyses/data/private.h"
#include "machine/variables.h"

enum { SPARE_ELEMENTS = 2, INFINITE_SIZE = 0 };

Terms data_given_variables(Kernel *kernel, const Operation *operation)
{
    return variables_union(kernel, operation->generics, operation_givens(kernel, operation));
}

Situation row_situation(Kernel *kernel, const Row *row, Budget *budget)
{
    const Verdict *verdict = row->verdict;
    Situation situation =
        situation_open(kernel, verdict->falsifying.model, verdict->assumes, budget);
    situation_set_all(&situation, row->given);
    return situation;
}

Situation row_outcome(Kernel *kernel, const Row *row, Budget *budget)
{
    Situation situation = row_situation(kernel, row, budget);
    situation_set_all(&situation, row->results);
    return situation;
}

static long size_at(const Fixings *fixings, size_t place)
{
    return mpz_get_si(mpq_numref(fixings->sizes.items[place]->number));
}

/* `model` with more room in one of its sets; itself if that is infinite already. */
static const Model *enlarged(Kernel *kernel, const Model *model, size_t place, Room room)
{
    Fixings fixings = *model_fixings(model);
    long size = size_at(&fixings, place);
    if (size == INFINITE_SIZE || room == ROOM_NONE) {
        return model;
    }
    const Term **sizes =
        kernel_copy(kernel, fixings.sizes.items, fixings.sizes.count, sizeof *sizes);
    sizes[place] = term_integer(kernel, room == ROOM_SOME ? size + SPARE_ELEMENTS : INFINITE_SIZE);
    fixings.sizes.items = sizes;
    const Model *larger = model_new(kernel, fixings);
    return larger ? larger : model;
}

const Model *row_model(Kernel *kernel, const Row *row, Room room)
{
    const Model *model = row->verdict->falsifying.model;
    Types types = model_fixings(model)->types;
    for (size_t i = 0; i < types.count; i++) {
        if (!terms_have(row->sets.variables, term_carrier(kernel, types.items[i]))) {
            model = enlarged(kernel, model, i, room);
        }
    }
    return model;
}

/* Whether evaluation shows that the row meets its request in `model`. */
static bool holds_in(const Quest *quest, const Row *row, const Model *model)
{
    g_auto(Situation) situation = row_outcome(quest->kernel, row, quest->prover->budget);
    situation.model = model;
    situation_set_all(&situation, row->named);
    return situation_denies(&situation,
                            term_open(quest->kernel, row->goal->formula, row->goal->variables));
}

static const Term *all_elements(Kernel *kernel, const Type *type, long size)
{
    const Term **elements = kernel_allocate(kernel, (size_t)size, sizeof *elements);
    for (long i = 0; i < size; i++) {
        elements[i] = term_make(kernel, TERM_ELEMENT, type, TERMS(term_integer(kernel, i + 1)));
    }
    return term_make(kernel, TERM_DISPLAY, type_power(kernel, type),
                     (Terms){elements, (size_t)size});
}

/* Enlarges each set that can be, and notes the others. */
static const Model *enlarge_each(const Quest *quest, Row *row)
{
    Kernel *kernel = quest->kernel;
    const Model *model = row->verdict->falsifying.model;
    const Fixings *fixings = model_fixings(model);
    const Term **carriers = kernel_allocate(kernel, fixings->types.count, sizeof *carriers);
    const Term **values = kernel_allocate(kernel, fixings->types.count, sizeof *values);
    size_t count = 0;
    for (size_t i = 0; i < fixings->types.count; i++) {
        const Type *type = fixings->types.items[i];
        const Model *larger = enlarged(kernel, model, i, ROOM_SOME);
        if (larger == model || holds_in(quest, row, larger)) {
            model = larger;
        } else if (type->kind == TYPE_GIVEN) {
            carriers[count] = term_carrier(kernel, type);
            values[count++] = all_elements(kernel, type, size_at(fixings, i));
        }
    }
    row->sets = (Values){{carriers, count}, {values, count}};
    return model;
}

void row_make_room(const Quest *quest, Row *row)
{
    const Model *own = row->verdict->falsifying.model;
    const Model *roomy = row_model(quest->kernel, row, ROOM_SOME);
    if (roomy != own && !holds_in(quest, row, roomy)) {
        roomy = holds_in(quest, row, own) ? enlarge_each(quest, row) : own;
    }
    g_auto(Situation) situation = row_situation(quest->kernel, row, quest->prover->budget);
    situation.model = roomy;
    row->roomy = roomy != own && situation_meets_axioms(&situation) ? roomy : own;
}

const Term *row_description(Kernel *kernel, const Row *row)
{
    const Term *setting = and_optional(kernel, values_equations(kernel, row->sets),
                                       values_equations(kernel, row->constants));
    const Term *equations = and_optional(kernel, setting, values_equations(kernel, row->given));
    return equations ? equations : term_truth(kernel, true);
}

bool rows_coincide(Kernel *kernel, const Row *one, const Row *other)
{
    return row_shown(kernel, one, row_description(kernel, one)) ==
           row_shown(kernel, other, row_description(kernel, other));
}

const Term *row_shown(Kernel *kernel, const Row *row, const Term *value)
{
    for (size_t i = 0; i < row->named.variables.count; i++) {
        value =
            term_replace(kernel, value, row->named.values.items[i], row->named.variables.items[i]);
    }
    return value;
}
