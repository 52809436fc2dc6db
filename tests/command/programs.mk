# Each .cu file here is a program for the command to run. Any other .mk file here adds its own.
.PHONY: command-programs
COMMAND_SUBJECTS := $(patsubst %.cu,$(BUILD)/%,$(wildcard tests/command/*.cu))
command-programs: command $(COMMAND_SUBJECTS) $(BUILD)/tests/command/faults-bare
command-programs: $(addprefix $(BUILD)/on-sim/tests/command/,progress faults calls)
$(BUILD)/on-sim/tests/command/%: LDLIBS += -lcufft -lcublas

# Many scenarios end with the call that they are about.
$(COMMAND_SUBJECTS:=.o): COMPILE_CUDA += -Xcompiler -fno-optimize-sibling-calls
$(COMMAND_SUBJECTS): %: %.o
	$(LINK_CUDA) $< -o $@ -lcufft -lcublas $(SUBJECT_LIBS)

# Optimised, with a shared runtime and a per-thread default stream, and without -g or -lineinfo.
$(BUILD)/tests/command/faults-bare: tests/command/faults.cu tests/command/scenario.h cucheck.h
	@mkdir -p $(@D)
	$(LINK_CUDA) -I. -O2 -cudart shared --default-stream per-thread $< -o $@ -lcufft -lcublas

# Tests may call the command's own code.
COMMAND_SUITES := $(BUILD)/tests/suite $(BUILD)/tests/suite-command
$(COMMAND_SUITES): $(BUILD)/tool/tool.a
$(COMMAND_SUITES): private CUDA_LIBS += $(COMMAND_LIBS)
$(BUILD)/tests/command/%_test.o: COMPILE_C += $(COMMAND_FLAGS)

include $(filter-out %/programs.mk,$(sort $(wildcard tests/command/*.mk)))
