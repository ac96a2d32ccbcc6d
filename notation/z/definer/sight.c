#include "notation/z/definer/sight.h"

/* Globals that were declared one after another in the same section. */
typedef struct {
    const Section *section;
    guint start; /* in the specification's `declared` */
    guint end;
    bool visible;
} Run;

struct Sight {
    GArray *runs;       /* of Run */
    GHashTable *hidden; /* the names that have ever been out of sight */
};

Sight *sight_new(void)
{
    Sight *sight = g_new(Sight, 1);
    sight->runs = g_array_new(FALSE, FALSE, sizeof(Run));
    sight->hidden = g_hash_table_new(g_str_hash, g_str_equal);
    return sight;
}

void sight_free(Sight *sight)
{
    g_array_unref(sight->runs);
    g_hash_table_unref(sight->hidden);
    g_free(sight);
}

static void end_run(Specification *specification)
{
    GArray *runs = specification->sight->runs;
    guint start = runs->len > 0 ? g_array_index(runs, Run, runs->len - 1).end : 0;
    Run run = {specification->section, start, specification->declared->len, true};
    if (run.start < run.end) {
        g_array_append_val(runs, run);
    }
}

static void hide(Specification *specification, Run *run)
{
    for (guint i = run->start; i < run->end; i++) {
        const Global *global = specification->declared->pdata[i];
        g_hash_table_remove(specification->globals, global->name);
        g_hash_table_add(specification->sight->hidden, (char *)global->name);
    }
    run->visible = false;
}

static void show(Specification *specification, Run *run, Diagnostics *diagnostics)
{
    const Section *section = specification->section;
    for (guint i = run->start; i < run->end; i++) {
        Global *global = specification->declared->pdata[i];
        const Global *other = g_hash_table_lookup(specification->globals, global->name);
        if (section && other && other != global) {
            diagnostics_error(diagnostics, section->place,
                              "this section inherits `%s` twice, from %s:%u and from %s:%u",
                              global->name, global->place.file, global->place.line,
                              other->place.file, other->place.line);
        }
        g_hash_table_insert(specification->globals, (char *)global->name, global);
    }
    run->visible = true;
}

void sight_enter(Specification *specification, const Section *section, Diagnostics *diagnostics)
{
    if (section == specification->section) {
        return;
    }
    end_run(specification);

    /* Outside sections one run may hide another's names, so then the table is made afresh. */
    bool afresh = !section || !specification->section;
    specification->section = section;
    GArray *runs = specification->sight->runs;
    for (guint i = 0; i < runs->len; i++) {
        Run *run = &g_array_index(runs, Run, i);
        if (run->visible && (afresh || !section_sees(section, run->section))) {
            hide(specification, run);
        }
    }
    for (guint i = 0; i < runs->len; i++) {
        Run *run = &g_array_index(runs, Run, i);
        if (!run->visible && section_sees(section, run->section)) {
            show(specification, run, diagnostics);
        }
    }
}

const char *sight_symbol_name(const Reading *reading, const char *name)
{
    const Section *section = reading->specification->section;
    if (!section || !g_hash_table_contains(reading->specification->sight->hidden, name)) {
        return name;
    }
    g_autofree char *qualified = g_strconcat(section->name, ".", name, NULL);
    return kernel_name(reading->kernel, qualified);
}
