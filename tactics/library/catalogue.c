#include "tactics/catalogue.h"

#include "tactics/forms.h"
#include "tactics/match.h"

#include <string.h>

static const Term *law_formula(Library *library, Kernel *kernel, const char *name)
{
    return theorem_formula(library_law(library, kernel, name));
}

char *catalogue_statement(Library *library, Kernel *kernel, const char *name, Markup markup)
{
    const Term *formula = law_formula(library, kernel, name);
    if (!formula) {
        return NULL;
    }
    GString *text = g_string_new(NULL);
    Types generics = term_type_variables(kernel, TERMS(formula));
    for (size_t i = 0; i < generics.count; i++) {
        g_string_append_printf(text, "%s%s%s", i == 0 ? "[" : "", generics.items[i]->name,
                               i + 1 == generics.count ? "] " : ", ");
    }
    g_autofree char *body = print_term(kernel, formula, markup);
    return g_string_free(g_string_append(text, body), FALSE);
}

typedef bool Match(Kernel *, const Term *, Terms, const Term *, Substitution *);

static bool matches_a_part(Kernel *kernel, Match *match, const Term *pattern,
                           const GPtrArray *parts)
{
    Terms unknowns = term_variables(kernel, TERMS(pattern));
    for (guint i = 0; i < parts->len; i++) {
        if (match(kernel, pattern, unknowns, parts->pdata[i], &(Substitution){0})) {
            return true;
        }
    }
    return false;
}

static bool contains_any(Kernel *kernel, const Term *formula, Terms patterns)
{
    g_autoptr(GPtrArray) parts = subterms_of(TERMS(formula));
    for (size_t i = 0; i < patterns.count; i++) {
        if (matches_a_part(kernel, term_match_capturing, patterns.items[i], parts)) {
            return true;
        }
    }
    return false;
}

/* A pattern for each way in which `word` can be written with operands: none if it is no operator.
 */
static Terms operator_patterns(Kernel *kernel, const Specification *specification, const char *word)
{
    static const char *const frames[][2] = {
        {"", ""}, {"", " ?a"}, {"?a ", ""}, {"?a ", " ?b"}, {"?a ∈ ", " ?b"}, {"", " (?a, ?b)"},
    };
    g_autoptr(GArray) patterns = g_array_new(FALSE, FALSE, sizeof(const Term *));
    Diagnostics *ignored = diagnostics_new();
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        g_autofree char *text = g_strconcat(frames[i][0], word, frames[i][1], NULL);
        Fragment fragment = {.text = text, .place = {word, 1, 1}};
        diagnostics_clear(ignored);
        Terms readings = fragment_read_pattern(specification, kernel, fragment, ignored);
        g_array_append_vals(patterns, readings.items, (guint)readings.count);
    }
    diagnostics_free(ignored);
    return (Terms){kernel_copy(kernel, patterns->data, patterns->len, sizeof(const Term *)),
                   patterns->len};
}

static bool could_be_name(const char *text)
{
    bool has_letter = false;
    for (; g_ascii_isalpha(*text) || *text == '*'; text++) {
        has_letter |= *text != '*';
    }
    return has_letter && *text == '\0';
}

static bool name_has(const char *name, const char *part)
{
    g_autofree char *glob = g_strconcat("*", part, "*", NULL);
    g_autofree char *wanted = g_ascii_strdown(strchr(part, '*') ? part : glob, -1);
    g_autofree char *folded = g_ascii_strdown(name, -1);
    return g_pattern_match_simple(wanted, folded);
}

