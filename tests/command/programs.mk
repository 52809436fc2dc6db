.PHONY: command-programs
COMMAND_SUBJECTS := $(addprefix $(BUILD)/tests/command/,faults calls correct)
command-programs: command $(COMMAND_SUBJECTS) $(BUILD)/tests/command/faults-bare

# Many scenarios end with the call that they are about.
$(COMMAND_SUBJECTS:=.o): COMPILE_CUDA += -Xcompiler -fno-optimize-sibling-calls
$(COMMAND_SUBJECTS): %: %.o
	$(LINK_CUDA) $< -o $@ -lcufft -lcublas

# Optimised, with a shared runtime and a per-thread default stream, and without -g or -lineinfo.
$(BUILD)/tests/command/faults-bare: tests/command/faults.cu tests/command/scenario.h cucheck.h
	@mkdir -p $(@D)
	$(LINK_CUDA) -I. -O2 -cudart shared --default-stream per-thread $< -o $@ -lcufft -lcublas

# The tests of findings and parsers call the command's own code.
$(BUILD)/tests/command/%_test.o: COMPILE_C += -DCUCHECK_STATIC
$(BUILD)/tests/suite $(BUILD)/tests/suite-command: \
  $(patsubst %.c,$(BUILD)/%.o,$(filter-out $(addprefix tool/cli/,main.c run_folder.c supervise.c inbox.c),$(wildcard tool/*/*.c)))
