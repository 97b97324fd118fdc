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

dependencies = { "lua >= 5.1, < 5.6" }

-- The sources are joined into one file, so that building needs neither make nor a list of them.
local compile = '"$(LUA)" tools/single.lua src build/luarocks && '
  .. '$(CC) $(CFLAGS) -I"$(LUA_INCDIR)" build/luarocks/pathfind.c '
local as_gcc = "-std=c11 -O3 -ffp-contract=off $(LIBFLAG) "
local as_dll = '-DPATHFIND_DLL "$(LUA_LIBDIR)/$(LUALIB)" '

-- LuaRocks copies the results itself: under --pack-binary-rock, $(LIBDIR) and $(LUADIR) name the wrong tree.
build = {
  type = "command",
  build_command = compile .. as_gcc .. "-fvisibility=hidden -o build/luarocks/pathfind.so -lm",
  install = { lib = { pathfind = "build/luarocks/pathfind.so" } },
  -- What lies in a rock's lua/ folder is installed as modules.
  copy_directories = { "lua/pathfind", "docs" },
  platforms = {
    win32 = {
      build_command = compile .. as_dll .. "-std:c11 -LD -Fobuild/luarocks/ -Febuild/luarocks/pathfind.dll",
      install = { lib = { pathfind = "build/luarocks/pathfind.dll" } },
    },
    mingw32 = { build_command = compile .. as_dll .. as_gcc .. "-static-libgcc -o build/luarocks/pathfind.dll" },
  },
}
