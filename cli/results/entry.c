#include "cli/results/entry.h"

#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/results/reachable.h"
#include "cli/results/witness.h"
#include "notation/notation.h"
#include "tactics/library.h"

#include <math.h>
#include <string.h>

enum { MAX_SUBGOALS_SHOWN = 3 };

static const struct {
    const char *name;
    Colour colour;
} standings[STANDING_COUNT] = {
    [STANDING_PROVED] = {"proved", COLOUR_GREEN},
    [STANDING_REFUTED] = {"refuted", COLOUR_RED},
    [STANDING_UNDEFINED] = {"undefined", COLOUR_RED},
    [STANDING_UNKNOWN] = {"unknown", COLOUR_YELLOW},
};

const char *standing_name(Standing standing)
{
    return standings[standing].name;
}

static json_t *subgoal_json(Kernel *kernel, Sequent subgoal)
{
    json_t *sides[] = {[ANTECEDENT] = json_array(), [CONSEQUENT] = json_array()};
    for (size_t i = 0; i < subgoal.count; i++) {
        Literal literal = subgoal.items[i];
        json_array_append_new(sides[literal.side], json_of_term(kernel, literal.formula));
    }
    return json_pack("{so so}", "assumptions", sides[ANTECEDENT], "conclusions", sides[CONSEQUENT]);
}

static void add_stall(json_t *entry, Kernel *kernel, Attempt attempt)
{
    json_object_set_new(entry, "reason", json_of_text(attempt.reason));
    if (attempt.place.file) {
        g_autofree char *place = g_strdup_printf("%s:%u:%u", attempt.place.file, attempt.place.line,
                                                 attempt.place.column);
        json_object_set_new(entry, "stalled", json_of_text(place));
    }
    json_t *open = json_array();
    for (size_t i = 0; i < attempt.open_count; i++) {
        json_array_append_new(open, subgoal_json(kernel, attempt.open[i]));
    }
    json_object_set_new(entry, "open", open);
    json_object_set_new(entry, "open_count", json_integer((json_int_t)attempt.open_total));
}

static Standing standing_of(const Conjecture *goal, const Verdict *verdict)
{
    if (!verdict) {
        return STANDING_UNKNOWN;
    }
    if (verdict->kind == VERDICT_UNDEFINED) {
        return STANDING_UNDEFINED;
    }
    return (verdict->kind == VERDICT_PROVED) != goal->denied ? STANDING_PROVED : STANDING_REFUTED;
}

/* A counterexample meets the domain conditions that its goal assumes, so only a proof rests on
 * them. */
static json_t *assumed_json(const Conjecture *goal, const Verdict *verdict)
{
    json_t *assumed = json_of_axioms(verdict ? verdict->assumes : (Axioms){0});
    if (verdict && verdict->kind == VERDICT_PROVED) {
        json_auto_t *conditions = json_of_names(goal->conditions);
        json_array_extend(assumed, conditions);
    }
    return assumed;
}

/* The library's laws are left out, as they go without saying. */
static void add_citations(json_t *entry, Lemmas cites)
{
    json_auto_t *names = json_array();
    for (size_t i = 0; i < cites.count; i++) {
        if (!g_str_has_prefix(cites.items[i]->name, LAW_PREFIX)) {
            json_array_append_new(names, json_of_text(cites.items[i]->name));
        }
    }
    if (json_array_size(names) > 0) {
        json_object_set(entry, "cites", names);
    }
}

/* B's MININT and MAXINT are definitions, so no list of axioms names them. Those of 32 bits go
 * without saying. */
static void add_bounds(json_t *entry, Kernel *kernel, const Conjecture *goal, Axioms assumes)
{
    static const struct {
        const char *name;
        const char *flag;
        long usual;
    } bounds[] = {{"MININT", "--minint", G_MININT32}, {"MAXINT", "--maxint", G_MAXINT32}};
    g_autofree const Term **formulas = g_new(const Term *, assumes.count + 1);
    for (size_t i = 0; i < assumes.count; i++) {
        formulas[i] = assumes.items[i]->formula;
    }
    formulas[assumes.count] = goal->formula;
    Reach reach = theory_reach(kernel, (Terms){formulas, assumes.count + 1});
    json_auto_t *flags = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(bounds); i++) {
        const Symbol *symbol = theory_symbol(kernel, bounds[i].name);
        for (size_t j = 0; j < reach.symbol_count; j++) {
            long value = reach.symbols[j] == symbol ? mpz_get_si(mpq_numref(symbol->body->number))
                                                    : bounds[i].usual;
            if (value != bounds[i].usual) {
                json_array_append_new(flags, json_sprintf("%s=%ld", bounds[i].flag, value));
            }
        }
    }
    if (json_array_size(flags) > 0) {
        json_object_set(entry, "bounds", flags);
    }
}

