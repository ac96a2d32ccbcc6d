#include "analyses/obligations/b/overflow.h"

#include "analyses/obligations/b/statement.h"
#include "kernel/theory.h"

#include <string.h>

/* Where a term is evaluated. */
typedef struct {
    Kernel *kernel;
    Place place;
    const Term *guard; /* what the connectives around it have found to hold, or NULL */
} Site;

static const Term *basic(Kernel *kernel, const char *name)
{
    return term_call(kernel, theory_symbol(kernel, kernel_name(kernel, name)), NULL, (Terms){0});
}

static bool can_overflow(Kernel *kernel, const Term *term)
{
    if (term->kind == TERM_NUMBER) {
        return mpq_cmp(term->number, theory_unfold(kernel, basic(kernel, "MININT"))->number) < 0 ||
               mpq_cmp(term->number, theory_unfold(kernel, basic(kernel, "MAXINT"))->number) > 0;
    }
    if (term->kind == TERM_CALL) {
        const char *name = term->symbol->name;
        return strcmp(name, "B.quotient") == 0 || strcmp(name, "Z.power") == 0;
    }
    return term->kind == TERM_ADD || term->kind == TERM_SUBTRACT || term->kind == TERM_MULTIPLY ||
           term->kind == TERM_NEGATE;
}

/* That of an operand, which the first one may keep from being evaluated. */
static Site site_within(Site site, const Term *term, size_t index)
{
    bool is_guarded = term->kind == TERM_AND || term->kind == TERM_OR ||
                      term->kind == TERM_IMPLIES || term->kind == TERM_IF;
    if (is_guarded && index > 0) {
        const Term *guard = term->operands[0];
        if (term->kind == TERM_OR || index == 2) {
            guard = term_unary(site.kernel, TERM_NOT, guard);
        }
        site.guard = site.guard ? term_binary(site.kernel, TERM_AND, site.guard, guard) : guard;
    }
    return site;
}

/* Inner results come first. A binder is not code. */
static Course *claim_results(Site site, Course *end, const Term *term)
{
    Kernel *kernel = site.kernel;
    for (size_t i = 0; !term_is_binder(term) && i < term->count; i++) {
        end = claim_results(site_within(site, term, i), end, term->operands[i]);
    }
    if (!can_overflow(kernel, term)) {
        return end;
    }
    const Term *fits = term_binary(kernel, TERM_MEMBER, term, basic(kernel, "INT"));
    const Term *formula = site.guard ? term_binary(kernel, TERM_IMPLIES, site.guard, fits) : fits;
    Claim claim = {CLAIM_OVERFLOW, fits, site.place, .subject = term};
    return course_claim(kernel, end, claim, course_value(kernel, end, formula));
}

/* Annotations are not executed, and nor are the bodies of imported machines. */
static Course *inspect(void *context, Course *end, const Term *written, const Action *action)
{
    const Statement *statement = context;
    bool is_annotation = action->kind == ACTION_REQUIRE ||
                         (action->kind == ACTION_LOOP && written != action->condition);
    if (is_annotation || strcmp(action->place.file, statement->machine->state.place.file) != 0) {
        return end;
    }
    return claim_results((Site){statement->kernel, action->place, NULL}, end, written);
}

void b_overflow_obligation(Obligations obligations, const Operation *operation)
{
    g_auto(Statement) statement = statement_for(obligations, operation, GOAL_OVERFLOW);
    statement_assume_assertions(&statement);
    statement_assume_abstract(&statement);
    statement_assume(&statement, operation->precondition);
    statement.runner.inspector = inspect;
    statement.runner.context = &statement;
    statement.course = statement_run(&statement);
    statement_conclude_if_any(&statement);
}
