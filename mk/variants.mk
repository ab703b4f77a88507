# tests/variants/: what makes each back end what it is, and that it stays usable at scale. Each back
# end has one program, which runs against its counted build.

PROPERTY_OBJECTS := $(call objects,$(filter-out %/call_sites.c,$(wildcard tests/variants/*.c)) \
	$(addprefix tests/runtime/harness/,suite.c fixtures.c watchdog.c))
$(BUILD)/obj/tests/variants/%.o: PART_FLAGS = -Og

$(BUILD)/tests/variants/%/properties: $(PROPERTY_OBJECTS) $$(call backend_library,$$*)
	$(call step,LINK,$(LINK) $(filter %.o,$^) $(filter-out %.o,$^) \
		-Wl,-z,now,-rpath,'$$ORIGIN/../../../lib/$*' -lcmocka -o $@)

$(patsubst %,$(BUILD)/tests/variants/%/properties,pic pic-evict monomorphic): \
		$(BUILD)/tests/variants/%/properties: $(BUILD)/obj/suite-sites/%.o \
		$(call objects,tests/variants/call_sites.c)

# The counted build has no assembly, so one test of pic's runs in the usual build too.
COUNTED_PROPERTIES := $(patsubst %,build/counted/tests/variants/%/properties, \
	$(call wanted_backends,$(CORE_BACKENDS) $(VARIANT_BACKENDS)))
PROPERTY_RUNS := $(COUNTED_PROPERTIES) \
	$(patsubst %,build/tests/variants/%/properties:no_page,$(call wanted_backends,pic))

.PHONY: counted-properties test-variants
ifeq ($(BUILD),build)
TEST_PROGRAMS += $(PROPERTY_RUNS)

$(COUNTED_PROPERTIES): counted-properties ;
counted-properties:
	+@$(MAKE) FLAVOR=counted suites SUITES='$(call selected_tests,$(COUNTED_PROPERTIES))'

test-variants: $(call test_files,$(PROPERTY_RUNS)) ## Test each back end's defining property; BACKENDS='A B' picks some
	@$(RUN_TESTS) $(PROPERTY_RUNS)
endif

TEST_PARTS += test-example
.PHONY: test-example
test-example: $(BUILD)/bin/sendlab
	@$(RUN_TESTS) tests/variants/example_test.sh

# Its probe has no caller until a library takes it in.
LINT_FLAGS_examples/eager.c = -Wno-unused-function
LINT_FLAGS_examples/backend.c = -Wno-unused-function
