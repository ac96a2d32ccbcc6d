#include "cli/oracle/judgement.h"

#include "cli/output/json.h"

json_t *judgement_entry(const Run *run, RunOutcome outcome)
{
    json_t *entry = json_object();
    json_object_set_new_nocheck(entry, "row", json_integer((json_int_t)run->row));
    json_object_set_new_nocheck(entry, "verdict", json_string_nocheck(run_outcome_name(outcome)));
    if (run->label && *run->label) {
        json_object_set_new(entry, "label", json_of_text(run->label));
    }
    return entry;
}

void judgement_set_place(json_t *entry, Place place)
{
    g_autofree char *text = g_strdup_printf("%s:%u", place.file, place.line);
    json_object_set_new(entry, "broken", json_of_text(text));
}

const char *judgement_name(const Term *term)
{
    return term->kind == TERM_CALL      ? term->symbol->name
           : term->kind == TERM_CARRIER ? term->type->parts[0]->name
                                        : term->name;
}

json_t *judgement_values(Elements *elements, Observations observations)
{
    json_t *values = json_object();
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < observations.count; i++) {
        Observation observation = observations.items[i];
        g_string_truncate(text, 0);
        elements_write(elements, text, observation.value, observation.term->type);
        json_object_set_new(values, judgement_name(observation.term), json_string(text->str));
    }
    return values;
}
