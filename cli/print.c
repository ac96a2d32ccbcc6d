/* zetac print: writes a specification in either markup, or schemas in normal form. */
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/project/project.h"
#include "notation/rewrite.h"

/* For g_free; or NULL, having said why. */
static char *expand_all(const Project *project, Names names, Markup markup)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < names.count; i++) {
        const Schema *schema = project_find_schema(project, "--expand", names.items[i]);
        if (!schema) {
            return NULL;
        }
        const char *hidden = NULL;
        g_autofree char *box = rewrite_expanded(project->kernel, schema, markup, &hidden);
        if (hidden) {
            complain("in the normal form of %s, the name %s would mean two things; rename one",
                     schema->name, hidden);
            return NULL;
        }
        if (!box) {
            complain("the normal form of %s is past the limits of %d subterms and %d levels",
                     schema->name, EXPANSION_MAX_SUBTERMS, TERM_MAX_DEPTH);
            return NULL;
        }
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", box);
    }
    return g_strdup(text->str);
}

/* For g_free; or NULL, having said why. */
static char *text_of(const Project *project, const Options *options, Markup markup)
{
    if (options->expand.count > 0 && notation_of(project->kernel) == NOTATION_B) {
        complain(
            "--expand is for Z's schemas; 'zetac partition --op NAME' shows each way through an "
            "operation of B");
        return NULL;
    }
    if (options->expand.count > 0) {
        return expand_all(project, options->expand, markup);
    }
    if (notation_of(project->kernel) == NOTATION_B) {
        return rewrite_components(project->sources, options->paths.count, markup);
    }
    return rewrite_sources(project->specification, project->sources, options->paths.count, markup);
}

Status command_print(const Options *options)
{
    Markup markup = options->latex ? MARKUP_LATEX : MARKUP_UNICODE;
    Project project;
    g_autofree char *text = NULL;
    if (project_open(&project, options->paths, options)) {
        text = text_of(&project, options, markup);
    }
    if (text && options->json) {
        json_print("text", json_of_text(text));
    } else if (text) {
        fputs(text, stdout);
    }
    project_close(&project);
    return text ? STATUS_HOLDS : STATUS_BAD_INPUT;
}
