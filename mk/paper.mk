# The study's runs, and the paper and the table of targets that are read from them.

STUDY ?= results/study
# To read: your own study if you have made one, or else the reference.
READ_STUDY = $(if $(filter file,$(origin STUDY)),$(firstword \
	$(shell ls -d $(STUDY) 2>/dev/null) $(wildcard results/reference) $(STUDY)),$(STUDY))
TYPST ?= typst

DIGEST := $(BUILD)/paper/digest
DIGEST_OBJECTS := $(call objects,$(wildcard paper/digest/*.c))
$(DIGEST_OBJECTS): PART_FLAGS = $(CLI_FLAGS)
$(DIGEST): $(DIGEST_OBJECTS) $$(CLI_ARCHIVE)
	$(call step,LINK,$(LINK) $^ $(CLI_LINK_FLAGS) -o $@)

TEST_NEEDS += $(DIGEST)

.PHONY: study study-quick study-build paper targets
study: $$(SENDLAB) ## Make the paper's runs in STUDY (results/study); RUNS='A B' picks some
	@paper/study.sh $(SENDLAB) "$(STUDY)" '$(RUNS)' $(STUDY_OPTIONS)

study-quick: STUDY_OPTIONS += --quick
study-quick: study ## The same, roughly

study-build: $$(SENDLAB) ## Build the study's workers, and measure nothing
	@paper/study.sh $(SENDLAB) '' '$(RUNS)' $(STUDY_OPTIONS)

# In `make study paper`, nothing may be built or read while the study measures.
$(filter study study-quick,$(MAKECMDGOALS)): $(if $(filter paper targets,$(MAKECMDGOALS)),$(DIGEST))
paper targets: | $(filter study study-quick,$(MAKECMDGOALS))

paper: $$(SENDLAB) $(DIGEST) ## Write build/paper/sendlab.pdf from STUDY; needs typst
	@paper/build.sh $(BUILD) "$(READ_STUDY)" "$(TYPST)"

targets: $(DIGEST) ## Print the speed and memory targets as measured in STUDY, as Markdown
	@$(DIGEST) targets "$(READ_STUDY)"
