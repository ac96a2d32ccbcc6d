#include "tactics/glossary.h"

#include "tactics/language/primitives/primitive.h"
#include "tactics/language/program.h"

#include <string.h>

typedef struct {
    const char *word;
    const char *usage;
    const char *summary;
} Gloss;

/* Words that start a tactic. */
static const Gloss prefixes[] = {
    {"match", "match PLACE [anywhere] [as NAME], … => TACTIC",
     "Runs the tactic for each way in which the patterns match."},
    {"once", "once TACTIC", "Has only the first outcome."},
    {"outcome", "outcome N of TACTIC", "Has only the outcome of that number."},
    {"repeat", "repeat [N times] TACTIC", "Goes on for as long as the tactic changes a subgoal."},
    {"solve", "solve TACTIC", "Proves the goal by the tactic, or fails."},
    {"try", "try TACTIC", "Leaves the goal as it is if the tactic fails."},
    {"within", "within N% TACTIC, or within N steps TACTIC",
     "Runs the tactic on a share of the budget."},
};

/* Words that stand inside one. */
static const Gloss infixes[] = {
    {"at", "TACTIC at assumption N, at conclusion N part N, or at $PATTERN$",
     "Aims a built-in tactic at a formula, at a part of one, or at whatever matches."},
    {"else", "TACTIC else TACTIC", "Runs the second only if the first has no outcome."},
};

void program_tactic_words(const Program *program, GPtrArray *words)
{
    for (const Primitive *primitive = primitives; primitive->name; primitive++) {
        g_ptr_array_add(words, (gpointer)primitive->name);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        g_ptr_array_add(words, (gpointer)prefixes[i].word);
    }
    g_autoptr(GList) defined = g_hash_table_get_keys(program->definitions);
    for (const GList *link = defined; link; link = link->next) {
        g_ptr_array_add(words, link->data);
    }
}

void glossary_tactics(const Script *script, GPtrArray *words)
{
    program_tactic_words(script->program, words);
}

void glossary_keywords(GPtrArray *words)
{
    Names keywords = NAMES("anywhere", "assumption", "at", "conclusion", "else", "part", "with");
    for (size_t i = 0; i < keywords.count; i++) {
        g_ptr_array_add(words, (gpointer)keywords.items[i]);
    }
    for (const ModifierWord *known = modifier_words; known->word; known++) {
        g_ptr_array_add(words, (gpointer)known->word);
    }
}

static char *explanation(const char *usage, const char *summary)
{
    return summary ? g_strdup_printf("%s\n    %s\n", usage, summary)
                   : g_strdup_printf("%s\n", usage);
}

static char *explain_from(const Gloss *glosses, size_t count, const char *word)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(glosses[i].word, word) == 0) {
            return explanation(glosses[i].usage, glosses[i].summary);
        }
    }
    return NULL;
}

char *glossary_explain(const Script *script, const char *word)
{
    const Definition *definition = g_hash_table_lookup(script->program->definitions, word);
    if (definition) {
        Wording body = definition->body->wording;
        return g_strdup_printf("tactic %.*s\n", (int)(body.start + body.length - definition->start),
                               definition->start);
    }
    const Primitive *primitive = primitive_find(word);
    if (primitive) {
        return explanation(primitive->usage, primitive->summary);
    }
    char *text = explain_from(prefixes, G_N_ELEMENTS(prefixes), word);
    return text ? text : explain_from(infixes, G_N_ELEMENTS(infixes), word);
}
