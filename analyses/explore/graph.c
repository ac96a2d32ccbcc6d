/* The graph of the first states. The search keeps no edges, so these states are expanded again. */
#include "analyses/explore/private.h"

typedef struct {
    const Explorer *explorer;
    uint32_t count; /* of the graph's states */
    uint32_t from;
    GArray *edges;
    bool has_moved;
    bool is_open;
} Drawing;

static bool add_edge(void *context, const Transition *transition)
{
    Drawing *drawing = context;
    uint32_t to = store_find(drawing->explorer->store, transition->after);
    bool is_full = drawing->edges->len == MAX_GRAPH_EDGES;
    drawing->has_moved = true;
    if (to >= drawing->count || is_full) {
        drawing->is_open = true;
        return !is_full;
    }
    const Explorer *explorer = drawing->explorer;
    const Operation *operation = explorer->expedition->machine->operations[transition->operation];
    GraphEdge edge = {drawing->from, to, {.operation = operation}};
    edge.step.inputs = values_write(explorer->kernel, operation->inputs, transition->inputs);
    edge.step.outputs = values_write(explorer->kernel, operation->outputs, transition->outputs);
    g_array_append_val(drawing->edges, edge);
    return true;
}

static bool note_incident(void *context, const Incident *incident)
{
    Drawing *drawing = context;
    drawing->is_open |= incident_hides_steps(incident->kind);
    return true;
}

static GraphState draw_state(Drawing *drawing, uint32_t number)
{
    const Explorer *explorer = drawing->explorer;
    State state = store_open(explorer->store, number);
    Fixings fixings = {0};
    explorer_fixings(explorer, state.valuation, &fixings);
    GraphState drawn = {
        .constants = fixings.values,
        .state = values_write(explorer->kernel, explorer->expedition->machine->state.variables,
                              state.values),
    };
    for (guint i = 0; i < explorer->watches->len; i++) {
        const Watch *watch = &g_array_index(explorer->watches, Watch, i);
        if (watch->kind != WATCH_ASSERTION) {
            Truth truth = stepper_watched(explorer->stepper, state, i);
            drawn.is_target |= watch->kind == WATCH_TARGET && truth == TRUTH_TRUE;
            drawn.is_broken |= watch->kind == WATCH_INVARIANT &&
                               (truth == TRUTH_FALSE || truth == TRUTH_UNSPECIFIED);
        }
    }
    drawing->from = number;
    drawing->has_moved = drawing->is_open = false;
    stepper_successors(explorer->stepper, state, (Listener){add_edge, note_incident, drawing});
    drawn.is_open = drawing->is_open;
    drawn.is_deadlocked = !drawing->has_moved && !drawing->is_open;
    return drawn;
}

StateGraph explorer_graph(const Explorer *explorer)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(GraphEdge));
    uint32_t count = MIN(store_count(explorer->store), MAX_GRAPH_STATES);
    Drawing drawing = {explorer, count, .from = count, .edges = edges};
    Listener listener = {add_edge, note_incident, &drawing};
    for (size_t i = 0; !drawing.is_open && i < explorer->result.valuations; i++) {
        stepper_step(explorer->stepper, (State){i, NULL}, 0, NULL, listener);
    }
    GraphState *states = kernel_allocate(explorer->kernel, count, sizeof *states);
    for (uint32_t i = 0; i < count; i++) {
        states[i] = draw_state(&drawing, i);
    }
    return (StateGraph){
        .states = {states, count},
        .edges = {kernel_copy(explorer->kernel, edges->data, edges->len, sizeof(GraphEdge)),
                  edges->len},
        .is_partial = count < store_count(explorer->store) || edges->len == MAX_GRAPH_EDGES,
    };
}
