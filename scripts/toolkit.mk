# Finds the CUDA Toolkit and says how C and CUDA files are compiled.
ifdef CUDA_HOME
NVCC ?= $(CUDA_HOME)/bin/nvcc
else
NVCC ?= $(or $(shell command -v nvcc),/usr/local/cuda/bin/nvcc)
endif
NVCC_PATH := $(realpath $(shell command -v $(firstword $(NVCC))))
CUDA_HOME ?= $(NVCC_PATH:%/bin/nvcc=%)

ifeq ($(NVCC_PATH),)
ifneq ($(filter-out help clean cucheck.h dist uninstall,$(or $(MAKECMDGOALS),all)),)
$(error No CUDA Toolkit at $(NVCC): install it from https://developer.nvidia.com/cuda-downloads, or set CUDA_HOME)
endif
endif

CUDA_INCLUDE := $(patsubst %/cuda_runtime.h,%,$(firstword $(wildcard \
  $(CUDA_HOME)/include/cuda_runtime.h $(CUDA_HOME)/targets/*/include/cuda_runtime.h)))
CUDA_LIB := $(firstword $(wildcard $(CUDA_INCLUDE)/../lib64 $(CUDA_INCLUDE)/../lib))

# This machine's first GPU; without one, nvcc's default.
ifndef ARCH
ARCH := $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | sed -n '1s/^\([0-9]*\)\.\([0-9]\)$$/sm_\1\2/p')
endif

CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
NVCCFLAGS ?= -O2 -g -lineinfo
WARNINGS := -Wall -Wextra -Wshadow $(if $(WERROR),-Werror)
INCLUDES := -I. $(addprefix -isystem ,$(filter-out /usr/include,$(CUDA_INCLUDE)))

COMPILE_C = $(CC) -std=c11 $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS)
COMPILE_CXX = $(CXX) -std=c++17 $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CXXFLAGS)
COMPILE_CUDA = $(NVCC) -I. $(addprefix -arch=,$(ARCH)) -Xcompiler -Wall,-Wextra $(if $(WERROR),-Werror all-warnings) \
  $(CPPFLAGS) $(NVCCFLAGS)
# For programs linked by nvcc, and by the C or C++ compiler.
LINK_CUDA = $(NVCC) $(addprefix -arch=,$(ARCH)) -L$(CUDA_LIB) -Xlinker -rpath,$(CUDA_LIB)
CUDA_LIBS = -L$(CUDA_LIB) -Wl,-rpath,$(CUDA_LIB) -lcudart

$(BUILD)/%.o: %.c | cucheck.h
	@mkdir -p $(@D)
	$(COMPILE_C) -MMD -MP -c $< -o $@

$(BUILD)/%.o: %.cu | cucheck.h
	@mkdir -p $(@D)
	$(COMPILE_CUDA) -MMD -MP -c $< -o $@
