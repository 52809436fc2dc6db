# Installing and releasing. No installed file holds the prefix, so the prefix can be moved afterwards.
.PHONY: install uninstall dist distcheck command

PREFIX ?= /usr/local
# Not every shell expands the tilde in PREFIX=~/.local.
INSTALL_ROOT = $(DESTDIR)$(if $(filter ~/%,$(firstword $(PREFIX))),$(subst ~,$(HOME),$(PREFIX)),$(PREFIX))
TARBALL := $(BUILD)/cucheck-$(VERSION).tar.gz

# $(call install_text,FILE,FOLDER) copies a file from packaging/ and fills in its @NAMES@.
install_text = sed 's|@VERSION@|$(VERSION)|; s|@CUDA_INCLUDE@|$(CUDA_INCLUDE)|; s|@CUDA_LIB@|$(abspath $(CUDA_LIB))|' \
  packaging/$1 | install -D -m 644 /dev/stdin '$(INSTALL_ROOT)/$2/$(1:.in=)'

install: cucheck.h command ## install the header, the command, and files for pkg-config and CMake
	install -D -m 644 -t '$(INSTALL_ROOT)/include' cucheck.h
	install -D -m 644 -t '$(INSTALL_ROOT)/share/cmake/cucheck' packaging/cucheck-config.cmake packaging/targets.cmake
	$(call install_text,cucheck-config-version.cmake.in,share/cmake/cucheck)
	$(call install_text,cucheck.pc.in,share/pkgconfig)
	$(if $(COMMAND_FILES),install -D -t '$(INSTALL_ROOT)/bin' $(BUILD)/cucheck)
	$(if $(COMMAND_FILES),install -D -m 644 -t '$(INSTALL_ROOT)/lib/cucheck' $(STAND_IN))
	$(if $(COMMAND_FILES),install -D -m 644 -t '$(INSTALL_ROOT)/share/man/man1' tool/cucheck.1)

uninstall: ## remove what install put in place
	rm -rf $(addprefix '$(INSTALL_ROOT)'/,include/cucheck.h share/cmake/cucheck share/pkgconfig/cucheck.pc \
	  bin/cucheck lib/cucheck share/man/man1/cucheck.1)

dist: ## a tarball of the last commit
	@mkdir -p $(BUILD)
	git archive --prefix=cucheck-$(VERSION)/ --output=$(TARBALL) HEAD

distcheck: dist sim ## install the last commit in each way, and run a program built against it
	CUDA_HOME='$(CUDA_HOME)' tests/install/check $(TARBALL) $(VERSION) $(SIM_DIR)
