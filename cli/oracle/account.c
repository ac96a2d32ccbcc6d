#include "cli/oracle/account.h"

#include "cli/output/json.h"
#include "machine/terms.h"
#include "notation/print.h"

enum { MOST_SHOWN_STATES = 3, MOST_SHOWN_FACTS = 12 };

G_GNUC_PRINTF(2, 3) static void give_reason(json_t *entry, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_object_set_new(entry, "reason", json_vsprintf(format, arguments));
    va_end(arguments);
}

/* `term` with a variable for each element, named by the log's word for that. */
static const Term *with_words(Kernel *store, Elements *elements, const Term *term)
{
    if (term->kind == TERM_ELEMENT && term->operands[0]->kind == TERM_NUMBER) {
        g_autoptr(GString) word = g_string_new(NULL);
        elements_write(elements, word,
                       value_small(mpz_get_si(mpq_numref(term->operands[0]->number))), term->type);
        return term_variable(store, word->str, term->type);
    }
    g_autofree const Term **operands = g_new(const Term *, term->count + 1);
    for (size_t i = 0; i < term->count; i++) {
        operands[i] = with_words(store, elements, term->operands[i]);
    }
    return term->count > 0 ? term_rebuild(store, term, (Terms){operands, term->count}) : term;
}

static void add_knowledge(json_t *entry, const Scene *scene, Knowledge knowledge)
{
    json_t *states = json_array();
    for (size_t i = 0; i < MIN(knowledge.count, MOST_SHOWN_STATES); i++) {
        json_array_append_new(states,
                              judgement_values(scene->elements, tracker_state(scene->tracker, i)));
    }
    json_object_set_new(entry, "states", states);
    json_object_set_new(entry, "state_count",
                        knowledge.is_whole ? json_integer((json_int_t)knowledge.count)
                                           : json_null());
    if (knowledge.facts.count > 0) {
        json_t *facts = json_array();
        for (size_t i = 0; i < MIN(knowledge.facts.count, MOST_SHOWN_FACTS); i++) {
            const Term *fact =
                with_words(knowledge.store, scene->elements, knowledge.facts.items[i]);
            json_array_append_new(facts, json_of_term(knowledge.store, fact));
        }
        json_object_set_new(entry, "known", facts);
    }
}

static void explain_failure(json_t *entry, const Scene *scene)
{
    Alternatives alternatives = tracker_alternatives(scene->tracker, scene->call);
    json_t *allowed = json_array();
    for (size_t i = 0; i < alternatives.count; i++) {
        json_array_append_new(allowed, judgement_values(scene->elements, alternatives.items[i]));
    }
    json_object_set_new(entry, "allowed", allowed);
    json_object_set_new(entry, "more_allowed", json_boolean(!alternatives.is_whole));
    bool is_blocked = alternatives.count == 0 && alternatives.is_whole;
    bool is_unfit = alternatives.count == 0 && scene->call.constants.count > 0;
    give_reason(entry, "no possible state %s",
                is_unfit     ? "has these constants and explains the call"
                : is_blocked ? "enables the operation"
                             : "allows these results");
}

static void observe(GPtrArray *terms, GArray *values, Terms variables, const Value *seen)
{
    for (size_t i = 0; i < variables.count; i++) {
        if (!value_is_stuck(seen[i])) {
            g_ptr_array_add(terms, (void *)variables.items[i]);
            g_array_append_val(values, seen[i]);
        }
    }
}

/* With one possible state the call is a run like any other, whose judge finds the conjunct. */
static void blame(json_t *entry, const Scene *scene)
{
    Hearing hearing = *scene->hearing;
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(Value));
    Observations state = tracker_state(scene->tracker, 0);
    for (size_t i = 0; i < state.count; i++) {
        observe(terms, values, TERMS(state.items[i].term), &state.items[i].value);
    }
    observe(terms, values, hearing.operation->inputs, scene->call.inputs);
    observe(terms, values, hearing.operation->outputs, scene->call.outputs);
    hearing.columns = terms_view(terms);
    hearing.seconds = 0;
    Judge *judge = judge_new(&hearing);
    Ruling ruling = judge_run(judge, (const Value *)values->data);
    if (ruling.outcome == scene->account.outcome && ruling.broken) {
        if (ruling.place.file) {
            judgement_set_place(entry, ruling.place);
        }
        json_object_set_new(entry, "conjunct",
                            json_of_term(judge_kernel(judge), ruling.broken->formula));
        json_object_set_new(entry, "values", judgement_values(scene->elements, ruling.values));
    }
    judge_free(judge);
}

