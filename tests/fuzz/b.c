/* Reads any bytes as a B component, and prints the operations of one that has no errors. */
#include "notation/b/parser/loader.h"
#include "notation/print.h"
#include "tests/fuzz/fuzz.h"

#include "machine/machine.h"

enum { ONE_FAULTY_IN = 16 };

/* The machines and definitions that it names are found among the seeds. */
static const Source *source_of(Diagnostics *diagnostics, const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    return diagnostics_add_text(diagnostics, "tests/fuzz/b/input.mch", size > 0 ? text : "");
}

static bool parses(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Diagnostics *diagnostics = diagnostics_new();
    const Source *source = source_of(diagnostics, data, size);
    BFiles files = b_files_read(&arena, diagnostics, &source, 1);
    bool is_sound = diagnostics_error_count(diagnostics) == 0;
    fuzz_format(diagnostics);
    b_files_free(&files);
    diagnostics_free(diagnostics);
    arena_clear(&arena);
    return is_sound;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Checking starts by reading the toolkits, which takes far longer than all the rest. */
    if (!parses(data, size) && size % ONE_FAULTY_IN != 0) {
        return 0;
    }
    Kernel *kernel = kernel_new();
    Diagnostics *diagnostics = diagnostics_new();
    const Source *source = source_of(diagnostics, data, size);
    Specification *specification = fuzz_read(kernel, source, diagnostics);
    const Machine *machine =
        diagnostics_error_count(diagnostics) == 0 ? specification_machine(specification) : NULL;
    for (size_t i = 0; machine && i < machine->operation_count; i++) {
        if (machine->operations[i]->effect) {
            g_free(print_term(kernel, machine->operations[i]->effect, MARKUP_UNICODE));
        }
    }
    fuzz_format(diagnostics);
    specification_free(specification);
    diagnostics_free(diagnostics);
    kernel_free(kernel);
    return 0;
}
