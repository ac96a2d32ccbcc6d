#include "cli/replay.h"

#include "cli/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_LINE_BYTES = 64 };

typedef struct {
    Kernel *store;
    const char **items;
    size_t count;
    size_t capacity;
} Found;

static void add(Found *found, const char *path)
{
    if (found->count == found->capacity) {
        found->capacity = 2 * found->capacity + 1;
        const char **items = kernel_allocate(found->store, found->capacity, sizeof *items);
        for (size_t i = 0; i < found->count; i++) {
            items[i] = found->items[i];
        }
        found->items = items;
    }
    found->items[found->count++] = kernel_name(found->store, path);
}

static int is_transcript(const struct dirent *entry)
{
    return fnmatch("*.proof", entry->d_name, FNM_CASEFOLD) == 0;
}

/* Gives 0, or the error number. */
static int add_path(Found *found, const char *path)
{
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_transcript, versionsort);
    if (count < 0) {
        int error = errno;
        add(found, path);
        return error == ENOTDIR ? 0 : error;
    }
    const char *separator = path[strlen(path) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        char file[PATH_MAX + NAME_MAX + 2];
        snprintf(file, sizeof file, "%s%s%s", path, separator, entries[i]->d_name);
        add(found, file);
        free(entries[i]);
    }
    free(entries);
    return 0;
}

const char *replay_find(Kernel *store, Names paths, Names *files)
{
    Found found = {.store = store};
    for (size_t i = 0; i < paths.count; i++) {
        int error = add_path(&found, paths.items[i]);
        if (error != 0) {
            char message[2 * PATH_MAX];
            snprintf(message, sizeof message, "cannot read %s: %s", paths.items[i],
                     strerror(error));
            return kernel_name(store, message);
        }
    }
    *files = (Names){found.items, found.count};
    return found.count > 0 ? NULL : "there is no transcript (NAME.proof) to audit";
}

const char *denial_shortfall(const Verdict *verdict)
{
    if (verdict->kind == VERDICT_UNDEFINED) {
        return "the only example found depends on an unspecified value";
    }
    /* To refute `false` is to give a model of the axioms, which may take none of them on trust. */
    bool is_model = verdict->kind == VERDICT_REFUTED && verdict->goal->kind == TERM_FALSE;
    return is_model && verdict->assumes.count > 0 ? "the model found leaves some axioms unchecked"
                                                  : NULL;
}

Testimony replay_testimony(const Transcript *transcript)
{
    VerdictKind kind = transcript->verdict->kind;
    size_t length = strlen(DENIAL_PREFIX);
    if (strncmp(transcript->name, DENIAL_PREFIX, length) != 0) {
        return (Testimony){transcript->name, false, kind};
    }
    if (kind != VERDICT_UNDEFINED) {
        kind = kind == VERDICT_PROVED ? VERDICT_REFUTED : VERDICT_PROVED;
    }
    return (Testimony){transcript->name + length, true, kind};
}

/* What an editor has done to the first line of a file that the kernel refused there, or NULL. */
static const char *editors_trace(const char *path)
{
    char start[FIRST_LINE_BYTES] = "";
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    size_t length = fread(start, 1, sizeof start - 1, file);
    fclose(file);
    if (strspn(start, "\xEF\xBB\xFE\xFF") >= 2) {
        return "it starts with a byte-order mark, and a transcript is UTF-8 with none";
    }
    bool has_lone_return = memchr(start, '\r', length) && !memchr(start, '\n', length);
    return has_lone_return ? "its lines end in CR, and a transcript's end in LF or CR LF" : NULL;
}

Audit replay_file(Auditor *auditor, const char *path, bool kernel_only)
{
    Audit audit = audit_file(auditor, path);
    if (audit.reason) {
        memory_check();
    }
    if (audit.transcript && kernel_only && audit.transcript->verdict->trusts.count > 0) {
        audit.reason = "it takes a solver's word, which --kernel-only forbids";
    } else if (audit.transcript && replay_testimony(audit.transcript).denied) {
        audit.reason = denial_shortfall(audit.transcript->verdict);
    } else if (!audit.transcript && audit.line == 1) {
        const char *cause = editors_trace(path);
        audit.reason = cause ? cause : audit.reason;
    }
    return audit;
}
