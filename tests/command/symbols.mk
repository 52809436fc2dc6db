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
