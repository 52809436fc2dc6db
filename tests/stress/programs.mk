.PHONY: stress-programs
STRESS_PROGRAMS := $(addprefix $(BUILD)/tests/stress/scenarios-,plain address thread)
stress-programs: $(STRESS_PROGRAMS)

$(BUILD)/tests/stress/scenarios-address: SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all
$(BUILD)/tests/stress/scenarios-thread: SANITIZE := -fsanitize=thread
$(STRESS_PROGRAMS): tests/stress/scenarios.cpp cucheck.h | $(SIM)
	$(COMPILE_CXX) $(SANITIZE) $(filter-out %.h,$^) -o $@ $(SIM_LIBS) -pthread
