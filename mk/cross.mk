# `make test-cross`: the runtime's tests, built for the other architecture and run under qemu-user.
# Its libffi and cmocka are unpacked into build/foreign/, so nothing is installed.

FOREIGN_ARCH := $(if $(filter x86_64,$(shell uname -m)),aarch64,x86_64)
FOREIGN_TRIPLET := $(FOREIGN_ARCH)-linux-gnu
FOREIGN_ROOT := build/foreign/$(FOREIGN_ARCH)
FOREIGN_LIBRARIES := $(FOREIGN_ROOT)/usr/lib/$(FOREIGN_TRIPLET)

ifeq ($(CROSS_COMPILE),$(FOREIGN_TRIPLET)-)
override CPPFLAGS += -isystem $(FOREIGN_ROOT)/usr/include \
	-isystem $(FOREIGN_ROOT)/usr/include/$(FOREIGN_TRIPLET)
override LDFLAGS += -L$(FOREIGN_LIBRARIES) -Xlinker -rpath -Xlinker "$(CURDIR)/$(FOREIGN_LIBRARIES)"
EMULATOR ?= qemu-$(FOREIGN_ARCH) -L /usr/$(FOREIGN_TRIPLET)
endif

$(FOREIGN_ROOT):
	scripts/fetch.sh $(FOREIGN_ARCH) $@ libffi8 libffi-dev libcmocka0 libcmocka-dev

.PHONY: test-cross test-foreign
test-cross: $(FOREIGN_ROOT) $$(SENDLAB) ## Test the runtime on the other architecture, under qemu-user
	@$(MAKE) CROSS_COMPILE=$(FOREIGN_TRIPLET)- CC=$(FOREIGN_TRIPLET)-gcc test-foreign

# What needs no library but those two and the C library.
FOREIGN_TESTS = $(call selected_tests,$(SUITE_RUNS) $(FORWARD_TESTS) $(POOL_TEST) $(PATCH_SUITE) \
	tests/forward/examples_test.sh tests/runtime/lookup_log_test.sh \
	$(addprefix tests/abi/paths_test.sh:,gcc:inline:pic:swiss clang:inline:hybrid clang:send:hash))
test-foreign: $$(call test_files,$$(FOREIGN_TESTS)) $$(EXAMPLE_PROGRAMS)
	@$(RUN_TESTS) $(FOREIGN_TESTS)

TEST_PARTS += test-cross
