#include "cli/shell/display.h"

#include "cli/output/terminal.h"
#include "cli/results/entry.h"
#include "cli/results/tally.h"
#include "notation/print.h"

#include <string.h>

enum { USUAL_WIDTH = 80, COLUMN_GAP = 2 };

void display_labelled(const char *label, const char *text)
{
    terminal_wrap(stdout, label, text, screen_width(stdout));
}

static int compare_words(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void words_order(GPtrArray *words)
{
    g_ptr_array_sort(words, compare_words);
    for (guint i = words->len; i-- > 1;) {
        if (strcmp(words->pdata[i], words->pdata[i - 1]) == 0) {
            g_ptr_array_remove_index(words, i);
        }
    }
}

void display_words(GPtrArray *words)
{
    words_order(words);
    long pitch = COLUMN_GAP;
    for (guint i = 0; i < words->len; i++) {
        pitch = MAX(pitch, g_utf8_strlen(words->pdata[i], -1) + COLUMN_GAP);
    }
    long width = screen_width(stdout);
    guint columns = (guint)MAX((width > 0 ? width : USUAL_WIDTH) / pitch, 1);
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        bool ends_row = (i + 1) % columns == 0 || i + 1 == words->len;
        printf("%s%*s%s", word, ends_row ? 0 : (int)(pitch - g_utf8_strlen(word, -1)), "",
               ends_row ? "\n" : "");
    }
}

void display_subgoal(const Draft *draft, size_t subgoal)
{
    printf("%s, subgoal %zu of %zu:\n", draft->goal->name, subgoal + 1,
           workbench_open_count(draft->workbench));
    Sequent sequent = workbench_subgoal(draft->workbench, subgoal);
    size_t counts[] = {[ANTECEDENT] = 0, [CONSEQUENT] = 0};
    for (size_t i = 0; i < sequent.count; i++) {
        Side side = sequent.items[i].side;
        g_autofree char *label =
            g_strdup_printf("%s %2zu. ", side == CONSEQUENT ? "⊢" : " ", ++counts[side]);
        g_autofree char *text =
            print_term(draft->prover.kernel, sequent.items[i].formula, MARKUP_UNICODE);
        display_labelled(label, text);
    }
    if (counts[CONSEQUENT] == 0) {
        puts("⊢ false");
    }
}

void display_draft(Session *session)
{
    const Draft *draft = session->draft;
    if (!draft_is_finished(draft)) {
        display_subgoal(draft, draft->subgoal);
        return;
    }
    const json_t *entry = session_verdict(session, draft->goal);
    if (!entry) {
        puts("No subgoal is left; 'show' runs the script for the verdict.");
        return;
    }
    if (entry_standing(entry) == STANDING_UNKNOWN) {
        puts("No subgoal is left, but the steps give no verdict when they are run as a script:");
    }
    tally_print_entry(stdout, entry);
}
