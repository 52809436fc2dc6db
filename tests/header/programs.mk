.PHONY: header-programs
header-programs: $(BUILD)/tests/header/policy_program

$(BUILD)/tests/header/policy_program: $(BUILD)/tests/header/policy_program.o $(BUILD)/tests/header/cublas_double.o | $(SIM)
	$(CC) $(LDFLAGS) $^ -o $@ $(SIM_LIBS)
