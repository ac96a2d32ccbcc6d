/* The theorem type. No other file can make one except through conclude. */
#include "kernel/private.h"

struct Theorem {
    uint32_t id;
    Sequent sequent;
    const Model *model;
    Step step;
};

Sequent theorem_sequent(const Theorem *theorem)
{
    return theorem->sequent;
}

const Step *theorem_step(const Theorem *theorem)
{
    return &theorem->step;
}

const Model *theorem_model(const Theorem *theorem)
{
    return theorem->model;
}

const Term *theorem_formula(const Theorem *theorem)
{
    if (!theorem || theorem->sequent.count == 0) {
        return NULL;
    }
    const Literal *last = &theorem->sequent.items[theorem->sequent.count - 1];
    bool alone = theorem->sequent.count == 1 || last[-1].side == ANTECEDENT;
    return last->side == CONSEQUENT && alone ? last->formula : NULL;
}

bool theorem_states(const Theorem *theorem, const Term *formula)
{
    return formula && theorem_formula(theorem) == formula && theorem->sequent.count == 1;
}

bool theorems_present(Theorems theorems)
{
    size_t place = 0;
    while (place < theorems.count && theorems.items[place]) {
        place++;
    }
    return place == theorems.count;
}

const Theorem *conclude(Kernel *kernel, Step step, Sequent kept, Sequent added)
{
    if (!theorems_present(step.premises) || !sequent_is_sound(kernel, added) ||
        !kernel_may_grow(kernel)) {
        return NULL;
    }
    if (kernel_exhausted(kernel)) {
        return kernel_refuse(kernel, "the proof needs more memory than its budget", NULL);
    }
    const Model *model = step.model;
    for (size_t i = 0; i < step.premises.count; i++) {
        const Model *other = step.premises.items[i]->model;
        if (model && other && model != other) {
            return kernel_refuse(kernel, "the premises hold in different models", NULL);
        }
        model = other ? other : model;
    }
    KEEP(kernel, step.names);
    KEEP(kernel, step.types);
    KEEP(kernel, step.terms);
    KEEP(kernel, step.literals);
    KEEP(kernel, step.premises);
    Sequent sequent = sequent_union(kernel, kept, sequent_sorted(kernel, added));
    Theorem *theorem = kernel_allocate(kernel, 1, sizeof *theorem);
    *theorem = (Theorem){kernel->next.theorems++, sequent, model, step};
    return theorem;
}

const Theorem *conclude_formula(Kernel *kernel, Step step, const Term *formula)
{
    return conclude(kernel, step, (Sequent){0}, SEQUENT(consequent(formula)));
}

/* A premise is older than its conclusion, so one pass from the newest reaches them all. */
Theorems theorem_steps(Kernel *kernel, Theorems roots)
{
    size_t end = 0;
    for (size_t i = 0; i < roots.count; i++) {
        end = roots.items[i]->id < end ? end : (size_t)roots.items[i]->id + 1;
    }
    const Theorem **by_id = heap_allocate((end + 1) * sizeof *by_id);
    size_t first = end;
    for (size_t id = end + 1; id-- > 0;) {
        Theorems premises = id == end ? roots : (Theorems){0};
        if (by_id[id]) {
            premises = by_id[id]->step.premises;
            by_id[--first] = by_id[id];
        }
        for (size_t i = 0; i < premises.count; i++) {
            by_id[premises.items[i]->id] = premises.items[i];
        }
    }
    Theorems steps = {kernel_copy(kernel, by_id + first, end - first, sizeof *by_id), end - first};
    free(by_id);
    return steps;
}
