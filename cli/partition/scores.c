#include "cli/partition/scores.h"

#include "cli/output/json.h"
#include "cli/output/terminal.h"

static void print_mutant(FILE *stream, const json_t *mutant)
{
    bool is_equivalent = json_says(mutant, "status", "equivalent");
    terminal_tag(stream, is_equivalent ? COLOUR_NONE : COLOUR_YELLOW, json_text(mutant, "status"));
    fprintf(stream, "%s:%zu: %s: %s\n", json_text(mutant, "file"), json_count(mutant, "line"),
            json_text(mutant, "within"), json_text(mutant, "change"));
    terminal_basis(stream, mutant, true);
}

static void print_count(const json_t *result)
{
    const json_t *mutants = json_object_get(result, "mutants");
    size_t total = json_array_size(mutants);
    printf("%s has %zu mutant%s", json_text(result, "name"), total, plural(total));
    if (json_count(result, "possible_mutants") > total) {
        printf(", a sample of %zu", json_count(result, "possible_mutants"));
    }
    terminal_census(stdout, mutants, NAMES("killed", "equivalent", "survived", "unknown"));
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
    size_t killed = json_count(score, "killed");
    size_t killable = json_count(score, "of");
    g_autofree char *share =
        killable > 0 ? g_strdup_printf("%zu%%", 100 * killed / killable) : g_strdup("-");
    printf("%5s %7zu %6zu  %s%s\n", share, killed, json_count(score, "rows"), strategy,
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
        if (!json_says(mutant, "status", "killed") &&
            (shows_equivalent || !json_says(mutant, "status", "equivalent"))) {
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
