rockspec_format = "3.0"
package = "pathfind"
version = "dev-1"

-- `luarocks make` builds the checkout it is run in. `make rock` puts that checkout's address here.
source = { url = "git+file://." }

description = {
  summary = "Exact, fast grid pathfinding for games",
  detailed = "Cheapest paths, flow fields, movement ranges, agents and crowds on square and hex maps that change.",
  license = "MIT",
}

supported_platforms = { "unix" }
dependencies = { "lua >= 5.1, < 5.6" }

-- The Makefile holds the compiler flags that make results the same on every machine.
build = {
  type = "make",
  variables = {
    BUILD = "build/luarocks",
    CFLAGS = "$(CFLAGS) -O3",
    SHARED = "$(LIBFLAG)",
    LUA = "$(LUA)",
    LUA_INCDIR = "$(LUA_INCDIR)",
  },
  install_variables = { LIBDIR = "$(LIBDIR)", LUADIR = "$(LUADIR)" },
}
