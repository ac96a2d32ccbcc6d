#include "cli/explore/graph.h"

#include "cli/output/json.h"
#include "cli/trace/trace.h"

/* In a label, Graphviz reads backslash escapes and HTML's entities. */
static void print_quoted(FILE *stream, const char *text)
{
    fputc('"', stream);
    for (; *text; text++) {
        if (*text == '\n') {
            fputs("\\n", stream);
        } else if (*text == '&') {
            fputs("&amp;", stream);
        } else {
            fprintf(stream, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
        }
    }
    fputc('"', stream);
}

static const char *mark_of(GraphState state)
{
    if (state.is_broken) {
        return "broken";
    }
    if (state.is_target) {
        return "target";
    }
    return state.is_deadlocked ? "deadlocked" : NULL;
}

static const char *colour_of(const char *mark)
{
    if (g_str_equal(mark, "broken")) {
        return "red";
    }
    return g_str_equal(mark, "target") ? "green" : "orange";
}

/* The constants are shown only where they tell states apart. */
static char *label_of(Kernel *kernel, const Machine *machine, const Exploration *exploration,
                      GraphState state)
{
    Values constants = {exploration->fixings.constants,
                        exploration->valuations > 1 ? state.constants : (Terms){0}};
    g_autofree char *fixed = trace_values_text(kernel, constants, "\n");
    g_autofree char *varying =
        trace_values_text(kernel, (Values){machine->state.variables, state.state}, "\n");
    return g_strconcat(fixed, *fixed && *varying ? "\n" : "", varying, NULL);
}

json_t *graph_to_json(Kernel *kernel, const Machine *machine, const Exploration *exploration)
{
    StateGraph graph = exploration->graph;
    json_t *states = json_array();
    for (size_t i = 0; i < graph.states.count; i++) {
        GraphState state = graph.states.items[i];
        json_t *item = json_pack("{ss* sb}", "mark", mark_of(state), "open", state.is_open);
        json_take_text(item, "label", label_of(kernel, machine, exploration, state));
        json_array_append_new(states, item);
    }
    json_t *edges = json_array();
    for (size_t i = 0; i < graph.edges.count; i++) {
        GraphEdge edge = graph.edges.items[i];
        json_t *from = edge.from == graph.states.count ? json_null() : json_integer(edge.from);
        json_t *item = json_pack("{so si}", "from", from, "to", (int)edge.to);
        json_take_text(item, "label", trace_call_text(kernel, edge.step));
        json_array_append_new(edges, item);
    }
    return json_pack("{so so}", "states", states, "edges", edges);
}

void graph_draw(FILE *stream, const json_t *graph)
{
    fputs("digraph states {\n  node [shape=box];\n  start [shape=point];\n", stream);
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(graph, "states"), index, item) {
        fprintf(stream, "  s%zu [label=", index);
        print_quoted(stream, json_text(item, "label"));
        if (json_text(item, "mark")) {
            fprintf(stream, ", color=%s, penwidth=2", colour_of(json_text(item, "mark")));
        }
        fputs(json_flag(item, "open") ? ", style=dashed];\n" : "];\n", stream);
    }
    json_array_foreach (json_object_get(graph, "edges"), index, item) {
        const json_t *from = json_object_get(item, "from");
        if (json_is_null(from)) {
            fputs("  start", stream);
        } else {
            fprintf(stream, "  s%" JSON_INTEGER_FORMAT, json_integer_value(from));
        }
        fprintf(stream, " -> s%" JSON_INTEGER_FORMAT " [label=",
                json_integer_value(json_object_get(item, "to")));
        print_quoted(stream, json_text(item, "label"));
        fputs("];\n", stream);
    }
    fputs("}\n", stream);
}
