#include "cli/explore/plan.h"

#include "cli/project/subjects.h"

#include <sys/resource.h>
#include <unistd.h>

enum { DEFAULT_MININT = -1, BITS_A_MEGABYTE = 20, USEFUL_THREADS = 8, MEGABYTES_A_THREAD = 256 };

Options expedition_options(const Options *options)
{
    /* A Z set's default size gives way to its axioms, so it is left to the search. */
    Options small = *options;
    small.integers.small = true;
    if (!small.set_size && notation_of_file(options->paths.items[0]) == NOTATION_B) {
        small.set_size = DEFAULT_SET_SIZE;
    }
    return small;
}

/* What `ulimit -v` allows. */
static size_t address_space(void)
{
    struct rlimit space;
    return getrlimit(RLIMIT_AS, &space) == 0 ? space.rlim_cur : SIZE_MAX;
}

/* Of the computer's, or of what a container or `ulimit -v` allows if that is less. */
static size_t half_of_memory(void)
{
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    g_autofree char *quota = NULL;
    if (g_file_get_contents("/sys/fs/cgroup/memory.max", &quota, NULL, NULL) &&
        g_ascii_isdigit(*quota)) {
        bytes = MIN(bytes, g_ascii_strtoull(quota, NULL, 10));
    }
    return MIN(bytes, address_space()) / 2;
}

/* Beyond a few, threads only wait for the store. Each reserves memory for its stack and values,
 * which the states must not need. */
static unsigned thread_count(unsigned jobs, size_t state_bytes)
{
    size_t wanted = jobs > 0 ? jobs : MIN(g_get_num_processors(), USEFUL_THREADS);
    size_t spare = MIN(half_of_memory(), address_space() - MIN(state_bytes, address_space()));
    return (unsigned)MIN(wanted, (spare >> BITS_A_MEGABYTE) / MEGABYTES_A_THREAD);
}

static uint64_t graph_limit(const Options *options)
{
    if (options->dot) {
        return UINT64_MAX;
    }
    return options->out ? MAX_STORED_STATES : 0;
}

bool expedition_plan(Project *project, const Options *options, Expedition *expedition)
{
    const Machine *machine = subjects_machine(project, options);
    if (!machine) {
        return false;
    }
    IntegerBounds integers = options->integers;
    *expedition = (Expedition){
        .machine = machine,
        .bounded = integers.maximum.given && notation_of(project->kernel) == NOTATION_Z,
        .least = integers.minimum.given ? integers.minimum.value : DEFAULT_MININT,
        .greatest = integers.maximum.value,
        .specification = project->specification,
        .keeps_going = options->keep_going,
        .ignores_deadlock = options->no_deadlock,
        .graph_limit = graph_limit(options),
        .max_states = options->max_states,
        .max_bytes = options->max_memory ? options->max_memory : half_of_memory(),
    };
    expedition->threads = thread_count(options->jobs, expedition->max_bytes);
    Names reach = {&options->reach, options->reach != NULL};
    return project_read_predicates(project, machine, "--invariant", options->invariants,
                                   &expedition->invariant) &&
           project_read_predicates(project, machine, "--reach", reach, &expedition->target);
}
