#include "tactics/counterexample/search/bounded.h"

#include "tactics/counterexample/values.h"
#include "tactics/lists.h"

enum { MAX_TERMS = 4000 };

/* How one term is spelt out, according to its type:
 *   number       its value is wanted
 *   tuple        it has a part for each of its own
 *   set          its size is wanted, and that many of the parts are its members
 *   given set    for each possible element, whether it is that one is wanted
 *   free type    likewise for each constructor, whose part is the argument
 * A given set itself has a part for each possible element. */
struct Spelling {
    const Term *term;
    size_t first; /* the place of the first wanted term */
    size_t count;
    Spelling *parts;
};

typedef struct {
    Kernel *kernel;
    size_t bound;
    Types types;
    Spelling *universes; /* for each type */
    GPtrArray *facts;
    GPtrArray *wanted;
    size_t terms; /* spelt out so far */
    bool exact;
} Speller;

static void assume(Speller *speller, const Term *formula)
{
    list_add(speller->facts, rule_assume(speller->kernel, formula));
}

static const Term *any_of(Kernel *kernel, const GPtrArray *formulas)
{
    return term_join(kernel, TERM_OR, terms_view(formulas));
}

static Spelling spelling_new(Speller *speller, const Term *term, size_t count)
{
    Spelling *parts = kernel_allocate(speller->kernel, count, sizeof *parts);
    return (Spelling){term, speller->wanted->len, count, parts};
}

static Spelling spell(Speller *speller, const Term *term, size_t depth);

static Spelling spell_set(Speller *speller, const Term *set, size_t depth)
{
    Kernel *kernel = speller->kernel;
    Spelling spelling = spelling_new(speller, set, speller->bound);
    const Term *size = term_unary(kernel, TERM_SIZE, set);
    const Term *bound = term_integer(kernel, (long)speller->bound);
    list_add(speller->wanted, size);
    assume(speller, term_unary(kernel, TERM_FINITE, set));
    assume(speller, term_binary(kernel, TERM_LESS_EQUAL, term_integer(kernel, 0), size));
    assume(speller, term_binary(kernel, TERM_LESS_EQUAL, size, bound));

    const Term *any = term_fresh(kernel, "any", set->type->parts[0]);
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    list_add(cases, term_unary(kernel, TERM_NOT, term_binary(kernel, TERM_MEMBER, any, set)));
    for (size_t i = 0; i < speller->bound; i++) {
        const Term *member = term_fresh(kernel, "member", any->type);
        const Term *present = term_binary(kernel, TERM_LESS, term_integer(kernel, (long)i), size);
        const Term *fits = term_binary(kernel, TERM_MEMBER, member, set);
        for (size_t j = 0; j < i; j++) {
            const Term *same = term_equation(kernel, member, spelling.parts[j].term);
            fits = term_binary(kernel, TERM_AND, fits, term_unary(kernel, TERM_NOT, same));
        }
        assume(speller, term_binary(kernel, TERM_IMPLIES, present, fits));
        list_add(cases, term_binary(kernel, TERM_AND, present, term_equation(kernel, any, member)));
        spelling.parts[i] = spell(speller, member, depth);
    }
    assume(speller, term_bind(kernel, TERM_FORALL, TERMS(any), any_of(kernel, cases)));
    speller->exact = false;
    return spelling;
}

static Spelling spell_constructed(Speller *speller, const Term *term, size_t depth)
{
    Kernel *kernel = speller->kernel;
    const FreeType *free = term->type->free;
    Spelling spelling = spelling_new(speller, term, free->count);
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    for (size_t i = 0; i < free->count; i++) {
        const Symbol *constructor = free->constructors[i];
        const Term *is = term_truth(kernel, false);
        if (constructor->domain && depth < speller->bound) {
            spelling.parts[i].term = term_fresh(kernel, "part", constructor_argument(constructor));
        }
        if (!constructor->domain || spelling.parts[i].term) {
            const Term *value = value_constructed(kernel, constructor, spelling.parts[i].term);
            is = term_equation(kernel, term, value);
        }
        speller->exact &= !constructor->domain;
        list_add(cases, is);
        list_add(speller->wanted, is);
    }
    /* A type whose every constructor has an argument need not occur at the greatest depth. */
    if (depth < speller->bound) {
        assume(speller, any_of(kernel, cases));
    }
    for (size_t i = 0; i < free->count; i++) {
        if (spelling.parts[i].term) {
            spelling.parts[i] = spell(speller, spelling.parts[i].term, depth + 1);
        }
    }
    return spelling;
}

static Spelling spell_element(Speller *speller, const Term *term)
{
    const Spelling *universe = &speller->universes[types_find(speller->types, term->type)];
    Spelling spelling = {term, speller->wanted->len, universe->count, NULL};
    for (size_t i = 0; i < universe->count; i++) {
        list_add(speller->wanted, term_equation(speller->kernel, term, universe->parts[i].term));
    }
    return spelling;
}

static Spelling spell(Speller *speller, const Term *term, size_t depth)
{
    const Type *type = term->type;
    if (++speller->terms > MAX_TERMS) {
        return (Spelling){.term = term};
    }
    if (type->kind == TYPE_POWER) {
        return spell_set(speller, term, depth);
    }
    if (type->kind == TYPE_GIVEN || type->kind == TYPE_VARIABLE) {
        return type->free ? spell_constructed(speller, term, depth) : spell_element(speller, term);
    }
    Spelling spelling = spelling_new(speller, term, type->count);
    if (type_is_number(type)) {
        list_add(speller->wanted, term);
    }
    for (size_t i = 0; i < type->count; i++) {
        spelling.parts[i] = spell(speller, term_select(speller->kernel, term, i), depth);
    }
    return spelling;
}

