#include "cli/audit/listing.h"

#include "analyses/outline.h"
#include "cli/output/terminal.h"
#include "machine/terms.h"

typedef struct {
    Page *page;
    Kernel *kernel;
    const Verdict *verdict;
    Outline outline;
} Listing;

static void write_term(const Listing *listing, const Term *term)
{
    page_formula(listing->page, print_term(listing->kernel, term, listing->page->markup));
}

static void write_fact(const Listing *listing, const char *name, const Term *formula)
{
    page_item(listing->page, 0);
    page_words(listing->page, "%s: ", name);
    write_term(listing, formula);
}

static void write_none_unless(const Listing *listing, bool any)
{
    if (!any) {
        page_item(listing->page, 0);
        page_words(listing->page, "none");
    }
}

static void write_equation(const Listing *listing, const Term *left, const Term *right)
{
    page_item(listing->page, 0);
    write_term(listing, left);
    page_words(listing->page, left->type->kind == TYPE_FORMULA ? " stands for " : " = ");
    write_term(listing, right);
}

static void write_free_type(const Listing *listing, const Type *type)
{
    Page *page = listing->page;
    page_item(page, 0);
    page_formula(page, print_type(listing->kernel, type, page->markup));
    for (size_t i = 0; i < type->free->count; i++) {
        const Symbol *constructor = type->free->constructors[i];
        page_words(page, i == 0 ? " is the free type of " : ", ");
        page_formula(page, print_name(listing->kernel, constructor->name, page->markup));
        if (constructor->domain) {
            page_words(page, " on ");
            write_term(listing, constructor->domain);
        }
    }
}

/* What the statements on the page depend on: the goal, the axioms and the lemmas. */
static Reach reach_of_statements(const Listing *listing)
{
    const Verdict *verdict = listing->verdict;
    g_autoptr(GPtrArray) formulas = g_ptr_array_new();
    g_ptr_array_add(formulas, (gpointer)verdict->goal);
    for (size_t i = 0; i < verdict->assumes.count; i++) {
        g_ptr_array_add(formulas, (gpointer)verdict->assumes.items[i]->formula);
    }
    for (size_t i = 0; i < verdict->cites.count; i++) {
        g_ptr_array_add(formulas, (gpointer)verdict->cites.items[i]->formula);
    }
    return theory_reach(listing->kernel, terms_view(formulas));
}

/* For a section that is left out if it is empty. `*heading` is NULL once it is written. */
static void head_once(const Listing *listing, const char **heading)
{
    if (*heading) {
        page_heading(listing->page, *heading);
        *heading = NULL;
    }
}

static void write_definitions(const Listing *listing)
{
    const char *heading = "Definitions";
    Reach reach = reach_of_statements(listing);
    for (size_t i = 0; i < reach.given.count; i++) {
        if (reach.given.items[i]->free) {
            head_once(listing, &heading);
            write_free_type(listing, reach.given.items[i]);
        }
    }
    for (size_t i = 0; i < reach.symbol_count; i++) {
        const Symbol *symbol = reach.symbols[i];
        if (is_specified_definition(symbol)) {
            head_once(listing, &heading);
            const Term *call = term_call(listing->kernel, symbol, symbol->type, symbol->parameters);
            write_equation(listing, call, symbol->body);
        }
    }
}

static void write_axioms(const Listing *listing)
{
    const Verdict *verdict = listing->verdict;
    page_heading(listing->page,
                 verdict->kind == VERDICT_PROVED ? "Axioms used" : "Axioms assumed consistent");
    write_none_unless(listing, verdict->assumes.count > 0);
    for (size_t i = 0; i < verdict->assumes.count; i++) {
        write_fact(listing, verdict->assumes.items[i]->name, verdict->assumes.items[i]->formula);
    }
}

static void write_citations(const Listing *listing, Basis basis, const char *heading)
{
    Lemmas cites = listing->verdict->cites;
    for (size_t i = 0; i < cites.count; i++) {
        if (basis_of_citation(cites.items[i]->name) == basis) {
            head_once(listing, &heading);
            write_fact(listing, cites.items[i]->name, cites.items[i]->formula);
        }
    }
}

static void write_trusts(const Listing *listing)
{
    Page *page = listing->page;
    const Verdict *verdict = listing->verdict;
    page_heading(page, "Trusted steps");
    write_none_unless(listing, verdict->trusts.count > 0);
    for (size_t i = 0; i < listing->outline.count; i++) {
        const Step *step = theorem_step(listing->outline.items[i].theorem);
        if (step->rule == RULE_TRUST) {
            page_item(page, 0);
            page_words(page,
                       "step %zu takes the word of %s that a set of %zu fact%s is "
                       "contradictory",
                       i + 1, step->names.items[0], step->premises.count,
                       plural(step->premises.count));
        }
    }
    for (size_t i = 0; i < verdict->cites.count; i++) {
        const Lemma *lemma = verdict->cites.items[i];
        for (size_t j = 0; j < lemma->trusts.count; j++) {
            page_item(page, 0);
            page_words(page, "the proof of %s takes the word of %s", lemma->name,
                       lemma->trusts.items[j]);
        }
    }
}

static void write_choices(const Listing *listing, Evidence evidence, const char *truth)
{
    Terms choices = evidence.model ? model_fixings(evidence.model)->choices : (Terms){0};
    for (size_t i = 0; i < choices.count; i++) {
        page_item(listing->page, 0);
        page_words(listing->page, "to make the goal %s, each unspecified value of the type ",
                   truth);
        page_formula(listing->page,
                     print_type(listing->kernel, choices.items[i]->type, listing->page->markup));
        page_words(listing->page, " is ");
        write_term(listing, choices.items[i]);
    }
}

