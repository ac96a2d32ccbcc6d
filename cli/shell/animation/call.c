/* Reads terms and calls of operations from a request. */
#include "cli/output/terminal.h"
#include "cli/shell/animation/animation.h"
#include "machine/variables.h"
#include "notation/print.h"

#include <string.h>

static Place place_of(const Session *session, const char *at)
{
    Request request = session->request;
    unsigned offset = (unsigned)g_utf8_strlen(request.argument, at - request.argument);
    return (Place){SESSION_INPUT, request.line, request.column + offset};
}

const Term *animation_read(const Session *session, const char *start, size_t length,
                           const Type *expected)
{
    const Project *project = &session->animation->project;
    Kernel *kernel = project->kernel;
    Position position = animation_position(session->animation);
    Terms scope = position.trace.count > 0 ? position.trace.machine->state.variables : (Terms){0};
    scope = position.path ? variables_union(kernel, scope, position.path->unknowns) : scope;
    const char **names = kernel_allocate(kernel, scope.count, sizeof *names);
    for (size_t i = 0; i < scope.count; i++) {
        bool is_unknown = position.path && terms_have(position.path->unknowns, scope.items[i]);
        g_autofree char *shown =
            is_unknown ? print_term(kernel, scope.items[i], MARKUP_UNICODE) : NULL;
        names[i] = shown ? kernel_name(kernel, shown) : scope.items[i]->name;
    }
    g_autofree char *text = g_strndup(start, length);
    Place place = {session_source(session, session->request.text)->name, 1,
                   place_of(session, start).column};
    Fragment fragment = {text, place, {names, scope.count}, scope, false};
    return fragment_read(project->specification, kernel, fragment, expected, project->diagnostics);
}

static const Operation *find_operation(const Session *session, size_t length)
{
    const Animation *animation = session->animation;
    g_autofree char *name = g_strstrip(g_strndup(session->request.argument, length));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < animation->machine->operation_count; i++) {
        const Operation *operation = animation->machine->operations[i];
        if (strcmp(operation->name, name) == 0) {
            return operation;
        }
        g_ptr_array_add(names, (void *)operation->name);
    }
    Session about = *session;
    about.request.argument = name;
    session_complain_of_name(&about, "operation", names);
    return NULL;
}

/* The comma or closing bracket that ends the input at `start`, or else the end of the text. */
static const char *end_of_input(const char *start)
{
    size_t depth = 0;
    bool is_quoted = false;
    const char *at = start;
    for (; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        GUnicodeType type = g_unichar_type(character);
        is_quoted ^= character == '"';
        if (is_quoted) {
            continue;
        }
        if (depth == 0 && (character == ',' || character == ')')) {
            break;
        }
        depth += type == G_UNICODE_OPEN_PUNCTUATION || g_str_has_prefix(at, "\\langle");
        depth -=
            depth > 0 && (type == G_UNICODE_CLOSE_PUNCTUATION || g_str_has_prefix(at, "\\rangle"));
    }
    return at;
}

/* If the text starts with `NAME =` for one of `inputs`, passes that and gives its place. */
static size_t take_name(const char **text, Terms inputs, size_t otherwise)
{
    for (size_t i = 0; i < inputs.count; i++) {
        const char *name = inputs.items[i]->name;
        if (g_str_has_prefix(*text, name) && *skip_blanks(*text + strlen(name)) == '=') {
            *text = skip_blanks(skip_blanks(*text + strlen(name)) + 1);
            return i;
        }
    }
    return otherwise;
}

static bool complain_of_inputs(Place place, const Operation *operation)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < operation->inputs.count; i++) {
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : ": ",
                               operation->inputs.items[i]->name);
    }
    complain_at(place, "%s has %zu input%s%s", operation->name, operation->inputs.count,
                plural(operation->inputs.count), names->str);
    return false;
}

static bool read_input(const Session *session, const char *start, const char *end,
                       const Term *variable, const Term **input)
{
    if (*input) {
        complain_at(place_of(session, start), "%s is given twice", variable->name);
        return false;
    }
    if (*start == '_' && skip_blanks(start + 1) == end) {
        return true;
    }
    const Term *term = animation_read(session, start, (size_t)(end - start), variable->type);
    Trace trace = animation_position(session->animation).trace;
    Values state = trace.count > 0 ? trace_end(trace) : (Values){0};
    *input = term ? machine_rename(session->animation->project.kernel, term, state.variables,
                                   state.values)
                  : NULL;
    return *input != NULL;
}

/* `at` is the opening parenthesis. */
static bool read_inputs(const Session *session, const char *at, const Operation *operation,
                        const Term **inputs)
{
    bool is_empty = *skip_blanks(at + 1) == ')';
    at = is_empty ? skip_blanks(at + 1) : at;
    for (size_t place = 0; *at && *at != ')'; place++) {
        const char *start = skip_blanks(at + 1);
        place = take_name(&start, operation->inputs, place);
        if (place >= operation->inputs.count) {
            return complain_of_inputs(place_of(session, start), operation);
        }
        at = end_of_input(start);
        if (!read_input(session, start, at, operation->inputs.items[place], &inputs[place])) {
            return false;
        }
    }
    if (!*at || at[1]) {
        complain_at(place_of(session, *at ? at + 1 : at), "expected the call to end with ')'");
        return false;
    }
    return true;
}

bool animation_read_call(const Session *session, const Operation **operation,
                         const Term *const **inputs)
{
    const char *text = session->request.argument;
    size_t length = strcspn(text, "(");
    *operation = find_operation(session, length);
    if (!*operation) {
        return false;
    }
    const Term **terms = kernel_allocate(session->animation->project.kernel,
                                         (*operation)->inputs.count, sizeof *terms);
    *inputs = terms;
    return !text[length] || read_inputs(session, text + length, *operation, terms);
}
