# Installing and packaging; docs/install.md has the layout. The work is in scripts, since make cannot
# hold a path with a space in it.

PREFIX ?= /usr/local
install uninstall: export PREFIX := $(PREFIX)

INSTALLED_FILES = $(SENDLAB) $(CORE_BACKENDS:%=$(BUILD)/lib/%/backend_choice.h)

.PHONY: install uninstall dist
install: $$(INSTALLED_FILES) ## Install under PREFIX (/usr/local), within DESTDIR if that is set
	@BUILD='$(BUILD)' scripts/packaging/install.sh $(CORE_BACKENDS)

uninstall: ## Remove what install put under PREFIX
	@scripts/packaging/install.sh --remove

dist: $$(INSTALLED_FILES) ## Write a source tarball and a .deb to build/dist/
	@BUILD='$(BUILD)' scripts/packaging/dist.sh $(CORE_BACKENDS)
