.PHONY: kernels-programs
KERNEL_OBJECTS := $(patsubst %.cu,$(BUILD)/%.o,$(wildcard kernels/*.cu))
KERNEL_TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/kernels/*_program.c))

kernels-programs: $(KERNEL_TEST_PROGRAMS) $(BUILD)/on-sim/tests/kernels/arguments_program

$(KERNEL_TEST_PROGRAMS): %: %.o $(KERNEL_OBJECTS)
	$(LINK_CUDA) $^ -o $@ $(KERNEL_TEST_LIBS)

$(BUILD)/on-sim/tests/kernels/arguments_program: $(KERNEL_OBJECTS)
$(BUILD)/tests/kernels/reference_program: $(BUILD)/tests/kernels/buffer.o
$(BUILD)/tests/kernels/reference_program: KERNEL_TEST_LIBS := -L$(CUDA_LIB)/stubs -lcuda
