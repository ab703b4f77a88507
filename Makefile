# `make help` lists the targets. Each part of the project has its rules in mk/.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:
.SUFFIXES:
MAKEFLAGS += --no-builtin-rules --no-print-directory

GOALS := $(filter-out setup,$(MAKECMDGOALS))

ifneq ($(filter setup,$(MAKECMDGOALS)),)

# The rules ask pkg-config as they are read, so the other goals wait for a make of their own.
.PHONY: setup $(GOALS)
setup: ## Install missing packages: those for the targets named after it, or for bench and test
	@scripts/setup.sh $(GOALS)
	$(if $(GOALS),+@MAKELEVEL=0 $(MAKE) $(GOALS))
$(GOALS): setup
	@:

else

# `sendlab` asks with -q before each use, and that builds nothing.
ifeq ($(MAKELEVEL)$(findstring q,$(firstword -$(MAKEFLAGS))),0)
SETUP_ADVICE := $(shell scripts/setup.sh --check $(or $(GOALS),all))
ifneq ($(SETUP_ADVICE),)
$(error Packages are missing. $(SETUP_ADVICE))
endif
endif

# The other parts use what these define.
BASE_RULES := mk/config.mk mk/step.mk mk/runtime.mk
include $(BASE_RULES) $(filter-out $(BASE_RULES),$(sort $(wildcard mk/*.mk)))

.PHONY: all clean help
all: ## Build build/bin/sendlab and the back ends in impls/

clean: ## Remove everything built
	rm -rf build

help: ## List these targets
	@grep -hE '^[a-z-]+:.*## ' Makefile mk/*.mk | sort | sed -E 's/:.*## /\t/' | expand -t 18

-include $(HEADER_LISTS)

endif
