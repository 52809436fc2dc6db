command-programs: $(BUILD)/tests/command/count_signals
$(BUILD)/tests/command/count_signals: tests/command/count_signals.c
	@mkdir -p $(@D)
	$(COMPILE_C) -D_GNU_SOURCE $< -o $@

command-programs: $(BUILD)/on-sim/tests/command/hangs $(BUILD)/on-sim/tests/command/crashes
