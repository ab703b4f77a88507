# The toolchain, the flavour of the build and the rules that every part shares.
#
#   FLAVOR=checked   tiny caches, freed tables poisoned
#   FLAVOR=asan      checked, with AddressSanitizer and UndefinedBehaviorSanitizer
#   FLAVOR=tsan      checked, with ThreadSanitizer
#   FLAVOR=counted   probes count their steps
#   CROSS_COMPILE=aarch64-linux-gnu- EMULATOR='qemu-aarch64 ...'   another architecture
#
# Each combination builds in a folder of its own under build/.

ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc)
endif

ifeq ($(origin CC),default)
CC := $(CROSS_COMPILE)gcc
endif
ifeq ($(origin CXX),default)
CXX := $(CROSS_COMPILE)g++
endif
ifeq ($(origin AR),default)
AR := $(CROSS_COMPILE)ar
endif

CC_IS_CLANG := $(findstring clang,$(CC))
ARCH := $(if $(CROSS_COMPILE),$(firstword $(subst -, ,$(CROSS_COMPILE))),$(shell uname -m))
BUILD := build$(if $(CROSS_COMPILE),/$(ARCH))$(if $(FLAVOR),/$(FLAVOR))

FLAVOR_FLAGS_checked := -DSENDLAB_CHECKED
FLAVOR_FLAGS_asan := -DSENDLAB_CHECKED -fsanitize=address,undefined -fno-sanitize-recover=all
FLAVOR_FLAGS_tsan := -DSENDLAB_CHECKED -DSENDLAB_TSAN -fsanitize=thread
FLAVOR_FLAGS_counted := -DSENDLAB_COUNTED
FLAVOR_FLAGS := $(if $(FLAVOR),$(or $(FLAVOR_FLAGS_$(FLAVOR)), \
	$(error FLAVOR=$(FLAVOR) is none of checked, asan, tsan and counted)))

# Valgrind 3.19 cannot read clang's DWARF 5.
CFLAGS ?= -O2 -gdwarf-4
WARNINGS := -Wall -Wextra
# Ubuntu 22.04 has GLib 2.72. A newer function draws a warning, which `make lint` takes as an error.
GLIB_LIMIT := -DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72
BASE_CPPFLAGS := -D_GNU_SOURCE $(GLIB_LIMIT) -Iinclude -I.
BASE_CFLAGS := -std=gnu11 -fPIC -fno-plt -fexceptions -pthread -ffile-prefix-map="$$PWD"=.

# A part adds its own flags with `ITS_OBJECTS: PART_FLAGS = ...`.
COMPILE = $(CC) $(BASE_CPPFLAGS) $(CPPFLAGS) $(BASE_CFLAGS) $(WARNINGS) $(FLAVOR_FLAGS) \
	$(CFLAGS) $(PART_FLAGS) -MMD -MP
LINK = $(CC) -pthread $(FLAVOR_FLAGS) $(CFLAGS) $(LDFLAGS)

# $(call objects,SOURCES)
objects = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(1)))

$(BUILD)/obj/%.o: %.c
	$(call step,CC,$(COMPILE) -c $< -o $@)

$(BUILD)/obj/%.o: %.S
	$(call step,AS,$(COMPILE) -c $< -o $@)
