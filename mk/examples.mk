# The C programs in examples/, and the tests of forwarding and type encodings.

EXAMPLE_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(filter-out %/backend.c %/eager.c %/workload.c,$(wildcard examples/*.c)))

$(EXAMPLE_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(call backend_library,hash)
	$(call step,LINK,$(LINK) $^ -Wl,-rpath,'$$ORIGIN/../lib/hash' -o $@)

.PHONY: examples
examples: $(EXAMPLE_PROGRAMS) ## Build the C programs in examples/ into build/examples/

FORWARD_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/forward/*_test.c))
$(FORWARD_TESTS): $(call objects,tests/forward/support.c) $(call backend_archive,hash)
$(FORWARD_TESTS): TEST_LIBS = $(RUNTIME_LIBS)

TEST_PROGRAMS += $(FORWARD_TESTS)
TEST_NEEDS += $(EXAMPLE_PROGRAMS)

# Objective-C examples and tests. They are built as any user's program is, against GCC's headers and
# library, and meet ours only when they run.
#
# There are three toolchains: gcc, clang, and clang-send, whose code calls objc_msgSend. GCC's
# library has no such function, so the last is linked with one of ours.

OBJC_TOOLCHAINS := gcc $(if $(shell command -v clang),clang clang-send)
OBJC_gcc = gcc
OBJC_clang = clang -fobjc-runtime=gcc -idirafter $(call ask,gcc -print-file-name=include) \
	-Wno-objc-protocol-method-implementation
OBJC_clang-send = $(OBJC_clang) -Xclang -fobjc-dispatch-method=non-legacy
OBJC_RUNTIME_gcc = -lobjc
OBJC_RUNTIME_clang = -lobjc
OBJC_RUNTIME_clang-send = $(call backend_library,linear)

OBJC_FLAGS := -std=gnu11 -O2 -fPIC -pthread -fexceptions -fobjc-exceptions -Wall -MMD -MP
FOUNDATION_FLAGS = $(patsubst -I%,-isystem %,$(filter -I/% -D% -fconstant-string-class=%, \
	$(call ask,gnustep-config --objc-flags)))
FOUNDATION_LIBS = $(filter -L% -lgnustep-base,$(call ask,gnustep-config --base-libs))

# Replacing a method of the class is that example's point.
LINT_FLAGS_examples/objc/categories.m = -Wno-objc-protocol-method-implementation
# gcc does not see that a synthesized setter uses its argument.
LINT_FLAGS_scripts/recipes/threads/main.m = -Wno-unused-parameter

OBJC_EXAMPLES := $(basename $(wildcard examples/objc/*.m))
OBJC_FOUNDATION_PROGRAMS := $(OBJC_EXAMPLES) $(basename $(wildcard tests/abi/foundation_*.m))
OBJC_TESTS := $(basename $(filter-out %/plugin.m,$(wildcard tests/abi/*.m)))
OBJC_MODULES := $(basename $(wildcard tests/abi/load_order/*.m))

define objc_rules
$(BUILD)/obj/objc/$(1)/%.o: %.m
	$$(call step,OBJC,$$(OBJC_$(1)) $$(OBJC_FLAGS) $$(OBJC_PART_FLAGS) -c $$< -o $$@)

$(BUILD)/objc/$(1)/%: $(BUILD)/obj/objc/$(1)/%.o | $(filter-out -l%,$(OBJC_RUNTIME_$(1)))
	$$(call step,LINK,gcc -pthread -rdynamic -shared-libgcc $$< $$(OBJC_RUNTIME_$(1)) \
		$$(OBJC_PART_LIBS) -o $$@)

$(BUILD)/objc/$(1)/tests/abi/plugin_host.so: $(BUILD)/obj/objc/$(1)/tests/abi/plugin.o
	$$(call step,LINK,gcc -shared $$< -o $$@)

$(OBJC_FOUNDATION_PROGRAMS:%=$(BUILD)/obj/objc/$(1)/%.o): OBJC_PART_FLAGS = $$(FOUNDATION_FLAGS)
$(OBJC_FOUNDATION_PROGRAMS:%=$(BUILD)/objc/$(1)/%): OBJC_PART_LIBS = $$(FOUNDATION_LIBS)
$(OBJC_MODULES:%=$(BUILD)/obj/objc/$(1)/%.o): OBJC_PART_FLAGS = -fconstant-string-class=Text

OBJC_TEST_NEEDS += $(addprefix $(BUILD)/objc/$(1)/,$(OBJC_TESTS) tests/abi/plugin_host.so) \
	$(OBJC_MODULES:%=$(BUILD)/obj/objc/$(1)/%.o)
endef
$(foreach toolchain,$(OBJC_TOOLCHAINS),$(eval $(call objc_rules,$(toolchain))))

.PHONY: objc-examples
objc-examples: $(OBJC_EXAMPLES:%=$(BUILD)/objc/gcc/%) ## Build examples/objc/ into build/objc/gcc/

TEST_PROGRAMS += $(addprefix tests/abi/objc_test.sh:,gcc clang clang-send) tests/abi/exec_test.sh
tests/abi/objc_test.sh: $(OBJC_TEST_NEEDS) objc-examples libraries $(call backend_archive,hash)
tests/abi/exec_test.sh: libraries

# These compile with `sendlab cc`, which builds the libraries that it needs.
PATHS_TESTS := $(addprefix tests/abi/paths_test.sh:,gcc:inline clang:inline gcc:lookup clang:lookup clang:send)
TEST_PROGRAMS += $(PATHS_TESTS) tests/abi/cc_test.sh tests/abi/watch_test.sh
tests/abi/cc_test.sh tests/abi/watch_test.sh: $(call backend_library,gcc) libraries
tests/abi/watch_test.sh: $(BUILD)/tests/abi/watched
$(BUILD)/tests/abi/watched: $(call objects,tests/abi/watched.c) $(call backend_library,hash)
	$(call step,LINK,$(LINK) $^ -o $@)

.PHONY: foundation
foundation: ## Fetch Foundation's source, which `sendlab run` builds for programs on send and inline
	@scripts/fetch.sh source "$${SENDLAB_FOUNDATION:-build/foundation}/source" gnustep-base

TEST_PROGRAMS += tests/abi/rebuilt_test.sh

# Debian's programs on every back end, with inputs of 100 files or records.
TEST_PROGRAMS += tests/abi/workloads_test.sh \
	$(patsubst %,tests/abi/debian_test.sh:%:100,$(wildcard scripts/recipes/*.sh tests/abi/recipes/*.sh))
tests/abi/debian_test.sh: $$(RECORDER) $(foreach name,$(CORE_BACKENDS) $(VARIANT_BACKENDS), \
	$(call backend_library,$(name)))
