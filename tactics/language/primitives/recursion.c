#include "tactics/language/primitives/recursion.h"

#include "machine/variables.h"
#include "tactics/lists.h"

enum { MAX_SUBJECTS = 4, MAX_COMPARED_USES = 64 };

/* f (a, b, …), or n ∈ S for a number n. */
typedef struct {
    const void *function; /* a variable, or the symbol of a constant at whatever types */
    Terms arguments;
} Use;

/* How an argument changes. */
typedef struct {
    bool backwards; /* at the front of a sequence */
    bool strong;    /* otherwise than by the step of a plain induction */
} Manner;

/* An argument that changes as a function recurses. */
typedef struct {
    const void *function;
    size_t place;
    Manner manner;
} Recursion;

typedef struct {
    const Term *variable;
    Terms generalised;
    Manner manner;
} Subject;

typedef struct {
    Kernel *kernel;
    Terms variables;    /* of the goal */
    GArray *recursions; /* of Recursion */
    GArray *subjects;   /* of Subject */
} Survey;

static bool read_use(const Term *term, Use *use)
{
    bool applies = term->kind == TERM_APPLY;
    if (!applies && (term->kind != TERM_MEMBER || term->operands[0]->type->kind != TYPE_INTEGER)) {
        return false;
    }
    const Term *function = term->operands[applies ? 0 : 1];
    const Term *const *argument = &term->operands[applies ? 1 : 0];
    bool constant = function->kind == TERM_CALL && function->symbol->kind == SYMBOL_CONSTANT;
    use->function = constant ? (const void *)function->symbol : function;
    use->arguments =
        (*argument)->kind == TERM_TUPLE ? term_operands(*argument) : (Terms){argument, 1};
    return constant || function->kind == TERM_VARIABLE;
}

/* Finding the recursions. */

/* Adds the uses in `term`. Bound variables get names, so that uses at any depth can be compared. */
static void gather_uses(Kernel *kernel, const Term *term, GHashTable *seen, GArray *uses)
{
    if (!term || uses->len == MAX_COMPARED_USES || !g_hash_table_add(seen, (gpointer)term)) {
        return;
    }
    if (term_is_binder(term)) {
        const Term *variable = term_fresh(kernel, "x", term->bound);
        gather_uses(kernel, term_open(kernel, term, TERMS(variable)), seen, uses);
        return;
    }
    Use use;
    if (read_use(term, &use)) {
        g_array_append_val(uses, use);
    }
    for (size_t i = 0; i < term->count; i++) {
        gather_uses(kernel, term->operands[i], seen, uses);
    }
}

static const Recursion *recursion_at(const Survey *survey, const void *function, size_t place)
{
    for (guint i = 0; i < survey->recursions->len; i++) {
        const Recursion *recursion = &g_array_index(survey->recursions, Recursion, i);
        if (recursion->function == function && recursion->place == place) {
            return recursion;
        }
    }
    return NULL;
}

static bool changes_at_the_front(const Term *sequence)
{
    return term_is_call_of(sequence, "Z.tail") ||
           (term_is_call_of(sequence, "Z.⁀") && sequence->operands[0]->kind == TERM_DISPLAY);
}

static bool needs_strength(const Term *argument)
{
    if (argument->kind == TERM_ADD || argument->kind == TERM_SUBTRACT) {
        const Term *step = argument->operands[1];
        return step->kind == TERM_NUMBER && mpq_cmp_ui(step->number, 1, 1) > 0;
    }
    return argument->kind == TERM_DIV || argument->kind == TERM_MULTIPLY ||
           term_is_call_of(argument, "Z.tail") || term_is_call_of(argument, "Z.front") ||
           term_is_call_of(argument, "Z.∖");
}

static void compare_uses(Survey *survey, Use first, Use second)
{
    if (first.function != second.function || first.arguments.count != second.arguments.count) {
        return;
    }
    Kernel *kernel = survey->kernel;
    for (size_t place = 0; place < first.arguments.count; place++) {
        const Term *one = first.arguments.items[place];
        const Term *other = second.arguments.items[place];
        Terms bound = terms_without(kernel, term_variables(kernel, TERMS(one)), survey->variables);
        if (one != other && variables_occur(bound, other) &&
            !recursion_at(survey, first.function, place)) {
            Manner manner = {.backwards = changes_at_the_front(one) || changes_at_the_front(other),
                             .strong = needs_strength(one) || needs_strength(other)};
            Recursion found = {first.function, place, manner};
            g_array_append_val(survey->recursions, found);
        }
    }
}

static void find_recursions(Survey *survey, const Term *formula)
{
    if (formula->kind == TERM_AND) {
        find_recursions(survey, formula->operands[0]);
        find_recursions(survey, formula->operands[1]);
    } else if (formula->kind == TERM_FORALL) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        g_autoptr(GArray) uses = g_array_new(false, false, sizeof(Use));
        gather_uses(survey->kernel, formula, seen, uses);
        for (guint i = 0; i < uses->len; i++) {
            for (guint j = 0; j < i; j++) {
                compare_uses(survey, g_array_index(uses, Use, j), g_array_index(uses, Use, i));
            }
        }
    }
}

/* Finding the variables that they are applied to. */

