# How a file is built. Every rule that writes one has a recipe of this form:
#
#	$(call step,WORD,COMMAND)
#
# It prints WORD and the file's name, or the whole command with V=1. Beside the file lies its
# receipt, .NAME.made, which is emptied before the command and filled in after it with the command
# and its compilers' versions. A file is built again when a prerequisite is newer or the receipt
# is not the one that would be written now. So a changed flag or compiler rebuilds just what it
# affects, and what a killed build left half written is never used.

ifeq ($(filter extra-prereqs,$(.FEATURES)),)
$(error This needs GNU Make 4.3 or later)
endif

comma := ,
space := $() $()
same = $(and $(findstring $(1),$(2)),$(findstring $(2),$(1)))
quote = '$(subst ','\'',$(1))'

# $(call ask,COMMAND) is $(shell COMMAND), run once. Use it in flags: every recipe is expanded even
# when there is nothing to do.
answer = answer_$(subst $(space),_,$(1))
ask = $(if $(filter undefined,$(origin $(answer))),$(eval $$(answer) := $$(shell $$(1))))$($(answer))

# make splits COMMAND at its commas, as in -Wl,-z,now.
LATER_ARGUMENTS := 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20
step = $(if $(2),,$(error The recipe of $@ must be $$(call step,WORD,COMMAND)))$(call \
	step_if_stale,$(1),$(2)$(subst $(space)$(comma),$(comma),$(foreach \
	number,$(LATER_ARGUMENTS),$(if $($(number)),$(comma)$($(number))))))

receipt = $(@D)/.$(@F).made
compilers_in = $(sort $(filter-out -%,$(filter $(CC) $(CXX) gcc clang %-gcc,$(1))))
receipt_text = $(strip $(1) $(foreach name,$(call compilers_in,$(1)), \
	$(call ask,$(name) --version 2>&1 | head -n 1)))

# With -n or -q, make takes a file for new if its recipe was expanded, even to nothing.
dry_run = $(findstring n,$(firstword -$(MAKEFLAGS)))$(findstring q,$(firstword -$(MAKEFLAGS)))
newer_prerequisites = $(if $(and $?,$(dry_run)),$(or $(filter $(STALE_FILES),$?),$(shell \
	find -L $? -prune -newer $@ 2>&1)),$?)
is_fresh = $(and $(if $(newer_prerequisites),,yes),$(realpath $@),$(call \
	same,$(file <$(receipt)),$(receipt_text)))

STALE_FILES :=
step_if_stale = $(if $(call is_fresh,$(2)),,$(eval STALE_FILES += $$@)@mkdir -p $(@D) && \
	: >$(receipt) && rm -f $@ && $(if $(V),,printf '  %-5s %s\n' $(1) $@ >&2 &&) \
	($(if $(V),set -x;) $(2)) && printf %s $(call quote,$(call receipt_text,$(2))) >$(receipt))

# $(call built_files,TESTS): the files whose receipts pass these tests of find's. Other revisions'
# trees and other machines' roots have their own make.
OTHER_TREES := bare calibration foreign foundation gate
built_files = $(shell find $(BUILD) $(OTHER_TREES:%=-path build/% -prune -o) \
	-name '.*.made' $(1) -print 2>/dev/null | sed -E 's,/\.([^/]*)\.made$$,/\1,')

# The recipe of whatever was begun must be expanded, for `step` to judge it.
.PHONY: judge-again
$(call built_files): .EXTRA_PREREQS := judge-again

# An unfinished object's list of headers may be cut short too.
HEADER_LISTS := $(patsubst %.o,%.d,$(call built_files,-path '$(BUILD)/obj/*.o.made' -size +0))
