#include "analyses/testgen/drafts/draft.h"

static Draft *draft_new(Trace origin, const Belief *root, size_t body)
{
    Draft *draft = g_new(Draft, 1);
    *draft = (Draft){origin, root,     g_array_new(FALSE, FALSE, sizeof(Move)),
                     body,   body + 1, g_array_new(FALSE, FALSE, sizeof(Claim))};
    draft->origin.count = 1;
    return draft;
}

Draft *draft_from_trace(Simulator *simulator, Trace trace, const Belief *root)
{
    g_autoptr(Draft) draft = draft_new(trace, root, trace.count - 1);
    for (size_t i = 0; i < trace.count; i++) {
        Move move;
        if (!move_from_step(simulator, trace.steps[i], &move)) {
            return NULL;
        }
        g_array_append_val(draft->moves, move);
    }
    draft->root = belief_with(simulator, root, draft_move(draft, 0).state);
    return g_steal_pointer(&draft);
}

Draft *draft_prefix(const Draft *draft, size_t count)
{
    Draft *prefix = draft_new(draft->origin, draft->root, draft->body);
    prefix->observed = MIN(draft->observed, count);
    g_array_append_vals(prefix->moves, draft->moves->data, (guint)count);
    for (size_t i = 0; i < draft->claims->len; i++) {
        if (draft_claim(draft, i).step < count) {
            draft_add_claim(prefix, draft_claim(draft, i));
        }
    }
    return prefix;
}

void draft_discard(Draft *draft)
{
    g_array_unref(draft->moves);
    g_array_unref(draft->claims);
    g_free(draft);
}

void draft_add_claim(Draft *draft, Claim claim)
{
    for (size_t i = 0; i < draft->claims->len; i++) {
        Claim known = draft_claim(draft, i);
        if (known.target == claim.target && known.step == claim.step && known.wish == claim.wish) {
            return;
        }
    }
    g_array_append_val(draft->claims, claim);
}

void draft_claim_body(Draft *draft, Claim claim)
{
    claim.step = draft->body;
    draft_add_claim(draft, claim);
}

bool draft_standpoint(Simulator *simulator, const Draft *draft, size_t count, Standpoint *end)
{
    bool is_safe = true;
    *end = (Standpoint){draft_move(draft, 0).state, draft->root};
    for (size_t i = 1; i < count; i++) {
        Move move = draft_move(draft, i);
        Response response;
        bool is_accepted = simulator_respond(simulator, *end, move.call, &response);
        const Belief *others = is_accepted ? response.after.belief : NULL;
        *end = (Standpoint){move.state, belief_with(simulator, others, move.state)};
        is_safe &= is_accepted;
    }
    return is_safe;
}

bool draft_is_safe(Simulator *simulator, const Draft *draft)
{
    Standpoint end;
    return draft_standpoint(simulator, draft, draft->body + 1, &end);
}

bool draft_equal(const Draft *left, const Draft *right)
{
    bool is_equal = left->moves->len == right->moves->len;
    for (size_t i = left->moves->len; is_equal && i-- > 0;) {
        is_equal = move_equal(draft_move(left, i), draft_move(right, i));
    }
    return is_equal;
}

bool draft_extends(const Draft *whole, const Draft *part)
{
    bool extends = whole->root == part->root && whole->moves->len >= part->moves->len;
    for (size_t i = part->moves->len; extends && i-- > 1;) {
        extends = call_equal(draft_move(whole, i).call, draft_move(part, i).call);
    }
    return extends;
}

bool draft_to_trace(Simulator *simulator, const Draft *draft, Trace *trace)
{
    size_t count = draft->moves->len;
    TraceStep *steps = kernel_allocate(simulator_kernel(simulator), count, sizeof *steps);
    *trace = (Trace){draft->origin.machine, draft->origin.fixings, steps, count};
    steps[0] = draft->origin.steps[0];
    for (size_t i = 1; i < count; i++) {
        if (!move_to_step(simulator, draft_move(draft, i), &steps[i])) {
            return false;
        }
    }
    return true;
}
