-- Runs in the sandbox: stops the collector, and sees that nothing is collected until it restarts.
local pathfind = require "pathfind"

local function makeAndDrop()
  for _ = 1, 20 do
    pathfind.astar(pathfind.grid(200, 200), 1, 1, 200, 200)
  end
end

local strings = ("x"):rep(2 ^ 20) -- on Lua 5.5, this steps even a stopped collector
collectgarbage "stop"
local weak = setmetatable({ {} }, { __mode = "v" })
makeAndDrop()
for i = 1, 30 do
  strings = strings .. i
end
assert(weak[1], "the collector ran")

collectgarbage "restart"
makeAndDrop()
assert(not weak[1], "the collector stayed stopped")
