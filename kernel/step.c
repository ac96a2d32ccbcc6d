/* Replaying a recorded step. */
#include "kernel/private.h"

static const struct {
    const char *name;
    const char *shape;
} rules[RULE_COUNT] = {
    [RULE_ASSUME] = {"assume", "t"},
    [RULE_CUT] = {"cut", "t p p"},
    [RULE_RESOLVE] = {"resolve", "l* p*"},
    [RULE_INSTANTIATE] = {"instantiate", "y* t* p"},
    [RULE_NOTE] = {"note", "n p"},
    [RULE_CONNECTIVE] = {"connective", "l p*"},
    [RULE_GENERALISE] = {"generalise", "l t* p"},
    [RULE_WITNESS] = {"witness", "l t* p"},
    [RULE_SPECIALISE] = {"specialise", "t* p"},
    [RULE_REFLEXIVE] = {"reflexive", "t"},
    [RULE_SYMMETRIC] = {"symmetric", "p"},
    [RULE_TRANSITIVE] = {"transitive", "p p"},
    [RULE_CONGRUENCE] = {"congruence", "t p*"},
    [RULE_ABSTRACT] = {"abstract", "t t p"},
    [RULE_REPLACE] = {"replace", "l p p"},
    [RULE_UNFOLD] = {"unfold", "t"},
    [RULE_SPECIFY] = {"specify", "t"},
    [RULE_PRINCIPLE] = {"principle", "n y"},
    [RULE_FREE_TYPE] = {"free-type", "n n n* p*"},
    [RULE_AXIOM] = {"axiom", "n"},
    [RULE_CITE] = {"cite", "n"},
    [RULE_POLYNOMIAL] = {"polynomial", "t t"},
    [RULE_FARKAS] = {"farkas", "l* t*"},
    [RULE_EVALUATE] = {"evaluate", "t m* p*"},
    [RULE_MODEL] = {"model", "t m"},
    [RULE_TRUST] = {"trust", "n p*"},
};

const char *rule_name(Rule rule)
{
    return rules[rule].name;
}

bool step_has_shape(const Step *step, const char *shape)
{
    static const char letters[] = "nytlmp";
    size_t left[] = {step->names.count,    step->types.count,   step->terms.count,
                     step->literals.count, step->model != NULL, step->premises.count};
    bool enough = true;
    for (; *shape; shape += *shape == ' ') {
        size_t *count = &left[strchr(letters, *shape++) - letters];
        enough = enough && (*shape == '*' || *count > 0);
        *count = *shape == '*' ? 0 : *count - 1;
        shape += *shape == '*';
    }
    return enough && (left[0] | left[1] | left[2] | left[3] | left[4] | left[5]) == 0;
}

static const Theorem *malformed(Kernel *kernel)
{
    return kernel_refuse(kernel, "the rule does not take these arguments", NULL);
}

/* Types and terms alternate: a variable, then what replaces it. */
static const Theorem *replay_instantiate(Kernel *kernel, const Step *step)
{
    Substitution substitution = {0};
    for (size_t i = 0; i + 1 < step->types.count; i += 2) {
        APPEND(kernel, substitution.types.variables, step->types.items[i]);
        APPEND(kernel, substitution.types.types, step->types.items[i + 1]);
    }
    for (size_t i = 0; i + 1 < step->terms.count; i += 2) {
        APPEND(kernel, substitution.variables, step->terms.items[i]);
        APPEND(kernel, substitution.values, step->terms.items[i + 1]);
    }
    return rule_instantiate(kernel, step->premises.items[0], substitution);
}

static const Theorem *replay_law(Kernel *kernel, const Step *step)
{
    const char *const *names = step->names.items;
    size_t principle = names_find(principle_names, COUNT_OF(principle_names), names[0]);
    size_t law = names_find(free_law_names, COUNT_OF(free_law_names), names[0]);
    if (step->rule == RULE_PRINCIPLE && principle < COUNT_OF(principle_names)) {
        return rule_principle(kernel, (Principle)principle, step->types.items[0]);
    }
    if (step->rule == RULE_PRINCIPLE || law == COUNT_OF(free_law_names)) {
        return malformed(kernel);
    }
    const Symbol *second = step->names.count > 2 ? theory_symbol(kernel, names[2]) : NULL;
    const Theorem *condition = step->premises.count > 0 ? step->premises.items[0] : NULL;
    return rule_free_type(kernel, (FreeLaw)law, theory_symbol(kernel, names[1]), second, condition);
}

const Theorem *step_replay(Kernel *kernel, const Step *step)
{
    if (!step_has_shape(step, rules[step->rule].shape)) {
        return malformed(kernel);
    }
    const char *const *names = step->names.items;
    const Term *const *terms = step->terms.items;
    const Literal *literals = step->literals.items;
    const Theorem *const *premises = step->premises.items;
    switch (step->rule) {
    case RULE_ASSUME:
        return rule_assume(kernel, terms[0]);
    case RULE_CUT:
        return rule_cut(kernel, terms[0], premises[0], premises[1]);
    case RULE_RESOLVE:
        return rule_resolve(kernel, step->literals, step->premises);
    case RULE_INSTANTIATE:
        return replay_instantiate(kernel, step);
    case RULE_NOTE:
        return rule_note(kernel, names[0], premises[0]);
    case RULE_CONNECTIVE:
        return rule_connective(kernel, literals[0], step->premises);
    case RULE_GENERALISE:
        return rule_generalise(kernel, literals[0], step->terms, premises[0]);
    case RULE_WITNESS:
        return rule_witness(kernel, literals[0], step->terms, premises[0]);
    case RULE_SPECIALISE:
        return rule_specialise(kernel, premises[0], step->terms);
    case RULE_REFLEXIVE:
        return rule_reflexive(kernel, terms[0]);
    case RULE_SYMMETRIC:
        return rule_symmetric(kernel, premises[0]);
    case RULE_TRANSITIVE:
        return rule_transitive(kernel, premises[0], premises[1]);
    case RULE_CONGRUENCE:
        return rule_congruence(kernel, terms[0], step->premises);
    case RULE_ABSTRACT:
        return rule_abstract(kernel, terms[0], terms[1], premises[0]);
    case RULE_REPLACE:
        return rule_replace(kernel, premises[0], literals[0], premises[1]);
    case RULE_UNFOLD:
        return rule_unfold(kernel, terms[0]);
    case RULE_SPECIFY:
        return rule_specify(kernel, terms[0]);
    case RULE_PRINCIPLE:
    case RULE_FREE_TYPE:
        return replay_law(kernel, step);
    case RULE_AXIOM:
        return rule_axiom(kernel, theory_axiom(kernel, names[0]));
    case RULE_CITE:
        return rule_cite(kernel, theory_lemma(kernel, names[0]));
    case RULE_POLYNOMIAL:
        return rule_polynomial(kernel, terms[0], terms[1]);
    case RULE_FARKAS:
        return rule_farkas(kernel, step->literals, step->terms);
    case RULE_EVALUATE:
        return rule_evaluate(kernel, terms[0], step->model, step->premises, EVALUATION_MAX_FUEL);
    case RULE_MODEL:
        return rule_model(kernel, step->model, terms[0]);
    case RULE_TRUST:
        return rule_trust(kernel, names[0], step->premises);
    }
    return malformed(kernel);
}
