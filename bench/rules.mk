.PHONY: bench

$(BUILD)/bench/speed: $(addprefix $(BUILD)/,bench/speed.o bench/unwatched.o kernels/conjugate_multiply.o \
  kernels/update_points.o kernels/update_points_plain.o)
	$(LINK_CUDA) $^ -o $@

$(BUILD)/bench/libraries_subject: $(BUILD)/bench/libraries_subject.o
	$(LINK_CUDA) $< -o $@ -lcublas -lcufft

$(BUILD)/bench/memory_subject: $(BUILD)/bench/memory_subject.o
	$(LINK_CUDA) $< -o $@

# One recipe, so that under -j the parts run one at a time and after everything is built.
bench: cucheck.h $(BUILD)/bench/speed bench-command-programs $(BUILD)/bench/libraries_subject $(BUILD)/bench/memory_subject ## measure the header's cost; with a GPU, the checks, the kernels and the command too
	@CC='$(CC)' CXX='$(CXX)' NVCC='$(NVCC)' CUDA_INCLUDE='$(CUDA_INCLUDE)' CUDA_LIB='$(CUDA_LIB)' bench/code-cost
	@$(BUILD)/bench/speed
	@bench/command $(BUILD)
	@bench/libraries $(BUILD)
	@bench/memory $(BUILD)
