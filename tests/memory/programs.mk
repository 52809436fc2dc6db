.PHONY: memory-programs
memory-programs:

# The guarding allocator is tested directly, on a driver that maps host pages.
$(BUILD)/tests/memory/fake_driver.o: COMPILE_C += -D_GNU_SOURCE
$(BUILD)/tests/suite $(BUILD)/tests/suite-memory: $(BUILD)/tests/memory/fake_driver.o \
  $(addprefix $(BUILD)/tool/preload/guard/,allocator.o sampling.o slack.o)
