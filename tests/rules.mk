# One Criterion program holds every tests/*/*_test.c. What the tests of tests/FOLDER run in other processes is built
# by the target FOLDER-programs, in that folder's programs.mk.
.PHONY: test
include tests/support/criterion.mk
include tests/sim/sim.mk
include $(sort $(wildcard tests/*/programs.mk))

# ONLY=header builds and runs the tests of one folder.
ONLY ?= *
TEST_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/$(ONLY)/*_test.c) tests/support/support.c)
SUITE := $(BUILD)/tests/suite$(if $(filter *,$(ONLY)),,-$(ONLY))

$(TEST_OBJECTS): COMPILE_C += -D_GNU_SOURCE $(CRITERION_CFLAGS)
$(TEST_OBJECTS): | $(CRITERION)

# Archives go last, so that a test double is taken before the code that it stands in for.
$(SUITE): $(TEST_OBJECTS)
	$(CC) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) -o $@ $(CRITERION_LIBS) $(CUDA_LIBS) -lm -ldl -pthread

test: $(SUITE) $(SIM) $(patsubst tests/%/programs.mk,%-programs,$(wildcard tests/$(ONLY)/programs.mk)) ## run the tests; without a GPU, those that need one are skipped
	@BUILD='$(BUILD)' PROGRAMS='$(BUILD)' SIM_LIBS='$(SIM_LIBS)' \
	  REQUIRE_GPU='$(REQUIRE_GPU)' CC='$(CC)' CXX='$(CXX)' NVCC='$(NVCC)' CUDA_INCLUDE='$(CUDA_INCLUDE)' \
	  CUDA_LIB='$(CUDA_LIB)' tests/support/run-suite $(SUITE) $(TEST_FLAGS)
