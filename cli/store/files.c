#include "cli/store/files.h"

#include "cli/output/terminal.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* In bytes: it leaves room in a file's name for a number, the suffix and a temporary suffix. */
enum { MAX_STEM = 200 };

struct FileNames {
    GHashTable *goals; /* from each stem that is taken to its goal, or to NULL if it is reserved */
    GHashTable *stems; /* the other way */
};

static char *with_dots(const char *name)
{
    return g_strdelimit(g_strdup(name), "/", '.');
}

char *file_stem(const char *name)
{
    char *stem = with_dots(name);
    const char *end = NULL;
    g_utf8_validate(stem, (gssize)strnlen(stem, MAX_STEM), &end);
    stem[end - stem] = '\0';
    return stem;
}

static char *first_not_taken(const FileNames *names, const char *goal)
{
    g_autofree char *plain = file_stem(goal);
    char *stem = g_strdup(plain);
    for (unsigned number = 2; g_hash_table_contains(names->goals, stem); number++) {
        g_free(stem);
        stem = g_strdup_printf("%s~%u", plain, number);
    }
    return stem;
}

FileNames *file_names_new(void)
{
    FileNames *names = g_new(FileNames, 1);
    *names = (FileNames){
        .goals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .stems = g_hash_table_new(g_str_hash, g_str_equal),
    };
    return names;
}

void file_names_free(FileNames *names)
{
    g_hash_table_unref(names->stems);
    g_hash_table_unref(names->goals);
    g_free(names);
}

void file_names_reserve(FileNames *names, const char *name)
{
    g_hash_table_insert(names->goals, file_stem(name), NULL);
}

void file_names_add(FileNames *names, const char *goal)
{
    char *stem = first_not_taken(names, goal);
    g_hash_table_insert(names->goals, stem, (void *)goal);
    g_hash_table_insert(names->stems, (void *)goal, stem);
}

char *file_names_path(const FileNames *names, const char *folder, const char *goal,
                      const char *suffix)
{
    const char *stem = g_hash_table_lookup(names->stems, goal);
    g_autofree char *other = stem ? NULL : first_not_taken(names, goal);
    g_autofree char *file = g_strconcat(stem ? stem : other, suffix, NULL);
    return g_build_filename(folder, file, NULL);
}

const char *file_names_citation(const FileNames *names, const char *goal)
{
    const char *stem = g_hash_table_lookup(names->stems, goal);
    g_autofree char *plain = with_dots(goal);
    return strcmp(stem, plain) == 0 ? goal : stem;
}

const char *file_names_cited(const FileNames *names, const char *citation)
{
    g_autofree char *stem = with_dots(citation);
    return g_hash_table_lookup(names->goals, stem);
}

bool folder_make(const char *folder)
{
    return (g_mkdir_with_parents(folder, ACCESSPERMS) == 0 && access(folder, W_OK | X_OK) == 0) ||
           complain("cannot write in %s: %s", folder, g_strerror(errno));
}

/* Signals wait until the temporary file has been renamed or removed. */
bool file_replace(const char *path, const char *text, size_t length)
{
    g_autoptr(GError) error = NULL;
    sigset_t all;
    sigset_t earlier;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &earlier);
    bool written = g_file_set_contents(path, text, (gssize)length, &error);
    sigprocmask(SIG_SETMASK, &earlier, NULL);
    return written || complain("cannot write %s: %s", path, error->message);
}
