# The study's runs, and the paper and the table of targets that are read from them.

STUDY ?= results/study
# To read: your own study if you have made one, or else the reference.
READ_STUDY = $(if $(filter file,$(origin STUDY)),$(firstword \
	$(shell ls -d $(STUDY) 2>/dev/null) $(wildcard results/reference) $(STUDY)),$(STUDY))
TYPST ?= typst

# The runs that bear on the targets. A single run's folder will do too.
TARGET_RUNS = $(if $(shell test -d "$(READ_STUDY)/bench" && echo study),bench shelf changes,.)

.PHONY: study study-quick study-build paper targets
study: $$(SENDLAB) ## Make the paper's runs in STUDY (results/study); RUNS='A B' picks some
	@paper/study.sh $(SENDLAB) "$(STUDY)" '$(RUNS)' $(STUDY_OPTIONS)

study-quick: STUDY_OPTIONS += --quick
study-quick: study ## The same, roughly

study-build: $$(SENDLAB) ## Build the study's workers, and measure nothing
	@paper/study.sh $(SENDLAB) '' '$(RUNS)' $(STUDY_OPTIONS)

# In `make study paper`, nothing may be built or read while the study measures.
paper targets: | $(filter study study-quick,$(MAKECMDGOALS))

paper: $$(SENDLAB) ## Write build/paper/sendlab.pdf from STUDY; needs typst
	@scripts/build-paper.sh $(BUILD) "$(READ_STUDY)" "$(TYPST)"

targets: $$(SENDLAB) ## Print the speed and memory targets as measured in STUDY, as Markdown
	@test -d "$(READ_STUDY)" || ! echo 'There is no folder $(READ_STUDY); run `make study`, or name one with STUDY=' >&2
	@$(SENDLAB) targets $(foreach run,$(TARGET_RUNS),"$(READ_STUDY)/$(run)")
