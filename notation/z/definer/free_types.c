/* Free types. Those that recurse through each other are all declared before any is defined. */
#include "notation/z/checker/check.h"
#include "notation/z/definer/define.h"
#include "notation/z/definer/sight.h"
#include "notation/z/translator/passages.h"
#include "notation/z/translator/translate.h"

typedef struct {
    const Paragraph *paragraph;
    Nodes names; /* of the constructors, each with any domain as its operand */
    const Type *type;
    Inferred **types; /* of the constructors */
    Global **constructors;
} Member;

typedef struct {
    Member *items;
    size_t count;
} Group;

static void check_domains(Reading *reading, Member *member)
{
    Inference *inference = &reading->inference;
    Inferred *owner = member->type ? inferred_known(inference, member->type)
                                   : inferred_new(inference, INFERRED_ERROR);
    member->types = ARENA_NEW(reading->arena, Inferred *, member->names.count);
    for (size_t i = 0; i < member->names.count; i++) {
        const Node *name = member->names.items[i];
        member->types[i] = owner;
        if (name->operands.count > 0) {
            Inferred *domain = check_set(reading, node_operand(name, 0));
            member->types[i] = inferred_power(inference, inferred_pair(inference, domain, owner));
        }
    }
}

static void declare_constructors(Specification *specification, Reading *reading, Member *member)
{
    member->constructors = ARENA_NEW(reading->arena, Global *, member->names.count);
    for (size_t i = 0; i < member->names.count; i++) {
        const Node *name = member->names.items[i];
        member->constructors[i] =
            declare_global(specification, reading, name->text, name->place, member->types[i]);
    }
}

/* Whether the type now has its constructors. */
static bool define_constructors(Reading *reading, const Member *member)
{
    Place place = member->paragraph->place;
    size_t count = member->names.count;
    Branch *branches = ARENA_NEW(reading->arena, Branch, count);
    for (size_t i = 0; i < count && reading_is_sound(reading, place); i++) {
        const Node *name = member->names.items[i];
        branches[i].name = sight_symbol_name(reading, member->constructors[i]->name);
        if (name->operands.count > 0) {
            branches[i].domain = translate_expression(reading, node_operand(name, 0));
            passage_add(reading, branches[i].domain);
        }
    }
    if (count == 0 || !reading_is_sound(reading, place)) {
        return false;
    }
    const FreeType *defined = reading_result(
        reading, place, theory_define_type(reading->kernel, member->type, branches, count));
    for (size_t i = 0; defined && i < count; i++) {
        member->constructors[i]->term =
            term_call(reading->kernel, defined->constructors[i], NULL, (Terms){0});
    }
    return defined;
}

/* ∀ x • x ∈ D[W/T, …] ⇒ c x ∈ own, where `subsets` has a W for each T of the group. */
static const Term *closed_under(Kernel *kernel, const Symbol *constructor, const Term *own,
                                Group group, Terms subsets)
{
    const Term *constant = term_call(kernel, constructor, NULL, (Terms){0});
    const Term *domain = constructor->domain;
    if (!domain) {
        return term_binary(kernel, TERM_MEMBER, constant, own);
    }
    const Term *argument = term_variable(kernel, "x", domain->type->parts[0]);
    for (size_t i = 0; i < group.count; i++) {
        domain = term_replace(kernel, domain, term_carrier(kernel, group.items[i].type),
                              subsets.items[i]);
    }
    const Term *made = term_binary(kernel, TERM_APPLY, constant, argument);
    const Term *step =
        term_binary(kernel, TERM_IMPLIES, term_binary(kernel, TERM_MEMBER, argument, domain),
                    term_binary(kernel, TERM_MEMBER, made, own));
    return term_bind(kernel, TERM_FORALL, TERMS(argument), step);
}

/* Subsets that are together closed under all the constructors are the whole types. The kernel's
 * induction on one type at a time does not imply this. */
static const Term *joint_induction(Reading *reading, Group group)
{
    Kernel *kernel = reading->kernel;
    Terms subsets = {0};
    for (size_t i = 0; i < group.count; i++) {
        g_autofree char *name = g_strdup_printf("W%zu", i + 1);
        append_term(reading, &subsets,
                    term_variable(kernel, name, type_power(kernel, group.items[i].type)));
    }
    Terms steps = {0};
    Terms claims = {0};
    for (size_t i = 0; i < group.count; i++) {
        const Type *type = group.items[i].type;
        for (size_t j = 0; j < type->free->count; j++) {
            append_term(reading, &steps,
                        closed_under(kernel, type->free->constructors[j], subsets.items[i], group,
                                     subsets));
        }
        const Term *value = term_variable(kernel, "t", type);
        append_term(reading, &claims,
                    term_bind(kernel, TERM_FORALL, TERMS(value),
                              term_binary(kernel, TERM_MEMBER, value, subsets.items[i])));
    }
    return term_bind(kernel, TERM_FORALL, subsets,
                     term_binary(kernel, TERM_IMPLIES, term_join(kernel, TERM_AND, steps),
                                 term_join(kernel, TERM_AND, claims)));
}

void define_free_types(Specification *specification, Reading *reading, const Paragraph *first)
{
    Group group = {0};
    for (const Paragraph *next = first; next; next = next->partner) {
        Member member = {.paragraph = next,
                         .names = next->body->operands,
                         .type = define_given(specification, reading, next->name, next->place)};
        ARENA_APPEND(reading->arena, Member, group.items, group.count, member);
    }
    for (size_t i = 0; i < group.count; i++) {
        check_domains(reading, &group.items[i]);
    }
    check_postponed(reading);
    for (size_t i = 0; i < group.count; i++) {
        declare_constructors(specification, reading, &group.items[i]);
    }
    bool defined = true;
    for (size_t i = 0; defined && i < group.count; i++) {
        defined = define_constructors(reading, &group.items[i]);
    }
    if (defined && group.count > 1) {
        const char *name =
            arena_concatenate(reading->arena, group.items[0].type->name, "/induction");
        reading_result(reading, first->place,
                       theory_add_axiom(reading->kernel, name, joint_induction(reading, group)));
    }
}
