/* A state graph in the language of Graphviz. */
#include "cli/explore/report.h"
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

static const char *colour_of(GraphState state)
{
    if (state.is_broken) {
        return "red";
    }
    if (state.is_target) {
        return "green";
    }
    return state.is_deadlocked ? "orange" : NULL;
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

void exploration_draw(FILE *stream, Kernel *kernel, const Machine *machine,
                      const Exploration *exploration)
{
    StateGraph graph = exploration->graph;
    fputs("digraph states {\n  node [shape=box];\n  start [shape=point];\n", stream);
    for (size_t i = 0; i < graph.states.count; i++) {
        GraphState state = graph.states.items[i];
        g_autofree char *label = label_of(kernel, machine, exploration, state);
        fprintf(stream, "  s%zu [label=", i);
        print_quoted(stream, label);
        if (colour_of(state)) {
            fprintf(stream, ", color=%s, penwidth=2", colour_of(state));
        }
        fprintf(stream, "%s];\n", state.is_open ? ", style=dashed" : "");
    }
    for (size_t i = 0; i < graph.edges.count; i++) {
        GraphEdge edge = graph.edges.items[i];
        g_autofree char *label = trace_call_text(kernel, edge.step);
        if (edge.from == graph.states.count) {
            fprintf(stream, "  start -> s%u [label=", edge.to);
        } else {
            fprintf(stream, "  s%u -> s%u [label=", edge.from, edge.to);
        }
        print_quoted(stream, label);
        fputs("];\n", stream);
    }
    fputs("}\n", stream);
}
