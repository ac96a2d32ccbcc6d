/* An evaluator's inputs, routines and heap. */
#include "evaluator/code_private.h"
#include "evaluator/equations_private.h"
#include "evaluator/memo.h"

#include <sys/mman.h>

/* Tidying waits until there is this much to free, and at least as much as it would copy. */
enum { TIDY_BYTES = 256 << 10 };

/* Only addresses: most evaluators touch a few pages. A sanitizer's malloc would mark them all. */
static char *heap_reserve(void)
{
    void *heap = mmap(NULL, HEAP_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (heap == MAP_FAILED) {
        abort(); /* as g_malloc would */
    }
    return heap;
}

static void heap_release(char *heap)
{
    if (heap) {
        munmap(heap, HEAP_BYTES);
    }
}

Evaluator *evaluator_new(Kernel *kernel, Terms equations)
{
    Evaluator *evaluator = g_new(Evaluator, 1);
    *evaluator = (Evaluator){
        .kernel = kernel,
        .core.fuel = INT64_MAX,
        .stack = (uintptr_t)__builtin_frame_address(0),
        .heap = heap_reserve(),
        .inputs = g_array_new(false, false, sizeof(Value)),
        .input_terms = g_ptr_array_new(),
        .numbers = g_hash_table_new(NULL, NULL),
        .sizes = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .routines = g_hash_table_new(NULL, NULL),
        .memos = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .sites = g_hash_table_new(NULL, NULL),
        .specifications = terms_copy(kernel, equations),
        .equations = g_array_new(false, false, sizeof(Equation)),
        .owned = g_ptr_array_new_with_free_func(g_free),
    };
    mpq_init(evaluator->scratch);
    equations_read(evaluator, equations);
    return evaluator;
}

void evaluator_free(Evaluator *evaluator)
{
    heap_release(evaluator->heap);
    heap_release(evaluator->spare_heap);
    g_array_unref(evaluator->inputs);
    g_ptr_array_unref(evaluator->input_terms);
    g_clear_pointer(&evaluator->watch, mentions_free);
    g_hash_table_unref(evaluator->numbers);
    g_hash_table_unref(evaluator->sizes);
    g_hash_table_unref(evaluator->routines);
    g_hash_table_unref(evaluator->sites);
    g_hash_table_unref(evaluator->memos);
    g_clear_pointer(&evaluator->remembered, pool_free);
    g_array_unref(evaluator->equations);
    g_ptr_array_unref(evaluator->owned);
    mpq_clear(evaluator->scratch);
    g_free(evaluator);
}

/* Inputs. */

size_t evaluator_add_input(Evaluator *evaluator, const Term *input)
{
    Value unknown = UNKNOWN;
    g_array_append_val(evaluator->inputs, unknown);
    evaluator->core.inputs = (void *)evaluator->inputs->data;
    g_ptr_array_add(evaluator->input_terms, (void *)input);
    if (input && !g_hash_table_contains(evaluator->numbers, input)) {
        g_hash_table_insert(evaluator->numbers, (void *)input,
                            GUINT_TO_POINTER(evaluator->inputs->len));
    }
    return evaluator->inputs->len - 1;
}

void evaluator_reserve(Evaluator *evaluator, size_t count)
{
    while (evaluator->inputs->len < count) {
        evaluator_add_input(evaluator, NULL);
    }
}

bool evaluator_find_input(const Evaluator *evaluator, const Term *term, size_t *input)
{
    size_t number = GPOINTER_TO_UINT(g_hash_table_lookup(evaluator->numbers, term));
    *input = number > 0 ? number - 1 : 0;
    return number > 0;
}

size_t evaluator_ensure_input(Evaluator *evaluator, const Term *input)
{
    size_t found = 0;
    return evaluator_find_input(evaluator, input, &found) ? found
                                                          : evaluator_add_input(evaluator, input);
}

Mentions *evaluator_watch(Evaluator *evaluator)
{
    if (!evaluator->watch) {
        evaluator->watch = mentions_new(evaluator, terms_view(evaluator->input_terms));
    }
    return evaluator->watch;
}

/* Routines. */

void evaluator_allow_guesses(Evaluator *evaluator)
{
    evaluator->guesses = true;
}

Routine *routine_new(Evaluator *evaluator, RoutineKind kind, Terms parameters, const Term *body)
{
    Routine routine = {.kind = kind, .parameters = parameters, .body = body};
    Routine *kept = g_memdup2(&routine, sizeof routine);
    g_ptr_array_add(evaluator->owned, kept);
    return kept;
}

Routine *routine_for_source(Evaluator *evaluator, const Source *source)
{
    Routine *routine = routine_new(evaluator, ROUTINE_SOURCE, (Terms){0}, NULL);
    routine->source = source;
    routine->is_resident = evaluator->remembered != NULL;
    return routine;
}

Routine *evaluator_compile(Evaluator *evaluator, const Term *term)
{
    Routine *routine = routine_new(evaluator, ROUTINE_VALUE, (Terms){0}, term);
    routine->is_resident = evaluator->remembered != NULL;
    return routine;
}

Routine *evaluator_compile_in_order(Evaluator *evaluator, const Term *term)
{
    Routine *routine = evaluator_compile(evaluator, term);
    routine->kind = term ? ROUTINE_IN_ORDER : ROUTINE_VALUE;
    return routine;
}

Routine *evaluator_compile_row(Evaluator *evaluator, Terms terms, bool is_in_order)
{
    Routine *routine = evaluator_compile(evaluator, NULL);
    routine->kind = is_in_order ? ROUTINE_ROW_IN_ORDER : ROUTINE_ROW;
    routine->sought = terms_copy(evaluator->kernel, terms);
    return routine;
}

Routine *evaluator_compile_example(Evaluator *evaluator, Terms variables, const Term *formula)
{
    Routine *routine = routine_new(evaluator, ROUTINE_EXAMPLE, (Terms){0}, formula);
    routine->sought = variables;
    return routine;
}

Routine *evaluator_compile_distance(Evaluator *evaluator, const Term *formula)
{
    return routine_new(evaluator, ROUTINE_DISTANCE, (Terms){0}, formula);
}

const Blame *evaluator_blame(const Evaluator *evaluator)
{
    return &evaluator->blame;
}

/* The heap. */

void evaluator_tidy(Evaluator *evaluator)
{
    if (evaluator->core.top < MIN(2 * evaluator->tidied + TIDY_BYTES, HEAP_BYTES / 2)) {
        return;
    }
    char *old = evaluator->heap;
    evaluator->heap = evaluator->spare_heap ? evaluator->spare_heap : heap_reserve();
    evaluator->spare_heap = old;
    evaluator->core.top = 0;
    for (size_t input = 0; input < evaluator->inputs->len; input++) {
        evaluator_set_input(evaluator, input,
                            value_copy(evaluator, evaluator_input(evaluator, input)));
    }
    evaluator->tidied = evaluator->core.top;
}
