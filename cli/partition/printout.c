#include "cli/partition/printout.h"

#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/partition/result.h"
#include "cli/partition/scores.h"
#include "cli/results/entry.h"

/* A line's width leaves room for a tag. */
enum { LINE_WIDTH = 87, INDENT = 2, LABEL_WIDTH = 8 };

/* With more infeasible classes than this, neighbours among them share a line. */
enum { MAX_INFEASIBLE_IN_FULL = 10 };

static const Colour fate_colours[FATE_COUNT] = {
    [FATE_FEASIBLE] = COLOUR_GREEN,  [FATE_INFEASIBLE] = COLOUR_NONE, [FATE_EXCLUDED] = COLOUR_NONE,
    [FATE_UNTESTED] = COLOUR_YELLOW, [FATE_UNKNOWN] = COLOUR_YELLOW,
};

/* Finishes a line that has its tag. It goes on to another, at `indent`, only between pieces. */
static void print_pieces(const char *opening, char **pieces, const char *joint, int indent)
{
    g_autoptr(GString) line = g_string_new(opening);
    for (char **piece = pieces; *piece; piece++) {
        if (piece != pieces) {
            g_string_append(line, joint);
            if (g_utf8_strlen(line->str, -1) + 1 + g_utf8_strlen(*piece, -1) > LINE_WIDTH) {
                puts(line->str);
                terminal_tag(stdout, COLOUR_NONE, "");
                g_string_printf(line, "%*s", indent, "");
            } else {
                g_string_append_c(line, ' ');
            }
        }
        g_string_append(line, *piece);
    }
    puts(line->str);
}

/* Either the row's results or the rest of it. B has one name for a variable, before and after. */
static void print_values(const json_t *result, const json_t *class, size_t row, bool of_results,
                         int indent)
{
    const json_t *notes = json_array_get(json_object_get(class, "rows"), row);
    g_autoptr(GPtrArray) pieces = g_ptr_array_new_with_free_func(g_free);
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach (json_array_get(json_object_get(class, "data"), row), name, value) {
        if (json_has_text(json_object_get(result, "results"), name) == of_results) {
            const char *mark = row_mark(notes, name);
            int length =
                (int)(json_text(class, "substitution") ? strcspn(name, "'") : strlen(name));
            g_ptr_array_add(pieces,
                            g_strdup_printf("%.*s = %s%s%s", length, name, json_string_value(value),
                                            mark ? " " : "", mark ? mark : ""));
        }
    }
    if (pieces->len > 0) {
        g_ptr_array_add(pieces, NULL);
        g_autofree char *opening = g_strdup_printf("%*s%-*s", indent, "", LABEL_WIDTH,
                                                   of_results                        ? "expect"
                                                   : json_object_get(notes, "added") ? "added"
                                                                                     : "given");
        terminal_tag(stdout, COLOUR_NONE, "");
        print_pieces(opening, (char **)pieces->pdata, ";", indent + LABEL_WIDTH);
    }
}

static void print_step(const json_t *step, int indent, Notation notation)
{
    g_autofree char *label =
        json_object_get(step, "written")
            ? g_strdup_printf("%s (%s)", json_text(step, "name"), json_text(step, "strategy"))
            : g_strdup(json_text(step, "name"));
    bool is_b = notation == NOTATION_B;
    if (json_says(step, "condition", is_b ? "btrue" : "true")) {
        printf("%*s%s\n", indent, "", label);
        return;
    }
    g_autofree char *opening = g_strdup_printf("%*s%s: ", indent, "", label);
    g_auto(GStrv) conjuncts = g_strsplit(json_text(step, "condition"), is_b ? " & " : " ∧ ", 0);
    print_pieces(opening, conjuncts, is_b ? " &" : " ∧", indent + 2 * INDENT);
}

/* The branches that lead to `class` and not to the one before it, and then its own line, which
 * runs up to `last` if that is another class. Gives the indent for what goes under that. */
