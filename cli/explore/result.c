#include "cli/explore/result.h"

#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/project/bounds.h"
#include "cli/trace/trace.h"
#include "machine/terms.h"
#include "notation/print.h"

#include <string.h>

static const double MILLISECONDS = 1000;

typedef struct {
    const Project *project;
    Kernel *kernel;
    const Expedition *expedition;
    const Exploration *exploration;
} Outing;

const char *const finding_kinds[FINDING_KINDS] = {
    [FINDING_VIOLATED] = "violated",   [FINDING_UNDEFINED] = "undefined",
    [FINDING_ASSERTION] = "assertion", [FINDING_DEADLOCK] = "deadlock",
    [FINDING_REACHED] = "reached",
};

const char *const confirmation_names[] = {
    [CONFIRMATION_GIVEN] = "confirmed",
    [CONFIRMATION_STUCK] = "unconfirmed",
    [CONFIRMATION_REFUSED] = "refused",
};

static void set_place(json_t *object, Place place)
{
    if (place.file) {
        json_object_set_new(object, "file", json_of_text(place.file));
        json_object_set_new(object, "line", json_integer(place.line));
    }
}

static char *reason_of(Kernel *kernel, const Discovery *discovery)
{
    if (discovery->rests_on_bounds && !discovery->is_fault) {
        return g_strdup("a choice beyond --minint and --maxint may be enabled");
    }
    if (discovery->is_fault && discovery->fault != INCIDENT_NO_AFTER_STATE) {
        return trace_incident_text(kernel, discovery->fault, discovery->culprit);
    }
    g_autofree char *culprit =
        discovery->culprit ? print_term(kernel, discovery->culprit, MARKUP_UNICODE) : NULL;
    if (!discovery->is_fault) {
        return culprit ? g_strdup_printf("`%s` is %s", culprit,
                                         discovery->is_undefined ? "undefined" : "false")
                       : NULL;
    }
    g_autofree char *fault = trace_incident_text(kernel, discovery->fault, NULL);
    return culprit ? g_strdup_printf("%s: `%s` would be false", fault, culprit) : g_strdup(fault);
}

static void add_finding(const Outing *outing, json_t *findings, FindingKind kind,
                        const Discovery *discovery)
{
    if (!discovery->found) {
        return;
    }
    Kernel *kernel = outing->kernel;
    g_autofree char *reason = reason_of(kernel, discovery);
    Values state = {outing->expedition->machine->state.variables, discovery->state};
    json_t *finding =
        json_pack("{ss sb sI so so ss ss}", "kind", finding_kinds[kind], "stands",
                  discovery_stands(discovery), "depth", (json_int_t)discovery->depth, "reason",
                  json_of_text(reason), "state", trace_values_to_json(kernel, state), "steps",
                  confirmation_names[discovery->check.confirmation], "claim",
                  confirmation_names[discovery->claim]);
    set_place(finding, discovery->place);
    if (discovery->is_fault) {
        TraceStep step = {.operation = discovery->operation, .inputs = discovery->inputs};
        g_autofree char *call = step.operation ? trace_call_text(kernel, step) : NULL;
        json_object_set_new(finding, "in", json_of_text(call ? call : "the axioms"));
    }
    if (discovery->check.confirmation != CONFIRMATION_GIVEN &&
        discovery->check.step < discovery->trace.count) {
        json_object_set_new(finding, "step", json_integer((json_int_t)discovery->check.step));
    }
    json_object_update_new(finding, trace_to_json(kernel, discovery->trace));
    json_array_append_new(findings, finding);
}

static json_t *findings_of(const Outing *outing)
{
    const Exploration *exploration = outing->exploration;
    json_t *findings = json_array();
    add_finding(outing, findings, FINDING_VIOLATED, &exploration->violation);
    add_finding(outing, findings, FINDING_UNDEFINED, &exploration->undefined);
    add_finding(outing, findings, FINDING_ASSERTION, &exploration->assertion);
    add_finding(outing, findings, FINDING_DEADLOCK, &exploration->deadlock);
    add_finding(outing, findings, FINDING_REACHED, &exploration->target);
    return findings;
}

static const char *limit_text(Limit limit)
{
    switch (limit) {
    case LIMIT_STATES:
        return "there are more states than --max-states allows";
    case LIMIT_MEMORY:
        return "the states need more memory than there is, or than --max-memory allows";
    case LIMIT_BUDGET:
        return "the search took longer than --timeout allows";
    case LIMIT_INTERRUPTION:
        return "the search was interrupted";
    case LIMIT_NONE:
        break;
    }
    return NULL;
}

