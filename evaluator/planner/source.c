/* Reads off, from the form of a formula, a set that a variable must be in. */
#include "evaluator/forms_private.h"
#include "evaluator/operators_private.h"

/* How many subformulas of one conjunct are looked at. A source may always be left out. */
enum { LOOKS_A_CONJUNCT = 300 };

const Source *source_new(const Enquiry *enquiry, Source source)
{
    Source *copy = g_memdup2(&source, sizeof source);
    g_ptr_array_add(enquiry->owned, copy);
    return copy;
}

bool source_involves(const Enquiry *enquiry, const Term *term)
{
    return mpz_tstbit(mentions_of(enquiry->mentions, term), enquiry->place);
}

bool source_has_value(const Enquiry *enquiry, const Term *term)
{
    mpz_srcptr places = mentions_of(enquiry->mentions, term);
    for (mp_size_t limb = 0; limb < (mp_size_t)mpz_size(places); limb++) {
        if (mpz_getlimbn(places, limb) & mpz_getlimbn(enquiry->unbound, limb)) {
            return false;
        }
    }
    return term->loose == 0;
}

static const Source *leaf(const Enquiry *enquiry, SourceKind kind, unsigned confinement,
                          const Term *term)
{
    Source source = {.kind = kind, .confinement = confinement | CONFINED_SOMEHOW, .term = term};
    return term ? source_new(enquiry, source) : NULL;
}

static const Source *meet(const Enquiry *enquiry, const Source *left, const Source *right)
{
    if (!left || !right) {
        return left ? left : right;
    }
    unsigned confinement = left->confinement | right->confinement;

    /* Several cases are presumed to cover all. */
    if (left->confinement & right->confinement & CONFINED_IN_A_CASE ||
        (confinement & CONFINED_TO_FEW) == CONFINED_TO_FEW) {
        confinement = (confinement & CONFINED_TO_ONE) | CONFINED_TO_FEW;
    }
    return source_new(enquiry, (Source){SOURCE_MEET, confinement, .left = left, .right = right});
}

static const Source *join(const Enquiry *enquiry, const Source *left, const Source *right)
{
    if (!left || !right) {
        return NULL;
    }
    unsigned confinement = left->confinement & right->confinement & CONFINED_TO_FEW;
    return source_new(enquiry, (Source){SOURCE_JOIN, confinement, .left = left, .right = right});
}

/* A set that is written as a type is, in a declaration, is presumed large; any other, small. */
static const Source *from_set(const Enquiry *enquiry, const Term *set)
{
    unsigned confinement = CONFINED_TO_FEW;
    if (set->kind == TERM_CALL && toolkit_operator(set->symbol)) {
        confinement = toolkit_operator(set->symbol)->describes;
        confinement = confinement ? confinement : CONFINED_TO_FEW;
    } else if (set->kind == TERM_CARRIER || set->kind == TERM_POWER || set->kind == TERM_PRODUCT ||
               set->kind == TERM_FINITE_SUBSETS || set->kind == TERM_SEQUENCES) {
        confinement = CONFINED_SOMEHOW;
    }
    return leaf(enquiry, SOURCE_SET, confinement, set);
}

/* Given that `pattern` is in `set`. */
static const Source *from_pattern(const Enquiry *enquiry, const Term *pattern, const Source *set)
{
    if (pattern == enquiry->variable || !set) {
        return set;
    }
    Source inner = {.confinement = set->confinement, .left = set};
    if (pattern->kind == TERM_APPLY && term_is_constructor(pattern->operands[0])) {
        inner.kind = SOURCE_ARGUMENTS;
        inner.index = pattern->operands[0]->symbol->branch;
        return from_pattern(enquiry, pattern->operands[1], source_new(enquiry, inner));
    }
    if (pattern->kind != TERM_TUPLE || pattern->size > LOOKS_A_CONJUNCT * pattern->count) {
        return NULL;
    }
    if (pattern->count == 2 && source_has_value(enquiry, pattern->operands[0])) {
        inner.kind = SOURCE_IMAGE;
        inner.term = pattern->operands[0];
        return from_pattern(enquiry, pattern->operands[1], source_new(enquiry, inner));
    }
    const Source *found = NULL;
    inner.kind = SOURCE_COLUMN;
    for (; !found && inner.index < pattern->count; inner.index++) {
        if (source_involves(enquiry, pattern->operands[inner.index])) {
            found =
                from_pattern(enquiry, pattern->operands[inner.index], source_new(enquiry, inner));
        }
    }
    return found;
}

