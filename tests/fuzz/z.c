/* Reads any bytes as a Z document, and prints the conjectures of one that has no errors. */
#include "notation/print.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Kernel *kernel = kernel_new();
    Diagnostics *diagnostics = diagnostics_new();
    g_autofree char *text = g_strndup((const char *)data, size);
    const Source *source =
        diagnostics_add_text(diagnostics, "build/fuzz/input.tex", size > 0 ? text : "");
    Specification *specification = fuzz_read(kernel, source, diagnostics);
    if (diagnostics_error_count(diagnostics) == 0) {
        for (size_t i = 0; i < specification_conjecture_count(specification); i++) {
            const Term *formula = specification_conjecture(specification, i)->formula;
            g_free(print_term(kernel, formula, i % 2 ? MARKUP_LATEX : MARKUP_UNICODE));
        }
    }
    fuzz_format(diagnostics);
    specification_free(specification);
    diagnostics_free(diagnostics);
    kernel_free(kernel);
    return 0;
}
