#include "cli/store/archive.h"

#include "cli/output/json.h"
#include "cli/output/terminal.h"
#include "cli/results/tally.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

struct Archive {
    char *folder;
    char *lemmas; /* the folder within it */
    Library *library;
    FileNames *files;
    GHashTable *laws; /* the names of those stored */
    json_t *results;
    json_t *partitions;
    int lock; /* the folder, held open */
};

/* A JSON file of the folder: a version, and an array of objects. */
typedef struct {
    const char *file;
    int version;
    const char *key;
    const char *verdict; /* a member that each object has, besides "name" and "file" */
} Ledger;

static const Ledger RESULTS = {"results.json", RESULTS_VERSION, "goals", "verdict"};
static const Ledger PARTITIONS = {"partitions.json", PARTITIONS_VERSION, "operations", "complete"};

static const char SUITE_FILE[] = "suite.json";

/* The system lets go of the lock when the run and its workers end, however they do. The file
 * systems of some clusters have no locks. */
static bool lock_folder(Archive *archive)
{
    archive->lock = open(archive->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (archive->lock < 0) {
        return complain("cannot read %s: %s", archive->folder, g_strerror(errno));
    }
    bool is_locked = flock(archive->lock, LOCK_EX | LOCK_NB) == 0;
    if (!is_locked && errno == EWOULDBLOCK) {
        caution("another run is using %s; waiting for it to end", archive->folder);
        is_locked = flock(archive->lock, LOCK_EX) == 0;
    }
    if (!is_locked) {
        caution("cannot lock %s (%s), so let no other run use it meanwhile", archive->folder,
                g_strerror(errno));
    }
    folder_remove_drafts(archive->folder);
    folder_remove_drafts(archive->lemmas);
    return true;
}

static bool are_entries(const Ledger *ledger, const json_t *entries)
{
    size_t index = 0;
    const json_t *entry = NULL;
    json_array_foreach (entries, index, entry) {
        if (!json_text(entry, "name") || !json_text(entry, "file") ||
            !json_text(entry, ledger->verdict)) {
            return false;
        }
    }
    return json_is_array(entries);
}

bool archive_load(const char *path, int known, json_t **stored)
{
    *stored = file_read_json(path);
    json_int_t version = json_integer_value(json_object_get(*stored, "version"));
    return version <= known ||
           complain("%s has format version %" JSON_INTEGER_FORMAT ", and this zetac knows only %d",
                    path, version, known);
}

/* Damage loses no verdict, as the transcripts hold those. */
static bool read_ledger(const Archive *archive, const Ledger *ledger, json_t **into)
{
    g_autofree char *path = g_build_filename(archive->folder, ledger->file, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return true;
    }
    json_auto_t *stored = NULL;
    if (!archive_load(path, ledger->version, &stored)) {
        return false;
    }
    json_t *entries = json_object_get(stored, ledger->key);
    if (are_entries(ledger, entries)) {
        *into = json_incref(entries);
    } else {
        caution("%s is damaged, and will be replaced", path);
    }
    return true;
}

static bool write_ledger(const Archive *archive, const Ledger *ledger, json_t *entries)
{
    g_autofree char *path = g_build_filename(archive->folder, ledger->file, NULL);
    g_autofree char *text =
        json_document(json_pack("{si sO}", "version", ledger->version, ledger->key, entries));
    return file_replace(path, text, strlen(text));
}

Archive *archive_open(const char *folder, FileNames *files, Library *library)
{
    if (!folder_make(folder)) {
        return NULL;
    }
    Archive *archive = g_new(Archive, 1);
    *archive = (Archive){
        .folder = g_strdup(folder),
        .lemmas = g_build_filename(folder, "lemmas", NULL),
        .library = library,
        .files = files,
        .laws = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    if (!lock_folder(archive) || !read_ledger(archive, &RESULTS, &archive->results)) {
        g_clear_pointer(&archive, archive_free);
    }
    return archive;
}

void archive_free(Archive *archive)
{
    if (archive->lock >= 0) {
        close(archive->lock);
    }
    json_decref(archive->results);
    json_decref(archive->partitions);
    g_free(archive->folder);
    g_free(archive->lemmas);
    g_hash_table_unref(archive->laws);
    g_free(archive);
}

static char *goal_path(const Archive *archive, const char *goal)
{
    return file_names_path(archive->files, archive->folder, goal, TRANSCRIPT_SUFFIX);
}

bool archive_store_lemma(Archive *archive, const char *name, const char *transcript, size_t length)
{
    g_autofree char *path = transcript_path(archive->lemmas, name);
    return folder_make(archive->lemmas) && file_replace(path, transcript, length);
}

static bool remove_outdated(const char *path)
{
    return unlink(path) == 0 || errno == ENOENT ||
           complain("cannot remove the outdated %s: %s", path, g_strerror(errno));
}

bool archive_remove_lemma(Archive *archive, const char *name)
{
    g_autofree char *path = transcript_path(archive->lemmas, name);
    return !archive_has_lemma(archive, name) || remove_outdated(path);
}

bool archive_store_law(Archive *archive, const char *name)
{
    if (!g_hash_table_add(archive->laws, g_strdup(name))) {
        return true;
    }
    size_t length = 0;
    const char *transcript = library_transcript(archive->library, name, &length);
    if (!transcript) {
        return complain("the library has no proof of %s", name);
    }
    Names cited = library_citations(archive->library, name);
    for (size_t i = 0; i < cited.count; i++) {
        if (!archive_store_law(archive, cited.items[i])) {
            return false;
        }
    }
    return archive_store_lemma(archive, name, transcript, length);
}

bool archive_store_goal(Archive *archive, const char *goal, const char *transcript)
{
    g_autofree char *path = goal_path(archive, goal);
    return transcript ? file_replace(path, transcript, strlen(transcript)) : remove_outdated(path);
}

static bool store_proof(Archive *archive, const json_t *proof)
{
    size_t index = 0;
    const json_t *law = NULL;
    json_array_foreach (json_object_get(proof, "cites"), index, law) {
        if (!archive_store_law(archive, json_string_value(law))) {
            return false;
        }
    }
    return archive_store_goal(archive, json_text(proof, "name"), json_text(proof, "transcript"));
}

bool archive_store_verdict(Archive *archive, Kernel *kernel, const Conjecture *goal,
                           const Verdict *verdict)
{
    json_auto_t *proof = proof_new(kernel, goal, verdict);
    return store_proof(archive, proof);
}

bool archive_store_results(Archive *archive, json_t *entries)
{
    return write_ledger(archive, &RESULTS, entries);
}

bool archive_forget_contradictions(Archive *archive)
{
    size_t count = json_array_size(archive->results);
    for (size_t i = count; i-- > 0;) {
        const json_t *entry = json_array_get(archive->results, i);
        const char *goal = json_text(entry, "name");
        if (json_object_get(entry, "contradiction") && file_names_have(archive->files, goal)) {
            if (!archive_store_goal(archive, goal, NULL)) {
                return false;
            }
            json_array_remove(archive->results, i);
        }
    }
    return json_array_size(archive->results) == count ||
           archive_store_results(archive, archive->results);
}

void archive_load_contradictions(const char *folder, json_t *contradictions)
{
    g_autofree char *path = g_build_filename(folder, RESULTS.file, NULL);
    json_auto_t *stored = file_read_json(path);
    size_t index = 0;
    const json_t *entry = NULL;
    json_array_foreach (json_object_get(stored, RESULTS.key), index, entry) {
        tally_note_contradiction(contradictions, entry);
    }
}

bool archive_read_partitions(Archive *archive)
{
    bool is_read = read_ledger(archive, &PARTITIONS, &archive->partitions);
    archive->partitions = archive->partitions ? archive->partitions : json_array();
    return is_read;
}

/* With other strategies the name of a class means something else, so the transcripts of an
 * `earlier` result go before the new one is stored. Those stay that `proofs` would only write
 * again. */
static bool make_way(Archive *archive, const json_t *earlier, const json_t *proofs)
{
    g_autoptr(GHashTable) unchanged = g_hash_table_new(g_str_hash, g_str_equal);
    size_t index = 0;
    const json_t *item = NULL;
    json_array_foreach (proofs, index, item) {
        const char *name = g_intern_string(json_text(item, "name"));
        const char *text = json_text(item, "transcript");
        file_names_add(archive->files, name);
        g_autofree char *path = goal_path(archive, name);
        if (file_holds(path, text, strlen(text))) {
            g_hash_table_add(unchanged, (void *)name);
        }
    }
    json_array_foreach (json_object_get(earlier, "transcripts"), index, item) {
        const char *name = json_string_value(item);
        if (name && !g_hash_table_contains(unchanged, name) &&
            !archive_store_goal(archive, name, NULL)) {
            return false;
        }
    }
    return true;
}

static bool store_proofs(Archive *archive, const json_t *proofs)
{
    bool is_stored = true;
    for (size_t i = 0; is_stored && i < json_array_size(proofs); i++) {
        is_stored = store_proof(archive, json_array_get(proofs, i));
    }
    return is_stored;
}

/* A copy that lists them. It is stored first, so that the next run finds the transcripts of an
 * interrupted one. */
static json_t *with_transcripts(json_t *result, const json_t *proofs)
{
    json_t *stored = json_copy(result);
    json_t *names = json_array();
    json_object_set_new(stored, "transcripts", names);
    for (size_t i = 0; i < json_array_size(proofs); i++) {
        json_array_append(names, json_object_get(json_array_get(proofs, i), "name"));
    }
    return stored;
}

bool archive_store_partition(Archive *archive, json_t *result, const json_t *proofs)
{
    json_t *stored = with_transcripts(result, proofs);
    size_t place = 0;
    const json_t *earlier = NULL;
    while ((earlier = json_array_get(archive->partitions, place)) &&
           !g_str_equal(json_text(earlier, "name"), json_text(result, "name"))) {
        place++;
    }
    bool is_stored = make_way(archive, earlier, proofs);
    json_array_remove(archive->partitions, place);
    json_array_insert_new(archive->partitions, place, stored);
    return is_stored && write_ledger(archive, &PARTITIONS, archive->partitions) &&
           store_proofs(archive, proofs);
}

bool archive_store_suite(Archive *archive, json_t *suite, const json_t *proofs)
{
    g_autofree char *path = g_build_filename(archive->folder, SUITE_FILE, NULL);
    json_auto_t *earlier = NULL;
    g_autofree char *text = json_document(with_transcripts(suite, proofs));
    return archive_load(path, SUITE_VERSION, &earlier) && make_way(archive, earlier, proofs) &&
           file_replace(path, text, strlen(text)) && store_proofs(archive, proofs);
}

json_t *archive_load_suite(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, SUITE_FILE, NULL);
    return file_read_json(path);
}

const json_t *archive_results(const Archive *archive)
{
    return archive->results;
}

char *archive_find_goal(const Archive *archive, const char *goal)
{
    g_autofree char *path = goal_path(archive, goal);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

const char *archive_cited_goal(const Archive *archive, const char *citation)
{
    return file_names_cited(archive->files, citation);
}

bool archive_has_lemma(const Archive *archive, const char *name)
{
    g_autofree char *path = transcript_path(archive->lemmas, name);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}
