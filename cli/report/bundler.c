#include "cli/report/bundler.h"

#include "analyses/outline.h"
#include "cli/output/json.h"
#include "cli/report/text.h"
#include "notation/print.h"

#include <string.h>
#include <zlib.h>

/* Sizes before compression, which leaves about a tenth. */
enum {
    BYTES_FOR_ALL = 64 << 20,
    BYTES_FOR_ONE = 16 << 20,
    BYTES_FOR_ANY = 256 << 10, /* of its tactics, and of its rules too if it needs a close look */
    BYTES_A_BUNDLE = 1 << 20,
    BYTES_A_STEP = 16,
    BYTES_A_NUMBER = 4,
    BYTES_A_RULE = 100, /* with its share of the formulas, in a typical proof */
};

struct Bundler {
    GPtrArray *bundles;
    GString *open;  /* the text of the next bundle */
    size_t held;    /* how many proofs that has */
    size_t waiting; /* how many are still to come */
    size_t room;
};

/* One proof on its way to JSON. */
typedef struct {
    Kernel *kernel;
    json_t *formulas;
    GHashTable *numbers; /* from a Term to its place in `formulas`, from 1 */
    size_t bytes;        /* about how many it has come to */
    size_t allowance;
} Scribe;

Bundler *bundler_new(size_t count)
{
    Bundler *bundler = g_new(Bundler, 1);
    *bundler = (Bundler){g_ptr_array_new_with_free_func(g_free), g_string_new(NULL),
                         .waiting = count, .room = BYTES_FOR_ALL};
    return bundler;
}

void bundler_free(Bundler *bundler)
{
    g_ptr_array_unref(bundler->bundles);
    g_string_free(bundler->open, TRUE);
    g_free(bundler);
}

static json_int_t number_of(Scribe *scribe, const Term *formula)
{
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(scribe->numbers, formula));
    if (number == 0) {
        json_t *text = text_abridged(print_term(scribe->kernel, formula, MARKUP_UNICODE));
        scribe->bytes += json_string_length(text);
        json_array_append_new(scribe->formulas, text);
        number = json_array_size(scribe->formulas);
        g_hash_table_insert(scribe->numbers, (void *)formula, GSIZE_TO_POINTER(number));
    }
    return (json_int_t)number;
}

/* [rule, name, premises, sequent], where an antecedent's number is negated. */
static json_t *step_json(Scribe *scribe, const OutlineStep *line)
{
    const Step *step = theorem_step(line->theorem);
    Sequent sequent = theorem_sequent(line->theorem);
    json_t *premises = json_array();
    for (size_t i = 0; i < line->premise_count; i++) {
        json_array_append_new(premises, json_integer((json_int_t)line->premises[i]));
    }
    json_t *literals = json_array();
    for (size_t i = 0; i < sequent.count; i++) {
        json_int_t number = number_of(scribe, sequent.items[i].formula);
        json_array_append_new(literals,
                              json_integer(sequent.items[i].side == ANTECEDENT ? -number : number));
    }
    scribe->bytes += BYTES_A_STEP + BYTES_A_NUMBER * (sequent.count + line->premise_count);
    return json_pack("[s o o o]", rule_name(step->rule),
                     json_of_text(step->names.count > 0 ? step->names.items[0] : ""), premises,
                     literals);
}

static json_t *facts_json(const OutlineStep *line)
{
    json_t *facts = json_object();
    for (Basis basis = BASIS_AXIOM; basis <= BASIS_LAW; basis++) {
        if (line->facts[basis].count > 0) {
            json_object_set_new(facts, basis_noun(basis), json_of_names(line->facts[basis]));
        }
    }
    return facts;
}

/* A step of the folded outline goes on with its place among all steps, how many rules are folded
 * into it, and what those rest on. NULL past the allowance. */
static json_t *steps_json(Scribe *scribe, const Verdict *verdict, bool unfolded)
{
    Outline outline = outline_new(scribe->kernel, verdict, unfolded);
    json_auto_t *steps = json_array();
    size_t place = 0;
    for (size_t i = 0; i < outline.count; i++) {
        const OutlineStep *line = &outline.items[i];
        json_t *step = step_json(scribe, line);
        json_array_append_new(steps, step);
        if (scribe->bytes > scribe->allowance) {
            return NULL;
        }
        if (!unfolded) {
            while (verdict->steps.items[place] != line->theorem) {
                place++;
            }
            json_array_append_new(step, json_integer((json_int_t)place));
            json_array_append_new(step, json_integer((json_int_t)line->folded));
            json_array_append_new(step, facts_json(line));
        }
    }
    return json_incref(steps);
}

