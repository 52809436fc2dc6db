command-programs: $(BUILD)/on-sim/tests/command/correct
$(BUILD)/on-sim/tests/command/correct: private LDLIBS += -lcufft -lcublas