/* Cuts, or else the choices that were bounded. */
static json_t *remarks_of(const Outing *outing, bool cuts)
{
    json_t *remarks = json_array();
    const Limit limits[] = {outing->exploration->limit, outing->exploration->halt};
    for (size_t i = 0; cuts && i < G_N_ELEMENTS(limits); i++) {
        if (limits[i]) {
            json_array_append_new(remarks, json_pack("{ss}", "reason", limit_text(limits[i])));
        }
    }
    for (size_t i = 0; i < outing->exploration->remarks.count; i++) {
        Incident incident = outing->exploration->remarks.items[i];
        if (incident_is_cut(incident.kind) == cuts) {
            g_autofree char *text =
                trace_incident_text(outing->kernel, incident.kind, incident.term);
            const char *within = incident.operation ? incident.operation->name : "the axioms";
            json_t *remark =
                json_pack("{so so}", "reason", json_of_text(text), "in", json_of_text(within));
            set_place(remark, incident.place);
            json_array_append_new(remarks, remark);
        }
    }
    return remarks;
}

/* Takes `text`. */
static void assume(json_t *assumes, char *text)
{
    if (!json_has_text(assumes, text)) {
        json_array_append_new(assumes, json_of_text(text));
    }
    g_free(text);
}

static void assume_integers(const Outing *outing, json_t *assumes)
{
    const Specification *specification = outing->project->specification;
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    for (size_t i = 0; i < specification_passage_count(specification); i++) {
        terms_extend(terms, specification_passage(specification, i)->terms);
    }
    const Term *queries[] = {outing->expedition->invariant, outing->expedition->target};
    for (size_t i = 0; i < G_N_ELEMENTS(queries); i++) {
        if (queries[i]) {
            g_ptr_array_add(terms, (void *)queries[i]);
        }
    }
    Reach reach = theory_reach(outing->kernel, terms_view(terms));
    for (size_t i = 0; i < reach.symbol_count; i++) {
        const Symbol *symbol = reach.symbols[i];
        if (strcmp(symbol->name, "MININT") == 0 || strcmp(symbol->name, "MAXINT") == 0) {
            g_autofree char *flag = g_ascii_strdown(symbol->name, -1);
            g_autofree char *value = print_term(outing->kernel, symbol->body, MARKUP_UNICODE);
            assume(assumes, g_strdup_printf("--%s %s", flag, value));
        }
    }
}

/* The bounds that the result is relative to, named as their flags would set them. */
static json_t *assumptions_of(const Outing *outing, bool is_bounded)
{
    json_t *assumes = json_array();
    Fixings fixings = outing->exploration->fixings;
    for (size_t i = 0; i < fixings.types.count; i++) {
        assume(assumes, g_strdup_printf("--set-size %s=%ld", fixings.types.items[i]->name,
                                        mpz_get_si(mpq_numref(fixings.sizes.items[i]->number))));
    }
    Axioms axioms = theory_axioms(outing->kernel);
    for (size_t i = 0; i < axioms.count; i++) {
        if (bounds_include(axioms.items[i])) {
            assume(assumes, g_strdup(axioms.items[i]->name));
        }
    }
    if (notation_of(outing->kernel) == NOTATION_B) {
        assume_integers(outing, assumes);
    }
    if (is_bounded) {
        assume(assumes, g_strdup_printf("--minint %" G_GINT64_FORMAT, outing->expedition->least));
        assume(assumes,
               g_strdup_printf("--maxint %" G_GINT64_FORMAT, outing->expedition->greatest));
    }
    return assumes;
}

static json_t *presumptions_of(const Outing *outing)
{
    json_t *presumes = json_array();
    Terms presumed = outing->exploration->presumed;
    for (size_t i = 0; i < presumed.count; i++) {
        assume(presumes, print_term(outing->kernel, presumed.items[i], MARKUP_UNICODE));
    }
    return presumes;
}

/* With no state at all, nothing is said to hold. */
static bool covers_all(const Exploration *exploration)
{
    return exploration->complete && exploration->census.states > 0;
}

static const char *invariant_of(const Exploration *exploration)
{
    if (discovery_stands(&exploration->violation)) {
        return "violated";
    }
    if (discovery_stands(&exploration->undefined)) {
        return "undefined";
    }
    bool is_doubted = exploration->open_invariant.formula || exploration->violation.found ||
                      exploration->undefined.found;
    return covers_all(exploration) && !is_doubted ? "holds" : "unknown";
}

static const char *assertions_of(const Exploration *exploration)
{
    if (discovery_stands(&exploration->assertion)) {
        return exploration->assertion.is_undefined ? "undefined" : "violated";
    }
    bool is_doubted = exploration->open_assertion.formula || exploration->assertion.found;
    return covers_all(exploration) && !is_doubted ? "holds" : "unknown";
}

static const char *reach_of(const Exploration *exploration)
{
    if (discovery_stands(&exploration->target)) {
        return "reached";
    }
    bool is_doubted = exploration->target_is_open || exploration->target.found;
    return covers_all(exploration) && !is_doubted ? "unreachable" : "unknown";
}

static void add_unevaluated(const Outing *outing, json_t *all, const char *key, Provision conjunct)
{
    if (conjunct.formula) {
        g_autofree char *text =
            trace_incident_text(outing->kernel, INCIDENT_UNDECIDED, conjunct.formula);
        json_t *entry = json_pack("{so}", "reason", json_of_text(text));
        set_place(entry, conjunct.place);
        json_object_set_new(all, key, entry);
    }
}

