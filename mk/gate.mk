# The regression gate (docs/gate.md).

GATE_FILES := build/gate/verdicts.md build/gate/junit.xml build/gate/verdicts.csv
run_gate = rm -f $(GATE_FILES) && $(SENDLAB) gate \
	$(join --markdown= --junit= --csv=,$(GATE_FILES)) $(GATE_OPTIONS)

.PHONY: gate gate-exact gate-baseline calibrate
gate: $(SENDLAB) ## Judge the working tree against BASE=REV, exactly and by time
	@$(run_gate) --base "$$BASE"

gate-exact: $(SENDLAB) ## Judge instructions, misses and bytes against the committed baseline
	@$(run_gate) --baseline

gate-baseline: $(SENDLAB) ## Refresh the baseline for this architecture and compiler
	@$(SENDLAB) gate --refresh

calibrate: ## Measure how often the gate cries wolf, and how often it sleeps
	+@scripts/calibrate.sh

# To a worker in it, build/shifted/N/ is the tree's root. Its libraries have gaps before the hit
# paths and before the front end. Twenty values of N reach across a page, at each offset in a
# cache line that the code allows, so wherever an edit moves it, both sides are timed at like places.
shift_of = $(firstword $(subst /, ,$(1)))
shift_gap = build/shifted/$(call shift_of,$(1))/gap.o

build/shifted/%/gap.o:
	$(call step,AS,printf '.text\n.balign 16\n.fill %s\n' '208 * $*' | \
		$(CC) -c -Wa,--noexecstack -x assembler - -o $@)

# The stem is N/build/lib/BACKEND.
build/shifted/%/libobjc.so.4: $$(call shift_gap,$$*) $$(call library_objects,$$(notdir $$*))
	$(call step,LINK,$(LINK_LIBRARY) -Wl,--strip-debug $(filter-out $(RUNTIME_OBJECTS),$^) $< \
		$(RUNTIME_OBJECTS) $(RUNTIME_LIBS) -o $@)

# The stem is N/build/workers/BACKEND/PATH. A worker finds its files from where it really is, so a
# symbolic link will not do. `sendlab` itself puts a runtime of the user's there.
build/shifted/%-shared: build/workers/$$(notdir $$(*D))/$$(*F)-shared \
		| $$(if $$(call adapter_of,$$(notdir $$(*D))),, \
		build/shifted/$$(call shift_of,$$*)/$$(call backend_library,$$(notdir $$(*D)))) \
		build/shifted/$$(call shift_of,$$*)/build/workers/modules
	$(call step,LN,ln -f $< $@)

build/shifted/%/build/workers/modules:
	$(call step,LN,ln -sfn ../../../../workers/modules $@)
