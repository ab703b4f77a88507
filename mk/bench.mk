# The workers: $(BUILD)/workers/SUBJECT/PATH-LINK. bench/worker/protocol.h says how they are used.
#
# A worker is the runtime-independent core, one runtime, and a module of workloads, call sites and
# method bodies. Workloads are compiled once for each API (sendlab, or a peer's name), and sites
# once for each kind (direct, lookup, send, inline-BACKEND, or a peer's name).

PEERS := gcc libobjc2 objfw
BENCH_PACKAGES := glib-2.0 jansson hwloc
BENCH_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(BENCH_PACKAGES) 2>/dev/null))
WORKER_LIBS := -lbenchmark -lstdc++ -lhwloc -lpfm -ljansson -lglib-2.0 -lm -ldl

# A peer's headers, its library and its archive.
peer_flags_gcc = -idirafter $(call ask,gcc -print-file-name=include)
peer_library_gcc = $(realpath $(call ask,gcc -print-file-name=libobjc.so))
peer_archive_gcc = $(call ask,gcc -print-file-name=libobjc.a)
peer_flags_libobjc2 = -isystem '$(LIBOBJC2_PREFIX)/include'
peer_library_libobjc2 = $(call in_prefix,LIBOBJC2_PREFIX,libobjc.so)
peer_archive_libobjc2 = $(call in_prefix,LIBOBJC2_PREFIX,libobjc.a)
peer_flags_objfw = -isystem '$(OBJFW_PREFIX)/include'
peer_library_objfw = $(call in_prefix,OBJFW_PREFIX,libobjfwrt.so)
peer_archive_objfw = $(call in_prefix,OBJFW_PREFIX,libobjfwrt.a)
in_prefix = $(or $(call ask,realpath -qe '$($(1))/lib/$(2)' '$($(1))/lib64/$(2)' | head -n 1), \
	$(error $(1) must name a folder with lib/$(2)))

is_peer = $(filter $(1),$(PEERS))
api_of = $(or $(call is_peer,$(1)),sendlab)

# What is built for a peer depends on this note of its library, so naming another copy rebuilds it.
peer_note = $(patsubst %,$(BUILD)/obj/api/%/peer,$(call is_peer,$(1)))
$(BUILD)/obj/api/%/peer:
	$(call step,NOTE,echo '$(shell stat -c '%s %Y %n' '$(peer_library_$*)')' >$@)

# $(call api_compile,API): a peer must not see our objc/ headers.
api_compile = $(if $(call is_peer,$(1)),$(filter-out -Iinclude,$(COMPILE)) $(peer_flags_$(1)) \
	-DBENCH_PEER_HEADER='"bench/peers/$(1).h"',$(COMPILE)) -fvisibility=hidden $(BENCH_FLAGS)

# $(call site_compile,KIND) and $(call site_needs,KIND)
inlined_backend = $(patsubst inline-%,%,$(filter inline-%,$(1)))
site_flags = $(if $(filter direct,$(1)),-DSITE_DIRECT) \
	$(if $(filter send libobjc2,$(1)),-DSITE_SEND_PATH) \
	$(foreach name,$(call inlined_backend,$(1)),-DSITE_INLINE $(call backend_flags,$(name)))
site_compile = $(call api_compile,$(call api_of,$(1))) -O2 -g0 $(call site_flags,$(1))
site_needs = $(foreach name,$(call inlined_backend,$(1)),$(call backend_source,$(name))) \
	$(call peer_note,$(1))

