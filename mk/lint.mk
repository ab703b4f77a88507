# `make lint`. Each file is a target of its own, so they are checked in parallel.

LINT_FOLDERS := .ci asm bench cache-variants cli examples impls include paper recording runtime scripts tests
LINT_FILES ?= $(shell find $(LINT_FOLDERS) -type f 2>/dev/null)

LINT_CODE = $(filter %.c %.h %.cc %.m,$(LINT_FILES))
LINT_UNITS = $(filter-out %.h,$(LINT_CODE))
LINT_SCRIPTS = $(filter %.sh %.bash,$(LINT_FILES)) \
	$(shell grep -lE '^#!.*\b(ba)?sh$$' $(filter $(basename $(LINT_FILES)),$(LINT_FILES)) /dev/null)

STRICT := -Werror -Wall -Wextra -Wconversion -Wshadow -Wwrite-strings -Wformat=2 -Wundef
STRICT_C := -Wstrict-prototypes -Wmissing-prototypes

# The analyser's default depth takes six times as long.
TIDY_FLAGS := -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=20000

# It does not know cleanup attributes, and so takes each g_autofree for a leak.
tidy_checks = $(if $(shell grep -l g_autofree $(1)),$(comma)-clang-analyzer-unix.Malloc)

# A back end is checked as the library takes it in: through the binding.
lint_backend = $(basename $(notdir $(filter impls/% cache-variants/%,$(1))))
lint_unit = $(if $(call lint_backend,$(1)),runtime/dispatch/binding.c,$(1))

LINT_FLAGS.c = $(BASE_CPPFLAGS) -std=gnu11 -fexceptions $(CLI_FLAGS)
LINT_FLAGS.cc = $(BASE_CPPFLAGS) -std=c++17
LINT_FLAGS.m = -std=gnu11 -fexceptions -fobjc-exceptions $(FOUNDATION_FLAGS) \
	-idirafter $(call ask,gcc -print-file-name=include)
CLANG_ONLY.m := -fobjc-runtime=gcc

# What the build defines for a file. A part adds its own as LINT_FLAGS_path/to/file.c.
lint_flags = $(LINT_FLAGS$(suffix $(1))) $(LINT_FLAGS_$(1)) \
	$(if $(filter runtime/% impls/% cache-variants/%,$(1)),-DSENDLAB_LIBRARY) \
	$(if $(call lint_backend,$(1)),$(call backend_flags,$(call lint_backend,$(1)))) \
	$(if $(filter runtime/dispatch/binding.c tests/runtime/sites.c,$(1)),$(call backend_flags,pic-c))
LINT_FLAGS_bench/worker/identity.c = $(foreach name,SUBJECT FLAGS LIBRARY,-DWORKER_$(name)='""')

strict_flags = $(if $(filter tests/%,$*),,$(STRICT) $(if $(filter-out %.cc,$*),$(STRICT_C)))

# clang-tidy parses with clang, and so gives clang's warnings without a pass of their own.
lint-file/%:
	@$(if $(strict_flags),gcc -fsyntax-only $(strict_flags) $(call lint_flags,$*) $(call lint_unit,$*) &&) \
		clang-tidy --quiet --checks='clang-diagnostic-$(if $(strict_flags),*,deprecated-declarations)$(call tidy_checks,$*)' \
		$(call lint_unit,$*) -- $(TIDY_FLAGS) $(strict_flags) $(CLANG_ONLY$(suffix $*)) $(call lint_flags,$*)

.PHONY: lint lint-figures lint-layers lint-layout lint-scripts
lint: ## Check layout, layers, types, likely faults and the manual's figures; LINT_FILES='A B' picks files
	+@$(MAKE) --keep-going --output-sync lint-figures lint-layers lint-layout lint-scripts $(LINT_UNITS:%=lint-file/%)

lint-figures:
	@LC_ALL=C awk -f scripts/check-figures.awk README.md docs/results.md

lint-layers:
	@scripts/check-layers.sh

lint-layout:
	@$(if $(LINT_CODE),clang-format --dry-run --Werror $(LINT_CODE))

lint-scripts:
	@$(if $(strip $(LINT_SCRIPTS)),shellcheck --external-sources $(LINT_SCRIPTS))