static int print_path(const json_t *class, const json_t *previous, const json_t *last,
                      Notation notation)
{
    const json_t *path = json_object_get(class, "path");
    size_t depth = json_array_size(path);
    for (size_t i = 0; i + 1 < depth; i++) {
        const json_t *step = json_array_get(path, i);
        if (!json_equal(step, json_array_get(json_object_get(previous, "path"), i))) {
            terminal_tag(stdout, COLOUR_NONE, "");
            print_step(step, INDENT * (int)i, notation);
        }
    }
    Fate fate = class_fate(class);
    terminal_tag(stdout, fate_colours[fate], fate_names[fate]);
    if (depth == 0) {
        puts(json_text(class, "name"));
        return INDENT;
    }
    int indent = INDENT * (int)(depth - 1);
    if (last == class) {
        print_step(json_array_get(path, depth - 1), indent, notation);
    } else {
        printf("%*s%s to %s\n", indent, "", json_text(class, "name"), json_text(last, "name"));
    }
    return INDENT * (int)depth;
}

static void print_rests(const json_t *owner, const char *key, const char *heading, int indent)
{
    g_autofree char *indented = g_strdup_printf("%*s%s", indent, "", heading);
    terminal_list(stdout, owner, key, indented);
}

static void print_class(const json_t *result, const json_t *class, const json_t *previous,
                        Notation notation)
{
    int indent = print_path(class, previous, class, notation);
    if (json_text(class, "substitution")) {
        g_autofree char *opening = g_strdup_printf("%*s%-*s", indent, "", LABEL_WIDTH, "does");
        g_auto(GStrv) steps = g_strsplit(json_text(class, "substitution"), " || ", 0);
        terminal_tag(stdout, COLOUR_NONE, "");
        print_pieces(opening, steps, " ||", indent + LABEL_WIDTH);
    }
    if (json_text(class, "reason")) {
        terminal_detail(stdout, "%*s%s", indent, "", json_text(class, "reason"));
    }
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(class, "rows"), index, item) {
        print_values(result, class, index, false, indent);
        print_values(result, class, index, true, indent);
    }
    json_array_foreach (json_object_get(class, "goals"), index, item) {
        if (entry_standing(item) != STANDING_PROVED) {
            continue;
        }
        if (g_str_has_suffix(json_text(item, "name"), "/outside")) {
            terminal_detail(stdout, "%*sproved to be outside the precondition", indent, "");
        }
        print_rests(item, "trusts", "trusts", indent);
        print_rests(item, "assumes", "assumes", indent);
    }
}

/* It is infeasible on nobody's word but the kernel's, and no tester wrote it. */
static bool may_share_line(const json_t *class)
{
    const json_t *path = json_object_get(class, "path");
    const json_t *proof = json_array_get(json_object_get(class, "goals"), 0);
    return class_fate(class) == FATE_INFEASIBLE && json_length(proof, "trusts") == 0 &&
           !json_object_get(json_array_get(path, json_array_size(path) - 1), "written");
}

static bool are_siblings(const json_t *first, const json_t *second)
{
    const json_t *ours = json_object_get(first, "path");
    const json_t *theirs = json_object_get(second, "path");
    size_t depth = json_array_size(ours);
    return depth == json_array_size(theirs) &&
           (depth < 2 ||
            json_equal(json_array_get(ours, depth - 2), json_array_get(theirs, depth - 2)));
}

/* The index of the last class that may share a line with the one at `start`. */
static size_t end_of_line(const json_t *classes, size_t start)
{
    const json_t *first = json_array_get(classes, start);
    size_t end = start;
    while (may_share_line(first) && end + 1 < json_array_size(classes) &&
           may_share_line(json_array_get(classes, end + 1)) &&
           are_siblings(first, json_array_get(classes, end + 1))) {
        end++;
    }
    return end;
}

static size_t count_classes(const json_t *result, Fate fate)
{
    size_t count = 0;
    size_t index = 0;
    const json_t *class = NULL;
    json_array_foreach (json_object_get(result, "classes"), index, class) {
        count += class_fate(class) == fate;
    }
    return count;
}

static void print_classes(const json_t *result, Notation notation)
{
    const json_t *classes = json_object_get(result, "classes");
    bool is_brief = count_classes(result, FATE_INFEASIBLE) > MAX_INFEASIBLE_IN_FULL;
    const json_t *previous = NULL;
    for (size_t start = 0, end = 0; start < json_array_size(classes); start = end + 1) {
        const json_t *class = json_array_get(classes, start);
        end = is_brief ? end_of_line(classes, start) : start;
        if (end == start) {
            print_class(result, class, previous, notation);
        } else {
            print_path(class, previous, json_array_get(classes, end), notation);
        }
        previous = class;
    }
}

