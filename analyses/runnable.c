#include "analyses/runnable.h"

#include "machine/variables.h"
#include "notation/guard.h"

typedef struct {
    Kernel *kernel;
    const Specification *specification;
    Machines machines;
    Diagnostics *diagnostics;
} Selector;

static const Operation *operation_at(const GPtrArray *operations, guint index)
{
    return operations->pdata[index];
}

/* For what concerns no one paragraph: the file of the last. */
static Place whole_file(const Selector *selector)
{
    size_t count = specification_passage_count(selector->specification);
    if (count == 0) {
        return (Place){.file = "the specification"};
    }
    return (Place){
        .file = specification_passage(selector->specification, count - 1)->origin.place.file};
}

static void add_named(const Selector *selector, Names names, GPtrArray *operations)
{
    for (size_t i = 0; i < names.count; i++) {
        const Operation *operation = machines_find(selector->machines, names.items[i]);
        if (!g_ptr_array_find(operations, operation, NULL)) {
            g_ptr_array_add(operations, (void *)operation);
        }
    }
}

/* A ΔS or ΞS that the user has defined is part of operations, and not meant as one. */
static const Operation *role_of(const Selector *selector, const Schema *schema, bool initialises)
{
    const Operation *operation = machines_find(selector->machines, schema->name);
    bool is_frame = g_str_has_prefix(schema->name, "Δ") || g_str_has_prefix(schema->name, "Ξ");
    return operation && !is_frame && operation->initialises == initialises ? operation : NULL;
}

/* The operations, or the initialisations, that no other includes, in the order of the text. An
 * operation that is only a step of A ⨾ B is complete in itself, and can still happen alone. */
static void add_outermost(const Selector *selector, bool initialises, GPtrArray *found)
{
    g_autoptr(GHashTable) included = g_hash_table_new(NULL, NULL);
    for (size_t i = specification_schema_count(selector->specification); i-- > 0;) {
        const Schema *schema = specification_schema(selector->specification, i);
        const Operation *operation = role_of(selector, schema, initialises);
        bool is_included = g_hash_table_contains(included, schema);
        for (size_t j = 0; (operation || is_included) && j < schema->inclusion_count; j++) {
            if (initialises || !schema->inclusions[j].is_step) {
                g_hash_table_add(included, (void *)schema->inclusions[j].schema);
            }
        }
        if (operation && !is_included) {
            g_ptr_array_insert(found, 0, (void *)operation);
        }
    }
}

/* A variable of the operation's state that the initialisation does not set, or NULL. */
static const Term *unset_by(const Operation *initialisation, const Operation *operation)
{
    return variables_first_outside(operation->machine->state.variables,
                                   initialisation->machine->state.variables);
}

static void keep_those_for(const GPtrArray *operations, GPtrArray *initialisations)
{
    for (guint i = initialisations->len; i-- > 0 && initialisations->len > 1;) {
        for (guint j = 0; j < operations->len; j++) {
            if (unset_by(operation_at(initialisations, i), operation_at(operations, j))) {
                g_ptr_array_remove_index(initialisations, i);
                break;
            }
        }
    }
}

/* `named` are the operations that the user has chosen. */
static const Operation *choose_initialisation(const Selector *selector, const GPtrArray *named)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    add_outermost(selector, true, found);
    keep_those_for(named, found);
    if (found->len == 1) {
        return operation_at(found, 0);
    }
    if (found->len == 0) {
        diagnostics_error(selector->diagnostics, whole_file(selector),
                          "there is no initialisation: no schema of a state has Init in its name; "
                          "--init can name one");
        return NULL;
    }
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < found->len; i++) {
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", operation_at(found, i)->name);
    }
    diagnostics_error(selector->diagnostics, operation_at(found, 1)->place,
                      "there are several initialisations (%s); --init chooses one", names->str);
    return NULL;
}

static bool can_run(const Selector *selector, const Operation *initialisation, Operation *operation)
{
    const Term *unset = unset_by(initialisation, operation);
    if (operation->generics.count > 0) {
        diagnostics_error(selector->diagnostics, operation->place,
                          "%s is generic, so it cannot be run; define an instance of it",
                          operation->name);
    } else if (unset) {
        diagnostics_error(selector->diagnostics, operation->place,
                          "%s works on %s, which %s does not initialise; --op chooses the "
                          "operations to run",
                          operation->name, unset->name, initialisation->name);
    } else if (!guard_calculate(selector->kernel, selector->specification, operation)) {
        diagnostics_error(selector->diagnostics, operation->place,
                          "%s is past the limit of %d levels once its schemas are unfolded",
                          operation->name, TERM_MAX_DEPTH);
    } else {
        return true;
    }
    return false;
}

/* The equations that keep what `operation` says nothing of. */
static Terms frame_of(const Selector *selector, const Operation *operation, Constraint state)
{
    Kernel *kernel = selector->kernel;
    Terms written = operation_results(kernel, operation);
    Terms after = machine_after(kernel, state.variables);
    const Term **equations = kernel_allocate(kernel, after.count, sizeof *equations);
    size_t count = 0;
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < after.count; i++) {
        if (!terms_have(written, after.items[i])) {
            g_string_append_printf(names, "%s%s", count > 0 ? ", " : "",
                                   state.variables.items[i]->name);
            equations[count++] = term_equation(kernel, after.items[i], state.variables.items[i]);
        }
    }
    if (count > 0) {
        diagnostics_warning(selector->diagnostics, operation->place,
                            "%s omits %s, which it is taken to leave unchanged", operation->name,
                            names->str);
    }
    return (Terms){equations, count};
}