bool catalogue_select(Library *library, Kernel *kernel, const Specification *specification,
                      Fragment query, Names *laws, Diagnostics *diagnostics)
{
    const char *bare =
        query.text + (g_str_has_prefix(query.text, LAW_PREFIX) ? strlen(LAW_PREFIX) : 0);
    bool is_glob = could_be_name(bare) && strchr(bare, '*');
    bool is_word = !is_glob && !strpbrk(query.text, "? ");
    Terms patterns = is_word ? operator_patterns(kernel, specification, query.text) : (Terms){0};
    if (patterns.count == 0 && !could_be_name(bare)) {
        patterns = fragment_read_pattern(specification, kernel, query, diagnostics);
        if (patterns.count == 0) {
            return false;
        }
    }
    const char **kept = kernel_allocate(kernel, laws->count, sizeof *kept);
    size_t count = 0;
    for (size_t i = 0; i < laws->count; i++) {
        const char *name = laws->items[i];
        if (patterns.count > 0 ? contains_any(kernel, law_formula(library, kernel, name), patterns)
                               : name_has(name, bare)) {
            kept[count++] = name;
        }
    }
    *laws = (Names){kept, count};
    return true;
}

typedef struct {
    const Term *formula; /* with free variables for the fact's own; or NULL */
    size_t variable_count;
} Conclusion;

static Conclusion conclusion_of(Kernel *kernel, const Term *formula)
{
    size_t count = 0;
    while (formula && (formula->kind == TERM_FORALL || formula->kind == TERM_IMPLIES)) {
        count += formula->kind == TERM_FORALL;
        formula = formula->kind == TERM_IMPLIES
                      ? formula->operands[1]
                      : term_open(kernel, formula,
                                  TERMS(term_fresh(kernel, formula->name, formula->bound)));
    }
    return (Conclusion){formula, count};
}

static bool concludes(Kernel *kernel, const Term *conclusion, Literal literal)
{
    return literal.side == CONSEQUENT &&
           term_match(kernel, conclusion, term_variables(kernel, TERMS(conclusion)),
                      literal.formula, &(Substitution){0});
}

/* `parts` are those of the literal's formula. */
static Offer offer_of(Kernel *kernel, const char *name, const Term *fact, Literal literal,
                      const GPtrArray *parts)
{
    Conclusion conclusion = conclusion_of(kernel, fact);
    const Term *formula = conclusion.formula;
    if (!formula) {
        return (Offer){0};
    }
    if (concludes(kernel, formula, literal)) {
        return (Offer){.tactic = "apply", .law = name};
    }
    bool has_side = term_is_equation(formula) || formula->kind == TERM_NOT;
    const Term *left = has_side ? formula->operands[0] : formula;

    /* A left side that is just a variable would match everything of its type. */
    if (left->kind == TERM_VARIABLE || !matches_a_part(kernel, term_match, left, parts)) {
        return (Offer){0};
    }
    bool is_open = term_variables(kernel, TERMS(left)).count < conclusion.variable_count;
    return (Offer){"rewrite", name, is_open};
}

Offer catalogue_offer(Kernel *kernel, const char *name, const Term *fact, Literal literal)
{
    g_autoptr(GPtrArray) parts = subterms_of(TERMS(literal.formula));
    return offer_of(kernel, name, fact, literal, parts);
}

static int rank_of(const Offer *offer)
{
    return offer->is_open ? 2 : strcmp(offer->tactic, "apply") != 0;
}

static int by_rank(const void *left, const void *right)
{
    return rank_of(left) - rank_of(right);
}

Offers catalogue_offers(Library *library, Kernel *kernel, Literal literal)
{
    g_autoptr(GArray) offers = g_array_new(FALSE, FALSE, sizeof(Offer));
    g_autoptr(GPtrArray) parts = subterms_of(TERMS(literal.formula));
    Names names = library_names(library);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        Offer offer = offer_of(kernel, name, law_formula(library, kernel, name), literal, parts);
        if (offer.tactic && !library_strategy(library, name)) {
            g_array_append_val(offers, offer);
        }
    }
    g_array_sort(offers, by_rank);
    return (Offers){kernel_copy(kernel, offers->data, offers->len, sizeof(Offer)), offers->len};
}