static json_t *unevaluated_of(const Outing *outing)
{
    json_t *all = json_object();
    add_unevaluated(outing, all, "invariant", outing->exploration->open_invariant);
    add_unevaluated(outing, all, "assertions", outing->exploration->open_assertion);
    return all;
}

/* The specification's operations that are not among those that `ran`. */
static json_t *omitted_of(const Outing *outing, const json_t *ran)
{
    json_t *omitted = json_array();
    Machines machines = outing->project->machines;
    for (size_t i = 0; i < machines.operation_count; i++) {
        const Operation *operation = machines.operations[i];
        if (!operation->initialises && !json_object_get(ran, operation->name)) {
            json_array_append_new(omitted, json_of_text(operation->name));
        }
    }
    return omitted;
}

static void add_operations(const Outing *outing, json_t *result)
{
    const Machine *machine = outing->expedition->machine;
    json_t *counts = json_object();
    json_t *idle = json_array();
    for (size_t i = 1; i < machine->operation_count; i++) {
        uint64_t firings = outing->exploration->firings[i];
        json_object_set_new(counts, machine->operations[i]->name,
                            json_integer((json_int_t)firings));
        if (firings == 0 && covers_all(outing->exploration)) {
            json_array_append_new(idle, json_of_text(machine->operations[i]->name));
        }
    }
    json_object_set_new(result, "operations", counts);
    json_object_set_new(result, "never_enabled", idle);
    json_object_set_new(result, "omitted", omitted_of(outing, counts));
}

/* The trace of the first finding that stands, so that the result is itself a saved trace. */
static void add_trace(const Outing *outing, json_t *result, const json_t *findings)
{
    Fixings sizes = {.types = outing->exploration->fixings.types,
                     .sizes = outing->exploration->fixings.sizes};
    json_t *trace = trace_to_json(outing->kernel, (Trace){.fixings = sizes});
    for (size_t i = json_array_size(findings); i-- > 0;) {
        json_t *finding = json_array_get(findings, i);
        if (json_flag(finding, "stands")) {
            json_object_update_existing(trace, finding);
        }
    }
    json_object_update_new(result, trace);
}

json_t *exploration_to_json(const Project *project, const Expedition *expedition,
                            const Exploration *exploration, double seconds)
{
    Outing outing = {project, project->kernel, expedition, exploration};
    Census census = exploration->census;
    json_t *result =
        json_pack("{si sI sI sb ss sb}", "version", TRACE_VERSION, "states",
                  (json_int_t)census.states, "transitions", (json_int_t)census.transitions,
                  "complete", exploration->complete, "invariant", invariant_of(exploration),
                  "deadlock", discovery_stands(&exploration->deadlock));
    if (exploration->assertions > 0) {
        json_object_set_new(result, "assertions", json_string(assertions_of(exploration)));
    }
    if (expedition->target) {
        json_object_set_new(result, "reach", json_string(reach_of(exploration)));
    }
    json_t *findings = findings_of(&outing);
    json_t *bounded = remarks_of(&outing, false);
    add_trace(&outing, result, findings);
    json_object_set_new(result, "stopped",
                        json_boolean(!expedition->keeps_going && json_array_size(findings) > 0));
    add_operations(&outing, result);
    json_object_set_new(result, "presumes", presumptions_of(&outing));
    json_object_set_new(result, "unevaluated", unevaluated_of(&outing));
    json_object_set_new(result, "unstarted", json_integer((json_int_t)exploration->unstarted));
    json_object_update_new(result,
                           json_pack("{so so so so sI sI sI sI sf}", "findings", findings, "cuts",
                                     remarks_of(&outing, true), "bounded", bounded, "assumes",
                                     assumptions_of(&outing, json_array_size(bounded) > 0),
                                     "unchecked", (json_int_t)exploration->abstract_conjuncts,
                                     "valuations", (json_int_t)exploration->valuations, "depth",
                                     (json_int_t)exploration->depth, "bytes",
                                     (json_int_t)census.bytes, "ms", seconds * MILLISECONDS));
    return result;
}

Status exploration_status(const json_t *result)
{
    bool is_empty = json_count(result, "states") == 0;
    if ((json_flag(result, "complete") && is_empty) || json_says(result, "reach", "unreachable")) {
        return STATUS_FAILS;
    }
    Status status = STATUS_HOLDS;
    const json_t *findings = json_object_get(result, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        if (!json_flag(finding, "stands")) {
            status = status_worse(status, STATUS_UNDECIDED);
        } else if (!json_says(finding, "kind", "reached")) {
            status = STATUS_FAILS;
        }
    }
    bool is_settled = json_says(result, "invariant", "holds") &&
                      !json_says(result, "reach", "unknown") &&
                      !json_says(result, "assertions", "unknown");
    bool has_arrived = json_flag(result, "stopped") && json_says(result, "reach", "reached");
    return status_worse(status, is_settled || has_arrived ? STATUS_HOLDS : STATUS_UNDECIDED);
}
