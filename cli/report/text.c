#include "cli/report/text.h"

#include "cli/batch/decide.h"
#include "cli/output/json.h"
#include "notation/conjecture.h"
#include "notation/rewrite.h"

#include <string.h>

enum { MAX_FORMULA_BYTES = 20000 };

json_t *text_abridged(char *text)
{
    g_autofree char *whole = text;
    if (strlen(whole) <= MAX_FORMULA_BYTES) {
        return json_of_text(whole);
    }
    *g_utf8_find_prev_char(whole, whole + MAX_FORMULA_BYTES) = '\0';
    g_autofree char *start = g_strconcat(whole, " …", NULL);
    return json_of_text(start);
}

json_t *text_statement(const Project *project, const Conjecture *goal)
{
    Kernel *kernel = kernel_child(project->kernel, BYTES_FOR_A_GOAL);
    char *text = NULL;
    if (goal->formula->size <= PRINT_MIN_SUBTERMS) {
        text = notation_of(kernel) == NOTATION_Z
                   ? conjecture_write(kernel, goal, MARKUP_UNICODE)
                   : print_conjuncts(kernel, goal->formula, MARKUP_UNICODE);
    }
    json_t *statement =
        text_abridged(text ? text : print_term(kernel, goal->formula, MARKUP_UNICODE));
    kernel_free(kernel);
    return statement;
}

typedef struct {
    json_t *all;
    json_t *by_file; /* an array for each, in order of line */
} Paragraphs;

static void add_paragraph(void *context, Place place, const char *text)
{
    const Paragraphs *paragraphs = context;
    json_t *paragraph = json_pack("{so si so s[]}", "file", json_of_text(place.file), "line",
                                  place.line, "text", json_of_text(text), "names");
    json_array_append_new(paragraphs->all, paragraph);
    const char *file = json_text(paragraph, "file");
    if (!json_object_get(paragraphs->by_file, file)) {
        json_object_set_new(paragraphs->by_file, file, json_array());
    }
    json_array_append(json_object_get(paragraphs->by_file, file), paragraph);
}

/* The last that starts on or before the line of `place`, or NULL. */
static json_t *paragraph_at(const Paragraphs *paragraphs, Place place)
{
    const json_t *own = place.file ? json_object_get(paragraphs->by_file, place.file) : NULL;
    size_t low = 0;
    size_t high = json_array_size(own);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (json_integer_value(json_object_get(json_array_get(own, middle), "line")) <=
            place.line) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? json_array_get(own, low - 1) : NULL;
}

static void add_name(const Paragraphs *paragraphs, const char *name, Place place)
{
    json_array_append_new(json_object_get(paragraph_at(paragraphs, place), "names"),
                          json_of_text(name));
}

static void add_components(Project *project, Paragraphs *paragraphs)
{
    for (guint i = 0; i < project->specification_files; i++) {
        const Source *source = project->files->pdata[i];
        if (json_object_get(paragraphs->by_file, source->name)) {
            continue;
        }
        if (notation_of_file(source->name) == NOTATION_B) {
            rewrite_clauses(source, project->diagnostics, add_paragraph, paragraphs);
        } else {
            add_paragraph(paragraphs, (Place){source->name, 1, 1}, source->text);
        }
    }

    /* A variable means what the invariant says of it. */
    const Machine *machine = specification_machine(project->specification);
    for (size_t i = 0; i < machine->state.variables.count && machine->invariant.count > 0; i++) {
        add_name(paragraphs, machine->state.variables.items[i]->name,
                 machine->invariant.items[machine->invariant.count - 1].place);
    }
}

json_t *text_paragraphs(Project *project, size_t file_count)
{
    const Specification *specification = project->specification;
    json_auto_t *by_file = json_object();
    Paragraphs paragraphs = {json_array(), by_file};
    if (specification_notation(specification) == NOTATION_Z) {
        rewrite_boxes(specification, project->sources, file_count, project->diagnostics,
                      add_paragraph, &paragraphs);
    } else {
        add_components(project, &paragraphs);
    }
    diagnostics_clear(project->diagnostics);
    for (size_t i = 0; i < specification_name_count(specification); i++) {
        GlobalName name = specification_name(specification, i);
        add_name(&paragraphs, name.name, name.place);
    }
    return paragraphs.all;
}
