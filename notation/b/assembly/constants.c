/* A component's parameters, sets and constants, with CONSTRAINTS, PROPERTIES and VALUES. */
#include "notation/b/assembly/assembly.h"

#include <string.h>

/* Makes it known to the instance and to the theory, whose names all components share. */
static bool add_global(Assembly *assembly, Instance *instance, Entity *entity)
{
    const Entity *earlier = g_hash_table_lookup(assembly->globals, entity->name);
    if (earlier) {
        entity_report_clash(assembly, entity->place, entity->name, earlier);
        return false;
    }
    if (strchr(entity->name, '.')) {
        b_error(assembly->reading, entity->place, "the name of %s cannot have a prefix",
                entity_kind_text(entity->kind));
    }
    g_hash_table_insert(assembly->globals, (char *)entity->name, entity);
    return entity_add(assembly, instance, entity, entity->place);
}

static void give_term(Assembly *assembly, Entity *entity, const Term *term)
{
    Inference *inference = &assembly->reading->inference;
    entity->term = term;
    if (!term) {
        if (!assembly->reading->failed) {
            b_error(assembly->reading, entity->place, "`%s` cannot be declared: %s", entity->name,
                    kernel_refusal(assembly->kernel).reason);
        }
        inferred_unify(inference, entity->type, inferred_new(inference, INFERRED_ERROR));
        return;
    }
    inferred_unify(inference, entity->type, inferred_known(inference, term->type));
    GlobalName name = {kernel_name(assembly->kernel, entity->name), entity->place,
                       .type = term->type, .term = term};
    g_array_append_val(assembly->development->names, name);
}

static void declare_elements(Assembly *assembly, Instance *instance, const Type *type, BNodes names)
{
    Branch *branches = ARENA_NEW(assembly->arena, Branch, names.count);
    g_autoptr(GPtrArray) elements = g_ptr_array_new();
    for (size_t i = 0; i < names.count; i++) {
        Entity *element = entity_new(assembly, ENTITY_ELEMENT, instance, names.items[i]);
        if (names.items[i]->kind == B_NAME && add_global(assembly, instance, element)) {
            branches[elements->len].name = element->name;
            g_ptr_array_add(elements, element);
        }
    }
    const FreeType *defined = theory_define_type(assembly->kernel, type, branches, elements->len);
    for (guint i = 0; i < elements->len; i++) {
        const Term *term =
            defined ? term_call(assembly->kernel, defined->constructors[i], NULL, (Terms){0})
                    : NULL;
        give_term(assembly, elements->pdata[i], term);
    }
}

/* An enumerated set if `node` has operands, and otherwise a finite one. */
static void declare_set(Assembly *assembly, Instance *instance, EntityKind kind, const BNode *node)
{
    Kernel *kernel = assembly->kernel;
    Entity *set = entity_new(assembly, kind, instance, node);
    if (!add_global(assembly, instance, set)) {
        return;
    }
    const Type *type = theory_declare_type(kernel, set->name);
    give_term(assembly, set, term_carrier(kernel, type));
    if (node->operands.count > 0) {
        declare_elements(assembly, instance, type, node->operands);
    } else {
        g_autofree char *name = g_strconcat(set->name, "/finite", NULL);
        theory_add_axiom(kernel, name, term_unary(kernel, TERM_FINITE, set->term));
    }
}

/* Declares the entities from `first` on that have no term yet as constants, which it gives. */
static Terms settle_constants(Assembly *assembly, const Instance *instance, guint first)
{
    Kernel *kernel = assembly->kernel;
    g_autoptr(GPtrArray) constants = g_ptr_array_new();
    for (guint i = first; i < instance->entities->len; i++) {
        Entity *entity = instance->entities->pdata[i];
        if (entity->term) {
            continue;
        }
        BName *name = b_lookup(assembly->reading, entity->name);
        const Type *type = b_settle(assembly->reading, name);
        const Symbol *symbol = theory_declare(kernel, entity->name, (Terms){0}, type);
        give_term(assembly, entity, symbol ? term_call(kernel, symbol, NULL, (Terms){0}) : NULL);
        name->value = entity->term;
        if (entity->term) {
            g_ptr_array_add(constants, (void *)entity->term);
            g_ptr_array_add(assembly->constants, (void *)entity->term);
        }
    }
    return terms_keep(assembly->kernel, constants);
}

