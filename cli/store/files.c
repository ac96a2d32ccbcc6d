#include "cli/store/files.h"

#include "cli/memory.h"
#include "cli/output/terminal.h"
#include "notation/plain_text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* In bytes: it leaves room in a file's name for a number, the suffix and that of a draft. */
enum { MAX_STEM = 200 };

#define DRAFT_SUFFIX ".partial"

struct FileNames {
    GHashTable *goals; /* from each stem that is taken to its goal, or to NULL if it is reserved */
    GHashTable *stems; /* the other way */
};

static char *with_dots(const char *name)
{
    return g_strdelimit(g_strdup(name), "/", '.');
}

static char *file_stem(const char *name)
{
    char *stem = with_dots(name);
    const char *end = NULL;
    g_utf8_validate(stem, (gssize)strnlen(stem, MAX_STEM), &end);
    stem[end - stem] = '\0';
    return stem;
}

char *transcript_path(const char *folder, const char *name)
{
    g_autofree char *stem = file_stem(name);
    g_autofree char *file = g_strconcat(stem, TRANSCRIPT_SUFFIX, NULL);
    return g_build_filename(folder, file, NULL);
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

bool file_names_have(const FileNames *names, const char *goal)
{
    return g_hash_table_contains(names->stems, goal);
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

json_t *file_read_json(const char *path)
{
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
    json_t *value = NULL;
    if (file) {
        char start[sizeof BYTE_ORDER_MARK] = "";
        bool is_marked = fgets(start, sizeof start, file) && strcmp(start, BYTE_ORDER_MARK) == 0;
        value = is_marked || fseek(file, 0, SEEK_SET) == 0 ? json_loadf(file, 0, NULL) : NULL;
        fclose(file);
    }
    if (!value) {
        memory_check();
    }
    return value;
}

bool file_holds(const char *path, const char *text, size_t length)
{
    struct stat status;
    g_autofree char *held = NULL;
    size_t held_length = 0;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           (size_t)status.st_size == length &&
           g_file_get_contents(path, &held, &held_length, NULL) && held_length == length &&
           memcmp(held, text, length) == 0;
}

/* Runs that write the same file take turns, where the file system has locks. The one before has
 * renamed the draft that this one waited for, so this opens another. Gives -1 on failure. */
static int open_draft(const char *draft)
{
    for (;;) {
        int file = open(draft, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, DEFFILEMODE);
        struct stat held;
        struct stat named;
        if (file < 0 || flock(file, LOCK_EX) != 0 || fstat(file, &held) != 0 ||
            (stat(draft, &named) == 0 && named.st_ino == held.st_ino)) {
            return file;
        }
        close(file);
    }
}

static bool fill(int file, const char *text, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t count = write(file, text + done, length - done);
        if (count < 0) {
            return false;
        }
        done += (size_t)count;
    }
    return ftruncate(file, (off_t)length) == 0;
}

/* An earlier text gives way only to one that is on the disk. A network's disk may not say that it
 * is full until the file is closed, and closing a copy keeps the lock. */
static bool flush(int file, const char *path)
{
    if (access(path, F_OK) == 0) {
        return fsync(file) == 0 || errno == EINVAL;
    }
    int copy = dup(file);
    return copy >= 0 && close(copy) == 0;
}

/* Gives 0, or the error number. */
static int replace_by_draft(const char *path, const char *text, size_t length)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *draft = g_strconcat(folder, "/.", name, DRAFT_SUFFIX, NULL);
    int file = open_draft(draft);
    if (file < 0) {
        return errno;
    }
    int error = 0;
    if (!fill(file, text, length) || !flush(file, path) || rename(draft, path) != 0) {
        error = errno;
        unlink(draft);
    }
    close(file);
    return error;
}

/* Signals wait until the draft has been renamed or removed. */
bool file_replace(const char *path, const char *text, size_t length)
{
    if (file_holds(path, text, length)) {
        return true;
    }
    sigset_t all;
    sigset_t earlier;
    sigfillset(&all);
    sigdelset(&all, SIGSEGV);
    sigprocmask(SIG_BLOCK, &all, &earlier);
    int error = replace_by_draft(path, text, length);
    sigprocmask(SIG_SETMASK, &earlier, NULL);
    return error == 0 || complain("cannot write %s: %s", path, g_strerror(error));
}

void folder_remove_drafts(const char *folder)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *file = NULL; files && (file = g_dir_read_name(files));) {
        if (g_pattern_match_simple(".*" TRANSCRIPT_SUFFIX DRAFT_SUFFIX, file)) {
            g_autofree char *path = g_build_filename(folder, file, NULL);
            unlink(path);
        }
    }
}
