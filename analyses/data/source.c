/* Choosing the values of the constants that the rows of an operation share.
 *
 * The smallest model would suit few classes: with a capacity of 0, no buffer is half full. */
#include "analyses/data/private.h"

enum {
    STEPS_TO_SEARCH = 60000,
    STEPS_TO_CONSTRUCT = 1000000,
    STEPS_A_WISH = 15000,
    MAX_FAILED_WISHES = 8,
    ROOMY_NUMBER = 3,
    ROOMY_SIZE = 2,
};

/* That a constant is large enough to leave room below it; or NULL. */
static const Term *is_roomy(Kernel *kernel, const Term *constant)
{
    const Type *type = constant->type;
    if (type_is_number(type)) {
        const Term *least = term_numeral(kernel, type, ROOMY_NUMBER);
        return term_binary(kernel, TERM_GREATER_EQUAL, constant, least);
    }
    if (type->kind == TYPE_POWER) {
        return term_binary(kernel, TERM_GREATER_EQUAL, term_unary(kernel, TERM_SIZE, constant),
                           term_integer(kernel, ROOMY_SIZE));
    }
    return NULL;
}

/* That the constant at `place` is unlike the earlier ones; or NULL. */
static const Term *is_new(Kernel *kernel, Terms constants, size_t place)
{
    const Term *result = NULL;
    for (size_t i = 0; i < place; i++) {
        if (constants.items[i]->type == constants.items[place]->type) {
            const Term *same = term_equation(kernel, constants.items[place], constants.items[i]);
            result = and_optional(kernel, result, term_unary(kernel, TERM_NOT, same));
        }
    }
    return result;
}

/* Grants one wish after another, as far as they agree. */
static const Row *make_room(const Quest *quest, const Row *row)
{
    Kernel *kernel = quest->kernel;
    Terms constants = quest->source->constants;
    const Term *granted = NULL;
    unsigned failures = 0;
    for (size_t i = 0; i < 2 * constants.count && failures < MAX_FAILED_WISHES; i++) {
        const Term *wish = i < constants.count ? is_roomy(kernel, constants.items[i])
                                               : is_new(kernel, constants, i - constants.count);
        const Term *all = and_optional(kernel, granted, wish);
        const Row *better =
            row_meets(quest, row, wish) ? row : quest_try(quest, METHOD_SEARCH, all, STEPS_A_WISH);
        if (better) {
            row = better;
            granted = all;
        } else {
            failures++;
        }
    }
    return row;
}

const DataSource *data_source_new(const Prover *prover, const Tactic *tactic,
                                  const Operation *operation, Demand demand)
{
    Kernel *kernel = prover->kernel;
    DataSource *source = kernel_allocate(kernel, 1, sizeof *source);
    *source = (DataSource){
        .tactic = tactic,
        .operation = operation,
        .demand = demand,
        .given = data_given_variables(kernel, operation),
        .results = operation_results(kernel, operation),
    };
    DataRequest whole = {.name = operation->name, .predicate = operation->effect};
    Quest quest = quest_new(source, prover, whole, demand);
    if (!quest.goal) {
        return source;
    }
    source->constants = counterexample_constants(kernel, quest.goal->formula);
    const Row *row = quest_try(&quest, METHOD_SEARCH, NULL, STEPS_TO_SEARCH);
    if (row) {
        source->setting = values_equations(kernel, make_room(&quest, row)->constants);
    } else if (quest_try(&quest, METHOD_CONSTRUCT, NULL, STEPS_TO_CONSTRUCT)) {
        /* A construction chooses the constants before it looks at a class, and so shares them. */
        source->method = METHOD_CONSTRUCT;
    }
    return source;
}