json_t *entry_new(Kernel *kernel, const Conjecture *goal, Attempt attempt, double milliseconds)
{
    const Verdict *verdict = attempt.verdict;
    json_t *entry = json_pack("{so so si ss so so so}", "name", json_of_text(goal->name), "file",
                              json_of_text(goal->place.file), "line", goal->place.line, "verdict",
                              standing_name(standing_of(goal, verdict)), "trusts",
                              json_of_names(verdict ? verdict->trusts : (Names){0}), "assumes",
                              assumed_json(goal, verdict), "by", json_of_text(attempt.by));
    add_citations(entry, verdict ? verdict->cites : (Lemmas){0});
    if (verdict && notation_of(kernel) == NOTATION_B) {
        add_bounds(entry, kernel, goal, verdict->assumes);
    }
    if (!verdict) {
        add_stall(entry, kernel, attempt);
    } else if (attempt.counterexample) {
        witness_add(entry, kernel, attempt.counterexample);
    }
    if (attempt.contradiction) {
        json_object_set_new(entry, "contradiction", json_of_axioms(attempt.contradiction->assumes));
    }
    json_object_set_new(entry, "ms", json_real(round(milliseconds * 10) / 10));
    return entry;
}

json_t *entry_timeless(Kernel *kernel, const Conjecture *goal, Attempt attempt)
{
    json_t *entry = entry_new(kernel, goal, attempt, 0);
    json_object_del(entry, "ms");
    return entry;
}

Standing entry_standing(const json_t *entry)
{
    Standing standing = STANDING_PROVED;
    while (standing < STANDING_UNKNOWN &&
           g_strcmp0(json_text(entry, "verdict"), standing_name(standing)) != 0) {
        standing++;
    }
    return standing;
}

/* Formulas have the numbers by which a script refers to them. */
static void print_subgoal(FILE *stream, const json_t *subgoal)
{
    size_t index = 0;
    const json_t *formula = NULL;
    json_array_foreach (json_object_get(subgoal, "assumptions"), index, formula) {
        terminal_detail(stream, "  %2zu. %s", index + 1, json_string_value(formula));
    }
    const json_t *conclusions = json_object_get(subgoal, "conclusions");
    json_array_foreach (conclusions, index, formula) {
        terminal_detail(stream, "⊢ %2zu. %s", index + 1, json_string_value(formula));
    }
    if (json_array_size(conclusions) == 0) {
        terminal_detail(stream, "⊢ false");
    }
}

static void print_stall(FILE *stream, const json_t *entry)
{
    const char *place = json_text(entry, "stalled");
    const char *reason = json_text(entry, "reason");
    if (reason) {
        terminal_detail(stream, "%s%s%s", place ? place : "", place ? ": " : "", reason);
    }
    size_t count = (size_t)json_integer_value(json_object_get(entry, "open_count"));
    for (size_t i = 0; i < MIN(count, MAX_SUBGOALS_SHOWN); i++) {
        terminal_detail(stream, "open subgoal %zu of %zu:", i + 1, count);
        print_subgoal(stream, json_array_get(json_object_get(entry, "open"), i));
    }
    if (count > MAX_SUBGOALS_SHOWN) {
        terminal_detail(stream, "--json lists more of them");
    }
}

void entry_print(FILE *stream, const json_t *entry)
{
    Standing standing = entry_standing(entry);
    terminal_tag(stream, standings[standing].colour, standing_name(standing));
    fputs(json_text(entry, "name"), stream);
    if (standing != STANDING_PROVED) {
        fprintf(stream, " (%s:%" JSON_INTEGER_FORMAT ")", json_text(entry, "file"),
                json_integer_value(json_object_get(entry, "line")));
    }
    fputc('\n', stream);
    if (standing == STANDING_UNKNOWN) {
        print_stall(stream, entry);
    } else if (standing != STANDING_PROVED) {
        witness_print(stream, entry, standing == STANDING_UNDEFINED);
        reachable_print(stream, entry);
    }
    terminal_list(stream, entry, "bounds", "depends on");
    terminal_list(stream, entry, "cites", "cites");
    terminal_list(stream, entry, "presumes", "presumes, without proof,");
    /* A denied goal is refuted by a proof, which has no witness. */
    bool rests_on_proof = standing == STANDING_PROVED || !json_object_get(entry, "witness");
    terminal_basis(stream, entry, rests_on_proof);
}
