# The simulated CUDA of sim.h. Its two libraries have the names of the real ones.
.PHONY: sim
SIM_DIR := $(BUILD)/tests/sim
SIM := $(SIM_DIR)/libcudart.so $(SIM_DIR)/libcuda.so
# For the C and C++ compilers. nvcc takes them too, after `-cudart none`.
# Only the old kind of run path wins over a real CUDA on LD_LIBRARY_PATH.
SIM_LIBS := -L$(SIM_DIR) -Xlinker --disable-new-dtags -Xlinker -rpath=$(abspath $(SIM_DIR)) -lcudart -lcuda
sim: $(SIM)
.PRECIOUS: $(BUILD)/%.o

# $(BUILD)/on-sim/PATH is the program $(BUILD)/PATH, linked to the simulated CUDA. Give it any other
# objects as prerequisites, and any other libraries in LDLIBS. It runs after use_sim, and a test
# may put a double of such a library on LD_LIBRARY_PATH.
$(BUILD)/on-sim/%: $(BUILD)/%.o | $(SIM)
	@mkdir -p $(@D)
	$(NVCC) $(addprefix -arch=,$(ARCH)) -cudart shared $(filter %.o,$^) -o $@ $(SIM_LIBS) \
	  -L$(CUDA_LIB) -Xlinker --enable-new-dtags -Xlinker -rpath=$(CUDA_LIB) $(LDLIBS)

# The files in on_stream/ are compiled a second time, for per-thread default streams.
sim_objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/sim/$1/*.c tests/sim/$1/on_stream/*.c)) \
  $(patsubst %.c,$(BUILD)/%.per_thread.o,$(wildcard tests/sim/$1/on_stream/*.c))
SIM_DRIVER_OBJECTS := $(call sim_objects,driver)
SIM_RUNTIME_OBJECTS := $(call sim_objects,runtime)
SIM_SONAME = libcudart.so.$(shell awk '/define CUDART_VERSION/ { print int($$3 / 1000) }' \
  $(CUDA_INCLUDE)/cuda_runtime_api.h)

# Without optimisation, each layer keeps its frames on the stack as the real one does.
$(SIM_DRIVER_OBJECTS) $(SIM_RUNTIME_OBJECTS): private COMPILE_C += -D_GNU_SOURCE -fPIC -O0

$(SIM_DIR)/%.per_thread.o: tests/sim/%.c
	@mkdir -p $(@D)
	$(COMPILE_C) -DCUDA_API_PER_THREAD_DEFAULT_STREAM -MMD -MP -c $< -o $@

$(SIM_DIR)/libcuda.so: $(SIM_DRIVER_OBJECTS) $(SIM_DIR)/statuses.c
	$(COMPILE_C) $(LDFLAGS) -fPIC -shared $^ -o $@.1 -Wl,-soname,libcuda.so.1,-Bsymbolic,-z,nodelete -ldl -pthread
	ln -sf libcuda.so.1 $@

$(SIM_DIR)/libcudart.so: $(SIM_RUNTIME_OBJECTS) $(SIM_DIR)/missing.c $(SIM_DIR)/libcuda.so
	$(COMPILE_C) $(LDFLAGS) -fPIC -shared $^ -o $(@D)/$(SIM_SONAME) -ldl -pthread \
	  -Wl,-soname,$(SIM_SONAME),--default-symver,-Bsymbolic,-z,nodelete \
	  -Wl,--disable-new-dtags,-rpath,'$$ORIGIN'
	ln -sf $(SIM_SONAME) $@

$(SIM_DIR)/statuses.c: $(SIM_DIR)/list_statuses.o $(CUDA_INCLUDE)/cuda.h
	$(CC) $(LDFLAGS) $< -o $(<:.o=) $(CUDA_LIBS)
	{ echo '#include "tests/sim/driver/statuses.h"' && \
	  echo 'const status_words runtime_statuses[] = {' && $(<:.o=) && echo '};' && \
	  echo 'const char *const driver_statuses[] = {' && \
	  sed -En 's/^ *(CUDA_SUCCESS|CUDA_ERROR_[A-Z0-9_]+) *= *[0-9]+.*/[\1] = "\1",/p' $(CUDA_INCLUDE)/cuda.h && \
	  echo '};'; } > $@

$(SIM_DIR)/missing.c: $(CUDA_LIB)/libcudart.so tests/sim/runtime/missing.h
	@mkdir -p $(@D)
	{ echo '#include "tests/sim/runtime/missing.h"' && \
	  nm -D --defined-only $< | sed -En 's/.* T (cuda[A-Za-z0-9_]+).*/UNLESS_SIMULATED(\1)/p'; } > $@