/* `subject` is equal to `bound`, or at most that (direction 1), or at least that (-1). */
typedef struct {
    const Term *subject;
    const Term *bound;
    int direction;
} Comparison;

/* Moves the outermost operation of the subject to the other side, if it can be undone. */
static bool transpose(const Enquiry *enquiry, Comparison *comparison)
{
    Kernel *kernel = enquiry->kernel;
    const Term *subject = comparison->subject;
    const Term *bound = comparison->bound;
    if (subject->kind == TERM_NEGATE) {
        *comparison = (Comparison){subject->operands[0], term_unary(kernel, TERM_NEGATE, bound),
                                   -comparison->direction};
        return true;
    }
    if (subject->kind != TERM_ADD && subject->kind != TERM_SUBTRACT &&
        subject->kind != TERM_MULTIPLY) {
        return false;
    }
    size_t side = source_involves(enquiry, subject->operands[0]) ? 0 : 1;
    const Term *other = subject->operands[1 - side];
    bool is_factor = other->kind == TERM_NUMBER && mpq_sgn(other->number) != 0;
    if (!source_has_value(enquiry, other) ||
        (subject->kind == TERM_MULTIPLY && (!is_factor || comparison->direction != 0))) {
        return false;
    }
    comparison->subject = subject->operands[side];
    if (subject->kind == TERM_MULTIPLY) {
        TermKind divide = other->type->kind == TYPE_REAL ? TERM_DIVIDE : TERM_DIV;
        comparison->bound = term_binary(kernel, divide, bound, other);
    } else if (subject->kind == TERM_SUBTRACT && side == 1) {
        comparison->bound = term_binary(kernel, TERM_SUBTRACT, other, bound);
        comparison->direction = -comparison->direction;
    } else {
        TermKind undo = subject->kind == TERM_ADD ? TERM_SUBTRACT : TERM_ADD;
        comparison->bound = term_binary(kernel, undo, bound, other);
    }
    return true;
}

/* Given that `left` equals `right` (direction 0) or is at least `gap` below it (1). */
static const Source *from_comparison(const Enquiry *enquiry, const Term *left, const Term *right,
                                     int direction, long gap)
{
    Kernel *kernel = enquiry->kernel;
    Comparison comparison = source_involves(enquiry, left) ? (Comparison){left, right, direction}
                                                           : (Comparison){right, left, -direction};
    if (!source_has_value(enquiry, comparison.bound) ||
        (direction != 0 && left->type->kind != TYPE_INTEGER)) {
        return NULL;
    }
    if (gap != 0) {
        const Term *offset = term_integer(kernel, -gap * comparison.direction);
        comparison.bound = term_binary(kernel, TERM_ADD, comparison.bound, offset);
    }
    while (transpose(enquiry, &comparison)) {
    }
    if (direction == 0) {
        const Source *single = leaf(enquiry, SOURCE_SINGLE, CONFINED_TO_ONE, comparison.bound);
        return from_pattern(enquiry, comparison.subject, single);
    }
    if (comparison.subject != enquiry->variable) {
        return NULL;
    }
    return comparison.direction > 0
               ? leaf(enquiry, SOURCE_AT_MOST, CONFINED_ABOVE, comparison.bound)
               : leaf(enquiry, SOURCE_AT_LEAST, CONFINED_BELOW, comparison.bound);
}