# Other parts add to SITE_OBJECT_NAMES, MODULE_OBJECTS and MODULE_LIBS.
MODULE_SOURCES := $(wildcard bench/workloads/*.c bench/replay/*.c)
MODULE_SOURCES := $(filter-out %sites.c %/site.c,$(MODULE_SOURCES))
SITE_OBJECT_NAMES += loop_sites.o
MODULE_OBJECTS += $(call objects,bench/sites/bodies.S)
MODULE_LIBS += -lglib-2.0

# A probe at the site is padded as it would be in its library.
$(BUILD)/obj/sites/%/loop_sites.o: bench/sites/loop_sites.c $$(call site_needs,$$*)
	$(call step,CC,$(call site_compile,$*) $(if $(call inlined_backend,$*),$(BRANCH_PADDING)) -c $< -o $@)

define api_rule
$(BUILD)/obj/api/$(1)/%.o: bench/%.c $(call peer_note,$(1))
	$$(call step,CC,$$(call api_compile,$(1)) -c $$< -o $$@)
endef
$(foreach api,sendlab $(PEERS),$(eval $(call api_rule,$(api))))

# $(call module_objects,KIND)
module_objects = $(addprefix $(BUILD)/obj/sites/$(1)/,$(SITE_OBJECT_NAMES)) $(MODULE_OBJECTS) \
	$(patsubst bench/%.c,$(BUILD)/obj/api/$(call api_of,$(1))/%.o,$(MODULE_SOURCES) \
	bench/peers/$(if $(filter direct,$(1)),floor,$(call api_of,$(1))).c)

# The runtime's symbols come from the worker's own library. The floor has none, so it must be whole.
$(BUILD)/workers/modules/%.so: $$(call module_objects,$$*)
	$(call step,LINK,$(LINK) -shared -Wl,-Bsymbolic,-z,now $(if $(filter direct,$*),-z defs) $^ \
		$(MODULE_LIBS) -o $@)

COUNTER_SOURCES := $(wildcard bench/counters/*.c)
COUNTER_OBJECTS := $(call objects,$(COUNTER_SOURCES))
WORKER_OBJECTS := $(COUNTER_OBJECTS) $(call objects,bench/worker/shim.cc \
	$(filter-out %/identity.c,$(wildcard bench/worker/*.c)))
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
our_subject = $(filter-out floor $(PEERS),$(subject))
site_kind = $(or $(call is_peer,$(subject)),$(*F)$(if $(filter inline,$(*F)),-$(subject)))
peer_library = $(peer_library_$(subject))
subject_library = $(if $(our_subject),../../lib/$(subject)/libobjc.so.4,$(peer_library))
link_worker = $(LINK) $(BASE_CPPFLAGS) -fPIC \
	-DWORKER_SUBJECT='"$(subject)"' -DWORKER_FLAGS='"$(strip $(CFLAGS) -fPIC -fno-plt $(FLAVOR_FLAGS))"'

# An RPATH, unlike a RUNPATH, comes before LD_LIBRARY_PATH.
$(BUILD)/workers/%-shared: bench/worker/identity.c $(WORKER_OBJECTS) \
		$(BUILD)/workers/modules/$$(site_kind).so \
		$$(if $$(our_subject),$$(call backend_library,$$(subject)))
	$(call step,LINK,$(link_worker) -DWORKER_LIBRARY='"$(subject_library)"' \
		-DWORKER_MODULE='"../modules/$(site_kind).so"' $< $(WORKER_OBJECTS) \
		-Wl,--no-as-needed,--disable-new-dtags \
		$(if $(our_subject),$(lastword $^) -Wl$(comma)-rpath$(comma)'$$ORIGIN/../../lib/$(subject)') \
		$(if $(peer_library),'$(peer_library)' -Xlinker -rpath="$$(dirname '$(peer_library)')") \
		$(WORKER_LIBS) -o $@)

$(BUILD)/workers/%-static: bench/worker/identity.c $(WORKER_OBJECTS) \
		$$(call module_objects,$$(site_kind)) \
		$$(if $$(our_subject),$$(call backend_archive,$$(subject)))
	$(call step,LINK,$(link_worker) -DWORKER_LIBRARY='""' $^ \
		$(if $(call is_peer,$(subject)),'$(peer_archive_$(subject))') \
		$(RUNTIME_LIBS) $(MODULE_LIBS) $(WORKER_LIBS) -o $@)

.PHONY: workers
workers: $(BUILD)/workers/floor/direct-shared $(BUILD)/workers/gcc/lookup-shared
all: workers

LINT_FLAGS_bench/peers/gcc.c = $(peer_flags_gcc) -DBENCH_PEER_HEADER='"bench/peers/gcc.h"'
