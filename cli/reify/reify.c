#include "cli/reify/reify.h"

#include "cli/output/terminal.h"
#include "cli/reify/data.h"
#include "cli/reify/template.h"
#include "cli/reify/vocabulary.h"
#include "cli/store/files.h"

#include <string.h>

/* templates/ has NAME.template and NAME.map for each. */
typedef struct {
    const char *name;
    Language language;
    const char *extension;
} Framework;

static const Framework FRAMEWORKS[] = {
    {"cunit", LANGUAGE_C, ".c"},
    {"junit", LANGUAGE_JAVA, ".java"},
    {"pytest", LANGUAGE_PYTHON, ".py"},
};

struct Reifier {
    Project *project;
    const Framework *framework;
    Template *template;
    Mapping *mapping;
    Mapping *defaults;
    char *name;
    char *path;
};

bool reification_is_wanted(const Options *options)
{
    return options->emit || options->template || options->mapping;
}

static const Framework *choose_framework(const Options *options)
{
    if (!options->emit) {
        complain("--%s needs --emit cunit, junit or pytest",
                 options->template ? "template" : "mapping");
        return NULL;
    }
    const Framework *framework = FRAMEWORKS;
    while (strcmp(options->emit, framework->name) != 0) {
        framework++;
    }
    return framework;
}

/* NULL after an error. */
static const Source *read_text(Diagnostics *diagnostics, const char *path)
{
    const Source *source = diagnostics_read_file(diagnostics, path);
    const char *end = NULL;
    if (!source || g_utf8_validate_len(source->text, source->length, &end)) {
        return source;
    }
    unsigned line = 1;
    for (const char *at = source->text; at < end; at++) {
        line += *at == '\n';
    }
    diagnostics_error(diagnostics, (Place){.file = source->name},
                      "line %u is not UTF-8; save the file in that encoding", line);
    return NULL;
}

static const Source *read_shipped(const Reifier *reifier, const char *extension)
{
    g_autofree char *path =
        g_strconcat(reifier->project->templates, "/", reifier->framework->name, extension, NULL);
    return read_text(reifier->project->diagnostics, path);
}

static Dictionary dictionary_of(const Reifier *reifier, Kernel *kernel)
{
    return (Dictionary){kernel, reifier->framework->language, reifier->mapping, reifier->defaults,
                        reifier->project->diagnostics};
}

/* The name that the framework's tools look for: PinTest in Java, and test_pin in the others. */
static char *suite_name(const Reifier *reifier, const Machine *machine)
{
    const Pattern *chosen = mapping_find(reifier->mapping, "suite", "name");
    g_autofree char *word = code_word(machine->state.name);
    if (reifier->framework->language == LANGUAGE_JAVA) {
        word[0] = g_ascii_toupper(word[0]);
        return g_strconcat(chosen ? chosen->text : word, "Test", NULL);
    }
    g_autofree char *lower = g_ascii_strdown(word, -1);
    return g_strconcat("test_", chosen ? chosen->text : lower, NULL);
}

Reifier *reifier_open(Project *project, const Options *options, const Machine *machine)
{
    const Framework *framework = choose_framework(options);
    if (!framework || (!options->out && !complain("--emit needs --out, the folder to write in"))) {
        return NULL;
    }
    Diagnostics *diagnostics = project->diagnostics;
    g_autoptr(Reifier) reifier = g_new(Reifier, 1);
    *reifier = (Reifier){.project = project, .framework = framework};
    reifier->defaults =
        mapping_read(read_shipped(reifier, ".map"), framework->language, diagnostics);
    reifier->mapping =
        mapping_read(options->mapping ? read_text(diagnostics, options->mapping) : NULL,
                     framework->language, diagnostics);
    Dictionary dictionary = dictionary_of(reifier, project->kernel);
    vocabulary_check(&dictionary, machine);

    const Source *source = options->template ? read_text(diagnostics, options->template)
                                             : read_shipped(reifier, ".template");
    if (source && source->length == 0) {
        diagnostics_error(diagnostics, (Place){.file = source->name}, "the template is empty");
    }
    json_auto_t *shape = data_shape();
    reifier->template = source ? template_read(source, shape, diagnostics) : NULL;

    reifier->name = suite_name(reifier, machine);
    const Pattern *chosen = mapping_find(reifier->mapping, "suite", "file");
    g_autofree char *file = g_strconcat(reifier->name, framework->extension, NULL);
    reifier->path = g_build_filename(options->out, chosen ? chosen->text : file, NULL);
    return project_report(project) ? g_steal_pointer(&reifier) : NULL;
}

void reifier_free(Reifier *reifier)
{
    if (reifier) {
        template_free(reifier->template);
        mapping_free(reifier->mapping);
        mapping_free(reifier->defaults);
        g_free(reifier->name);
        g_free(reifier->path);
        g_free(reifier);
    }
}

bool reifier_write(Reifier *reifier, Kernel *kernel, const Suite *suite)
{
    Dictionary dictionary = dictionary_of(reifier, kernel);
    json_auto_t *data = data_of_suite(&dictionary, suite, reifier->name);
    g_autofree char *code =
        template_fill(reifier->template, data, dictionary.language, dictionary.diagnostics);
    return project_report(reifier->project) && file_replace(reifier->path, code, strlen(code));
}

const char *reifier_path(const Reifier *reifier)
{
    return reifier->path;
}
