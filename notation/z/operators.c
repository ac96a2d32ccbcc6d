#include "notation/z/operators.h"

#include <glib.h>
#include <string.h>

const Operator standard_operators[] = {
    {"_ ↔ _", OPERATOR_GENERIC, LEVEL_GENERIC, true, NULL},
    {"_ ⇸ _", OPERATOR_GENERIC, LEVEL_GENERIC, true, NULL},
    {"_ → _", OPERATOR_GENERIC, LEVEL_GENERIC, true, NULL},
    {"_ ⤔ _", OPERATOR_GENERIC, LEVEL_GENERIC, true, NULL},
    {"_ ↣ _", OPERATOR_GENERIC, LEVEL_GENERIC, true, NULL},
    {"_ ⤀ _", OPERATOR_GENERIC, LEVEL_GENERIC, true, NULL},
    {"_ ↠ _", OPERATOR_GENERIC, LEVEL_GENERIC, true, NULL},
    {"_ ⤖ _", OPERATOR_GENERIC, LEVEL_GENERIC, true, NULL},
    {"_ ⇻ _", OPERATOR_GENERIC, LEVEL_GENERIC, true, NULL},
    {"_ ⤕ _", OPERATOR_GENERIC, LEVEL_GENERIC, true, NULL},
    {"ℙ₁ _", OPERATOR_GENERIC, LEVEL_PREFIX, false, NULL},
    {"𝔽 _", OPERATOR_GENERIC, LEVEL_PREFIX, false, NULL},
    {"𝔽₁ _", OPERATOR_GENERIC, LEVEL_PREFIX, false, NULL},
    {"id _", OPERATOR_GENERIC, LEVEL_PREFIX, false, NULL},
    {"seq _", OPERATOR_GENERIC, LEVEL_PREFIX, false, NULL},
    {"seq₁ _", OPERATOR_GENERIC, LEVEL_PREFIX, false, NULL},
    {"iseq _", OPERATOR_GENERIC, LEVEL_PREFIX, false, NULL},
    {"bag _", OPERATOR_GENERIC, LEVEL_PREFIX, false, NULL},
    {"_ ≠ _", OPERATOR_RELATION, LEVEL_RELATION, false, NULL},
    {"_ ∉ _", OPERATOR_RELATION, LEVEL_RELATION, false, NULL},
    {"_ ⊆ _", OPERATOR_RELATION, LEVEL_RELATION, false, NULL},
    {"_ ⊂ _", OPERATOR_RELATION, LEVEL_RELATION, false, NULL},
    {"_ < _", OPERATOR_RELATION, LEVEL_RELATION, false, NULL},
    {"_ ≤ _", OPERATOR_RELATION, LEVEL_RELATION, false, NULL},
    {"_ > _", OPERATOR_RELATION, LEVEL_RELATION, false, NULL},
    {"_ ≥ _", OPERATOR_RELATION, LEVEL_RELATION, false, NULL},
    {"_ prefix _", OPERATOR_RELATION, LEVEL_RELATION, false, NULL},
    {"_ suffix _", OPERATOR_RELATION, LEVEL_RELATION, false, NULL},
    {"_ in _", OPERATOR_RELATION, LEVEL_RELATION, false, NULL},
    {"_ ⋿ _", OPERATOR_RELATION, LEVEL_RELATION, false, NULL},
    {"_ ⊑ _", OPERATOR_RELATION, LEVEL_RELATION, false, NULL},
    {"_ partition _", OPERATOR_RELATION, LEVEL_RELATION, false, NULL},
    {"disjoint _", OPERATOR_RELATION, LEVEL_RELATION, false, NULL},
    {"_ ↦ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(1), false, NULL},
    {"_ .. _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(2), false, NULL},
    {"_ ⊖ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(2) + 5, false, NULL},
    {"_ + _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(3), false, NULL},
    {"_ - _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(3), false, NULL},
    {"_ ∪ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(3), false, NULL},
    {"_ ∖ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(3), false, NULL},
    {"_ ⁀ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(3), false, NULL},
    {"_ ⊎ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(3), false, NULL},
    {"_ ⩁ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(3), false, NULL},
    {"_ * _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(4), false, NULL},
    {"_ / _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(4), false, NULL},
    {"_ div _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(4), false, NULL},
    {"_ mod _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(4), false, NULL},
    {"_ ∩ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(4), false, NULL},
    {"_ ↿ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(4), false, NULL},
    {"_ ↾ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(4), false, NULL},
    {"_ ⨾ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(4), false, NULL},
    {"_ ∘ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(4), false, NULL},
    {"_ ⊗ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(4), false, NULL},
    {"_ ⊕ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(5), false, NULL},
    {"_ ♯ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(5), false, NULL},
    {"_ ◁ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(6), false, NULL},
    {"_ ▷ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(6), false, NULL},
    {"_ ⩤ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(6), false, NULL},
    {"_ ⩥ _", OPERATOR_FUNCTION, LEVEL_OF_PRIORITY(6), false, NULL},
    {"- _", OPERATOR_FUNCTION, LEVEL_PREFIX, false, NULL},
    {"_ ∼", OPERATOR_FUNCTION, LEVEL_POSTFIX, false, NULL},
    {"_ ⁺", OPERATOR_FUNCTION, LEVEL_POSTFIX, false, NULL},
    {"_ ⋆", OPERATOR_FUNCTION, LEVEL_POSTFIX, false, NULL},
    {"_ ⦇ _ ⦈", OPERATOR_FUNCTION, LEVEL_POSTFIX, false, NULL},
    {"_ ↗ _ ↙", OPERATOR_FUNCTION, LEVEL_POSTFIX, false, NULL},
};

const size_t standard_operator_count = G_N_ELEMENTS(standard_operators);

size_t template_next(const char **rest)
{
    size_t length = 0;
    while ((*rest)[length] != ' ' && (*rest)[length] != '\0') {
        length++;
    }
    *rest += length + ((*rest)[length] == ' ');
    return length;
}

bool template_at_slot(const char *rest)
{
    return rest[0] == '_' ? rest[1] == ' ' || rest[1] == '\0'
                          : rest[0] == ',' && rest[1] == ',' && rest[2] == ' ';
}

static bool template_matches(const char *rest, const char *words, size_t arity)
{
    size_t slots = 0;
    while (*rest) {
        const char *piece = rest;
        size_t length = template_next(&rest);
        if (template_at_slot(piece)) {
            slots++;
        } else if (strncmp(piece, words, length) == 0) {
            words += length;
        } else {
            return false;
        }
    }
    return *words == '\0' && slots == arity;
}

const Operator *standard_operator(const char *words, size_t arity)
{
    for (size_t i = 0; i < standard_operator_count; i++) {
        const char *name = standard_operators[i].name;
        const char *first_word = name[0] == '_' ? name + strlen("_ ") : name;
        if (*first_word == *words && template_matches(name, words, arity)) {
            return &standard_operators[i];
        }
    }
    return NULL;
}
