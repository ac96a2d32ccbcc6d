/* From drafts to tests. Nothing that the searches have said is taken on trust here. */
#include "analyses/testgen/drafts/retreat.h"
#include "analyses/testgen/workshop.h"
#include "analyses/tracking.h"
#include "machine/variables.h"

enum { BYTES_FOR_A_CHECK = 1 << 28, MOST_HALVINGS = 6 };

/* A run that has been replayed, and what a test may assert of it. */
typedef struct {
    Draft *draft;
    Trace trace;
    const Foresight *foresights;
    bool returns; /* the trace goes on after the draft, with a postamble */
} Checked;

/* Whether the kernel finds that the step meets the target, and the wish. */
static bool is_confirmed(const Workshop *workshop, Trace trace, Claim claim)
{
    Kernel *kernel = kernel_child(workshop->prover->kernel, BYTES_FOR_A_CHECK);
    TraceStep step = trace.steps[claim.step];
    trace.count = claim.step;
    Situation situation = trace_situation(kernel, trace, workshop->prover->budget);
    Terms after = machine_after(kernel, trace.machine->state.variables);
    situation_set_all(&situation, (Values){step.operation->inputs, step.inputs});
    situation_set_all(&situation, (Values){step.operation->outputs, step.outputs});
    situation_set_all(&situation, (Values){after, step.state});
    bool is_met =
        situation_affirms(&situation, result_at(workshop, claim.target)->target->formula) &&
        (!claim.wish || situation_affirms(&situation, claim.wish));
    situation_close(&situation);
    kernel_free(kernel);
    return is_met;
}

static const Foresight *foresee(const Workshop *workshop, Trace trace)
{
    if (!workshop->root) {
        TraceStep *steps =
            kernel_copy(workshop->prover->kernel, trace.steps, trace.count, sizeof *steps);
        steps[0].operation = NULL;
        trace.steps = steps;
    }
    return trace_foresee(workshop->prover, trace, true);
}

/* The tests of one machine are much alike. So after one overrun the rest go without their probes,
 * and each further one halves the time. */
static void allow_replay(const Workshop *workshop)
{
    unsigned halvings = CLAMP(workshop->overruns, 1, MOST_HALVINGS) - 1;
    *workshop->prover->budget = budget_for_seconds(workshop->campaign->seconds / (1U << halvings));
}

/* Cuts the trace before its first step that the kernel does not confirm, or that a right
 * implementation might refuse, and gives which of those it was. */
static Flaw cut_to_sound(const Workshop *workshop, Checked *checked)
{
    Trace *trace = &checked->trace;
    Flaw flaw = FLAW_NONE;
    for (;; flaw = FLAW_REPLAY) {
        allow_replay(workshop);
        TraceCheck check = trace_check(workshop->prover->kernel, *trace, workshop->prover->budget);
        if (check.confirmation == CONFIRMATION_GIVEN) {
            break;
        }
        trace->count = check.step < trace->count ? check.step : 0;
        if (trace->count == 0) {
            return FLAW_REPLAY;
        }
    }
    checked->foresights = foresee(workshop, *trace);
    for (size_t i = 1; i < trace->count; i++) {
        Admission admission = checked->foresights[i].admission;
        if (admission != ADMISSION_CERTAIN) {
            trace->count = i;
            flaw = admission == ADMISSION_PARTIAL ? FLAW_CHOICE : FLAW_REPLAY;
        }
    }
    return flaw;
}

static Flaw replay(Workshop *workshop, Checked *checked)
{
    Flaw flaw = cut_to_sound(workshop, checked);
    bool is_late = flaw == FLAW_REPLAY && budget_is_overdue(workshop->prover->budget);
    workshop->overruns += is_late;
    workshop_allow(workshop, 1);
    return is_late ? FLAW_TIME : flaw;
}

/* The operation that began the doubt about the state in which the first `count` moves end. */
static const Operation *chooser_of(const Workshop *workshop, const Draft *draft, size_t count)
{
    Standpoint at = {draft_move(draft, 0).state, draft->root};
    size_t place = 0;
    Response response;
    for (size_t i = 1; i < count && simulator_respond(workshop->simulator, at,
                                                      draft_move(draft, i).call, &response);
         i++) {
        place = belief_count(at.belief) == 1 ? i : place;
        const Vector *state = draft_move(draft, i).state;
        at = (Standpoint){state, belief_with(workshop->simulator, response.after.belief, state)};
    }
    return belief_count(at.belief) > 1
               ? call_operation(workshop->simulator, draft_move(draft, place).call)
               : NULL;
}

