# The recorders for Ruby and Python. Only their tests and their lint need an interpreter.

# They run from copies, since Python writes its compiled files beside its source.
SCRIPT_RECORDERS := $(patsubst recording/recorders/%,$(BUILD)/lib/record/%, \
	$(wildcard recording/recorders/ruby/*.rb recording/recorders/ruby/*/*.rb recording/recorders/python/*.py))
$(SCRIPT_RECORDERS): $(BUILD)/lib/record/%: recording/recorders/%
	$(call step,COPY,cp $< $@)

.PHONY: script-recorders
script-recorders: $(SCRIPT_RECORDERS)
all: script-recorders

tests/trace/ruby_test.sh tests/trace/python_test.sh: $$(SENDLAB) script-recorders \
	$(patsubst %,$(BUILD)/workers/%-shared,gcc/lookup hash/send pic/inline)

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
