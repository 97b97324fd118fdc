-- Lets the busted that Debian packages for Lua 5.4 run on Lua 5.5, for which it has none.
package.path = package.path .. ";/usr/share/lua/5.4/?.lua;/usr/share/lua/5.4/?/init.lua"

-- 5.5 forbids assigning to a loop's first variable, so each such loop gets a local copy of it.
table.insert(package.searchers, 2, function(name)
  local path = package.searchpath(name, package.path)
  if not path or not path:find "^/usr/share/" or loadfile(path) then return nil end
  local file = assert(io.open(path))
  local source = file:read("a"):gsub("(for%s+([%w_]+)[%w_, ]* in [^\n]- do)%f[%W]", "%1 local %2 = %2;")
  file:close()
  return assert(load(source, "@" .. path)), path
end)

-- Stand-ins for the little that busted uses of three C modules.
local function linesOf(command, path)
  local pipe = assert(io.popen(command:format("'" .. (path or ""):gsub("'", [['\'']]) .. "'")))
  local output = pipe:read "a"
  pipe:close()
  return output:gmatch "[^\n]+"
end

local function attributes(path, key)
  local kind = linesOf("stat -L -c %%F %s 2>/dev/null", path)()
  if not kind then return nil end
  local found = { mode = kind == "directory" and kind or "file" }
  return key and found[key] or found
end

package.loaded.lfs = {
  attributes = attributes,
  symlinkattributes = attributes,
  dir = function(path) return linesOf("ls -a %s", path) end,
  currentdir = function() return linesOf "pwd"() end,
  chdir = function(path) return path == "./" or path == "." end,
}
package.loaded.term = { isatty = function() return false end }
package.loaded.system = { gettime = os.time, monotime = os.clock, sleep = function() end }
