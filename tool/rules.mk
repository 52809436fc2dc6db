# The cucheck command, and the stand-in driver that it loads into programs.
.PHONY: command
STAND_IN := $(BUILD)/lib/cucheck/libcuda.so.1
REAL_DRIVER := libcucheck-real-driver.so
COMMAND_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tool/*/*.c))
STAND_IN_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tool/preload/*/*.c)) $(BUILD)/tool/symbols/dump.o
COMMAND_FLAGS := -D_GNU_SOURCE -DCUCHECK_STATIC -DREAL_DRIVER='"$(REAL_DRIVER)"' -DTOOLKIT_BIN='"$(dir $(NVCC_PATH))"'

ifeq ($(shell grep -ls cuKernelGetParamInfo $(CUDA_INCLUDE)/cuda.h),)
command:
	@echo 'The cucheck command is not built: it needs cuda.h from CUDA 12.4 or later. The header does not.'
else
COMMAND_FILES := $(BUILD)/cucheck $(STAND_IN)
command: $(COMMAND_FILES) ## the cucheck command
	@PATH="$$PATH:$(dir $(NVCC_PATH))" command -v nvdisasm >/dev/null || \
	  echo 'nvdisasm is not in this toolkit; `cucheck line` will need it on the PATH.'
endif
all: command

$(COMMAND_OBJECTS) $(STAND_IN_OBJECTS): COMPILE_C += $(COMMAND_FLAGS) -fPIC -fvisibility=hidden

$(BUILD)/cucheck: $(COMMAND_OBJECTS) | $(STAND_IN)
	$(CC) $(LDFLAGS) $^ -o $@ -L$(CUDA_LIB) -lcudart_static -ldl -lrt -pthread

# An empty library gives the stand-in its dependency; each run links that name to the real driver.
$(STAND_IN): $(STAND_IN_OBJECTS)
	@mkdir -p $(@D)
	$(CC) -shared -x c /dev/null -Wl,-soname,$(REAL_DRIVER) -o $(BUILD)/tool/$(REAL_DRIVER)
	$(CC) $(LDFLAGS) -shared $^ -o $@ -ldl -pthread -Wl,-soname,libcuda.so.1,-rpath,'$$ORIGIN',-z,defs,-Bsymbolic \
	  -Wl,--no-as-needed $(BUILD)/tool/$(REAL_DRIVER)

.PHONY: bench-command-programs
bench-command-programs: command $(BUILD)/bench/command_subject $(BUILD)/tests/command/faults
$(BUILD)/bench/command_subject: $(BUILD)/bench/command_subject.o
	$(LINK_CUDA) $< -o $@
