# The study's runs, and the paper and the table of targets that are read from them.

STUDY ?= results/study
# To read: your own study if you have made one, or else the reference.
NAMED_STUDY = $(if $(filter file,$(origin STUDY)),$(firstword \
	$(shell ls -d $(STUDY) 2>/dev/null) $(wildcard results/reference) $(STUDY)),$(STUDY))
# The reference is partly compressed, so a copy is read.
READ_STUDY = $(patsubst results/reference,$(BUILD)/reference,$(NAMED_STUDY:/=))
TYPST ?= typst

# The runs that bear on the targets. A single run's folder will do too.
TARGET_RUNS = $(if $(shell test -d "$(NAMED_STUDY)/bench" && echo study),bench shelf changes,.)

.PHONY: study study-quick study-build study-store paper targets
study: $$(SENDLAB) ## Make the paper's runs in STUDY (results/study); RUNS='A B' picks some
	@paper/study.sh $(SENDLAB) "$(STUDY)" '$(RUNS)' $(STUDY_OPTIONS)

study-quick: STUDY_OPTIONS += --quick
study-quick: study ## The same, roughly

study-build: $$(SENDLAB) $(if $(filter paths,$(or $(RUNS),paths)),foundation) ## Build all that the study needs
	@paper/study.sh $(SENDLAB) '' '$(RUNS)' $(STUDY_OPTIONS)

# `sendlab report` remakes the rest of a run, but the README shows one plot.
study-store: ## Replace results/reference with the data of STUDY
	@rm -rf $(BUILD)/stored && mkdir -p $(BUILD)/stored
	@cd "$(STUDY)" && cp --parents */manifest.json */*.csv */sets.jsonl \
		bench/plots/memory-geomean-traces.svg $(abspath $(BUILD))/stored
	@gzip -9n $(BUILD)/stored/*/sets.jsonl
	@rm -rf results/reference && mv $(BUILD)/stored results/reference

$(BUILD)/reference: $(wildcard results/reference/*/*)
	@rm -rf $@ && cp -r results/reference $@ && gunzip -r $@

# In `make study paper`, nothing may be built or read while the study measures.
paper targets: $(filter $(BUILD)/reference,$(READ_STUDY))
paper targets: | $(filter study study-quick,$(MAKECMDGOALS))

paper: $$(SENDLAB) ## Write build/paper/sendlab.pdf from STUDY; needs typst
	@scripts/build-paper.sh $(BUILD) "$(READ_STUDY)" "$(TYPST)"

targets: $$(SENDLAB) ## Print the speed and memory targets as measured in STUDY, as Markdown
	@test -d "$(READ_STUDY)" || ! echo 'There is no folder $(READ_STUDY); run `make study`, or name one with STUDY=' >&2
	@$(SENDLAB) targets $(foreach run,$(TARGET_RUNS),"$(READ_STUDY)/$(run)")