/* Given that `part` is a subset of `whole`, which has a value. */
static const Source *from_subset(const Enquiry *enquiry, const Term *part, const Term *whole)
{
    if (part == enquiry->variable) {
        const Term *subsets = term_unary(enquiry->kernel, TERM_POWER, whole);
        return leaf(enquiry, SOURCE_SET, CONFINED_TO_FEW, subsets);
    }
    bool is_display = part->kind == TERM_DISPLAY;
    if ((!is_display && !term_is_call_of(part, "Z.∪")) || part->size > LOOKS_A_CONJUNCT) {
        return NULL;
    }
    const Source *found = NULL;
    for (size_t index = 0; !found && index < part->count; index++) {
        const Term *operand = part->operands[index];
        if (source_involves(enquiry, operand)) {
            found = is_display ? from_pattern(enquiry, operand, from_set(enquiry, whole))
                               : from_subset(enquiry, operand, whole);
        }
    }
    return found;
}

static const Source *from_equation(const Enquiry *enquiry, const Term *left, const Term *right)
{
    const Source *source = from_comparison(enquiry, left, right, 0, 0);
    if (source || left->type->kind != TYPE_POWER) {
        return source;
    }
    return source_has_value(enquiry, right)  ? from_subset(enquiry, left, right)
           : source_has_value(enquiry, left) ? from_subset(enquiry, right, left)
                                             : NULL;
}

/* Given that `member` is in `set`, which has a value. */
static const Source *from_membership(const Enquiry *enquiry, const Term *member, const Term *set)
{
    if (member->kind != TERM_DISPLAY) {
        return from_pattern(enquiry, member, from_set(enquiry, set));
    }
    if (set->kind == TERM_POWER || set->kind == TERM_FINITE_SUBSETS) {
        return from_subset(enquiry, member, set->operands[0]);
    }
    const Term *items = member->size <= LOOKS_A_CONJUNCT ? items_of(set) : NULL;
    const Source *found = NULL;
    for (size_t index = 0; items && !found && index < member->count; index++) {
        const Term *pair = member->operands[index];
        if (pair->kind == TERM_TUPLE && source_involves(enquiry, pair->operands[1])) {
            found = from_pattern(enquiry, pair->operands[1], from_set(enquiry, items));
        }
    }
    return found;
}

static const Source *from_atom(const Enquiry *enquiry, const Term *atom, bool positive)
{
    Inequality inequality;
    if (inequality_read(atom, positive, &inequality)) {
        return from_comparison(enquiry, inequality.lower, inequality.upper, 1, inequality.strict);
    }
    if (!positive || atom->count != 2) {
        return NULL;
    }
    const Term *left = atom->operands[0];
    const Term *right = atom->operands[1];
    if (atom->kind == TERM_EQUAL) {
        return from_equation(enquiry, left, right);
    }
    if (atom->kind == TERM_MEMBER && source_has_value(enquiry, right)) {
        return from_membership(enquiry, left, right);
    }
    if (term_is_inclusion(atom) && source_has_value(enquiry, right)) {
        return from_subset(enquiry, left, right);
    }
    return NULL;
}

/* Cases. A condition may keep a function inside its domain, or end a recursion. */

/* The set of `members` where `condition` has that truth, and the whole type where it has not. */
static const Term *set_if(const Enquiry *enquiry, const Term *condition, bool truth, Terms members)
{
    Kernel *kernel = enquiry->kernel;
    const Term *all = term_carrier(kernel, enquiry->variable->type);
    const Term *few = all ? term_make(kernel, TERM_DISPLAY, all->type, members) : NULL;
    return few ? term_make(kernel, TERM_IF, NULL,
                           TERMS(condition, truth ? few : all, truth ? all : few))
               : NULL;
}

/* Given that `condition`, which has a value, implies a formula with that source. */
static const Source *from_consequent(const Enquiry *enquiry, const Term *condition,
                                     const Source *source)
{
    if (!source || source->kind != SOURCE_SINGLE) {
        return NULL;
    }
    return leaf(enquiry, SOURCE_SET, CONFINED_IN_A_CASE,
                set_if(enquiry, condition, true, TERMS(source->term)));
}

static bool is_plainly_defined(const Term *term)
{
    bool is_defined =
        term->size <= LOOKS_A_CONJUNCT &&
        (term->count == 0 || term->kind == TERM_ADD || term->kind == TERM_SUBTRACT ||
         term->kind == TERM_MULTIPLY || term->kind == TERM_NEGATE || term->kind == TERM_RANGE ||
         term->kind == TERM_TUPLE || term->kind == TERM_DISPLAY);
    for (size_t index = 0; is_defined && index < term->count; index++) {
        is_defined = is_plainly_defined(term->operands[index]);
    }
    return is_defined;
}

