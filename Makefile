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
PREFIX ?= /usr/local
MAKEFLAGS += --no-print-directory
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
IN_PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

# Goes before a command, and prints a short line in its place. V=1 prints the command, and -s neither.
SILENT := $(findstring s,$(filter-out --%,$(firstword $(MAKEFLAGS))))
brief = $(if $(V)$(SILENT),,@echo '  $(1) $@';)

CORE_OBJECTS := $(patsubst src/%.c,$(BUILD)/%.o,$(wildcard src/core/*/*.c))

.PHONY: all test demo bench conformance static single install playground bundle rock fuzz golden clean FORCE
.DELETE_ON_ERROR:
all:

ifndef LUA # ---- No runtime was named: make the target again for each of the usual ones.

RUNTIMES = lua5.4 $(if $(shell sh tools/find-lua headers luajit 2>/dev/null),luajit)
for_each = status=0; for lua in $(1); do $(MAKE) $(2) $@ LUA=$$lua || status=1; done; exit $$status

all:
	+@$(call for_each,$(RUNTIMES),$(IN_PARALLEL))

bench conformance: all
	+@$(call for_each,$(RUNTIMES))

# The two runtimes share the core's objects, so those are built before the specs run side by side.
test:
	@sh tools/install lua5.4 luajit specs $(if $(findstring love,$(SKIP)),,love display)
	@$(MAKE) all
	@$(MAKE) -k $(IN_PARALLEL) test-on-lua5.4 test-on-luajit

test-on-%: FORCE
	@$(MAKE) test LUA=$*

demo:
	@sh tools/install lua5.4
	@$(MAKE) $@ LUA=lua5.4

static install golden:
	@$(MAKE) $@ LUA=lua5.4

playground:
	@sh tools/install luajit love
	@$(MAKE) $@ LUA=luajit

else # ---- One runtime.

RUNTIME := $(shell sh tools/find-lua name $(LUA))
ifndef LUA_INCDIR
LUA_INCDIR := $(and $(RUNTIME),$(shell sh tools/find-lua headers $(LUA)))
endif
ifeq ($(and $(RUNTIME),$(LUA_INCDIR)),)
$(error cannot build for $(LUA))
endif

OUT := $(BUILD)/$(RUNTIME)
OBJECTS := $(CORE_OBJECTS) $(patsubst src/%.c,$(OUT)/%.o,$(wildcard src/binding/*.c))
LUA_VERSION := $(patsubst jit,5.1,$(RUNTIME:lua%=%))
LIBDIR ?= $(PREFIX)/lib/lua/$(LUA_VERSION)
LUADIR ?= $(PREFIX)/share/lua/$(LUA_VERSION)

modules_in = $(patsubst %.c,$(OUT)/%.so,$(wildcard $(1)/*.c))
MODULES := $(abspath $(OUT))
WITH_PATHS := LUA_PATH="$(CURDIR)/lua/?.lua;./?.lua;bench/?.lua;$${LUA_PATH:-;}" \
  LUA_CPATH="$(MODULES)/?.so;$(MODULES)/spec/support/?.so;$(MODULES)/bench/?.so;$${LUA_CPATH:-;}"

# The empty recipe keeps make from saying that there was nothing to do.
all: $(OUT)/pathfind.so
	@:
static: $(OUT)/libpathfind.a $(OUT)/pathfind.h

$(OUT)/pathfind.so: $(OBJECTS)
	$(call brief,LD) $(CC) $(SHARED) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(OUT)/libpathfind.a: $(OBJECTS)
	@rm -f $@
	$(call brief,AR) $(AR) qcs $@ $^

$(OUT)/pathfind.h: src/pathfind.h
	@mkdir -p $(@D)
	$(call brief,CP) cp $< $@

$(OUT)/binding/%.o: src/binding/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call brief,CC) $(COMPILE) -fvisibility=hidden -isystem $(LUA_INCDIR) -MMD -MP -c -o $@ $<

# The small C modules of the specs and the benchmark.
$(OUT)/%.so: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call brief,CC) $(COMPILE) -isystem $(LUA_INCDIR) $(SHARED) $(LDFLAGS) -o $@ $< $(LDLIBS)

test: all $(call modules_in,spec/support)
	@$(WITH_PATHS) LUA=$(LUA) PATHFIND_LOVE_CPATH='$(MODULES)/?.so' $(LUA) spec/runner/main.lua \
	  --exclude-tags='$(SKIP)' $(if $(filter luajit,$(RUNTIME)),,--exclude-tags=love --exclude-tags=core) $(SPEC)

demo:
	@$(MAKE) $(IN_PARALLEL) all
	@$(WITH_PATHS) $(LUA) examples/demo.lua $(if $(MAP),"$(MAP)")

bench: all $(call modules_in,bench)
	@$(WITH_PATHS) $(LUA) bench/run.lua $(if $(MAPS),"$(MAPS)")

conformance: all
	$(if $(MAPS),,$(error name a folder of Moving AI maps: make conformance MAPS=folder))
	@$(WITH_PATHS) $(LUA) bench/conformance.lua "$(MAPS)"/*.map

playground:
	@$(MAKE) $(IN_PARALLEL) all
	@$(WITH_PATHS) love examples/playground

golden: all
	$(WITH_PATHS) $(LUA) spec/determinism/play.lua > $(BUILD)/golden.txt
	cp $(BUILD)/golden.txt spec/determinism/golden.txt

install: all
	mkdir -p "$(DESTDIR)$(LIBDIR)" "$(DESTDIR)$(LUADIR)"
	cp $(OUT)/pathfind.so "$(DESTDIR)$(LIBDIR)"
	cp -R lua/pathfind "$(DESTDIR)$(LUADIR)"

-include $(OBJECTS:.o=.d)

endif

$(BUILD)/core/%.o: src/core/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call brief,CC) $(COMPILE) -fvisibility=hidden -MMD -MP -c -o $@ $<

# Touched only when the compiler or its flags change, which then rebuilds everything.
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@echo '$(COMPILE) $(LDFLAGS)' | cmp -s - $@ || echo '$(COMPILE) $(LDFLAGS)' > $@

single:
	@$(or $(LUA),lua5.4) tools/single.lua src $(BUILD)/single
	@echo "Made $(BUILD)/single/pathfind.c and pathfind.h"

bundle rock fuzz:
	+@BUILD=$(BUILD) sh tools/make-$@

clean:
	rm -rf $(BUILD)
