# The C programs in examples/, and the tests of forwarding and type encodings.

EXAMPLE_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(filter-out %/backend.c %/eager.c,$(wildcard examples/*.c)))

$(EXAMPLE_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(call backend_library,hash)
	$(call step,LINK,$(LINK) $^ -Wl,-rpath,'$$ORIGIN/../lib/hash' -o $@)

.PHONY: examples
examples: $(EXAMPLE_PROGRAMS) ## Build the C programs in examples/ into build/examples/

FORWARD_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/forward/*_test.c))
$(FORWARD_TESTS): $(call objects,tests/forward/support.c) $(call backend_archive,hash)
$(FORWARD_TESTS): TEST_LIBS = $(RUNTIME_LIBS)

TEST_PROGRAMS += $(FORWARD_TESTS) tests/forward/examples_test.sh
TEST_NEEDS += $(EXAMPLE_PROGRAMS)
