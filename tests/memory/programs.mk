.PHONY: memory-programs
MEMORY_SUBJECTS := $(addprefix $(BUILD)/tests/memory/,failures buffers gpu_only)
memory-programs: command $(MEMORY_SUBJECTS) \
  $(addprefix $(BUILD)/on-sim/tests/memory/,failures buffers)

# Many scenarios end with the call that they are about.
$(MEMORY_SUBJECTS:=.o): COMPILE_CUDA += -Xcompiler -fno-optimize-sibling-calls
$(MEMORY_SUBJECTS): %: %.o
	$(LINK_CUDA) $< -o $@ -L$(CUDA_LIB)/stubs -lcuda $(LDLIBS)
$(BUILD)/tests/memory/gpu_only: private LDLIBS += -lcufft -lcublas

# The record of allocations and the guarding allocator are also tested directly.
$(BUILD)/tests/memory/fake_driver.o: COMPILE_C += -D_GNU_SOURCE
$(BUILD)/tests/suite $(BUILD)/tests/suite-memory: $(BUILD)/tests/memory/fake_driver.o \
  $(BUILD)/tool/tool.a
