-- The bundle's loader, on machines that are acted out. The bundle check runs it in a real LÖVE.

--- Runs the loader with `machine` over its globals. Linking a binary gives that binary's path.
local function load(machine, preload)
  machine.package = {
    preload = preload or {},
    loadlib = function(path)
      return function() return path end
    end,
  }
  machine.jit, machine.love = machine.jit or false, machine.love or false
  local chunk = assert(loadfile("lua/loader.lua", "t", setmetatable(machine, { __index = _G })))
  return (setfenv and setfenv(chunk, machine) or chunk)()
end

local function inLove(system, jit)
  local filesystem = { getInfo = function() return {} end, getRealDirectory = function() return "/game" end }
  return { jit = jit, love = { filesystem = filesystem, system = { getOS = function() return system end } } }
end

describe("the bundle's loader", function()
  for _, case in ipairs {
    { "Windows", "Windows", "x64", "windows-x64/@STAMP@.dll" },
    { "Windows", "Windows", "x86", "windows-x86/@STAMP@.dll" },
    { "OS X", "OSX", "x64", "macos/@STAMP@.so" },
    { "OS X", "OSX", "arm64", "macos/@STAMP@.so" },
    { "Linux", "Linux", "arm64", "linux-arm64/@STAMP@.so" },
  } do
    it(("picks the binary for %s on %s"):format(case[1], case[3]), function()
      local jit = { os = case[2], arch = case[3] }
      assert.equal("/game/lua/bin/" .. case[4], load(inLove(case[1], jit)))
      assert.equal("lua/bin/" .. case[4], load { jit = jit })
    end)
  end

  for _, case in ipairs {
    { "Android", "on Android", { os = "Linux", arch = "arm64" } },
    { "iOS", "on iOS", { os = "OSX", arch = "arm64" } },
    { "Web", "on the web" },
    { "Linux", "on Linux without LuaJIT" },
  } do
    it("says that LÖVE must have the module built in " .. case[2], function()
      local function start() load(inLove(case[1], case[3])) end
      assert.error_matches(start, case[2] .. "%. LÖVE itself must be built with pathfind")
    end)

    it("uses the module that LÖVE has built in " .. case[2], function()
      local preload = { pathfind = function() return "built in" end }
      assert.equal("built in", load(inLove(case[1], case[3]), preload))
    end)
  end

  it("sends a plain Lua to make", function()
    assert.error_matches(function() load {} end, "for LÖVE and LuaJIT.*run `make`")
  end)
end)