/* Names the passage, as Bank/properties. Each conjunct is an axiom, such as Bank/properties2. */
static void add_axioms(Assembly *assembly, const Instance *instance, BClause clause,
                       Passage *passage)
{
    g_autofree char *word = g_ascii_strdown(b_clause_text(clause), -1);
    g_autofree char *stem = g_strconcat(instance->component->name, "/", word, NULL);
    passage->name = kernel_name(assembly->kernel, stem);
    Terms formulas = passage->terms;
    for (size_t i = 0; i < formulas.count; i++) {
        g_autofree char *name = g_strdup_printf("%s%zu", stem, i + 1);
        if (!theory_add_axiom(assembly->kernel, name, formulas.items[i])) {
            b_error(assembly->reading, instance->component->keywords[clause],
                    "this cannot be an axiom: %s", kernel_refusal(assembly->kernel).reason);
        }
    }
}

static void forbid(Assembly *assembly, const BComponent *component, BClause clause, const char *why)
{
    BNodes names = b_clause_items(component, clause);
    for (size_t i = 0; i < names.count; i++) {
        const BNode *node = names.items[i];
        if (node->kind == B_NAME && !b_lookup(assembly->reading, node->text)) {
            b_declare(assembly->reading, node->text, node->place, NULL)->forbidden = why;
        }
    }
}

static size_t enter_constants(Assembly *assembly, const Instance *instance)
{
    size_t mark = instance_enter(assembly, instance);
    const char *why = "is a variable, and only constants can be mentioned here";
    forbid(assembly, instance->component, B_CLAUSE_ABSTRACT_VARIABLES, why);
    forbid(assembly, instance->component, B_CLAUSE_CONCRETE_VARIABLES, why);
    return mark;
}

/* Reads the clause that types the entities from `first` on. */
static void read_axioms(Assembly *assembly, const Instance *instance, BClause clause, guint first)
{
    size_t mark = enter_constants(assembly, instance);
    clause_check(assembly, instance, clause);
    Terms constants = settle_constants(assembly, instance, first);
    g_autoptr(GArray) provisions = g_array_new(FALSE, FALSE, sizeof(Provision));
    Passage *passage = clause_translate(assembly, instance, clause, PASSAGE_AXIOMS, provisions);
    if (passage) {
        passage->constants = constants;
        add_axioms(assembly, instance, clause, passage);
    }
    b_scope_leave(assembly->reading, mark);
}

static void check_same_parameters(Assembly *assembly, const Instance *instance)
{
    BNodes parameters = instance->component->parameters;
    for (size_t i = 0; i < parameters.count; i++) {
        const Entity *entity = g_hash_table_lookup(instance->named, parameters.items[i]->text);
        if (!entity || entity->kind != ENTITY_PARAMETER) {
            b_error(assembly->reading, parameters.items[i]->place,
                    "a refinement has the parameters of its abstraction, and `%s` is not one",
                    parameters.items[i]->text);
            assembly->reading->lenient = true;
        }
    }
}

/* Nothing includes the instance, so its parameters are sets and constants of the theory. */
static void declare_parameters(Assembly *assembly, Instance *instance)
{
    guint first = instance->entities->len;
    BNodes parameters = instance->component->parameters;
    if (instance_abstraction(instance)) {
        check_same_parameters(assembly, instance);
        parameters.count = 0;
    }
    for (size_t i = 0; i < parameters.count; i++) {
        const BNode *node = parameters.items[i];
        if (parameter_is_set(node->text)) {
            declare_set(assembly, instance, ENTITY_PARAMETER, node);
        } else {
            add_global(assembly, instance, entity_new(assembly, ENTITY_PARAMETER, instance, node));
        }
    }
    read_axioms(assembly, instance, B_CLAUSE_CONSTRAINTS, first);
}

