# The workers: $(BUILD)/workers/SUBJECT/PATH-LINK. bench/worker/protocol.h says how they are used.
#
# A worker is the runtime-independent core, one runtime, and a module of workloads, call sites and
# method bodies. Workloads are compiled once for each API (sendlab, or an adapter's name), and sites
# once for each kind (direct, lookup, send, inline-BACKEND, or an adapter's name).

BENCH_PACKAGES := glib-2.0 jansson hwloc
BENCH_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(BENCH_PACKAGES) 2>/dev/null))
WORKER_LIBS := -lbenchmark -lstdc++ -lhwloc -lpfm -ljansson -lglib-2.0 -lm -ldl

# An adapter is a file in bench/peers/, or a user's in build/user/.
adapter_file = $(wildcard bench/peers/$(1).c build/user/$(1).adapter.c)
ADAPTERS := $(basename $(basename $(notdir $(call adapter_file,*))))
api_of = $(or $(filter $(ADAPTERS),$(1)),sendlab)
api_compile = $(COMPILE) $(patsubst %,-DBENCH_ADAPTER -include %,$(call adapter_file,$(1))) \
	-fvisibility=hidden $(BENCH_FLAGS)

# `sendlab` gives a peer a folder in $(BUILD)/lib/, with a link to its library under the name that
# is in the file `soname`, the link `beside` to that library's own folder, and the name of its
# adapter in the file `adapter`. GCC's is also made here, so that `make` alone builds its worker.
adapter_of = $(or $(filter gcc,$(1)),$(file <$(BUILD)/lib/$(1)/adapter))
$(BUILD)/lib/gcc/libobjc.so.4:
	$(call step,LN,ln -s $(realpath $(call ask,gcc -print-file-name=libobjc.so)) $@)

# $(call site_compile,KIND) and $(call site_needs,KIND)
inlined_backend = $(patsubst inline-%,%,$(filter inline-%,$(1)))
site_flags = $(if $(filter direct,$(1)),-DSITE_DIRECT) \
	$(if $(filter send,$(1)),-DSITE_SEND_PATH) \
	$(foreach name,$(call inlined_backend,$(1)),-DSITE_INLINE $(call backend_flags,$(name)))
site_compile = $(call api_compile,$(call api_of,$(1))) -O2 -g0 $(call site_flags,$(1))
site_needs = $(foreach name,$(call inlined_backend,$(1)),$(call backend_source,$(name)))

