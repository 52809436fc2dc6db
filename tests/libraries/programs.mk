.PHONY: libraries-programs
LIBRARY_TESTS := $(BUILD)/tests/libraries
LIBRARY_SUBJECTS := $(patsubst %.cu,%,$(wildcard tests/libraries/*.cu))
FAKED_SUBJECTS := $(addprefix on-sim/,$(filter-out %/texture_calls,$(LIBRARY_SUBJECTS)))
RULE_OBJECTS := $(patsubst %,$(BUILD)/tool/diagnose/%.o,operands blas_routines blas_rules fft_rules)
FAKE_BLAS := $(LIBRARY_TESTS)/libcublas.so.13
FAKE_FFT := $(LIBRARY_TESTS)/libcufft.so.12
libraries-programs: command $(addprefix $(BUILD)/,$(LIBRARY_SUBJECTS) $(FAKED_SUBJECTS)) \
  $(addprefix $(LIBRARY_TESTS)/,blas_agreement fft_agreement loader module-12.so module-13.so)

# Many scenarios end with the call that they are about.
$(LIBRARY_SUBJECTS:%=$(BUILD)/%.o): COMPILE_CUDA += -Xcompiler -fno-optimize-sibling-calls
$(LIBRARY_SUBJECTS:%=$(BUILD)/%): %: %.o
	$(LINK_CUDA) $< -o $@ -lcufft -lcublas

$(addprefix $(BUILD)/,$(FAKED_SUBJECTS)): $(FAKE_BLAS) $(FAKE_FFT)
$(addprefix $(BUILD)/,$(FAKED_SUBJECTS)): private LDLIBS += -Xlinker $(FAKE_BLAS),$(FAKE_FFT)

$(FAKE_FFT) $(FAKE_BLAS) $(LIBRARY_TESTS)/libcublas.so.12: tests/libraries/fake_libraries.c
	@mkdir -p $(@D)
	echo '$(@F) { global: $(patsubst lib%.so,%,$(basename $(@F)))*; local: *; };' > $@.map
	$(COMPILE_C) -fPIC -shared -DMAJOR_VERSION=$(subst .,,$(suffix $@)) $< -o $@ \
	  -Wl,-soname,$(@F),--version-script,$@.map

$(LIBRARY_TESTS)/module-%.so: tests/libraries/module.c $(LIBRARY_TESTS)/libcublas.so.% | $(SIM)
	$(COMPILE_C) -fPIC -shared $^ -o $@ -Wl,--disable-new-dtags,-rpath,'$$ORIGIN' $(SIM_LIBS)

$(LIBRARY_TESTS)/loader: tests/libraries/loader.c
	@mkdir -p $(@D)
	$(COMPILE_C) -D_GNU_SOURCE -fPIE -pie $< -o $@ -ldl

$(LIBRARY_TESTS)/%_agreement.o: COMPILE_C += -D_GNU_SOURCE
$(LIBRARY_TESTS)/%_agreement: $(LIBRARY_TESTS)/%_agreement.o $(LIBRARY_TESTS)/reach.o $(RULE_OBJECTS)
	$(CC) $(LDFLAGS) $^ -o $@ $(CUDA_LIBS) -lcublas -lcufft -ldl

$(BUILD)/tests/suite $(BUILD)/tests/suite-libraries: $(RULE_OBJECTS)
