/* Reads comparisons and sets of sequences. */
#include "evaluator/forms_private.h"

bool inequality_read(const Term *formula, bool positive, Inequality *inequality)
{
    bool rising = formula->kind == TERM_LESS || formula->kind == TERM_LESS_EQUAL;
    if (!rising && formula->kind != TERM_GREATER && formula->kind != TERM_GREATER_EQUAL) {
        return false;
    }
    bool strict = formula->kind == TERM_LESS || formula->kind == TERM_GREATER;
    size_t upper = rising == positive;
    *inequality =
        (Inequality){formula->operands[1 - upper], formula->operands[upper], strict == positive};
    return true;
}

const Term *items_of(const Term *set)
{
    static const char *const names[] = {"Z.seq₁", "Z.iseq", "B.perm",
                                        "B.nonemptyInjectiveSequences"};
    bool is_of_sequences = set->kind == TERM_SEQUENCES;
    for (size_t index = 0; index < G_N_ELEMENTS(names); index++) {
        is_of_sequences |= term_is_call_of(set, names[index]);
    }
    return is_of_sequences ? set->operands[0] : NULL;
}
