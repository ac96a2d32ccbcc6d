# make            builds build/zetac and build/zetac-audit, with their data and man pages
# make install    installs them under PREFIX; `make uninstall` removes them
# make dist       writes the sources to zetac-VERSION.tar.gz
# make demo       builds the programs and shows what they do
# make test       runs the tests under ASan and UBSan
# make test-system
#                 runs those that need Slurm, a small disk or a cap on memory
# make bench      measures time and memory
# make fuzz       runs libFuzzer on the readers of FUZZ, for FUZZ_SECONDS each
#
# Only the last five install any packages that are missing. docs/installing.md lists the variables.

VERSION := $(shell sed -n 's/^.define ZETAC_VERSION "\(.*\)"$$/\1/p' cli/status.h)
BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wconversion
SANITIZE = -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

# Each folder may use only those before it.
FOLDERS = kernel machine notation evaluator solvers tactics analyses cli
PACKAGES = glib-2.0 jansson gmp libedit zlib
PACKAGE_FLAGS := $(shell pkg-config --cflags $(PACKAGES) 2>/dev/null)
PACKAGE_LIBRARIES := $(shell pkg-config --libs $(PACKAGES) 2>/dev/null)
INCLUDES = -I. $(patsubst -I%,-isystem %,$(PACKAGE_FLAGS))
LIBRARIES = -Wl,--as-needed $(PACKAGE_LIBRARIES) -lcsv -ldl -lm -pthread
LANGUAGE = -std=c17 -D_GNU_SOURCE $(INCLUDES) $(WARNINGS)

sources = $(sort $(if $(wildcard $1),$(shell find $(wildcard $1) -name '*.c' ! -name main.c ! -name '*_main.c')))
objects = $(patsubst %.c,$(BUILD)/objects/%.o,$1)

# The build tree mirrors the installed one.
DATA = $(BUILD)/lib/zetac
THEORIES = $(addprefix $(DATA)/,$(sort $(shell find theories -type f)))
TEMPLATES = $(addprefix $(DATA)/,$(sort $(shell find templates -type f)))
LAWS = $(DATA)/laws.index
SCRIPTS = $(patsubst tools/%,$(BUILD)/%,$(wildcard tools/zetac-*))
PROGRAMS = $(BUILD)/zetac $(BUILD)/zetac-audit $(SCRIPTS)
PAGES = $(BUILD)/man/man1/zetac.1

