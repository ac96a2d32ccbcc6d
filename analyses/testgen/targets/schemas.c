/* The ways through an operation of Z. A tag belongs to the simple predicates that start on its line
 * or, with none, to the one that goes on there; above those it belongs to the whole schema. */
#include "analyses/conjunct.h"
#include "analyses/testgen/targets/ways.h"
#include "machine/terms.h"

/* Schemas that include each other twice over unfold exponentially. */
enum { MOST_VISITS = 200000 };

/* What a tag belongs to: what starts from `first` to `last`. With no file, the whole schema. */
typedef struct {
    const LineTag *tag;
    Place first;
    Place last;
} Claimant;

typedef struct {
    Kernel *kernel;
    const Specification *specification;
    GHashTable *claimants; /* from a Passage with tags to a GArray of Claimant */
    GPtrArray *taken;      /* the variables in scope */
    size_t depth;          /* of the quantifiers around */
    size_t visits;
} Reader;

static bool is_connective(const Term *formula)
{
    return (formula->kind >= TERM_AND && formula->kind <= TERM_IFF) || formula->kind == TERM_EXISTS;
}

/* Placing tags. */

/* The last paragraph of the tag's box that starts by its line, or else the first. */
static const Passage *passage_of(const Specification *specification, const LineTag *tag)
{
    const Passage *found = NULL;
    for (size_t i = 0; tag->box.file && i < specification_passage_count(specification); i++) {
        const Passage *passage = specification_passage(specification, i);
        Place place = passage->origin.place;
        if (g_strcmp0(place.file, tag->box.file) != 0 || place.line < tag->box.line ||
            place.line > tag->end) {
            continue;
        }
        unsigned best = found ? found->origin.place.line : 0;
        if (!found ||
            (place.line <= tag->line ? best > tag->line || place.line > best : place.line < best)) {
            found = passage;
        }
    }
    return found;
}

static void claim_line(const Origin *origin, Claimant *claimant)
{
    unsigned line = claimant->tag->line;
    Place place = origin->place;
    if (!origin->term || is_connective(origin->term)) {
        for (size_t i = 0; i < origin->count; i++) {
            claim_line(&origin->parts[i], claimant);
        }
    } else if (place.file && place.line <= line && !place_is_before(place, claimant->last)) {
        claimant->last = place;
        claimant->first = place.line == line ? (Place){place.file, line, 0} : place;
    }
}

static void place_tags(Reader *reader)
{
    LineTags tags = specification_line_tags(reader->specification);
    for (const LineTag *tag = tags.items; tag < tags.items + tags.count; tag++) {
        const Passage *passage = passage_of(reader->specification, tag);
        if (!passage) {
            continue;
        }
        Claimant claimant = {.tag = tag};
        if (!tag->is_above || tag->line > passage->origin.place.line) {
            claim_line(&passage->origin, &claimant);
        }
        GArray *claimants = g_hash_table_lookup(reader->claimants, passage);
        if (!claimants) {
            claimants = g_array_new(FALSE, FALSE, sizeof(Claimant));
            g_hash_table_insert(reader->claimants, (void *)passage, claimants);
        }
        g_array_append_val(claimants, claimant);
    }
}

/* Walking. */

/* The conditional expression within `part` whose condition is the first to start after `keyword`.
 */
typedef struct {
    Place keyword;
    Place place;       /* of the best so far */
    const Term *entry; /* what leads to it */
    const Term *condition;
} Conditional;

static void find_conditional(Kernel *kernel, Conjunct part, const Term *entry, Conditional *best)
{
    const Term *term = part.formula;
    if (term_is_binder(term) || term->kind != part.written->kind || term->size > MOST_VISITS) {
        return;
    }
    if (term->kind == TERM_IF) {
        Place place = conjunct_operand(part, 0).origin->place;
        if (place_is_before(best->keyword, place) &&
            (!best->condition || place_is_before(place, best->place))) {
            *best = (Conditional){best->keyword, place, entry, term->operands[0]};
        }
    }
    for (size_t i = 0; i < term->count; i++) {
        const Term *inner = entry;
        if (term->kind == TERM_IF && i > 0) {
            const Term *condition = term->operands[0];
            inner = formula_both(kernel, entry,
                                 i == 1 ? condition : formula_negation(kernel, condition));
        }
        find_conditional(kernel, conjunct_operand(part, i), inner, best);
    }
}

