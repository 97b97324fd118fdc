local inSandbox = require "spec.support.in_sandbox"
local operations = require "spec.support.operations"
local sortedKeys = require("spec.support.tables").sortedKeys

describe("when any allocation fails, the call raises, changes nothing and leaks nothing:", function()
  for _, name in ipairs(sortedKeys(operations.calls)) do
    local isLarge = name:find "maze" or name:find "throng" or name:find "^an update where"
    it(name .. (isLarge and " #core" or ""), inSandbox("starve", name))
  end
end)

describe(
  "a stopped collector",
  function()
    it("stays stopped while large things are made, and frees them once restarted", inSandbox("stop", ""))
  end
)

describe("memory stays within a few times that of one, for 2,000 dropped #slow", function()
  for _, kind in ipairs { "grids", "searched grids", "profiles", "fields", "ranges", "searches", "crowds" } do
    it(kind, inSandbox("drop", kind))
  end
end)

describe(
  "what the game releases itself",
  function() it("makes no work for the collector", inSandbox("release", "")) end
)
