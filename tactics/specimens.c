#include "tactics/specimens.h"

#include "tactics/decompose.h"
#include "tactics/forms.h"

static const Term *specimen_of(const Specimens *specimens, const Type *type)
{
    for (size_t i = 0; i < specimens->count; i++) {
        const Term *specimen = specimens->suppositions[i].formula->operands[0];
        if (specimen->type == type) {
            return specimen;
        }
    }
    return NULL;
}

static void add_specimen(Kernel *kernel, Specimens *specimens, const Term *schema)
{
    const Type *type = schema->bound;
    const Term *specimen = term_fresh(kernel, "specimen", type);
    const Term *membership = term_binary(kernel, TERM_MEMBER, specimen, schema);
    if (!membership) {
        return;
    }
    specimens->suppositions[specimens->count++] = antecedent(membership);
    for (size_t i = 0; i < type->count && specimens->field_count < MAX_SPECIMEN_FIELDS; i++) {
        const Term *field = term_select(kernel, specimen, i);
        if (field && field->type->kind == TYPE_GIVEN && !field->type->free) {
            specimens->fields[specimens->field_count++] = field;
        }
    }
}

static bool is_schema(const Term *term)
{
    return term->kind == TERM_COMPREHENSION && term->bound->kind == TYPE_BINDING &&
           term->loose == 0 && term->variables == 0 && term->operands[0]->kind == TERM_EXISTS;
}

void specimens_gather(Kernel *kernel, Specimens *specimens, const Term *formula)
{
    g_autoptr(GPtrArray) parts = subterms_of(TERMS(formula));
    for (guint i = 0; i < parts->len && specimens->count < MAX_SPECIMENS; i++) {
        const Term *part = parts->pdata[i];
        if (is_schema(part) && !specimen_of(specimens, part->bound)) {
            add_specimen(kernel, specimens, part);
        }
    }
}

const Term *specimens_sample(Kernel *kernel, const Specimens *specimens, const Term *field,
                             const Type *type, int size)
{
    const Term *known = field && field->type == type ? field : specimen_of(specimens, type);
    if (known) {
        return known;
    }
    if (type_is_number(type)) {
        return term_number(kernel, type, term_integer(kernel, size)->number);
    }
    if (type->kind == TYPE_POWER && size == 0) {
        return term_make(kernel, TERM_DISPLAY, type, (Terms){0});
    }
    if (type->kind == TYPE_POWER || (type->kind == TYPE_PRODUCT && specimens->count > 0)) {
        const Term **parts = kernel_allocate(kernel, type->count, sizeof *parts);
        for (size_t i = 0; i < type->count; i++) {
            parts[i] = specimens_sample(kernel, specimens, field, type->parts[i], size);
        }
        return term_make(kernel, type->kind == TYPE_POWER ? TERM_DISPLAY : TERM_TUPLE, type,
                         (Terms){parts, type->count});
    }
    return term_variable(kernel, "some", type);
}

const Theorem *specimens_discharge(Prover *prover, const Specimens *specimens,
                                   const Theorem *theorem)
{
    Kernel *kernel = prover->kernel;
    for (size_t i = 0; theorem && i < specimens->count; i++) {
        Literal supposition = specimens->suppositions[i];
        if (!sequent_has(theorem_sequent(theorem), supposition)) {
            continue;
        }
        Terms specimen = {supposition.formula->operands, 1};
        const Term *existence = term_bind(kernel, TERM_EXISTS, specimen, supposition.formula);
        const Theorem *exists = existence ? decompose_prove(prover, SEQUENT(consequent(existence)),
                                                            EFFORT_ALONE, (Theorems){0})
                                          : NULL;
        theorem = rule_cut(kernel, existence, exists,
                           rule_generalise(kernel, antecedent(existence), specimen, theorem));
    }
    return theorem;
}
