# The workers' tests, and `make test-pmu`.

BENCH_TESTS := $(addprefix $(BUILD)/tests/bench/, \
	alone_test checksum_test counting_test doctor_test serve_test shim_test topology_test)
$(BUILD)/obj/tests/bench/%.o: PART_FLAGS = $(BENCH_FLAGS)
$(BENCH_TESTS): TEST_LIBS = $(WORKER_LIBS) $(CLI_LINK_FLAGS)
TEST_PROGRAMS += $(BENCH_TESTS)

$(BUILD)/tests/bench/topology_test: $(call objects,bench/worker/topology.c)
$(BUILD)/tests/bench/shim_test: $(call objects,bench/worker/shim.cc)
$(BUILD)/tests/bench/doctor_test: $(BUILD)/obj/cli.a
$(BUILD)/tests/bench/counting_test: $(COUNTER_OBJECTS) \
	$(call objects,$(addprefix bench/worker/,count.c figures.c job.c shim.cc))

TESTED_WORKERS := $(BUILD)/tests/bench/faulty-worker \
	$(patsubst %,$(BUILD)/workers/%-static,floor/direct hash/send pic/inline)
$(BENCH_TESTS): $(call objects,tests/bench/client.c)
$(addprefix $(BUILD)/tests/bench/,alone_test checksum_test serve_test): | $(TESTED_WORKERS)

tests/bench/stretch_test.sh: | $(TESTED_WORKERS) counted-worker
.PHONY: counted-worker
counted-worker: | $(if $(filter build,$(BUILD)),counted-properties)
	+@$(MAKE) FLAVOR=counted build/counted/workers/hash/lookup-shared

# The `lookup` worker of hash, with faults.c between the workloads and the runtime.
FAULTY_FUNCTIONS := objc_msg_lookup objc_msg_lookup_super class_replaceMethod sendlab_attach_category
$(BUILD)/tests/bench/faulty-worker: bench/worker/identity.c $(WORKER_OBJECTS) \
		$(call objects,tests/bench/faults.c) $$(call module_objects,lookup) \
		$(call backend_archive,hash)
	$(call step,LINK,$(LINK) $(BASE_CPPFLAGS) $(BENCH_FLAGS) -DWORKER_SUBJECT='"hash"' -DWORKER_FLAGS='""' \
		-DWORKER_LIBRARY='""' $^ $(FAULTY_FUNCTIONS:%=-Wl,--wrap=%) \
		$(RUNTIME_LIBS) $(MODULE_LIBS) $(WORKER_LIBS) -o $@)

# The workloads on hash, with observer.c between them. It includes pressure.c.
OBSERVED_FUNCTIONS := objc_msg_lookup objc_msg_lookup_super class_respondsToSelector \
	class_getMethodImplementation sel_registerName objc_allocateClassPair \
	class_addMethod class_replaceMethod sendlab_attach_category
$(BUILD)/tests/bench/versions_test: $(call objects,tests/bench/observer.c) \
	$$(filter-out $$(BUILD)/obj/api/sendlab/replay/pressure.o,$$(call module_objects,lookup)) \
	$(call backend_library,hash)
$(BUILD)/tests/bench/versions_test: TEST_LIBS = $(OBSERVED_FUNCTIONS:%=-Wl,--wrap=%) \
	-Wl,--disable-new-dtags,-rpath,'$$ORIGIN/../../lib/hash' $(MODULE_LIBS)
TEST_PROGRAMS += $(BUILD)/tests/bench/versions_test

# The guest is AArch64 on any host, since that is the PMU that QEMU emulates.
GUEST := build/foreign/pmu-guest
GUEST_KERNEL = $(if $(shell grep -x ID=ubuntu /etc/os-release),linux-image-virtual,linux-image-cloud-arm64)

$(GUEST):
	scripts/fetch.sh aarch64 $@ libpfm4-dev depends-of:$(GUEST_KERNEL)

build/tests/bench/guest/init: tests/bench/guest.c $(COUNTER_SOURCES) $(wildcard bench/counters/*.h) | $(GUEST)
	$(call step,CC,aarch64-linux-gnu-gcc $(BASE_CPPFLAGS) -isystem $(GUEST)/usr/include \
		-std=gnu11 -O2 $(WARNINGS) -static -Wl,--wrap=read $(filter %.c,$^) \
		$(GUEST)/usr/lib/aarch64-linux-gnu/libpfm.a -o $@)

.PHONY: test-pmu
test-pmu: build/tests/bench/guest/init $$(SENDLAB) ## Test the counter code on a real kernel with an emulated PMU
	@$(RUN_TESTS) $(patsubst %,tests/bench/%.sh:$(GUEST):$(<D),boot_guest guest_report)

TEST_PARTS += test-pmu
