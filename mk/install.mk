# Installing and packaging; docs/install.md has the layout. The work is in scripts, since make cannot
# hold a path with a space in it.

PREFIX ?= /usr/local
install uninstall: export PREFIX := $(PREFIX)

INSTALLED_FILES = $(SENDLAB) \
	$(foreach name,$(CORE_BACKENDS),$(call backend_library,$(name)) $(call backend_archive,$(name)))

.PHONY: install uninstall dist
install: $$(INSTALLED_FILES) ## Install under PREFIX (/usr/local), within DESTDIR if that is set
	@BUILD='$(BUILD)' ARCH='$(ARCH)' scripts/packaging/install.sh $(CORE_BACKENDS)

uninstall: ## Remove what install put under PREFIX
	@scripts/packaging/install.sh --remove

dist: $$(INSTALLED_FILES) ## Write a source tarball and a .deb to build/dist/
	@BUILD='$(BUILD)' ARCH='$(ARCH)' scripts/packaging/dist.sh $(CORE_BACKENDS)