static void demand(const Instance *instance, const Term *formula, Place place)
{
    Provision provision = {formula, place, instance->level->machine->state.name, false};
    if (formula) {
        g_array_append_val(instance->level->demands, provision);
    }
}

/* They take their types from CONSTRAINTS, so that a wrong argument is reported where it stands. */
static Entity **declare_formals(Assembly *assembly, Instance *instance)
{
    BNodes formals = instance->component->parameters;
    Entity **entities = ARENA_NEW(assembly->arena, Entity *, formals.count);
    for (size_t i = 0; i < formals.count; i++) {
        Entity *entity = entity_new(assembly, ENTITY_PARAMETER, instance, formals.items[i]);
        if (parameter_is_set(entity->name)) {
            entity->type = inferred_power(&assembly->reading->inference, entity->type);
        }
        entity_add(assembly, instance, entity, entity->place);
        entities[i] = entity;
    }
    size_t mark = enter_constants(assembly, instance);
    clause_check(assembly, instance, B_CLAUSE_CONSTRAINTS);
    b_scope_leave(assembly->reading, mark);
    return entities;
}

static void bind_argument(Assembly *assembly, const Instance *instance, Entity *entity,
                          const BNode *actual)
{
    Kernel *kernel = assembly->kernel;
    BReading *reading = assembly->reading;
    g_autofree char *role = g_strdup_printf("the argument for `%s`", entity->name);
    b_check_against(reading, actual, entity->type, role);
    entity->term = b_translate(reading, actual);
    const Term *set = parameter_is_set(entity->name) ? entity->term : NULL;
    if (set) {
        const Term *empty = term_make(kernel, TERM_DISPLAY, set->type, (Terms){0});
        demand(instance, term_unary(kernel, TERM_FINITE, set), actual->place);
        demand(instance, term_unary(kernel, TERM_NOT, term_equation(kernel, set, empty)),
               actual->place);
    }
}

static void bind_parameters(Assembly *assembly, Instance *instance)
{
    if (instance->has_parameters || !instance->includer) {
        return;
    }
    instance->has_parameters = true;
    bind_parameters(assembly, instance->includer);
    BNodes formals = instance->component->parameters;
    BNodes actuals = instance->node->operands;
    if (formals.count != actuals.count) {
        b_error(assembly->reading, instance->node->place, "`%s` takes %zu argument%s, not %zu",
                instance->component->name, formals.count, formals.count == 1 ? "" : "s",
                actuals.count);
    }
    if (formals.count == 0) {
        return;
    }
    Entity **entities = declare_formals(assembly, instance);
    size_t mark = enter_constants(assembly, instance->includer);
    const char *why = "is a constant of this machine, so it cannot be the argument for a "
                      "parameter that the other's PROPERTIES mention";
    forbid(assembly, instance->includer->component, B_CLAUSE_CONCRETE_CONSTANTS, why);
    forbid(assembly, instance->includer->component, B_CLAUSE_ABSTRACT_CONSTANTS, why);
    for (size_t i = 0; i < formals.count; i++) {
        if (formals.count == actuals.count) {
            bind_argument(assembly, instance, entities[i], actuals.items[i]);
        } else {
            entities[i]->type = inferred_new(&assembly->reading->inference, INFERRED_ERROR);
        }
    }
    b_scope_leave(assembly->reading, mark);
}

void instance_read_arguments(Assembly *assembly, Instance *instance)
{
    bind_parameters(assembly, instance);
    const BNode *constraints = instance->component->clauses[B_CLAUSE_CONSTRAINTS];
    if (instance->includer && constraints) {
        size_t mark = enter_constants(assembly, instance);
        clause_check(assembly, instance, B_CLAUSE_CONSTRAINTS);
        demand(instance, b_translate(assembly->reading, constraints), instance->node->place);
        b_scope_leave(assembly->reading, mark);
    }
}

