.PHONY: gpu-programs
gpu-programs: $(BUILD)/tests/gpu/scenarios $(BUILD)/on-sim/tests/gpu/watch
$(BUILD)/on-sim/tests/gpu/watch: $(BUILD)/tests/gpu/main.o $(BUILD)/tests/gpu/without_header.o

$(BUILD)/tests/gpu/watch.o: COMPILE_CUDA += --extended-lambda
$(BUILD)/tests/gpu/thrust.o: COMPILE_CUDA += -rdc=true
$(BUILD)/tests/gpu/per_thread.o: COMPILE_CUDA += --default-stream per-thread
# Code for one GPU that is not this one, and no PTX to fall back on.
$(BUILD)/tests/gpu/foreign.o: tests/gpu/foreign.cu cucheck.h
	@mkdir -p $(@D)
	$(NVCC) -I. -gencode $(if $(filter sm_75,$(ARCH)),arch=compute_80$(,)code=sm_80,arch=compute_75$(,)code=sm_75) -c $< -o $@
, := ,

$(BUILD)/tests/gpu/scenarios: $(patsubst %.cu,$(BUILD)/%.o,$(wildcard tests/gpu/*.cu))
	$(LINK_CUDA) $^ -o $@ -lcufft -lcublas
