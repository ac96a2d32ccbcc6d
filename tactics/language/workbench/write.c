/* The tree of a proof as a tactic, laid out as a person would write it. */
#include "tactics/language/workbench/private.h"

enum { INDENT = 4, BRACE = 2, LONGEST_LAST_BLOCK = 2 };

/* What a step must hold together against. */
typedef enum { BEFORE_NOTHING, BEFORE_STEPS, BEFORE_BLOCKS } Setting;

/* Its further lines start at the column `indent`. */
static void write_wording(GString *out, Wording wording, int indent)
{
    g_autofree char *text = g_strndup(wording.start, wording.length);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (line > lines) {
            g_string_append_printf(out, "\n%*s", indent, "");
        }
        g_string_append(out, g_strstrip(*line));
    }
}

static void write_move(GString *out, Move move, Setting setting, int indent)
{
    Wording wording = move.tactic->wording;
    bool selects = move.outcome > 1;
    bool encloses_all = setting == BEFORE_BLOCKS && (selects || !wording.is_atom);

    /* A step with blocks may rely on backtracking, so it must be followed as one. */
    bool holds_together = wording.is_step && !tactic_comes_apart(move.tactic);
    bool encloses_tactic =
        !holds_together && (selects || (setting != BEFORE_NOTHING && !encloses_all));
    g_string_append(out, encloses_all ? "(" : "");
    if (selects) {
        g_string_append_printf(out, "outcome %u of ", move.outcome);
    }
    g_string_append(out, encloses_tactic ? "(" : "");
    write_wording(out, wording, indent + 1);
    g_string_append(out, encloses_tactic ? ")" : "");
    g_string_append(out, encloses_all ? ")" : "");
}

char *move_text(Move move)
{
    if (!move.tactic->wording.start) {
        return NULL;
    }
    GString *text = g_string_new(NULL);
    write_move(text, move, BEFORE_NOTHING, INDENT);
    return g_string_free(text, FALSE);
}

/* What has been done below a node. */
typedef struct {
    size_t steps;
    bool is_closed;
} Extent;

typedef struct {
    GString *out;
    GHashTable *extents; /* of each node that is not open */
} Writer;

static Extent extent_of(const Writer *writer, const Node *node)
{
    const Extent *extent = g_hash_table_lookup(writer->extents, node);
    return extent ? *extent : (Extent){0};
}

static void measure(const Writer *writer, const Advance *advance)
{
    Extent extent = {1, true};
    for (size_t i = 0; i < advance->count; i++) {
        Extent part = extent_of(writer, &advance->to[i]);
        extent = (Extent){extent.steps + part.steps, extent.is_closed && part.is_closed};
    }
    g_hash_table_insert(writer->extents, advance->from, g_memdup2(&extent, sizeof extent));
}

/* The subgoal whose proof goes on after a ';', or NULL. That is the last, if it is the only one or
 * if its proof is long and all others are closed. */
static const Node *sequel_of(const Writer *writer, const Advance *advance)
{
    if (advance->count == 0) {
        return NULL;
    }
    const Node *last = &advance->to[advance->count - 1];
    for (const Node *other = advance->to; other < last; other++) {
        if (!extent_of(writer, other).is_closed) {
            return NULL;
        }
    }
    size_t shortest = advance->count == 1 ? 1 : LONGEST_LAST_BLOCK + 1;
    return extent_of(writer, last).steps >= shortest ? last : NULL;
}

static size_t count_blocks(const Advance *advance, const Node *sequel)
{
    size_t count = advance->count - (sequel != NULL);
    while (count > 0 && !advance->to[count - 1].advance) {
        count--;
    }
    return count;
}

/* The text so far ends at the column `indent`. */
static void write_node(const Writer *writer, const Node *node, int indent)
{
    GString *out = writer->out;
    if (!node->advance) {
        g_string_append(out, "skip");
        return;
    }
    while (node) {
        const Advance *advance = node->advance;
        node = sequel_of(writer, advance);
        size_t blocks = count_blocks(advance, node);
        write_move(out, advance->move, blocks > 0 ? BEFORE_BLOCKS : BEFORE_STEPS, indent);
        for (size_t i = 0; i < blocks; i++) {
            g_string_append_printf(out, "\n%*s{ ", indent + INDENT, "");
            write_node(writer, &advance->to[i], indent + INDENT + BRACE);
            g_string_append(out, " }");
        }
        if (node) {
            g_string_append_printf(out, " ;\n%*s", indent, "");
        }
    }
}

void workbench_write(const Workbench *workbench, GString *out)
{
    g_autoptr(GHashTable) extents = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Writer writer = {out, extents};
    for (guint i = workbench->advances->len; i-- > 0;) {
        measure(&writer, workbench->advances->pdata[i]);
    }
    g_string_append_printf(out, "%*s", INDENT, "");
    write_node(&writer, workbench->root, INDENT);
    g_string_append_c(out, '\n');
}
