#include "cli/batch/loans.h"

#include "analyses/staleness.h"
#include "cli/replay.h"
#include "cli/store/files.h"
#include "notation/plain.h"
#include "notation/suggest.h"

#include <string.h>

enum { BYTES_FOR_A_LAW = 1 << 28 };

typedef struct {
    Project *project;
    Library *library;
    bool kernel_only;
    Auditor *auditor;
    GPtrArray *loans;
} Borrower;

const Loan *loans_find(const GPtrArray *loans, const char *name)
{
    for (guint i = 0; i < loans->len; i++) {
        const Loan *loan = loans->pdata[i];
        if (strcmp(loan->lemma->name, name) == 0) {
            return loan;
        }
    }
    return NULL;
}

/* Where the audit finds the lemma of that name for a transcript in `folder`. For g_free. */
static char *locate(const char *folder, const char *name)
{
    g_autofree char *file = g_strdelimit(g_strconcat(name, TRANSCRIPT_SUFFIX, NULL), "/", '.');
    g_autofree char *kept = g_build_filename(folder, "lemmas", file, NULL);
    return g_file_test(kept, G_FILE_TEST_EXISTS) ? g_steal_pointer(&kept)
                                                 : g_build_filename(folder, file, NULL);
}

/* The functions that give text give why a transcript cannot be taken, for g_free; or NULL. */

/* Reading terms into a store would declare what it lacks. */
static char *find_stranger(const Kernel *kernel, Reach reach)
{
    const char *stranger = NULL;
    for (size_t i = 0; !stranger && i < reach.given.count; i++) {
        const char *name = reach.given.items[i]->name;
        stranger = theory_type(kernel, name) ? NULL : name;
    }
    for (size_t i = 0; !stranger && i < reach.symbol_count; i++) {
        const char *name = reach.symbols[i]->name;
        stranger = theory_symbol(kernel, name) ? NULL : name;
    }
    return stranger ? g_strdup_printf("it speaks of %s, which this specification lacks", stranger)
                    : NULL;
}

/* Sets `copy` to a formula of the replayed transcript, in the project's store. */
static char *copy_formula(Kernel *kernel, Audit audit, const Term *formula, const Term **copy)
{
    char *fault = find_stranger(kernel, theory_reach(audit.kernel, TERMS(formula)));
    if (fault) {
        return fault;
    }
    g_autofree char *text = plain_terms(audit.kernel, TERMS(formula));
    const Terms *read = transcript_read_terms(kernel, text, strlen(text));
    *copy = read ? read->items[0] : NULL;
    return *copy && terms_correspond(formula, *copy)
               ? NULL
               : g_strdup("a definition that it uses is not the specification's");
}

static char *find_axioms(Kernel *kernel, Axioms theirs, Axioms *ours)
{
    const Axiom **items = kernel_allocate(kernel, theirs.count, sizeof *items);
    for (size_t i = 0; i < theirs.count; i++) {
        items[i] = axiom_counterpart(theirs.items[i], kernel);
        if (!items[i]) {
            return g_strdup_printf("its axiom %s is not one of the specification's",
                                   theirs.items[i]->name);
        }
    }
    *ours = (Axioms){items, theirs.count};
    return NULL;
}

static char *declare(Project *project, Audit audit, const Lemma **lemma)
{
    const char *name = audit.transcript->name;
    const Verdict *verdict = audit.transcript->verdict;
    const Conjecture *namesake = project_find_goal(project, name);
    if (namesake && (namesake->denied || !terms_correspond(verdict->goal, namesake->formula))) {
        return g_strdup("its goal, or a definition that the goal uses, is not the specification's");
    }
    const Term *formula = NULL;
    Axioms assumes = {0};
    char *fault = copy_formula(project->kernel, audit, verdict->goal, &formula);
    fault = fault ? fault : find_axioms(project->kernel, verdict->assumes, &assumes);
    if (fault) {
        return fault;
    }
    *lemma = theory_add_lemma(project->kernel, name, formula, assumes, verdict->trusts);
    return *lemma ? NULL : g_strdup(kernel_refusal(project->kernel).reason);
}

/* Whether the library has a law that is cited by just this name, and whether it says the same. */
static bool is_law(const Borrower *borrower, const Lemma *cited, bool *agrees)
{
    Kernel *scratch = kernel_child(borrower->project->kernel, BYTES_FOR_A_LAW);
    const Lemma *law = library_law(borrower->library, scratch, cited->name)
                           ? theory_lemma(scratch, cited->name)
                           : NULL;
    bool found = law && !loans_find(borrower->loans, cited->name);
    *agrees = found && terms_correspond(cited->formula, law->formula);
    kernel_free(scratch);
    return found;
}

static char *take(Borrower *borrower, const char *folder, const char *name, Loan **taken);

/* The audit has refused any circle, and any chain that is too long for the stack. */
static char *take_citations(Borrower *borrower, const char *path, Lemmas cites, Names *names)
{
    Kernel *kernel = borrower->project->kernel;
    g_autofree char *folder = g_path_get_dirname(path);
    const char **items = kernel_allocate(kernel, cites.count, sizeof *items);
    *names = (Names){items, cites.count};
    for (size_t i = 0; i < cites.count; i++) {
        items[i] = kernel_name(kernel, cites.items[i]->name);
        bool agrees = false;
        Loan *loan = NULL;
        g_autofree char *fault = NULL;
        if (!is_law(borrower, cites.items[i], &agrees)) {
            fault = take(borrower, folder, items[i], &loan);
        } else if (!agrees) {
            fault = g_strdup("that law has changed");
        }
        if (fault) {
            return g_strdup_printf("it cites %s, and %s", items[i], fault);
        }
    }
    return NULL;
}