/* The result has no draft if the body does not stand. */
static Checked check_draft(Workshop *workshop, const Draft *draft)
{
    Checked checked = {0};
    Flaw flaw = FLAW_REPLAY;
    if (draft_to_trace(workshop->simulator, draft, &checked.trace)) {
        if (workshop->overruns > 0 && draft->observed < checked.trace.count) {
            checked.trace.count = draft->observed;
            workshop->suite->lacks_probes = true;
        }
        flaw = replay(workshop, &checked);
        if (checked.trace.count > draft->body) {
            checked.draft = draft_prefix(draft, checked.trace.count);
            workshop->suite->lacks_probes |= flaw == FLAW_TIME;
            flaw = FLAW_REPLAY;
        }
    }
    const Operation *chooser =
        flaw == FLAW_CHOICE ? chooser_of(workshop, draft, checked.trace.count) : NULL;
    for (guint i = draft->claims->len; i-- > 0;) {
        Claim claim = draft_claim(draft, i);
        if (!checked.draft || !is_confirmed(workshop, checked.trace, claim)) {
            result_at(workshop, claim.target)->flaw = flaw;
            result_at(workshop, claim.target)->chooser = chooser;
            if (checked.draft) {
                g_array_remove_index(checked.draft->claims, i);
            }
        }
    }
    if (checked.draft && checked.draft->claims->len == 0) {
        g_clear_pointer(&checked.draft, draft_discard);
    }
    return checked;
}

/* A test that makes all the calls of another, and first, sees all that the other does. */
static void drop_subsumed(GArray *tests)
{
    for (guint i = tests->len; i-- > 0;) {
        Draft *part = g_array_index(tests, Checked, i).draft;
        for (guint j = 0; j < tests->len; j++) {
            Draft *whole = g_array_index(tests, Checked, j).draft;
            bool loses_return = g_array_index(tests, Checked, i).returns &&
                                !g_array_index(tests, Checked, j).returns;
            if (j != i && !loses_return && draft_extends(whole, part)) {
                for (size_t k = 0; k < part->claims->len; k++) {
                    draft_add_claim(whole, draft_claim(part, k));
                }
                draft_discard(part);
                g_array_remove_index(tests, i);
                break;
            }
        }
    }
}

/* The postamble. */

/* Whether it does so whatever the implementation chooses. */
static bool ends_at_start(const Workshop *workshop, Trace trace)
{
    g_autoptr(Draft) draft = draft_from_trace(workshop->simulator, trace, workshop->root);
    Standpoint end;
    if (!draft || !draft_standpoint(workshop->simulator, draft, trace.count, &end)) {
        return false;
    }
    bool ends = true;
    for (size_t i = 0; i < belief_count(end.belief); i++) {
        const Vector *state = belief_state(workshop->simulator, end.belief, i);
        ends &= state == end.state || belief_has(draft->root, state);
    }
    return ends;
}

/* The scout's way back is one that the model allows, which may rest on the model's choices, or be
 * too long. */
static bool find_return(const Workshop *workshop, const Draft *draft, Trace *trace)
{
    g_autoptr(Draft) longer = draft_prefix(draft, trace->count);
    workshop_allow(workshop, 1);
    size_t depth = workshop->campaign->scouting.depth;
    return scout_return(workshop->scout, trace) &&
           ((trace->count - longer->moves->len <= depth && ends_at_start(workshop, *trace)) ||
            (draft_retreat(workshop->simulator, longer, depth) &&
             draft_to_trace(workshop->simulator, longer, trace)));
}

static bool try_postamble(Workshop *workshop, Checked *checked, size_t count)
{
    Checked longer = *checked;
    longer.trace.count = count;
    longer.returns = find_return(workshop, checked->draft, &longer.trace) &&
                     replay(workshop, &longer) == FLAW_NONE;
    *checked = longer.returns ? longer : *checked;
    return longer.returns;
}

/* Probes give way where they leave no way back. */
static void add_postamble(Workshop *workshop, Checked *checked)
{
    Draft *draft = checked->draft;
    if (!try_postamble(workshop, checked, draft->moves->len) &&
        draft->observed < draft->moves->len && try_postamble(workshop, checked, draft->observed)) {
        g_array_set_size(draft->moves, (guint)draft->observed);
    }
}

/* Tests. */

static StepRole role_of(const Draft *draft, size_t step)
{
    if (step <= draft->body) {
        return step < draft->body ? ROLE_PREAMBLE : ROLE_BODY;
    }
    return step < draft->moves->len ? ROLE_IDENTIFICATION : ROLE_POSTAMBLE;
}

static bool indices_have(Indices indices, size_t index)
{
    size_t place = 0;
    while (place < indices.count && indices.items[place] != index) {
        place++;
    }
    return place < indices.count;
}

/* It copies the list, which is short. */
static void indices_add(Kernel *kernel, Indices *indices, size_t index)
{
    if (!indices_have(*indices, index)) {
        size_t *items = kernel_allocate(kernel, indices->count + 1, sizeof *items);
        for (size_t i = 0; i <= indices->count; i++) {
            items[i] = i < indices->count ? indices->items[i] : index;
        }
        *indices = (Indices){items, indices->count + 1};
    }
}