static bool mentions(const BNode *node, BNodes names)
{
    for (size_t i = 0; node->kind == B_NAME && i < names.count; i++) {
        if (strcmp(node->text, names.items[i]->text) == 0) {
            return true;
        }
    }
    for (size_t i = 0; i < node->operands.count; i++) {
        if (mentions(b_operand(node, i), names)) {
            return true;
        }
    }
    return false;
}

static bool properties_need_parameters(const BComponent *component)
{
    const BNode *properties = component->clauses[B_CLAUSE_PROPERTIES];
    return properties && mentions(properties, component->parameters);
}

static void import_constants(Assembly *assembly, Instance *instance, const Instance *from,
                             bool with_parameters, Place place)
{
    for (guint i = 0; i < from->entities->len; i++) {
        Entity *entity = from->entities->pdata[i];
        if (entity->kind < ENTITY_PARAMETER ||
            (entity->kind == ENTITY_PARAMETER && with_parameters)) {
            entity_add(assembly, instance, entity, place);
        }
    }
}

static void import_links(Assembly *assembly, Instance *instance, bool included)
{
    for (size_t i = 0; i < instance->link_count; i++) {
        const Link *link = &instance->links[i];
        if (link_includes(link) == included) {
            instance_read_constants(assembly, link->target);
            import_constants(assembly, instance, link->target, false, link->node->place);
        }
    }
}

/* A refinement may declare a constant of its abstraction again. */
static void declare_constants(Assembly *assembly, Instance *instance, BClause clause)
{
    const Instance *abstraction = instance_abstraction(instance);
    BNodes names = b_clause_items(instance->component, clause);
    for (size_t i = 0; i < names.count; i++) {
        const BNode *node = names.items[i];
        if (node->kind != B_NAME) {
            continue;
        }
        const Entity *kept =
            abstraction ? g_hash_table_lookup(abstraction->named, node->text) : NULL;
        if (!kept || kept->kind != ENTITY_CONSTANT) {
            add_global(assembly, instance, entity_new(assembly, ENTITY_CONSTANT, instance, node));
        }
    }
}

/* The set keeps its own type, so all that it can take from its value is the size. */
static const Term *value_set(Assembly *assembly, const Entity *set, const BNode *value)
{
    Kernel *kernel = assembly->kernel;
    Inference *inference = &assembly->reading->inference;
    g_autofree char *role = g_strdup_printf("the value of `%s`", set->name);
    b_check_against(assembly->reading, value,
                    inferred_power(inference, inferred_new(inference, INFERRED_UNKNOWN)), role);
    return term_equation(kernel, term_unary(kernel, TERM_SIZE, set->term),
                         term_unary(kernel, TERM_SIZE, b_translate(assembly->reading, value)));
}

static const Term *read_valuation(Assembly *assembly, const BNode *node)
{
    BReading *reading = assembly->reading;
    BName *name = b_resolve(reading, b_node_new(assembly->arena, B_NAME, node->place, node->text));
    const Entity *entity = name ? name->owner : NULL;
    if (!entity) {
        return NULL;
    }
    if (entity->kind == ENTITY_SET && entity->term && !entity->term->type->parts[0]->free) {
        return value_set(assembly, entity, b_operand(node, 0));
    }
    if (entity->kind != ENTITY_CONSTANT) {
        b_error(reading, node->place, "VALUES is for constants and deferred sets, and `%s` is %s",
                node->text, entity_kind_text(entity->kind));
        return NULL;
    }
    g_autofree char *role = g_strdup_printf("the value of `%s`", node->text);
    b_check_against(reading, b_operand(node, 0), name->type, role);
    return term_equation(assembly->kernel, name->value, b_translate(reading, b_operand(node, 0)));
}

