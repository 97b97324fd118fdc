--- single.lua SOURCES OUTPUT  writes every C file under SOURCES as OUTPUT/pathfind.c, beside a copy
--- of pathfind.h. The rock runs it too, so it needs only a bare Lua, on Unix or Windows.
package.path = "tools/?.lua;" .. package.path
local join = require "single.join"

local PUBLIC_HEADER = "pathfind.h"
local BANNER = [[
/* All of pathfind in one file, written by `make single`. Compile it as C11.

%s*/

/* Compilers report what goes unused here, though not in the headers that it came from. */
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-const-variable"
#endif

]]
local sources, output = assert(arg[1], "usage: single.lua SOURCES OUTPUT"), assert(arg[2])
local onWindows = package.config:sub(1, 1) == "\\"

---@param path string
---@return string
local function read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("*a"):gsub("\r\n", "\n")
  file:close()
  return text
end

---@param path string
---@param text string
local function write(path, text)
  local file = assert(io.open(path, "wb"))
  assert(file:write(text))
  assert(file:close())
end

--- The sorted paths of the .c and .h files, from within `sources`.
---@return string[]
local function listSources()
  -- dir prints whole paths, so both commands start by printing the prefix to take off.
  local command = onWindows and 'cd /d "%s" && cd && dir /b /s' or 'cd "%s" && echo . && find .'
  local listing = assert(io.popen(command:format(sources)))
  local prefix, paths = assert(listing:read "*l", "there is no folder " .. sources), {}
  for line in listing:lines() do
    local path = line:sub(#prefix + 2):gsub("\\", "/")
    local hidden = ("/" .. path):find("/.", 1, true)
    if path:find "%.[ch]$" and path ~= PUBLIC_HEADER and not hidden then paths[#paths + 1] = path end
  end
  listing:close()
  table.sort(paths)
  return paths
end

local code = join(listSources(), function(path) return read(sources .. "/" .. path) end)
local folder = onWindows and output:gsub("/", "\\") or output
os.execute((onWindows and 'mkdir "%s" 2>nul' or 'mkdir -p "%s"'):format(folder))
write(output .. "/" .. PUBLIC_HEADER, read(sources .. "/" .. PUBLIC_HEADER))
write(output .. "/pathfind.c", BANNER:format(read "LICENSE") .. code)
