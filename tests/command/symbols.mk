# One program, built in each way that changes its call stacks.
STACKS := $(BUILD)/tests/command/stacks
CALLERS := $(addprefix $(STACKS)/,debug optimised bare)
command-programs: $(CALLERS)

$(STACKS)/debug: CALLER_FLAGS := -O0 -g
$(STACKS)/optimised: CALLER_FLAGS := -O2 -g
$(STACKS)/bare: CALLER_FLAGS := -O0
$(STACKS)/print_stack.o: COMPILE_C += -O0 -g0 -fPIE

$(CALLERS): tests/command/stacks/callers.cu $(STACKS)/print_stack.o cucheck.h
	$(LINK_CUDA) -I. $(CALLER_FLAGS) -cudart shared -Xcompiler -fPIE,-pie $(filter-out %.h,$^) -o $@

DEVICE_CODE := $(BUILD)/tests/command/device_code
command-programs: $(DEVICE_CODE)-debug $(DEVICE_CODE)-relocatable

$(DEVICE_CODE)-debug: DEVICE_FLAGS := -G -Xptxas -suppress-stack-size-warning
$(DEVICE_CODE)-relocatable: DEVICE_FLAGS := -lineinfo -rdc=true \
  -Xnvlink -suppress-stack-size-warning

$(DEVICE_CODE)-debug $(DEVICE_CODE)-relocatable: tests/command/device_code.cu \
  tests/command/scenario.h
	@mkdir -p $(@D)
	$(LINK_CUDA) -I. -g $(DEVICE_FLAGS) $< -o $@