static void read_values(Assembly *assembly, const Instance *instance)
{
    BNodes nodes = b_clause_items(instance->component, B_CLAUSE_VALUES);
    if (nodes.count == 0) {
        return;
    }
    size_t mark = enter_constants(assembly, instance);
    g_autoptr(GPtrArray) equations = g_ptr_array_new();
    for (size_t i = 0; i < nodes.count; i++) {
        const BNode *node = nodes.items[i];
        size_t first = assembly->reading->origins->len;
        const Term *equation = node->kind == B_VALUATION ? read_valuation(assembly, node) : NULL;
        if (equation) {
            origins_gather(assembly->kernel, assembly->reading->origins, first, equation,
                           node->place);
            g_ptr_array_add(equations, (void *)equation);
        }
    }
    Passage passage = {
        .kind = PASSAGE_AXIOMS,
        .terms = terms_keep(assembly->kernel, equations),
        .origin = origins_take(assembly, instance->component->keywords[B_CLAUSE_VALUES]),
    };
    add_axioms(assembly, instance, B_CLAUSE_VALUES, &passage);
    passage_keep(assembly, instance, passage);
    b_scope_leave(assembly->reading, mark);
}

static void read_first(Assembly *assembly, Instance *instance)
{
    const BComponent *component = instance->component;
    BNodes sets = b_clause_items(component, B_CLAUSE_SETS);
    for (size_t i = 0; i < sets.count; i++) {
        if (sets.items[i]->kind == B_DECLARED_SET) {
            declare_set(assembly, instance, ENTITY_SET, sets.items[i]);
        }
    }
    if (!instance->includer) {
        declare_parameters(assembly, instance);
    }
    import_links(assembly, instance, true);

    /* Arguments may mention the includer's constants, so they are read as late as can be. */
    if (properties_need_parameters(component)) {
        bind_parameters(assembly, instance);
    }
    guint first = instance->entities->len;
    declare_constants(assembly, instance, B_CLAUSE_CONCRETE_CONSTANTS);
    declare_constants(assembly, instance, B_CLAUSE_ABSTRACT_CONSTANTS);
    read_axioms(assembly, instance, B_CLAUSE_PROPERTIES, first);
    read_values(assembly, instance);
}

static bool same_arguments(const Instance *one, const Instance *other)
{
    BNodes parameters = one->component->parameters;
    for (size_t i = 0; i < parameters.count; i++) {
        const Entity *left = g_hash_table_lookup(one->named, parameters.items[i]->text);
        const Entity *right = g_hash_table_lookup(other->named, parameters.items[i]->text);
        if (left && right && left->term && right->term && left->term != right->term) {
            return false;
        }
    }
    return true;
}

static void read_again(Assembly *assembly, Instance *instance, const Instance *first)
{
    const BComponent *component = instance->component;
    bool shares_parameters = !instance->includer && !first->includer;
    import_constants(assembly, instance, first, shares_parameters, component->place);
    if (!instance->includer && first->includer && component->parameters.count > 0) {
        b_error(assembly->reading, component->place,
                "`%s` is included with arguments in one place, and seen without them in another",
                component->name);
        assembly->reading->lenient = true;
    }
    import_links(assembly, instance, true);
    if (instance->includer && properties_need_parameters(component)) {
        bind_parameters(assembly, instance);
        if (!same_arguments(instance, first)) {
            b_error(assembly->reading, instance->node->place,
                    "the instances of `%s` share its constants, so they cannot differ in "
                    "parameters that its PROPERTIES mention",
                    component->name);
        }
    }
}

void instance_read_constants(Assembly *assembly, Instance *instance)
{
    if (instance->has_constants) {
        return;
    }
    instance->has_constants = true;
    const BComponent *component = instance->component;
    const Instance *abstraction = instance_abstraction(instance);
    if (abstraction) {
        import_constants(assembly, instance, abstraction, true, component->place);
    }
    import_links(assembly, instance, false);
    const Instance *first = g_hash_table_lookup(assembly->firsts, component);
    if (first) {
        read_again(assembly, instance, first);
    } else {
        g_hash_table_insert(assembly->firsts, (void *)component, instance);
        read_first(assembly, instance);
    }
}
