#include "tactics/prover.h"

bool prover_shuns(const Prover *prover, Axioms axioms)
{
    for (size_t i = 0; i < prover->shunned.count; i++) {
        for (size_t j = 0; j < axioms.count; j++) {
            if (axioms.items[j] == prover->shunned.items[i]) {
                return true;
            }
        }
    }
    return false;
}

Axioms prover_axioms(const Prover *prover)
{
    Axioms all = theory_axioms(prover->kernel);
    if (prover->shunned.count == 0) {
        return all;
    }
    const Axiom **kept = kernel_allocate(prover->kernel, all.count, sizeof *kept);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (!prover_shuns(prover, (Axioms){&all.items[i], 1})) {
            kept[count++] = all.items[i];
        }
    }
    return (Axioms){kept, count};
}

AxiomIndex *prover_axiom_index(const Prover *prover)
{
    return prover->axioms ? axiom_index_acquire(prover->axioms) : axiom_index_new(prover->kernel);
}
