# docs/install.md describes the targets and the variables.

BUILD ?= build
CFLAGS ?= -O3
WARNINGS := -Wall -Wextra -Wconversion
# Without -ffp-contract=off, processors that fuse multiply-adds would move agents differently.
COMPILE = $(CC) -std=c11 -ffp-contract=off -fPIC $(WARNINGS) -Isrc $(CPPFLAGS) $(CFLAGS)
# A module takes Lua's symbols from the program that loads it.
ifeq ($(shell uname -s),Darwin)
SHARED ?= -bundle -undefined dynamic_lookup
else
SHARED ?= -shared
endif
LDLIBS ?= -lm

CORE_OBJECTS := $(patsubst src/%.c,$(BUILD)/%.o,$(wildcard src/core/*.c))

.PHONY: all test bench clean FORCE
.DELETE_ON_ERROR:
all:

ifndef LUA # ---- No runtime was named: make the target for each of the usual ones.

RUNTIMES = lua5.4 $(if $(shell .ci/find-lua headers luajit 2>/dev/null),luajit)

all test bench:
	@for lua in $(RUNTIMES); do $(MAKE) --no-print-directory $@ LUA=$$lua || exit; done

else # ---- One runtime.

RUNTIME := $(shell .ci/find-lua name $(LUA))
ifndef LUA_INCDIR
LUA_INCDIR := $(shell .ci/find-lua headers $(LUA))
endif
ifeq ($(and $(RUNTIME),$(LUA_INCDIR)),)
$(error cannot build for $(LUA))
endif
OUT := $(BUILD)/$(RUNTIME)
OBJECTS := $(CORE_OBJECTS) $(patsubst src/%.c,$(OUT)/%.o,$(wildcard src/binding/*.c))
modules_in = $(patsubst %.c,$(OUT)/%.so,$(wildcard $(1)/*.c))
RUN = LUA_PATH='lua/?.lua;./?.lua;bench/?.lua;;' \
      LUA_CPATH='$(OUT)/?.so;$(OUT)/spec/support/?.so;$(OUT)/bench/?.so;;' $(LUA)

all: $(OUT)/pathfind.so

$(OUT)/pathfind.so: $(OBJECTS)
	$(CC) $(SHARED) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(OUT)/binding/%.o: src/binding/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -fvisibility=hidden -isystem $(LUA_INCDIR) -MMD -MP -c -o $@ $<

# The small C modules of the specs and the benchmark.
$(OUT)/%.so: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -isystem $(LUA_INCDIR) $(SHARED) $(LDFLAGS) -o $@ $< $(LDLIBS)

test: all $(call modules_in,spec/support)
	$(RUN) "$$(command -v busted)" $(SPEC)

bench: all $(call modules_in,bench)
	$(RUN) bench/run.lua $(MAPS)

-include $(OBJECTS:.o=.d)

endif

$(BUILD)/core/%.o: src/core/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -fvisibility=hidden -MMD -MP -c -o $@ $<

# Touched only when the compiler or its flags change, which then rebuilds everything.
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@echo '$(COMPILE) $(LDFLAGS)' | cmp -s - $@ || echo '$(COMPILE) $(LDFLAGS)' > $@

clean:
	rm -rf $(BUILD)
