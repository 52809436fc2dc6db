# Each NAME_fuzz.c is a libFuzzer target. Words in NAME.dict, if there is one, help it reach past the syntax.
.PHONY: fuzz fuzz-programs
fuzz-programs:

FUZZ_CC ?= clang
FUZZ_SECONDS ?= 5
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*_fuzz.c))

$(FUZZERS): $(BUILD)/%: %.c
	@mkdir -p $(@D)
	$(FUZZ_CC) -std=c11 -D_GNU_SOURCE -g -O1 $(WARNINGS) $(INCLUDES) -fsanitize=fuzzer,address,undefined \
	  -fno-sanitize-recover=all -MMD -MP $< -o $@ $(CUDA_LIBS) $(COMMAND_LIBS)

fuzz: $(FUZZERS:=.run) ## run each libFuzzer target for FUZZ_SECONDS (needs clang)

$(BUILD)/tests/fuzz/%_fuzz.run: $(BUILD)/tests/fuzz/%_fuzz
	@$< -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=$<- $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) 2>$<.log \
	  || { tail -n 60 $<.log; exit 1; }
	@echo "$*: $$(tail -n 1 $<.log)"
