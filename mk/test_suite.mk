# The suite in tests/runtime/, which every back end must pass. Its tests are compiled once for each
# flavour; a back end adds only its inline sites.

SUITE_SOURCES := $(wildcard tests/runtime/*/*.c tests/runtime/*/*_$(ARCH).S)
SUITE_OBJECTS := $(call objects,$(SUITE_SOURCES))
# Optimising the tests would cost more time than it saves.
$(SUITE_OBJECTS): PART_FLAGS = -Og

$(BUILD)/obj/suite-sites/%.o: tests/runtime/sites.c $$(call backend_source,$$*)
	$(call step,CC,$(COMPILE) $(call backend_flags,$*) -c $< -o $@)

$(BUILD)/tests/runtime/%/suite-plugin.so: $(BUILD)/obj/suite-sites/%.o \
		$(call objects,tests/runtime/plugin.c)
	$(call step,LINK,$(LINK) -shared -s $^ -o $@)

# Lazy binding would be paid for again in every test's process. An older AddressSanitizer's heap
# can collide with a program that a recent kernel has placed at random.
$(BUILD)/tests/runtime/%/suite: $(BUILD)/obj/suite-sites/%.o $(SUITE_OBJECTS) \
		$$(call backend_library,$$*) $(BUILD)/tests/runtime/%/suite-plugin.so
	$(call step,LINK,$(LINK) $(if $(filter asan,$(FLAVOR)),-no-pie) $(filter-out %-plugin.so,$^) \
		-Wl,-z,now,-rpath,'$$ORIGIN/../../../lib/$*' -lcmocka -o $@)

flavor_build = build$(if $(CROSS_COMPILE),/$(ARCH))$(if $(1),/$(1))
wanted_backends = $(if $(BACKENDS),$(filter $(BACKENDS),$(1)),$(1))
# $(call suite_runs,FLAVOR,BACK ENDS,ARGUMENTS)
suite_runs = $(foreach name,$(call wanted_backends,$(2)), \
	$(call flavor_build,$(1))/tests/runtime/$(name)/suite:$(3))
# $(call build_suites,FLAVOR,RUNS)
build_suites = $(MAKE) FLAVOR=$(1) suites \
	SUITES='$(call test_files,$(filter $(call flavor_build,$(1))/tests/%,$(2)))'

SUITE_FLAVOR := $(or $(FLAVOR),checked)
OTHER_BACKENDS := $(TWIN_BACKENDS) $(VARIANT_BACKENDS)
ifeq ($(CROSS_COMPILE),)
SUITE_RUNS := $(call suite_runs,$(SUITE_FLAVOR),$(CORE_BACKENDS),--effort=full) \
	$(call suite_runs,$(SUITE_FLAVOR),$(OTHER_BACKENDS),--effort=brief) \
	$(if $(FLAVOR),,$(call suite_runs,,$(CORE_BACKENDS),--effort=brief))
else
# An emulator is ten times slower, and the twins hold nothing that depends on the architecture.
SUITE_RUNS := $(call suite_runs,$(SUITE_FLAVOR),$(CORE_BACKENDS),--effort=brief) \
	$(call suite_runs,$(SUITE_FLAVOR),$(VARIANT_BACKENDS),--effort=brief:differential/:disposals) \
	$(if $(FLAVOR),,$(call suite_runs,,hash,--effort=brief))
endif
TEST_PROGRAMS += $(SUITE_RUNS)
tests/runtime/lookup_log_test.sh: $(BUILD)/tests/runtime/hash/suite
tests/runtime/branch_padding_test.sh: $(BUILD)/workers/modules/inline-pic.so | libraries

.PHONY: suites checked-suites test-runtime test-sanitizers soak soak-mixed
suites: $(SUITES)
	@:

ifeq ($(FLAVOR),)
$(call test_files,$(filter $(BUILD)/checked/%,$(SUITE_RUNS))): checked-suites ;
checked-suites:
	+@$(call build_suites,checked,$(call selected_tests,$(SUITE_RUNS)))