static void pass_in_atom(Reader *reader, const LineTag *tag, Conjunct atom, const Term *context,
                         Way *way)
{
    Kernel *kernel = reader->kernel;
    Conditional found = {.keyword = tag->conditional};
    if (tag->conditional.file && place_is_before(atom.origin->place, tag->conditional)) {
        find_conditional(kernel, atom, term_truth(kernel, true), &found);
    }
    if (!found.condition) {
        way_pass(kernel, way, tag->tag);
        return;
    }
    const Term *taken =
        formula_both(kernel, found.entry,
                     tag->is_else ? formula_negation(kernel, found.condition) : found.condition);
    Way *inner = kernel_allocate(kernel, 1, sizeof *inner);
    way_pass(kernel, inner, tag->tag);
    Arm arms[] = {{taken, context, inner}, {term_unary(kernel, TERM_NOT, taken), context, NULL}};
    way_fork(kernel, way, arms, G_N_ELEMENTS(arms));
}

static void walk(Reader *reader, Conjunct part, const Term *context, Way *way);

static void walk_atom(Reader *reader, Conjunct atom, const Term *context, Way *way)
{
    const GArray *claimants = g_hash_table_lookup(reader->claimants, atom.passage);
    bool is_written = atom.origin && atom.origin->term == atom.written;
    for (guint i = 0; is_written && claimants && i < claimants->len; i++) {
        const Claimant *claimant = &g_array_index(claimants, Claimant, i);
        Place place = atom.origin->place;
        if (claimant->last.file && !place_is_before(place, claimant->first) &&
            !place_is_before(claimant->last, place)) {
            pass_in_atom(reader, claimant->tag, atom, context, way);
        }
    }
    const Passage *schema = specification_passage_of(reader->specification, atom.formula);
    if (!schema) {
        return;
    }
    claimants = g_hash_table_lookup(reader->claimants, schema);
    for (guint i = 0; claimants && i < claimants->len; i++) {
        const Claimant *claimant = &g_array_index(claimants, Claimant, i);
        if (!claimant->last.file) {
            way_pass(reader->kernel, way, claimant->tag->tag);
        }
    }
    Conjunct body = conjunct_written(schema, schema->terms.items[0]);
    body.formula = theory_unfold(reader->kernel, atom.formula);
    walk(reader, body, context, way);
}

/* Both operands of an implication or an equivalence are passed where both hold. */
static void walk_fork(Reader *reader, Conjunct part, const Term *context, Way *way)
{
    Kernel *kernel = reader->kernel;
    const Term *const *sides = part.formula->operands;
    Way *inner = kernel_allocate(kernel, 2, sizeof *inner);
    Arm arms[] = {{sides[0], context, &inner[0]}, {sides[1], context, &inner[1]}};
    bool is_choice = part.formula->kind == TERM_OR;
    if (!is_choice) {
        arms[0].formula = term_binary(kernel, TERM_AND, sides[0], sides[1]);
        arms[1].formula = term_unary(kernel, TERM_NOT, sides[0]);
    }
    for (size_t i = 0; i < 2; i++) {
        walk(reader, conjunct_operand(part, i), context, &inner[is_choice ? i : 0]);
    }
    way_fork(kernel, way, arms, G_N_ELEMENTS(arms));
}

static void walk(Reader *reader, Conjunct part, const Term *context, Way *way)
{
    Kernel *kernel = reader->kernel;
    if (!part.formula || !part.written || ++reader->visits > MOST_VISITS) {
        return;
    }
    if (!is_connective(part.formula)) {
        walk_atom(reader, part, context, way);
    } else if (part.formula->kind == TERM_EXISTS) {
        guint mark = reader->taken->len;
        Conjunct body = conjunct_open(kernel, reader->specification, part, reader->taken);
        reader->depth++;
        walk(reader, body, context, way);
        reader->depth--;
        g_ptr_array_set_size(reader->taken, (int)mark);
    } else if (part.formula->kind == TERM_AND) {
        for (size_t i = 0; i < 2; i++) {
            const Term *other = part.formula->operands[1 - i];
            walk(reader, conjunct_operand(part, i),
                 reader->depth > 0 ? formula_both(kernel, context, other) : context, way);
        }
    } else {
        walk_fork(reader, part, context, way);
    }
}

const Way *way_of_schemas(const Prover *prover, const Operation *operation)
{
    Kernel *kernel = prover->kernel;
    g_autoptr(GHashTable) claimants =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) taken = terms_array(term_variables(kernel, TERMS(operation->effect)));
    Reader reader = {kernel, prover->specification, claimants, .taken = taken};
    place_tags(&reader);
    Way *way = kernel_allocate(kernel, 1, sizeof *way);
    walk(&reader, conjunct_generated(operation->effect), term_truth(kernel, true), way);
    return way;
}
