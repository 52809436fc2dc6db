# The system's libdw, or else a copy under $(BUILD) that is fetched when the tests are first built.
# Version 0.186 was the first to read the inlined calls of device code.
ifeq ($(shell pkg-config --atleast-version=0.186 libdw 2>/dev/null && echo found),found)
COMMAND_FLAGS += $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I libdw libelf))
COMMAND_LIBS += $(shell pkg-config --libs libdw libelf)
else ifneq ($(wildcard $(BUILD)/libdw)$(filter test fuzz,$(MAKECMDGOALS)),)
LIBDW := $(BUILD)/libdw
COMMAND_FLAGS += -isystem $(LIBDW)/include
COMMAND_LIBS += -L$(LIBDW)/lib -Wl,--disable-new-dtags,-rpath,$(abspath $(LIBDW))/lib -ldw -lelf
$(COMMAND_OBJECTS): | $(LIBDW)

$(LIBDW):
	scripts/fetch-library $@ libdw-dev libdw1 libelf-dev libelf1
else
COMMAND_NEEDS ?= pkg-config and libdw 0.186 or later (libdw-dev, or elfutils-devel)
endif

# This has __cxa_demangle.
COMMAND_LIBS += -lstdc++

# The preloaded library uses only the parts that need neither.
STAND_IN_OBJECTS += $(patsubst %,$(BUILD)/tool/symbols/%.o,\
  elf_file static_libraries cubin dump_tables)
