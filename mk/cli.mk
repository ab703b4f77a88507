# The `sendlab` command. A file in cli/ or a folder of it is compiled in with no edit here.

SENDLAB := $(BUILD)/bin/sendlab

# Other parts add to these two.
CLI_SOURCES += $(wildcard cli/*.c cli/*/*.c) bench/worker/figures.c
CLI_LIBS += -lcsv -lm

CLI_PACKAGES := glib-2.0 jansson libzstd zlib hwloc
CLI_OBJECTS = $(call objects,$(sort $(CLI_SOURCES)))
CLI_FLAGS = $(patsubst -I%,-isystem %,$(call ask,pkg-config --cflags $(CLI_PACKAGES)))
CLI_LINK_FLAGS = $(call ask,pkg-config --libs $(CLI_PACKAGES)) $(CLI_LIBS)
$(BUILD)/obj/cli/%.o: PART_FLAGS = $(CLI_FLAGS)

$(SENDLAB): $$(CLI_OBJECTS)
	$(call step,LINK,$(LINK) $^ $(CLI_LINK_FLAGS) -o $@)

# For tests of the command's parts.
CLI_ARCHIVE := $(BUILD)/obj/cli.a
$(CLI_ARCHIVE): $$(filter-out %/cli/main.o,$$(CLI_OBJECTS))
	$(call step,AR,$(AR) qcs $@ $^)

all: $(SENDLAB)

# A set costs more to start than to time, and on a busy host more rounds find more quiet ones.
BENCH_SCHEDULE = --precision 2 --time-limit 270 $(if $(filter --quick,$(BENCH_OPTIONS)),,--rounds 32 --slice 0.25)

.PHONY: bench bench-full
bench: $(SENDLAB) ## Measure the core back ends and the peers; write results/latest/
	@$(SENDLAB) run --stand-in $(BENCH_SCHEDULE) $(BENCH_OPTIONS) --out results/latest

bench-full: $(SENDLAB) ## Measure every back end on every curve; write results/full/
	@$(SENDLAB) run --backends all --workloads all --explain --sets 6 $(BENCH_OPTIONS) --out results/full

tests/cli/install_test.sh: | $$(INSTALLED_FILES)
LINT_FLAGS_tests/cli/embed.c = $(call backend_flags,hash)

$(call objects,cli/report/page.c): cli/report/page.css cli/report/page.js
