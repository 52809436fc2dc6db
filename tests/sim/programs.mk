.PHONY: sim-programs
SIM_SUBJECTS := tests/sim/agreement tests/sim/agreement_per_thread
sim-programs: $(addprefix $(BUILD)/,$(SIM_SUBJECTS)) \
  $(addprefix $(BUILD)/on-sim/,$(SIM_SUBJECTS) tests/sim/controls)

$(BUILD)/tests/sim/agreement_per_thread.o: tests/sim/agreement.cu
	@mkdir -p $(@D)
	$(COMPILE_CUDA) --default-stream per-thread -MMD -MP -c $< -o $@

$(addprefix $(BUILD)/,$(SIM_SUBJECTS)): %: %.o
	$(LINK_CUDA) $< -o $@

sim-programs: command $(addprefix $(BUILD)/on-sim/examples/,second_gpu empty_kernel stray_byte)
$(BUILD)/on-sim/examples/second_gpu: $(BUILD)/kernels/conjugate_multiply.o
