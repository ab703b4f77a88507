# `make test`. A part appends to these, from any file in mk/:
#
#   TEST_PROGRAMS   programs and *.sh scripts that print TAP; PROGRAM:A:B passes arguments
#   TEST_NEEDS      whatever else must be built first
#   TEST_PARTS      slower targets, which only `make test-all` runs
#
# $(BUILD)/tests/PART/NAME_test is linked from tests/PART/NAME_test.c, cmocka, TEST_LIBS and any
# prerequisites that the part adds. The tests in the folders named below need no rule of their own.

# $(call selected_tests,TESTS): those that contain a word of ONLY, or all if it is empty.
selected_tests = $(if $(ONLY),$(strip $(foreach test,$(1), \
	$(if $(strip $(foreach word,$(ONLY),$(findstring $(word),$(test)))),$(test)))),$(1))
test_files = $(sort $(foreach test,$(1),$(firstword $(subst :, ,$(test)))))

RUN_TESTS = BUILD='$(BUILD)' EMULATOR='$(EMULATOR)' V='$(V)' tests/run.sh

$(BUILD)/tests/%_test: $(BUILD)/obj/tests/%_test.o
	$(call step,LINK,$(LINK) $(filter-out %.a,$^) $(filter %.a,$^) $(TEST_LIBS) -lcmocka -o $@)

.PHONY: test test-all test-build test-tutorials
test-build: $$(TEST_NEEDS) $$(call test_files,$$(call selected_tests,$$(TEST_PROGRAMS)))
	@:

test: test-build ## Run the tests; ONLY='WORD...' picks those whose path has one of the words
	@$(RUN_TESTS) $(call selected_tests,$(TEST_PROGRAMS))

test-all: ## Also run the slower suites, such as the sanitizers and the other architecture
	+@MAKE='$(MAKE)' tests/run_parts.sh test $(TEST_PARTS)

TEST_NEEDS += $(SENDLAB) workers $(patsubst %,$(BUILD)/workers/%-shared,hash/lookup hash/send pic/inline)
TEST_PROGRAMS += $(foreach part,bench cli forward gate make report runner runtime trace, \
	$(wildcard tests/$(part)/*_test.sh))

# Otherwise make would not build what a script needs, if the script were newer than its sources.
.PHONY: $(wildcard tests/*/*.sh)

# These are linked with the command's parts.
CLI_TEST_FOLDERS := tests/cli tests/gate tests/trace
CLI_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard $(CLI_TEST_FOLDERS:=/*_test.c)))
$(foreach folder,$(CLI_TEST_FOLDERS),$(BUILD)/obj/$(folder)/%.o): PART_FLAGS = $(CLI_FLAGS)
$(CLI_TESTS): $(CLI_ARCHIVE)
$(CLI_TESTS): TEST_LIBS = $(CLI_LINK_FLAGS)
TEST_PROGRAMS += $(CLI_TESTS)

# They need the sanitizers' builds, which they share.
TEST_PARTS += test-tutorials
test-tutorials: $(SENDLAB)
	@TEST_JOBS=1 $(RUN_TESTS) tests/cli/tutorial.sh tests/variants/example_test.sh

# The README's two commands. One at a time, since the first is a measurement.
BARE ?= bench test
.PHONY: test-bare
test-bare: ## Run `make setup bench` and `make setup test` on a minimal Debian; BARE=bench picks one
	@TEST_JOBS=1 TEST_TIMEOUT=7200 $(RUN_TESTS) $(BARE:%=tests/make/bare.sh:%)
