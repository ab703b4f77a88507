# Traces: the format library, the recorder, replay's pools of call sites, and their tests.

TRACE_SOURCES := $(wildcard recording/format/*.c recording/import/*.c)
TRACE_OBJECTS := $(call objects,$(TRACE_SOURCES))
$(TRACE_OBJECTS): PART_FLAGS = $(CLI_FLAGS) -fvisibility=hidden
CLI_SOURCES += $(TRACE_SOURCES)

RECORDER := $(BUILD)/lib/libsendlab-record.so
$(BUILD)/obj/recording/recorders/objc/%.o: PART_FLAGS = -fvisibility=hidden
$(RECORDER): $(call objects,$(wildcard recording/recorders/objc/*.c))
	$(call step,LINK,$(LINK) -shared -Wl,-z,defs $^ -ldl -o $@)
all: $(RECORDER)

MODULE_OBJECTS += $(TRACE_OBJECTS) $(call objects,bench/replay/pool/enter.S)
MODULE_LIBS += -lzstd
SITE_OBJECT_NAMES += pool.o

# clang's own assembler cannot measure a copy whose jumps it has yet to shorten.
POOL_ASSEMBLER = $(if $(CC_IS_CLANG),-fno-integrated-as)

# Sites call through the PLT, as Debian's programs do. A copied site can have no frame pointer, table
# or metadata of its own.
POOL_FLAGS = -fplt -g0 -fomit-frame-pointer -fno-jump-tables -fno-stack-protector -fno-exceptions \
	-fno-asynchronous-unwind-tables -fno-sanitize=all -fno-lto -fno-verbose-asm $(POOL_ASSEMBLER) \
	$(if $(CC_IS_CLANG),-Wframe-larger-than=2000 -Werror=frame-larger-than, \
		-Werror=frame-larger-than=2000)

$(BUILD)/obj/sites/%/pool.o: bench/replay/pool/site.c bench/replay/pool/repeat.awk \
		$$(call site_needs,$$*)
	$(call step,POOL,$(call site_compile,$*) $(POOL_FLAGS) -MMD -MP -MT $@ -MF $(@:.o=.d) \
		-S $< -o $(@D)/site.s && awk -f $(word 2,$^) $(@D)/site.s >$(@:.o=.s) && \
		$(CC) $(POOL_ASSEMBLER) $(if $(call inlined_backend,$*),$(GNU_BRANCH_PADDING)) -c $(@:.o=.s) -o $@)

$(addprefix $(BUILD)/tests/trace/,binary_test keys_test text_test): $(call objects,tests/trace/support.c)

# Needs no GLib, so `make test-cross` runs it too. The stem is a back end.
POOL_TEST := $(BUILD)/tests/trace/pic/pool
$(BUILD)/tests/trace/%/pool: $(call objects,tests/trace/pool.c bench/sites/bodies.S bench/replay/clone.c \
		bench/replay/pool/enter.S) $(BUILD)/obj/sites/inline-%/pool.o $$(call backend_archive,$$*)
	$(call step,LINK,$(LINK) $^ $(RUNTIME_LIBS) -lcmocka -o $@)
TEST_PROGRAMS += $(POOL_TEST)

# Unoptimised, so that each send in the source is one site.
RECORDED_SUBJECTS := $(addprefix $(BUILD)/tests/trace/,subject subject-debug subject-asan)
$(RECORDED_SUBJECTS): tests/trace/subject.m
	$(call step,OBJC,gcc -std=gnu11 -O0 $(if $(filter %-debug,$@),-g) \
		$(if $(filter %-asan,$@),-fsanitize=address) -pthread $< -lobjc -o $@)

tests/trace/record_test.sh: $(RECORDER) $(RECORDED_SUBJECTS)

# The wider suite's whole programs, on every back end. Only `make setup test-all` installs them.
TEST_PROGRAMS += $(foreach program,$(basename $(notdir $(wildcard scripts/recipes/objc/*.sh))), \
	$(if $(call ask,command -v $(program)),tests/abi/debian_test.sh:scripts/recipes/objc/$(program).sh:20))

FUZZ_SECONDS ?= 600
FUZZERS := $(addprefix $(BUILD)/fuzz/,readers table)
$(FUZZERS): $(BUILD)/fuzz/%: tests/trace/fuzz/%.c tests/trace/support.c $(TRACE_SOURCES) \
		$(wildcard recording/*/*.h)
	$(call step,CC,clang $(BASE_CPPFLAGS) $(CLI_FLAGS) -std=gnu11 -O1 -g -Dexit=come_back -DSEEN_LINE_BITS=4 \
		-fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all $(filter %.c,$^) \
		$(CLI_LINK_FLAGS) -o $@)
$(BUILD)/fuzz/table: cli/model/call_sheet.c cli/model/seen_lines.c cli/base/sheet.c cli/base/lines.c

.PHONY: fuzz
fuzz: $(FUZZERS) ## Fuzz the readers of traces and of calls for FUZZ_SECONDS (600) on one core
	@tests/trace/fuzz/run.sh $(BUILD)/fuzz $(FUZZ_SECONDS)

LINT_FLAGS_scripts/recipes/ours-kvo/plugin.m = -DNUMBER=1

# The recorders for Ruby and Python. Only their tests and their lint need an interpreter.

# They run from copies, since Python writes its compiled files beside its source.
SCRIPT_RECORDERS := $(patsubst recording/recorders/%,$(BUILD)/lib/record/%, \
	$(wildcard recording/recorders/ruby/*.rb recording/recorders/ruby/*/*.rb recording/recorders/python/*.py))
$(SCRIPT_RECORDERS): $(BUILD)/lib/record/%: recording/recorders/%
	$(call step,COPY,cp $< $@)

.PHONY: script-recorders
script-recorders: $(SCRIPT_RECORDERS)
all: script-recorders
tests/trace/ruby_test.sh tests/trace/ruby_conduct_test.sh tests/trace/python_test.sh: script-recorders

LINT_RUBY = $(filter %.rb,$(LINT_FILES))
LINT_PYTHON = $(filter %.py,$(LINT_FILES))
RBS = ruby -e 'load Gem.bin_path("rbs", "rbs")' --

# Ruby has no static checker in Debian, so ruby_test.sh holds the running code to its signatures.
.PHONY: lint-ruby lint-python
lint: lint-ruby lint-python
lint-ruby:
	@$(if $(LINT_RUBY),rubocop --config recording/recorders/ruby/.rubocop.yml --cache false --format quiet \
		$(LINT_RUBY) && $(RBS) -I recording/recorders/ruby/sig validate --silent)
lint-python:
	@$(if $(LINT_PYTHON),flake8 --max-line-length 100 $(LINT_PYTHON) && \
		mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy recording/recorders/python)
