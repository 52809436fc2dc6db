# The cucheck command, and the stand-in driver that it loads into programs. Every C file under tool/
# is built. A folder's own .mk file may add to these variables:
#   COMMAND_FLAGS   for compiling both
#   COMMAND_LIBS    for linking the command, and the tests that call its code
#   STAND_IN_LIBS   for linking the stand-in
#   COMMAND_NEEDS   what this machine lacks, in words; the command is then not built
.PHONY: command
STAND_IN := $(BUILD)/lib/cucheck/libcucheck-preload.so
COMMAND_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tool/*/*.c))
STAND_IN_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tool/preload/*/*.c))
STAND_IN_OBJECTS += $(BUILD)/tool/symbols/dump.o
COMMAND_FLAGS := -D_GNU_SOURCE -DSTAND_IN_NAME='"$(notdir $(STAND_IN))"'
COMMAND_FLAGS += -DTOOLKIT_BIN='"$(dir $(NVCC_PATH))"'
COMMAND_LIBS := -ldl -lrt -pthread
STAND_IN_LIBS := -ldl -pthread

ifeq ($(shell grep -ls cuKernelGetParamInfo $(CUDA_INCLUDE)/cuda.h),)
COMMAND_NEEDS := cuda.h from CUDA 12.4 or later
endif

include $(sort $(wildcard tool/*/*.mk tool/preload/*/*.mk))

ifdef COMMAND_NEEDS
command:
	@echo 'The cucheck command is not built: it needs $(COMMAND_NEEDS). The header does not.'
else
COMMAND_FILES := $(BUILD)/cucheck $(STAND_IN)
command: $(COMMAND_FILES) ## the cucheck command
	@PATH="$$PATH:$(dir $(NVCC_PATH))" command -v nvdisasm >/dev/null || \
	  echo 'nvdisasm is not in this toolkit; cucheck will need it on the PATH.'
endif
all: command

$(COMMAND_OBJECTS) $(STAND_IN_OBJECTS): COMPILE_C += $(COMMAND_FLAGS) -fPIC -fvisibility=hidden

$(BUILD)/cucheck: $(COMMAND_OBJECTS) | $(STAND_IN)
	$(CC) $(LDFLAGS) $^ -o $@ -L$(CUDA_LIB) -lcudart_static $(COMMAND_LIBS)

$(STAND_IN): $(STAND_IN_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(LDFLAGS) -shared $^ -o $@ $(STAND_IN_LIBS) -Wl,-z,defs,-Bsymbolic

# For tests: everything but the entry points, as an archive so that they link only what they use.
$(BUILD)/tool/tool.a: $(filter-out %/cli/main.o $(BUILD)/tool/preload/hooks/%,\
  $(sort $(COMMAND_OBJECTS) $(STAND_IN_OBJECTS)))
	rm -f $@
	$(AR) qcs $@ $^

.PHONY: bench-command-programs
bench-command-programs: command $(BUILD)/bench/command_subject
$(BUILD)/bench/command_subject: $(BUILD)/bench/command_subject.o
	$(LINK_CUDA) $< -o $@