static void explain_incident(json_t *entry, const Scene *scene, Kernel *store)
{
    static const char *const phrases[] = {
        [INCIDENT_UNDEFINED] = "is undefined",
        [INCIDENT_UNSET] = "is used before it is set",
        [INCIDENT_REQUIREMENT] = "is required, and false",
        [INCIDENT_LOOP_INVARIANT] = "is a loop's invariant, and false",
        [INCIDENT_LOOP_VARIANT] = "is a loop's variant, and is negative or does not decrease",
        [INCIDENT_NO_AFTER_STATE] = "holds, and there is no after-state",
        [INCIDENT_CUT] = "has too many values to list",
        [INCIDENT_UNDECIDED] = "cannot be evaluated",
        [INCIDENT_BOUNDED] = "is bounded",
    };
    Incident incident = scene->account.incident;
    bool is_of_states = incident.kind == INCIDENT_CUT && incident.operation &&
                        incident.term == incident.operation->precondition;
    g_autofree char *term = print_term(store, incident.term, MARKUP_UNICODE);
    g_autofree char *shown = excerpt(term);
    g_autofree char *cause =
        is_of_states ? g_strdup_printf("%s has too many results to list", incident.operation->name)
                     : g_strdup_printf("%s %s", shown, phrases[incident.kind]);
    g_autofree char *place =
        incident.place.file ? g_strdup_printf("%s:%u: ", incident.place.file, incident.place.line)
                            : g_strdup("");
    if (scene->account.outcome == RUN_UNKNOWN) {
        give_reason(entry, "%s%s, and the prover did not settle the call; --let or --set-size may",
                    place, cause);
    } else {
        give_reason(entry, "%s%s%s", place, cause,
                    scene->account.is_over
                        ? ""
                        : " in some possible state, so no later call of this run can fail");
    }
}

/* For a run that is over and does not fail. */
static void explain_licence(json_t *entry, const Scene *scene, Knowledge knowledge)
{
    static const char *const phrases[] = {
        [LICENCE_UNSETTLED] =
            "may be outside its precondition; --set-size or --let may settle that",
        [LICENCE_UNDEFINED] = "was undefined in some possible state",
        [LICENCE_OUTSIDE] = "was outside its precondition in some possible state",
    };
    Licence licence = scene->account.licence;
    if (scene->licence_row > 0) {
        give_reason(entry, "no possible state explains it, but row %zu %s", scene->licence_row,
                    phrases[licence]);
    } else if (licence != LICENCE_OUTSIDE) {
        give_reason(entry, "no possible state explains it, but it %s", phrases[licence]);
    } else if (knowledge.count != 1 || !knowledge.is_whole) {
        give_reason(entry, "each possible state breaks its precondition or does not explain it");
    }
}

void account_explain(json_t *entry, const Scene *scene)
{
    Account account = scene->account;
    bool is_new_licence = account.licence != LICENCE_NONE && scene->licence_row == 0;
    if (account.outcome == RUN_PASS && !is_new_licence) {
        return;
    }
    Knowledge knowledge = tracker_knowledge(scene->tracker);
    if (account.outcome == RUN_FAIL && scene->call.is_placed) {
        give_reason(entry, "the starting state breaks the invariant");
    } else if (account.outcome == RUN_FAIL) {
        explain_failure(entry, scene);
    } else if (account.incident.term) {
        explain_incident(entry, scene, tracker_store(scene->tracker));
    } else if (account.is_over) {
        explain_licence(entry, scene, knowledge);
    } else {
        give_reason(
            entry,
            "it %s its precondition in some possible state, so no later call of this run can fail",
            account.licence == LICENCE_OUTSIDE ? "is outside" : "may be outside");
    }
    if (!account.is_over || scene->call.operation == 0) {
        return;
    }
    bool has_alternatives = json_length(entry, "allowed") > 0;
    if (knowledge.is_whole && knowledge.count == 1 && scene->licence_row == 0 &&
        !has_alternatives && !account.incident.term) {
        blame(entry, scene);
    }
    add_knowledge(entry, scene, knowledge);
}
