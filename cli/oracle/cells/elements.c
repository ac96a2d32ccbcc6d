#include "cli/oracle/cells/elements.h"

#include "cli/oracle/cells/literal.h"
#include "cli/oracle/cells/numerals.h"
#include "notation/print.h"

#include <string.h>

/* The elements of one given set. */
typedef struct {
    GHashTable *numbers; /* by word */
    GHashTable *words;   /* by number */
    unsigned full;       /* the run has no number free up to this */
} Roll;

typedef struct {
    Roll *roll;
    char *word;
    unsigned number;
} Naming;

struct Elements {
    Kernel *kernel;
    const Spelling *spelling;
    GHashTable *rolls; /* by type */
    GArray *namings;   /* in order */
    guint lasting;     /* how many of those are from --let */
};

static void free_roll(void *roll)
{
    g_hash_table_unref(((Roll *)roll)->numbers);
    g_hash_table_unref(((Roll *)roll)->words);
    g_free(roll);
}

static Roll *roll_of(Elements *elements, const Type *set)
{
    Roll *roll = g_hash_table_lookup(elements->rolls, set);
    if (!roll) {
        roll = g_new(Roll, 1);
        *roll = (Roll){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       g_hash_table_new(NULL, NULL), 0};
        g_hash_table_insert(elements->rolls, (Type *)set, roll);
    }
    return roll;
}

static const char *word_of(const Roll *roll, unsigned number)
{
    return g_hash_table_lookup(roll->words, GUINT_TO_POINTER(number));
}

/* Takes `word`. */
static void name(Elements *elements, Roll *roll, char *word, unsigned number)
{
    g_hash_table_insert(roll->numbers, word, GUINT_TO_POINTER(number));
    g_hash_table_insert(roll->words, GUINT_TO_POINTER(number), word);
    g_array_append_val(elements->namings, ((Naming){roll, word, number}));
}

/* The specification's store is frozen, and printing may build terms. */
static char *show(const Elements *elements, const Term *term)
{
    Kernel *store = kernel_child(elements->kernel, SIZE_MAX);
    char *text = print_term(store, term, MARKUP_UNICODE);
    kernel_free(store);
    return text;
}

static void name_those_in(Elements *elements, const Term *term, GHashTable *seen)
{
    if (!g_hash_table_add(seen, (Term *)term)) {
        return;
    }
    if (term->kind == TERM_ELEMENT && term->operands[0]->kind == TERM_NUMBER) {
        unsigned number = (unsigned)mpz_get_ui(mpq_numref(term->operands[0]->number));
        name(elements, roll_of(elements, term->type), show(elements, term), number);
    }
    for (size_t i = 0; i < term->count; i++) {
        name_those_in(elements, term->operands[i], seen);
    }
}

Elements *elements_new(Kernel *kernel)
{
    Elements *elements = g_new(Elements, 1);
    *elements = (Elements){kernel, literal_spelling(kernel),
                           g_hash_table_new_full(NULL, NULL, NULL, free_roll),
                           g_array_new(FALSE, FALSE, sizeof(Naming)), 0};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Axioms axioms = theory_axioms(kernel);
    for (size_t i = 0; i < axioms.count; i++) {
        /* Those of --set-size name every element, but say the same of each. */
        if (g_str_has_prefix(axioms.items[i]->name, "--let")) {
            name_those_in(elements, axioms.items[i]->formula, seen);
        }
    }
    elements->lasting = elements->namings->len;
    return elements;
}

void elements_free(Elements *elements)
{
    g_hash_table_unref(elements->rolls);
    g_array_unref(elements->namings);
    g_free(elements);
}

void elements_reset(Elements *elements)
{
    for (guint i = elements->lasting; i < elements->namings->len; i++) {
        Naming naming = g_array_index(elements->namings, Naming, i);
        g_hash_table_remove(naming.roll->words, GUINT_TO_POINTER(naming.number));
        g_hash_table_remove(naming.roll->numbers, naming.word);
        naming.roll->full = 0;
    }
    g_array_set_size(elements->namings, elements->lasting);
}

unsigned elements_find(const Elements *elements, const Type *set, const char *word)
{
    const Roll *roll = g_hash_table_lookup(elements->rolls, set);
    return roll ? GPOINTER_TO_UINT(g_hash_table_lookup(roll->numbers, word)) : 0;
}

unsigned elements_number(Elements *elements, const Type *set, const char *word)
{
    Roll *roll = roll_of(elements, set);
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(roll->numbers, word));
    if (number > 0) {
        return number;
    }
    do {
        roll->full++;
    } while (word_of(roll, roll->full));
    name(elements, roll, g_strdup(word), roll->full);
    return roll->full;
}

unsigned elements_greatest(const Elements *elements, const Type *set)
{
    const Roll *roll = g_hash_table_lookup(elements->rolls, set);
    unsigned greatest = roll ? roll->full : 0;
    for (guint i = 0; i < elements->lasting; i++) {
        Naming naming = g_array_index(elements->namings, Naming, i);
        greatest = naming.roll == roll ? MAX(greatest, naming.number) : greatest;
    }
    return greatest;
}

/* Writing values. The printer of terms knows no words for elements, and is too slow for each run.
 */

