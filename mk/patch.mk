# The service that patches call sites (runtime/patch/), and its tests. It is linked into the
# libraries whose back end includes <sendlab/patching.h>, and into no other.

# $(call backend_patches,NAME). The system's headers are left unread, which is quicker.
backend_patches = $(filter %/sendlab/patching.h,$(call ask,$(CC) $(BASE_CPPFLAGS) $(CPPFLAGS) \
	$(file <build/user/$(1).flags) -nostdinc -MM -MG $(call backend_source,$(1)) 2>/dev/null))

PATCH_SOURCES := $(filter-out %/sampler.c,$(wildcard runtime/patch/*.c))
ifeq ($(filter counted tsan,$(FLAVOR)),)
PATCH_SOURCES += runtime/patch/sampler.c $(wildcard runtime/patch/$(ARCH)/*.c) \
	asm/$(ARCH)/patching/stubs.S
endif
PATCH_OBJECTS := $(call objects,$(PATCH_SOURCES))

$(BUILD)/obj/runtime/patch/%.o $(BUILD)/obj/asm/$(ARCH)/patching/messengers.o: \
	PART_FLAGS = $(RUNTIME_FLAGS)
$(BUILD)/obj/runtime/patch/sampler.o: PART_FLAGS = $(RUNTIME_FLAGS) -mgeneral-regs-only -fno-sanitize=all

# tests/patch/. Its program has a library with the usual parameters but for a lower threshold. The
# scripts use the checked build, where the threshold is 1.
PATCH_SUITE := $(BUILD)/tests/patch/suite
PATCH_PLUGINS := $(BUILD)/tests/patch/plugin-first.so $(BUILD)/tests/patch/plugin-second.so
PATCH_TEST_OBJECTS := $(call objects,$(addprefix tests/patch/,changes.c pages.c policy.c process.c \
	senders.c support.c threads.c) $(addprefix tests/runtime/harness/,compiled_sites.c fixtures.c sending.c suite.c \
	watchdog.c) $(wildcard tests/patch/*_$(ARCH).[cS]))

$(BUILD)/obj/tests/patch/binding.o: runtime/dispatch/binding.c impls/patch.c
	$(call step,CC,$(COMPILE) $(RUNTIME_FLAGS) $(call backend_flags,patch) \
		-DSENDLAB_SET_THRESHOLD='~,1024' -c $< -o $@)

$(BUILD)/tests/patch/libobjc.so.4: $(BUILD)/obj/tests/patch/binding.o \
		$(filter-out %/binding/patch.o,$(call library_objects,patch))
	$(call step,LINK,$(LINK_LIBRARY) $^ $(RUNTIME_LIBS) -o $@)

$(PATCH_SUITE): $(PATCH_TEST_OBJECTS) $(BUILD)/obj/suite-sites/patch.o \
		$(BUILD)/tests/patch/libobjc.so.4 | $(PATCH_PLUGINS)
	$(call step,LINK,$(LINK) $^ -Wl,-rpath,'$$ORIGIN' -lcmocka -o $@)

$(PATCH_PLUGINS): tests/patch/plugin.c
	$(call step,CC,$(CC) $(BASE_CPPFLAGS) -O2 -fPIC -shared \
		$(if $(filter aarch64,$(ARCH)),-mbranch-protection=bti -nostartfiles) \
		$(if $(findstring second,$@),-DSELF=other) $< -o $@)

$(BUILD)/tests/patch/survey.so: $(call objects,tests/patch/survey.c)
	$(call step,LINK,$(LINK) -shared $< -o $@)

ifeq ($(BUILD),build)
PATCH_SCRIPTS := tests/patch/abi_test.sh tests/patch/rows_test.sh \
	$(addprefix tests/patch/compilers_test.sh:,$(OBJC_TOOLCHAINS)) \
	$(patsubst %,tests/patch/survey_test.sh:scripts/recipes/%.sh,autogsdoc lsar unar) \
	tests/patch/survey_test.sh:scripts/recipes/plparse.sh:libgnustep-base
TEST_PROGRAMS += $(PATCH_SUITE) $(PATCH_SCRIPTS) $(BUILD)/tests/patch/room_test

$(BUILD)/tests/patch/room_test: $(call objects,runtime/patch/room.c runtime/patch/bytes.c)
tests/patch/abi_test.sh: $(OBJC_TEST_NEEDS) $(call backend_library,hybrid)
tests/patch/survey_test.sh: $(BUILD)/tests/patch/survey.so
$(wildcard tests/patch/*_test.sh): eager-patch

# The suites build in the same folder.
.PHONY: eager-patch
eager-patch: | checked-suites
	+@$(MAKE) FLAVOR=checked build/checked/lib/patch/libobjc.so.4
endif