static char *add_loan(Borrower *borrower, const char *path, const char *text, Audit audit,
                      Loan **taken)
{
    Kernel *kernel = borrower->project->kernel;
    Loan loan = {.transcript = kernel_copy(kernel, text, strlen(text) + 1, 1)};
    char *fault = take_citations(borrower, path, audit.transcript->verdict->cites, &loan.cites);
    fault = fault ? fault : declare(borrower->project, audit, &loan.lemma);
    if (!fault) {
        *taken = kernel_copy(kernel, &loan, 1, sizeof loan);
        g_ptr_array_add(borrower->loans, *taken);
    }
    return fault;
}

static bool is_theorem(const Transcript *transcript)
{
    return transcript->verdict->kind == VERDICT_PROVED && !replay_testimony(transcript).denied;
}

static char *check_replay(Audit audit, const char *name)
{
    if (audit.reason) {
        return g_strdup_printf("its transcript is rejected: %s", audit.reason);
    }
    if (!is_theorem(audit.transcript)) {
        return g_strdup("only a proved theorem is a lemma, and never a counterexample or a model");
    }
    return strcmp(audit.transcript->name, name) == 0
               ? NULL
               : g_strdup_printf("its file holds the transcript of %s", audit.transcript->name);
}

static char *take(Borrower *borrower, const char *folder, const char *name, Loan **taken)
{
    g_autofree char *path = locate(folder, name);
    g_autofree char *text = NULL;
    *taken = (Loan *)loans_find(borrower->loans, name);
    if (*taken && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        g_file_get_contents(path, &text, NULL, NULL)) {
        return strcmp(text, (*taken)->transcript) == 0
                   ? NULL
                   : g_strdup("another proof has already been taken under that name");
    }
    Audit audit = replay_file(borrower->auditor, path, borrower->kernel_only);
    g_autoptr(GError) error = NULL;
    char *fault = check_replay(audit, name);
    if (!fault) {
        fault = g_file_get_contents(path, &text, NULL, &error)
                    ? add_loan(borrower, path, text, audit, taken)
                    : g_strdup(error->message);
    }
    kernel_free(audit.kernel);
    return fault;
}

static void take_named(Borrower *borrower, const Command *command, const char *name)
{
    Loan *loan = NULL;
    g_autofree char *fault = take(borrower, command->folder, name, &loan);
    if (fault) {
        diagnostics_error(borrower->project->diagnostics, command->place,
                          "cannot take %s from %s: %s", name, command->folder, fault);
    } else {
        loan->is_given = true;
        loan->is_rule |= command->directions.is_rule;
    }
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* The names of the folder's transcripts without their suffix, in order; or NULL after an error. */
static GPtrArray *list_stems(const Command *command, Diagnostics *diagnostics)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) folder = g_dir_open(command->folder, 0, &error);
    if (!folder) {
        diagnostics_error(diagnostics, command->place, "cannot take lemmas: %s", error->message);
        return NULL;
    }
    GPtrArray *stems = g_ptr_array_new_with_free_func(g_free);
    for (const char *file = NULL; (file = g_dir_read_name(folder));) {
        if (g_str_has_suffix(file, TRANSCRIPT_SUFFIX)) {
            g_ptr_array_add(stems, g_strndup(file, strlen(file) - strlen(TRANSCRIPT_SUFFIX)));
        }
    }
    g_ptr_array_sort(stems, compare_names);
    return stems;
}

/* Takes the transcript whose file fits the glob, if its name does too. A glob passes over what is
 * no theorem, but not over what is damaged. Gives whether it counts as a match. */
static bool take_fitting(Borrower *borrower, const Command *command, const char *stem)
{
    if (glob_is_plain(command->glob) && !command->is_optional) {
        take_named(borrower, command, command->glob);
        return true;
    }
    g_autofree char *path = locate(command->folder, stem);
    Audit audit = replay_file(borrower->auditor, path, false);
    const Transcript *transcript = audit.transcript;
    bool fits =
        !transcript || (is_theorem(transcript) && glob_matches(command->glob, transcript->name));
    if (fits) {
        take_named(borrower, command, transcript ? transcript->name : stem);
    }
    kernel_free(audit.kernel);
    return fits;
}

static void run_command(Borrower *borrower, const Command *command)
{
    Diagnostics *diagnostics = borrower->project->diagnostics;
    g_autoptr(GPtrArray) stems = list_stems(command, diagnostics);
    g_autofree char *glob = g_strdelimit(g_strdup(command->glob), "/", '.');
    Suggestion suggestion = suggestion_for(glob);
    bool matched = false;
    for (guint i = 0; stems && i < stems->len; i++) {
        if (glob_matches(glob, stems->pdata[i])) {
            matched |= take_fitting(borrower, command, stems->pdata[i]);
        } else {
            suggestion_consider(&suggestion, stems->pdata[i]);
        }
    }
    if (stems && !matched && !command->is_optional) {
        g_autofree char *advice = suggestion_advice(&suggestion);
        diagnostics_error(diagnostics, command->place, "no theorem in %s matches '%s'%s",
                          command->folder, command->glob, advice);
    }
}

GPtrArray *loans_take(Project *project, Library *library, bool kernel_only)
{
    Borrower borrower = {project, library, kernel_only, auditor_new(), g_ptr_array_new()};
    Commands commands = script_commands(project->script);
    for (size_t i = 0; i < commands.count; i++) {
        if (commands.items[i].folder) {
            run_command(&borrower, &commands.items[i]);
        }
    }
    auditor_free(borrower.auditor);
    return borrower.loans;
}