static bool is_recursive_type(Kernel *kernel, const Type *type)
{
    for (size_t i = 0; type->free && i < type->free->count; i++) {
        const Term *domain = type->free->constructors[i]->domain;
        if (domain && types_have(theory_reach(kernel, TERMS(domain)).given, type)) {
            return true;
        }
    }
    return false;
}

static bool is_suggested(const Survey *survey, const Term *variable)
{
    for (guint i = 0; i < survey->subjects->len; i++) {
        if (g_array_index(survey->subjects, Subject, i).variable == variable) {
            return true;
        }
    }
    return false;
}

/* Suggests each variable of `argument`. Those of `changing` have to be generalised. */
static void suggest(Survey *survey, Manner manner, const Term *argument, Terms changing)
{
    Kernel *kernel = survey->kernel;
    Terms variables = term_variables(kernel, TERMS(argument));
    Terms generalised = terms_without(kernel, term_variables(kernel, changing), variables);
    for (size_t i = 0; i < variables.count && survey->subjects->len < MAX_SUBJECTS; i++) {
        const Type *type = variables.items[i]->type;
        bool fits = type->kind == TYPE_INTEGER || type->kind == TYPE_POWER ||
                    is_recursive_type(kernel, type);
        if (fits && !is_suggested(survey, variables.items[i])) {
            Subject subject = {variables.items[i], generalised, manner};
            g_array_append_val(survey->subjects, subject);
        }
    }
}

static void suggest_for_use(Survey *survey, Use use)
{
    Terms changing = {0};
    for (size_t place = 0; place < use.arguments.count; place++) {
        if (recursion_at(survey, use.function, place)) {
            changing = terms_append(survey->kernel, changing, TERMS(use.arguments.items[place]));
        }
    }
    for (size_t place = 0; place < use.arguments.count; place++) {
        const Recursion *recursion = recursion_at(survey, use.function, place);
        if (recursion) {
            suggest(survey, recursion->manner, use.arguments.items[place], changing);
        }
    }
}

/* Innermost first: in f (g x), it is g that takes x apart. */
static void suggest_within(Survey *survey, const Term *term, GHashTable *seen)
{
    if (!term->variables || !g_hash_table_add(seen, (gpointer)term)) {
        return;
    }
    for (size_t i = 0; i < term->count; i++) {
        suggest_within(survey, term->operands[i], seen);
    }
    Use use;
    if (read_use(term, &use)) {
        suggest_for_use(survey, use);
    } else if (term->kind == TERM_ITERATE || term_is_call_of(term, "Z.↗↙")) {
        suggest(survey, (Manner){0}, term->operands[1], (Terms){0});
    }
}

static void add_induction(Kernel *kernel, Subject subject, bool strong, GArray *inductions)
{
    const Term *variable = subject.variable;
    bool is_set = variable->type->kind == TYPE_POWER;
    Induction induction = {SCHEME_PLAIN, variable, subject.generalised};
    if (strong) {
        induction.scheme = SCHEME_STRONG;
        induction.subject = is_set ? term_unary(kernel, TERM_SIZE, variable) : variable;
    } else if (is_set && subject.manner.backwards) {
        induction.scheme = SCHEME_BACKWARDS;
    }
    if (induction.subject && !(strong && variable->type->free)) {
        g_array_append_val(inductions, induction);
    }
}

/* Each subject gets the scheme that suits its recursion, and only then each gets the other. */
static Inductions inductions_on(Kernel *kernel, const GArray *subjects)
{
    g_autoptr(GArray) inductions = g_array_new(false, false, sizeof(Induction));
    for (int suiting = 1; suiting >= 0; suiting--) {
        for (guint i = 0; i < subjects->len; i++) {
            Subject subject = g_array_index(subjects, Subject, i);
            add_induction(kernel, subject, subject.manner.strong == suiting, inductions);
        }
    }
    return (Inductions){kernel_copy(kernel, inductions->data, inductions->len, sizeof(Induction)),
                        inductions->len};
}

Inductions recursion_suggests(Kernel *kernel, const Goal *goal, Axioms axioms)
{
    g_autoptr(GArray) recursions = g_array_new(false, false, sizeof(Recursion));
    g_autoptr(GArray) subjects = g_array_new(false, false, sizeof(Subject));
    Terms formulas = goal_formulas(kernel, goal);
    Survey survey = {kernel, term_variables(kernel, formulas), recursions, subjects};
    for (size_t i = 0; i < axioms.count; i++) {
        find_recursions(&survey, axioms.items[i]->formula);
    }
    size_t assumed = goal_assumption_count(goal);
    for (size_t i = 0; i < assumed; i++) {
        find_recursions(&survey, formulas.items[i]);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = assumed; i < formulas.count; i++) {
        suggest_within(&survey, formulas.items[i], seen);
    }
    /* A recursion among the assumptions is no use of itself. */
    for (size_t i = assumed; i-- > 0;) {
        if (formulas.items[i]->kind != TERM_FORALL) {
            suggest_within(&survey, formulas.items[i], seen);
        }
    }
    for (size_t i = 0; i < survey.variables.count; i++) {
        if (survey.variables.items[i]->type->free) {
            suggest(&survey, (Manner){0}, survey.variables.items[i], (Terms){0});
        }
    }
    return inductions_on(kernel, subjects);
}