static TestStep step_of(Kernel *kernel, const Checked *checked, size_t place)
{
    TraceStep step = checked->trace.steps[place];
    const Term **outputs = kernel_allocate(kernel, step.outputs.count, sizeof *outputs);
    for (size_t i = 0; i < step.outputs.count; i++) {
        bool is_forced = checked->foresights[place].outputs[i] == CHOICE_FORCED;
        outputs[i] = is_forced ? step.outputs.items[i] : NULL;
    }
    return (TestStep){.role = role_of(checked->draft, place),
                      .operation = step.operation,
                      .inputs = step.inputs,
                      .outputs = {outputs, step.outputs.count}};
}

static Names requirements_met(const Workshop *workshop, Indices targets)
{
    Names all = workshop->suite->requirements;
    const char **met = kernel_allocate(workshop->prover->kernel, all.count, sizeof *met);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        bool is_met = false;
        for (size_t j = 0; j < targets.count; j++) {
            is_met |= result_carries(result_at(workshop, targets.items[j]), all.items[i]);
        }
        if (is_met) {
            met[count++] = all.items[i];
        }
    }
    return (Names){met, count};
}

static TestCase test_of(const Workshop *workshop, const Checked *checked, size_t number)
{
    Kernel *kernel = workshop->prover->kernel;
    Trace trace = checked->trace;
    TestStep *steps = kernel_allocate(kernel, trace.count - 1, sizeof *steps);
    TestCase test = {.steps = steps, .count = trace.count - 1};
    for (size_t i = 1; i < trace.count; i++) {
        steps[i - 1] = step_of(kernel, checked, i);
    }
    for (size_t i = 0; i < checked->draft->claims->len; i++) {
        Claim claim = draft_claim(checked->draft, i);
        TargetResult *result = result_at(workshop, claim.target);
        TestStep *step = &steps[claim.step - 1];
        indices_add(kernel, &test.targets, claim.target);
        indices_add(kernel, &step->targets, claim.target);
        indices_add(kernel, &result->tests, number);
        if (claim.wish) {
            step->wishes = variables_union(kernel, step->wishes, TERMS(claim.wish));
            result->granted = variables_union(kernel, result->granted, TERMS(claim.wish));
        }
    }
    test.requirements = requirements_met(workshop, test.targets);
    if (!workshop->root) {
        test.start = (Values){trace.machine->state.variables, trace.steps[0].state};
    }
    return test;
}

static size_t first_target(const Checked *checked)
{
    return draft_claim(checked->draft, 0).target;
}

static int compare_targets(const void *left, const void *right)
{
    return (int)first_target(left) - (int)first_target(right);
}

static void write_tests(Workshop *workshop, GArray *checked)
{
    Kernel *kernel = workshop->prover->kernel;
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(TestCase));
    size_t serial = 0;
    for (size_t i = 0; i < checked->len; i++) {
        Checked *one = &g_array_index(checked, Checked, i);
        TestCase test = test_of(workshop, one, i);
        serial = i > 0 && first_target(one) == first_target(one - 1) ? serial + 1 : 1;
        g_autofree char *name =
            g_strdup_printf("%s/%zu", result_at(workshop, first_target(one))->name, serial);
        test.name = kernel_name(kernel, name);
        test.returns = one->returns;
        g_array_append_val(tests, test);
    }
    workshop->suite->tests.items = kernel_copy(kernel, tests->data, tests->len, sizeof(TestCase));
    workshop->suite->tests.count = tests->len;
}

void tests_assemble(Workshop *workshop)
{
    g_autoptr(GArray) checked = g_array_new(FALSE, FALSE, sizeof(Checked));
    for (size_t i = 0; i < workshop->drafts->len; i++) {
        workshop->campaign->progress("tests to replay", i, workshop->drafts->len);
        Checked one = check_draft(workshop, workshop->drafts->pdata[i]);
        if (one.draft && workshop->campaign->postamble) {
            add_postamble(workshop, &one);
        }
        if (one.draft) {
            g_array_append_val(checked, one);
        }
    }
    g_array_sort(checked, compare_targets);
    drop_subsumed(checked);
    write_tests(workshop, checked);
    for (size_t i = 0; i < checked->len; i++) {
        draft_discard(g_array_index(checked, Checked, i).draft);
    }
    for (size_t i = 0; i < workshop->results->len; i++) {
        TargetResult *result = result_at(workshop, i);
        bool is_unreachable = result->arrival.kind == ARRIVAL_UNREACHABLE;
        result->status = result->tests.count > 0 ? TARGET_REACHED
                         : is_unreachable        ? TARGET_UNREACHABLE
                                                 : TARGET_UNKNOWN;
    }
    workshop->suite->targets.items = kernel_copy(workshop->prover->kernel, workshop->results->data,
                                                 workshop->results->len, sizeof(TargetResult));
    workshop->suite->targets.count = workshop->results->len;
}
