.PHONY: docs-programs
docs-programs: command $(BUILD)/tests/docs/mistakes

$(BUILD)/tests/docs/mistakes: $(BUILD)/tests/docs/mistakes.o
	$(LINK_CUDA) $< -o $@ -lcublas