/* Makes an operation on a part of the state one on all of it. Its guard stays, so that to break the
 * invariant of the whole is a violation. */
static void extend(const Selector *selector, Operation *operation, Constraint state)
{
    Kernel *kernel = selector->kernel;
    Terms after = machine_after(kernel, state.variables);
    const Term *frame = term_join(kernel, TERM_AND, frame_of(selector, operation, state));
    const Term *kept = machine_rename(kernel, state.predicate, state.variables, after);
    operation->inputs = terms_without(kernel, operation->inputs, state.variables);
    operation->outputs = terms_without(kernel, operation->outputs, after);
    operation->effect = term_join(kernel, TERM_AND, TERMS(frame, operation->effect, kept));
    operation->precondition = term_bind(
        kernel, TERM_EXISTS, variables_union(kernel, after, operation->outputs), operation->effect);
}

/* `operations` start with the initialisation. They are copied, as the store may be a child. */
static const Machine *assemble(const Selector *selector, const GPtrArray *operations)
{
    Kernel *kernel = selector->kernel;
    const Operation *initialisation = operation_at(operations, 0);
    Machine *machine = kernel_copy(kernel, initialisation->machine, 1, sizeof *machine);
    const Operation **copies = kernel_allocate(kernel, operations->len, sizeof *copies);
    bool is_sound = true;
    for (guint i = 0; i < operations->len; i++) {
        Operation *copy = kernel_copy(kernel, operation_at(operations, i), 1, sizeof *copy);
        if (!copy->body && !can_run(selector, initialisation, copy)) {
            is_sound = false;
        } else if (copy->machine->state.predicate != machine->state.predicate) {
            extend(selector, copy, machine->state);
        }
        copy->machine = machine;
        copies[i] = copy;
    }
    machine->operations = copies;
    machine->operation_count = operations->len;
    return is_sound ? machine : NULL;
}

static const Machine *machine_of(const Selector *selector, const Operation *initialisation,
                                 GPtrArray *operations)
{
    if (operations->len == 0) {
        diagnostics_error(selector->diagnostics, whole_file(selector),
                          "there is no operation: no schema includes ΔS, ΞS, or S and S'");
        return NULL;
    }
    g_ptr_array_insert(operations, 0, (void *)initialisation);
    return assemble(selector, operations);
}

const Machine *runnable_machine(Kernel *kernel, const Specification *specification,
                                Machines machines, Names chosen, Diagnostics *diagnostics)
{
    const Machine *written = specification_machine(specification);
    if (written && chosen.count == 0) {
        return written;
    }
    Selector selector = {kernel, specification, machines, diagnostics};
    g_autoptr(GPtrArray) operations = g_ptr_array_new();
    add_named(&selector, chosen, operations);
    const Operation *initialisation =
        written ? written->operations[0] : choose_initialisation(&selector, operations);
    if (!initialisation) {
        return NULL;
    }
    if (chosen.count == 0) {
        add_outermost(&selector, false, operations);
    }
    return machine_of(&selector, initialisation, operations);
}

const Machine *runnable_freeing_outputs(Kernel *kernel, const Machine *machine)
{
    Machine *freed = kernel_copy(kernel, machine, 1, sizeof *freed);
    const Operation **copies = kernel_allocate(kernel, machine->operation_count, sizeof *copies);
    for (size_t i = 0; i < machine->operation_count; i++) {
        Operation *copy = kernel_copy(kernel, machine->operations[i], 1, sizeof *copy);
        copy->body = copy->body ? action_setting(kernel, copy->body, copy->outputs) : NULL;
        copy->machine = freed;
        copies[i] = copy;
    }
    freed->operations = copies;
    return freed;
}

const Machine *runnable_machine_with(Kernel *kernel, const Specification *specification,
                                     Machines machines, Names wanted, Diagnostics *diagnostics)
{
    if (specification_machine(specification)) {
        return runnable_freeing_outputs(kernel, specification_machine(specification));
    }
    Selector selector = {kernel, specification, machines, diagnostics};
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    add_named(&selector, wanted, named);
    const Operation *initialisation = choose_initialisation(&selector, named);
    if (!initialisation) {
        return NULL;
    }
    g_autoptr(GPtrArray) operations = g_ptr_array_new();
    add_outermost(&selector, false, operations);
    for (guint i = operations->len; i-- > 0;) {
        const Operation *operation = operation_at(operations, i);
        const Term *unset = unset_by(initialisation, operation);
        if (unset && unset_by(operation, initialisation)) {
            g_ptr_array_remove_index(operations, i);
        } else if (unset) {
            diagnostics_warning(diagnostics, operation->place,
                                "%s is left out, as it works on %s, which %s does not initialise",
                                operation->name, unset->name, initialisation->name);
            g_ptr_array_remove_index(operations, i);
        }
    }
    add_named(&selector, wanted, operations);
    return machine_of(&selector, initialisation, operations);
}