# Other parts add to SITE_OBJECT_NAMES, MODULE_OBJECTS and MODULE_LIBS.
MODULE_SOURCES := $(wildcard bench/workloads/*.c bench/replay/*.c)
MODULE_SOURCES := $(filter-out %/floor.c,$(MODULE_SOURCES))
SITE_OBJECT_NAMES += loop_sites.o
MODULE_OBJECTS += $(call objects,bench/sites/bodies.S)
MODULE_LIBS += -lglib-2.0

# A probe at the site is padded as it would be in its library.
$(BUILD)/obj/sites/%/loop_sites.o: bench/sites/loop_sites.c $$(call site_needs,$$*)
	$(call step,CC,$(call site_compile,$*) $(if $(call inlined_backend,$*),$(BRANCH_PADDING)) -c $< -o $@)

define api_rule
$(BUILD)/obj/api/$(1)/%.o: bench/%.c
	$$(call step,CC,$$(call api_compile,$(1)) -c $$< -o $$@)
endef
$(foreach api,sendlab $(ADAPTERS),$(eval $(call api_rule,$(api))))

# $(call module_objects,KIND)
module_objects = $(addprefix $(BUILD)/obj/sites/$(1)/,$(SITE_OBJECT_NAMES)) $(MODULE_OBJECTS) \
	$(patsubst bench/%.c,$(BUILD)/obj/api/$(call api_of,$(1))/%.o,$(MODULE_SOURCES) \
	$(if $(filter direct,$(1)),bench/workloads/floor.c))

# The runtime's symbols come from the worker's own library. The floor has none, so it must be whole.
$(BUILD)/workers/modules/%.so: $$(call module_objects,$$*)
	$(call step,LINK,$(LINK) -shared -Wl,-Bsymbolic,-z,now $(if $(filter direct,$*),-z defs) $^ \
		$(MODULE_LIBS) -o $@)

# A user's file of workloads is a shared object for each API. The stem is TARGET.workload/API. Its
# flags hold a digest of all that it reads, so make need not know the names of the user's headers.
# The module's list.o stands for our own headers and the adapter's.
workload_compile = $(filter-out -MMD -MP,$(call api_compile,$(2))) \
	-Werror=implicit-function-declaration $(file <build/user/$(1).flags) build/user/$(1).c
$(BUILD)/user/%.so: build/user/$$(*D).c bench/workloads/list.c $(BUILD)/obj/api/$$(*F)/workloads/list.o
	$(call step,CC,$(call workload_compile,$(*D),$(*F)) $(word 2,$^) $(LDFLAGS) -shared \
		-Wl,-Bsymbolic,-z,now -lm -o $@)
preprocessed-%.workload:
	@$(call workload_compile,$*.workload,sendlab) -E

# What either needs, but for the C library's, GLib's and zstd's.
$(BUILD)/%.so.absent: bench/worker/absent.c $(BUILD)/%.so
	$(call step,LINK,$(LINK) -shared -fPIC $< -o $@ -DSTAND_INS="$$(nm -Du $(word 2,$^) | \
		sed -nE '/@| (g_|ZSTD_)/!s/ *U (.*)/STAND_IN(\1)/p' | xargs)")

# It defines malloc, so the compiler must not turn its code into calls of that, and no sanitizer can
# share a process with it.
$(BUILD)/workers/modules/scales.so: $(wildcard bench/scales/*)
	$(call step,LINK,$(CC) $(BASE_CPPFLAGS) $(CPPFLAGS) -O2 -fPIC -fno-builtin -shared \
		-Xlinker -z -Xlinker initfirst $(filter %.c,$^) -o $@)

COUNTER_SOURCES := $(wildcard bench/counters/*.c)
COUNTER_OBJECTS := $(call objects,$(COUNTER_SOURCES))
WORKER_OBJECTS := $(COUNTER_OBJECTS) $(call objects,bench/worker/shim.cc \
	$(filter-out %/identity.c %/absent.c,$(wildcard bench/worker/*.c)))
$(WORKER_OBJECTS): PART_FLAGS = $(BENCH_FLAGS)

# `sendlab` counts the events of a whole program as a worker counts its own.
CLI_SOURCES += $(COUNTER_SOURCES)
CLI_LIBS += -lpfm

# valgrind is optional. Installing it changes this flag, which rebuilds the workers.
CALLGRIND_FLAGS = $(call ask,$(CC) $(CPPFLAGS) -E -include valgrind/callgrind.h -x c /dev/null \
	>/dev/null 2>&1 && echo -DHAVE_CALLGRIND)
$(call objects,bench/worker/simulate.c): PART_FLAGS += $(CALLGRIND_FLAGS)
LINT_FLAGS_bench/worker/simulate.c = $(CALLGRIND_FLAGS)

$(BUILD)/obj/%.o: %.cc
	$(call step,CXX,$(CXX) $(BASE_CPPFLAGS) $(CPPFLAGS) -std=c++17 -fPIC -Wall -Wextra -O2 \
		$(CXXFLAGS) -MMD -MP -c $< -o $@)

# In the rules below the stem is SUBJECT/PATH.
subject = $(*D)
our_subject = $(if $(call adapter_of,$(subject)),,$(filter-out floor,$(subject)))
site_kind = $(or $(filter $(ADAPTERS),$(call adapter_of,$(subject))),$(*F)$(if $(filter inline,$(*F)),-$(subject)))
built_library = $(if $(our_subject)$(filter gcc,$(subject)),$(call backend_library,$(subject)))
library_name = $(notdir $(or $(built_library),$(file <$(BUILD)/lib/$(subject)/soname)))
link_worker = $(LINK) $(BASE_CPPFLAGS) $(BENCH_FLAGS) -fPIC \
	-DWORKER_SUBJECT='"$(subject)"' -DWORKER_FLAGS='"$(strip $(CFLAGS) -fPIC -fno-plt $(FLAVOR_FLAGS))"'

# An RPATH, unlike a RUNPATH, comes before LD_LIBRARY_PATH.
$(BUILD)/workers/%-shared: bench/worker/identity.c $(WORKER_OBJECTS) \
		$(BUILD)/workers/modules/$$(site_kind).so $$(built_library) \
		| $(BUILD)/workers/modules/scales.so \
		$$(if $$(call adapter_of,$$(subject)),$(BUILD)/workers/modules/$$(site_kind).so.absent)
	$(call step,LINK,$(link_worker) -DWORKER_LIBRARY='"$(library_name:%=../../lib/$(subject)/%)"' \
		-DWORKER_MODULE='"../modules/$(site_kind).so"' $(if $(call adapter_of,$(subject)),-DWORKER_PEER) \
		$< $(WORKER_OBJECTS) \
		-Wl,--no-as-needed,--disable-new-dtags,--allow-shlib-undefined \
		$(library_name:%=-L$(BUILD)/lib/$(subject) -l:%) \
		-Wl,-rpath,'$$ORIGIN/../../lib/$(subject):$$ORIGIN/../../lib/$(subject)/beside' $(WORKER_LIBS) -o $@)

# It exports the runtime and the plan to a user's workloads.
$(BUILD)/workers/%-static: bench/worker/identity.c $(WORKER_OBJECTS) \
		$$(call module_objects,$$(site_kind)) \
		$$(if $$(our_subject),$$(call backend_archive,$$(subject)))
	$(call step,LINK,$(link_worker) -DWORKER_LIBRARY='""' -rdynamic $^ \
		$(RUNTIME_LIBS) $(MODULE_LIBS) $(WORKER_LIBS) -o $@)

.PHONY: workers
workers: $(BUILD)/workers/floor/direct-shared $(BUILD)/workers/gcc/lookup-shared
all: workers

# `sendlab` knows the peers by their adapters.
CLI_SOURCES += $(wildcard bench/peers/*.c)
$(foreach file,$(wildcard bench/peers/*.c),$(eval LINT_FLAGS_$(file) = -Wno-unused-function))
