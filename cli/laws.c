/* zetac laws: lists the laws of the library that fit some patterns. */
#include "cli/command.h"
#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/project/project.h"
#include "tactics/catalogue.h"

static const char *const use_names[] = {
    [LAW_CITED] = "cited",       [LAW_REWRITE] = "rewrite",   [LAW_POINTWISE] = "pointwise",
    [LAW_ASSUMED] = "assumed",   [LAW_FACT] = "fact",         [LAW_HINT] = "hint",
    [LAW_STRATEGY] = "strategy", [LAW_BACKWARD] = "backward",
};

static bool select_laws(Project *project, Library *library, Names queries, Names *laws)
{
    *laws = library_names(library);
    for (size_t i = 0; i < queries.count; i++) {
        Fragment query = project_fragment(project, "pattern", queries.items[i], (Terms){0});
        bool read = catalogue_select(library, project->kernel, project->specification, query, laws,
                                     project->diagnostics);
        if (!project_report(project) || !read) {
            return complain("a pattern is a part of a law's name, an operator, or Z in which "
                            "?x stands for any term");
        }
        if (laws->count == 0) {
            return complain("no law fits '%s'%s", queries.items[i],
                            i > 0 ? " as well as the patterns before it" : "");
        }
    }
    return true;
}

static Status list_laws(const Project *project, Library *library, Names laws,
                        const Options *options)
{
    json_auto_t *entries = json_array();
    for (size_t i = 0; i < laws.count; i++) {
        const char *name = laws.items[i];
        LawUse use = library_use(library, name);
        g_autofree char *statement = catalogue_statement(
            library, project->kernel, name, options->latex ? MARKUP_LATEX : MARKUP_UNICODE);
        if (!statement) {
            complain("%s is damaged at the law %s", project->laws, name);
            return STATUS_BAD_INPUT;
        }
        if (options->json) {
            json_array_append_new(entries, json_pack("{ss ss ss}", "name", name, "use",
                                                     use_names[use], "statement", statement));
        } else if (use == LAW_CITED) {
            printf("%s\n    %s\n", name, statement);
        } else {
            printf("%s (%s)\n    %s\n", name, use_names[use], statement);
        }
    }
    if (options->json) {
        json_print("laws", json_incref(entries));
    }
    return STATUS_HOLDS;
}

Status command_laws(const Options *options)
{
    Project project;
    Library *library = NULL;
    Names laws;
    Status status = STATUS_BAD_INPUT;
    if (project_open(&project, (Names){0}, options)) {
        library = project_open_library(&project);
        if (library && select_laws(&project, library, options->paths, &laws)) {
            status = list_laws(&project, library, laws, options);
        }
    }
    library_free(library);
    project_close(&project);
    return status;
}
