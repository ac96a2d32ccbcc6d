#include "notation/plain.h"

#include "notation/notation.h"

#include <glib.h>
#include <string.h>

typedef struct {
    Kernel *kernel;
    GString *text;
    GHashTable *labels; /* the number of each type, term, model and theorem that is written */
    size_t types;
    size_t terms;
    size_t models;
    size_t theorems;
} Writer;

static size_t label_of(const Writer *writer, const void *object)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(writer->labels, object));
}

/* printf would take most of the time that a transcript costs. */
static void put_numbered(Writer *writer, char separator, const char *prefix, size_t number)
{
    char word[sizeof " +t18446744073709551615"];
    char *start = word + sizeof word;
    do {
        *--start = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    for (size_t i = strlen(prefix); i > 0; i--) {
        *--start = prefix[i - 1];
    }
    *--start = separator;
    g_string_append_len(writer->text, start, word + sizeof word - start);
}

static void start_labelled(Writer *writer, char letter, size_t *count, const void *object,
                           const char *keyword)
{
    g_hash_table_insert(writer->labels, (void *)object,
                        GSIZE_TO_POINTER(++*count)); // NOLINT(performance-no-int-to-ptr)
    put_numbered(writer, '\n', (char[]){letter, '\0'}, *count);
    g_string_append(g_string_append_c(writer->text, ' '), keyword);
}

static void start(Writer *writer, const char *keyword)
{
    g_string_append_printf(writer->text, "\n%s", keyword);
}

static void put_label(Writer *writer, const char *prefix, const void *object)
{
    put_numbered(writer, ' ', prefix, label_of(writer, object));
}

static void put_count(Writer *writer, size_t count)
{
    put_numbered(writer, ' ', "", count);
}

/* A control character, such as a line break in a tactic's label, becomes a space. */
static void put_name(Writer *writer, const char *name)
{
    g_string_append(writer->text, " \"");
    for (; *name; name++) {
        if (*name == '"' || *name == '\\') {
            g_string_append_c(writer->text, '\\');
        }
        g_string_append_c(writer->text, (guchar)*name < ' ' ? ' ' : *name);
    }
    g_string_append_c(writer->text, '"');
}

static void put_names(Writer *writer, Names names)
{
    for (size_t i = 0; i < names.count; i++) {
        put_name(writer, names.items[i]);
    }
}

static void put_types(Writer *writer, Types types)
{
    for (size_t i = 0; i < types.count; i++) {
        put_label(writer, "y", types.items[i]);
    }
}

static void put_terms(Writer *writer, Terms terms)
{
    for (size_t i = 0; i < terms.count; i++) {
        put_label(writer, "t", terms.items[i]);
    }
}

static void put_theorems(Writer *writer, Theorems theorems)
{
    for (size_t i = 0; i < theorems.count; i++) {
        put_label(writer, "p", theorems.items[i]);
    }
}

static void write_types(Writer *writer, Types types)
{
    static const char *const keywords[] = {
        [TYPE_FORMULA] = "formula", [TYPE_INTEGER] = "integer",   [TYPE_REAL] = "real",
        [TYPE_GIVEN] = "given",     [TYPE_VARIABLE] = "variable", [TYPE_POWER] = "power",
        [TYPE_PRODUCT] = "product", [TYPE_BINDING] = "binding",
    };
    for (size_t i = 0; i < types.count; i++) {
        const Type *type = types.items[i];
        if (label_of(writer, type)) {
            continue;
        }
        Types parts = {type->parts, type->count};
        write_types(writer, parts);
        start_labelled(writer, 'y', &writer->types, type, keywords[type->kind]);
        put_names(writer, type->name ? (Names){&type->name, 1}
                                     : (Names){type->fields, type->fields ? type->count : 0});
        put_types(writer, parts);
    }
}

/* The type that a term's line states, or NULL where its operands determine it. */
static const Type *stated_type(const Term *term)
{
    switch (term->kind) {
    case TERM_CALL:
        return term->symbol->type->generic ? term->type : NULL;
    case TERM_DISPLAY:
        return term->count == 0 ? term->type : NULL;
    case TERM_TUPLE:
        return term->type->kind == TYPE_BINDING ? term->type : NULL;
    case TERM_PRODUCT:
        return term->type->parts[0]->kind == TYPE_BINDING ? term->type : NULL;
    case TERM_VARIABLE:
    case TERM_BOUND:
    case TERM_NUMBER:
    case TERM_CARRIER:
    case TERM_ELEMENT:
        return term->type;
    default:
        return term_is_binder(term) ? term->bound : NULL;
    }
}

static void put_datum(Writer *writer, const Term *term)
{
    if (term->kind == TERM_BOUND || term->kind == TERM_SELECT) {
        put_count(writer, term->index);
    } else if (term->kind == TERM_NUMBER) {
        size_t size = mpz_sizeinbase(mpq_numref(term->number), 10) +
                      mpz_sizeinbase(mpq_denref(term->number), 10) + 3;
        g_autofree char *digits = g_malloc(size);
        g_string_append_c(writer->text, ' ');
        g_string_append(writer->text, mpq_get_str(digits, 10, term->number));
    } else if (term->kind == TERM_CALL || term->name) {
        put_name(writer, term->kind == TERM_CALL ? term->symbol->name : term->name);
    }
}

static void write_terms(Writer *writer, Terms terms)
{
    for (size_t i = 0; i < terms.count; i++) {
        const Term *term = terms.items[i];
        if (label_of(writer, term)) {
            continue;
        }
        const Type *type = stated_type(term);
        Types stated = {&type, type ? 1 : 0};
        write_types(writer, stated);
        write_terms(writer, term_operands(term));
        start_labelled(writer, 't', &writer->terms, term, term_kind_name(term->kind));
        put_datum(writer, term);
        put_types(writer, stated);
        put_terms(writer, term_operands(term));
    }
}

static void write_symbol(Writer *writer, const Symbol *symbol)
{
    Terms body = {&symbol->body, symbol->body ? 1 : 0};
    Types type = {&symbol->type, symbol->body ? 0 : 1};
    write_types(writer, type);
    write_terms(writer, symbol->parameters);
    write_terms(writer, body);
    start(writer, symbol->body ? "definition" : "constant");
    put_name(writer, symbol->name);
    put_types(writer, type);
    put_terms(writer, symbol->parameters);
    put_terms(writer, body);
}

static void write_free_type(Writer *writer, const Type *type)
{
    const FreeType *free_type = type->free;
    g_autofree const Term **domains = g_new(const Term *, free_type->count);
    for (size_t i = 0; i < free_type->count; i++) {
        const Term *domain = free_type->constructors[i]->domain;
        domains[i] = domain ? domain : term_truth(writer->kernel, true);
    }
    write_types(writer, TYPES(type));
    write_terms(writer, (Terms){domains, free_type->count});
    start(writer, "free");
    put_label(writer, "y", type);
    for (size_t i = 0; i < free_type->count; i++) {
        put_name(writer, free_type->constructors[i]->name);
        put_label(writer, "t", domains[i]);
    }
}

static void write_axiom(Writer *writer, const Axiom *axiom)
{
    write_terms(writer, TERMS(axiom->formula));
    start(writer, "axiom");
    put_name(writer, axiom->name);
    put_label(writer, "t", axiom->formula);
}

static void write_lemma(Writer *writer, const Lemma *lemma)
{
    write_terms(writer, TERMS(lemma->formula));
    start(writer, "lemma");
    put_name(writer, lemma->name);
    put_label(writer, "t", lemma->formula);
    put_count(writer, lemma->assumes.count);
    for (size_t i = 0; i < lemma->assumes.count; i++) {
        put_name(writer, lemma->assumes.items[i]->name);
    }
    put_names(writer, lemma->trusts);
}

/* One of a symbol, a free type and an axiom. */
typedef struct {
    uint32_t id;
    const Symbol *symbol;
    const Type *type;
    const Axiom *axiom;
} Declaration;

static int compare_declarations(const void *first, const void *second)
{
    uint32_t left = ((const Declaration *)first)->id;
    uint32_t right = ((const Declaration *)second)->id;
    return (left > right) - (left < right);
}

/* Writes `axioms` and all that `roots` reach, in the order in which the store declared them: which
 * free type needs a condition, and the order of a model's obligations, depend on it. */
static void write_declarations(Writer *writer, Terms roots, Axioms axioms)
{
    Reach reach = theory_reach(writer->kernel, roots);
    g_autoptr(GArray) declarations = g_array_new(FALSE, FALSE, sizeof(Declaration));
    for (size_t i = 0; i < reach.symbol_count; i++) {
        if (reach.symbols[i]->kind != SYMBOL_CONSTRUCTOR) {
            g_array_append_vals(
                declarations, &(Declaration){reach.symbols[i]->id, .symbol = reach.symbols[i]}, 1);
        }
    }
    for (size_t i = 0; i < reach.given.count; i++) {
        if (reach.given.items[i]->free) {
            g_array_append_vals(
                declarations,
                &(Declaration){reach.given.items[i]->free->id, .type = reach.given.items[i]}, 1);
        }
    }
    for (size_t i = 0; i < axioms.count; i++) {
        if (!axioms.items[i]->owner) {
            g_array_append_vals(declarations,
                                &(Declaration){axioms.items[i]->id, .axiom = axioms.items[i]}, 1);
        }
    }
    g_array_sort(declarations, compare_declarations);
    for (guint i = 0; i < declarations->len; i++) {
        const Declaration *declaration = &g_array_index(declarations, Declaration, i);
        if (declaration->symbol) {
            write_symbol(writer, declaration->symbol);
        } else if (declaration->type) {
            write_free_type(writer, declaration->type);
        } else {
            write_axiom(writer, declaration->axiom);
        }
    }
}

static void write_model(Writer *writer, const Model *model)
{
    if (!model || label_of(writer, model)) {
        return;
    }
    const Fixings *fixings = model_fixings(model);
    write_types(writer, fixings->types);
    write_terms(writer, fixings->sizes);
    write_terms(writer, fixings->constants);
    write_terms(writer, fixings->values);
    write_terms(writer, fixings->choices);
    start_labelled(writer, 'm', &writer->models, model, "model");
    put_types(writer, fixings->types);
    put_terms(writer, fixings->sizes);
    put_count(writer, fixings->constants.count);
    put_terms(writer, fixings->constants);
    put_terms(writer, fixings->values);
    put_terms(writer, fixings->choices);
}

static void write_step(Writer *writer, const Theorem *theorem)
{
    const Step *step = theorem_step(theorem);
    write_types(writer, step->types);
    write_terms(writer, step->terms);
    for (size_t i = 0; i < step->literals.count; i++) {
        write_terms(writer, TERMS(step->literals.items[i].formula));
    }
    write_model(writer, step->model);
    start_labelled(writer, 'p', &writer->theorems, theorem, rule_name(step->rule));
    put_names(writer, step->names);
    for (size_t i = 0; i < step->literals.count; i++) {
        Literal literal = step->literals.items[i];
        put_label(writer, literal.side == CONSEQUENT ? "+t" : "-t", literal.formula);
    }
    put_types(writer, step->types);
    put_terms(writer, step->terms);
    if (step->model) {
        put_label(writer, "m", step->model);
    }
    put_theorems(writer, step->premises);
}

static void write_evidence(Writer *writer, const char *keyword, Evidence evidence)
{
    if (!evidence.theorem) {
        return;
    }
    start(writer, evidence.model ? keyword : "proof");
    if (evidence.model) {
        put_label(writer, "m", evidence.model);
    }
    put_label(writer, "p", evidence.theorem);
    put_theorems(writer, evidence.axioms);
}

static Writer writer_new(Kernel *kernel, const char *header)
{
    Writer writer = {kernel, g_string_new(header), .labels = g_hash_table_new(NULL, NULL)};
    put_count(&writer, TRANSCRIPT_VERSION);
    return writer;
}

static char *writer_finish(Writer *writer)
{
    g_hash_table_destroy(writer->labels);
    g_string_append(writer->text, "\nend\n");
    return g_string_free(writer->text, FALSE);
}

char *plain_terms(Kernel *kernel, Terms terms)
{
    Writer writer = writer_new(kernel, "zetac-terms");
    write_declarations(&writer, terms, (Axioms){0});
    write_terms(&writer, terms);
    start(&writer, "terms");
    put_terms(&writer, terms);
    return writer_finish(&writer);
}

static void add_terms(GArray *roots, Terms terms)
{
    g_array_append_vals(roots, terms.items, (guint)terms.count);
}

static void add_types(Kernel *kernel, GArray *roots, Types types)
{
    for (size_t i = 0; i < types.count; i++) {
        add_terms(roots, TERMS(term_carrier(kernel, types.items[i])));
    }
}

static void add_model(Kernel *kernel, GArray *roots, const Model *model)
{
    if (model) {
        add_types(kernel, roots, model_fixings(model)->types);
        add_terms(roots, model_fixings(model)->constants);
        add_terms(roots, model_fixings(model)->values);
        add_terms(roots, model_fixings(model)->choices);
    }
}

/* Terms that reach every declaration which the transcript needs. */
static GArray *roots_of(Kernel *kernel, const Verdict *verdict, Axioms axioms)
{
    GArray *roots = g_array_new(FALSE, FALSE, sizeof(const Term *));
    add_terms(roots, TERMS(verdict->goal));
    add_terms(roots, verdict->witness);
    if (notation_mark(kernel)) {
        add_terms(roots, TERMS(term_call(kernel, notation_mark(kernel), NULL, (Terms){0})));
    }
    add_model(kernel, roots, verdict->falsifying.model);
    add_model(kernel, roots, verdict->verifying.model);
    for (size_t i = 0; i < axioms.count; i++) {
        add_terms(roots,
                  TERMS(axioms.items[i]->formula, term_carrier(kernel, axioms.items[i]->owner)));
    }
    for (size_t i = 0; i < verdict->steps.count; i++) {
        const Step *step = theorem_step(verdict->steps.items[i]);
        add_types(kernel, roots, step->types);
        add_terms(roots, step->terms);
        for (size_t j = 0; j < step->literals.count; j++) {
            add_terms(roots, TERMS(step->literals.items[j].formula));
        }
        if (step->rule == RULE_FREE_TYPE || step->rule == RULE_CITE) {
            add_terms(roots, TERMS(theorem_formula(verdict->steps.items[i])));
        }
    }
    return roots;
}

char *plain_transcript(Kernel *kernel, const Transcript *transcript)
{
    const Verdict *verdict = transcript->verdict;
    Axioms axioms = verdict->kind == VERDICT_PROVED ? verdict->assumes : theory_axioms(kernel);
    g_autoptr(GArray) roots = roots_of(kernel, verdict, axioms);
    Writer writer = writer_new(kernel, "zetac-transcript");
    write_declarations(&writer, (Terms){(const Term *const *)roots->data, roots->len}, axioms);
    for (size_t i = 0; i < verdict->cites.count; i++) {
        write_lemma(&writer, verdict->cites.items[i]);
    }
    write_terms(&writer, TERMS(verdict->goal));
    write_terms(&writer, verdict->witness);
    write_model(&writer, verdict->falsifying.model);
    write_model(&writer, verdict->verifying.model);
    for (size_t i = 0; i < verdict->steps.count; i++) {
        write_step(&writer, verdict->steps.items[i]);
    }
    start(&writer, verdict_name(verdict->kind));
    put_name(&writer, transcript->name);
    put_names(&writer, transcript->variables);
    put_label(&writer, "t", verdict->goal);
    put_terms(&writer, verdict->witness);
    write_evidence(&writer, "falsified", verdict->falsifying);
    write_evidence(&writer, "verified", verdict->verifying);
    return writer_finish(&writer);
}
