# `make help` lists the targets. Each folder's rules are in its own rules.mk.
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:
.PHONY: all help clean

# Commands are shown only with V=1.
ifneq ($(V),1)
.SILENT:
endif

BUILD ?= build
VERSION := $(shell sed -n 's/^.define CUCHECK_VERSION "\(.*\)"/\1/p' src/public/linkage.h)

include scripts/toolkit.mk
include $(sort $(wildcard */rules.mk))

all: cucheck.h ## the header, the command and the examples

cucheck.h: $(wildcard src/*.h src/*/*.h) scripts/assemble LICENSE
	scripts/assemble > $@.$$$$ && mv $@.$$$$ $@

help: ## this list
	@sed -n 's/^\([a-z-]*\):.* ## /\1\t/p' $(filter Makefile %.mk,$(MAKEFILE_LIST)) | sort | expand -t 12
	@echo 'Variables: CUDA_HOME, NVCC, CC, CXX, ARCH (as in sm_90), BUILD, PREFIX, DESTDIR, REQUIRE_GPU=1, V=1'

clean: ## remove what was built
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
