# The tests of the build itself.

TEST_PROGRAMS += $(wildcard tests/make/*_test.sh)