# The build folder remembers Z3_PREFIX, so that `make install` installs what was built.
Z3_CHOICE = $(BUILD)/z3-prefix
Z3_PREFIX ?= $(file <$(Z3_CHOICE))
Z3_INCLUDES = $(if $(Z3_PREFIX),-isystem "$(Z3_PREFIX)/include")
Z3_LIBRARIES = $(if $(Z3_PREFIX),-L"$(Z3_PREFIX)/lib" -Xlinker -rpath="$(Z3_PREFIX)/lib") -lz3
Z3_HEADER := $(shell $(CC) $(Z3_INCLUDES) $(CPPFLAGS) -E -include z3.h -x c /dev/null >/dev/null 2>&1 && echo found)
FINDERS = $(filter-out $(if $(Z3_HEADER),,z3),$(patsubst plugins/%/,%,$(sort $(dir $(wildcard plugins/*/*.c)))))
PLUGINS = $(FINDERS:%=$(DATA)/plugins/%.so)
PRODUCTS = $(PROGRAMS) $(THEORIES) $(TEMPLATES) $(PLUGINS) $(LAWS)

.PHONY: all install install-strip uninstall dist demo test test-system run-tests bench fuzz flags clean
.SECONDEXPANSION:
.DELETE_ON_ERROR:
.PRECIOUS: $(BUILD)/fuzz-%
.SECONDARY: $(call objects,$(call sources,plugins tests/plugins tests/fuzz))

all: $(PRODUCTS) $(PAGES)
ifndef Z3_HEADER
	@echo "z3.h is missing (Debian's package libz3-dev), so the z3 finder was not built." >&2
endif

$(BUILD)/objects/%.o: %.c
	$(if $(PACKAGE_LIBRARIES),,$(error GLib, Jansson, GMP, libedit, zlib or pkg-config is missing; \
	    'tools/install-packages build' installs them))
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(EXTRA) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/libzetac.a: $(call objects,$(call sources,$(FOLDERS)))
	@rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/zetac: $(call objects,cli/main.c) $(BUILD)/libzetac.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(BUILD)/zetac-audit: $(call objects,cli/audit_main.c cli/replay.c cli/memory.c cli/output/screen.c \
                                     $(call sources,kernel))
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell pkg-config --libs gmp) -pthread -o $@

$(THEORIES) $(TEMPLATES): $(DATA)/%: %
	@mkdir -p $(@D)
	cp $< $@

$(SCRIPTS): $(BUILD)/%: tools/%
	@mkdir -p $(@D)
	cp $< $@

$(BUILD)/zetac-library: $(call objects,cli/library_main.c) $(BUILD)/libzetac.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

# The library is whatever the folder holds, so the copies of removed files must go.
$(DATA)/laws.index: $(BUILD)/zetac-library $(THEORIES)
	@rm -f $(filter-out $(THEORIES),$(shell find $(DATA)/theories -type f))
	$< $(DATA)/theories $@

# A plugin links nothing of ours: the host hands it a table of functions.
$(BUILD)/objects/plugins/%.o: EXTRA += -fPIC -Iplugins
$(BUILD)/objects/plugins/z3/%.o: EXTRA += $(Z3_INCLUDES)
$(DATA)/plugins/z3.so: LIBRARIES += $(Z3_LIBRARIES)
$(call objects,$(call sources,plugins/z3)): $(Z3_CHOICE)

ifneq ($(Z3_PREFIX),$(file <$(Z3_CHOICE)))
.PHONY: $(Z3_CHOICE)
endif
$(Z3_CHOICE):
	@case "$(Z3_PREFIX)" in "") ;; /*) test -f "$(Z3_PREFIX)/include/z3.h" ;; *) false ;; esac || \
	    { echo "Z3_PREFIX must be an absolute path that holds include/z3.h." >&2; exit 1; }
	@mkdir -p $(@D)
	@echo "$(Z3_PREFIX)" >$@

$(DATA)/plugins/%.so: $$(call objects,$$(call sources,plugins/$$*))
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared $^ $(LIBRARIES) -o $@

# Installation. The scripts read these from the environment, so a path may hold any character.
PREFIX ?= /usr/local
prefix = $(PREFIX)
exec_prefix = $(prefix)
bindir = $(exec_prefix)/bin
libdir = $(exec_prefix)/lib
includedir = $(prefix)/include
datarootdir = $(prefix)/share
docdir = $(datarootdir)/doc/zetac
mandir = $(datarootdir)/man
pkgconfigdir = $(libdir)/pkgconfig
completionsdir = $(datarootdir)/bash-completion/completions
INSTALL = install
INSTALL_PROGRAM = $(INSTALL)
INSTALL_SCRIPT = $(INSTALL)
INSTALL_DATA = $(INSTALL) -m 644
export VERSION DESTDIR prefix bindir includedir docdir mandir pkgconfigdir completionsdir \
       INSTALL_PROGRAM INSTALL_SCRIPT INSTALL_DATA

# The time of the last commit. An unpacked tarball has it on each file.
SOURCE_DATE_EPOCH ?= $(shell test -e .git && git log -1 --format=%ct 2>/dev/null || stat -c %Y LICENSE)
TARBALL = zetac-$(VERSION).tar.gz

$(PAGES): $(PROGRAMS) $(wildcard packaging/man*)
	packaging/man-pages $(@D) $(SOURCE_DATE_EPOCH) $(PROGRAMS)

install-strip: INSTALL_PROGRAM += -s
install install-strip: all
	@packaging/install add $(BUILD) $(patsubst $(BUILD)/%,%,$(PRODUCTS))

uninstall:
	@packaging/install remove

dist:
	files=$$(packaging/list) && printf '%s\n' "$$files" | \
	    tar --create --file="$(TARBALL)" --use-compress-program='gzip -9n' \
	    --format=ustar --owner=0 --group=0 --numeric-owner --mode=u+w,go-w,a+rX,a-s \
	    --mtime=@$(SOURCE_DATE_EPOCH) --transform='s,^,zetac-$(VERSION)/,S' --files-from=-

# Tests. tests/kernel/*.c make the program $(BUILD)/tests/kernel, and so on for each folder.
UNITS = $(foreach folder,$(FOLDERS),$(if $(wildcard tests/$(folder)/*.c),$(BUILD)/tests/$(folder)))
SABOTEUR = $(BUILD)/tests/saboteur.so
MOCKS = $(patsubst %.c,$(BUILD)/%.so,$(wildcard tests/plugins/*.c))

$(BUILD)/objects/tests/%.o: EXTRA += -DBUILD_FOLDER='"$(BUILD)"'
$(BUILD)/objects/tests/plugins/%.o: EXTRA += -fPIC -Iplugins

$(BUILD)/tests/plugins/%.so: $(BUILD)/objects/tests/plugins/%.o
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared $^ $(LIBRARIES) -o $@

$(BUILD)/support.a: $(call objects,$(wildcard tests/support/*.c))
	@rm -f $@
	$(AR) qcs $@ $^

$(UNITS): $(BUILD)/tests/%: $$(call objects,$$(call sources,tests/$$*)) $(BUILD)/support.a \
                            $(BUILD)/libzetac.a | $(THEORIES)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -lcunit -o $@

$(BUILD)/tests/solvers: | $(PLUGINS) $(MOCKS)
$(BUILD)/tests/tactics $(BUILD)/tests/analyses: | $(PLUGINS) $(MOCKS) $(LAWS)

SESSIONS = $(sort $(shell find tests/commands -name '*.txt')) $(shell grep -lx '```console' README.md docs/*.md)

$(SABOTEUR): tests/mishaps/saboteur.c
	@mkdir -p $(@D)
	$(CC) -shared -fPIC $(LANGUAGE) $< -o $@

run-tests: all $(UNITS) $(MOCKS) $(SABOTEUR)
	@tests/run.py --build $(BUILD) $(UNITS) $(SESSIONS)

# Fuzzing. Each target starts from the project's own files, and keeps what it learns in $(BUILD).
FUZZ = z b script transcript runs
FUZZ_SECONDS = 60
SEEDS_z = $(shell find examples theories tests -name '*.tex' -o -name '*.zed')
SEEDS_b = $(shell find examples tests/fuzz -name '*.mch' -o -name '*.ref' -o -name '*.imp')
SEEDS_script = $(shell find examples theories -name '*.zt')
SEEDS_transcript = $(shell find tests/formats -name '*.proof')
SEEDS_runs = $(wildcard tests/fuzz/runs/*.csv tests/fuzz/runs/*.jsonl)

$(BUILD)/fuzz-%: $(BUILD)/objects/tests/fuzz/%.o $(BUILD)/libzetac.a
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(LIBRARIES) -o $@

run-fuzz-%: $(BUILD)/fuzz-%
	@mkdir -p $(BUILD)/corpus/$*
	@cp $(SEEDS_$*) $(BUILD)/corpus/$*
	$< $(BUILD)/corpus/$* -dict=tests/fuzz/$*.dict -artifact_prefix=$(BUILD)/$*- -max_len=4096 \
	    -max_total_time=$(FUZZ_SECONDS) -timeout=30 -verbosity=0 -print_final_stats=1

# Packages are looked for when make starts, so what follows an installation needs a new make.
AFRESH = --no-print-directory --silent $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

demo:
	@tools/install-packages build
	@echo "Building in $(BUILD)"
	@$(MAKE) $(AFRESH) all
	@examples/demo $(BUILD)

# With no relocations to apply, a sanitized program starts a quarter sooner.
test:
	@tools/install-packages build test frameworks browser
	@echo "Building in $(BUILD)/sanitized"
	@$(MAKE) $(AFRESH) BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' LDFLAGS='$(LDFLAGS) -no-pie' \
	    run-tests

test-system:
	@tools/install-packages build test cluster
	@$(MAKE) $(AFRESH) all
	@tests/system/with-slurm tests/run.py --build $(BUILD) $(wildcard tests/system/*.txt)

bench:
	@tools/install-packages build test browser bench
	@$(MAKE) $(AFRESH) all
	@tests/bench/bench.py $(BUILD)

fuzz:
	@tools/install-packages build fuzz
	@$(MAKE) $(AFRESH) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
	    $(FUZZ:%=run-fuzz-%)

# For clang-tidy and editors: flags under which any file compiles.
flags:
	@echo $(LANGUAGE) -Iplugins -DBUILD_FOLDER='"$(BUILD)"'

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)