/* Leaves the steps out, with the formulas that only they need, if they do not fit. */
static void add_steps(json_t *proof, const char *key, Scribe *scribe, const Verdict *verdict,
                      bool unfolded)
{
    size_t formulas = json_array_size(scribe->formulas);
    json_t *steps = steps_json(scribe, verdict, unfolded);
    json_object_set_new(proof, key, steps);
    while (!steps && json_array_size(scribe->formulas) > formulas) {
        json_array_remove(scribe->formulas, json_array_size(scribe->formulas) - 1);
    }
}

static json_t *statements_json(Scribe *scribe, const Verdict *verdict)
{
    json_t *statements = json_array();
    for (size_t i = 0; i < verdict->assumes.count; i++) {
        const Axiom *axiom = verdict->assumes.items[i];
        json_array_append_new(statements, json_pack("[s o I]", basis_noun(BASIS_AXIOM),
                                                    json_of_text(axiom->name),
                                                    number_of(scribe, axiom->formula)));
    }
    for (size_t i = 0; i < verdict->cites.count; i++) {
        const Lemma *lemma = verdict->cites.items[i];
        json_array_append_new(
            statements, json_pack("[s o I o]", basis_noun(basis_of_citation(lemma->name)),
                                  json_of_text(lemma->name), number_of(scribe, lemma->formula),
                                  json_of_names(lemma->trusts)));
    }
    return statements;
}

static json_t *proof_json(Audit audit, size_t allowance)
{
    const Verdict *verdict = audit.transcript->verdict;
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    Scribe scribe = {audit.kernel, json_array(), numbers,
                     .allowance = MAX(allowance, BYTES_FOR_ANY)};
    json_t *proof = json_pack("{so sI}", "formulas", scribe.formulas, "count",
                              (json_int_t)verdict->steps.count);
    json_object_set_new(proof, "statements", statements_json(&scribe, verdict));
    add_steps(proof, "outline", &scribe, verdict, false);
    if (verdict->kind == VERDICT_PROVED && verdict->trusts.count == 0) {
        scribe.allowance = allowance;
    }
    if (scribe.bytes + BYTES_A_RULE * verdict->steps.count <= scribe.allowance) {
        add_steps(proof, "rules", &scribe, verdict, true);
    }
    return proof;
}

static void close_bundle(Bundler *bundler)
{
    if (bundler->held == 0) {
        return;
    }
    g_string_append_c(bundler->open, ']');
    uLongf length = compressBound(bundler->open->len);
    g_autofree Bytef *packed = g_malloc(length);
    if (compress(packed, &length, (const Bytef *)bundler->open->str, bundler->open->len) != Z_OK) {
        length = 0; /* only for want of memory; the page then says that it cannot unpack it */
    }
    g_ptr_array_add(bundler->bundles, g_base64_encode(packed, length));
    g_string_truncate(bundler->open, 0);
    bundler->held = 0;
}

json_t *bundler_add(Bundler *bundler, Audit audit)
{
    /* Many proofs are well below an equal share, so one may take more. */
    enum { SHARES = 2 };
    size_t share = bundler->room / MAX(bundler->waiting, 1);
    json_auto_t *proof = proof_json(audit, MIN(MIN(SHARES * share, bundler->room), BYTES_FOR_ONE));
    g_autofree char *text = json_dumps(proof, JSON_COMPACT);
    bundler->room -= MIN(strlen(text), bundler->room);
    bundler->waiting -= bundler->waiting > 0;

    json_t *place = json_pack("[i I]", (int)bundler->bundles->len, (json_int_t)bundler->held);
    g_string_append_c(bundler->open, bundler->held++ == 0 ? '[' : ',');
    g_string_append(bundler->open, text);
    if (bundler->open->len >= BYTES_A_BUNDLE) {
        close_bundle(bundler);
    }
    return place;
}

const GPtrArray *bundler_bundles(Bundler *bundler)
{
    close_bundle(bundler);
    return bundler->bundles;
}