static void spell_universe(Speller *speller, size_t place)
{
    Kernel *kernel = speller->kernel;
    const Term *any = term_fresh(kernel, "any", speller->types.items[place]);
    Spelling *universe = &speller->universes[place];
    *universe = spelling_new(speller, any, speller->bound);
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    for (size_t i = 0; i < speller->bound; i++) {
        universe->parts[i].term = term_fresh(kernel, "element", any->type);
        list_add(cases, term_equation(kernel, any, universe->parts[i].term));
    }
    for (size_t i = 0; i < speller->bound; i++) {
        universe->parts[i] = spell_element(speller, universe->parts[i].term);
    }
    assume(speller, term_bind(kernel, TERM_FORALL, TERMS(any), any_of(kernel, cases)));
    speller->exact = false;
}

const Bounded *bounded_new(const Question *question, const Problem *problem, size_t bound)
{
    Kernel *kernel = question->kernel;
    Types types = question->constants.types;
    g_autoptr(GPtrArray) facts = g_ptr_array_new();
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    Spelling *universes = kernel_allocate(kernel, types.count + 1, sizeof *universes);
    Spelling *unknowns = kernel_allocate(kernel, question->unknowns.count, sizeof *unknowns);
    Speller speller = {kernel, bound, types, universes, facts, wanted, .exact = true};
    list_add_theorems(facts, problem->facts);
    for (size_t i = 0; i < types.count; i++) {
        spell_universe(&speller, i);
    }
    for (size_t i = 0; i < question->unknowns.count; i++) {
        unknowns[i] = spell(&speller, question->unknowns.items[i], 0);
    }
    if (speller.terms > MAX_TERMS || wanted->len == 0 || g_ptr_array_find(facts, NULL, NULL)) {
        return NULL;
    }
    Bounded bounded = {
        .problem = {LIST_KEPT(Theorems, kernel, facts)},
        .wanted = terms_keep(kernel, wanted),
        .exact = speller.exact,
        .unknowns = unknowns,
        .types = universes,
    };
    return kernel_copy(kernel, &bounded, 1, sizeof bounded);
}

typedef struct {
    Kernel *kernel;
    Types types;
    const Spelling *universes;
    Terms values;
} Reader;

/* The first of a spelling's alternatives that holds, or their count if none does. */
static size_t chosen(const Reader *reader, const Spelling *spelling)
{
    size_t choice = 0;
    while (choice < spelling->count &&
           reader->values.items[spelling->first + choice]->kind != TERM_TRUE) {
        choice++;
    }
    return choice;
}

/* How many different elements there are among the first `count` of a universe. */
static long different(const Reader *reader, const Spelling *universe, size_t count)
{
    long found = 0;
    for (size_t i = 0; i < count; i++) {
        found += chosen(reader, &universe->parts[i]) == i;
    }
    return found;
}

static const Term *read_value(const Reader *reader, const Spelling *spelling)
{
    Kernel *kernel = reader->kernel;
    const Type *type = spelling->term->type;
    if (type_is_number(type)) {
        return reader->values.items[spelling->first];
    }
    if (type->kind == TYPE_POWER || type_is_tuple(type)) {
        bool is_set = type->kind == TYPE_POWER;
        size_t count =
            is_set ? (size_t)value_long(reader->values.items[spelling->first]) : spelling->count;
        count = MIN(count, spelling->count);
        const Term **parts = kernel_allocate(kernel, count, sizeof *parts);
        for (size_t i = 0; i < count; i++) {
            parts[i] = read_value(reader, &spelling->parts[i]);
        }
        return term_make(kernel, is_set ? TERM_DISPLAY : TERM_TUPLE, type, (Terms){parts, count});
    }
    size_t choice = chosen(reader, spelling);
    if (choice == spelling->count) {
        return NULL;
    }
    if (!type->free) {
        const Spelling *universe = &reader->universes[types_find(reader->types, type)];
        return value_element(kernel, type, different(reader, universe, choice) + 1);
    }
    const Spelling *argument = &spelling->parts[choice];
    return value_constructed(kernel, type->free->constructors[choice],
                             argument->term ? read_value(reader, argument) : NULL);
}

bool bounded_read(const Question *question, const Bounded *bounded, Terms values,
                  Assignment *assignment)
{
    Kernel *kernel = question->kernel;
    Reader reader = {kernel, question->constants.types, bounded->types, values};
    const Term **sizes = kernel_allocate(kernel, reader.types.count, sizeof *sizes);
    for (size_t i = 0; i < reader.types.count; i++) {
        long size = different(&reader, &bounded->types[i], bounded->types[i].count);
        sizes[i] = term_integer(kernel, MAX(size, 1));
    }
    size_t count = question->unknowns.count;
    const Term **unknowns = kernel_allocate(kernel, count, sizeof *unknowns);
    for (size_t i = 0; i < count; i++) {
        unknowns[i] = read_value(&reader, &bounded->unknowns[i]);
        if (!unknowns[i]) {
            return false;
        }
    }
    *assignment = (Assignment){{sizes, reader.types.count}, {unknowns, count}};
    return true;
}
