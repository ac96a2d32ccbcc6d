#include "analyses/oracle/view.h"

#include "machine/variables.h"

enum { MARK_HIDDEN = '-', MARK_SEEN = '+' };

struct Views {
    Slate *slate;
    const Questions *questions;
    GHashTable *by_pattern;
    char *pattern; /* a mark for each column */
};

Views *views_new(Slate *slate, const Questions *questions)
{
    Views *views = g_new(Views, 1);
    *views = (Views){slate, questions, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_malloc0(slate->columns.count + 1)};
    return views;
}

void views_free(Views *views)
{
    g_hash_table_unref(views->by_pattern);
    g_free(views->pattern);
    g_free(views);
}

static Terms seen_variables(const Views *views)
{
    Terms columns = views->slate->columns;
    const Term **seen = kernel_allocate(views->slate->kernel, columns.count, sizeof *seen);
    size_t count = 0;
    for (size_t i = 0; i < columns.count; i++) {
        if (views->pattern[i] == MARK_SEEN) {
            seen[count++] = columns.items[i];
        }
    }
    return (Terms){seen, count};
}

static Test test_new(Slate *slate, Terms hidden, const Term *body)
{
    Question question = {hidden, body};
    return (Test){
        question,
        evaluator_compile(slate->evaluator, question_formula(slate->kernel, question)),
        hidden.count > 0 ? evaluator_compile_example(slate->evaluator, hidden, body) : NULL,
    };
}

/* The result itself is the predicted value, and a new variable takes its place in the effect. */
static Test alternative_new(Slate *slate, Question effect, size_t index)
{
    Kernel *kernel = slate->kernel;
    const Term *result = effect.hidden.items[index];
    const Term *other = term_fresh(kernel, "other", result->type);
    const Term **hidden =
        kernel_copy(kernel, effect.hidden.items, effect.hidden.count, sizeof *hidden);
    hidden[index] = other;
    const Term *differs = term_unary(kernel, TERM_NOT, term_equation(kernel, other, result));
    const Term *allowed = machine_rename(kernel, effect.body, TERMS(result), TERMS(other));
    return test_new(slate, (Terms){hidden, effect.hidden.count},
                    term_binary(kernel, TERM_AND, allowed, differs));
}

static View *view_new(const Views *views)
{
    Slate *slate = views->slate;
    Kernel *kernel = slate->kernel;
    const Questions *questions = views->questions;
    Terms seen = seen_variables(views);
    Terms before = terms_without(kernel, questions->before, seen);
    Terms after = terms_without(kernel, questions->after, seen);
    View view = {
        .invariant = test_new(slate, before, questions->invariant),
        .precondition =
            test_new(slate, variables_union(kernel, before, questions->precondition.hidden),
                     questions->precondition.body),
        .effect = test_new(slate, variables_union(kernel, after, before), questions->effect),
    };
    size_t count = questions->observables.results.count;
    if (count > 0 && after.count == questions->after.count) {
        view.alternatives = kernel_allocate(kernel, count, sizeof(Test));
        for (size_t i = 0; i < count; i++) {
            view.alternatives[i] = alternative_new(slate, view.effect.question, i);
        }
    }
    return kernel_copy(kernel, &view, 1, sizeof view);
}

const View *views_find(Views *views)
{
    const Slate *slate = views->slate;
    for (size_t i = 0; i < slate->columns.count; i++) {
        bool seen = slate->columns.items[i]->kind == TERM_VARIABLE && slate_knows(slate, i);
        views->pattern[i] = seen ? MARK_SEEN : MARK_HIDDEN;
    }
    View *view = g_hash_table_lookup(views->by_pattern, views->pattern);
    if (!view && g_hash_table_size(views->by_pattern) < MAX_VIEWS) {
        view = view_new(views);
        g_hash_table_insert(views->by_pattern, g_strdup(views->pattern), view);
    }
    return view;
}