endif

test-runtime: $(call test_files,$(call selected_tests,$(SUITE_RUNS))) ## Run the back ends' suite alone; BACKENDS='A B' picks some
	@$(RUN_TESTS) $(call selected_tests,$(SUITE_RUNS))

# A tsan build has no assembly, so there each back end is its C twin.
ASAN_RUNS := $(call suite_runs,asan,$(CORE_BACKENDS) $(OTHER_BACKENDS),--effort=brief)
TSAN_RUNS := $(call suite_runs,tsan,$(CORE_BACKENDS) $(VARIANT_BACKENDS),--effort=brief)

TEST_PARTS += test-sanitizers
test-sanitizers: ## Run that suite under ASan, UBSan and TSan, and check the broken caches
	@$(MAKE) $(BUILD)/bin/sendlab
	+@$(call build_suites,asan,$(ASAN_RUNS))
	+@$(call build_suites,tsan,$(TSAN_RUNS))
	@$(RUN_TESTS) $(if $(BACKENDS),,tests/broken/check_test.sh) $(ASAN_RUNS) \
		$(TSAN_RUNS:%=tests/runtime/under_tsan.sh:%)

# Memory is measured in the build that users run, which has its own allocator and batch size.
SEED ?= 1
soak_runs = $(call suite_runs,$(1),$(CORE_BACKENDS) $(OTHER_BACKENDS),--effort=soak:--seed=$(SEED):$(2))
SOAK_RUNS := $(call soak_runs,$(SUITE_FLAVOR),differential/:threads/stress/)
SOAK_MEMORY_RUNS := $(call soak_runs,,stays_flat)

# Three builds run side by side, and each shares the time among its back ends and the three paths.
SOAK_SECONDS ?= 600
MIXED_BACKENDS := $(call wanted_backends,$(CORE_BACKENDS) $(VARIANT_BACKENDS))
mixed_runs = $(call suite_runs,$(1),$(2),--seed=$(SEED):--mixed=$(shell \
	expr $(SOAK_SECONDS) \* 1000 / 3 / $(words $(MIXED_BACKENDS))):threads/mixed/)
MIXED_RUNS = $(foreach name,$(MIXED_BACKENDS),$(call mixed_runs,,$(name)) \
	$(call mixed_runs,asan,$(name)) $(addprefix tests/runtime/under_tsan.sh:,$(call mixed_runs,tsan,$(name))))

soak-mixed: ## The mixed stress test for SOAK_SECONDS=600, plain and under the sanitizers
	+@$(call build_suites,,$(call mixed_runs,,$(MIXED_BACKENDS)))
	+@$(call build_suites,asan,$(call mixed_runs,asan,$(MIXED_BACKENDS)))
	+@$(call build_suites,tsan,$(call mixed_runs,tsan,$(MIXED_BACKENDS)))
	@TEST_TIMEOUT=7200 TEST_JOBS=3 $(RUN_TESTS) $(MIXED_RUNS)

soak: ## That, and a million operations and swizzles for each back end and path; SEED=N varies them
	+@MAKE='$(MAKE)' tests/run_parts.sh soak-operations soak-mixed

.PHONY: soak-operations
soak-operations:
	+@$(call build_suites,$(SUITE_FLAVOR),$(SOAK_RUNS))
	+@$(call build_suites,,$(SOAK_MEMORY_RUNS))
	@TEST_TIMEOUT=7200 $(RUN_TESTS) $(SOAK_RUNS) $(SOAK_MEMORY_RUNS)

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

# Its probe has no caller until a library takes it in.
LINT_FLAGS_examples/eager.c = -Wno-unused-function
LINT_FLAGS_examples/backend.c = -Wno-unused-function
LINT_FLAGS_examples/interpreter/model.c = -Wno-unused-function