/* The conjunction of those conjuncts that have values, or NULL if none has. */
static const Term *known_part(const Enquiry *enquiry, const Term *formula)
{
    if (source_has_value(enquiry, formula)) {
        return formula;
    }
    if (formula->kind != TERM_AND || formula->size > LOOKS_A_CONJUNCT) {
        return NULL;
    }
    const Term *left = known_part(enquiry, formula->operands[0]);
    const Term *right = known_part(enquiry, formula->operands[1]);
    return left && right ? term_binary(enquiry->kernel, TERM_AND, left, right)
           : left        ? left
                         : right;
}

static bool may_be_undefined(const Source *source)
{
    return source && ((source->term && !is_plainly_defined(source->term)) ||
                      may_be_undefined(source->left) || may_be_undefined(source->right));
}

/* The source of one `side` of a disjunction, made empty where what is known rules that side out.
 * A meet is stuck only if neither part is a small set. */
static const Source *guarded(const Enquiry *enquiry, const Term *side, const Source *source)
{
    bool is_at_risk =
        (source->confinement & CONFINED_TO_FEW) == CONFINED_TO_FEW && may_be_undefined(source);
    const Term *condition = is_at_risk ? known_part(enquiry, side) : NULL;
    const Term *set = condition ? set_if(enquiry, condition, false, (Terms){0}) : NULL;
    return meet(enquiry, source, leaf(enquiry, SOURCE_SET, CONFINED_SOMEHOW, set));
}

static const Source *from_formula(const Enquiry *enquiry, const Term *formula, bool positive,
                                  size_t *looks)
{
    if (*looks == 0 || !source_involves(enquiry, formula)) {
        return NULL;
    }
    --*looks;
    switch (formula->kind) {
    case TERM_NOT:
        return from_formula(enquiry, formula->operands[0], !positive, looks);
    case TERM_AND:
    case TERM_OR:
    case TERM_IMPLIES: {
        bool both = (formula->kind == TERM_AND) == positive;
        bool sign = positive != (formula->kind == TERM_IMPLIES);
        if (formula->kind == TERM_IMPLIES && positive &&
            source_has_value(enquiry, formula->operands[0])) {
            return from_consequent(enquiry, formula->operands[0],
                                   from_formula(enquiry, formula->operands[1], true, looks));
        }
        const Source *left = from_formula(enquiry, formula->operands[0], sign, looks);
        if (!left && !both) {
            return NULL;
        }
        const Source *right = from_formula(enquiry, formula->operands[1], positive, looks);
        if (formula->kind == TERM_OR && positive && right) {
            left = guarded(enquiry, formula->operands[0], left);
            right = guarded(enquiry, formula->operands[1], right);
        }
        return both ? meet(enquiry, left, right) : join(enquiry, left, right);
    }
    case TERM_FORALL: /* every type has a member, so either quantifier gives an instance */
    case TERM_EXISTS:
        return from_formula(enquiry, formula->operands[0], positive, looks);
    default: {
        const Source *source = from_atom(enquiry, formula, positive);
        const Term *expanded = source ? NULL : formula_expand(enquiry->kernel, formula);
        return expanded ? from_formula(enquiry, expanded, positive, looks) : source;
    }
    }
}

const Source *source_find(const Enquiry *enquiry, Terms conjuncts)
{
    const Source *source = NULL;
    for (size_t index = 0; index < conjuncts.count; index++) {
        size_t looks = LOOKS_A_CONJUNCT;
        source = meet(enquiry, source, from_formula(enquiry, conjuncts.items[index], true, &looks));
    }
    return source;
}

const Term *source_definition(const Enquiry *enquiry, const Term *conjunct)
{
    for (size_t side = 0; conjunct->kind == TERM_EQUAL && side < 2; side++) {
        if (conjunct->operands[side] == enquiry->variable &&
            source_has_value(enquiry, conjunct->operands[1 - side])) {
            return conjunct->operands[1 - side];
        }
    }
    return NULL;
}