static void write_fixings(const Listing *listing, const Fixings *fixings)
{
    for (size_t i = 0; i < fixings->constants.count; i++) {
        write_equation(listing, fixings->constants.items[i], fixings->values.items[i]);
    }
    for (size_t i = 0; i < fixings->types.count; i++) {
        page_item(listing->page, 0);
        page_formula(listing->page,
                     print_type(listing->kernel, fixings->types.items[i], listing->page->markup));
        if (mpq_sgn(fixings->sizes.items[i]->number) == 0) {
            page_words(listing->page, " is a copy of the naturals");
        } else {
            page_words(listing->page, " has the size ");
            write_term(listing, fixings->sizes.items[i]);
        }
    }
}

static void write_counterexample(const Listing *listing, Names names)
{
    const Verdict *verdict = listing->verdict;
    const Fixings *fixings = model_fixings(verdict->falsifying.model);
    page_heading(listing->page, "Counterexample");
    if (verdict->witness.count + fixings->constants.count + fixings->types.count == 0) {
        page_item(listing->page, 0);
        page_words(listing->page, "no variable or constant needs a value");
    }
    for (size_t i = 0; i < verdict->witness.count; i++) {
        const Term *value = verdict->witness.items[i];
        const char *name = i < names.count ? names.items[i] : "x";
        write_equation(listing, term_variable(listing->kernel, name, value->type), value);
    }
    write_fixings(listing, fixings);
    write_choices(listing, verdict->falsifying, "false");
    write_choices(listing, verdict->verifying, "true");
}

static void write_facts(Page *page, const OutlineStep *line)
{
    const char *opening = ", using";
    for (Basis basis = BASIS_AXIOM; basis <= BASIS_LAW; basis++) {
        Names names = line->facts[basis];
        if (names.count > 0) {
            page_words(page, "%s the %s%s", opening, basis_noun(basis), plural(names.count));
            opening = ";";
        }
        for (size_t i = 0; i < names.count; i++) {
            page_words(page, "%s %s", i == 0 ? "" : ",", names.items[i]);
        }
    }
}

static void write_justification(const Listing *listing, const OutlineStep *line)
{
    Page *page = listing->page;
    const Step *step = theorem_step(line->theorem);
    if (step->rule == RULE_NOTE) {
        page_words(page, "by %s", step->names.items[0]);
    } else if (step->rule != RULE_TRUST && step->rule != RULE_EVALUATE && line->folded > 0) {
        page_words(page, "by %zu kernel rules", line->folded + 1);
    } else {
        page_words(page, "by rule %s", rule_name(step->rule));
        for (size_t i = 0; i < step->names.count; i++) {
            page_words(page, " %s", step->names.items[i]);
        }
    }
    for (size_t i = 0; i < line->premise_count; i++) {
        page_words(page, "%s %zu", i == 0 ? " from" : ",", line->premises[i] + 1);
    }
    write_facts(page, line);
}

static void write_steps(const Listing *listing)
{
    Page *page = listing->page;
    page_heading(page, "Steps");
    for (size_t i = 0; i < listing->outline.count; i++) {
        const OutlineStep *line = &listing->outline.items[i];
        page_item(page, i + 1);
        page_formula(page,
                     print_sequent(listing->kernel, theorem_sequent(line->theorem), page->markup));
        page_new_line(page);
        write_justification(listing, line);
    }
}

static size_t number_of(const Listing *listing, const Theorem *theorem)
{
    size_t number = listing->outline.count;
    while (listing->outline.items[number - 1].theorem != theorem) {
        number--;
    }
    return number;
}

static void write_evidence(const Listing *listing, Evidence evidence, const char *truth)
{
    page_item(listing->page, 0);
    page_words(listing->page, "step %zu shows that the goal is %s%s",
               number_of(listing, evidence.theorem), truth, evidence.model ? " in that case" : "");
    if (!evidence.model) {
        return;
    }
    Axioms axioms = model_obligations(listing->kernel, evidence.model);
    for (size_t i = 0; i < axioms.count; i++) {
        page_new_line(listing->page);
        page_words(listing->page, "and step %zu that the axiom %s holds",
                   number_of(listing, evidence.axioms.items[i]), axioms.items[i]->name);
    }
}

static void write_conclusion(const Listing *listing)
{
    const Verdict *verdict = listing->verdict;
    page_heading(listing->page, "Conclusion");
    if (verdict->kind != VERDICT_PROVED) {
        write_evidence(listing, verdict->falsifying, "false");
    }
    if (verdict->kind != VERDICT_REFUTED) {
        write_evidence(listing, verdict->verifying, "true");
    }
}

void listing_write(Page *page, Kernel *kernel, const Transcript *transcript, bool unfolded)
{
    const Verdict *verdict = transcript->verdict;
    Listing listing = {page, kernel, verdict, outline_new(kernel, verdict, unfolded)};
    page_title(page, "%s is %s", transcript->name, verdict_name(verdict->kind));
    page_heading(page, "Goal");
    page_item(page, 0);
    write_term(&listing, verdict->goal);
    write_definitions(&listing);
    write_axioms(&listing);
    write_citations(&listing, BASIS_LEMMA, "Lemmas cited, whose proofs were replayed too");
    write_citations(&listing, BASIS_LAW, "Laws cited, whose proofs were replayed too");
    write_trusts(&listing);
    if (verdict->kind != VERDICT_PROVED) {
        write_counterexample(&listing, transcript->variables);
    }
    write_steps(&listing);
    write_conclusion(&listing);
    page_end_list(page);
}
