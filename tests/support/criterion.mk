# The system's Criterion, or else a copy under $(BUILD) that is fetched when the tests are first built.
ifeq ($(shell pkg-config --exists criterion 2>/dev/null && echo found),found)
CRITERION_CFLAGS := $(shell pkg-config --cflags criterion)
CRITERION_LIBS := $(shell pkg-config --libs criterion)
else
CRITERION := $(BUILD)/criterion
CRITERION_CFLAGS := -isystem $(CRITERION)/include
# The old kind of run path also serves the libraries that Criterion itself loads.
CRITERION_LIBS := -L$(CRITERION)/lib -Wl,--disable-new-dtags,-rpath,$(abspath $(CRITERION))/lib -lcriterion

$(CRITERION):
	scripts/fetch-library $@ libcriterion-dev libcriterion3
endif