/* It is nearly always the same for every row, so it is said once. */
static void print_proviso(const json_t *result)
{
    json_auto_t *all = json_pack("{s[]}", "assumes");
    size_t index = 0;
    const json_t *class = NULL;
    json_array_foreach (json_object_get(result, "classes"), index, class) {
        const json_t *rows = json_object_get(class, "rows");
        for (size_t i = 0; i < json_array_size(rows); i++) {
            json_unite(json_object_get(all, "assumes"),
                       json_object_get(json_array_get(rows, i), "assumes"));
        }
    }
    terminal_list(stdout, all, "assumes",
                  "the rows hold provided that these axioms are consistent:");
}

static void print_goals(FILE *stream, const json_t *owner, bool shows_proved)
{
    size_t index = 0;
    const json_t *entry = NULL;
    json_array_foreach (json_object_get(owner, "goals"), index, entry) {
        if (shows_proved || entry_standing(entry) != STANDING_PROVED) {
            entry_print(stream, entry);
        }
        const json_t *overlap = json_object_get(entry, "overlap");
        if (overlap) {
            terminal_detail(stream, "so %s and %s overlap",
                            json_string_value(json_array_get(overlap, 0)),
                            json_string_value(json_array_get(overlap, 1)));
        }
    }
}

static void print_summary(const json_t *result)
{
    size_t rows = 0;
    size_t total = 0;
    const json_t *class = NULL;
    json_array_foreach (json_object_get(result, "classes"), total, class) {
        rows += json_length(class, "data");
    }
    printf("\n%s has %zu class%s", json_text(result, "name"), total, total == 1 ? "" : "es");
    terminal_census(stdout, json_object_get(result, "classes"), (Names){fate_names, FATE_COUNT});
    printf("; %zu row%s of data.\n", rows, plural(rows));
}

/* B has no names for an outcome, so only the state and inputs of a witness are shown. */
static json_t *goals_without_outcomes(const json_t *result)
{
    json_t *goals = json_deep_copy(json_object_get(result, "goals"));
    size_t index = 0;
    const json_t *entry = NULL;
    json_array_foreach (goals, index, entry) {
        json_t *witness = json_object_get(entry, "witness");
        const char *name = NULL;
        json_t *value = NULL;
        void *next = NULL;
        json_object_foreach_safe(witness, next, name, value)
        {
            if (strchr(name, '\'') || json_has_text(json_object_get(result, "results"), name)) {
                json_object_del(witness, name);
            }
        }
    }
    return json_pack("{so}", "goals", goals);
}

static void print_own_goals(FILE *stream, const json_t *result, bool shows_proved,
                            Notation notation)
{
    json_auto_t *brief = notation == NOTATION_B ? goals_without_outcomes(result) : NULL;
    print_goals(stream, brief ? brief : result, shows_proved);
}

void result_print(const json_t *result, Notation notation)
{
    const json_t *classes = json_object_get(result, "classes");
    print_classes(result, notation);
    print_proviso(result);
    for (size_t i = 0; i < json_array_size(classes); i++) {
        print_goals(stdout, json_array_get(classes, i), false);
    }
    print_own_goals(stdout, result, true, notation);
    print_summary(result);
    scores_print(result);
}

void result_print_doubts(const json_t *result, Notation notation)
{
    size_t index = 0;
    const json_t *class = NULL;
    json_array_foreach (json_object_get(result, "classes"), index, class) {
        Fate fate = class_fate(class);
        if (fate == FATE_UNKNOWN || fate == FATE_UNTESTED) {
            terminal_tag(stderr, fate_colours[fate], fate_names[fate]);
            fprintf(stderr, "%s has no data\n", json_text(class, "name"));
        }
        if (json_text(class, "reason")) {
            terminal_detail(stderr, "%s", json_text(class, "reason"));
        }
        print_goals(stderr, class, false);
    }
    print_own_goals(stderr, result, false, notation);
    scores_print_doubts(result);
}
