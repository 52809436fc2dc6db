# The entry points for cuBLAS and cuFFT. The versions are those of CUDA 11, 12 and 13. A program
# that was linked against another goes straight to its library.
BLAS_VERSIONS := libcublas.so.11 libcublas.so.12 libcublas.so.13
FFT_VERSIONS := libcufft.so.10 libcufft.so.11 libcufft.so.12
LIBRARY_BUILD := $(BUILD)/tool/preload/libraries
LIBRARY_RULES := $(patsubst %,$(BUILD)/tool/diagnose/%.o,\
  operands blas_routines blas_rules fft_rules)

STAND_IN_OBJECTS += $(LIBRARY_BUILD)/entries.S.o
STAND_IN_OBJECTS += $(LIBRARY_RULES)
STAND_IN_LIBS += -Wl,--version-script,$(LIBRARY_BUILD)/versions.map
COMMAND_FLAGS += -DLIBRARY_VERSIONS='$(foreach each,$(BLAS_VERSIONS) $(FFT_VERSIONS),"$(each)",)'

$(LIBRARY_BUILD)/entries.S.o: tool/preload/libraries/entries.S $(LIBRARY_BUILD)/versions.map
	$(CC) -I. $(CPPFLAGS) -DBLAS_VERSIONS='$(BLAS_VERSIONS)' -DFFT_VERSIONS='$(FFT_VERSIONS)' \
	  -MMD -MP -c $< -o $@

# The loader lets the first version answer for a bare name, so that one is left empty.
$(LIBRARY_BUILD)/versions.map: tool/preload/libraries/libraries.mk
	@mkdir -p $(@D)
	echo 'CUCHECK { local: stand_in_*; }; $(patsubst %,% {};,$(BLAS_VERSIONS) $(FFT_VERSIONS))' > $@
