# One library per back end: the front end, the back end and its messengers.
#
# A back end is NAME.c in impls/, cache-variants/ or build/user/ (where `sendlab` puts a user's file
# or a point). It uses asm/ARCH/NAME.S if there is one, and then has the C twin NAME-c. The
# assembly of a user's file is build/user/NAME.messengers.S, and its flags are in NAME.flags.

CORE_BACKENDS := $(sort $(basename $(notdir $(wildcard impls/*.c))))
VARIANT_BACKENDS := $(sort $(basename $(notdir $(wildcard cache-variants/*.c))))
TWIN_BACKENDS := $(foreach name,$(CORE_BACKENDS) $(VARIANT_BACKENDS), \
	$(if $(wildcard asm/$(ARCH)/$(name).S),$(name)-c))

# $(call backend_source,NAME) and so on. backend_flags compiles a user of <sendlab/send.h>.
backend_source = $(firstword $(wildcard $(foreach folder,impls cache-variants build/user, \
	$(folder)/$(if $(filter $(1),$(TWIN_BACKENDS)),$(1:-c=),$(1)).c)) impls/$(1).c)
backend_assembly = $(if $(filter counted tsan,$(FLAVOR)),,$(wildcard \
	 asm/$(ARCH)/$(if $(call backend_patches,$(1)),patching/messengers,$(1)).S build/user/$(1).messengers.S))
backend_flags = -DSENDLAB_BACKEND_FILE='"$(call backend_source,$(1))"' \
	-DSENDLAB_BACKEND_NAME='"$(1)"' $(if $(call backend_assembly,$(1)),-DSENDLAB_ASSEMBLY) \
	$(file <build/user/$(1).flags)
backend_library = $(BUILD)/lib/$(1)/libobjc.so.4
backend_archive = $(BUILD)/lib/$(1)/libobjc.a

# What libobjc.a needs beside it.
RUNTIME_LIBS := -lffi

RUNTIME_SOURCES := $(filter-out %/binding.c runtime/patch/%,$(wildcard runtime/*/*.c))
RUNTIME_OBJECTS := $(call objects,$(RUNTIME_SOURCES) $(wildcard asm/$(ARCH)/shared/*.S))

# Intel's Skylake family decodes a branch anew each time if it touches the end of a 32-byte block.
# Left to chance, that costs a hit path up to a tenth, which is more than most designs differ by.
ifeq ($(ARCH),x86_64)
GNU_BRANCH_PADDING := -Wa,-malign-branch-boundary=32,-malign-branch=fused+jcc+jmp+call+ret+indirect
ifneq ($(CC_IS_CLANG),)
BRANCH_PADDING := -malign-branch-boundary=32 -malign-branch=fused,jcc,jmp,call,ret,indirect
else
BRANCH_PADDING := $(GNU_BRANCH_PADDING)
endif
# So that a function's padding, and with it its count of instructions, depends on no other.
BRANCH_PADDING += -falign-functions=32
endif

RUNTIME_FLAGS := -fvisibility=hidden -fno-semantic-interposition -DSENDLAB_LIBRARY $(BRANCH_PADDING)
$(RUNTIME_OBJECTS) $(call objects,$(wildcard asm/$(ARCH)/*.S)): PART_FLAGS = $(RUNTIME_FLAGS)
$(BUILD)/obj/build/user/%.o: PART_FLAGS = $(RUNTIME_FLAGS) $(file <$(<:.messengers.S=.flags))

library_objects = $(BUILD)/obj/binding/$(1).o \
	$(call objects,$(or $(call backend_assembly,$(1)),asm/$(ARCH)/no_probe.S)) $(RUNTIME_OBJECTS) \
	$(if $(call backend_patches,$(1)),$(PATCH_OBJECTS))

# A symbol that changes with anything that a site's probe depends on.
fingerprint = sendlab_compiled_for_$(subst -,_,$(1))_$$($(PREPROCESS) -P $(call backend_flags,$(1)) \
	-x c include/sendlab/send.h 2>/dev/null | sha256sum | cut -c1-12)

$(BUILD)/obj/binding/%.o: runtime/dispatch/binding.c $$(call backend_source,$$*)
	$(call step,CC,$(COMPILE) $(RUNTIME_FLAGS) $(call backend_flags,$*) \
		-DSENDLAB_FINGERPRINT=$(call fingerprint,$*) -c $< -o $@)

# Its handlers for forks and for the end of a thread must outlive any dlclose.
LINK_LIBRARY = $(LINK) -shared -Wl,-soname,libobjc.so.4,-Bsymbolic-functions,-z,nodelete
$(BUILD)/lib/%/libobjc.so.4: $$(call library_objects,$$*)
	$(call step,LINK,$(LINK_LIBRARY) $^ $(RUNTIME_LIBS) -o $@)

# One member, so that a static program gets every constructor.
$(BUILD)/lib/%/libobjc.a: $$(call library_objects,$$*)
	$(call step,AR,$(CC) -r -nostdlib $^ -o $(@:.a=.o) && $(AR) rcs $@ $(@:.a=.o) && rm $(@:.a=.o))

# For programs that are built elsewhere: the name that -lobjc finds, and the probe's definitions. They
# are in a header because quotes do not survive $(pkg-config).
$(BUILD)/lib/%/backend_choice.h: $(BUILD)/lib/%/libobjc.so.4 $(BUILD)/lib/%/libobjc.a
	$(call step,LIST,ln -sf libobjc.so.4 $(@D)/libobjc.so && printf '%s\n' $(call backend_flags,$*) \
		-DSENDLAB_FINGERPRINT=$$(grep -aom1 'sendlab_compiled_for_[[:alnum:]_]*' $<) | \
		sed -nE 's/^-D([^=]*)=?/#define \1 /p' >$@)

.PHONY: libraries
libraries: $(foreach name,$(CORE_BACKENDS),$(call backend_library,$(name)))
all: libraries

# `sendlab` asks these which files a user's back end reads, in its library and at a site.
PREPROCESS = $(filter-out -MMD -MP,$(COMPILE)) -E
.PHONY: include-path
include-path:
	@LC_ALL=C $(PREPROCESS) -v -x c /dev/null 2>&1 | sed -n '/search starts here/,/^End of search/p'
preprocessed-%:
	@$(PREPROCESS) $(RUNTIME_FLAGS) $(call backend_flags,$*) runtime/dispatch/binding.c $(call backend_assembly,$*)
	@$(PREPROCESS) $(call backend_flags,$*) -x c include/sendlab/send.h