static void put_element(Elements *elements, GString *out, unsigned number, const Type *set)
{
    Roll *roll = roll_of(elements, set);
    for (unsigned suffix = number; !word_of(roll, number); suffix++) {
        g_autofree char *word = g_strdup_printf("%s%u", set->name, suffix);
        if (!elements_find(elements, set, word) && !theory_symbol(elements->kernel, word)) {
            name(elements, roll, g_steal_pointer(&word), number);
        }
    }
    g_string_append(out, word_of(roll, number));
}

/* A number or, if there is a `constructor`, what that makes of it. */
static void put_number(const Elements *elements, GString *out, Value value, const Type *type,
                       const Symbol *constructor)
{
    if (value_is_small(value) && !constructor) {
        numeral_append(out, small_of(value));
        return;
    }
    NumberView view;
    Kernel *store = kernel_child(elements->kernel, SIZE_MAX);
    const Term *term = term_number(store, type, number_view(value, &view));
    if (constructor) {
        term =
            term_binary(store, TERM_APPLY, term_call(store, constructor, NULL, (Terms){0}), term);
    }
    g_autofree char *text = print_term(store, term, MARKUP_UNICODE);
    g_string_append(out, text);
    kernel_free(store);
}

static bool is_pair(const Type *type)
{
    return type->kind == TYPE_PRODUCT && type->count == 2;
}

static void put_constructed(Elements *elements, GString *out, Value value, const Type *type)
{
    Value branch = value_is_small(value) ? value : value_item(value, 0);
    const Symbol *constructor = type->free->constructors[small_of(branch)];
    if (literal_is_string_type(elements->kernel, type)) {
        put_number(elements, out, value_item(value, 1), constructor->domain->type->parts[0],
                   constructor);
        return;
    }
    g_string_append(out, constructor->name);
    if (constructor->domain) {
        const Type *domain = constructor->domain->type->parts[0];
        g_string_append(out, domain->kind == TYPE_PRODUCT ? "" : "(");
        elements_write(elements, out, value_item(value, 1), domain);
        g_string_append(out, domain->kind == TYPE_PRODUCT ? "" : ")");
    }
}

/* B has no other way to write a pair, so there one that stands on the right needs brackets. */
static void put_maplet(Elements *elements, GString *out, Value pair, const Type *type)
{
    bool nests = elements->spelling->only_pairs && is_pair(type->parts[1]);
    elements_write(elements, out, value_item(pair, 0), type->parts[0]);
    g_string_append_c(out, ' ');
    g_string_append(out, elements->spelling->maplet);
    g_string_append(out, nests ? " (" : " ");
    elements_write(elements, out, value_item(pair, 1), type->parts[1]);
    g_string_append(out, nests ? ")" : "");
}

static void put_tuple(Elements *elements, GString *out, Value tuple, const Type *type)
{
    bool has_fields = type->kind == TYPE_BINDING;
    Brackets brackets = elements->spelling->brackets[has_fields ? LITERAL_BINDING : LITERAL_TUPLE];
    g_string_append(out, brackets.opening);
    for (size_t i = 0; i < type->count; i++) {
        g_string_append(out, i > 0 ? ", " : "");
        if (has_fields) {
            g_string_append_printf(out, "%s %s ", type->fields[i], elements->spelling->field_sign);
        }
        elements_write(elements, out, value_item(tuple, i), type->parts[i]);
    }
    g_string_append(out, brackets.closing);
}

static bool is_sequence(Value set, const Type *member)
{
    bool is_in_step = is_pair(member) && member->parts[0]->kind == TYPE_INTEGER;
    for (size_t i = 0; is_in_step && i < value_count(set); i++) {
        is_in_step = value_item(value_item(set, i), 0).word == value_small((int64_t)i + 1).word;
    }
    return is_in_step;
}

static void put_members(Elements *elements, GString *out, Value set, const Type *type)
{
    bool is_ordered = is_sequence(set, type);
    Brackets brackets = elements->spelling->brackets[is_ordered ? LITERAL_SEQUENCE : LITERAL_SET];
    g_string_append(out, brackets.opening);
    for (size_t i = 0; i < value_count(set); i++) {
        Value member = value_item(set, i);
        g_string_append(out, i > 0 ? ", " : "");
        if (is_ordered) {
            elements_write(elements, out, value_item(member, 1), type->parts[1]);
        } else if (is_pair(type)) {
            put_maplet(elements, out, member, type);
        } else {
            elements_write(elements, out, member, type);
        }
    }
    g_string_append(out, brackets.closing);
}

void elements_write(Elements *elements, GString *out, Value value, const Type *type)
{
    if (type_is_number(type)) {
        put_number(elements, out, value, type, NULL);
    } else if (is_pair(type) && elements->spelling->only_pairs) {
        put_maplet(elements, out, value, type);
    } else if (type_is_tuple(type)) {
        put_tuple(elements, out, value, type);
    } else if (type->kind == TYPE_POWER && value_count(value) == 0) {
        g_string_append(out, elements->spelling->empty_set);
    } else if (type->kind == TYPE_POWER) {
        put_members(elements, out, value, type->parts[0]);
    } else if (type->free) {
        put_constructed(elements, out, value, type);
    } else {
        put_element(elements, out, (unsigned)small_of(value), type);
    }
}
