# The tests of the build itself.

TEST_PROGRAMS += $(wildcard tests/make/*_test.sh)
tests/make/packages_test.sh: | $$(SENDLAB) workers $(BUILD)/workers/hash/lookup-shared

# The README's two commands. One at a time, since the first is a measurement.
BARE ?= bench test
.PHONY: test-bare
test-bare: ## Run `make setup bench` and `make setup test` on a minimal Debian; BARE=bench picks one
	@TEST_JOBS=1 TEST_TIMEOUT=7200 $(RUN_TESTS) $(BARE:%=tests/make/bare.sh:%)
