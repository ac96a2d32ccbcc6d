#include "cli/partition/scores.h"

#include "cli/output/json.h"
#include "cli/output/terminal.h"

static const char *const statuses[] = {"killed", "equivalent", "survived", "unknown"};

static json_int_t number_of(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static bool has_status(const json_t *mutant, const char *status)
{
    return json_says(mutant, "status", status);
}

static void print_mutant(FILE *stream, const json_t *mutant)
{
    bool is_equivalent = has_status(mutant, "equivalent");
    terminal_tag(stream, is_equivalent ? COLOUR_NONE : COLOUR_YELLOW, json_text(mutant, "status"));
    fprintf(stream, "%s:%lld: %s: %s\n", json_text(mutant, "file"), number_of(mutant, "line"),
            json_text(mutant, "within"), json_text(mutant, "change"));
    terminal_basis(stream, mutant, true);
}

static void print_count(const json_t *result)
{
    const json_t *mutants = json_object_get(result, "mutants");
    size_t total = json_array_size(mutants);
    printf("%s has %zu mutant%s", json_text(result, "name"), total, plural(total));
    if (number_of(result, "possible_mutants") > (json_int_t)total) {
        printf(", a sample of %lld", number_of(result, "possible_mutants"));
    }
    const char *separator = ":";
    for (size_t i = 0; i < G_N_ELEMENTS(statuses); i++) {
        size_t count = 0;
        for (size_t j = 0; j < total; j++) {
            count += has_status(json_array_get(mutants, j), statuses[i]);
        }
        if (count > 0) {
            printf("%s %zu %s", separator, count, statuses[i]);
            separator = ",";
        }
    }
    puts(".");
}

/* The share is rounded down, so that 100% means all. */
static void print_score(const json_t *score)
{
    const char *strategy = json_text(score, "strategy");
    if (json_text(score, "reason")) {
        printf("%22s%s: %s\n", "", strategy, json_text(score, "reason"));
        return;
    }
    json_int_t killed = number_of(score, "killed");
    json_int_t killable = number_of(score, "of");
    g_autofree char *share =
        killable > 0 ? g_strdup_printf("%lld%%", 100 * killed / killable) : g_strdup("-");
    printf("%5s %7lld %6lld  %s%s\n", share, killed, number_of(score, "rows"), strategy,
           json_flag(score, "hardened") ? " + hardening" : "");
}

static void print_living(FILE *stream, const json_t *result, bool shows_equivalent)
{
    if (json_text(result, "mutation_failure")) {
        terminal_tag(stream, COLOUR_YELLOW, "unknown");
        fprintf(stream, "the mutants of %s: %s\n", json_text(result, "name"),
                json_text(result, "mutation_failure"));
    }
    size_t index = 0;
    const json_t *mutant = NULL;
    json_array_foreach (json_object_get(result, "mutants"), index, mutant) {
        if (!has_status(mutant, "killed") &&
            (shows_equivalent || !has_status(mutant, "equivalent"))) {
            print_mutant(stream, mutant);
        }
    }
}

void scores_print_doubts(const json_t *result)
{
    print_living(stderr, result, false);
}

void scores_print(const json_t *result)
{
    const json_t *mutants = json_object_get(result, "mutants");
    if (!mutants) {
        return;
    }
    putchar('\n');
    print_living(stdout, result, true);
    if (json_text(result, "mutation_failure")) {
        return;
    }
    size_t index = 0;
    const json_t *item = NULL;
    print_count(result);
    if (json_array_size(mutants) > 0) {
        fputs("\nscore  killed   rows  strategy\n", stdout);
        json_array_foreach (json_object_get(result, "scores"), index, item) {
            print_score(item);
        }
    }
}
