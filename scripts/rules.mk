# Upkeep: the generated pages, formatting, lint, and builds against other toolkits.
.PHONY: pages format lint toolkits

pages: $(BUILD)/scripts/status_page ## write docs/statuses.md and docs/findings.md from their tables
	$< > $<.md && cp $<.md docs/statuses.md
	scripts/finding-page > $<.md && cp $<.md docs/findings.md

$(BUILD)/scripts/status_page: $(BUILD)/scripts/status_page.o
	$(CC) $(LDFLAGS) $< -o $@

# Files that git tracks or would track. PATHS narrows them, as in make lint PATHS='src tool/main.c'.
PROJECT_FILES = $(filter-out cucheck.h,$(wildcard $(shell git ls-files --cached --others --exclude-standard -- $(PATHS))))
matching = $(filter $1,$(PROJECT_FILES))
C_FAMILY = $(call matching,%.c %.h %.cpp %.cu %.cuh)
SHELL_SCRIPTS = $(shell grep -l '^.!/.*\b\(ba\)\?sh$$' $(PROJECT_FILES) /dev/null)
# $(call on_any,COMMAND,FILES) is that command line, or nothing if there are no files.
on_any = $(if $(strip $2),$1 $2)

format: ## format the code; PATHS= narrows it
	$(call on_any,clang-format -i,$(C_FAMILY))
	$(call on_any,ruff format --no-cache --line-length 120,$(call matching,%.py))

lint: export TOOL_FLAGS = $(COMMAND_FLAGS)
lint: cucheck.h ## check formatting and run the linters; PATHS= narrows them
	$(if $(PROJECT_FILES),,$(error No file of a git checkout matches PATHS='$(PATHS)'))
	@$(call on_any,clang-format --dry-run --Werror,$(C_FAMILY))
	scripts/check-layers
	@$(call on_any,shellcheck,$(SHELL_SCRIPTS))
	@$(call on_any,ruff format --no-cache --line-length 120 --check,$(call matching,%.py))
	@$(call on_any,ruff check --no-cache,$(call matching,%.py))
	@$(call on_any,mypy --strict --ignore-missing-imports --cache-dir $(BUILD)/mypy,$(call matching,%.py))
	@$(call on_any,CUDA_HOME='$(CUDA_HOME)' CUDA_INCLUDE='$(CUDA_INCLUDE)' scripts/tidy,\
	  $(if $(call matching,src/%),src/cucheck.h) $(call matching,%.c %.cpp %.cu))

# Each tests/toolkits/cuda-*.txt lists the packages of one toolkit. Their headers outlive make clean.
TOOLKIT_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/cucheck

toolkits: cucheck.h ## build the header against other CUDA versions, and for Windows
	$(MAKE) ONLY=header $(BUILD)/tests/suite-header
	CC='$(CC)' CXX='$(CXX)' tests/toolkits/check '$(TOOLKIT_CACHE)' $(BUILD)/tests/suite-header
