#include "cli/batch/messages.h"

#include "cli/output/json.h"
#include "cli/output/terminal.h"

void messages_add(json_t *answer, Finders *finders, Diagnostics *diagnostics)
{
    json_t *messages = json_array();
    for (char *warning; (warning = finders_take_warning(finders)); g_free(warning)) {
        g_autofree char *line = g_strdup_printf("zetac: warning: %s\n", warning);
        json_array_append_new(messages, json_of_text(line));
    }
    g_autoptr(GString) text = g_string_new(NULL);
    diagnostics_format(diagnostics, text);
    json_array_append_new(messages, json_of_text(text->str));
    json_object_set_new(answer, "messages", messages);
    json_object_set_new(answer, "faulty", json_boolean(diagnostics_error_count(diagnostics) > 0));
    diagnostics_clear(diagnostics);
}

void messages_say_once(const json_t *messages, GHashTable *said)
{
    size_t index = 0;
    const json_t *message = NULL;
    json_array_foreach (messages, index, message) {
        if (g_hash_table_add(said, g_strdup(json_string_value(message)))) {
            fputs(json_string_value(message), stderr);
        }
    }
}

void messages_say_warnings(Finders *finders)
{
    for (char *warning; (warning = finders_take_warning(finders)); g_free(warning)) {
        caution("%s", warning);
    }
}
